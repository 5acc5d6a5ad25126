"""One fully settled question for the solver."""

from dataclasses import dataclass

from movesmith.models.evening import Evening
from movesmith.models.room import Room
from movesmith.models.shape import Kind


@dataclass(frozen=True)
class Problem:
    """A team has two pairs, and meets another in two seatings. A pair meets another in one, which
    the model counts from both sides. So one model serves both, and differs in one rule."""

    entrants: int  # teams, or pairs including any phantom
    evening: Evening
    box: int
    copies: int = 1
    max_shares: int | None = None
    fresh: bool = False
    room: Room | None = None
    kind: Kind = "teams"
    winners: int = 1  # with 2, the first half of the pairs meet only the second
    stationary: int = 0  # pairs; in a pairs event they are the first, and never meet each other
    phantom: int | None = None
    optional: bool = False  # narrower than another problem, so that no proof needs it

    @property
    def rounds(self) -> int:
        return self.evening.rounds

    @property
    def sides(self) -> int:
        """How many times the model counts a table."""
        return 1 if self.kind == "teams" else 2

    @property
    def tables(self) -> int:
        return self.entrants // self.sides

    @property
    def sets(self) -> int:
        """As many sets as the box holds, or as there are matches to play on them."""
        return min(self.box // min(self.evening.lengths), self.entrants * self.rounds // 2)

    @property
    def shares(self) -> int:
        """The most shares in a round; no round can have as many as it has tables."""
        return self.tables if self.max_shares is None else min(self.max_shares, self.tables)

    @property
    def complete(self) -> bool:
        return self.rounds == self.entrants - 1

    @property
    def strangers(self) -> int:
        """How many entrants, from the first, never meet each other."""
        if self.kind == "teams":
            return 0
        return self.tables if self.winners == 2 else self.stationary * (self.rounds > 1)

    @property
    def exact(self) -> bool:
        """Whether the direct model admits every movement, so that its failure is a proof."""
        return self.kind == "teams" or self.phantom is None

    @property
    def copies_placed(self) -> bool:
        """Whether the model must choose which copy goes where."""
        room = self.room if self.kind == "teams" and self.copies > 1 else None
        return room is not None and (room.share_within, room.max_carry) != (None, None)
