"""Adapt a pairs plan for full tables to other turnouts, by a phantom, a rover or an extra table."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from movesmith.catalogue.rover_route import find_rover_route
from movesmith.catalogue.stored import rover_route
from movesmith.models.plan import Cell, Plan, with_tables_renumbered
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS

ROUTE_STEPS = 2000  # the most that are taken in looking for a route
FEWEST_ROVER_ROUNDS = 3

FullTables = Callable[[int, int], Iterator[Plan]]  # of the numbers of tables and rounds
Construction = Callable[[int, RoundLengths], Iterator[Plan]]  # of the turnout and the evening


def any_turnout(full_tables: FullTables, *, rover: bool = False, routes: str = "") -> Construction:
    """Return a construction for any number of pairs, from one for full tables.

    An odd number play with a phantom; and if `rover` is set, also with a table fewer and a rover.
    `routes` is the key under which standard.json has published routes for that rover.
    """

    def plans(pairs: int, evening: RoundLengths) -> Iterator[Plan]:
        if pairs % 2 == 0:
            yield from full_tables(pairs // 2, evening.rounds)
            return
        for plan in full_tables(pairs // 2 + 1, evening.rounds):
            yield from _with_phantom(plan)
        if rover and evening.rounds >= FEWEST_ROVER_ROUNDS:
            published = rover_route(routes, pairs, evening.rounds)
            for plan in full_tables(pairs // 2, evening.rounds):
                yield from with_rover(plan, published)

    return plans


def _with_phantom(plan: Plan) -> Iterator[Plan]:
    """Yield the plan with a stationary phantom, whose table need not be laid; then a moving one.

    Where no pair stays at the last table, the phantom's table is made the last. If that was table
    1, it may also end a share.
    """
    staying = plan.staying()
    if plan.numbers:
        highest = len(plan.numbers) - 1
        if highest in staying:  # as published, which leaves a gap among the tables
            yield plan._replace(phantom=highest)
    plan = plan._replace(numbers=None)
    pair_at = {table: pair for pair, table in sorted(staying.items())}
    last = len(plan.rounds[0]) - 1
    empty = last if last in pair_at else min(pair_at)
    new_tables = [*range(empty), last, *range(empty, last)]
    yield with_tables_renumbered(plan, new_tables, PAIRS)._replace(phantom=pair_at[empty])
    last_ew = plan.rounds[0][last].ew
    if last_ew not in staying:
        yield plan._replace(phantom=last_ew)


def with_rover(plan: Plan, published: Sequence[int | None] = ()) -> Iterator[Plan]:
    """Yield the plan with an extra pair, if there is a route for them.

    They take over a different NS seat in each round, and its owners sit out. A route has the table
    for each round, or None where the rover sit out.
    """
    rover = 2 * len(plan.rounds[0])
    if route := published or _route_for_a_rover(plan.rounds):
        visited = plan.changed(lambda r, t, c: c._replace(ns=rover) if t == route[r] else c)
        yield visited._replace(rover=rover)


def _route_for_a_rover(rounds: Sequence[Sequence[Cell]]) -> Sequence[int | None]:
    if whole := _find_route(rounds):
        return whole
    # A full Mitchell for an even number of tables has no route unless the rover misses a round.
    late = [None, *_find_route(rounds[1:])]
    return late if len(late) == len(rounds) else _steady_route(rounds)


def with_extra_table(plan: Plan) -> Iterator[Plan]:
    """Yield the plan with two more pairs and one more table, if there is a route.

    The extra EW pair rove, and those whose seats they take play the same boards at the last table.
    If need be, the two extra pairs meet there in one round, on whichever set they have not played.
    """
    tables = len(plan.rounds[0])
    tables_on_set = [Counter(cell.set for cell in cells) for cells in plan.rounds]

    def is_least_shared(r: int, cell: Cell) -> bool:
        return tables_on_set[r][cell.set] == min(tables_on_set[r].values())

    # The two new pairs are the last of each line.
    new_ns, rover = tables, 2 * tables + 1
    rounds = plan.changed(lambda r, t, cell: cell._replace(ew=cell.ew + 1, copy=0)).rounds
    choices = rounds
    route = _find_route(choices, is_least_shared)
    if not route:
        choices = [[*cells, *(Cell(new_ns, rover, c.set) for c in cells)] for cells in rounds]
        route = _find_route(choices, is_least_shared)
    if not route:
        return
    widened = []
    for cells, offered, chosen in zip(rounds, choices, route, strict=True):
        visited = [c._replace(ew=rover) if t == chosen else c for t, c in enumerate(cells)]
        widened.append([*visited, offered[chosen]._replace(ns=new_ns)])
    yield Plan(widened)


def _find_route(
    rounds: Sequence[Sequence[Cell]], will_do: Callable[[int, Cell], bool] = lambda r, cell: True
) -> list[int]:
    """Return a table for each round, with no pair and no set twice; or an empty list."""
    visits = [
        {t: _pairs_and_set(cell) for t, cell in enumerate(cells) if will_do(r, cell)}
        for r, cells in enumerate(rounds)
    ]
    return [table for table in find_rover_route(visits, ROUTE_STEPS) or () if table is not None]


def _steady_route(rounds: Sequence[Sequence[Cell]]) -> list[int]:
    """Return a route that goes up by the same step in every round, or an empty list.

    In a large room there may be one that `_find_route` does not reach within its steps.
    """
    tables = len(rounds[0])
    for step in range(1, tables):
        route = [step * index % tables for index in range(len(rounds))]
        visits = [_pairs_and_set(cells[t]) for cells, t in zip(rounds, route, strict=True)]
        if len(set().union(*visits)) == sum(map(len, visits)):
            return route
    return []


def _pairs_and_set(cell: Cell) -> set[object]:
    return {cell.ns, cell.ew, ("set", cell.set)}
