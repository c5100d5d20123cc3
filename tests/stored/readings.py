"""What a page says, without its wording or looks, to compare with what the release's page said."""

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
