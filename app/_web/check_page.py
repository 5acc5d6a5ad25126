"""The page that checks pasted text or a dropped file."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.answers import address_of, blank_night, desk, job_named, night_key, page_for
from movesmith._web.change_settings import posted, settle, uploaded, with_settings
from movesmith._web.fields import Values, typed
from movesmith._web.job_store import BusyError
from movesmith._web.questions import Check
from movesmith._web.saved_evening import Night
from movesmith.models.errors import message_of

NOTHING = "there is nothing to check yet. Paste a movement into the box, or choose a file."

pages = Blueprint("checking", __name__)


@pages.get("/check")
def page() -> str:
    return render_template("check.html", night=blank_night(), values={}, text="")


@pages.post("/check")
def ask() -> ResponseReturnValue:
    """A new file comes first. The file checked last is kept, unless its text was edited."""
    values, text = typed(request.form), request.form.get("text", "")
    values.pop("text", None)
    values |= {"kind": request.args["kind"]} if "kind" in request.args else {}
    upload, earlier = request.files.get("file"), desk().jobs.get(values.pop("again", ""))
    key = night_key(values.pop("evening", None))
    if upload and any(each.has_movement for each in desk().nights.get(key).stages):
        key = night_key(None)  # another file is another event, with other names
    with desk().nights.editing(key) as night:
        settle(night, posted(request.form))
    values = with_settings(values, night.settings())
    if upload:
        name, content = uploaded(upload)
        question = Check(values, content, name)
    elif earlier and isinstance(last := earlier.question, Check) and _unchanged(text, last.text):
        question = Check(values, last.content, last.file)
    elif text.strip():
        question = Check(values, text.encode("utf-8-sig"))  # the mark spares a guess
    else:
        return _refused(night, values, "", NOTHING), 400
    try:
        index = request.args.get("show", 1, type=int) - 1
        return redirect(address_of(desk().jobs.begin(key, question), index), 303)
    except BusyError as error:
        return _refused(night, values, text, message_of(error)), 503


def _refused(night: Night, values: Values, text: str, problem: str) -> str:
    return render_template("check.html", night=night, values=values, text=text, problem=problem)


def _unchanged(text: str, before: str) -> bool:
    return text.strip().splitlines() == before.strip().splitlines()


@pages.get("/check/<key>")
def verdict(key: str) -> ResponseReturnValue:
    job = job_named(key)
    if not isinstance(question := job.question, Check):
        abort(404)
    return page_for(job, "check.html", values=question.values, text=question.text)
