"""Mend a movement by changing one heading: a card or a round that bears another's number."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from movesmith.models.changes import NewHeading
from movesmith.models.movement import Movement, Seating


def reheaded(movement: Movement) -> Iterator[tuple[Movement, NewHeading]]:
    """Each way to part what stands under one heading, and give half of it a vacant number."""
    seatings = [each for each in movement.seatings if each.round > movement.history]
    doubled = Counter((each.section, each.round, each.table) for each in seatings)
    twice = [each for each in seatings if doubled[each.section, each.round, each.table] > 1]
    for of, along in ("table", "round"), ("round", "table"):
        headings = {(each.section, getattr(each, of)) for each in twice}
        if len(headings) != 1 or len(twice) < 4:
            continue
        ((section, old),) = headings
        used = {getattr(each, of) for each in movement.seatings if each.section == section}
        vacant = min(set(range(1, max(used) + 2)) - used)
        for moved in sorted(_halves(movement, twice, along), key=lambda e: _oddness(e, of, vacant)):
            rest = (each for each in movement.seatings if each not in moved)
            heading: dict[str, Any] = {of: vacant}
            mended = (*rest, *(replace(each, **heading) for each in moved))
            yield replace(movement, seatings=mended), NewHeading(of, old, vacant, moved[0])


def _halves(movement: Movement, twice: list[Seating], along: str) -> set[tuple[Seating, ...]]:
    """One card has a pair who stay, or sets that run in order; one round has EW or sets in step."""
    sets = sorted({each.first_board for each in movement.seatings})
    threads: list[Callable[[Seating], object]] = [
        lambda s: s.ns,
        lambda s: s.ew,
        lambda s: (sets.index(s.first_board) - getattr(s, along)) % len(sets),
        lambda s: (s.ew - getattr(s, along)) % movement.tables,
    ]
    places = {getattr(each, along) for each in twice}
    groups = (
        tuple(s for s in twice if thread(s) == thread(one))
        for thread in threads
        for one in twice[:2]
    )
    halves = {e for e in groups if len(e) == len({getattr(s, along) for s in e}) == len(places)}
    return halves | {tuple(s for s in twice if s not in each) for each in halves} - {()}


def _oddness(moved: tuple[Seating, ...], of: str, number: int) -> tuple[object, ...]:
    """NS usually have their table's number, and later tables and rounds have later boards."""
    later = number > getattr(moved[0], of)
    at_home = of == "table" and any(each.ns == number for each in moved)
    return not at_home, -moved[0].first_board if later else moved[0].first_board, moved
