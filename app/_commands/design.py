from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._answer import outcome_text
from movesmith._commands import file_options, options
from movesmith._commands.printing import deliver, notify
from movesmith._commands.progress import progress_line
from movesmith._files import encode, format_of, losses
from movesmith.formats import own_json
from movesmith.formats.files import require_writable

EXIT_CODES = {"found": 0, "impossible": 1, "undecided": 3}


@click.command()
@click.option("--teams", type=int, required=True, metavar="N", help="The number of teams of four.")
@options.limits(defaults=True)
@click.option("--movement", metavar="NAME", help="Only this family; see `movesmith catalogue`.")
@options.search
@file_options.output
def design(
    source: Any,
    time_limit: float,
    seed: int,
    workers: int | None,
    format: str | None,
    output: Path | None,
    **request: Any,
) -> int:
    """Find a movement for the evening.

    Exits 0 if one is found, 1 if none exists, 3 if time ran out first.
    """
    chosen = format_of(output, format)
    if output:
        require_writable(output)
    with progress_line(time_limit) as progress:
        outcome = movesmith.design(
            movesmith.Request(**request),
            source=source,
            time_limit=time_limit,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    movement = outcome.movement
    target = output if movement else None  # a refusal must not replace last week's movement
    if chosen == "json":
        deliver(own_json.dumps(own_json.outcome_data(outcome)).encode(), target)
    elif chosen == "text":
        deliver(outcome_text(outcome).encode(), target)
    elif movement:
        deliver(encode(movement, chosen), output)
        notify(*losses(movement, chosen))
    else:
        notify(outcome_text(outcome).rstrip())
    if output:
        notify(f"Wrote {output}: {movement.name}." if movement else f"{output} was not written.")
    return EXIT_CODES[outcome.status]
