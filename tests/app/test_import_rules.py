import ast

from tests.support.requirements import ROOT


def test_models_import_nothing_above_them():
    """import-linter checks the packages, but can't see into a lone module."""
    nodes = list(ast.walk(ast.parse((ROOT / "models.py").read_text("utf-8"))))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    packages = {module.partition(".")[0] for module in modules}
    assert "game" in packages
    assert packages.isdisjoint({"web", "app"})
