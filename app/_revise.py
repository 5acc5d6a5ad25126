"""The public functions that revise a movement. Each loads only the part of the solver it needs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from movesmith._arguments import checked_arguments
from movesmith._text.amendments import revision_in_words
from movesmith.formats.room_file import locator
from movesmith.models.changes import RevisionAnswer
from movesmith.models.check.checker import check
from movesmith.models.errors import InputError, message_of
from movesmith.models.instructions.derive import derive_all
from movesmith.models.limits import Limits
from movesmith.models.markers import layout_by_numbers
from movesmith.models.messages import options_in, say
from movesmith.models.movement import Movement
from movesmith.models.one_session import one_session
from movesmith.models.request import Progress, SearchOptions
from movesmith.models.results import Claim
from movesmith.models.revision import Revision
from movesmith.solver.effort import Effort

MOST_TABLES_ADDED = 4  # to a line whose numbers were moved


def repair(
    movement: Movement,
    *,
    session: int | None = None,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    time_limit: float = 60,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Revision:
    """Mend a movement with as small a change as can be found. A valid one comes back as it is.

    With a `session`, that session is mended as an event by itself, and is returned alone.
    """
    from movesmith._pack.revisions import with_changed_cards
    from movesmith._text.repair_costs import repair_costs_in_words
    from movesmith.solver.revise.repair.repairer import repair_movement

    effort = Effort.starting_now(SearchOptions("any", time_limit, seed, workers), progress)
    whole_event, movement = movement, one_session(movement, session)
    in_room, limits, allow = checked_arguments(movement, limits, allow)
    if check(in_room, limits, allow).valid:
        answer = RevisionAnswer(status="found", movement=movement, claim=Claim("valid"))
    else:
        _refuse_a_swiss(movement, "repaired")
        answer = repair_movement(in_room, limits, allow, effort)
    revision = revision_in_words(answer, is_plan=False)
    costs = repair_costs_in_words(in_room, answer, limits.copies)
    if movement is not whole_event and revision.changes:
        caution = "This session was mended alone. Leave out {session} to hold it against the rest."
        costs = (*costs, say(caution))
    revision = replace(revision, costs=costs)
    return _proved(with_changed_cards(in_room, revision))


def replan(
    movement: Movement,
    *,
    played: int,
    session: int | None = None,
    leave: Collection[int | str] = (),
    join: int = 0,
    side: str | None = None,
    played_boards: Mapping[Any, tuple[int, int]] | None = None,
    missed_call: int | tuple[int, int] | None = None,
    sat: Mapping[Any, Sequence[int | str]] | None = None,
    now: str | None = None,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    time_limit: float = 10,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Revision:
    """Keep the rounds `played`, counted through the whole event, and plan the rest again.

    `leave` holds entrants such as 7, "NS3" or "2:7". `played_boards[round, table]` is the first and
    last board that a table really played; with several sections, its key starts with the section.
    `sat[round, table]` is likewise the NS and EW who really sat there, or an individual's North,
    South, East and West. A pair who sat in the other line are given with their own, as in
    `("EW7", "NS5")`. `missed_call` is the round after which the usual move was made in place of an
    odd one, and `now` is when the next round can start, such as "20:40".
    In a match between sides, `side` is the one that those who `join` play for.
    The movement's own limits and wishes apply wherever `limits` say nothing.

    With a `session`, every round that is given or told is counted within that session, and any
    number of rounds or boards is for that session alone. The result is still the whole event.
    """
    from movesmith._pack.revisions import with_changed_cards
    from movesmith.solver.revise.replan.in_session import through_the_event
    from movesmith.solver.revise.replan.mishap import Mishap
    from movesmith.solver.revise.replan.replanner import replan_movement

    effort = Effort.starting_now(SearchOptions("any", time_limit, seed, workers), progress)
    limits = _with_numbers_left_in_place(movement, limits)
    finish = None
    if limits and now is not None:  # a finish then counts from now, and needs no start
        finish, limits = limits.finish, replace(limits, finish=None)
    movement, limits, allow = checked_arguments(movement, limits, allow, same_field=False)
    if finish:
        limits = replace(limits, finish=finish)
    _refuse_a_swiss(movement, "re-planned")
    leavers = [leave] if isinstance(leave, int | str) else list(leave)
    _require_a_mapping("played_boards", played_boards, "{(2, 5): (7, 8)}")
    _require_a_mapping("sat", sat, "{(2, 5): (5, 7)}")
    mishap = Mishap(played, leavers, join, played_boards or {}, sat or {}, missed_call, now)
    mishap = mishap._replace(side=side)
    if session is not None:
        mishap, limits = through_the_event(movement, session, mishap, limits)
    try:
        answer = replan_movement(movement, mishap, limits, allow, effort, locator(limits), session)
    except InputError as error:
        # It names rounds as the cards do, which is not how they were given.
        names_rounds = {"sat", "played_boards", "missed_call"} & {*options_in(message_of(error))}
        if session is None and movement.sessions > 1 and names_rounds:
            template = "{} Without {session}, the rounds that you give count through the event."
            raise InputError(say(template, message_of(error))) from None
        raise
    revision = revision_in_words(answer, is_plan=True, session=session)
    return _proved(with_changed_cards(movement, revision))


def _with_numbers_left_in_place(movement: Movement, limits: Limits | None) -> Limits | None:
    """Keep table numbers that were moved from going back in order if their room is named again."""
    if not (limits and isinstance(movement, Movement) and movement.usual_room):
        return limits
    whole_room = locator(limits, with_spare_tables=True)
    if not whole_room:
        return limits
    # A line has no spare table of its own, but one can be added at its end for those who join.
    longer = layout_by_numbers(movement, lambda tables: whole_room(tables + MOST_TABLES_ADDED))
    layout = longer or layout_by_numbers(movement, whole_room)
    return replace(limits, room=layout) if layout else limits


def _require_a_mapping(name: str, value: object, example: str) -> None:
    """Refuse an argument that does not map each round and table to some numbers."""
    if not value:
        return
    if not isinstance(value, Mapping) or not all(
        isinstance(spot, tuple) and isinstance(numbers, tuple | list)
        for spot, numbers in value.items()
    ):
        raise InputError(f"{name} must be like {example}, not {value!r:.40}.")


def _proved(revision: Revision) -> Revision:
    """Return the revision, once every movement in it has had its instructions played out."""
    for movement in (revision.movement, *revision.alternatives):
        if movement:
            derive_all(movement)
    return revision


def _refuse_a_swiss(movement: Movement, done: str) -> None:
    if movement.swiss:
        who = movement.shape.entrant
        raise InputError(f"a Swiss is not {done}: withdraw a {who}, or draw the round again.")
