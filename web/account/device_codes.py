"""Link codes and recovery codes, which sign a browser in as an existing player.

Only a code's hash is stored. Codes are too random to guess, so a fast, unsalted hash is enough.
"""

import hashlib
import secrets
from textwrap import wrap

from sqlalchemy import ColumnElement, Select, delete, select

from game.errors import BadInput
from game.messages import msg
from game.races import CODE_LETTERS
from models import DeviceCode, db
from web.clock import now
from web.queries.typed_codes import read_code
from web.rate_limits import limit_guesses

LINK_LETTERS, RECOVERY_LETTERS = 12, 24  # These lengths give 53 and 107 random bits.
LINK_MINUTES = 10
MAX_LINK_CODES = 5  # When a player has this many unused, a new one replaces the oldest.

IS_RECOVERY = DeviceCode.expires_at.is_(None)


def create_link_code(owner: str) -> str:
    newest_first = _select_codes(owner, ~IS_RECOVERY).order_by(DeviceCode.created_at.desc())
    for oldest in db.session.scalars(newest_first.offset(MAX_LINK_CODES - 1)):
        db.session.delete(oldest)
    return _add_code(owner, LINK_LETTERS, now() + LINK_MINUTES * 60_000)


def create_recovery_code(owner: str) -> str:
    """Return a new recovery code, and delete the earlier ones. A merge can leave several."""
    delete_codes(owner, IS_RECOVERY)
    return _add_code(owner, RECOVERY_LETTERS, None)


def delete_codes(owner: str, which: ColumnElement[bool]) -> None:
    db.session.execute(delete(DeviceCode).filter_by(player_id=owner).where(which))


def find_recovery_code(owner: str) -> DeviceCode | None:
    codes = _select_codes(owner, IS_RECOVERY)
    return db.session.scalar(codes.order_by(DeviceCode.created_at.desc()))


def has_unused_link_code(owner: str) -> bool:
    return db.session.scalar(_select_codes(owner, DeviceCode.expires_at > now())) is not None


def verify_code(text: str) -> DeviceCode:
    """Return the stored code that matches the text. A wrong code counts toward the rate limit."""
    if not (letters := read_code(text)):
        raise BadInput(msg("Type the code that your other device shows, or your recovery code."))
    found = find_valid_code(_hash(letters))
    limit_guesses("device code", letters, is_wrong=found is None)
    if found is None:
        raise _explain_wrong_code(letters)
    return found


def find_valid_code(code_hash: str) -> DeviceCode | None:
    is_valid = IS_RECOVERY | (DeviceCode.expires_at > now())
    found = select(DeviceCode).filter_by(hash=code_hash).where(is_valid)
    return db.session.scalar(found.execution_options(populate_existing=True))


def _explain_wrong_code(letters: str) -> BadInput:
    if len(letters) not in (LINK_LETTERS, RECOVERY_LETTERS):
        why = msg(
            "A link code has %(link)s letters and digits, and a recovery code %(recovery)s. "
            "This has %(count)s.",
            link=LINK_LETTERS,
            recovery=RECOVERY_LETTERS,
            count=len(letters),
        )
    elif bad_places := [place for place, each in enumerate(letters, 1) if each not in CODE_LETTERS]:
        why = msg("Check character %(place)s: no code has that one.", place=bad_places[0])
    elif len(letters) == RECOVERY_LETTERS:
        why = msg("This recovery code is wrong, or it has been replaced by a newer one.")
    else:
        why = msg(
            "This link code is wrong, used or over %(minutes)s minutes old. "
            "Make a new one on your other device.",
            minutes=LINK_MINUTES,
        )
    return BadInput(why)


def _add_code(owner: str, length: int, expires_at: int | None) -> str:
    letters = "".join(secrets.choice(CODE_LETTERS) for _ in range(length))
    row = DeviceCode(hash=_hash(letters), player_id=owner, created_at=now(), expires_at=expires_at)
    db.session.add(row)
    return "-".join(wrap(letters, 4))


def _select_codes(owner: str, *conditions: ColumnElement[bool]) -> Select[DeviceCode]:
    return select(DeviceCode).filter_by(player_id=owner).where(*conditions)


def _hash(letters: str) -> str:
    return hashlib.sha256(letters.encode()).hexdigest()
