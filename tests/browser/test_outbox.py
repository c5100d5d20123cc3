from tests.support.player import THREE_MINES
from tests.support.servers import run_sql, wait_until

STRIPES = "/".join(["." * 30, "*" * 30] * 4)


def test_sixty_quick_clicks_on_a_slow_line_all_count(tab):
    tab.start(board=STRIPES)
    points = [tab.centre(x, y) for y in (0, 2) for x in range(30)]
    tab.slow_down(150)
    for point in points:
        tab.mouse.click(*point, delay=20)  # Several clicks fall within each round trip.
    tab.expect_move_count(60)
    tab.expect(tab["#board [data-state=open]"]).to_have_count(60)


def test_clicks_wait_for_a_server_that_is_away(tab, server):
    tab.start(board=STRIPES)
    server.kill()
    tab.click(0, 0)
    tab.click(0, 1, "right")
    tab.expect_text("#notice", "isn’t answering")
    server.start()
    tab.expect_move_count(2)
    tab.expect(tab["#notice"]).to_be_empty()


def test_a_proxys_error_page_is_never_swapped_in(tab):
    tab.start(board=THREE_MINES)
    page = '<div id="board" hx-swap-oob="true">Bad gateway</div>'
    tab.page.route("**/moves", lambda route: route.fulfill(status=502, body=page), times=2)
    tab.click(1, 0)
    tab.expect_cell(1, 0, "open")


def test_a_rate_limit_is_waited_out(tab):
    tab.start(board=STRIPES)
    refusal = {"status": 429, "headers": {"Retry-After": "1"}}
    tab.page.route("**/moves", lambda route: route.fulfill(**refusal))
    for x in range(3):
        tab.click(x, 0)
    tab.expect_text("#notice", "asks for a moment")
    tab.page.unroute("**/moves")
    tab.expect_moves("reveal:0,0 reveal:1,0 reveal:2,0")


def test_a_request_that_is_never_answered_is_sent_again(tab):
    tab.page.clock.install()
    tab.start(board=THREE_MINES)
    tab.page.route("**/moves", lambda route: None, times=1)
    with tab.page.expect_request("**/moves"):
        tab.click(1, 0)
    tab.page.clock.fast_forward(5000)
    tab.expect_cell(1, 0, "open")


def test_a_refused_batch_is_dropped_and_its_flag_withdrawn(tab):
    tab.start(board=THREE_MINES)
    tab.context.clear_cookies()
    tab.click(0, 0, "right")
    tab.expect_text("#notice", "no such game of yours")
    tab.expect_cell(0, 0, "covered")
    tab.expect_text("#flags-left", "3")


def test_a_lost_answer_plays_each_move_once(tab):
    tab.start(board=STRIPES)
    tab.lose_next_answer("**/moves")
    for x in range(3):
        tab.click(x, 0)
    tab.expect_cell(2, 0, "open")
    tab.expect_cell(0, 0, "open")
    tab.expect_move_count(3)


def test_a_lost_answer_to_the_first_click_makes_one_game(tab):
    games = run_sql(tab.server.database, "SELECT id FROM games")
    tab.page.goto("/")
    # Hold the requests, so that no cascade opens the corner before it is flagged.
    release = tab.hold_requests()
    tab.lose_next_answer("**/games")
    tab.click(4, 4)
    tab.click(0, 0, "right")
    release()
    tab.expect_move_count(2)
    tab.game_url()
    assert len(run_sql(tab.server.database, "SELECT id FROM games")) == len(games) + 1


def test_queued_moves_stay_with_their_own_game(tab):
    old = tab.start(board=STRIPES)
    release = tab.hold_requests()
    tab.click(0, 0)
    tab.click(1, 0)
    tab["#restart"].click()
    tab.click(5, 0)
    release()
    tab.expect_move_count(1)
    new = tab.game_url()
    tab.page.go_back()
    tab.expect_move_count(2)
    assert tab.page.url == old
    tab.page.go_forward()
    tab.expect_move_count(1)
    assert tab.page.url == new
    tab.expect(tab["#board [data-state=open]"]).to_have_id("c-5-0")


def test_a_late_answer_to_the_last_game_is_not_drawn_on_the_new_board(tab):
    tab.start(board=STRIPES)
    release = tab.hold_requests()
    tab.click(0, 0)
    tab.click(1, 0)
    tab["#restart"].click()
    unsent = "Object.keys(localStorage).filter((key) => key.startsWith('unsent')).length"
    assert tab.page.evaluate(unsent) == 2
    release()
    wait_until(lambda: tab.page.evaluate(unsent) == 0)
    assert tab["#board [data-state=open]"].count() == 0
    tab.expect_state("ready")


def test_flag_and_unflag_on_a_slow_line_never_flickers(tab):
    tab.start(board=THREE_MINES)
    release = tab.hold_requests()
    tab.click(0, 0, "right")
    tab.expect_cell(0, 0, "flag")
    tab.expect_text("#flags-left", "2")
    tab.click(0, 0, "right")
    tab.page.evaluate(
        """() => {
            window.seen = new Set();
            const look = () => seen.add(["c-0-0", "flags-left"]
                .map((id) => document.getElementById(id))
                .map((element) => element.dataset.state ?? element.textContent).join());
            new MutationObserver(look)
                .observe(document.body, { subtree: true, childList: true, attributes: true });
        }"""
    )
    release()
    tab.expect_move_count(2)
    assert tab.page.evaluate("[...seen]") == ["covered,3"]
