"""The names of teams or pairs: from a file, onto a movement, and in print."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from movesmith._pack.choices import LONGEST_NAME
from movesmith.formats.files import decode, read_bytes
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Entrant, Movement, entrant_name
from movesmith.models.words import count

NUMBERED = re.compile(
    r"(?:section *(?P<section>\d{1,3}),? *)?(?:team|pair|(?P<way>NS|EW))? *"
    r"(?P<number>\d{1,3}) *(?:[,;:=\t)]|\. )(?P<name>.*)",
    re.IGNORECASE,
)


def read_names(path: Path, movement: Movement) -> list[str]:
    with place(str(path)):
        return names_in(decode(read_bytes(path)), movement)


def names_in(text: str, movement: Movement) -> list[str]:
    """A name a line, in the entrants' order; or lines such as '3, Aces' for any of them."""
    lines = {n: line.strip() for n, line in enumerate(text.splitlines(), 1) if line.strip()}
    matches = {n: match for n, line in lines.items() if (match := NUMBERED.fullmatch(line))}
    if not matches:
        _require_one_each(movement, len(lines))
        return [_unquoted(line) for line in lines.values()]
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
            names[entrant] = _unquoted(match["name"])
    return [names.get(entrant, entrant.name) for entrant in movement.entrants]


def _entrant(movement: Movement, match: re.Match[str]) -> Entrant:
    found = [
        each
        for each in movement.entrants
        if each.number == int(match["number"])
        and each.section == int(match["section"] or each.section)
        and each.direction == (match["way"].upper() if match["way"] else each.direction)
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


def _unquoted(name: str) -> str:
    """A spreadsheet quotes a name that has a comma in it."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', name.strip())
    return quoted[1].replace('""', '"') if quoted else name.strip()


def _require_one_each(movement: Movement, names: int) -> None:
    if names != len(movement.entrants):
        raise InputError(
            f"{count(names, 'name')} for {len(movement.entrants)} {movement.kind}. "
            f"Give one for each, or number the lines, as in '{numbered_line(movement)}'."
        )


def with_names(movement: Movement, names: Sequence[str] | None) -> Movement:
    names = [each.name for each in movement.entrants] if names is None else names
    _require_one_each(movement, len(names))
    entrants = zip(movement.entrants, map(printable, names), strict=True)
    return replace(
        movement,
        name=printable(movement.name),
        entrants=tuple(replace(entrant, name=name) for entrant, name in entrants),
    )


def printable(text: str) -> str:
    """On one line, with nothing that is not a character, and no longer than a card can hold."""
    kept = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)
    line = unicodedata.normalize("NFC", " ".join("".join(kept).split()))
    return line if len(line) <= LONGEST_NAME else f"{line[: LONGEST_NAME - 3]}..."
