"""Make a command's flags from the options that a dataclass declares."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from movesmith.models.messages import Mention
from movesmith.models.options import Tick, default_of, options_of

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)  # our own message says why it cannot be read


def combine(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Return one decorator that adds all these click options, in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def flags(
    holder: type, *, show_usual: bool = True, **defaults: object
) -> Callable[[Command], Command]:
    """Return a decorator that adds a flag for each option of the dataclass `holder`."""
    return combine(
        *(flag(name, holder, show_usual=show_usual, **defaults) for name in options_of(holder))
    )


def flag(
    name: str, holder: type, *, show_usual: bool = True, **defaults: object
) -> Callable[[Command], Command]:
    """Return a decorator that adds the flag for one option of the dataclass `holder`.

    `defaults` take the place of the dataclass's own. Pass `show_usual=False` for a command that
    applies only the limits that it is given, so that its help promises no usual value.
    """
    option = options_of(holder)[name]
    spelling = str(Mention(name))
    if isinstance(option.takes, Tick):
        return click.option(spelling, is_flag=True, help=option.help)
    if option.takes.repeats:
        help = f"{option.help} May be given several times."
        return click.option(spelling, metavar=option.takes.form, multiple=True, help=help)

    default = defaults.get(name, default_of(holder, name))
    help = option.help
    if show_usual and option.usual:
        help += f"  [default: {option.usual}]"
    elif default:
        help += f"  [default: {default}]"

    def parse(_: click.Context, __: click.Parameter, text: str | None) -> object:
        return default if text is None else option.takes.parsed(text)

    return click.option(spelling, metavar=option.takes.form, callback=parse, help=help)


def pop_options(holder: type, given: dict[str, Any]) -> dict[str, Any]:
    """Remove the dataclass's options from those that a command was given, and return them."""
    return {name: given.pop(name) for name in options_of(holder)}


def split_at_commas(texts: tuple[str, ...]) -> list[str]:
    """Return the values of a flag that may be repeated, or given once as a list such as 3,7."""
    return [value for text in texts for value in text.split(",")]
