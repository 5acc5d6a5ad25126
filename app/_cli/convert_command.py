from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli import file_flags
from movesmith._cli.printing import FAULTY, deliver, notify
from movesmith._text.verdict import finding_lines
from movesmith.models.words import count


@click.command()
@file_flags.file
@file_flags.one_movement
@file_flags.output
def convert(
    file: Path, allow: tuple[str, ...], format: str | None, output: Path | None, **reading: Any
) -> int:
    """Write a movement in another format, and say what that cannot hold.

    Exits 0, or 1 if the movement has a fault; it is written either way, but not as a pack.
    """
    chosen = file_flags.format_for(output, format, file)
    movement = file_flags.the_movement(file, **reading)
    report = movesmith.verify(movement, allow=allow)
    content, notices = movesmith.export(movement, chosen, allow=allow)
    deliver((content, [*(f"Assumed: {each}" for each in report.assumed), *notices]), output)
    if output:
        notify(f"Wrote {output}: {movement.name}.")
    if not report.valid:
        notify(f"It is not valid: {count(len(report.faults), 'fault')}.")
    notify(*finding_lines(report))
    return 0 if report.valid else FAULTY
