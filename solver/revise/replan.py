"""Keep the rounds already played, and plan the rest: by a remedy if one will do, or by search."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from movesmith.models.changes import Change, InSection, Mending, NewRounds, OtherRounds
from movesmith.models.check.checker import check
from movesmith.models.limits import Limits
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Position
from movesmith.models.options import declared
from movesmith.models.plan_measures import costs, gains, rank
from movesmith.models.results import Claim
from movesmith.models.room import Locate
from movesmith.models.sections import rejoined
from movesmith.solver.effort import Effort
from movesmith.solver.revise.as_wished import as_wished, rearranged
from movesmith.solver.revise.mishap import Mishap, Situation, situations
from movesmith.solver.revise.remedies import on_spare_boards, remedies
from movesmith.solver.revise.revised import name_after
from movesmith.solver.revise.upset import (
    Rest,
    could_play_more,
    measured,
    most_seatings,
    of_any_length,
)

MOST_ALTERNATIVES = 2


def replanned(
    old: Movement,
    mishap: Mishap,
    limits: Limits,
    allow: Collection[str],
    effort: Effort,
    locate: Locate | None,
) -> Mending:
    # If they are a request's, its turnout no longer holds.
    limits = Limits(**{name: getattr(limits, name) for name in declared(Limits)})
    sections = situations(old, mishap, limits, allow)
    ranked = {}
    for index, (number, situation) in enumerate(sections.items()):
        if locate and len(sections) == 1:
            situation = _in_a_larger_room(situation, locate)
        plans = list(_plans(situation, effort.part(1 / (len(sections) - index))))
        sound = [each for each in plans if not each.faults and _is_as_asked(each, situation)]
        if not sound:
            return _refusal(plans, situation)
        ranked[number] = sorted(sound, key=lambda each: rank(each.merits))
    best = {number: plans[0] for number, plans in ranked.items()}
    first = _mending(old, best, mishap.played)
    if first.movement and (faults := check(first.movement, of_any_length(limits), allow).faults):
        return _beyond_a_limit(faults[0].message)
    others = (
        _traded(_mending(old, best | {number: other}, mishap.played), other, plans[0])
        for number, plans in ranked.items()
        for other in _alternatives(plans)
    )
    valid = (
        e for e in others if e.movement and check(e.movement, of_any_length(limits), allow).valid
    )
    return replace(first, alternatives=tuple(valid)[:MOST_ALTERNATIVES])


def _in_a_larger_room(situation: Situation, locate: Locate) -> Situation:
    if not situation.joining or (tables := most_seatings(situation)) <= situation.actual.tables:
        return situation
    room = tuple(Position(table=t, x=x, y=y) for t, (x, y) in enumerate(locate(tables), 1))
    return replace(situation, actual=replace(situation.actual, room=room))


def _plans(situation: Situation, effort: Effort) -> Iterator[Rest]:
    """The search is for play that the best remedy loses, or for limits that every one breaks."""
    plans = list(filter(None, (measured(situation, each) for each in remedies(situation))))
    for remedy in [each.remedy for each in plans]:
        mended = (each(remedy.course, situation) for each in (on_spare_boards, as_wished))
        plans += filter(None, [measured(situation, remedy, each) for each in mended if each])
    yield from plans
    start = min(plans, key=lambda e: (bool(e.faults), rank(e.merits)), default=None)
    if start and start.remedy.course and (start.faults or could_play_more(start, situation)):
        from movesmith.solver.revise.neighbourhoods import searched

        for found in searched(situation, rearranged(start.remedy.course, situation), effort):
            yield from filter(None, [measured(situation, start.remedy, found)])


def _is_as_asked(plan: Rest, situation: Situation) -> bool:
    """Everybody who comes has a seat, and a longer evening needs its last round."""
    longer = max(plan.remedy.course, default=0) > situation.printed.rounds
    seated = set(plan.movement.entrants).issuperset(situation.joining)
    to_come = sum(each.round > situation.played for each in plan.movement.seatings)
    by_rounds = (plan.movement.rounds - situation.played - 1) * most_seatings(situation)
    is_longer = plan.movement.rounds > situation.printed.rounds and to_come > by_rounds
    return seated and (is_longer or not longer)


def _refusal(plans: list[Rest], situation: Situation) -> Mending:
    if faults := [each.faults[0].message for each in plans if each.faults]:
        return _beyond_a_limit(faults[-1])
    if not plans:
        return Mending(status="undecided", reason="No plan was found in which anybody plays.")
    if situation.joining:
        reason: str = say("No seat was found for a newcomer. More {rounds} may make one.")
        return Mending(status="undecided", reason=reason)
    reason = say(
        "No further round was found with new boards and new opponents for everybody. "
        "It may take a larger {max_boards}, or {allow}.",
        allow="rematch",
    )
    return Mending(status="undecided", reason=reason)


def _beyond_a_limit(fault: str) -> Mending:
    return Mending(status="undecided", reason=say("No plan was found that mends this. {}", fault))


def _alternatives(plans: list[Rest]) -> Iterator[Rest]:
    """Those that gain something on every plan shown before them."""
    shown = plans[:1]
    for plan in plans[1:]:
        if all(gains(plan.merits, each.merits) for each in shown):
            shown.append(plan)
            yield plan


def _traded(other: Mending, plan: Rest, first: Rest) -> Mending:
    sides = plan.merits, first.merits
    return replace(other, gains=gains(*sides), costs=costs(*sides))


def _mending(old: Movement, plans: Mapping[int, Rest], played: int) -> Mending:
    movement = rejoined(old, {number: plan.movement for number, plan in plans.items()})
    full = not any(plan.merits.unplayed for plan in plans.values())  # as full as counting allows
    if movement.seatings == old.seatings:
        movement, claim = replace(old, history=played), Claim("unchanged", proved=full)
    else:
        movement = replace(movement, name=name_after(old, played))
        claim = Claim("plan", proved=full and movement.rounds > played)
    changes = (
        change if len(plans) == 1 else InSection(number, change)
        for number, plan in plans.items()
        for change in _as_it_turned_out(plan)
    )
    return Mending(status="found", movement=movement, changes=tuple(changes), claim=claim)


def _as_it_turned_out(plan: Rest) -> Iterator[Change]:
    """Rounds at the end in which nothing can be played are not played."""
    last = plan.movement.rounds
    told = [each for each in plan.changes if isinstance(each, NewRounds)]
    before = told[0].old if told else max(plan.remedy.course, default=last)
    renumbered = any(isinstance(each, OtherRounds) for each in plan.changes)
    *changes, still = (each for each in plan.changes if each not in told)
    yield from (
        *changes,
        *[NewRounds(before, last, renumbered, not plan.merits.tables_told)] * (before != last),
        still,
    )
