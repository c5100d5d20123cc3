"""Libraries are used through their public names, and nothing of them is patched.

Ruff refuses `thing._private`, `unittest.mock` and blanket ignores. These checks cover the rest.
"""

import ast
import re
from functools import cache

import pytest

from tests.support.requirements import ROOT

FOLDERS = "game", "web", "migrations", "scripts", "bench"
FILES = [*ROOT.glob("*.py"), *(file for each in FOLDERS for file in ROOT.glob(f"{each}/**/*.py"))]
SOURCES = {
    file.relative_to(ROOT).as_posix(): file.read_text("utf-8")
    for file in FILES
    if "node_modules" not in file.parts
}
OUR_MODULES = {*FOLDERS, "app", "models", "tests"}
PRESCRIBED = re.compile(r"app\.wsgi_app|request\.max_content_length|g\.\w+")
"""Flask's documentation tells an app to assign to these."""
SILENCED = re.compile(r"noqa:.*(SLF001|TID251)|(ignore\[|error-code).*method-assign")


def is_private(name):
    return bool(re.fullmatch(r"_\w+(?<!__)", name))


def root_of(node):
    return re.match(r"\w*", ast.unparse(node))[0]


@cache
def own_attributes():
    """Return the names that our classes declare as fields, or assign to through `self`."""
    names = set()
    for source in SOURCES.values():
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.ClassDef(body=body):
                    names.update(each.target.id for each in body if isinstance(each, ast.AnnAssign))
                case ast.Attribute(value=ast.Name("self"), ctx=ast.Store()):
                    names.add(node.attr)
    return names


def library_imports(tree):
    """Return the full name of each import from a library, by the name that it is given."""
    found = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found |= {each.asname or each.name: prefix + each.name for each in node.names}
    return {name: full for name, full in found.items() if full.split(".")[0] not in OUR_MODULES}


def is_violation(node, libraries):
    match node:
        case ast.Attribute(ctx=ast.Store() | ast.Del()):
            is_ours = node.attr in own_attributes() and root_of(node) not in libraries
            return not (is_ours or PRESCRIBED.fullmatch(ast.unparse(node)))
        case ast.Call(func=ast.Name("setattr" | "delattr"), args=[target, *_]):
            return root_of(target) != "self"
        case ast.Call(func=ast.Name("getattr"), args=[_, ast.Constant(name), *_]):
            return is_private(name)
        case ast.ClassDef(bases=bases) if libraries & {*map(root_of, bases)} - {"NamedTuple"}:
            names = (getattr(each, key, "") for each in ast.walk(node) for key in ("name", "attr"))
            return any(is_private(name or "") for name in names)
    return False


def violations(source):
    tree = ast.parse(source)
    imports = library_imports(tree)
    libraries = {name.split(".")[0] for name in imports}
    return [
        *(full for full in imports.values() if any(map(is_private, full.split(".")))),
        *(ast.unparse(node) for node in ast.walk(tree) if is_violation(node, libraries)),
        *(line for line in source.splitlines() if SILENCED.search(line) and "wsgi_app" not in line),
    ]


@pytest.mark.slow
def test_no_code_patches_a_library_or_uses_its_private_names():
    assert {name: found for name, text in SOURCES.items() if (found := violations(text))} == {}


@pytest.mark.parametrize(
    "planted",
    [
        "from flask.globals import _cv_app",
        "import werkzeug._internal",
        "import flask\nflask.name = 1",
        "from flask import Flask\nFlask.ensure_sync = print",
        "app.ensure_sync = print",
        "app.jinja_env.trim_blocks = True",
        "response.data, response.content_encoding = b'', 'br'",
        "setattr(app, name, print)",
        "getattr(app, '_got_first_request', False)",
        "import flask\nclass App(flask.Flask):\n    def _find_error_handler(self): ...",
        "from flask import Flask\nclass App(Flask):\n    def run(self): self._check()",
        "app._check()  # noqa: SLF001",
        "app.run = print  # type: ignore[method-assign]",
    ],
)
def test_a_planted_violation_is_found(planted):
    assert violations(planted)
