"""From the orbits that the solver chose to a plan, with a table for every seating."""

from collections import defaultdict
from typing import NamedTuple

from movesmith.models.plan import Cell, Plan
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem


class _Meeting(NamedTuple):
    """A _Meeting is two pairs on a set, who have no table yet."""

    cell: Cell
    orbit: int


def plan_from_orbits(problem: Problem, chosen: Orbits) -> Plan:
    if problem.shape.home_tables or problem.room:
        rounds = _at_the_models_tables(problem, chosen)
    else:
        rounds = _at_new_tables(problem, chosen)
    return Plan(rounds, phantom=problem.phantom)


def _at_the_models_tables(problem: Problem, chosen: Orbits) -> list[list[Cell]]:
    rounds: dict[int, dict[int, Cell]] = defaultdict(dict)
    for in_round, table, ns, ew, on_set, copy in chosen.seatings():
        if not problem.roaming:  # the host keeps the table, even while sitting out
            table = min(ns, ew) if problem.sides > 1 else ns
        rounds[in_round].setdefault(table, Cell(ns, ew, on_set, copy))
    return [[tables[each] for each in sorted(tables)] for tables in rounds.values()]


def _at_new_tables(problem: Problem, chosen: Orbits) -> list[list[Cell]]:
    """Give stationary pairs their own tables, and keep every other orbit to a table if possible."""
    meetings: dict[int, dict[frozenset[int], _Meeting]] = defaultdict(dict)  # by round and pairs
    for orbit in sorted(range(len(chosen)), key=lambda each: chosen.ns[0, each]):
        for in_round, _, ns, ew, on_set, copy in chosen.select([orbit]).seatings():
            meeting = _Meeting(Cell(ns, ew, on_set, copy), orbit)
            meetings[in_round].setdefault(frozenset((ns, ew)), meeting)
    homes = _home_tables(problem, chosen, {two for each in meetings.values() for two in each})
    rounds = []
    table_of_orbit: dict[int, int] = {}  # where it last was
    for in_round in sorted(meetings):
        tables: dict[int, Cell] = {}
        moving = []
        for meeting in meetings[in_round].values():
            cell = meeting.cell
            if cell.ew in homes and problem.shape.sits_either_way:
                cell = cell.switched()
            if cell.ns in homes:
                tables[homes[cell.ns]] = cell
            elif cell.ew in homes:
                tables[homes[cell.ew]] = cell
            else:
                moving.append(meeting)
        # The orbits that have had a table choose first.
        for cell, orbit in sorted(moving, key=lambda each: each.orbit not in table_of_orbit):
            free = [table for table in range(problem.tables) if table not in tables]
            if table_of_orbit.get(orbit) not in free:
                table_of_orbit[orbit] = free[0]
            tables[table_of_orbit[orbit]] = cell
        rounds.append([tables[table] for table in range(problem.tables)])
    return rounds


def _home_tables(problem: Problem, chosen: Orbits, met: set[frozenset[int]]) -> dict[int, int]:
    """Return a table for those who must stay, and for any others whom the symmetry fixes.

    No two of them may meet. A phantom has the last table.
    """
    by_priority = sorted(problem.roll[each] for each in problem.stayers)
    by_priority += range(problem.strangers)
    if problem.phantom is not None:
        by_priority.append(problem.phantom)
    is_fixed = (chosen.ns == chosen.ns[0]).all(axis=0)
    by_priority += sorted(set(chosen.ns[0, is_fixed].tolist()))
    staying: set[int] = set()
    for pair in by_priority:
        if all(frozenset((pair, other)) not in met for other in staying):
            staying.add(pair)
    homes = {pair: table for table, pair in enumerate(sorted(staying - {problem.phantom}))}
    if problem.phantom is not None and problem.phantom in staying:
        homes[problem.phantom] = problem.tables - 1
    return homes
