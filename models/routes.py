"""Finds the routes that boards and pairs follow, where no call to the whole room moves them.

It also picks out arrow-switches and rovers, so that `calls.py` can describe the rest simply.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.movement import (
    Movement,
    Seating,
    itineraries,
    once_per_movement,
    stationary_pairs,
    with_changes,
)
from movesmith.models.shape import Direction, Unit

MOST_TURNS = 4  # as in a double hesitation; a route with more takes cards
FEWEST_ROVING_ROUNDS = 5  # in fewer, a pair may look like an EW rover by chance


class BoardSet(NamedTuple):
    """A set is known by its copy and its first board, which it keeps if a round drops its last."""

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
    """Return the tables at which each set is played."""
    tables: dict[BoardSet, tuple[int, ...]] = {}
    for table, held in sorted(layout.items()):
        tables[held] = (*tables.get(held, ()), table)
    return tables


def board_route(on_tables: list[Layout]) -> list[Leg] | None:
    """Return the one route that the boards follow all evening, if there is one."""
    rounds = [holders(layout) for layout in on_tables[1:]]
    stops = list(rounds[0].values())  # each is a table, or some tables that share
    if any(set(each.values()) != set(stops) for each in rounds):
        return None
    played: dict[tuple[int, ...], list[BoardSet]] = {stop: [] for stop in stops}
    for each in rounds:
        for held, stop in each.items():
            played[stop].append(held)
    legs = [_leg_from(stop, played) for stop in stops]
    going_nowhere = [leg for leg in legs if leg.start == leg.end]
    if 2 * len(going_nowhere) >= len(legs):
        return None
    every_stop_is_fed = len({leg.end for leg in legs}) == len(legs)
    at_the_start = [*rounds[0], *(held for leg in legs for held in leg.waiting)]
    each_set_has_one_place = len(set(at_the_start)) == len(at_the_start)
    return legs if every_stop_is_fed and each_set_has_one_place else None


def _leg_from(start: tuple[int, ...], played: dict[tuple[int, ...], list[BoardSet]]) -> Leg:
    """Return the leg to the stop that plays this one's sets soonest after it."""
    for delay in range(1, len(played[start])):
        for end, sets in played.items():
            if sets[delay:] == played[start][:-delay]:
                return Leg(start, end, tuple(sets[1:delay]))
    # A table with a copy to itself, as at the end of a Web, works through a stack of its own.
    return Leg(start, start, tuple(played[start][1:]))


class Seat(NamedTuple):
    """A Seat is a table, with a direction where the pair's own line does not give it."""

    table: int  # 0 for a sit-out
    direction: str = ""

    def __str__(self) -> str:
        return f"{self.table}{self.direction[:1]}" if self.table else "out"


def journeys(movement: Movement) -> dict[Unit, list[Seat]]:
    """Return each pair's seat in each round, for those who ever leave their first seat."""
    found = {}
    for pair, seatings in itineraries(movement).items():
        journey = [Seat(0)] * movement.rounds
        for each in seatings:
            if pair.line:  # which says already how they sit
                journey[each.round - 1] = Seat(each.table)
            else:
                journey[each.round - 1] = Seat(each.table, "NS" if each.ns == pair.number else "EW")
        if len(set(journey)) > 1:
            found[pair] = journey
    return found


def seat_route(travels: Iterable[list[Seat]]) -> dict[Seat, Seat] | None:
    """Return where each seat sends its pair, if that is the same after every round."""
    moves = sorted({move for journey in travels for move in pairwise(journey)})
    onward = dict(moves)
    return onward if len(onward) == len(moves) else None


@once_per_movement
def turns(movement: Movement) -> dict[Seat, Seat] | None:
    """Return the few seats from which moving pairs do not just go up a table, as in a hesitation.

    Each comes with where it leads. If there are too many, or there is no one route, return None.
    """
    route = seat_route(journeys(movement).values()) or {}
    others = {
        start: end
        for start, end in route.items()
        if start.direction != "EW" or end != Seat(start.table + 1, "EW")
    }
    most = MOST_TURNS + 1 if Seat(0) in route else MOST_TURNS  # a sit-out is one turn more
    are_few = len(others) <= most and len(others) < len(route) - 1
    return others if are_few and movement.rounds > 2 else None


@once_per_movement
def switches(movement: Movement) -> dict[int, set[int]]:
    """Return the rounds in which stationary pairs sit the other way, and the tables that do not.

    Some tables are spared only if that puts the moving pairs on one route.
    """
    if not movement.shape.sits_either_way:
        return {}
    routes = stationary_pairs(movement)
    as_at_first: dict[int, set[int]] = defaultdict(set)  # tables, by round
    switched_rounds = set()
    for pair, route in routes.items():
        for each in route:
            if (each.ns == pair.number) == (route[0].ns == pair.number):
                as_at_first[each.round].add(each.table)
            else:
                switched_rounds.add(each.round)
    if not switched_rounds:
        return {}
    rounds = sorted(switched_rounds)
    # Nothing shows whether a table with no stationary pair switches, so both ways are tried.
    tables = {each.table for each in movement.seatings}
    without_a_host = tables - {route[0].table for route in routes.values()}
    for also_spared in (without_a_host, set()):
        spared = {number: as_at_first[number] | also_spared for number in rounds}
        if seat_route(journeys(_switch(movement, spared)).values()):
            return spared
    return {number: set() for number in rounds if not as_at_first[number]}


@once_per_movement
def unswitched(movement: Movement) -> Movement:
    """Return the movement as it would be with no arrow-switch."""
    return _switch(movement, switches(movement)) if switches(movement) else movement


def _switch(movement: Movement, spared: dict[int, set[int]]) -> Movement:
    """Arrow-switch the rounds in `spared`, at every table but those given for each."""
    seatings = []
    for each in movement.seatings:
        if each.round in spared and each.table not in spared[each.round]:
            seatings.append(replace(each, ns=each.ew, ew=each.ns))
        else:
            seatings.append(each)
    return replace(movement, seatings=tuple(seatings))


class Rover(NamedTuple):
    """A Rover is a pair who take other pairs' seats.

    NS who lose their seats sit out, and EW who lose theirs play at the last table instead.
    """

    direction: Direction
    number: int
    tables: dict[int, int]  # by round
    without: Movement  # as it would be without them

    @property
    def at_home(self) -> bool:
        """Return whether they take the seat of whoever is due at home, as in a Thurner."""
        seats = {(s.round, s.table): s for s in self.without.seatings}
        return all(at in seats and seats[at].ns == seats[at].ew for at in self.tables.items())


@once_per_movement
def rover_of(movement: Movement) -> Rover | None:
    """Return the rover, if any, of a movement in which every pair keeps to one direction."""
    return _north_south_rover(movement) or _east_west_rover(movement)


def _north_south_rover(movement: Movement) -> Rover | None:
    """Return the only NS pair who move, if every table has an NS pair of its own besides."""
    places = {(s.ns, s.table) for s in movement.seatings}
    tables_visited = Counter(number for number, _ in places)
    moving = {number for number, tables in tables_visited.items() if tables > 1}
    owners = {table: number for number, table in places if number not in moving}
    if len(moving) != 1 or not len(owners) == movement.tables == len(tables_visited) - 1:
        return None
    tables = {s.round: s.table for s in movement.seatings if s.ns in moving}
    seatings = (replace(s, ns=owners[s.table]) if s.ns in moving else s for s in movement.seatings)
    return Rover("NS", min(moving), tables, _with_only(movement, seatings))


def _east_west_rover(movement: Movement) -> Rover | None:
    """Return the EW pair who always play the last table's boards, but at most once there."""
    last = {s.round: s for s in movement.seatings if s.table == movement.tables}
    is_barometer = len({each.first_board for each in movement.in_round(1)}) == 1
    if is_barometer or len(last) != movement.rounds or movement.rounds < FEWEST_ROVING_ROUNDS:
        return None
    on_its_boards = Counter(
        s.ew for s in movement.seatings if s.first_board == last[s.round].first_board
    )
    at_it = Counter(s.ew for s in last.values())
    rovers = [ew for ew, times in on_its_boards.items() if times == len(last) and at_it[ew] < 2]
    if len(rovers) != 1:
        return None
    (rover,) = rovers
    route = [s for s in movement.seatings if s.ew == rover]
    seatings = (
        replace(s, ew=last[s.round].ew) if s.ew == rover else s
        for s in movement.seatings
        if s.table < movement.tables
    )
    return Rover("EW", rover, {s.round: s.table for s in route}, _with_only(movement, seatings))


def _with_only(movement: Movement, seatings: Iterable[Seating]) -> Movement:
    return with_changes(movement, entrants=(), seatings=tuple(seatings))
