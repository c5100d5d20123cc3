"""A race's results as a CSV file, with one row for each member in each finished round."""

from game.variants import VARIANTS
from models import Race
from web.database import game_clock
from web.i18n import _, get_language
from web.queries.player_names import visible_part
from web.races.round_results import get_settings
from web.races.standings import build_finished_tables, sum_points
from web.rendering.csv_writer import CsvWriter, escape_text, reader_has_decimal_comma
from web.rendering.jinja_setup import level_title


def build_results_csv(race: Race) -> bytes:
    tables = build_finished_tables(race, game_clock.read())
    totals = sum_points(tables)
    sheet, rows = CsvWriter(has_decimal_comma=reader_has_decimal_comma()), []
    for round_, lines in tables:
        board = (
            level_title(get_settings(round_).level),
            get_language().gettext(VARIANTS[round_.variant].title),
        )
        for line in lines:
            effort, name = line.effort, line.name
            seconds = sheet.decimal(None if effort.ms is None else effort.ms / 1000, 3)
            who = escape_text(name, visible_part(name)), round_.number, *board
            result = line.place, line.percent, seconds, effort.mines_hit, int(effort.is_program)
            total = totals[line.member.id] if line.member else ""
            rows.append([*who, *result, line.points, total])
    headings = [_("Name"), _("Round"), _("Level"), _("Variant"), _("Place"), _("Percent cleared")]
    headings += _("Seconds"), _("Mines hit"), _("Program’s pace"), _("Points"), _("Points in all")
    return sheet.header(headings) + sheet.lines(rows)
