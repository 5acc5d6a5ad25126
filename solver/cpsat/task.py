"""One run of CP-SAT, which another thread can stop."""

import logging
import math
import time
from dataclasses import dataclass
from threading import Event
from typing import Literal

from ortools.sat.python import cp_model

from movesmith.models.plan import Plan
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.tuning import TUNING

LOG = logging.getLogger("movesmith.solver")
MEASURED = "built in %.4f s, solved in %.4f s: %d variables, %d constraints"
SOLVED = cp_model.OPTIMAL, cp_model.FEASIBLE


class _StoppedError(Exception):
    pass


@dataclass(frozen=True)
class Result:
    status: Literal["found", "none", "unknown"]  # "none": no movement has this symmetry
    plan: Plan | None = None
    work: float = 0.0  # in CP-SAT's deterministic seconds, so that runs repeat
    tables: list[int] | None = None  # where each of the plan's tables stands in the room
    fewest_odd_calls: int | None = None  # where the plan is proved to have the fewest


class Task:
    def __init__(self, budget: float, seed: int) -> None:
        self.budget, self.solver = budget, new_solver(budget, seed)
        self.deadline = math.inf  # on time.monotonic()
        self._stopped = Event()

    def stop(self) -> None:
        """CP-SAT loses a stop sent just before it starts, so send it until `run` returns."""
        self._stopped.set()
        self.solver.stop_search()

    def pause(self) -> None:
        if self._stopped.is_set():
            raise _StoppedError

    def run(self) -> Result:
        try:
            return self._run()
        except _StoppedError:
            return Result("unknown")

    def _run(self) -> Result:
        start = time.perf_counter()
        model = self.build()
        self.pause()
        built = time.perf_counter()
        # CP-SAT cannot be stopped while it loads a model, which takes half as long as building it.
        if time.monotonic() + (built - start) / 2 > self.deadline + TUNING.loading_overrun_seconds:
            return Result("unknown", work=self.budget)
        status, work = self.solver.solve(model), self.solver.deterministic_time
        while status in SOLVED and self.ruled_out():
            # What is left of the budget is for the next solution.
            left = self.solver.parameters.max_deterministic_time - self.solver.deterministic_time
            if self._stopped.is_set() or left <= TUNING.work_per_restart:
                status = cp_model.UNKNOWN
                break
            self.solver.parameters.max_deterministic_time = left - TUNING.work_per_restart
            status = self.solver.solve(model)
            work += self.solver.deterministic_time
        size = len(model.proto.variables), len(model.proto.constraints)
        LOG.debug(MEASURED, built - start, time.perf_counter() - built, *size)
        work += sum(size) * TUNING.work_per_model_item
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"invalid model: {model.validate()}")
        if status in SOLVED:
            return self.found(work, optimal=status == cp_model.OPTIMAL)
        return Result("none" if status == cp_model.INFEASIBLE else "unknown", work=work)

    def build(self) -> cp_model.CpModel:
        raise NotImplementedError

    def ruled_out(self) -> bool:
        """Whether the solution will not do, in which case the model now excludes it."""
        return False

    def found(self, work: float, *, optimal: bool) -> Result:
        raise NotImplementedError
