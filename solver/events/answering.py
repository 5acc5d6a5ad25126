"""From a request for such an event to its answer: formulae first, and search while it may help."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from movesmith.models.criteria import EVENTS_SOUGHT, score
from movesmith.models.plan import Plan
from movesmith.models.request import with_limits
from movesmith.models.results import Answer
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.design import refusals
from movesmith.solver.design.designer import FITTING_SHARE, Designer
from movesmith.solver.design.drafts import Draft
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design.ranking import answer_of
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.events.arranging import event_drafts
from movesmith.solver.events.asking import AT_LAST, BY_CHOOSING, BY_FORMULA, BY_SEARCH, Means
from movesmith.solver.problem import Problem

IMPROVING_TIME = 5.0  # seconds, once something would do
MOST_EVENINGS = 6  # that are tried in each of the slower ways
ONE_TRY, FIRST_TRY = 6.0, 20.0  # seconds, while there are other evenings to try


def answer_for_event(task: DesignTask, designer: Designer) -> Answer:
    if not (task.open_problems or task.last_resorts):
        return refusals.by_counting(task)
    may_search = designer.source != "catalogue"
    fitter = Fitter(task, designer.effort.part(FITTING_SHARE if may_search else 1))
    shortlist = Shortlist(task, fitter)
    problems: list[Problem] = []
    for is_usual in (each for each in (True, False) if not shortlist.best()):
        more = task.catalogue_problems if is_usual else task.last_resorts
        formulae = Means(designer, BY_FORMULA)
        shortlist.add(draft for each in more for draft in _named(formulae, task, each.evening))
        problems, fitter.effort = problems + more, designer.effort
        if may_search:
            designer = _searched(shortlist, more, Means(designer, BY_CHOOSING))
    # With a team left over, the last resort for the best evening is quicker than other evenings.
    first = int(bool(task.request.odd_team) and len(problems) > 1)
    for some in (problems[:first], problems[first:]) if may_search else ():
        for depth in BY_SEARCH, AT_LAST:
            designer = _searched(shortlist, some, Means(designer, depth), problems[-1:])
    if not (best := shortlist.best()):
        return refusals.undecided(task, searched=may_search, in_time=designer.effort.has_time())
    return answer_of(best, task.request)


def stand_ins(task: DesignTask, designer: Designer) -> Iterator[Draft]:
    """For a plain evening of teams that the catalogue serves badly: head-to-head matches."""
    if at_once := with_limits(task.request, {"head_to_head": True}):
        means, asked = Means(designer, BY_FORMULA), task.asking(at_once)
        for problem in task.catalogue_problems[: 2 * MOST_EVENINGS]:
            drafts = event_drafts(asked, problem.evening, means)
            yield from (e for e in drafts if not e.own and _all_stay(e.plan))


def _all_stay(plan: Plan) -> bool:
    return all(cell.ns == table for cells in plan.rounds for table, cell in enumerate(cells))


def _searched(
    shortlist: Shortlist, problems: list[Problem], means: Means, last: Sequence[Problem] = ()
) -> Designer:
    """Returns the designer, with the time that it may still take."""
    task, designer = shortlist.task, means.designer

    def is_worthy(problem: Problem) -> bool:
        best = shortlist.best()
        return not best or score(task.ideal(problem), EVENTS_SOUGHT) < score(
            best.merits, EVENTS_SOUGHT
        )

    for tried, problem in enumerate(filter(is_worthy, problems)):
        if tried >= MOST_EVENINGS and (shortlist.best() or means.depth >= BY_SEARCH):
            break
        designer = designer.within(IMPROVING_TIME) if shortlist.best() else designer
        if not designer.effort.has_time():
            break
        is_last = problem in last or means.depth < BY_SEARCH
        seconds = ONE_TRY if problems[1:] else FIRST_TRY
        brisk = replace(means, designer=designer if is_last else designer.within(seconds))
        shortlist.add(_named(brisk, task, problem.evening))
    return designer


def _named(means: Means, task: DesignTask, evening: RoundLengths) -> Iterator[Draft]:
    for draft in event_drafts(task, evening, means):
        name = f"Pivot teams: {draft.name}" if task.request.pivot else draft.name
        name += f", in {len(evening.sessions)} sessions" * bool(evening.ends)
        yield replace(draft, name=name, adapted=draft.adapted or name != draft.name)
