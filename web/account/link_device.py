"""Links this browser to the player whom a link code or recovery code belongs to."""

from typing import NamedTuple

from sqlalchemy import func, select

from game.view import State
from models import Device, DeviceCode, GameRecord, Player, db
from web.account import device_codes, devices
from web.account.merge_players import merge
from web.database.transactions import transaction
from web.identity import PlayerChanged, check_player_unchanged, clear_cached_player, player_id
from web.queries.players import (
    after_merge,
    lock_current_player,
    lock_player_by_id,
    lock_players_and_games,
)


class PlayerSummary(NamedTuple):
    name: str | None
    games: int
    devices: list[str]


def summarize_player(owner: str) -> PlayerSummary:
    name = db.session.scalar(select(Player.name).filter_by(id=owner))
    played = select(func.count()).where(
        GameRecord.player_id == owner, GameRecord.state != State.READY
    )
    labels = select(Device.label).filter_by(player_id=owner, is_signed_out=False)
    newest = labels.order_by(Device.linked_at.desc()).limit(devices.MAX_LISTED)
    games = db.session.execute(played).scalar_one()
    return PlayerSummary(name, games, list(db.session.scalars(newest)))


def link_current_device(code: DeviceCode) -> None:
    """Merge the current player with the code's player. A link code works only once."""
    code_hash, owner = code.hash, code.player_id
    with transaction():
        lock_players_and_games(owner, player_id())
        check_player_unchanged()
        own, theirs = lock_current_player(), lock_player_by_id(owner)
        valid = device_codes.find_valid_code(code_hash)
        if not (valid and valid.player_id == owner and theirs):
            raise PlayerChanged  # The code has just been used, or its player merged or deleted.
        if valid.expires_at is not None:
            db.session.delete(valid)
        devices.add_current_device()
        merge(theirs, own)
    clear_cached_player()
    after_merge.send(player_id())
