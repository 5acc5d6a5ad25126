"""The smallest change that makes a movement valid: a call if one will do, or else some seats."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from movesmith.models.changes import Mending, NewCall, NewSeating
from movesmith.models.check.checker import check
from movesmith.models.check.facts import facts_of
from movesmith.models.limits import Limits, in_force, seating_by_seating, wishes_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement, Seating
from movesmith.models.results import Claim
from movesmith.solver.effort import Effort
from movesmith.solver.revise.headings import reheaded
from movesmith.solver.revise.revised import revised
from movesmith.solver.revise.shifts import LINES, Shift, promising, rows_of, shifted, usual_step

if TYPE_CHECKING:
    from movesmith.solver.cpsat.existing.nearest_movement import SeatingOption

MOST_CALLS, MOST_RIVALS = 3, 4
LARGEST_FOR_CALLS = 1500  # seatings


def repaired(movement: Movement, limits: Limits, allow: Collection[str], effort: Effort) -> Mending:
    """Of a movement that has a fault."""

    def valid(candidate: Movement) -> bool:
        return check(candidate, limits, allow).valid

    original = replace(movement, remarks=())
    settled = tuple(each for each in movement.remarks if each.rule == "contradiction")
    if valid(original):
        return Mending(status="found", movement=original, changes=settled, claim=Claim("reading"))
    if headed := [(mended, how) for mended, how in reheaded(original) if valid(mended)]:
        (mended, first), *others = headed[: 1 + MOST_RIVALS]
        return Mending(
            status="found",
            movement=revised(mended, mended.seatings),
            changes=(*settled, first),
            rivals=tuple((how,) for _, how in others),
            claim=Claim("repair"),
        )
    base, calls, rivals = _by_calls(original, valid, effort)
    answer = Mending(
        status="found",
        movement=base,
        changes=tuple(calls),
        rivals=tuple((each,) for each in rivals),
        claim=Claim("repair", proved=len(calls) == 1),
    )
    answer = answer if valid(base) else _by_seats(base, calls, limits, allow, effort)
    if not answer.movement:
        return answer
    mended = revised(answer.movement, answer.movement.seatings)
    if faults := check(mended, limits, allow).faults:
        template = "The rules can be kept, but no such change was found for this. {}"
        return Mending(status="undecided", reason=say(template, faults[0].message))
    changes = (*settled, *answer.changes)
    return replace(answer, movement=mended, changes=changes)


def _by_calls(
    movement: Movement, valid: Callable[[Movement], bool], effort: Effort
) -> tuple[Movement, list[NewCall], list[NewCall]]:
    """The movement after the calls worth changing, those calls, and rivals to a single one."""
    calls: list[NewCall] = []
    while (
        len(calls) < MOST_CALLS
        and len(movement.seatings) <= LARGEST_FOR_CALLS
        and effort.has_time()
    ):
        before, shifts = promising(movement)
        cures = (
            each for left, each in shifts if left == shifts[0][0] and valid(shifted(movement, each))
        )
        if best := list(islice(cures, 1 + MOST_RIVALS)):
            said = [_call(movement, each) for each in best]
            return shifted(movement, best[0]), [*calls, said[0]], [] if calls else said[1:]
        # A call must do away with more clashes than a few changed seats could.
        if not shifts or before - shifts[0][0] < max(2 * movement.tables, before // 4):
            break
        calls.append(_call(movement, shifts[0][1]))
        movement = shifted(movement, shifts[0][1])
    return movement, calls, []


def _call(movement: Movement, shift: Shift) -> NewCall:
    rounds, at = rows_of(movement), max(shift.after, shift.every_round)
    old, new = (usual_step(each, shift.line, at) for each in (rounds, shift.applied(rounds)))
    return NewCall(LINES[shift.line], shift.after, shift.every_round, shift.up, old, new)


def _by_seats(
    base: Movement, calls: list[NewCall], limits: Limits, allow: Collection[str], effort: Effort
) -> Mending:
    from movesmith.solver.cpsat.model.variables.list_model import Requirements
    from movesmith.solver.revise.reseating import Repairer

    repairer = Repairer(Requirements(base, limits, allow), effort.runner(), effort.seed)
    repairs = repairer.repairs()
    if not repairs.found:
        is_laid_out = in_force(limits) != in_force(seating_by_seating(limits))
        if (repairs.impossible and is_laid_out) or wishes_of(limits):
            # Another evening, with other rounds, sets or numbers, might do.
            fault = check(base, limits, allow).faults[-1].message
            reason: str = say("No change of seats or sets was found to mend this. {}", fault)
            return Mending(status="undecided", reason=reason)
        if repairs.impossible and not calls:
            reason = (
                "No choice of these pairs and sets for these places keeps every rule and limit."
            )
            return Mending(status="impossible", reason=reason)
        new = Either("`design`", "The Design page")
        reason = say(
            "No small repair was found in time. {} can make a new movement of this size.", new
        )
        return Mending(status="undecided", reason=reason)

    # Among equals, prefer the one that brings in fewest oddities: shares, stray sets or pairs.
    def mended(chosen: list["SeatingOption"]) -> Movement:
        return revised(base, [*repairer.past.seatings, *(each.seating for each in chosen)])

    def oddities(chosen: list["SeatingOption"]) -> tuple[int, ...]:
        facts = facts_of(mended(chosen))
        return facts.sit_outs, facts.entrants, facts.boards_in_circulation, sum(facts.shares)

    ways = {_edits(repairer.seatings, each): each for each in repairs.found}
    first, *rivals = sorted(ways, key=lambda edits: oddities(ways[edits]))
    # Nothing is smaller than one change. Beyond that, not every pair, set or call was tried.
    proved = repairs.size == 1 and not calls
    return Mending(
        status="found",
        movement=mended(ways[first]),
        changes=(*calls, *first),
        rivals=tuple(rivals),
        claim=Claim("repair", proved),
    )


def _edits(seatings: list[Seating], chosen: list["SeatingOption"]) -> tuple[NewSeating, ...]:
    now = {each.item: each.seating for each in chosen}
    altered = (NewSeating(old, now.get(item)) for item, old in enumerate(seatings))
    added = (NewSeating(None, each.seating) for each in chosen if each.item is None)
    return (*(each for each in altered if each.old != each.new), *added)
