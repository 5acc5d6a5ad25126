"""`movesmith swiss`, which draws a Swiss one round at a time and keeps it in a JSON file."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli.flags import PATH, flags, split_at_commas
from movesmith._cli.input_file import read_one_movement
from movesmith._cli.output_file import Output, overwrite_flag
from movesmith._cli.printing import notify, show
from movesmith._pack.names import read_names, with_names
from movesmith._text.swiss_draw import draw_text, draw_warnings
from movesmith.formats.files import read_bytes, write_file
from movesmith.models.errors import InputError
from movesmith.models.swiss_entrants import late_names, with_late_entrants
from movesmith.models.swiss_options import SwissOptions

ENTRANTS_HELP = "A sheet of names, with any of strength, side and stationary."


@click.command()
@click.argument("file", type=PATH, required=False, metavar="[EVENT.json]")
@flags(SwissOptions)
@click.option("--entrants", type=PATH, metavar="FILE", help=ENTRANTS_HELP)
@click.option("--scores", type=PATH, metavar="FILE", help="Running totals: rows of number,score.")
@click.option("--withdraw", "--leave", multiple=True, metavar="WHO", help="It plays no more.")
@click.option(
    "--join",
    multiple=True,
    is_flag=False,
    flag_value="1",
    metavar="[N|NAME]",
    help="How many entrants join, or the name of one.",
)
@click.option("--redraw", is_flag=True, help="Draw the last round again, as after a wrong score.")
@click.option("--names", type=PATH, metavar="FILE", help="The entrants' names: a list or a sheet.")
@click.option("--encoding", metavar="NAME", help="For text not in Unicode or cp1252: cp1250.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Save the event, as .json.")
@overwrite_flag
def swiss(
    file: Path | None, names: Path | None, output: Path | None, overwrite: bool, **given: Any
) -> int:
    """Draw the first round of a Swiss teams or pairs, or the next from the running totals.

    Exits 0, or 1 if no round can be drawn without a rematch.
    """
    if output and output.suffix.lower() != ".json":
        raise InputError(f"a Swiss is kept as JSON: end {output} in .json. `convert` makes others.")
    destination = Output.from_flags(output, "json", overwrite)
    destination.require_other_than(names, given["scores"], given["entrants"])
    before = read_one_movement(file) if file else None
    destination.require_nothing_lost(before)
    given["withdraw"] = split_at_commas(given["withdraw"])
    if before and names:  # at once, so that the scores may be given by name
        before, given["join"] = _named(before, late_names(given["join"]), names, given["encoding"])
    event = movesmith.swiss(before, **given)
    if names and not before:
        event = with_names(event, read_names(names, event, given["encoding"]))
    notify(*draw_warnings(before, event))
    if output:
        if overwrite and not file:
            _back_up_swiss(output)
        destination.write(*movesmith.export(event, "json"))
        notify(f"Wrote {output}: round {event.rounds} is drawn.")
    show(draw_text(event))
    if not output:
        notify(f"This draw is not saved. Add -o {file or 'event.json'} to go on from it.")
    return 0


def _named(
    event: movesmith.Movement, joining: list[str], path: Path, encoding: str | None
) -> tuple[movesmith.Movement, list[str]]:
    """Return the event with the file's names, and the names of those who are joining.

    The file may go on to name those too, or may be the one from before they came.
    """
    here = len(event.entrants)
    if joining:
        with suppress(InputError):
            larger = with_late_entrants(event, [""] * len(joining), event.rounds)
            names = read_names(path, larger, encoding)
            late = [given or read for given, read in zip(joining, names[here:], strict=True)]
            return with_names(event, names[:here]), late
    return with_names(event, read_names(path, event, encoding)), joining


def _back_up_swiss(path: Path) -> None:
    """Copy aside a Swiss that has gone beyond its first round, before a new one replaces it."""
    try:
        event = movesmith.read(path)[0]
    except InputError:
        return
    if event.swiss and event.rounds > 1:
        backup = path.with_suffix(".before.json")
        write_file(backup, read_bytes(path))
        notify(f"{path} held {event.rounds} rounds, which are now in {backup}.")
