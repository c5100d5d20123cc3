from random import Random

import pytest

from tests.support.browser.proxy import FATES, Proxy
from tests.support.markup import parse
from tests.support.player import THREE_MINES, id_of
from tests.support.servers import Server, query, until

STRIPES = "/".join(["." * 20, "*" * 20] * 4)


def log(table, game):
    statement = "SELECT moves FROM batches WHERE game_id = :id ORDER BY first_move"
    return " ".join(
        row[0] for row in query(table.server.database, statement, id=id_of(game))
    ).split()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_log_is_the_clicks_and_the_page_is_the_servers_board(sit_down, server, seed):
    random, clicks, flags = Random(seed), [], set()
    safe = random.sample([(x, y) for x in range(20) for y in range(0, 8, 2)], 70)
    with Proxy(server, seed) as proxy:
        table = sit_down(proxy)
        table.page.goto(f"/new?board={STRIPES}")
        for number in range(1, 71):
            if random.random() < 0.5:
                action, cell = "reveal", safe.pop()
            else:  # A few cells, so that a mark out of order would show.
                cell = random.randrange(3), 1
                action = "unmark" if cell in flags else "flag"
                flags ^= {cell}
            table.click(*cell, "left" if action == "reveal" else "right")
            clicks.append("{}:{},{}".format(action, *cell))
            if number in (2, 25, 26, 50):
                table.page.reload()
        table.has_logged(len(clicks))
        table.expect(table["[data-pending], [data-pressed]"]).to_have_count(0)
        game = table.game_url()
        assert log(table, game) == clicks
        shown, served = (
            parse(table["#game"].inner_html()),
            parse(table.context.request.get(game).text()),
        )
        for name, cell in served.cells.items():
            assert (shown.states[name], shown.cells[name].text) == (cell["data-state"], cell.text)
        assert shown.id("flags-left").text == served.id("flags-left").text
        until(lambda: table.page.evaluate("Object.keys(localStorage)") == [])
        assert len(proxy.fates) >= len(FATES) - 1


def test_a_click_waits_for_no_answer_and_at_most_four_are_out(table):
    table.start(board=STRIPES, moves="reveal:0,0")
    held = []
    table.page.route("**/moves", lambda route: held.append(route))
    for x in range(1, 8):
        table.click(x, 0)
    table.presses(*((x, 0) for x in range(1, 8)))
    until(lambda: table.page.evaluate("true") and len(held) >= 4)
    assert [route.request.post_data_json["moves"] for route in held] == [
        f"reveal:{x},0" for x in range(1, 5)
    ]
    held[3].continue_()  # The first three never arrive.
    table.has_logged(5)
    until(lambda: table.page.evaluate("true") and len(held) == 5)
    assert held[4].request.post_data_json["moves"] == "reveal:5,0 reveal:6,0 reveal:7,0"


@pytest.mark.parametrize("is_started", [True, False])
def test_moves_outlast_a_stopped_server_and_a_reload(sit_down, tmp_path, is_started):
    with Server(f"sqlite:///{tmp_path / 'own.sqlite3'}") as server:
        table = sit_down(server)
        table.start() if is_started else table.page.goto("/")
        address = table.page.url
        server.kill()
        for x in range(5):
            table.click(x, 0, "right")
        table.says("#notice", "Your moves are kept")
        table.page.goto("about:blank")  # Or the page itself would send them before the reload.
        server.start()
        table.page.goto(address)
        table.has_played(" ".join(f"flag:{x},0" for x in range(5)))


def test_moves_leave_with_a_tab_that_is_closed(table):
    game = table.start(board=STRIPES)
    table.page.evaluate(
        """() => {
            const send = fetch;
            const never = new Promise(() => {});
            window.fetch = (url, options) => options?.keepalive ? send(url, options) : never;
        }"""
    )
    for x in range(6):
        table.click(x, 0)
    table.page.close(run_before_unload=True)
    until(lambda: log(table, game) == [f"reveal:{x},0" for x in range(6)])


def test_a_move_that_another_tab_has_sent_takes_no_later_one_along(table):
    game = table.start(board=STRIPES)
    release = table.hold_requests()
    table.click(0, 0)
    table.click(1, 0)
    other = table.context.new_page()
    other.goto(game)
    table.expect(other.locator("#status")).to_have_attribute("data-moves", "2")
    table.click(2, 0)
    release()
    table.has_played("reveal:0,0 reveal:1,0 reveal:2,0")


def test_moves_are_sent_as_soon_as_the_browser_is_online(table):
    table.start(board=STRIPES)
    table.page.clock.install()
    table.page.clock.pause_at(table.page.evaluate("Date.now() / 1000 + 60"))  # No timer ever ends.
    table.context.set_offline(True)
    table.click(0, 0)
    table.says("#notice", "Your moves are kept")
    table.context.set_offline(False)
    table.shows(0, 0, "open")


def test_back_while_offline_waits_for_the_line(table):
    table.start(board=STRIPES, moves="reveal:0,0")
    table["#restart"].click()
    table.context.set_offline(True)
    table.page.go_back()
    table.says("#notice", "will be shown when it is back")
    table.context.set_offline(False)
    table.shows(0, 0, "open")
    table.click(1, 0)
    table.has_played("reveal:0,0 reveal:1,0")


def test_after_a_refusal_the_page_catches_up(table):
    game = table.start(board=THREE_MINES, moves="reveal:1,0")
    table.context.request.post(f"{game}/pause")
    table.click(0, 1)
    table.says("#notice", "Resume it")
    table.page.get_by_role("button", name="Resume").click()
    table.shows(1, 0, "open")


def test_the_odds_stay_with_their_game(table):
    table.start(board="*....*.", moves="reveal:1,0")
    table["#show-odds"].click()
    for step in (lambda: None, table.page.reload):
        step()
        table.expect(table.cell(0, 0)).to_have_attribute("data-percent", "50")
    table["#restart"].click()
    table.expect(table["#show-odds"]).to_have_attribute("aria-pressed", "false")
    table.page.go_back()
    table.expect(table.cell(0, 0)).to_have_attribute("data-percent", "50")


def test_a_reload_that_overtakes_the_first_answer_finds_the_game(table):
    table.page.goto("/new?level=expert")
    table.click(4, 4)
    game = table.game_url()
    table.page.evaluate("history.replaceState(null, '', '/new?level=expert')")
    table.page.reload()
    table.shows(4, 4, "open")
    assert table.page.url == game


def test_the_end_of_a_log_is_found_though_a_cascade_opens_the_last_cell(table):
    table.start(board=".*../.*../.*..")
    table.click(3, 0)
    table.has_played("reveal:3,0")
    table.shows(3, 2, "open")


def test_a_click_off_the_daily_boards_mark_takes_no_other_along(phone):
    phone.page.goto("/daily")
    phone.page.get_by_role("button", name="Play today’s board").click()
    phone.game_url()
    phone.page.wait_for_load_state()
    x, y = map(int, phone["#board [data-start]"].get_attribute("id").split("-")[1:])
    release = phone.hold_requests()
    for cell in (x, y ^ 1), (x ^ 1, y), (x, y):
        phone.cell(*cell).press("Enter")
    release()
    phone.says("#notice", "marked cell")
    phone.has_logged(1)
    phone.has_played(f"reveal:{x},{y}")


def test_odds_that_are_asked_for_before_a_hint_has_come_are_shown(table):
    table.start(board="*....*.", moves="reveal:1,0")
    release = table.hold_requests("**/hint")
    table["#ask-hint"].click()
    table["#show-odds"].click()
    release()
    table.expect(table.cell(0, 0)).to_have_attribute("data-percent", "50")


def test_a_new_game_while_back_waits_for_the_line_can_be_played(table):
    game = table.start(board=STRIPES, moves="reveal:0,0")
    table["#restart"].click()
    table.click(1, 0)
    table.has_logged(1)
    table.context.set_offline(True)
    table.page.go_back()
    table.says("#notice", "will be shown when it is back")
    table.keyboard.press("F2")
    table.expect(table["#notice"]).to_be_empty()
    table.context.set_offline(False)
    table.click(2, 0)
    table.has_played("reveal:2,0")
    table.page.go_back()
    table.shows(0, 0, "open")
    assert table.page.url == game


def test_a_board_that_comes_after_back_does_not_take_its_place(table):
    game = table.start(level="beginner", moves="flag:0,0")
    table["#restart"].click()
    release_board = table.hold_requests("**/*level=expert*")
    release_game = table.hold_requests(game)
    table["#level"].select_option("expert")
    table.page.go_back()
    with table.page.expect_event("requestfinished"):
        release_board()
    release_game()
    table.shows(0, 0, "flag")
    assert table.page.url == game


def test_back_after_a_reload_waits_for_that_games_moves(table):
    game = table.start(board=STRIPES, moves="reveal:0,0")
    table.page.route("**/moves", lambda route: route.abort())
    table.page.add_init_script(
        "addEventListener('pagehide', () => { fetch = () => new Promise(() => {}); })"
    )
    table.page.reload()  # From now on, a page that closes sends nothing.
    table.click(1, 0)
    table["#restart"].click()
    table.page.reload()
    table.page.go_back()
    table.says("#notice", "Your moves are kept")
    table.page.unroute("**/moves")
    table.shows(1, 0, "open")
    assert log(table, game) == ["reveal:0,0", "reveal:1,0"]


def test_a_line_that_is_slower_than_the_time_limit_gets_more_time(table):
    table.start(board=STRIPES)
    table.page.evaluate(
        """() => {
            const timeout = AbortSignal.timeout.bind(AbortSignal);
            AbortSignal.timeout = (ms) => timeout(ms / 25);
        }"""
    )
    table.slow_down(7000 / 25)
    table.click(0, 0)
    table.shows(0, 0, "open")


def test_a_click_just_after_start_on_an_unplayed_board_is_kept(table):
    table.page.goto("/")
    held = []
    table.page.route("**/games", lambda route: held.append((route, route.fetch())), times=1)
    table["#start"].click()
    until(lambda: table.page.evaluate("true") and held)
    table.click(0, 0, "right")
    game = table.game_url()
    table.page.evaluate(
        "addEventListener('htmx:finally:request', () => { window.isAnswered = true; })"
    )
    [(route, answer)] = held
    route.fulfill(response=answer)
    until(lambda: table.page.evaluate("window.isAnswered"))
    assert table.page.url == game
    table.has_played("flag:0,0")
    table.page.goto("/")
    table.shows(0, 0, "flag")
