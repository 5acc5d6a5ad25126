"""This module says when a change of seats would discard too much to be called a repair.

Any schedule can be made valid by striking out or rewriting enough of it, but the result is then
another movement, and usually a poor one. A changed call or heading discards nothing.
"""

from collections import Counter
from collections.abc import Iterable

from movesmith.models.movement import Movement, Seating, entrant_name, itineraries, units_of
from movesmith.models.words import listed, numbered
from movesmith.solver.revise.repair.seat_repairs import Edits, with_edits

# A repair may strike out, or rewrite, one seating in so many. So that a few slips in a small
# movement can be mended too, it may always do so to a few.
STRUCK_OUT_ONE_IN, ALWAYS_STRUCK_OUT = 10, 2
REWRITTEN_ONE_IN, ALWAYS_REWRITTEN = 3, 4
MOST_SEATS_OF_A_SLIP = 2  # a number that is seated more often belongs to a real entrant


def excessive_loss(movement: Movement, edits: Edits) -> str:
    """Return what the edits would do, such as 'leave out round 8', or nothing if that is little."""
    to_come = {each for each in movement.seatings if each.round > movement.history}
    times_kept = Counter(movement.seatings)
    times_kept.subtract(old for old, _ in edits if old)
    # A row that was typed twice is not lost while one of the two is kept.
    lost = [(old, new) for old, new in set(edits) if old and not times_kept[old]]
    struck_out = {old for old, new in lost if not new}
    rewritten = {old for old, new in lost if new and not _is_only_moved(old, new)} - struck_out

    losses = []
    if len(struck_out) > max(ALWAYS_STRUCK_OUT, len(to_come) // STRUCK_OUT_ONE_IN):
        losses.append(f"strike out {len(struck_out)} of the {len(to_come)} seatings")
    elif len(struck_out | rewritten) > max(ALWAYS_REWRITTEN, len(to_come) // REWRITTEN_ONE_IN):
        losses.append(f"change {len(struck_out | rewritten)} of the {len(to_come)} seatings")
    if struck_out == set(movement.seatings):
        return "strike out every seating"
    mended = with_edits(movement, edits)
    if rounds := _rounds_of(struck_out) - _rounds_of(mended.seatings):
        losses.append(f"leave nothing to play in {numbered('round', rounds)}")
    if names := _entrants_left_out(movement, mended):
        losses.append(f"give no seat to {listed(names)}")
    return listed(losses)


def _is_only_moved(old: Seating, new: Seating) -> bool:
    """Say whether the same people play the same boards, in another place."""
    return (old.round, old.table, old.part) != (new.round, new.table, new.part)


def _rounds_of(seatings: Iterable[Seating]) -> set[int]:
    return {each.round for each in seatings}


def _entrants_left_out(movement: Movement, mended: Movement) -> list[str]:
    """Name the entrants who lose every seat, apart from numbers that may be only slips."""
    routes = itineraries(movement)
    names = []
    for entrant in movement.entrants:
        seats = {seating for unit in units_of(movement, entrant) for seating in routes[unit]}
        is_real = len(seats) > MOST_SEATS_OF_A_SLIP and 2 * len(seats) > movement.rounds
        if is_real and entrant not in mended.entrants:
            names.append(entrant_name(movement, entrant))
    return names
