"""Which evenings a request allows, and which of those are the usual ones.

An evening is a number of rounds with their lengths and breaks. It says nothing of who plays whom.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, combinations, pairwise, product
from math import ceil
from typing import NamedTuple

from movesmith.models.limits import (
    board_totals_of,
    boards_in_time,
    box_of,
    breaks_of,
    lengths_of,
    wishes_of,
)
from movesmith.models.maximums import HIGHEST_ROUND, LONGEST_ROUND
from movesmith.models.request import (
    PIVOT_STANZAS,
    Request,
    is_derived,
    shape_asked,
    sides_of,
    turnout,
)
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import EIGHTS, PAIRS, Shape


class Totals(NamedTuple):
    """These are the numbers of boards in an evening, from the best to the barely tolerable."""

    right: range
    usual: range
    enough: range
    least: range


UNTIMED = Totals(range(24, 28), range(22, 29), range(20, 29), range(18, 29))
FULLNESS = 0.9, 0.8, 0.8, 0.7  # the same, as parts of the time between a start and a finish
ALL_PLAY_ALL = 6  # pairs to a session; in three sessions or more, a larger field plays Mitchells
MOST_ROUNDS = 13  # in a session, since every move costs time
SHORTEST_STANZA = 4  # rounds, in a Stagger whose sessions are made unequal for its sake
TOO_MANY_FOR_CARDS = 7  # tables; fewer would rather all meet, in a movement that is new to them
LONG = 64  # boards; beyond that, rounds of two lengths serve only to reach the fewest asked for


def lap_of(request: Request) -> int:
    """Return the rounds that it takes to meet everybody once. A rest counts as one."""
    if sides := sides_of(request):
        return _lap_of_a_match(list(sides.values()), shape_asked(request))
    event, lap = request.event, shape_asked(request).most_rounds(turnout(request))
    if event.odd_team == "bye" and turnout(request) % 2:
        is_long = max(request.rounds or 0, event.sessions) > lap * event.meetings
        if is_long or event.head_to_head:  # then every team has its bye
            return lap + 1
    return lap


def _lap_of_a_match(sides: list[int], shape: Shape) -> int:
    """Return the rounds that the meetings between sides of these sizes will fill."""
    meetings = sum(one * other for one, other in combinations(sides, 2))
    playing = min(sum(sides), 2 * (sum(sides) - max(sides)))
    return 2 * meetings // (playing - playing % shape.per_table)


def most_rounds(request: Request) -> int:
    """Return the most rounds that there can be before somebody runs out of opponents."""
    event = request.event
    if event.shape.changes_partners:  # players may always meet again, so only the box limits them
        most = max(lap_of(request), request.rounds or 0, box_of(request) * event.sessions)
    elif event.team_size == 8:  # a pair can meet a team once for each of that team's pairs
        most = lap_of(request) * event.meetings * EIGHTS.units
    else:
        most = lap_of(request) * event.meetings
    return min(most, HIGHEST_ROUND)


def fewest_rounds(request: Request) -> int:
    """Return the number of sessions, or of a pivot's stanzas, each of which takes a round."""
    event = request.event
    return event.sessions * PIVOT_STANZAS if event.pivot else event.sessions


def rounds_with_an_odd_team(evening: RoundLengths, request: Request) -> list[int]:
    """Return the rounds, from 0, that have a bye or a triangle.

    Each stanza of odd length has one, unless every round needs one. It is the stanza's last round,
    but a bye is better taken while a team is away.
    """
    if not (request.odd_team and turnout(request) % 2):
        return []
    if request.event.head_to_head or lap_of(request) == turnout(request):
        return list(range(evening.rounds))
    odd_stanzas = [stanza for stanza in evening.stanzas if len(stanza) % 2]
    if not (request.away and request.odd_team == "bye"):
        return [stanza[-1] for stanza in odd_stanzas]
    away = {number - 1 for wish in wishes_of(request, "away") for number in wish.rounds}
    # At either end of the stanza, it leaves the usual move unbroken.
    in_order = ((each[-1], each[0], *each) for each in odd_stanzas)
    return [next((index for index in each if index in away), each[0]) for each in in_order]


def totals_for(request: Request) -> Totals:
    """Return how many boards make a good evening, by the clock if there is a finish."""
    return _totals_by_the_clock(request) if request.finish else UNTIMED


@lru_cache(maxsize=8)
def _totals_by_the_clock(request: Request) -> Totals:
    most = boards_in_time(request, len(breaks_of(request)) or _has_half_way_break(request))
    if not most:
        return UNTIMED
    return Totals(*(range(ceil(most * part), most + 1) for part in FULLNESS))


def every_evening(request: Request, longest: int) -> list[RoundLengths]:
    """Return all the evenings of up to `longest` rounds that the request allows, usual or not."""
    totals = board_totals_of(request)
    most = totals[-1] if totals else boards_in_time(request, 0) or box_of(request)

    def is_allowed(session: RoundLengths) -> bool:
        in_time = boards_in_time(request, len(session.breaks))
        if in_time is not None and session.total > in_time:
            return False
        return not totals or _boards_played(session, request) in totals

    return [
        evening
        for rounds in ([request.rounds] if request.rounds else range(1, longest + 1))
        for evening in dict.fromkeys(_evenings_of(rounds, request, most))
        if all(map(is_allowed, evening.sessions if evening.ends else [evening]))
    ]


def usual_evenings(
    evenings: list[RoundLengths],
    request: Request,
    is_playable: Callable[[RoundLengths], bool],
    usual: range,
) -> list[RoundLengths]:
    """Return the usual evenings. Each requirement gives way only where none would be left."""

    def has_a_usual_total(evening: RoundLengths) -> bool:
        return evening.total in usual and _boards_played(evening.longest, request) in usual

    box = box_of(request)
    requirements = [is_playable, lambda evening: _breaks_near_the_middle(evening, request)]
    if not request.boards:
        requirements.append(lambda evening: evening.total <= box)
        requirements.append(lambda evening: 1 not in evening.lengths)
    if is_derived(request):
        requirements.append(lambda evening: _is_whole(evening, request))
    if not request.boards:
        requirements.append(has_a_usual_total)
        requirements.append(lambda evening: evening.rounds > 1)
    if request.pairs and request.event.sessions > 1:
        requirements.append(lambda evening: _has_even_sessions(evening, request))
        if not (request.boards or request.finish):
            requirements.append(lambda evening: _has_few_moves(evening, request))
    if request.odd_team:
        requirements.append(lambda evening: not _mixes_lengths_with_an_odd_team(evening, request))
    if request.odd_team == "triangle":
        requirements.append(lambda evening: _triangles_have_even_rounds(evening, request))

    # This gives the same as the loop below, but puts the slowest question to the fewest evenings.
    ideal = [each for each in evenings if all(holds(each) for holds in reversed(requirements))]
    if ideal:
        return ideal
    for holds in requirements:
        evenings = list(filter(holds, evenings)) or evenings
    return evenings


def may_mix_lengths(request: Request) -> bool:
    """Say whether rounds may be of two lengths, though the director has not asked for that."""
    event = request.event
    in_one_go = event.sessions == 1 and turnout(request) > 2
    return event.shape.has_matches and in_one_go and not event.barometer


def _has_even_sessions(evening: RoundLengths, request: Request) -> bool:
    """Say whether the sessions are alike, or differ only as Mitchells and Howells must."""
    if evening in with_short_howells(request, evening.rounds):
        return True
    if evening.ends == _ends_before_longer_howells(request, evening.rounds, len(evening.sessions)):
        return len(evening.sessions) > 2  # two such sessions are a whole event in any case
    return len(set(evening.sessions)) == 1


def _has_few_moves(evening: RoundLengths, request: Request) -> bool:
    """Say whether no session has too many rounds, unless they let every NS pair meet every EW."""
    lines_meet = evening.rounds == PAIRS.tables_for(turnout(request))
    return lines_meet or evening.longest.rounds <= MOST_ROUNDS


def _breaks_near_the_middle(evening: RoundLengths, request: Request) -> bool:
    """Say whether any break that nobody asked for comes near the middle of the evening."""
    if request.break_after or not (evening.mixed and evening.breaks):
        return True
    margin = max(evening.rounds // 3, 2)
    return margin <= evening.breaks[0] <= evening.rounds - margin


def _mixes_lengths_with_an_odd_team(evening: RoundLengths, request: Request) -> bool:
    """Say whether the room would have both a change of length and a team left over."""
    return evening.mixed and bool(rounds_with_an_odd_team(evening, request))


def _triangles_have_even_rounds(evening: RoundLengths, request: Request) -> bool:
    """Say whether every triangle can halve its round, so that its teams lose no board."""
    odd_rounds = rounds_with_an_odd_team(evening, request)
    return all(evening.lengths[index] % 2 == 0 for index in odd_rounds)


def _is_whole(evening: RoundLengths, request: Request) -> bool:
    """Say whether a pivot's stanzas are equal, or a longer event meets everybody equally often."""
    event = request.event
    laps, rounds_over = divmod(evening.rounds, lap_of(request))
    least = totals_for(request).least
    is_full = bool(request.boards) or all(each.total in least for each in evening.sessions)
    if event.pivot:
        return is_full and len(set(map(len, evening.stanzas))) == 1
    if event.team_size == 8 and turnout(request) == 2:
        return evening.rounds % EIGHTS.units == 0
    if event.shape.changes_partners and evening.ends:  # one movement then serves every session
        return is_full and len(set(evening.sessions)) == 1
    # Pairs would rather miss an opponent than have short sessions, or give up their Mitchells.
    is_short = request.pairs and evening.ends and evening.total <= UNTIMED.enough.start
    is_one_lap = event.sessions > 2 and event.meetings == 1
    is_large = is_one_lap and (request.pairs or 0) > ALL_PLAY_ALL * event.sessions
    if request.apart or is_large or (is_short and not (request.boards or request.finish)):
        return False
    if _has_no_stayer_if_complete(request):
        return False
    if sides_of(request) and not (request.boards or evening.ends):
        is_full = evening.total in totals_for(request).usual
    if event.meetings > 1:
        return is_full and laps > 1 and rounds_over == 0
    is_a_league = request.head_to_head and min(evening.lengths) > 2
    if evening.ends or event.barometer or is_a_league or sides_of(request):
        return is_full and laps == 1 and rounds_over == 0
    return False


def _has_no_stayer_if_complete(request: Request) -> bool:
    """Say whether somebody must stay, although everybody would move in complete interwoven Howells.

    That is so at an odd number of tables. With a round fewer, each Howell has a pair who stay.
    """
    event, tables = request.event, PAIRS.tables_for(request.pairs or 0)
    if request.movement or event.barometer or event.meetings > 1 or sides_of(request):
        return False
    must_stay = bool(request.stationary or request.stay)
    return must_stay and event.sessions == 2 and tables % 2 == 1 and tables >= TOO_MANY_FOR_CARDS


def _has_half_way_break(request: Request) -> bool:
    """Say whether a break's length alone gives a break. Teams break only where they can score."""
    return bool(request.break_minutes) and not shape_asked(request).has_matches


def _boards_played(evening: RoundLengths, request: Request) -> int:
    """Count the boards of those who play most."""
    return evening.total - min(evening.lengths) * _times_all_sit_out(request, evening.rounds)


def _times_all_sit_out(request: Request, rounds: int) -> int:
    """Count the turns that everybody has to sit out, as once in a complete odd Howell."""
    if request.players:
        return rounds * (request.players % 4) // request.players
    return rounds // turnout(request) if lap_of(request) == turnout(request) else 0


def _equal_parts(request: Request, rounds: int, parts: int) -> tuple[int, ...]:
    """Return the rounds after which to stop, so that the parts are as equal as can be."""
    # An odd number of teams can finish all their matches only after an even number of rounds.
    is_odd = shape_asked(request).has_matches and turnout(request) % 2
    in_twos = is_odd and not request.event.head_to_head and rounds >= 2 * parts
    step = 2 if in_twos and not (request.odd_team and rounds % parts == 0) else 1
    each, longer = divmod(rounds // step, parts)
    sizes = [each + 1] * longer + [each] * (parts - longer)
    return tuple(accumulate(step * size for size in sizes[:-1]))


def _session_ends(request: Request, rounds: int, sessions: int) -> tuple[int, ...]:
    """Return the last round of each session but the last, so that a standard form fits them."""
    if sessions == 1:
        return ()
    lap = lap_of(request)
    laps, rounds_over = divmod(rounds, lap)
    if laps > 1 and not rounds_over and sessions % laps == 0:  # then each lap is an event
        in_a_lap = (*_session_ends(request, lap, sessions // laps), lap)
        return tuple(each * lap + end for each in range(laps) for end in in_a_lap)[:-1]
    return (
        _ends_before_longer_howells(request, rounds, sessions)
        or _ends_of_a_stagger(request, rounds, sessions)
        or _equal_parts(request, rounds, sessions)
    )


def _ends_before_longer_howells(request: Request, rounds: int, sessions: int) -> tuple[int, ...]:
    """Return the ends of one or two Mitchells at an odd number of tables, if Howells follow.

    The Mitchells leave one round unplayed, and the Howells take a round more than each of them.
    """
    tables, mitchells = PAIRS.tables_for(request.pairs or 0), sessions - 1
    if tables % 2 == 0 or mitchells not in (1, 2):
        return ()
    each = (tables - 1) // mitchells
    return tuple(range(each, tables, each)) if rounds == sessions * each + 1 else ()


def with_short_howells(request: Request, rounds: int) -> list[RoundLengths]:
    """Return the evenings of a full Mitchell, and then Howells of fewer rounds.

    Each pair who stay take a round from the Howells, whose rounds may then have more boards.
    """
    event, tables = request.event, PAIRS.tables_for(request.pairs or 0)
    staying = max(request.stationary or 0, len(wishes_of(request, "stay")))
    if staying < 2 or not request.pairs or event.sessions != 2 or request.winners == 2:
        return []
    if (request.movement or "").lower() == "howell" or event.barometer or event.meetings > 1:
        return []
    if sides_of(request) or breaks_of(request) or _has_half_way_break(request):
        return []
    totals = board_totals_of(request) or totals_for(request).usual

    def lengths_for(session: int) -> list[int]:
        return [each for each in range(2, LONGEST_ROUND + 1) if each * session in totals]

    longest = min(tables - tables % 2, MOST_ROUNDS)
    mitchell = next(filter(lengths_for, range(longest, 0, -1)), 0)
    howells = rounds - mitchell
    if not tables / 2 <= howells <= min(tables - staying, mitchell - 1):
        return []
    return [
        RoundLengths((first,) * mitchell + (second,) * howells, ends=(mitchell,))
        for first, second in product(lengths_for(mitchell), lengths_for(howells))
    ]


def _ends_of_a_stagger(request: Request, rounds: int, sessions: int) -> tuple[int, ...]:
    """Return ends that leave a complete Stagger one odd session, where equal ones have several.

    Only the match against the team opposite takes one round, and every other takes two.
    """
    event, teams = request.event, request.teams or 0
    if rounds != teams + teams % 2 - 1 or event.head_to_head or event.barometer:
        return ()
    if (request.movement or "").lower() != "stagger":
        if teams % 2 or request.movement or request.boards or sides_of(request):
            return ()
        if rounds < SHORTEST_STANZA * sessions:
            return ()
    twos, longer = divmod(rounds // 2, sessions)
    sizes = [2 * twos + 2] * longer + [2 * twos + 1] + [2 * twos] * (sessions - longer - 1)
    equal = _equal_parts(request, rounds, sessions)
    odd_sessions = sum((stop - start) % 2 for start, stop in pairwise((0, *equal, rounds)))
    return tuple(accumulate(sizes[:-1])) if twos and odd_sessions > 1 else ()


def _stops(rounds: int, request: Request) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the breaks that such an evening has, and the ends of its sessions."""
    breaks = breaks_of(request)
    if request.pivot and not breaks:
        stops = _equal_parts(request, rounds, fewest_rounds(request))
        ends = stops[PIVOT_STANZAS - 1 :: PIVOT_STANZAS]
        return tuple(each for each in stops if each not in ends), ends
    ends = _session_ends(request, rounds, request.event.sessions)
    if not breaks and _has_half_way_break(request):
        breaks = tuple((a + b) // 2 for a, b in pairwise((0, *ends, rounds)) if b - a > 1)
    return breaks, ends


def _evenings_of(rounds: int, request: Request, most_boards: int) -> Iterator[RoundLengths]:
    """Yield the evenings of so many rounds, with rounds of each length that might serve."""
    if rounds <= max(breaks_of(request), default=0) or rounds < fewest_rounds(request):
        return
    breaks, ends = _stops(rounds, request)
    if request.pivot:
        sessions = RoundLengths((1,) * rounds, breaks, ends).sessions
        if any(len(each.stanzas) != PIVOT_STANZAS for each in sessions):
            return
    if given := lengths_of(request):
        before = breaks[0] if breaks else rounds
        yield RoundLengths((given[0],) * before + (given[-1],) * (rounds - before), breaks, ends)
        return

    yield from with_short_howells(request, rounds)
    fewest_boards = min(board_totals_of(request) or [0])
    busiest = max(b - a for a, b in pairwise((0, *ends, rounds)))
    longest = most_boards // (busiest - _times_all_sit_out(request, busiest))
    may_mix = may_mix_lengths(request) and len(breaks) <= 1
    for length in range(1, min(max(longest, 1), LONGEST_ROUND) + 1):
        yield RoundLengths((length,) * rounds, breaks, ends)
        if not (may_mix and 1 < length < LONGEST_ROUND):
            continue
        if length * rounds >= max(fewest_boards, LONG):
            continue
        # One board more on one side of a score break reaches the totals in between.
        for after in breaks or range(1, rounds):
            yield RoundLengths((length + 1,) * after + (length,) * (rounds - after), (after,))
            if breaks:
                yield RoundLengths((length,) * after + (length + 1,) * (rounds - after), breaks)
