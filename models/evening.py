"""The shape of an evening (rounds, lengths, breaks), and which shapes a request allows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from movesmith.models.movement import LONGEST_ROUND
from movesmith.models.request import Request, box_of, breaks_of, lengths_of, totals_of
from movesmith.models.words import count

USUAL_TOTALS = range(22, 29)
FAVOURITE_TOTAL = 24


@dataclass(frozen=True)
class Evening:
    lengths: tuple[int, ...]  # boards in each round
    breaks: tuple[int, ...] = ()

    @property
    def rounds(self) -> int:
        return len(self.lengths)

    @property
    def total(self) -> int:
        return sum(self.lengths)

    @property
    def mixed(self) -> bool:
        return len(set(self.lengths)) > 1

    @property
    def stanzas(self) -> list[range]:
        """The rounds between breaks, counting from 0."""
        return [range(*ends) for ends in pairwise((0, *self.breaks, self.rounds))]

    def __str__(self) -> str:
        parts = self.stanzas if self.mixed else [range(self.rounds)]
        return ", then ".join(
            f"{count(len(part), 'round')} of {count(self.lengths[part[0]], 'board')}"
            for part in parts
        )


def evenings(request: Request, playable: Callable[[Evening], bool]) -> list[Evening]:
    """The evenings that suit `request`, best first, and only `playable` ones if there are any."""
    totals, box = totals_of(request), box_of(request)
    shapes = [
        evening
        for rounds in ([request.rounds] if request.rounds else range(1, request.teams))
        for evening in _shapes(request, rounds, most=totals[-1] if totals else box)
        if not totals or evening.total in totals
    ]
    wishes = [playable]
    if not totals:
        # The usual evening gives way only where the other limits leave no room for it.
        wishes += [
            lambda evening: evening.total <= box,
            lambda evening: 1 not in evening.lengths,
            lambda evening: evening.total in USUAL_TOTALS,
        ]
    for wish in wishes:
        shapes = list(filter(wish, shapes)) or shapes
    return sorted(shapes, key=lambda evening: (oddness(evening, request), _preference(evening)))


def oddness(evening: Evening, request: Request) -> tuple[bool, int]:
    """How far an evening is from what a club would choose: this outranks every other merit."""
    off = max(USUAL_TOTALS[0] - evening.total, evening.total - USUAL_TOTALS[-1], 0)
    return 1 in evening.lengths, 0 if request.boards else off


def _preference(evening: Evening) -> tuple[int, bool, int, int]:
    return -evening.rounds, evening.mixed, abs(evening.total - FAVOURITE_TOTAL), -evening.total


def _shapes(request: Request, rounds: int, most: int) -> Iterator[Evening]:
    breaks, given = breaks_of(request), lengths_of(request)
    if breaks and breaks[-1] >= rounds:
        return
    if given:
        before = breaks[0] if breaks else rounds
        yield Evening((given[0],) * before + (given[-1],) * (rounds - before), breaks)
        return
    margin = max(rounds // 3, 2)
    for length in range(1, min(max(most // rounds, 1), LONGEST_ROUND) + 1):
        yield Evening((length,) * rounds, breaks)
        if not 1 < length < LONGEST_ROUND or len(breaks) > 1:
            continue
        # One board more on one side of a break reaches the totals in between.
        for after in breaks or range(margin, rounds - margin + 1):
            yield Evening((length + 1,) * after + (length,) * (rounds - after), (after,))
            if breaks:
                yield Evening((length,) * after + (length + 1,) * (rounds - after), breaks)
