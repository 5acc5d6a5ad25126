from typing import Any

import click

import movesmith
from movesmith._commands import file_options
from movesmith._commands.exit_codes import BAD_INPUT, FAULTY
from movesmith._commands.options import flags
from movesmith._commands.printing import notify
from movesmith._reading import Found, entries, hints_from
from movesmith._verdict import Verdict, verdicts_data, verdicts_text
from movesmith.formats import own_json
from movesmith.formats.entries import Unread
from movesmith.models.errors import InputError


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@file_options.reading
@flags(movesmith.Limits, usual=False)
@file_options.allow
@click.option("--with-solver", is_flag=True, help="Also pin each schedule in the CP-SAT model.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def verify(
    files: tuple[str, ...],
    kind: Any,
    winners: int | None,
    entry: str | None,
    allow: tuple[str, ...],
    with_solver: bool,
    format: str,
    **given: Any,
) -> int:
    """Check the movements in files, against the rules and any limits given.

    Exits 0 if none has a fault, 1 if any has, 2 if any could not be read.
    """
    limits = movesmith.Limits(**given)
    hints = hints_from(limits, kind, winners)
    verdicts, unread, errors = [], [], []
    for file in files:
        try:
            found = entries(file, hints, entry)
        except InputError as error:
            found = [Found(file, "", Unread("", str(error).removeprefix(f"{file}: ")))]
            errors.append(str(error))
        several = entry or any(each.number == "2" for each in found)
        for _, number, held in found:
            where = f"{file}, entry {number}" if number and several else file
            if isinstance(held, Unread):
                unread.append((where, held))
                errors += [f"{where}: {held.reason}"] if number else []
            else:
                report = movesmith.verify(held, limits=limits, allow=allow, with_solver=with_solver)
                verdicts.append(Verdict(file, number, where, held, report))
    if verdicts and format == "json":
        click.echo(own_json.dumps(verdicts_data(verdicts, unread)), nl=False)
    elif verdicts:
        click.echo(verdicts_text(verdicts, unread), nl=False)
    notify(*(f"Error: {error}" for error in errors))
    return BAD_INPUT if errors else 0 if all(each.report.valid for each in verdicts) else FAULTY
