"""Static files, compressed, and cached for good under an address that holds their hash.

One hash covers the whole folder and stands before the file's path. Relative imports in modules and
style sheets therefore stay inside one version, and no build step has to rewrite them.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from typing import cast

import brotli
from flask import Flask, Response, abort, current_app, g, request, url_for
from flask_compress import Compress
from werkzeug.local import LocalProxy

from web.core.config import ROOT
from web.core.http.limits import limiter
from web.core.render.languages import _

# Named here because the Windows registry can call a script plain text, which stops ES modules.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";$', re.MULTILINE)
"""Such a line is replaced by its sheet, which saves a request and compresses better."""
_WORTH_COMPRESSING = 1000


@dataclass(frozen=True)
class Assets:
    files: dict[str, tuple[bytes, str]]
    version: str

    @classmethod
    def read(cls) -> "Assets":
        folder = ROOT / "static"
        files = {
            path.relative_to(folder).as_posix(): (path.read_bytes(), _TYPES[path.suffix])
            for path in sorted(folder.rglob("*"))
            if path.suffix in _TYPES
        }
        return cls(files, hashlib.sha256(repr(files).encode()).hexdigest()[:12])

    def url(self, path: str) -> str:
        if path not in self.files:
            raise FileNotFoundError(path)
        return url_for("asset", version=self.version, path=path)

    def urls(self, folder: str) -> list[str]:
        """The addresses of the files right inside a folder."""
        return [self.url(path) for path in self.files if path.rpartition("/")[0] == folder]

    def serve(self, version: str, path: str) -> Response:
        if path not in self.files:
            abort(404, _("There is no such file."))
        content, mimetype = self.files[path]
        if mimetype == "text/css":
            content = _IMPORT.sub(lambda line: self.files[f"css/{line[1].decode()}"][0], content)
        response = Response(content, mimetype=mimetype)
        if request.accept_encodings["br"]:
            response.data, response.content_encoding = _packed(content), "br"
        # During a deploy a page can ask for another release's files. Those mustn't be kept.
        if version == self.version and not current_app.debug:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        return response


@cache
def _packed(content: bytes) -> bytes:
    """Files are worth the slowest, tightest compression, since it is done once."""
    return bytes(brotli.compress(content))


def init_app(app: Flask) -> None:
    at_start = Assets.read()

    def current() -> Assets:
        """While debugging, each request reads the files again, so an edit gets a new address."""
        if not app.debug:
            return at_start
        if "assets" not in g:
            g.assets = Assets.read()
        return cast(Assets, g.assets)

    @app.get("/static/<string(length=12):version>/<path:path>")
    @limiter.exempt
    def asset(version: str, path: str) -> Response:
        return current().serve(version, path)

    app.jinja_env.globals["assets"] = LocalProxy(current)
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=1,
        COMPRESS_MIN_SIZE=_WORTH_COMPRESSING,
    )
    Compress(app)
