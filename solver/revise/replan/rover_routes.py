"""Choose whose seats a late entrant takes, sparing those who should not be disturbed."""

from collections.abc import Callable, Mapping, Sequence, Set
from itertools import groupby, pairwise
from math import dist
from typing import NamedTuple

from movesmith.catalogue.rover_route import Step, find_rover_route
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


Choices = Sequence[Sequence[Visit]]
IsNear = Callable[[Visit, Visit], bool]


def longest_route(
    choices: Mapping[int, Sequence[Visit]], situation: Situation, most: int | None = None
) -> list[Visit]:
    """Make one of each choice of visits, in as many as can be up to `most`, repeating no mark.

    To spare those who cannot move, the rover makes one visit fewer if need be.
    """
    every = list(choices.values())
    route = _route(every, situation, most)
    if not any(_is_unwelcome(each, situation) for each in route):
        return route
    welcome = [[each for each in visits if not _is_unwelcome(each, situation)] for visits in every]
    sparing = _route(welcome, situation, len(route))
    return sparing if sparing and len(sparing) >= len(route) - 1 else route


def _route(choices: Choices, situation: Situation, most: int | None) -> list[Visit]:
    """Return a route. For a slip, it keeps any limit on walks if that leaves most of its visits."""
    route = _search(choices, most)
    if not situation.is_provided_for:
        return route
    if situation.actual.sessions > 1 and len(route) < (most or len(choices)):
        route = max(route, _session_by_session(choices), key=len)
    is_near = _within_a_walk(situation)
    if is_near and not all(is_near(*two) for two in pairwise(route)):
        short_walks = _search(choices, len(route), is_near)
        if 2 * len(short_walks) > len(route):
            return short_walks
    return route


def _session_by_session(choices: Choices) -> list[Visit]:
    """Return a route that is found one session at a time, as a long one is hard to find."""
    route: list[Visit] = []
    for _, in_session in groupby(filter(None, choices), lambda each: each[0].seatings[0].session):
        used = {mark for visit in route for mark in visit.marks}
        left = [[each for each in visits if used.isdisjoint(each.marks)] for visits in in_session]
        route += _search(left, None)
    return route


def _within_a_walk(situation: Situation) -> IsNear | None:
    """Return a test of two visits, if walks are limited. A team's are in no order of time."""
    longest = situation.limits.in_force.max_walk
    places = {each.table: (each.x, each.y) for each in situation.actual.room}
    if longest is None or not places or situation.shape.has_matches:
        return None

    def is_near(last: Visit, following: Visit) -> bool:
        start, end = (places.get(each.seatings[0].table) for each in (last, following))
        return not (start and end) or round(dist(start, end), 6) <= longest

    return is_near


def _search(choices: Choices, most: int | None, is_near: IsNear | None = None) -> list[Visit]:
    def may_follow(last: Step, following: Step) -> bool:
        return not is_near or is_near(*(choices[n][index] for n, index in (last, following)))

    marks = [{index: each.marks for index, each in enumerate(visits)} for visits in choices]
    fewest_gaps = 0 if most is None else max(len(choices) - most, 0)
    for gaps in range(fewest_gaps, len(choices)):
        if route := find_rover_route(marks, PATIENCE, gaps, may_follow):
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
