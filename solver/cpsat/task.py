"""One run of CP-SAT, from building its model to reading its answer. Another thread can stop it."""

import logging
import math
import time
from dataclasses import dataclass
from threading import Event
from typing import Literal

from movesmith.models.plan import Plan
from movesmith.solver.cpsat.or_tools import SOLVED, CpModel, Status
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.tuning import TUNING

LOG = logging.getLogger("movesmith.solver")
# The benchmark reads this record's four arguments.
MEASUREMENTS = "built in %.4f s, solved in %.4f s: %d variables, %d constraints"


class _StoppedError(Exception):
    """The task was stopped while it was not inside CP-SAT."""


@dataclass(frozen=True)
class Result:
    """A Result is what a task came to. "none" means that its model is proved to be infeasible."""

    status: Literal["found", "none", "unknown"]
    plan: Plan | None = None
    work: float = 0.0  # in CP-SAT's deterministic seconds, so that runs repeat
    tables: list[int] | None = None  # where each of the plan's tables stands in the room
    fewest_odd_calls: int | None = None  # where the plan is proved to have the fewest


class Task:
    """A Task builds one model and solves it. A subclass supplies `build` and `read_solution`."""

    def __init__(self, budget: float, seed: int) -> None:
        self.budget = budget
        self.solver = new_solver(budget, seed)
        self.deadline = math.inf  # on time.monotonic()
        self._stopped = Event()

    def build(self) -> CpModel:
        raise NotImplementedError

    def reject_solution(self) -> bool:
        """Return whether the solution will not do. If so, the model has been made to exclude it."""
        return False

    def read_solution(self, work: float, *, optimal: bool) -> Result:
        raise NotImplementedError

    def stop(self) -> None:
        """Ask the task to end, from another thread.

        CP-SAT loses a stop that is sent just before it starts, so call this until `run` returns.
        """
        self._stopped.set()
        self.solver.stop_search()

    def check_stop(self) -> None:
        """Abandon the task if it has been stopped. Slow Python code calls this often."""
        if self._stopped.is_set():
            raise _StoppedError

    def end_before_the_deadline(self) -> None:
        """Make a model with an objective hand over its best plan, and not be stopped with none."""
        seconds = self.deadline - time.monotonic() - TUNING.closest_handover_seconds
        self.solver.parameters.max_time_in_seconds = max(seconds, 0)

    def run(self) -> Result:
        try:
            return self._build_and_solve()
        except _StoppedError:
            return Result("unknown")

    def _build_and_solve(self) -> Result:
        start = time.perf_counter()
        model = self.build()
        self.check_stop()
        built = time.perf_counter()
        # CP-SAT cannot be stopped while it loads a model, which takes half as long as building it.
        loaded = time.monotonic() + (built - start) / 2
        if loaded > self.deadline + TUNING.loading_overrun_seconds:
            return Result("unknown", work=self.budget)
        status, work = self._solve(model)
        LOG.debug(MEASUREMENTS, built - start, time.perf_counter() - built, *model.size)
        work += sum(model.size) * TUNING.work_per_model_item
        if status == Status.MODEL_INVALID:
            raise RuntimeError(f"invalid model: {model.validate()}")
        if status in SOLVED:
            return self.read_solution(work, optimal=status == Status.OPTIMAL)
        return Result("none" if status == Status.INFEASIBLE else "unknown", work=work)

    def _solve(self, model: CpModel) -> tuple[Status, float]:
        """Solve until a solution is accepted, and return the last status and the work done."""
        solver = self.solver
        status = solver.solve(model)
        work = solver.response.deterministic_time
        while status in SOLVED and self.reject_solution():
            # What is left of the budget is for the next solution.
            left = solver.parameters.max_deterministic_time - solver.response.deterministic_time
            if self._stopped.is_set() or left <= TUNING.work_per_restart:
                return Status.UNKNOWN, work
            solver.parameters.max_deterministic_time = left - TUNING.work_per_restart
            status = solver.solve(model)
            work += solver.response.deterministic_time
        return status, work
