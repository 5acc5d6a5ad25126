"""Reads the names of teams, pairs or players, puts them on a movement, and makes them printable."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from movesmith._pack.options import LONGEST_NAME
from movesmith.formats.files import read_bytes
from movesmith.formats.sheet import Row, Sheet, heading_key, plain_sheet, section_number
from movesmith.formats.sources.extract import read_sheet_text
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Movement, entrant_name, with_changes
from movesmith.models.words import count

# This finds who is meant, in the first cells or before a colon, and then the name. It matches
# '3, Aces', 'Team 3: Aces', '3 EW, Ann and Bob' and 'section 2, NS 3, Ann and Bob'.
_NUMBERED_LINE = re.compile(
    r"(?:section *(?P<section>\d{1,3}),? *)?(?:team|pair|player|(?P<way>N/?S|E/?W),?)? *"
    r"(?P<number>\d{1,3})(?:\.0)?(?:,? *(?P<way_last>N/?S|E/?W))? *(?:[,;:=\t)]|\. |$)(?P<name>.*)",
    re.IGNORECASE | re.DOTALL,
)
# These match the headings of columns that say who is meant, as `heading_key` spells them.
_WHO_HEADINGS = {
    "section": "section",
    "direction": "way|seat|dir(ection)?|nsew",  # 'Dir' or 'NS/EW'
    "number": "(team|pair|player)?(n[or]|number|id)|team|pair|",  # 'Pair no.', 'Team' or '#'
}
# This matches the headings of columns of names, such as 'Team name', 'Player 2' or 'North'.
_NAME_HEADING = re.compile(
    r"(team|pair|player|full|first|last|sur)?(s|names?)|(player|name)\d?|north|south|east|west|captain"
)
HEADINGS_WITHIN = 3  # rows from the top


def read_names(path: Path, movement: Movement, encoding: str | None = None) -> list[str]:
    """Return a name for each entrant, from a text file or a spreadsheet."""
    with place(str(path)):
        return names_in(read_sheet_text(read_bytes(path), encoding), movement)


def names_in(text: str, movement: Movement) -> list[str]:
    """Return a name for each entrant, in the order of `movement.entrants`.

    The text has a row for each entrant, in that order, or rows such as '3, Aces' for any of them.
    """
    rows = _rows_under_headings(plain_sheet(text), len(movement.entrants))
    lines = {row.line: ", ".join(filter(None, row.cells)) for row in rows}
    matches = {}
    for number, line in lines.items():
        if match := _NUMBERED_LINE.fullmatch(line):
            matches[number] = match
    if not any(match["name"].strip() for match in matches.values()):
        _require_one_each(movement, len(lines))
        return list(lines.values())
    if plain := lines.keys() - matches.keys():
        raise InputError(
            f"line {min(plain)} has no number, but line {min(matches)} has. "
            f"Number every line, as in '{numbered_line(movement)}', or none."
        )
    names: dict[Entrant, str] = {}
    for number, match in matches.items():
        with place(f"line {number}"):
            entrant = _entrant_meant(movement, match)
            if entrant in names:
                raise InputError("this number has a name already. Remove one.")
            names[entrant] = match["name"].strip()
    return [names.get(entrant, entrant.name) for entrant in movement.entrants]


def _rows_under_headings(sheet: Sheet, entrants: int) -> Sheet:
    """Return the rows without any title and headings, and with who is meant in the first cells."""
    # A plain list with a line for everybody has no heading, even if its first team is 'Players'.
    has_numbers = any(_NUMBERED_LINE.fullmatch(", ".join(row.cells)) for row in sheet)
    may_be_a_plain_list = len(sheet) == entrants and not has_numbers
    for index, row in enumerate(sheet[:HEADINGS_WITHIN]):
        filled = len([cell for cell in row.cells if cell])
        if may_be_a_plain_list and filled == 1:
            continue
        who_columns, name_columns = _columns_headed_by(row)
        if len(who_columns) + len(name_columns) >= min(2, filled):
            return [_reorder(each, who_columns, name_columns) for each in sheet[index + 1 :]]
    return sheet


def _columns_headed_by(row: Row) -> tuple[dict[str, int], list[int]]:
    """Return the columns that say who is meant, and those of names, if this row is the headings."""
    headings = [heading_key(cell) for cell in row.cells]
    who_columns = {}
    for key, pattern in _WHO_HEADINGS.items():
        for column, heading in enumerate(headings):
            if row.cells[column] and re.fullmatch(pattern, heading):
                who_columns[key] = column
    name_columns = [at for at, heading in enumerate(headings) if _NAME_HEADING.fullmatch(heading)]
    return who_columns, name_columns


def _reorder(row: Row, who_columns: dict[str, int], name_columns: list[int]) -> Row:
    """Return the row with who is meant first, and then the names, or else all its other cells."""
    cells = dict(enumerate(row.cells))
    who = {key: cells.pop(column, "") for key, column in who_columns.items()}
    if who.get("section"):
        with place(f"line {row.line}"):
            who["section"] = f"section {section_number(who['section'])}"
    names = [cell for column, cell in cells.items() if column in name_columns or not name_columns]
    return Row(row.line, [*who.values(), *names])


def _entrant_meant(movement: Movement, match: re.Match[str]) -> Entrant:
    way = (match["way"] or match["way_last"] or "").upper().replace("/", "")
    found = [
        each
        for each in movement.entrants
        if each.number == int(match["number"])
        and each.section == int(match["section"] or each.section)
        and each.direction == (way or each.direction)
    ]
    if len(found) != 1:
        raise InputError(
            f"{'several entrants have' if found else 'nobody has'} this number. "
            f"Write it as in '{numbered_line(movement)}'."
        )
    return found[0]


def numbered_line(movement: Movement) -> str:
    """Return an example of a numbered line that this movement would accept."""
    return f"{entrant_name(movement, movement.entrants[-1])}, Aces"


def _require_one_each(movement: Movement, names: int) -> None:
    if names != len(movement.entrants):
        raise InputError(
            f"{count(names, 'name')} for {len(movement.entrants)} {movement.shape.plural}. "
            f"Give one for each, or number the lines, as in '{numbered_line(movement)}'."
        )


def with_names(movement: Movement, names: Sequence[str] | None) -> Movement:
    """Return the movement with these names, or else with its own, made fit to print."""
    if names is None:
        names = [each.name for each in movement.entrants]
    _require_one_each(movement, len(names))
    entrants = zip(movement.entrants, map(printable, names), strict=True)
    return with_changes(
        movement,
        name=printable(movement.name),
        entrants=tuple(replace(entrant, name=name) for entrant, name in entrants),
    )


def printable(text: str) -> str:
    """Return the text on one line, with only real characters, and no longer than a card holds."""
    # Cc is a control character, and Cs is half of a character, which JSON can hold.
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    line = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    return line if len(line) <= LONGEST_NAME else f"{line[: LONGEST_NAME - 3]}..."
