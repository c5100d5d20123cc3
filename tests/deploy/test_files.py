"""The platforms' files, importing under the real servers, and installing without a wheel."""

import platform
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from scripts import environment
from tests.support.replay_files import evf_file, evf_file_of_size, needs_toollib, upload
from tests.support.requirements import ROOT
from tests.support.servers import SERVERS, HttpClient, Server, wait_until

MB = 2**20


def test_fly_gets_enough_memory_and_a_volume_under_the_database():
    fly = tomllib.loads((ROOT / "fly.toml").read_text("utf-8"))
    assert [machine["memory"] for machine in fly["vm"]] == ["512mb"]
    volume = fly["mounts"]["destination"]
    assert f"DATABASE_URL=sqlite:///{volume}/" in (ROOT / "Dockerfile").read_text("utf-8")


def test_a_render_sync_overwrites_no_variable_or_plan_and_keeps_the_database_on_the_disk():
    yaml = pytest.importorskip("yaml")
    blueprint = yaml.safe_load((ROOT / "render.yaml").read_text("utf-8"))
    [service], [group] = blueprint["services"], blueprint["envVarGroups"]
    assert "plan" not in service
    assert service["envVars"] == [
        {"key": "ADMIN_TOKEN", "generateValue": True},
        {"fromGroup": group["name"]},
    ]
    defaults = {variable["key"]: variable["value"] for variable in group["envVars"]}
    assert defaults["DATABASE_URL"].startswith(f"sqlite:///{service['disk']['mountPath']}/")
    # Under another name or path, a running site would get an empty database.
    assert (service["name"], service["disk"]["name"]) == ("minesweeper", "data")
    assert defaults["DATABASE_URL"] == "sqlite:////var/data/minesweeper.sqlite3"


def test_railway_has_no_file_since_applying_one_deletes_the_variables_it_omits():
    assert not (ROOT / ".railway/railway.ts").exists()


@needs_toollib
@SERVERS
@pytest.mark.deploy
def test_a_server_takes_a_megabyte_and_outlives_an_abort(tmp_path, command):
    with Server(f"sqlite:///{tmp_path / 'db'}", command) as server:
        visitor = HttpClient(server.url)

        def answer(data):
            """Upload the file, and try again for as long as the server answers 503 (busy)."""
            return wait_until(lambda: (got := upload(visitor, data))[0] != 503 and got)

        assert "cut short" in answer(evf_file()[:-20])[1]
        assert "Won in 2.500" in answer(evf_file_of_size(MB))[1]
        for size in (MB + 1, 3 * MB):
            status, text = answer(evf_file_of_size(size))
            assert (status, "up to 1 MB" in text) == (413, True)
        assert "panic" not in server.log()


@pytest.mark.parametrize(
    ("system", "machines", "has_wheels"),
    [
        ("linux", "x86_64 aarch64 i686", True),
        ("darwin", "x86_64 arm64", True),
        ("win32", "AMD64 x86", True),
        ("win32", "ARM64", False),
        ("linux", "armv7l ppc64le s390x riscv64", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_the_library_is_asked_for_only_where_it_has_a_wheel(system, machines, has_wheels):
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    [library] = [Requirement(line) for line in lines if line.startswith("ms_toollib")]
    for machine in machines.split():
        place = {"sys_platform": system, "platform_machine": machine}
        assert library.marker.evaluate(place) is has_wheels


@pytest.mark.parametrize(("machine", "has_wheel"), [("AMD64", True), ("aarch64", False)])
def test_a_32_bit_python_gets_the_library_on_intel_only(monkeypatch, machine, has_wheel):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    names = {Requirement(line).name for line in environment.wanted("requirements.txt")}
    assert ("ms_toollib" in names) == has_wheel
