from typing import Any

import click

import movesmith
from movesmith._commands import file_options, options
from movesmith._verdict import verdicts_text
from movesmith._verify import ALLOWABLE
from movesmith.formats import own_json
from movesmith.models.errors import InputError
from movesmith.models.words import count

FAULTY = 1


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@file_options.reading
@options.limits(defaults=False)
@click.option("--allow", type=click.Choice(ALLOWABLE), multiple=True, help="Let pairs meet twice.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def verify(
    files: tuple[str, ...],
    kind: Any,
    winners: int | None,
    entry: int | None,
    allow: tuple[str, ...],
    format: str,
    **given: Any,
) -> int:
    """Check the movements in files, against the rules and any limits given.

    Exits 0 if none has a fault, 1 if any has.
    """
    limits = movesmith.Limits(**given)
    length = limits.boards_per_round
    set_size = max(length) if isinstance(length, tuple) else length
    verdicts = []
    for file in files:
        movements = movesmith.read(file, kind=kind, winners=winners, boards_per_round=set_size)
        for number, movement in _entries(file, movements, entry):
            where = f"{file}, entry {number}" if len(movements) > 1 else file
            verdicts.append(
                (where, movement, movesmith.verify(movement, limits=limits, allow=allow))
            )
    if format == "json":
        reports = [own_json.report_data(report) for _, _, report in verdicts]
        click.echo(own_json.dumps({"movements": reports}), nl=False)
    else:
        click.echo(verdicts_text(verdicts), nl=False)
    return 0 if all(report.valid for _, _, report in verdicts) else FAULTY


def _entries(
    file: str, movements: list[movesmith.Movement], entry: int | None
) -> list[tuple[int, movesmith.Movement]]:
    if entry is None:
        return list(enumerate(movements, 1))
    if not 1 <= entry <= len(movements):
        raise InputError(
            f"{file} holds {count(len(movements), 'movement')}, so there is no --entry {entry}. "
            "Leave it out to see them numbered."
        )
    return [(entry, movements[entry - 1])]
