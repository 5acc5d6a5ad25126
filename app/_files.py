"""Read and write movements."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from movesmith._answer import movement_text
from movesmith._pack.writing import plain_pack, plain_pack_notices
from movesmith.formats import asc, ebuscore, own_csv, own_json, own_xlsx
from movesmith.formats.entries import Entry, Unread
from movesmith.formats.files import read_bytes, write_whole
from movesmith.formats.hints import Hints, place
from movesmith.formats.reading import entries_in
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement
from movesmith.models.sections import joined
from movesmith.models.sharing import copies_named
from movesmith.models.words import count, listed, numbered


class Writer(NamedTuple):
    title: str
    encode: Callable[[Movement], bytes]
    lacks: str = ""  # keys of the table in `losses`
    notices: Callable[[Movement], list[str]] = lambda movement: []


_BARE = "breaks set-out names room history"
WRITERS = {
    "text": Writer("Text", lambda movement: movement_text(movement).encode("utf-8")),
    "json": Writer("JSON", own_json.write),
    "csv": Writer("CSV", own_csv.write, _BARE),
    "ebuscore": Writer(ebuscore.NAME, ebuscore.write, f"{_BARE} copies void", ebuscore.notices),
    "asc": Writer(asc.NAME, asc.write, f"{_BARE} copies void", asc.notices),
    "xlsx": Writer("A workbook", own_xlsx.write, "set-out room history"),
    "pdf": Writer("The pack", plain_pack, "", plain_pack_notices),
}
FORMATS = tuple(WRITERS)
EXTENSIONS = {
    ".txt": "text",
    ".json": "json",
    ".csv": "csv",
    ".asc": "asc",
    ".xlsx": "xlsx",
    ".pdf": "pdf",
}


def read(
    path: str | PathLike[str],
    *,
    kind: Literal["teams", "pairs"] | None = None,
    winners: int | None = None,
    boards_per_round: int | None = None,
) -> list[Movement]:
    """Every movement in a file, right or wrong. The options supply what the file leaves unsaid.

    Any part that cannot be read is named in a warning on the first movement.
    """
    hints = Hints(kind=kind, winners=winners, boards_per_round=boards_per_round)
    found = [each.entry for each in entries(path, hints)]
    first, *rest = (each for each in found if isinstance(each, Movement))
    unread = [
        Finding(
            rule="not-checked", message=f"Not checked: {each.name or 'an entry'}: {each.reason}"
        )
        for each in found
        if isinstance(each, Unread)
    ]
    return [replace(first, remarks=(*first.remarks, *unread)) if unread else first, *rest]


class Found(NamedTuple):
    file: str
    number: str  # as --entry takes it; empty for a part of a document that is no movement
    entry: Entry


def entries(path: str | PathLike[str], hints: Hints, choice: str | None = None) -> list[Found]:
    """Everything in a file; or only entry 'N', or entries 'N+M' as one event."""
    file = Path(path)
    if choice is not None and not re.fullmatch(r"\d{1,6}(\+\d{1,6})?", choice):
        raise InputError(f"--entry must be like 3, or 3+4 for two sections, not {choice!r:.40}.")
    with place(str(path)):
        held = entries_in(read_bytes(file), replace(hints, name=file.stem))
    found, counted = [], list[Entry]()
    for entry in held:
        has_number = isinstance(entry, Movement) or entry.is_error
        counted += [entry] if has_number else []
        found.append(Found(str(path), str(len(counted)) if has_number else "", entry))
    if choice is None:
        return found
    chosen = [_chosen(str(path), counted, int(number)) for number in choice.split("+")]
    if len(chosen) == 2 and chosen[0] is chosen[1]:
        raise InputError(f"--entry {choice} names one entry twice. Name two different ones.")
    with place(f"{path}, entries {choice}"):
        return [Found(str(path), choice, joined(*chosen) if chosen[1:] else chosen[0])]


def _chosen(file: str, held: list[Entry], number: int) -> Movement:
    if not 1 <= number <= len(held):
        raise InputError(
            f"{file} holds {count(len(held), 'movement')}, so there is no --entry {number}. "
            "`movesmith verify` without it shows them numbered."
        )
    if isinstance(entry := held[number - 1], Unread):
        raise InputError(f"{file}, entry {number}: {entry.reason}")
    return entry


def write(movement: Movement, path: str | PathLike[str], *, format: str | None = None) -> list[str]:
    """Save a movement in the format of the file's extension. Returns what that could not hold."""
    if not isinstance(movement, Movement):
        raise InputError(f"there is no movement to write, only {movement!r:.40}.")
    chosen = format_of(Path(path), format)
    write_whole(Path(path), encode(movement, chosen))
    return losses(movement, chosen)


def format_of(path: Path | None, format: str | None) -> str:
    if format is not None and format not in FORMATS:
        raise InputError(f"--format must be {listed(FORMATS, 'or')}, not {format!r:.40}.")
    if format or path is None:
        return format or "text"
    if path.suffix.lower() not in EXTENSIONS:
        raise InputError(
            f"cannot tell a format from the name {path}. "
            f"End it in {listed(EXTENSIONS, 'or')}, or add --format."
        )
    return EXTENSIONS[path.suffix.lower()]


def encode(movement: Movement, format: str, allow: Collection[str] = ()) -> bytes:
    """Only the pack refuses a movement with a fault, and `allow` is for that."""
    return plain_pack(movement, allow) if format == "pdf" else WRITERS[format].encode(movement)


def losses(movement: Movement, format: str) -> list[str]:
    """What the format leaves out of this movement, or changes in it."""
    writer = WRITERS[format]
    extras = {
        "breaks": (movement.breaks, f"the score break after {numbered('round', movement.breaks)}"),
        "set-out": (movement.set_out, "the round 0 set-out"),
        "names": (any(entrant.name for entrant in movement.entrants), "the entrants' names"),
        "room": (movement.room, "the room"),
        "history": (movement.history, "which rounds are history"),
        "copies": (copies_named(movement) > 1, "which copy of the boards goes where"),
        "void": (any(seating.void for seating in movement.seatings), "which seatings are void"),
    }
    lost = [what for present, what in map(extras.__getitem__, writer.lacks.split()) if present]
    dropped = f"{writer.title} does not hold {listed(lost, 'or')}; JSON holds everything."
    return [*([dropped] if lost else []), *writer.notices(movement)]
