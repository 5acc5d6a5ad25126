"""The routes that undo an evening's steps, and that begin, list, take up and delete evenings."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import (
    NO_SUCH_ANSWER,
    address_of,
    find_evening,
    find_job,
    require_evening_key,
)
from movesmith._web.answers import original_view
from movesmith._web.job_store import question_in
from movesmith._web.saved_evening import new_evening_key
from movesmith._web.server_state import state
from movesmith._web.stale_pages import ask_first
from movesmith._web.tonight.plan import put_in_force
from movesmith._web.tonight.screen import back_to, render_screen, screen_asked_for
from movesmith._web.tonight.steps import changing, game_of, take_up, tonight, with_a_game
from movesmith.models.errors import InputError

# Undo leads back to the screen on which it was pressed.
SCREENS = "before.page", "play.page", "files.page", "room.page", "room.schedule", "history.page"

pages = Blueprint("history", __name__)


@pages.get("/history")
def page() -> ResponseReturnValue:
    return render_screen("history", screen_asked_for())


@pages.post("/evenings/<key>/undo")
def undo(key: str) -> ResponseReturnValue:
    with changing(key) as evening:
        game = game_of(evening)
        if game.steps:
            stops_play = game.state.in_play and not game.steps[-1].other.in_play
            if stops_play and game.clock.round > 1:
                question = "This undoes the start of play. For the last round, press Back a round."
                ask_first(question, "Go back to before play", back=f"/play?evening={key}")
            game.undo()
    screen = request.form.get("screen", "")
    return back_to(screen if screen in SCREENS else SCREENS[0], key)


@pages.post("/evenings/<key>/<any(steps, undone):kind>/<int:number>")
def go_to(key: str, kind: str, number: int) -> ResponseReturnValue:
    """Go back to before one of the steps, or take again one that was undone."""
    with changing(key) as evening:
        game = game_of(evening)
        steps = game.steps if kind == "steps" else game.undone
        if number >= len(steps):
            abort(404)
        step = steps[number] if kind == "steps" else steps.pop(number)
        game.go_to(
            f"Went back to before: {step.what}" if kind == "steps" else step.what, step.other
        )
    return back_to("before.page", key)


@pages.post("/evenings/new")
def begin() -> ResponseReturnValue:
    """Begin a new evening, with any of another's settings. The one before it is kept."""
    current = tonight()
    like = find_evening(request.form["like"]) if "like" in request.form else None
    if game_of(current).state.job:
        question = "Tonight's evening has a movement. It will be kept under All evenings."
        ask_first(question, "Begin a new evening", back="/")
    key = new_evening_key() if game_of(current).steps else current.key
    with state().evenings.editing(key) as evening:
        take_up(with_a_game(evening))
        if like and like.game:
            game_of(evening).begin_step("Began with the names and limits of an earlier evening")
            kept = {n: t for n, t in like.game.state.settings.items() if n != "resume"}
            game_of(evening).state.settings = kept
    return redirect("/", 303)


@pages.post("/evenings/<key>/take-up")
def carry_on(key: str) -> ResponseReturnValue:
    """Make an earlier evening tonight's, as for the next session of its event."""
    with state().evenings.editing(require_evening_key(key)) as evening:
        if not evening.game:
            abort(410, NO_SUCH_ANSWER)
        take_up(evening)
    return redirect("/", 303)


@pages.post("/movements/<key>/<int:index>/tonight")
def play_tonight(key: str, index: int) -> ResponseReturnValue:
    """Make a movement from a check, or from another evening, the plan of tonight's."""
    job = find_job(key)
    view = original_view(job, index)
    if not view.report.valid or view.movement.swiss:
        raise InputError("only a valid movement can be played. Repair or edit it first.")
    current = tonight()
    if game_of(current).state.in_play:
        question = "Play has begun in tonight's evening, which will be kept under All evenings."
        ask_first(question, "Begin a new evening with this movement", back="/play")
        with state().evenings.editing(new_evening_key()) as current:
            take_up(with_a_game(current))
    # Tonight's evening has a copy, so that it loses nothing if the other is deleted.
    copy = state().jobs.begin(current.key, question_in(job), answer=job.answer)
    with changing(current.key, as_shown=False) as evening:
        game = game_of(evening)
        game.begin_step(f"Chose {job.answer.proposals[index].title}")
        game.start_again()
        put_in_force(evening, copy, index)
        game.state.in_play = game.state.in_play or bool(view.movement.history)
        game.clock.round = min(view.movement.history + 1, view.movement.rounds)
    return redirect("/", 303)


@pages.get("/evenings")
def list_all() -> str:
    return render_template("evenings.html")


@pages.get("/evenings/<key>")
def open_evening(key: str) -> ResponseReturnValue:
    evening = find_evening(key)
    if evening.game:
        return back_to("before.page", key)
    if evening.swiss:
        return redirect(url_for("swiss.page", key=key), 303)
    if not evening.stages:
        abort(410, NO_SUCH_ANSWER)
    return redirect(address_of(find_job(evening.latest.key)), 303)


@pages.post("/evenings/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    require_evening_key(key)
    state().jobs.abandon(key)
    state().evenings.delete(key)
    return redirect(url_for(".list_all"), 303)
