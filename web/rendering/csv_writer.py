"""Writes CSV that a spreadsheet opens correctly, without taking a user's text for a formula."""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex
from babel.dates import get_day_names, get_month_names

from web.i18n import get_language

# A spreadsheet reads cells in its own language. These words cover English and Norwegian.
_LOCALES = "en", "nb"
_BOOLEANS = {"true", "false", "sann", "usann"}
_CURRENCIES = {"kr", "nok", "usd", "eur", "gbp"}
_WEEKDAYS = {day.casefold() for code in _LOCALES for day in get_day_names(locale=code).values()}
_MONTHS = {
    month[:length].casefold()  # Excel takes three or more of a month's first letters for the month.
    for code in _LOCALES
    for month in get_month_names(locale=code).values()
    for length in range(3, len(month) + 1)
}
_NUMBER_OR_DATE = regex.compile(
    r"""
    (?=.*\d)                      # It has a digit, and consists of
    (?: \P{L}                     # digits and signs,
      | \L<words>                 # the words of dates and prices,
      | (?<=\d) (?:[etz]|[ap]m?)  # and the letters in 1E5, 2031-05-14T12:00Z and 7 PM.
    )+
    """,
    regex.VERBOSE,
    words=_MONTHS | _WEEKDAYS | _CURRENCIES,
)


@dataclass(frozen=True)
class CsvWriter:
    """Encodes rows as CSV. Put a user's text first in its row, and pass it through `escape_text`.

    The text then stays in one cell even if a spreadsheet splits the line at the wrong character.
    """

    has_decimal_comma: bool = False
    """Where decimals have a comma, Excel expects semicolons between the cells."""

    def header(self, headings: Sequence[str]) -> bytes:
        """Return the first line, after the byte order mark that Excel needs to read UTF-8."""
        return codecs.BOM_UTF8 + self.lines([headings])

    def lines(self, rows: Iterable[Sequence[object]]) -> bytes:
        file, delimiter = io.StringIO(), ";" if self.has_decimal_comma else ","
        csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        return file.getvalue().encode()

    def decimal(self, value: float | None, digits: int) -> str:
        text = "" if value is None else f"{value:.{digits}f}"
        return text.replace(".", ",") if self.has_decimal_comma else text


def reader_has_decimal_comma() -> bool:
    return "," in get_language().decimal(0.5, 1)


def escape_text(text: str, visible: str) -> str:
    """Return the text, with an apostrophe before it if a spreadsheet would convert it.

    `visible` is the text without its spaces and other characters that draw nothing.
    """
    plain = unicodedata.normalize("NFKC", visible).casefold()
    is_formula_or_error = plain.startswith(("=", "+", "-", "@", "#"))
    is_value = plain in _BOOLEANS or _NUMBER_OR_DATE.fullmatch(plain)
    return f"'{text}" if is_formula_or_error or is_value else text
