"""A Chromium tab that a test plays in. Each `expect_` method waits until its condition holds."""

import re
from functools import cached_property

from playwright.sync_api import expect

from tests.support.servers import run_sql, wait_until


class Tab:
    expect = staticmethod(expect)

    def __init__(self, context, server):
        self.context, self.server, self.page = context, server, context.new_page()
        self.mouse, self.keyboard = self.page.mouse, self.page.keyboard
        self.errors = []
        self.is_reusable = True
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_csp_violation)

    def _note_csp_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @cached_property
    def _devtools(self):
        return self.context.new_cdp_session(self.page)

    @property
    def devtools(self):
        """Return a DevTools session. What it changes can't be undone, so the tab isn't reused."""
        self.is_reusable = False
        return self._devtools

    def add_init_script(self, script):
        """Run the script first in every page from now on. The tab then isn't reused."""
        self.is_reusable = False
        self.page.add_init_script(script)

    def start(self, **fields):
        """Start a game with these form fields, go to its page, and return its URL."""
        self.page.goto(self.context.request.post("/games", form=fields).url)
        return self.page.url

    def cell(self, x, y):
        return self[f"#c-{x}-{y}"]

    def centre(self, x, y):
        box = self.cell(x, y).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def point_at(self, x, y):
        self.mouse.move(*self.centre(x, y))

    def click(self, x, y, button="left"):
        self.mouse.click(*self.centre(x, y), button=button)

    def expect_cell(self, x, y, state):
        expect(self.cell(x, y)).to_have_attribute("data-state", state)

    def expect_state(self, state):
        expect(self["#status"]).to_have_attribute("data-state", state)

    def expect_move_count(self, moves):
        expect(self["#status"]).to_have_attribute("data-moves", str(moves))

    def expect_text(self, selector, text):
        expect(self[selector]).to_contain_text(text)

    def game_url(self):
        expect(self.page).to_have_url(re.compile(r"/games/\w+$"))
        return self.page.url

    def find_cells(self, letter):
        """Return the cells with this letter in the stored layout: `*` is a mine, `.` is safe."""
        layout = self.server.layout(self.game_url())
        return [cell for cell, held in layout.items() if held == letter]

    def win(self, reveal=None):
        """Reveal each safe cell that is still covered, looking the mines up in the database."""
        for x, y in self.find_cells("."):
            if self.cell(x, y).get_attribute("data-state") == "covered":
                (reveal or self.click)(x, y)
                self.expect_cell(x, y, "open")
        self.expect_state("won")

    def win_by_request(self):
        """Win without clicking, and let the page catch up as it does when it comes into view."""
        moves = [f"reveal:{x},{y}" for x, y in self.find_cells(".")]
        for first in range(0, len(moves), 200):
            batch = " ".join(moves[first : first + 200])
            self.context.request.post(f"{self.page.url}/moves", form={"moves": batch})
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        self.expect_state("won")

    def slow_down(self, round_trip_ms):
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.enable")
        self.devtools.send(
            "Network.emulateNetworkConditions", {"latency": round_trip_ms, **unlimited}
        )

    def hold_requests(self, pattern="**/games{,/*/moves}"):
        """Hold back the matching requests, and return a function that lets them through."""
        held, is_holding = [], [True]
        self.page.route(
            pattern, lambda route: held.append(route) if is_holding else route.continue_()
        )

        def release():
            is_holding.clear()
            for route in held:
                route.continue_()

        return release

    def lose_next_answer(self, pattern):
        """Let the next matching request reach the server, but drop its response."""

        def arrive_unanswered(route):
            route.fetch()
            route.abort()

        self.page.route(pattern, arrive_unanswered, times=1)

    def style(self, selector, name):
        return self[selector].evaluate("(e, name) => getComputedStyle(e)[name]", name)

    def change_settings(self, **preferences):
        self["#open-settings"].click()
        for name, value in preferences.items():
            control = self[f"#settings [name={name}]"]
            if isinstance(value, bool):
                control.set_checked(value)
            else:
                control.select_option(value)
        self.page.get_by_role("button", name="Done").click()

    def touch(self, kind, *points):
        """Send a touch event. `kind` is Start, Move or End, and each point is a finger."""
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self._devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )

    def press_key(self, key, code):
        """Press the physical key `code` on a keyboard layout where it types `key`."""
        self._devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.centre(x, y))

    def wait_out_double_click(self):
        """Wait until the page no longer takes a click for the second half of a double click."""
        age = "Date.now() - (JSON.parse(sessionStorage.lastClick ?? 'null')?.at ?? 0)"
        wait_until(lambda: self.page.evaluate(age) > 500)

    def expect_pressed(self, *cells):
        """Wait until exactly these cells look pressed."""
        pressed = self["#board [data-pressed]"]
        expect(pressed).to_have_count(len(cells))
        assert {cell.get_attribute("id") for cell in pressed.all()} == {
            f"c-{x}-{y}" for x, y in cells
        }

    def expect_moves(self, moves):
        """Check that the server has played these moves and no others.

        This flags one more cell and waits for that, so a stray move has had its time to arrive.
        """
        expected = moves.split()
        self.expect_move_count(len(expected))  # Their cascades decide what stays covered.
        self["#board [data-state=covered]"].last.press("f")
        self.expect_move_count(len(expected) + 1)
        statement = "SELECT moves FROM batches WHERE game_id = :id ORDER BY first_move"
        batches = run_sql(self.server.database, statement, id=self.game_url().rpartition("/")[2])
        *played, last = " ".join(moves for (moves,) in batches).split()
        assert (played, last.partition(":")[0]) == (expected, "flag")
