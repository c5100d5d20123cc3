"""Lets the review name a cell as a phone draws it, with a wide board's rows and columns swapped."""

import re

from markupsafe import Markup, escape

from web.i18n import translate
from web.rendering.cell_labels import position

_NUMBER = Markup(
    '<span class="unturned">{}</span><span data-turned="{}" aria-hidden="true"></span>'
)


def with_turned_places(text: str) -> Markup:
    """Give each "row 2, column 5" its swapped numbers too. Only the CSS knows which to show.

    This reads finished text, because older reviews have their sentences stored.
    """
    pattern = re.escape(translate(position("ROW", "COLUMN")))
    pattern = pattern.replace("ROW", r"(?P<row>\d+)").replace("COLUMN", r"(?P<column>\d+)")

    def both_ways(found: re.Match[str]) -> str:
        row, column = found["row"], found["column"]
        return translate(position(_NUMBER.format(row, column), _NUMBER.format(column, row)))

    return Markup(re.sub(pattern, both_ways, escape(text)))
