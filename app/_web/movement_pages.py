"""The routes that act on a movement that is on a page, or on a job that is still running."""

import json
from io import BytesIO

from flask import Blueprint, abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from movesmith._web.addresses import address_of, find_job
from movesmith._web.answers import choose_movement, current_view, original_view, render_job
from movesmith._web.change_settings import (
    change_pack_settings,
    change_settings,
    limits_with_settings,
)
from movesmith._web.fields import SCORERS, page_sentence
from movesmith._web.forms import every_box, parse_options, values_of, without_blanks
from movesmith._web.job_store import evening_key_of
from movesmith._web.movement_view import MovementView
from movesmith._web.plan_drawing import PlanDrawing
from movesmith._web.questions import Export, Repair, Replan
from movesmith._web.replies import document_of
from movesmith._web.saved_evening import room_as_settings
from movesmith._web.server_state import state
from movesmith._web.template_helpers import plan_options_in_address
from movesmith.formats.registry import FORMATS
from movesmith.models.errors import InputError
from movesmith.models.limits import limits_to_save
from movesmith.models.movement import with_changes
from movesmith.models.one_session import one_session
from movesmith.models.saved_limits import limits_in_force

MOVEMENT = "/movements/<key>/<int:index>"
LONGEST_FILE_NAME = 80
NOT_VALID = "This movement is not valid, and the file keeps its faults."
SUPERSEDED = "This is not the plan in force. The top of this page leads to the one that is."

pages = Blueprint("movements", __name__)


@pages.get("/jobs/<key>")
def progress(key: str) -> ResponseReturnValue:
    job = find_job(key)
    return {
        "running": job.running,
        "answered": job.answer is not None,
        "seconds": job.seconds_used,
        "doing": job.activity,
    }


@pages.post("/jobs/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    job = find_job(key)
    job.cancel()
    return redirect(address_of(job), 303)


@pages.get(f"{MOVEMENT}/plan")
def plan(key: str, index: int) -> str:
    """Return the room plan alone, for the script that steps through the rounds."""
    view = current_view(key, index)
    if not (view.report.valid and view.fits_a_page):
        abort(404)
    return render_template("plan.html", plan=PlanDrawing(view, plan_options_in_address(view)))


@pages.post(f"{MOVEMENT}/settings")
def save_settings(key: str, index: int) -> ResponseReturnValue:
    _save_form(key, index, is_pack_form=True)
    return "", 204


@pages.post(f"{MOVEMENT}/markers")
def move_markers(key: str, index: int) -> ResponseReturnValue:
    """Move this movement's table numbers, or put them back in order."""
    if not current_view(key, index).may_move_markers:
        raise InputError("the table numbers can be moved only in a room, and before play begins.")
    with state().evenings.editing(evening_key_of(key)) as evening:
        if stage := evening.stage(key):
            stage.markers_moved[str(index)] = request.form.get("moved") == "on"
    return "", 204


def _save_form(key: str, index: int, *, is_pack_form: bool) -> MovementView:
    """Save whatever settings the form holds, and return the movement with them applied."""
    view = current_view(key, index)
    form = every_box(request.form)
    with state().evenings.editing(evening_key_of(key)) as evening:
        change_settings(evening, form, view)
        stage = evening.stage(key)
        if is_pack_form and stage:
            change_pack_settings(stage, form)
        if stage and view.move_markers and form.get("at"):
            stage.markers_moved[str(index)] = False  # the numbers now stay where they are dragged
        elif stage and form.get("at") == "":
            stage.markers_moved.pop(str(index), None)
    return current_view(key, index)


@pages.post(f"{MOVEMENT}/file")
def download(key: str, index: int) -> ResponseReturnValue:
    """Send the movement as a file. Its name and any notices go in a header, for the script."""
    format = request.form.get("format", "pdf")
    if format not in FORMATS:
        abort(404)
    view = current_view(key, index)
    if view.report.valid:  # Otherwise its page has no settings.
        view = _save_form(key, index, is_pack_form=True)
        if view.problems and format not in SCORERS:  # whose files hold no names, room or times
            raise InputError(view.problems[0])
    options = view.options | parse_options(without_blanks(request.form), ["only_changed"])
    options["allow"] = view.allow
    if format == "pdf" and not options.get("only_changed"):
        options["parts"] = (request.form.get("only_part") or view.settings["parts"]).split()
    # The fixtures are always those of the whole season.
    session = None if "only_part" in request.form else request.form.get("session", type=int)
    movement = one_session(view.movement, session)
    job = state().jobs.export(Export(movement, format, options))
    if job.problem:
        raise InputError(job.problem)

    notices = [*view.cautions, *job.answer.notices]
    if not view.report.valid:
        notices.insert(0, NOT_VALID)
    elif not _put_in_force(key, index):
        notices.insert(0, SUPERSEDED)
    name = _file_name(movement.name, format)
    response = send_file(BytesIO(job.answer.content), as_attachment=True, download_name=name)
    about = {"name": name, "notices": [page_sentence(notice) for notice in notices]}
    response.headers["Movesmith-File"] = json.dumps(about)
    return response


def _put_in_force(key: str, index: int) -> bool:
    """Put a downloaded movement in force, unless a revision is, and tell whether that was done.

    What is printed is what is played. But to print a lost card again is not to undo a re-plan.
    """
    title = find_job(key).answer.proposals[index].title
    with state().evenings.editing(evening_key_of(key)) as evening:
        evening.in_play = True
        revision_is_in_force = evening.in_force and evening.in_force.source
        if revision_is_in_force and not evening.has_in_force(key, index):
            return False
        evening.choose(key, index, title, in_force=True)
    return True


def _file_name(title: str, format: str) -> str:
    stem = secure_filename(title)[:LONGEST_FILE_NAME].replace("_", "-") or "movement"
    if format == "acblscore":  # which takes only names such as MITCHELL.MOV
        return f"{stem.replace('-', '')[:8]}.mov".upper()
    return stem + (FORMATS[format].ending or f"-{format}.txt")


@pages.post(f"{MOVEMENT}/repair")
def repair(key: str, index: int) -> ResponseReturnValue:
    view = original_view(find_job(key), index)
    values = values_of(view.limits)
    if view.allow:
        values["allow"] = "on"
    return _begin_revision(key, index, Repair(values, document_of(view.movement)))


@pages.post(f"{MOVEMENT}/replan")
def replan(key: str, index: int) -> ResponseReturnValue:
    view = _save_form(key, index, is_pack_form=False)
    # The movement holds the room and the times. The names stay with the evening.
    original = original_view(find_job(key), index).movement
    # It holds its limits too, so that they can give way. One that the first release saved has
    # none, and nor has one from most files, so it is given those of its question.
    limits = limits_to_save(limits_in_force(view.movement, view.limits))
    before = with_changes(view.movement, entrants=original.entrants, limits=limits)
    values = limits_with_settings(without_blanks(request.form), room_as_settings(view.room))
    leave = request.form.getlist("leave")
    wrong_boards = _filled_rows("wrong", ["section", "round", "table", "boards"])
    wrong_seats = _filled_rows("sat", ["section", "round", "table", *view.movement.shape.initials])
    question = Replan(values, document_of(before), leave, wrong_boards, wrong_seats)
    return _begin_revision(key, index, question)


def _filled_rows(prefix: str, headings: list[str]) -> list[tuple[str, ...]]:
    """Return the filled rows of one of the form's tables. With one section, that has no column."""
    names = [f"{prefix}_{each.lower()}" for each in headings]
    columns = [request.form.getlist(name) for name in names if name in request.form]
    return [row for row in zip(*columns, strict=False) if "".join(row).strip()]


def _begin_revision(key: str, index: int, question: Repair | Replan) -> ResponseReturnValue:
    choose_movement(key, index)
    job = state().jobs.begin(evening_key_of(key), question, source=key)
    return redirect(address_of(job), 303)


@pages.get("/revised/<key>")
def revision(key: str) -> ResponseReturnValue:
    job = find_job(key)
    if not isinstance(job.question, Repair | Replan):
        abort(404)
    return render_job(job, "revision.html", replanning=isinstance(job.question, Replan))
