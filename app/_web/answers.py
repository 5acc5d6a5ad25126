"""Turn a job's answer into the movements that a page shows."""

from functools import lru_cache

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import find_job
from movesmith._web.apply_settings import apply_settings, settings_in, with_tonights_names
from movesmith._web.forms import values_of, without_blanks
from movesmith._web.job import Job
from movesmith._web.job_store import BusyError, evening_key_of, job_file
from movesmith._web.movement_view import MovementView
from movesmith._web.questions import Check, SavedQuestion
from movesmith._web.saved_evening import SavedEvening
from movesmith._web.server_state import state
from movesmith.models.errors import InputError

QUICK_SECONDS = 2.0  # an answer that comes within this time is shown with no progress bar
LIMITS_ON_BOARDS = "copies", "pre_dealt", "move_markers"  # the club's, which a file need not have


def original_view(job: Job, index: int) -> MovementView:
    """Return one of the job's movements as it was answered, without its evening's settings."""
    if not job.answer or index >= len(job.answer.proposals):
        abort(404)
    return _original_view(job, index)


@lru_cache(maxsize=16)
def _original_view(job: Job, index: int) -> MovementView:
    assert isinstance(job.question, SavedQuestion)
    try:
        view = job.question.view_of(job.answer.proposals[index].read())
    except ValueError:
        raise state().folder.damage_error(job_file(job.key)) from None
    # Only a movement that was brought to be checked can have had a fault when it was saved.
    if not view.report.valid and not isinstance(job.question, Check):
        raise state().folder.damage_error(job_file(job.key))
    return view


def current_view(key: str, index: int) -> MovementView:
    """Return one of a job's movements, with its evening's settings as they are now."""
    return view_in(state().evenings.get(evening_key_of(key)), find_job(key), index)


def view_in(evening: SavedEvening, job: Job, index: int) -> MovementView:
    """Return one of a job's movements, with the settings of this version of its evening."""
    original_view(job, index)  # which refuses an index that the answer lacks
    return _current_view(job, index, evening)


@lru_cache(maxsize=16)
def _current_view(job: Job, index: int, evening: SavedEvening) -> MovementView:
    view = _original_view(job, index)
    if not evening.game:  # It is a file that was checked, and has its own room and times.
        usual = {n: text for n, text in evening.club_settings.items() if n not in LIMITS_ON_BOARDS}
        asked = without_blanks(values_of(view.limits))
        return apply_settings(view, usual | settings_in(view.movement) | asked, is_given=True)
    settings, game = evening.settings(), evening.game
    is_untouched = game.state.is_given and game.state.request is None
    if is_untouched:  # The evening has yet to take in the file's own room, times and names.
        settings = evening.club_settings | settings_in(view.movement) | game.state.settings
    view = apply_settings(view, settings, is_given=game.state.is_given)
    if is_untouched and not settings.get("names"):
        return view
    # A movement that is not in force may have given out other numbers, which it then keeps.
    is_in_force = game.state.plan == f"{job.key}/{index}"
    if not is_in_force and any(each.name for each in view.movement.entrants):
        return view
    return with_tonights_names(view, settings, game.state.numbers)


def render_job(job: Job, template: str, **context: object) -> ResponseReturnValue:
    """Return the page that shows a job's answer, or its progress if it has none yet."""
    job.wait(QUICK_SECONDS)
    # The job may end at any moment. In this order, one that is not running has its whole answer.
    running = job.running
    answer = job.answer
    problem = job.problem

    proposals = answer.proposals if answer else []
    index = request.args.get("show", 1, type=int) - 1
    if not 0 <= index < len(proposals):
        index = 0
    evening = state().evenings.get(evening_key_of(job.key))
    page = render_template(
        template,
        job=job,
        running=running,
        answer=answer,
        problem=problem,
        evening=evening,
        index=index,
        view=current_view(job.key, index) if proposals else None,
        **context,
    )
    return page, 400 if problem and "HX-Request" not in request.headers else 200


def searches_in_the_way(error: InputError) -> list[Job]:
    """Return the running searches if the error is that there are too many, or else none."""
    return state().jobs.running(searches=True) if isinstance(error, BusyError) else []
