"""A Firefox tab that a test plays in, with its own cookies and storage."""

import json

from tests.support.servers import run_sql, wait_until

BUTTONS = {"left": 0, "right": 2}
KEYS = {"Enter": "\ue006", "Space": " ", "Home": "\ue011", "Right": "\ue014", "Down": "\ue015"}


class Tab:
    def __init__(self, session, server):
        self.session, self.server = session, server
        self.user = session.send("browser.createUserContext")["userContext"]
        created = session.send("browsingContext.create", type="tab", userContext=self.user)
        self.context = created["context"]
        self._send("browsingContext.setViewport", viewport={"width": 1440, "height": 900})

    def _send(self, method, **params):
        return self.session.send(method, context=self.context, **params)

    def close(self):
        self.session.send("browser.removeUserContext", userContext=self.user)

    def goto(self, path):
        self._send("browsingContext.navigate", url=self.server.url + path, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", wait="complete")

    def evaluate(self, expression):
        answer = self.session.send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def read(self, selector, member):
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).{member}")

    def click(self, x, y, button="left"):
        box = self.read(f"#c-{x}-{y}", "getBoundingClientRect()")
        centre = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        press = [{"type": kind, "button": BUTTONS[button]} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", **centre}, *press])

    def press(self, keys):
        values = [KEYS.get(key, key) for key in keys.split()]
        kinds = ("keyDown", "keyUp")
        self._perform("key", [{"type": kind, "value": each} for each in values for kind in kinds])

    def _perform(self, device, actions):
        self._send(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )

    def state_of(self, x, y):
        return self.read(f"#c-{x}-{y}", "dataset.state")

    def expect_cell(self, x, y, state):
        wait_until(lambda: self.state_of(x, y) == state, seconds=15)

    def expect_state(self, state):
        wait_until(lambda: self.read("#status", "dataset.state") == state, seconds=15)

    def expect_move_count(self, moves):
        wait_until(lambda: self.read("#status", "dataset.moves") == str(moves), seconds=15)

    def expect_text(self, selector, text):
        wait_until(lambda: text in self.read(selector, "textContent"), seconds=15)

    def game_url(self):
        return wait_until(lambda: self.read("#game", "dataset.url"), seconds=15)

    def find_cells(self, letter):
        layout = self.server.layout(self.game_url())
        return [cell for cell, held in layout.items() if held == letter]

    def logged_moves(self):
        statement = "SELECT moves FROM batches WHERE game_id = :id ORDER BY first_move"
        batches = run_sql(self.server.database, statement, id=self.game_url().rpartition("/")[2])
        return " ".join(moves for (moves,) in batches)
