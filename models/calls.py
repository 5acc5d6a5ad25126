"""The calls between rounds, read off the schedule so that they cannot disagree with it."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from movesmith.models.movement import DIRECTIONS, Direction, Movement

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


def seats(movement: Movement, number: int, direction: Direction) -> dict[int, int]:
    """Each pair's table. In round 0, teams are at their home tables."""
    if number == 0:
        return {entrant.number: entrant.number for entrant in movement.entrants}
    return {getattr(each, direction.lower()): each.table for each in movement.in_round(number)}


def layout(movement: Movement, number: int) -> Layout:
    """Round 0's is the set-out."""
    on_tables = movement.in_round(number) or movement.set_out or movement.in_round(1)
    return {each.table: BoardSet(each.first_board, each.copy) for each in on_tables}


def calls(movement: Movement) -> list[Call]:
    """From the call after round 0 to the one before the last round.

    Some movements keep their last table outside the circuit; the better description is used.
    """
    tables = movement.tables
    whole = _calls_round(movement, tables)
    if not _misfits(whole) or tables < 3:
        return whole
    return min(whole, _calls_round(movement, tables - 1), key=_misfits)


def odd_calls(movement: Movement) -> int | None:
    """How many calls after round 0's differ from the usual one; None if it takes cards."""
    later = calls(movement)[1:]
    on_route = not all(call.boards for call in later) and board_route(movement)
    for call in later:
        whole_room = call.ns and call.ew and not (call.ns.exceptions or call.ew.exceptions)
        if not (whole_room and (call.boards or call.fresh or on_route)):
            return None
    plain = Counter((call.ns, call.ew, call.boards) for call in later if call.boards or on_route)
    return len(later) - max(plain.values(), default=0)


def _calls_round(movement: Movement, circuit: int) -> list[Call]:
    # Round three tables "up 1" is also "down 2", which is what every manual says.
    ups = sorted(range(-(circuit // 2), (circuit + 1) // 2), key=abs)
    steps = [Step(up, circuit) for up in ups]
    pairs_steps = [Step(-2, 3) if step == Step(1, 3) else step for step in steps]
    found = []
    for after in range(movement.rounds):
        ns, ew = (
            _pairs_step(seats(movement, after, way), seats(movement, after + 1, way), pairs_steps)
            for way in DIRECTIONS
        )
        before, following = layout(movement, after), layout(movement, after + 1)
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


def holders(movement: Movement, number: int) -> dict[BoardSet, tuple[int, ...]]:
    """The tables at which each set is played."""
    tables: dict[BoardSet, tuple[int, ...]] = {}
    for table, held in layout(movement, number).items():
        tables[held] = (*tables.get(held, ()), table)
    return tables


def board_route(movement: Movement) -> list[Leg] | None:
    """The one route that the boards follow all evening, if there is one."""
    rounds = [holders(movement, number) for number in range(1, movement.rounds + 1)]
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
            for delay in range(1, movement.rounds)
            for end in stops
            if played[end][delay:] == played[start][:-delay]
        )
        if (leg := next(onward, None)) is None:
            return None
        legs.append(leg)
    everywhere = [*rounds[0], *(held for leg in legs for held in leg.waiting)]
    one_each = len({leg.end for leg in legs}) == len(legs)
    return legs if one_each and len(set(everywhere)) == len(everywhere) else None


def seat_route(movement: Movement, direction: Direction) -> dict[int, int] | None:
    """Where each table sends its pair, if that is the same after every round."""
    rounds = [seats(movement, number, direction) for number in range(1, movement.rounds + 1)]
    moves = {
        tuple(sorted((table, after.get(pair, 0)) for pair, table in before.items()))
        for before, after in pairwise(rounds)
    }
    return dict(moves.pop()) if len(moves) == 1 else None
