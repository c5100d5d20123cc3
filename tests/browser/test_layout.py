"""What must be in view without scrolling, and that the board stays where it is."""

import pytest

from game.levels import LEVELS
from tests.support.browser.layout import expect_in_view, overlap
from tests.support.browser.screens import screen

INSTRUMENTS = ("#board", "#flags-left", "#restart", "#clock")
WINDOWS = [
    (1366, 625, "expert", 24),
    (1920, 950, "expert", 36),
    (360, 640, "beginner", 21),
    (360, 640, "advanced", 21),
    (390, 844, "expert", 21),
    *((740, 360, level, 16) for level in LEVELS),
]


@pytest.fixture
def window(open_tab):
    return lambda width, height, **options: open_tab(**screen(width, height), **options)


@pytest.mark.parametrize(("width", "height", "level", "least"), WINDOWS)
def test_the_board_is_in_view_and_never_moves(window, width, height, level, least):
    tab, is_phone = window(width, height), width < 800
    tab.page.goto(f"/new?level={level}&no_guess=on")
    box = tab["#board"].bounding_box()
    assert least <= tab.cell(0, 0).bounding_box()["width"] <= 44
    expect_in_view(tab, *INSTRUMENTS, "#pause", "#ask-hint", "#show-odds")
    tab.expect(tab["#flag-mode"]).to_be_visible(visible=is_phone)
    expect_in_view(tab, *["#flag-mode"] * is_phone, *["#level", "#start"] * (height > 400))

    tab.click(4, 4)
    tab.expect_state("playing")
    assert tab["#board"].bounding_box() == box

    tab["#ask-hint"].click()
    tab.page.get_by_role("button", name="Show the hint").click()
    tab.expect_text("#hint", "safe")
    assert tab["#board"].bounding_box() == box
    expect_in_view(tab, *INSTRUMENTS, *["#hint"] * (not is_phone))
    tab.expect(tab["#hint"]).to_be_in_viewport()
    safe = tab["[data-hint=safe]"].first.bounding_box()
    assert not overlap(tab["#hint"].bounding_box(), safe)

    tab.win_by_request()
    assert tab["#board"].bounding_box() == box
    # A turned board's frame gives up its last rows to the result, and scrolls.
    frame = ".board-frame" if (width, level) == (390, "expert") else "#board"
    expect_in_view(tab, frame, *INSTRUMENTS[1:], "#outcome", ".result dd >> nth=0")
    expect_in_view(tab, *["#result"] * (not is_phone))


def lose(tab, level):
    game = tab.start(level=level, moves="reveal:4,4")
    x, y = tab.find_cells("*")[0]
    tab.context.request.post(f"{game}/moves", form={"moves": f"reveal:{x},{y}"})
    tab.page.reload()
    tab.expect_text("#verdict", "See that moment")


@pytest.mark.parametrize(
    ("size", "level"), [((360, 640), "advanced"), ((360, 640), "expert"), ((640, 360), "expert")]
)
def test_a_phone_shows_the_proof_of_a_loss_and_try_again(window, size, level):
    phone = window(*size, locale="nb")
    width = 30 if level == "expert" else 16
    rows = [row.ljust(width, "*") for row in (".*..*..", ".......", *[""] * 14)]
    phone.start(board="/".join(rows), moves="reveal:0,0 reveal:0,1 reveal:1,1 reveal:2,0")
    board = phone["#board"].bounding_box()
    phone.tap(1, 0)
    phone.expect(phone["#verdict proof-steps:defined"]).to_be_visible()
    expect_in_view(phone, "#outcome", "#retry", "#verdict li:visible", "[data-exploded]")
    assert phone["#board"].bounding_box() == board


@pytest.mark.parametrize("level", ["advanced", "expert"])
def test_a_phone_shows_a_wins_rank_and_name_field(window, level):
    phone = window(360, 640)
    phone.start(level=level, variant="knight", moves="reveal:4,4")
    phone.win_by_request()
    expect_in_view(phone, "#placing", "#name")
    phone.page.set_viewport_size({"width": 740, "height": 360})
    expect_in_view(phone, ".short-rank")


def test_on_its_side_a_phone_has_an_arrow_while_there_is_more_of_the_result(window):
    phone = window(740, 360, locale="nb")
    phone.start(level="advanced", variant="negative", moves="reveal:4,4")
    phone.win_by_request()
    phone["#to-result"].tap()
    expect_in_view(phone, "#board", "#moves-made")
    phone.expect(phone["#to-result"]).to_be_hidden()


def test_on_its_side_a_phone_shows_the_main_button_of_daily_and_settings(window):
    phone = window(740, 360, locale="nb")
    phone.page.goto("/daily")
    expect_in_view(phone, ".daily .primary")
    phone["#open-settings"].tap()
    expect_in_view(phone, "#settings-title", "#settings .primary")


def test_on_its_side_a_phone_shows_all_of_a_lost_expert_board(window):
    phone = window(740, 360)
    lose(phone, "expert")
    expect_in_view(phone, "#board", "#outcome")
    assert not overlap(phone["#result"].bounding_box(), phone["#board"].bounding_box())
    phone["#to-result"].tap()
    expect_in_view(phone, "#verdict")


@pytest.mark.parametrize(("columns", "rows"), [(20, 12), (100, 100)])
def test_a_custom_game_keeps_its_buttons_in_view_on_a_phone(window, columns, rows):
    phone = window(360, 640)
    phone.start(level="custom", width=columns, height=rows, mines=40)
    expect_in_view(phone, "#mines", "#restart", "#flag-mode", "#ask-hint")


def test_on_its_side_a_phone_has_the_form_behind_a_button(window):
    phone = window(740, 360)
    phone.page.goto("/")
    phone["#open-form"].tap()
    phone["#level"].select_option("expert")
    phone["#variant"].select_option("knight")
    phone["#start"].tap()
    phone.game_url()
    phone.expect_text("#label", "Expert · Knight")
    phone.expect(phone["#level"]).to_be_hidden()


def test_cells_are_whole_device_pixels(window):
    phone = window(412, 915, device_scale_factor=2.625)
    phone.page.goto("/new?level=advanced")
    pixels = phone.cell(0, 0).bounding_box()["width"] * 2.625
    assert pixels == pytest.approx(round(pixels), abs=0.05)


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_touch_targets_are_44_px(window, size):
    phone = window(*size)
    small = """() => [...document.querySelectorAll("a, button, select, summary, input:not([type])")]
        .filter((each) => each.checkVisibility())
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => each.outerHTML)"""
    phone.start(moves="reveal:4,4")
    assert phone.page.evaluate(small) == []
    phone.win_by_request()
    phone["#open-menu"].tap()
    assert phone.page.evaluate(small) == []


def test_the_page_follows_the_system_until_a_theme_is_chosen(window):
    tab = window(1366, 625, color_scheme="dark")
    tab.page.goto("/")
    assert tab.style("body", "backgroundColor") == "rgb(17, 20, 26)"
    assert tab.style("#c-0-0", "backgroundColor") == "rgb(192, 192, 192)"
    tab.change_settings(theme="classic")
    assert tab.style("body", "backgroundColor") == "rgb(243, 244, 247)"


def test_the_label_names_this_game_and_the_form_the_next(tab):
    tab.start(variant="knight", moves="reveal:4,4")
    box = tab["#board"].bounding_box()
    tab["#variant"].select_option("classic")
    tab.expect_text("#variant-note", "Next game: Classic")
    tab["#level"].select_option("custom")
    tab.expect(tab["#label"]).to_have_text("Beginner · Knight")
    assert tab["#board"].bounding_box() == box


@pytest.mark.parametrize("button", ["#start", "#restart"])
def test_a_daily_game_says_so_and_is_not_left_without_notice(tab, button):
    tab.page.goto(tab.context.request.post("/daily").url)
    tab["[data-start]"].click()
    tab.expect_state("playing")
    tab.expect(tab["#label"]).to_have_text("Daily board")
    assert tab.style("#start", "backgroundColor") == tab.style("#level", "backgroundColor")
    tab[button].click()
    tab.expect_text("#notice", "daily attempt is still open")
    tab.expect(tab["#label"]).to_have_text("Advanced · Classic · No guessing")


def test_a_typed_name_goes_along_to_the_scores_and_then_steps_back(tab):
    tab.start(level="intermediate", variant="knight", moves="reveal:4,4")
    tab.expect_text(".welcome", "Learn it here")
    tab.win_by_request()
    tab["#name"].fill("x" * 25)
    tab["#to-scores"].click()
    tab.expect_text("#named", "too long")
    tab["#name"].fill("Dora")
    tab["#to-scores"].click()
    tab.expect_text("#scores tr[aria-current]", "Dora")

    tab.start(level="intermediate", variant="knight", moves="reveal:4,4")
    tab.expect_text("#today [data-figure=wins]", "1")
    tab.win_by_request()
    tab.expect_text("#result", "Playing as Dora")
    tab.expect(tab["#name"]).to_be_hidden()
    tab["#restart"].click()
    tab.expect_text("#today [data-figure=wins]", "2")
    tab.expect_text("#record .headline", " s")


def fits(tab, selector):
    return tab[selector].evaluate("(box) => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize("locale", ["en", "nb"])
def test_a_low_phone_shows_a_whole_step_of_a_hint(window, locale):
    phone = window(360, 640, locale=locale)
    phone.start(level="advanced", no_guess="on", moves="reveal:4,4")
    phone["#ask-hint"].tap()
    phone["dialog[open] .primary"].tap()
    expect_in_view(phone, "#hint", "#hint [data-turn='1']")


def test_custom_fields_leave_a_phones_running_game_in_view_and_can_be_closed(window):
    phone = window(360, 640)
    phone.start(level="advanced", moves="reveal:4,4")
    phone["#level"].select_option("custom")
    expect_in_view(phone, "#custom")
    for part in (".game-window", "#level", "#start"):
        assert not overlap(phone["#custom"].bounding_box(), phone[part].bounding_box())
    phone["#close-custom"].tap()
    phone.expect(phone["#custom"]).to_be_hidden()
    phone.expect(phone["#level"]).to_have_value("advanced")
    phone.expect_moves("reveal:4,4")


@pytest.mark.parametrize("level", [None, "advanced", "custom"])
def test_a_wrong_custom_field_leaves_a_phones_board_in_place_and_in_view(window, level):
    phone = window(360, 640, locale="nb")
    if level:
        phone.start(level=level, width=12, height=12, mines=20, moves="reveal:4,4")
    else:
        phone.page.goto("/new?level=custom")
    phone["#level"].select_option("custom")
    board = phone["#board"].bounding_box()
    for field in ("#width", "#height"):
        phone[field].fill("999")
    phone["#start"].tap()
    phone.expect(phone["#custom .refusal"]).to_have_count(2)
    for field in ("#width", "#height"):
        phone[field].focus()
        expect_in_view(phone, "#width-fault", "#height-fault")
        fault = phone["#custom-faults"].bounding_box()
        assert fault["height"] >= 44
        for part in ("#board", "#status", field):
            assert not overlap(fault, phone[part].bounding_box())
    phone["#height"].blur()
    assert not overlap(phone["#custom-faults"].bounding_box(), board)
    assert phone["#board"].bounding_box() == board
    assert not overlap(phone["#custom"].bounding_box(), board)


def test_a_wrong_custom_field_stays_in_place_and_its_notice_leaves_the_menu_free(window):
    tab = window(1366, 625)
    tab.page.goto("/new?level=custom")
    place = tab["#width"].bounding_box()
    tab["#width"].fill("999")
    tab["#width"].blur()
    expect_in_view(tab, "#width-fault")
    tab.expect_text("#notice", "Correct the fields")
    assert tab["#width"].bounding_box() == place
    for part in (".masthead", "#new-game", ".board-area"):
        assert not overlap(tab["#notice"].bounding_box(), tab[part].bounding_box())


def test_on_its_side_a_phone_has_start_after_the_custom_fields(window):
    phone = window(740, 360)
    phone.page.goto("/new?level=custom")
    phone["#open-form"].tap()
    expect_in_view(phone, "#start")
    assert phone["#start"].bounding_box()["y"] > phone["#mines"].bounding_box()["y"]
    phone["#width"].fill("999")
    phone["#start"].tap()
    expect_in_view(phone, "#width-fault", "#start")
    assert not overlap(phone["#width-fault"].bounding_box(), phone["#start"].bounding_box())


def test_four_digits_of_mines_fit_their_field_and_counter(tab):
    tab.page.goto("/new?level=custom&width=100&height=100&mines=8888")
    tab.page.evaluate("document.fonts.ready")
    assert fits(tab, "#mines")
    tab["#flags-left"].evaluate("(box) => { box.style.justifyContent = 'start' }")
    assert fits(tab, "#flags-left")  # Only what overflows to the right can be measured.


@pytest.mark.parametrize("moves", ["reveal:1,0", "reveal:0,0"])
def test_a_strangers_outcome_leaves_room_for_its_time(tab, window, moves):
    phone = window(360, 640, locale="nb")
    phone.page.goto(tab.start(board="*.", moves=moves))
    phone["#outcome"].evaluate("(heading) => { heading.style.width = 'fit-content' }")
    time = phone[".result dd"].first
    time.evaluate("(figure) => { figure.textContent = '100,000 s' }")
    assert not overlap(phone["#outcome"].bounding_box(), time.bounding_box())


def test_a_best_time_is_shown_only_beside_a_dealt_board(tab):
    tab.start(board="*.", moves="reveal:1,0")
    for url in ("/new?board=*..", tab.context.request.post("/daily").url):
        tab.page.goto(url)
        tab.expect(tab["#today"]).to_be_attached()
        tab.expect(tab["#today"]).to_be_hidden()
        tab.expect(tab["#record .headline"]).to_be_hidden()
    tab["#restart"].click()
    tab.expect(tab["#record .headline"]).to_be_visible()


@pytest.mark.parametrize("locale", ["en", "nb"])
def test_a_personal_best_fits_a_low_laptop(window, locale):
    tab = window(1366, 625, locale=locale)
    tab.start(level="intermediate", variant="negative", moves="reveal:4,4")
    tab.win_by_request()
    expect_in_view(tab, "#outcome", "#recovery-offer a")
    assert tab["#name"].bounding_box()["width"] > 200


def test_a_phone_has_room_for_a_long_row_of_history(window):
    phone = window(360, 640, locale="nb")
    phone.start(level="custom", width=100, height=100, mines=2000, moves="reveal:4,4")
    phone.page.goto("/stats")
    assert phone["#history tbody tr"].bounding_box()["height"] < 50
    assert fits(phone, "html")


def test_the_downloads_can_be_closed(window):
    phone = window(740, 360)
    phone.page.goto(phone.start(board="*.", moves="reveal:1,0") + "/replay")
    phone["#download"].tap()
    phone.page.get_by_role("button", name="Close").tap()
    phone.expect(phone["#downloads"]).to_be_hidden()


def test_a_newcomer_is_not_told_to_start_anywhere_on_a_given_board(tab):
    tab.page.goto("/")
    tab.expect(tab[".welcome h2"]).to_be_visible()
    tab.start(board="*.*../...../....*", start="1,2")
    tab.expect(tab[".welcome a"]).to_be_visible()
    tab.expect(tab[".welcome h2"]).to_be_hidden()
