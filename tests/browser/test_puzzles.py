import pytest

from tests.support.browser.axe import find_violations
from tests.support.player import get_game_id


@pytest.mark.journey
def test_a_puzzle_from_a_mistake_is_guessed_at_and_then_solved(phone):
    game = phone.start(board=".*...*.", moves="reveal:0,0 reveal:2,0 reveal:5,0")
    made = phone.context.request.post("/puzzles", form={"game": get_game_id(game), "move": 3})
    phone.page.goto(made.url)
    phone.expect(phone["#board [tabindex='0']"]).to_have_count(1)
    phone.tap(6, 0)
    phone.expect_text("#answer", "That was a guess")
    assert find_violations(phone) == []
    phone.cell(3, 0).press("Enter")
    phone.expect(phone["#answer"]).to_have_attribute("data-correct", "true")
    phone.expect(phone.page.get_by_role("button", name="Next puzzle")).to_be_visible()


def test_show_the_answer_keeps_the_address_and_steps_through_the_cases(phone):
    puzzle = phone.context.request.post("/puzzles", form={"grade": 3}).url
    phone.page.goto(puzzle)
    phone.wait_out_double_click()
    phone.page.get_by_role("button", name="Show the answer").tap()
    phone.expect_text("#solution", "Suppose that")
    assert phone.page.url == puzzle
    for _ in range(phone["#solution li:not([data-supposed])"].count()):
        phone.page.get_by_role("button", name="Next step").press("Enter")
        if phone["#board [data-hint^=if-]"].count():
            break
    phone.expect(phone["#board [data-hint^=if-]"].first).to_be_visible()
