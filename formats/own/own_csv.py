"""Read and write our CSV, which has a row for each seating. Our workbook has the same rows."""

import csv
import io
import re

from movesmith.formats.build import build_movement, kind_in_words
from movesmith.formats.dates import restore_boards
from movesmith.formats.hints import Hints
from movesmith.formats.lines import without_decimals
from movesmith.formats.scorers.headed_rows import account_for_the_rest
from movesmith.formats.sheet import (
    Row,
    Sheet,
    find_sheet,
    heading_key,
    records,
    section_number,
    whole_number,
)
from movesmith.formats.slips import require_most_pairs_seated
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.movement import Movement, Seating
from movesmith.models.shape import KINDS, Kind, kind_named
from movesmith.models.words import listed

NEEDED = ("round", "table", "ns", "ew", "first_board", "last_board")
OPTIONAL = ("kind", "winners", "copy", "section", "void", "session", "part", "crossover")
_OF_THE_EVENT = ("kind", "winners", "crossover")  # each of these is the same on every row
# A column is written only if some seating has another value than this.
_USUAL = {"copy": 1, "section": 1, "void": 0, "session": 1, "part": 0, "ns_pair": 0, "ew_pair": 0}
_MAY_BE_MERGED = ("round", "table", "section", "session")
_COLUMNS = {heading_key(name): name for name in (*NEEDED, *OPTIONAL, "boards")}
_COLUMNS |= {"northsouth": "ns", "eastwest": "ew", "nspair": "ns", "ewpair": "ew"}
# An individual has these columns, each of which fills this field of a seating.
_PLAYERS = {"north": "ns", "south": "south", "east": "ew", "west": "west"}

Record = dict[str, str]  # a row's cells, by the names of their columns
Stated = dict[str, tuple[str, int]]  # what is said of the event, with the line that first said it


def _is_header(row: Row) -> bool:
    """Say whether a row holds our column headings.

    With only round, table, NS, EW and boards it heads a listing, which may have prose round it.
    """
    if set(map(heading_key, row.cells)) >= {*_PLAYERS, "round", "table", "firstboard"}:
        return True
    if any(cell.lower() in ("first_board", "last_board") for cell in row.cells):
        return True
    filled = [cell for cell in row.cells if cell]
    names = {_COLUMNS.get(heading_key(cell), "other") for cell in filled}
    is_more_than_a_listing = names > {*NEEDED[:4], "boards"} and len(names) == len(filled)
    return names >= set(NEEDED) or is_more_than_a_listing


def read(text: str, hints: Hints) -> list[Movement]:
    """Return the movement under our column headings, or nothing if the text has none."""
    title, sheet = find_sheet(text, _is_header)
    if not sheet:
        return []
    headings = set(map(heading_key, sheet[0].cells))
    has_ranges = "boards" in headings and "firstboard" not in headings
    seatings = []
    stated: Stated = {}
    above: Record = {}
    columns, needed = _columns_for(headings, has_ranges)
    found = _rows_by_column(sheet, columns, needed)
    for row, record in found:
        for name in _MAY_BE_MERGED:
            if record.get(name) == "":  # a merged cell leaves those under it empty
                record[name] = above.get(name, "")
        above = record
        with place(f"line {row.line}"):
            cells = _cells_of_seating(record, has_ranges)
            _note_the_event(record, row.line, stated)
            seatings.append(_seating(cells))
            if not has_ranges and record.get("boards"):
                _require_same_boards(record["boards"], seatings[-1])
    if not seatings:
        raise InputError("there are no seatings under the column headings. Add a row for each.")

    kind: Kind | None = None
    if "kind" in stated:
        kind = kind_named(stated["kind"][0])
    elif seatings[0].ns_pair:
        kind = "teams"
    winners = whole_number("winners", stated["winners"][0]) if "winners" in stated else None
    rows_read = [row for row, _ in found]
    remark = account_for_the_rest("A row for each seating", text, sheet, rows_read, columns)
    movement = build_movement(
        seatings,
        hints,
        kind=kind,
        winners=winners,
        worded=kind_in_words(title),
        crossover="crossover" in stated and stated["crossover"][0] == "1",
        remarks=[remark],
    )
    if not kind:  # else we may have written it, and it must open as it is
        require_most_pairs_seated(movement)
    return [movement]


def _columns_for(headings: set[str], has_ranges: bool) -> tuple[dict[str, str], tuple[str, ...]]:
    """Return this kind of event's columns by their headings' keys, and those that it needs."""
    columns = dict(_COLUMNS)
    needed: tuple[str, ...] = NEEDED[:4] if has_ranges else NEEDED
    if headings >= {"ns", "ew", "nspair", "ewpair"}:  # teams of eight
        columns |= {"nspair": "ns_pair", "ewpair": "ew_pair"}
    names_pairs = any(columns.get(each) in ("ns", "ew") for each in headings)
    if headings.intersection(_PLAYERS) and not names_pairs:
        columns |= {each: each for each in _PLAYERS}
        needed = (*needed[:2], *_PLAYERS, *needed[4:])
    return columns, needed


def _rows_by_column(
    sheet: Sheet, columns: dict[str, str], needed: tuple[str, ...]
) -> list[tuple[Row, Record]]:
    """Return each row with its cells, by the names of their columns."""
    found = list(records(sheet, columns, needed))
    sessions = {record.get("session") for _, record in found} - {""}
    if len(sessions) < 2:  # then the column is only a label
        for _, record in found:
            record.pop("session", None)
    for name in "copy", "void":
        # A blank may stand for the usual value, but not where other rows spell that out.
        usual = str(_USUAL[name])
        blank = next((row for row, record in found if record.get(name) == ""), None)
        if blank and any(record[name] == usual for _, record in found):
            raise InputError(f"line {blank.line}: {name} is empty. Fill it in, as on other rows.")
    return found


def _require_same_boards(cell: str, seating: Seating) -> None:
    """Refuse a range of boards that differs from the first and last. One number may be a count."""
    ends = [int(each[:9]) for each in re.findall(r"\d+", without_decimals(restore_boards(cell)))]
    if len(ends) > 1 and (ends[0], ends[-1]) != (seating.first_board, seating.last_board):
        raise InputError(
            f"boards is {cell!r:.40}, but first_board and last_board are {seating.first_board} "
            f"and {seating.last_board}. Mend one of them."
        )


def _cells_of_seating(record: Record, has_ranges: bool) -> Record:
    """Return the cells that belong to the seating, with its boards and section as numbers."""
    cells = {n: cell for n, cell in record.items() if n not in ("boards", *_OF_THE_EVENT)}
    if has_ranges:
        boards = restore_boards(record.get("boards", ""))
        ends = re.split("[-\u2010-\u2015]", boards, maxsplit=1)  # "3-4", with any kind of dash
        cells |= {"first_board": ends[0].strip(), "last_board": ends[-1].strip()}
    cells["section"] = str(section_number(cells.get("section") or "1"))
    return cells


def _note_the_event(record: Record, line: int, stated: Stated) -> None:
    """Add what the row says of the event to those `stated`, with which they must agree."""
    for name in _OF_THE_EVENT:
        value = without_decimals(record.get(name, "")).lower()
        if not value:
            continue
        first, first_line = stated.setdefault(name, (value, line))
        if value != first:
            raise InputError(
                f"{name} is {value!r:.40}, but {first!r:.40} on line {first_line}. "
                "Keep one movement to a file."
            )
        if name == "kind" and not kind_named(value):
            raise InputError(f"kind must be {listed(KINDS, 'or')}, not {value!r:.40}.")
        if name == "crossover" and value not in ("0", "1"):
            raise InputError(f"crossover must be 1 for yes or 0 for no, not {value!r:.40}.")


def _seating(cells: Record) -> Seating:
    numbers = {
        _PLAYERS.get(name, name): whole_number(name, cell)
        for name, cell in cells.items()
        if cell or name in NEEDED or name in _PLAYERS
    }
    void = bool(require_whole("void", numbers.pop("void", 0), 0, 1))
    return Seating(**numbers, void=void)


def rows(movement: Movement) -> list[list[int | str]]:
    """Return the headings and the seatings, with optional columns only where they say something."""
    if movement.shape.changes_partners:
        columns = [*NEEDED[:2], *_PLAYERS, *NEEDED[4:], "kind"]
    elif movement.shape.matchpointed:
        columns = [*NEEDED, "kind", "winners"]
    else:
        columns = [*NEEDED, "kind"]
    for name, usual in _USUAL.items():
        if any(getattr(seating, name) != usual for seating in movement.seatings):
            columns.append(name)
    if movement.event.crossover:
        columns.append("crossover")
    table: list[list[int | str]] = [list(columns)]
    for seating in movement.seatings:
        cells = vars(seating) | {"void": int(seating.void), "part": seating.part or ""}
        cells |= {"kind": movement.kind, "winners": movement.winners, "crossover": 1}
        table.append([cells[_PLAYERS.get(name, name)] for name in columns])
    return table


def write(movement: Movement) -> bytes:
    """Return the movement as CSV."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows(movement))
    return text.getvalue().encode("ascii")
