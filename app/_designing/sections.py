"""Several fields side by side, on the same boards, each with its own copies."""

from dataclasses import replace
from itertools import accumulate, product

from movesmith._designing import refusals
from movesmith._designing.designer import Designer
from movesmith._designing.problems import Brief
from movesmith._rooms import points_for
from movesmith.models.checker import check
from movesmith.models.evening import Evening
from movesmith.models.limits import box_of
from movesmith.models.movement import Movement
from movesmith.models.outcome import Outcome
from movesmith.models.request import Request, kind_of, turnout
from movesmith.models.words import listed
from movesmith.solver.bounds import counting_proof


def in_sections(request: Request, designer: Designer) -> Outcome:
    """The first evening that every section can play, looking in the catalogue first."""
    briefs = _briefs(request)
    choices = [[p.evening for p in b.problems() if not counting_proof(p)] for b in briefs]
    evenings = [evening for evening in choices[-1] if all(evening in each for each in choices)]
    sources = ["catalogue", "any"] if designer.source == "any" else [designer.source]
    for source, evening in product(sources, evenings):
        parts: list[Outcome] = []
        for brief in briefs:
            pinned = brief._replace(request=_pinned(brief.request, evening, parts))
            parts.append(replace(designer, source=source).answer(pinned))
            if not parts[-1].movement:
                break
        else:
            return _joined(request, parts)
    # Only what fails with all the copies and shares to itself is proved impossible.
    for brief in briefs:
        alone = replace(
            brief.request, copies=request.copies, max_shares=request.max_shares, stationary=None
        )
        if all(map(counting_proof, problems := brief._replace(request=alone).problems())):
            proof = refusals.by_counting(alone, problems)
            reason = f"One section has {turnout(alone)} {kind_of(alone)}. {proof.reason}"
            assumed = (*proof.assumed, "the sections are as equal as can be")
            return replace(proof, request=request, reason=reason, assumed=assumed)
    reason = "No evening was found that every section can play within its share of the limits."
    return Outcome(request=request, status="undecided", reason=reason)


def _briefs(request: Request) -> list[Brief]:
    """As equal as can be, the largest first; pairs are divided by the table."""
    count, total = request.sections or 1, turnout(request)
    unit = 2 if request.pairs else 1
    tables = [(-(-total // unit) + index) // count for index in reversed(range(count))]
    sizes = [unit * each for each in tables]
    sizes[0] -= sum(sizes) - total
    points = points_for(request, sum(tables)) if request.room is not None else []
    parts = (
        replace(
            request,
            **{kind_of(request): size},  # type: ignore[arg-type]
            sections=None,
            copies=(request.copies or 1) // count,
            max_shares=request.max_shares and request.max_shares // count,
            stationary=request.stationary and -(-request.stationary * size // total),
        )
        for size in sizes
    )
    starts = accumulate(tables, initial=0)
    return [
        Brief(part, tuple(points[start : start + each]))
        for part, start, each in zip(parts, starts, tables, strict=False)
    ]


def _pinned(request: Request, evening: Evening, earlier: list[Outcome]) -> Request:
    first = earlier[0].movement if earlier else None
    return replace(
        request,
        rounds=evening.rounds,
        boards_per_round=(evening.lengths[0], evening.lengths[-1]),
        break_after=evening.breaks,
        winners=first.winners if first and request.pairs else request.winners,
    )


def _joined(request: Request, parts: list[Outcome]) -> Outcome:
    movements = [part.movement for part in parts if part.movement]
    copies = (request.copies or 1) // len(movements)
    numbered = list(enumerate(movements))
    joined = Movement(
        name=f"{len(movements)} sections: {listed(dict.fromkeys(m.name for m in movements))}",
        kind=movements[0].kind,
        winners=movements[0].winners,
        entrants=tuple(replace(e, section=i + 1) for i, m in numbered for e in m.entrants),
        seatings=tuple(
            replace(s, section=i + 1, copy=s.copy + i * copies)
            for i, m in numbered
            for s in m.seatings
        ),
        breaks=tuple(set.intersection(*(set(each.breaks) for each in movements))),
        set_out=tuple(
            replace(p, section=i + 1, copy=p.copy + i * copies)
            for i, m in numbered
            for p in m.set_out
        ),
        room=tuple(replace(p, section=i + 1) for i, m in numbered for p in m.room),
    )
    report = check(joined, replace(request, max_boards=box_of(request)))
    if not report.valid:
        raise RuntimeError(f"the sections do not make a valid event: {report.faults}")
    return Outcome(
        request=request,
        status="found",
        movement=joined,
        source="search" if any(part.source == "search" for part in parts) else "catalogue",
        optimality="Not proved best: this is the first evening found that suits every section.",
    )
