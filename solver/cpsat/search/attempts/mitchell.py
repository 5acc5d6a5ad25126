"""An attempt in which pairs move as in a Mitchell."""

import numpy as np

from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.symmetry.orbits import Orbits
from movesmith.solver.problem import Problem


class MitchellAttempt(Attempt):
    """Pairs move as in a Mitchell, up one table with perhaps a skip; only the boards are sought.

    If `reflected`, table -t plays the evening of table t backwards, which halves the model.
    """

    settles = False  # its numbering is settled by its moves

    def __init__(
        self, problem: Problem, skip_after: int, reflected: bool, budget: float, seed: int
    ) -> None:
        identity = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
        super().__init__(problem, identity, budget, seed)
        self.skip_after, self.reflected = skip_after, reflected

    @property
    def is_whole(self) -> bool:
        return False

    def seatings(self) -> Orbits:
        tables, rounds, sets = shape = self.problem.tables, self.problem.rounds, self.problem.sets
        ns, in_round, on_set = np.indices(shape).reshape(3, 1, -1)
        if self.reflected:
            images = [-ns % tables, rounds - 1 - in_round, sets - 1 - on_set]
            ns, in_round, on_set = np.hstack([[ns, in_round, on_set], images])
            first = np.argmin(np.ravel_multi_index((ns, in_round, on_set), shape), axis=0) == 0
            ns, in_round, on_set = ns[:, first], in_round[:, first], on_set[:, first]
        ew = tables + (ns - in_round - (in_round >= self.skip_after)) % tables
        both_ways = [(ns, ew), (ew, ns), (in_round, in_round), (on_set, on_set)]
        orbits = Orbits.of(*map(np.hstack, both_ways))
        alone = np.maximum(orbits.times(orbits.ns, orbits.set), orbits.times(orbits.ew, orbits.set))
        met_twice = (
            (orbits.set != orbits.set[0])
            & (orbits.ns == orbits.ns[0])
            & (orbits.ew == orbits.ew[0])
        )
        return orbits.only((alone == 1) & ~met_twice.any(axis=0))
