"""The screen during play."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from movesmith._web.tonight.screen import render_screen, screen_asked_for

pages = Blueprint("play", __name__)


@pages.get("/play")
def page() -> ResponseReturnValue:
    return render_screen("play", screen_asked_for())
