import pytest


@pytest.mark.journey
def test_the_daily_board_from_its_page_to_deleting_it_all(phone):
    phone.page.goto("/daily")
    phone.page.get_by_role("button", name="Play today’s board").tap()
    phone.expect_text("#hint", "one attempt")
    phone.page.wait_for_load_state()
    phone.wait_out_double_click()
    phone["#board [data-start]"].tap()
    phone.expect_state("playing")
    phone.expect(phone["#hint"]).to_be_empty()
    phone.cell(*phone.find_cells("*")[0]).tap()
    phone["#to-result"].tap()
    phone.page.get_by_role("link", name="Share the result").tap()
    phone.expect_text("#share", "lost")
    phone["#open-menu"].tap()
    phone.page.get_by_role("link", name="You", exact=True).tap()
    phone.expect_text("#history", "Daily board")
    phone.page.get_by_text("Delete all my data").tap()
    phone.page.get_by_label("I am sure").tap()
    phone.page.get_by_role("button", name="Delete everything").tap()
    phone.expect_text("main", "has been deleted")
