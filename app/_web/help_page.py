"""Serve the manual, so that it can be read with no network, and lead each screen to its part."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.manual import CONTENTS, help_address, manual_files, render

pages = Blueprint("help", __name__)

# The part of the manual that is about each screen, by the name of the screen's blueprint.
TOPICS = {
    "before": "first-evening.md#before-play",
    "room": "first-evening.md#the-room",
    "play": "first-evening.md#during-play",
    "mishaps": "when-things-go-wrong.md",
    "files": "first-evening.md#the-scoring-program",
    "history": "first-evening.md#changing-your-mind",
    "club": "first-evening.md#set-up-your-club",
    "check": "checking-the-cards.md",
    "builder": "builder.md#the-builder",
    "editor": "builder.md#the-editor",
    "swiss": "running-a-swiss.md",
}


@pages.app_template_global()
def help_for_this_screen() -> str:
    return help_address(TOPICS.get(request.blueprint or "", CONTENTS))


@pages.get("/help", strict_slashes=False)
def contents() -> ResponseReturnValue:
    return page(CONTENTS)


@pages.get("/help/<name>")
def page(name: str) -> ResponseReturnValue:
    """Return a page or a picture. The name is only looked up, and is never joined to a path."""
    known = manual_files()
    found = known.get(name) or known.get(f"{name}.md")
    if found is None:
        abort(404)
    if name.endswith(".png"):
        return Response(found.read_bytes(), mimetype="image/png")
    return render_template("help.html", page=render(found.read_text(encoding="utf-8")))
