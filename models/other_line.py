"""Remembers that a pair played a round in the other line, which no schedule can show.

With two winners, every seating has an NS pair and an EW pair. If two NS pairs met by mistake, the
schedule keeps the seating as it was due, and a remark says which boards the stray pair have seen.
"""

from collections import defaultdict
from collections.abc import Iterator

from movesmith.models.movement import Finding, Movement, Seating, deals_of, itineraries
from movesmith.models.shape import Unit

OTHER_LINE = "other-line"  # the rule of such a remark


def remarks_on_lines(movement: Movement) -> tuple[Finding, ...]:
    return tuple(each for each in movement.remarks if each.rule == OTHER_LINE)


def seats_in_the_other_line(movement: Movement) -> Iterator[tuple[Unit, Seating]]:
    """Yield each pair who strayed, with the seating whose boards they played."""
    for remark in remarks_on_lines(movement):
        for seating in movement.in_round(remark.round or 0):
            if (seating.section, seating.table) != (remark.section or 1, remark.table):
                continue
            for pair in itineraries(movement):
                is_there = movement.event.crossover or pair.section == seating.section
                if is_there and str(pair) == remark.pair:
                    yield pair, seating


def deals_seen_in_the_other_line(movement: Movement) -> dict[Unit, set[int]]:
    """Return the deals that pairs have seen besides those of their own seatings."""
    seen: dict[Unit, set[int]] = defaultdict(set)
    for pair, seating in seats_in_the_other_line(movement):
        seen[pair].update(deals_of(seating))
    return seen
