import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from tests.needs import ROOT, lacking, slow
from tests.servers import Server, Visitor
from tests.web.markup import parse
from web.core.config import VERSION

PIP = sys.executable, "-m", "pip", "--quiet"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def test_the_package_pins_what_requirements_txt_names_first():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    direct = (ROOT / "requirements.txt").read_text("utf-8").split("\n\n")[0].replace('"', "'")
    expected = [line for line in direct.splitlines() if not line.startswith(("#", "pytest"))]
    assert project["dependencies"] == expected


@pytest.fixture
def repository(tmp_path):
    """The working tree, committed somewhere else."""
    if not shutil.which("git"):
        lacking("No git.")
    copy = tmp_path / "repository"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "instance", "__pycache__"))
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *step, cwd=copy)
    return copy


def install(source, folder):
    """Into a new environment, which borrows this one's dependencies."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    run(*PIP, "--python", str(folder), "install", source)
    return shutil.which("minesweeper", path=paths["scripts"])


@slow
@pytest.mark.skipif(os.name == "nt", reason="the user's data folder can't be redirected")
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_installed_command_serves_from_any_folder(repository, tmp_path, way):
    source = f"git+{repository.as_uri()}"
    if way == "wheel":
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
        [source] = tmp_path.glob("*.whl")
        with zipfile.ZipFile(source) as wheel:
            tops = {name.partition("/")[0] for name in wheel.namelist()}
        assert tops == {"minesweeper", f"minesweeper-{VERSION}.dist-info"}
    command = install(source, tmp_path / "environment")
    assert run(command, "--version") == f"minesweeper {VERSION}\n"
    assert "--host" in run(command, "--help")

    home = tmp_path / "home"
    server = Server("", cwd=tmp_path, HOME=str(home), XDG_DATA_HOME=str(home), PORT="1")
    server.command = command, "--host", "127.0.0.1", "--port", str(server.port)
    with server:
        visitor = Visitor(server.url)
        game = visitor.start(moves="reveal:4,4")
        assert parse(visitor.send(f"{game}/hint", {})[1]).status == ("playing", 1)
    assert list(home.rglob("minesweeper.sqlite3"))
