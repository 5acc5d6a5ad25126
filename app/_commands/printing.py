"""Results go to standard output or a file, and notices to standard error."""

from pathlib import Path

import click

from movesmith.formats.files import write_whole


def deliver(content: bytes, output: Path | None) -> None:
    if output:
        write_whole(output, content)
    else:
        click.echo(content.decode("utf-8"), nl=False)


def notify(*notices: str) -> None:
    for notice in notices:
        click.echo(notice, err=True)
