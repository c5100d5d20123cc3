"""Routes for linking devices, using a recovery code, and signing devices out."""

from flask import request, url_for
from flask.typing import ResponseReturnValue

from game.errors import BadInput, NotAllowed
from web.account import device_codes, devices, link_device
from web.account.blueprint import blueprint
from web.account.merge_players import count_shared_daily_boards
from web.account.prompts import needs_recovery_code
from web.form_fields import read_int
from web.htmx import is_htmx, page_or_fragment, see_other
from web.identity import device_id, player_id, start_new_player
from web.rendering.share_links import build_share_link

blueprint.add_app_template_global(needs_recovery_code)


@blueprint.get("/devices")
def show_devices() -> str:
    return _render_page("account/_devices.html", done=request.args.get("done"))


@blueprint.post("/link")
def create_link_code() -> str:
    with devices.device_transaction() as player:
        code = device_codes.create_link_code(player.id)
    address = build_share_link(url_for(".ask_for_code", code=code))
    return _render_page("account/_link_code.html", link_code=code, address=address)


@blueprint.get("/link")
def poll_link_code() -> ResponseReturnValue:
    """Answer the link code's page with a 204 until the code has been used or has expired."""
    if not is_htmx():
        return see_other(url_for(".show_devices"))
    # Check the code before counting the devices, or a link made between the two would be missed.
    is_waiting = device_codes.has_unused_link_code(player_id())
    if len(devices.list_devices()) > read_int(request.args, "devices", range(1000)):
        return _render_page("account/_devices.html", done="linked")
    return ("", 204) if is_waiting else _render_page("account/_devices.html", done="ran-out")


@blueprint.post("/recovery")
def create_recovery_code() -> str:
    with devices.device_transaction() as player:
        had_one = device_codes.find_recovery_code(player.id) is not None
        code = device_codes.create_recovery_code(player.id)
    address = build_share_link(url_for(".ask_for_code"))
    return _render_page(
        "account/_recovery_code.html", recovery_code=code, address=address, had_one=had_one
    )


@blueprint.get("/join")
def ask_for_code() -> ResponseReturnValue:
    """Show the code form, or preview the URL's code. Merely opening a link must link nothing."""
    if "code" not in request.args:
        return _render_join_page(typed="")
    return _render_link_preview(request.args["code"])


@blueprint.post("/join/check")
def check_code() -> ResponseReturnValue:
    """Preview a typed code. It is posted, to keep it out of logs and the browser's history."""
    return _render_link_preview(request.form.get("code", ""))


@blueprint.post("/join")
def join() -> ResponseReturnValue:
    typed = request.form.get("code", "")
    try:
        code = device_codes.verify_code(typed)
    except BadInput as error:
        return _render_wrong_code(typed, error)
    if code.player_id != player_id():
        link_device.link_current_device(code)
    return _redirect_done("joined")


@blueprint.post("/devices/<device>/sign-out")
def sign_out_device(device: str) -> ResponseReturnValue:
    try:
        with devices.device_transaction() as player:
            devices.sign_out(player, device if device.isalnum() else "")
    except NotAllowed as error:
        page = _render_page("account/_devices.html", objection=error.message)
        return page, 409, {"HX-Retarget": "#devices"}
    if device != device_id():
        return _redirect_done("signed-out")
    start_new_player()
    return _redirect_done("left")


@blueprint.post("/devices/sign-out")
def sign_out_others() -> ResponseReturnValue:
    with devices.device_transaction() as player:
        devices.sign_out(player, None)
    return _redirect_done("alone")


def _render_link_preview(typed: str) -> ResponseReturnValue:
    try:
        code = device_codes.verify_code(typed)
    except BadInput as error:
        return _render_wrong_code(typed, error)
    theirs = link_device.summarize_player(code.player_id)
    if code.player_id == player_id():
        return _render_join_page(typed=typed, theirs=theirs, own=None)
    own = link_device.summarize_player(player_id())
    days = count_shared_daily_boards((code.player_id, player_id()))
    return _render_join_page(typed=typed, theirs=theirs, own=own, shared_days=days)


def _render_wrong_code(typed: str, error: BadInput) -> ResponseReturnValue:
    return _render_join_page(typed=typed, refusal=error.message), 400, {"HX-Retarget": "#joining"}


def _render_join_page(**context: object) -> str:
    context = {"refusal": None, "theirs": None, **context}
    return page_or_fragment("account/join.html", "account/_join.html", **context)


def _redirect_done(what: str) -> ResponseReturnValue:
    url = url_for(".show_devices", done=what)
    if is_htmx():
        return _render_page("account/_devices.html", done=what), {"HX-Redirect": url}
    return see_other(url)


def _render_page(fragment: str, **context: object) -> str:
    context = dict.fromkeys(["done", "objection", "link_code", "recovery_code"]) | context
    return page_or_fragment(
        "account/devices.html",
        fragment,
        devices=devices.list_devices(),
        own_device=device_id(),
        recovery=device_codes.find_recovery_code(player_id()),
        link_minutes=device_codes.LINK_MINUTES,
        **context,
    )
