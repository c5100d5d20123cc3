"""The blueprint that the three view modules of the races share."""

from flask import Blueprint

blueprint = Blueprint("races", __name__, url_prefix="/races")
