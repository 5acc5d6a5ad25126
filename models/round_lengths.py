"""How an evening is divided: the boards in each round, the breaks, and where sessions end."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from movesmith.models.words import count


@dataclass(frozen=True)
class RoundLengths:
    """These are the rounds of an evening, or of all the sessions of a longer event."""

    lengths: tuple[int, ...]  # boards in each round
    breaks: tuple[int, ...] = ()  # the rounds, from 1, after which there is a score break
    ends: tuple[int, ...] = ()  # the last round of each session but the last

    @property
    def rounds(self) -> int:
        return len(self.lengths)

    @property
    def total(self) -> int:
        """The longest session has this many boards."""
        return max(each.total for each in self.sessions) if self.ends else sum(self.lengths)

    @property
    def session_spans(self) -> list[tuple[int, int]]:
        """These are the first round of each session, from 0, and the round after its last."""
        return list(pairwise((0, *self.ends, self.rounds)))

    @cached_property
    def sessions(self) -> list["RoundLengths"]:
        """These are the sessions, each as an evening by itself."""
        return [
            RoundLengths(self.lengths[a:b], tuple(n - a for n in self.breaks if a < n < b))
            for a, b in self.session_spans
        ]

    @property
    def longest(self) -> "RoundLengths":
        """This is the session that has the most boards."""
        return max(self.sessions, key=lambda each: each.total) if self.ends else self

    def session_of(self, index: int) -> int:
        """Return the session that a round is in. Both count from 0."""
        return bisect_right(self.ends, index)

    @property
    def mixed(self) -> bool:
        """This says whether the rounds are of two lengths."""
        return len(set(self.lengths)) > 1

    @property
    def boards_per_round(self) -> int | tuple[int, int] | None:
        """This is the value that the limit of that name would have, if it has a way to say it."""
        if not self.mixed:
            return self.lengths[0]
        return (self.lengths[0], self.lengths[-1]) if len(self.breaks) == 1 else None

    @property
    def stanzas(self) -> list[range]:
        """These are the runs of rounds between breaks and the ends of sessions, from round 0."""
        stops = sorted({*self.breaks, *self.ends}) if self.ends else self.breaks
        return [range(*ends) for ends in pairwise((0, *stops, self.rounds))]

    def only(self, rounds: Sequence[int]) -> "RoundLengths":
        """Return the evening with only those rounds, which count from 0."""

        def moved(stops: Sequence[int]) -> tuple[int, ...]:
            before = {sum(index < stop for index in rounds) for stop in stops}
            return tuple(sorted(before - {0, len(rounds)}))

        lengths = tuple(self.lengths[index] for index in rounds)
        return RoundLengths(lengths, moved(self.breaks), moved(self.ends))

    def __str__(self) -> str:
        parts = self.stanzas if self.mixed else [range(self.rounds)]
        return ", then ".join(
            f"{count(len(part), 'round')} of {count(self.lengths[part[0]], 'board')}"
            for part in parts
        )
