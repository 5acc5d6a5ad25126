from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._commands import file_options
from movesmith._commands.choosing import the_movement
from movesmith._commands.options import flags
from movesmith._commands.printing import deliver, notify
from movesmith._findings import finding_lines
from movesmith._pack.event import event_of
from movesmith._pack.names import read_names
from movesmith._pack.options import PARTS, Options
from movesmith._pack.writing import announcement_text, save
from movesmith.formats.hints import Hints
from movesmith.models.errors import InputError

PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="The pack, as .pdf.")
@click.option("--announcement", is_flag=True, help="Only the announcement, as plain text.")
@click.option("--parts", metavar="PART[,PART]", help=f"Some of: {', '.join(PARTS)}.")
@click.option("--names", type=PATH, metavar="FILE", help="Teams' or pairs' names, one a line.")
@flags(Options)
@file_options.one_movement
def cards(
    file: Path,
    output: Path | None,
    announcement: bool,
    parts: str | None,
    names: Path | None,
    entry: str | None,
    kind: Any,
    winners: int | None,
    boards_per_round: int | None,
    **chosen: Any,
) -> int:
    """Print the director's pack: cards, set-out, room plan, calls and announcement.

    Exits 0, or 1 if the movement has a fault; then nothing is written.
    """
    if not (output or announcement):
        raise InputError("the pack needs a file: add -o pack.pdf.")
    if announcement and output and output.suffix.lower() != ".txt":
        raise InputError(f"--announcement is plain text: end {output} in .txt, or leave out -o.")
    for source in filter(None, (file, names)):
        file_options.require_another(output, source)
    hints = Hints(kind=kind, winners=winners, boards_per_round=boards_per_round)
    movement = the_movement(file, hints, entry)
    options = Options(
        parts=None if parts is None else parts.lower().replace(",", " ").split(),
        names=read_names(names, movement) if names else None,
        **chosen,
    )
    report = movesmith.verify(movement, limits=options.limits(), allow=options.allow)
    notify(*(f"Assumed: {each}" for each in report.assumed))
    if output:
        notify(*save(movement, output, options), f"Wrote {output}: {movement.name}.")
    else:
        event = event_of(movement, options)
        deliver(announcement_text(event).encode("utf-8"), None)
        notify(*event.notices)
    notify(*finding_lines(report.warnings, "Warning: "))
    return 0
