"""The nearest requests that do work: each changes one limit by as little as it takes."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice, product, takewhile
from typing import Any

from movesmith.models.criteria import score
from movesmith.models.evenings import lap_of
from movesmith.models.limits import as_limits, lengths_of, wishes_of
from movesmith.models.relaxations import StepSizes
from movesmith.models.request import (
    REQUEST_LIMITS,
    Demand,
    Request,
    blamable,
    shape_asked,
    turnout,
    with_limits,
    with_usual_limits,
    without,
)
from movesmith.models.results import Answer
from movesmith.solver.bounds.proofs import counting_proof, evening_proofs
from movesmith.solver.design_task import DesignTask

MOST_NEAREST = 3
STEPS_TRIED = 3  # of those on a ladder that counting leaves open
TRY_SECONDS, LAST_MOMENT = 2.0, 0.3
MOST_DRASTIC = 20
POOR = "several rounds", "short rounds"

Solve = Callable[[DesignTask, float], Answer]


def nearest(
    task: DesignTask, blamed: Iterable[Demand], solve: Solve, deadline: float
) -> list[Answer]:
    """`blamed` limits are loosened first, then the room, the supply of boards, and the rest."""
    limits = blamable(request := task.request)
    unasked = (name for name, limit in REQUEST_LIMITS.items() if limit.assumed)
    others = sorted([*limits, *unasked], key=_reluctance)
    demands = (e for e in dict.fromkeys([*blamed, *others]) if time.monotonic() < deadline)
    offers = [[each] for each in _other_events(task)]
    ladders = offers + [ladder for each in demands for ladder in _open(task, each, deadline)]

    def solved(step: DesignTask, is_offer: bool = False) -> Answer | None:
        # The last moment is kept for the catalogue, which answers with no time to search.
        if (left := deadline - time.monotonic()) < 0:
            return None
        answer = solve(step, min(TRY_SECONDS, (left - LAST_MOMENT) / 2))
        # With more time, the command itself would do better than that.
        is_poor = answer.merits and not request.rounds and any(score(answer.merits, POOR))
        return answer if answer.movement and (is_offer or not is_poor) else None

    found: dict[int, Answer] = {}
    for height, index in product(range(STEPS_TRIED), range(len(ladders))):
        if len(found) == MOST_NEAREST + bool(offers) or (found and time.monotonic() >= deadline):
            break
        steps = [] if index in found else ladders[index][height : height + 1]
        if steps and (answer := solved(steps[0], index < len(offers))):
            found[index] = answer
    if found:
        return [found[index] for index in sorted(found, key=lambda at: (at < len(offers), at))]
    # No one change will do, so give up two limits, then more.
    subsets = (each for size in range(2, len(limits) + 1) for each in combinations(limits, size))
    fewer = (without(request, each) for each in subsets)
    drastic = islice(map(task.asking, filter(None, fewer)), MOST_DRASTIC)
    return list(islice(filter(None, map(solved, drastic)), 1))


def _other_events(task: DesignTask) -> Iterator[DesignTask]:
    """Where it is the count of teams or of opponents that stands in the way."""
    request, changes = task.request, list[dict[str, Any]]()
    if any(not any(evening_proofs(task.problem_for(each))) for each in task.evenings):
        return
    if shape_asked(request).has_matches and turnout(request) % 2:
        changes += [{"odd_team": way} for way in ("bye", "triangle") if way != request.odd_team]
    rounds = max(request.rounds or 0, request.sessions or 0)
    if not request.meetings and rounds > lap_of(request):
        changes.append({"meetings": -(-rounds // lap_of(request))})
    others = map(task.asking, filter(None, (with_limits(request, each) for each in changes)))
    yield from (each for each in others if each.request.sections or each.open_problems)


def _reluctance(demand: Demand) -> int:
    return REQUEST_LIMITS[demand if isinstance(demand, str) else demand.kind].reluctance


def _open(task: DesignTask, demand: Demand, deadline: float) -> Iterator[list[DesignTask]]:
    """On each of a limit's ladders, the first steps that counting leaves open."""
    request = task.request

    def spans() -> list[float]:
        room = task.room(turnout(request) // shape_asked(request).per_table)
        apart = (math.dist(*two) for two in combinations(room.points if room else (), 2))
        return sorted({math.ceil(each * 10 - 1e-5) / 10 for each in apart})

    def is_open(other: DesignTask) -> bool:
        return bool(other.request.sections) or not all(map(counting_proof, other.problems))

    bearings = StepSizes(turnout(request), max(lengths_of(request), default=2), spans)
    for ladder in _ladders(request, demand, bearings):
        in_time = takewhile(lambda _: time.monotonic() < deadline, ladder)
        steps = filter(None, (with_limits(request, each) for each in in_time))
        yield list(islice(filter(is_open, map(task.asking, steps)), STEPS_TRIED))


def _ladders(request: Request, demand: Demand, at: StepSizes) -> list[list[dict[str, Any]]]:
    """A meeting may do in any round, before it is given up."""
    if isinstance(demand, str):
        ladders = REQUEST_LIMITS[demand].relax(getattr(with_usual_limits(request), demand), at)
        return [[{demand: value} for value in ladder] for ladder in ladders]
    rest = [each for each in wishes_of(request) if each != demand]
    eased = [demand._replace(rounds=range(0))] * (demand.kind == "meet" and bool(demand.rounds))
    return [[*(as_limits([*rest, each]) for each in eased), as_limits(rest)]]
