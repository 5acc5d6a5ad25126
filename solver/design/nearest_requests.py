"""Find the nearest requests that do work. Each changes one limit by as little as it takes.

A ladder is a list of tasks that relax one limit further and further.
"""

import math
import time
from collections.abc import Callable, Iterator
from itertools import combinations, islice, product
from typing import Any

from movesmith.models.criteria import RoundsFault, proper_rounds
from movesmith.models.evenings import lap_of
from movesmith.models.limits import lengths_of, wishes_as_limits, wishes_of
from movesmith.models.relaxations import StepSizes
from movesmith.models.request import (
    REQUEST_LIMITS,
    Demand,
    Request,
    demands_of,
    shape_asked,
    turnout,
    with_limits,
    with_usual_limits,
    without_demands,
)
from movesmith.models.results import Answer, Assumption
from movesmith.solver.bounds.counting import counting_proof, evening_proofs
from movesmith.solver.bounds.proof import COMPARISON
from movesmith.solver.design_task import DesignTask
from movesmith.solver.tuning import TUNING

MOST_NEAREST = 3
POOR_ROUNDS = RoundsFault.ONE_ROUND, RoundsFault.FEW_AND_LONG

Solve = Callable[[DesignTask, float], Answer]  # in so many seconds


def nearest_answers(
    task: DesignTask, refusal: Answer, solve: Solve, deadline: float
) -> list[Answer]:
    """Return the answers to a few requests near one that was refused.

    The limits in conflict are relaxed first, and then the room, the supply of boards and the rest.
    Other kinds of event come last.
    """
    request = task.request

    def answer_to(step: DesignTask, *, however_poor: bool = False) -> Answer | None:
        left = deadline - time.monotonic()
        if left < 0:
            return None
        # The last moment is kept for the catalogue, which answers with no time to search.
        seconds = min(TUNING.nearest_try_seconds, (left - TUNING.nearest_last_moment_seconds) / 2)
        answer = solve(step, seconds)
        if not answer.merits:
            return None
        # With more time, the command itself would do better than a poor evening.
        is_poor = not request.rounds and proper_rounds(answer.merits) in POOR_ROUNDS
        return answer if however_poor or not is_poor else None

    events = [[each] for each in _other_events(task, refusal)]
    ladders = list(events)
    usual = [name for name, limit in REQUEST_LIMITS.items() if limit.assumed]
    others = sorted([*demands_of(request), *usual], key=_reluctance)
    for demand in dict.fromkeys([*refusal.conflict, *others]):
        if time.monotonic() < deadline:
            ladders += _open_ladders(task, demand, deadline)

    found: dict[int, Answer] = {}  # by ladder
    most = MOST_NEAREST + 1 if events else MOST_NEAREST
    for height, index in product(range(TUNING.nearest_steps), range(len(ladders))):
        if len(found) == most or (found and time.monotonic() >= deadline):
            break
        if index in found or height >= len(ladders[index]):
            continue
        if answer := answer_to(ladders[index][height], however_poor=index < len(events)):
            found[index] = answer
    if found:
        return [found[index] for index in sorted(found, key=lambda at: (at < len(events), at))]

    for drastic in islice(_without_several_limits(request), TUNING.nearest_most_drastic):
        if answer := answer_to(task.for_request(drastic)):
            return [answer]
    return []


def _other_events(task: DesignTask, refusal: Answer) -> Iterator[DesignTask]:
    """Yield a bye, a triangle or rematches, where too few teams or opponents stand in the way."""
    request = task.request
    changes: list[dict[str, Any]] = []
    if all(any(evening_proofs(task.problem_for(each))) for each in task.evenings):
        leaves_a_team_over = shape_asked(request).has_matches and turnout(request) % 2
        if leaves_a_team_over:
            changes += [{"odd_team": way} for way in ("bye", "triangle") if way != request.odd_team]
        rounds = max(request.rounds or 0, request.sessions or 0)
        if not request.meetings and rounds > lap_of(request):
            # With a bye in every round, a lap has a round for each team.
            with_byes = math.ceil(rounds / turnout(request))
            if leaves_a_team_over and with_byes > 1 and rounds % turnout(request) == 0:
                changes.append({"meetings": with_byes})
            changes.append({"meetings": math.ceil(rounds / lap_of(request))})
    elif Assumption(COMPARISON) in refusal.assumed and not request.meetings:
        changes.append({"meetings": 2})
    for change in changes:
        other = with_limits(request, change)
        if other and (other.sections or task.for_request(other).open_problems):
            yield task.for_request(other)


def _without_several_limits(request: Request) -> Iterator[Request]:
    """Yield the request without two of its limits, and then without more."""
    demands = demands_of(request)
    for size in range(2, len(demands) + 1):
        for dropped in combinations(demands, size):
            if fewer := without_demands(request, dropped):
                yield fewer


def _reluctance(demand: Demand) -> int:
    return REQUEST_LIMITS[demand if isinstance(demand, str) else demand.kind].reluctance


def _open_ladders(task: DesignTask, demand: Demand, deadline: float) -> Iterator[list[DesignTask]]:
    """Yield, for each way to relax a demand, the first few steps that counting leaves open."""
    request = task.request

    def distances() -> list[float]:
        room = task.room(turnout(request) // shape_asked(request).per_table)
        if not room:
            return []
        apart = (math.dist(*two) for two in combinations(room.points, 2))
        return sorted({math.ceil(each * 10 - 1e-5) / 10 for each in apart})

    sizes = StepSizes(turnout(request), max(lengths_of(request), default=2), distances)
    for changes in _relaxations(request, demand, sizes):
        ladder: list[DesignTask] = []
        for change in changes:
            if len(ladder) == TUNING.nearest_steps or time.monotonic() >= deadline:
                break
            relaxed = with_limits(request, change)
            if not relaxed:
                continue
            step = task.for_request(relaxed)
            if relaxed.sections or not all(map(counting_proof, step.problems)):
                ladder.append(step)
        yield ladder


def _relaxations(request: Request, demand: Demand, sizes: StepSizes) -> list[list[dict[str, Any]]]:
    """Return each way to relax a demand, as changes to the request from the smallest up."""
    if isinstance(demand, str):
        value = getattr(with_usual_limits(request), demand)
        ladders = REQUEST_LIMITS[demand].relax(value, sizes)
        return [[{demand: each} for each in ladder] for ladder in ladders]
    others = [each for each in wishes_of(request) if each != demand]
    steps = [wishes_as_limits(others)]
    if demand.kind == "meet" and demand.rounds:  # any round may do, before it is given up
        steps.insert(0, wishes_as_limits([*others, demand._replace(rounds=range(0))]))
    return [steps]
