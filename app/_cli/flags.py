"""Flags, made from the options' declarations."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from movesmith.models.messages import Mention
from movesmith.models.options import Tick, declared, default_of

Command = TypeVar("Command", bound=Callable[..., Any])


def group(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def flags(holder: type, *, usual: bool = True, **defaults: object) -> Callable[[Command], Command]:
    """One for each option of a dataclass. If `usual`, their usual values apply, and are shown."""
    return group(*(flag(name, holder, usual=usual, **defaults) for name in declared(holder)))


def flag(
    name: str, holder: type, *, usual: bool = True, **defaults: object
) -> Callable[[Command], Command]:
    option, default = declared(holder)[name], defaults.get(name, default_of(holder, name))
    if isinstance(option.takes, Tick):
        return click.option(str(Mention(name)), is_flag=True, help=option.help)
    if option.takes.repeats:
        help = f"{option.help} May be given several times."
        return click.option(str(Mention(name)), metavar=option.takes.form, multiple=True, help=help)
    shown = (usual and option.usual) or default
    return click.option(
        str(Mention(name)),
        metavar=option.takes.form,
        callback=lambda _, __, text: default if text is None else option.takes.parsed(text),
        help=option.help + f"  [default: {shown}]" * bool(shown),
    )


def taken(holder: type, given: dict[str, Any]) -> dict[str, Any]:
    """Its options' values, out of those that a command was given."""
    return {name: given.pop(name) for name in declared(holder)}
