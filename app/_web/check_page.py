"""The page that checks pasted text or a dropped file, and asks about whatever it cannot read."""

from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import address_of, find_job
from movesmith._web.answers import render_job
from movesmith._web.check_again import next_question
from movesmith._web.checked_document import question_of, reading_of
from movesmith._web.document_view import DocumentView
from movesmith._web.fields import ABOUT_THE_FILE, CHECK_FORM, Values, boxes_in
from movesmith._web.forms import without_blanks
from movesmith._web.job import Job
from movesmith._web.job_store import BusyError, evening_key_of
from movesmith._web.questions import Check, as_content
from movesmith._web.replies import reply_to_check
from movesmith._web.saved_evening import new_evening_key, room_of
from movesmith._web.server_state import state
from movesmith._web.uploads import read_room_upload, read_upload
from movesmith.models.errors import message_of
from movesmith.models.limits import DISTANCES
from movesmith.models.reading import Reading

NOTHING_TO_CHECK = "there is nothing to check yet. Paste a movement into the box, or choose a file."

pages = Blueprint("check", __name__)


@pages.get("/check")
def page() -> str:
    return _render_form({})


@pages.post("/check")
def ask() -> ResponseReturnValue:
    """Check a new file; or else the document checked last, with any corrections; or the text."""
    text = request.form.get("text", "")
    upload = request.files.get("file")
    earlier = state().jobs.get(request.form.get("again", ""))
    if earlier and not isinstance(earlier.question, Check):
        earlier = None
    # Another file is another evening, and a correction stays with the document that it corrects.
    key = evening_key_of(earlier.key) if earlier and not upload else new_evening_key()
    values = _values_on_form()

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
        return _render_form(values, NOTHING_TO_CHECK), 400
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
    if room_file := request.files.get("room_file"):
        values["room"] = read_room_upload(room_file)
    # A limit that needs a room or a start has the club's, unless the form gives one.
    club = state().club.settings()
    if room_of(club) and not values.keys().isdisjoint(DISTANCES):
        values.setdefault("room", room_of(club))
    if "start" in club and "finish" in values:
        values.setdefault("start", club["start"])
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


def _render_form(values: Values, problem: str = "") -> str:
    return render_template("check.html", values=values, problem=problem)
