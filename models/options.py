"""An option is declared once, as a dataclass field. Its flag and its box are made from that."""

import math
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from movesmith.models.errors import InputError, require_whole
from movesmith.models.messages import Mention, say
from movesmith.models.words import listed


def values_in(value: Any) -> tuple[Any, ...]:
    """Return the values of an option that may have none, one or several."""
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list | tuple) else (value,)


def _number(text: str) -> object:
    for kind in int, float:
        with suppress(ValueError):
            return kind(text)
    return text


@dataclass(frozen=True, eq=False)
class OptionType:
    """This says what an option takes, which is any text unless a subclass says otherwise."""

    form: str = "TEXT"  # as --help shows it
    repeats: ClassVar[bool] = False  # its flag may be given several times

    def parsed(self, text: str) -> object:
        """Return the value that was typed. Nonsense is passed on, for `require` to refuse."""
        return text

    def require(self, option: Mention, value: Any) -> None:
        """Raise InputError if the option cannot have this value."""

    def kept(self, value: Any) -> Any:
        """Return the value in a form that cannot change."""
        several = self.repeats or isinstance(value, list)
        return values_in(value) if several else value

    def typed(self, value: Any) -> str:
        """Return the value as it would be typed."""
        return str(value)


class Tick(OptionType):
    """The option is a flag with no value, or a tick box."""

    def parsed(self, text: str) -> object:
        if text != "on":
            raise InputError(f"a tick box in the address must be 'on' or absent, not {text!r:.40}.")
        return True

    def typed(self, value: Any) -> str:
        return ""


@dataclass(frozen=True, eq=False)
class Whole(OptionType):
    """The option takes a whole number, or a short list of them."""

    low: int = 1
    high: int = 999
    most: int = 1  # numbers in a list
    between: str = ","
    like: str = ""

    def parsed(self, text: str) -> object:
        parts = tuple(map(_number, text.replace("\N{EN DASH}", "-").split(self.between)))
        is_list = self.most > 1 and len(parts) > 1 and all(type(part) is int for part in parts)
        return parts if is_list else _number(text)

    def require(self, option: Mention, value: Any) -> None:
        numbers = values_in(value) if self.most > 1 else (value,)
        hint = f" Write it like {self.like}." if self.like and isinstance(value, str) else ""
        for number in numbers:
            require_whole(option, number, self.low, self.high, hint)
        if len(numbers) > self.most:
            raise InputError(say("{} takes at most {} numbers, not {}.", option, self.most, value))

    def typed(self, value: Any) -> str:
        numbers = dict.fromkeys(values_in(value)) if self.between == "-" else values_in(value)
        return self.between.join(map(str, numbers))


@dataclass(frozen=True, eq=False)
class Number(OptionType):
    """The option takes any number in a range."""

    low: float = 0
    high: float = math.inf
    above: bool = False  # so that `low` itself will not do

    def parsed(self, text: str) -> object:
        return _number(text)

    def require(self, option: Mention, value: Any) -> None:
        is_number = isinstance(value, int | float) and not isinstance(value, bool)
        fits = is_number and self.low <= value <= min(self.high, sys.float_info.max)
        if not fits or (self.above and value == self.low):
            span = f"above {self.low}" if self.above else f"from {self.low} up"
            if self.high < math.inf:
                span += f" and at most {self.high}" if self.above else f" to {self.high}"
            raise InputError(say("{} must be a number {}, not {!r:.40}.", option, span, value))

    def typed(self, value: Any) -> str:
        return f"{value:.10g}"


class Halves(Number):
    """The option takes a number of tables, which may end in a half."""

    def parsed(self, text: str) -> object:
        half = r"(?:[\s+-]+1\s?/\s?2|\s*\N{VULGAR FRACTION ONE HALF}|,5)$"  # as in 7 1/2, or 7,5
        return _number(re.sub(half, ".5", text))

    def require(self, option: Mention, value: Any) -> None:
        if type(value) not in (int, float) or not self.low <= value <= self.high or value % 0.5:
            template = "{} must be from {:g} to {:g}, whole or like 7.5 or 7 1/2, not {!r:.40}."
            raise InputError(say(template, option, self.low, self.high, value))


class Files(OptionType):
    """The option names files. It has no box, since a page may name no file."""

    repeats = True

    def require(self, option: Mention, value: Any) -> None:
        if not all(isinstance(each, str | os.PathLike) for each in values_in(value)):
            raise InputError(say("{} must name files, not {!r:.40}.", option, value))


class Choice(OptionType):
    """The option takes one of a few values."""

    def __init__(self, labels: Mapping[Any, str]) -> None:
        """`labels` has the page's label for each value. None's is for leaving the option out."""
        self.labels = labels
        self.values = [each for each in labels if each is not None]
        super().__init__("|".join(map(str, self.values)))

    def parsed(self, text: str) -> object:
        return _number(text.lower())

    def require(self, option: Mention, value: Any) -> None:
        if value not in self.values or type(value) is not type(self.values[0]):
            template = "{} must be {}, not {!r:.40}."
            raise InputError(say(template, option, listed(self.values, "or"), value))


@dataclass(frozen=True, eq=False)
class Option:
    """An option has a value that it takes, and words for its flag and its box."""

    takes: OptionType
    group: str  # on the page, the heading above its box
    label: str
    help: str = ""
    hint: str = ""  # under the box
    usual: Any = None  # what applies where it is not given

    def field(self, default: Any = None) -> Any:
        """Return the dataclass field that declares this option."""
        return field(default=default, metadata={"option": self})


_DECLARED: dict[type, dict[str, Option]] = {}


def options_of(holder: Any) -> dict[str, Option]:
    """Return a dataclass's options by name: its own, and then those that it inherits."""
    if holder not in _DECLARED:
        ordered = sorted(fields(holder), key=lambda each: hasattr(holder.__base__, each.name))
        _DECLARED[holder] = {e.name: e.metadata["option"] for e in ordered if e.metadata}
    return _DECLARED[holder]


def default_of(holder: Any, name: str) -> Any:
    return getattr(holder if isinstance(holder, type) else type(holder), name)


def options_given(holder: Any) -> dict[str, Any]:
    """Return the value of each option that is not left at its default."""
    kind = type(holder)
    values = {name: getattr(holder, name) for name in options_of(kind)}
    return {n: v for n, v in values.items() if v != getattr(kind, n) and values_in(v)}


def mentions(holder: Any, *, aside: bool = False) -> dict[str, Mention]:
    """Return each option that is given, as it would be typed."""
    options = options_of(type(holder))
    return {
        n: Mention(n, options[n].takes.typed(v), aside) for n, v in options_given(holder).items()
    }


def require_options(holder: Any) -> None:
    """Check every option that is given, and put it in the form in which it is kept."""
    for name, option in options_of(type(holder)).items():
        value = getattr(holder, name)
        if value is not default_of(holder, name):
            option.takes.require(Mention(name), value)
            object.__setattr__(holder, name, option.takes.kept(value))


def as_flags(holder: Any) -> list[Mention]:
    """Return the flags that give these options, with one for each of several files or wishes."""
    options = options_of(type(holder))
    flags = []
    for name, value in options_given(holder).items():
        takes = options[name].takes
        values = value if takes.repeats else [value]
        flags += [Mention(name, takes.typed(each)) for each in values]
    return flags
