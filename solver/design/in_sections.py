"""Several fields side by side, on the same boards, each with its own copies."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import combinations_with_replacement, islice
from math import comb
from typing import Any

from movesmith.models.check.checker import check
from movesmith.models.criteria import SHARING, score
from movesmith.models.errors import InputError
from movesmith.models.limits import as_limits, supplies_of, wishes_in, wishes_of
from movesmith.models.messages import say
from movesmith.models.request import (
    Request,
    kind_of,
    shape_asked,
    smallest_section,
    turnout,
    with_usual_limits,
)
from movesmith.models.results import Answer, Claim
from movesmith.models.room import Locate, Point
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.sections import as_sections
from movesmith.models.shape import shape_of
from movesmith.models.words import capital
from movesmith.solver.design import refusals
from movesmith.solver.design.candidates import with_event_of
from movesmith.solver.design.designer import Designer
from movesmith.solver.design_task import DesignTask
from movesmith.solver.problem import Problem

MOST_SPLITS = 4  # that are tried, of those that counting leaves open
MOST_LISTED = 5000  # splits of one unevenness

Problems = Callable[[DesignTask], list[Problem]]


def in_sections(whole: DesignTask, designer: Designer) -> Answer:
    """As equal as will do: on a usual evening if there is one, and from the catalogue if it can."""
    request = whole.request
    for wish in wishes_of(request, "meet"):
        if wish.who[0].section != wish.who[1].section:
            reason = f"{capital(wish.told(shape_asked(request).entrant))}: sections never meet."
            return Answer(request=request, status="impossible", reason=reason)
    if refusal := _refuted(whole, designer):
        return refusal
    tiers: list[tuple[Problems, Problems]] = [
        (lambda task: task.catalogue_problems, lambda task: task.open_problems),
        (lambda task: task.last_resorts, lambda task: task.last_resorts),
    ]
    for known, sought in tiers:
        splits = (each for each in _splits(whole) if designer.effort.has_grace())
        for tasks in islice((e for e in splits if _in_common(e, known)), MOST_SPLITS):
            parts = None
            if designer.source != "search":
                found = _playable(tasks, known, whole, replace(designer, source="catalogue"))
                parts = min(found, key=partial(_of_the_worst, tasks), default=None)
            if designer.source != "catalogue" and not parts:
                brisk = replace(designer, effort=designer.effort.part(2 / 3))
                parts = next(_playable(tasks, sought, whole, brisk), None)
            if parts:
                return _joined(request, parts)
    reason = "No evening was found that every section can play within its share of the limits."
    return Answer(request=request, status="undecided", reason=reason)


def _in_common(tasks: list[DesignTask], problems: Problems) -> list[RoundLengths]:
    choices = [{problem.evening for problem in problems(task)} for task in tasks]
    return [p.evening for p in problems(tasks[-1]) if all(p.evening in each for each in choices)]


def _playable(
    tasks: list[DesignTask], problems: Problems, whole: DesignTask, designer: Designer
) -> Iterator[list[Answer]]:
    """For each evening that will do, an answer for each section."""
    for evening in _in_common(tasks, problems):
        parts: list[Answer] = []
        for index, task in enumerate(tasks if designer.effort.has_grace() else ()):
            # A half table may need no place, and a ring's shape depends on how many tables it has.
            before = sum(each.movement.tables for each in parts if each.movement)
            tables_for = shape_asked(whole.request).tables_for
            after = sum(tables_for(turnout(each.request)) for each in tasks[index + 1 :])
            locate = whole.locate and partial(_between, whole.locate, before, after)
            asked = DesignTask(_pinned(task.request, evening, parts), locate, whole.library)
            if not (part := replace(designer, with_alternatives=False).answer(asked)).movement:
                break
            parts.append(part)
        if len(parts) == len(tasks):
            yield parts


def _between(locate: Locate, before: int, after: int, tables: int) -> Sequence[Point]:
    return locate(before + tables + after)[before : before + tables]


def _of_the_worst(tasks: list[DesignTask], parts: list[Answer]) -> tuple[float, ...]:
    """Each is judged by what was asked of it, and not by the evening that it was given."""
    asked = zip(parts, tasks, strict=True)
    merits = [replace(p.merits, request=b.request) for p, b in asked if p.merits]
    scores = (score(each, tasks[0].preference.order) for each in merits)
    return tuple(map(max, zip(*scores, strict=True)))


def _splits(whole: DesignTask) -> Iterator[list[DesignTask]]:
    """The most equal first, with the largest section first; pairs are divided by the table."""
    request, shape = whole.request, shape_asked(whole.request)
    count, total = request.sections or 1, shape.tables_for(turnout(request))
    section = cache(partial(_numbered, whole))
    for spread in (each for each in range(total) if comb(count + each, count) <= MOST_LISTED):
        for least in range(max(total // count - spread, 1), total // count + 1):
            for rising in combinations_with_replacement(range(least, least + spread + 1), count):
                if sum(rising) == total and (rising[0], rising[-1]) == (least, least + spread):
                    orders = [rising[::-1], *[rising] * bool(spread and wishes_of(request))]
                    yield from filter(
                        None, (_briefs(request, tables, section) for tables in orders)
                    )


def _briefs(
    request: Request, tables: Sequence[int], section: Callable[[int, int], DesignTask]
) -> list[DesignTask] | None:
    """None if a section would be too small: to play, or for those whom the wishes name."""
    sizes = [shape_asked(request).per_table * each for each in tables]
    sizes[0] -= sum(sizes) - turnout(request)
    if min(sizes) < smallest_section(shape_asked(request)):
        return None
    with suppress(InputError):
        return [section(n if wishes_of(request) else 1, size) for n, size in enumerate(sizes, 1)]
    return None


def _numbered(whole: DesignTask, number: int, size: int) -> DesignTask:
    request = whole.request
    own = supplies_of(request, request.sections or 1) | as_limits(wishes_in(request, number))
    staying = request.stationary and -(-request.stationary * size // turnout(request))
    return _section(whole, size, own, stationary=staying)


def _section(whole: DesignTask, size: int, limits: dict[str, Any], **others: Any) -> DesignTask:
    """Out of the room, since its place there is not yet known."""
    values = {kind_of(whole.request): size, "sections": None, **limits, **others}
    return DesignTask(replace(whole.request, **values), None, whole.library)


def _refuted(whole: DesignTask, designer: Designer) -> Answer | None:
    """If every split has a section that fails by counting, with all the supplies to itself."""
    request, sections, total = whole.request, whole.request.sections or 1, turnout(whole.request)
    fewest, alone = (
        smallest_section(shape_asked(request)),
        {"stationary": None, "spare_stationary": False},
    )
    proofs: dict[int, Answer] = {}
    playable: list[int] = []
    sizes = range(fewest, total - fewest * (sections - 1) + 1)
    for size in sorted(sizes, key=lambda each: abs(each * sections - total)):
        task = _section(whole, size, as_limits(()), **alone)
        if request.away or not designer.effort.has_grace():
            return None
        if not (task.open_problems or task.last_resorts):
            proofs[size] = refusals.by_counting(task)
            continue
        playable.append(size)
        sums = {0}
        for _ in range(sections):
            sums = {so_far + each for so_far in sums for each in playable}
        if total in sums:
            return None
    size, proof = next(iter(proofs.items()))
    template = "However the field is divided, some section cannot play. Take one of {} {}. {}"
    assumed = dict.fromkeys(each for other in proofs.values() for each in other.assumed)
    reason = say(template, size, kind_of(request), proof.reason)
    return replace(proof, request=request, reason=reason, assumed=tuple(assumed))


def _pinned(request: Request, evening: RoundLengths, earlier: list[Answer]) -> Request:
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
    event = as_sections(movements, copies := (request.copies or 1) // len(movements))
    event = with_event_of(request, event)
    if not (report := check(event, with_usual_limits(request))).valid:
        raise RuntimeError(f"the sections do not make a valid event: {report.faults}")
    merits = max((part.merits for part in parts if part.merits), key=lambda m: score(m, SHARING))
    return Answer(
        request=request,
        status="found",
        movement=event,
        in_full=as_sections([part.in_full for part in parts if part.in_full], copies),
        merits=replace(merits, request=request, shares=report.facts.max_shares),
        source="search" if any(part.source == "search" for part in parts) else "catalogue",
        claims=(Claim("sections", proved=False),),
    )
