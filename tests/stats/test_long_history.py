import pytest
from sqlalchemy import event, select

from models import Base, Score, db
from tests.support.apps import create_sqlite
from tests.support.database import count_rows
from tests.support.long_history import make_veteran
from tests.support.puzzles import make_mistake
from web.account import delete_player
from web.admin import moderation
from web.stats import summaries

pytestmark = pytest.mark.both_databases


@pytest.mark.slow
@pytest.mark.usefixtures("unhurried")
def test_pages_do_no_more_work_for_a_long_history(make_app, tmp_path):
    app = make_app(DATABASE_URL=create_sqlite(tmp_path / "long.sqlite3"))
    instructions = []
    with app.app_context():
        event.listen(
            db.engine,
            "checkout",
            lambda connection, *_: connection.set_progress_handler(
                lambda: instructions.append(1), 10
            ),
        )

    def work(player):
        make_mistake(player)
        for url in (player.win(), "/daily", "/"):
            player.get(url)
            instructions.clear()
            player.get(url)
            yield len(instructions)

    short, long = (list(work(make_veteran(app, *given))) for given in [(90, "a"), (3000, "b")])
    assert min(short) > 0
    assert all(many <= few * 1.5 + 5 for few, many in zip(short, long, strict=True)), (short, long)


def test_the_page_says_what_the_median_covers(ann, monkeypatch):
    monkeypatch.setattr(summaries, "MEDIAN_WINS", 2)
    ann.win(1), ann.win(10)
    assert "median is of" not in ann.get("/stats").text
    ann.win(20)
    text = ann.get("/stats").text
    assert "Best time 1.000 s Median time 15.000 s" in text
    assert "The median is of the latest 2 wins." in text


def test_a_name_reaches_all_anonymous_scores_and_their_tables(app):
    player = make_veteran(app, 30)
    best = player.scores()[0][1]
    player.post("/player", name="Ann")
    assert player.scores() == player.scores(period="day") == [("Ann", best)]


def test_deleting_takes_more_games_than_fit_one_transaction(app, monkeypatch):
    monkeypatch.setattr(delete_player, "GAMES_PER_BATCH", 10)
    make_veteran(app, 30).post("/player/delete", 303, confirm="on")
    assert not any(count_rows(app, table) for table in Base.metadata.sorted_tables)


def test_a_removed_scores_id_is_not_given_to_another(app, ann, bob):
    ann.win()
    with app.app_context():
        removed = db.session.scalar(select(Score.id))
        moderation.remove_scores({removed})
    bob.win()
    with app.app_context():
        assert db.session.scalar(select(Score.id)) > removed
