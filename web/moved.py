"""Keeps released modules and names importable after they have moved.

Other people's programs may import the old names. Nothing in this project does.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "web.assets": "web.core.http.assets",
    "web.charts": "web.core.render.charts",
    "web.clock": "web.core.clock",
    "web.config": "web.core.config",
    "web.database": "web.core.db.connection",
    "web.drawing": "web.core.render.cells",
    "web.errors": "web.core.http.errors",
    "web.fields": "web.core.fields",
    "web.health": "web.site.views",
    "web.health:blueprint": "web.site.views:health",
    "web.help": "web.site.views",
    "web.help:blueprint": "web.site.views:help_pages",
    "web.htmx": "web.core.http.htmx",
    "web.identity": "web.core.http.identity",
    "web.limits": "web.core.http.limits",
    "web.limits:THINKING": "web.core.http.limits:SOLVING",
    "web.logs": "web.core.logs",
    "web.pictures": "web.core.render.diagrams",
    "web.pictures:portrait": "web.core.render.diagrams:diagram",
    "web.play.hints": "web.play.hinting",
    "web.play.hints:ask": "web.play.views:ask",
    "web.play.hints:blueprint": "web.play.views:hints",
    "web.play.moves": "web.play.views",
    "web.play.moves:blueprint": "web.play.views:moves",
    "web.play.pages": "web.play.views",
    "web.play.pages:blueprint": "web.play.views:pages",
    "web.play.records": "web.store.games",
    "web.play.settings": "web.core.http.game_settings",
    "web.player.names": "web.store.names",
    "web.player.records": "web.store.players",
    "web.prepared": "web.core.db.prepared",
    "web.schema": "web.core.db.schema",
    "web.security": "web.core.http.security",
    "web.server": "web.core.http.server",
    "web.sqlite_queue": "web.core.db.sqlite_queue",
    "web.templating": "web.core.render.templating",
    "web.thinking": "web.core.workers",
    "web.thinking.pool": "web.core.workers.pool",
    "web.thinking.pool:think": "web.core.workers.pool:run_in_pool",
    "web.thinking.tasks": "web.core.workers.tasks",
    "web.thinking.thinker": "web.core.workers.process",
    "web.transactions": "web.core.db.transactions",
}
"""From a released `module` or `module:name` to where it is now."""


def install() -> None:
    sys.meta_path.insert(0, _Redirect())


class _Redirect(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        new = import_module(MOVED[old])
        # Modules that were merged each had their own `blueprint`, so each keeps its own namespace.
        is_merged = list(MOVED.values()).count(MOVED[old]) > 1
        if not is_merged:
            module = sys.modules[old] = new
        vars(module)["__getattr__"] = partial(_look_up, old, new)


def _look_up(old: str, new: ModuleType, name: str) -> object:
    if place := MOVED.get(f"{old}:{name}"):
        module, _, attribute = place.partition(":")
        return getattr(import_module(module), attribute)
    if name in vars(new):
        return vars(new)[name]
    raise AttributeError(f"module {old!r} has no attribute {name!r}")
