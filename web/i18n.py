"""Loads the languages in translations/, and picks one for each request.

Each .po file is compiled in memory when the app starts, so there is no .mo file to go stale.
"""

from collections.abc import Sequence
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import cast

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_decimal, format_percent, get_decimal_symbol
from flask import Flask, Response, current_app, g, has_request_context, request

from game.messages import Language, msg
from web.config import ROOT, StartupError

COOKIE = "language"
FOLDER = ROOT / "translations"
_FALLBACKS = {"no": "nb", "nn": "nb"}


class Catalogue(Language):
    """One language's translations and formats. A text with no translation stays in English."""

    def __init__(self, code: str, translations: NullTranslations | None = None) -> None:
        self.code = code
        self._translations = translations or NullTranslations()
        # The English texts are British, which lists things without a comma before "and".
        self._locale = Locale.parse("en-GB" if code == "en" else code, sep="-")
        self._point = get_decimal_symbol(self._locale)

    @property
    def name(self) -> str:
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

    def format_list(self, items: Sequence[str]) -> str:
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


def get_languages() -> dict[str, Catalogue]:
    return cast(dict[str, Catalogue], current_app.extensions["languages"])


def get_language() -> Catalogue:
    """Return the request's language. Commands and logs run outside a request, and get English."""
    if not has_request_context():
        return ENGLISH
    if "language" not in g:
        g.language = _choose()
    return cast(Catalogue, g.language)


def _choose() -> Catalogue:
    """Return the cookie's language, or else the first that the browser accepts in any region."""
    wishes = [request.cookies.get(COOKIE, "")]
    for tag, quality in request.accept_languages:
        if quality:
            language = tag.lower().replace("_", "-").partition("-")[0]
            wishes += tag.lower(), language, _FALLBACKS.get(language, language)
    return next((get_languages()[code] for code in wishes if code in get_languages()), ENGLISH)


def translate(value: object) -> str:
    """Return a `Message`, or another value from `game.messages`, in the request's language."""
    return get_language().translate(value)


def _(text: str, /, **values: object) -> str:
    return translate(msg(text, **values))


@cache
def _read(file: Path) -> Catalogue:
    compiled = BytesIO()
    try:
        with file.open("rb") as text:
            write_mo(compiled, read_po(text, abort_invalid=True))
        return Catalogue(file.stem, GNUTranslations(BytesIO(compiled.getvalue())))
    except (PoFileError, UnknownLocaleError, ValueError, LookupError) as error:
        raise StartupError(f"Can't use the catalogue {file.name}: {error}") from None


def _add_vary(response: Response) -> Response:
    if "language" in g:
        response.headers["Vary"] = ", ".join([*response.vary, "Accept-Language", "Cookie"])
        response.headers["Content-Language"] = g.language.code
    return response
