"""The screen during play, its view for a projector, and the buttons of the round clock."""

from datetime import timedelta
from math import ceil

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from movesmith._web.questions import Replan
from movesmith._web.server_state import state
from movesmith._web.stale_pages import ask_first
from movesmith._web.tonight.game import now
from movesmith._web.tonight.round_clock import RoundClock
from movesmith._web.tonight.running_order import MINUTE, RunningOrder
from movesmith._web.tonight.screen import (
    Screen,
    back_to,
    render_screen,
    screen_asked_for,
    screen_of,
)
from movesmith._web.tonight.steps import changing, game_of
from movesmith.models.clock import time_of
from movesmith.models.errors import InputError

pages = Blueprint("play", __name__)


@pages.get("/play")
def page() -> ResponseReturnValue:
    return _render("play", screen_asked_for())


@pages.get("/play/projector")
def projector() -> ResponseReturnValue:
    return _render("projector", screen_asked_for())


@pages.get("/play/late-slip")
def late_slip() -> ResponseReturnValue:
    return render_screen("slip", screen_asked_for())


def _render(template: str, screen: Screen) -> ResponseReturnValue:
    if not screen.view:
        return render_screen(template, screen, order=None)
    order = RunningOrder(screen)
    left, planned = order.seconds_left, order.planned_finish
    minutes, seconds = divmod(abs(ceil(left)), MINUTE)
    question = screen.job.question if screen.job else None
    return render_screen(
        template,
        screen,
        order=order,
        digits=f"{'+' if ceil(left) < 0 else ''}{minutes}:{seconds:02}",
        finish=now() + timedelta(seconds=max(left, 0) + order.seconds_after),
        planned_finish="" if planned is None else time_of(planned),
        replan=question if isinstance(question, Replan) else None,
    )


def order_of(screen: Screen) -> RunningOrder:
    if not screen.view:
        raise InputError("there is no movement yet. Give the turnout under Before play.")
    return RunningOrder(screen)


@pages.post("/evenings/<key>/round")
def go_to_round(key: str) -> ResponseReturnValue:
    """Move the clock. The button says where to, so pressing it twice does no more than once."""
    place = request.form.get("to", 0, type=int)
    with state().jobs.lock:  # so that a second press finds the first one done
        order = order_of(screen_of(key, wait=False))
        if place == order.clock.place:
            return _back_to_the_button(key)
        if place not in order.places:
            raise InputError("the plan has no such round now. Go back to During play.")
        with changing(key, as_shown=False) as evening:
            game = game_of(evening)
            _ask_if_stale(key, order, place, "" if game.state.in_play else game.state.plan)
            if not game.state.in_play:
                game.begin_step("Play began")
                game.state.in_play, game.clock_before = True, None
            # A press that is taken back costs nothing, since the clock that it left ran on.
            is_taken_back = game.clock_before and game.clock_before.place == place
            clock = (is_taken_back and game.clock_before) or RoundClock.at(place)
            if not is_taken_back and place > order.clock.place and order.seconds_for(place):
                clock.start()
            game.clock_before = order.clock
            game.play_on(clock, order.movement.history)
    return _back_to_the_button(key)


def _ask_if_stale(key: str, order: RunningOrder, place: int, plan_to_start: str) -> None:
    yes, back = f"Go to {order.place_name(place)}", f"/play?evening={key}"
    if request.form.get("at", order.clock.place, type=int) != order.clock.place:
        there = order.place_name(order.clock.place)
        ask_first(f"The clock has gone to {there} since that page was opened.", yes, back=back)
    if plan_to_start and request.form.get("plan", plan_to_start) != plan_to_start:
        ask_first("The movement has changed since that page was opened.", yes, back=back)


@pages.post("/evenings/<key>/clock")
def set_clock(key: str) -> ResponseReturnValue:
    """Start or pause the clock, or give the round a minute more or less."""
    with changing(key, as_shown=False) as evening:
        clock = game_of(evening).clock
        match request.form.get("do"):
            case "start":
                clock.start()
            case "pause":
                clock.pause()
            case "more":
                clock.seconds_used -= MINUTE
            case "less":
                clock.seconds_used += MINUTE
            case _:
                abort(400, "That is not one of the clock's buttons.")
    return _back_to_the_button(key)


def _back_to_the_button(key: str) -> ResponseReturnValue:
    """Show the screen again, with the keyboard still on the button that was pressed."""
    return back_to("play.page", key, pressed=request.form.get("pressed", ""))
