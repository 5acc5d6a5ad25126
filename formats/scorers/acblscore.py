"""Read and write ACBLscore's external movements.

A file has a header of fixed length, and then three bytes for each table in each round: NS, EW and
the set.
"""

import re
import struct
from typing import NamedTuple

from movesmith.formats.board_sets import assume_set_size, seating_on_set
from movesmith.formats.build import build_movement
from movesmith.formats.entries import ReadResult
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption, what_was_read
from movesmith.formats.scorers.grid import by_round_and_table
from movesmith.formats.scorers.pair_numbers import names_by_number, renumber_from_one
from movesmith.formats.scorers.phantoms import fill_field, remove_phantom
from movesmith.formats.scorers.set_numbers import number_sets
from movesmith.models.errors import InputError, require_whole
from movesmith.models.maximums import LONGEST_ROUND
from movesmith.models.movement import Finding, Movement, has_sections
from movesmith.models.shape import Unit
from movesmith.models.words import count

NAME = "ACBLscore"
SIGNATURE = b"\x5d\x8d"
PADDED_SIGNATURE = b"\x6d\xb4"  # of a file in which every table has room for PADDED_ROUNDS
PADDED_ROUNDS = 25
MOST_TABLES = 40
MOST_ROUNDS = 40
MOST_SETS = 36
LINE_LENGTH = 60  # in the description
DESCRIPTION_LENGTH = 10 * LINE_LENGTH
COPY_AGAIN = "Copy the file again."
SETS_IN_ORDER = bytes(range(1, MOST_SETS + 1))

# For example "3 boards per round".
_SET_SIZE = re.compile(r"(\d\d?) boards? (?:per|a|each) round", re.IGNORECASE)
_HEADER = struct.Struct(f"<2s4B{DESCRIPTION_LENGTH}s62sbxb{MOST_SETS}s")

Cells = dict[tuple[int, int], tuple[int, int, int]]  # NS, EW and the set, by round and table


class _Header(NamedTuple):
    """A _Header holds the values that `_HEADER` packs, in their order."""

    signature: bytes
    has_one_winner: int
    tables: int
    rounds: int
    sets: int
    description: bytes
    renumbering: bytes
    phantom: int  # negative for an EW pair
    rover: int
    set_order: bytes


def read(content: bytes, hints: Hints) -> list[ReadResult]:
    """Return the movement in the file, or nothing if it is some other file."""
    if not (content.startswith((SIGNATURE, PADDED_SIGNATURE)) and 0 in content):
        return []
    header = _Header(*_HEADER.unpack(content[: _HEADER.size].ljust(_HEADER.size, b"\0")))
    stored_rounds = PADDED_ROUNDS if header.signature == PADDED_SIGNATURE else header.rounds
    _require_its_length(content, header, stored_rounds)
    if header.rover:
        raise InputError(
            f"this {NAME} movement has a rover, and how that is stored is not known. "
            "Print its cards or its guide sheet, and give that."
        )

    lines = [
        header.description[start : start + LINE_LENGTH].decode("cp437").strip(" \0")
        for start in range(0, DESCRIPTION_LENGTH, LINE_LENGTH)
    ]
    size, remarks = assume_set_size(hints, header.rounds)
    # We write the size alone on the second line. The first is a name, which may say anything.
    stated = _SET_SIZE.fullmatch(lines[1]) or _SET_SIZE.search(" ".join(lines))
    if stated and not hints.boards_per_round:
        size = require_whole("boards per round", int(stated[1]), 1, LONGEST_ROUND)
        remarks = []

    cells, has_spare_rounds = _read_cells(content[_HEADER.size :], header, stored_rounds)
    remarks += _remarks_on_sets(header, max(set_number for _, _, set_number in cells.values()))
    if has_spare_rounds:
        note = f"It holds seatings after round {header.rounds}, which its header makes the last."
        remarks.append(Finding(rule="not-checked", message=note))
    seatings = [
        seating_on_set(round_number, table, (ns, ew), set_number, size)
        for (round_number, table), (ns, ew, set_number) in cells.items()
    ]
    if header.phantom:
        line = ""
        if not header.has_one_winner:
            line = "NS" if header.phantom > 0 else "EW"
        phantom = Unit(1, line, abs(header.phantom))
        seatings, remark = remove_phantom(seatings, phantom, "The file")
        if len(seatings) == len(cells):
            raise InputError(f"its phantom is {phantom}, who has no seat. {COPY_AGAIN}")
        remarks.append(remark)
    remarks.append(what_was_read(f"An {NAME} movement, for {_size_in_words(header)}."))
    name = " ".join(lines[0].split())
    winners = 1 if header.has_one_winner else 2
    return [
        build_movement(seatings, hints, name=name, kind="pairs", winners=winners, remarks=remarks)
    ]


def _size_in_words(header: _Header) -> str:
    return f"{count(header.tables, 'table')} and {count(header.rounds, 'round')}"


def _require_its_length(content: bytes, header: _Header, stored_rounds: int) -> None:
    """Refuse a file of any other length than its header gives, whose cells would be misplaced."""
    length = _HEADER.size + 3 * header.tables * stored_rounds
    if not (header.tables and 0 < header.rounds <= stored_rounds):
        raise InputError(
            f"this {NAME} movement is damaged: its header says {_size_in_words(header)}. "
            f"{COPY_AGAIN}"
        )
    if len(content) != length:
        fault = "cut short" if len(content) < length else "too long"
        raise InputError(
            f"this {NAME} movement is {fault} or damaged: it has {len(content)} bytes, where "
            f"{_size_in_words(header)} take {length}. {COPY_AGAIN}"
        )


def _read_cells(body: bytes, header: _Header, stored_rounds: int) -> tuple[Cells, bool]:
    """Return the cells of the rounds that are played, and whether any later one is filled."""
    cells = {}
    has_spare_rounds = False
    for index, (ns, ew, set_number) in enumerate(struct.iter_unpack("3B", body)):
        table = index // stored_rounds + 1
        round_number = index % stored_rounds + 1
        is_filled = bool(ns and ew and set_number)
        if round_number > header.rounds:
            has_spare_rounds = has_spare_rounds or is_filled
        elif is_filled:
            cells[round_number, table] = ns, ew, set_number
        else:
            raise InputError(
                f"round {round_number}, table {table} holds a 0, which no {NAME} movement does. "
                f"{COPY_AGAIN}"
            )
    return cells, has_spare_rounds


def _remarks_on_sets(header: _Header, highest: int) -> list[Finding]:
    """Return remarks on what the header says of the sets and pairs, beyond what the cells do."""
    remarks = []
    order = header.set_order[:highest]
    if any(order) and (0 in order or len(set(order)) < len(order)):
        raise InputError(f"its order of the sets leaves one out, or has one twice. {COPY_AGAIN}")
    if any(header.renumbering) or header.set_order != SETS_IN_ORDER:
        remarks.append(assumption("Its pairs and sets are read as stored, before any renumbering."))
    if highest > header.sets:
        note = f"Its header seems to say {count(header.sets, 'set')}, but there is a set {highest}."
        remarks.append(Finding(rule="warning", message=note))
    return remarks


def write(movement: Movement) -> bytes:
    """Return the file for one section of pairs, with an odd field filled by a phantom."""
    if not movement.shape.matchpointed or has_sections(movement):
        raise InputError(
            f"an {NAME} movement is for one section of pairs. Write EBUScore, CSV or JSON instead."
        )
    sets = number_sets(movement, NAME)
    movement, _ = renumber_from_one(movement, NAME)
    tables, phantom, sit_outs = fill_field(movement)
    _require_at_most(tables, MOST_TABLES, "table")
    _require_at_most(movement.rounds, MOST_ROUNDS, "round")
    _require_at_most(sets.highest, MOST_SETS, "set")

    played = {
        where: (seating.ns, seating.ew, sets.numbers[seating.boards])
        for where, seating in by_round_and_table(movement.seatings, NAME).items()
    }
    cells = _with_sit_outs(played, sit_outs, movement.shape.lines)
    body = bytearray()
    for table in range(1, tables + 1):
        for round_number in range(1, movement.rounds + 1):
            if (round_number, table) not in cells:
                raise InputError(
                    f"{NAME} cannot hold an idle table, as table {table} is in round "
                    f"{round_number}. Write EBUScore, CSV or JSON instead."
                )
            body += bytes(cells[round_number, table])

    name = " ".join(movement.name.split())[:LINE_LENGTH]
    description = f"{name.ljust(LINE_LENGTH)}{count(sets.size, 'board')} per round"
    phantom_number = 0
    if phantom:
        phantom_number = -phantom.number if phantom.line == "EW" else phantom.number
    header = _Header(
        signature=SIGNATURE,
        has_one_winner=movement.winners == 1,
        tables=tables,
        rounds=movement.rounds,
        sets=sets.highest,
        description=description.ljust(DESCRIPTION_LENGTH).encode("ascii", "replace"),
        renumbering=b"",
        phantom=phantom_number,
        rover=0,
        set_order=SETS_IN_ORDER,
    )
    return _HEADER.pack(*header) + body


def _require_at_most(number: int, most: int, noun: str) -> None:
    if number > most:
        raise InputError(f"{NAME} cannot hold over {count(most, noun)}. Write CSV or JSON instead.")


def _with_sit_outs(
    played: Cells, sit_outs: dict[tuple[int, int], tuple[int, int]], lines: tuple[str, ...]
) -> Cells:
    """Put each sit-out on a set that its pair misses, if there is one, as no cell may be empty."""
    cells = dict(played)
    every_set = sorted({set_number for _, _, set_number in played.values()})
    for (round_number, table), (ns, ew) in sit_outs.items():
        ns_line, ew_line = lines
        sitting_out = {(ns_line, ns), (ew_line, ew)}
        met_already = {
            set_number
            for other_ns, other_ew, set_number in cells.values()
            if (ns_line, other_ns) in sitting_out or (ew_line, other_ew) in sitting_out
        }
        in_play = {cell[2] for where, cell in played.items() if where[0] == round_number}
        best = min(every_set, key=lambda each: (each in met_already, each in in_play))
        cells[round_number, table] = ns, ew, best
    return cells


def notices(movement: Movement) -> list[str]:
    """Return what writing changes in the movement, and how to use the file."""
    sets = number_sets(movement, NAME)
    messages = list(sets.notices)
    movement, renumbered = renumber_from_one(movement, NAME)
    if renumbered:
        renumbered += names_by_number(movement)
    if phantom := fill_field(movement).phantom:
        messages.append(f"The field is written full, with {phantom} as the phantom.")
    return [
        *messages,
        *renumbered,
        f"Copy it to C:\\ACBLSCOR\\MOV, with a name of up to 8 capitals or digits, and choose "
        f"External. Tell {NAME} that there are {count(sets.size, 'board')} a round.",
    ]
