"""The page that draws a Swiss. Each draw is a stage of its evening."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

import movesmith
from movesmith._entry_lists import typed_entry_list
from movesmith._text.swiss_draw import draw_warnings, last_draw
from movesmith._web.addresses import address_of, find_job
from movesmith._web.answers import original_view
from movesmith._web.fields import Values, page_text
from movesmith._web.forms import without_blanks
from movesmith._web.job import Job
from movesmith._web.job_store import evening_key_of
from movesmith._web.questions import SwissDraw
from movesmith._web.replies import Proposal, Reply
from movesmith._web.saved_evening import new_evening_key
from movesmith._web.server_state import state
from movesmith._web.uploads import read_upload
from movesmith.models.entry_list import EntryList
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import say
from movesmith.models.movement import Movement
from movesmith.models.options import options_of
from movesmith.models.swiss_entrants import late_names, still_playing
from movesmith.models.swiss_options import TURNOUTS, SwissOptions

OPTIONS = options_of(SwissOptions)

pages = Blueprint("swiss", __name__)


@pages.get("/swiss")
def page() -> str:
    return _render(None, {"max_boards": state().club.settings().get("max_boards", "")})


@pages.get("/swiss/<key>")
def show_draw(key: str) -> str:
    """Show a draw, with the last totals in their boxes, to be added to or corrected."""
    job = _find_draw(key)
    swiss = original_view(job, 0).movement.swiss
    totals = swiss.totals if swiss else ()
    return _render(job, {f"score_{team}": f"{total:.10g}" for team, total in totals})


@pages.post("/swiss")
@pages.post("/swiss/<key>")
def draw(key: str = "") -> ResponseReturnValue:
    """Open a saved Swiss, download this one, or draw a round, as the form's button says."""
    values = without_blanks(request.form)
    job = _find_draw(key) if key else None
    event = original_view(job, 0).movement if job else None
    try:
        if upload := request.files.get("file"):
            return _save_draw(new_evening_key(), _read_swiss(*read_upload(upload)))
        if not event:
            first = _draw_first_round(values)
            return _save_draw(new_evening_key(), first, draw_warnings(None, first))
        if values.get("do") == "save":
            file = BytesIO(movesmith.export(event, "json").content)
            return send_file(file, as_attachment=True, download_name=f"swiss-{event.rounds}.json")
        longer = _draw_next_round(event, values)
        return _save_draw(evening_key_of(key), longer, draw_warnings(event, longer))
    except InputError as error:
        return _render(job, values, message_of(error)), 400


def _find_draw(key: str) -> Job:
    job = find_job(key)
    if not isinstance(job.question, SwissDraw):
        abort(404)
    return job


def _save_draw(
    evening_key: str, event: Movement, warnings: Sequence[str] = ()
) -> ResponseReturnValue:
    question = SwissDraw({"round": str(event.rounds)})
    answer = Reply([Proposal.of(event)], warnings=list(map(page_text, warnings)))
    return redirect(address_of(state().jobs.begin(evening_key, question, answer=answer)), 303)


def _read_swiss(name: str, content: bytes) -> Movement:
    event = movesmith.read_entries(name, content=content)[0].movement
    if not (event and event.swiss and movesmith.verify(event).valid):
        raise InputError(f"{name} is not a Swiss as it was saved here. Choose that file.")
    return event


def _parse_options(values: Values) -> dict[str, Any]:
    return {name: OPTIONS[name].takes.parsed(values[name]) for name in OPTIONS if name in values}


def _entrants_in(values: Values) -> EntryList | None:
    return typed_entry_list(request.form["names"], "Entrants") if "names" in values else None


def _draw_first_round(values: Values) -> Movement:
    if values.keys().isdisjoint([*TURNOUTS, "names"]):
        raise InputError(say("give {teams} or {pairs}, or list the entrants."))
    return movesmith.swiss(entrants=_entrants_in(values), **_parse_options(values))


def _draw_next_round(event: Movement, values: Values) -> Movement:
    redraw = values.get("do") == "redraw"
    scores = {
        name.removeprefix("score_"): text
        for name, text in values.items()
        if name.startswith("score_")
    }
    joining = late_names(values.get("join", 0))
    if "late_total" in values:
        last = event.entrants[-1].number
        scores |= {str(last + n + 1): values["late_total"] for n in range(len(joining) or 1)}
    return movesmith.swiss(
        event,
        scores=None if redraw and event.rounds == 1 else scores,
        entrants=_entrants_in(values),
        withdraw=request.form.getlist("withdraw"),
        join=joining,
        redraw=redraw,
        **_parse_options(values),
    )


def _render(job: Job | None, values: Values, problem: str = "") -> str:
    """Return the page for a draw, or the form that starts a Swiss if there is no job."""
    context = {"values": values, "problem": problem, "options": OPTIONS}
    if not job:
        return render_template("swiss.html", event=None, draw=None, **context)
    event = original_view(job, 0).movement
    return render_template(
        "swiss.html",
        job=job,
        evening=state().evenings.get(evening_key_of(job.key)),
        event=event,
        draw=last_draw(event),
        playing=still_playing(event),
        turnouts=TURNOUTS,
        leaving=request.form.getlist("withdraw"),
        **context,
    )
