"""Drafts for an individual from simulated annealing, where it might better the catalogue."""

from collections.abc import Iterator
from itertools import count, islice
from math import ceil
from typing import TYPE_CHECKING

from movesmith.catalogue.patterns import as_plan, rounds_of
from movesmith.catalogue.stored import stored_patterns
from movesmith.models.criteria import score
from movesmith.models.limits import board_totals_of, wishes_of
from movesmith.models.plan import with_copies, with_fresh_boards
from movesmith.models.request import Request, turnout
from movesmith.models.wishes import named_in
from movesmith.solver.draft import Draft
from movesmith.solver.problem import Problem
from movesmith.solver.sources.drafting import how_many_stay
from movesmith.solver.sources.source import Cost, Loop, Source, is_worth_searching
from movesmith.solver.tuning import TUNING

if TYPE_CHECKING:
    from movesmith.solver.local_search.player_patterns import PatternForm, PatternGoal

SMALL_PATTERN = 1000  # base rounds times players squared, below which balance slows a run little


def _drafts(loop: Loop) -> Iterator[Draft]:
    """Make longer and longer runs, of each form for each evening that might beat the best."""
    task, request = loop.task, loop.task.request
    if task.family:
        return
    if (known := loop.best()) and not (task.falls_short(known.merits) or request.prefer == "fair"):
        return
    ranked = sorted(loop.problems, key=lambda each: score(task.ideal(each), task.ranking))
    if how_many_stay(request):
        ranked = list(islice(filter(_suits_those_who_stay, ranked), TUNING.annealed_evenings))
    problems = ranked[: TUNING.annealed_evenings]
    if not any(_is_worth_a_run(each, loop) for each in problems):
        return
    import numpy

    from movesmith.solver.local_search.player_patterns import Cooling, anneal_pattern

    def has_time() -> bool:
        if loop.effort.progress:
            loop.effort.progress("seating the players")
        return loop.effort.has_time()

    random = numpy.random.default_rng(loop.effort.seed)
    name = f"New individual for {turnout(request)} players"
    first_steps, most_steps = TUNING.annealing_steps
    improving_seconds = TUNING.improving_players_seconds
    if request.prefer == "fair":
        improving_seconds = TUNING.balancing_players_seconds

    for lap in count():
        cooling = Cooling(min(first_steps * 2**lap, most_steps))
        worthy = [each for each in problems if _is_worth_a_run(each, loop)]
        runs = [(problem, *run) for problem in worthy for run in _runs(problem, request, lap)]
        for problem, form, goal in runs:
            if not _is_worth_a_run(problem, loop):
                continue
            if loop.best():
                loop.stop_within(improving_seconds)
            if pattern := anneal_pattern(form, goal, cooling, random, has_time):
                plan = as_plan(rounds_of(pattern)[: problem.rounds], turnout(request))
                if request.fresh_boards:
                    plan = with_fresh_boards(plan, problem.evening)
                yield Draft(with_copies(plan, problem.copies), problem.evening, name, "search")
            if not has_time():
                return
        if not runs and (lap or loop.best()):
            return


SOURCE = Source(Cost.SEARCH, _drafts)


def _suits_those_who_stay(problem: Problem) -> bool:
    """Say whether some form has enough who stay. They never sit out, and so play every board."""
    assert problem.request
    totals = board_totals_of(problem.request)
    if totals and problem.evening.total not in totals:
        return False
    return any(_runs(problem, problem.request, lap=1))


def _is_worth_a_run(problem: Problem, loop: Loop) -> bool:
    """Say whether the problem might give something better, if only in its balance."""
    task, best = loop.task, loop.best()
    if best and task.request.prefer == "fair" and best.merits.qf != 100:
        records = stored_patterns("fair", turnout(task.request))
        recorded_rounds = {each.turns * len(each.base) for each in records}
        if best.draft.origin == "search" or best.draft.evening.rounds not in recorded_rounds:
            return score(task.ideal(problem), task.goals) <= score(best.merits, task.goals)
    return is_worth_searching(problem, loop)


def _runs(
    problem: Problem, request: Request, lap: int
) -> Iterator[tuple["PatternForm", "PatternGoal"]]:
    """Yield what to try in one lap. Each lap allows more sharing, and the second, uneven rests."""
    from movesmith.solver.local_search.player_patterns import (
        PatternGoal,
        candidate_forms,
        rests_can_be_even,
    )

    players, copies = turnout(request), problem.copies
    tables, length = players // 4, min(problem.evening.lengths)
    sets = problem.box // length
    if request.fresh_boards:
        sets //= len(problem.evening.stanzas)

    staying = how_many_stay(request)
    if lap % 2:  # those who stay never meet each other, which is one way to keep two apart
        staying = max(staying, min(len(named_in(wishes_of(request, "apart"))), 2))

    shares = max(tables - sets * copies, 0) + lap
    if tables == 2:  # they can hardly compare results unless they share
        shares += 1
    shares = min(shares, tables if request.max_shares is None else request.max_shares)
    if length == 1:
        shares = 0
    on_a_copy = min(max(2, ceil(tables / max(sets * copies, 1))), length)

    forms = list(candidate_forms(players, problem.rounds, sets, staying, tables - shares, copies))
    even = list(filter(rests_can_be_even, forms))[: TUNING.annealed_forms]
    uneven = []
    if lap or not even:
        uneven = [each for each in forms if each not in even][:2]
    is_fair = request.prefer == "fair"
    for form in even + uneven:
        is_small = form.base_rounds * players**2 < SMALL_PATTERN
        goal = PatternGoal(
            copies,
            shares,
            on_a_copy,
            even_rests=form in even,
            balance=is_fair or is_small,
            spread=not is_fair,
        )
        yield form, goal
