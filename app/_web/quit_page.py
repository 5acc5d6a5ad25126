"""Starting twice, and stopping: a running movesmith says that it is there, and can be quit."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.answers import desk
from movesmith._web.ports import STOPPING, mark_of
from movesmith._web.request_guard import is_local

pages = Blueprint("quitting", __name__)


@pages.get("/running")
def running() -> str:
    return STOPPING if desk().quitting.is_set() else mark_of(desk().folder.path)


@pages.post("/quit")
def stop() -> ResponseReturnValue:
    if not is_local():
        abort(403, "movesmith can be quit only on the computer that runs it.")
    if stopped := not desk().folder.trouble or "anyway" in request.form:
        desk().quitting.set()
    return render_template("quit.html", stopped=stopped)
