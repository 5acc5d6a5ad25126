"""The options for reading and writing files."""

from pathlib import Path

import click

from movesmith._cli.flags import group
from movesmith.formats.files import require_writable
from movesmith.formats.registry import FORMATS, format_of
from movesmith.models.check.checker import ALLOWABLE
from movesmith.models.errors import InputError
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
        help="Only the Nth movement in the file; N+M joins two sections into one event.",
    ),
)

allow = click.option(
    "--allow", type=click.Choice(ALLOWABLE), multiple=True, help="Let pairs meet twice."
)

one_movement = group(
    reading,
    click.option("--boards-per-round", type=int, metavar="K", help="Where the file does not say."),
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
