"""From a request for an individual to its answer: the catalogue, and search while it may help."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from movesmith.catalogue.individuals import as_a_barometer
from movesmith.catalogue.patterns import as_plan, rounds_of
from movesmith.catalogue.stored import stored_patterns
from movesmith.models.criteria import score
from movesmith.models.evenings import totals_for
from movesmith.models.limits import box_of, wishes_of
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.plan import with_copies, with_fresh_boards
from movesmith.models.request import turnout
from movesmith.models.results import Answer, Claim
from movesmith.models.wishes import named_in
from movesmith.solver.design import refusals
from movesmith.solver.design.designer import FITTING_SHARE, Designer
from movesmith.solver.design.drafts import Draft, catalogue_drafts
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design.ranking import answer_of
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem

if TYPE_CHECKING:
    from movesmith.solver.local_search.player_patterns import PatternForm, PatternGoal

IMPROVING_TIME, BALANCING_TIME = 6.0, 15.0  # seconds, once something would do
MOST_EVENINGS, MOST_FORMS = 3, 6  # that are searched
FIRST_STEPS, MOST_STEPS = 4000, 130_000  # of a run; they double each time round
LEEWAY = 3  # boards over the usual evening, among which the first choice is looked for


def answer_for_players(task: DesignTask, designer: Designer) -> Answer:
    if not (problems := task.open_problems + task.last_resorts):
        return refusals.by_counting(task)
    may_search = designer.source != "catalogue" and not task.family
    fitter = Fitter(task, designer.effort.part(FITTING_SHARE if may_search else 1))
    shortlist, totals = Shortlist(task, fitter), totals_for(task.request).least
    usual = [each for each in problems if totals[0] <= each.evening.total <= totals[-1] + LEEWAY]
    usual = problems if task.request.boards else usual
    for some in (usual, problems) if designer.source != "search" else ():
        if not shortlist.best():
            box = HIGHEST_NUMBER if task.request.barometer else 0
            shortlist.add(_laid_out(each, task) for each in catalogue_drafts(task, some, box))
    fitter.effort = designer.effort
    if may_search:
        _search(shortlist, usual or problems, designer.effort)
    if not (best := shortlist.best()):
        in_time = designer.effort.has_time()
        answer = refusals.undecided(task, searched=may_search, in_time=in_time)
        if (family := task.family) and in_time:
            reason = f"No {family.title} in the catalogue fits. It is for {family.sizes}."
            return replace(answer, reason=reason)
        return answer
    is_perfect = best.merits.qf == 100 and best.merits.tables > 1 and not best.merits.lone_sets
    return answer_of(best, task.request, *[Claim("balance")] * is_perfect)


def _laid_out(draft: Draft, task: DesignTask) -> Draft:
    if not task.request.barometer:
        return draft
    plan = with_copies(as_a_barometer(draft.plan), task.request.copies or 1)
    return replace(draft, plan=plan, name=f"{draft.name}, as a barometer", adapted=True)


def _search(shortlist: Shortlist, problems: list[Problem], effort: Effort) -> None:
    """Longer and longer runs, of each form for each evening that might beat the best so far."""
    task = shortlist.task
    request, sought_for = task.request, task.preference.sought
    recorded = {each.turns * len(each.base) for each in stored_patterns("fair", turnout(request))}
    balancing = request.prefer == "fair"

    def is_worthy(problem: Problem) -> bool:
        if not (best := shortlist.best()):
            return True
        has_a_record = best.draft.source == "catalogue" and best.draft.evening.rounds in recorded
        if balancing and not has_a_record and best.merits.qf != 100:
            return score(task.ideal(problem), sought_for) <= score(best.merits, sought_for)
        return score(task.ideal(problem), sought_for) < score(best.merits, sought_for)

    ranked = sorted(problems, key=lambda each: score(task.ideal(each), task.preference.order))
    if not any(map(is_worthy, ranked[:MOST_EVENINGS])):
        return
    import numpy

    from movesmith.solver.local_search.player_patterns import Cooling, anneal_pattern

    random, name = (
        numpy.random.default_rng(effort.seed),
        f"New individual for {turnout(request)} players",
    )

    def has_time() -> bool:
        if effort.progress:
            effort.progress("seating the players")
        return effort.has_time()

    for lap in count():
        cooling = Cooling(min(FIRST_STEPS << lap, MOST_STEPS))
        runs = [
            (p, *way) for p in ranked[:MOST_EVENINGS] if is_worthy(p) for way in _ways(p, task, lap)
        ]
        for problem, form, aim in (each for each in runs if is_worthy(each[0])):
            if shortlist.best():
                effort = effort.within(BALANCING_TIME if balancing else IMPROVING_TIME)
            if pattern := anneal_pattern(form, aim, cooling, random, has_time):
                plan = as_plan(rounds_of(pattern)[: problem.rounds], turnout(request))
                plan = with_fresh_boards(plan, problem.evening) if request.fresh_boards else plan
                draft = Draft(with_copies(plan, problem.copies), problem.evening, name, "search")
                shortlist.add([_laid_out(draft, task)])
            if not has_time():
                return
        if not runs and (lap or shortlist.best()):
            return


def _ways(
    problem: Problem, task: DesignTask, lap: int
) -> Iterator[tuple["PatternForm", "PatternGoal"]]:
    """Each time round, more sharing will do; and after the first, so will uneven rests."""
    from movesmith.solver.local_search.player_patterns import (
        PatternGoal,
        candidate_forms,
        rests_can_be_even,
    )

    request, players = task.request, turnout(task.request)
    tables, length = players // 4, min(problem.evening.lengths)
    copies = tables if request.barometer else problem.copies
    stanzas = len(problem.evening.stanzas) if request.fresh_boards else 1
    sets = max(box_of(request) // length // stanzas, problem.rounds * request.barometer)
    # Those who stay never meet each other.
    staying = max(request.stationary or 0, len(wishes_of(request, "stay")))
    staying = max(staying, min(len(named_in(wishes_of(request, "apart"))), 2) * (lap % 2))
    shares = max(tables - sets * copies, 0) + lap + (tables == 2)
    shares = min(shares, tables if request.max_shares is None else request.max_shares) * (
        length > 1
    )
    crowd = min(max(2, -(-tables // max(sets * copies, 1))), length)
    forms = list(candidate_forms(players, problem.rounds, sets, staying, tables - shares, copies))
    even = list(filter(rests_can_be_even, forms))[:MOST_FORMS]
    uneven = [each for each in forms if each not in even][: 2 * (lap > 0 or not even)]
    for form in even + uneven:
        fair = request.prefer == "fair"
        balance = fair or form.base_rounds * players**2 < 1000  # where it slows a run but little
        yield (
            form,
            PatternGoal(
                copies, shares, crowd, even_rests=form in even, balance=balance, spread=not fair
            ),
        )
