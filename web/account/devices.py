"""Lists and signs out a player's devices. A browser is stored once it makes or uses a code."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import abort, request
from sqlalchemy import select, update

from game.errors import NotAllowed
from game.messages import msg
from models import Device, Player, db
from web.account import device_codes
from web.clock import now
from web.database.transactions import insert_if_new, transaction
from web.i18n import _
from web.identity import check_player_unchanged, device_id, player_id
from web.queries.players import lock_current_player

MAX_LISTED = 50

# The order matters: the first match wins, and Edge's User-Agent also names Chrome and Safari.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def describe_browser(user_agent: str) -> str:
    """Return a label such as "Firefox · Linux", which is too vague to identify a person."""
    found = (
        next((name for sign, name in names.items() if sign in user_agent), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    return " · ".join(filter(None, found))


def list_devices() -> list[Device]:
    """Return the player's devices: this browser first, and then the most recently linked."""
    linked = select(Device).filter_by(player_id=player_id(), is_signed_out=False)
    in_order = linked.order_by(Device.id != device_id(), Device.linked_at.desc(), Device.id)
    return list(db.session.scalars(in_order.limit(MAX_LISTED))) or [Device(**_build_current_row())]


def add_current_device() -> None:
    insert_if_new(Device, **_build_current_row())


@contextmanager
def device_transaction() -> Iterator[Player]:
    """Open a transaction that locks the player and stores this browser as one of their devices."""
    with transaction():
        player = lock_current_player()
        check_player_unchanged()
        add_current_device()
        yield player


def sign_out(player: Player, device: str | None) -> None:
    """Sign out one device, or every other one if `device` is None. Unused link codes go too."""
    is_leaving = Device.id != device_id() if device is None else Device.id == device
    linked = update(Device).filter_by(player_id=player.id, is_signed_out=False)
    if (
        device == device_id()
        and len(list_devices()) == 1
        and not device_codes.find_recovery_code(player.id)
    ):
        raise NotAllowed(
            msg("This is your only device. Make a recovery code first, or there is no way back.")
        )
    done = db.session.connection().execute(linked.where(is_leaving).values(is_signed_out=True))
    if device is not None and not done.rowcount:
        abort(404, _("You have no such device. It may have been signed out already."))
    device_codes.delete_codes(player.id, ~device_codes.IS_RECOVERY)


def _build_current_row() -> dict[str, object]:
    return {
        "id": device_id(),
        "player_id": player_id(),
        "label": describe_browser(request.user_agent.string),
        "linked_at": now(),
        "is_signed_out": False,
    }
