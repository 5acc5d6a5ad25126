"""The shape of an evening (rounds, lengths, breaks), and which shapes a request allows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from movesmith.models.limits import boards_in_time, box_of, breaks_of, lengths_of, totals_of
from movesmith.models.movement import LONGEST_ROUND
from movesmith.models.request import Request, shape_asked, turnout
from movesmith.models.words import count


class Totals(NamedTuple):
    """Boards in an evening, from the best to the barely tolerable."""

    right: range
    usual: range
    enough: range
    least: range


UNTIMED = Totals(range(24, 28), range(22, 29), range(20, 29), range(18, 29))
FULLNESS = 0.9, 0.8, 0.8, 0.7  # the same, as parts of the time between a start and a finish
LONG = 64  # boards; beyond that, rounds of two lengths serve only to reach the fewest asked for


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
    def boards_per_round(self) -> int | tuple[int, int]:
        """As the limit of that name."""
        return (self.lengths[0], self.lengths[-1]) if self.mixed else self.lengths[0]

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


def most_rounds(request: Request) -> int:
    return shape_asked(request).most_rounds(turnout(request))


@lru_cache(maxsize=8)
def totals_for(request: Request) -> Totals:
    breaks = len(breaks_of(request)) or _half_way_break(request)
    if not (most := boards_in_time(request, breaks)):
        return UNTIMED
    return Totals(*(range(ceil(most * part), most + 1) for part in FULLNESS))


def every_evening(request: Request, longest: int) -> list[Evening]:
    """Of up to `longest` rounds: all that the request allows, usual or not."""
    totals = totals_of(request)
    most = totals[-1] if totals else boards_in_time(request, 0) or box_of(request)
    return [
        evening
        for rounds in ([request.rounds] if request.rounds else range(1, longest + 1))
        for evening in _shapes(request, rounds, most)
        if (not totals or _played(evening, request) in totals) and _in_time(evening, request)
    ]


def preferred(
    shapes: list[Evening], request: Request, playable: Callable[[Evening], bool], usual: range
) -> list[Evening]:
    """The usual evenings, each requirement giving way only where none would be left."""
    box, wishes = box_of(request), [playable, lambda evening: _is_even(evening, request)]
    if not request.boards:
        wishes += [
            lambda evening: evening.total <= box,
            lambda evening: 1 not in evening.lengths,
            lambda evening: evening.total in usual and _played(evening, request) in usual,
            lambda evening: evening.rounds > 1,
        ]
    if ideal := [each for each in shapes if all(wish(each) for wish in reversed(wishes))]:
        return ideal  # the same as below, but the slowest question is put to the fewest
    for wish in wishes:
        shapes = list(filter(wish, shapes)) or shapes
    return shapes


def _is_even(evening: Evening, request: Request) -> bool:
    """A break that nobody asked for comes near the middle."""
    margin = max(evening.rounds // 3, 2)
    asked = request.break_after or not evening.mixed
    return bool(asked) or margin <= evening.breaks[0] <= evening.rounds - margin


def _in_time(evening: Evening, request: Request) -> bool:
    most = boards_in_time(request, len(evening.breaks))
    return most is None or evening.total <= most


def _half_way_break(request: Request) -> bool:
    """Pairs who are given a break's length alone. Teams can break only where they can score."""
    return bool(request.break_minutes) and not shape_asked(request).has_matches


def _played(evening: Evening, request: Request) -> int:
    """By those who play most."""
    return evening.total - min(evening.lengths) * _all_sit_out(request, evening.rounds)


def _all_sit_out(request: Request, rounds: int) -> bool:
    """As in a complete movement with a half table."""
    return rounds == turnout(request) and shape_asked(request).per_table > 1


def _shapes(request: Request, rounds: int, most: int) -> Iterator[Evening]:
    breaks, given = breaks_of(request), lengths_of(request)
    if breaks and breaks[-1] >= rounds:
        return
    if not breaks and _half_way_break(request) and rounds > 1:
        breaks = (rounds // 2,)
    if given:
        before = breaks[0] if breaks else rounds
        yield Evening((given[0],) * before + (given[-1],) * (rounds - before), breaks)
        return
    fewest = min(totals_of(request) or [0])
    longest = most // (rounds - _all_sit_out(request, rounds))
    may_mix = shape_asked(request).has_matches and len(breaks) <= 1
    for length in range(1, min(max(longest, 1), LONGEST_ROUND) + 1):
        yield Evening((length,) * rounds, breaks)
        if not (may_mix and 1 < length < LONGEST_ROUND) or length * rounds >= max(fewest, LONG):
            continue
        # One board more on one side of a score break reaches the totals in between.
        for after in breaks or range(1, rounds):
            yield Evening((length + 1,) * after + (length,) * (rounds - after), (after,))
            if breaks:
                yield Evening((length,) * after + (length + 1,) * (rounds - after), breaks)
