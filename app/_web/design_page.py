"""The page that designs. Its address holds the request, and names the evening."""

from contextlib import suppress

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web import fields
from movesmith._web.addresses import (
    evening_for_empty_form,
    find_evening,
    require_evening_key,
    with_query,
)
from movesmith._web.answers import render_job, searches_in_the_way
from movesmith._web.change_settings import change_settings, limits_with_settings
from movesmith._web.data_folder import UnreadableError
from movesmith._web.entrant_names import forget_names
from movesmith._web.entry_box import what_is_listed
from movesmith._web.fields import EVENING_SETTINGS, Values
from movesmith._web.forms import every_box, is_for_pairs, without_blanks
from movesmith._web.job import Job
from movesmith._web.questions import Design
from movesmith._web.saved_evening import SavedEvening, new_evening_key
from movesmith._web.server_state import state
from movesmith._web.uploads import read_sheet_upload
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import WISH_KINDS

# These are in the address, but are no part of the request.
VIEWING_PARAMETERS = {"evening", "show", "round", "who", "arrows", "at"}

pages = Blueprint("design", __name__)


@pages.get("/")
def page() -> ResponseReturnValue:
    """Show the empty form, or the answer to the request in the address."""
    given = {name.replace("-", "_"): " ".join(texts) for name, texts in request.args.lists()}
    if given.keys() <= VIEWING_PARAMETERS:
        evening = evening_for_empty_form()
        values = _club_limits(evening)
        return render_template("design.html", evening=evening, values=values, asked=False)

    values = without_blanks({n: text for n, text in given.items() if n not in VIEWING_PARAMETERS})
    with state().jobs.lock:  # so that a second click finds what the first began
        if key := given.get("evening"):
            evening = find_evening(key)
        else:
            evening, values = _evening_begun_by(values, given.get("at", ""))
        try:
            _require_each_parameter_once()
            job = _earlier_job(evening, values) or _begin_job(evening, values)
        except UnreadableError:
            raise
        except InputError as error:
            return _refuse(evening, values, error)
    return render_job(job, "design.html", values=values, asked=True)


@pages.get("/design")
def ask() -> ResponseReturnValue:
    """Take the form, and send it on to an address with only what was filled in."""
    values = without_blanks(request.args)
    replaces = values.pop("replaces", "")
    key = values.pop("evening", "")
    if entrants := values.pop("entrants", ""):
        turnout = values.pop("turnout", "")
        if "entry_list" in values and not turnout:
            values = {"list_of": what_is_listed(values, entrants)} | values
        else:
            values = {entrants: turnout} | values
    if not key:
        return redirect(with_query("/", values), 303)

    with state().evenings.editing(require_evening_key(key)) as evening:
        change_settings(evening, every_box(request.args))
        if "entry_list" in values and values["entry_list"].strip() != _last_entry_list(evening):
            forget_names(evening)
    values = _without_unsuited_club_limits(values, evening)
    values = limits_with_settings(values, evening.settings())
    with state().jobs.lock, suppress(InputError):  # the page that follows says why
        replaced = state().jobs.get(replaces)
        if replaced and replaced.question != _question(values):
            replaced.cancel()
        _reuse_or_begin_job(evening, values)
    return redirect(with_query("/", values | {"evening": key}), 303)


@pages.post("/entry-list")
def text_of_entry_list() -> Response:
    """Send back an uploaded sheet as text, for the Entrants box."""
    return Response(read_sheet_upload(request.files["file"]), mimetype="text/plain")


def _last_entry_list(evening: SavedEvening) -> str:
    requests = [stage.request for stage in evening.stages if stage.request]
    return requests[-1].get("entry_list", "").strip() if requests else ""


def _refuse(evening: SavedEvening, values: Values, error: InputError) -> ResponseReturnValue:
    busy = searches_in_the_way(error)
    page = render_template(
        "design.html",
        evening=evening,
        values=values,
        asked=True,
        problem=message_of(error),
        busy=busy,
    )
    return page, 503 if busy else 400


def _question(values: Values) -> Design:
    return Design(values, (*state().library, *map(str, state().club.library())))


def _earlier_job(evening: SavedEvening, values: Values) -> Job | None:
    """Return the evening's job for this request, so that a reloaded page has the same movement."""
    for stage in reversed(evening.stages):
        if stage.request == values:
            return state().jobs.get(stage.key)
    return None


def _begin_job(evening: SavedEvening, values: Values) -> Job:
    question = _question(values)
    question.parse()  # which refuses a bad request
    # Times or a room that were typed into the address become the evening's.
    has_other_settings = values != limits_with_settings(values, evening.settings())
    began_the_evening = evening.first_address and values == evening.first_address[1]
    if has_other_settings and not began_the_evening:
        with state().evenings.editing(evening.key) as evening:
            change_settings(evening, values)
    return state().jobs.begin(evening.key, question)


def _reuse_or_begin_job(evening: SavedEvening, values: Values) -> None:
    """Go back to an earlier job, unless it decided nothing or the library has changed since."""
    job = None
    with suppress(UnreadableError):
        job = _earlier_job(evening, values)
    if job and _is_worth_keeping(job) and job.question == _question(values):
        with state().evenings.editing(evening.key) as evening:
            evening.make_latest(job.key)
    else:
        _begin_job(evening, values)


def _is_worth_keeping(job: Job) -> bool:
    if job.running:
        return True
    if job.cancelled or job.problem or not job.answer:
        return False
    return bool(job.answer.status != "undecided")


def _club_limits(evening: SavedEvening) -> Values:
    """Return those of the club's settings that are limits on a design."""
    limits = set(fields.boxes_in(fields.DESIGN_FORM)) - set(EVENING_SETTINGS)
    return {name: text for name, text in evening.club_settings.items() if name in limits}


def _without_unsuited_club_limits(values: Values, evening: SavedEvening) -> Values:
    """Drop the club's winners unless it is for pairs, and its boards if there is a finish time.

    Its table numbers cannot be moved on an evening that has no room.
    """
    unsuited = []
    if not is_for_pairs(values):
        unsuited.append("winners")
    if "finish" in values:
        unsuited.append("boards")
    if not evening.settings().get("room"):
        unsuited.append("move_markers")
    return {
        name: text
        for name, text in values.items()
        if name not in unsuited or text != evening.club_settings.get(name)
    }


def _evening_begun_by(values: Values, at: str) -> tuple[SavedEvening, Values]:
    """Return the evening for an address that names none, which is the same one all night.

    With it comes the request, which has the club's settings wherever the address is silent.
    """
    room = without_blanks({"at": at})
    for evening in state().evenings.tonights():
        if evening.first_address and evening.first_address[0] == values | room:
            return evening, evening.first_address[1]
    with state().evenings.editing(new_evening_key()) as evening:
        change_settings(evening, values)
        limits = _without_unsuited_club_limits(_club_limits(evening) | values, evening)
        full_request = limits_with_settings(limits, evening.settings()) | values
        evening.first_address = values | room, full_request
        change_settings(evening, room)
    return evening, full_request


def _require_each_parameter_once() -> None:
    """Refuse an address that repeats a parameter. Only a wish may be given several times."""
    names = [name.replace("-", "_") for name, _ in request.args.items(multi=True)]
    repeated = [name for name in names if names.count(name) > 1 and name not in WISH_KINDS]
    if repeated:
        raise InputError(f"the address holds {min(repeated)!r:.40} twice. Remove one.")
