"""How far pairs walk, boards are carried and sharing tables stand apart, and the room's rule."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

from movesmith.models import words
from movesmith.models.findings import at
from movesmith.models.movement import Finding, Movement, Pair, Seating, itineraries
from movesmith.models.request import Limits, flags
from movesmith.models.room import TOLERANCE
from movesmith.models.sharing import Pool, copies_per_pool, pools_by_round

MOST_TO_SPLIT = 12  # tables on one set, among which the best split into copies is looked for


class Trip(NamedTuple):
    distance: float
    start: Seating
    end: Seating
    pair: Pair | None = None


class Distances:
    """For a movement whose room places every table."""

    def __init__(self, movement: Movement, copies: int | None = None) -> None:
        self.movement = movement
        self.copies = copies_per_pool(movement, copies)
        self.points = {(each.section, each.table): (each.x, each.y) for each in movement.room}
        self.pools = pools_by_round(movement)

    def trip(self, start: Seating, end: Seating, pair: Pair | None = None) -> Trip:
        ends = (self.points[each.section, each.table] for each in (start, end))
        return Trip(math.dist(*ends), start, end, pair)

    def walks(self) -> Iterator[Trip]:
        """Between one round and the next; a sit-out gives time to go anywhere."""
        for pair, seatings in itineraries(self.movement).items():
            for start, end in pairwise(seatings):
                if end.round == start.round + 1:
                    yield self.trip(start, end, pair)

    def carries(self) -> Iterator[Trip]:
        """Boards that are shared go by the shortest way from one group of tables to the next."""
        for before, after in pairwise(self.pools):
            for one, other in product(before, after):
                same_copy = one.seatings[0].copy == other.seatings[0].copy
                if same_copy and set(one.boards).intersection(other.boards):
                    yield min(self.trip(*ends) for ends in product(one.seatings, other.seatings))

    def shares(self) -> Iterator[Trip]:
        """The two tables furthest apart in each group that shares."""
        for pool in (each for of_round in self.pools for each in of_round):
            if pool.shares(self.copies):
                yield self._widest(pool)

    def _widest(self, pool: Pool) -> Trip:
        trips = sorted((self.trip(*two) for two in combinations(pool.seatings, 2)), reverse=True)
        if self.copies == 1 or len(pool.seatings) > MOST_TO_SPLIT:
            return trips[0]
        # The widest couple that cannot be kept on different copies, as well as all wider ones.
        return next(
            trip
            for index, trip in enumerate(trips, 1)
            if not _can_part(
                list(pool.seatings), {each[1:3] for each in trips[:index]}, self.copies
            )
        )


def _can_part(seatings: list[Seating], apart: set[tuple[Seating, Seating]], copies: int) -> bool:
    def place(groups: list[list[Seating]], rest: list[Seating]) -> bool:
        if not rest:
            return True
        options = [*groups, []][:copies]
        return any(
            place([*(g for g in groups if g is not group), [*group, rest[0]]], rest[1:])
            for group in options
            if not any((other, rest[0]) in apart for other in group)
        )

    return place([], seatings)


def has_room(movement: Movement) -> bool:
    placed = {(each.section, each.table) for each in movement.room}
    return all((each.section, each.table) in placed for each in movement.seatings)


def too_far(movement: Movement, limits: Limits) -> Iterator[Finding]:
    distances, typed = Distances(movement, limits.copies), flags(limits)
    for name, trips, told in (
        (
            "share_within",
            distances.shares,
            "tables {start} and {end} share {boards} but stand {far} apart",
        ),
        ("max_walk", distances.walks, "{pair} walks {far} from table {start}"),
        ("max_carry", distances.carries, "{boards} must be carried {far} from table {start}"),
    ):
        limit = getattr(limits, name)
        for trip in trips() if limit is not None else ():
            if trip.distance > limit + TOLERANCE:
                what = told.format(
                    start=trip.start.table,
                    end=trip.end.table,
                    pair=trip.pair,
                    boards=words.boards(trip.end.boards),
                    far=words.distance(trip.distance),
                )
                yield at(movement, trip.end, "room", f"{what} ({typed[name]})", pair=trip.pair)
