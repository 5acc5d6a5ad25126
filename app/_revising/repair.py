"""The smallest change that makes a movement valid: a call if one will do, or else some seats."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from movesmith._effort import Effort
from movesmith._revising.common import new_cards, revised, who
from movesmith._verify import in_its_room, rules_allowed, verify
from movesmith.models import words
from movesmith.models.checker import check
from movesmith.models.facts import facts_of
from movesmith.models.findings import where
from movesmith.models.limits import Limits, in_force, seating_by_seating
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement, Seating
from movesmith.models.request import Searching
from movesmith.models.revision import Revision
from movesmith.models.words import count, sentence
from movesmith.solver.shifts import LINES, Shift, promising, rows_of, shifted, usual_step

if TYPE_CHECKING:
    from movesmith.solver.cpsat.offers import Proposal

MOST_CALLS, MOST_RIVALS = 3, 4
LARGEST_FOR_CALLS = 1500  # seatings
COUNTING = "counting each changed call, pair, set or place as one"


def repair(
    movement: Movement,
    *,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    time_limit: float = 60,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Revision:
    """Mend a movement with as small a change as can be found. A valid one comes back as it is."""
    effort = Effort.starting_now(Searching("any", time_limit, seed, workers), progress)
    limits, allow = limits or Limits(), rules_allowed(allow)
    if (report := verify(movement, limits=limits, allow=allow)).valid:
        return Revision(status="found", movement=movement, optimality="It is valid as it stands.")

    def valid(candidate: Movement) -> bool:
        return verify(candidate, limits=limits, allow=allow).valid

    original = replace(in_its_room(movement, limits), remarks=())
    settled = [
        f"{f.message} The mended movement has one version."
        for f in report.faults
        if f.rule == "contradiction"
    ]
    if valid(original):
        optimality = "The document disagrees with itself, and one of its readings is valid."
        return Revision(
            status="found", movement=original, changes=tuple(settled), optimality=optimality
        )

    base, calls, rivals = _by_calls(original, valid, effort)
    answer = _by_seats(base, calls, limits, allow, effort) if not valid(base) else None
    if answer is None:
        proved = len(calls) == 1
        answer = Revision(
            status="found",
            movement=base,
            changes=tuple(calls),
            equally_small=tuple(rivals),
            optimality=_claim(proved),
        )
    if not answer.movement:
        return answer
    mended = revised(answer.movement, answer.movement.seatings)
    if faults := verify(mended, limits=limits, allow=allow).faults:
        reason = say(
            "The rules can be kept, but no such change was found for this. {}", faults[0].message
        )
        return Revision(status="undecided", reason=reason)
    changes = (*settled, *answer.changes)
    return replace(answer, movement=mended, changes=changes, new_cards=new_cards(original, mended))


def _claim(proved: bool) -> str:
    return f"Proved smallest, {COUNTING}." if proved else "Not proved smallest."


def _by_calls(
    movement: Movement, valid: Callable[[Movement], bool], effort: Effort
) -> tuple[Movement, list[str], list[str]]:
    """The movement after the calls worth changing, those calls, and rivals to a single one."""
    calls: list[str] = []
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


def _call(movement: Movement, shift: Shift) -> str:
    def move(up: int) -> str:
        return f"{'up' if up > 0 else 'down'} {count(abs(up), 'table')}" if up else "nowhere"

    line, rounds = LINES[shift.line], rows_of(movement)
    at = max(shift.after, shift.every_round)
    old, new = (usual_step(each, shift.line, at) for each in (rounds, shift.applied(rounds)))
    when = f"after round {shift.after}" if shift.after else "before round 1"
    when = f"{when} and after every later round" if shift.every_round else when
    if old is None or new is None:
        return sentence(f"{line} go {move(shift.up)} more than printed {when}")
    if shift.line == 1 and not shift.every_round and abs(shift.up) == 1 and old * shift.up > 0:
        return f"EW skip a table {when}: they go {move(old + shift.up)}, not {move(old)}."
    return sentence(f"{line} go {move(new)} {when}, not {move(old)}")


def _by_seats(
    base: Movement, calls: list[str], limits: Limits, allow: Collection[str], effort: Effort
) -> Revision:
    from movesmith.solver.cpsat.from_list import Ground
    from movesmith.solver.repair import Repairer

    repairer = Repairer(Ground(base, limits, allow), effort.runner(), effort.seed)
    repairs = repairer.repairs()
    if not repairs.found:
        if repairs.impossible and in_force(limits) != in_force(seating_by_seating(limits)):
            # Another evening, with other rounds or sets, might do.
            fault = check(base, limits, allow).faults[-1].message
            reason: str = say("No change of seats or sets was found to mend this. {}", fault)
            return Revision(status="undecided", reason=reason)
        if repairs.impossible and not calls:
            reason = (
                "No choice of these pairs and sets for these places keeps every rule and limit."
            )
            return Revision(status="impossible", reason=reason)
        new = Either("`design`", "The Design page")
        reason = say(
            "No small repair was found in time. {} can make a new movement of this size.", new
        )
        return Revision(status="undecided", reason=reason)

    # Among equals, prefer the one that brings in fewest oddities: shares, stray sets or pairs.
    def mended(chosen: list["Proposal"]) -> Movement:
        return revised(base, [*repairer.past.seatings, *(each.seating for each in chosen)])

    def oddities(chosen: list["Proposal"]) -> tuple[int, ...]:
        facts = facts_of(mended(chosen))
        return facts.sit_outs, facts.entrants, facts.boards_in_circulation, sum(facts.shares)

    ways = {tuple(_edits(base, repairer.seatings, each)): each for each in repairs.found}
    first, *rivals = sorted(ways, key=lambda edits: oddities(ways[edits]))
    # Beyond two changes, a mixture of calls and seats might be smaller still.
    proved = repairs.proved and not calls and (repairs.size <= 2 or not rows_of(base))
    return Revision(
        status="found",
        movement=mended(ways[first]),
        changes=(*calls, *first),
        equally_small=tuple(map(" ".join, rivals)),
        optimality=_claim(proved),
    )


def _edits(movement: Movement, seatings: list[Seating], chosen: list["Proposal"]) -> Iterator[str]:
    now = {each.item: each.seating for each in chosen}
    for item, old in enumerate(seatings):
        if (new := now.get(item)) is None:
            yield sentence(f"{where(movement, old)}: strike out {who(movement, old)}")
        elif (new.round, new.table) != (old.round, old.table):
            yield sentence(
                f"{where(movement, old)}: move {who(movement, old)} to {where(movement, new)}"
            )
        elif new != old:
            entries = (
                (f"NS {new.ns}", f"NS {old.ns}"),
                (f"EW {new.ew}", f"EW {old.ew}"),
                (words.boards(new.boards), words.boards(old.boards)),
            )
            told = "; ".join(f"{right}, not {wrong}" for right, wrong in entries if right != wrong)
            yield sentence(f"{where(movement, old)}: {told}")
    for new in (each.seating for each in chosen if each.item is None):
        yield sentence(f"{where(movement, new)}: add {who(movement, new)}")
