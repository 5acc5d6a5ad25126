"""Sessions for pairs as counties run them: Mitchells, and then two interwoven Howells.

While each line has opponents left in the other, every session is a Mitchell, in which EW start at
other tables. After that each line plays a Howell of its own, and both play the same boards. In the
plans here NS count from 0 and EW follow, each line in the order of its first tables.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from movesmith.catalogue import pairings
from movesmith.catalogue.families import family_named
from movesmith.catalogue.interwoven import interwoven_howells
from movesmith.catalogue.turnouts import any_turnout
from movesmith.catalogue.twinned import twinned_mitchell, with_moving_lines_exchanged
from movesmith.models.limits import box_of
from movesmith.models.plan import Plan, joined_as_sessions, session_plans, with_copies
from movesmith.models.request import turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.models.troubles import rounds_were_chosen
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.sources.choose_boards import with_boards_going_down, with_chosen_boards
from movesmith.solver.sources.derivation import Derivation, Stage, adapted, simpler_task
from movesmith.solver.sources.drafting import for_each_number_of_winners, for_evening, how_many_stay

MITCHELL, APPENDIX, WEB, HOWELL = (
    family_named(key, "pairs") for key in ("mitchell", "appendix-mitchell", "web", "howell")
)
# At an even number of tables, these are what a director means by a Mitchell.
EVEN_MITCHELLS = "share-mitchell", "skip-mitchell"
# From here a twinned Mitchell has eleven rounds. It is simpler than an Appendix, and fairer.
TABLES_FOR_TWINS = 22


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield Mitchells for as long as they last, and otherwise Mitchells and then Howells."""
    are_in_lines = evening.rounds <= PAIRS.tables_for(turnout(task.request))
    if are_in_lines and task.family is not HOWELL:
        for first, plans in _series_of_mitchells(task, evening.sessions, derivation):
            draft = adapted(replace(first, winners=1), joined_as_sessions(plans), first.name)
            yield from for_each_number_of_winners(draft, task, two_lines=True)
    if task.request.winners != 2:
        yield from _appendix_mitchells(task, evening, derivation)
        if not are_in_lines:
            yield from _with_howells(task, evening, derivation)
            yield from _with_an_event_in_each_line(task, evening, derivation)


def _appendix_mitchells(
    task: DesignTask, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield two Appendix Mitchells, between which the two moving lines change places."""
    sessions = evening.sessions
    if len(sessions) != 2 or sessions[0] != sessions[1] or task.family not in (None, APPENDIX):
        return
    if derivation.stage != Stage.FORMULA or not derivation.loop.may_look_up:
        return
    request, pairs, copies = task.request, turnout(task.request), task.request.copies or 1
    if not task.family and PAIRS.tables_for(pairs) >= TABLES_FOR_TWINS:
        return
    for first in APPENDIX.plans(pairs, sessions[0]):
        core = len({cell.set for cell in first.rounds[0]})
        fits = core * max(evening.lengths) <= box_of(request)
        if fits and first.phantom in (None, *first.staying()):
            second = with_moving_lines_exchanged(first, core)
            if second:
                plan = joined_as_sessions([with_copies(each, copies) for each in (first, second)])
                draft = Draft(plan, evening, APPENDIX.name_for(pairs, plan), family=APPENDIX)
                yield replace(draft, to_switch=True, adapted=True)


def _with_howells(
    task: DesignTask, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield Mitchells with stored Howells, or else with Howells whose boards are chosen now."""
    request, (*earlier, last) = task.request, evening.sessions
    looking_up = derivation
    if derivation.stage == Stage.SMALL_MODEL:
        looking_up = replace(derivation, stage=Stage.FORMULA)
    for first, plans in _series_of_mitchells(task, earlier, looking_up):
        across = _strangers(plans)
        # Some of an Appendix Mitchell's NS move, so its many switches could not be called.
        if not across or (first.family is APPENDIX and not task.family):
            continue
        copies, phantom = request.copies or 1, plans[0].phantom
        howells = interwoven_howells(across, last.rounds, phantom, on_two_copies=copies > 1)
        if derivation.stage == Stage.SMALL_MODEL:
            howells = None if howells else _with_a_spare_set(task, last, phantom, derivation)
        if howells:
            plan = joined_as_sessions([*plans, with_copies(howells, copies)])
            title = first.family.title_for(plans[0], copies) if first.family else "Mitchell"
            name = f"{title} and interwoven Howells for {turnout(request)} pairs"
            yield replace(adapted(first, plan, name), winners=1, to_switch=True)
        if derivation.stage == Stage.SMALL_MODEL:
            return


def _with_an_event_in_each_line(
    task: DesignTask, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield Mitchells, and then two sessions in which each line has a Mitchell and Howells.

    The two lines play those side by side, on the same boards. This is for four sessions or more.
    """
    line, earlier = PAIRS.tables_for(turnout(task.request)), evening.sessions[:-2]
    if len(earlier) < 2 or line % 2 or line not in PAIRS.turnouts:
        return
    series = list(_series_of_mitchells(task, earlier, derivation))
    if not series:
        return
    last_two = evening.only(range(evening.ends[-2], evening.rounds))
    of_a_line = simpler_task(
        task, last_two, pairs=line, copies=None, stationary=None, movement=None
    )
    for own in islice(_with_howells(of_a_line, last_two, derivation), 1):
        twice = [
            [*cells, *(cell._replace(ns=cell.ns + line, ew=cell.ew + line) for cell in cells)]
            for cells in own.plan.rounds
        ]
        for first, plans in series:
            side_by_side = Plan(twice, phantom=plans[0].phantom)
            dealt = with_copies(side_by_side, task.request.copies or 1)
            plan = joined_as_sessions([*plans, *session_plans(dealt, last_two)])
            name = f"Mitchells and interwoven Howells for {turnout(task.request)} pairs"
            yield replace(adapted(first, plan, name), winners=1, to_switch=True)


def _with_a_spare_set(
    task: DesignTask, session: RoundLengths, phantom: int | None, derivation: Derivation
) -> Plan | None:
    """Return complete Howells for two lines, on a set more than there are rounds.

    Lines of five and of six need this, since no first round is stored for them on five sets.
    """
    tables = PAIRS.tables_for(turnout(task.request))
    if session.rounds != tables - 1 + tables % 2:
        return None
    box = min((session.rounds + 1) * max(session.lengths), box_of(task.request))
    # If two lines of five meet alike, their boards cannot go down one table.
    seats = pairings.pairs_plan(pairings.meetings_within_lines(tables, unlike=True), phantom)
    alone = simpler_task(replace(task, locate=None), session, max_boards=box, copies=None)
    sets = box // max(session.lengths)
    if sets >= tables and not (how_many_stay(task.request) or task.locate):
        plan = with_boards_going_down(seats, alone, session, sets, derivation.effort)
        if plan:
            return plan
    return with_chosen_boards(seats, alone, session, derivation.effort)


def _series_of_mitchells(
    task: DesignTask, sessions: Sequence[RoundLengths], derivation: Derivation
) -> Iterator[tuple[Draft, list[Plan]]]:
    """Yield each Mitchell for the first session, with a plan for every session."""
    choices = {each: _mitchells_for(task, each, derivation) for each in dict.fromkeys(sessions)}
    for first in choices[sessions[0]]:
        plans = [first.plan]
        for session in sessions[1:]:
            alike_first = sorted(choices[session], key=partial(_unlikeness, first))
            moved = (_with_new_opponents(each.plan, plans) for each in alike_first)
            plan = next(filter(None, moved), None)
            if not plan:
                break
            plans.append(plan)
        else:
            yield first, plans


def _unlikeness(first: Draft, later: Draft) -> tuple[bool, bool, bool]:
    is_a_staple = later.family and later.family.staple
    return later is not first, later.family is not first.family, not is_a_staple


def _mitchells_for(task: DesignTask, session: RoundLengths, derivation: Derivation) -> list[Draft]:
    """Return the known movements for two winners in that session, but for those with a rover."""
    if derivation.stage != Stage.FORMULA:
        return []
    # Whoever must stay may sit at any table, so long as it is the same in every session.
    alone = simpler_task(task, session, winners=2, spare_stationary=False)
    tables = PAIRS.tables_for(turnout(task.request))
    named = [task.request.movement]
    if task.family is HOWELL:  # whose lines must first meet each other
        named = [None]
    elif task.family is MITCHELL and tables % 2 == 0:
        named += EVEN_MITCHELLS
    found: list[Draft] = []
    for name in named:
        found += derivation.of_plain(simpler_task(alone, session, movement=name), session)
    if task.family in (None, MITCHELL) and derivation.loop.may_look_up:
        found += _twinned_mitchells(alone, session)
    found = [each for each in found if not _may_be_passed_over(each, task)]
    return [
        replace(each, plan=_in_lines(each.plan))
        for each in found
        if each.plan.rover is None and len(each.plan.rounds[0]) == tables
    ]


def _may_be_passed_over(draft: Draft, task: DesignTask) -> bool:
    """Say whether this Mitchell is awkward at this size, where others will serve two sessions."""
    request = task.request
    if task.family or task.is_a_section or request.winners == 2 or request.event.sessions > 2:
        return False
    tables = PAIRS.tables_for(turnout(request))
    if draft.family is WEB:  # which needs a third copy for an odd number of tables
        return request.copies == 2 and tables % 2 == 1
    # Twins who miss several sets are poorly balanced, and an Appendix Mitchell misses none.
    sets = len({cell.set for cell in draft.plan.rounds[0]})
    has_twins = draft.family is MITCHELL and sets < tables < TABLES_FOR_TWINS
    may_be_longer = not (request.boards or rounds_were_chosen(request))
    return has_twins and may_be_longer and sets > draft.evening.rounds + 1


def _twinned_mitchells(task: DesignTask, session: RoundLengths) -> Iterator[Draft]:
    request, pairs = task.request, turnout(task.request)
    for plan in islice(any_turnout(twinned_mitchell)(pairs, session), 1):
        dealt = with_copies(plan, request.copies or 1)
        draft = Draft(dealt, session, f"Twinned Mitchell for {pairs} pairs", winners=2)
        if fitting := for_evening(replace(draft, family=MITCHELL), session, task, box_of(request)):
            yield fitting


def _in_lines(plan: Plan) -> Plan:
    first = plan.rounds[0]
    pairs = [*(cell.ns for cell in first), *(cell.ew for cell in first)]
    return _renumbered(plan, {pair: number for number, pair in enumerate(pairs)})


def _renumbered(plan: Plan, numbers: Mapping[int, int]) -> Plan:
    plan = plan.changed(lambda r, t, cell: cell._replace(ns=numbers[cell.ns], ew=numbers[cell.ew]))
    phantom = None if plan.phantom is None else numbers[plan.phantom]
    return plan._replace(phantom=phantom, numbers=None)


def _steps_met(plans: Sequence[Plan]) -> set[int]:
    """Return how far apart, round the room, the first tables are of any two who meet."""
    tables = len(plans[0].rounds[0])
    return {(c.ew - c.ns) % tables for plan in plans for cells in plan.rounds for c in cells}


def _with_new_opponents(plan: Plan, earlier: Sequence[Plan]) -> Plan | None:
    """Return the plan with all of EW starting so many tables on that nobody meets again."""
    tables, met, own = len(plan.rounds[0]), _steps_met(earlier), _steps_met([plan])
    for step in range(1, tables):
        if met.isdisjoint((each - step) % tables for each in own):
            numbers = {ns: ns for ns in range(tables)}
            numbers |= {tables + at: tables + (at - step) % tables for at in range(tables)}
            moved = _renumbered(plan, numbers)
            if moved.phantom == earlier[0].phantom:
                return moved
    return None


def _strangers(mitchells: Sequence[Plan]) -> list[int] | None:
    """Return an EW pair for each NS pair. If the lines are odd, those two must not have met."""
    tables = len(mitchells[0].rounds[0])
    steps = set(range(tables))
    if tables % 2:
        steps -= _steps_met(mitchells)
    return [tables + (ns + min(steps)) % tables for ns in range(tables)] if steps else None
