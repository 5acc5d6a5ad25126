"""The routes that change a Swiss: its boxes, its draws and its history."""

import json
from collections.abc import Callable

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

import movesmith
from movesmith._web.fields import page_sentence
from movesmith._web.saved_evening import new_evening_key
from movesmith._web.server_state import state
from movesmith._web.stale_pages import ask_first, typed
from movesmith._web.swiss.drawing import boxes_of, first_draw, later_draw, put_in_force, saved_draw
from movesmith._web.swiss.record import Refusal, SwissGame, total_box
from movesmith._web.swiss.steps import (
    changing,
    differs,
    find_swiss,
    key_of_today,
    save,
    take_what_was_typed,
)
from movesmith._web.swiss.view import SwissView
from movesmith._web.tonight.game import now
from movesmith._web.uploads import read_upload
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import options_in
from movesmith.models.swiss_options import MOST_ENTRANTS
from movesmith.models.words import capital, numbered

OUT_OF_DATE = (
    "That button was pressed twice, or on a page that was out of date, so nothing more was done. "
    "This is the Swiss as it is now."
)

pages = Blueprint("actions", __name__)


class TotalsLackingError(InputError):
    """Some of a round's totals are missing, or are not numbers."""

    def __init__(self, message: str, round: int, boxes: list[str]) -> None:
        super().__init__(message)
        self.round, self.boxes = round, boxes


def _to_the_swiss(key: str) -> ResponseReturnValue:
    return redirect(url_for("swiss.page", key=key), 303)


def _screen_of_the_form(key: str) -> str:
    """Return the address of the screen that sent this form."""
    home, here = url_for("swiss.page", key=key), request.form.get("screen", "")
    return here if here.startswith(f"{home}/") and here.isprintable() else home


@pages.post("/swiss/<key>/boxes")
def save_boxes(key: str) -> ResponseReturnValue:
    """Save the boxes that were changed on any screen. The script is told the new version."""
    with changing(key) as swiss:
        before = swiss.game.version
        take_what_was_typed(swiss)
    if request.accept_mimetypes.best == "text/plain":
        return {"before": before, "after": swiss.game.version}
    return redirect(_screen_of_the_form(key), 303)


@pages.post("/swiss/<key>/<any(draw, redraw, finish, extend, late):button>")
def press(key: str, button: str) -> ResponseReturnValue:
    """Save what the form has, and then do what its button says, unless its page is out of date."""
    with state().jobs.lock:  # so that the second click of a double click finds the first done
        swiss, home = find_swiss(key), url_for("swiss.page", key=key)
        is_stale = request.form.get("stage") != swiss.game.state.stage
        if is_stale or not (swiss.drawn or button == "draw"):
            if swiss.is_open:
                swiss.game.refusal = Refusal(OUT_OF_DATE, home, [], swiss.game.version)
                save(key, swiss.game)
            return _to_the_swiss(key)
        with changing(key) as swiss:
            take_what_was_typed(swiss)
        with changing(key) as swiss:
            _require_the_boxes_as_shown(swiss)
            return redirect(_carry_out(BUTTONS[button], swiss), 303)


def _require_the_boxes_as_shown(swiss: SwissView) -> None:
    """Ask first if the Swiss has anything but what the director was looking at."""
    shown = (name for name in json.loads(request.form.get("seen", "{}")) if name in swiss.values)
    if any(differs(swiss, name, typed(name)) for name in shown):
        question = f"The Swiss has been changed on another page.{swiss.game.last_change()}"
        ask_first(question, "Go ahead, with that change", back=_screen_of_the_form(swiss.key))


def _carry_out(action: Callable[[SwissView], None], swiss: SwissView) -> str:
    """Do it, or record why not. Return the address that shows the result."""
    game, home = swiss.game, url_for("swiss.page", key=swiss.key)
    try:
        action(swiss)
    except TotalsLackingError as error:
        screen = home
        if error.round < swiss.round:
            screen = url_for("swiss.totals", key=swiss.key, round=error.round)
        game.refusal = Refusal(message_of(error), screen, error.boxes, game.version)
        return screen
    except InputError as error:
        why, screen = message_of(error), _screen_of_the_form(swiss.key)
        game.refusal = Refusal(page_sentence(why), screen, options_in(why), game.version)
        return screen
    game.refusal = None
    if action is _add_a_latecomer:
        return url_for("swiss.other", key=swiss.key, name="entrants", late=1)
    return home


def _require_totals(swiss: SwissView, round: int, yes: str) -> None:
    """Refuse totals that are missing, and ask about any that look like slips."""
    noun = swiss.event.shape.entrant
    if lacking := swiss.lacking(round):
        who = numbered(noun, [row.entrant for row in lacking])
        what = "score" if swiss.types_scores(round) else "total"
        message = (
            f"A {what} for round {round} is still needed for {who}. Type a number such as 12.5 in "
            f"each marked box. If a {noun} has gone, withdraw it under Names and withdrawals."
        )
        raise TotalsLackingError(message, round, [row.box for row in lacking])
    doubts = swiss.doubts_about(round)
    if round < swiss.round:  # Only what has been corrected is new.
        doubts = {n: doubt for n, doubt in doubts.items() if n in swiss.corrected}
    if doubts:
        said = [
            f"{capital(numbered(noun, [n for n in doubts if doubts[n] == doubt]))}: {doubt}."
            for doubt in dict.fromkeys(doubts.values())
        ]
        question = " ".join(["Some of the figures may be slips.", *said])
        ask_first(question, yes, back=_screen_of_the_form(swiss.key), no="Go back and correct them")


def _draw(swiss: SwissView) -> None:
    game, round = swiss.game, swiss.round + 1
    if swiss.drawn:
        if swiss.is_last_round:
            raise InputError("the last round has been drawn. Add a round if you want another.")
        _require_totals(swiss, swiss.round, f"They are right: draw round {round}")
        event = later_draw(swiss, round)
    else:
        event = first_draw(swiss.settings)
    job = saved_draw(swiss.key, event, [each.message for each in event.remarks])
    game.begin_step(f"Drew round {round}")
    if round == 1:
        game.state.boxes |= boxes_of(event)
    put_in_force(game.state, job, event)


def _redraw(swiss: SwissView) -> None:
    round = swiss.round
    if any(swiss.values[total_box(round, entrant)] for entrant in swiss.numbers):
        question = (
            f"Totals have been typed for round {round}, so it seems to have been played. "
            "If it is drawn again, those totals are rubbed out."
        )
        ask_first(question, f"Draw round {round} again", back=_screen_of_the_form(swiss.key))
    if round > 1:
        _require_totals(swiss, round - 1, f"They are right: draw round {round} again")
    event = later_draw(swiss, round)
    is_the_same = set(event.in_round(round)) == set(swiss.event.in_round(round))
    notes = ["The new draw is the same as the one before."] if is_the_same else []
    job = saved_draw(swiss.key, event, notes)
    swiss.game.begin_step(f"Drew round {round} again")
    put_in_force(swiss.game.state, job, event)


def _finish(swiss: SwissView) -> None:
    _require_totals(swiss, swiss.round, "They are right: show the final standings")
    swiss.game.begin_step(f"Finished after round {swiss.round}")
    swiss.game.state.is_finished = True


def _extend(swiss: SwissView) -> None:
    swiss.game.begin_step(f"Added round {swiss.round + 1}")
    swiss.game.state.is_finished = False
    if swiss.is_last_round:
        swiss.game.state.boxes["rounds"] = str(swiss.round + 1)


def _add_a_latecomer(swiss: SwissView) -> None:
    number = swiss.game.state.size + 1
    if number > MOST_ENTRANTS:
        raise InputError(f"a Swiss may have no more than {MOST_ENTRANTS} entrants.")
    swiss.game.begin_step(f"{swiss.who(number)} came late")
    swiss.game.state.size = number


BUTTONS = {
    "draw": _draw,
    "redraw": _redraw,
    "finish": _finish,
    "extend": _extend,
    "late": _add_a_latecomer,
}


@pages.post("/swiss/<key>/undo")
def undo(key: str) -> ResponseReturnValue:
    with changing(key) as swiss:
        if swiss.game.steps:
            swiss.game.undo()
    return redirect(_screen_of_the_form(key), 303)


@pages.post("/swiss/<key>/<any(steps, undone):kind>/<int:number>")
def go_to(key: str, kind: str, number: int) -> ResponseReturnValue:
    """Go back to before one of the steps, or take again one that was undone."""
    with changing(key) as swiss:
        game = swiss.game
        steps = game.steps if kind == "steps" else game.undone
        if number >= len(steps):
            abort(404)
        step = steps[number] if kind == "steps" else steps.pop(number)
        what = f"Went back to before: {step.what}" if kind == "steps" else step.what
        game.go_to(what, step.other)
    return _to_the_swiss(key)


@pages.post("/swiss/<key>/take-up")
def carry_on(key: str) -> ResponseReturnValue:
    """Make an earlier Swiss today's."""
    with state().jobs.lock:
        game = find_swiss(key).game
        game.taken_up_at = now()
        save(key, game)
    return _to_the_swiss(key)


@pages.post("/swiss/new")
def begin() -> ResponseReturnValue:
    """Begin a new Swiss. The one before it is kept."""
    current = find_swiss(key_of_today())
    if current.game.state.job and not current.game.state.is_finished:
        question = "A Swiss is under way. It will be kept under All evenings."
        ask_first(question, "Begin a new Swiss", back=url_for("swiss.page"))
    if current.game.version or current.game.state.job:
        save(new_evening_key(), SwissGame())
    return redirect(url_for("swiss.page"), 303)


@pages.post("/swiss/open")
def open_file() -> ResponseReturnValue:
    """Carry on with a Swiss that was downloaded, or drawn on the command line."""
    name, content = read_upload(request.files["file"])
    event = movesmith.read_entries(name, content=content)[0].movement
    if not (event and event.swiss and movesmith.verify(event).valid):
        raise InputError(f"{name} is not a Swiss as it was saved here. Choose that file.")
    key, game = new_evening_key(), SwissGame()
    game.begin_step(f"Opened {name}")
    with state().jobs.lock:
        put_in_force(game.state, saved_draw(key, event), event)
        game.state.boxes, game.state.is_finished = boxes_of(event), event.swiss.finished
        save(key, game)
    return _to_the_swiss(key)
