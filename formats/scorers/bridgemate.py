"""Bridgemate's RoundData table, saved as CSV."""

import re

from movesmith.formats.entries import INDIVIDUAL, Held
from movesmith.formats.hints import Hints, assumed, kind_in_words, settle
from movesmith.formats.sheet import Row, find_sheet, heading, records, section_number, whole_number
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Seating

NEEDED = ("Table", "Round", "NSPair", "EWPair", "LowBoard", "HighBoard")
_COLUMNS = {heading(name): name for name in (*NEEDED, "Section", "CustomBoards", "South", "West")}


def _is_header(row: Row) -> bool:
    return not {"lowboard", "highboard"}.isdisjoint(map(heading, row.cells))


def read(text: str, hints: Hints) -> list[Held]:
    title, sheet = find_sheet(text, _is_header)
    if not sheet:
        return []
    seatings = []
    for row, record in records(sheet, _COLUMNS, NEEDED):
        with place(f"line {row.line}"):
            seatings += _seatings(record)
    if (worded := kind_in_words(title)) or hints.kind:
        return [settle(seatings, hints, worded=worded)]
    note = assumed("RoundData does not say the kind: read as pairs", "kind")
    return [settle(seatings, hints, kind="pairs", remarks=[note])]


def _seatings(record: dict[str, str]) -> list[Seating]:
    """None for a sit-out."""
    if any(record.get(player, "").strip("0.") for player in ("South", "West")):
        raise InputError(INDIVIDUAL)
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
    return [Seating(round=number, section=section, table=table, **seats, void=False)]
