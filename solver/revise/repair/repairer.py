"""This module repairs a faulty movement of any kind of event.

It tries the changes that explain most first: a heading, then calls, and then single seats. The
checker passes whatever is returned.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from movesmith.models.changes import Change, RevisionAnswer
from movesmith.models.check.checker import check
from movesmith.models.check.facts import facts_of, times_partnered
from movesmith.models.limits import Limits, limits_on_seatings, limits_to_check, wishes_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import Finding, Movement
from movesmith.models.results import Claim
from movesmith.models.saved_limits import with_limits_saved
from movesmith.solver.effort import Effort
from movesmith.solver.revise.new_movement import with_new_seatings
from movesmith.solver.revise.repair.calls import ChangedCalls, change_calls
from movesmith.solver.revise.repair.headings import with_a_heading_changed
from movesmith.solver.revise.repair.losses import excessive_loss
from movesmith.solver.revise.repair.moves import moves_for
from movesmith.solver.revise.repair.seat_repairs import Edits, SeatRepairs, with_edits

MOST_RIVALS = 4  # other repairs of the same size
DESIGN_ON_THE_PAGE = "For a new movement of this size, give the turnout under Before play."


def repair_movement(
    movement: Movement, limits: Limits, allow: Collection[str], effort: Effort
) -> RevisionAnswer:
    """Return the smallest change found that makes a faulty movement valid within the limits."""
    # Where a document disagrees with itself, the version that was read may be the right one.
    contradictions = tuple(each for each in movement.remarks if each.rule == "contradiction")
    as_read = replace(movement, remarks=())
    if check(as_read, limits, allow).valid:
        return RevisionAnswer(
            status="found",
            movement=with_limits_saved(as_read, limits),
            changes=contradictions,
            claim=Claim("reading"),
        )
    answer = _smallest_change(as_read, limits, allow, effort)
    if not answer.movement:
        return answer
    mended = with_new_seatings(answer.movement, answer.movement.seatings)
    if faults := check(mended, limits, allow).faults:
        template = "The rules can be kept, but no such change was found for this. {} {}"
        reason = say(template, faults[0].message, _other_ways())
        return RevisionAnswer(status="undecided", reason=reason)
    return replace(
        answer,
        movement=with_limits_saved(mended, limits),
        changes=(*contradictions, *answer.changes),
    )


def _smallest_change(
    movement: Movement, limits: Limits, allow: Collection[str], effort: Effort
) -> RevisionAnswer:
    """Try a heading, then calls, and then seats, and return the first that mends the movement."""

    def is_valid(candidate: Movement) -> bool:
        return check(candidate, limits, allow).valid

    reheaded = [each for each in with_a_heading_changed(movement) if is_valid(each[0])]
    if reheaded:
        (mended, heading), *others = reheaded
        return _found(mended, (heading,), [(other,) for _, other in others], size=1)

    moves = moves_for(movement.shape)
    called = ChangedCalls(movement)
    if moves.changes_calls:
        called = change_calls(movement, is_valid, MOST_RIVALS, effort)
    if called.calls and is_valid(called.movement):
        rivals = [(each,) for each in called.rivals]
        return _found(called.movement, called.calls, rivals, size=len(called.calls))

    repairs = moves.change_seats(called.movement, limits, allow, effort)
    if not repairs.ways:
        return _refusal(called, repairs, limits, allow)
    losses = [excessive_loss(called.movement, edits) for edits in repairs.ways]
    modest = [edits for edits, loss in zip(repairs.ways, losses, strict=True) if not loss]
    if not modest:
        return _too_much_lost(movement, losses[0], limits, allow)
    best, *rest = sorted(modest, key=lambda edits: _oddities(called.movement, edits))
    mended = with_edits(called.movement, best)
    return _found(mended, (*called.calls, *best), rest, size=len(called.calls) + repairs.size)


def _too_much_lost(
    movement: Movement, loss: str, limits: Limits, allow: Collection[str]
) -> RevisionAnswer:
    """Refuse a repair that discards too much. That is no proof that there is no better one."""
    faults = check(movement, limits, allow).faults
    template = (
        "The smallest repair that was found would {}. That discards too much of the movement, so "
        "it is not offered. This is its first fault. {} {} {}"
    )
    reason = say(template, loss, faults[0].message, _what_to_check(faults), _design_instead())
    return RevisionAnswer(status="undecided", reason=reason)


def _what_to_check(faults: Sequence[Finding]) -> str:
    """Say what is most likely to lie behind a great many faults."""
    rules = {each.rule for each in faults}
    if rules <= {"limit", "room"}:
        return "Only the limits are broken, so see whether they can be eased."
    if rules <= {"unmatched-half", "own-team"}:
        return say("Check that the movement is meant for teams{kind:aside}.")
    return "Check the numbers of the rounds, the tables and the boards against the original."


def _design_instead() -> str:
    return say("{}", Either("`design` can make a new movement of this size.", DESIGN_ON_THE_PAGE))


def _other_ways() -> str:
    """Say what to try next, since a repair changes neither the rounds nor their length."""
    advice = Either(
        "A longer --time-limit may help. To change the length of play, use `replan --played 0`.",
        DESIGN_ON_THE_PAGE,
    )
    return say("{}", advice)


def _found(
    mended: Movement, changes: tuple[Change, ...], rivals: Collection[tuple[Change, ...]], size: int
) -> RevisionAnswer:
    return RevisionAnswer(
        status="found",
        movement=mended,
        changes=changes,
        rivals=tuple(rivals)[:MOST_RIVALS],
        # Nothing is smaller than one change. Beyond that, not every pair, set or call was tried.
        claim=Claim("repair", proved=size == 1),
    )


def _oddities(movement: Movement, edits: Edits) -> tuple[int, ...]:
    """Count what a repair may bring in: sit-outs, strays, shares and repeated partnerships."""
    mended = with_edits(movement, edits)
    facts = facts_of(mended)
    strays = facts.entrants, facts.boards_in_circulation
    return facts.sit_outs, *strays, sum(facts.shares), -len(times_partnered(mended))


def _refusal(
    called: ChangedCalls, repairs: SeatRepairs, limits: Limits, allow: Collection[str]
) -> RevisionAnswer:
    """Say why no change of seats was found. Only a complete search makes that "impossible"."""
    limits_the_whole_evening = limits_to_check(limits) != limits_to_check(
        limits_on_seatings(limits)
    )
    if (repairs.impossible and limits_the_whole_evening) or wishes_of(limits):
        # Another evening, with other rounds, sets or numbers, might do.
        fault = check(called.movement, limits, allow).faults[-1].message
        template = "No change of seats or sets was found to mend this. {} {}"
        return RevisionAnswer(status="undecided", reason=say(template, fault, _other_ways()))
    if repairs.impossible and not called.calls:
        proof = "No choice of these pairs and sets for these places keeps every rule and limit."
        reason = say("{} {}", proof, _design_instead())
        return RevisionAnswer(status="impossible", reason=reason)
    reason = say("No small repair was found. {}", _design_instead())
    return RevisionAnswer(status="undecided", reason=reason)
