"""The address that leads to a race."""

from functools import lru_cache

from flask import url_for
from markupsafe import Markup

from web.core.render.addresses import Address, full_url


class Invitation(Address):
    @classmethod
    def to(cls, code: str) -> "Invitation":
        return cls(full_url(url_for("races.pages.show", code=code)))

    @property
    def entrance(self) -> str:
        """Where to type the code."""
        return self.typed.rpartition("/")[0]

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.url)


@lru_cache(maxsize=64)  # A lobby is drawn again for each member who joins.
def _qr_code(url: str) -> Markup:
    return Address(url).qr_code
