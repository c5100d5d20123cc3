from tests.support.player import THREE_MINES


def type_keys(table, keys):
    for key in keys.split():
        table.keyboard.press(key)


def test_a_game_is_won_by_keyboard_alone(table):
    table.page.goto("/")
    for _ in range(20):
        table.keyboard.press("Tab")
        if table["#board :focus"].count():
            break
    table.keyboard.press("Space")

    def reveal(x, y):
        type_keys(table, "Control+Home " + "ArrowRight " * x + "ArrowDown " * y + "Enter")

    table.win(reveal)
    table.says("#announce", "game won")
    table.keyboard.press("Tab")
    table.expect(table["#result :focus"]).to_have_count(1)


def test_the_grid_has_one_tab_stop_and_the_usual_keys(table):
    table.start(level="expert")
    table.cell(0, 0).focus()
    for keys, cell in [
        ("ArrowLeft ArrowUp", (0, 0)),
        ("End PageDown", (29, 5)),
        ("Control+End ArrowRight PageUp", (29, 10)),
        ("Home ArrowRight", (1, 10)),
        ("Tab Shift+Tab", (1, 10)),
    ]:
        type_keys(table, keys)
        table.expect(table.cell(*cell)).to_be_focused()
    table.expect(table["#board [tabindex='0']"]).to_have_count(1)
    assert table.style("#c-1-10", "outlineStyle") == "solid"


def test_the_focused_cell_is_updated_in_place(table):
    table.start(board="....../....../******/......")
    table.cell(0, 0).focus()
    table.page.evaluate(
        """() => {
            window.changes = 0;
            for (const name of ["focusin", "focusout"]) addEventListener(name, () => changes++);
            window.first = document.activeElement;
        }"""
    )
    for moves, key in enumerate(["f", "F", "Space"], 1):
        table.keyboard.press(key)
        table.has_logged(moves)
    table.says("#announce", "12 cells opened")
    assert table.page.evaluate("[changes, first === document.activeElement]") == [0, True]
    table.expect(table.cell(0, 0)).to_have_accessible_name("blank, row 1, column 1")


def test_keys_read_out_and_jump(table):
    table.start(board=THREE_MINES, moves="reveal:1,0 reveal:3,1 flag:0,0")
    table.cell(0, 0).focus()
    table.keyboard.press("a")
    table.says("#announce", "right: 2; down: covered; down right: covered")
    table.keyboard.press("t")
    table.says("#announce", "Flags left: 2")
    for key, cell in [("j", (1, 0)), ("j", (3, 1)), ("j", (1, 0)), ("Shift+J", (3, 1))]:
        table.keyboard.press(key)
        table.expect(table.cell(*cell)).to_be_focused()


def test_p_pauses_and_resumes(table):
    table.start(level="beginner", moves="reveal:0,0")
    table.cell(0, 0).focus()
    table.keyboard.press("p")
    table.shows(0, 0, "covered")
    table.says("#pause", "Resume")
    table.expect(table[".if-unranked"]).to_be_visible()
    type_keys(table, "f p")
    table.shows(0, 0, "open")
    table.keyboard.press("n")
    table.is_in("ready")
    table.expect(table[".if-ranked"]).to_be_visible()


def test_letter_keys_act_only_on_the_board(table):
    table.start(board="*.", moves="reveal:1,0")
    table["#name"].press_sequentially("nfp?")
    table.expect(table["#name"]).to_have_value("nfp?")
    table.is_in("won")
    table.cell(0, 0).focus()
    table.keyboard.press("?")
    table.expect(table["#keys"]).to_be_visible()
    table.keyboard.press("Escape")
    table.expect(table.cell(0, 0)).to_be_focused()
