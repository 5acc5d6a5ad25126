"""Puts names on a movement's entrants, and makes them printable."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from movesmith._pack.options import LONGEST_NAME
from movesmith.formats.entry_sheet import named_rows_in
from movesmith.formats.files import read_bytes
from movesmith.formats.sources.extract import read_sheet_text
from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import name_key
from movesmith.models.entry_matching import entrant_numbered
from movesmith.models.entry_matching import numbered_line as numbered_line
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Movement, with_changes
from movesmith.models.words import count


def read_names(path: Path, movement: Movement, encoding: str | None = None) -> list[str]:
    """Return a name for each entrant, from a text file or a spreadsheet."""
    with place(str(path)):
        return names_in(read_sheet_text(read_bytes(path), encoding), movement)


def names_in(text: str, movement: Movement) -> list[str]:
    """Return a name for each entrant, in the order of `movement.entrants`.

    The text has a row for each entrant, in that order, or rows such as '3, Aces' for any of them.
    """
    rows = named_rows_in(text, len(movement.entrants))
    numbered = [row for row in rows if row.number is not None]
    if not numbered:
        _require_one_each(movement, len(rows))
        names, strangers = kept_with_details(movement, [row.name for row in rows])
        if strangers:
            raise InputError(
                f"these are not in the order of the numbers that were given out, and "
                f"{strangers[0]!r:.60} is new. Number the lines, as in '{numbered_line(movement)}'."
            )
        return names
    named: dict[Entrant, str] = {}
    for row in rows:
        if row.number is None:
            raise InputError(
                f"line {row.line} has no number, but line {numbered[0].line} has. "
                f"Number every line, as in '{numbered_line(movement)}', or none."
            )
        with place(f"line {row.line}"):
            entrant = entrant_numbered(movement, row)
            if entrant in named:
                raise InputError("this number has a name already. Remove one.")
        named[entrant] = row.name
    return [named.get(entrant, entrant.name) for entrant in movement.entrants]


def kept_with_details(movement: Movement, names: list[str]) -> tuple[list[str], list[str]]:
    """Return the names so that none leaves its strength, side or seat, and any that have no place.

    Numbers that were given out for those reasons are in no list's order.
    """
    own = [each.name for each in movement.entrants]
    old, new = list(map(name_key, own)), list(map(name_key, names))
    has_details = any(e.strength is not None or e.side or e.stationary for e in movement.entrants)
    is_moved = any(key and key in old and key != old[at] for at, key in enumerate(new))
    if not (has_details and is_moved):
        return names, []
    strangers = [name for name in names if name and name_key(name) not in old]
    missing = [at for at, key in enumerate(old) if not key or key not in new]
    if len(strangers) == len(missing) == 1:  # a correction, or a substitute
        own[missing[0]] = strangers.pop()
    return own, strangers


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
