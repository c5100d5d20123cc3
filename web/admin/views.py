"""Signing in and out, the operator's page, and the guard of everything beneath it."""

from flask import Blueprint, abort, current_app, request, url_for
from flask.typing import ResponseReturnValue

from models import db
from web import rate_limits
from web.admin import maintenance_views, moderation_views, restore, restore_views, site_status
from web.admin import sign_in as access
from web.admin.moderation_lists import chosen_lists
from web.config import VERSION
from web.htmx import page_or_fragment, see_other
from web.i18n import _

blueprint = Blueprint("admin", __name__, url_prefix=access.PATH)
blueprint.register_blueprint(moderation_views.blueprint)
blueprint.register_blueprint(maintenance_views.blueprint)
blueprint.register_blueprint(restore_views.blueprint)


@blueprint.before_app_request
def guard() -> ResponseReturnValue | None:
    """It goes by the path, so that no route beneath it can be left out."""
    if not f"{request.path}/".startswith(f"{access.PATH}/"):
        return None
    if not current_app.config["ADMIN_TOKEN"]:
        abort(404, _("There is no page at this address."))
    if request.endpoint in ("admin.show", "admin.sign_in") or access.is_operator():
        return None
    return _refusal(_("Only the operator may do this. Sign in first."))


@blueprint.get("", strict_slashes=False)
def show() -> str:
    if not access.is_operator():
        return page_or_fragment("admin/sign_in.html", "admin/_sign_in.html")
    database, route = site_status.describe_database(), site_status.describe_route()
    return page_or_fragment(
        "admin/page.html",
        "admin/_overview.html",
        lists=chosen_lists(),
        version=VERSION,
        database=database,
        route=route,
        warnings=list(site_status.warnings(database, route)),
        days=site_status.count_days(),
        saved_databases=restore.saved_databases(db.engine.url),
        restore_consequences=restore.CONSEQUENCES,
    )


@blueprint.post("")
def sign_in() -> ResponseReturnValue:
    token = request.form.get("token", "")
    is_wrong = not access.is_token(token)
    rate_limits.count_guess("admin token", token, is_wrong=is_wrong)
    if is_wrong:
        return _refusal(_("That is not this site’s token."))
    return access.give_cookie(see_other(url_for("admin.show")))


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    return access.end_sign_in(see_other(url_for("admin.show")))


def _refusal(message: str) -> ResponseReturnValue:
    return page_or_fragment(
        "admin/sign_in.html", "shared/_error_message.html", message=message
    ), 403
