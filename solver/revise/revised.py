"""What repair and re-planning both do first and last."""

import re
from collections.abc import Collection

from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.entrants import Entrant
from movesmith.models.movement import Movement, Seating, units_at, with_changes


def name_after(old: Movement, played: int) -> str:
    at_first = re.sub(r", re-planned after round \d+", "", old.name)
    return f"{at_first or 'Movement'}, re-planned after round {played}"


def revised(
    old: Movement, seatings: Collection[Seating], entrants: Collection[Entrant] = ()
) -> Movement:
    """With only the entrants who have a seat, and without what was true only of the old one."""
    last = max(each.round for each in seatings)
    seated = {
        (pair.section, pair.line if old.winners == 2 else None, pair.number)
        for seating in seatings
        for pair in units_at(old, seating)
    }

    def opening(of: Collection[Seating]) -> set[tuple[int, int, range]]:
        return {(each.section, each.table, each.boards) for each in of if each.round == 1}

    return with_changes(
        old,
        family=old.family
        if old.family in ALLOWED_BY_FAMILY
        else None,  # which allows its rematches
        entrants=tuple(
            e for e in (*old.entrants, *entrants) if (e.section, e.direction, e.number) in seated
        ),
        seatings=tuple(seatings),
        breaks=tuple(after for after in old.breaks if after < last),
        set_out=old.set_out if opening(seatings) == opening(old.seatings) else (),
        remarks=(),
        amendment=None,
    )
