"""Keep the plan in force in step with the evening's settings.

Until play begins, the plan is the answer to the request that the settings make. After that it
changes only by a re-plan. Nothing here runs by itself: every screen and download asks for it first.
"""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

from msgspec import structs

from movesmith._web import answers
from movesmith._web.answers import original_view
from movesmith._web.apply_settings import settings_in
from movesmith._web.data_folder import UnreadableError
from movesmith._web.fields import Values
from movesmith._web.job import Job
from movesmith._web.job_store import question_in
from movesmith._web.questions import Design, Replan, SavedEntrant
from movesmith._web.replies import SUPPLIES, Proposal
from movesmith._web.saved_evening import SavedEvening
from movesmith._web.server_state import state
from movesmith._web.tonight.game import Game, GameState
from movesmith._web.tonight.requests import (
    DESIGNED_BOXES,
    limits_of_request,
    request_of,
    turnout_of,
)
from movesmith._web.tonight.roster import (
    as_listed,
    bring_numbers_up_to_date,
    exchange_back,
    has_details,
    places_of_rows,
    rows_in,
    with_number,
    without_names,
)
from movesmith._web.tonight.round_clock import RoundClock
from movesmith._web.tonight.steps import game_of, is_open, with_a_game
from movesmith._web.tonight.wish_numbers import KnownEntrant
from movesmith._web.tonight.wishes import (
    by_name,
    by_number,
    next_id,
    rename_in_wishes,
    wishes_in,
    wishes_to_ask,
    with_wishes,
)
from movesmith.models.entry_list import Listed, name_key
from movesmith.models.errors import InputError, message_of
from movesmith.models.movement import Movement, entrant_name, entrants_still_here, session_rounds
from movesmith.models.request import turnout
from movesmith.models.wishes import parse_who
from movesmith.models.words import capital


def up_to_date(key: str, *, wait: bool = True) -> tuple[SavedEvening, str]:
    """Return the evening with a plan for its settings, or else with why they can have none.

    A design that is quick is waited for.
    """
    problem = ""
    with state().jobs.lock:  # so that two pages do not both begin it
        try:
            evening = _with_answers_taken_in(key)
        except UnreadableError:  # If only its movement is damaged, a new design can replace that.
            evening = with_a_game(state().evenings.get(key))
        if is_open(evening) and not game_of(evening).state.in_play:
            try:
                _design_if_need_be(evening)
            except UnreadableError:
                raise
            except InputError as error:
                problem = message_of(error)
    game = game_of(with_a_game(state().evenings.get(key)))
    if wait and (job := state().jobs.get(game.replanning or game.state.job)):
        job.wait(answers.QUICK_SECONDS)
    with state().jobs.lock:
        return _with_answers_taken_in(key), problem


def library_files() -> tuple[str, ...]:
    return (*state().library, *map(str, state().club.library()))


def all_that_is_asked(evening: SavedEvening) -> Values:
    """Return whatever bears on the design, so that it is made again only if that changes."""
    settings, game = evening.settings(), game_of(evening)
    rows = rows_in(settings)
    if game.state.is_given:
        return turnout_of(settings, len(rows))
    asked = request_of(settings, [row.name for row in rows])
    if asked and has_details(rows):
        asked["listed"] = repr([(r.name, r.strength, r.side, r.stationary) for r in rows])
    if "wishes" in asked and any(row.number for row in rows):  # which may take a wish's number
        asked["numbered"] = repr([number for _, number in as_listed(rows)])
    if asked and library_files():
        asked["library"] = repr(library_files())
    return asked


def keep_the_movement(evening: SavedEvening) -> None:
    """Take the plan in force as the answer to the settings as they now are."""
    game_of(evening).state.request = None
    with suppress(InputError):  # then that is done when the names can be read
        game_of(evening).state.request = all_that_is_asked(evening)


def start_again(evening: SavedEvening) -> None:
    """Have a new movement designed from round 1, for those who are still here."""
    now = game_of(evening).state
    game_of(evening).start_again()
    if now.gone_home:
        with suppress(InputError):  # the names cannot be read, and the screen says so
            now.settings |= without_names(evening.settings(), set(now.gone_home))
        now.gone_home = []


def _design_if_need_be(evening: SavedEvening) -> None:
    game, jobs = game_of(evening), state().jobs
    if all_that_is_asked(evening) == game.state.request:
        return
    rows = rows_in(evening.settings())
    values = request_of(evening.settings(), [row.name for row in rows])
    if not (values or game.state.job):
        return
    _take_back_exchanges(game, rows)
    # Those at the end of a list that is too long have no place, and the screen names them.
    places = turnout(Design(values).parse()[0]) if values else 0
    wished = {name_key(name) for each in wishes_in(values) for name in each.names}
    known = _known_entrants(rows, game) if wished else ()
    if len(rows) > places:
        rows.sort(key=lambda row: name_key(row.name) not in wished)
    question = Design(values, library_files(), _entrants_to_seat(rows[:places], game), known)
    if values:
        question.parse()  # which refuses a bad request
    with suppress(UnreadableError):
        if (replaced := jobs.get(game.state.job)) and replaced.question != question:
            replaced.cancel()
    job = (_earlier_job(evening, question) or jobs.begin(evening.key, question)) if values else None
    with state().evenings.editing(evening.key) as latest:
        now = game_of(latest).state
        now.job, now.choice, now.is_given = job.key if job else "", 0, False
        now.numbers, now.numbered_for, now.title = game.state.numbers, "", ""
        game.state.is_given = False
        now.request = all_that_is_asked(evening)  # as it was asked, whatever has been typed since


def _take_back_exchanges(game: Game, rows: list[Listed]) -> None:
    """Undo what the last design's wishes did to the numbers, so that exchanges do not pile up.

    Numbers that have been printed, or that play has been started again from, are in use and stay.
    """
    now = game.state
    if now.request and now.numbered_for == now.plan and game.printed.partition("/")[0] != now.job:
        with suppress(UnreadableError):
            if (job := state().jobs.get(now.job)) and job.answer:
                exchange_back(now.numbers, job.answer.exchanged, rows)


def _entrants_to_seat(rows: list[Listed], game: Game) -> tuple[SavedEntrant, ...]:
    """Return the rows for the design, each with the number that it has now.

    Once the cards are printed, people may be in their seats, so the field is not seeded afresh.
    """
    # A late pair's number may be one that the usual movement for the new turnout does not have.
    if not (has_details(rows) or game.state.settings.get("latecomers")):
        return ()
    entrants = []
    for row in rows:
        had = game.state.numbers.get(name_key(row.name))
        is_seeded_afresh = row.strength is not None and not game.printed
        if had and not is_seeded_afresh and (who := parse_who(had[0])):
            row = with_number(row, who)
        entrants.append(SavedEntrant.of(replace(row, strength=None) if game.printed else row))
    return tuple(entrants)


def _known_entrants(rows: list[Listed], game: Game) -> tuple[KnownEntrant, ...]:
    known = []
    for row, (name, typed) in zip(rows, as_listed(rows), strict=True):
        numbers = game.state.numbers.get(name) or filter(None, [typed])
        known.append(KnownEntrant(row.name, tuple(numbers), is_fixed=bool(typed)))
    return tuple(known)


def _earlier_job(evening: SavedEvening, question: Design) -> Job | None:
    """Return a job that has decided this question already, so that its movement is the same."""
    for stage in reversed(evening.stages):
        if stage.request == question.values:
            with suppress(UnreadableError):
                job = state().jobs.get(stage.key)
                if job and job.question == question and _is_worth_keeping(job):
                    return job
    return None


def _is_worth_keeping(job: Job) -> bool:
    if job.running:
        return True
    if job.cancelled or job.problem or not job.answer:
        return False
    if job.answer.proposals:
        original_view(job, 0)  # which raises UnreadableError if it is damaged
    return bool(job.answer.status != "undecided")


def _with_answers_taken_in(key: str) -> SavedEvening:
    """Return the evening once any answer that has come is in force, with everybody's numbers."""
    evening = with_a_game(state().evenings.get(key))
    game = game_of(evening)
    # The jobs are fetched first, since their lock comes before the folder's.
    jobs = {each: state().jobs.get(each) for each in (game.state.job, game.replanning) if each}
    trial = deepcopy(evening)
    _take_in(trial, jobs)
    if trial == evening or not is_open(evening):  # To look at an earlier evening saves nothing.
        return trial
    with state().evenings.editing(key) as evening:
        _take_in(evening, jobs)
    return evening


def _take_in(evening: SavedEvening, jobs: dict[str, Job | None]) -> None:
    game = game_of(evening)
    replan, stage = jobs.get(game.replanning), evening.stage(game.replanning)
    if replan and stage and not replan.running:
        game.replanning = ""
        is_of_this_plan = (stage.source, stage.source_choice) == (game.state.job, game.state.choice)
        if replan.answer and replan.answer.proposals and is_of_this_plan:
            if not game.state.in_play:
                game.clock = RoundClock()
            game.begin_step(stage.about)
            put_in_force(evening, replan, 0)
            game.close_attempt(replan.key, original_view(replan, 0).movement.history)
    now, job = game.state, jobs.get(game.state.job)
    proposals = job.answer.proposals if job and job.answer else []
    if job and proposals:
        if not now.numbered_for and now.preferred:
            marks = list(map(_mark_of, proposals))
            now.choice = marks.index(now.preferred) if now.preferred in marks else 0
        now.choice = min(now.choice, len(proposals) - 1)
        now.title = proposals[now.choice].title
        movement = original_view(job, now.choice).movement
        lengths = tuple(map(len, session_rounds(movement).values()))
        if now.in_play and game.clock.session_lengths != lengths:
            game.clock = game.clock.counted_by(lengths)
        if now.request is None and now.is_given:
            _take_settings_from(movement, now)
        with suppress(InputError):  # the names are being typed, and the screen says what is wrong
            rows = rows_in(evening.settings())
            bring_numbers_up_to_date(now, rows, movement)
            placed, _ = places_of_rows(rows, now.numbers, movement)
            # A wish about a number is from now on about whoever has that number.
            rename_in_wishes(now, {by_number(e): by_name(row.name) for e, row in placed.items()})
    if now.request is None and now.job:
        keep_the_movement(evening)


def _mark_of(proposal: Proposal) -> str:
    """Return what tells one of a design's movements from the others, in any design of that size."""
    return f"{proposal.title}/{proposal.movement['seatings'][-1]['round']}"


def _take_settings_from(movement: Movement, now: GameState) -> None:
    """Give the evening a file's turnout, and its room, times and names where it has none."""
    now.settings = settings_in(movement) | now.settings
    now.settings |= {"entrants": movement.shape.plural, "turnout": str(len(movement.entrants))}
    if not (now.settings.get("names") or now.settings.get("ticked")):
        now.settings["names"] = "\n".join(
            f"{capital(entrant_name(movement, each))}, {each.name}"
            for each in movement.entrants
            if each.name
        )


def put_in_force(evening: SavedEvening, job: Job, choice: int) -> None:
    """Make one of a job's movements the plan, and make the settings those that it is for."""
    now, first = game_of(evening).state, evening.first_source_of(job.key)
    movement, proposal = original_view(job, choice).movement, job.answer.proposals[choice]
    was_first = evening.first_source_of(now.job)
    now.job, now.choice, now.numbered_for = job.key, choice, "another"
    if first and first.request is not None and first != was_first:
        use_request(evening, first.request)
    now.is_given = bool(first and first.request is None) or (now.is_given and first == was_first)
    if isinstance(job.question, Design):
        now.preferred = _mark_of(proposal) if choice else ""
        now.in_play = now.in_play and first == was_first
        needed = question_in(job).values | proposal.supplies
        for name in SUPPLIES:
            if needed.get(name, "") != evening.settings().get(name, ""):
                now.settings[name] = needed.get(name, "")
    now.settings.pop("resume", None)
    here = entrants_still_here(movement)
    now.gone_home = [name_key(e.name) for e in movement.entrants if e.name and e not in here]
    if isinstance(job.question, Replan):
        _follow_the_replan(evening, job.question, movement)
    if now.is_given and first != was_first:
        now.in_play = isinstance(job.question, Replan)
        now.request = None  # so that the file's own settings are taken in
    else:
        keep_the_movement(evening)


def _follow_the_replan(evening: SavedEvening, replan: Replan, movement: Movement) -> None:
    now = game_of(evening).state
    now.in_play = True
    now.settings["resume"] = replan.values.get("now", "")
    now.settings["entrants"] = movement.shape.plural
    now.settings["turnout"] = str(len(entrants_still_here(movement)))
    if "max_boards" in replan.values:
        now.settings["max_boards"] = replan.values["max_boards"]
    with suppress(InputError):
        known = {name_key(row.name) for row in rows_in(evening.settings())}
        names = now.settings.get("latecomers", "").splitlines()
        names += [name for name in replan.latecomers if name_key(name) not in known]
        now.settings["latecomers"] = "\n".join(names)
    # With nothing played, a leaver is no part of the new movement, and so must not take a place.
    names_before = {name_key(each.get("name", "")) for each in replan.before["entrants"]}
    if gone := names_before - {name_key(each.name) for each in movement.entrants} - {""}:
        with suppress(InputError):
            now.settings |= without_names(evening.settings(), gone)


def use_request(evening: SavedEvening, values: Values) -> None:
    """Replace the turnout and the limits with those of a request.

    The names stay, and so do any wishes that are waiting, since no request has had those.
    """
    now, wishes = game_of(evening).state, wishes_in(values)
    with suppress(InputError):  # the names cannot be read
        asked = wishes_to_ask(now.settings, [row.name for row in rows_in(evening.settings())])
        for waiting in (each for each in wishes_in(now.settings) if each not in (*asked, *wishes)):
            wishes.append(structs.replace(waiting, id=next_id(wishes)))
    kept = {name: text for name, text in now.settings.items() if name not in DESIGNED_BOXES}
    now.settings = with_wishes(kept | limits_of_request(values, evening.club_settings), wishes)
    now.is_given = False
