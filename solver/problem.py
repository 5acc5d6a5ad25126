"""One fully settled question for the solver."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from movesmith.models.limits import LIMITS, Limits, distances_of, in_force, wishes_of
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.options import values_in
from movesmith.models.request import Request, is_plain
from movesmith.models.room import Locate, Room
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import TEAMS, Shape
from movesmith.models.wishes import Who, Wish, named_in

FEW_ROUNDS = 3  # in so few, two pairs who each sit out once can both stay at one table


@dataclass(frozen=True)
class Problem:
    entrants: int  # including any phantom
    evening: RoundLengths
    box: int
    copies: int = 1
    shares: int = HIGHEST_NUMBER  # the most in a round
    shape: Shape = TEAMS  # with two winners, the first half of the pairs meet only the second
    limits: Limits = Limits()  # for those that the other fields do not settle
    locate: Locate | None = None  # only where a distance is limited
    staying: int = 0  # pairs who never change table
    phantom: int | None = None  # the last of the strangers, or of all: to meet them is to sit out
    roaming: bool = False  # in a room, anybody may sit anywhere; otherwise NS t is at table t
    optional: bool = False  # narrower than another problem, so that no proof needs it

    def __post_init__(self) -> None:
        most = min(self.shares, self.tables, *values_in(self.limits.max_shares))
        object.__setattr__(self, "shares", most)

    def __hash__(self) -> int:
        return hash((self.evening, self.box, self.shares))  # quickly, from what varies most

    @property
    def to_encode(self) -> dict[str, Any]:
        """The evening is laid out already. Those who are away are struck out afterwards."""
        given = in_force(self.limits) | {"max_shares": self.shares, "max_boards": self.box}
        unseen = {name for name in given if LIMITS[name].whole_evening} | {"away"}
        unseen -= {"stationary"} if self.roaming else set()
        unseen |= set(() if self.locate else distances_of(self.limits))
        return {name: value for name, value in given.items() if name not in unseen}

    @cached_property
    def event(self) -> Request | None:
        """The request, if it is for more than a plain evening."""
        asked = self.limits
        return asked if isinstance(asked, Request) and not is_plain(asked) else None

    @property
    def rounds(self) -> int:
        return self.evening.rounds

    @property
    def sides(self) -> int:
        """How many times the model counts a table: once from the side of each entrant at it."""
        return self.shape.per_table

    @property
    def tables(self) -> int:
        return self.entrants // self.sides

    @property
    def sets(self) -> int:
        """As many sets as the box holds, or as there are matches to play on them."""
        return min(self.box // min(self.evening.lengths), self.entrants * self.rounds // 2)

    @property
    def strangers(self) -> int:
        """How many entrants, from the first, never meet each other."""
        if self.shape.home_tables:
            return 0
        return self.tables if self.shape.winners == 2 else self.staying * (self.rounds > 1)

    @property
    def mitchell_on_copies(self) -> bool:
        """Two lines of pairs, who need a second copy to play the same boards: a quick search."""
        return self.shape.winners == 2 and self.copies > 1 and self.tables > self.rounds

    @property
    def tables_laid(self) -> int:
        """A half table needs none, unless its pair must stay there."""
        at_home = self.shape.winners == 2 and self.phantom == self.entrants - 1 and not self.roaming
        return self.tables - (self.phantom is not None and not at_home)

    @cached_property
    def room(self) -> Room | None:
        return Room(tuple(self.locate(self.tables_laid))) if self.locate else None

    @property
    def copies_placed(self) -> bool:
        """Whether the model must choose which copy goes where."""
        of_boards = any(LIMITS[name].of_boards for name in distances_of(self.limits))
        return bool(self.locate) and self.copies > 1 and of_boards

    @property
    def on_a_set(self) -> int:
        """The most tables at once."""
        return self.copies + min(self.shares, self.copies * (max(self.evening.lengths) - 1))

    @cached_property
    def wishes(self) -> list[Wish]:
        return wishes_of(self.limits)

    @cached_property
    def stayers(self) -> set[Who]:
        return {each.who[0] for each in self.wishes if each.table}

    @cached_property
    def roll(self) -> dict[Who, int]:
        """Where each of the director's entrants comes. The strangers begin with those who stay."""
        places = [each for each in range(self.entrants) if each != self.phantom]
        if self.shape.winners == 2:
            return {
                Who(1, self.shape.lines[p // self.tables], p % self.tables + 1): p for p in places
            }
        everybody = [Who(1, "", number + 1) for number in range(len(places))]
        if self.strangers:
            named = named_in(self.wishes)
            everybody.sort(key=lambda who: (who not in self.stayers, who in named))
        return dict(zip(everybody, places, strict=True))

    @property
    def may_stay_together(self) -> bool:
        return self.rounds <= (1 if self.phantom is None else FEW_ROUNDS)

    @property
    def is_exact(self) -> bool:
        """Whether the direct model has every such movement, under some numbering."""
        named = named_in(self.wishes)
        half_table = self.phantom is not None
        return not (
            self.limits.away
            or (half_table and self.locate)  # it may have a table of its own, or not
            or (half_table and self.staying and self.may_stay_together)
            or (half_table and named and (self.shape.winners == 2 or self.limits.spare_stationary))
            or (named and self.locate and not self.roaming)  # a team may take another's table
            or (self.shape.turning and self.staying > len(self.stayers) and named - self.stayers)
        )

    def covers(self, other: "Problem") -> bool:
        """Of two evenings for one request: whether a movement for the other gives one for this."""
        ours, theirs = self.evening, other.evening
        if (ours.rounds, self.shape) != (theirs.rounds, other.shape) or self.shares < other.shares:
            return False
        in_plenty = self.box >= max(ours.lengths) * self.entrants * self.rounds // 2
        enough = in_plenty or (self.sets >= other.sets and not ours.mixed)
        on_a_set = self.copies + min(self.shares, self.copies * (min(ours.lengths) - 1))
        return enough and on_a_set >= other.on_a_set and set(ours.breaks) <= set(theirs.breaks)
