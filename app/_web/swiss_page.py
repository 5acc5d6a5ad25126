"""The page that draws a Swiss. Each draw is a stage of its evening."""

from collections.abc import Sequence
from io import BytesIO

from flask import Blueprint, abort, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

import movesmith
from movesmith._pack.names import names_in, with_names
from movesmith._text.swiss_draw import last_draw, stale_totals_warnings
from movesmith._web.answers import address_of, as_answered, desk, job_named
from movesmith._web.change_settings import uploaded
from movesmith._web.fields import Values, typed
from movesmith._web.job import Job
from movesmith._web.job_store import night_of
from movesmith._web.questions import SwissDraw
from movesmith._web.replies import Reply, Suggestion
from movesmith._web.saved_evening import new_key
from movesmith.models.errors import InputError, message_of, place
from movesmith.models.messages import Mention
from movesmith.models.movement import Movement
from movesmith.models.options import declared
from movesmith.models.swiss_options import SwissOptions

OPTIONS = declared(SwissOptions)

pages = Blueprint("swiss", __name__)


@pages.get("/swiss")
def page() -> str:
    usual = desk().club.read()[0]
    return _shown(None, {"max_boards": usual.get("max_boards", "")})


@pages.get("/swiss/<key>")
def drawn(key: str) -> str:
    """The last totals are in their boxes, to be added to or corrected."""
    job = _draw_named(key)
    swiss = as_answered(job, 0).movement.swiss
    totals = swiss.totals if swiss else ()
    return _shown(job, {f"score_{team}": f"{total:.10g}" for team, total in totals})


@pages.post("/swiss")
@pages.post("/swiss/<key>")
def draw(key: str = "") -> ResponseReturnValue:
    values, job = typed(request.form), _draw_named(key) if key else None
    event = as_answered(job, 0).movement if job else None
    try:
        if upload := request.files.get("file"):
            return _keep(new_key(), _opened(*uploaded(upload)))
        if event and values.get("do") == "save":
            saved = BytesIO(movesmith.export(event, "json").content)
            return send_file(saved, as_attachment=True, download_name=f"swiss-{event.rounds}.json")
        following = _drawn(event, values)
        return _keep(night_of(key) or new_key(), following, stale_totals_warnings(event, following))
    except InputError as error:
        return _shown(job, values, message_of(error)), 400


def _draw_named(key: str) -> Job:
    return job if isinstance((job := job_named(key)).question, SwissDraw) else abort(404)


def _keep(night: str, event: Movement, cautions: Sequence[str] = ()) -> ResponseReturnValue:
    answer = Reply([Suggestion.of(event)], warnings=list(cautions))
    job = desk().jobs.begin(night, SwissDraw({"round": str(event.rounds)}), answer=answer)
    return redirect(address_of(job), 303)


def _opened(name: str, content: bytes) -> Movement:
    event = movesmith.read_entries(name, content=content)[0].movement
    if not (event and event.swiss and movesmith.verify(event).valid):
        raise InputError(f"{name} is not a Swiss as it was saved here. Choose that file.")
    return event


def _drawn(event: Movement | None, values: Values) -> Movement:
    options = {n: each.takes.parsed(values[n]) for n, each in OPTIONS.items() if n in values}
    if event:
        scores = {n.removeprefix("score_"): v for n, v in values.items() if n.startswith("score_")}
        withdraw, redraw = request.form.getlist("withdraw"), values.get("do") == "redraw"
        return movesmith.swiss(event, scores=scores, withdraw=withdraw, redraw=redraw, **options)  # type: ignore[arg-type]
    event = movesmith.swiss(**{"teams": ""} | options)  # type: ignore[arg-type]
    with place(Mention("names")):
        return with_names(event, names_in(values["names"], event)) if "names" in values else event


def _shown(job: Job | None, values: Values, problem: str = "") -> str:
    event = as_answered(job, 0).movement if job else None
    gone = dict(event.swiss.withdrawn) if event and event.swiss else {}
    return render_template(
        "swiss.html",
        job=job,
        night=job and desk().nights.get(night_of(job.key)),
        values=values,
        problem=problem,
        options=OPTIONS,
        event=event,
        draw=event and last_draw(event),
        teams=[each for each in event.entrants if each.number not in gone] if event else [],
        leaving=request.form.getlist("withdraw"),
    )
