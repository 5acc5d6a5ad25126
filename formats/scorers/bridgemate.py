"""Bridgemate's RoundData table, saved as CSV."""

import re
from contextlib import suppress
from pathlib import Path

from movesmith.formats.build import build_movement, kind_in_words, numbered_separately
from movesmith.formats.entries import Held
from movesmith.formats.files import decode, read_bytes
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption
from movesmith.formats.scorers.phantoms import without
from movesmith.formats.sheet import (
    Row,
    find_sheet,
    heading_key,
    records,
    section_number,
    whole_number,
)
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Finding, Seating
from movesmith.models.shape import Unit

NEEDED = ("Table", "Round", "NSPair", "EWPair", "LowBoard", "HighBoard")
_COLUMNS = {
    heading_key(name): name for name in (*NEEDED, "Section", "CustomBoards", "South", "West")
}


def _is_header(row: Row) -> bool:
    return not {"lowboard", "highboard"}.isdisjoint(map(heading_key, row.cells))


def read(text: str, hints: Hints) -> list[Held]:
    title, sheet = find_sheet(text, _is_header)
    if not sheet:
        if is_section_table(text):
            raise InputError(
                "this is Bridgemate's Section table. Give RoundData.csv, with this beside it."
            )
        return []
    seatings = []
    for row, record in records(sheet, _COLUMNS, NEEDED):
        with place(f"line {row.line}"):
            seatings += _seatings(record)
    with place("in the Section table"):
        seatings, notes = _without_missing_pairs(seatings, hints.sections)
    if (worded := kind_in_words(title)) or hints.kind or any(each.south for each in seatings):
        return [build_movement(seatings, hints, worded=worded, remarks=notes)]
    notes.append(assumption("RoundData does not say the kind: read as pairs", "kind"))
    return [build_movement(seatings, hints, kind="pairs", remarks=notes)]


def _heads_sections(row: Row) -> bool:
    return "missingpair" in map(heading_key, row.cells)


def is_section_table(text: str) -> bool:
    return bool(find_sheet(text[:5000], _heads_sections)[1])


def section_table_beside(path: Path) -> str:
    """Section.csv, if it was exported to the same folder as RoundData.csv."""
    name = re.sub("(?i)rounddata", "section", path.name).lower()
    if name == path.name.lower():
        return ""
    with suppress(OSError):
        for each in (each for each in path.parent.iterdir() if each.name.lower() == name):
            with place(each.name):
                return decode(read_bytes(each))
    return ""


def _without_missing_pairs(
    seatings: list[Seating], text: str
) -> tuple[list[Seating], list[Finding]]:
    if not (sheet := find_sheet(text, _heads_sections)[1]):
        message = (
            "Only pair 0 is taken for a sit-out. If a missing pair keeps its number, give the "
            "Section table too, as Section.csv beside RoundData.csv."
        )
        return seatings, [assumption(message)]
    notes = []
    for row, record in records(sheet, {"id": "ID", "missingpair": "MissingPair"}, ("ID",)):
        with place(f"line {row.line}"):
            section, missing = section_number(record["ID"]), record["MissingPair"] or "0"
            number = whole_number("MissingPair", missing.removeprefix("-"))
        if number:
            separately = numbered_separately([e for e in seatings if e.section == section])
            line = "" if not separately else "EW" if missing[0] == "-" else "NS"
            seatings, note = without(seatings, Unit(section, line, number), "The Section table")
            notes.append(note)
    return seatings, notes


def _seatings(record: dict[str, str]) -> list[Seating]:
    """None for a sit-out."""
    table, number, ns, ew = (whole_number(name, record[name]) for name in NEEDED[:4])
    if not (ns and ew):
        return []
    if custom := record.get("CustomBoards"):
        boards = sorted(whole_number("a board", each) for each in re.split(r"[,; ]+", custom))
        first, last = boards[0], boards[-1]
        if len(set(boards)) != last - first + 1:
            raise InputError(
                f"CustomBoards {custom!r:.40} has a gap, which is not supported. "
                "Number each round's boards consecutively."
            )
    else:
        first, last = (whole_number(name, record[name]) for name in NEEDED[4:])
    if not (first or last):
        return []
    section = section_number(record.get("Section") or "1")
    seats = {"ns": ns, "ew": ew, "first_board": first, "last_board": last}
    if any(record.get(player, "").strip("0.") for player in ("South", "West")):  # an individual
        seats |= {
            each.lower(): whole_number(each, record.get(each, "")) for each in ("South", "West")
        }
    return [Seating(round=number, section=section, table=table, **seats, void=False)]
