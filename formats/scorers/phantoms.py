"""Add and remove the phantom, an absent pair with which scoring programs fill an odd field."""

from collections import Counter
from typing import NamedTuple

from movesmith.formats.remarks import assumption
from movesmith.models.movement import Finding, Movement, Seating
from movesmith.models.shape import Unit


class FullField(NamedTuple):
    """A FullField is what must be added to an odd field so that nobody seems to sit out."""

    tables: int
    phantom: Unit | None
    sit_outs: dict[tuple[int, int], tuple[int, int]]  # NS and EW, by round and table


def places_when_full(pairs_in_lines: list[int]) -> int:
    """Return how many pairs each line of numbers has, once the field is full."""
    if len(pairs_in_lines) > 1:
        return max(pairs_in_lines)
    (pairs,) = pairs_in_lines
    return pairs + pairs % 2


def fill_field(movement: Movement) -> FullField:
    """Choose a phantom for an odd field, and have each sit-out meet it at a table not in use."""
    shape = movement.shape
    everybody = [Unit(1, each.direction or "", each.number) for each in movement.entrants]
    pairs_in_line = Counter(each.line for each in everybody)
    places = places_when_full(list(pairs_in_line.values()))
    short_line = min(shape.lines, key=lambda line: pairs_in_line[line])
    if shape.per_table != 2 or pairs_in_line[short_line] == places:
        return FullField(movement.tables, None, {})

    taken = {each.number for each in everybody if each.line == short_line}
    phantom = Unit(1, short_line, max(set(range(1, places + 1)) - taken))
    tables = max(movement.tables, places * len(pairs_in_line) // 2)
    ns_line, ew_line = shape.lines
    sit_outs = {}
    for round_number in range(1, movement.rounds + 1):
        seatings = movement.in_round(round_number)
        seated = {(ns_line, each.ns) for each in seatings}
        seated |= {(ew_line, each.ew) for each in seatings}
        idle = [each.number for each in everybody if (each.line, each.number) not in seated]
        free_tables = set(range(1, tables + 1)) - {each.table for each in seatings}
        if len(idle) == len(free_tables) == 1:
            pairs = (phantom.number, idle[0]) if short_line == "NS" else (idle[0], phantom.number)
            sit_outs[round_number, free_tables.pop()] = pairs
    return FullField(tables, phantom, sit_outs)


def remove_phantom(
    seatings: list[Seating], phantom: Unit, source: str
) -> tuple[list[Seating], Finding]:
    """Return the seatings without the phantom's, and a remark that `source` named it."""

    def has_phantom(seating: Seating) -> bool:
        if seating.section != phantom.section:
            return False
        as_ns = seating.ns == phantom.number and phantom.line != "EW"
        as_ew = seating.ew == phantom.number and phantom.line != "NS"
        return as_ns or as_ew

    kept = [each for each in seatings if not has_phantom(each)]
    return kept, assumption(f"{source} names {phantom} as missing, so its opponents sit out.")
