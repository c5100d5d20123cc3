"""Serves static files compressed, with a hash in their URLs so that browsers can cache them.

One hash covers the whole folder and comes before the file's path. Relative imports in modules and
style sheets therefore stay inside one version, and no build step has to rewrite them.
"""

import hashlib
import re
from functools import cache
from pathlib import Path
from posixpath import normpath
from typing import Any

import brotli
from flask import Flask, Response, abort, current_app, request, url_for
from flask_compress import Compress

from web.config import ROOT
from web.i18n import _
from web.rate_limits import limiter

FOLDER = ROOT / "static"
# Windows' registry can give scripts the type text/plain, which breaks them, so we list the types.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
_IMPORT = re.compile(rb'^@import "([\w./-]+\.css)";$', re.MULTILINE)
"""Each CSS `@import` is replaced by the sheet that it names, which saves a request."""
_compress_once = cache(brotli.compress)
"""A file is compressed once at Brotli's slowest level, which makes it a quarter smaller."""


def init_app(app: Flask) -> None:
    app.add_url_rule("/static/<string(length=12):version>/<path:path>", "asset", serve)
    app.add_url_rule("/board-size/<int:width>x<int:height>.css", "board_size", serve_board_size)
    functions: Any = {"url": url, "urls": urls}  # Flask's type hint doesn't allow a dict.
    app.add_template_global(functions, "assets")
    app.config.update(COMPRESS_ALGORITHM=["br", "gzip"], COMPRESS_BR_LEVEL=1)
    app.config.update(COMPRESS_MIN_SIZE=1000)
    Compress(app)
    if app.debug:  # Read the files again for each request, so that edits show.
        app.before_request(_read.cache_clear)


def url(path: str) -> str:
    files, version = _read(FOLDER)
    if path not in files:
        raise FileNotFoundError(path)
    return url_for("asset", version=version, path=path)


def urls(folder: str) -> list[str]:
    """Return the URLs of the files in a folder, leaving out its subfolders."""
    files, _version = _read(FOLDER)
    return [url(path) for path in files if path.rpartition("/")[0] == folder]


@limiter.exempt
def serve(version: str, path: str) -> Response:
    files, our_version = _read(FOLDER)
    if path not in files:
        abort(404, _("There is no such file."))
    content, mimetype, headers = files[path], _TYPES[Path(path).suffix], {}
    if mimetype == "text/css":
        content = _IMPORT.sub(
            lambda line: files[normpath(f"{path}/../{line[1].decode()}")], content
        )
    if request.accept_encodings["br"]:
        content, headers["Content-Encoding"] = _compress_once(content), "br"
    # During a deploy, a page may ask for another release's hash. That response must not be cached.
    if version == our_version and not current_app.debug:
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return Response(content, mimetype=mimetype, headers=headers)


@limiter.exempt
def serve_board_size(width: int, height: int) -> Response:
    """Give CSS a board's size before the first paint. The security policy forbids inline styles."""
    board = f'.game[data-width="{width}"][data-height="{height}"]'
    rule = f"{board} {{ --columns: {width}; --rows: {height}; }}"
    return Response(rule, mimetype="text/css", headers={"Cache-Control": "public, max-age=604800"})


@cache
def _read(folder: Path) -> tuple[dict[str, bytes], str]:
    """Return the files by their paths, and the hash of them all."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return files, hashlib.sha256(repr(files).encode()).hexdigest()[:12]
