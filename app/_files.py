"""Read and write movements."""

from os import PathLike
from pathlib import Path
from typing import Literal

from movesmith._answer import movement_text
from movesmith.formats import own_csv, own_json
from movesmith.formats.files import read_bytes, write_whole
from movesmith.formats.hints import Hints, place
from movesmith.formats.reading import movements_in
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement
from movesmith.models.words import listed, numbered

EXTENSIONS = {".txt": "text", ".json": "json", ".csv": "csv"}
FORMATS = tuple(EXTENSIONS.values())


def read(
    path: str | PathLike[str],
    *,
    kind: Literal["teams", "pairs"] | None = None,
    winners: int | None = None,
    boards_per_round: int | None = None,
) -> list[Movement]:
    """Every movement in a file, right or wrong. The options supply what the file leaves unsaid."""
    file = Path(path)
    hints = Hints(name=file.stem, kind=kind, winners=winners, boards_per_round=boards_per_round)
    with place(str(file)):
        return movements_in(read_bytes(file), hints)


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


def encode(movement: Movement, format: str) -> bytes:
    if format == "text":
        return movement_text(movement).encode("utf-8")
    return {"json": own_json.write, "csv": own_csv.write}[format](movement)


def losses(movement: Movement, format: str) -> list[str]:
    if format != "csv":
        return []
    lost = {
        f"the score break after {numbered('round', movement.breaks)}": movement.breaks,
        "the round 0 set-out": movement.set_out,
        "the entrants' names": any(entrant.name for entrant in movement.entrants),
        "the room": movement.room,
        "which rounds are history": movement.history,
    }
    held = [what for what, present in lost.items() if present]
    return [f"CSV does not hold {listed(held, 'or')}; JSON holds everything."] if held else []
