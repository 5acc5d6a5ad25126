"""Read and write the Dutch ASC format, which has a header and then a line for each round.

Every pair has one number. What the format has no place for goes in comments after the last round.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from string import ascii_letters, ascii_uppercase
from typing import NamedTuple

from movesmith.formats.board_sets import assume_set_size, seating_on_set
from movesmith.formats.build import MOST_TABLES, build_movement
from movesmith.formats.entries import ReadResult, try_to_read
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption, warning
from movesmith.formats.scorers.grid import by_round_and_table
from movesmith.formats.scorers.number_lines import NumberLine, cell_number
from movesmith.formats.scorers.pair_numbers import renumber_from_one
from movesmith.formats.scorers.set_numbers import number_sets
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.movement import Movement, Seating, numbers_at
from movesmith.models.sections import as_one_section
from movesmith.models.shape import Kind, kind_named, shape_for
from movesmith.models.words import count

NAME = "ASC"
LETTERS = len(ascii_uppercase)
# For example "# boards per round: 3".
_COMMENT = re.compile(
    r"\W*#\s*(name|kind|boards per round|ew numbers are raised by):(.*)", re.IGNORECASE
)


class _Header(NamedTuple):
    """A _Header is the first line of a movement."""

    pairs: int
    tables: int
    rounds: int
    sets: int
    is_individual: bool

    @property
    def cells_per_table(self) -> int:
        return 5 if self.is_individual else 3


def is_header(line: NumberLine, following: NumberLine) -> bool:
    """Say whether a line is `pairs tables rounds sets individual`, or the old `pairs rounds`."""
    cells = line.cells
    if not (all(map(str.isdecimal, cells[:5])) and following.is_row):
        return False
    if len(cells) not in (5, 6):
        return len(cells) == 2
    if cells[4] == "1":
        # EBUScore's fifth number is its rounds, and with one round its rows are three long.
        has_sixth_number = len(cells) == 6 and cells[5].isdecimal()
        return len(following.cells) > 3 and not has_sixth_number
    return cells[4] == "0"


def read(lines: list[NumberLine], hints: Hints) -> list[ReadResult]:
    """Return each movement in the lines. Any after the first must have a full header."""
    filled = [line for line in lines if line.cells]
    headers: list[NumberLine] = []
    for index, (line, following) in enumerate(pairwise(filled)):
        above = filled[index - 1]
        starts_another = len(line.cells) == 5 and len(above.cells) != 5 and above not in headers
        if (starts_another or not headers) and is_header(line, following):
            headers.append(line)
    index_of = {line.number: index for index, line in enumerate(lines)}
    starts = [index_of[header.number] for header in headers]
    return [
        try_to_read("", partial(_read_movement, lines[start:end], hints))
        for start, end in pairwise([*starts, len(lines)])
    ]


def _read_movement(lines: list[NumberLine], hints: Hints) -> Movement:
    first, *rows = (line for line in lines if line.cells)
    comments = _read_comments(lines)
    with place(f"line {first.number}"):
        header = _read_header(first, rows)
    size, remarks = assume_set_size(hints, header.rounds)
    with place("in the comments"):
        if "boards per round" in comments and not hints.boards_per_round:
            stated = cell_number(comments["boards per round"])
            size = require_whole("boards per round", stated, 1, LONGEST_ROUND)
            remarks = []
        ew_offset = cell_number(comments.get("ew numbers are raised by", "0"))

    seatings = []
    for round_number, row in enumerate(rows[: header.rounds], 1):
        with place(f"line {row.number}"):
            for table, seated, set_number in _read_round(row, header):
                seated[-1] -= ew_offset
                seatings.append(seating_on_set(round_number, table, seated, set_number, size))

    kind: Kind = "individual"
    if not header.is_individual:
        kind = kind_named(comments.get("kind", "")) or "pairs"
    highest = max((max(*numbers_at(each), each.ew + ew_offset) for each in seatings), default=0)
    if highest > header.pairs:
        unit = shape_for(kind).unit
        what = f"the header says {count(header.pairs, unit)}, but there is a {unit} {highest}"
        remarks.append(warning(first.number, what))
    if len(rows) > header.rounds:
        extra = rows[header.rounds]
        if extra.is_row and len(extra.cells) == header.cells_per_table * header.tables:
            what = "this looks like a round, but is not read, as the header says only"
            remarks.append(warning(extra.number, f"{what} {header.rounds}"))
    may_have_one_winner = (
        not header.is_individual and shape_for(hints.kind or "pairs").sits_either_way
    )
    if may_have_one_winner and not (ew_offset or hints.winners):
        note = "Read as pairs with one winner, as ASC gives each pair one number."
        remarks.append(assumption(note))
    name = comments.get("name", "")
    winners = 2 if ew_offset else 1
    return build_movement(seatings, hints, name=name, kind=kind, winners=winners, remarks=remarks)


def _read_comments(lines: list[NumberLine]) -> dict[str, str]:
    comments = {}
    for line in lines:
        if match := _COMMENT.match(line.text):
            key, value = match[1].lower(), match[2].strip()
            # A spreadsheet may have added empty cells and quotes.
            comments[key] = value if key == "name" else value.rstrip(',;"')
    return comments


def _read_header(line: NumberLine, rows: list[NumberLine]) -> _Header:
    numbers = [cell_number(cell) for cell in line.cells[:5]]
    if len(numbers) == 2:
        pairs, rounds = numbers
        header = _Header(pairs, len(rows[0].cells) // 3, rounds, sets=0, is_individual=False)
    else:
        pairs, tables, rounds, sets, individual = numbers
        header = _Header(pairs, tables, rounds, sets, is_individual=bool(individual))
    require_whole("the number of pairs", header.pairs, 1, 2 * MOST_TABLES)
    require_whole("the number of tables", header.tables, 1, MOST_TABLES)
    require_whole("the number of rounds", header.rounds, 1, HIGHEST_ROUND)
    given = sum(row.is_row for row in rows)
    if given < rounds:
        raise InputError(
            f"the header says {count(rounds, 'round')}, but has {count(given, 'row')} under it. "
            "Give one row for each round."
        )
    return header


def _read_round(row: NumberLine, header: _Header) -> Iterator[tuple[int, list[int], int]]:
    """Yield each table that is in play, with who sits there and its set."""
    width = header.cells_per_table
    if len(row.cells) != width * header.tables:
        seats = "N, S, E, W" if header.is_individual else "NS, EW"
        nobody = "0 0 0 0" if header.is_individual else "0-0"
        raise InputError(
            f"this round has {len(row.cells)} cells, where {count(header.tables, 'table')} need "
            f"{width * header.tables}. Give {seats} and a set for each table, or {nobody} 0 for "
            "an empty one."
        )
    for table in range(1, header.tables + 1):
        *seat_cells, set_cell = row.cells[width * (table - 1) : width * table]
        seated = [cell_number(cell) for cell in seat_cells]
        set_number = _read_set(set_cell, header.sets)
        if all(seated) and set_number:
            yield table, seated, set_number


def _read_set(cell: str, sets: int) -> int:
    """Return the number of a set. Where there are over 26 sets, small letters follow Z."""
    if len(cell) != 1 or cell not in ascii_letters:
        return cell_number(cell)
    number = ascii_uppercase.index(cell.upper()) + 1
    if cell.islower() and sets > LETTERS:
        number += LETTERS
    return number


def write(movement: Movement) -> bytes:
    """Return the file, with all sections as one, and EW numbered on from NS where they must be."""
    sets = number_sets(movement, NAME)
    one_section, _ = renumber_from_one(as_one_section(movement), NAME, has_phantoms=False)
    ew_offset = _ew_offset(one_section)
    seatings = (replace(each, ew=each.ew + ew_offset) for each in one_section.seatings)
    grid = by_round_and_table(seatings, NAME)
    pairs = max(max(numbers_at(each)) for each in grid.values())
    shape = movement.shape
    digits = max(2, len(str(pairs)))
    divider = " " if shape.changes_partners else "-"
    has_lettered_sets = sets.highest <= LETTERS

    def cell(seating: Seating | None) -> str:
        seated = (0,) * len(shape.seats)
        set_name = "0"
        if seating:
            seated = numbers_at(seating)
            number = sets.numbers[seating.boards]
            set_name = ascii_uppercase[number - 1] if has_lettered_sets else str(number)
        return divider.join(f"{each:{digits}}" for each in seated) + f" {set_name}"

    tables, rounds = one_section.tables, one_section.rounds
    individual = 1 if shape.changes_partners else 0
    lines = [f"{pairs} {tables} {rounds} {sets.highest} {individual}"]
    for round_number in range(1, rounds + 1):
        cells = (cell(grid.get((round_number, table))) for table in range(1, tables + 1))
        lines.append(" ".join(cells))
    lines.append("")
    if movement.name:
        lines.append(f"# name: {' '.join(movement.name.split())}")
    lines.append(f"# kind: {movement.kind}")
    lines.append(f"# boards per round: {sets.size}")
    if ew_offset:
        lines.append(f"# EW numbers are raised by: {ew_offset}")
    return "".join(f"{line}\r\n" for line in lines).encode("ascii", "replace")


def _ew_offset(movement: Movement) -> int:
    """Return what must be added to the EW numbers to tell them from the NS numbers."""
    return 0 if movement.shape.sits_either_way else max(seating.ns for seating in movement.seatings)


def notices(movement: Movement) -> list[str]:
    """Return what writing changes in the movement, and what to tell the scoring program."""
    sets = number_sets(movement, NAME)
    messages = list(sets.notices)
    one_section = as_one_section(movement)
    if one_section is not movement:
        messages.append(
            f"{NAME} has no sections, so tables and pairs are numbered on through them."
        )
    one_section, renumbered = renumber_from_one(one_section, NAME, has_phantoms=False)
    messages += renumbered
    if ew_offset := _ew_offset(one_section):
        lacks = "separate EW numbers" if movement.winners == 2 else movement.kind
        messages.append(
            f"{NAME} has no {lacks}: EW 1 is written as pair {ew_offset + 1}, and so on."
        )
    messages.append(
        f"{NAME} holds the boards per round only as a comment: "
        f"tell the scoring program that it is {sets.size}."
    )
    return messages
