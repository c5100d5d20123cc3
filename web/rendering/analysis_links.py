"""Builds the address at which the analysis board shows a position."""

from urllib.parse import urlencode

from flask import url_for

from game.formats.position_text import PositionText
from game.variants import Variant
from game.view import View

MAX_QUERY_LENGTH = 4000
"""Servers and proxies refuse a much longer address."""


def analysis_url(view: View, variant: Variant) -> str:
    """Return the position's address. A long one goes after a `#`, for the page's script to post."""
    fields = {"position": PositionText.from_view(view).join_rows("/"), "mines": view.mines.total}
    if view.mines != variant.split_mines(view.mines.total):
        fields["negative"] = view.mines.negative
    query = urlencode(fields | {"variant": variant.name}, safe="/")
    return url_for("analysis.show") + ("?" if len(query) <= MAX_QUERY_LENGTH else "#") + query
