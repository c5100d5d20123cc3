from flask import Blueprint

blueprint = Blueprint("races", __name__, url_prefix="/races")
