"""The shape of an evening (rounds, lengths, breaks), and which shapes a request allows."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from movesmith.models.limits import boards_in_time, box_of, breaks_of, lengths_of, totals_of
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.request import (
    PIVOT_STANZAS,
    Request,
    in_eights,
    is_head_to_head,
    is_plain,
    shape_asked,
    turnout,
)
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import EIGHTS


class Totals(NamedTuple):
    """Boards in an evening, from the best to the barely tolerable."""

    right: range
    usual: range
    enough: range
    least: range


UNTIMED = Totals(range(24, 28), range(22, 29), range(20, 29), range(18, 29))
FULLNESS = 0.9, 0.8, 0.8, 0.7  # the same, as parts of the time between a start and a finish
LONG = 64  # boards; beyond that, rounds of two lengths serve only to reach the fewest asked for


def lap_of(request: Request) -> int:
    """The rounds in which to meet everybody once. A rest counts as one."""
    lap = shape_asked(request).most_rounds(turnout(request))
    is_long = max(request.rounds or 0, request.sessions or 0) > lap * meetings_of(request)
    has_byes = request.odd_team == "bye" and turnout(request) % 2
    return lap + bool(has_byes and (is_long or is_head_to_head(request)))


def meetings_of(request: Request) -> int:
    """At most. In a small field, a pivot meets everybody in each stanza."""
    return request.meetings or (PIVOT_STANZAS if request.pivot else 1)


def most_rounds(request: Request) -> int:
    """In teams of eight, a pair can meet a team once for each of its pairs. Players always can."""
    if request.players:
        return min(max(lap_of(request), request.rounds or 0, box_of(request)), HIGHEST_ROUND)
    laps = meetings_of(request) * (EIGHTS.units if in_eights(request) else 1)
    return min(laps * lap_of(request), HIGHEST_ROUND)


def left_over(evening: RoundLengths, request: Request) -> list[int]:
    """The rounds, from 0, with a bye or a triangle: the last of each stanza that needs one."""
    if not (request.odd_team and turnout(request) % 2):
        return []
    if is_head_to_head(request) or lap_of(request) == turnout(request):
        return list(range(evening.rounds))
    return [stanza[-1] for stanza in evening.stanzas if len(stanza) % 2]


@lru_cache(maxsize=8)
def totals_for(request: Request) -> Totals:
    breaks = len(breaks_of(request)) or _half_way_break(request)
    if not (most := boards_in_time(request, breaks)):
        return UNTIMED
    return Totals(*(range(ceil(most * part), most + 1) for part in FULLNESS))


def every_evening(request: Request, longest: int) -> list[RoundLengths]:
    """Of up to `longest` rounds: all that the request allows, usual or not."""
    totals = totals_of(request)
    most = totals[-1] if totals else boards_in_time(request, 0) or box_of(request)
    return [
        evening
        for rounds in ([request.rounds] if request.rounds else range(1, longest + 1))
        for evening in _shapes(request, rounds, most)
        if all(
            (not totals or _played(each, request) in totals) and _in_time(each, request)
            for each in (evening.sessions if evening.ends else [evening])
        )
    ]


def preferred(
    shapes: list[RoundLengths],
    request: Request,
    playable: Callable[[RoundLengths], bool],
    usual: range,
) -> list[RoundLengths]:
    """The usual evenings, each requirement giving way only where none would be left."""
    box, wishes = box_of(request), [playable, lambda evening: _is_even(evening, request)]
    whole = [lambda evening: _is_whole(evening, request)] * (not is_plain(request))
    if request.boards:
        wishes += whole
    else:
        wishes += [
            lambda evening: evening.total <= box,
            lambda evening: 1 not in evening.lengths,
            *whole,
            lambda evening: evening.total in usual and _played(evening.longest, request) in usual,
            lambda evening: evening.rounds > 1,
        ]
    if ideal := [each for each in shapes if all(wish(each) for wish in reversed(wishes))]:
        return ideal  # the same as below, but the slowest question is put to the fewest
    for wish in wishes:
        shapes = list(filter(wish, shapes)) or shapes
    return shapes


def _is_even(evening: RoundLengths, request: Request) -> bool:
    """A break that nobody asked for comes near the middle."""
    margin = max(evening.rounds // 3, 2)
    asked = request.break_after or not evening.mixed
    return bool(asked) or margin <= evening.breaks[0] <= evening.rounds - margin


def _is_whole(evening: RoundLengths, request: Request) -> bool:
    """A pivot in equal stanzas; or a longer event in which everybody meets equally often."""
    laps, rest = divmod(evening.rounds, lap_of(request))
    is_full = request.boards or all(e.total in totals_for(request).least for e in evening.sessions)
    if request.pivot:
        return bool(is_full) and len(set(map(len, evening.stanzas))) == 1
    if in_eights(request) and turnout(request) == 2:
        return evening.rounds % 4 == 0
    if request.apart:
        return False
    if (request.meetings or 1) > 1:
        return bool(is_full) and laps > 1 and not rest
    is_a_league = request.head_to_head and min(evening.lengths) > 2
    return bool(is_full and (evening.ends or request.barometer or is_a_league)) and (
        laps,
        rest,
    ) == (1, 0)


def _in_time(evening: RoundLengths, request: Request) -> bool:
    most = boards_in_time(request, len(evening.breaks))
    return most is None or evening.total <= most


def _half_way_break(request: Request) -> bool:
    """Pairs who are given a break's length alone. Teams can break only where they can score."""
    return bool(request.break_minutes) and not shape_asked(request).has_matches


def _played(evening: RoundLengths, request: Request) -> int:
    """By those who play most."""
    return evening.total - min(evening.lengths) * _all_sit_out(request, evening.rounds)


def _all_sit_out(request: Request, rounds: int) -> int:
    """How often: once in a complete movement with a half table."""
    if request.players:
        return rounds * (request.players % 4) // request.players
    return rounds // turnout(request) if lap_of(request) == turnout(request) else 0


def _stops(request: Request, rounds: int, parts: int) -> tuple[int, ...]:
    """To divide the rounds as equally as can be. An odd number of teams can stop only in twos."""
    is_odd = shape_asked(request).has_matches and turnout(request) % 2
    in_twos = is_odd and not is_head_to_head(request) and rounds >= 2 * parts
    step = 2 if in_twos and not (request.odd_team and rounds % parts == 0) else 1
    each, more = divmod(rounds // step, parts)
    return tuple(accumulate(step * (each + (index < more)) for index in range(parts - 1)))


def may_mix_lengths(request: Request) -> bool:
    """Unasked."""
    in_one_go = (request.sessions or 1) == 1 and turnout(request) > 2
    return shape_asked(request).has_matches and in_one_go and not request.barometer


def _shapes(request: Request, rounds: int, most: int) -> Iterator[RoundLengths]:
    breaks, given = breaks_of(request), lengths_of(request)
    if breaks and breaks[-1] >= rounds:
        return
    if rounds < (PIVOT_STANZAS if request.pivot else request.sessions or 1):
        return
    ends = _stops(request, rounds, request.sessions or 1)
    sessions = list(pairwise((0, *ends, rounds)))
    if not breaks and _half_way_break(request):
        breaks = tuple((a + b) // 2 for a, b in sessions if b - a > 1)
    if not breaks and request.pivot:
        breaks = _stops(request, rounds, PIVOT_STANZAS)
    if given:
        before = breaks[0] if breaks else rounds
        yield RoundLengths((given[0],) * before + (given[-1],) * (rounds - before), breaks, ends)
        return
    fewest = min(totals_of(request) or [0])
    busiest = max(b - a for a, b in sessions)
    longest = most // (busiest - _all_sit_out(request, busiest))
    may_mix = may_mix_lengths(request) and len(breaks) <= 1
    for length in range(1, min(max(longest, 1), LONGEST_ROUND) + 1):
        yield RoundLengths((length,) * rounds, breaks, ends)
        if not (may_mix and 1 < length < LONGEST_ROUND) or length * rounds >= max(fewest, LONG):
            continue
        # One board more on one side of a score break reaches the totals in between.
        for after in breaks or range(1, rounds):
            yield RoundLengths((length + 1,) * after + (length,) * (rounds - after), (after,))
            if breaks:
                yield RoundLengths((length,) * after + (length + 1,) * (rounds - after), breaks)
