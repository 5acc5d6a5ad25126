"""`movesmith design`, which finds a movement for a request, or says why there is none."""

from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli.flags import flags, pop_options
from movesmith._cli.output_file import Output, output_flags, print_file, scorer_flag
from movesmith._cli.printing import EXIT_CODE_OF_STATUS, notify, show
from movesmith._cli.progress import ProgressLine
from movesmith.models.options import values_in
from movesmith.models.request import Request, SearchOptions


@click.command()
@flags(Request)
@flags(SearchOptions)
@scorer_flag
@output_flags
@click.option(
    "--proof",
    metavar="FOLDER",
    help="If no movement exists, write there a proof that others can check.",
)
def design(
    format: str | None,
    output: Path | None,
    overwrite: bool,
    scorer: str | None,
    proof: str | None,
    **given: Any,
) -> int:
    """Find a movement for the evening.

    Exits 0 if one is found, 1 if none exists, 3 if that could not be decided.
    """
    searching = pop_options(SearchOptions, given)
    request = Request(**given)
    destination = Output.from_flags(output, format, overwrite)
    destination.require_other_than(request.room, given["entrants"], *values_in(request.library))
    destination.require_nothing_lost()

    progress = ProgressLine(searching["time_limit"])
    outcomes = movesmith.design_in_stages(request, **searching, progress=progress.show, proof=proof)
    with progress:
        outcome = next(outcomes)
    if outcome.movement:
        destination.write(*movesmith.export(outcome, destination.format, scorer=scorer))
        if output:
            notify(f"Wrote {output}: {outcome.movement.name}.")
        if outcome.proof:
            notify(outcome.proof.notice)
        return EXIT_CODE_OF_STATUS[outcome.status]

    from movesmith._text.answer import nearest_text
    from movesmith._text.phrasing import refusal_text

    # A refusal does not wait for the nearest requests, and never replaces last week's file.
    to_stderr = destination.format != "text"
    if destination.format != "json":
        show(refusal_text(outcome), err=to_stderr)
    with progress:
        outcome = next(outcomes)
    if destination.format == "json":
        print_file(*movesmith.export(outcome, "json"))
    else:
        show(nearest_text(outcome, scorer), err=to_stderr)
    if output:
        notify(f"{output} was not written.")
    if outcome.proof:
        notify(outcome.proof.notice)
    return EXIT_CODE_OF_STATUS[outcome.status]
