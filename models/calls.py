"""The calls between rounds, read off the schedule so that they cannot disagree with it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.movement import Movement, itineraries, stationary_pairs
from movesmith.models.shape import DIRECTIONS, Direction, Pair, shape_of

MOST_EXCEPTIONS = 3  # as in a Thurner; a longer call is no longer a call to the room


class BoardSet(NamedTuple):
    """A set keeps its first board when a short round drops its last."""

    first_board: int
    copy: int


Layout = dict[int, BoardSet]  # the set at each table


@dataclass(frozen=True)
class Step:
    """All at tables 1 to `circuit` go `up` tables round it (down, if negative)."""

    up: int
    circuit: int
    exceptions: tuple[tuple[int, int], ...] = ()  # (pair, table) for those who go elsewhere

    def after(self, table: int) -> int:
        return (table - 1 + self.up) % self.circuit + 1


@dataclass(frozen=True)
class Call:
    """The move after one round. None where no step describes it."""

    after: int
    ns: Step | None
    ew: Step | None
    boards: Step | None
    fresh: bool  # every set in play is put away, and others come out


def circuit_of(movement: Movement) -> int:
    """The number of tables, with the half table at which pairs sit out, if it is the last."""
    waiting = not shape_of(movement).home_tables and len(movement.entrants) > 2 * movement.tables
    ns = {each.ns for each in movement.seatings}
    return movement.tables + (waiting and (movement.winners == 1 or len(ns) == movement.tables))


def seats(movement: Movement, number: int, direction: Direction) -> dict[int, int]:
    """The table of each pair who ever sit this way. In round 0, teams are at their home tables.

    A pair who sit out are at the half table, where there is one.
    """
    if number == 0 and shape_of(movement).home_tables:
        return {entrant.number: entrant.number for entrant in movement.entrants}
    seatings = movement.in_round(max(number, 1))
    tables = {getattr(each, direction.lower()): each.table for each in seatings}
    if len(movement.entrants) % shape_of(movement).per_table:
        idle = set(range(1, circuit_of(movement) + 1)).difference(tables.values())
        absent = {getattr(each, direction.lower()) for each in movement.seatings} - tables.keys()
        tables |= {absent.pop(): idle.pop()} if len(absent) == len(idle) == 1 else {}
    return tables


def switched_rounds(movement: Movement) -> list[int]:
    """Those in which every stationary pair sits the other way from round 1."""
    routes = stationary_pairs(movement).items() if shape_of(movement).turning else ()
    north = [{s.round: s.ns == pair.number for s in route} for pair, route in routes]
    turned = [{r: way != each[min(each)] for r, way in each.items()} for each in north]
    rounds = range(1, movement.rounds + 1)
    return [r for r in rounds if {each[r] for each in turned if r in each} == {True}]


def unswitched(movement: Movement) -> Movement:
    if not (rounds := switched_rounds(movement)):
        return movement
    seatings = (replace(s, ns=s.ew, ew=s.ns) if s.round in rounds else s for s in movement.seatings)
    return replace(movement, seatings=tuple(seatings))


def in_two_lines(movement: Movement) -> bool:
    """Whether every pair keeps to one direction."""
    if not shape_of(movement).turning:
        return True
    return {each.ns for each in movement.seatings}.isdisjoint(each.ew for each in movement.seatings)


def layouts(movement: Movement) -> list[Layout]:
    """By round. Round 0's is the set-out."""
    rounds = [movement.in_round(number) for number in range(1, movement.rounds + 1)]
    return [
        {each.table: BoardSet(each.first_board, each.copy) for each in on_tables}
        for on_tables in (movement.set_out or rounds[0], *rounds)
    ]


def is_regular(movement: Movement) -> bool:
    """Pairs can be called only where every round seats the whole field, but for a half table."""
    playing = len(movement.entrants) // (shape := shape_of(movement)).per_table
    rounds = [movement.in_round(number) for number in range(1, movement.rounds + 1)]
    homes = not shape.home_tables or movement.tables == movement.entrants[-1].number == playing
    held = {(s.first_board, s.copy) for s in movement.seatings}
    set_out = all((each.first_board, each.copy) in held for each in movement.set_out)
    return homes and set_out and all(len(each) == playing for each in rounds)


def sets_overlap(movement: Movement) -> bool:
    """Whether some board belongs now to one set and now to another."""
    members = {(board, s.copy, s.first_board) for s in movement.seatings for board in s.boards}
    return len({member[:2] for member in members}) < len(members)


def calls(movement: Movement, on_tables: list[Layout]) -> list[Call]:
    """From the call after round 0 to the one before the last round.

    Some movements keep their last table outside the circuit; the better description is used.
    """
    tables = circuit_of(movement)
    whole = _calls_round(movement, on_tables, tables)
    if not _misfits(whole) or tables < 3:
        return whole
    return min(whole, _calls_round(movement, on_tables, tables - 1), key=_misfits)


def odd_calls(movement: Movement) -> int | None:
    """How many calls after round 0's differ from the usual one; None if it takes cards."""
    if not in_two_lines(movement := unswitched(movement)):
        return None
    on_tables = layouts(movement)
    later = calls(movement, on_tables)[1:]
    on_route = not all(call.boards for call in later) and board_route(on_tables)
    for call in later:
        whole_room = call.ns and call.ew and not (call.ns.exceptions or call.ew.exceptions)
        if not (whole_room and (call.boards or call.fresh or on_route)):
            return None
    plain = Counter((call.ns, call.ew, call.boards) for call in later if call.boards or on_route)
    return len(later) - max(plain.values(), default=0)


def _calls_round(movement: Movement, on_tables: list[Layout], circuit: int) -> list[Call]:
    # Round three tables "up 1" is also "down 2", which is what every manual says.
    ups = sorted(range(-(circuit // 2), (circuit + 1) // 2), key=abs)
    steps = [Step(up, circuit) for up in ups]
    pairs_steps = [Step(-2, 3) if step == Step(1, 3) else step for step in steps]
    found = []
    for after, (before, following) in enumerate(pairwise(on_tables)):
        ns, ew = (
            _pairs_step(seats(movement, after, way), seats(movement, after + 1, way), pairs_steps)
            for way in DIRECTIONS
        )
        fresh = set(before.values()).isdisjoint(following.values())
        found.append(Call(after, ns, ew, _boards_step(before, following, steps), fresh))
    return found


def _misfits(found: list[Call]) -> int:
    """Moves that no step describes."""
    return sum((not c.ns) + (not c.ew) + (not c.boards and not c.fresh) for c in found[1:])


def _pairs_step(before: dict[int, int], after: dict[int, int], steps: list[Step]) -> Step | None:
    if before.keys() != after.keys():
        return None
    if before == after:
        return steps[0]
    best = None
    for step in steps:
        exceptions = tuple(
            (pair, after[pair])
            for pair, table in sorted(before.items())
            if table > step.circuit or step.after(table) != after[pair]
        )
        if not exceptions:
            return step
        if best is None or len(exceptions) < len(best.exceptions):
            best = Step(step.up, step.circuit, exceptions)
    return best if best and len(best.exceptions) <= min(MOST_EXCEPTIONS, len(after) - 3) else None


def _boards_step(before: Layout, after: Layout, steps: list[Step]) -> Step | None:
    moving = {table: held for table, held in before.items() if table <= steps[0].circuit}
    if not set(moving.values()) == set(before.values()) == set(after.values()):
        return None
    fitting = (s for s in steps if all(after.get(s.after(t)) == held for t, held in moving.items()))
    return next(fitting, None)


class Leg(NamedTuple):
    """Boards leave some tables, rest on a stand for some rounds, and arrive at others."""

    start: tuple[int, ...]
    end: tuple[int, ...]
    waiting: tuple[BoardSet, ...]  # on the stand in round 1, the next to be played first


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
        if (leg := next(onward, None)) is None:
            return None
        legs.append(leg)
    everywhere = [*rounds[0], *(held for leg in legs for held in leg.waiting)]
    one_each = len({leg.end for leg in legs}) == len(legs)
    return legs if one_each and len(set(everywhere)) == len(everywhere) else None


class Seat(NamedTuple):
    table: int  # 0 for a sit-out
    direction: str = ""

    def __str__(self) -> str:
        return f"{self.table}{self.direction[:1]}" if self.table else "out"


def journeys(movement: Movement) -> dict[Pair, list[Seat]]:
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
