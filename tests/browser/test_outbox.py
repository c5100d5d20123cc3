from tests.support.player import THREE_MINES
from tests.support.servers import Server, query, until

STRIPES = "/".join(["." * 30, "*" * 30] * 4)


def test_sixty_quick_clicks_on_a_slow_line_all_count(table):
    table.start(board=STRIPES)
    points = [table.centre(x, y) for y in (0, 2) for x in range(30)]
    table.slow_down(150)
    for point in points:
        table.mouse.click(*point, delay=100)  # The player's pace.
    table.has_logged(60)
    table.expect(table["#board [data-state=open]"]).to_have_count(60)


def test_clicks_wait_for_a_server_that_is_away(sit_down, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'own.sqlite3'}") as server:
        table = sit_down(server)
        table.start(board=STRIPES)
        server.kill()
        table.click(0, 0)
        table.click(0, 1, "right")
        table.says("#notice", "isn’t answering")
        server.start()
        table.has_logged(2)
        table.expect(table["#notice"]).to_be_empty()


def test_a_proxys_error_page_is_never_swapped_in(table):
    table.start(board=THREE_MINES)
    page = '<div id="board" hx-swap-oob="true">Bad gateway</div>'
    table.page.route("**/moves", lambda route: route.fulfill(status=502, body=page), times=2)
    table.click(1, 0)
    table.shows(1, 0, "open")


def test_a_rate_limit_is_waited_out(table):
    table.start(board=STRIPES)
    refusal = {"status": 429, "headers": {"Retry-After": "1"}}
    table.page.route("**/moves", lambda route: route.fulfill(**refusal))
    for x in range(3):
        table.click(x, 0)
    table.says("#notice", "asks for a moment")
    table.page.unroute("**/moves")
    table.has_played("reveal:0,0 reveal:1,0 reveal:2,0")


def test_a_request_that_is_never_answered_is_sent_again(table):
    table.start(board=THREE_MINES)
    table.page.route("**/moves", lambda route: None, times=1)
    table.click(1, 0)
    table.shows(1, 0, "open")


def test_a_refused_batch_is_dropped_and_its_flag_withdrawn(table):
    table.start(board=THREE_MINES)
    table.context.clear_cookies()
    table.click(0, 0, "right")
    table.says("#notice", "no such game of yours")
    table.shows(0, 0, "covered")
    table.says("#flags-left", "3")


def test_a_lost_answer_plays_each_move_once(table):
    table.start(board=STRIPES)
    table.lose_next_answer("**/moves")
    for x in range(3):
        table.click(x, 0)
    table.shows(2, 0, "open")
    table.shows(0, 0, "open")
    table.has_logged(3)


def test_a_lost_answer_to_the_first_click_makes_one_game(table):
    games = query(table.server.database, "SELECT id FROM games")
    table.page.goto("/")
    release = table.hold_requests()  # Or the second try's cascade could open the cell to flag.
    table.lose_next_answer("**/games")
    table.click(4, 4)
    table.click(0, 0, "right")
    release()
    table.has_logged(2)
    table.game_url()
    assert len(query(table.server.database, "SELECT id FROM games")) == len(games) + 1


def test_queued_moves_stay_with_their_own_game(table):
    old = table.start(board=STRIPES)
    release = table.hold_requests()
    table.click(0, 0)
    table.click(1, 0)
    table["#restart"].click()
    table.click(5, 0)
    release()
    table.has_logged(1)
    new = table.game_url()
    table.page.go_back()
    table.has_logged(2)
    assert table.page.url == old
    table.page.go_forward()
    table.has_logged(1)
    assert table.page.url == new
    table.expect(table["#board [data-state=open]"]).to_have_id("c-5-0")


def test_a_late_answer_to_the_last_game_is_not_drawn_on_the_new_board(table):
    table.start(board=STRIPES)
    release = table.hold_requests()
    table.click(0, 0)
    table.click(1, 0)
    table["#restart"].click()
    unsent = "Object.keys(localStorage).filter((key) => key.startsWith('unsent')).length"
    assert table.page.evaluate(unsent) == 2
    release()
    until(lambda: table.page.evaluate(unsent) == 0)
    assert table["#board [data-state=open]"].count() == 0
    table.is_in("ready")


def test_flag_and_unflag_on_a_slow_line_never_flickers(table):
    table.start(board=THREE_MINES)
    release = table.hold_requests()
    table.click(0, 0, "right")
    table.shows(0, 0, "flag")
    table.says("#flags-left", "2")
    table.click(0, 0, "right")
    table.page.evaluate(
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
    table.has_logged(2)
    assert table.page.evaluate("[...seen]") == ["covered,3"]
