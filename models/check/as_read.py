"""Say what a schedule is in a few sentences, which a director can compare with the printed page.

A verdict is only as good as the reading of the file, so every report carries these.
"""

from collections.abc import Iterator, Sequence

from movesmith.models.check.facts import Facts
from movesmith.models.movement import Movement, Seating, has_sections, numbers_at
from movesmith.models.round_names import round_in_full
from movesmith.models.shape import shape_of
from movesmith.models.words import capital, count, span

MOST_TABLES_SHOWN = 30
SHORTEST_RUN = 3  # of numbers that are written as a range
SHORTEST_RUN_OF_SETS = 6


def readers_remarks(movement: Movement) -> list[str]:
    """Return what the reader said of the file, such as which format it is and which lines."""
    return [remark.message for remark in movement.remarks if remark.rule == "read"]


def size_sentence(facts: Facts) -> str:
    """Return a sentence such as 'It has 14 pairs at 7 tables, for 6 rounds of 4 boards.'"""
    entrants = count(facts.entrants, shape_of(facts).entrant)
    lengths = [length for length in facts.boards_per_round if length]
    boards = count(max(lengths), "board")
    if min(lengths) < max(lengths):
        boards = f"{min(lengths)} to {boards}"
    tables, rounds = count(facts.tables, "table"), count(facts.rounds, "round")
    return f"It has {entrants} at {tables}, for {rounds} of {boards}."


def first_rounds(movement: Movement) -> Iterator[tuple[str, str]]:
    """Yield a label and a sentence for each of the first two rounds in which anything is played."""
    shown = 0
    for number in range(1, movement.rounds + 1):
        if seatings := movement.in_round(number):
            yield capital(round_in_full(movement, number)), _round_in_words(movement, seatings)
            shown += 1
        if shown == 2:
            return


def _round_in_words(movement: Movement, seatings: Sequence[Seating]) -> str:
    """Return a sentence such as 'Tables 1-3 have NS 1-3; EW 3, 1, 2; and boards 3-4, 5-6, 1-2.'"""
    section = seatings[0].section
    shown = [each for each in seatings if each.section == section][:MOST_TABLES_SHOWN]
    columns = zip(*map(_numbers_on_cards, shown), strict=True)
    by_seat = zip(movement.shape.seats, columns, strict=True)
    people = "; ".join(f"{seat} {_in_order(numbers)}" for seat, numbers in by_seat)
    sets = [(each.first_board, each.last_board) for each in shown]
    if len(shown) > 1 and len(set(sets)) == 1:
        boards = f"all have boards {span(*sets[0])}"
    else:
        boards = f"boards {_sets_in_order(sets)}"
    tables = _in_order([each.table for each in shown])
    where = f" of section {section}" if has_sections(movement) else ""
    if len(shown) == 1:
        return f"Table {tables}{where} has {people}; and {boards}."
    return f"Tables {tables}{where} have {people}; and {boards}."


def _numbers_on_cards(seating: Seating) -> tuple[int, ...]:
    if seating.ns_pair:  # The third pair of team 2, in teams of eight, is pair 23.
        return 10 * seating.ns + seating.ns_pair, 10 * seating.ew + seating.ew_pair
    return numbers_at(seating)


def _in_order(numbers: Sequence[int]) -> str:
    """Return the numbers as they come, with runs shortened, such as '3-7, 1, 2'."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    parts: list[str] = []
    for run in runs:
        if len(run) >= SHORTEST_RUN:
            parts.append(span(run[0], run[-1]))
        else:
            parts += map(str, run)
    return ", ".join(parts)


def _sets_in_order(sets: Sequence[tuple[int, int]]) -> str:
    """Return the sets as they come, with long runs shortened, such as '3-4, 5-6 ... 25-26, 1-2'."""
    runs: list[list[str]] = []
    next_in_run = None
    for first, last in sets:
        if (first, last) != next_in_run:
            runs.append([])
        runs[-1].append(span(first, last))
        next_in_run = last + 1, 2 * last - first + 1
    parts = []
    for run in runs:
        if len(run) >= SHORTEST_RUN_OF_SETS:
            parts.append(f"{run[0]}, {run[1]} ... {run[-1]}")
        else:
            parts += run
    return ", ".join(parts)


def what_was_read(movement: Movement, facts: Facts) -> tuple[str, ...]:
    """Return the reader's remarks, the size, and the first two rounds."""
    rounds = (f"{label}: {sentence}" for label, sentence in first_rounds(movement))
    return *readers_remarks(movement), size_sentence(facts), *rounds
