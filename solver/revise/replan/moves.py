"""The moves that suit each shape of event, which are all that the re-planner knows of shapes.

The solver is imported only when a search is made, since the standard remedies need none.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from movesmith.models.changes import OffTheCards
from movesmith.models.limits import Limits
from movesmith.models.movement import Seating, units_at
from movesmith.models.shape import Shape
from movesmith.solver.effort import Effort
from movesmith.solver.revise.replan.calls import with_changed_calls
from movesmith.solver.revise.replan.course import Remedy
from movesmith.solver.revise.replan.leavers import (
    with_phantoms,
    with_places_taken_over,
    with_the_rover_settled,
    with_whole_matches,
)
from movesmith.solver.revise.replan.newcomers import with_late_pairs
from movesmith.solver.revise.replan.plan import CheckedPlan
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.replan.substitutes import (
    in_the_phantom_teams_place,
    with_late_players,
    with_late_teams,
)
from movesmith.solver.revise.replan.wrong_seats import with_routes_exchanged


class ReplanMoves(NamedTuple):
    """These are the moves for one shape. Lengths, spare boards and wishes suit every shape."""

    # This yields the standard remedies, given an evening of the right length.
    remedies: Callable[[Remedy, Situation], Iterator[Remedy]]
    # This says whether a search might better a plan that has no fault.
    is_worth_a_search: Callable[[CheckedPlan, Situation], bool]
    # This yields the seatings to come of each plan that it finds, starting from a remedy.
    search: Callable[[Remedy, Situation, Limits, Effort], Iterator[list[Seating]]]


def moves_for(shape: Shape) -> ReplanMoves:
    if shape.changes_partners:
        return ReplanMoves(_remedies_for_players, _could_reseat_players, _search_players)
    if shape.has_matches:
        return ReplanMoves(_remedies_for_teams, _could_play_more, _search_pairs)
    return ReplanMoves(_remedies_for_pairs, _could_play_more, _search_pairs)


def _remedies_for_pairs(evening: Remedy, situation: Situation) -> Iterator[Remedy]:
    called = _back_in_step(evening, situation)
    remedy, newcomers = with_places_taken_over(called, situation)
    for seated in with_late_pairs(with_phantoms(remedy, situation), newcomers, situation):
        yield _remembering(called, seated)
    if settled := with_the_rover_settled(called, situation):
        yield _remembering(called, settled)


def _remedies_for_teams(evening: Remedy, situation: Situation) -> Iterator[Remedy]:
    """Yield the remedies. A team with no leaver's or phantom's place is left to the search.

    Teams who were expected are given seats that a slip can tell them.
    """
    if situation.is_provided_for and situation.joining:
        yield from with_late_teams(evening, situation)
        return
    called = _back_in_step(evening, situation)
    remedy, newcomers = with_places_taken_over(called, situation)
    remedy = with_whole_matches(with_phantoms(remedy, situation), situation)
    yield _remembering(called, remedy)
    if newcomers and (filled := in_the_phantom_teams_place(remedy, newcomers[0], situation)):
        yield _remembering(called, filled)


def _back_in_step(evening: Remedy, situation: Situation) -> Remedy:
    """Return the evening with the routes or the calls changed, if that saves much of it."""
    if any(not isinstance(each, OffTheCards) for each in situation.first_changes):
        return evening  # whose next call has been settled already
    return with_changed_calls(with_routes_exchanged(evening, situation), situation)


def _remembering(earlier: Remedy, remedy: Remedy) -> Remedy:
    """Return the remedy, with the earlier one to fall back on if it has more to announce."""
    if remedy.changes == earlier.changes:
        return remedy
    return remedy._replace(if_changed_again=earlier)


def _remedies_for_players(evening: Remedy, situation: Situation) -> Iterator[Remedy]:
    """Yield the one remedy. A leaver's seats are kept, so as to say who takes each of them."""
    if situation.is_provided_for:
        yield with_late_players(evening, situation)
        return
    remedy, _ = with_places_taken_over(with_routes_exchanged(evening, situation), situation)
    yield remedy


def _could_play_more(plan: CheckedPlan, situation: Situation) -> bool:
    """Say whether a table is idle while some have yet to meet, or a match is needlessly void."""
    movement, shape = plan.movement, situation.shape
    present = set(situation.present)
    void_halves = (each for each in movement.seatings if each.void)
    if plan.measures.void and any(present.issuperset(units_at(movement, s)) for s in void_halves):
        return True
    if not plan.measures.unplayed:
        return False
    if "rematch" not in shape.rules:
        return True
    meetings = Counter(frozenset(units_at(movement, each)) for each in movement.seatings)
    return any(
        situation.may_meet(*two) and meetings[frozenset(two)] < shape.meetings
        for two in combinations(situation.present, 2)
    )


def _could_reseat_players(plan: CheckedPlan, situation: Situation) -> bool:
    """Say whether a table is idle, or a change in the turnout has made the turns out uneven."""
    return plan.measures.unplayed > 0 or len(situation.leaving) != len(situation.joining)


def _search_pairs(
    remedy: Remedy, situation: Situation, limits: Limits, effort: Effort
) -> Iterator[list[Seating]]:
    from movesmith.solver.revise.replan.search_pairs import search_pairs

    return search_pairs(remedy, situation, limits, effort)


def _search_players(
    remedy: Remedy, situation: Situation, limits: Limits, effort: Effort
) -> Iterator[list[Seating]]:
    from movesmith.solver.revise.replan.search_players import search_players

    return search_players(remedy, situation, limits, effort)
