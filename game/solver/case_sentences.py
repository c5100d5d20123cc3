"""Holds the sentences of a proof by cases: its conflicts, and its sums of mines."""

from game.messages import Message, msg, nmsg
from game.solver.cell_values import MINE, POSITIVE
from game.solver.deductions import MineSum
from game.solver.proof_data import Deduction, StepKind


def describe_conflict(step: Deduction, values: dict[str, object]) -> Message:
    """Say why one number, or two together, can't be met. `values` names them and their places."""
    match step.why:
        case StepKind.TOO_MANY:
            return msg(
                "But then the %(number)s at %(place)s has %(mines)s mines, which is too many.",
                mines=step.amount,
                **values,
            )
        case StepKind.TOO_FEW:
            return msg(
                "But then the %(number)s at %(place)s has too few cells left for its mines.",
                **values,
            )
        case StepKind.SHARES_TOO_MANY:
            return msg(
                "But then the %(number)s at %(place)s needs at least %(mines)s more mines in the "
                "cells that it shares with the %(other_number)s at %(other_place)s, "
                "which has no room for so many.",
                mines=step.amount,
                **values,
            )
    if len(step.numbers) == 1:
        return msg("But then the %(number)s at %(place)s can’t add up.", **values)
    return msg(
        "But then the %(number)s at %(place)s and the %(other_number)s at %(other_place)s "
        "can’t both add up.",
        **values,
    )


def describe_needed_mines(count: MineSum, places: object, found: Message | None) -> list[Message]:
    sentences = [_mines_left(count)]
    if count.terms:
        sentences.append(
            nmsg(
                "The number at %(places)s needs at least %(sum)s of them.",
                "The numbers at %(places)s can’t share any, and need at least %(sum)s.",
                len(count.terms),
                places=places,
                sum=_write_sum(count.terms),
            )
        )
    if found:
        return [*sentences, msg("That leaves none for other cells, so %(found)s.", found=found)]
    return [*sentences, msg("That takes more mines than there are.")]


def describe_room_for_mines(count: MineSum, places: object, found: Message | None) -> list[Message]:
    if not count.terms:
        room = [msg("The covered cells have room for %(mines)s.", mines=count.other_cells)]
    else:
        room = [
            nmsg(
                "The number at %(places)s has room for at most %(sum)s of them.",
                "The numbers at %(places)s have room for at most %(sum)s of them.",
                len(count.terms),
                places=places,
                sum=_write_sum(count.terms),
            )
        ]
        if count.other_cells:
            whole = _write_sum((sum(count.terms), count.other_cells))
            room.append(msg("With the other covered cells, there is room for %(sum)s.", sum=whole))
        else:
            room.append(msg("No other cell can hold one."))
    if found:
        return [_mines_left(count), *room, msg("That is just enough, so %(found)s.", found=found)]
    return [_mines_left(count), *room, msg("That is too little room.")]


def _mines_left(count: MineSum) -> Message:
    left = str(count.total - count.placed).replace("-", "−")
    written = f"{count.total} − {count.placed} = {left}" if count.placed else left
    if count.kind == MINE:
        return msg("Count the mines that are left: %(sum)s.", sum=written)
    if count.kind == POSITIVE:
        return msg("Count the positive mines that are left: %(sum)s.", sum=written)
    return msg("Count the negative mines that are left: %(sum)s.", sum=written)


def _write_sum(terms: tuple[int, ...]) -> str:
    return f"{' + '.join(map(str, terms))} = {sum(terms)}" if len(terms) > 1 else str(terms[0])
