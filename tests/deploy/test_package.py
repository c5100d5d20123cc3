import ast
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts import environment
from tests.support.markup import parse
from tests.support.replay_files import evf_file, upload
from tests.support.requirements import ROOT, skip_or_fail
from tests.support.servers import HttpClient, Server
from web.config import VERSION
from web.imports import run_parser

PIP = sys.executable, "-m", "pip", "--quiet"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def by_name(lines):
    return {canonicalize_name(each.name): each for each in map(Requirement, lines)}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (name.name.partition(".")[0] for name in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_the_package_declares_every_library_that_it_imports():
    shipped = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]
    paths = [ROOT / name for name in shipped]
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    modules = {module for file in files for module in imported_by(file)}
    libraries = modules - sys.stdlib_module_names - {path.stem for path in paths}
    assert "werkzeug" in libraries
    declared, providers = by_name(PYPROJECT["project"]["dependencies"]), packages_distributions()
    for library in libraries:
        assert declared.keys() & map(canonicalize_name, providers.get(library, [library])), library


def test_each_declared_range_has_a_lower_bound_and_holds_the_pinned_version():
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    pins = by_name(line for line in lines if line and not line.startswith("#"))
    for name, declared in by_name(PYPROJECT["project"]["dependencies"]).items():
        [pin] = pins[name].specifier
        assert pin.operator == "==", name
        assert pin.version in declared.specifier, name
        assert ">=" in {bound.operator for bound in declared.specifier}, name
        assert declared.marker == pins[name].marker, name


def test_a_werkzeug_that_breaks_pages_is_not_allowed():
    """Up to 3.1.6 every page fails, and up to 3.1.8 some host names do."""
    allowed = by_name(PYPROJECT["project"]["dependencies"])["werkzeug"].specifier
    assert not list(allowed.filter(["3.1.0", "3.1.6", "3.1.8"]))


@pytest.fixture
def repository(tmp_path):
    """Copy the working tree to a new repository, and commit it there."""
    if not shutil.which("git"):
        skip_or_fail("No git.")
    copy = tmp_path / "repository"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "instance", "__pycache__", "node_modules")
    )
    author = "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *step, cwd=copy)
    return copy


def install(source, folder):
    """Install into a new environment that borrows this one's libraries, and return the command."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    run(*PIP, "--python", str(folder), "install", source)
    return shutil.which("minesweeper", path=paths["scripts"])


@pytest.mark.skipif(os.name == "nt", reason="the user's data folder can't be redirected")
@pytest.mark.deploy
def test_a_wheel_built_from_git_installs_a_command_that_serves_anywhere(repository, tmp_path):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{repository.as_uri()}")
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
        visitor = HttpClient(server.url)
        game = visitor.start(moves="reveal:4,4")
        assert parse(visitor.send(f"{game}/hint", {})[1]).status == ("playing", 1)
        assert upload(visitor, evf_file())[0] == (200 if run_parser.is_available() else 409)
    assert list(home.rglob("minesweeper.sqlite3"))


@pytest.mark.parametrize(
    ("system", "machine", "has_wheels"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("linux", "armv7l", False),
        ("linux", "i686", False),
    ],
)
def test_the_binary_driver_is_asked_for_only_where_it_exists(system, machine, has_wheels):
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    [binary] = [Requirement(line) for line in lines if "binary" in line]
    assert (
        binary.marker.evaluate({"sys_platform": system, "platform_machine": machine}) is has_wheels
    )


def test_a_32_bit_python_installs_all_but_the_binary_driver(monkeypatch):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    names = {Requirement(line).name for line in environment.wanted("requirements-dev.txt")}
    assert {"Flask", "psycopg", "ruff"} <= names
    assert "psycopg-binary" not in names


@pytest.mark.deploy
def test_without_the_driver_sqlite_works_and_postgresql_gets_one_line(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')", "utf-8")
    with Server(f"sqlite:///{tmp_path / 'a'}", PYTHONPATH=str(tmp_path)) as server:
        HttpClient(server.url).start(moves="reveal:4,4")
    [line] = Server(f"postgres://127.0.0.1:{server.port}/a", PYTHONPATH=str(tmp_path)).failure()
    assert "libpq" in line


@pytest.mark.skipif(os.name == "nt", reason="the image is Linux")
@pytest.mark.deploy
def test_the_images_files_give_both_commands_with_nothing_to_install(tmp_path):
    for kept in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text("utf-8"), re.MULTILINE):
        (tmp_path / kept).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / kept).is_dir() else shutil.copy)(ROOT / kept, tmp_path / kept)
    # In place of the image's install: this environment's packages, and the stamp that it leaves.
    venv.create(tmp_path / ".venv", symlinks=True)
    [packages] = tmp_path.glob(".venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    digest = hashlib.sha256((ROOT / "requirements.txt").read_bytes()).hexdigest()
    (tmp_path / ".venv/requirements.txt.installed").write_text(digest, "utf-8")
    [link] = re.findall(r"^RUN (ln .+)", (ROOT / "Dockerfile").read_text("utf-8"), re.MULTILINE)
    script = f"{link.replace('/app', '$PWD')}; PATH=$PWD/.venv/bin:$PATH"
    script += "; minesweeper --version; python3 scripts/run.py --version"
    assert run("sh", "-ec", script, cwd=tmp_path) == f"minesweeper {VERSION}\n" * 2
