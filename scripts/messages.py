"""Updates the translation catalogues from the code. Each argument starts a new language."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "translations"
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "msg": None,
    "translatable": None,
    "nmsg": (1, 2),
    "pmsg": ((1, "c"), 2),
}
SOURCES = {
    "python": ("models.py", "game/**/*.py", "web/**/*.py"),
    "jinja2.ext:babel_extract": ("templates/**/*.html", "templates/**/*.jinja"),
}
OPTIONS = {"trimmed": "true", "trim_blocks": "true", "newstyle_gettext": "true", "silent": "false"}


def extract() -> Catalog:
    """Return a catalogue of every message in the code and the templates."""
    found = Catalog(fuzzy=False)
    for method, patterns in SOURCES.items():
        for file in sorted(file for pattern in patterns for file in ROOT.glob(pattern)):
            messages = extract_from_file(method, file, KEYWORDS, ["Translators:"], OPTIONS)
            place = file.relative_to(ROOT).as_posix()
            for line, text, comments, context in messages:
                found.add(text, locations=[(place, line)], auto_comments=comments, context=context)
    return found


def read(file: Path) -> Catalog:
    with file.open("rb") as text:
        return read_po(text, abort_invalid=True)


def write(file: Path, catalogue: Catalog) -> None:
    with file.open("wb") as text:
        write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def begin(code: str) -> Catalog:
    locale, comment = code.replace("-", "_"), "# Minesweeper's words."
    return Catalog(locale, header_comment=comment, project="minesweeper", fuzzy=False)


def main(new_codes: list[str]) -> None:
    found = extract()
    for file in {*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_codes)}:
        catalogue = read(file) if file.exists() else begin(file.stem)
        catalogue.update(found, no_fuzzy_matching=True, update_creation_date=False)
        write(file, catalogue)
        left = [each for each in catalogue if each.fuzzy or not all(forms(each.string))]
        print(f"{file.name}: {len(catalogue)} messages, {len(left)} to translate")
        for message in left[:20]:
            print(f"  {forms(message.id)[0]}")


def forms(text: object) -> tuple[str, ...]:
    """Return a message's id or translation as a tuple of its plural forms."""
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


if __name__ == "__main__":
    main(sys.argv[1:])
