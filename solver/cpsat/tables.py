"""From the orbits that the solver chose to a plan, with a table for every seating."""

from collections import defaultdict

from movesmith.models.plan import Cell, Plan
from movesmith.solver.cpsat.orbits import Orbits
from movesmith.solver.problem import Problem


def home_tables_plan(chosen: Orbits) -> Plan:
    """NS t sits at table t."""
    rounds = defaultdict(list)
    for in_round, *cell in chosen.seatings():
        rounds[in_round].append(Cell(*cell))
    return Plan(list(rounds.values()))


def seated_plan(problem: Problem, chosen: Orbits) -> Plan:
    """Stationary pairs sit NS at their own tables; every other orbit keeps to a table if it can."""
    rounds: dict[int, dict[frozenset[int], tuple[Cell, int]]] = defaultdict(dict)
    for orbit in sorted(range(len(chosen)), key=lambda each: chosen.ns[0, each]):
        for in_round, ns, ew, on_set, _ in chosen.only([orbit]).seatings():
            rounds[in_round].setdefault(frozenset((ns, ew)), (Cell(ns, ew, on_set), orbit))
    homes = _homes(problem, chosen, {meeting for each in rounds.values() for meeting in each})
    plan = []
    last_table: dict[int, int] = {}
    for _, meetings in sorted(rounds.items()):
        tables: dict[int, Cell] = {}
        roaming = []
        for cell, orbit in meetings.values():
            cell = cell.switched() if cell.ew in homes else cell
            if cell.ns in homes:
                tables[homes[cell.ns]] = cell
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
    staying = list(range(problem.strangers))
    for pair in sorted(set(chosen.ns[0, (chosen.ns == chosen.ns[0]).all(axis=0)].tolist())):
        if pair not in staying and all(frozenset((pair, each)) not in meetings for each in staying):
            staying.append(pair)
    homes = {pair: table for table, pair in enumerate(p for p in staying if p != problem.phantom)}
    return homes | {pair: problem.tables - 1 for pair in staying if pair == problem.phantom}
