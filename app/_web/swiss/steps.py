"""Find today's Swiss, and make every change to one, so that none is made from an old page."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy

from flask import abort, request, url_for

from movesmith._web import fields
from movesmith._web.addresses import NO_SUCH_ANSWER, find_job, require_evening_key
from movesmith._web.answers import original_view
from movesmith._web.data_folder import UnreadableError
from movesmith._web.fields import Values
from movesmith._web.job_store import SavedJob, job_file
from movesmith._web.questions import SwissDraw
from movesmith._web.saved_evening import SavedEvening, new_evening_key
from movesmith._web.server_state import state
from movesmith._web.stale_pages import ask_first, changes_typed
from movesmith._web.swiss.drawing import boxes_of, put_in_force
from movesmith._web.swiss.record import SCORES, SwissGame
from movesmith._web.swiss.view import SwissView
from movesmith._web.tonight.game import Step, day_of, now
from movesmith.models.words import count, listed

LONGEST_VALUE = 60  # characters of a box that the history shows
MOST_BOXES_NAMED = 3  # in one step of the history
SEPARATE_BOXES = 3  # the last to be typed, which can each be undone alone


def swisses_among(evenings: Iterable[SavedEvening]) -> Iterator[SavedEvening]:
    for evening in evenings:
        if evening.swiss or _has_only_draws(evening):
            yield evening


def _has_only_draws(evening: SavedEvening) -> bool:
    """Say whether this is a Swiss of data folder format 1, which had no record but its draws."""
    if evening.game or not evening.stages:
        return False
    with suppress(UnreadableError):
        saved = state().folder.read(job_file(evening.stages[-1].key), SavedJob)
        return bool(saved and isinstance(saved.question, SwissDraw))
    return False


def _game_from_draws(evening: SavedEvening) -> SwissGame:
    """Return the record of such a Swiss. Each draw is a step, and the last is in force."""
    game = SwissGame(taken_up_at=evening.changed_at, used_at=evening.changed_at)
    for stage in evening.stages:
        try:
            event = original_view(find_job(stage.key), 0).movement
        except UnreadableError:
            if stage is evening.stages[-1]:
                raise
            continue  # A later draw holds that round too.
        game.steps.append(Step(stage.about, stage.begun_at or game.used_at, deepcopy(game.state)))
        # Any draw could be carried on, so totals may be left from rounds that were given up.
        earlier = tuple(f"total_{round}_" for round in range(1, event.rounds - 1))
        kept = {name: text for name, text in game.state.boxes.items() if name.startswith(earlier)}
        game.state.boxes, game.state.size = kept | boxes_of(event), 0
        put_in_force(game.state, stage.key, event)
    return game


def key_of_today() -> str:
    """Return the key of the Swiss under way today, or else one that two tabs will agree on."""
    evenings = state().evenings
    if found := list(swisses_among(evenings.of_today())):
        return max(found, key=lambda e: e.swiss.taken_up_at if e.swiss else e.changed_at).key
    first = f"{day_of(now())}-{1:012}"
    with suppress(UnreadableError):  # A damaged file is left as it is.
        if not evenings.find(first):
            return first
    return new_evening_key()


def find_swiss(key: str) -> SwissView:
    """Return a Swiss. One of today's that has not been saved is a new one."""
    evening = state().evenings.find(require_evening_key(key))
    if not evening:
        if not key.startswith(str(day_of(now()))):
            abort(410, NO_SUCH_ANSWER)
        return SwissView(key, SwissGame(), is_open=True)
    if not any(swisses_among([evening])):
        abort(404)
    return SwissView(key, evening.swiss or _game_from_draws(evening), key == key_of_today())


def save(key: str, game: SwissGame) -> None:
    with state().evenings.editing(key) as evening:
        evening.swiss = game


@contextmanager
def changing(key: str) -> Iterator[SwissView]:
    """Yield a Swiss for this request to change, and then save it.

    The director is asked first if it is not today's, or if the form names an older version.
    """
    # A draw is saved as a job, so this lock lets one request at a time look, draw and save.
    with state().jobs.lock:
        swiss = find_swiss(key)
        game, back = swiss.game, url_for("swiss.page", key=key)
        if not swiss.is_open:
            question = "That page shows a Swiss that is not the one under way today."
            ask_first(question, "Carry on with it, and change it", back=back)
            game.taken_up_at = now()
        if request.form.get("version", str(game.version)) != str(game.version):
            question = f"The Swiss has changed since that page was opened.{game.last_change()}"
            ask_first(question, "Go ahead all the same", back=back)
        yield swiss
        save(key, game)


def differs(swiss: SwissView, name: str, text: str) -> bool:
    """Say whether a form has something other than the Swiss has in one of its boxes."""
    if name == "ticked":  # The Swiss keeps the order of ticking, which a whole form does not send.
        return set(text.splitlines()) != set(swiss.values[name].splitlines())
    return text != swiss.values[name]


def take_what_was_typed(swiss: SwissView) -> None:
    """Make the form's changed boxes the next step. What makes no sense is kept, to be mended."""
    back = url_for("swiss.page", key=swiss.key)
    changes = changes_typed(swiss.values, swiss.labels, back=back)
    if changes := {name: text for name, text in changes.items() if differs(swiss, name, text)}:
        swiss.game.begin_step(_in_words(changes, swiss.labels), sorted(changes))
        swiss.game.state.boxes |= changes
        _join_older_typing(swiss.game)


def _join_older_typing(game: SwissGame) -> None:
    """Make one step of all but the last few boxes typed, or totals would crowd out the draws."""
    run = game.steps[-SEPARATE_BOXES - 2 :]
    if len(run) == SEPARATE_BOXES + 2 and all(step.boxes for step in run):
        first, second = run[0], game.steps.pop(-SEPARATE_BOXES - 1)
        first.boxes = sorted({*first.boxes, *second.boxes})
        first.what = f"Typed in {count(len(first.boxes), 'box', 'boxes')}"


def _in_words(changes: Values, labels: Values) -> str:
    if len(changes) > MOST_BOXES_NAMED:
        return f"Typed in {len(changes)} boxes"
    said = []
    for name, text in changes.items():
        kind, value = name.partition("_")[0], text[:LONGEST_VALUE] or "empty"
        if kind in ("names", "ticked"):
            value = count(len(text.splitlines()), "line")
        elif kind in ("out", "stationary"):
            value = "yes" if text else "no"
        elif kind == "typing":
            value = "its own scores" if text == SCORES else "running totals"
        said.append(f"{labels[name] or fields.FIELDS[name].label}: {value}")
    return listed(said)
