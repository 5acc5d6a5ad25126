"""The shell of a re-plan, for every kind of event.

Each section is planned by itself, and its plans are ranked. The best are put together as one
movement, which is checked again, given the limits that are now in force, and named.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from math import ceil

from movesmith.models.changes import Change, InSection, RevisionAnswer, Timing
from movesmith.models.clock import DAY
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits
from movesmith.models.messages import say
from movesmith.models.movement import (
    Movement,
    Position,
    round_lengths,
    session_rounds,
    timetable_of,
    with_changes,
)
from movesmith.models.plan_measures import costs, gains, rank
from movesmith.models.results import Claim
from movesmith.models.room import Locate
from movesmith.models.saved_limits import with_limits_saved
from movesmith.models.sections import with_sections_replaced
from movesmith.solver.effort import Effort
from movesmith.solver.revise.new_movement import with_resting
from movesmith.solver.revise.replan.candidates import candidate_plans, is_as_designed
from movesmith.solver.revise.replan.course import tables_in_play
from movesmith.solver.revise.replan.crossover import replan_crossover
from movesmith.solver.revise.replan.late_entrants import (
    arrival_of,
    gentle_plans,
    is_provided_for,
    leaves_a_table_idle,
    saved_plan_limits,
)
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.lines import with_strays_recorded
from movesmith.solver.revise.replan.mishap import Mishap, situations, turnout_after
from movesmith.solver.revise.replan.plan import CheckedPlan
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.replan.timing import Restart, restart_at

MOST_ALTERNATIVES = 2  # besides one with rematches
TIME_FOR_ALL_THE_ROUNDS = 0.7  # where fewer might have to be added


def replan_movement(
    old: Movement,
    mishap: Mishap,
    given: Limits,
    allow: Collection[str],
    effort: Effort,
    locate: Locate | None,
    session: int | None = None,
) -> RevisionAnswer:
    """Return the plan that upsets least, with others that gain something on it.

    `given` has only the limits that come with the re-plan. `locate` lays out any room among them.
    With a `session`, the rounds and boards that are given are for that session alone.
    For an arrival that the late slip has, the slip's plan comes first.
    """
    mishap.require_in_range(old, given.rounds)
    limits = PlanLimits.of(old, given, allow, session)
    if old.event.crossover:
        answer = _for_a_crossover(old, mishap, limits, effort, locate)
    else:
        answer = _for_separate_fields(
            old, mishap, given, allow, effort, locate, session, may_renumber=True
        )
    is_expected = is_provided_for(old, mishap, limits)
    if is_expected and (promised := promised_plan(old, mishap.played, mishap.join)):
        answer = replace(promised, alternatives=tuple(_others_than(promised, answer)))
    answer = with_strays_recorded(answer, old)
    return _expecting(answer, max(old.event.may_join - mishap.join, 0))


def promised_plan(old: Movement, played: int, join: int) -> RevisionAnswer | None:
    """Return the plan that the late slip gives, or None if it would take a search.

    It leaves the other cards as they are. But if that would leave a table idle or give up a limit,
    and nothing has been played, the catalogue's movement for the new turnout is better.
    """
    mishap, limits = arrival_of(played, join), saved_plan_limits(old)
    chosen: list[CheckedPlan] = []

    def plan(view: Movement, own: Mishap, given: Limits, _: Effort) -> RevisionAnswer:
        own_limits = PlanLimits.of(view, given, limits.allow)
        plans = gentle_plans(view, own, own_limits)
        if not plans:
            return _undecided("No standard remedy seats the newcomers.")
        chosen.extend(plans.values())
        return _as_one_event(view, own.played, plans, own_limits)

    no_time = Effort(deadline=0)  # since no search is made
    if old.event.crossover:
        gentle = _named(replan_crossover(old, mishap, limits, no_time, plan), old, played)
    else:
        gentle = plan(old, mishap, limits.given, no_time)
    is_poor = not gentle.movement or any(leaves_a_table_idle(e) or e.given_up for e in chosen)
    if is_poor and not played:
        from movesmith.solver.revise.replan.fresh_start import fresh_start_from_the_catalogue

        turnout = turnout_after(old, mishap, limits)
        if answer := fresh_start_from_the_catalogue(old, turnout, limits):
            return answer
    return gentle if gentle.movement else None


def _others_than(promised: RevisionAnswer, usual: RevisionAnswer) -> Iterator[RevisionAnswer]:
    """Yield the plan that would have come first with no slip, if it gains anything."""
    if not (usual.movement and promised.movement):
        return
    if usual.movement.seatings == promised.movement.seatings:
        return
    usual = replace(usual, alternatives=())
    if not (usual.measures and promised.measures):  # one of them is a fresh start
        yield usual
        return
    for number, theirs in usual.measures.items():
        ours = promised.measures[number]
        if gains(theirs, ours) or theirs.limits_given_up < ours.limits_given_up:
            yield replace(usual, gains=gains(theirs, ours), costs=costs(theirs, ours))
            return


def _expecting(answer: RevisionAnswer, may_join: int) -> RevisionAnswer:
    """Return the answer with so many late entrants still provided for, in each of its plans."""
    movement = answer.movement
    if movement and movement.event.may_join != may_join:
        movement = replace(movement, event=replace(movement.event, may_join=may_join))
    others = tuple(_expecting(each, may_join) for each in answer.alternatives)
    return replace(answer, movement=movement, alternatives=others)


def _for_a_crossover(
    old: Movement, mishap: Mishap, limits: PlanLimits, effort: Effort, locate: Locate | None
) -> RevisionAnswer:
    """Start afresh if the turnout changes before any play, or else re-plan each session."""
    if answer := _afresh(old, mishap, limits, effort, locate):
        return answer

    def plan(view: Movement, own: Mishap, given: Limits, time: Effort) -> RevisionAnswer:
        return _for_separate_fields(
            view, own, given, limits.allow, time, None, limits.session, may_renumber=False
        )

    from movesmith.solver.revise.replan.new_lines import with_lines_closed_up

    usual = replan_crossover(old, mishap, limits, effort, plan)
    return _named(with_lines_closed_up(old, mishap, limits, usual), old, mishap.played)


def _named(answer: RevisionAnswer, old: Movement, played: int) -> RevisionAnswer:
    if answer.movement and answer.movement.seatings != old.seatings:
        named = replace(answer.movement, name=_name_after(old, played))
        answer = replace(answer, movement=named)
    return replace(answer, alternatives=tuple(_named(e, old, played) for e in answer.alternatives))


def _afresh(
    old: Movement, mishap: Mishap, limits: PlanLimits, effort: Effort, locate: Locate | None
) -> RevisionAnswer | None:
    """Return the usual movement for the new turnout, if that changes before anything is played."""
    turnout = turnout_after(old, mishap, limits)
    if mishap.played or len(turnout.leaving) == len(turnout.joining):
        return None
    given = limits.given
    if limits.session and (given.rounds or given.boards or given.boards_per_round):
        return None  # since a new design would give every session that length
    from movesmith.solver.revise.replan.fresh_start import fresh_start

    return fresh_start(old, turnout, limits, effort, locate)


def _for_separate_fields(
    old: Movement,
    mishap: Mishap,
    given: Limits,
    allow: Collection[str],
    effort: Effort,
    locate: Locate | None,
    session: int | None,
    *,
    may_renumber: bool,
) -> RevisionAnswer:
    """Plan each section by itself. A fresh start is made only if numbers may be changed."""
    restart = None
    if mishap.now is not None:
        restart, given = restart_at(mishap.now, old, mishap.played, given)
    limits = PlanLimits.of(old, given, allow, session)
    sections = situations(old, mishap, limits, restart)
    answer = _afresh(old, mishap, limits, effort, locate) if may_renumber else None
    if answer and answer.movement:
        return replace(answer, changes=(*answer.changes, *_timing(answer.movement, restart)))

    ranked = {}
    for index, (number, situation) in enumerate(sections.items()):
        if locate and len(sections) == 1:
            situation = _with_places_for_new_tables(situation, locate)
        time = effort.part(1 / (len(sections) - index))
        may_add_fewer = (given.rounds or 0) > situation.printed.rounds + 1
        plans = candidate_plans(
            situation, time.part(TIME_FOR_ALL_THE_ROUNDS) if may_add_fewer else time
        )
        sound = [each for each in plans if each.is_sound]
        if all(each.measures.needs_permission for each in sound):
            return _refusal([each for each in plans if not each.is_sound], situation, time)
        ranked[number] = sorted(sound, key=lambda each: rank(each.measures))
    return _best_with_alternatives(old, mishap.played, ranked, limits)


def _best_with_alternatives(
    old: Movement, played: int, ranked: Mapping[int, list[CheckedPlan]], limits: PlanLimits
) -> RevisionAnswer:
    """Return the best plan of every section as one, with others that differ in one section."""
    best = {number: plans[0] for number, plans in ranked.items()}
    first = _as_one_event(old, played, best, limits)
    if not first.movement:
        return first
    ordinary, with_rematches = [], []
    for number, plans in ranked.items():
        for other in _worth_offering(plans):
            answer = _as_one_event(old, played, best | {number: other}, limits)
            if not answer.movement:
                continue
            both = other.measures, plans[0].measures
            answer = replace(answer, gains=gains(*both), costs=costs(*both))
            if other.measures.needs_permission:
                with_rematches.append(answer)
            else:
                ordinary.append(answer)
    return replace(first, alternatives=(*ordinary[:MOST_ALTERNATIVES], *with_rematches[:1]))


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
    old: Movement, played: int, plans: Mapping[int, CheckedPlan], limits: PlanLimits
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
        resting = [each for each in movement.entrants if each.sits_out_the_rest]
        movement = with_resting(replace(old, history=played), resting)
        as_designed = all(is_as_designed(plan, plan.situation) for plan in plans.values())
        is_mended = any(plan.situation.missed_call for plan in plans.values())
        claim = Claim("back on course") if is_mended else Claim("unchanged", is_full or as_designed)
    else:
        breaks = tuple(after for plan in plans.values() for after in plan.movement.breaks)
        meetings = max(plan.movement.meetings for plan in plans.values())
        name = _name_after(old, played)
        movement = with_changes(movement, name=name, breaks=breaks, meetings=meetings)
        claim = Claim("plan", proved=is_full and movement.rounds > played)
    verdict = limits.judge(movement)
    if verdict.faults:
        return _not_mended(verdict.faults[0].message)

    changes: list[Change] = []
    for number, plan in plans.items():
        changes += [InSection(number, each) if len(plans) > 1 else each for each in plan.changes]
    not_kept = list(limits.explain(old, movement, verdict.given_up))
    movement = with_limits_saved(movement, limits.without([each.limit for each in not_kept]))
    changes += _timing(movement, next(iter(plans.values())).situation.restart)
    return RevisionAnswer(
        status="found",
        movement=movement,
        changes=(*changes, *not_kept),
        claim=claim,
        measures={number: plan.measures for number, plan in plans.items()},
    )


def _timing(movement: Movement, restart: Restart | None) -> list[Timing]:
    """Return when the next round starts and its session ends, if the time now is known."""
    if not restart:
        return []
    rounds = [n for n in session_rounds(movement).get(restart.session, ()) if n > movement.history]
    if not rounds:
        return []
    slots = {slot.round: slot for slot in timetable_of(movement)}
    if slots[rounds[0]].start % DAY == restart.minute:  # so the pack has just these times
        return [Timing(rounds[0], restart.minute, slots[rounds[-1]].end)]
    lengths = {number: round_lengths(movement)[number - 1] for number in rounds}
    minutes = restart.minutes_for(lengths, movement.breaks)
    return [Timing(rounds[0], restart.minute, restart.minute + minutes)]


def _name_after(old: Movement, played: int) -> str:
    """Return the movement's name with the round of this re-plan, in place of any earlier one's."""
    # This matches each of the endings below.
    first_name = re.sub(r", re-planned( \w+ session \d+)?( after round \d+)?", "", old.name)
    when = f"after round {played}"
    if old.sessions > 1:  # whose cards count the rounds of each session from 1
        for session, rounds in session_rounds(old).items():
            if played in rounds:
                when = f"in session {session} after round {played - rounds.start + 1}"
            if played == rounds[-1]:
                when = f"after session {session}"
    return f"{first_name or 'Movement'}, re-planned {when}"


def _refusal(plans: list[CheckedPlan], situation: Situation, effort: Effort) -> RevisionAnswer:
    """Say why none of a section's plans will do. A search near the old plan proves nothing."""
    if faults := [each.faults[0].message for each in plans if each.faults]:
        return _not_mended(faults[-1])
    if not plans:
        return _undecided("No plan was found in which anybody plays.")
    if not any(each.seats_the_newcomers for each in plans):
        return _undecided(say("No seat was found for a newcomer. More {rounds} may make one."))
    if all(each.skips_a_session for each in plans):
        return _undecided("No plan was found that has some play in every session.")
    if "rematch" in situation.shape.rules:
        needs = "new boards and new opponents"
        way_out = say("a larger {max_boards}, or {allow}", allow="rematch")
    else:
        needs = "new boards"
        way_out = say("a larger {max_boards}")
    if most := _most_rounds_found(plans, situation, effort):
        template = (
            "A plan was found for {} rounds, so give {rounds}. None was found for {} with {} for "
            "everybody, which may take {}."
        )
        # For one session, they are counted as the director would give them.
        session = situation.limits.session
        before = session_rounds(situation.printed)[session].start - 1 if session else 0
        most, asked = most - before, (situation.limits.given.rounds or 0) - before
        return _undecided(say(template, most, asked, needs, way_out, rounds=most))
    template = "No further round was found with {} for everybody. It may take {}."
    return _undecided(say(template, needs, way_out))


def _most_rounds_found(
    plans: list[CheckedPlan], situation: Situation, effort: Effort
) -> int | None:
    """Return the most rounds, fewer than were asked for, of a plan that adds any."""
    limits = situation.limits
    if not limits.given.rounds:
        return None
    # There is no use in trying more rounds than the fullest of the plans could fill.
    seatings = max(tables_in_play(plan.movement.seatings) for plan in plans)
    to_come = seatings - tables_in_play(situation.past)
    fillable = situation.played + ceil(to_come / max(situation.most_tables(), 1))
    for rounds in range(min(fillable, limits.given.rounds - 1), situation.printed.rounds, -1):
        given, in_force = (replace(each, rounds=rounds) for each in (limits.given, limits.in_force))
        fewer = replace(situation, limits=replace(limits, given=given, in_force=in_force))
        if any(plan.is_sound for plan in candidate_plans(fewer, effort)):
            return rounds
    return None


def _not_mended(fault: str) -> RevisionAnswer:
    return _undecided(say("No plan was found that mends this. {}", fault))


def _undecided(reason: str) -> RevisionAnswer:
    return RevisionAnswer(status="undecided", reason=reason)
