"""Put a request to a peer's model. Nothing else in the benchmark reaches into the solver."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from movesmith._benchmark.records import CADICAL, COMPACT_PEERS, CPSAT_DEFAULT, KISSAT
from movesmith.formats.room_file import locator
from movesmith.models.limits import Limits
from movesmith.models.movement import Movement
from movesmith.models.options import options_given, options_of
from movesmith.models.plan import Plan, movement_from_plan, with_copies
from movesmith.models.request import TURNOUTS, Request, SearchOptions
from movesmith.models.results import Status
from movesmith.models.words import count
from movesmith.solver.bounds.counting import arguments_for
from movesmith.solver.design_task import DesignTask
from movesmith.solver.problem import Problem

# A peer's model can state every limit and every wish but an absence, which is dealt with outside
# the model. It knows no family, preference or library.
STATABLE_OPTIONS = {*options_of(Limits), *TURNOUTS, "winners", "pre_dealt"} - {"away", "players"}


class ModelCost(NamedTuple):
    """This is the size and the cost of one model. One still being solved has no solving time."""

    build_seconds: float
    solve_seconds: float | None
    variables: int
    constraints: int


class Conclusion(NamedTuple):
    """A Conclusion is a contender's last word on a request."""

    status: Status
    movement: Movement | None = None
    note: str = ""
    timed_out: bool = False
    work_seconds: float = 0  # since Python started the work, and without its imports


class Instance(NamedTuple):
    """An Instance is one evening of a request as clauses, for any SAT solver."""

    clauses: list[list[int]]
    evening: str  # in words
    covers_request: bool  # so that the request is impossible if the clauses cannot be satisfied


def cores() -> int:
    from movesmith.solver.cpsat.runner import usable_cores

    return usable_cores()


def report_search_models(report_model: Callable[[ModelCost], None]) -> None:
    """From now on, report each model that movesmith's search has finished with."""

    class Watcher(logging.Handler):
        """The search logs each model's cost, and this passes it on."""

        def emit(self, record: logging.LogRecord) -> None:
            report_model(ModelCost._make(record.args or ()))

    logger = logging.getLogger("movesmith.solver")
    logger.setLevel(logging.DEBUG)
    logger.addHandler(Watcher())


def why_not_stated(request: Request, peer: str) -> str:
    """Return why the peer's model cannot be given this request, or nothing if it can."""
    model = "the compact model" if peer in COMPACT_PEERS else "the direct model"
    if (request.sections or 1) > 1:
        return f"{model} has one section"
    if unstated := [name for name in options_given(request) if name not in STATABLE_OPTIONS]:
        return f"{model} cannot state the {unstated[0]} column"
    problem = _problem(DesignTask(request, locator(request)))
    # Wishes that are at odds can still be stated, and the peer is left to refute them.
    if problem is None or any(arguments_for(problem).against_the_evening(problem)):
        return "no evening fits, so there is no model to build"
    if not problem.is_plain:
        return f"{model} cannot state this kind of event"
    if not _can_place_stayers(problem):
        return f"{model} cannot state this row's stay column"
    return ""


def _can_place_stayers(problem: Problem) -> bool:
    """Say whether the model chooses the tables of those who stay, or they can be given after."""
    if problem.roaming or not problem.stayers:
        return True
    if problem.room or problem.may_stay_together or problem.phantom is not None:
        return False
    return not (problem.shape.home_tables and any(who.line == "EW" for who in problem.stayers))


def solve(
    peer: str, request: Request, searching: SearchOptions, report_model: Callable[[ModelCost], None]
) -> Conclusion:
    """Solve the peer's model with the peer's solver. This has no time limit of its own."""
    from movesmith.solver.cpsat.peers.attempts import CompactAttempt, DirectAttempt

    def on_built(seconds: float, variables: int, constraints: int) -> None:
        report_model(ModelCost(seconds, None, variables, constraints))

    task = DesignTask(request, locator(request))
    problem = _problem(task)
    assert problem, "see `why_not_stated`"
    kind = CompactAttempt if peer in COMPACT_PEERS else DirectAttempt
    attempt = kind(problem, searching.seed, on_built)
    if peer == KISSAT:
        attempt.use_kissat()
    elif peer == CADICAL:
        attempt.use_cadical()
    elif peer == CPSAT_DEFAULT:
        attempt.use_default_parameters(searching.workers or cores())
    result = attempt.run()
    if result.plan:
        return Conclusion("found", _movement(result.plan, problem))
    if result.status == "none" and _covers_request(task, problem):
        return Conclusion("impossible")
    return Conclusion("undecided", note="its model has no solution, but does not cover the request")


def compact_instance(request: Request) -> Instance:
    """Return the clauses that Kissat is given for a request that it can be given."""
    from movesmith.solver.cpsat.peers.attempts import CompactAttempt
    from movesmith.solver.cpsat.peers.cnf import Cnf

    task = DesignTask(request, locator(request))
    problem = _problem(task)
    assert problem, "see `why_not_stated`"
    clauses = list(Cnf().clauses(CompactAttempt(problem, seed=0).build().proto))
    evening = (
        f"{count(problem.rounds, 'round')}, {count(problem.evening.total, 'board')} played, "
        f"{count(problem.sets, 'set')}, at most {count(problem.shares, 'share')} a round."
    )
    return Instance(clauses, evening, _covers_request(task, problem))


def _covers_request(task: DesignTask, problem: Problem) -> bool:
    """Say whether the problem's model has every movement that the request allows."""
    return problem.is_exact and len(task.problems) == 1 and not task.last_resorts


def _movement(plan: Plan, problem: Problem) -> Movement:
    """Return a peer's plan as a movement, with the director's numbers for entrants and tables."""
    if not problem.copies_placed:
        plan = with_copies(plan, problem.copies)
    if problem.wishes:
        plan = plan._replace(numbers={place: who.number for who, place in problem.roll.items()})
    if problem.stayers and not problem.roaming:
        plan = _with_stayers_at_their_tables(plan, problem)
    return movement_from_plan(plan, problem.evening, name="Peer's movement", shape=problem.shape)


def _with_stayers_at_their_tables(plan: Plan, problem: Problem) -> Plan:
    """Renumber the tables, which with no room changes nothing else."""
    homes = {cell.ns: table for table, cell in enumerate(plan.rounds[0])}  # as for teams
    if not problem.shape.home_tables:
        homes = plan.staying()
    old_tables = {}  # by the new
    for wish in problem.wishes:
        if wish.table:
            who = wish.who[0]._replace(line="") if problem.shape.home_tables else wish.who[0]
            old_tables[wish.table - 1] = homes[problem.roll[who]]
    others = (table for table in range(problem.tables) if table not in old_tables.values())
    order = [
        old_tables[table] if table in old_tables else next(others)
        for table in range(problem.tables)
    ]
    return plan._replace(rounds=[[cells[old] for old in order] for cells in plan.rounds])


def _problem(task: DesignTask) -> Problem | None:
    """Return the problem for the evening that the search likes best, if any evening fits."""
    return next(iter(task.open_problems or task.problems), None)
