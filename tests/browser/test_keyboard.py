from tests.support.player import THREE_MINES


def type_keys(tab, keys):
    for key in keys.split():
        tab.keyboard.press(key)


def test_a_game_is_won_by_keyboard_alone(tab):
    tab.page.goto("/")
    for _ in range(20):
        tab.keyboard.press("Tab")
        if tab["#board :focus"].count():
            break
    tab.keyboard.press("Space")

    def reveal(x, y):
        type_keys(tab, "Control+Home " + "ArrowRight " * x + "ArrowDown " * y + "Enter")

    tab.win(reveal)
    tab.expect_text("#announce", "game won")
    tab.keyboard.press("Tab")
    tab.expect(tab["#result :focus"]).to_have_count(1)


def test_the_grid_has_one_tab_stop_and_the_usual_keys(tab):
    tab.start(level="expert")
    tab.cell(0, 0).focus()
    for keys, cell in [
        ("ArrowLeft ArrowUp", (0, 0)),
        ("End PageDown", (29, 5)),
        ("Control+End ArrowRight PageUp", (29, 10)),
        ("Home ArrowRight", (1, 10)),
        ("Tab Shift+Tab", (1, 10)),
    ]:
        type_keys(tab, keys)
        tab.expect(tab.cell(*cell)).to_be_focused()
    tab.expect(tab["#board [tabindex='0']"]).to_have_count(1)
    assert tab.style("#c-1-10", "outlineStyle") == "solid"


def test_the_focused_cell_is_updated_in_place(tab):
    tab.start(board="....../....../******/......")
    tab.cell(0, 0).focus()
    tab.page.evaluate(
        """() => {
            window.changes = 0;
            for (const name of ["focusin", "focusout"]) addEventListener(name, () => changes++);
            window.first = document.activeElement;
        }"""
    )
    for moves, key in enumerate(["f", "F", "Space"], 1):
        tab.keyboard.press(key)
        tab.expect_move_count(moves)
    tab.expect_text("#announce", "12 cells opened")
    assert tab.page.evaluate("[changes, first === document.activeElement]") == [0, True]
    tab.expect(tab.cell(0, 0)).to_have_accessible_name("blank, row 1, column 1")


def test_keys_read_out_and_jump(tab):
    tab.start(board=THREE_MINES, moves="reveal:1,0 reveal:3,1 flag:0,0")
    tab.cell(0, 0).focus()
    tab.keyboard.press("a")
    tab.expect_text("#announce", "right: 2; down: covered; down right: covered")
    tab.keyboard.press("t")
    tab.expect_text("#announce", "Flags left: 2")
    for key, cell in [("j", (1, 0)), ("j", (3, 1)), ("j", (1, 0)), ("Shift+J", (3, 1))]:
        tab.keyboard.press(key)
        tab.expect(tab.cell(*cell)).to_be_focused()


def test_p_pauses_and_resumes(tab):
    tab.start(level="beginner", moves="reveal:0,0")
    tab.cell(0, 0).focus()
    tab.keyboard.press("p")
    tab.expect_cell(0, 0, "covered")
    tab.expect_text("#pause", "Resume")
    tab.expect(tab[".if-unranked"]).to_be_visible()
    type_keys(tab, "f p")
    tab.expect_cell(0, 0, "open")
    tab.keyboard.press("n")
    tab.expect_state("ready")
    tab.expect(tab[".if-ranked"]).to_be_visible()


def test_letter_keys_act_only_on_the_board(tab):
    tab.start(board="*.", moves="reveal:1,0")
    tab["#name"].press_sequentially("nfp?")
    tab.expect(tab["#name"]).to_have_value("nfp?")
    tab.expect_state("won")
    tab.cell(0, 0).focus()
    tab.keyboard.press("?")
    tab.expect(tab["#keys"]).to_be_visible()
    tab.keyboard.press("Escape")
    tab.expect(tab.cell(0, 0)).to_be_focused()
