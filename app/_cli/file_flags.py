"""The options for reading and writing files, and what they choose."""

from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli.flags import group
from movesmith._cli.printing import notify
from movesmith.formats.files import decode, read_bytes, require_writable
from movesmith.formats.registry import FORMATS, format_of
from movesmith.models.check.checker import ALLOWABLE
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.limits import Limits, lengths_of
from movesmith.models.messages import Mention
from movesmith.models.movement import with_changes
from movesmith.models.sections import sessions_apart
from movesmith.models.shape import KINDS

PATH = click.Path(path_type=Path, readable=False)
file = click.argument("file", type=PATH)
output = group(
    click.option("--format", type=click.Choice(list(FORMATS)), help="[default: by -o, or text]"),
    click.option(
        "-o", "--output", type=PATH, metavar="FILE", help="Write here, as its extension says."
    ),
)

reading = group(
    click.option("--kind", type=click.Choice(KINDS), help="Where the file does not say."),
    click.option(
        "--winners", type=int, metavar="1|2", help="Pairs: 2 if NS and EW are separate fields."
    ),
    click.option(
        "--entry",
        metavar="N[+M]",
        help="Only the Nth movement in the file; N+M joins two as sections, or as --sessions.",
    ),
    click.option("--encoding", metavar="NAME", help="For text not in Unicode or cp1252: cp1250."),
)

allow = click.option(
    "--allow", type=click.Choice(ALLOWABLE), multiple=True, help="Let pairs meet twice."
)

one_movement = group(
    reading,
    click.option("--boards-per-round", type=int, metavar="K", help="Where the file does not say."),
    click.option("--meetings", type=int, metavar="N", help="Pairs are meant to meet so often."),
    click.option("--session", type=int, metavar="N", help="Only the Nth session of the event."),
    allow,
)


def format_for(output: Path | None, format: str | None, *sources: Path | None) -> str:
    """Anything amiss with the output is found now, and not after a minute's search."""
    for file in filter(None, sources):
        if output and output.exists() and file.exists() and output.samefile(file):
            raise InputError(f"{output} is the file being read. Give -o another name.")
    chosen = format_of(output, format)
    if output:
        require_writable(output)
    return chosen


def reading_for(limits: Limits, given: dict[str, Any]) -> dict[str, Any]:
    """The options for reading, out of those given. A round's length is also the size of a set."""
    reading = {name: given.pop(name) for name in ("kind", "winners", "entry", "encoding")}
    reading["as_sessions"] = (limits.sessions or 1) > 1
    return reading | {"boards_per_round": max(lengths_of(limits), default=None)}


def section_table_apart(files: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """Bridgemate's Section.csv is no movement, but says who is missing from RoundData.csv."""
    table = next((each for each in files if Path(each).name.lower() == "section.csv"), None)
    if not (table and (others := tuple(each for each in files if each != table))):
        return files, ""
    with place(table):
        text = decode(read_bytes(Path(table)))
    return (others, text) if "missingpair" in text.lower() else (files, "")


def the_movement(
    file: Path, meetings: int | None = None, session: int | None = None, **reading: Any
) -> movesmith.Movement:
    entries = movesmith.read_entries(file, **reading)
    notify(*(f"Not checked: {each.reason}" for each in entries if not each.number))
    found = [each for each in entries if each.number]
    if found[1:] and not found[1].alternative:
        raise InputError(
            f"{file} holds {len(found)} movements. "
            "Choose one with --entry N; `movesmith verify` shows them numbered."
        )
    if found[1:]:
        notify("This is the answer's first movement; --entry 2 is the first alternative.")
    movement = next(each.movement for each in found if each.movement)
    if session is not None:
        sessions = sessions_apart(movement)
        movement = sessions[require_whole(Mention("session"), session, 1, len(sessions)) - 1]
    return with_changes(movement, meetings=Limits(meetings=meetings).meetings or movement.meetings)
