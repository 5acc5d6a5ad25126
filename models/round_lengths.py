"""How an evening is divided: the boards in each round, the breaks, and where sessions end."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from movesmith.models.words import count


@dataclass(frozen=True)
class RoundLengths:
    lengths: tuple[int, ...]  # boards in each round
    breaks: tuple[int, ...] = ()
    ends: tuple[int, ...] = ()  # the last round of each session but the last

    @property
    def rounds(self) -> int:
        return len(self.lengths)

    @property
    def total(self) -> int:
        """Of the longest session."""
        return max(each.total for each in self.sessions) if self.ends else sum(self.lengths)

    @cached_property
    def sessions(self) -> list["RoundLengths"]:
        return [
            RoundLengths(self.lengths[a:b], tuple(n - a for n in self.breaks if a < n < b))
            for a, b in pairwise((0, *self.ends, self.rounds))
        ]

    @property
    def longest(self) -> "RoundLengths":
        """Of its sessions."""
        return max(self.sessions, key=lambda each: each.total) if self.ends else self

    def session_of(self, index: int) -> int:
        """Both count from 0."""
        return bisect_right(self.ends, index)

    @property
    def mixed(self) -> bool:
        return len(set(self.lengths)) > 1

    @property
    def boards_per_round(self) -> int | tuple[int, int]:
        """As the limit of that name."""
        return (self.lengths[0], self.lengths[-1]) if self.mixed else self.lengths[0]

    @property
    def stanzas(self) -> list[range]:
        """The rounds between breaks and the ends of sessions, counting from 0."""
        stops = sorted({*self.breaks, *self.ends}) if self.ends else self.breaks
        return [range(*ends) for ends in pairwise((0, *stops, self.rounds))]

    def __str__(self) -> str:
        parts = self.stanzas if self.mixed else [range(self.rounds)]
        return ", then ".join(
            f"{count(len(part), 'round')} of {count(self.lengths[part[0]], 'board')}"
            for part in parts
        )
