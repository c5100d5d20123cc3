"""What someone who knows Flask expects."""

import re
import shutil

from tests.support.requirements import ROOT
from web import assets


def test_debugging_serves_an_edited_file(make_app, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "static", tmp_path / "static")
    monkeypatch.setattr(assets, "FOLDER", tmp_path / "static")
    client = make_app(DEBUG=True).test_client()

    def sheet():
        return client.get(re.search(r'href="([^"]+/shared/main.css)"', client.get("/").text)[1])

    assert "/* edited */" not in sheet().text
    (tmp_path / "static/css/shared/board.css").write_text("/* edited */", "utf-8")
    assert "/* edited */" in sheet().text
    assert sheet().headers["Cache-Control"] == "no-store"


def test_the_operator_commands_are_on_flask(app, database, ann):
    ann.win(3, "Ann")
    runner = app.test_cli_runner(env={"DATABASE_URL": database})
    assert runner.invoke(args=["names", "list"]).output == "1\tAnn\n"
    assert {"scores", "names", "prune", "backup", "copy-to"} <= app.cli.commands.keys()


def test_sheets_are_joined(ann):
    [site] = [
        link["href"] for link in ann.get("/").all("link") if "shared/main.css" in link["href"]
    ]
    css = ann.client.get(site).text
    assert ("@import" in css, ".masthead {" in css) == (False, True)
