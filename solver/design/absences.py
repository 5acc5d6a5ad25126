"""Meet a wish to be away, by striking seatings out of a movement for everybody."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from movesmith.models.movement import Movement, Seating, units_at
from movesmith.models.wishes import Wish, is_away


def without_the_absent(movement: Movement, wishes: Sequence[Wish]) -> Movement:
    """Leave out the seatings of those who are away. A match that loses one half loses both."""

    def meeting(seating: Seating) -> Hashable:
        return frozenset((seating.ns, seating.ew)) if movement.shape.has_matches else seating

    lost = {
        meeting(seating)
        for seating in movement.seatings
        if any(is_away(wishes, unit, seating.round) for unit in units_at(movement, seating))
    }
    kept = [each for each in movement.seatings if meeting(each) not in lost]
    if not (lost and kept):
        return movement
    breaks = tuple(after for after in movement.breaks if after <= kept[-1].round)
    return replace(movement, seatings=tuple(kept), breaks=breaks)
