"""An address that is handed to another device, as text or as a QR code."""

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
        """As one would type it, without its query."""
        return self.url.partition("://")[2].partition("?")[0]

    @property
    def port(self) -> str:
        """With its colon, or nothing."""
        _, colon, port = urlsplit(self.url).netloc.rpartition("]")[2].partition(":")
        return colon + port

    @property
    def is_local(self) -> bool:
        """Whether only this computer can open it."""
        name = (urlsplit(self.url).hostname or "").removesuffix(".")
        try:
            address = ip_address(name)
        except ValueError:
            return name.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified

    @property
    def qr_code(self) -> Markup:
        """Black on white in every theme, since some cameras read nothing else."""
        code = segno.make_qr(self.url, error="m")
        return Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff"))
