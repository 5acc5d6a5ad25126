"""The entry list: who is playing, as a secretary keeps it, before anybody has been seated."""

import os
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from movesmith.models.entrants import Details
from movesmith.models.errors import InputError
from movesmith.models.messages import Mention, say
from movesmith.models.options import OptionType
from movesmith.models.shape import Direction, Kind


@dataclass(frozen=True, kw_only=True)
class Listed(Details):
    """This is one row of an entry list. It has a number only if the secretary gave it one."""

    number: int | None = None
    direction: Direction | None = None
    section: int | None = None
    line: int = field(default=0, compare=False)  # in the sheet, or 0 if it came from none


@dataclass(frozen=True)
class EntryList:
    """An entry list has a row for each entrant, in the secretary's order."""

    rows: tuple[Listed, ...]
    kind: Kind | None = None  # if its headings or its names show what it lists
    source: str = field(default="", compare=False)  # the file that it was read from
    notes: tuple[str, ...] = field(default=(), compare=False)  # on what its reader left out

    def __post_init__(self) -> None:
        _require_different_names(self)
        _require_one_scale(self)
        _require_every_side(self)

    def where(self, row: Listed) -> str:
        """Return a row's place in words, such as 'line 7'."""
        if row.line:
            return f"line {row.line}"
        return f"entrant {next(n for n, each in enumerate(self.rows, 1) if each is row)}"

    @property
    def sides(self) -> dict[str, int]:
        """These are the sides, in order of first mention, each with its number of entrants."""
        return dict(Counter(each.side for each in self.rows if each.side))

    @property
    def stationary(self) -> int:
        """So many of the entrants cannot move."""
        return sum(each.stationary for each in self.rows)

    def require_room(self, turnout: int, plural: str) -> None:
        """Refuse a list that has more rows than the turnout."""
        if len(self.rows) > turnout:
            raise InputError(
                f"{self.where(self.rows[turnout])}: the list has {len(self.rows)} entrants, but "
                f"there are only {turnout} {plural}. Remove any who are not playing, or correct "
                "the turnout."
            )

    def for_a_section(self, size: int) -> "EntryList | None":
        """Return a nameless list of so many, with the sides in proportion, if there are sides.

        Who plays in which section is decided only when the whole event has been designed.
        """
        sizes = self.sides
        if not sizes:
            return None
        taken = dict.fromkeys(sizes, 0)
        for _ in range(size):
            # This is the rule by which seats are shared among parties, Sainte-Lague's.
            taken[max(sizes, key=lambda side: sizes[side] / (2 * taken[side] + 1))] += 1
        must_stay = Counter(row.side for row in self.rows if row.stationary)
        rows = (
            Listed(side=side, stationary=index * sizes[side] < must_stay[side] * in_section)
            for side, in_section in taken.items()
            for index in range(in_section)
        )
        return EntryList(tuple(rows))


def name_key(name: str) -> str:
    """Return a name in a form that ignores capitals and spacing."""
    return " ".join(name.casefold().split())


def _require_different_names(entries: EntryList) -> None:
    seen: dict[str, Listed] = {}
    for row in entries.rows:
        first = seen.setdefault(name_key(row.name), row)
        if row.name and first is not row:
            raise InputError(
                f"{entries.where(row)}: {row.name!r:.60} is listed already, as "
                f"{entries.where(first)}. Remove one, or change a name to tell them apart."
            )


def _require_one_scale(entries: EntryList) -> None:
    rated = [each for each in entries.rows if each.strength is not None]
    for row in rated:
        if isinstance(row.strength, str) != isinstance(rated[0].strength, str):
            raise InputError(
                f"{entries.where(row)}: its strength is {row.strength}, but that of "
                f"{entries.where(rated[0])} is {rated[0].strength}. "
                "Give numbers for all, or letters for all."
            )


def _require_every_side(entries: EntryList) -> None:
    if not entries.sides:
        return
    for row in entries.rows:
        if not row.side:
            raise InputError(
                f"{entries.where(row)}: {row.name!r:.60} has no side, though others have. "
                "Give everybody a side, or nobody."
            )
    if len(entries.sides) == 1:
        raise InputError(
            f"{entries.where(entries.rows[0])}: everybody is on the side "
            f"{entries.rows[0].side!r:.60}, and so has nobody to meet. "
            "Add the other side, or leave out the sides."
        )


class Sheet(OptionType):
    """The option takes an entry list: a file, or from Python a list of names or `Listed` rows."""

    def require(self, option: Mention, value: Any) -> None:
        is_rows = isinstance(value, list | tuple) and all(
            isinstance(each, str | Listed) for each in value
        )
        if not (is_rows or isinstance(value, str | os.PathLike | EntryList)) or not value:
            template = "{} must name a file, or list the entrants, not {!r:.40}."
            raise InputError(say(template, option, value))

    def kept(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return value
        return EntryList(tuple(Listed(name=e) if isinstance(e, str) else e for e in value))

    def typed(self, value: Any) -> str:
        return (value.source or self.form) if isinstance(value, EntryList) else str(value)
