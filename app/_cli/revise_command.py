"""`repair` and `replan`, which take the same options and answer in the same way."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._cli import file_flags
from movesmith._cli.flags import flags, group, taken
from movesmith._cli.printing import BY_STATUS, deliver, notify
from movesmith._cli.progress import ProgressLine
from movesmith._text.revision import revision_text
from movesmith.models.limits import Limits
from movesmith.models.request import Searching, boards_played
from movesmith.models.results import Revision

_movement_and_limits = group(
    file_flags.file, file_flags.reading, flags(Limits, usual=False), file_flags.allow
)


@click.command()
@_movement_and_limits
@flags(Searching)
@file_flags.output
def repair(**given: Any) -> int:
    """Mend a faulty movement with the smallest change. FILE is never altered.

    Exits 0 if it is mended or was valid, 1 if it cannot be, 3 if that could not be decided.
    """
    return _revise(movesmith.repair, **given)


@click.command()
@click.option("--played", type=int, required=True, metavar="R", help="Rounds already played.")
@click.option("--leave", multiple=True, metavar="WHO", help="An entrant who leaves: 7, or NS3.")
@click.option("--join", type=int, default=0, metavar="N", help="How many entrants join.")
@click.option(
    "--played-boards",
    multiple=True,
    metavar="[SECTION:]ROUND:TABLE:A-B",
    help="The boards that a table really played.",
)
@_movement_and_limits
@flags(Searching, time_limit=10)
@file_flags.output
def replan(leave: tuple[str, ...], played_boards: tuple[str, ...], **given: Any) -> int:
    """Keep the rounds played, and plan the rest again. FILE is never altered."""
    leavers = [each for text in leave for each in text.split(",")]
    actual = boards_played(played_boards)
    return _revise(movesmith.replan, leave=leavers, played_boards=actual, **given)


def _revise(
    revise: Callable[..., Revision],
    file: Path,
    format: str | None,
    output: Path | None,
    **given: Any,
) -> int:
    limits, chosen = Limits(**taken(Limits, given)), file_flags.format_for(output, format, file)
    reading = file_flags.reading_for(limits, given)
    movement = file_flags.the_movement(file, **reading)
    Searching(source=given.pop("source"))  # which only `design` heeds
    progress = ProgressLine(given["time_limit"])
    with progress:
        revision = revise(movement, limits=limits, **given, progress=progress.show)
    target, is_whole = output if revision.movement else None, chosen in ("text", "json")
    if is_whole or revision.movement:
        deliver(movesmith.export(revision, chosen, allow=given["allow"]), target)
    if target or not is_whole:
        notify(revision_text(revision).rstrip(), *([f"Wrote {target}."] if target else []))
    return BY_STATUS[revision.status]
