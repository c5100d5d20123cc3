"""Reading the Host header.

Werkzeug takes a name with an underscore for no name, though browsers and LANs allow one. With a
name that it can't encode it builds no addresses at all, not even those on an error page.
"""

from collections.abc import Callable
from functools import partial

from flask import Flask, Request
from werkzeug.exceptions import BadRequest
from werkzeug.routing import MapAdapter
from werkzeug.sansio.utils import host_is_trusted

from game.messages import msg
from web.core.http.early_refusals import refuse

_LONGEST_NAME = 253
_LONGEST_LABEL = 63


def init_app(app: Flask) -> None:
    app.create_url_adapter = partial(_bind, app.create_url_adapter)  # type: ignore[method-assign]


def _bind(
    create_adapter: Callable[[Request | None], MapAdapter | None], request: Request | None
) -> MapAdapter | None:
    if request is None:
        return create_adapter(None)
    host = request.environ.get("HTTP_HOST", "")
    if host and not _is_valid(host):
        why = msg("The request's Host header is not a host name.")
        refuse(request.environ, BadRequest(), why)
        host = request.environ["HTTP_HOST"] = "localhost"
    adapter = create_adapter(request)
    if adapter and "_" in host:
        usual_port = ":443" if request.is_secure else ":80"
        request.host = adapter.server_name = host.lower().removesuffix(usual_port)
    return adapter


def _is_valid(host: str) -> bool:
    name = host.partition(":")[0].removesuffix(".")
    return (
        host_is_trusted(host.replace("_", "-"))
        and len(name) <= _LONGEST_NAME
        and all(0 < len(label) <= _LONGEST_LABEL for label in name.split("."))
    )
