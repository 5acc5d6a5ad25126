"""Read and write the Dutch ASC format, which has a header and then a line for each round.

Every pair has one number. What the format has no place for goes in comments after the last round.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile
from string import ascii_letters, ascii_uppercase
from typing import NamedTuple

from movesmith.formats.board_sets import assume_set_size, seating_on_set
from movesmith.formats.build import build_movement
from movesmith.formats.entries import ReadResult, try_to_read
from movesmith.formats.hints import Hints
from movesmith.formats.lines import lines_in_words, without_decimals
from movesmith.formats.remarks import assumption, warning, what_was_read
from movesmith.formats.scorers.grid import by_round_and_table
from movesmith.formats.scorers.number_lines import (
    Fit,
    NumberLine,
    cell_number,
    require_only_notes,
    usual_width,
)
from movesmith.formats.scorers.pair_numbers import names_by_number, renumber_from_one
from movesmith.formats.scorers.set_numbers import number_sets
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND, MOST_TABLES
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Seating, numbers_at
from movesmith.models.sections import as_one_section
from movesmith.models.shape import KINDS, Kind, kind_named, shape_for
from movesmith.models.words import count, listed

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


def is_header(line: NumberLine) -> bool:
    """Say whether a line may be `pairs tables rounds sets individual`, or just `pairs rounds`."""
    cells = line.cells
    if not all(cell.isdecimal() and len(cell) < 18 for cell in cells[:5]):
        return False
    if len(cells) not in (5, 6):
        return len(cells) == 2
    if cells[4] == "1":  # EBUScore's fifth number is its rounds, and it may have a sixth.
        return len(cells) == 5 or not cells[5].isdecimal()
    return cells[4] == "0"


def fit(line: NumberLine, rows: list[NumberLine]) -> Fit:
    """Say how well the rows that come straight after a line fit it, if it is an ASC header."""
    if not is_header(line):
        return Fit.NOT_AT_ALL
    header = _header_of(line, rows)
    width = usual_width(rows[: max(header.rounds, 1)])
    rounds = list(takewhile(lambda row: len(row.cells) == width or not is_header(row), rows))
    has_every_round = len(rounds) == header.rounds
    has_every_table = width == header.cells_per_table * header.tables
    if has_every_round and has_every_table and _fits_its_counts(header, rounds):
        return Fit.EXACTLY
    if line.is_all_numbers and width == len(line.cells):  # It may be the first row of a card.
        return Fit.NOT_AT_ALL
    if len(line.cells) == 2:  # which says too little for the width alone to count
        fills_the_tables = header.tables > 1 and abs(header.pairs - 2 * header.tables) < 3
        is_near = has_every_table and (has_every_round or fills_the_tables)
    elif header.is_individual and width == 3:  # This is an EBUScore entry of one round.
        is_near = False
    else:
        is_near = has_every_round or has_every_table
    return Fit.NEARLY if is_near else Fit.NOT_AT_ALL


def _fits_its_counts(header: _Header, rows: list[NumberLine]) -> bool:
    """Say whether the rows can be read, and have just the pairs and sets that the header counts."""
    try:
        tables = [table for row in rows for table in _read_round(row, header)]
    except InputError:
        return False
    highest_pair = max((max(seated) for _, seated, _ in tables), default=-1)
    highest_set = max((set_number for _, _, set_number in tables), default=-1)
    return highest_pair == header.pairs and header.sets in (0, highest_set)


def read(lines: list[NumberLine], hints: Hints) -> list[ReadResult]:
    """Return each movement in the lines. Any after the first must have a full header."""
    filled = [line for line in lines if line.cells]
    headers: list[NumberLine] = []
    for index, (line, following) in enumerate(pairwise(filled)):
        if not (is_header(line) and following.is_row):
            continue
        if not headers:
            rows = filled[index + 1 : index + 2 + HIGHEST_ROUND]
            if fit(line, list(takewhile(lambda row: row.is_row, rows))) is not Fit.NOT_AT_ALL:
                headers.append(line)
            continue
        above = filled[index - 1]
        is_full = len(line.cells) == 5 or not line.is_all_numbers
        if is_full and len(above.cells) != len(line.cells) and above is not headers[-1]:
            headers.append(line)
    index_of = {line.number: index for index, line in enumerate(lines)}
    starts = [0, *(index_of[header.number] for header in headers[1:])]
    return [
        try_to_read("", partial(_read_movement, header, lines[start:end], hints))
        for header, (start, end) in zip(headers, pairwise([*starts, len(lines)]), strict=False)
    ]


def _read_movement(first: NumberLine, lines: list[NumberLine], hints: Hints) -> Movement:
    """Read the movement whose header is `first`. The lines include any that come before that."""
    above = [line for line in lines if line.cells and line.number < first.number]
    below = [line for line in lines if line.cells and line.number > first.number]
    with place(f"line {first.number}"):
        header = _read_header(first, below)
    rows, notes = below[: header.rounds], below[header.rounds :]
    require_only_notes([line for line in above if line.could_be_seatings], "above the header")
    require_only_notes(notes, f"after the {count(header.rounds, 'round')} that the header gives")

    comments = _read_comments(lines)
    size, remarks = assume_set_size(hints, header.rounds)
    with place("in the comments"):
        if "boards per round" in comments and not hints.boards_per_round:
            stated = cell_number(comments["boards per round"])
            size = require_whole("boards per round", stated, 1, LONGEST_ROUND)
            remarks = []
        ew_offset = cell_number(comments.get("ew numbers are raised by", "0"))
        kind = _kind_of(header, comments, hints)

    seatings = []
    for round_number, row in enumerate(rows, 1):
        with place(f"line {row.number}"):
            for table, seated, set_number in _read_round(row, header):
                seated[-1] -= ew_offset
                seatings.append(seating_on_set(round_number, table, seated, set_number, size))

    highest = max((max(*numbers_at(each), each.ew + ew_offset) for each in seatings), default=0)
    if highest < header.pairs:
        unit = shape_for(kind).unit
        what = f"the header says {count(header.pairs, unit)}, but none is above {highest}"
        remarks.append(warning(first.number, what))
    may_have_one_winner = (
        not header.is_individual and shape_for(hints.kind or "pairs").sits_either_way
    )
    if may_have_one_winner and not (ew_offset or hints.winners):
        note = "Read as pairs with one winner, as ASC gives each pair one number."
        remarks.append(assumption(note))
    about = f"An ASC file, with a line for each round, on lines {first.number}-{rows[-1].number}."
    if notes:
        about += f" The text on {lines_in_words(each.number for each in notes)} is only a note."
    remarks.append(what_was_read(about))
    name = comments.get("name", "")
    winners = 2 if ew_offset else 1
    return build_movement(seatings, hints, name=name, kind=kind, winners=winners, remarks=remarks)


def _kind_of(header: _Header, comments: dict[str, str], hints: Hints) -> Kind:
    if "kind" not in comments:
        if "ew numbers are raised by" in comments and not (hints.kind or hints.winners):
            template = "EW numbers are raised for teams and for pairs alike. Say which with {kind}."
            raise InputError(say(template))
        return "individual" if header.is_individual else "pairs"
    kind = kind_named(comments["kind"])
    if not kind:
        raise InputError(f"the kind must be {listed(KINDS, 'or')}, not {comments['kind']!r:.40}.")
    if (kind == "individual") != header.is_individual:
        raise InputError(f"the kind is {kind}, unlike the header's fifth number. Mend one of them.")
    return kind


def _read_comments(lines: list[NumberLine]) -> dict[str, str]:
    comments: dict[str, str] = {}
    for line in lines:
        if match := _COMMENT.match(line.text.replace("\N{NO-BREAK SPACE}", " ")):
            key, value = match[1].lower(), match[2].strip()
            if key != "name":  # A spreadsheet may have added empty cells and quotes.
                value = without_decimals(value.rstrip(',;"'))
            if comments.setdefault(key, value) != value and key != "name":
                raise InputError(
                    f"line {line.number}: an earlier comment gives {key!r} as "
                    f"{comments[key]!r:.40}. Remove one of the two."
                )
        elif "#" in line.text:
            _require_unlike_ours(line)
    return comments


def _require_unlike_ours(line: NumberLine) -> None:
    """Refuse a comment that is one of ours but for a word, since a default would take its place."""
    key, colon, _ = line.text.partition("#")[2].lower().partition(":")
    for ours in "boards per round", "EW numbers are raised by":
        if colon and len(set(ours.lower().split()) - set(key.split())) <= 1:
            raise InputError(
                f"line {line.number}: {line.title!r:.60} is not understood. "
                f"Write it as '# {ours}: 3', or remove it."
            )


def _header_of(line: NumberLine, rows: list[NumberLine]) -> _Header:
    numbers = [cell_number(cell) for cell in line.cells[:5]]
    if len(numbers) == 2:
        pairs, rounds = numbers
        tables = usual_width(rows[: max(rounds, 1)]) // 3
        return _Header(pairs, tables, rounds, sets=0, is_individual=False)
    pairs, tables, rounds, sets, individual = numbers
    return _Header(pairs, tables, rounds, sets, is_individual=bool(individual))


def _read_header(line: NumberLine, rows: list[NumberLine]) -> _Header:
    header = _header_of(line, rows)
    require_whole("the number of pairs", header.pairs, 1, 2 * MOST_TABLES)
    require_whole("the number of tables", header.tables, 1, MOST_TABLES)
    require_whole("the number of rounds", header.rounds, 1, HIGHEST_ROUND)
    given = sum(row.is_row for row in rows)
    if given < header.rounds:
        raise InputError(
            f"the header says {count(header.rounds, 'round')}, but has {count(given, 'row')} "
            "under it. Give one row for each round."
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
            _require_within_header(seated, set_cell, set_number, header)
            yield table, seated, set_number


def _require_within_header(seated: list[int], set_cell: str, number: int, header: _Header) -> None:
    unit = "player" if header.is_individual else "pair"
    if max(seated) > header.pairs:
        found, counted = f"{unit} {max(seated)}", count(header.pairs, unit)
    elif header.sets and number > header.sets:
        found, counted = f"set {set_cell}", count(header.sets, "set")
    else:
        return
    raise InputError(f"there is a {found}, but the header says {counted}. Mend one of them.")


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
    if one_section is not movement or (ew_offset and movement.winners == 2):
        messages += names_by_number(one_section, ew_offset)
    messages.append(
        f"{NAME} holds the boards per round only as a comment: "
        f"tell the scoring program that it is {sets.size}."
    )
    return messages
