"""Measures how long a new puzzle takes, and checks 200 puzzles against a SAT solver."""

from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

from flask.testing import FlaskClient

from app import create_app
from bench import report
from game.puzzles.generator import make_puzzle
from game.puzzles.grades import Grade
from game.solver.budget import UNLIMITED
from game.variants import CLASSIC, VARIANTS
from tests.support.sat_puzzles import check_puzzle

EACH, CHECKED = 20, 200


def run(folder: Path) -> None:
    database = f"sqlite:///{folder / 'puzzles.sqlite3'}"
    app = create_app({"SQLALCHEMY_DATABASE_URI": database, "RATELIMIT_ENABLED": False})
    client = app.test_client()
    for variant in VARIANTS.values():
        statuses: list[int] = []
        times = [
            [
                report.timed(partial(_ask, client, variant.name, grade, statuses))
                for _ in range(EACH)
            ]
            for grade in Grade
        ]
        every = [ms for of_grade in times for ms in of_grade]
        beside = f", slowest {max(every):.0f} ms, {len(every) - statuses.count(200)} refused"
        most = 1000 if variant is CLASSIC else 3000
        what = f"A {variant.name} puzzle, 95th percentile"
        report.limit(what, report.percentile(every, 0.95), most, "ms", beside)
    for seed, (variant, grade) in enumerate(
        islice(cycle(product(VARIANTS.values(), Grade)), CHECKED)
    ):
        check_puzzle(make_puzzle(variant, grade, Random(seed), UNLIMITED))
    report.line("Answers and grades", f"all {CHECKED} puzzles agree with the SAT solver")


def _ask(client: FlaskClient, variant: str, grade: int, statuses: list[int]) -> None:
    fields = {"variant": variant, "grade": int(grade)}
    statuses.append(client.post("/puzzles", data=fields, follow_redirects=True).status_code)
