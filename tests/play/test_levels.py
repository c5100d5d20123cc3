"""A student's changes to `game/levels.py`, made in a copy of the project and tried from outside."""

import html
import re
import shutil
import subprocess
import sys
from random import Random
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit

import pytest

from game.dealer import deal
from game.levels import LEVELS, Settings
from game.variants import CLASSIC, VARIANTS, Mines
from tests.support.markup import parse
from tests.support.operator import TOKEN
from tests.support.requirements import ROOT
from tests.support.servers import HttpClient, Server, run_sql

FOLDERS = "game", "web", "templates", "static", "translations", "migrations"
BEGINNER = 'Level("beginner", translatable("Beginner"), 9, 9, 10)'
ADVANCED = 'Level("advanced", translatable("Advanced"), 16, 16, 40, {"negative": 32})'
EXPERT = 'Level("expert", translatable("Expert"), 30, 16, 99, {"negative": 56})'
PAGE = {"HX-Request": ""}


def level(name="tiny", width=6, height=6, mines=5, *more):
    numbers = ", ".join(map(repr, (width, height, mines, *more)))
    return f"Level({name!r}, translatable({name.title()!r}), {numbers})"


def write_levels(folder, *lines):
    source = (ROOT / "game/levels.py").read_text("utf-8")
    listed = f"_LEVEL_LIST = [{', '.join(lines)}]"
    changed, count = re.subn(r"(?ms)^_LEVEL_LIST = \[.*?^\]", listed, source)
    assert count == 1
    (folder / "game/levels.py").write_text(changed, "utf-8")
    for compiled in folder.glob("game/__pycache__/levels.*"):
        compiled.unlink()


@pytest.fixture
def site(tmp_path):
    """Return a function that makes a server with the given levels, always on one database."""
    for name in FOLDERS:
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in "app.py", "models.py":
        shutil.copy(ROOT / name, tmp_path)

    def site(*lines):
        write_levels(tmp_path, *lines)
        database = f"sqlite:///{tmp_path / 'test.sqlite3'}"
        return Server(database, cwd=tmp_path, RATELIMIT_ENABLED="false", ADMIN_TOKEN=TOKEN)

    return site


def visit(player, url, fields=None):
    status, text, _ = player.send(url, fields, PAGE)
    assert status == 200, f"{url}: {parse(text).text}"
    return parse(text)


def reveal(server, player, game, letter):
    """Reveal the cells that hold this letter: “.” wins the game, and “*” loses it."""
    cells = [cell for cell, held in server.layout(game).items() if held == letter]
    for start in range(0, len(cells), 200):
        moves = " ".join(f"reveal:{x},{y}" for x, y in cells[start : start + 200])
        assert player.send(f"{game}/moves", {"moves": moves})[0] == 200


def play(server, player, letter=".", **settings):
    game = player.start(moves="reveal:2,2", **settings)
    reveal(server, player, game, letter)
    return game


def follow(player, url, **fields):
    """Post a form, and return the path that it leads to."""
    with player.opener.open(player.url + url, urlencode(fields).encode(), timeout=30) as answer:
        return urlsplit(answer.url).path


def start_round(server, player, race, **fields):
    visit(player, f"{race}/start", fields)
    run_sql(server.database, "UPDATE race_rounds SET starts_at = starts_at - 5000")


def win_marked_board(server, player, game):
    sql = "SELECT start % width, start / width FROM games WHERE id = :id"
    [(x, y)] = run_sql(server.database, sql, id=game.rpartition("/")[2])
    player.send(f"{game}/moves", {"moves": f"reveal:{x},{y}"})
    reveal(server, player, game, ".")


def host_race(server, player, **fields):
    race = follow(player, "/races", **fields)
    visit(player, f"{race}/join", {"name": "Ann"})
    start_round(server, player, race)
    return race


def count_scores(player, name):
    return len(visit(player, f"/scores?level={name}").all("tr", having="data-ms"))


def crawl(player, *urls):
    """Open these pages and all that they lead to, and return the addresses."""
    seen, waiting, broken = set(urls), list(urls), {}
    kinds = set(urls)
    while waiting:
        url = waiting.pop()
        try:
            with player.opener.open(player.url + url, timeout=30) as answer:
                text = answer.read().decode(errors="replace")
        except HTTPError as error:
            text = ""
            broken[url] = error.status
        for link in re.findall(r'(?:<a [^>]*href|<div [^>]*hx-get)="(/[^"#]*)', text):
            link = html.unescape(link)
            is_endless = re.search(r"day=|move=[1-9]|^/learn|^/puzzles/(?!mistakes)", link)
            kind = re.sub(r"(?<!level)=[^&]*", "", link)  # Other values give the same page.
            if kind not in kinds and not is_endless:
                kinds.add(kind)
                seen.add(link)
                waiting.append(link)
    assert broken == {}
    return seen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (level(mines=11), "is overfull in the classic variant: 6 x 6 cells take 3 to 10 mines"),
        (level("tiny", 6, 6, 5, {"knight": 40}), "is overfull in the knight variant"),
        (level("tiny", 5, 5, 1), "has too few mines in the classic variant"),
        (level("tiny", 6, 6, 5, {"negative": 0}), "has too few mines in the negative variant"),
        (level("tiny", 6, 6, 5, {"rook": 5}), "unknown variant 'rook'"),
        (level(width=4), "is too small"),
        (level(height=101), "is too large"),
        (level(width="6"), "needs whole numbers"),
        (level("beginner"), "has a duplicate name"),
        (level("easy", 9, 9, 10), "duplicates the board of 'beginner'"),
        (level("x" * 33), "has too long a name"),
        (level("Very/Hard"), "needs a name of only the small letters"),
        *((level(name), "has a reserved name") for name in ("custom", "all", "daily")),
        ('Level("tiny", "", 6, 6, 5)', "needs a title"),
    ],
)
def test_a_bad_level_is_refused_in_one_line(tmp_path, line, cause):
    shutil.copytree(ROOT / "game", tmp_path / "game", ignore=shutil.ignore_patterns("solver"))
    write_levels(tmp_path, BEGINNER, line)
    command = [sys.executable, "-S", "-m", "game.levels"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    [message] = ended.stderr.splitlines()
    assert ended.returncode == 1
    assert message.startswith("game/levels.py: The level ")
    assert cause in message


@pytest.mark.slow
@pytest.mark.parametrize("lines", [(BEGINNER, level(mines=36)), ()], ids=["overfull", "none"])
def test_the_server_does_not_start_with_bad_levels(site, lines):
    [message] = site(*lines).failure()
    assert message.startswith("game/levels.py: ")


def test_a_deal_ends_even_if_no_layout_is_acceptable():
    assert deal(Settings("tiny", CLASSIC, 5, 5, Mines(1)), 12, Random(1)).mines == Mines(1)


@pytest.mark.parametrize("name", LEVELS)
def test_a_page_links_the_size_of_its_board(ann, name):
    size = LEVELS[name]
    links = [link["href"] for link in ann.get("/new", level=name).all("link")]
    [sheet] = [ann.client.get(link) for link in links if link.startswith("/board-size/")]
    assert sheet.mimetype == "text/css"
    assert f"--columns: {size.width}; --rows: {size.height};" in sheet.text


@pytest.mark.slow
def test_the_first_click_is_answered_at_every_limit(site):
    boards = {
        "sparse": (5, 5, 3),
        "dense": (5, 5, 7),
        "thin": (5, 100, 25),
        "large": (100, 100, 500),
        "largest": (100, 100, 3000),
    }
    with site(*(level(name, *board) for name, board in boards.items())) as server:
        ann = HttpClient(server.url)
        for name in boards:
            for variant in VARIANTS:
                fields = {"level": name, "variant": variant, "moves": "reveal:2,2"}
                assert ann.send("/games", fields)[0] == 200
                status, text, _ = ann.send("/games", fields | {"no_guess": "on"})
                if status != 200:
                    assert name == "largest"
                    assert "No board without guesses was found" in text


@pytest.mark.slow
def test_a_new_level_works_everywhere(site):
    with site(BEGINNER, level("tiny", 7, 6, 8)) as server:
        ann = HttpClient(server.url)
        assert "Tiny · 7 × 6 · 8 mines" in visit(ann, "/").id("level").text
        game = play(server, ann, level="tiny")
        assert visit(ann, game).id("label").text == "Tiny · Classic"
        assert (count_scores(ann, "tiny"), count_scores(ann, "beginner")) == (1, 0)
        assert "Tiny 7 × 6, 8 mines" in visit(ann, "/scores").id("records").text
        assert f"{game}/replay?move=0" in ann.send("/stats?level=tiny")[1]
        race = host_race(server, ann, level="tiny")
        win_marked_board(server, ann, follow(ann, f"{race}/play"))
        assert "Tiny" in ann.send(f"{race}/results.csv")[1]
        win_marked_board(server, ann, follow(ann, "/daily"))
        assert len(visit(ann, "/daily").all("tr", having="data-ms")) == 1
        visit(ann, "/admin", {"token": TOKEN})
        assert "Tiny · Classic" in visit(ann, "/admin/moderation?table=7x6x8/classic/random").text
        crawl(ann, "/", race, "/admin")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "title", "scores"),
    [
        ((level("easy", 9, 9, 10), EXPERT), "Easy", {"easy": 1}),
        ((EXPERT,), "Custom", {"expert": 0}),
        (
            (level("beginner", 12, 7, 9), level("advanced", 20, 20, 50)),
            "Custom",
            {"beginner": 0},
        ),
    ],
    ids=["renamed", "removed", "resized"],
)
def test_what_is_stored_outlives_its_level(site, tmp_path, lines, title, scores):
    with site(BEGINNER, ADVANCED) as server:
        ann = HttpClient(server.url)
        won, lost = play(server, ann), play(server, ann, "*")
        visit(ann, f"{lost}/review", {})
        finished = host_race(server, ann)
        win_marked_board(server, ann, follow(ann, f"{finished}/play"))
        results = ann.send(f"{finished}/results.csv")[1]
        running, planned = host_race(server, ann), follow(ann, "/races")
        daily = follow(ann, "/daily")
        playing, unstarted = ann.start(moves="reveal:2,2"), ann.start(moves="flag:0,0")

    with site(*lines) as server:
        ann.url = server.url
        assert visit(ann, won).id("label").text == f"{title} · Classic"
        assert {name: count_scores(ann, name) for name in scores} == scores
        assert f"{won}/replay?move=0" in ann.send(f"/stats?level={title}")[1]
        assert f"{title} · Classic" in visit(ann, "/stats").all("section", "data-level")[0].text
        assert ann.send(f"{finished}/results.csv")[1] == results.replace("Beginner", title)
        visit(ann, "/admin", {"token": TOKEN})
        games = won, lost, playing, unstarted, daily, f"{won}/replay", f"{lost}/replay"
        seen = crawl(ann, "/", "/admin", "/puzzles/mistakes", *games, finished, running, planned)
        assert {"/stats.csv", "/stats", "/scores", "/daily"} <= seen

        assert len(visit(ann, visit(ann, won).id("game")["data-next-url"]).cells) == 81
        visit(ann, f"{lost}/retry", {})
        assert ann.send(f"{unstarted}/moves", {"moves": "reveal:2,2"})[0] == 200
        reveal(server, ann, playing, ".")
        win_marked_board(server, ann, daily)
        win_marked_board(server, ann, race_game := follow(ann, f"{running}/play"))
        for game in playing, daily, race_game:
            assert visit(ann, game).status[0] == "won"
        start_round(server, ann, finished)

        for command in "scores list", "prune --days 0 --yes", "backup copy.jsonl":
            arguments = [sys.executable, "app.py", *command.split()]
            subprocess.run(arguments, cwd=tmp_path, env=server.environment, check=True)
        visit(ann, won)

    with site(BEGINNER) as server:
        ann.url = server.url
        assert visit(ann, won).id("label").text == "Beginner · Classic"
        assert count_scores(ann, "beginner") == 1
