"""The saved evenings: list, reopen and delete them; change the plan in force, or the room."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._web.answers import GONE, address_of, choose, desk, job_named, night_key
from movesmith._web.change_settings import choose_room, room_uploaded
from movesmith._web.job_store import night_of

pages = Blueprint("evenings", __name__)


@pages.get("/evenings")
def every_one() -> str:
    return render_template("evenings.html")


@pages.get("/evenings/<key>")
def carry_on(key: str) -> ResponseReturnValue:
    night = desk().nights.get(night_key(key))
    return stage(night.latest.key) if night.stages else abort(410, GONE)


@pages.post("/evenings/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    desk().jobs.abandon(night_key(key))
    desk().nights.delete(key)
    return redirect(url_for(".every_one"), 303)


@pages.post("/evenings/<key>/room")
def room(key: str) -> ResponseReturnValue:
    listed = room_uploaded(request.files["room_file"])
    with desk().nights.editing(night_key(key)) as night:
        choose_room(night, listed)
    return "", 204


@pages.get("/stages/<key>")
def stage(key: str) -> ResponseReturnValue:
    """Its own page, with the movement that was chosen there, unless another is asked for."""
    job = job_named(key)
    held = desk().nights.get(night_of(key)).stage(key)
    shown = request.args.get("show", held.chosen + 1 if held else 1, type=int)
    return redirect(address_of(job, shown - 1), 303)


@pages.get("/stages/<key>/<int:index>")
def alternative(key: str, index: int) -> ResponseReturnValue:
    """It leads on, so that the browser's Back never comes here to choose again."""
    choose(key, index)
    return stage(key)


@pages.post("/stages/<key>/<int:index>/use")
def use(key: str, index: int) -> ResponseReturnValue:
    """Make it the plan in force. To do so with the one before a re-plan is to undo that."""
    choose(key, index, in_force=True)
    return stage(key)
