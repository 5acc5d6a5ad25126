"""The Dutch ASC format: a header, then a line for each round, with one number for each pair."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from string import ascii_letters, ascii_uppercase

from movesmith.formats import sets
from movesmith.formats.build import MOST_TABLES, build_movement
from movesmith.formats.entries import Held, attempt
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption, warning
from movesmith.formats.scorers.number_lines import NumberLine, whole
from movesmith.formats.scorers.phantoms import consecutive
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.movement import Movement, Seating, numbers_at
from movesmith.models.sections import side_by_side
from movesmith.models.shape import Kind, kind_named, shape_for, shape_of
from movesmith.models.words import count

NAME = "ASC"
# What the format has no place for goes in comments after the last round.
_NOTE = re.compile(r"\W*#\s*(name|kind|boards per round|ew numbers are raised by):(.*)", re.I)


def is_header(line: NumberLine, following: NumberLine) -> bool:
    """`pairs tables rounds sets individual`, or the old `pairs rounds`, above a row."""
    cells = line.cells
    if not (all(map(str.isdecimal, cells[:5])) and following.is_row):
        return False
    if len(cells) not in (5, 6):
        return len(cells) == 2
    # EBUScore's fifth number is its rounds, and with one round its rows are three long.
    return cells[4] == "0" or (
        cells[4] == "1" and len(following.cells) > 3 and not "".join(cells[5:]).isdecimal()
    )


def read(lines: list[NumberLine], hints: Hints) -> list[Held]:
    """Any further movement starts at a full header, after a gap."""
    filled = [line for line in lines if line.cells]
    starts: list[NumberLine] = []
    for index, (line, following) in enumerate(pairwise(filled)):
        another = (
            len(line.cells) == 5 != len(filled[index - 1].cells) and filled[index - 1] not in starts
        )
        if (another or not starts) and is_header(line, following):
            starts.append(line)
    position = {line.number: index for index, line in enumerate(lines)}
    cuts = [*(position[line.number] for line in starts), len(lines)]
    return [attempt("", partial(_movement, lines[a:b], hints)) for a, b in pairwise(cuts)]


def _movement(lines: list[NumberLine], hints: Hints) -> Movement:
    header, *rows = (line for line in lines if line.cells)
    notes = {m[1].lower(): m[2].strip() for line in lines if (m := _NOTE.match(line.text))}
    notes = {key: value.rstrip(',;"') if key != "name" else value for key, value in notes.items()}
    with place(f"line {header.number}"):
        pairs, tables, rounds, set_count, seats = _header(header, rows)
    size, remarks = sets.set_size(hints, rounds)
    with place("in the comments"):
        if "boards per round" in notes and not hints.boards_per_round:
            stated = whole(notes["boards per round"])
            size, remarks = require_whole("boards per round", stated, 1, LONGEST_ROUND), []
        raised = whole(notes.get("ew numbers are raised by", "0"))
    seatings = []
    for number, row in enumerate(rows[:rounds], 1):
        with place(f"line {row.number}"):
            for table, *others, last, on_set in _cells(row, tables, set_count, seats):
                seatings.append(sets.on_set(number, table, *others, last - raised, on_set, size))
    highest = max((max(*numbers_at(s), s.ew + raised) for s in seatings), default=0)
    kind: Kind = "individual" if seats == 4 else kind_named(notes.get("kind", "")) or "pairs"
    if highest > pairs:
        unit = shape_for(kind).unit
        what = f"the header says {count(pairs, unit)}, but there is a {unit} {highest}"
        remarks.append(warning(header.number, what))
    if rows[rounds:] and rows[rounds].is_row and len(rows[rounds].cells) == (seats + 1) * tables:
        what = f"this looks like a round, but is not read, as the header says only {rounds}"
        remarks.append(warning(rows[rounds].number, what))
    if seats == 2 and shape_for(hints.kind or "pairs").turning and not (raised or hints.winners):
        remarks.append(
            assumption("Read as pairs with one winner, as ASC gives each pair one number.")
        )
    name, winners = notes.get("name", ""), 2 if raised else 1
    return build_movement(seatings, hints, name=name, kind=kind, winners=winners, remarks=remarks)


def _header(header: NumberLine, rows: list[NumberLine]) -> tuple[int, int, int, int, int]:
    numbers = [whole(cell) for cell in header.cells[:5]]
    if len(numbers) == 2:
        numbers = [numbers[0], len(rows[0].cells) // 3, numbers[1], 0, 0]
    pairs, tables, rounds, set_count, individual = numbers
    require_whole("the number of pairs", pairs, 1, 2 * MOST_TABLES)
    require_whole("the number of tables", tables, 1, MOST_TABLES)
    require_whole("the number of rounds", rounds, 1, HIGHEST_ROUND)
    if (given := sum(row.is_row for row in rows)) < rounds:
        raise InputError(
            f"the header says {count(rounds, 'round')}, but has {count(given, 'row')} under it. "
            "Give one row for each round."
        )
    return pairs, tables, rounds, set_count, 4 if individual else 2


def _cells(row: NumberLine, tables: int, set_count: int, seats: int) -> Iterator[tuple[int, ...]]:
    wide, (who, nobody) = seats + 1, ("NS, EW", "0-0") if seats == 2 else ("N, S, E, W", "0 0 0 0")
    if len(row.cells) != wide * tables:
        raise InputError(
            f"this round has {len(row.cells)} cells, where {count(tables, 'table')} need "
            f"{wide * tables}. Give {who} and a set for each table, or {nobody} 0 for an empty one."
        )
    for table in range(1, tables + 1):
        *seated, on_set = row.cells[wide * (table - 1) : wide * table]
        if len(on_set) == 1 and on_set in ascii_letters:
            beyond_z = on_set.islower() and set_count > len(ascii_uppercase)
            on_set = str(ascii_uppercase.index(on_set.upper()) + 1 + 26 * beyond_z)
        if all(numbers := [*map(whole, (*seated, on_set))]):
            yield table, *numbers


def write(movement: Movement) -> bytes:
    size, numbers, _ = sets.numbering(movement, NAME)
    flat, _ = consecutive(side_by_side(movement), NAME)
    raised = _raised(flat)
    seated = sets.by_place((replace(each, ew=each.ew + raised) for each in flat.seatings), NAME)
    pairs = max(max(numbers_at(each)) for each in seated.values())
    set_count, width = max(numbers.values()), max(2, len(str(pairs)))

    shape = shape_of(movement)

    def seats(taken: Iterable[int]) -> str:
        return (" " if shape.changes_partners else "-").join(f"{each:{width}}" for each in taken)

    def cell(seating: Seating | None) -> str:
        if seating is None:
            return f"{seats([0] * len(shape.seats))} 0"
        number = numbers[seating.boards]
        on_set = ascii_uppercase[number - 1] if set_count <= len(ascii_uppercase) else number
        return f"{seats(numbers_at(seating))} {on_set}"

    lines = [
        f"{pairs} {flat.tables} {flat.rounds} {set_count} {shape.changes_partners:d}",
        *(
            " ".join(cell(seated.get((number, table))) for table in range(1, flat.tables + 1))
            for number in range(1, flat.rounds + 1)
        ),
        "",
        *([f"# name: {' '.join(movement.name.split())}"] if movement.name else []),
        f"# kind: {movement.kind}",
        f"# boards per round: {size}",
        *([f"# EW numbers are raised by: {raised}"] if raised else []),
    ]
    return "".join(f"{line}\r\n" for line in lines).encode("ascii", "replace")


def _raised(movement: Movement) -> int:
    """What must be added to the EW numbers to tell them from the NS numbers."""
    return 0 if shape_of(movement).turning else max(seating.ns for seating in movement.seatings)


def notices(movement: Movement) -> list[str]:
    size, _, found = sets.numbering(movement, NAME)
    flat = side_by_side(movement)
    if flat is not movement:
        found.append(f"{NAME} has no sections, so tables and pairs are numbered on through them.")
    flat, renumbered = consecutive(flat, NAME)
    found += renumbered
    if raised := _raised(flat):
        lacks = "separate EW numbers" if movement.winners == 2 else movement.kind
        found.append(f"{NAME} has no {lacks}: EW 1 is written as pair {raised + 1}, and so on.")
    return [
        *found,
        f"{NAME} holds the boards per round only as a comment: "
        f"tell the scoring program that it is {size}.",
    ]
