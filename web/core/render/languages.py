"""The languages: one for each catalogue in translations/, and which of them a request gets.

A catalogue is compiled in memory when the app starts, so there is no file that could go stale.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_decimal, format_percent, get_decimal_symbol
from flask import Flask, Response, current_app, has_request_context, request
from werkzeug.datastructures import Accept
from werkzeug.http import parse_accept_header

from game.messages import Language, msg
from web.core.config import ROOT, StartupError

COOKIE = "language"
FOLDER = ROOT / "translations"
_ALSO_READS = {"no": "nb", "nn": "nb"}
_KEY = "minesweeper.language"


class Catalogue(Language):
    """English, where it has no translations."""

    def __init__(self, code: str, translations: NullTranslations | None = None) -> None:
        self.code = code
        self._translations = translations or NullTranslations()
        # The English texts are British, which lists things without a comma before "and".
        self._locale = Locale.parse("en-GB" if code == "en" else code, sep="-")
        self._point = get_decimal_symbol(self._locale)

    @classmethod
    def read(cls, file: Path) -> "Catalogue":
        compiled = BytesIO()
        try:
            with file.open("rb") as text:
                write_mo(compiled, read_po(text, abort_invalid=True))
            compiled.seek(0)
            return cls(file.stem, GNUTranslations(compiled))
        except (PoFileError, UnknownLocaleError, ValueError, LookupError) as error:
            raise StartupError(f"Can't use the catalogue {file.name}: {error}") from None

    @property
    def name(self) -> str:
        """In the language itself."""
        return self.pgettext("the name of this catalogue’s own language", "English")

    def gettext(self, text: str) -> str:
        return self._translations.gettext(text) if text else ""

    def ngettext(self, one: str, many: str, count: int) -> str:
        return self._translations.ngettext(one, many, count)

    def pgettext(self, context: str, text: str) -> str:
        return self._translations.pgettext(context, text)

    def decimal(self, value: float, digits: int) -> str:
        return super().decimal(value, digits).replace(".", self._point)

    def grouped(self, number: int) -> str:
        return format_decimal(number, locale=self._locale)

    def percent(self, share: float) -> str:
        return format_percent(round(share * 100) / 100, locale=self._locale, group_separator=False)

    def listing(self, items: Sequence[str]) -> str:
        return format_list(items, locale=self._locale)

    def date(self, day: date, *, in_words: bool = False) -> str:
        if in_words:
            pattern = self.pgettext("a date in words, as a CLDR pattern", "d MMMM y")
        else:
            pattern = self.pgettext("a date in figures, as a CLDR pattern", "yyyy-MM-dd")
        return format_date(day, pattern, locale=self._locale)


ENGLISH = Catalogue("en")


def init_app(app: Flask) -> None:
    found = [ENGLISH, *map(_read, sorted(FOLDER.glob("*.po")))]
    app.extensions["languages"] = {each.code.lower(): each for each in found}
    app.after_request(_add_vary)


def available() -> dict[str, Catalogue]:
    languages: dict[str, Catalogue] = current_app.extensions["languages"]
    return languages


def current() -> Catalogue:
    """The reader's. Commands and logs run outside any request, and stay English."""
    if not has_request_context():
        return ENGLISH
    environ = request.environ
    if _KEY not in environ:
        environ[_KEY] = _choose(environ)
    language: Catalogue = environ[_KEY]
    return language


def _choose(environ: Mapping[str, str]) -> Catalogue:
    wishes = _accepted(environ.get("HTTP_ACCEPT_LANGUAGE", "")[:200])
    # Most have no such cookie, and a failed look-up in Werkzeug's dict raises an HTTP error inside.
    if COOKIE in (cookies := request.cookies):
        wishes = cookies[COOKIE], *wishes
    languages = available()
    for code in wishes:
        if code in languages:
            return languages[code]
    return ENGLISH


def say(value: object) -> str:
    """A `Message`, or another value of `game.messages`, in the reader's language."""
    return current().say(value)


def _(text: str, /, **values: object) -> str:
    return say(msg(text, **values))


@lru_cache(maxsize=32)
def _read(file: Path) -> Catalogue:
    return Catalogue.read(file)


@lru_cache(maxsize=256)
def _accepted(header: str) -> tuple[str, ...]:
    """Most wanted first. Each is followed by its language without the region."""
    codes: list[str] = []
    for tag, quality in parse_accept_header(header, Accept):
        if quality:
            language = tag.lower().replace("_", "-").partition("-")[0]
            codes += tag.lower(), language, _ALSO_READS.get(language, language)
    return tuple(codes)


def _add_vary(response: Response) -> Response:
    if language := request.environ.get(_KEY):
        headers = response.headers
        headers["Vary"] = ", ".join([*headers.getlist("Vary"), "Accept-Language, Cookie"])
        headers.add("Content-Language", language.code)
    return response
