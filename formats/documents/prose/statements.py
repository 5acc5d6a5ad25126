"""What a document can say in words, and the script that its statements add up to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from movesmith.models.maximums import HIGHEST_ROUND

When = frozenset[int]  # the rounds after which a thing happens
EVERY: When = frozenset(range(HIGHEST_ROUND))
LAST = max(EVERY)  # which only what is said of each round reaches
BOARDS = "boards"
ALL_TABLES = 0


class Move(NamedTuple):
    who: str  # NS, EW or BOARDS
    pairs: frozenset[int] = frozenset()  # none: all of them
    up: int | None = None  # down, if negative
    circuit: range | None = None
    to: tuple[int, ...] = ()
    seat: str = ""  # the direction in which they sit there
    from_home: bool = False  # the step is counted from each pair's own table
    rests: bool = False  # boards go to a stand


class Displace(NamedTuple):
    """A pair whose step would take it home goes to another table, and shares with home."""

    who: str
    table: int


class Skip(NamedTuple):
    """EW go one table further than usual."""


class Share(NamedTuple):
    tables: tuple[int, ...]  # on a card, its own table is one more


class SharesWithPair(NamedTuple):
    """A table that plays the boards of wherever an EW pair is."""

    table: int
    ew: int


class Pack(NamedTuple):
    """One copy of one set."""

    first: int
    last: int
    copy: int = 1

    @property
    def boards(self) -> range:
        return range(self.first, self.last + 1)


class Put(NamedTuple):
    packs: tuple[tuple[int, Pack], ...]  # by table


class SetOut(NamedTuple):
    """Sets in order, from table 1."""

    size: int
    last_table: int | None


class Supply(NamedTuple):
    """How many sets there are, or how many boards to a set, or both."""

    sets: int | None
    size: int | None


class Named(NamedTuple):
    """A word in a movement's name that stands for its usual arrangement: 'skip' or 'relay'."""

    word: str


class Roves(NamedTuple):
    """What is said of a rover, who takes another pair's seat for a round."""

    pair: int | None = None
    seat: str = ""
    starts: int | None = None  # its first round of play
    tables: tuple[int, ...] = ()
    up: int = 0  # its step from the last of those


class Switch(NamedTuple):
    """NS and EW change places."""

    rounds: frozenset[int]  # -1 is the last


class Raise(NamedTuple):
    """EW's numbers are their first table's and so many more."""

    by: int


class StandAfter(NamedTuple):
    after_table: int
    sets: int = 1


class Circuit(NamedTuple):
    tables: range


class Remove(NamedTuple):
    boards: frozenset[int]  # none: the last of each set
    stride: int = 0  # "and so on"

    def names(self, board: int) -> bool:
        beyond = board - max(self.boards)
        return board in self.boards or (min(beyond, self.stride) > 0 and beyond % self.stride == 0)


class Break(NamedTuple):
    """Teams compare scores."""


class GoHome(NamedTuple):
    """The end of the evening, or a break if play goes on."""


class Lengths(NamedTuple):
    rounds: int
    boards: int | None


class Total(NamedTuple):
    of: str  # "in circulation", "played", or nothing for either
    boards: int


Statement = (
    Move | Displace | Skip | Share | SharesWithPair | Put | SetOut | StandAfter | Circuit
    | Remove | Break | GoHome | Lengths | Total | Supply | Named | Roves | Switch | Raise
)  # fmt: skip
What = TypeVar("What", covariant=True)
Wanted = TypeVar("Wanted")


@dataclass(frozen=True)
class Said(Generic[What]):
    what: What
    when: When
    line: int
    card: int | None = None  # the table on whose card it is printed

    @property
    def is_general(self) -> bool:
        """Said of each round, and not of rounds by name."""
        return LAST in self.when


@dataclass
class Script:
    said: list[Said[Statement]] = field(default_factory=list)
    unknown: list[tuple[int, str]] = field(default_factory=list)  # instructions not understood
    in_passing: list[Said[Statement]] = field(default_factory=list)  # totals inside other prose
    has_prose: bool = False  # any sentence outside the grammar
    understood: set[int] = field(default_factory=set)  # lines

    def every(self, kind: type[Wanted]) -> list[Said[Wanted]]:
        return [each for each in self.said if isinstance(each.what, kind)]  # type: ignore[misc]

    def at(self, kind: type[Wanted], after: int | None) -> list[Wanted]:
        """What is said of that round by name; or, for None, of each round."""
        if after is None:
            return [s.what for s in self.every(kind) if s.is_general]
        return [s.what for s in self.every(kind) if after in s.when and not s.is_general]

    def rounds_of(self, kind: type[Statement]) -> set[int]:
        """The rounds that are named in any such statement."""
        return {n for said in self.every(kind) if not said.is_general for n in said.when}

    def breaks(self, rounds: int) -> set[int]:
        return {n for n in self.rounds_of(Break) | self.rounds_of(GoHome) if 0 < n < rounds}

    def circuit(self, tables: int) -> range:
        return next((said.what.tables for said in self.every(Circuit)), range(1, tables + 1))

    def moves(self, after: int) -> Iterator[Said[Move]]:
        """The call after a round. What is said of fewer rounds overrides what is said of more."""
        due = [each for each in self.every(Move) if after in each.when]
        fewest: dict[tuple[object, ...], int] = {}
        for each in due:
            for card in each.card, None:
                key = each.what.who, each.what.pairs, card
                fewest[key] = min(fewest.get(key, len(EVERY)), len(each.when))
        return (s for s in due if len(s.when) == fewest[s.what.who, s.what.pairs, s.card])

    def rover(self, rounds: int, tables: int) -> tuple[Roves, dict[int, int]]:
        """All that is said of it, and its table in each round."""
        told = [each.what for each in self.every(Roves)]
        rover = Roves(*(next(filter(None, field), None) for field in zip(*told, strict=True)))  # type: ignore[arg-type]
        route = list(rover.tables or ())
        starts = rover.starts or (2 if rover.up else max(rounds - len(route) + 1, 1))
        while route and rover.up and len(route) <= rounds - starts:
            route.append((route[-1] + rover.up - 1) % tables + 1)
        return rover, dict(zip(range(starts, rounds + 1), route, strict=False))

    def lengths(self) -> list[int | None]:
        """The boards in each round, as far as they are stated."""
        by_line: dict[int, list[Lengths]] = {}
        for each in self.every(Lengths):
            by_line.setdefault(each.line, []).append(each.what)
        told = list(dict.fromkeys(map(tuple, by_line.values())))
        with_boards = [runs for runs in told if runs[0].boards] or told
        rounds = [
            run.boards for runs in with_boards[:10] for run in runs for _ in range(run.rounds)
        ]
        return rounds[: HIGHEST_ROUND + 1]


def stepped(table: int, up: int, circuit: range) -> int:
    return circuit[(circuit.index(table) + up) % len(circuit)]
