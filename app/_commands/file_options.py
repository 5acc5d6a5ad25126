"""The options for reading and writing files."""

from pathlib import Path

import click

from movesmith._commands.options import group
from movesmith._files import FORMATS
from movesmith.models.checker import ALLOWABLE
from movesmith.models.errors import InputError

output = group(
    click.option("--format", type=click.Choice(list(FORMATS)), help="[default: by -o, or text]"),
    click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path, readable=False),
        metavar="FILE",
        help="Write to this file, in the format of its extension.",
    ),
)

reading = group(
    click.option(
        "--kind", type=click.Choice(["teams", "pairs"]), help="Where the file does not say."
    ),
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


def require_another(output: Path | None, file: Path) -> None:
    if output and output.exists() and file.exists() and output.samefile(file):
        raise InputError(f"{output} is the file being read. Give -o another name.")
