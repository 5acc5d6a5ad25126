"""First rounds for cyclic Howell movements; a Patton is a complete one, mirrored."""

from collections import defaultdict
from itertools import combinations

from ortools.sat.python import cp_model

from movesmith.models.balance import quality, with_tables_turned
from movesmith.models.evening import Evening
from movesmith.models.plan import Cell
from movesmith.solver.attempt import Attempt
from movesmith.solver.problem import Problem
from movesmith.solver.settings import new_solver
from movesmith.solver.symmetry import Symmetry

BUDGET = 120.0
SAMPLES, SAMPLE_BUDGET = 40, 0.3


def balanced_first_round(pairs: int, rounds: int) -> list[Cell] | None:
    """The best balanced of many, with the least sharing, where `rounds` pairs move."""
    symmetry = Symmetry((rounds,) + (1,) * (pairs - rounds), (rounds,), (rounds,))
    for shares in range(pairs // 2):
        evening = Evening((pairs,) * rounds)
        problem = Problem(pairs, evening, evening.total, max_shares=shares, kind="pairs")
        plans = []
        for seed in range(SAMPLES):
            result = Attempt(problem, symmetry, SAMPLE_BUDGET, seed).run()
            if result.status == "none":
                break
            if result.plan:
                moving = [t for t, cell in enumerate(result.plan.rounds[0]) if cell.ns < rounds]
                plans.append(with_tables_turned(result.plan, moving))
        if plans:
            return sorted(max(plans, key=quality).rounds[0], key=lambda cell: cell.set)
    return None


def complete_first_round(pairs: int, seed: int = 0) -> list[Cell] | None:
    """For a complete movement without sharing; None if none was found.

    Each later round adds 1, modulo pairs - 1, to the sets and to every pair but the last.
    """
    m = pairs - 1
    meetings = list(combinations(range(1, m), 2))
    # Tying the set to the pairs makes a far smaller model, and fails only for 10 pairs.
    strong = [(ns, ew, (ns + ew) % m) for ns, ew in meetings]
    return _choose(m, strong, seed) or _choose(
        m, [(ns, ew, on) for ns, ew in meetings for on in range(m)], seed
    )


def _choose(m: int, tables: list[tuple[int, int, int]], seed: int) -> list[Cell] | None:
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
    return sorted((Cell(*t) for t in chosen if solver.value(chosen[t])), key=lambda cell: cell.set)
