"""One fully settled question for the solver."""

from dataclasses import dataclass
from typing import Any

from movesmith.models.evening import Evening
from movesmith.models.limits import LIMITS, Limits, distances_of, in_force
from movesmith.models.movement import HIGHEST_NUMBER
from movesmith.models.options import values_in
from movesmith.models.room import Room
from movesmith.models.shape import TEAMS, Shape


@dataclass(frozen=True)
class Problem:
    entrants: int  # including any phantom
    evening: Evening
    box: int
    copies: int = 1
    shares: int = HIGHEST_NUMBER  # the most in a round
    shape: Shape = TEAMS  # with two winners, the first half of the pairs meet only the second
    limits: Limits = Limits()  # for those that the other fields do not settle
    room: Room | None = None  # only where a distance is limited
    staying: int = 0  # pairs who never change table
    phantom: int | None = None
    optional: bool = False  # narrower than another problem, so that no proof needs it

    def __post_init__(self) -> None:
        most = min(self.shares, self.tables, *values_in(self.limits.max_shares))
        object.__setattr__(self, "shares", most)

    @property
    def to_encode(self) -> dict[str, Any]:
        """The evening is laid out already, and not every model can see the room."""
        unseen = () if self.floor else distances_of(self.limits)
        given = in_force(self.limits) | {"max_shares": self.shares, "max_boards": self.box}
        return {n: v for n, v in given.items() if not LIMITS[n].whole_evening and n not in unseen}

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
    def floor(self) -> Room | None:
        """The room, if the model can see it: only home tables say who sits where."""
        return self.room if self.shape.home_tables else None

    @property
    def copies_placed(self) -> bool:
        """Whether the model must choose which copy goes where."""
        of_boards = any(LIMITS[name].of_boards for name in distances_of(self.limits))
        return bool(self.floor) and self.copies > 1 and of_boards
