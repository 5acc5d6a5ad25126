"""What a command gives back: a result, notices on standard error, and an exit code."""

import sys
from pathlib import Path

import click

from movesmith._text.layout import page
from movesmith.formats.files import is_zipped, write_whole
from movesmith.models.errors import InputError

FAULTY, BAD_INPUT, INTERRUPTED = 1, 2, 130
BY_STATUS = {"found": 0, "impossible": 1, "undecided": 3}
PDF = b"%PDF-"


def deliver(file: tuple[bytes, list[str]], output: Path | None) -> None:
    content, notices = file
    if output:
        write_whole(output, content)
    elif content.startswith(PDF) and sys.stdout.isatty():
        raise InputError("the pack cannot be shown here. Add -o pack.pdf.")
    elif is_zipped(content) and sys.stdout.isatty():
        raise InputError("a workbook cannot be shown here. Add -o movement.xlsx.")
    else:
        # Only our own text may have its line endings and encoding suited to the terminal.
        exact = is_zipped(content) or content.startswith(PDF) or content.endswith(b"\r\n")
        click.echo(content if exact else content.decode("utf-8"), nl=False)
    notify(*notices)


def notify(*notices: str) -> None:
    for notice in notices:
        click.echo(page([notice]), err=True, nl=False)
