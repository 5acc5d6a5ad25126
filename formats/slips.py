"""Find what breaks no rule, and yet is more likely to be a slip of the pen than a design."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from statistics import median_low

from movesmith.models import words
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement, Seating, field_of, itineraries, numbers_at
from movesmith.models.round_names import round_in_full


def require_most_pairs_seated(movement: Movement) -> None:
    """Refuse a schedule in which most would always sit out, since only part of it was given."""
    shape = movement.shape
    pairs = len(itineraries(movement))
    tables = max(Counter(each.round for each in movement.seatings).values())
    if 2 * len(shape.seats) * tables < pairs:
        raise InputError(
            f"it has {pairs} {shape.unit}s, but at most {words.count(tables, 'table')} in play, "
            "so most would sit out. Some cards or rows are missing: give them all."
        )


def likely_slips(movement: Movement) -> Iterator[Finding]:
    """Yield a warning at each seating that is unlike the rest.

    A re-planned evening has none, since those who leave or come late make it uneven in these ways.
    """
    if movement.history:
        return
    yield from _odd_lengths(movement)
    yield from _rounds_with_one_table(movement)
    yield from _tables_used_once(movement)
    yield from _pairs_that_play_once(movement)
    yield from _single_empty_place(movement)


def _odd_lengths(movement: Movement) -> Iterator[Finding]:
    """Yield each seating that has more or fewer boards than most tables have in its round."""
    seatings = [each for each in movement.seatings if not each.part]
    tables_playing = Counter(
        [(each.round, each.section, each.last_board - each.first_board + 1) for each in seatings]
    )
    usual_lengths: dict[tuple[int, int], int] = {}
    for (round_number, section, length), _ in tables_playing.most_common():
        usual_lengths.setdefault((round_number, section), length)
    if len(tables_playing) == len(usual_lengths):
        return
    for each in seatings:
        usual, own = usual_lengths[each.round, each.section], len(each.boards)
        with_usual = tables_playing[each.round, each.section, usual]
        if tables_playing[each.round, each.section, own] < with_usual:
            what = f"{words.boards(each.boards)} is {words.count(own, 'board')}"
            yield _slip(movement, each, f"{what}, where the other tables play {usual}")


def _has_a_rare_one(counts: Collection[int]) -> bool:
    """Say whether something comes only once, where most things come three times or more."""
    return 1 in counts and median_low(counts) > 2


def _rounds_with_one_table(movement: Movement) -> Iterator[Finding]:
    seatings = movement.seatings
    tables = Counter([(each.round, each.section) for each in seatings])
    if _has_a_rare_one(tables.values()):
        for each in seatings:
            if tables[each.round, each.section] == 1:
                yield _slip(movement, each, "no other table plays in this round")


def _tables_used_once(movement: Movement) -> Iterator[Finding]:
    seatings = movement.seatings
    uses = Counter([(each.section, each.table) for each in seatings])
    if _has_a_rare_one(uses.values()):
        for each in seatings:
            if uses[each.section, each.table] == 1:
                yield _slip(movement, each, "this table is used in no other round")


def _pairs_that_play_once(movement: Movement) -> Iterator[Finding]:
    if 1 not in map(len, itineraries(movement).values()):
        return
    shape = movement.shape
    plays: Counter[tuple[int, str, int]] = Counter()
    for each in movement.seatings:
        for line, number in zip(shape.lines, numbers_at(each), strict=True):
            plays[field_of(movement, each), line, number] += 1
    if _has_a_rare_one(plays.values()):
        for each in movement.seatings:
            for seat, line, number in zip(shape.seats, shape.lines, numbers_at(each), strict=True):
                if plays[field_of(movement, each), line, number] == 1:
                    yield _slip(movement, each, f"{seat} {number} plays in no other round")


def _single_empty_place(movement: Movement) -> Iterator[Finding]:
    """Yield the one table and round at which nobody plays, if there is just one."""
    tables = {(each.section, each.table) for each in movement.seatings}
    places = len(tables) * movement.rounds
    may_be_a_bye = movement.shape.has_matches and len(movement.entrants) % 2 == 1
    if places != len(movement.seatings) + 1 or places <= 6 or may_be_a_bye:
        return
    for round_number in range(1, movement.rounds + 1):
        seatings = movement.in_round(round_number)
        if not seatings:
            continue
        for section, table in tables - {(each.section, each.table) for each in seatings}:
            empty = replace(seatings[0], section=section, table=table)
            yield _slip(movement, empty, "nobody plays here, though every other place is filled")


def _slip(movement: Movement, seating: Seating, what: str) -> Finding:
    section = seating.section if seating.section > 1 else None
    in_section = f"section {section}, " if section else ""
    when = words.capital(round_in_full(movement, seating.round))
    message = f"{when}, {in_section}table {seating.table}: {what}. Is that a slip?"
    return Finding(
        rule="warning", message=message, round=seating.round, section=section, table=seating.table
    )
