import pytest
from sqlalchemy.exc import OperationalError

from models import Base, LoggedBatch, ReviewedMove, Standing, db
from tests.support import old_databases
from tests.support.apps import create_sqlite
from tests.support.database import count_rows, get_all_rows
from tests.support.player import Player
from web.admin import backup
from web.scores.measures import MEASURES

pytestmark = pytest.mark.both_databases


def test_a_removed_score_gives_way_to_the_next_best(run_command, ann):
    game = ann.win(1, "Ann")
    ann.win(20)
    ann.win(5, level="intermediate")
    best, _ = [
        line.split("\t") for line in run_command("scores", "list", "--table", "Beg").splitlines()
    ]
    assert best[1:4] == ["beginner/classic/random", "1.000 s", "2031-05-14"]
    assert "None was removed" in run_command("scores", "remove", best[0], "99999", exit_code=1)
    run_command("scores", "remove", best[0])
    assert ann.scores() == ann.scores(period="day") == [("Ann", 20)]
    assert ann.get(game).status[0] == "won"


def test_an_empty_name_is_not_taken_for_anonymous(run_command, ann):
    ann.win(1, "Anonymous")
    assert "Nobody can have" in run_command("names", "block", "", exit_code=1)
    assert "No player or score" in run_command("names", "remove", "", "--with-scores", exit_code=1)
    assert ann.scores() == [("Anonymous", 1)]


def test_the_list_says_which_scores_are_hidden_and_why_it_may_be_empty(run_command, ann):
    ann.win(1, "Ann Lee")
    score = run_command("scores", "list").split()[0]
    assert "Hidden" not in run_command("scores", "list")
    run_command("scores", "hide", score)
    assert run_command("scores", "list").endswith(f"Hidden from the tables: {score}\n")
    assert "whole name" in run_command("scores", "list", "--name", "Ann")
    assert "as in expert/classic" in run_command("scores", "list", "--table", "expret")


def test_a_name_is_removed_however_it_is_typed(run_command, ann, bob):
    ann.win(1, "Åse")
    bob.win(2, "Bob")
    assert sorted(run_command("names", "list").splitlines()) == ["1\tBob", "1\tÅse"]
    assert run_command("scores", "list", "--name", "bob").count("\n") == 1
    run_command("names", "remove", " åSE ")
    run_command("names", "remove", "bob", "--with-scores")
    ann.win(0.5)
    assert ann.scores() == [("Anonymous", 0.5)]
    assert "No player or score" in run_command("names", "remove", "Bob", exit_code=1)


def test_pruning_keeps_results_scores_and_their_moves(run_command, app, ann, clock):
    won, lost = ann.win(), ann.start(moves="reveal:4,4")
    ann.lose(lost)
    left = ann.start(moves="reveal:4,4")
    clock.advance(91 * 86400)
    assert run_command("prune", "--days", "92") == "Games pruned: 0\n"
    assert "Replays to go: 1\nUnfinished games to go: 1\n" in run_command("prune", "--dry-run")
    assert run_command("prune") == "Games pruned: 2\n"
    assert (count_rows(app, LoggedBatch), count_rows(app, Standing)) == (2, len(MEASURES))
    assert (len(ann.get(won).cells), ann.scores()) == (81, [("Anonymous", 10)])
    assert ann.get(f"{won}/replay").status[0] == "won"
    assert "Games 3 Wins 1" in ann.get("/stats").text
    assert "Game lost Time" in ann.get(lost).text
    assert "cleared away" in ann.move(left, "flag:0,0", 409).text
    assert ann.get("/").status == ("ready", 0)


@pytest.mark.usefixtures("unhurried")
def test_pruning_drops_an_old_games_review_and_layout(run_command, app, ann, clock):
    lost = ann.start(board="*....*.", moves="reveal:1,0 reveal:0,0")
    ann.post(f"{lost}/review")
    assert count_rows(app, ReviewedMove) == 2
    clock.advance(91 * 86400)
    run_command("prune")
    assert (count_rows(app, ReviewedMove), ann.load_game(lost).layout) == (0, None)


def test_pruning_spares_unstarted_games_and_the_tables_of_running_periods(run_command, ann, clock):
    ann.win(10, "Ann")
    unstarted = ann.start()
    clock.advance(3600)
    assert run_command("prune", "--days", "0") == "Games pruned: 0\n"
    assert ann.move(unstarted, "flag:0,0").status == ("ready", 1)
    for period in ("all", "month", "week", "day"):
        assert ann.scores(period=period) == [("Ann", 10)]


def test_a_backup_of_a_running_sqlite_opens_whole(run_command, make_app, tmp_path):
    database, file = create_sqlite(tmp_path / "live"), tmp_path / "backup"
    Player(make_app(DATABASE_URL=database)).win(3, "Ann")
    run_command("backup", str(file), database=database)
    assert Player(make_app(DATABASE_URL=f"sqlite:///{file}")).scores() == [("Ann", 3)]
    assert "exists already" in run_command("backup", str(file), database=database, exit_code=1)


def test_a_mistyped_path_makes_no_database(run_command, tmp_path):
    assert "no database" in run_command(
        "prune", database=f"sqlite:///{tmp_path / 'typo'}", exit_code=1
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_all_data_moves_to_another_database(run_command, make_app, new_database, tmp_path):
    source, target = old_databases.load_sql_dump("0001", tmp_path), new_database()
    run_command("copy-to", target, database=source)
    old, new = make_app(DATABASE_URL=source), make_app(DATABASE_URL=target)
    assert all(
        count_rows(old, table) == count_rows(new, table) for table in Base.metadata.sorted_tables
    )
    assert get_all_rows(new) == get_all_rows(old)
    veteran = Player(new)
    veteran.client.set_cookie("player", old_databases.COOKIE)
    veteran.win(4)
    assert veteran.scores() == [("Åse", 4)]
    assert "holds data already" in run_command("copy-to", target, database=source, exit_code=1)


def test_a_failed_backup_leaves_nothing_in_the_way(run_command, make_app, tmp_path):
    database, folder = create_sqlite(tmp_path / "live"), tmp_path / "backups"
    app = make_app(DATABASE_URL=database)
    assert "no folder" in run_command("backup", str(folder / "a"), database=database, exit_code=1)
    folder.mkdir()
    with app.app_context():
        driver = db.session.connection().connection.driver_connection
        db.session.close()
        driver.set_progress_handler(lambda: any(folder.iterdir()), 1)  # Fails once it has a file.
        with pytest.raises(OperationalError):
            backup.back_up(folder / "a")
    assert list(folder.iterdir()) == []
    run_command("backup", str(folder / "a"), database=database)
    assert list(folder.iterdir()) == [folder / "a"]


@pytest.mark.parametrize("target", ["sqlite://", "sqlite:///", "sqlite:///:memory:"])
def test_a_copy_into_memory_is_refused(run_command, target):
    assert "names no file" in run_command("copy-to", target, exit_code=1)


def test_a_removed_scores_id_is_not_used_again_after_a_copy(
    run_command, make_app, new_database, ann
):
    ann.win()
    removed, target = run_command("scores", "list").split()[0], new_database()
    run_command("scores", "remove", removed)
    run_command("copy-to", target)
    Player(make_app(DATABASE_URL=target)).win()
    assert int(run_command("scores", "list", database=target).split()[0]) > int(removed)
