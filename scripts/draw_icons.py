"""Draws the app's PNG icons from `icon.svg`. Its argument, if any, is the path of a Chromium."""

import sys

from environment import ROOT
from playwright.sync_api import sync_playwright

FOLDER = ROOT / "static" / "img"
WHOLE = "0 0 64 64"
# A phone may crop a maskable icon to a circle of four fifths of its width, so it gets a margin.
ROOMY = "-12 -12 88 88"
ICONS = {
    "icon-192": (192, WHOLE),
    "icon-512": (512, WHOLE),
    "icon-maskable": (512, ROOMY),
    "icon-apple": (180, "-4 -4 72 72"),
}


def main() -> None:
    drawing = (FOLDER / "icon.svg").read_text()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(iter(sys.argv[1:]), None))
        page = browser.new_page()
        for name, (side, box) in ICONS.items():
            page.set_viewport_size({"width": side, "height": side})
            page.set_content(f'<body style="margin:0;display:grid">{drawing.replace(WHOLE, box)}')
            page.screenshot(path=FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
