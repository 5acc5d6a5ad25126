"""The Flask application: its guards, its templates' helpers, and its error pages."""

import mimetypes
from collections.abc import Sequence

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from movesmith._web import (
    check_page,
    club_page,
    design_page,
    evening_pages,
    movement_pages,
    quit_page,
    swiss_page,
    template_helpers,
)
from movesmith._web.answers import Desk, in_the_way
from movesmith._web.fields import opening
from movesmith._web.job import INTERNAL_ERROR, Job
from movesmith._web.job_store import BusyError
from movesmith._web.request_guard import Listener, with_headers
from movesmith.formats.files import LARGEST_FILE, TOO_LARGE
from movesmith.models.errors import InputError, message_of

LARGEST_REQUEST = 2 * LARGEST_FILE + 100_000  # a file, text in the box too, and the other boxes
PLAINLY = {
    404: "There is no such page. Check the address.",
    405: "This page cannot be opened directly.",
    413: TOO_LARGE,
    500: INTERNAL_ERROR,
}


def application(listener: Listener, desk: Desk) -> Flask:
    # Windows takes these from its registry, where other programs may have changed them.
    for kind, ending in ("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg"):
        mimetypes.add_type(kind, ending)
    app = Flask("movesmith._web")
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_REQUEST)
    app.extensions["desk"] = desk
    template_helpers.install(app.jinja_env)
    app.before_request(listener.refuse_strangers)
    app.before_request(desk.folder.flush)
    app.after_request(with_headers)
    app.register_error_handler(HTTPException, _refused)
    app.register_error_handler(InputError, _unusable)
    for module in (
        design_page,
        check_page,
        movement_pages,
        swiss_page,
        club_page,
        evening_pages,
        quit_page,
    ):
        app.register_blueprint(module.pages)
    return app


def _refused(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    return _error(PLAINLY.get(code, error.description or ""), code)


def _unusable(error: InputError) -> ResponseReturnValue:
    return _error(
        message_of(error), 503 if isinstance(error, BusyError) else 400, in_the_way(error)
    )


def _error(message: str, code: int, busy: Sequence[Job] = ()) -> ResponseReturnValue:
    """The page's scripts, and strangers, get only the words."""
    if code == 403 or request.accept_mimetypes.best == "text/plain":
        return opening(message), code, {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("error.html", problem=message, busy=busy), code
