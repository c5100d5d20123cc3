from tests.support.player import THREE_MINES, id_of
from tests.support.servers import Server, query


def test_a_win_is_found_in_the_table_even_after_a_restart(sit_down, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'own.sqlite3'}") as server:
        table = sit_down(server)
        table.page.goto("/")
        table.click(4, 4)
        table.game_url()
        board = table["#board"].bounding_box()
        table.win()
        assert table["#board"].bounding_box() == board
        table.says("#result", "Rank 1, and a personal best")

        table["#name"].fill("x" * 25)
        table.keyboard.press("Enter")
        table.says("#named", "too long")
        table["#name"].fill("<b>Åse</b>")
        table.keyboard.press("Enter")
        table.says("#named", "Saved as <b>Åse</b>")

        server.kill()
        server.start()
        table.page.get_by_text("See the high scores").click()
        table.says("#scores tr[aria-current]", "<b>Åse</b>")


def test_flag_chord_and_lose(table):
    table.start(board=THREE_MINES)
    table.click(0, 1)
    table.click(1, 1, "right")
    table.says("#flags-left", "2")
    table.shows(0, 1, "open")
    table.click(0, 1)
    table.is_in("lost")
    table.shows(1, 1, "wrong-flag")
    table.expect(table["[data-exploded]"]).to_have_id("c-0-0")


def test_the_start_button_starts_the_chosen_level(table):
    table.page.goto("/")
    table["#level"].select_option("expert")
    table["#start"].click()
    url = table.game_url()
    table.click(29, 15)
    table.is_in("playing")
    table.page.reload()
    table.shows(29, 15, "open")
    assert table.page.url == url


def test_the_board_has_the_classic_colours(table):
    table.start(board="*.*/***/*.*/***/...", moves="reveal:1,0 reveal:1,2 reveal:0,4 reveal:1,4")
    edges = [
        table.style("#c-0-0", f"border{side}Color") for side in ("Top", "Left", "Bottom", "Right")
    ]
    assert edges == ["rgb(255, 255, 255)"] * 2 + ["rgb(128, 128, 128)"] * 2
    assert table.style("#c-0-0", "backgroundColor") == "rgb(192, 192, 192)"
    assert [table.style(cell, "color") for cell in ("#c-0-4", "#c-1-4", "#c-1-0", "#c-1-2")] == [
        "rgb(1, 127, 1)", "rgb(254, 0, 0)", "rgb(129, 1, 2)", "rgb(128, 128, 128)",
    ]  # fmt: skip


def backdate(table, game, ms):
    statement = "UPDATE games SET clock_ms = :ms WHERE id = :id"
    query(table.server.database, statement, ms=ms, id=id_of(game))


def test_the_clock_counts_on_after_days_and_fits_its_box(table):
    game = table.start(board=THREE_MINES, moves="reveal:1,0")
    backdate(table, game, 12_345_000_000)
    table.page.reload()
    first = table["#clock"].inner_text()
    assert first.startswith("12345")
    table.expect(table["#clock"]).not_to_have_text(first)
    assert table["#clock"].evaluate(
        """clock => {
            const digits = document.createRange();
            digits.selectNodeContents(clock);
            return digits.getBoundingClientRect().width <= clock.clientWidth;
        }"""
    )


def test_a_tab_that_comes_back_catches_up(table):
    game = table.start(board=THREE_MINES, moves="reveal:1,0")
    table.context.request.post(f"{game}/moves", form={"moves": "flag:0,0"})
    backdate(table, game, 7_000_000)
    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.shows(0, 0, "flag")
    assert int(table["#clock"].inner_text()) >= 7000


def test_back_from_another_page_shows_the_current_board(table):
    table.start(board=THREE_MINES)
    table.click(1, 0)
    table.has_logged(1)
    table.page.get_by_role("link", name="Scores").click()
    table.says("h1", "High scores")
    table.page.go_back()
    table.shows(1, 0, "open")


def test_score_filters_live_in_the_address(table):
    table.page.goto("/scores")
    table["[name=level]"].select_option("expert")
    table.says("caption", "Expert")
    table["[name=period]"].select_option("week")
    table.says("caption", "This week")
    assert "level=expert" in table.page.url
    table.page.go_back()
    table.says("caption", "Expert · Classic · All time")
    table.expect(table["[name=period]"]).to_have_value("all")


def test_back_finds_a_game_that_was_resumed_from_the_home_page(table):
    game = table.start(board=THREE_MINES, moves="reveal:1,0")
    table.page.goto("/")
    table.click(0, 0)
    table.page.get_by_role("link", name="Replay").click()
    table.says("h1", "Your game")
    table.page.go_back()
    table.is_in("lost")
    assert table.page.url == game


def test_a_click_before_the_scripts_have_come_is_played(table):
    release = table.hold_requests("**/play/main.js")
    table.page.goto("/", wait_until="commit")
    table.cell(0, 0).click(button="right")
    table.cell(4, 4).click()
    release()
    table.has_logged(2)
    table.shows(0, 0, "flag")
    table.shows(4, 4, "open")
