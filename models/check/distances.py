"""Measures how far pairs walk, boards are carried, and tables that share stand apart.

`walks`, `carries` and `shares` take the same arguments, so that each can serve a limit.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise, product
from operator import attrgetter
from typing import NamedTuple

from movesmith.models.check.sharing import copies_per_pool, pools_by_moment
from movesmith.models.half_table import highest_tables, waiting_section, waiting_tables
from movesmith.models.movement import Movement, Seating, itineraries
from movesmith.models.shape import Unit

# This is the couples among 12 tables on one set. Among more, no best split is looked for.
MOST_COUPLES_TO_PART = 66

Couple = tuple[Seating, Seating]


class Stretch(NamedTuple):
    """A Stretch is a walk, a carry or a share, which must reach between tables wherever they stand.

    Each of its gaps lists the couples of tables that would cross it, and the nearest is used.
    """

    gaps: list[list[Couple]]
    pair: Unit | None = None
    copies: int = 1  # with several, tables on different ones have no gap to cross


class Trip(NamedTuple):
    """A Trip is the widest gap of a stretch, as measured in a room."""

    distance: float
    start: Seating
    end: Seating
    pair: Unit | None = None


def walks(movement: Movement, copies: int | None) -> Iterator[Stretch]:
    """Yield each pair's walk from one round to the next.

    That includes the walks to and from a sit-out, where the table for it has a place in the room.
    Such a walk may name a half table, whose number is one above that of any table in play.
    """
    for pair, seatings in _routes_with_sit_outs(movement).items():
        for start, end in pairwise(seatings):
            is_half_way = end.round == start.round and {start.part, end.part} == {1, 2}
            is_next_round = end.round == start.round + 1 and end.session == start.session
            if is_next_round or is_half_way:
                yield Stretch([[(start, end)]], pair)


def sit_outs_at_tables(movement: Movement) -> dict[tuple[Unit, int], int]:
    """Return `waiting_tables`, without those at a half table that has no place in the room."""
    highest = highest_tables(movement)
    placed = {(each.section, each.table) for each in movement.room}
    found = {}
    for (pair, number), table in waiting_tables(movement).items():
        section = waiting_section(movement, pair, number)
        if table <= highest[section] or (section, table) in placed:
            found[pair, number] = table
    return found


def _routes_with_sit_outs(movement: Movement) -> dict[Unit, list[Seating]]:
    """Return the itineraries, with a stand-in seating to give the place of each sit-out."""
    routes = dict(itineraries(movement))
    for (pair, number), table in sit_outs_at_tables(movement).items():
        section = waiting_section(movement, pair, number)
        stand_in = replace(movement.in_round(number)[0], section=section, table=table)
        routes[pair] = sorted([*routes[pair], stand_in], key=attrgetter("round"))
    return routes


def is_a_sit_out(movement: Movement, pair: Unit | None, stop: Seating) -> bool:
    """Say whether one end of a pair's walk is a sit-out, and so none of the movement's seatings."""
    return (pair, stop.round) in waiting_tables(movement)


def carries(movement: Movement, copies: int | None) -> Iterator[Stretch]:
    """Yield each carry of boards. Shared boards go the shortest way from one group to the next."""
    for before, after in pairwise(pools_by_moment(movement)):
        for one, other in product(before, after):
            first, second = one.seatings[0], other.seatings[0]
            is_same_copy = first.copy == second.copy and first.session == second.session
            if is_same_copy and set(one.boards).intersection(other.boards):
                yield Stretch([list(product(one.seatings, other.seatings))])


def shares(movement: Movement, copies: int | None) -> Iterator[Stretch]:
    """Yield each group of tables that share, with a gap between every two of them."""
    copies = copies_per_pool(movement, copies)
    for at_once in pools_by_moment(movement):
        for pool in at_once:
            if pool.shares(copies):
                yield Stretch([[two] for two in combinations(pool.seatings, 2)], copies=copies)


def measure(movement: Movement, stretches: Iterable[Stretch]) -> Iterator[Trip]:
    """Yield the widest gap of each stretch, in a movement whose room places every table."""
    points = {(each.section, each.table): (each.x, each.y) for each in movement.room}

    def trip(start: Seating, end: Seating, pair: Unit | None) -> Trip:
        distance = math.dist(points[start.section, start.table], points[end.section, end.table])
        return Trip(distance, start, end, pair)

    for gaps, pair, copies in stretches:
        trips = [min(trip(start, end, pair) for start, end in couples) for couples in gaps]
        trips.sort(reverse=True)
        # The widest gaps do not count, as long as all of them can lie between different copies.
        parted = 0
        if copies > 1 and len(trips) <= MOST_COUPLES_TO_PART:
            while _can_part(trips[: parted + 1], copies):
                parted += 1
        yield trips[parted]


def _can_part(trips: list[Trip], copies: int) -> bool:
    """Return whether the copies can be dealt out so that no trip has one copy at both its ends."""
    if any(trip.start == trip.end for trip in trips):
        return False
    apart = {frozenset((trip.start, trip.end)) for trip in trips}

    def can_place(on_copies: list[list[Seating]], unplaced: list[Seating]) -> bool:
        if not unplaced:
            return True
        seating, *rest = unplaced
        for group in [*on_copies, []][:copies]:  # a copy in use, or else a new one
            if not any({other, seating} in apart for other in group):
                others = [each for each in on_copies if each is not group]
                if can_place([*others, [*group, seating]], rest):
                    return True
        return False

    return can_place([], sorted(set().union(*apart)))


def has_room(movement: Movement) -> bool:
    """Return whether the movement says where every one of its tables stands."""
    placed = {(each.section, each.table) for each in movement.room}
    return all((each.section, each.table) in placed for each in movement.seatings)
