"""The routes that list, reopen and delete evenings, and change the plan in force or the room."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import (
    NO_SUCH_ANSWER,
    address_of,
    find_evening,
    find_job,
    require_evening_key,
)
from movesmith._web.answers import choose_movement
from movesmith._web.change_settings import choose_room
from movesmith._web.job_store import evening_key_of
from movesmith._web.server_state import state
from movesmith._web.uploads import read_room_upload

pages = Blueprint("evenings", __name__)


@pages.get("/evenings")
def list_all() -> str:
    return render_template("evenings.html")


@pages.get("/evenings/<key>")
def carry_on(key: str) -> ResponseReturnValue:
    evening = find_evening(key)
    if not evening.stages:
        abort(410, NO_SUCH_ANSWER)
    return open_stage(evening.latest.key)


@pages.post("/evenings/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    require_evening_key(key)
    state().jobs.abandon(key)
    state().evenings.delete(key)
    return redirect(url_for(".list_all"), 303)


@pages.post("/evenings/<key>/room")
def upload_room(key: str) -> ResponseReturnValue:
    room = read_room_upload(request.files["room_file"])
    with state().evenings.editing(require_evening_key(key)) as evening:
        choose_room(evening, room)
    return "", 204


@pages.get("/stages/<key>")
def open_stage(key: str) -> ResponseReturnValue:
    """Lead to the stage's page, with the movement chosen there unless another is asked for."""
    job = find_job(key)
    stage = state().evenings.get(evening_key_of(key)).stage(key)
    chosen = stage.chosen if stage else 0
    number = request.args.get("show", chosen + 1, type=int)
    return redirect(address_of(job, number - 1), 303)


@pages.get("/stages/<key>/<int:index>")
def choose(key: str, index: int) -> ResponseReturnValue:
    """Choose a movement and lead on, so that the browser's Back never chooses it again."""
    choose_movement(key, index)
    return open_stage(key)


@pages.post("/stages/<key>/<int:index>/use")
def put_in_force(key: str, index: int) -> ResponseReturnValue:
    """Make it the plan in force. To do so with the one before a re-plan is to undo that."""
    choose_movement(key, index, in_force=True)
    return open_stage(key)
