"""An address that holds a request, such as /?teams=12&max_shares=0, always gives one movement.

It never changes an evening that has something in it. Beside such an evening, it has one of its own.
"""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import find_evening
from movesmith._web.fields import TIMES, Values
from movesmith._web.forms import without_blanks
from movesmith._web.questions import Design
from movesmith._web.saved_evening import SavedEvening, Stage, new_evening_key, room_as_settings
from movesmith._web.server_state import state
from movesmith._web.tonight.plan import keep_the_movement, library_files
from movesmith._web.tonight.requests import QUESTIONS, limits_of_request, request_of
from movesmith._web.tonight.screen import render_screen, screen_of
from movesmith._web.tonight.steps import game_of, tonight, with_a_game
from movesmith._web.tonight.wishes import with_wishes
from movesmith.models.errors import InputError
from movesmith.models.limits import WISH_KINDS

ON_THE_PLAN = "round", "who", "arrows"
# These are in the address, but are no part of the request.
VIEWING_PARAMETERS = {"evening", "since", "session", "show", "at", *ON_THE_PLAN}


def is_a_design_address() -> bool:
    return not request.args.keys() <= VIEWING_PARAMETERS


def page_for_address() -> ResponseReturnValue:
    """Return the evening's first screen, or the movement alone if the evening has moved on."""
    _require_each_parameter_once()
    given = {name.replace("-", "_"): " ".join(texts) for name, texts in request.args.lists()}
    values = without_blanks({n: text for n, text in given.items() if n not in VIEWING_PARAMETERS})
    choice = max(request.args.get("show", 1, type=int), 1) - 1
    with state().jobs.lock:  # so that a second click finds what the first began
        evening, stage = _evening_and_stage(values, given, choice)
    screen = screen_of(evening.key)
    now = screen.game.state
    proposals = screen.answer.proposals if screen.answer else []
    is_in_force = now.job == stage.key and (now.choice == choice or choice >= len(proposals))
    viewing = {name: given[name] for name in ON_THE_PLAN if name in given}
    if is_in_force and not viewing:
        return render_screen("before", screen, questions=QUESTIONS)
    return redirect(url_for("movements.in_full", key=stage.key, show=choice + 1, **viewing), 303)  # type: ignore[arg-type]


def _evening_and_stage(values: Values, given: Values, choice: int) -> tuple[SavedEvening, Stage]:
    if key := given.get("evening"):
        named = find_evening(key)
        if stage := _stage_for(values, named):
            return named, stage
    address = values | without_blanks({name: given.get(name, "") for name in ("at", "evening")})
    for evening in state().evenings.of_today():
        asked, full_request = evening.first_address or ({}, {})
        if asked == address and (stage := _stage_for(full_request, evening)):
            return evening, stage
    return _begin_evening(values, address, choice)


def _stage_for(values: Values, evening: SavedEvening) -> Stage | None:
    return next((each for each in reversed(evening.stages) if each.request == values), None)


def _begin_evening(values: Values, address: Values, choice: int) -> tuple[SavedEvening, Stage]:
    """Begin an evening for the request, with the club's settings wherever that is silent.

    An address that names an evening was made from a whole request, so no limit is added to it.
    """
    current, club = tonight(), state().club.settings()
    settings = limits_of_request(values, club if "evening" in address else {})
    if "at" in address:
        settings |= room_as_settings(address["at"])
    times = {name: club[name] for name in TIMES if name in club}
    full_request = request_of(with_wishes(club | settings, []), ()) | times | values
    if "evening" in address:
        full_request = values
    question = Design(full_request, library_files())
    question.parse()  # which refuses a bad request

    is_unused = not (game_of(current).steps or current.stages)
    job = state().jobs.begin(current.key if is_unused else new_evening_key(), question)
    with state().evenings.editing(job.key.partition(".")[0]) as evening:
        game = game_of(with_a_game(evening))
        game.is_aside = not is_unused
        game.begin_step(question.about)
        game.state.settings = settings
        game.state.job, game.state.choice = job.key, choice
        evening.first_address = address, full_request
        keep_the_movement(evening)
    return evening, evening.stages[-1]


def _require_each_parameter_once() -> None:
    """Refuse an address that repeats a parameter. Only a wish may be given several times."""
    names = [name.replace("-", "_") for name, _ in request.args.items(multi=True)]
    repeated = [name for name in names if names.count(name) > 1 and name not in WISH_KINDS]
    if repeated:
        raise InputError(f"the address holds {min(repeated)!r:.40} twice. Remove one.")
