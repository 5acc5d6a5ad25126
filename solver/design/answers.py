"""From a request to its whole answer: the verdict, and then advice or the reasons for a refusal."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from movesmith.models.errors import InputError
from movesmith.models.limits import MOST_COPIES, distances_of
from movesmith.models.messages import say
from movesmith.models.request import (
    Progress,
    Request,
    SearchOptions,
    shape_asked,
    tables_in_play,
    turnout,
)
from movesmith.models.results import Alternative, Answer
from movesmith.solver.design import refusals
from movesmith.solver.design.advice import with_advice
from movesmith.solver.design.late_entrants import LateTrial
from movesmith.solver.design.loop import Designer
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.tuning import TUNING


def answers(
    task: DesignTask,
    searching: SearchOptions,
    progress: Progress | None,
    late_trial: LateTrial | None = None,
) -> Iterator[Answer]:
    """Yield the verdict as soon as it is known; and then, for a refusal, the whole answer."""
    if searching.source == "search" and task.request.movement is not None:
        template = (
            "{movement} names a catalogue movement, but {source} never looks in the catalogue: "
            "leave out one of them."
        )
        raise InputError(say(template, source=searching.source))
    task = task.for_request(_with_copies_for_a_barometer(task.request))
    _require_a_large_enough_room(task)
    if not task.request.entrants:
        yield from _answers(task, searching, progress, late_trial)
        return
    from movesmith.solver.design.for_entrants import answers_for_entrants

    yield from answers_for_entrants(
        task, searching, partial(_answers, progress=progress, late_trial=late_trial)
    )


def _answers(
    task: DesignTask,
    searching: SearchOptions,
    progress: Progress | None,
    late_trial: LateTrial | None,
) -> Iterator[Answer]:
    effort = Effort.starting_now(searching, progress)
    designer = Designer(searching.source, effort, late_trial=late_trial)
    reserve = min(TUNING.explaining_seconds, TUNING.explaining_share * searching.time_limit)
    if task.locate and distances_of(task.request):
        answer = _verdict_in_a_room(task, designer, searching.time_limit, reserve)
    else:
        answer = _verdict(task, designer.within(searching.time_limit - reserve))
    if answer.movement:
        yield _with_markers(_advised(answer, task, designer), task, designer)
        return
    closest, answer = answer.alternatives, replace(answer, alternatives=())
    yield answer
    designer = replace(designer, with_alternatives=False)
    if answer.status == "impossible":
        answer = _with_conflict(answer, task, designer)
    if task.request.move_markers:
        offered: tuple[Alternative, ...] = ()
        answer = _with_markers(_with_nearest_requests(answer, task, designer), task, designer)
    else:
        # Moving the table numbers gives up nothing, so it is tried first, while there is time.
        offered = _with_markers(answer, task, designer).alternatives
        answer = _with_nearest_requests(answer, task, designer)
    yield replace(answer, alternatives=(*closest, *offered, *answer.alternatives))


def _with_copies_for_a_barometer(request: Request) -> Request:
    """Give a barometer a copy for each table that may not share, unless the director has said."""
    if request.copies or not request.barometer:
        return request
    copies = max(tables_in_play(request) - (request.max_shares or 0), request.sections or 1)
    return replace(request, copies=min(copies, MOST_COPIES))


def _require_a_large_enough_room(task: DesignTask) -> None:
    full_tables = turnout(task.request) // shape_asked(task.request).per_table
    task.room(max(tables_in_play(task.request), full_tables))  # which raises if it has too few


def _verdict(task: DesignTask, designer: Designer) -> Answer:
    if task.request.crossover:
        from movesmith.solver.design.crossover import answer_with_crossover

        return answer_with_crossover(task, designer)
    if (task.request.sections or 1) > 1:
        from movesmith.solver.design.sections import answer_in_sections

        return answer_in_sections(task, designer)
    if task.request.move_markers and distances_of(task.request):
        from movesmith.solver.design.markers import answer_on_any_tables

        return answer_on_any_tables(task, designer)
    return designer.answer(task)


def _verdict_in_a_room(
    task: DesignTask, designer: Designer, time_limit: float, reserve: float
) -> Answer:
    """Return the verdict under limits on distances. If it is undecided, add the closest movement.

    That is sought before the verdict is given, since it may turn out to keep the limits.
    """
    for_the_closest = min(TUNING.closest_seconds, TUNING.closest_share * time_limit)
    closest_by = designer.within(time_limit - (1 - TUNING.closest_explaining_share) * reserve)
    answer = _verdict(task, designer.within(time_limit - reserve - for_the_closest))
    if answer.status != "undecided":
        return answer
    from movesmith.solver.design.closest import with_closest

    brisk = closest_by.within(for_the_closest + TUNING.closest_explaining_share * reserve)
    return with_closest(answer, task, brisk, _verdict)


def _with_markers(answer: Answer, task: DesignTask, designer: Designer) -> Answer:
    """Place the table numbers if they may be moved, or else offer that where it gains."""
    if not task.locate:
        return answer
    from movesmith.solver.design.markers import with_markers_offered, with_markers_placed

    if task.request.move_markers:
        return with_markers_placed(answer, task, designer.effort)
    return with_markers_offered(answer, task, designer, _verdict)


def _advised(answer: Answer, task: DesignTask, designer: Designer) -> Answer:
    brisk = designer.within(TUNING.explaining_seconds)
    quick = replace(brisk, source="catalogue", with_alternatives=False)

    def from_the_catalogue(other: DesignTask) -> Answer:
        if not quick.effort.has_grace(0):
            return Answer(request=other.request, status="undecided")
        return _verdict(other, quick)

    return with_advice(answer, task, from_the_catalogue)


def _with_conflict(answer: Answer, task: DesignTask, designer: Designer) -> Answer:
    from movesmith.solver.design.conflict import with_conflict

    brisk = designer.within(TUNING.explaining_seconds)

    def by_counting(fewer: DesignTask) -> Answer:
        """Say impossible only where that takes no search."""
        if (fewer.request.sections or 1) > 1 or fewer.family or fewer.request.move_markers:
            return _verdict(fewer, Designer("catalogue", Effort(deadline=0, end=brisk.effort.end)))
        if fewer.is_refuted_by_counting:
            return refusals.by_counting(fewer)
        return Answer(request=fewer.request, status="undecided")

    def by_search(fewer: DesignTask) -> Answer:
        return _verdict(fewer, brisk.within(TUNING.conflict_step_seconds))

    return with_conflict(answer, task, by_counting, by_search, brisk.effort.has_time)


def _with_nearest_requests(answer: Answer, task: DesignTask, designer: Designer) -> Answer:
    from movesmith.solver.design.nearest_requests import nearest_answers

    source = "search" if designer.source == "search" else "any"
    designer = replace(designer.within(TUNING.explaining_seconds), source=source)

    def solve(other: DesignTask, seconds: float) -> Answer:
        return _verdict(other, designer.within(seconds))

    nearest = nearest_answers(task, answer, solve, designer.effort.deadline)
    others = (Alternative(each.movement, each.request, source) for each in nearest if each.movement)
    return replace(answer, alternatives=tuple(others))
