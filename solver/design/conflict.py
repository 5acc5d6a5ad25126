"""A smallest set of a request's own limits that cannot all be met."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import combinations

from movesmith.models.request import REQUEST_LIMITS, blamable, with_limits
from movesmith.models.results import Answer
from movesmith.solver.design.brief import Brief

Judge = Callable[[Brief], Answer]


def with_conflict(
    answer: Answer, brief: Brief, by_counting: Judge, by_search: Judge, has_time: Callable[[], bool]
) -> Answer:
    """With the limits that alone are impossible, and whatever the proof of that assumes.

    Every subset is tried where counting will do. Otherwise limits are dropped one by one, and one
    is kept whenever the rest are not quickly proved impossible.
    """
    blamed = limits = blamable(brief.request)
    proof = answer

    def proof_of(kept: Collection[str], judge: Judge) -> Answer | None:
        fewer = has_time() and _loosened(brief, [name for name in limits if name not in kept])
        return verdict if fewer and (verdict := judge(fewer)).status == "impossible" else None

    if by_counting(brief).status == "impossible":
        for names in (each for size in range(len(limits)) for each in combinations(limits, size)):
            if verdict := proof_of(names, by_counting):
                blamed, proof = list(names), verdict
                break
    else:
        for name in limits:
            if verdict := proof_of(rest := [each for each in blamed if each != name], by_search):
                blamed, proof = rest, verdict
    assumed = dict.fromkeys((*answer.assumed, *proof.assumed))
    return replace(answer, conflict=tuple(blamed), assumed=tuple(assumed))


def _loosened(brief: Brief, names: Collection[str]) -> Brief | None:
    """A default that is stricter than the limit it replaces would prove nothing, so it goes too."""
    if not (fewer := with_limits(brief.request, dict.fromkeys(names))):
        return None
    for name in names:
        if (limit := REQUEST_LIMITS[name]).loosest and limit.usual < getattr(brief.request, name):
            fewer = with_limits(fewer, {name: limit.loosest}) or fewer
    evenings, looser = _evenings(brief), brief.asking(fewer)
    if not (evenings <= _evenings(looser) or fewer.boards or fewer.finish):
        most = max(map(sum, evenings | _evenings(looser)))
        looser = brief.asking(replace(fewer, boards=(1, most)))
    return looser if evenings <= _evenings(looser) and (evenings or not looser.problems) else None


def _evenings(brief: Brief) -> set[tuple[int, ...]]:
    return {problem.evening.lengths for problem in brief.problems}
