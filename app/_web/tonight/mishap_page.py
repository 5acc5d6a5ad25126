"""The pages that ask what has happened, and that have the rest of the evening planned again."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from movesmith._web import fields
from movesmith._web.fields import page_sentence
from movesmith._web.job import Job
from movesmith._web.server_state import state
from movesmith._web.stale_pages import ask_first, changes_typed, typed
from movesmith._web.tonight.game import Attempt, Game
from movesmith._web.tonight.mishaps import MISHAPS
from movesmith._web.tonight.mishaps.at_a_table import ROWS
from movesmith._web.tonight.mishaps.form import WAYS_OUT, Mishap
from movesmith._web.tonight.play_page import order_of
from movesmith._web.tonight.screen import (
    Screen,
    back_to,
    render_screen,
    screen_asked_for,
    screen_of,
)
from movesmith._web.tonight.steps import changing, game_of
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import options_in

OVERTAKEN = "The plan was changed while this was being worked out. Check it, and try again."
CANCELLED = "You cancelled the search, and nothing was changed."

pages = Blueprint("mishaps", __name__)


@pages.get("/play/mishaps")
def choose() -> ResponseReturnValue:
    return render_screen("mishaps", screen_asked_for(), mishaps=MISHAPS.values())


@pages.get("/play/mishaps/<kind>")
def form(kind: str) -> ResponseReturnValue:
    screen = screen_asked_for()
    if not (screen.view and screen.is_open):
        return back_to("play.page", screen.evening.key)
    mishap = _mishap(kind, screen)
    refusal, named = _refusal(screen.game, kind)
    ways_out = [name for name in WAYS_OUT if name in named or mishap.values[name]]
    context = {"mishap": mishap, "refusal": refusal, "ways_out": ways_out, "ROWS": ROWS}
    return render_screen("mishap", screen, **context)


def _mishap(kind: str, screen: Screen) -> Mishap:
    if kind not in MISHAPS:
        abort(404)
    return MISHAPS[kind](screen, order_of(screen))


def _refusal(game: Game, kind: str) -> tuple[str, list[str]]:
    """Return why the last attempt at this mishap gave no plan, and the options that this names."""
    attempt = game.attempt
    if not attempt or attempt.kind != kind or game.replanning:
        return "", []
    job = state().jobs.get(attempt.job)
    if not job:
        return attempt.problem, []
    if job.answer:
        return (OVERTAKEN, []) if job.answer.proposals else (job.answer.reason, job.answer.ways_out)
    return page_sentence(job.problem) or CANCELLED, options_in(job.problem)


@pages.post("/evenings/<key>/mishaps/<kind>/draft")
def save(key: str, kind: str) -> ResponseReturnValue:
    """Keep what is being typed. That is no step, since it changes nothing yet."""
    values = _mishap(kind, screen_of(key, wait=False)).values
    labels = {name: fields.FIELDS[name].label if name in WAYS_OUT else "A box" for name in values}
    with changing(key, as_shown=False) as evening:
        game = game_of(evening)
        # A box that nobody has typed in may have followed the clock, which is no clash.
        untouched = {name for name in values if f"{kind}.{name}" not in game.drafts}
        changes = {name: typed(name) for name in untouched if name in request.form}
        saved = {name: text for name, text in values.items() if name not in untouched}
        changes |= changes_typed(saved, labels, back=f"/play/mishaps/{kind}?evening={key}")
        game.drafts |= {f"{kind}.{name}": text for name, text in changes.items()}
    if request.accept_mimetypes.best == "text/plain":
        return {"before": game.version, "after": game.version}
    return back_to("mishaps.form", key, kind=kind)


@pages.post("/evenings/<key>/mishaps/<kind>")
def send(key: str, kind: str) -> ResponseReturnValue:
    """Have the plan in force planned again, for the mishap as this form tells it."""
    with state().jobs.lock:  # so that a second press finds the first one's search
        names = _mishap(kind, screen_of(key, wait=False)).values
        with changing(key) as evening:
            game_of(evening).drafts |= {f"{kind}.{name}": typed(name) for name in names}
        screen = screen_of(key, wait=False)
        try:
            job = _begin(screen, _mishap(kind, screen))
            attempt = Attempt(kind, job=job.key)
        except InputError as error:
            attempt = Attempt(kind, problem=page_sentence(message_of(error)))
        with changing(key, as_shown=False) as evening:
            game = game_of(evening)
            game.attempt, game.replanning = attempt, attempt.job or game.replanning
    return back_to("mishaps.wait", key)


def _begin(screen: Screen, mishap: Mishap) -> Job:
    if screen.view and screen.view.problems:
        raise InputError(screen.view.problems[0])
    question, game = mishap.question(), screen.game
    if under_way := state().jobs.get(game.replanning):
        if under_way.question == question:
            return under_way
        ask_first(
            "What you entered before this is still being worked out.",
            "Give that up, and work this out instead",
            back=screen.link("mishaps.wait"),
        )
        under_way.cancel()
    source = game.state.job, game.state.choice
    return state().jobs.begin(screen.evening.key, question, source)


@pages.get("/play/working")
def wait() -> ResponseReturnValue:
    """Show the search while it runs. Then lead to its answer, or back to the form."""
    screen = screen_asked_for()
    game = screen.game
    if search := state().jobs.get(game.replanning):
        return render_screen("working", screen, search=search)
    address = screen.link("play.page")
    if game.attempt:
        address = screen.link("mishaps.form", kind=game.attempt.kind)
    if "HX-Request" in request.headers:
        return "", 204, {"HX-Redirect": address}
    return "", 303, {"Location": address}


@pages.post("/evenings/<key>/mishaps/undo")
def undo(key: str) -> ResponseReturnValue:
    """Put back the plan from which the one in force was made, whatever was typed since."""
    with changing(key) as evening:
        game = game_of(evening)
        taken = [each for each in game.steps if each.other.job != game.state.job]
        if taken and taken[-1] is game.steps[-1]:
            game.undo()
        elif taken:
            settings, earlier = game.state.settings, taken[-1]
            game.go_to(f"Went back to before: {earlier.what}", earlier.other)
            later = game.steps[game.steps.index(earlier) + 1 :]
            typed_since = {name for step in later for name in step.boxes}
            game.state.settings |= {n: text for n, text in settings.items() if n in typed_since}
    return back_to("play.page", key)
