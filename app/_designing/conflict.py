"""A smallest set of a request's own limits that cannot all be met."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

from movesmith._designing.problems import Brief
from movesmith.models.errors import InputError
from movesmith.models.messages import say
from movesmith.models.options import default_of, given, mentions
from movesmith.models.outcome import Outcome
from movesmith.models.request import REQUEST_LIMITS, Request

Judge = Callable[[Request], Outcome]


def blamable(request: Request) -> list[str]:
    return [
        name for name in given(request) if name in REQUEST_LIMITS and REQUEST_LIMITS[name].phrase
    ]


def with_limits(request: Request, values: Mapping[str, Any]) -> Request | None:
    """None gives a limit up, and its companions too. The result is None where it makes no sense."""
    gone = [name for name, value in values.items() if value is None]
    gone += [other for name in gone for other in REQUEST_LIMITS[name].companions]
    try:
        return replace(request, **{**values, **{name: default_of(Request, name) for name in gone}})
    except InputError:
        return None


def conflict(
    outcome: Outcome, by_counting: Judge, by_search: Judge, has_time: Callable[[], bool]
) -> tuple[list[str], Outcome]:
    """The limits, and the proof that they alone are impossible.

    Every subset is tried where counting will do. Otherwise limits are dropped one by one, and one
    is kept whenever the rest are not quickly proved impossible.
    """
    request = outcome.request
    limits = blamable(request)

    def proof(kept: Collection[str], judge: Judge) -> Outcome | None:
        fewer = has_time() and _loosened(request, [name for name in limits if name not in kept])
        return verdict if fewer and (verdict := judge(fewer)).status == "impossible" else None

    if by_counting(request).status == "impossible":
        for names in (each for size in range(len(limits)) for each in combinations(limits, size)):
            if verdict := proof(names, by_counting):
                return list(names), verdict
        return limits, outcome
    blamed = limits
    for name in limits:
        rest = [each for each in blamed if each != name]
        if verdict := proof(rest, by_search):
            blamed, outcome = rest, verdict
    return blamed, outcome


def _loosened(request: Request, names: Collection[str]) -> Request | None:
    """A default that is stricter than the limit it replaces would prove nothing, so it goes too."""
    if not (fewer := with_limits(request, dict.fromkeys(names))):
        return None
    for name in names:
        if (limit := REQUEST_LIMITS[name]).loosest and limit.usual < getattr(request, name):
            fewer = with_limits(fewer, {name: limit.loosest}) or fewer
    evenings = _evenings(request)
    if not (evenings <= _evenings(fewer) or fewer.boards or fewer.finish):
        fewer = replace(fewer, boards=(1, max(map(sum, evenings | _evenings(fewer)))))
    looser = _evenings(fewer)
    return fewer if evenings <= looser and (evenings or not looser) else None


def _evenings(request: Request) -> set[tuple[int, ...]]:
    return {problem.evening.lengths for problem in Brief(request).problems()}


def in_words(request: Request, name: str) -> str:
    """'no sharing (--max-shares 0)'."""
    phrase, typed = REQUEST_LIMITS[name].phrase, mentions(request, aside=True)[name]
    return say("{}{}", phrase and phrase(getattr(request, name), request), typed)
