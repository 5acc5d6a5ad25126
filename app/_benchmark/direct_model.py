"""A request, put to the direct model. Nothing else in the benchmark reaches into the solver."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from movesmith.formats.room_file import locator
from movesmith.models.limits import WISH_KINDS, Limits
from movesmith.models.movement import Movement
from movesmith.models.options import declared, given
from movesmith.models.plan import deal, with_copies
from movesmith.models.request import TURNOUTS, Request
from movesmith.models.results import Status
from movesmith.solver.bounds.proofs import evening_proofs
from movesmith.solver.design_task import DesignTask
from movesmith.solver.problem import Problem

# What the direct model can state: every limit, but no wish, family, preference or library.
STATED = {*declared(Limits), *TURNOUTS, "winners", "pre_dealt"} - {*WISH_KINDS, "players"}


class Built(NamedTuple):
    """A model's cost. One that is still being solved has no time for that."""

    build_seconds: float
    solve_seconds: float | None
    variables: int
    constraints: int


class Conclusion(NamedTuple):
    status: Status
    movement: Movement | None = None
    note: str = ""
    timed_out: bool = False


def cores() -> int:
    from movesmith.solver.cpsat.runner import usable_cores

    return usable_cores()


def watch_the_search(tell: Callable[[Built], None]) -> None:
    """Tell of each model that the search has finished with."""

    class Watcher(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell(Built._make(record.args or ()))

    logger = logging.getLogger("movesmith.solver")
    logger.setLevel(logging.DEBUG)
    logger.addHandler(Watcher())


def obstacle(request: Request) -> str:
    """Why the direct model cannot be given this request, if it cannot."""
    if (request.sections or 1) > 1:
        return "the direct model has one section"
    if unstated := [name for name in given(request) if name not in STATED]:
        return f"the direct model cannot state the {unstated[0]} column"
    problem = _problem(DesignTask(request, locator(request)))
    if problem is None or any(evening_proofs(problem)):
        return "no evening fits, so there is no model to build"
    return ""


def solve(
    request: Request, seed: int, tell: Callable[[Built], None], *, in_cadical: bool
) -> Conclusion:
    """It never stops by itself."""
    from movesmith.solver.cpsat.peers.direct import DirectAttempt

    def built(seconds: float, variables: int, constraints: int) -> None:
        tell(Built(seconds, None, variables, constraints))

    problem = _problem(task := DesignTask(request, locator(request)))
    assert problem, "see `obstacle`"
    attempt = DirectAttempt(problem, seed, built, in_cadical=in_cadical)
    result = attempt.run()
    if plan := result.plan:
        plan = plan if problem.copies_placed else with_copies(plan, problem.copies)
        return Conclusion(
            "found", deal(plan, problem.evening, name="Direct model", shape=problem.shape)
        )
    covers = problem.is_exact and len(task.problems) == 1 and not task.last_resorts
    if result.status == "none" and covers:
        return Conclusion("impossible")
    return Conclusion("undecided", note="its model has no solution, but does not cover the request")


def _problem(task: DesignTask) -> Problem | None:
    """Of several evenings, the one that the search likes best."""
    return next(iter(task.open_problems or task.problems), None)
