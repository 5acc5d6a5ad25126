"""The routes by which a running movesmith says that it is there, and is told to quit."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.ports import server_identity
from movesmith._web.request_guard import is_local
from movesmith._web.server_state import state

pages = Blueprint("quit", __name__)


@pages.get("/running")
def running() -> str:
    """Tell a second movesmith whose server this is, where the data folder cannot tell it."""
    return "stopping" if state().quitting.is_set() else server_identity(state().folder.path)


@pages.post("/quit")
def stop() -> ResponseReturnValue:
    """Quit, or ask first if some changes could not be saved."""
    if not is_local():
        abort(403, "movesmith can be quit only on the computer that runs it.")
    may_stop = not state().folder.problem or "anyway" in request.form
    if may_stop:
        state().quitting.set()
    return render_template("quit.html", stopped=may_stop)
