"""Find first rounds for the Pattons and the Howells: python tools/first_rounds.py"""

import sys

import numpy as np
from stored_data import save

from movesmith.catalogue.stored import encode_round
from movesmith.models.balance import quality_factor, with_tables_turned
from movesmith.models.plan import Cell, Plan
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS, TEAMS
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem

BUDGET = 120.0  # of CP-SAT's effort, for a complete Howell
SAMPLES, SAMPLE_BUDGET = 40, 0.3  # the tries for a well-balanced one, and the budget of each
MOST_HOWELL_PAIRS, MOST_HOWELL_ROUNDS = 30, 27
MOST_THREE_QUARTER_ROUNDS = 15
# Clubs already own cards for this one, so it is kept in place of whatever the search finds.
PUBLISHED_PATTON = {12: [(7, 3, 1), (12, 5, 2), (1, 11, 3), (9, 4, 4), (2, 10, 6), (8, 6, 7)]}


class TiedSetsAttempt(Attempt):
    """Tying the set to the pairs makes a far smaller model, and fails only for 10 pairs."""

    def orbits(self) -> Orbits:
        orbits = super().orbits()
        m = self.problem.rounds
        ns, ew, on = (
            (each[0] - orbits.round[0]) % m for each in (orbits.ns, orbits.ew, orbits.set)
        )
        moving = (orbits.ns[0] < m) & (orbits.ew[0] < m)
        return orbits.select(np.where(moving, (ns + ew) % m == on, on == 0))


def cyclic_problem(pairs: int, rounds: int, shares: int) -> tuple[Problem, Symmetry]:
    """Return a problem whose rounds each add 1, modulo `rounds`, to the sets and so many pairs."""
    evening = RoundLengths((pairs,) * rounds)
    symmetry = Symmetry((rounds,) + (1,) * (pairs - rounds), (rounds,), (rounds,))
    return Problem(pairs, evening, evening.total, shares=shares, shape=PAIRS), symmetry


def first_round(plan: Plan) -> list[Cell]:
    return sorted(plan.rounds[0], key=lambda cell: cell.set)


def balanced_first_round(pairs: int, rounds: int) -> list[Cell] | None:
    """Return the best balanced of many Howells' first rounds, with the least sharing."""
    for shares in range(pairs // 2):
        plans = []
        for seed in range(SAMPLES):
            result = Attempt(*cyclic_problem(pairs, rounds, shares), SAMPLE_BUDGET, seed).run()
            if result.status == "none":
                break
            if result.plan:
                moving = [t for t, cell in enumerate(result.plan.rounds[0]) if cell.ns < rounds]
                plans.append(with_tables_turned(result.plan, moving))
        if plans:
            return first_round(max(plans, key=quality_factor))
    return None


def complete_first_round(pairs: int) -> list[Cell] | None:
    """Return the first round of a complete Howell with no sharing."""
    plans = (
        each(*cyclic_problem(pairs, pairs - 1, 0), BUDGET, 0).run().plan
        for each in (TiedSetsAttempt, Attempt)
    )
    return next((first_round(plan) for plan in plans if plan), None)


def patton_first_round(teams: int) -> list[Cell]:
    if teams in PUBLISHED_PATTON:
        return [Cell(ns - 1, ew - 1, on - 1) for ns, ew, on in PUBLISHED_PATTON[teams]]
    cells = complete_first_round(teams)
    if not cells:
        sys.exit(f"No first round was found for {teams} teams.")
    return cells


def main() -> None:
    save(
        "patton.json",
        {
            f"{n}x{n - 1}": encode_round(patton_first_round(n))
            for n in range(8, TEAMS.turnouts.stop, 2)
        },
    )
    howells = {}
    for pairs in range(4, MOST_HOWELL_PAIRS + 1, 2):
        for rounds in range(pairs // 2 + 1, min(pairs - 1, MOST_HOWELL_ROUNDS) + 1):
            if MOST_THREE_QUARTER_ROUNDS < rounds < pairs - 1:
                continue
            if cells := balanced_first_round(pairs, rounds):
                howells[f"{pairs}x{rounds}"] = encode_round(cells)
    save("howell.json", howells)


if __name__ == "__main__":
    main()
