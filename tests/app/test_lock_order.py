"""Stops one request after each of its statements in turn, and runs another in the gap."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest

import models
from models import GameRecord, Score, db
from tests.support.database import count_rows
from tests.support.devices import are_one_player, get_link_code
from tests.support.player import Player, get_game_id
from tests.support.puzzles import BOARD, NEEDLESS_GUESS, start_puzzle
from tests.support.races import HostedRace
from web.replay import reviews

pytestmark = pytest.mark.postgresql


def new_game(player):
    player.start()
    return partial(player.send, "/games")


def rename(player):
    return partial(player.send, "/player", name="Ann", game=get_game_id(player.win()))


def correct(player):
    player.win(name="Ann")
    return partial(player.send, "/player/names/correct", old="Ann", name="Anne")


def win(player):
    game = player.start(moves="reveal:4,4")
    moves = " ".join(f"reveal:{cell}" for cell in player.find_cells(game, "."))
    return partial(player.send, f"{game}/moves", moves=moves)


def review(player):
    game = player.start(board="*.*../...../....*", moves="reveal:1,0 reveal:0,0")
    return partial(player.send, f"{game}/review")


def move(player):
    game = player.start(board="*.*../...../....*", moves="reveal:1,0")
    return partial(player.send, f"{game}/moves", moves="flag:0,0")


def first_game(player):
    player.get("/")
    return partial(player.send, "/games")


def daily(player):
    player.get("/")
    return partial(player.send, "/daily")


def puzzle(player):
    game = player.start(board=BOARD, moves=NEEDLESS_GUESS)
    return partial(
        player.send, f"{start_puzzle(player, game=get_game_id(game), move=3)}/answer", cell="3,0"
    )


class Interleaving:
    def __init__(self, watcher):
        self.watcher, self.thread = watcher, threading.local()

    def gaps(self):
        """Yield the number of each statement after which the first request should be stopped."""
        self.next_gap = 1
        while True:
            yield self.next_gap

    def after_statement(self, statement):
        if hook := getattr(self.thread, "hook", None):
            hook(statement)

    def is_blocked(self, request):
        """Wait until the request is answered or waits for a lock, and return whether it waits."""
        while wait([request], 0.005).not_done:
            if self.watcher.pgconn.exec_(b"SELECT FROM pg_locks WHERE NOT granted").ntuples:
                return True
        return False

    def run(self, first, second, gap):
        """Return both answers, or None if the first request has no such gap."""
        statements, started, was_blocked = [], None, False

        def send(request, hook):
            self.thread.hook = hook
            return request()

        def stop_at_gap(statement):
            nonlocal started, was_blocked
            statements.append(statement)
            if len(statements) == gap:
                started = pool.submit(send, second, None)
                was_blocked = self.is_blocked(started)

        with ThreadPoolExecutor(2) as pool:
            answer = pool.submit(send, first, stop_at_gap).result()
        self.next_gap = gap + 1
        # A lock is held until the commit, so every later gap in that transaction would give the
        # same wait. Each transaction begins with SET LOCAL.
        for statement in statements[gap:] if was_blocked else ():
            if statement.startswith("SET LOCAL"):
                break
            self.next_gap += 1
        return (answer, started.result()) if started else None


@pytest.fixture
def database_kind():
    """SQLite has only one lock, so it has no order to get wrong."""
    return "postgresql"


@pytest.fixture
def interleaving(database, monkeypatch):
    import psycopg

    execute = psycopg.Cursor.execute

    def execute_and_tell(cursor, statement, *given, **options):
        result = execute(cursor, statement, *given, **options)
        found.after_statement(statement)
        return result

    with psycopg.connect(database, autocommit=True) as watcher:
        found = Interleaving(watcher)
        monkeypatch.setattr(psycopg.Cursor, "execute", execute_and_tell)
        monkeypatch.setattr(reviews, "run_in_pool", lambda *_: {})
        yield found


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("prepare", [new_game, rename, correct, win, review, puzzle])
@pytest.mark.parametrize("deletes_first", [True, False])
def test_deleting_beside_another_request(app, interleaving, prepare, deletes_first):
    for gap in interleaving.gaps():
        player = Player(app)
        other = prepare(player)
        delete = partial(player.new_tab().send, "/player/delete", confirm="on")
        answers = interleaving.run(*((delete, other) if deletes_first else (other, delete)), gap)
        if answers is None:
            break
        deleted, answer = answers if deletes_first else answers[::-1]
        assert deleted.status_code == 303, gap
        assert answer.status_code in (200, 202, 400, 404), gap
        assert count_rows(app, Score) == 0, gap
    assert gap > 3


@pytest.mark.usefixtures("unhurried")
@pytest.mark.parametrize("prepare", [first_game, move, win, daily, puzzle])
@pytest.mark.parametrize("merges_first", [True, False])
def test_merging_beside_another_request(app, interleaving, prepare, merges_first):
    """The request is the joiner's, whose rows move and whose player goes."""
    for gap in interleaving.gaps():
        owner, joiner = Player(app), Player(app)
        for url in ("/games", "/daily"):
            owner.send(url)
        other = prepare(joiner)
        merge = partial(joiner.new_tab().send, "/player/join", code=get_link_code(owner))
        in_order = (merge, other) if merges_first else (other, merge)
        answers = interleaving.run(*in_order, gap)
        if answers is None:
            break
        merged, answer = answers if merges_first else answers[::-1]
        assert merged.status_code == 200, gap
        assert answer.status_code == (303 if prepare is daily else 200), gap
        assert are_one_player(owner, joiner), gap
        assert count_rows(app, models.Player) == 1, gap
        assert len(owner.scores()) == (prepare is win), gap
        with app.app_context():
            attempts = db.session.query(GameRecord).filter_by(source="daily", unranked=None).count()
        assert attempts == 1, gap
        owner.post("/player/delete", 303, confirm="on")
    assert gap > 3


@pytest.mark.parametrize("deleter", ["owner", "joiner"])
@pytest.mark.parametrize("merges_first", [True, False])
def test_merging_beside_deleting(app, interleaving, deleter, merges_first):
    for gap in interleaving.gaps():
        players = {"owner": Player(app), "joiner": Player(app)}
        games = {name: player.start() for name, player in players.items()}
        code = get_link_code(players["owner"])
        merge = partial(players["joiner"].new_tab().send, "/player/join", code=code)
        delete = partial(players[deleter].new_tab().send, "/player/delete", confirm="on")
        in_order = (merge, delete) if merges_first else (delete, merge)
        answers = interleaving.run(*in_order, gap)
        if answers is None:
            break
        merged, deleted = answers if merges_first else answers[::-1]
        assert deleted.status_code == 303, gap
        assert merged.status_code in (200, 400, 409), gap
        assert players[deleter].load_game(games[deleter]) is None, gap
    assert gap > 3


@pytest.mark.parametrize("deleter", ["host", "mover", "rival"])
def test_deleting_beside_the_last_move_of_a_round(app, interleaving, clock, deleter):
    """The time runs out during the move, so the deletion stores the round's results."""

    def delete_late(player):
        clock.advance(60)
        return player.send("/player/delete", confirm="on")

    for gap in interleaving.gaps():
        race = HostedRace(app, "Mover", "Rival", "Watcher", minutes=1, level="intermediate")
        mover, rival, watcher = race.members
        race.start()
        game = race.play(mover)
        mine, *_ = mover.find_cells(game, "*")
        last_move = partial(mover.send, f"{game}/moves", moves=f"reveal:{mine}")
        leaving = {"host": race.host, "mover": mover, "rival": rival}[deleter].new_tab()
        answers = interleaving.run(last_move, partial(delete_late, leaving), gap)
        if answers is None:
            break
        moved, deleted = answers
        assert deleted.status_code == 303, gap
        assert moved.status_code in (200, 404, 409), gap
        lines = watcher.get(race.url).id("standings").all("tr", having="data-percent")
        assert len(lines) == 3, gap
        if deleter != "mover":
            assert lines[0].all("td")[1].text == str(int(moved.status_code == 200)), gap
    assert gap > 3
