"""Mend a movement by changing one heading: a card or a round that bears another's number."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from movesmith.models.changes import NewHeading
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement, Seating

FEWEST_DOUBLED = 4  # seatings; with fewer, one cell is more likely to be wrong than a heading

Group = tuple[Seating, ...]


def with_a_heading_changed(movement: Movement) -> Iterator[tuple[Movement, NewHeading]]:
    """Yield each way to part what stands under one heading, and give half of it a vacant number."""
    to_come = [each for each in movement.seatings if each.round > movement.history]
    times_used = Counter(map(_place, to_come))
    doubled = [each for each in to_come if times_used[_place(each)] > 1]
    if len(doubled) < FEWEST_DOUBLED:
        return
    # A table's card has a row for each round, and a round's listing has one for each table.
    for heading, row in ("table", "round"), ("round", "table"):
        suspects = {(each.section, getattr(each, heading)) for each in doubled}
        if len(suspects) > 1:
            continue
        ((section, old),) = suspects
        used = {getattr(each, heading) for each in movement.seatings if each.section == section}
        vacant = min(set(range(1, max(used) + 2)) - used)
        change: dict[str, Any] = {heading: vacant}
        halves = _halves(movement, doubled, row)
        for half in sorted(halves, key=lambda each: _oddness(each, heading, vacant)):
            seatings = [each for each in movement.seatings if each not in half]
            seatings += [replace(each, **change) for each in half]
            try:
                mended = replace(movement, seatings=tuple(seatings))
            except InputError:  # the vacant round is in another session
                continue
            yield mended, NewHeading(heading, old, vacant, half[0])


def _place(seating: Seating) -> tuple[int, ...]:
    return seating.section, seating.round, seating.table, seating.part


def _halves(movement: Movement, doubled: list[Seating], row: str) -> set[Group]:
    """Return the groups that might be one card, or one round, with a seating in each row.

    A card has a pair who stay, or sets that run in order. A round has EW or sets in step.
    """
    sets = sorted({each.first_board for each in movement.seatings})
    things_in_common: list[Callable[[Seating], object]] = [
        lambda seating: (seating.ns, seating.ns_pair),
        lambda seating: (seating.ew, seating.ew_pair),
        lambda seating: (sets.index(seating.first_board) - getattr(seating, row)) % len(sets),
        lambda seating: (seating.ew - getattr(seating, row)) % movement.tables,
    ]
    rows = sorted({getattr(each, row) for each in doubled})
    halves = set()
    for thing in things_in_common:
        for first in doubled[:2]:
            group = tuple(each for each in doubled if thing(each) == thing(first))
            if sorted(getattr(each, row) for each in group) == rows:
                halves.add(group)
                halves.add(tuple(each for each in doubled if each not in group))
    return halves - {()}


def _oddness(half: Group, heading: str, number: int) -> tuple[object, ...]:
    """Return a key that puts first the half which most likely has this number.

    NS usually have their table's number, and later tables and rounds have later boards.
    """
    is_at_home = heading == "table" and any(each.ns == number for each in half)
    is_later = number > getattr(half[0], heading)
    return not is_at_home, -half[0].first_board if is_later else half[0].first_board, half
