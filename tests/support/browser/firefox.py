"""Drives the installed Firefox over WebDriver BiDi, which needs no driver program.

Playwright can only drive its own build: it sends commands that the ESR release doesn't know.
"""

import itertools
import json
import os
import shutil
import subprocess
from contextlib import contextmanager

from tests.support.servers import wait_until

NONE_FOUND = "No Firefox: put firefox-esr or firefox on PATH, or set FIREFOX to its path."

# Under remote control, Firefox itself turns off updates, telemetry and Safe Browsing.
QUIET = {
    "network.dns.disabled": True,  # This stops any service that the rest leave on.
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.startup.page": 0,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def find():
    names = [named] if (named := os.environ.get("FIREFOX")) else ["firefox-esr", "firefox"]
    return next(filter(None, map(shutil.which, names)), None)


class Session:
    def __init__(self, socket):
        self.socket, self.ids, self.script_errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        """Send a command and return its result, noting any script errors that come first."""
        number = next(self.ids)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(timeout=60))).get("id") != number:
            entry = message["params"]
            if (entry["type"], entry["level"]) == ("javascript", "error"):
                self.script_errors.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def launch(profile):
    from websockets.sync.client import connect

    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in QUIET.items())
    (profile / "user.js").write_text("".join(lines), "utf-8")
    process = subprocess.Popen(
        [find(), "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"],
        # Without this, a release build ignores `services.settings.server`.
        env={**os.environ, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"},
    )

    def read_address():
        assert process.poll() is None, "Firefox has ended."
        try:
            return json.loads((profile / "WebDriverBiDiServer.json").read_text("utf-8"))
        except (FileNotFoundError, ValueError):
            return None

    try:
        url = "ws://{ws_host}:{ws_port}/session".format(**wait_until(read_address))
        with connect(url, proxy=None, open_timeout=60, ping_interval=None) as socket:
            yield Session(socket)
    finally:
        process.terminate()
        process.wait()
