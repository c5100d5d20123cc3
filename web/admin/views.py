"""Routes for signing in and out and for the overview, and the check that protects all of /admin."""

from flask import abort, current_app, request, url_for
from flask.typing import ResponseReturnValue

from models import db
from web import rate_limits
from web.admin import (  # noqa: F401 (importing a view module adds its routes)
    auth,
    maintenance_views,
    moderation_views,
    restore,
    restore_views,
    site_status,
)
from web.admin.blueprint import blueprint as blueprint
from web.admin.moderation_lists import load_lists
from web.config import VERSION
from web.htmx import page_or_fragment, see_other
from web.i18n import _
from web.queries.games import allow_scored_games


@blueprint.before_app_request
def require_operator() -> ResponseReturnValue | None:
    """Refuse anyone but the operator beneath /admin. Checking the path covers every route there."""
    if not f"{request.path}/".startswith(f"{auth.PATH}/"):
        return None
    if not current_app.config["ADMIN_TOKEN"]:
        abort(404, _("There is no page at this address."))
    if request.endpoint in ("admin.show", "admin.sign_in"):
        return None
    if not auth.is_operator():
        return _render_forbidden(_("Only the operator may do this. Sign in first."))
    allow_scored_games()
    return None


@blueprint.get("")
def show() -> str:
    if not auth.is_operator():
        return page_or_fragment("admin/sign_in.html", "admin/_sign_in.html")
    database, route = site_status.describe_database(), site_status.describe_request()
    return page_or_fragment(
        "admin/page.html",
        "admin/_overview.html",
        lists=load_lists(),
        version=VERSION,
        database=database,
        route=route,
        warnings=list(site_status.generate_warnings(database, route)),
        days=site_status.count_daily_activity(),
        saved_databases=restore.list_saved_databases(db.engine.url),
        restore_consequences=restore.CONSEQUENCES,
    )


@blueprint.post("")
def sign_in() -> ResponseReturnValue:
    token = request.form.get("token", "")
    is_wrong = not auth.is_admin_token(token)
    rate_limits.limit_guesses("admin token", token, is_wrong=is_wrong)
    if is_wrong:
        return _render_forbidden(_("That is not this site’s token."))
    return auth.start_sign_in(see_other(url_for("admin.show")))


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    return auth.end_sign_in(see_other(url_for("admin.show")))


def _render_forbidden(message: str) -> ResponseReturnValue:
    page = page_or_fragment("admin/sign_in.html", "shared/_error_message.html", message=message)
    return page, 403
