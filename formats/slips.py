"""What breaks no rule, and yet is more likely to be a slip than a design."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_low

from movesmith.models import words
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement, Seating, itineraries, numbers_at
from movesmith.models.shape import shape_of


def require_most_pairs_seated(movement: Movement) -> None:
    pairs = len(itineraries(movement))
    tables = max(Counter(each.round for each in movement.seatings).values())
    if 2 * len((shape := shape_of(movement)).seats) * tables < pairs:
        raise InputError(
            f"it has {pairs} {shape.unit}s, but at most {words.count(tables, 'table')} in play, "
            "so most would sit out. Some cards or rows are missing: give them all."
        )


def likely_slips(movement: Movement) -> Iterator[Finding]:
    yield from _odd_lengths([each for each in movement.seatings if not each.part])
    yield from _lone_seatings(movement.seatings)
    yield from _passing_tables(movement.seatings)
    yield from _passing_pairs(movement)
    yield from _lone_gap(movement)


def _odd_lengths(seatings: Sequence[Seating]) -> Iterator[Finding]:
    lengths = Counter([(s.round, s.section, s.last_board - s.first_board + 1) for s in seatings])
    usual = {
        (number, section): (size, n) for (number, section, size), n in lengths.most_common()[::-1]
    }
    for each in seatings if len(lengths) > len(usual) else ():
        size, tables = usual[each.round, each.section]
        if tables > lengths[each.round, each.section, len(each.boards)]:
            told = f"{words.boards(each.boards)} is {words.count(len(each.boards), 'board')}"
            yield _slip(each, f"{told}, where the other tables play {size}")


def _lone_seatings(seatings: Sequence[Seating]) -> Iterator[Finding]:
    busy = Counter([(s.round, s.section) for s in seatings])
    if 1 in busy.values() and median_low(busy.values()) > 2:
        alone = (each for each in seatings if busy[each.round, each.section] == 1)
        yield from (_slip(each, "no other table plays in this round") for each in alone)


def _passing_tables(seatings: Sequence[Seating]) -> Iterator[Finding]:
    uses = Counter([(s.section, s.table) for s in seatings])
    if 1 in uses.values() and median_low(uses.values()) > 2:
        once = (each for each in seatings if uses[each.section, each.table] == 1)
        yield from (_slip(each, "this table is used in no other round") for each in once)


def _passing_pairs(movement: Movement) -> Iterator[Finding]:
    if 1 not in map(len, itineraries(movement).values()):
        return
    seatings, shape = movement.seatings, shape_of(movement)
    plays = Counter(
        [
            (s.section, *who)
            for s in seatings
            for who in zip(shape.lines, numbers_at(s), strict=True)
        ]
    )
    if 1 in plays.values() and median_low(plays.values()) > 2:
        for each in seatings:
            for seat, line, number in zip(shape.seats, shape.lines, numbers_at(each), strict=True):
                if plays[each.section, line, number] == 1:
                    yield _slip(each, f"{seat} {number} plays in no other round")


def _lone_gap(movement: Movement) -> Iterator[Finding]:
    tables = {(each.section, each.table) for each in movement.seatings}
    may_be_a_bye = shape_of(movement).has_matches and len(movement.entrants) % 2
    if len(tables) * movement.rounds == len(movement.seatings) + 1 > 6 and not may_be_a_bye:
        for seatings in map(movement.in_round, range(1, movement.rounds + 1)):
            for section, table in (
                tables - {(e.section, e.table) for e in seatings} if seatings else ()
            ):
                gap = replace(seatings[0], section=section, table=table)
                yield _slip(gap, "nobody plays here, though every other place is filled")


def _slip(seating: Seating, what: str) -> Finding:
    section = seating.section if seating.section > 1 else None
    where = (
        f"Round {seating.round}, {f'section {section}, ' if section else ''}table {seating.table}"
    )
    message = f"{where}: {what}. Is that a slip?"
    return Finding(
        rule="warning", message=message, round=seating.round, section=section, table=seating.table
    )
