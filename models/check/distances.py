"""How far pairs walk, boards are carried and sharing tables stand apart."""

import math
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

from movesmith.models.check.sharing import copies_per_pool, pools_by_moment
from movesmith.models.movement import Movement, Seating, itineraries
from movesmith.models.shape import Unit

MOST_TO_PART = 66  # couples, of 12 tables on one set: among more, no best split is looked for

Couple = tuple[Seating, Seating]


class Stretch(NamedTuple):
    """What must reach between tables, wherever they stand. Each gap is crossed the nearest way."""

    gaps: list[list[Couple]]
    pair: Unit | None = None
    copies: int = 1  # with several, tables on different ones have no gap to cross


class Trip(NamedTuple):
    distance: float
    start: Seating
    end: Seating
    pair: Unit | None = None


def walks(movement: Movement, copies: int | None) -> Iterator[Stretch]:
    """Between one round and the next; a sit-out gives time to go anywhere."""
    for pair, seatings in itineraries(movement).items():
        for start, end in pairwise(seatings):
            is_next = end.round == start.round + 1 or (end.round, 3) == (
                start.round,
                start.part + end.part,
            )
            if is_next and end.session == start.session:
                yield Stretch([[(start, end)]], pair)


def carries(movement: Movement, copies: int | None) -> Iterator[Stretch]:
    """Boards that are shared go by the shortest way from one group of tables to the next."""
    for before, after in pairwise(pools_by_moment(movement)):
        for one, other in product(before, after):
            same_copy = (
                len({(s.copy, s.session) for s in (one.seatings[0], other.seatings[0])}) == 1
            )
            if same_copy and set(one.boards).intersection(other.boards):
                yield Stretch([list(product(one.seatings, other.seatings))])


def shares(movement: Movement, copies: int | None) -> Iterator[Stretch]:
    copies = copies_per_pool(movement, copies)
    for pool in (each for of_round in pools_by_moment(movement) for each in of_round):
        if pool.shares(copies):
            yield Stretch([[two] for two in combinations(pool.seatings, 2)], copies=copies)


def measured(movement: Movement, stretches: Iterable[Stretch]) -> Iterator[Trip]:
    """The widest gap of each, in a movement whose room places every table."""
    points = {(each.section, each.table): (each.x, each.y) for each in movement.room}

    def apart(couple: Couple) -> float:
        return math.dist(*(points[each.section, each.table] for each in couple))

    for gaps, pair, copies in stretches:
        trips = sorted((min(Trip(apart(c), *c, pair) for c in ways) for ways in gaps), reverse=True)
        parted = 1  # the widest gaps that can all be put between different copies, and one more
        while copies > 1 and len(trips) <= MOST_TO_PART and _can_part(trips[:parted], copies):
            parted += 1
        yield trips[parted - 1]


def _can_part(trips: list[Trip], copies: int) -> bool:
    apart = {frozenset(trip[1:3]) for trip in trips}

    def place(groups: list[list[Seating]], rest: list[Seating]) -> bool:
        return not rest or any(
            place([*(g for g in groups if g is not group), [*group, rest[0]]], rest[1:])
            for group in [*groups, []][:copies]
            if not any({other, rest[0]} in apart for other in group)
        )

    return min(map(len, apart)) == 2 and place([], sorted(set().union(*apart)))


def has_room(movement: Movement) -> bool:
    placed = {(each.section, each.table) for each in movement.room}
    return all((each.section, each.table) in placed for each in movement.seatings)
