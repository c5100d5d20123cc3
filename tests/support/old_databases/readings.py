"""Reads the facts from a page, to compare them with what an earlier release's page showed.

The functions' names are stored in the .jsonl files.
"""

import zlib


def board(page):
    cells = " ".join(f"{name}:{e['data-state']}:{e.text}" for name, e in page.cells.items())
    ms = page.id("status").attributes.get("data-ms")
    return {"status": list(page.status), "ms": ms, "cells_crc": zlib.crc32(cells.encode())}


def review(page):
    return [[item["data-move"], item["data-verdict"]] for item in page.id("review").all("li")]


def table(page):
    rows = page.id("scores").all("tr", having="data-ms")
    return [[row.all("bdi")[0].text, row["data-ms"], "aria-current" in row] for row in rows]


def statistics(page):
    summaries = [e for e in page.all("section", "class") if "summary" in e["class"].split()]
    return [[figure.text for figure in summary.all("dd")] for summary in summaries]


def history(page):
    return [row.all("td")[1].text for row in page.id("history").all("tbody")[0].all("tr")]


def streak(page):
    return page.id("streak").text


def standings(page):
    rows = page.id("standings").all("tr", having="data-percent")
    return [
        [
            row.all("td")[0].text,
            row.all("bdi")[0].text,
            row["data-percent"],
            row.attributes.get("data-ms"),
        ]
        for row in rows
    ]


def points(page):
    return [[item.all("bdi")[0].text, item["data-points"]] for item in page.id("totals").all("li")]


def learning(page):
    puzzles = [page.id(f"puzzle-{name}").text for name in ("grade", "streak", "longest", "solved")]
    return {"lessons": [bar["value"] for bar in page.all("progress")], "puzzles": puzzles}


def puzzle(page):
    return [page.id("puzzle")["data-mines"], " ".join(page.id("board").states.values())]


def devices(page):
    return [item["data-device"] for item in page.all(having="data-device")]
