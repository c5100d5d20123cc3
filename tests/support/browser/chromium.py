"""Finds and launches Chromium. Run as a module, it downloads Playwright's if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The headless shell comes first: it opens a page in a third of the time.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "msedge",
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
NONE_FOUND = "No browser: put Chromium on PATH, or set CHROMIUM to its path."


def find(playwright):
    """Return the path of the Chromium to test with, or None."""
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(named)
    downloaded = playwright.chromium.executable_path
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    return on_path or (downloaded if Path(downloaded).exists() else None)


def find_full():
    """Return the path of a Chromium that is more than the headless shell, or None."""
    return next(filter(None, map(shutil.which, NAMES[1:])), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if not find(playwright):
            subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])
        print(find(playwright) or NONE_FOUND)
