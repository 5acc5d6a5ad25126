"""`repair` and `replan`, which take the same options and answer in the same way."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._answer import movement_text, revision_text
from movesmith._commands import file_options, options
from movesmith._commands.choosing import the_movement
from movesmith._commands.exit_codes import BY_STATUS
from movesmith._commands.options import flags, taken
from movesmith._commands.printing import deliver, notify
from movesmith._commands.progress import ProgressLine
from movesmith._files import encode, format_of, losses
from movesmith._reading import hints_from
from movesmith.formats import own_json
from movesmith.formats.files import require_writable
from movesmith.models.limits import Limits
from movesmith.models.request import Searching, boards_played
from movesmith.models.results import Revision

_movement_and_limits = options.group(
    click.argument("file", type=click.Path(path_type=Path, readable=False)),
    file_options.reading,
    flags(Limits, usual=False),
    file_options.allow,
)


@click.command()
@_movement_and_limits
@flags(Searching)
@file_options.output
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
    metavar="ROUND:TABLE:A-B",
    help="The boards that a table really played.",
)
@_movement_and_limits
@flags(Searching, time_limit=10)
@file_options.output
def replan(
    played: int, leave: tuple[str, ...], join: int, played_boards: tuple[str, ...], **given: Any
) -> int:
    """Keep the rounds played, and plan the rest again. FILE is never altered."""
    actual = boards_played(played_boards)
    leavers = [each for text in leave for each in text.split(",")]
    revise = partial(
        movesmith.replan, played=played, leave=leavers, join=join, played_boards=actual
    )
    return _revise(revise, **given)


def _revise(
    revise: Callable[..., Revision],
    *,
    file: Path,
    kind: Any,
    winners: int | None,
    entry: str | None,
    allow: tuple[str, ...],
    format: str | None,
    output: Path | None,
    **given: Any,
) -> int:
    searching = Searching(**taken(Searching, given))
    limits, chosen = Limits(**given), format_of(output, format)
    if output:
        require_writable(output)
    file_options.require_another(output, file)
    hints = hints_from(limits, kind, winners)
    movement, progress = the_movement(file, hints, entry), ProgressLine(searching.time_limit)
    with progress:
        revision = revise(
            movement,
            limits=limits,
            allow=allow,
            time_limit=searching.time_limit,
            seed=searching.seed,
            workers=searching.workers,
            progress=progress.show,
        )
    result, told = revision.movement, revision_text(revision)
    target = output if result else None
    if chosen == "json":
        deliver(own_json.dumps(own_json.revision_data(revision)).encode(), target)
    elif chosen == "text":
        deliver((f"{told}\n{movement_text(result)}" if result else told).encode(), target)
    elif result:
        deliver(encode(result, chosen, allow), target)
        notify(*losses(result, chosen))
    if target or chosen not in ("text", "json"):
        notify(told.rstrip(), *([f"Wrote {target}."] if target else []))
    return BY_STATUS[revision.status]
