"""From the orbits that the solver chose to a plan, with a table for every seating."""

from collections import defaultdict

from movesmith.models.options import values_in
from movesmith.models.plan import Cell, Plan
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem


def plan_from_orbits(problem: Problem, chosen: Orbits) -> Plan:
    if not (problem.shape.home_tables or problem.room):
        return _seated_plan(problem, chosen)
    rounds: dict[int, dict[int, Cell]] = defaultdict(dict)
    for in_round, table, *cell in chosen.seatings():
        host = min(cell[: problem.sides])  # whose table it is, even while they sit out
        rounds[in_round].setdefault(table if problem.roaming else host, Cell(*cell))
    in_order = [[tables[each] for each in sorted(tables)] for tables in rounds.values()]
    return Plan(in_order, phantom=problem.phantom)


def _seated_plan(problem: Problem, chosen: Orbits) -> Plan:
    """Stationary pairs have their own tables; every other orbit keeps to a table if it can."""
    rounds: dict[int, dict[frozenset[int], tuple[Cell, int]]] = defaultdict(dict)
    for orbit in sorted(range(len(chosen)), key=lambda each: chosen.ns[0, each]):
        for in_round, _, ns, ew, *boards in chosen.only([orbit]).seatings():
            rounds[in_round].setdefault(frozenset((ns, ew)), (Cell(ns, ew, *boards), orbit))
    homes = _homes(problem, chosen, {meeting for each in rounds.values() for meeting in each})
    plan = []
    last_table: dict[int, int] = {}
    for _, meetings in sorted(rounds.items()):
        tables: dict[int, Cell] = {}
        roaming = []
        for cell, orbit in meetings.values():
            cell = cell.switched() if cell.ew in homes and problem.shape.turning else cell
            if cell.ns in homes or cell.ew in homes:
                tables[homes[cell.ns if cell.ns in homes else cell.ew]] = cell
            else:
                roaming.append((cell, orbit))
        for cell, orbit in sorted(roaming, key=lambda each: each[1] not in last_table):
            free = [table for table in range(problem.tables) if table not in tables]
            last_table[orbit] = last_table[orbit] if last_table.get(orbit) in free else free[0]
            tables[last_table[orbit]] = cell
        plan.append([tables[table] for table in range(problem.tables)])
    return Plan(plan, phantom=problem.phantom)


def _homes(problem: Problem, chosen: Orbits, meetings: set[frozenset[int]]) -> dict[int, int]:
    """Those who must stay, and others that the symmetry fixes; a phantom has the last table."""
    fixed = sorted(set(chosen.ns[0, (chosen.ns == chosen.ns[0]).all(axis=0)].tolist()))
    wished = sorted(problem.roll[each] for each in problem.stayers)
    staying: list[int] = []
    for pair in *wished, *range(problem.strangers), *values_in(problem.phantom), *fixed:
        if pair not in staying and all(frozenset((pair, each)) not in meetings for each in staying):
            staying.append(pair)
    homes = {pair: table for table, pair in enumerate(sorted(set(staying) - {problem.phantom}))}
    return homes | {pair: problem.tables - 1 for pair in staying if pair == problem.phantom}
