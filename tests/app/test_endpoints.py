"""Every endpoint that the code or a template names is in the app's URL map."""

import re

from tests.support.requirements import ROOT

NAMED = re.compile(r"""(?:url_for\(|request\.endpoint [=!]=)\s*["']([\w.]+)["']""")


def test_every_named_endpoint_exists(app):
    endpoints = {rule.endpoint for rule in app.url_map.iter_rules()}
    files = [*(ROOT / "web").rglob("*.py"), *(ROOT / "templates").rglob("*.*")]
    named = {(name, file) for file in files for name in NAMED.findall(file.read_text("utf-8"))}
    # A name that starts with a dot depends on the request's blueprint, so any may have it.
    relative = {f".{endpoint.rpartition('.')[2]}" for endpoint in endpoints}
    assert named
    assert [(name, file) for name, file in named if name not in endpoints | relative] == []
