"""The blueprint that the admin's view modules share."""

from flask import Blueprint

from web.admin import auth

blueprint = Blueprint("admin", __name__, url_prefix=auth.PATH)
