"""The names of teams or pairs: from a file, onto a movement, and in print."""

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
from movesmith.models.shape import shape_of
from movesmith.models.words import count

# Who is meant, in the first cells or before a colon: '3', 'Team 3:' or 'section 2, NS 3'.
NUMBERED = re.compile(
    r"(?:section *(?P<section>\d{1,3}),? *)?(?:team|pair|player|(?P<way>N/?S|E/?W),?)? *"
    r"(?P<number>\d{1,3})(?:\.0)?(?:,? *(?P<way_last>N/?S|E/?W))? *(?:[,;:=\t)]|\. |$)(?P<name>.*)",
    re.IGNORECASE | re.DOTALL,
)
_KEYS = {
    "section": "section",
    "direction": "way|seat|dir(ection)?|nsew",
    "number": "(team|pair|player)?(n[or]|number|id)|team|pair|",
}
_NAMES = re.compile(
    r"(team|pair|player|full|first|last|sur)?(s|names?)|(player|name)\d?|north|south|east|west|captain"
)


def read_names(path: Path, movement: Movement, encoding: str | None = None) -> list[str]:
    with place(str(path)):
        return names_in(read_sheet_text(read_bytes(path), encoding), movement)


def names_in(text: str, movement: Movement) -> list[str]:
    """A row for each entrant, in order; or rows such as '3, Aces' for any of them."""
    rows = _under_headings(plain_sheet(text), len(movement.entrants))
    lines = {row.line: ", ".join(filter(None, row.cells)) for row in rows}
    matches = {n: match for n, line in lines.items() if (match := NUMBERED.fullmatch(line))}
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
            if (entrant := _entrant(movement, match)) in names:
                raise InputError("this number has a name already. Remove one.")
            names[entrant] = match["name"].strip()
    return [names.get(entrant, entrant.name) for entrant in movement.entrants]


def _under_headings(sheet: Sheet, entrants: int) -> Sheet:
    """Without any title and headings, and with who is meant in the first cells."""
    for at, row in enumerate(sheet[:3]):
        words = [heading_key(cell) for cell in row.cells]
        keys = {
            key: n
            for key in _KEYS
            for n, w in enumerate(words)
            if row.cells[n] and re.fullmatch(_KEYS[key], w)
        }
        names = [n for n, word in enumerate(words) if _NAMES.fullmatch(word)]
        is_a_name = (
            len(sheet) == entrants
            and sum(map(bool, row.cells)) == 1
            and not any(NUMBERED.fullmatch(", ".join(e.cells)) for e in sheet)
        )
        if len(keys) + len(names) >= min(2, sum(map(bool, row.cells))) and not is_a_name:
            return [_in_order(each, keys, names) for each in sheet[at + 1 :]]
    return sheet


def _in_order(row: Row, keys: dict[str, int], names: list[int]) -> Row:
    cells = dict(enumerate(row.cells))
    who = {key: cells.pop(at, "") for key, at in keys.items()}
    if who.get("section"):
        with place(f"line {row.line}"):
            who["section"] = f"section {section_number(who['section'])}"
    kept = [cell for at, cell in cells.items() if at in names or not names]
    return Row(row.line, [*who.values(), *kept])


def _entrant(movement: Movement, match: re.Match[str]) -> Entrant:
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
    """An example that this movement would accept."""
    return f"{entrant_name(movement, movement.entrants[-1])}, Aces"


def _require_one_each(movement: Movement, names: int) -> None:
    if names != len(movement.entrants):
        raise InputError(
            f"{count(names, 'name')} for {len(movement.entrants)} {shape_of(movement).plural}. "
            f"Give one for each, or number the lines, as in '{numbered_line(movement)}'."
        )


def with_names(movement: Movement, names: Sequence[str] | None) -> Movement:
    names = [each.name for each in movement.entrants] if names is None else names
    _require_one_each(movement, len(names))
    entrants = zip(movement.entrants, map(printable, names), strict=True)
    return with_changes(
        movement,
        name=printable(movement.name),
        entrants=tuple(replace(entrant, name=name) for entrant, name in entrants),
    )


def printable(text: str) -> str:
    """On one line, with nothing that is not a character, and no longer than a card can hold."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    line = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    return line if len(line) <= LONGEST_NAME else f"{line[: LONGEST_NAME - 3]}..."
