"""Choose whose seats a late entrant takes, sparing those who should not be disturbed."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from movesmith.catalogue.rover_route import find_rover_route
from movesmith.models.limits import wishes_of
from movesmith.models.movement import Seating, units_at, units_of
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.situation import Situation

PATIENCE = 4000  # steps in looking for a route


class Visit(NamedTuple):
    """A rover takes somebody's seat at one table, or at the tables of one match."""

    seatings: tuple[Seating, ...]
    displaced: int  # the entrant's number
    unit: Unit  # one of that entrant's
    marks: Set[object]  # what no other visit may repeat, such as its opponents and its set


def longest_route(
    choices: Mapping[int, Sequence[Visit]], situation: Situation, most: int | None = None
) -> list[Visit]:
    """Make one of each choice of visits, in as many as can be up to `most`, repeating no mark.

    To spare those who cannot move, the rover makes one visit fewer if need be.
    """
    every = list(choices.values())
    route = _route(every, most)
    if not any(_is_unwelcome(each, situation) for each in route):
        return route
    welcome = [[each for each in visits if not _is_unwelcome(each, situation)] for visits in every]
    sparing = _route(welcome, len(route))
    return sparing if sparing and len(sparing) >= len(route) - 1 else route


def _route(choices: Sequence[Sequence[Visit]], most: int | None) -> list[Visit]:
    marks = [{index: each.marks for index, each in enumerate(visits)} for visits in choices]
    fewest_gaps = 0 if most is None else max(len(choices) - most, 0)
    for gaps in range(fewest_gaps, len(choices)):
        if route := find_rover_route(marks, PATIENCE, gaps):
            chosen = zip(choices, route, strict=True)
            return [visits[index] for visits, index in chosen if index is not None]
    return []


def _is_unwelcome(visit: Visit, situation: Situation) -> bool:
    """Say whether it displaces somebody who cannot move, or spoils a wish that a slip must keep."""
    movement = situation.actual
    if any(visit.unit in units_of(movement, e) for e in situation.spared):
        return True
    if not situation.is_provided_for:
        return False
    units = units_at(movement, visit.seatings[0])
    for wish in wishes_of(situation.limits.in_force, "stay", "meet"):
        concerned = units if wish.kind == "meet" else (visit.unit,)
        if all(any(map(who.includes, concerned)) for who in wish.who):
            return True
    newcomers = [unit for each in situation.joining for unit in units_of(movement, each)]
    would_meet = [*newcomers, *(unit for unit in units if unit != visit.unit)]
    return any(
        all(any(map(who.includes, would_meet)) for who in wish.who)
        for wish in wishes_of(situation.limits.in_force, "apart")
    )
