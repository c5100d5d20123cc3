import math

from flask import Blueprint, Response, abort, render_template, request, stream_with_context, url_for

from web.form_fields import read_choice, read_optional_int
from web.full_url import full_url
from web.htmx import is_htmx
from web.i18n import _
from web.identity import player_id
from web.queries.games import list_newest
from web.queries.games_in_play import LatestGames
from web.rendering.csv_writer import CsvWriter, reader_has_decimal_comma
from web.stats.cards import build_cards
from web.stats.csv_export import stream_history_csv
from web.stats.history import count_games, list_games
from web.stats.history_filters import CHOICES, HistoryFilters
from web.stats.queries import counts_in_stats

GAMES_A_PAGE = 20

blueprint = Blueprint("stats", __name__)


@blueprint.get("/stats")
def show() -> str:
    page = read_optional_int(request.args, "page", range(1, 10**6)) or 1
    filters = HistoryFilters.from_query(request.args)
    in_play = LatestGames.load(player_id()).in_play
    count = count_games(player_id(), filters)
    pages = max(1, math.ceil(count / GAMES_A_PAGE))
    if page > pages:
        abort(404, _("Your history ends with page %(page)s.", page=pages))
    limit = GAMES_A_PAGE if page < pages else None  # Unfinished games may follow the last result.
    history = list_games(player_id(), filters, in_play, (page - 1) * GAMES_A_PAGE, limit)
    listed = {"history": history, "filters": filters, "in_play": in_play}
    listed |= {"page": page, "pages": pages}
    if is_htmx():
        return render_template("stats/_history_response.html", count=count, **listed)
    cards, other_boards = build_cards(player_id(), in_play)
    return render_template(
        "stats/page.html",
        **listed,
        has_games=bool(cards or list_newest(*counts_in_stats(player_id()), limit=1)),
        cards=cards,
        other_boards=other_boards,
        choices=CHOICES,
        csv_url=url_for(".download", decimal="comma" if reader_has_decimal_comma() else None),
    )


@blueprint.get("/stats.csv")
def download() -> Response:
    has_comma = read_choice(request.args, "decimal", {"point": False, "comma": True}, "point")
    in_play = LatestGames.load(player_id()).in_play
    games_url = full_url(url_for("play.show", game_id="_")).removesuffix("_")
    chunks = stream_history_csv(player_id(), in_play, CsvWriter(has_comma), games_url)
    saved_as = {"Content-Disposition": "attachment; filename=minesweeper-games.csv"}
    return Response(stream_with_context(chunks), mimetype="text/csv", headers=saved_as)
