"""Our CSV: a row for each seating."""

import csv
import io
import re

from movesmith.formats.build import build_movement, kind_in_words
from movesmith.formats.dates import restore_boards
from movesmith.formats.hints import Hints
from movesmith.formats.lines import without_decimals
from movesmith.formats.sheet import (
    Row,
    find_sheet,
    heading_key,
    records,
    section_number,
    whole_number,
)
from movesmith.formats.slips import require_most_pairs_seated
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Movement, Seating
from movesmith.models.shape import KINDS, kind_named, shape_of
from movesmith.models.words import listed

NEEDED = ("round", "table", "ns", "ew", "first_board", "last_board")
OPTIONAL = ("kind", "winners", "copy", "section", "void", "session", "part")
_USUAL = {"copy": 1, "section": 1, "void": 0, "session": 1, "part": 0, "ns_pair": 0, "ew_pair": 0}
_MERGED = ("round", "table", "section", "session")
_COLUMNS = {heading_key(name): name for name in (*NEEDED, *OPTIONAL, "boards")}
_COLUMNS |= {"northsouth": "ns", "eastwest": "ew", "nspair": "ns", "ewpair": "ew"}
_PLAYERS = {"north": "ns", "south": "south", "east": "ew", "west": "west"}


def _is_header(row: Row) -> bool:
    """With only round, table, NS, EW and boards it is a listing, which may have prose round it."""
    names = {_COLUMNS.get(heading_key(cell), "other") for cell in row.cells if cell}
    if set(map(heading_key, row.cells)) >= {*_PLAYERS, "round", "table", "firstboard"}:
        return True
    is_ours = {"first_board", "last_board"} & {cell.lower() for cell in row.cells}
    return (
        bool(is_ours)
        or names >= set(NEEDED)
        or (names > {*NEEDED[:4], "boards"} and len(names) == sum(map(bool, row.cells)))
    )


def read(text: str, hints: Hints) -> list[Movement]:
    title, sheet = find_sheet(text, _is_header)
    if not sheet:
        return []
    seatings, above = [], dict[str, str]()
    stated: dict[str, tuple[str, int]] = {}
    headings = set(map(heading_key, sheet[0].cells))
    ranged = "boards" in headings and "firstboard" not in headings
    in_eights = headings >= {"ns", "ew", "nspair", "ewpair"}
    columns = _COLUMNS | ({"nspair": "ns_pair", "ewpair": "ew_pair"} if in_eights else {})
    needed: tuple[str, ...] = NEEDED[:4] if ranged else NEEDED
    if not headings.isdisjoint(_PLAYERS) and not {"ns", "ew"} & set(map(columns.get, headings)):
        columns |= {each: each for each in _PLAYERS}
        needed = (*needed[:2], *_PLAYERS, *needed[4:])
    rows = list(records(sheet, columns, needed))
    if len({record.get("session") for _, record in rows} - {""}) < 2:  # then it is only a label
        rows = [(row, {n: v for n, v in record.items() if n != "session"}) for row, record in rows]
    for row, record in rows:
        with place(f"line {row.line}"):
            # A merged cell leaves those under it empty.
            record |= {name: above.get(name, "") for name in _MERGED if record.get(name) == ""}
            above = dict(record)
            boards = record.pop("boards", "")
            if ranged:
                ends = re.split("[-\u2010-\u2015]", restore_boards(boards), maxsplit=1)
                record |= {"first_board": ends[0].strip(), "last_board": ends[-1].strip()}
            record["section"] = str(section_number(record.get("section") or "1"))
            for name in ("kind", "winners"):
                if value := without_decimals(record.pop(name, "")).lower():
                    first, line = stated.setdefault(name, (value, row.line))
                    if value != first:
                        raise InputError(
                            f"{name} is {value!r:.40}, but {first!r:.40} on line {line}. "
                            "Keep one movement to a file."
                        )
                    if name == "kind" and not kind_named(value):
                        raise InputError(f"kind must be {listed(KINDS, 'or')}, not {value!r:.40}.")
            numbers = {
                _PLAYERS.get(name, name): whole_number(name, cell)
                for name, cell in record.items()
                if cell or name in (*NEEDED, *_PLAYERS)
            }
            void = bool(numbers.pop("void", 0))
            seatings.append(Seating(**numbers, void=void))
    if not seatings:
        raise InputError("there are no seatings under the column headings. Add a row for each.")
    kind = (
        kind_named(stated["kind"][0])
        if "kind" in stated
        else "teams"
        if seatings[0].ns_pair
        else None
    )
    winners = whole_number("winners", stated["winners"][0]) if "winners" in stated else None
    movement = build_movement(
        seatings, hints, kind=kind, winners=winners, worded=kind_in_words(title)
    )
    if not kind:  # else we may have written it, and it must open as it is
        require_most_pairs_seated(movement)
    return [movement]


def rows(movement: Movement) -> list[list[int | str]]:
    """The heading, then the seatings, with optional columns only where they say something."""
    columns = [*NEEDED, "kind", *(["winners"] if shape_of(movement).matchpointed else [])]
    if shape_of(movement).changes_partners:
        columns = [*NEEDED[:2], *_PLAYERS, *NEEDED[4:], "kind"]
    for name, usual in _USUAL.items():
        if any(getattr(seating, name) != usual for seating in movement.seatings):
            columns.append(name)
    alike = {"kind": movement.kind, "winners": movement.winners}
    cells = (
        vars(s) | alike | {"void": int(s.void), "part": s.part or ""} for s in movement.seatings
    )
    return [
        list(columns),
        *([each[_PLAYERS.get(name, name)] for name in columns] for each in cells),
    ]


def write(movement: Movement) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows(movement))
    return text.getvalue().encode("ascii")
