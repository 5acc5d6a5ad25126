"""From a request to an answer, with its alternatives."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from movesmith.models.errors import InputError
from movesmith.models.limits import MOST_COPIES
from movesmith.models.messages import say
from movesmith.models.request import Progress, Request, Searching, shape_asked, turnout
from movesmith.models.results import Alternative, Answer
from movesmith.solver.bounds.events import tables_in_play
from movesmith.solver.design import refusals
from movesmith.solver.design.advice import with_advice
from movesmith.solver.design.designer import Designer
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort

EXPLAINING_TIME, EXPLAINING_SHARE = 5.0, 0.15  # seconds, and at most this much of a search's time
CONFLICT_STEP = 0.5  # seconds


def answers(task: DesignTask, searching: Searching, progress: Progress | None) -> Iterator[Answer]:
    """The verdict as soon as it is known; and then, for a refusal, the whole answer."""
    source, time_limit = searching.source, searching.time_limit
    if source == "search" and task.request.movement is not None:
        template = (
            "{movement} names a catalogue movement, but {source} never looks in the catalogue: "
            "leave out one of them."
        )
        raise InputError(say(template, source=source))
    task = task.asking(_with_copies_for_a_barometer(task.request))
    task.room(
        max(
            tables_in_play(task.request),
            turnout(task.request) // shape_asked(task.request).per_table,
        )
    )  # or refuse it
    designer = Designer(source, Effort.starting_now(searching, progress))
    reserve = min(EXPLAINING_TIME, EXPLAINING_SHARE * time_limit)
    answer = _verdict(task, designer.within(time_limit - reserve))
    if answer.movement:
        quick = Designer("catalogue", designer.effort.within(EXPLAINING_TIME), False)
        unsolved = Answer(request=task.request, status="undecided")
        in_time = quick.effort.has_grace
        yield with_advice(answer, task, lambda b: _verdict(b, quick) if in_time(0) else unsolved)
        return
    yield answer
    yield _explained(answer, task, replace(designer, with_alternatives=False))


def _with_copies_for_a_barometer(request: Request) -> Request:
    """Unless the director has said how many: one for each table that may not share."""
    if request.copies or not request.barometer:
        return request
    copies = tables_in_play(request) - (request.max_shares or 0)
    return replace(request, copies=min(max(copies, 1), MOST_COPIES))


def _explained(answer: Answer, task: DesignTask, designer: Designer) -> Answer:
    """A refusal, with the limits that conflict and the nearest requests that work."""
    from movesmith.solver.design.conflict import with_conflict
    from movesmith.solver.design.nearest import nearest

    if answer.status == "impossible":
        brisk = designer.within(EXPLAINING_TIME)

        def by_search(fewer: DesignTask) -> Answer:
            return _verdict(fewer, brisk.within(CONFLICT_STEP))

        by_counting = partial(_by_counting, effort=brisk.effort)
        answer = with_conflict(answer, task, by_counting, by_search, brisk.effort.has_time)
    source = "search" if designer.source == "search" else "any"
    designer = replace(designer.within(EXPLAINING_TIME), source=source)
    deadline = designer.effort.deadline
    near = nearest(task, answer.conflict, lambda b, s: _verdict(b, designer.within(s)), deadline)
    others = (Alternative(each.movement, each.request, source) for each in near if each.movement)
    return replace(answer, alternatives=tuple(others))


def _verdict(task: DesignTask, designer: Designer) -> Answer:
    if (task.request.sections or 1) > 1:
        from movesmith.solver.design.in_sections import in_sections

        return in_sections(task, designer)
    return designer.answer(task)


def _by_counting(task: DesignTask, effort: Effort) -> Answer:
    """Impossible only where that takes no search."""
    if (task.request.sections or 1) > 1 or task.family:
        return _verdict(task, Designer("catalogue", Effort(deadline=0, end=effort.end)))
    if not (task.open_problems or task.last_resorts):
        return refusals.by_counting(task)
    return Answer(request=task.request, status="undecided")
