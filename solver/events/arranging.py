"""The drafts for an event, one evening at a time. Each kind leans on a simpler one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from movesmith.catalogue import pairings
from movesmith.models.evenings import lap_of, left_over, meetings_of
from movesmith.models.limits import box_of
from movesmith.models.maximums import MOST_MEETINGS
from movesmith.models.plan import Plan, boards_needed, with_copies_together, with_fresh_boards
from movesmith.models.request import in_eights, is_head_to_head, shape_asked, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.words import times
from movesmith.solver.design.drafts import Draft
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.events import adapting, for_pairs, odd_team
from movesmith.solver.events.asking import (
    AT_LAST,
    BY_CHOOSING,
    BY_FORMULA,
    BY_SEARCH,
    Means,
    adapted,
    asking,
    plain_drafts,
)
from movesmith.solver.events.boarding import boarded, in_sessions
from movesmith.solver.events.head_to_head import head_to_head

BASES = 2  # that are tried under an odd round


def event_drafts(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    """Those that fit the box."""
    for draft in _drafts(task, evening, means):
        plan = with_fresh_boards(draft.plan, evening) if task.request.fresh_boards else draft.plan
        plan = in_sessions(plan, evening) if evening.ends else plan
        if boards_needed(plan, evening) <= box_of(task.request):
            yield replace(draft, plan=plan, evening=evening)


def _drafts(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    request, odd = task.request, left_over(evening, task.request)
    if in_eights(request):
        return _in_eights(task, evening, means)
    if is_head_to_head(request) or len(odd) == evening.rounds:
        return head_to_head(task, evening, means)
    if request.barometer:
        return for_pairs.barometers(task, evening, means)
    return (_with_an_odd_team if odd else _with_everybody)(task, evening, means)


def _with_everybody(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    lap = lap_of(task.request)
    is_one_lap = evening.rounds <= lap and not evening.ends
    if is_one_lap:
        yield from plain_drafts(task, evening, means)
    elif evening.rounds > lap and not any(end % lap for end in evening.ends):
        yield from _in_laps(task, evening, means)
    if not task.family and (evening.breaks[1:] or not is_one_lap):
        for_teams = shape_asked(task.request).has_matches
        yield from (_by_distances if for_teams else for_pairs.on_chosen_boards)(
            task, evening, means
        )


def _in_laps(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    lap = odd_team.evening_of(evening, range(lap_of(task.request)))
    whole, part = divmod(evening.rounds, lap.rounds)
    box = max(box_of(task.request) // (1 if evening.ends else whole), 1)
    for draft in plain_drafts(asking(task, lap, max_boards=box), lap, means):
        turning = shape_asked(task.request).matchpointed and draft.winners == 1
        plan = adapting.repeated(
            draft.plan, evening.rounds, turning=turning and not draft.to_switch
        )
        again = "more than once" if part else times(whole)
        yield adapted(draft, plan, f"{draft.name}, played {again}")


def _by_distances(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    teams = turnout(task.request)
    if not (plan := pairings.plan_by_distances(teams, evening)):
        yield from head_to_head(task, evening, means) if teams % 2 == 0 else ()
    elif means.depth == BY_FORMULA and teams % 2:
        yield means.draft(task, plan, evening, "American Whist")
    elif means.depth == BY_CHOOSING and (found := boarded(plan, task, evening, means.effort)):
        yield means.draft(task, found, evening)


def _in_eights(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    request, teams = task.request, turnout(task.request)
    copies, shares = request.copies or 1, request.max_shares
    if shares is not None:
        shares = max(shares - teams, 0) if copies == 1 else shares // 2
    fours = asking(
        replace(task, locate=None),
        evening,
        team_size=None,
        copies=max(copies // 2, 1),
        max_shares=shares,
        meetings=min(-(-evening.rounds // lap_of(request)), MOST_MEETINGS),
        stationary=None,
        spare_stationary=False,
    )
    for draft in event_drafts(fours, evening, means):
        plan = with_copies_together(adapting.doubled(draft.plan, teams), copies)
        yield adapted(draft, plan, draft.name.replace(" teams", " teams of eight", 1))


def _with_an_odd_team(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    most, *fewer = odd_team.settled_rounds(evening, task)
    every = fewer if means.depth == AT_LAST else [most] * (means.depth > BY_FORMULA)
    for settled in (each for each in every if means.effort.has_time()):
        for base in _bases(task, odd_team.evening_of(evening, settled), means):
            if plan := odd_team.completed(base.plan, settled, task, evening, means.effort):
                is_mostly_base = 2 * len(settled) > evening.rounds
                draft = (
                    replace(base, source="search")
                    if is_mostly_base
                    else means.draft(task, plan, evening)
                )
                yield adapted(draft, plan, f"{draft.name}, with a {task.request.odd_team}")
                return


def _bases(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    """The best movements for part of the evening, in which no team is left over."""
    if not evening.rounds:
        return iter([means.draft(task, Plan([]), evening)])
    at_home = {"stationary": None, "spare_stationary": False}
    meetings = meetings_of(task.request)
    even = asking(task, evening, odd_team=None, pivot=False, meetings=meetings, **at_home)
    brisk = replace(means.designer, effort=means.effort.part(0.5))
    shortlist = Shortlist(even, Fitter(even, brisk.effort))
    for depth in range(min(means.depth, BY_SEARCH) + 1):
        if shortlist.add(event_drafts(even, evening, Means(brisk, depth))).best():
            break
    return islice((e.draft for e in shortlist.ranked() if e.draft.plan.phantom is None), BASES)
