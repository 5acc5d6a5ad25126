"""Write movements. Each format's module is loaded only when it is wanted."""

from collections.abc import Collection
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from movesmith._answer import movement_text
from movesmith.formats.files import write_whole
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits
from movesmith.models.movement import Movement
from movesmith.models.sharing import copies_named
from movesmith.models.words import listed, numbered


class Format(NamedTuple):
    title: str
    module: str = ""  # in movesmith.formats, with `write` and perhaps `notices`
    lacks: str = ""  # keys of the table in `losses`


_BARE = "breaks set-out names room history"
FORMATS = {
    "text": Format("Text"),
    "json": Format("JSON", "own_json"),
    "csv": Format("CSV", "own_csv", _BARE),
    "ebuscore": Format("EBUScore", "ebuscore", f"{_BARE} copies void"),
    "asc": Format("ASC", "asc", f"{_BARE} copies void"),
    "xlsx": Format("A workbook", "own_xlsx", "set-out room history"),
    "pdf": Format("The pack"),
}
EXTENSIONS = {
    ".txt": "text",
    ".json": "json",
    ".csv": "csv",
    ".asc": "asc",
    ".xlsx": "xlsx",
    ".pdf": "pdf",
}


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


def encode(
    movement: Movement, format: str, allow: Collection[str] = (), limits: Limits | None = None
) -> bytes:
    """`allow` and `limits` are for the pack, which refuses a fault and keeps a timetable."""
    if format == "text":
        return movement_text(movement).encode("utf-8")
    if format == "pdf":
        from movesmith._pack.writing import plain_pack

        return plain_pack(movement, allow, limits or Limits())
    return bytes(_module(format).write(movement))


def _module(format: str) -> ModuleType:
    return import_module(f"movesmith.formats.{FORMATS[format].module}")


def _notices(movement: Movement, format: str) -> list[str]:
    if format == "pdf":
        from movesmith._pack.writing import plain_pack_notices

        return plain_pack_notices(movement)
    return list(_module(format).notices(movement)) if format in ("ebuscore", "asc") else []


def losses(movement: Movement, format: str) -> list[str]:
    """What the format leaves out of this movement, or changes in it."""
    writer = FORMATS[format]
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
    return [*([dropped] if lost else []), *_notices(movement, format)]
