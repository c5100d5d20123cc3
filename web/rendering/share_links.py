"""Presents a URL for another device to open, as text or as a QR code."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from markupsafe import Markup


@dataclass(frozen=True)
class ShareLink:
    url: str

    @property
    def typed(self) -> str:
        """Return the URL as a person would type it, without its scheme or query."""
        return self.url.partition("://")[2].partition("?")[0]

    @property
    def port(self) -> str:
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
        """Return an SVG that is black on white in every theme, as some cameras need."""
        code = segno.make_qr(self.url, error="m")
        return Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff"))
