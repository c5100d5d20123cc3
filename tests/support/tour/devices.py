"""Linking devices, and signing them out."""

from tests.support.daily import begin_daily
from tests.support.devices import devices_of, link, link_code, recovery_code
from tests.support.tour.visitor import NAME, ask, see


def devices(ann, bob, cat, **_):
    for url in ("/player/devices", "/player/join", "/player/link?devices=1"):
        see(ann, url)
    ann.win(name=NAME)
    bob.win()
    begin_daily(ann), begin_daily(bob)
    see(ann, "/stats")
    ask(ann, f"/player/devices/{devices_of(ann)[0]}/sign-out", 409)
    ask(ann, "/player/link")
    recovery_code(cat)
    see(cat, "/player/devices")
    for player in (ann, bob, cat):
        ask(player, "/player/join/check", code=link_code(ann))
    for wrong in ("", "3", "0" * 12, "3" * 12, "3" * 24):
        ask(bob, "/player/join", 400, code=wrong)
    see(link(ann, bob), "/player/devices")
    ask(ann, "/player/recovery")
    cat.post("/player/join", code=recovery_code(ann))
    for done in ("joined", "linked", "ran-out", "signed-out", "alone", "left"):
        see(ann, f"/player/devices?done={done}")
    ask(ann, "/player/devices/0/sign-out", 404)


STOPS = (devices,)
