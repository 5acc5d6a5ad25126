from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._commands import file_options
from movesmith._commands.choosing import the_movement
from movesmith._commands.exit_codes import FAULTY
from movesmith._commands.printing import deliver, notify
from movesmith._files import encode, format_of, losses
from movesmith._findings import finding_lines
from movesmith.formats.hints import Hints
from movesmith.models.words import count


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@file_options.one_movement
@file_options.output
def convert(
    file: Path,
    entry: str | None,
    allow: tuple[str, ...],
    format: str | None,
    output: Path | None,
    **hints: Any,
) -> int:
    """Write a movement in another format, and say what that cannot hold.

    Exits 0, or 1 if the movement has a fault; it is written either way, but not as a pack.
    """
    chosen = format_of(output, format)
    file_options.require_another(output, file)
    movement = the_movement(file, Hints(**hints), entry)
    report = movesmith.verify(movement, allow=allow)
    deliver(encode(movement, chosen, allow), output)
    notify(*(f"Assumed: {each}" for each in report.assumed), *losses(movement, chosen))
    if output:
        notify(f"Wrote {output}: {movement.name}.")
    if not report.valid:
        notify(f"It is not valid: {count(len(report.faults), 'fault')}.")
    notify(*finding_lines(report.faults), *finding_lines(report.warnings, "Warning: "))
    return 0 if report.valid else FAULTY
