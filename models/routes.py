"""The routes that boards and pairs follow, where no call to the whole room moves them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.movement import (
    Movement,
    Seating,
    derived,
    itineraries,
    stationary_pairs,
    with_changes,
)
from movesmith.models.shape import Direction, Unit, shape_of

MOST_TURNS = 4  # as in a double hesitation; a route with more takes cards


class BoardSet(NamedTuple):
    """A set keeps its first board when a short round drops its last."""

    first_board: int
    copy: int


Layout = dict[int, BoardSet]  # the set at each table


class Leg(NamedTuple):
    """Boards leave some tables, rest on a stand for some rounds, and arrive at others."""

    start: tuple[int, ...]
    end: tuple[int, ...]
    waiting: tuple[BoardSet, ...]  # on the stand in round 1, the next to be played first

    @property
    def joins_neighbours(self) -> bool:
        """Return whether its tables are next to each other, so that a stand goes between them."""
        return abs(self.start[0] - self.end[0]) == 1


def holders(layout: Layout) -> dict[BoardSet, tuple[int, ...]]:
    """The tables at which each set is played."""
    tables: dict[BoardSet, tuple[int, ...]] = {}
    for table, held in sorted(layout.items()):
        tables[held] = (*tables.get(held, ()), table)
    return tables


def board_route(on_tables: list[Layout]) -> list[Leg] | None:
    """The one route that the boards follow all evening, if there is one."""
    rounds = [holders(layout) for layout in on_tables[1:]]
    stops = list(rounds[0].values())
    if any(set(each.values()) != set(stops) for each in rounds):
        return None
    played: dict[tuple[int, ...], list[BoardSet]] = {stop: [] for stop in stops}
    for each in rounds:
        for held, stop in each.items():
            played[stop].append(held)
    legs: list[Leg] = []
    for start in stops:
        onward = (
            Leg(start, end, tuple(played[end][1:delay]))
            for delay in range(1, len(rounds))
            for end in stops
            if played[end][delay:] == played[start][:-delay]
        )
        # A table with a copy to itself, as at the end of a Web, works through a stack of its own.
        legs.append(next(onward, Leg(start, start, tuple(played[start][1:]))))
    if 2 * sum(leg.start == leg.end for leg in legs) >= len(legs):
        return None
    everywhere = [*rounds[0], *(held for leg in legs for held in leg.waiting)]
    one_each = len({leg.end for leg in legs}) == len(legs)
    return legs if one_each and len(set(everywhere)) == len(everywhere) else None


class Seat(NamedTuple):
    table: int  # 0 for a sit-out
    direction: str = ""

    def __str__(self) -> str:
        return f"{self.table}{self.direction[:1]}" if self.table else "out"


def journeys(movement: Movement) -> dict[Unit, list[Seat]]:
    """Each pair's seat in each round, for those who ever leave their first."""
    found = {}
    for pair, seatings in itineraries(movement).items():
        journey = [Seat(0)] * movement.rounds
        for each in seatings:
            way = "" if pair.line else "NS" if each.ns == pair.number else "EW"
            journey[each.round - 1] = Seat(each.table, way)
        if len(set(journey)) > 1:
            found[pair] = journey
    return found


def seat_route(travels: Iterable[list[Seat]]) -> dict[Seat, Seat] | None:
    """Where each seat sends its pair, if that is the same after every round."""
    moves = sorted({move for journey in travels for move in pairwise(journey)})
    return dict(moves) if len(dict(moves)) == len(moves) else None


@derived
def turns(movement: Movement) -> dict[Seat, Seat] | None:
    """The few seats from which moving pairs do not just go up a table, as in a hesitation."""
    route = seat_route(journeys(movement).values()) or {}
    others = {a: b for a, b in route.items() if b != Seat(a.table + 1, "EW") or a.direction != "EW"}
    few = len(others) <= MOST_TURNS + (Seat(0) in route) and len(others) < len(route) - 1
    return others if few and movement.rounds > 2 else None


@derived
def switches(movement: Movement) -> dict[int, set[int]]:
    """The rounds in which stationary pairs sit the other way, and the tables that do not switch.

    Some tables are spared only if that puts the moving pairs on one route.
    """
    routes = stationary_pairs(movement) if shape_of(movement).turning else {}
    staying: dict[int, set[int]] = defaultdict(set)  # tables, by round
    turned: dict[int, set[int]] = defaultdict(set)
    for pair, route in routes.items():
        for each in route:
            as_at_first = (each.ns == pair.number) == (route[0].ns == pair.number)
            (staying if as_at_first else turned)[each.round].add(each.table)
    everywhere: dict[int, set[int]] = {r: set() for r in sorted(turned) if r not in staying}
    tables = {each.table for each in movement.seatings}
    unhosted = tables - {route[0].table for route in routes.values()}
    choices = (
        everywhere | {r: staying[r] | unhosted for r in turned},
        everywhere | {r: staying[r] for r in turned},
    )
    on_a_route = (e for e in choices if seat_route(journeys(_switched(movement, e)).values()))
    return dict(sorted(next(on_a_route, everywhere).items())) if turned else {}


@derived
def unswitched(movement: Movement) -> Movement:
    return _switched(movement, switches(movement)) if switches(movement) else movement


def _switched(movement: Movement, rounds: dict[int, set[int]]) -> Movement:
    def turned(s: Seating) -> Seating:
        switch = s.round in rounds and s.table not in rounds[s.round]
        return replace(s, ns=s.ew, ew=s.ns) if switch else s

    return replace(movement, seatings=tuple(map(turned, movement.seatings)))


def find_rover_route(
    rounds: Sequence[Mapping[int, Set[object]]], patience: int, gaps: int = 0
) -> list[int | None] | None:
    """One of the visits in each round, but for up to `gaps`, with nothing in common between two.

    A visit is known by a number, and holds what must not be repeated: its pairs and its set.
    """
    steps = iter(range(patience))
    nowhere: dict[int | None, Set[object]] = {None: set()}

    def onward(index: int, used: Set[object], gaps: int) -> list[int | None] | None:
        if index == len(rounds):
            return []
        for visit, marks in (*rounds[index].items(), *(nowhere.items() if gaps else ())):
            if used.isdisjoint(marks) and next(steps, None) is not None:
                rest = onward(index + 1, used | marks, gaps - (visit is None))
                if rest is not None:
                    return [visit, *rest]
        return None

    return onward(0, set(), gaps)


class Rover(NamedTuple):
    """A pair who take other pairs' seats. NS then sit out; EW play at the last table instead."""

    direction: Direction
    number: int
    tables: dict[int, int]  # by round
    without: Movement  # as it would be without them

    @property
    def at_home(self) -> bool:
        """Whether they take the seat of whoever is due at its own team's table, as in a Thurner."""
        seats = {(s.round, s.table): s for s in self.without.seatings}
        return all(at in seats and seats[at].ns == seats[at].ew for at in self.tables.items())


@derived
def rover_of(movement: Movement) -> Rover | None:
    """For a movement in which every pair keeps to one direction."""
    return _north_south_rover(movement) or _east_west_rover(movement)


def _north_south_rover(movement: Movement) -> Rover | None:
    places = {(s.ns, s.table) for s in movement.seatings}
    numbers = [number for number, _ in places]
    moving = {number for number in numbers if numbers.count(number) > 1}
    owners = {table: number for number, table in places if number not in moving}
    if len(moving) != 1 or not len(owners) == movement.tables == len(set(numbers)) - 1:
        return None
    tables = {s.round: s.table for s in movement.seatings if s.ns in moving}
    seatings = (replace(s, ns=owners[s.table]) if s.ns in moving else s for s in movement.seatings)
    return Rover("NS", min(moving), tables, _only(movement, seatings))


def _east_west_rover(movement: Movement) -> Rover | None:
    """They play the last table's boards in every round, and at most once at that table."""
    last = {s.round: s for s in movement.seatings if s.table == movement.tables}
    is_barometer = len({each.first_board for each in movement.in_round(1)}) == 1
    if is_barometer or not 4 < len(last) == movement.rounds:
        return None
    beside = Counter(s.ew for s in movement.seatings if s.first_board == last[s.round].first_board)
    there = Counter(s.ew for s in last.values())
    rovers = [ew for ew, times in beside.items() if times == len(last) and there[ew] < 2]
    if len(rovers) != 1:
        return None
    (rover,) = rovers
    route = [s for s in movement.seatings if s.ew == rover]
    seatings = (
        replace(s, ew=last[s.round].ew) if s.ew == rover else s
        for s in movement.seatings
        if s.table < movement.tables
    )
    return Rover("EW", rover, {s.round: s.table for s in route}, _only(movement, seatings))


def _only(movement: Movement, seatings: Iterable[Seating]) -> Movement:
    return with_changes(movement, entrants=(), seatings=tuple(seatings))
