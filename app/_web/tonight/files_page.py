"""The screen of files, and the downloads of the plan in force."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from movesmith._web.downloads import download_of
from movesmith._web.server_state import state
from movesmith._web.tonight.screen import render_screen, screen_asked_for, screen_of
from movesmith._web.tonight.steps import end_step, game_of
from movesmith.models.errors import InputError

pages = Blueprint("files", __name__)


@pages.get("/files")
def page() -> ResponseReturnValue:
    """Show the files of one session, which is the one being played unless another is asked for."""
    screen = screen_asked_for()
    session = request.args.get("session", screen.session, type=int)
    if not (screen.view and screen.session and 1 <= session <= screen.view.movement.sessions):
        session = 0  # which stands for the whole event
    return render_screen("files", screen, session=session)


@pages.post("/evenings/<key>/file")
def download(key: str) -> ResponseReturnValue:
    """Send a file of the plan that is in force now, whichever page asks for it."""
    screen = screen_of(key)
    if screen.problem:
        raise InputError(screen.problem)
    if not screen.view:
        raise InputError("there is no movement yet, and so nothing to print.")
    notices = []
    if request.form.get("plan", screen.game.state.plan) != screen.game.state.plan:
        notices.append("The plan has changed since this page was opened. This is the new one.")
    response = download_of(screen.view, notices)
    if screen.is_open and request.form.get("format", "pdf") == "pdf":
        with state().evenings.editing(key) as evening:
            game_of(evening).printed = screen.game.state.plan
            game_of(evening).printed_with = screen.paper_checksum
            end_step(game_of(evening))  # so that Undo can come back to what was printed
    return response
