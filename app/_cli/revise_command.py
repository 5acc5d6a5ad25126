"""`movesmith repair` and `movesmith replan`, which take the same options and answer alike."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli.flags import combine, flags, pop_options, split_at_commas
from movesmith._cli.input_file import (
    allow_flag,
    file_argument,
    pop_reading_options,
    read_one_movement,
    reading_flags,
    session_flag,
)
from movesmith._cli.output_file import Output, output_flags, print_file, scorer_flag
from movesmith._cli.printing import EXIT_CODE_OF_STATUS, notify
from movesmith._cli.progress import ProgressLine
from movesmith._text.revision import revision_text
from movesmith.formats.registry import FORMATS, is_for_a_scorer
from movesmith.models.limits import Limits
from movesmith.models.options import Whole
from movesmith.models.request import SearchOptions, parse_played_boards, parse_sat
from movesmith.models.revision import Revision

USE_THE_FILE = (
    "Set the session up from the new file, which has these changes in it. Any later session needs "
    "a new file too."
)

_movement_and_limits = combine(
    file_argument,
    reading_flags,
    flags(Limits, show_usual=False),
    allow_flag,
    session_flag,
    scorer_flag,
)


@click.command()
@_movement_and_limits
@flags(SearchOptions)
@output_flags
def repair(
    file: Path, format: str | None, output: Path | None, overwrite: bool, **given: Any
) -> int:
    """Mend a faulty movement with the smallest change. FILE is left as it is.

    Exits 0 if it is mended or was valid, 1 if it cannot be, 3 if that could not be decided.
    """
    destination = Output.from_flags(output, format, overwrite)
    destination.require_other_than(file)
    return _revise(movesmith.repair, file, destination, **given)


@click.command()
@click.option("--played", type=int, required=True, metavar="R", help="Rounds already played.")
@click.option("--leave", multiple=True, metavar="WHO", help="An entrant who leaves: 7, or NS3.")
@click.option("--join", type=int, default=0, metavar="N", help="How many entrants join.")
@click.option("--side", metavar="NAME", help="In a match between sides, the one that they join.")
@click.option(
    "--played-boards",
    multiple=True,
    metavar="[SECTION:]ROUND:TABLE:A-B",
    help="The boards that a table really played.",
)
@click.option(
    "--missed-call",
    metavar="[SECTION:]R",
    help="After round R the usual move was made, in place of the odd one.",
)
@click.option(
    "--sat",
    multiple=True,
    metavar="[SECTION:]ROUND:TABLE:NS:EW",
    help="Who really sat at a table: 2:5:EW7:NS5 is the wrong way round. Players: N:S:E:W.",
)
@click.option("--now", metavar="HH:MM", help="When the next round can start.")
@_movement_and_limits
@flags(SearchOptions, time_limit=10)
@output_flags
def replan(
    file: Path, format: str | None, output: Path | None, overwrite: bool, **given: Any
) -> int:
    """Keep the rounds played, and plan the rest again. If FILE is JSON, -o may name it too.

    With --session, every round is counted within that session, and the whole event is saved.
    """
    given["leave"] = split_at_commas(given["leave"])
    given["played_boards"] = parse_played_boards(given["played_boards"])
    given["sat"] = parse_sat(given["sat"])
    if given["missed_call"] is not None:
        given["missed_call"] = Whole(most=2, between=":").parsed(given["missed_call"])
    destination = Output.from_flags(output, format, overwrite)
    can_be_carried_on = destination.format == "json" and file.suffix.lower() == ".json"
    if not can_be_carried_on:
        destination.require_other_than(file)
    return _revise(movesmith.replan, file, destination, **given)


def _revise(revise: Callable[..., Revision], file: Path, destination: Output, **given: Any) -> int:
    """Read the movement, pass it to `movesmith.repair` or `movesmith.replan`, and report."""
    scorer = given.pop("scorer")
    limits = Limits(**pop_options(Limits, given))
    destination.require_other_than(limits.room)
    movement = read_one_movement(file, **pop_reading_options(limits, given))
    notify(*(each.message for each in movement.remarks if each.rule == "not-checked"))
    destination.require_nothing_lost(movement)
    SearchOptions(source=given.pop("source"))  # refuses a bad value, though only `design` heeds it

    progress = ProgressLine(given["time_limit"])
    with progress:
        revision = revise(movement, limits=limits, **given, progress=progress.show)

    # Text and JSON say what changed, or why nothing could. Other formats hold only a movement.
    format_explains = destination.format in ("text", "json")
    if revision.movement:
        options = {"allow": given["allow"], "scorer": scorer}
        # A plan is saved with its whole event, but a scoring program takes one session.
        if revise is movesmith.replan and is_for_a_scorer(FORMATS[destination.format]):
            options["session"] = given["session"]
            if not given["played"] and revision.scoring:  # whose numbers may not be the file's
                revision = replace(revision, scoring=(USE_THE_FILE,))
        destination.write(*movesmith.export(revision, destination.format, **options))
    elif format_explains:
        print_file(*movesmith.export(revision, destination.format))
    if revision.movement and destination.path:
        notify(revision_text(revision).rstrip(), f"Wrote {destination.path}.")
    elif not format_explains:
        notify(revision_text(revision).rstrip())
    return EXIT_CODE_OF_STATUS[revision.status]
