"""The page that checks pasted text or a dropped file."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.fields import typed
from movesmith._web.jobs import BusyError
from movesmith._web.lookup import address_of, job_named, jobs, page_for
from movesmith._web.questions import Check
from movesmith.formats.files import LARGEST_FILE

NOTHING = "there is nothing to check yet. Paste a movement into the box, or choose a file."

pages = Blueprint("checking", __name__)


@pages.get("/check")
def page() -> str:
    return render_template("check.html", values={}, text="")


@pages.post("/check")
def ask() -> ResponseReturnValue:
    """A new file comes before the text in the box, and that before the file checked last."""
    values, text = typed(request.form), request.form.get("text", "")
    values.pop("text", None)
    upload, earlier = request.files.get("file"), jobs().get(values.pop("again", ""))
    if upload and upload.filename:
        question = Check(values, upload.read(LARGEST_FILE + 1), upload.filename[-120:])
    elif text.strip():
        question = Check(values, text.encode("utf-8-sig"))  # the mark spares a guess
    elif earlier and isinstance(earlier.question, Check) and earlier.question.file:
        question = Check(values, earlier.question.content, earlier.question.file)
    else:
        return render_template("check.html", values=values, text="", problem=NOTHING), 400
    try:
        return redirect(address_of(jobs().start(question)), 303)
    except BusyError as error:
        return render_template("check.html", values=values, text=text, problem=str(error)), 503


@pages.get("/check/<key>")
def verdict(key: str) -> ResponseReturnValue:
    job = job_named(key)
    if not isinstance(question := job.question, Check):
        abort(404)
    text = "" if question.file else question.content.decode("utf-8-sig")
    return page_for(job, "check.html", values=question.values, text=text)
