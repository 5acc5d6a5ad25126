from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import click

import movesmith
from movesmith._answer import nearest_text, outcome_text, refusal_text
from movesmith._commands import file_options
from movesmith._commands.exit_codes import BY_STATUS
from movesmith._commands.options import flags, taken
from movesmith._commands.printing import deliver, notify
from movesmith._commands.progress import ProgressLine
from movesmith._files import encode, format_of, losses
from movesmith.formats.files import require_writable
from movesmith.models.request import Request, Searching
from movesmith.models.results import Outcome


@click.command()
@flags(Request)
@flags(Searching)
@file_options.output
def design(format: str | None, output: Path | None, **given: Any) -> int:
    """Find a movement for the evening.

    Exits 0 if one is found, 1 if none exists, 3 if that could not be decided.
    """
    searching = Searching(**taken(Searching, given))
    request, chosen = Request(**given), format_of(output, format)
    if output:
        require_writable(output)
    progress = ProgressLine(searching.time_limit)
    answers = movesmith.design_in_stages(request, **asdict(searching), progress=progress.show)
    with progress:
        outcome = next(answers)
    if not outcome.movement:
        # The verdict does not wait for the alternatives, and never replaces last week's file.
        tell = partial(click.echo, nl=False, err=chosen != "text")
        if chosen != "json":
            tell(refusal_text(outcome))
        with progress:
            outcome = next(answers)
        if chosen == "json":
            click.echo(_json(outcome), nl=False)
        else:
            tell(nearest_text(outcome))
    elif chosen == "json":
        deliver(_json(outcome).encode(), output)
    elif chosen == "text":
        deliver(outcome_text(outcome).encode(), output)
    else:
        deliver(encode(outcome.movement, chosen, limits=request), output)
        notify(*losses(outcome.movement, chosen))
    if output:
        written = outcome.movement and f"Wrote {output}: {outcome.movement.name}."
        notify(written or f"{output} was not written.")
    return BY_STATUS[outcome.status]


def _json(outcome: Outcome) -> str:
    from movesmith.formats import own_json

    return own_json.dumps(own_json.outcome_data(outcome))
