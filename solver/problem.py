"""One fully settled question for the solver."""

from dataclasses import dataclass

from movesmith.models.evening import Evening


@dataclass(frozen=True)
class Problem:
    teams: int
    evening: Evening
    box: int
    copies: int = 1
    max_shares: int | None = None

    @property
    def rounds(self) -> int:
        return self.evening.rounds

    @property
    def sets(self) -> int:
        """As many sets as the box holds, or as there are matches to play on them."""
        return min(self.box // min(self.evening.lengths), self.teams * self.rounds // 2)

    @property
    def shares(self) -> int:
        """The most shares in a round; no round can have as many as it has tables."""
        return self.teams if self.max_shares is None else min(self.max_shares, self.teams)

    @property
    def complete(self) -> bool:
        return self.rounds == self.teams - 1
