"""Linking devices, coming back with a recovery code, and signing devices out."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput, NotAllowed
from web.account import device_codes, devices, link_device
from web.account.merge_players import count_days_begun_by
from web.account.prompts import is_recovery_due
from web.form_fields import whole_number
from web.htmx import is_htmx, page_or_fragment, see_other
from web.identity import device_id, player_id, start_afresh
from web.rendering.share_links import Address, full_url

blueprint = Blueprint("devices", __name__, url_prefix="/player")
blueprint.add_app_template_global(is_recovery_due)


@blueprint.get("/devices")
def show() -> str:
    return _page("account/_devices.html", done=request.args.get("done"))


@blueprint.post("/link")
def link() -> str:
    with devices.changing_devices() as player:
        code = device_codes.new_link(player.id)
    address = Address(full_url(url_for(".ask_for_code", code=code)))
    return _page("account/_link.html", link_code=code, address=address)


@blueprint.get("/link")
def watch_link() -> ResponseReturnValue:
    """The page that shows a link code asks until the code is used or has run out."""
    if not is_htmx():
        return see_other(url_for(".show"))
    is_waiting = device_codes.has_link_waiting(
        player_id()
    )  # First, or a join in between is missed.
    if len(devices.own_devices()) > whole_number(request.args, "devices", range(1000)):
        return _page("account/_devices.html", done="linked")
    return ("", 204) if is_waiting else _page("account/_devices.html", done="ran-out")


@blueprint.post("/recovery")
def recovery() -> str:
    with devices.changing_devices() as player:
        had_one = device_codes.latest_recovery(player.id) is not None
        code = device_codes.new_recovery(player.id)
    address = Address(full_url(url_for(".ask_for_code")))
    return _page("account/_recovery.html", recovery_code=code, address=address, had_one=had_one)


@blueprint.get("/join")
def ask_for_code() -> ResponseReturnValue:
    """A code's address. It joins nothing, since a link can be opened unawares."""
    if "code" not in request.args:
        return _joining(typed="")
    return _explain(request.args["code"])


@blueprint.post("/join/check")
def check_code() -> ResponseReturnValue:
    """The same for a typed code, which is kept out of addresses, and so of logs and the history."""
    return _explain(request.form.get("code", ""))


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    typed = request.form.get("code", "")
    try:
        code = device_codes.read_code(typed)
    except BadInput as error:
        return _refuse(typed, error)
    if code.player_id != player_id():
        link_device.join(code)
    return _done("joined")


@blueprint.post("/devices/<device>/sign-out")
def sign_out(device: str) -> ResponseReturnValue:
    try:
        with devices.changing_devices() as player:
            devices.sign_out(player, device if device.isalnum() else "")
    except NotAllowed as error:
        page = _page("account/_devices.html", objection=error.message)
        return page, 409, {"HX-Retarget": "#devices"}
    if device != device_id():
        return _done("signed-out")
    start_afresh()
    return _done("left")


@blueprint.post("/devices/sign-out")
def sign_out_others() -> ResponseReturnValue:
    with devices.changing_devices() as player:
        devices.sign_out(player, None)
    return _done("alone")


def _explain(typed: str) -> ResponseReturnValue:
    try:
        code = device_codes.read_code(typed)
    except BadInput as error:
        return _refuse(typed, error)
    theirs = link_device.outline_of(code.player_id)
    if code.player_id == player_id():
        return _joining(typed=typed, theirs=theirs, own=None)
    own, days = (
        link_device.outline_of(player_id()),
        count_days_begun_by((code.player_id, player_id())),
    )
    return _joining(typed=typed, theirs=theirs, own=own, shared_days=days)


def _refuse(typed: str, error: BadInput) -> ResponseReturnValue:
    return _joining(typed=typed, refusal=error.message), 400, {"HX-Retarget": "#joining"}


def _joining(**context: object) -> str:
    context = {"refusal": None, "theirs": None, **context}
    return page_or_fragment("account/join.html", "account/_join.html", **context)


def _done(what: str) -> ResponseReturnValue:
    url = url_for(".show", done=what)
    if is_htmx():
        return _page("account/_devices.html", done=what), {"HX-Redirect": url}
    return see_other(url)


def _page(fragment: str, **context: object) -> str:
    context = dict.fromkeys(["done", "objection", "link_code", "recovery_code"]) | context
    return page_or_fragment(
        "account/devices.html",
        fragment,
        devices=devices.own_devices(),
        own_device=device_id(),
        recovery=device_codes.latest_recovery(player_id()),
        link_minutes=device_codes.LINK_MINUTES,
        **context,
    )
