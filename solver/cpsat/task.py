"""One run of CP-SAT, which another thread can stop."""

import logging
import time
from dataclasses import dataclass
from threading import Event
from typing import Literal

from ortools.sat.python import cp_model

from movesmith.models.plan import Plan
from movesmith.solver.cpsat.settings import new_solver

LOG = logging.getLogger("movesmith.solver")
MEASURED = "built in %.4f s, solved in %.4f s: %d variables, %d constraints"
BUILD_WORK = 5e-6  # to build a model, for each literal and each constraint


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
        self.solver = new_solver(budget, seed)
        self._stopped = Event()

    def stop(self) -> None:
        """CP-SAT loses a stop sent just before it starts, so send it until `run` returns."""
        self._stopped.set()
        self.solver.stop_search()

    def pause(self) -> None:
        if self._stopped.is_set():
            raise _StoppedError

    def run(self) -> Result:
        start = time.perf_counter()
        try:
            model = self.build()
            self.pause()
        except _StoppedError:
            return Result("unknown")
        built = time.perf_counter()
        status = self.solver.solve(model)
        size = len(model.proto.variables), len(model.proto.constraints)
        LOG.debug(MEASURED, built - start, time.perf_counter() - built, *size)
        work = self.solver.deterministic_time + sum(size) * BUILD_WORK
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"invalid model: {model.validate()}")
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return self.found(work, optimal=status == cp_model.OPTIMAL)
        return Result("none" if status == cp_model.INFEASIBLE else "unknown", work=work)

    def build(self) -> cp_model.CpModel:
        raise NotImplementedError

    def found(self, work: float, *, optimal: bool) -> Result:
        raise NotImplementedError
