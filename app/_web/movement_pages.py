"""What can be done with a movement that is on a page, and with a job that is still running."""

import json
from io import BytesIO

from flask import Blueprint, abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from movesmith._web.answers import (
    address_of,
    as_answered,
    choose,
    desk,
    job_named,
    page_for,
    shown_by,
)
from movesmith._web.change_settings import posted, settle, settle_pack, with_settings
from movesmith._web.fields import SCORERS, arguments, opening, typed, values_of
from movesmith._web.job_store import night_of
from movesmith._web.movement_view import Shown
from movesmith._web.plan_drawing import LivePlan
from movesmith._web.questions import Export, Repair, Replan
from movesmith._web.replies import document_of
from movesmith._web.saved_evening import as_settings
from movesmith._web.template_helpers import view_asked
from movesmith.formats.registry import FORMATS
from movesmith.models.errors import InputError
from movesmith.models.movement import with_changes

MOVEMENT = "/movements/<key>/<int:index>"
LONGEST_FILE_NAME = 80
SUPERSEDED = "This is not the plan in force. The top of this page leads to the one that is."

pages = Blueprint("movements", __name__)


@pages.get("/jobs/<key>")
def progress(key: str) -> ResponseReturnValue:
    job = job_named(key)
    return {
        "running": job.running,
        "answered": job.answer is not None,
        "seconds": job.seconds_used,
        "doing": job.activity,
    }


@pages.post("/jobs/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    job = job_named(key)
    job.cancel()
    return redirect(address_of(job), 303)


@pages.get(f"{MOVEMENT}/plan")
def plan(key: str, index: int) -> str:
    shown = shown_by(key, index)
    if not (shown.report.valid and shown.fits_a_page):
        abort(404)
    return render_template("plan.html", plan=LivePlan(shown, view_asked(shown)))


def _settled(key: str, index: int, *, for_the_pack: bool) -> Shown:
    """With whatever settings the form holds."""
    shown, given = shown_by(key, index), posted(request.form)
    with desk().nights.editing(night_of(key)) as night:
        settle(night, given, shown)
        if for_the_pack and (stage := night.stage(key)):
            settle_pack(stage.printing, given)
    return shown_by(key, index)


@pages.post(f"{MOVEMENT}/settings")
def settings(key: str, index: int) -> ResponseReturnValue:
    _settled(key, index, for_the_pack=True)
    return "", 204


@pages.post(f"{MOVEMENT}/file")
def file(key: str, index: int) -> ResponseReturnValue:
    if (format := request.form.get("format", "pdf")) not in FORMATS:
        abort(404)
    shown = _settled(key, index, for_the_pack=True)
    if shown.problems and format not in SCORERS:  # whose files hold no names, room or times
        raise InputError(shown.problems[0])
    options = shown.options | arguments(typed(request.form), ["only_changed"])
    if format == "pdf" and not options.get("only_changed"):
        options["parts"] = shown.settings["parts"].split()
    job = desk().jobs.export(Export(shown.movement, format, options | {"allow": shown.allow}))
    if job.problem:
        raise InputError(job.problem)
    title = job_named(key).answer.proposals[index].title
    notices = [*shown.cautions, *job.answer.notices]
    with desk().nights.editing(night_of(key)) as night:
        night.in_play = True
        if night.has_in_force(key, index) or not (night.in_force and night.in_force.source):
            night.choose(key, index, title, in_force=True)  # what is printed is what is played
        else:
            notices.insert(0, SUPERSEDED)
    name = _file_name(shown.movement.name, format)
    response = send_file(BytesIO(job.answer.content), as_attachment=True, download_name=name)
    about = {"name": name, "notices": [*map(opening, notices)]}
    response.headers["Movesmith-File"] = json.dumps(about)
    return response


def _file_name(title: str, format: str) -> str:
    stem = secure_filename(title)[:LONGEST_FILE_NAME].replace("_", "-") or "movement"
    if format == "acblscore":  # which takes only such names
        return f"{stem.replace('-', '')[:8]}.mov".upper()
    return stem + (FORMATS[format].ending or f"-{format}.txt")


@pages.post(f"{MOVEMENT}/repair")
def repair(key: str, index: int) -> ResponseReturnValue:
    shown = as_answered(job_named(key), index)
    values = values_of(shown.limits) | typed({"allow": "on" * bool(shown.allow)})
    return _revise(key, index, Repair(values, document_of(shown.movement)))


@pages.post(f"{MOVEMENT}/replan")
def replan(key: str, index: int) -> ResponseReturnValue:
    shown, form = _settled(key, index, for_the_pack=False), request.form
    columns = (form.getlist(f"wrong_{each}") for each in ("section", "round", "table", "boards"))
    wrong = [row for row in zip(*filter(None, columns), strict=False) if "".join(row).strip()]
    # The movement holds the room and the times. The names stay with the evening.
    before = with_changes(
        shown.movement, entrants=as_answered(job_named(key), index).movement.entrants
    )
    values = with_settings(typed(form), as_settings(shown.room))
    return _revise(key, index, Replan(values, document_of(before), form.getlist("leave"), wrong))


def _revise(key: str, index: int, question: Repair | Replan) -> ResponseReturnValue:
    choose(key, index)
    return redirect(address_of(desk().jobs.begin(night_of(key), question, key)), 303)


@pages.get("/revised/<key>")
def revision(key: str) -> ResponseReturnValue:
    job = job_named(key)
    if not isinstance(question := job.question, Repair | Replan):
        abort(404)
    return page_for(job, "revision.html", replanning=isinstance(question, Replan))
