"""From full tables of pairs to any turnout: a phantom, a rover, or an extra table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import wraps

from movesmith.catalogue.stored import rover_route
from movesmith.models.plan import Cell, Plan, renumbered
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.routes import find_rover_route
from movesmith.models.shape import PAIRS

PATIENCE = 2000  # steps in looking for a route
FEWEST_ROVER_ROUNDS = 3

FullTables = Callable[[int, int], Iterator[Plan]]  # of the numbers of tables and rounds
Plans = Callable[[int, RoundLengths], Iterator[Plan]]


def any_turnout(full_tables: FullTables, *, rover: bool = False) -> Plans:
    """An odd number of pairs plays with a phantom, or one table fewer and a rover."""

    @wraps(full_tables)
    def plans(n: int, evening: RoundLengths) -> Iterator[Plan]:
        for plan in full_tables((n + 1) // 2, evening.rounds):
            yield from _with_phantom(plan) if n % 2 else [plan]
        if n % 2 and rover and evening.rounds >= FEWEST_ROVER_ROUNDS:
            route = rover_route(full_tables.__name__, n, evening.rounds)
            for plan in full_tables(n // 2, evening.rounds):
                yield from with_rover(plan, route)

    return plans


def _with_phantom(plan: Plan) -> Iterator[Plan]:
    """First a stationary phantom, whose table need not be laid; then a moving one.

    Where no pair stays at the last table, table 1's phantom make it the last, and may end a share.
    """
    staying, tables = plan.staying(), range(len(plan.rounds[0]))
    if plan.numbers and (highest := len(plan.numbers) - 1) in staying:
        yield plan._replace(phantom=highest)  # as published, which leaves a gap among the tables
    plan = plan._replace(numbers=None)
    at = {table: pair for pair, table in sorted(staying.items())}
    empty = tables[-1] if tables[-1] in at else min(at)
    closed_up = [tables[-1] if t == empty else t - (t > empty) for t in tables]
    yield renumbered(plan, closed_up, PAIRS)._replace(phantom=at[empty])
    if (moving := plan.rounds[0][-1].ew) not in staying:
        yield plan._replace(phantom=moving)


def with_rover(plan: Plan, published: Sequence[int | None] = ()) -> Iterator[Plan]:
    """An extra pair takes over a different NS seat each round, and its owners sit out."""
    rover = 2 * len(plan.rounds[0])
    # A full Mitchell for an even number of tables has no route unless the rover misses a round.
    tables = published or _route(plan.rounds) or [None, *_route(plan.rounds[1:])]
    if len(tables) < len(plan.rounds):
        tables = _steady_route(plan.rounds)
    if len(tables) == len(plan.rounds):
        visited = plan.changed(lambda r, t, c: c._replace(ns=rover) if t == tables[r] else c)
        yield visited._replace(rover=rover)


def with_extra_table(plan: Plan) -> Iterator[Plan]:
    """An extra EW pair roves. Those whose seats they take play the same boards at a last table.

    If need be, the two extra pairs meet there in one round, on whichever set they have not played.
    """
    count = len(plan.rounds[0])
    plays = [Counter(cell.set for cell in cells) for cells in plan.rounds]

    def is_quiet(r: int, cell: Cell) -> bool:
        return plays[r][cell.set] == min(plays[r].values())

    # The two new pairs are the last of each line.
    rounds = plan.changed(lambda r, t, cell: cell._replace(ew=cell.ew + 1, copy=0)).rounds
    together = Cell(count, rover := 2 * count + 1, 0)
    seats = rounds
    if not (tables := _route(seats, is_quiet)):
        seats = [[*cells, *(together._replace(set=c.set) for c in cells)] for cells in rounds]
        tables = _route(seats, is_quiet)
    if tables:
        visits = zip(rounds, seats, tables, strict=True)
        yield Plan(
            [
                [c._replace(ew=rover) if t == at else c for t, c in enumerate(cells)]
                + [choices[at]._replace(ns=count)]
                for cells, choices, at in visits
            ]
        )


def _route(
    rounds: Sequence[Sequence[Cell]], will_do: Callable[[int, Cell], bool] = lambda r, cell: True
) -> list[int]:
    """A table in each round, with no pair and no set twice; or nothing."""
    visits = [
        {t: _marks(cell) for t, cell in enumerate(cells) if will_do(r, cell)}
        for r, cells in enumerate(rounds)
    ]
    return [table for table in find_rover_route(visits, PATIENCE) or () if table is not None]


def _steady_route(rounds: Sequence[Sequence[Cell]]) -> list[int]:
    """Return a route that goes up by the same step in every round, or an empty list.

    In a large room there may be one that `_route` runs out of patience before it reaches.
    """
    tables = len(rounds[0])
    for step in range(1, tables):
        route = [step * index % tables for index in range(len(rounds))]
        visits = [_marks(cells[table]) for cells, table in zip(rounds, route, strict=True)]
        if len(set().union(*visits)) == sum(map(len, visits)):
            return route
    return []


def _marks(cell: Cell) -> set[object]:
    return {cell.ns, cell.ew, ("set", cell.set)}
