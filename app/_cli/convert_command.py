"""`movesmith convert`, which writes a movement from a file in another format."""

from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli.input_file import file_argument, one_movement_flags, read_one_movement
from movesmith._cli.output_file import Output, output_flags, scorer_flag
from movesmith._cli.printing import FAULTY, notify
from movesmith._text.verdict import finding_lines
from movesmith.models.one_session import one_session
from movesmith.models.words import count


@click.command()
@file_argument
@one_movement_flags
@scorer_flag
@output_flags
def convert(
    file: Path,
    allow: tuple[str, ...],
    format: str | None,
    output: Path | None,
    overwrite: bool,
    scorer: str | None,
    session: int | None,
    **reading: Any,
) -> int:
    """Write a movement in another format, and say what that cannot hold.

    Exits 0, or 1 if the movement has a fault; it is written either way, but not as a pack.
    """
    destination = Output.from_flags(output, format, overwrite)
    destination.require_other_than(file)
    event = read_one_movement(file, **reading)
    movement = one_session(event, session)
    report = movesmith.verify(movement, allow=allow)
    content, notices = movesmith.export(
        event, destination.format, session=session, allow=allow, scorer=scorer
    )
    destination.require_nothing_lost(movement, content)
    assumptions = [f"Assumed: {each}" for each in report.assumed]
    destination.write(content, assumptions + notices)
    if output:
        notify(f"Wrote {output}: {movement.name}.")
    if not report.valid:
        notify(f"It is not valid: {count(len(report.faults), 'fault')}.")
    notify(*finding_lines(report))
    return 0 if report.valid else FAULTY
