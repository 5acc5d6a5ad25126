"""The page that checks pasted text or a dropped file, and asks about whatever it cannot read."""

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import address_of, evening_for_empty_form, find_evening, find_job
from movesmith._web.answers import render_job
from movesmith._web.change_settings import change_settings, limits_with_settings
from movesmith._web.check_again import next_question
from movesmith._web.checked_document import question_of, reading_of
from movesmith._web.document_view import DocumentView
from movesmith._web.fields import ABOUT_THE_FILE, CHECK_FORM, Values, boxes_in
from movesmith._web.forms import every_box, without_blanks
from movesmith._web.job import Job
from movesmith._web.job_store import BusyError
from movesmith._web.questions import Check, as_content
from movesmith._web.replies import reply_to_check
from movesmith._web.saved_evening import SavedEvening, new_evening_key
from movesmith._web.server_state import state
from movesmith._web.uploads import read_upload
from movesmith.models.errors import message_of
from movesmith.models.reading import Reading

NOTHING_TO_CHECK = "there is nothing to check yet. Paste a movement into the box, or choose a file."

pages = Blueprint("check", __name__)


@pages.get("/check")
def page() -> str:
    return _render_form(evening_for_empty_form(), {})


@pages.post("/check")
def ask() -> ResponseReturnValue:
    """Check a new file; or else the document checked last, with any corrections; or the text."""
    text = request.form.get("text", "")
    upload = request.files.get("file")
    earlier = state().jobs.get(request.form.get("again", ""))
    if earlier and not isinstance(earlier.question, Check):
        earlier = None
    key = request.form.get("evening") or new_evening_key()
    stages = find_evening(key).stages
    if upload and any(stage.has_movement for stage in stages):
        key = new_evening_key()  # another file is another event, with other names
    with state().evenings.editing(key) as evening:
        change_settings(evening, every_box(request.form))
    values = limits_with_settings(_values_on_form(), evening.settings())

    index = 0
    if upload:
        name, content = read_upload(upload)
        if earlier:
            values = _without_answers_about(earlier, values)
        question = Check(values, content, name)
    elif earlier:
        question = next_question(earlier, values, request.form)
        index = max(request.form.get("show", 1, type=int), 1) - 1
    elif text.strip():
        question = Check(values, as_content(text))
    else:
        return _render_form(evening, values, NOTHING_TO_CHECK), 400
    try:
        job = state().jobs.begin(key, question)
    except BusyError as error:  # the question is kept, so that it can be asked again as it is
        refusal = reply_to_check(Reading(entries=(), problem=message_of(error)), [])
        job = state().jobs.begin(key, question, answer=refusal)
    return redirect(address_of(job, index), 303)


def _values_on_form() -> Values:
    """Return the boxes under "More limits". An answer given beside a refusal overrides its box."""
    form = without_blanks(request.form)
    values = {name: form[name] for name in (*boxes_in(CHECK_FORM), "entry_list") if name in form}
    for name in ABOUT_THE_FILE:
        if answer := form.get(f"asked_{name}"):
            values[name] = answer
    if "kind" in request.args:  # from the buttons that ask whether it is for teams or pairs
        values["kind"] = request.args["kind"]
    return values


def _without_answers_about(earlier: Job, values: Values) -> Values:
    """Return the values without those that were said of the last document, and not of this."""
    before = question_of(earlier).values
    return {
        name: text
        for name, text in values.items()
        if name not in ABOUT_THE_FILE or text != before.get(name)
    }


@pages.get("/check/<key>")
def verdict(key: str) -> ResponseReturnValue:
    job = _find_check(key)

    def document_beside(index: int) -> DocumentView:
        return DocumentView(job, index, request.args.get("line", type=int))

    values = question_of(job).values
    return render_job(job, "check.html", values=values, document_beside=document_beside)


@pages.get("/check/<key>/pictures/<int:number>")
def picture(key: str, number: int) -> Response:
    """Send the picture of a page that was photographed or scanned."""
    jpeg = reading_of(_find_check(key)).pictures.get(str(number))
    if not jpeg:
        abort(404)
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


def _find_check(key: str) -> Job:
    job = find_job(key)
    if not isinstance(job.question, Check):
        abort(404)
    return job


def _render_form(evening: SavedEvening, values: Values, problem: str = "") -> str:
    return render_template("check.html", evening=evening, values=values, problem=problem)
