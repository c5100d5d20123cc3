"""A race's results as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import unicodedata

from game.variants import VARIANTS
from models import Race
from web.core.render.languages import _, current
from web.core.render.templating import level_title
from web.races.rows import clock
from web.races.standings import finished_tables, total_points
from web.store.names import visible_part


def results_csv(race: Race) -> bytes:
    """With a byte order mark, without which Excel does not read it as UTF-8."""
    tables = finished_tables(race, clock())
    totals = total_points(tables)
    point = current().decimal(0.5, 1)[1]
    file = io.StringIO()
    # Excel splits at semicolons where the comma is the decimal sign. Should it split at the wrong
    # sign, a name still stays in one cell, because it is quoted and begins its line.
    writer = csv.writer(file, delimiter=";" if point == "," else ",", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_headings())
    for round_, lines in tables:
        board = level_title(round_.level), current().gettext(VARIANTS[round_.variant].title)
        for line in lines:
            effort = line.effort
            seconds = "" if effort.ms is None else f"{effort.ms / 1000:.3f}".replace(".", point)
            who = _as_text(line.member.name), round_.number, *board
            result = line.place, line.percent, seconds, effort.mines_hit, int(effort.is_program)
            writer.writerow([*who, *result, line.points, totals[line.member.id]])
    return file.getvalue().encode("utf-8-sig")


def _headings() -> list[str]:
    who = _("Name"), _("Round"), _("Level"), _("Variant")
    result = _("Place"), _("Percent cleared"), _("Seconds"), _("Mines hit"), _("Program’s pace")
    return [*who, *result, _("Points"), _("Points in all")]


def _as_text(name: str) -> str:
    """An apostrophe keeps a name from being taken for a formula, a number or a date."""
    plain = unicodedata.normalize("NFKC", visible_part(name))
    is_number = any(map(str.isdecimal, plain)) and not any(map(str.isalpha, plain))
    return f"'{name}" if is_number or plain.startswith(("=", "+", "-", "@")) else name
