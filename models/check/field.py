"""Finds whether the entrants make one field, or fall into groups that never meet."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

from movesmith.models.entrants import Entrant
from movesmith.models.movement import Movement, field_of, once_per_movement, opponents_at
from movesmith.models.shape import DIRECTIONS

Member = TypeVar("Member", bound=Hashable)


def connected_groups(meetings: Iterable[tuple[Member, Member]]) -> list[set[Member]]:
    """Return the groups within which a chain of meetings leads from anybody to anybody else."""
    groups: dict[Member, set[Member]] = {}
    for one, other in meetings:
        ours = groups.setdefault(one, {one})
        theirs = groups.setdefault(other, {other})
        if ours is not theirs:
            ours |= theirs
            groups.update(dict.fromkeys(theirs, ours))
    # The members of a group all have the very same set.
    return list({id(each): each for each in groups.values()}.values())


@once_per_movement
def who_meets(movement: Movement) -> set[tuple[int, int, int]]:
    """Return each meeting that is scored, as the section, the NS number and the EW number."""
    scored = (each for each in movement.seatings if not each.void)
    return {(field_of(movement, each), *two) for each in scored for two in opponents_at(each)}


@once_per_movement
def fields(movement: Movement) -> list[list[Entrant]]:
    """Return the separate groups of those who play, in order. No group is in two sections."""
    ns, ew = DIRECTIONS if movement.winners == 2 else (None, None)
    groups = connected_groups(
        ((section, ns, a), (section, ew, b)) for section, a, b in who_meets(movement)
    )
    found = (
        [each for each in movement.entrants if (each.section, each.direction, each.number) in group]
        for group in groups
    )
    return sorted(found, key=lambda group: movement.entrants.index(group[0]))


def is_split(movement: Movement) -> bool:
    """Return whether the field is split, other than into its sections."""
    groups = fields(movement)
    return len(groups) > len({group[0].section for group in groups})
