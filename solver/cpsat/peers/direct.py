"""The direct model, which the benchmark sets beside the search."""

import math
import time
from collections.abc import Callable

from ortools.sat.python import cp_model

from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.problem import Problem

Built = Callable[[float, int, int], None]  # told the seconds, the variables and the constraints


class DirectAttempt(Attempt):
    """A literal for each seating, under the search's own constraints, with nothing settled."""

    settles = False

    def __init__(self, problem: Problem, seed: int, built: Built, *, in_cadical: bool) -> None:
        identity = Symmetry.identity(problem.entrants, problem.rounds, problem.sets)
        super().__init__(problem, identity, math.inf, seed)
        self._built, self._cadical = built, None
        if in_cadical:
            from movesmith.solver.cpsat.peers.cadical import Cadical

            self.solver = self._cadical = Cadical(seed)

    def build(self) -> cp_model.CpModel:
        start, model = time.perf_counter(), super().build()
        if self._cadical:
            self._cadical.load(model)
        size = len(model.proto.variables), len(model.proto.constraints)
        self._built(time.perf_counter() - start, *size)
        return model
