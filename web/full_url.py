from flask import request


def full_url(path: str) -> str:
    """Return a path's absolute URL. Werkzeug's own would drop a host name with an underscore."""
    return f"{request.scheme}://{request.host or request.headers.get('Host', '')}{path}"
