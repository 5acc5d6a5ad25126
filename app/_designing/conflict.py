"""A smallest set of a request's own limits that cannot all be met."""

from collections.abc import Callable, Collection
from dataclasses import fields, replace
from itertools import combinations
from typing import Any

from movesmith._designing.problems import Brief
from movesmith.models.errors import InputError
from movesmith.models.movement import HIGHEST_NUMBER
from movesmith.models.outcome import Outcome
from movesmith.models.request import (
    MOST_COPIES,
    Request,
    box_of,
    breaks_of,
    flags,
    lengths_of,
    totals_of,
)
from movesmith.models.words import count, distance, listed, numbered, span

DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Request)}
# These describe the event, or come and go with another limit.
NOT_LIMITS = {"teams", "pairs", "prefer", "room", "start", "minutes_per_board", "sections"}
COMPANIONS = {"finish": ("start", "minutes_per_board")}

Judge = Callable[[Request], Outcome]


def without(request: Request, names: Collection[str]) -> Request | None:
    """None where the rest make no sense alone."""
    gone = [*names, *(other for name in names for other in COMPANIONS.get(name, ()))]
    try:
        return replace(request, **{name: DEFAULTS[name] for name in gone})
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
    given = [name for name in flags(request) if name not in NOT_LIMITS]

    def proof(kept: Collection[str], judge: Judge) -> Outcome | None:
        fewer = has_time() and _loosened(request, [name for name in given if name not in kept])
        return verdict if fewer and (verdict := judge(fewer)).status == "impossible" else None

    if by_counting(request).status == "impossible":
        for names in (each for size in range(len(given)) for each in combinations(given, size)):
            if verdict := proof(names, by_counting):
                return list(names), verdict
        return given, outcome
    blamed = given
    for name in given:
        rest = [each for each in blamed if each != name]
        if verdict := proof(rest, by_search):
            blamed, outcome = rest, verdict
    return blamed, outcome


def _loosened(request: Request, names: Collection[str]) -> Request | None:
    """A default that is stricter than the limit it replaces would prove nothing, so it goes too."""
    if not (fewer := without(request, names)):
        return None
    if box_of(fewer) < box_of(request):
        fewer = replace(fewer, max_boards=HIGHEST_NUMBER)
    if (fewer.copies or 1) < (request.copies or 1):
        fewer = replace(fewer, copies=MOST_COPIES)
    evenings = _evenings(request)
    if not (evenings <= _evenings(fewer) or fewer.boards or fewer.finish):
        fewer = replace(fewer, boards=(1, max(map(sum, evenings | _evenings(fewer)))))
    looser = _evenings(fewer)
    return fewer if evenings <= looser and (evenings or not looser) else None


def _evenings(request: Request) -> set[tuple[int, ...]]:
    return {problem.evening.lengths for problem in Brief(request).problems()}


def in_words(request: Request, name: str) -> str:
    """'no sharing (--max-shares 0)'."""
    totals, typed = totals_of(request) or range(1), flags(request)
    shares = f"at most {count(request.max_shares, 'share')} a round" if request.max_shares else ""
    words = {
        "movement": f"the {request.movement} family",
        "winners": count(request.winners or 0, "winner"),
        "rounds": count(request.rounds or 0, "round"),
        "boards": f"{span(totals[0], totals[-1])} boards each",
        "finish": f"play from {request.start} to {request.finish}",
        "boards_per_round": f"rounds of {listed(lengths_of(request), 'then')}",
        "max_boards": f"a box of {request.max_boards} boards",
        "copies": f"only {count(request.copies or 0, 'copy', 'copies')} of the boards",
        "max_shares": shares or "no sharing",
        "break_after": f"a break after {numbered('round', breaks_of(request))}",
        "fresh_boards": "fresh boards after the break",
        "stationary": count(request.stationary or 0, "stationary pair"),
        "spare_stationary": "no sit-out for stationary pairs",
        "share_within": f"sharing only within {distance(request.share_within or 0)}",
        "max_walk": f"no walk over {distance(request.max_walk or 0)}",
        "max_carry": f"no boards carried over {distance(request.max_carry or 0)}",
    }
    return f"{words[name]} ({typed[name]})"
