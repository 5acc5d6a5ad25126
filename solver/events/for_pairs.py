"""Drafts for pairs in a barometer, in several sessions, or with rematches."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.catalogue import pairings
from movesmith.models.criteria import TWO_WINNERS_FROM
from movesmith.models.plan import Plan, with_copies_together, with_sets_in_order
from movesmith.models.request import Request, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.solver.design.drafts import Draft, by_winners
from movesmith.solver.design_task import DesignTask
from movesmith.solver.events.asking import BY_CHOOSING, BY_FORMULA, Means
from movesmith.solver.events.boarding import boarded, with_boards_in_order

SWITCH_STEPS = {BY_FORMULA: 200, BY_CHOOSING: 3000}  # of which there are many drafts, and one


def barometers(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    for seats, two_lines in _seats(task.request, evening) if means.depth == BY_FORMULA else ():
        on_one_set = seats.changed(lambda r, t, cell: cell._replace(set=r))
        plan = with_copies_together(on_one_set, task.request.copies or 1)
        draft = replace(means.draft(task, plan, evening, "Barometer"), plan=plan)
        yield from _ranked_as_asked(draft, task, means, two_lines=two_lines)


def on_chosen_boards(task: DesignTask, evening: RoundLengths, means: Means) -> Iterator[Draft]:
    request = task.request
    for seats, two_lines in _seats(request, evening) if means.depth == BY_CHOOSING else ():
        if plan := boarded(seats, task, evening, means.effort):
            if not (two_lines or task.locate or request.stationary or request.stay):
                plan = with_boards_in_order(plan, evening)
            draft = means.draft(task, plan, evening)
            yield from _ranked_as_asked(draft, task, means, two_lines=two_lines)
            return


def _seats(request: Request, evening: RoundLengths) -> Iterator[tuple[Plan, bool]]:
    """Each with whether NS only ever meet EW. A Mitchell comes first, for as long as it lasts."""
    pairs, rounds = turnout(request), evening.rounds
    tables = PAIRS.tables_for(pairs)
    last_ns, last = (tables - 1, pairs) if pairs % 2 else (None, None)  # to be the phantom
    last = 0 if last and (request.stationary or request.stay) else last  # so that a real pair stay
    across, within = pairings.mitchell_meetings(tables), pairings.meetings_within_lines(tables)
    if rounds <= tables or request.winners == 2:
        yield pairings.pairs_plan(pairings.repeat_rounds(across, rounds), last_ns), True
    if request.winners == 2:
        return
    across = across[: tables - tables % 2]
    for one, other in ((across, within), (within, across)) if len(evening.ends) == 1 else ():
        first, second = (each.rounds for each in evening.sessions)
        if rounds > tables and first <= len(one) and second <= len(other):
            yield pairings.pairs_plan(one[:first] + other[:second], last_ns), False
            break
    howell = pairings.repeat_rounds(pairings.round_robin(range(2 * tables)), rounds)
    yield pairings.pairs_plan(howell, last), False


def _ranked_as_asked(
    draft: Draft, task: DesignTask, means: Means, *, two_lines: bool
) -> Iterator[Draft]:
    """For one winner, a large Mitchell switches its last rounds; others, wherever it pays."""
    is_large = two_lines and turnout(task.request) >= TWO_WINNERS_FROM
    is_called = is_large and not (draft.evening.ends or task.for_balance)
    for each in by_winners(draft, task, two_lines=two_lines):
        yield each if each.winners == 2 or is_called else _balanced(each, means)


def _balanced(draft: Draft, means: Means) -> Draft:
    import numpy

    from movesmith.solver.local_search.arrow_switches import with_best_switches

    plans, random = [with_sets_in_order(draft.plan)], numpy.random.default_rng(means.effort.seed)
    (best,) = with_best_switches(plans, SWITCH_STEPS[means.depth], random, means.effort.has_grace)
    plan = draft.plan.changed(
        lambda r, t, cell: best.rounds[r][t]._replace(set=cell.set, copy=cell.copy)
    )
    return replace(draft, plan=plan, to_switch=False)
