"""Put the Flask application together: its routes, its guards and its error pages."""

import mimetypes
from collections.abc import Sequence

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from movesmith._web import (
    check_page,
    club_page,
    help_page,
    movement_pages,
    proof_download,
    quit_page,
    swiss_page,
    template_helpers,
)
from movesmith._web.answers import searches_in_the_way
from movesmith._web.entering import builder_page, editor_page
from movesmith._web.fields import page_sentence
from movesmith._web.job import INTERNAL_ERROR, Job
from movesmith._web.job_store import BusyError
from movesmith._web.request_guard import RequestGuard, add_security_headers
from movesmith._web.server_state import ServerState
from movesmith._web.stale_pages import NeedsConsentError, page_that_asks
from movesmith._web.tonight import (
    before_page,
    files_page,
    history_page,
    mishap_page,
    play_page,
    room_page,
)
from movesmith.formats.files import LARGEST_FILE, LARGEST_SCAN, TOO_LARGE
from movesmith.models.errors import InputError, message_of

LARGEST_FORM = 2 * LARGEST_FILE + 100_000  # the text in the box, and the other boxes
LARGEST_REQUEST = LARGEST_SCAN + LARGEST_FORM
HTTP_ERROR_MESSAGES = {
    404: "There is no such page. Check the address.",
    405: "This page cannot be opened directly.",
    413: TOO_LARGE,
    500: INTERNAL_ERROR,
}
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
PAGES = (
    before_page,
    play_page,
    mishap_page,
    files_page,
    room_page,
    history_page,
    check_page,
    builder_page,
    editor_page,
    movement_pages,
    proof_download,
    swiss_page,
    club_page,
    help_page,
    quit_page,
)


def create_application(guard: RequestGuard, state: ServerState) -> Flask:
    # Windows takes these from its registry, where other programs may have changed them.
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app = Flask("movesmith._web")
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=LARGEST_FORM)
    app.extensions["state"] = state
    template_helpers.install(app.jinja_env)
    app.before_request(guard.refuse_strangers)
    app.before_request(state.folder.flush)
    app.after_request(add_security_headers)
    app.register_error_handler(HTTPException, _on_http_error)
    app.register_error_handler(InputError, _on_input_error)
    app.register_error_handler(NeedsConsentError, page_that_asks)
    for module in PAGES:
        app.register_blueprint(module.pages)
    return app


def _on_http_error(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    return _error_page(HTTP_ERROR_MESSAGES.get(code, error.description or ""), code)


def _on_input_error(error: InputError) -> ResponseReturnValue:
    code = 503 if isinstance(error, BusyError) else 400
    return _error_page(message_of(error), code, searches_in_the_way(error))


def _error_page(message: str, code: int, busy: Sequence[Job] = ()) -> ResponseReturnValue:
    """Return a page with the message. The page's scripts, and strangers, get only the words."""
    if code == 403 or request.accept_mimetypes.best == "text/plain":
        return page_sentence(message), code, {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("error.html", problem=message, busy=busy), code
