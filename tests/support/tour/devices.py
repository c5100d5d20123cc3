"""Links devices, and signs them out."""

from tests.support.daily import begin_daily
from tests.support.devices import get_link_code, get_recovery_code, link_device, list_devices
from tests.support.tour.requests import NAME, submit, visit


def devices(ann, bob, cat, **_):
    for url in ("/player/devices", "/player/join", "/player/link?devices=1"):
        visit(ann, url)
    ann.win(name=NAME)
    bob.win()
    begin_daily(ann), begin_daily(bob)
    visit(ann, "/stats")
    submit(ann, f"/player/devices/{list_devices(ann)[0]}/sign-out", 409)
    submit(ann, "/player/link")
    get_recovery_code(cat)
    visit(cat, "/player/devices")
    for player in (ann, bob, cat):
        submit(player, "/player/join/check", code=get_link_code(ann))
    for wrong in ("", "3", "0" * 12, "3" * 12, "3" * 24):
        submit(bob, "/player/join", 400, code=wrong)
    visit(link_device(ann, bob), "/player/devices")
    submit(ann, "/player/recovery")
    cat.post("/player/join", code=get_recovery_code(ann))
    for done in ("joined", "linked", "ran-out", "signed-out", "alone", "left"):
        visit(ann, f"/player/devices?done={done}")
    submit(ann, "/player/devices/0/sign-out", 404)


STOPS = (devices,)
