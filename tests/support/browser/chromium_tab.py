"""A player at the game page."""

import re
from functools import cached_property

from playwright.sync_api import expect

from tests.support.servers import query, until


class Tab:
    expect = staticmethod(expect)

    def __init__(self, context, server):
        self.context, self.server, self.page = context, server, context.new_page()
        self.mouse, self.keyboard = self.page.mouse, self.page.keyboard
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @cached_property
    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def start(self, **fields):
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

    def cells_holding(self, letter):
        layout = self.server.layout(self.game_url())
        return [cell for cell, held in layout.items() if held == letter]

    def win(self, reveal=None):
        """Reveal each safe cell that is still covered, looking the mines up in the database."""
        for x, y in self.cells_holding("."):
            if self.cell(x, y).get_attribute("data-state") == "covered":
                (reveal or self.click)(x, y)
                self.expect_cell(x, y, "open")
        self.expect_state("won")

    def slow_down(self, round_trip_ms):
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.enable")
        self.devtools.send(
            "Network.emulateNetworkConditions", {"latency": round_trip_ms, **unlimited}
        )

    def hold_requests(self, pattern="**/games{,/*/moves}"):
        """Keep requests from the server, until the function that is returned is called."""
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

    def follow_menu_link(self, name):
        """By the masthead's link, which on a phone is in a menu."""
        if self["#open-menu"].is_visible():
            self["#open-menu"].click()
        self["#menu"].get_by_role("link", name=name).click()

    def touch(self, kind, *points):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.centre(x, y))

    def wait_out_double_click(self):
        """For a click on a cell that may lie where a button was just pressed."""
        age = "Date.now() - (JSON.parse(sessionStorage.lastClick ?? 'null')?.at ?? 0)"
        until(lambda: self.page.evaluate(age) > 500)

    def expect_pressed(self, *cells):
        """Wait until exactly these cells look pressed."""
        pressed = self["#board [data-pressed]"]
        expect(pressed).to_have_count(len(cells))
        assert {cell.get_attribute("id") for cell in pressed.all()} == {
            f"c-{x}-{y}" for x, y in cells
        }

    def expect_moves(self, moves):
        """These moves, and no others. A last move, played after any stray one, marks the end."""
        expected = moves.split()
        self.expect_move_count(
            len(expected)
        )  # Only now is it known what their cascades leave covered.
        self["#board [data-state=covered]"].last.press("f")
        self.expect_move_count(len(expected) + 1)
        statement = "SELECT moves FROM batches WHERE game_id = :id ORDER BY first_move"
        batches = query(self.server.database, statement, id=self.game_url().rpartition("/")[2])
        *played, last = " ".join(moves for (moves,) in batches).split()
        assert (played, last.partition(":")[0]) == (expected, "flag")
