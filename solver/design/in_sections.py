"""Several fields side by side, on the same boards, each with its own copies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from movesmith.models.check.checker import check
from movesmith.models.criteria import SHARING, score
from movesmith.models.evening import Evening
from movesmith.models.limits import supplies_of
from movesmith.models.messages import say
from movesmith.models.request import Request, kind_of, shape_asked, turnout, with_usual_limits
from movesmith.models.results import Answer, Assumption, Claim
from movesmith.models.room import Point
from movesmith.models.sections import as_sections
from movesmith.models.shape import shape_of
from movesmith.solver.design import refusals
from movesmith.solver.design.brief import Brief
from movesmith.solver.design.designer import Designer
from movesmith.solver.problem import Problem


def in_sections(whole: Brief, designer: Designer) -> Answer:
    """The best evening that every section can play from the catalogue, or the first by search."""
    request, briefs = whole.request, _briefs(whole)

    def playable(problems: Callable[[Brief], list[Problem]], source: str) -> Iterator[list[Answer]]:
        choices = [[problem.evening for problem in problems(brief)] for brief in briefs]
        one_section = replace(designer, source=source, with_alternatives=False)
        for evening in (e for e in choices[-1] if all(e in each for each in choices)):
            if parts := _all_playing(evening, briefs, one_section):
                yield parts

    def of_the_worst(parts: list[Answer]) -> tuple[float, ...]:
        # Each is judged by what was asked of it, and not by the evening that it was given.
        asked = zip(parts, briefs, strict=True)
        merits = [replace(p.merits, request=b.request) for p, b in asked if p.merits]
        return tuple(
            map(max, zip(*(score(m, whole.preference.order) for m in merits), strict=True))
        )

    parts = None
    if designer.source != "search":
        known = playable(lambda brief: brief.catalogue_problems, "catalogue")
        parts = min(known, key=of_the_worst, default=None)
    if designer.source != "catalogue" and not parts:
        parts = next(playable(lambda brief: brief.open_problems, designer.source), None)
    if parts:
        return _joined(request, parts)
    # Only what fails with all the copies and shares to itself is proved impossible.
    for brief in briefs:
        unshared: dict[str, Any] = supplies_of(request)
        alone = replace(brief.request, **unshared, stationary=None, spare_stationary=False)
        if not (brief := brief.asking(alone)).open_problems:
            proof = refusals.by_counting(brief)
            why = say("One section has {} {}. {}", turnout(alone), kind_of(alone), proof.reason)
            assumed = (*proof.assumed, Assumption("equal sections"))
            return replace(proof, request=request, reason=why, assumed=assumed)
    reason = "No evening was found that every section can play within its share of the limits."
    return Answer(request=request, status="undecided", reason=reason)


def _all_playing(evening: Evening, briefs: list[Brief], designer: Designer) -> list[Answer]:
    """An answer for each section, or none."""
    parts: list[Answer] = []
    for brief in briefs:
        parts.append(designer.answer(brief.asking(_pinned(brief.request, evening, parts))))
        if not parts[-1].movement:
            return []
    return parts


def _briefs(whole: Brief) -> list[Brief]:
    """As equal as can be, the largest first; pairs are divided by the table."""
    request = whole.request
    count, total, unit = request.sections or 1, turnout(request), shape_asked(request).per_table
    tables = [(-(-total // unit) + index) // count for index in reversed(range(count))]
    sizes = [unit * each for each in tables]
    sizes[0] -= sum(sizes) - total
    room = whole.room(sum(tables))
    parts = (
        replace(
            request,
            **{kind_of(request): size} | supplies_of(request, count),  # type: ignore[arg-type]
            sections=None,
            stationary=request.stationary and -(-request.stationary * size // total),
        )
        for size in sizes
    )
    ends = pairwise(accumulate(tables, initial=0))
    return [
        Brief(part, partial(_first, room.points[start:end]) if room else None, whole.library)
        for part, (start, end) in zip(parts, ends, strict=True)
    ]


def _first(points: Sequence[Point], tables: int) -> Sequence[Point]:
    return points[:tables]


def _pinned(request: Request, evening: Evening, earlier: list[Answer]) -> Request:
    first = earlier[0].movement if earlier else None
    return replace(
        request,
        rounds=evening.rounds,
        boards_per_round=evening.boards_per_round,
        break_after=evening.breaks,
        winners=first.winners if first and shape_of(first).matchpointed else request.winners,
    )


def _joined(request: Request, parts: list[Answer]) -> Answer:
    movements = [part.movement for part in parts if part.movement]
    event = as_sections(movements, (request.copies or 1) // len(movements))
    if not (report := check(event, with_usual_limits(request))).valid:
        raise RuntimeError(f"the sections do not make a valid event: {report.faults}")
    merits = max((part.merits for part in parts if part.merits), key=lambda m: score(m, SHARING))
    return Answer(
        request=request,
        status="found",
        movement=event,
        merits=replace(merits, request=request, shares=report.facts.max_shares),
        source="search" if any(part.source == "search" for part in parts) else "catalogue",
        claims=(Claim("sections", proved=False),),
    )
