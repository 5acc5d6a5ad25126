"""Builds sentences that name options: as flags on the command line, and as boxes on the page.

A `Message` is a string that remembers its parts, so that one error serves both.
"""

import re
from collections.abc import Callable, Iterable
from string import Formatter
from typing import NamedTuple

from movesmith.models.words import capital

_FORMATTER = Formatter()


class Mention(NamedTuple):
    """A Mention names an option in a message. As a string, it is the flag."""

    option: str  # as Python names it
    value: str = ""  # as it is typed
    aside: bool = False  # in brackets, since it only repeats what was said in words

    def __str__(self) -> str:
        # A value such as '19:15' or '1,4@8' needs no quotes.
        plain = re.fullmatch(r"[\w.,:/+@-]*", self.value)
        value = self.value if plain else f'"{self.value}"'  # the quotes that every shell takes
        flag = f"--{self.option.replace('_', '-')} {value}".rstrip()
        return f" ({flag})" if self.aside else flag


class Either(NamedTuple):
    """An Either has two wordings, for advice that is not the same on the page."""

    typed: str
    on_page: str

    def __str__(self) -> str:
        return self.typed


Part = str | Mention | Either


class Message(str):
    """A Message is a string that speaks of flags, and that `for_page` can word again.

    Its first part is our own words and never a user's, so it is safe to give that a capital.
    """

    parts: tuple[Part, ...]


def say(template: str, /, *values: object, **typed: object) -> Message:
    """Make a message as `str.format` would, except that a field with a name is that option.

    The option is shown with its value, if one is given. For example,
    say("{} take {copies}{rounds:aside}", "these", copies=2) is 'these take --copies 2 (--rounds)'.
    """
    parts: list[Part] = [] if template else [""]
    rest = iter(values)
    for literal, name, style, conversion in _FORMATTER.parse(template):
        parts.append(literal)
        if name:
            parts.append(Mention(name, str(typed.get(name, "")), style == "aside"))
        elif name is not None:
            value = _FORMATTER.convert_field(next(rest), conversion)
            if isinstance(value, Message):
                parts += value.parts
            elif isinstance(value, Mention | Either):
                parts.append(value)
            else:
                parts.append(format(value, style or ""))
    message = Message("".join(map(str, parts)))
    message.parts = tuple(parts)
    return message


def joined(messages: Iterable[object], between: str = " ", last: str | None = None) -> Message:
    """Join messages as `str.join` would, keeping their parts. `last` goes before the last one."""
    items = list(messages)
    fields = ["{}" for _ in items]
    if last and len(items) > 1:
        return say(between.join(fields[:-1]) + last + "{}", *items)
    return say(between.join(fields), *items)


def parts_of(message: str) -> tuple[Part, ...]:
    """Return the parts of a message. A plain string is one part."""
    return message.parts if isinstance(message, Message) else (message,)


def options_in(message: str) -> list[str]:
    """Return the options that the message names when it is shown on the page."""
    parts = parts_of(message)
    options = [part.option for part in parts if isinstance(part, Mention)]
    for part in parts:
        if isinstance(part, Either):
            options += options_in(part.on_page)
    return options


def as_sentence(message: str) -> Message:
    """Return the message with a capital first letter and a full stop."""
    parts = [part for part in parts_of(message) if part]
    if parts and isinstance(parts[0], str):
        parts[0] = capital(parts[0])
    return joined([*parts, "."], "")


def for_page(message: str, box: Callable[[Mention], str], *, opening: bool = False) -> str:
    """Return the message with each option named by `box`, and with a capital if it is `opening`."""

    def in_words(part: Part) -> str:
        if isinstance(part, Mention):
            return "" if part.aside else box(part)
        return for_page(part.on_page, box) if isinstance(part, Either) else part

    first, *rest = map(in_words, parts_of(message))
    return (capital(first) if opening else first) + "".join(rest)
