"""Says which cell to guess, and why, in sentences that a beginner can follow."""

from collections.abc import Callable

from game.grid import Cell
from game.messages import Message, Percent, msg
from game.solver.guess import Guess, GuessReason


def round_risk(chance: float) -> Percent:
    """Round a chance to a whole percentage. Only a certainty becomes 0% or 100%."""
    return Percent(round(100 * (min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance)) / 100)


def describe_guess(guess: Guess, name: Callable[[Cell], object]) -> list[Message]:
    """Return the advice. `name` gives a cell's letter, or its row and column."""
    values = {"place": name(guess.cell), "risk": round_risk(guess.chance)}
    if not guess.is_exact:
        sentences = [
            msg(
                "This position is too hard to work out in time, so it isn’t known whether a cell "
                "is safe. The least risky seems to be %(place)s, at an estimated %(risk)s.",
                **values,
            )
        ]
    elif guess.rival is None or round_risk(guess.rival_chance) == values["risk"]:
        sentences = _describe_least_risky(guess, values)  # A smaller difference wouldn't show.
    else:
        values |= {"rival": name(guess.rival), "rival_risk": round_risk(guess.rival_chance)}
        sentences = [msg("No cell is safe for certain."), _compare(guess.reason, values)]
    if guess.is_flagged:
        sentences.append(msg("Take its flag off to open it."))
    if guess.win is not None and not guess.needs_no_other:
        win = round_risk(guess.win)
        sentences.append(msg("With best play, your chance of winning is %(win)s.", win=win))
    return sentences


def _describe_least_risky(guess: Guess, values: dict[str, object]) -> list[Message]:
    advice = msg(
        "No cell is safe for certain, so you have to guess. "
        "The least risky is %(place)s: its chance of a mine is %(risk)s.",
        **values,
    )
    if guess.needs_no_other:
        return [advice, msg("If it is safe, you will need no further guess.")]
    if not guess.progress or guess.win is not None:
        return [advice]
    more = msg(
        "If it is safe, the chance that it shows you another safe cell is about %(progress)s.",
        progress=round_risk(guess.progress),
    )
    return [advice, more]


def _compare(reason: GuessReason, values: dict[str, object]) -> Message:
    match reason:
        case GuessReason.FIFTY_FIFTY:
            return msg(
                "Guess %(place)s now, at a risk of %(risk)s. "
                "No number will ever tell it apart from %(rival)s, so waiting won’t help.",
                **values,
            )
        case GuessReason.LAST_GUESS:
            return msg(
                "Guess %(place)s (%(risk)s). It is riskier than %(rival)s (%(rival_risk)s), "
                "but if it is safe you will need no further guess.",
                **values,
            )
        case GuessReason.RIVAL_TELLS_NOTHING:
            return msg(
                "Guess %(place)s (%(risk)s). It is riskier than %(rival)s (%(rival_risk)s), "
                "but that cell’s number is known already, and would tell you nothing.",
                **values,
            )
        case GuessReason.MORE_PROGRESS:
            return msg(
                "Guess %(place)s (%(risk)s). It is riskier than %(rival)s (%(rival_risk)s), "
                "but it is more likely to show you a safe cell.",
                **values,
            )
    return msg(
        "Guess %(place)s (%(risk)s). It is riskier than %(rival)s (%(rival_risk)s), "
        "but it leaves you less to risk afterwards.",
        **values,
    )
