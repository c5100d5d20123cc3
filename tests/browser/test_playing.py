import pytest

from tests.support.player import THREE_MINES, get_game_id
from tests.support.servers import run_sql


@pytest.mark.journey
def test_a_win_is_found_in_the_table(tab):
    tab.page.goto("/")
    tab.click(4, 4)
    tab.game_url()
    board = tab["#board"].bounding_box()
    tab.win()
    assert tab["#board"].bounding_box() == board
    tab.expect_text("#result", "Rank 1, and a personal best")

    tab["#name"].fill("x" * 25)
    tab.keyboard.press("Enter")
    tab.expect_text("#named", "too long")
    tab["#name"].fill("<b>Åse</b>")
    tab.keyboard.press("Enter")
    tab.expect_text("#named", "Saved as <b>Åse</b>")

    tab.page.get_by_text("See the high scores").click()
    tab.expect_text("#scores tr[aria-current]", "<b>Åse</b>")


@pytest.mark.journey
def test_flag_chord_and_lose(tab):
    tab.start(board=THREE_MINES)
    tab.click(0, 1)
    tab.click(1, 1, "right")
    tab.expect_text("#flags-left", "2")
    tab.expect_cell(0, 1, "open")
    tab.click(0, 1)
    tab.expect_state("lost")
    tab.expect_cell(1, 1, "wrong-flag")
    tab.expect(tab["[data-exploded]"]).to_have_id("c-0-0")


def test_the_start_button_starts_the_chosen_level(tab):
    tab.page.goto("/")
    tab["#level"].select_option("expert")
    tab["#start"].click()
    url = tab.game_url()
    tab.click(29, 15)
    tab.expect_state("playing")
    tab.page.reload()
    tab.expect_cell(29, 15, "open")
    assert tab.page.url == url


def test_the_board_has_the_classic_colours(tab):
    tab.start(board="*.*/***/*.*/***/...", moves="reveal:1,0 reveal:1,2 reveal:0,4 reveal:1,4")
    edges = [
        tab.style("#c-0-0", f"border{side}Color") for side in ("Top", "Left", "Bottom", "Right")
    ]
    assert edges == ["rgb(255, 255, 255)"] * 2 + ["rgb(128, 128, 128)"] * 2
    assert tab.style("#c-0-0", "backgroundColor") == "rgb(192, 192, 192)"
    assert [tab.style(cell, "color") for cell in ("#c-0-4", "#c-1-4", "#c-1-0", "#c-1-2")] == [
        "rgb(1, 127, 1)", "rgb(254, 0, 0)", "rgb(129, 1, 2)", "rgb(128, 128, 128)",
    ]  # fmt: skip


def backdate(tab, game, ms):
    statement = "UPDATE games SET clock_ms = :ms WHERE id = :id"
    run_sql(tab.server.database, statement, ms=ms, id=get_game_id(game))


def test_the_clock_counts_on_after_days_and_fits_its_box(tab):
    game = tab.start(board=THREE_MINES, moves="reveal:1,0")
    backdate(tab, game, 12_345_000_000)
    tab.page.reload()
    first = tab["#clock"].inner_text()
    assert first.startswith("12345")
    tab.expect(tab["#clock"]).not_to_have_text(first)
    assert tab["#clock"].evaluate(
        """clock => {
            const digits = document.createRange();
            digits.selectNodeContents(clock);
            return digits.getBoundingClientRect().width <= clock.clientWidth;
        }"""
    )


def test_a_tab_that_comes_back_catches_up(tab):
    game = tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.context.request.post(f"{game}/moves", form={"moves": "flag:0,0"})
    backdate(tab, game, 7_000_000)
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.expect_cell(0, 0, "flag")
    assert int(tab["#clock"].inner_text()) >= 7000


def test_a_tab_that_stays_in_view_catches_up(tab):
    tab.is_reusable = False
    tab.page.clock.install()
    game = tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.context.request.post(f"{game}/moves", form={"moves": "flag:0,0"})
    tab.page.clock.fast_forward(5000)
    tab.expect_cell(0, 0, "flag")


def test_back_from_another_page_shows_the_current_board(tab):
    tab.start(board=THREE_MINES)
    tab.click(1, 0)
    tab.expect_move_count(1)
    tab.page.get_by_role("link", name="Scores").click()
    tab.expect_text("h1", "High scores")
    tab.page.go_back()
    tab.expect_cell(1, 0, "open")


def test_score_filters_live_in_the_address(tab):
    tab.page.goto("/scores")
    tab["[name=level]"].select_option("expert")
    tab.expect_text("caption", "Expert")
    tab["[name=period]"].select_option("week")
    tab.expect_text("caption", "This week")
    assert "level=expert" in tab.page.url
    tab.page.go_back()
    tab.expect_text("caption", "Expert · Classic · All time")
    tab.expect(tab["[name=period]"]).to_have_value("all")


def test_back_finds_a_game_that_was_resumed_from_the_home_page(tab):
    game = tab.start(board=THREE_MINES, moves="reveal:1,0")
    tab.page.goto("/")
    tab.click(0, 0)
    tab.page.get_by_role("link", name="Replay").click()
    tab.expect_text("h1", "Your game")
    tab.page.go_back()
    tab.expect_state("lost")
    assert tab.page.url == game


def test_a_click_before_the_scripts_have_come_is_played(tab):
    release = tab.hold_requests("**/play/main.js")
    tab.page.goto("/", wait_until="commit")
    tab.cell(0, 0).click(button="right")
    tab.cell(4, 4).click()
    release()
    tab.expect_move_count(2)
    tab.expect_cell(0, 0, "flag")
    tab.expect_cell(4, 4, "open")
