"""The flags that say how to read a file, and the reading of the one movement that they choose."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import movesmith
from movesmith._cli.flags import PATH, combine
from movesmith._cli.printing import notify
from movesmith.models.check.checker import ALLOWABLE
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, lengths_of
from movesmith.models.movement import with_changes
from movesmith.models.shape import KINDS

if TYPE_CHECKING:
    from movesmith.models.reading import Entry

file_argument = click.argument("file", type=PATH)

reading_flags = combine(
    click.option("--kind", type=click.Choice(KINDS), help="Where the file does not say."),
    click.option(
        "--winners", type=int, metavar="1|2", help="Pairs: 2 if NS and EW are separate fields."
    ),
    click.option(
        "--entry",
        metavar="N[+M]",
        help="Only the Nth movement in the file; N+M joins two as sections, or as --sessions.",
    ),
    click.option("--encoding", metavar="NAME", help="For text not in Unicode or cp1252: cp1250."),
    click.option(
        "--columns",
        metavar="LIST",
        help="What a table's columns hold, with - for one to ignore: round,table,ns,ew,boards.",
    ),
    click.option(
        "--pages", metavar="A-B", multiple=True, help="Read only these pages: 2-5, or 2,4-5."
    ),
    click.option(
        "--sheet", metavar="NAME", multiple=True, help="Read only this sheet. Repeatable."
    ),
    click.option(
        "--skip-lines", metavar="A-B", multiple=True, help="Leave these lines out: 3-4, or 3,7-9."
    ),
)

allow_flag = click.option(
    "--allow", type=click.Choice(ALLOWABLE), multiple=True, help="Let pairs meet twice."
)

session_flag = click.option(
    "--session", type=int, metavar="N", help="Only the Nth session, whose rounds count from 1."
)

# These are for the commands that take no limits, among which some of them would otherwise be.
one_movement_flags = combine(
    reading_flags,
    click.option("--boards-per-round", type=int, metavar="K", help="Where the file does not say."),
    click.option("--meetings", type=int, metavar="N", help="Pairs are meant to meet so often."),
    session_flag,
    allow_flag,
)


def pop_reading_options(limits: Limits, given: dict[str, Any]) -> dict[str, Any]:
    """Remove the reading flags from `given`, and return them as the options of `examine`."""
    names = ("kind", "winners", "entry", "encoding", "columns", "pages", "sheet", "skip_lines")
    options = {name: given.pop(name) for name in names}
    options["as_sessions"] = (limits.sessions or 1) > 1
    # A round's length is also the size of a set.
    options["boards_per_round"] = max(lengths_of(limits), default=None)
    return options


def read_one_movement(
    file: Path, meetings: int | None = None, **reading: Any
) -> movesmith.Movement:
    """Return the file's only movement, or the first choice of a saved answer.

    Whatever else in the file was not read is named on standard error.
    """
    result = movesmith.examine(file, **reading)
    if result.problem:
        raise InputError(result.problem)
    notify(*unread_notices(file, (*result.entries, *result.left_out)))
    numbered = [entry for entry in result.entries if entry.number]
    if len(numbered) > 1:
        if not numbered[1].alternative:
            raise InputError(_choose_an_entry(file, numbered))
        notify("This is the answer's first movement; --entry 2 is the first alternative.")
    movement = next(entry.movement for entry in numbered if entry.movement)
    if meetings is not None:
        Limits(meetings=meetings)  # which refuses a bad number
        movement = with_changes(movement, meetings=meetings)
    return movement


def unread_notices(file: str | Path, entries: Sequence["Entry"]) -> Iterator[str]:
    """Yield a notice for each part of a file that gave no movement."""
    for entry in entries:
        if not entry.number:
            yield f"Passed over: {entry.reason}"
        elif not entry.movement:
            yield f"Not read: {file}, entry {entry.number}: {entry.reason}"


def _choose_an_entry(file: Path, numbered: Sequence["Entry"]) -> str:
    unread = len([entry for entry in numbered if not entry.movement])
    of_which = f", of which {unread} could not be read" if unread else ""
    return (
        f"{file} holds {len(numbered)} movements{of_which}. "
        "Choose one with --entry N; `movesmith verify` shows them numbered."
    )
