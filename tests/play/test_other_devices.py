"""What a game's page is told when another of the player's devices acts."""

from tests.support.devices import link_device
from tests.support.player import HTMX, THREE_MINES


def test_a_poll_gets_the_board_only_if_the_game_has_changed(ann):
    game = ann.start(board=THREE_MINES, moves="reveal:1,0")

    def poll(version):
        return ann.client.get(f"{game}/board?version={version}", headers=HTMX).status_code

    assert (poll("1-playing"), poll("0-ready")) == (204, 200)
    ann.post(f"{game}/pause")
    assert poll("1-playing") == 200


def test_a_browser_that_is_signed_out_in_mid_game_is_told_so(ann, bob):
    link_device(ann, bob)
    game = bob.start(board=THREE_MINES, moves="reveal:1,0")
    ann.post("/player/devices/sign-out")
    refused = bob.client.post(f"{game}/moves", data={"moves": "flag:0,0"}, headers=HTMX)
    assert (refused.status_code, refused.headers["Game-Gone"]) == (404, "true")
    page = bob.get(game, 404)
    assert page.all("h1")[0].text == "Signed out"
    assert "/player/join" in [link["href"] for link in page.all("a")]
    assert link_device(ann, bob).get(game).status == ("playing", 1)
