"""Find a smallest set of a request's own limits and wishes that cannot all be met."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import combinations

from movesmith.models.request import (
    REQUEST_LIMITS,
    Demand,
    demands_of,
    with_limits,
    without_demands,
)
from movesmith.models.results import Answer
from movesmith.solver.design_task import DesignTask
from movesmith.solver.tuning import TUNING

Judge = Callable[[DesignTask], Answer]


def with_conflict(
    answer: Answer,
    task: DesignTask,
    by_counting: Judge,
    by_search: Judge,
    has_time: Callable[[], bool],
) -> Answer:
    """Add to a refusal the limits that alone are impossible, and what the proof of that assumes.

    Where counting will do and there are few limits, every subset is tried. Otherwise limits are
    dropped one by one, and one is kept whenever the rest are not quickly proved impossible.
    """
    demands = demands_of(task.request)
    is_counted = by_counting(task).status == "impossible"
    judge = by_counting if is_counted else by_search

    def refusal_of(kept: Collection[Demand]) -> Answer | None:
        if not has_time():
            return None
        looser = _without(task, [each for each in demands if each not in kept])
        if not looser:
            return None
        verdict = judge(looser)
        return verdict if verdict.status == "impossible" else None

    blamed, proof = demands, answer
    if is_counted and len(demands) <= TUNING.conflict_most_for_subsets:
        for subset in _proper_subsets(demands):
            if refusal := refusal_of(subset):
                blamed, proof = subset, refusal
                break
    else:
        for demand in demands:
            others = [each for each in blamed if each != demand]
            if refusal := refusal_of(others):
                blamed, proof = others, refusal
    assumed = dict.fromkeys((*answer.assumed, *proof.assumed))
    return replace(answer, conflict=tuple(blamed), assumed=tuple(assumed))


def _proper_subsets(demands: list[Demand]) -> Iterator[list[Demand]]:
    """Yield them from the smallest up."""
    for size in range(len(demands)):
        yield from map(list, combinations(demands, size))


def _without(task: DesignTask, demands: Collection[Demand]) -> DesignTask | None:
    """Return the task without those demands, if it then allows all that it allowed before.

    A usual value that is stricter than the limit it replaces would prove nothing, so it goes too.
    """
    request = task.request
    loosest = {}
    for name, limit in REQUEST_LIMITS.items():
        if name in demands and limit.loosest and limit.usual < getattr(request, name):
            loosest[name] = limit.loosest
    dropped = [each for each in demands if each not in loosest]
    fewer = without_demands(with_limits(request, loosest) or request, dropped)
    if not fewer:
        return None

    before, looser = _evenings(task), task.for_request(fewer)
    if not (before <= _evenings(looser) or fewer.boards or fewer.finish):
        most = max(map(sum, before | _evenings(looser)))
        looser = task.for_request(replace(fewer, boards=(1, most)))
    if not before:  # no evening added up, and that must still be the reason
        return None if looser.evenings else looser
    return looser if before <= _evenings(looser) else None


def _evenings(task: DesignTask) -> set[tuple[int, ...]]:
    return {evening.lengths for evening in task.evenings}
