"""First rounds for cyclic Howell movements, from which a Patton is mirrored."""

from collections import defaultdict
from itertools import combinations

from ortools.sat.python import cp_model

from movesmith.solver.settings import new_solver

BUDGET = 120.0


def howell_first_round(pairs: int, seed: int = 0) -> list[tuple[int, int, int]] | None:
    """(NS, EW, set) from 0, for a complete movement without sharing; None if none was found.

    Each later round adds 1, modulo pairs - 1, to the sets and to every pair but the last.
    """
    m = pairs - 1
    meetings = list(combinations(range(1, m), 2))
    # Tying the set to the pairs makes a far smaller model, and fails only for 10 pairs.
    strong = [(ns, ew, (ns + ew) % m) for ns, ew in meetings]
    return _choose(m, strong, seed) or _choose(
        m, [(ns, ew, on) for ns, ew in meetings for on in range(m)], seed
    )


def _choose(
    m: int, tables: list[tuple[int, int, int]], seed: int
) -> list[tuple[int, int, int]] | None:
    model = cp_model.CpModel()
    stationary = (m, 0, 0)
    chosen = {table: model.new_bool_var("") for table in (stationary, *tables)}
    once, at_most_once = defaultdict(list), defaultdict(list)
    for (ns, ew, on), literal in chosen.items():
        at_most_once[on].append(literal)
        once["distance", None if ns == m else min((ns - ew) % m, (ew - ns) % m)].append(literal)
        for pair in {ns, ew} - {m}:
            once["pair", pair].append(literal)
            once["pair less set", (pair - on) % m].append(literal)
    for literals in once.values():
        model.add_exactly_one(literals)
    for literals in at_most_once.values():
        model.add_at_most_one(literals)
    solver = new_solver(BUDGET, seed)
    if solver.solve(model) != cp_model.OPTIMAL:
        return None
    return sorted((table for table in chosen if solver.value(chosen[table])), key=lambda t: t[2])
