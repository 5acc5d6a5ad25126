"""The page that checks pasted text or a dropped file."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import address_of, evening_for_empty_form, find_evening, find_job
from movesmith._web.answers import render_job
from movesmith._web.change_settings import change_settings, limits_with_settings
from movesmith._web.fields import Values
from movesmith._web.forms import every_box, without_blanks
from movesmith._web.job_store import BusyError
from movesmith._web.questions import Check
from movesmith._web.saved_evening import SavedEvening, new_evening_key
from movesmith._web.server_state import state
from movesmith._web.uploads import read_upload
from movesmith.models.errors import message_of

NOTHING_TO_CHECK = "there is nothing to check yet. Paste a movement into the box, or choose a file."

pages = Blueprint("check", __name__)


@pages.get("/check")
def page() -> str:
    return _render_form(evening_for_empty_form(), {}, "")


@pages.post("/check")
def ask() -> ResponseReturnValue:
    """Check a new file; or else the file checked last, unless its text was edited; or the text."""
    text = request.form.get("text", "")
    upload = request.files.get("file")
    values = without_blanks(request.form)
    values.pop("text", None)
    if "kind" in request.args:  # from the buttons that ask whether it is for teams or pairs
        values["kind"] = request.args["kind"]
    earlier = state().jobs.get(values.pop("again", ""))
    key = values.pop("evening", "") or new_evening_key()
    stages = find_evening(key).stages
    if upload and any(stage.has_movement for stage in stages):
        key = new_evening_key()  # another file is another event, with other names
    with state().evenings.editing(key) as evening:
        change_settings(evening, every_box(request.form))
    values = limits_with_settings(values, evening.settings())

    last = earlier.question if earlier else None
    if upload:
        name, content = read_upload(upload)
        question = Check(values, content, name)
    elif isinstance(last, Check) and _same_lines(text, last.text):
        question = Check(values, last.content, last.file)
    elif text.strip():
        question = Check(values, text.encode("utf-8-sig"))  # the mark spares a guess
    else:
        return _render_form(evening, values, "", NOTHING_TO_CHECK), 400
    try:
        job = state().jobs.begin(key, question)
    except BusyError as error:
        return _render_form(evening, values, text, message_of(error)), 503
    return redirect(address_of(job, request.args.get("show", 1, type=int) - 1), 303)


@pages.get("/check/<key>")
def verdict(key: str) -> ResponseReturnValue:
    job = find_job(key)
    if not isinstance(job.question, Check):
        abort(404)
    return render_job(job, "check.html", values=job.question.values, text=job.question.text)


def _render_form(evening: SavedEvening, values: Values, text: str, problem: str = "") -> str:
    return render_template("check.html", evening=evening, values=values, text=text, problem=problem)


def _same_lines(text: str, before: str) -> bool:
    return text.strip().splitlines() == before.strip().splitlines()
