"""The plans for late entrants for whom the event has provided, and how much those plans upset.

The ranking, the late slip and the re-plan itself all take their plans from here. No search is made
and no clock is read, so the slip that was printed beforehand is the plan that is made on the night.
"""

from dataclasses import replace

from movesmith.models.changes import PlayingTheIdle
from movesmith.models.check.checker import rules_allowed
from movesmith.models.check.sharing import sharing_of
from movesmith.models.late_entrants import LAST_ROUND_PROVIDED_FOR, Upset
from movesmith.models.limits import NO_LIMITS, limit_values
from movesmith.models.movement import Movement, Seating, itineraries, units_of
from movesmith.models.plan_measures import SMALL_ROOM, rank
from movesmith.models.shape import Unit
from movesmith.solver.revise.replan.candidates import plans_by_remedies
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.mishap import Mishap, situations
from movesmith.solver.revise.replan.plan import CheckedPlan


def arrival_of(played: int, join: int) -> Mishap:
    """Return the mishap in which nothing happens but that so many come late."""
    return Mishap(played, (), join, {}, {}, None, None)


def saved_plan_limits(movement: Movement) -> PlanLimits:
    """Return the limits of a re-plan that is given none of its own."""
    return PlanLimits.of(movement, NO_LIMITS, rules_allowed((), movement.family))


def is_provided_for(movement: Movement, mishap: Mishap, limits: PlanLimits) -> bool:
    """Say whether this is an arrival that the slip has, and no limit is new."""
    if not (0 < mishap.join <= movement.event.may_join):
        return False
    if mishap.played > min(LAST_ROUND_PROVIDED_FOR, movement.rounds - 1):
        return False
    if mishap.leave or mishap.played_boards or mishap.sat or mishap.missed_call or mishap.now:
        return False
    if mishap.side and not _slip_has_their_side(movement, mishap):
        return False
    saved = limit_values(saved_plan_limits(movement).in_force)
    given = limit_values(limits.given)
    return all(name == "room" or value == saved.get(name) for name, value in given.items())


def _slip_has_their_side(movement: Movement, mishap: Mishap) -> bool:
    """Say whether the slip's plan is sure to put the newcomers on the side that they play for."""
    arrival = arrival_of(mishap.played, mishap.join)
    plans = gentle_plans(movement, arrival, saved_plan_limits(movement)) or {}
    sides = {each.side for plan in plans.values() for each in plan.situation.joining}
    # Before play, the slip may have a new movement instead, which chooses sides for itself.
    may_start_afresh = any(leaves_a_table_idle(each) or each.given_up for each in plans.values())
    return sides == {mishap.side} and not (may_start_afresh and not mishap.played)


def gentle_plans(
    movement: Movement, mishap: Mishap, limits: PlanLimits
) -> dict[int, CheckedPlan] | None:
    """Return each section's best standard remedy, or None if some section has none."""
    sections = situations(movement, mishap, limits, None)
    best = {}
    for number, situation in sections.items():
        plans = plans_by_remedies(replace(situation, is_provided_for=True))
        sound = [each for each in plans if each.is_sound]
        if not sound:
            return None
        best[number] = min(sound, key=lambda plan: (_upset_by(plan), *_details_of(plan)))
    return best


def _details_of(plan: CheckedPlan) -> tuple[object, ...]:
    """Return what decides between two plans that upset about equally."""
    before, after = itineraries(plan.situation.actual), itineraries(plan.movement)
    disturbed = [
        unit
        for entrant in plan.situation.spared
        for unit in units_of(plan.movement, entrant)
        if _places(before, unit) - _places(after, unit)
    ]
    return len(disturbed), leaves_a_table_idle(plan), rank(plan.measures), _rounds_missed(plan)


def _places(routes: dict[Unit, list[Seating]], unit: Unit) -> set[tuple[int, int]]:
    return {(each.round, each.table) for each in routes.get(unit, ())}


def late_upset(movement: Movement) -> Upset:
    """Return the worst that comes of any number of its late entrants, once play has begun."""
    played = min(LAST_ROUND_PROVIDED_FOR, movement.rounds - 1)
    worst = Upset.LEAST
    for join in range(1, movement.event.may_join + 1):
        plans = gentle_plans(movement, arrival_of(played, join), saved_plan_limits(movement))
        if not plans:
            return Upset.NEW_CARDS
        worst = max(worst, *map(_upset_by, plans.values()))
    return worst


def _upset_by(plan: CheckedPlan) -> Upset:
    measures, shape = plan.measures, plan.situation.shape
    if measures.limits_given_up:
        return Upset.LIMIT_GIVEN_UP
    was_crowded = sharing_of(plan.situation.printed)[0] > 2
    if measures.is_crowded and measures.tables > SMALL_ROOM and not was_crowded:
        return Upset.CROWDED_SETS
    # Only pairs can open a table of their own, so only for them is an idle one a fault.
    is_pairs = not (shape.has_matches or shape.changes_partners)
    if _is_much(_rounds_missed(plan), plan) or (is_pairs and leaves_a_table_idle(plan)):
        return Upset.LOST_PLAY
    if any(isinstance(each, PlayingTheIdle) for each in plan.changes):
        return Upset.NO_EMPTY_PLACE
    return Upset.LEAST


def leaves_a_table_idle(plan: CheckedPlan) -> bool:
    """Say whether, in many rounds, enough sit out to have made up another table."""
    return bool(plan.situation.joining) and _is_much(plan.measures.unplayed, plan)


def _is_much(rounds: int, plan: CheckedPlan) -> bool:
    """Say whether that is more than one round, and more than a quarter of those to come."""
    return rounds > 1 and 4 * rounds > len(plan.remedy.course)


def _rounds_missed(plan: CheckedPlan) -> int:
    """Count the rounds to come in which a newcomer has no seat, for the one who has fewest."""
    routes = itineraries(plan.movement)
    newcomers = [u for each in plan.situation.joining for u in units_of(plan.movement, each)]
    return max((len(plan.remedy.course) - len(routes[unit]) for unit in newcomers), default=0)
