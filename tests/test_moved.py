import ast
from functools import reduce
from importlib import import_module

import pytest

from web.core.config import ROOT
from web.moved import MOVED

FOLDERS = ("bench", "game", "migrations", "scripts", "tests", "web")


def load(place):
    module, *name = place.split(":")
    return reduce(getattr, name, import_module(module))


@pytest.mark.parametrize("old", MOVED)
def test_an_old_name_gives_the_same_object_as_its_new_place(old):
    was, now = load(old), load(MOVED[old])
    if ":" in old or list(MOVED.values()).count(MOVED[old]) == 1:
        assert was is now
        return
    # Modules that were merged into one keep a namespace each.
    names = [name for name in vars(now) if name[0] != "_" and f"{old}:{name}" not in MOVED]
    assert names
    for name in names:
        assert getattr(was, name) is getattr(now, name), name


@pytest.mark.parametrize("module", ["web.clock", "web.health"])
def test_a_name_that_never_existed_is_still_missing(module):
    assert not hasattr(import_module(module), "never_existed")


def old_names_in(source):
    imported = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module)
            imported.update(f"{node.module}.{alias.name}" for alias in node.names)
    # A renamed name also answers in its module's new place.
    renamed = [old.split(":") for old in MOVED if ":" in old]
    old = {place.replace(":", ".") for place in MOVED}
    old.update(f"{MOVED.get(module, module)}.{name}" for module, name in renamed)
    return imported & (old - {place.replace(":", ".") for place in MOVED.values()})


@pytest.mark.parametrize(
    "line",
    [
        "import web.clock",
        "from web import clock",
        "from web.clock import now",
        "from web.core.workers.pool import think",
    ],
)
def test_each_way_to_import_an_old_name_is_noticed(line):
    assert old_names_in(line)


def test_the_project_imports_no_old_name():
    files = [*ROOT.glob("*.py"), *(file for top in FOLDERS for file in (ROOT / top).rglob("*.py"))]
    assert ROOT / "web" / "play" / "views.py" in files
    found = {file: old_names_in(file.read_text("utf-8")) for file in files}
    assert {file: names for file, names in found.items() if names} == {}
