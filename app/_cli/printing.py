"""What a command gives back: a result, notices on standard error, and an exit code."""

import errno
import os
import sys

import click

from movesmith._text.layout import page

FAULTY = 1
BAD_INPUT = 2
INTERRUPTED = 130
EXIT_CODE_OF_STATUS = {"found": 0, "impossible": 1, "undecided": 3}


def notify(*notices: str) -> None:
    """Print each notice on standard error, where it does not mix with the result."""
    for notice in notices:
        show(page([notice]), err=True)


def show(output: str | bytes, *, err: bool = False) -> None:
    """Print the output. A reader that stops reading, as `head` does, leaves the exit code alone."""
    try:
        click.echo(output, err=err, nl=False)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise
        stream = sys.stderr if err else sys.stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
