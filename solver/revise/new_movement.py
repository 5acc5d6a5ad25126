"""Make the revised movement, from the old one and the new seatings."""

from collections.abc import Collection
from dataclasses import replace

from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.entrants import Entrant
from movesmith.models.movement import Movement, Seating, units_at, units_of, with_changes


def with_new_seatings(
    old: Movement, seatings: Collection[Seating], newcomers: Collection[Entrant] = ()
) -> Movement:
    """Return a movement of these seatings, without whatever was true only of the old ones.

    Its entrants are those who have a seat.
    """
    last_round = max(each.round for each in seatings)
    seated = {unit for seating in seatings for unit in units_at(old, seating)}
    entrants = (*old.entrants, *newcomers)
    starts_the_same = _first_boards(seatings) == _first_boards(old.seatings)
    return with_changes(
        old,
        # It is no longer of its family, whose name is kept only if that allows its rematches.
        family=old.family if old.family in ALLOWED_BY_FAMILY else None,
        entrants=tuple(each for each in entrants if seated.intersection(units_of(old, each))),
        seatings=tuple(seatings),
        breaks=tuple(after for after in old.breaks if after < last_round),
        set_out=old.set_out if starts_the_same else (),
        remarks=(),
        amendment=None,
    )


def with_resting(movement: Movement, resting: list[Entrant]) -> Movement:
    """Return the movement with just these entrants marked as sitting out the rest."""
    if resting == [each for each in movement.entrants if each.sits_out_the_rest]:
        return movement
    entrants = (replace(each, sits_out_the_rest=each in resting) for each in movement.entrants)
    return with_changes(movement, entrants=tuple(entrants))


def _first_boards(seatings: Collection[Seating]) -> set[tuple[int, int, range]]:
    return {(each.section, each.table, each.boards) for each in seatings if each.round == 1}
