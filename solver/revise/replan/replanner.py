"""The shell of a re-plan, for every kind of event.

Each section is planned by itself, and its plans are ranked. The best are put together as one
movement, which is checked again, given the limits that are now in force, and named.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from movesmith.models.changes import Change, InSection, RevisionAnswer, RoundNumbers
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Position, session_rounds
from movesmith.models.plan_measures import costs, gains, rank
from movesmith.models.results import Claim
from movesmith.models.room import Locate
from movesmith.models.saved_limits import with_limits_saved
from movesmith.models.sections import with_sections_replaced
from movesmith.solver.effort import Effort
from movesmith.solver.revise.replan.candidates import candidate_plans, is_as_designed
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.mishap import Mishap, situations
from movesmith.solver.revise.replan.plan import CheckedPlan
from movesmith.solver.revise.replan.situation import Situation

MOST_ALTERNATIVES = 2


def replan_movement(
    old: Movement,
    mishap: Mishap,
    given: Limits,
    allow: Collection[str],
    effort: Effort,
    locate: Locate | None,
) -> RevisionAnswer:
    """Return the plan that upsets least, with others that gain something on it.

    `given` has only the limits that come with the re-plan. `locate` lays out any room among them.
    """
    limits = PlanLimits.of(old, given, allow)
    sections = situations(old, mishap, limits)
    ranked = {}
    for index, (number, situation) in enumerate(sections.items()):
        if locate and len(sections) == 1:
            situation = _with_places_for_new_tables(situation, locate)
        plans = candidate_plans(situation, effort.part(1 / (len(sections) - index)))
        sound = [each for each in plans if each.is_sound]
        if not sound:
            return _refusal(plans, situation)
        ranked[number] = sorted(sound, key=lambda each: rank(each.measures))

    best = {number: plans[0] for number, plans in ranked.items()}
    first = _as_one_event(old, mishap.played, sections, best, limits)
    if not first.movement:
        return first
    alternatives = []
    for number, plans in ranked.items():
        for other in _worth_offering(plans):
            answer = _as_one_event(old, mishap.played, sections, best | {number: other}, limits)
            if answer.movement:
                both = other.measures, plans[0].measures
                alternatives.append(replace(answer, gains=gains(*both), costs=costs(*both)))
    return replace(first, alternatives=tuple(alternatives[:MOST_ALTERNATIVES]))


def _with_places_for_new_tables(situation: Situation, locate: Locate) -> Situation:
    tables = situation.most_tables()
    if not situation.joining or tables <= situation.actual.tables:
        return situation
    room = tuple(Position(table=table, x=x, y=y) for table, (x, y) in enumerate(locate(tables), 1))
    return replace(situation, actual=replace(situation.actual, room=room))


def _worth_offering(plans: list[CheckedPlan]) -> Iterator[CheckedPlan]:
    """Yield the plans that gain something on every one before them, and give up no other limit."""
    shown = plans[:1]
    for plan in plans[1:]:
        keeps_as_much = set(plan.given_up) <= set(plans[0].given_up)
        if keeps_as_much and all(gains(plan.measures, each.measures) for each in shown):
            shown.append(plan)
            yield plan


def _as_one_event(
    old: Movement,
    played: int,
    sections: Mapping[int, Situation],
    plans: Mapping[int, CheckedPlan],
    limits: PlanLimits,
) -> RevisionAnswer:
    """Put together a plan for each section. Some limits can be checked only on them all."""
    try:
        movement = with_sections_replaced(
            old, {number: plan.movement for number, plan in plans.items()}
        )
    except InputError:
        return _undecided("No plan was found in which the sections end each session together.")
    is_full = not any(plan.measures.unplayed for plan in plans.values())  # as counting allows
    if movement.seatings == old.seatings:
        movement = replace(old, history=played)
        as_designed = all(is_as_designed(plan, sections[n]) for n, plan in plans.items())
        claim = Claim("unchanged", proved=is_full or as_designed)
    else:
        breaks = tuple(after for plan in plans.values() for after in plan.movement.breaks)
        movement = replace(movement, name=_name_after(old, played), breaks=breaks)
        claim = Claim("plan", proved=is_full and movement.rounds > played)
    verdict = limits.judge(movement)
    if verdict.faults:
        return _not_mended(verdict.faults[0].message)

    changes: list[Change] = []
    for number, plan in plans.items():
        changes += [InSection(number, each) if len(plans) > 1 else each for each in plan.changes]
    later_sessions = {
        session: rounds.start
        for session, rounds in session_rounds(movement).items()
        if rounds.start > 1 and rounds[-1] > played
    }
    if later_sessions and claim.about == "plan":
        changes.append(RoundNumbers(later_sessions))
    not_kept = list(limits.explain(old, movement, verdict.given_up))
    movement = with_limits_saved(movement, limits.without([each.limit for each in not_kept]))
    return RevisionAnswer(
        status="found", movement=movement, changes=(*changes, *not_kept), claim=claim
    )


def _name_after(old: Movement, played: int) -> str:
    """Return the movement's name with the round of this re-plan, in place of any earlier one's."""
    first_name = re.sub(r", re-planned after round \d+", "", old.name)  # as it ends below
    return f"{first_name or 'Movement'}, re-planned after round {played}"


def _refusal(plans: list[CheckedPlan], situation: Situation) -> RevisionAnswer:
    """Say why none of a section's plans will do. A search near the old plan proves nothing."""
    if faults := [each.faults[0].message for each in plans if each.faults]:
        return _not_mended(faults[-1])
    if not plans:
        return _undecided("No plan was found in which anybody plays.")
    if not any(each.seats_the_newcomers for each in plans):
        return _undecided(say("No seat was found for a newcomer. More {rounds} may make one."))
    if all(each.skips_a_session for each in plans):
        return _undecided("No plan was found that has some play in every session.")
    if "rematch" not in situation.shape.rules:
        template = (
            "No further round was found with new boards for everybody. "
            "It may take a larger {max_boards}."
        )
        return _undecided(say(template))
    template = (
        "No further round was found with new boards and new opponents for everybody. "
        "It may take a larger {max_boards}, or {allow}."
    )
    return _undecided(say(template, allow="rematch"))


def _not_mended(fault: str) -> RevisionAnswer:
    return _undecided(say("No plan was found that mends this. {}", fault))


def _undecided(reason: str) -> RevisionAnswer:
    return RevisionAnswer(status="undecided", reason=reason)
