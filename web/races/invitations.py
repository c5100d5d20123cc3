"""The address that leads to a race."""

from flask import url_for

from web.core.render.addresses import Address


class Invitation(Address):
    @classmethod
    def to(cls, code: str) -> "Invitation":
        return cls(url_for("race_pages.show", code=code, _external=True))

    @property
    def entrance(self) -> str:
        """Where to type the code."""
        return self.typed.rpartition("/")[0]
