"""The routes that show, send or repair any one movement, and that follow a running job.

None of them changes an evening's game. The plan in force has its own screens, in `tonight/`.
"""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import address_of, find_job
from movesmith._web.answers import current_view, original_view, render_job
from movesmith._web.downloads import download_of
from movesmith._web.forms import values_of
from movesmith._web.job_store import evening_key_of
from movesmith._web.plan_drawing import PlanDrawing
from movesmith._web.questions import Check, Repair, SwissDraw
from movesmith._web.replies import document_of
from movesmith._web.server_state import state
from movesmith._web.template_helpers import plan_options_in_address

MOVEMENT = "/movements/<key>/<int:index>"
NOT_IN_FORCE = "This is not the plan in force."

pages = Blueprint("movements", __name__)


@pages.post("/jobs/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    job = find_job(key)
    job.cancel()
    game = state().evenings.get(evening_key_of(key)).game
    if game and key in (game.state.job, game.replanning):
        screen = "/play" if key == game.replanning else "/"
        return redirect(f"{screen}?evening={evening_key_of(key)}", 303)
    return redirect(address_of(job), 303)


@pages.get("/stages/<key>")
@pages.get("/revised/<key>")
def in_full(key: str) -> ResponseReturnValue:
    """Show a repair, or any design or re-plan that an evening has had."""
    job = find_job(key)
    if isinstance(job.question, Check | SwissDraw):
        return redirect(address_of(job, max(request.args.get("show", 1, type=int), 1) - 1), 303)
    return render_job(job, "stage.html", is_a_repair=isinstance(job.question, Repair))


@pages.get(f"{MOVEMENT}/plan")
def plan(key: str, index: int) -> str:
    """Return the room plan alone, for stepping through the rounds."""
    view = current_view(key, index)
    if not (view.report.valid and view.fits_a_page):
        abort(404)
    return render_template("plan.html", plan=PlanDrawing(view, plan_options_in_address(view)))


@pages.post(f"{MOVEMENT}/file")
def download(key: str, index: int) -> ResponseReturnValue:
    view = current_view(key, index)
    game = state().evenings.get(evening_key_of(key)).game
    is_superseded = game and game.state.plan != f"{key}/{index}"
    return download_of(view, [NOT_IN_FORCE] if is_superseded else [])


@pages.post(f"{MOVEMENT}/repair")
def repair(key: str, index: int) -> ResponseReturnValue:
    view = original_view(find_job(key), index)
    values = values_of(view.limits)
    if view.allow:
        values["allow"] = "on"
    question = Repair(values, document_of(view.movement))
    job = state().jobs.begin(evening_key_of(key), question, source=(key, index))
    return redirect(address_of(job), 303)
