"""What makes one movement better than another, and the orders in which that counts.

The ranking, Gains and Costs, whether to search, and what is proved best all come from here. The
bound on a criterion is its measure of the ideal: the best merits that counting leaves open.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from movesmith.models.evenings import lap_of, most_rounds, rounds_with_an_odd_team, totals_for
from movesmith.models.limits import clock_of, minutes_allowed, speaks_of_supply
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.merits import Merits
from movesmith.models.request import Request, is_derived, shape_asked, turnout
from movesmith.models.results import Difference
from movesmith.models.shape import INDIVIDUAL, PAIRS, TEAMS, TWO_WINNERS
from movesmith.models.words import count, numbered

FAVOURITE_TOTAL, MOST_ROUNDS, FEW_ROUNDS = 24, 13, 3
MOST_ALTERNATIVES = 2
SHORT_SET = 3  # boards
TWO_WINNERS_FROM = 14  # pairs; a smaller field is ranked as one, and is used to cards
TABLES_TO_A_SHARE = 5  # with fewer, the room is full of sharing
LARGE_ROOM = 7  # tables, from which players are better called than each sent their own way
MOST_OF_THE_BOARDS, MANY_PARTNERS = 0.7, 8
SMALL_ROOM = 4  # tables, so few that sharing is no trouble and a call can name every pair


class Criterion(NamedTuple):
    measure: Callable[[Merits], float]  # the lower, the better
    # How one movement stands, beside another. Only a criterion that is told needs it.
    phrase: Callable[[Merits, Merits], str] = lambda ours, theirs: ""
    noticeable: float = 1  # the least difference that is told
    a_taste: bool = False  # so that any difference is somebody's gain
    claim: str = ""  # where its bound is met

    def gains(self, ours: Merits, theirs: Merits) -> bool:
        ahead = self.measure(theirs) - self.measure(ours)
        return (abs(ahead) if self.a_taste else ahead) >= self.noticeable - 1e-9


def usual_winners(request: Request) -> int:
    large = turnout(request) >= TWO_WINNERS_FROM and request.prefer == "simple"
    return request.winners or (2 if large else 1)


def minutes_over(m: Merits) -> int:
    """Past the finish, by the timetable."""
    if (allowed := minutes_allowed(m.request)) is None:
        return 0
    clock, sessions = clock_of(m.request), replace(m.evening, breaks=m.breaks).sessions
    return max(*(clock.duration(each.lengths, each.breaks) - allowed for each in sessions), 0)


def _outside(totals: str) -> Callable[[Merits], int]:
    def boards(m: Merits) -> int:
        wanted, total = getattr(totals_for(m.request), totals), m.evening.total
        return 0 if m.request.boards else int(max(wanted[0] - total, total - wanted[-1], 0))

    return boards


def _wrong_length(m: Merits) -> int:
    """One board too many is played to complete a movement; and by teams, one or two too few."""
    if not m.complete or m.evening.rounds > MOST_ROUNDS:
        return _outside("right")(m)
    if shape_asked(m.request).has_matches:
        return _outside("usual")(m)
    return max(_outside("right")(m) - (m.evening.total > FAVOURITE_TOTAL), 0)


def _off_the_favourite(m: Merits) -> int:
    favourite = totals_for(m.request).right[-1] if m.request.finish else FAVOURITE_TOTAL
    return abs(m.evening.total - favourite)


def _long_rounds(m: Merits) -> bool:
    return m.evening.rounds <= min(FEW_ROUNDS, lap_of(m.request) * (m.request.meetings or 1) - 1)


def _rematches(m: Merits) -> int:
    """Those that only some play are worse than those that only the kind of event calls for."""
    unasked = m.request.pivot or ((m.request.team_size == 8) and turnout(m.request) > 2)
    if not (m.request.meetings or unasked) or m.evening.rounds <= lap_of(m.request):
        return 0
    laps, rest = divmod(m.evening.rounds - 1, lap_of(m.request))
    return laps * (not m.request.meetings) + 2 * (rest + 1 < lap_of(m.request))


def _left_over(m: Merits) -> int:
    """And what goes badly with that: a change of length, or a triangle that is a board short."""
    if not (odd := rounds_with_an_odd_team(m.evening, m.request)):
        return 0
    is_short = m.request.odd_team == "triangle" and any(m.evening.lengths[r] % 2 for r in odd)
    return is_short + 2 * m.evening.mixed + 4 * len(odd) * (not m.request.event.head_to_head)


def _token_evening(m: Merits) -> bool:
    """Teams would rather pass long sets round several tables than go home after an hour or two."""
    is_short = 3 * m.evening.total < 2 * totals_for(m.request).right[0]
    is_crowded = m.on_a_copy > 2 and _in_short_sets(m)
    return bool(m.request.teams) and not m.request.boards and (is_short or is_crowded)


def _few_rounds(m: Merits) -> bool:
    """Under half of those that there might be."""
    return 2 * m.evening.rounds < min(m.most_rounds, MOST_ROUNDS - 1)


def _in_short_sets(m: Merits) -> bool:
    """Only then does a table that shares wait for boards."""
    return min(m.evening.lengths) <= SHORT_SET


def _three_to_a_set(m: Merits) -> int:
    return (m.on_a_copy > 2 and m.tables > SMALL_ROOM) * (1 + _in_short_sets(m))


def _crowding(m: Merits) -> int:
    return max(m.shares - m.planned_shares - max(m.tables // TABLES_TO_A_SHARE, 1), 0) * (
        m.tables > SMALL_ROOM
    )


def _waiting(m: Merits) -> bool:
    """A room full of tables that play one board and wait for the other, and not to meet all."""
    all_share = m.request.event.head_to_head or (m.request.team_size == 8)
    all_share &= (m.request.copies or 1) == 1
    return bool(all_share or _crowding(m)) and min(m.evening.lengths) < SHORT_SET and not m.complete


def _changing_sharers(m: Merits) -> bool:
    """One table can go looking for its boards, if a set has one to spare."""
    return not m.fixed_sharers and (min(m.evening.lengths) < SHORT_SET or _crowding(m) > 0)


def _on_cards(m: Merits) -> bool:
    small_field = shape_asked(m.request).matchpointed and turnout(m.request) < TWO_WINNERS_FROM
    return m.odd_calls is None and m.tables > SMALL_ROOM and not small_field


def _awkwardness(m: Merits) -> int:
    """Cards are worse than any number of odd calls."""
    return HIGHEST_ROUND if m.odd_calls is None else m.odd_calls


def _strangeness(m: Merits) -> int:
    return -2 if m.staple else -1 if m.family is not None else _awkwardness(m)


def _sit_out(m: Merits) -> int:
    """Two boards are no better than three."""
    odd = turnout(m.request) % shape_asked(m.request).per_table
    return max(*m.evening.lengths, SHORT_SET) * odd


def _opponents(ours: Merits, theirs: Merits) -> str:
    everybody = ours.winners == 1 and ours.opponents == most_rounds(ours.request)
    odd = turnout(ours.request) % shape_asked(ours.request).per_table
    met = f"meets {count(ours.opponents - odd, 'opponent')}, not {theirs.opponents - odd}"
    return f"a round robin: {met}" if everybody else met


def _lateness(ours: Merits, _: Merits) -> str:
    late = minutes_over(ours)
    return f"ends {count(late, 'minute')} late" if late else "ends in time"


def _calls(ours: Merits, theirs: Merits) -> str:
    if (odd := ours.odd_calls) is None:
        return "needs table cards"
    if theirs.odd_calls is None:
        return "needs no table cards"
    return (
        f"{count(odd, 'odd call')}, not {theirs.odd_calls}" if odd else "the same call each round"
    )


def _shares(ours: Merits, theirs: Merits) -> str:
    sharing = f"{count(ours.shares, 'share')} a round, not {theirs.shares}"
    return sharing if ours.shares else "no sharing"


def _score_breaks(ours: Merits, _: Merits) -> str:
    after = ours.score_breaks or ()
    if len(after) == ours.evening.rounds - 1 > 1:
        return "scores after every round"
    return f"a score break after {numbered('round', after)}" if after else "no score break"


CRITERIA = {
    # One field, and an evening that can be played.
    "one field": Criterion(lambda m: m.split),
    "several rounds": Criterion(lambda m: m.evening.rounds == 1),
    "several boards": Criterion(lambda m: 1 in m.evening.lengths),
    "short rounds": Criterion(_long_rounds),
    "even meetings": Criterion(_rematches),
    "nobody left over": Criterion(_left_over),
    "enough rounds": Criterion(_few_rounds),
    "an evening": Criterion(_token_evening),
    "two to a set": Criterion(_three_to_a_set),
    "in time": Criterion(minutes_over, _lateness),
    "a break": Criterion(lambda m: bool(m.request.break_minutes) and not m.breaks),
    "enough boards": Criterion(_outside("enough")),
    "usual length": Criterion(_outside("usual")),
    "fixed sharers": Criterion(_changing_sharers),
    "uncrowded": Criterion(_crowding),
    "no waiting": Criterion(_waiting),
    "one share": Criterion(
        lambda m: max(m.shares - m.planned_shares - 1, 0) * (m.tables > SMALL_ROOM)
    ),
    # Balance is not bought with much sharing unless the director has spoken of supplies.
    "uncrowded unasked": Criterion(
        lambda m: m.shares > 1 and m.tables >= SMALL_ROOM and not speaks_of_supply(m.request)
    ),
    # The room knows it, and it can be called.
    "winners": Criterion(
        lambda m: m.winners != usual_winners(m.request),
        lambda m, _: "one winner" if m.winners == 1 else "two winners, with no arrow-switch",
        a_taste=True,
    ),
    "no cards": Criterion(_on_cards),
    "plainness": Criterion(_strangeness),
    "own library": Criterion(
        lambda m: not m.own, lambda m, _: "from your library" if m.own else "not in your library"
    ),
    "in the scorer": Criterion(lambda m: not m.in_scorer),
    "catalogue order": Criterion(lambda m: m.family or 0),
    "calls": Criterion(
        _awkwardness,
        _calls,
        claim="none has fewer odd calls, among movements for these rounds that the whole room "
        "follows by the American Whist's usual call, on sets in groups of one size",
    ),
    # The right length.
    "few moves": Criterion(lambda m: max(m.evening.longest.rounds - MOST_ROUNDS, 0)),
    "right length": Criterion(_wrong_length),
    "short sit-out": Criterion(
        _sit_out,
        lambda ours, theirs: (
            f"a sit-out of {max(ours.evening.lengths)} boards, not {max(theirs.evening.lengths)}"
        ),
    ),
    "favourite length": Criterion(_off_the_favourite),
    "more boards": Criterion(
        lambda m: -m.evening.total,
        lambda ours, theirs: f"{ours.evening.total} boards, not {theirs.evening.total}",
    ),
    "one length": Criterion(
        lambda m: m.evening.mixed,
        lambda m, _: "rounds of two lengths" if m.evening.mixed else "rounds of one length",
    ),
    # Fairness.
    "same boards": Criterion(
        lambda m: not m.same_boards,
        lambda m, _: f"{'all' if m.same_boards else 'not all'} play the same boards",
    ),
    "opponents": Criterion(lambda m: -m.opponents, _opponents, claim="none meets more opponents"),
    "balance": Criterion(
        lambda m: -m.qf if m.qf is not None and m.winners == 1 else math.nan,
        lambda ours, theirs: (
            f"{'better' if (ours.qf or 0) > (theirs.qf or 0) else 'worse'} "
            f"balance (Qf {ours.qf}, not {theirs.qf})"
        ),
        noticeable=2,
        claim="none is better balanced",
    ),
    # In an individual.
    "no needless repeats": Criterion(lambda m: m.needless_repeats),
    "boards compared": Criterion(lambda m: m.lone_sets),
    "new partners": Criterion(lambda m: m.evening.rounds > m.most_rounds),
    "many partners": Criterion(lambda m: m.evening.rounds < min(m.most_rounds, MANY_PARTNERS)),
    "every partner": Criterion(lambda m: not m.complete),
    "rests in turn": Criterion(lambda m: max(m.rest_gap - 1, 0)),
    "equal rests": Criterion(lambda m: m.rest_gap > 0),
    "even opponents": Criterion(lambda m: m.opposed_gap),
    "little sharing": Criterion(lambda m: max(m.shares - 1, 0)),
    "a call for the room": Criterion(lambda m: m.odd_calls is None and m.tables >= LARGE_ROOM),
    "most of the boards": Criterion(lambda m: m.evening.total < MOST_OF_THE_BOARDS * m.circulation),
    # Supplies and comforts.
    "shares": Criterion(
        lambda m: m.shares,
        _shares,
        claim="by counting, none for these rounds and boards has fewer shares",
    ),
    "score breaks": Criterion(lambda m: m.score_breaks == (), _score_breaks),
    "circulation": Criterion(
        lambda m: m.circulation,
        lambda ours, theirs: f"{ours.circulation} boards in circulation, not {theirs.circulation}",
    ),
    "copies": Criterion(
        lambda m: m.request.copies or 1,
        lambda m, _: f"{count(m.request.copies or 1, 'copy', 'copies')} to deal",
    ),
}


def score(merits: Merits, criteria: Iterable[str]) -> tuple[float, ...]:
    return tuple(CRITERIA[name].measure(merits) for name in criteria)


def gains(ours: Merits, first: Merits, told: Iterable[str]) -> tuple[Difference, ...]:
    """On the first answer."""
    return tuple(Difference(n, ours, first) for n in told if CRITERIA[n].gains(ours, first))


def costs(ours: Merits, first: Merits, told: Iterable[str]) -> tuple[Difference, ...]:
    """A matter of taste is told once, as a gain."""
    lost = (name for name in told if CRITERIA[name].gains(first, ours))
    return tuple(Difference(name, ours, first) for name in lost if not CRITERIA[name].a_taste)


@dataclass(frozen=True, eq=False)
class Preference:
    order: tuple[str, ...]
    told: tuple[str, ...]  # as Gains and Costs
    choices: tuple[str, ...]  # an alternative is the best of those that gain on one of these
    sought: tuple[str, ...]  # worth the wait for a search, when the catalogue has an answer

    def puts(self, one: str, *, above: str) -> bool:
        return above not in self.order[: self.order.index(one)]


# An alternative is no worse than the first answer by any of these.
_PLAYABLE = ("several rounds", "several boards", "short rounds", "even meetings")
ESSENTIAL = ("one field", *_PLAYABLE, "an evening", "two to a set", "in time", "enough boards")
EVENTS_SOUGHT = (*ESSENTIAL, "usual length")  # in an event besides the plain evening
SHARING = ("two to a set", "one share")  # what another copy of the boards may mend
_LENGTH = ("few moves", "right length", "short sit-out")
_LAST = ("one length", "favourite length", "catalogue order", "calls", "circulation")
_FULLEST = ("opponents", "one length", "favourite length", "more boards")
# The order in which a search tries them.
EVENINGS = (*_PLAYABLE, "in time", "usual length", "nobody left over", *_LENGTH, *_FULLEST)
FULLEST_EVENINGS = (*_PLAYABLE, "in time", "usual length", *_FULLEST)

_SMOOTH = ("fixed sharers", "no cards", "uncrowded")
_FAMILIAR = ("no waiting", "plainness", *_LENGTH)
# Teams would rather go home early than share; pairs would rather have their boards.
_FOR_TEAMS = (
    *ESSENTIAL,
    "a break",
    "enough rounds",
    *_SMOOTH,
    "usual length",
    "nobody left over",
    *_FAMILIAR,
)
_FOR_PAIRS = (*ESSENTIAL, "winners", "enough rounds", "usual length", *_SMOOTH, *_FAMILIAR)
_KNOWN = ("own library", "in the scorer", "shares")

_SIMPLE_TEAMS = Preference(
    (*_FOR_TEAMS, "opponents", *_KNOWN, *_LAST),
    told=(
        "own library", "opponents", "shares", "score breaks", "calls", "same boards",
        "more boards", "one length", "in time",
    ),
    choices=("own library", "shares", "opponents", "score breaks", "same boards", "calls"),
    sought=("enough boards",),
)  # fmt: skip
_FAIR_TEAMS = replace(
    _SIMPLE_TEAMS,
    order=(*ESSENTIAL, "usual length", "opponents", "same boards", "plainness", *_KNOWN, *_LAST),
    sought=("usual length", "opponents"),
)
_SIMPLE_PAIRS = Preference(
    (*_FOR_PAIRS, "same boards", "opponents", *_KNOWN, *_LAST),
    told=(
        "own library", "winners", "opponents", "balance", "shares", "calls", "same boards",
        "more boards", "short sit-out", "in time",
    ),
    choices=("own library", "winners", "shares", "same boards", "balance", "opponents"),
    sought=("two to a set", "enough boards"),
)  # fmt: skip
_FAIR_PAIRS = replace(
    _SIMPLE_PAIRS,
    order=(
        "one field", "several rounds", "several boards", "in time", "usual length",
        "uncrowded unasked", "balance", "shares", "plainness", "catalogue order",
    ),
    choices=("own library", "calls", "shares", "same boards", "opponents"),
    sought=("balance",),
)  # fmt: skip
_FOR_PLAYERS = (
    "no needless repeats", "one field", "several rounds", "boards compared", "two to a set",
    "in time", "enough boards", "several boards", "new partners", "little sharing",
)  # fmt: skip
_SIMPLE_PLAYERS = Preference(
    (
        *_FOR_PLAYERS, "rests in turn", "usual length", "many partners", "own library",
        "a call for the room", "most of the boards", "equal rests", "every partner", *_LENGTH,
        "same boards", "opponents", "even opponents", "shares", "favourite length", "plainness",
        "balance",
    ),
    told=("shares", "balance", "calls", "same boards", "more boards", "in time"),
    choices=(),
    sought=(*_FOR_PLAYERS, "rests in turn"),
)  # fmt: skip
_FAIR_PLAYERS = replace(
    _SIMPLE_PLAYERS, order=(*_FOR_PLAYERS, "usual length", "balance", "shares"), sought=_FOR_PLAYERS
)
PREFERENCES = {
    INDIVIDUAL: {"simple": _SIMPLE_PLAYERS, "fair": _FAIR_PLAYERS},
    TEAMS: {"simple": _SIMPLE_TEAMS, "fair": _FAIR_TEAMS},
    PAIRS: {"simple": _SIMPLE_PAIRS, "fair": _FAIR_PAIRS},
    TWO_WINNERS: {"simple": _SIMPLE_PAIRS, "fair": _SIMPLE_PAIRS},
}


def preference_of(request: Request) -> Preference:
    """A family that is asked for by name comes in its fullest form, and no search betters it."""
    preference = PREFERENCES[shape_asked(request)][request.prefer]
    if is_derived(request):
        preference = replace(preference, sought=EVENTS_SOUGHT)
    if not request.movement:
        return preference
    rest = [name for name in preference.order if name not in ("no waiting", *_FULLEST[:2])]
    at = rest.index("right length") if "right length" in rest else None
    order = (*rest[:at], *_FULLEST[:2], *rest[at:]) if at else preference.order
    return replace(preference, order=order, sought=())
