from flask import Blueprint

from web.admin import auth

blueprint = Blueprint("admin", __name__, url_prefix=auth.PATH)
