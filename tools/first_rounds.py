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

BUDGET, SAMPLES, SAMPLE_BUDGET = 120.0, 40, 0.3
MOST_HOWELL_PAIRS, MOST_HOWELL_ROUNDS = 30, 27
# Clubs already own cards for this one, so it is kept in place of whatever the search finds.
PUBLISHED_PATTON = {12: [(7, 3, 1), (12, 5, 2), (1, 11, 3), (9, 4, 4), (2, 10, 6), (8, 6, 7)]}


class Starter(Attempt):
    """Tying the set to the pairs makes a far smaller model, and fails only for 10 pairs."""

    def orbits(self) -> Orbits:
        orbits, m = super().orbits(), self.problem.rounds
        ns, ew, on = (
            (each[0] - orbits.round[0]) % m for each in (orbits.ns, orbits.ew, orbits.set)
        )
        moving = (orbits.ns[0] < m) & (orbits.ew[0] < m)
        return orbits.only(np.where(moving, (ns + ew) % m == on, on == 0))


def cyclic(pairs: int, rounds: int, shares: int) -> tuple[Problem, Symmetry]:
    """Each round adds 1, modulo `rounds`, to the sets and to that many pairs."""
    evening = RoundLengths((pairs,) * rounds)
    symmetry = Symmetry((rounds,) + (1,) * (pairs - rounds), (rounds,), (rounds,))
    return Problem(pairs, evening, evening.total, shares=shares, shape=PAIRS), symmetry


def first_round(plan: Plan) -> list[Cell]:
    return sorted(plan.rounds[0], key=lambda cell: cell.set)


def balanced_first_round(pairs: int, rounds: int) -> list[Cell] | None:
    """The best balanced of many, with the least sharing."""
    for shares in range(pairs // 2):
        plans = []
        for seed in range(SAMPLES):
            result = Attempt(*cyclic(pairs, rounds, shares), SAMPLE_BUDGET, seed).run()
            if result.status == "none":
                break
            if result.plan:
                moving = [t for t, cell in enumerate(result.plan.rounds[0]) if cell.ns < rounds]
                plans.append(with_tables_turned(result.plan, moving))
        if plans:
            return first_round(max(plans, key=quality_factor))
    return None


def complete_first_round(pairs: int) -> list[Cell] | None:
    """With no sharing."""
    plans = (
        each(*cyclic(pairs, pairs - 1, 0), BUDGET, 0).run().plan for each in (Starter, Attempt)
    )
    return next((first_round(plan) for plan in plans if plan), None)


def patton(teams: int) -> list[Cell]:
    if teams in PUBLISHED_PATTON:
        return [Cell(ns - 1, ew - 1, on - 1) for ns, ew, on in PUBLISHED_PATTON[teams]]
    return complete_first_round(teams) or sys.exit(f"No first round was found for {teams} teams.")


if __name__ == "__main__":
    save(
        "patton.json",
        {f"{n}x{n - 1}": encode_round(patton(n)) for n in range(8, TEAMS.turnouts.stop, 2)},
    )
    howells = {}
    for pairs in range(4, MOST_HOWELL_PAIRS + 1, 2):
        for rounds in range(pairs // 2 + 1, min(pairs - 1, MOST_HOWELL_ROUNDS) + 1):
            if (rounds <= 15 or rounds == pairs - 1) and (
                cells := balanced_first_round(pairs, rounds)
            ):
                howells[f"{pairs}x{rounds}"] = encode_round(cells)
    save("howell.json", howells)
