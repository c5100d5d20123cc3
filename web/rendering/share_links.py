"""Presents a URL for another device to open, as text or as a QR code."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import current_app, request
from markupsafe import Markup

from web import local_network
from web.full_url import full_url

NETWORK_COOKIE = "network"
"""This holds the address that the host chose, on a computer that is on several networks."""


@dataclass(frozen=True)
class ShareLink:
    url: str

    @property
    def typed(self) -> str:
        """Return the URL as a person would type it, without its scheme or query."""
        return self.url.partition("://")[2].partition("?")[0]

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def port(self) -> str:
        _, colon, port = urlsplit(self.url).netloc.rpartition("]")[2].partition(":")
        return colon + port

    @property
    def is_local(self) -> bool:
        name = self.host.removesuffix(".")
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


def build_share_link(path: str) -> ShareLink:
    """Return a link to `path`. With `--share`, an address on the network replaces localhost."""
    link = ShareLink(full_url(path))
    if not (addresses := list_shared_addresses()):
        return link
    chosen = request.cookies.get(NETWORK_COOKIE)
    address = chosen if chosen in addresses else next(iter(addresses))
    return ShareLink(f"http://{address}{link.port}{path}")


def list_shared_addresses() -> dict[str, str]:
    """Return the addresses that can replace localhost. A page opened elsewhere needs none."""
    is_needed = current_app.config["IS_SHARED"] and ShareLink(full_url("")).is_local
    return local_network.list_addresses() if is_needed else {}
