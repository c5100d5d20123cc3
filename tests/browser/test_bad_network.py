from random import Random

import pytest

from tests.support.browser.unreliable_proxy import FATES, Proxy
from tests.support.markup import parse
from tests.support.player import THREE_MINES, get_game_id
from tests.support.servers import run_sql, wait_until

STRIPES = "/".join(["." * 20, "*" * 20] * 4)


def log(tab, game):
    statement = "SELECT moves FROM batches WHERE game_id = :id ORDER BY first_move"
    return " ".join(
        row[0] for row in run_sql(tab.server.database, statement, id=get_game_id(game))
    ).split()


def test_the_log_is_the_clicks_and_the_page_is_the_servers_board(open_tab, server):
    random, clicks, flags = Random(2), [], set()
    safe = random.sample([(x, y) for x in range(20) for y in range(0, 8, 2)], 70)
    with Proxy(server, seed=2) as proxy:
        tab = open_tab(server=proxy)
        tab.page.goto(f"/new?board={STRIPES}")
        for number in range(1, 71):
            if random.random() < 0.5:
                action, cell = "reveal", safe.pop()
            else:  # A few cells, so that a mark out of order would show.
                cell = random.randrange(3), 1
                action = "unmark" if cell in flags else "flag"
                flags ^= {cell}
            tab.click(*cell, "left" if action == "reveal" else "right")
            clicks.append("{}:{},{}".format(action, *cell))
            if number in (2, 25, 26, 50):
                tab.page.reload()
        tab.expect_move_count(len(clicks))
        tab.expect(tab["[data-pending], [data-pressed]"]).to_have_count(0)
        game = tab.game_url()
        assert log(tab, game) == clicks
        shown, served = (
            parse(tab["#game"].inner_html()),
            parse(tab.context.request.get(game).text()),
        )
        for name, cell in served.cells.items():
            assert (shown.states[name], shown.cells[name].text) == (cell["data-state"], cell.text)
        assert shown.id("flags-left").text == served.id("flags-left").text
        wait_until(lambda: tab.page.evaluate("Object.keys(localStorage)") == [])
        assert len(proxy.fates) >= len(FATES) - 1


def test_a_click_waits_for_no_answer_and_at_most_four_are_out(tab):
    tab.start(board=STRIPES, moves="reveal:0,0")
    held = []
    tab.page.route("**/moves", lambda route: held.append(route))
    for x in range(1, 8):
        tab.click(x, 0)
    tab.expect_pressed(*((x, 0) for x in range(1, 8)))
    wait_until(lambda: tab.page.evaluate("true") and len(held) >= 4)
    assert [route.request.post_data_json["moves"] for route in held] == [
        f"reveal:{x},0" for x in range(1, 5)
    ]
    held[3].continue_()  # The first three never arrive.
    tab.expect_move_count(5)
    wait_until(lambda: tab.page.evaluate("true") and len(held) == 5)
    assert held[4].request.post_data_json["moves"] == "reveal:5,0 reveal:6,0 reveal:7,0"


@pytest.mark.parametrize("is_started", [True, False])
def test_moves_outlast_a_stopped_server_and_a_reload(tab, server, is_started):
    tab.start() if is_started else tab.page.goto("/")
    address = tab.page.url
    server.kill()
    for x in range(5):
        tab.click(x, 0, "right")
    tab.expect_text("#notice", "Your moves are kept")
    tab.page.goto("about:blank")  # Leave, so the open page can't send the moves itself.
    server.start()
    tab.page.goto(address)
    tab.expect_moves(" ".join(f"flag:{x},0" for x in range(5)))


def test_moves_leave_with_a_tab_that_is_closed(tab):
    game = tab.start(board=STRIPES)
    tab.page.evaluate(
        """() => {
            const send = fetch;
            const never = new Promise(() => {});
            window.fetch = (url, options) => options?.keepalive ? send(url, options) : never;
        }"""
    )
    for x in range(6):
        tab.click(x, 0)
    with tab.page.expect_event("close"):
        tab.page.close(run_before_unload=True)
    wait_until(lambda: log(tab, game) == [f"reveal:{x},0" for x in range(6)])


def test_a_move_that_another_tab_has_sent_takes_no_later_one_along(tab):
    game = tab.start(board=STRIPES)
    release = tab.hold_requests()
    tab.click(0, 0)
    tab.click(1, 0)
    other = tab.context.new_page()
    other.goto(game)
    tab.expect(other.locator("#status")).to_have_attribute("data-moves", "2")
    tab.click(2, 0)
    release()
    tab.expect_moves("reveal:0,0 reveal:1,0 reveal:2,0")


def test_moves_are_sent_as_soon_as_the_browser_is_online(tab):
    tab.start(board=STRIPES)
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now() / 1000 + 60"))  # No timer ever ends.
    tab.context.set_offline(True)
    tab.click(0, 0)
    tab.expect_text("#notice", "Your moves are kept")
    tab.context.set_offline(False)
    tab.expect_cell(0, 0, "open")


def test_back_while_offline_waits_for_the_line(tab):
    tab.start(board=STRIPES, moves="reveal:0,0")
    tab["#restart"].click()
    tab.context.set_offline(True)
    tab.page.go_back()
    tab.expect_text("#notice", "will be shown when it is back")
    tab.context.set_offline(False)
    tab.expect_cell(0, 0, "open")
    tab.click(1, 0)
    tab.expect_moves("reveal:0,0 reveal:1,0")


def test_after_a_refusal_the_page_catches_up(tab):
    game = tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.context.request.post(f"{game}/pause")
    tab.click(0, 1)
    tab.expect_text("#notice", "Resume it")
    tab.page.get_by_role("button", name="Resume").click()
    tab.expect_cell(1, 0, "open")


def test_the_odds_stay_with_their_game(tab):
    tab.start(board="*....*.", moves="reveal:1,0")
    tab["#show-odds"].click()
    for step in (lambda: None, tab.page.reload):
        step()
        tab.expect(tab.cell(0, 0)).to_have_attribute("data-percent", "50")
    tab["#restart"].click()
    tab.expect(tab["#show-odds"]).to_have_attribute("aria-pressed", "false")
    tab.page.go_back()
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-percent", "50")


def test_a_reload_that_overtakes_the_first_answer_finds_the_game(tab):
    tab.page.goto("/new?level=expert")
    tab.click(4, 4)
    game = tab.game_url()
    tab.page.evaluate("history.replaceState(null, '', '/new?level=expert')")
    tab.page.reload()
    tab.expect_cell(4, 4, "open")
    assert tab.page.url == game


def test_a_reload_that_was_served_just_before_an_answer_still_shows_the_move(tab):
    game = tab.start(board=STRIPES, moves="reveal:0,0")
    stale_page = tab.context.request.get(game)
    tab.click(0, 1, "right")
    tab.expect_move_count(2)
    tab.page.route(game, lambda route: route.fulfill(response=stale_page), times=1)
    release = tab.hold_requests()
    tab.page.reload()
    tab.expect_cell(0, 1, "flag")
    tab.click(0, 1, "right")
    release()
    tab.expect_moves("reveal:0,0 flag:0,1 unmark:0,1")


def test_the_end_of_a_log_is_found_though_a_cascade_opens_the_last_cell(tab):
    tab.start(board=".*../.*../.*..")
    tab.click(3, 0)
    tab.expect_moves("reveal:3,0")
    tab.expect_cell(3, 2, "open")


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
    phone.expect_text("#notice", "marked cell")
    phone.expect_move_count(1)
    phone.expect_moves(f"reveal:{x},{y}")


def test_odds_that_are_asked_for_before_a_hint_has_come_are_shown(tab):
    tab.start(board="*....*.", moves="reveal:1,0")
    release = tab.hold_requests("**/hint")
    tab["#ask-hint"].click()
    tab["#show-odds"].click()
    release()
    tab.expect(tab.cell(0, 0)).to_have_attribute("data-percent", "50")


def test_a_new_game_while_back_waits_for_the_line_can_be_played(tab):
    game = tab.start(board=STRIPES, moves="reveal:0,0")
    tab["#restart"].click()
    tab.click(1, 0)
    tab.expect_move_count(1)
    tab.context.set_offline(True)
    tab.page.go_back()
    tab.expect_text("#notice", "will be shown when it is back")
    tab.keyboard.press("F2")
    tab.expect(tab["#notice"]).to_be_empty()
    tab.context.set_offline(False)
    tab.click(2, 0)
    tab.expect_moves("reveal:2,0")
    tab.page.go_back()
    tab.expect_cell(0, 0, "open")
    assert tab.page.url == game


def test_a_board_that_comes_after_back_does_not_take_its_place(tab):
    game = tab.start(level="beginner", moves="flag:0,0")
    tab["#restart"].click()
    release_board = tab.hold_requests("**/*level=expert*")
    release_game = tab.hold_requests(game)
    tab["#level"].select_option("expert")
    tab.page.go_back()
    with tab.page.expect_event("requestfinished"):
        release_board()
    release_game()
    tab.expect_cell(0, 0, "flag")
    assert tab.page.url == game


def test_back_after_a_reload_waits_for_that_games_moves(tab):
    game = tab.start(board=STRIPES, moves="reveal:0,0")
    tab.page.route("**/moves", lambda route: route.abort())
    tab.add_init_script(
        "addEventListener('pagehide', () => { fetch = () => new Promise(() => {}); })"
    )
    tab.page.reload()  # From now on, a page that closes sends nothing.
    tab.click(1, 0)
    tab["#restart"].click()
    tab.page.reload()
    tab.page.go_back()
    tab.expect_text("#notice", "Your moves are kept")
    tab.page.unroute("**/moves")
    tab.expect_cell(1, 0, "open")
    assert log(tab, game) == ["reveal:0,0", "reveal:1,0"]


def test_a_line_that_is_slower_than_the_time_limit_gets_more_time(tab):
    tab.start(board=STRIPES)
    tab.page.evaluate(
        """() => {
            const timeout = AbortSignal.timeout.bind(AbortSignal);
            AbortSignal.timeout = (ms) => timeout(ms / 25);
        }"""
    )
    tab.slow_down(7000 / 25)
    tab.click(0, 0)
    tab.expect_cell(0, 0, "open")


def test_a_click_just_after_start_on_an_unplayed_board_is_kept(tab):
    tab.page.goto("/")
    held = []
    tab.page.route("**/games", lambda route: held.append((route, route.fetch())), times=1)
    tab["#start"].click()
    wait_until(lambda: tab.page.evaluate("true") and held)
    tab.click(0, 0, "right")
    game = tab.game_url()
    tab.page.evaluate(
        "addEventListener('htmx:finally:request', () => { window.isAnswered = true; })"
    )
    [(route, answer)] = held
    route.fulfill(response=answer)
    wait_until(lambda: tab.page.evaluate("window.isAnswered"))
    assert tab.page.url == game
    tab.expect_moves("flag:0,0")
    tab.page.goto("/")
    tab.expect_cell(0, 0, "flag")
