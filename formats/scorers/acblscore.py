"""ACBLscore's external movements: a fixed head, then three bytes for each table in each round."""

import re
import struct

from movesmith.formats import sets
from movesmith.formats.build import build_movement
from movesmith.formats.entries import Held
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption
from movesmith.formats.scorers import phantoms
from movesmith.models.errors import InputError, require_whole
from movesmith.models.maximums import LONGEST_ROUND
from movesmith.models.movement import Movement, has_sections
from movesmith.models.shape import Unit, shape_of
from movesmith.models.words import count

NAME = "ACBLscore"
MARK, PADDED_MARK = b"\x5d\x8d", b"\x6d\xb4"
PADDED_ROUNDS, MOST_TABLES, MOST_ROUNDS, MOST_SETS = 25, 40, 40, 36
LINE, LINES = 60, 10
# The mark; one winner; tables, rounds, sets; description; renumbering; phantom; rover; set order.
_HEAD = struct.Struct(f"<2s4B{LINE * LINES}s62sbxb{MOST_SETS}s")
_SIZE = re.compile(r"(\d\d?) boards? (?:per|a|each) round", re.IGNORECASE)


def read(content: bytes, hints: Hints) -> list[Held]:
    """Nothing, if it is some other file."""
    if not (content.startswith((MARK, PADDED_MARK)) and 0 in content):
        return []
    mark, one_winner, tables, rounds, _, about, renumbering, missing, rover, order = _HEAD.unpack(
        content[: _HEAD.size].ljust(_HEAD.size, b"\0")
    )
    stored = PADDED_ROUNDS if mark == PADDED_MARK else rounds
    if not 0 < rounds <= stored or not 0 < 3 * tables * stored <= len(content) - _HEAD.size:
        raise InputError(f"this {NAME} movement is cut short or damaged. Copy it again.")
    if rover:
        raise InputError(
            f"this {NAME} movement has a rover, and how that is stored is not known. "
            "Print its cards or its guide sheet, and give that."
        )
    lines = [
        about[at : at + LINE].decode("cp437").strip(" \0") for at in range(0, len(about), LINE)
    ]
    size, remarks = sets.set_size(hints, rounds)
    # We write the size alone on the second line. The first is a name, which may say anything.
    stated = _SIZE.fullmatch(lines[1]) or _SIZE.search(" ".join(lines))
    if stated and not hints.boards_per_round:
        size, remarks = require_whole("boards per round", int(stated[1]), 1, LONGEST_ROUND), []
    if any(renumbering) or order != bytes(range(1, MOST_SETS + 1)):
        remarks.append(assumption("Its pairs and sets are read as stored, before any renumbering."))
    cells = struct.iter_unpack("3B", content[_HEAD.size : _HEAD.size + 3 * tables * stored])
    seatings = [
        sets.on_set(at % stored + 1, at // stored + 1, ns, ew, on_set, size)
        for at, (ns, ew, on_set) in enumerate(cells)
        if at % stored < rounds and ns and ew and on_set
    ]
    if missing:
        line = "" if one_winner else "NS" if missing > 0 else "EW"
        seatings, note = phantoms.without(seatings, Unit(1, line, abs(missing)), "The file")
        remarks.append(note)
    name, winners = " ".join(lines[0].split()), 1 if one_winner else 2
    return [
        build_movement(seatings, hints, name=name, kind="pairs", winners=winners, remarks=remarks)
    ]


def write(movement: Movement) -> bytes:
    if not shape_of(movement).matchpointed or has_sections(movement):
        raise InputError(
            f"an {NAME} movement is for one section of pairs. Write EBUScore, CSV or JSON instead."
        )
    size, numbers, _ = sets.numbering(movement, NAME)
    movement, _ = phantoms.consecutive(movement, NAME)
    tables, phantom, sit_outs = phantoms.filled(movement)
    for what, number, most in (
        ("table", tables, MOST_TABLES),
        ("round", movement.rounds, MOST_ROUNDS),
        ("set", max(numbers.values()), MOST_SETS),
    ):
        if number > most:
            raise InputError(
                f"{NAME} cannot hold over {count(most, what)}. Write CSV or JSON instead."
            )
    cells = {
        at: (s.ns, s.ew, numbers[s.boards])
        for at, s in sets.by_place(movement.seatings, NAME).items()
    }
    cells |= _on_unplayed_sets(sit_outs, cells, shape_of(movement).lines)
    body = bytearray()
    for table in range(1, tables + 1):
        for number in range(1, movement.rounds + 1):
            if (number, table) not in cells:
                raise InputError(
                    f"{NAME} cannot hold an idle table, as table {table} is in round {number}. "
                    "Write EBUScore, CSV or JSON instead."
                )
            body += bytes(cells[number, table])
    about = [" ".join(movement.name.split())[:LINE], f"{count(size, 'board')} per round"]
    text = "".join(line.ljust(LINE) for line in about).ljust(LINE * LINES)
    missing = phantom.number * (-1 if phantom.line == "EW" else 1) if phantom else 0
    counts = movement.winners == 1, tables, movement.rounds, max(numbers.values())
    order = bytes(range(1, MOST_SETS + 1))
    return _HEAD.pack(MARK, *counts, text.encode("ascii", "replace"), b"", missing, 0, order) + body


Triples = dict[tuple[int, int], tuple[int, int, int]]


def _on_unplayed_sets(
    sit_outs: dict[tuple[int, int], tuple[int, int]], played: Triples, lines: tuple[str, ...]
) -> Triples:
    """No cell may be empty, so a sit-out is put on a set that its pair misses, if there is one."""
    cells = dict(played)
    every_set = sorted({on_set for _, _, on_set in played.values()})
    for (number, table), pairs in sit_outs.items():
        here = set(zip(lines, pairs, strict=True))
        seen = {cell[2] for cell in cells.values() if here & set(zip(lines, cell, strict=False))}
        busy = {cell[2] for (other, _), cell in played.items() if other == number}
        cells[number, table] = *pairs, min(every_set, key=lambda each: (each in seen, each in busy))
    return cells


def notices(movement: Movement) -> list[str]:
    size, _, found = sets.numbering(movement, NAME)
    movement, renumbered = phantoms.consecutive(movement, NAME)
    if phantom := phantoms.filled(movement).phantom:
        found.append(f"The field is written full, with {phantom} as the phantom.")
    return [
        *found,
        *renumbered,
        f"Copy it to C:\\ACBLSCOR\\MOV, with a name of up to 8 capitals or digits, and choose "
        f"External. Tell {NAME} that there are {count(size, 'board')} a round.",
    ]
