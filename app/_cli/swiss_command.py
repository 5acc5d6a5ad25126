from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli.file_flags import PATH, the_movement
from movesmith._cli.flags import flags
from movesmith._cli.printing import notify, show
from movesmith._pack.names import read_names, with_names
from movesmith._text.draws import doubts, draw_text
from movesmith.formats.files import read_bytes, require_writable, write_whole
from movesmith.models.errors import InputError
from movesmith.models.swiss_options import SwissOptions


@click.command()
@click.argument("file", type=PATH, required=False, metavar="[EVENT.json]")
@flags(SwissOptions)
@click.option("--scores", type=PATH, metavar="FILE", help="Running totals: rows of team,score.")
@click.option("--withdraw", "--leave", multiple=True, metavar="TEAM", help="It plays no more.")
@click.option("--redraw", is_flag=True, help="Draw the last round again, as after a wrong score.")
@click.option("--names", type=PATH, metavar="FILE", help="The teams' names: a list or a sheet.")
@click.option("--encoding", metavar="NAME", help="For text not in Unicode or cp1252: cp1250.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Save the event, as .json.")
def swiss(file: Path | None, names: Path | None, output: Path | None, **given: Any) -> int:
    """Draw a Swiss teams' first round, or its next from the running totals.

    Exits 0, or 1 if no round can be drawn without a rematch.
    """
    if output and output.suffix.lower() != ".json":
        raise InputError(f"a Swiss is kept as JSON: end {output} in .json. `convert` makes others.")
    if output:
        require_writable(output)

    def named(event: movesmith.Movement) -> movesmith.Movement:
        return with_names(event, read_names(names, event, given["encoding"])) if names else event

    given["withdraw"] = [each for text in given["withdraw"] for each in text.split(",")]
    before = named(the_movement(file)) if file else None
    event = named(movesmith.swiss(before, **given))
    notify(*doubts(before, event))
    if output:
        kept = None if file else _kept_aside(output)
        movesmith.write(event, output)
        notify(*filter(None, [kept, f"Wrote {output}: round {event.rounds} is drawn."]))
    show(draw_text(event))
    if not output:
        notify(f"This draw is not saved. Add -o {file or 'event.json'} to go on from it.")
    return 0


def _kept_aside(output: Path) -> str | None:
    """Starting again must not lose a Swiss that is under way."""
    try:
        rounds = movesmith.read(output)[0].rounds
    except InputError:
        return None
    if rounds == 1:
        return None
    write_whole(aside := output.with_suffix(".before.json"), read_bytes(output))
    return f"{output} held {rounds} rounds, which are now in {aside}."
