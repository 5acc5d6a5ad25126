"""Several fields side by side, on the same boards, each with its own copies."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise, product
from typing import Any

from movesmith.models.check.checker import check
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


def in_sections(whole: Brief, designer: Designer) -> Answer:
    """The first evening that every section can play, looking in the catalogue first."""
    request, briefs = whole.request, _briefs(whole)
    choices = [[problem.evening for problem in brief.open_problems] for brief in briefs]
    evenings = [evening for evening in choices[-1] if all(evening in each for each in choices)]
    sources = ["catalogue", "any"] if designer.source == "any" else [designer.source]
    for source, evening in product(sources, evenings):
        parts: list[Answer] = []
        for brief in briefs:
            pinned = brief.asking(_pinned(brief.request, evening, parts))
            parts.append(replace(designer, source=source).answer(pinned))
            if not parts[-1].movement:
                break
        else:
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
        Brief(part, partial(_first, room.points[start:end]) if room else None)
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
    if faults := check(event, with_usual_limits(request)).faults:
        raise RuntimeError(f"the sections do not make a valid event: {faults}")
    return Answer(
        request=request,
        status="found",
        movement=event,
        merits=parts[0].merits and replace(parts[0].merits, request=request),
        source="search" if any(part.source == "search" for part in parts) else "catalogue",
        claims=(Claim("sections", proved=False),),
    )
