"""Read Bridgemate's RoundData table, saved as CSV, with its Section table if that is at hand."""

import re
from contextlib import suppress
from pathlib import Path

from movesmith.formats.build import build_movement, kind_in_words, numbered_separately
from movesmith.formats.entries import ReadResult
from movesmith.formats.files import decode, read_bytes
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption
from movesmith.formats.scorers.phantoms import remove_phantom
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
OPTIONAL = ("Section", "CustomBoards", "South", "West")
_COLUMNS = {heading_key(name): name for name in (*NEEDED, *OPTIONAL)}


def read(text: str, hints: Hints) -> list[ReadResult]:
    """Return the movement in the text, or nothing if it is some other file."""
    title, sheet = find_sheet(text, _is_round_data_header)
    if not sheet:
        if is_section_table(text):
            raise InputError(
                "this is Bridgemate's Section table. Give RoundData.csv, with this beside it."
            )
        return []
    seatings = []
    for row, record in records(sheet, _COLUMNS, NEEDED):
        with place(f"line {row.line}"):
            if seating := _read_seating(record):
                seatings.append(seating)
    with place("in the Section table"):
        seatings, remarks = _remove_missing_pairs(seatings, hints.sections)
    worded = kind_in_words(title)
    if worded or hints.kind or any(each.south for each in seatings):
        return [build_movement(seatings, hints, worded=worded, remarks=remarks)]
    remarks.append(assumption("RoundData does not say the kind: read as pairs", "kind"))
    return [build_movement(seatings, hints, kind="pairs", remarks=remarks)]


def is_section_table(text: str) -> bool:
    _, sheet = find_sheet(text[:5000], _is_section_header)
    return bool(sheet)


def section_table_beside(path: Path) -> str:
    """Return the text of Section.csv, if it was exported to the same folder as RoundData.csv."""
    wanted = re.sub("(?i)rounddata", "section", path.name).lower()
    if wanted == path.name.lower():
        return ""
    with suppress(OSError):
        for neighbour in path.parent.iterdir():
            if neighbour.name.lower() == wanted:
                with place(neighbour.name):
                    return decode(read_bytes(neighbour))
    return ""


def _is_round_data_header(row: Row) -> bool:
    return not {"lowboard", "highboard"}.isdisjoint(map(heading_key, row.cells))


def _is_section_header(row: Row) -> bool:
    return "missingpair" in map(heading_key, row.cells)


def _remove_missing_pairs(
    seatings: list[Seating], section_table: str
) -> tuple[list[Seating], list[Finding]]:
    _, sheet = find_sheet(section_table, _is_section_header)
    if not sheet:
        message = (
            "Only pair 0 is taken for a sit-out. If a missing pair keeps its number, give the "
            "Section table too, as Section.csv beside RoundData.csv."
        )
        return seatings, [assumption(message)]
    remarks = []
    for row, record in records(sheet, {"id": "ID", "missingpair": "MissingPair"}, ("ID",)):
        with place(f"line {row.line}"):
            section = section_number(record["ID"])
            missing = record["MissingPair"] or "0"
            number = whole_number("MissingPair", missing.removeprefix("-"))
        if not number:
            continue
        line = ""
        if numbered_separately([each for each in seatings if each.section == section]):
            line = "EW" if missing.startswith("-") else "NS"
        phantom = Unit(section, line, number)
        seatings, remark = remove_phantom(seatings, phantom, "The Section table")
        remarks.append(remark)
    return seatings, remarks


def _read_seating(record: dict[str, str]) -> Seating | None:
    """Return a row's seating, or None for a sit-out."""
    table = whole_number("Table", record["Table"])
    round_number = whole_number("Round", record["Round"])
    ns = whole_number("NSPair", record["NSPair"])
    ew = whole_number("EWPair", record["EWPair"])
    if not (ns and ew):
        return None
    first, last = _read_boards(record)
    if not (first or last):
        return None
    section = section_number(record.get("Section") or "1")
    south = west = 0
    is_individual = any(record.get(seat, "").strip("0.") for seat in ("South", "West"))
    if is_individual:
        south = whole_number("South", record.get("South", ""))
        west = whole_number("West", record.get("West", ""))
    return Seating(
        round=round_number,
        section=section,
        table=table,
        ns=ns,
        ew=ew,
        south=south,
        west=west,
        first_board=first,
        last_board=last,
    )


def _read_boards(record: dict[str, str]) -> tuple[int, int]:
    custom = record.get("CustomBoards")
    if not custom:
        first = whole_number("LowBoard", record["LowBoard"])
        return first, whole_number("HighBoard", record["HighBoard"])
    boards = {whole_number("a board", each) for each in re.split(r"[,; ]+", custom)}
    first, last = min(boards), max(boards)
    if len(boards) != last - first + 1:
        raise InputError(
            f"CustomBoards {custom!r:.40} has a gap, which is not supported. "
            "Number each round's boards consecutively."
        )
    return first, last
