"""An upgrade finishes a deletion or a change of name that an earlier version left half done."""

import pytest
from sqlalchemy import select

from models import Base, db
from tests.support.old_databases import fill_database
from tests.support.player import delete_data
from tests.support.races import HostedRace, get_last_round, get_shown_totals, win_try

pytestmark = pytest.mark.slow


def rows_of(app, table):
    with app.app_context():
        rows = db.session.execute(select(table).order_by(*table.primary_key))
        return [row._asdict() for row in rows]


@pytest.fixture
def upgraded(app, make_app, new_database, clock, monkeypatch):
    monkeypatch.setattr("time.time", clock.time)  # A migration doesn't use the app's clock.

    def upgrade(player_id, **unfinished):
        """Return a site with the rows of `app`, in which this player's work was interrupted."""
        found = {table.name: rows_of(app, table) for table in Base.metadata.sorted_tables}
        by_time = (row for row in found["standings"] if row["measure"] == "time")
        found["standings"] = [row | {"ms": int(row["sort_key"])} for row in by_time]
        for row in found["players"]:
            row |= {"is_deleted": False, "naming": None, "naming_from": None}
            row |= unfinished if row["id"] == player_id else {}
        url = fill_database(
            new_database(), "0014", {name: rows for name, rows in found.items() if rows}
        )
        return make_app(DATABASE_URL=url)

    return upgrade


def assert_same(app, other, *tables):
    """Compare the rows, but for the rule that points need a move, which older rounds lack."""
    same = {"has_moved": None, "needs_move": None}
    for table in map(Base.metadata.tables.get, tables):
        ours, theirs = ([row | same for row in rows_of(each, table)] for each in (app, other))
        assert ours == theirs, table.name


@pytest.mark.parametrize("variant", ["classic", "knight-negative"])
def test_a_deleted_member_leaves_the_results_that_deleting_would(app, clock, upgraded, variant):
    race = HostedRace(app, "Ann", "Bob", "Cat", "Dan", minutes=1, variant=variant)
    ann, bob, cat, _ = race.members
    race.start()
    win_try(ann, game := ann.submit(f"{race.url}/play"))
    race.play(bob)
    lost = race.play(cat)
    cat.move(lost, f"reveal:{cat.find_cells(lost, '*')[0]}")
    clock.advance(60)
    site = upgraded(ann.load_game(game).player_id, is_deleted=True)
    delete_data(ann)
    assert len(get_last_round(race)) == 4
    assert_same(app, site, "race_results", "race_members", "games", "players")


def test_a_deleted_hosts_race_ends_and_keeps_its_points(app, upgraded):
    race = HostedRace(app, "Ann", "Bob")
    ann, bob = race.members
    race.start()
    race.play(bob)
    win_try(ann, race.play(ann))
    site = upgraded(race.host.load_game(race.host.start()).player_id, is_deleted=True)
    delete_data(race.host)
    assert get_shown_totals(race) == [("Ann", 2), ("Bob", 1)]
    assert_same(app, site, "races", "race_rounds", "race_members", "games")


@pytest.mark.parametrize(
    ("old", "new", "url"),
    [(None, "Eve", ""), ("ÅSE", "Kim", "/names/correct"), ("Åse", "", "/names/remove")],
)
def test_a_change_of_name_ends_as_it_would_have(app, ann, upgraded, old, new, url):
    game = ann.win(9)
    for seconds, name in enumerate(["Åse", "åse", "Kim", "Eve"], 3):
        ann.post("/player", name=name, take_unnamed="off")
        ann.win(seconds)
    site = upgraded(ann.load_game(game).player_id, naming=new, naming_from=old)
    ann.post(f"/player{url}", old=old or "", name=new)
    assert_same(app, site, "scores", "standings", "games")
