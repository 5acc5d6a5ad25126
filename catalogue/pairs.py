"""The pairs families. Each yields its plans for n pairs and an evening, or none.

There are T tables t, and rounds r. NS t is pair t, and EW e is pair T + e; all count from 0.
"""

from collections.abc import Callable, Iterator
from functools import wraps

from movesmith.catalogue.stored import howell_first_rounds
from movesmith.models.evening import Evening
from movesmith.models.plan import Cell, Plan, renumbered
from movesmith.models.shape import PAIRS

ROVER_PATIENCE = 20_000  # steps in looking for a route

Formula = Callable[[int, int], int]  # of t and r
FullTables = Callable[[int, int], Iterator[Plan]]  # of T and the number of rounds


def _any_turnout(
    *, rover: bool = False
) -> Callable[[FullTables], Callable[[int, Evening], Iterator[Plan]]]:
    """An odd number of pairs plays with a phantom, or one table fewer and a rover."""

    def decorate(full_tables: FullTables) -> Callable[[int, Evening], Iterator[Plan]]:
        @wraps(full_tables)
        def plans(n: int, evening: Evening) -> Iterator[Plan]:
            for plan in full_tables((n + 1) // 2, evening.rounds):
                yield from _with_phantom(plan) if n % 2 else [plan]
            if n % 2 and rover and evening.rounds > 2:
                yield from filter(None, map(_with_rover, full_tables(n // 2, evening.rounds)))

        return plans

    return decorate


def _two_lines(tables: int, rounds: int, ew: Formula, on_set: Formula, sets: int) -> Plan:
    return Plan(
        [
            [Cell(t, tables + ew(t, r) % tables, on_set(t, r) % sets) for t in range(tables)]
            for r in range(rounds)
        ]
    )


@_any_turnout(rover=True)
def mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """EW t - r, set t + r. With even T, pairs meet their old boards halfway round."""
    if rounds <= (tables if tables % 2 else tables // 2):
        yield _two_lines(tables, rounds, lambda t, r: t - r, lambda t, r: t + r, tables)


@_any_turnout()
def skip_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """EW t - r - [r >= T/2], set t + r."""
    half = tables // 2
    if tables % 2 == 0 and half < rounds < tables:
        yield _two_lines(
            tables, rounds, lambda t, r: t - r - (r >= half), lambda t, r: t + r, tables
        )


@_any_turnout()
def share_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """EW t - r, set t + r + [t >= T/2]: the first and last tables share, and a set rests midway."""
    half = tables // 2
    if tables % 2 == 0 and half < rounds <= tables:
        yield _two_lines(
            tables, rounds, lambda t, r: t - r, lambda t, r: t + r + (t >= half), tables
        )


@_any_turnout()
def weave_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """With g = (-1)^(t + r): EW t - gr, set t + gr + [r >= T/2](T/2 + g)."""
    half = tables // 2

    def g(t: int, r: int) -> int:
        return 1 - (t + r) % 2 * 2

    def on_set(t: int, r: int) -> int:
        return t + g(t, r) * r + (r >= half) * (half + g(t, r))

    if tables % 4 == 0 and rounds == tables:
        yield _two_lines(tables, rounds, lambda t, r: t - g(t, r) * r, on_set, tables)


@_any_turnout()
def hesitation_mitchell(tables: int, rounds: int) -> Iterator[Plan]:
    """T + 1 pairs go up through the EW seats, then sit NS at the last table, then start again."""
    if rounds != tables + 1 or tables < 3:
        return

    def cell(t: int, r: int) -> Cell:
        ns = t if t < tables - 1 else tables - 1 + (tables - r) % rounds
        rests = (t >= tables // 2) * (1 if tables % 2 else 2)
        return Cell(ns, tables - 1 + (t - r) % rounds, (t + r + rests) % rounds)

    yield Plan([[cell(t, r) for t in range(tables)] for r in range(rounds)])


@_any_turnout(rover=True)
def web(tables: int, rounds: int) -> Iterator[Plan]:
    """B sets in B rounds. EW t - r - [B even and r >= B/2]; set t + r if t < A, else T - 2 - t - r.

    A is T/2, or (T + B)/2 for odd T. Each partition has its own copy; one of more than B tables
    needs another, or shares.
    """
    if not 3 <= rounds < tables or (tables % 2 and not rounds % 2):
        return
    lower = (tables + rounds * (tables % 2)) // 2
    plan = _two_lines(
        tables,
        rounds,
        lambda t, r: t - r - (rounds % 2 == 0 and r >= rounds // 2),
        lambda t, r: t + r if t < lower else tables - 2 - t - r,
        rounds,
    )
    yield plan.changed(lambda r, t, cell: cell._replace(copy=int(t >= lower)))
    if lower > rounds:
        first_upper = -(-lower // rounds)
        copy = [
            t // rounds if t < lower else first_upper + (t - lower) // rounds for t in range(tables)
        ]
        yield plan.changed(lambda r, t, cell: cell._replace(copy=copy[t]))


@_any_turnout()
def howell(tables: int, rounds: int) -> Iterator[Plan]:
    """R pairs follow each other round, and the rest stay: each round adds 1 mod R to all else."""

    def later(pair: int, r: int) -> int:
        return (pair + r) % rounds if pair < rounds else pair

    if first_round := howell_first_rounds().get((2 * tables, rounds)):
        first_round = [cell._replace(set=cell.set - first_round[0].set) for cell in first_round]
        yield Plan(
            [
                [Cell(later(c.ns, r), later(c.ew, r), (c.set + r) % rounds) for c in first_round]
                for r in range(rounds)
            ]
        )


def _with_phantom(plan: Plan) -> Iterator[Plan]:
    """First a stationary phantom, whose table need not be laid; then a moving one."""
    opening = plan.rounds[0]
    tables = range(len(opening))
    empty = max(t for t in tables if all(each[t].ns == opening[t].ns for each in plan.rounds))
    closed_up = [tables[-1] if t == empty else t - (t > empty) for t in tables]
    yield renumbered(plan, closed_up, PAIRS)._replace(phantom=opening[empty].ns)
    yield plan._replace(phantom=opening[-1].ew)


def _with_rover(plan: Plan) -> Plan | None:
    """An extra pair takes over a different NS seat each round, and its owners sit out."""
    patience = iter(range(ROVER_PATIENCE))

    def route(taken: list[Cell]) -> list[Cell] | None:
        if len(taken) == len(plan.rounds):
            return taken
        for cell in plan.rounds[len(taken)]:
            new = all(c.ns != cell.ns and c.ew != cell.ew and c.set != cell.set for c in taken)
            if new and next(patience, None) is not None and (found := route([*taken, cell])):
                return found
        return None

    if not (seats := route([])):
        return None
    rover = 2 * len(plan.rounds[0])
    return plan.changed(lambda r, t, c: c._replace(ns=rover) if c == seats[r] else c)._replace(
        rover=rover
    )
