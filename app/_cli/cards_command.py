"""`movesmith cards`, which prints the director's pack for a movement in a file."""

from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli.flags import PATH, flags, pop_options
from movesmith._cli.input_file import file_argument, one_movement_flags, read_one_movement
from movesmith._cli.output_file import Output, overwrite_flag, print_file
from movesmith._cli.printing import notify
from movesmith._entry_lists import entry_list, with_entrants
from movesmith._pack.names import read_names, with_names
from movesmith._pack.options import PARTS, PackOptions
from movesmith._text.verdict import finding_lines
from movesmith.models.errors import InputError
from movesmith.models.one_session import one_session


@click.command()
@file_argument
@click.option("-o", "--output", type=PATH, metavar="FILE", help="The pack, as .pdf.")
@overwrite_flag
@click.option("--announcement", is_flag=True, help="Only the announcement, as plain text.")
@click.option("--parts", metavar="PART[,PART]", help=f"Some of: {', '.join(PARTS)}.")
@click.option("--names", type=PATH, metavar="FILE", help="The entrants' names: a list or a sheet.")
@click.option(
    "--entrants", type=PATH, metavar="FILE", help="A sheet of names, with any sides and strengths."
)
@flags(PackOptions)
@one_movement_flags
def cards(
    file: Path,
    output: Path | None,
    overwrite: bool,
    announcement: bool,
    parts: str | None,
    names: Path | None,
    entrants: Path | None,
    allow: tuple[str, ...],
    session: int | None,
    **given: Any,
) -> int:
    """Print the director's pack: cards, set-out, room plan, calls and announcement.

    Exits 0, or 1 if the movement has a fault; then nothing is written.
    """
    if not (output or announcement):
        raise InputError("the pack needs a file: add -o pack.pdf.")
    if announcement and output and output.suffix.lower() != ".txt":
        raise InputError(f"--announcement is plain text: end {output} in .txt, or leave out -o.")
    destination = Output.from_flags(output, "pdf", overwrite)
    destination.require_other_than(file, names, entrants, given["room"])

    options = pop_options(PackOptions, given)
    options["allow"] = allow
    movement = read_one_movement(file, **given)
    if parts is not None:
        options["parts"] = parts.lower().replace(",", " ").split()
    if entrants:
        movement = with_entrants(movement, entry_list(entrants, given["encoding"]))
    if names:
        options["names"] = read_names(names, movement, given["encoding"])
    shown = movement
    if session is not None:  # the names are those of the whole event, so one file serves for all
        movement = with_names(movement, options.pop("names", None))
        shown = one_session(movement, session)
    report = movesmith.verify(shown, limits=PackOptions(**options).limits(), allow=allow)
    options["session"] = session
    notify(*(f"Assumed: {each}" for each in report.assumed))
    if output:
        notices = movesmith.write_pack(movement, output, overwrite=overwrite, **options)
        notify(*notices, f"Wrote {output}: {shown.name}.")
    else:
        print_file(*movesmith.export(movement, "announcement", **options))
    notify(*finding_lines(report))
    return 0
