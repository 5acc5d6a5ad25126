"""The shape of an event: who its units are, how many sit at a table, and what makes a match.

Other modules ask the shape what they need to know, and never compare kinds.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import ceil
from typing import Literal, NamedTuple, Protocol

Kind = Literal["teams", "pairs", "individual"]
Direction = Literal["NS", "EW"]
DIRECTIONS: tuple[Direction, Direction] = ("NS", "EW")
OTHER_WAY = {"NS": "EW", "EW": "NS"}
COMPASS = ("North", "South", "East", "West")

_RULES = ("double-seating", "replay", "rematch", "board-clash")
_MATCH_RULES = ("own-team", "unmatched-half", "open-match-at-break")


class Unit(NamedTuple):
    """A unit takes one seat. It is a pair, unless it is a `Player`.

    `line` is NS or EW, or is empty where pairs have one number whichever way they sit.
    """

    section: int
    line: str
    number: int
    member: int = 0  # which pair of a team of eight, whose number that is

    def __str__(self) -> str:
        if self.member:
            return f"team {self.number}'s pair {self.member}"
        return f"{self.line or 'pair'} {self.number}"


class Player(Unit):
    """In an individual, the unit is one player."""

    def __str__(self) -> str:
        return f"player {self.number}"


@dataclass(frozen=True, kw_only=True)
class Shape:
    """An entrant enters and is ranked. A unit takes one seat at a table: a pair, or a player."""

    kind: Kind
    title: str
    entrant: str
    turnouts: range
    # For each seat, the line in which its units are numbered; none, if they may take any seat.
    lines: tuple[str, ...]
    seats: tuple[str, ...] = DIRECTIONS
    units: int = 1  # to an entrant
    halves: int = 1  # the seatings, on the same boards, that make a match
    meetings: int = 1  # how often two units may meet
    rules: tuple[str, ...] = _RULES
    home_tables: bool = False  # entrant t starts at table t, in round 0, and its NS pair stay there
    matchpointed: bool = False  # a board is compared across the field, so that balance counts
    winners: int = 1

    @cached_property
    def per_table(self) -> int:
        """So many entrants make a table. A team has two tables, and so counts as one at each."""
        return max(len(self.lines) // self.units, 1)

    @cached_property
    def sits_either_way(self) -> bool:
        """This says whether a unit keeps its number whichever way it sits."""
        return not any(self.lines)

    @property
    def has_matches(self) -> bool:
        return self.halves > 1

    @property
    def changes_partners(self) -> bool:
        return self.seats == COMPASS

    @property
    def initials(self) -> list[str]:
        """These are the short names of the seats, such as NS and EW."""
        return ["".join(filter(str.isupper, each)) for each in self.seats]

    @property
    def unit(self) -> str:
        return "player" if self.changes_partners else "pair"

    @property
    def plural(self) -> str:
        """This names the entrants, and is also the option that gives the turnout."""
        return f"{self.entrant}s"

    def may_meet(self, one: Unit, other: Unit) -> bool:
        """Say whether two units are in one section and different lines, and not team-mates."""
        team_mates = self.units > 1 and one.number == other.number
        opposite = self.sits_either_way or one.line != other.line
        return one.section == other.section and opposite and not team_mates

    def allowing(self, rules: Collection[str]) -> "Shape":
        """Return this shape without those rules."""
        return replace(self, rules=tuple(each for each in self.rules if each not in rules))

    def tables_for(self, entrants: int) -> int:
        """Return the tables that so many entrants take, counting a half table."""
        return ceil(entrants * self.units / len(self.lines))

    def most_rounds(self, entrants: int) -> int:
        """Return the rounds until somebody runs out of opponents, or a player out of partners.

        A sit-out counts as one of them.
        """
        if self.changes_partners:
            return entrants * (entrants - 1) // (4 * max(entrants // 4, 1))
        places = entrants + entrants % self.per_table
        return self.meetings * (places // 2 if self.winners == 2 else places - 1)


TEAMS = Shape(
    kind="teams",
    title="Teams of four",
    entrant="team",
    turnouts=range(2, 61),
    lines=DIRECTIONS,
    units=2,
    halves=2,
    rules=_RULES + _MATCH_RULES,
    home_tables=True,
)
PAIRS = Shape(
    kind="pairs",
    title="Pairs",
    entrant="pair",
    turnouts=range(4, 121),
    lines=("", ""),
    matchpointed=True,
)
EIGHTS = replace(
    TEAMS, title="Teams of eight", lines=("", ""), units=4, halves=4, home_tables=False
)
TWO_WINNERS = replace(PAIRS, lines=DIRECTIONS, winners=2)
INDIVIDUAL = Shape(
    kind="individual",
    title="Individual",
    entrant="player",
    turnouts=range(4, 61),
    lines=("",) * len(COMPASS),
    seats=COMPASS,
    rules=("double-seating", "replay", "board-clash", "repeated-partnership"),
    matchpointed=True,
)

SHAPES = {(each.kind, each.winners): each for each in (TEAMS, PAIRS, TWO_WINNERS, INDIVIDUAL)}
KINDS: tuple[Kind, ...] = tuple(dict.fromkeys(kind for kind, _ in SHAPES))


class _Shaped(Protocol):
    @property
    def kind(self) -> Kind: ...
    @property
    def winners(self) -> int: ...
    @property
    def team_size(self) -> int: ...
    @property
    def meetings(self) -> int: ...


def shape_of(event: _Shaped) -> Shape:
    """Return the shape of anything that describes an event, such as the facts of a report."""
    return _shape(event.kind, event.winners, event.team_size, event.meetings)


@cache
def _shape(kind: Kind, winners: int, team_size: int, meetings: int) -> Shape:
    shape = EIGHTS if team_size == 2 * EIGHTS.units else SHAPES[kind, winners]
    return shape if meetings == 1 else replace(shape, meetings=meetings)


def kind_named(word: str) -> Kind | None:
    """Return the kind that a word such as 'Teams' or 'team' names, if it names one."""
    singular = word.lower().removesuffix("s")
    return next((s.kind for s in SHAPES.values() if singular in (s.kind, s.entrant)), None)


def shape_for(kind: Kind, winners: int | None = None) -> Shape:
    """Return the shape of that kind, with that many winners if such an event can have them."""
    return SHAPES.get((kind, winners or 1), SHAPES[kind, 1])
