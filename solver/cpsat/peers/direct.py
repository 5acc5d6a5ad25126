"""The direct model, which the benchmark sets beside the search."""

import math
import time
from collections.abc import Callable

from movesmith.solver.cpsat.or_tools import CpModel
from movesmith.solver.cpsat.search.attempts.base import Attempt
from movesmith.solver.cpsat.symmetry.group import no_symmetry
from movesmith.solver.problem import Problem

OnBuilt = Callable[[float, int, int], None]  # given the seconds, the variables and the constraints


class DirectAttempt(Attempt):
    """A DirectAttempt has the search's own constraints, and a literal for every seating.

    It prescribes no symmetry, fixes no numbering, and has no budget.
    """

    fixes_numbering = False

    def __init__(self, problem: Problem, seed: int, on_built: OnBuilt, *, in_cadical: bool) -> None:
        super().__init__(problem, no_symmetry(problem), math.inf, seed)
        self._on_built = on_built
        self._cadical = None
        if in_cadical:
            from movesmith.solver.cpsat.peers.cadical import Cadical

            self.solver = self._cadical = Cadical(seed)

    def build(self) -> CpModel:
        start = time.perf_counter()
        model = super().build()
        if self._cadical:
            self._cadical.load(model)  # so that the translation counts as building
        self._on_built(time.perf_counter() - start, *model.size)
        return model
