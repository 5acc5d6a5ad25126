"""Gather the plans for one section: the standard remedies, and then any that a search finds."""

from collections.abc import Collection
from dataclasses import replace

from movesmith.models.changes import OffTheCards, OtherRounds
from movesmith.models.limits import LIMITS
from movesmith.models.movement import with_changes
from movesmith.models.plan_measures import rank
from movesmith.models.request import Demand
from movesmith.models.wishes import Wish
from movesmith.solver.effort import Effort
from movesmith.solver.revise.replan.course import Remedy, seatings_of, what_can_be_played
from movesmith.solver.revise.replan.last_session import last_session_afresh
from movesmith.solver.revise.replan.lengths import evenings
from movesmith.solver.revise.replan.moves import moves_for
from movesmith.solver.revise.replan.plan import CheckedPlan, checked_plan
from movesmith.solver.revise.replan.short_sets import with_sets_split
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.replan.spare_boards import on_spare_boards, with_new_sets_for_the_room
from movesmith.solver.revise.replan.wishes import rearranged_for_wishes, with_wishes_met

TIME_WITHIN_EVERY_LIMIT = 0.7  # of the whole, where saved limits may have to give way afterwards
TIME_WITHOUT_REMATCHES = 0.7
TIME_FOR_ANOTHER_PLAN = 0.4  # where the first is settled, and the room is waiting


def candidate_plans(situation: Situation, effort: Effort) -> list[CheckedPlan]:
    """Return every plan that was tried, sound or not."""
    plans = plans_by_remedies(situation)
    if situation.without_correction:
        plans += plans_by_remedies(_carrying_on_regardless(situation))
    if not plans:
        return []
    afresh = _with_a_new_last_session(_best_of(plans))
    plans += afresh
    may_rematch = not afresh and _could_use_rematches(_best_of(plans))
    plans = _with_a_search(plans, effort.part(TIME_WITHOUT_REMATCHES) if may_rematch else effort)
    plans += _with_empty_rounds_dropped(_best_of(plans))
    if may_rematch and _best_of(plans).measures.unplayed:
        plans += _with_rematches(situation, _best_of(plans), effort)
    if situation.joining and not any(each.is_sound for each in plans):
        # The search found no seats in time, so the newcomers rove, as if they had been expected.
        plans += plans_by_remedies(replace(situation, is_provided_for=True))
    return plans


def _best_of(plans: list[CheckedPlan]) -> CheckedPlan:
    return min(plans, key=lambda plan: (bool(plan.faults), rank(plan.measures)))


def _with_a_search(plans: list[CheckedPlan], effort: Effort) -> list[CheckedPlan]:
    """Return the plans, with any that a search finds from the best of them, if it needs one."""
    start = _best_of(plans)
    if not _needs_a_search(start, start.situation):
        return plans
    if start.situation.loses_one_pair and start.is_sound and not start.given_up:
        effort = effort.part(TIME_FOR_ANOTHER_PLAN)
    return [*plans, *_by_search(start, plans, start.situation, effort)]


def _with_empty_rounds_dropped(plan: CheckedPlan) -> list[CheckedPlan]:
    """Return the plan without any round in which everybody would sit out, if it has one."""
    situation, remedy = plan.situation, plan.remedy
    kept = [number for number in remedy.course if plan.movement.in_round(number)]
    first = situation.played + 1
    has_a_gap = kept != list(range(first, first + len(kept)))
    is_renumbered = any(isinstance(each, OtherRounds) for each in remedy.changes)
    if not has_a_gap or is_renumbered or plan.measures.tables_told or plan.movement.sessions > 1:
        return []
    course = {new: remedy.course[old].renumbered(new) for new, old in enumerate(kept, first)}
    breaks = tuple(
        min(after, situation.played) + len([number for number in kept if number <= after])
        for after in remedy.breaks
    )
    changes = (*remedy.changes, OtherRounds(kept, first, are_others_spoilt=True))
    closed_up = checked_plan(situation, Remedy(course, tuple(filter(None, breaks)), changes))
    return [closed_up] if closed_up else []


def _carrying_on_regardless(situation: Situation) -> Situation:
    """Return the situation of a room that keeps to its calls, and never makes up the missed one."""
    course = situation.without_correction
    assert course
    to_come = [each for each in course.seatings if each.round > situation.played]
    actual = replace(situation.actual, seatings=(*situation.past, *to_come))
    return replace(situation, printed=course, actual=actual, first_changes=(OffTheCards(),))


def _could_use_rematches(plan: CheckedPlan) -> bool:
    """Say whether pairs sit out for a mistake or for leavers, where some might meet twice."""
    situation, shape = plan.situation, plan.situation.shape
    if shape.has_matches or "rematch" not in shape.rules or shape.meetings > 1:
        return False
    if situation.limits.given.meetings or not plan.measures.unplayed:
        return False
    if situation.loses_pairs_between_sessions:
        return True
    if len(situation.mistakes) == 1 and not (situation.has_wrong_seats or situation.missed_call):
        return False  # one table's wrong boards are not worth a second search
    lost = what_can_be_played(seatings_of(plan.remedy.course), situation).lost
    return any(each.round <= situation.printed.rounds for each in lost)


def _with_a_new_last_session(start: CheckedPlan) -> list[CheckedPlan]:
    """Return any plan that fills the tables of the last session, with few rematches for a pair."""
    situation = start.situation
    if not (situation.loses_pairs_between_sessions and start.measures.unplayed):
        return []
    seatings = last_session_afresh(start.remedy.course, situation)
    if not seatings:
        return []
    rematches = what_can_be_played(seatings, situation).lost
    if rematches:
        situation = replace(situation, actual=with_changes(situation.actual, meetings=2))
    plan = checked_plan(situation, start.remedy, what_can_be_played(seatings, situation))
    if not (plan and plan.is_sound) or len(rematches) > len(situation.staying):
        return []
    return [plan]


def _with_rematches(situation: Situation, best: CheckedPlan, effort: Effort) -> list[CheckedPlan]:
    """Return the plans that have fewer sit-outs than the best, by letting pairs meet twice."""
    lenient = replace(situation, actual=with_changes(situation.actual, meetings=2))
    plans = plans_by_remedies(lenient)
    if plans:
        plans = _with_a_search(plans, effort)
    return [
        each
        for each in plans
        if each.is_sound
        and each.measures.rematches
        and each.measures.unplayed < best.measures.unplayed
    ]


def is_as_designed(plan: CheckedPlan, situation: Situation) -> bool:
    """Say whether the only idle seats are those of byes and wishes, which are meant to be there."""
    return plan.carries_on and situation.has_planned_gaps


def plans_by_remedies(situation: Situation) -> list[CheckedPlan]:
    """Return the plans that take no search, sound or not."""
    moves = moves_for(situation.shape)
    remedies = [
        with_sets_split(remedy, situation)
        for evening in evenings(situation)
        for remedy in moves.remedies(_with_first_changes(evening, situation), situation)
    ]
    on_new_sets = [with_new_sets_for_the_room(remedy, situation) for remedy in remedies]
    remedies += [remedy for remedy in on_new_sets if remedy]
    plans = [checked_plan(situation, remedy) for remedy in remedies]
    for remedy in remedies:
        for patch in on_spare_boards, with_wishes_met:
            if play := patch(remedy.course, situation):
                plans.append(checked_plan(situation, remedy, play))
    return [plan for plan in plans if plan]


def _with_first_changes(evening: Remedy, situation: Situation) -> Remedy:
    if not evening.course:
        return evening
    return evening._replace(changes=(*situation.first_changes, *evening.changes))


def _needs_a_search(best: CheckedPlan, situation: Situation) -> bool:
    if not best.remedy.course:
        return False
    if best.faults or best.skips_a_session or not best.seats_the_newcomers:
        return True
    if set(best.given_up).intersection(_within_reach(best, situation)):
        return True
    if is_as_designed(best, situation):
        return False
    return moves_for(situation.shape).is_worth_a_search(best, situation)


def _within_reach(start: CheckedPlan, situation: Situation) -> list[Demand]:
    """Return the saved limits that a search can aim to keep, since they are about single seatings.

    A meeting is out of reach once one of the two has left, or if its round is not to come.
    """
    demands: list[Demand] = []
    for demand in situation.limits.may_give_way:
        if not isinstance(demand, Wish):
            if not LIMITS[demand].whole_evening:
                demands.append(demand)
        elif demand.is_among(situation.present):
            is_a_meeting_then = demand.kind == "meet" and demand.rounds
            if not is_a_meeting_then or demand.rounds[0] in start.remedy.course:
                demands.append(demand)
    return demands


def _by_search(
    start: CheckedPlan, by_remedies: list[CheckedPlan], situation: Situation, effort: Effort
) -> list[CheckedPlan]:
    """Search within every limit. If that gives no plan, let the fewest saved ones give way."""
    within_reach = _within_reach(start, situation)
    remedy = start.remedy
    rearranged = remedy._replace(course=rearranged_for_wishes(remedy.course, situation))
    plans: list[CheckedPlan] = []

    def search(waived: Collection[Demand], time: Effort) -> None:
        dropped = [
            each
            for each in situation.limits.may_give_way
            if each in waived or each not in within_reach
        ]
        limits = situation.limits.without(dropped)
        for seatings in moves_for(situation.shape).search(rearranged, situation, limits, time):
            if plan := checked_plan(situation, remedy, what_can_be_played(seatings, situation)):
                plans.append(plan)

    def fewest_given_up() -> list[Demand] | None:
        """Return what the best sound plan so far gives up, or None if no plan is sound."""
        sound = (plan for plan in (*by_remedies, *plans) if plan.is_sound)
        broken = ([each for each in plan.given_up if each in within_reach] for plan in sound)
        return min(broken, key=len, default=None)

    if not within_reach:
        search((), effort)
        return plans
    search((), effort.part(TIME_WITHIN_EVERY_LIMIT))
    if fewest_given_up() != []:
        search(within_reach, effort.part(TIME_WITHIN_EVERY_LIMIT))
    # Each limit that has given way is then asked for again, while the others stay waived.
    for demand in fewest_given_up() or ():
        given_up = fewest_given_up() or []
        if demand in given_up and len(given_up) > 1 and effort.has_time():
            search([each for each in given_up if each != demand], effort.part(1 / len(given_up)))
    return plans
