"""Changes a race's latest round in the database, so that a test needn't solve or wait."""

from tests.support.servers import run_sql

LAYOUT = ("*" * 10 + ".").rjust(81, ".")
"""On this Beginner board the first cell opens all but the last, which mines surround."""
START, LAST, MINE = (0, 0), (8, 8), (0, 8)


def change_round(server, code, changes, **values):
    is_last = "race_code = :code AND number = (SELECT rounds FROM races WHERE code = :code)"
    run_sql(
        server.database, f"UPDATE race_rounds SET {changes} WHERE {is_last}", code=code, **values
    )


def replace_board(server, code):
    change_round(server, code, "layout = :layout, start = 0", layout=LAYOUT)


def skip_countdown(server, code):
    change_round(server, code, "starts_at = starts_at - 5000")


def run_out_of_time(server, code):
    """End the round by moving its deadline to the moment of the last move."""
    in_race = "id IN (SELECT game_id FROM race_tries WHERE race_code = :code)"
    [(end,)] = run_sql(
        server.database, f"SELECT max(updated_at) FROM games WHERE {in_race}", code=code
    )
    ending = f"UPDATE games SET secret_until = :end WHERE secret_until > :end AND {in_race}"
    run_sql(server.database, ending, code=code, end=end)
    change_round(server, code, "ends_at = :end", end=end)
