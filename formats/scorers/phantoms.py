"""Scoring programs want pairs numbered from 1, and an odd field filled up with a phantom."""

from collections import Counter
from typing import NamedTuple

from movesmith.formats.remarks import assumption
from movesmith.models.movement import Finding, Movement, Seating, numbers_at, reseated, with_changes
from movesmith.models.shape import Unit, shape_of
from movesmith.models.words import numbered


def consecutive(movement: Movement, format: str) -> tuple[Movement, list[str]]:
    """One section, numbered from 1, with a notice of any change. A phantom may keep its number."""
    shape = shape_of(movement)
    lines = ("", "") if shape.units > 1 else shape.lines
    used: dict[str, set[int]] = {line: set() for line in lines}
    for each in movement.seatings:
        for line, number in zip(lines, numbers_at(each), strict=True):
            used[line].add(number)
    places = (
        _places(list(map(len, used.values()))) if shape.per_table == 2 and format != "ASC" else 0
    )
    new, notices = {}, []
    for line, numbers in used.items():
        keeps = max(numbers) <= max(len(numbers), places)
        new[line] = {old: old if keeps else n for n, old in enumerate(sorted(numbers), 1)}
        if moved := {old: n for old, n in new[line].items() if old != n}:
            noun = f"{line} {shape.entrant}".strip()
            notices.append(
                f"{format} needs consecutive numbers from 1, so {numbered(noun, moved)} "
                f"{'are' if len(moved) > 1 else 'is'} written as {numbered(noun, moved.values())}."
            )
    if not notices:
        return movement, []
    seatings = (
        reseated(s, (new[line][n] for line, n in zip(lines, numbers_at(s), strict=True)))
        for s in movement.seatings
    )
    return with_changes(movement, seatings=tuple(seatings), entrants=()), notices


def _places(lines: list[int]) -> int:
    """How many pairs each line of numbers has, once the field is full."""
    return max(lines) if len(lines) > 1 else lines[0] + lines[0] % 2


class Filling(NamedTuple):
    """An odd field as a full one."""

    tables: int
    phantom: Unit | None
    sit_outs: dict[tuple[int, int], tuple[int, int]]  # NS and EW, by round and table


def filled(movement: Movement) -> Filling:
    """In each round, whoever sits out meets the phantom at a table that is not in use."""
    shape = shape_of(movement)
    everybody = [Unit(1, each.direction or "", each.number) for each in movement.entrants]
    counts = Counter(each.line for each in everybody)
    places = _places(list(counts.values()))
    line = min(shape.lines, key=counts.__getitem__)
    if shape.per_table != 2 or counts[line] == places:
        return Filling(movement.tables, None, {})
    taken = {each.number for each in everybody if each.line == line}
    phantom = Unit(1, line, max(set(range(1, places + 1)) - taken))
    tables = max(movement.tables, places * len(counts) // 2)
    sit_outs = {}
    for number in range(1, movement.rounds + 1):
        seatings = movement.in_round(number)
        seated = {(shape.lines[0], s.ns) for s in seatings} | {
            (shape.lines[1], s.ew) for s in seatings
        }
        idle = [each.number for each in everybody if (each.line, each.number) not in seated]
        free = set(range(1, tables + 1)) - {each.table for each in seatings}
        if len(idle) == len(free) == 1:
            pairs = (phantom.number, idle[0]) if line == "NS" else (idle[0], phantom.number)
            sit_outs[number, free.pop()] = pairs
    return Filling(tables, phantom, sit_outs)


def without(seatings: list[Seating], phantom: Unit, source: str) -> tuple[list[Seating], Finding]:
    seats = {"NS": ("ns",), "EW": ("ew",), "": ("ns", "ew")}[phantom.line]
    kept = [
        each
        for each in seatings
        if each.section != phantom.section or all(getattr(each, s) != phantom.number for s in seats)
    ]
    return kept, assumption(f"{source} names {phantom} as missing, so its opponents sit out.")
