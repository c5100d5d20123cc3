"""Writing CSV that a spreadsheet opens rightly, whole or in parts."""

import codecs
import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from web.core.render.languages import current


@dataclass(frozen=True)
class Spreadsheet:
    """Put a user's text first in its row, through `as_text`.

    Should a spreadsheet split at the wrong sign, that text still stays in one cell, because it is
    quoted and begins its line.
    """

    has_decimal_comma: bool = False
    """Excel then splits at semicolons."""

    def head(self, headings: Sequence[str]) -> bytes:
        """With a byte order mark, without which Excel does not read the file as UTF-8."""
        return codecs.BOM_UTF8 + self.lines([headings])

    def lines(self, rows: Iterable[Sequence[object]]) -> bytes:
        file, delimiter = io.StringIO(), ";" if self.has_decimal_comma else ","
        csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        return file.getvalue().encode()

    def decimal(self, value: float | None, digits: int) -> str:
        text = "" if value is None else f"{value:.{digits}f}"
        return text.replace(".", ",") if self.has_decimal_comma else text


def reader_has_decimal_comma() -> bool:
    return "," in current().decimal(0.5, 1)


def as_text(text: str, visible: str) -> str:
    """An apostrophe keeps a text from being taken for a formula, a number or a date.

    `visible` is the text without its spaces and other characters that draw nothing.
    """
    plain = unicodedata.normalize("NFKC", visible)
    is_number = any(map(str.isdecimal, plain)) and not any(map(str.isalpha, plain))
    return f"'{text}" if is_number or plain.startswith(("=", "+", "-", "@")) else text
