"""This is what a search for changed seats answers with, whether they hold pairs or players."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from movesmith.models.changes import NewSeating
from movesmith.models.movement import Movement, Seating
from movesmith.solver.revise.new_movement import with_new_seatings

Edits = tuple[NewSeating, ...]


class SeatRepairs(NamedTuple):
    """These are equally small ways to mend a movement, or else there are none."""

    ways: Sequence[Edits] = ()
    size: int = 0  # in changed entries: pairs, players, sets or places
    impossible: bool = False  # with the movement's own pairs, places and sets


def edits_between(
    old: Sequence[Seating], new: Mapping[int, Seating], added: Iterable[Seating] = ()
) -> Edits:
    """Return the differences. `new` has what each old seating becomes, under its index."""
    altered = [NewSeating(seating, new.get(index)) for index, seating in enumerate(old)]
    return (
        *(each for each in altered if each.old != each.new),
        *(NewSeating(None, each) for each in added),
    )


def with_edits(movement: Movement, edits: Edits) -> Movement:
    """Return the movement with those seatings changed, added or struck out."""
    seatings = Counter(movement.seatings)  # a row that was typed twice is there twice
    seatings.subtract(each.old for each in edits if each.old)
    seatings.update(each.new for each in edits if each.new)
    return with_new_seatings(movement, list(seatings.elements()))
