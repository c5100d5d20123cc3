import pytest

from app import create_app
from models import db
from tests.web.conftest import running
from web.core.config import StartupError


def refusal(url):
    with pytest.raises(StartupError) as raised:
        create_app({"DATABASE_URL": url})
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    "option",
    [
        *("timeout=x", "timeout=-1", "timeout=nan", "timeout=inf", "timeout=1&timeout=2"),
        *("uri=x", "detect_types=x", f"cached_statements={10**30}"),
    ],
)
def test_a_bad_sqlite_option_is_named(tmp_path, option):
    assert option.partition("=")[0] in refusal(f"sqlite:///{tmp_path / 'a'}?{option}")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("url", ["sqlite://folder/file", "sqlite:///a\0b"])
def test_a_misshapen_url_gets_an_example(url):
    assert "must look like" in refusal(url)


@pytest.mark.parametrize("name", ["timeout", "connect_timeout", "autocommit", "port", "sslmode"])
def test_a_bad_postgresql_option_is_named(postgres, name):
    assert name in refusal(f"{postgres.new_database()}?{name}=x")


def test_time_outs_in_the_url_are_used(postgres, tmp_path):
    url = f"{postgres.new_database()}?connect_timeout=17"
    with running(DATABASE_URL=url) as app, app.app_context():
        driver = db.session.connection().connection.driver_connection
        assert driver.info.get_parameters()["connect_timeout"] == "17"
    with running(DATABASE_URL=f"sqlite:///{tmp_path / 'a'}?timeout=1.5") as app, app.app_context():
        assert db.session.connection().exec_driver_sql("PRAGMA busy_timeout").scalar() == 1500
