import re

import pytest

from tests.support.browser.race_rounds import (
    LAST,
    MINE,
    START,
    change_round,
    replace_board,
    run_out_of_time,
    skip_countdown,
)
from tests.support.browser.screens import DESKTOP, SMALL_PHONE
from tests.support.servers import wait_until


def begin_round(host, members, code):
    """No member gets a game before the dealt board has been replaced."""
    releases = [member.hold_requests("**/races/*/play") for member in members]
    host["#start-round"].click()
    host.expect(host["#finish-round"]).to_be_visible()
    replace_board(host.server, code)
    for release in releases:
        release()


def open_start(member, press):
    member.expect_state("ready")
    member.page.wait_for_load_state()
    member.wait_out_double_click()
    press(*START)
    member.expect_state("playing")


@pytest.mark.journey
def test_two_rounds_with_a_host_and_three_members(open_tab, server):
    host, ann, bob, cat = (open_tab(**kind) for kind in (DESKTOP, DESKTOP, DESKTOP, SMALL_PHONE))
    members = {"Ann": ann, "Bob": bob, "Cat": cat}
    host.page.goto("/races")
    host["[name=level]"].select_option("beginner")
    host["#host-race"].click()
    code = "".join(host["#race-code"].inner_text().split())
    url = f"{server.url}/races/{code}"
    for name, member in members.items():
        member.page.goto("/races")
        member["input[name=code]"].fill(code.lower())
        member.keyboard.press("Enter")
        member["input[name=name]"].fill(name)
        member.keyboard.press("Enter")
    for name in members:
        host.expect_text("#race-members", name)

    begin_round(host, members.values(), code)
    for member, press in (ann, ann.click), (bob, bob.click), (cat, cat.tap):
        open_start(member, press)
    board, unfinished = cat["#board"].bounding_box(), cat.game_url()
    cat.expect_text("#race-news", "The round has started.")

    ann.click(*LAST)
    ann.expect_text("#result", "after the start")
    cat.expect_text("#race-place", "Place 2 of 3")
    for part in ("#race-place", "#race-time", "#race-leaders", "#board"):
        cat.expect(cat[part]).to_be_in_viewport(ratio=1)
    assert cat["#board"].bounding_box() == board

    first_try = bob.game_url()
    for key in ("F2", "n", "p", "h", "o"):
        bob.keyboard.press(key)
    bob["#restart"].click(force=True)
    bob.click(*MINE)
    bob.expect_text("#result", "You hit a mine")
    assert (bob.page.url, bob["#board [data-state=mine]"].count()) == (first_try, 1)
    bob.keyboard.press("F2")
    open_start(bob, bob.click)
    bob.page.reload()
    bob.click(*LAST)
    bob.expect_text("#result", "after the start")

    # Cat's page hears of the end only after a move that comes too late.
    release = cat.hold_requests("**/progress?*")
    with cat.page.expect_request("**/progress?*"):
        pass
    run_out_of_time(server, code)
    with cat.page.expect_response("**/moves") as late:
        cat.tap(*LAST)
    assert late.value.status == 409
    wait_until(lambda: "unsent" not in cat.page.evaluate("Object.keys(localStorage).join()"))
    release()
    for each in (host, *members.values()):
        each.expect(each.page).to_have_url(url)
        each.expect_text("#podium", "Ann")
    cat.expect_text("#race-speech", "The round is over.")

    cat.page.goto(unfinished)
    cat.expect_text("#race-placed", "Place 3 of 3")
    begin_round(host, members.values(), code)
    skip_countdown(server, code)
    for member, press in (cat, cat.tap), (ann, ann.click), (bob, bob.click):
        open_start(member, press)
        press(*LAST)
        member.expect(member["#status[data-state=playing]"]).to_have_count(0)
    for each in (host, *members.values()):
        each.expect(each.page).to_have_url(url)
    # Ann has 3 + 2 points, Cat 1 + 3, and Bob 2 + 1.
    host.expect(host["#totals"]).to_contain_text(re.compile(r"Ann\D*5.*Cat\D*4.*Bob\D*3", re.S))


def test_a_members_other_devices_find_the_start_and_follow_a_clear(open_tab, server):
    host, phone = open_tab(), open_tab(**SMALL_PHONE)
    url = host.context.request.post("/races", form={"level": "expert"}).url
    code = url.rpartition("/")[2]
    for name, member in ("Ann", phone), ("Bob", host):
        assert member.context.request.post(f"{url}/join", form={"name": name}).ok
    assert host.context.request.post(f"{url}/start").ok
    change_round(server, code, "layout = :layout, start = 479", layout="." + "*" * 99 + "." * 380)
    skip_countdown(server, code)
    phone.page.goto(url)
    phone.expect(phone.cell(29, 15)).to_be_in_viewport(ratio=1)
    phone[".board-frame"].evaluate("frame => frame.scrollTo(0, 0)")
    phone.wait_out_double_click()
    phone.tap(0, 0)
    phone.expect_text("#notice", "begins at its marked cell")
    phone.expect(phone.cell(29, 15)).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate("scrollY") == 0

    # The phone shows a lost game, and the tablet the next game, which a third device then wins.
    elsewhere = phone.context.request
    elsewhere.post(f"{phone.game_url()}/moves", form={"moves": "reveal:29,15 reveal:1,0"})
    tablet = open_tab(storage_state=phone.context.storage_state())
    tablet.page.goto(game := elsewhere.post(f"{url}/play").url)
    elsewhere.post(f"{game}/moves", form={"moves": "reveal:29,15 reveal:0,0"})
    for device in phone, tablet:
        device.expect_text("#result", "after the start")
        assert device.page.url == game


def test_the_hosts_rename_box_follows_a_new_name_and_keeps_what_is_typed(open_tab):
    host, ann, bob = open_tab(), open_tab(), open_tab()
    url = host.context.request.post("/races", form={"level": "beginner"}).url
    for name, member in ("Rude", ann), ("Bob", bob):
        assert member.context.request.post(f"{url}/join", form={"name": name}).ok
    host.page.goto(url)
    host["#race-roll > summary"].click()
    first, second = host["#race-roll input[name=name]"].all()
    second.fill("Robert")
    second.blur()
    rename = first.evaluate("input => input.form.action")
    assert host.context.request.post(rename, form={"name": "Kind"}).ok
    host.expect(first).to_have_value("Kind")
    host.expect(second).to_have_value("Robert")
