"""The texts that scripts show. A page carries them as JSON, with {name} where a value goes."""

import re
from dataclasses import replace

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from game.messages import Message, msg, pmsg
from game.symbols import LOOK_NAMES
from web.i18n import translate
from web.rendering import cell_labels

ON_EVERY_PAGE = {
    "copied": msg("Copied"),
    "copyThis": msg("Copy this:"),
    "unreachable": msg("The server can’t be reached. Please try again."),
    "serverError": msg("The server answered with error %(status)s."),
    "cell": cell_labels.basic("{what}", cell_labels.position("{row}", "{column}")),
}
NEIGHBOURS = {
    "-1,-2": msg("2 up left: %(what)s"),
    "1,-2": msg("2 up right: %(what)s"),
    "-2,-1": msg("up 2 left: %(what)s"),
    "-1,-1": msg("up left: %(what)s"),
    "0,-1": msg("up: %(what)s"),
    "1,-1": msg("up right: %(what)s"),
    "2,-1": msg("up 2 right: %(what)s"),
    "-1,0": msg("left: %(what)s"),
    "1,0": msg("right: %(what)s"),
    "-2,1": msg("down 2 left: %(what)s"),
    "-1,1": msg("down left: %(what)s"),
    "0,1": msg("down: %(what)s"),
    "1,1": msg("down right: %(what)s"),
    "2,1": msg("down 2 right: %(what)s"),
    "-1,2": msg("2 down left: %(what)s"),
    "1,2": msg("2 down right: %(what)s"),
}
"""Each key is the neighbour's offset from the cell, as "x,y"."""
IN_PLAY = {
    "thinking": msg("Thinking…"),
    "noHintNow": msg("Hints are for a game in play"),
    "dealing": msg("Dealing a board that needs no guess…"),
    "movesWaitForServer": msg(
        "The server isn’t answering. Your moves are kept, and will be sent when it is back."
    ),
    "movesWaitAMoment": msg(
        "The server asks for a moment. Your moves are kept, and will be sent shortly."
    ),
    "pausing": msg("Pausing…"),
    "pauseNeedsServer": msg(
        "The server isn’t answering, so the game can’t be paused. The clock runs on."
    ),
    "gameWaitsForServer": msg(
        "The server isn’t answering. That game will be shown when it is back."
    ),
    "choiceWaitsForServer": msg(
        "The server isn’t answering. Your choice will be shown when it is back."
    ),
    "boardOnItsWay": msg("The board that you chose is on its way."),
    "correctFields": msg("Correct the fields in red before you play."),
    "nowhereToJump": msg("no other number has covered neighbours"),
    "newGame": msg("new game"),
    "noFlagsLeft": msg("No flags left"),
    "tapToChord": msg("Tap a number to chord."),
    "holdToChord": msg("Hold a number to chord."),
    "noNeighbours": msg("no neighbours"),
    "density": msg("%(percent)s%% mines"),
    "status": msg("Seconds: %(seconds)s. Flags left: %(flags)s"),
    "statusWithNegative": msg(
        "Seconds: %(seconds)s. Negative flags left: %(negative)s. Flags left: %(flags)s"
    ),
    "series": pmsg("readings, one after another", "%(first)s; %(next)s"),
    "startCell": cell_labels.with_start("{cell}"),
    "looks": LOOK_NAMES,
    "neighbours": NEIGHBOURS,
}


def js_messages_json(is_playable: bool) -> Markup:
    def with_gaps(message: Message) -> str:
        gaps = {name: f"{{{name}}}" for name in re.findall(r"%\((\w+)\)s", message.id)}
        return translate(replace(message, values={**gaps, **message.values}))

    wanted = {**ON_EVERY_PAGE, **IN_PLAY} if is_playable else ON_EVERY_PAGE
    return htmlsafe_json_dumps(wanted, default=with_gaps, ensure_ascii=False, separators=(",", ":"))
