"""A smallest set of a request's own limits that cannot all be met."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import combinations

from movesmith.models.request import REQUEST_LIMITS, Demand, blamable, with_limits, without
from movesmith.models.results import Answer
from movesmith.solver.design_task import DesignTask

Judge = Callable[[DesignTask], Answer]
MOST_FOR_SUBSETS = 8


def with_conflict(
    answer: Answer,
    task: DesignTask,
    by_counting: Judge,
    by_search: Judge,
    has_time: Callable[[], bool],
) -> Answer:
    """With the limits that alone are impossible, and whatever the proof of that assumes.

    Every subset of a few is tried where counting will do. Otherwise limits are dropped one by one,
    and one is kept whenever the rest are not quickly proved impossible.
    """
    blamed = limits = blamable(task.request)
    proof, is_counted = answer, by_counting(task).status == "impossible"

    def proof_of(kept: Collection[Demand]) -> Answer | None:
        fewer = has_time() and _loosened(task, [each for each in limits if each not in kept])
        verdict = fewer and (by_counting if is_counted else by_search)(fewer)
        return verdict if verdict and verdict.status == "impossible" else None

    if is_counted and len(limits) <= MOST_FOR_SUBSETS:
        for some in (each for size in range(len(limits)) for each in combinations(limits, size)):
            if verdict := proof_of(some):
                blamed, proof = list(some), verdict
                break
    else:
        for limit in limits:
            if verdict := proof_of(rest := [each for each in blamed if each != limit]):
                blamed, proof = rest, verdict
    assumed = dict.fromkeys((*answer.assumed, *proof.assumed))
    return replace(answer, conflict=tuple(blamed), assumed=tuple(assumed))


def _loosened(task: DesignTask, demands: Collection[Demand]) -> DesignTask | None:
    """A default that is stricter than the limit it replaces would prove nothing, so it goes too."""
    request, limits = task.request, {e: REQUEST_LIMITS[e] for e in demands if isinstance(e, str)}
    loosest = {
        n: e.loosest for n, e in limits.items() if e.loosest and e.usual < getattr(request, n)
    }
    looser_request = with_limits(request, loosest) or request
    if not (fewer := without(looser_request, [each for each in demands if each not in loosest])):
        return None
    evenings, looser = _evenings(task), task.asking(fewer)
    if not (evenings <= _evenings(looser) or fewer.boards or fewer.finish):
        most = max(map(sum, evenings | _evenings(looser)))
        looser = task.asking(replace(fewer, boards=(1, most)))
    return looser if evenings <= _evenings(looser) and (evenings or not looser.evenings) else None


def _evenings(task: DesignTask) -> set[tuple[int, ...]]:
    return {evening.lengths for evening in task.evenings}
