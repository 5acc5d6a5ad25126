"""The sources for every event that is derived from a simpler one, and the list of those events.

A derived event is a module with two functions. `applies` says whether an evening is such an event,
and `drafts` yields drafts for it at one stage.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from movesmith.models.criteria import CAN_BE_PLAYED, score
from movesmith.models.limits import box_of
from movesmith.models.plan import boards_needed, with_fresh_boards, with_sets_by_session
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem
from movesmith.solver.sources import (
    barometer,
    eights,
    head_to_head,
    odd_team,
    pivot,
    rematches,
    sessions,
    sides,
)
from movesmith.solver.sources.derivation import Derivation, Stage
from movesmith.solver.sources.source import Cost, Loop, Source, is_worth_searching
from movesmith.solver.tuning import TUNING

# The first that applies makes the drafts. It may ask for an event that is further down the list.
EVENTS = (pivot, eights, sides, barometer, head_to_head, odd_team, sessions, rematches)


def _derive(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield the drafts for one evening that fit in the box."""
    request = task.request
    event = next(each for each in EVENTS if each.applies(task, evening))
    for draft in event.drafts(task, evening, derivation):
        plan = draft.plan
        if request.fresh_boards:
            plan = with_fresh_boards(plan, evening)
        if evening.ends:
            plan = with_sets_by_session(plan, evening)
        if boards_needed(plan, evening) <= box_of(request):
            yield replace(draft, plan=plan, evening=evening)


def _drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    for draft in _derive(task, evening, derivation):
        if evening.ends:
            name = f"{draft.name}, in {len(evening.sessions)} sessions"
            draft = replace(draft, name=name, adapted=True)
        yield draft


def drafts_by_formula(task: DesignTask, problems: list[Problem], loop: Loop) -> Iterator[Draft]:
    """Yield the drafts for these problems that take no solver."""
    for problem in problems:
        derivation = Derivation(loop, problem.evening, Stage.FORMULA, loop.effort, _derive)
        yield from _drafts(task, problem.evening, derivation)


def _drafts_by_small_models(loop: Loop) -> Iterator[Draft]:
    """Yield what small models find, in a part of the time, so that some is left for a search."""
    if sides.has_many_sides(loop.task):
        yield from _drafts_for_many_sides(loop)
        return
    effort = loop.effort.part(TUNING.small_models_share)
    yield from _drafts_by_solver(loop, loop.problems, Stage.SMALL_MODEL, effort)


def _drafts_for_many_sides(loop: Loop) -> Iterator[Draft]:
    """Yield drafts for a few evenings, since no catalogue has any to compare with the first."""
    effort, found = loop.effort.part(TUNING.side_howell_share), 0
    for problem in loop.problems:
        best = loop.best()
        has_enough = best and not any(score(best.merits, CAN_BE_PLAYED))
        if has_enough:
            effort = effort.within(TUNING.improving_derived_seconds)
        if (has_enough and found >= TUNING.side_howell_evenings) or not effort.has_time():
            return
        one_try = effort.part(TUNING.derived_first_share)
        derivation = Derivation(loop, problem.evening, Stage.SMALL_MODEL, one_try, _derive)
        for draft in _drafts(loop.task, problem.evening, derivation):
            found += 1
            yield draft


def _drafts_by_search(loop: Loop) -> Iterator[Draft]:
    """Search for the best evening, and if that fails for the easiest; and then for the next few."""
    best, others = loop.problems[:1], loop.problems[1 : TUNING.derived_evenings]
    first_try = loop.effort
    if others:
        first_try = loop.effort.part(TUNING.derived_first_share)
    yield from _drafts_at_each_stage(loop, best, first_try)
    if others and not loop.best():
        for problem in _from_the_fewest_rounds(loop.problems):
            effort = loop.effort.part(TUNING.derived_try_share)
            yield from _drafts_by_solver(loop, [problem], Stage.SMALL_MODEL, effort)
            yield from _drafts_at_each_stage(loop, [problem], effort)
    for problem in others:
        effort = loop.effort.part(TUNING.derived_try_share)
        yield from _drafts_at_each_stage(loop, [problem], effort)
    if not loop.best():
        yield from _drafts_by_solver(loop, loop.problems, Stage.SMALL_MODEL, loop.effort)


def _from_the_fewest_rounds(problems: Sequence[Problem]) -> list[Problem]:
    """Return the best problem for each of the fewest numbers of rounds that make a contest."""
    by_rounds: dict[int, Problem] = {}
    for problem in problems:
        if all(session.rounds > 1 for session in problem.evening.sessions):
            by_rounds.setdefault(problem.rounds, problem)
    return [by_rounds[rounds] for rounds in sorted(by_rounds)[: TUNING.derived_evenings]]


def _drafts_at_each_stage(
    loop: Loop, problems: Sequence[Problem], effort: Effort
) -> Iterator[Draft]:
    for stage in Stage.SEARCH, Stage.LAST_RESORT:
        yield from _drafts_by_solver(loop, problems, stage, effort)


def _drafts_by_solver(
    loop: Loop, problems: Sequence[Problem], stage: Stage, effort: Effort
) -> Iterator[Draft]:
    """Yield drafts for the problems that might beat the best so far, or for the first few."""
    worthy = (each for each in problems if is_worth_searching(each, loop))
    for tried, problem in enumerate(worthy):
        if loop.best():
            if tried >= TUNING.derived_evenings:
                return
            loop.stop_within(TUNING.improving_derived_seconds)
        effort = replace(effort, deadline=min(effort.deadline, loop.effort.deadline))
        if not effort.has_time():
            return
        derivation = Derivation(loop, problem.evening, stage, effort, _derive)
        yield from _drafts(loop.task, problem.evening, derivation)
        if not (effort.has_time() or loop.best()):
            loop.evidence.cut_short = True


SOURCES = [
    Source(Cost.FORMULA, lambda loop: drafts_by_formula(loop.task, loop.problems, loop)),
    Source(Cost.SMALL_MODEL, _drafts_by_small_models),
    Source(Cost.SEARCH, _drafts_by_search),
]
