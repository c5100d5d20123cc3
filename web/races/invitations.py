"""The address that leads to a race, its QR code, and whether anyone else can reach it."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import url_for
from markupsafe import Markup


@dataclass(frozen=True)
class Invitation:
    url: str

    @classmethod
    def to(cls, code: str) -> "Invitation":
        return cls(url_for("race_pages.show", code=code, _external=True))

    @property
    def entrance(self) -> str:
        """Where to type the code, as one would type it."""
        return self.url.partition("://")[2].rpartition("/")[0]

    @property
    def port(self) -> str:
        """With its colon, or nothing."""
        _, colon, port = urlsplit(self.url).netloc.rpartition("]")[2].partition(":")
        return colon + port

    @property
    def is_local(self) -> bool:
        name = (urlsplit(self.url).hostname or "").removesuffix(".")
        try:
            address = ip_address(name)
        except ValueError:
            return name.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.url)


@lru_cache(maxsize=64)
def _qr_code(url: str) -> Markup:
    """Black on white in every theme, since some cameras read nothing else."""
    code = segno.make_qr(url, error="m")
    return Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff"))
