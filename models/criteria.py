"""What makes one movement better than another, and the orders in which that counts.

The ranking, Gains and Costs, whether to search, and what is proved best all come from here. The
bound on a criterion is its measure of the ideal: the best merits that counting leaves open.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from movesmith.models.evening import Evening, usual_totals
from movesmith.models.limits import boards_in_time, speaks_of_supply
from movesmith.models.movement import HIGHEST_NUMBER, HIGHEST_ROUND
from movesmith.models.request import Request, shape_asked, turnout
from movesmith.models.shape import PAIRS, TEAMS, TWO_WINNERS
from movesmith.models.words import count, numbered

FAVOURITE_TOTAL = 24  # boards
TWO_WINNERS_FROM = 14  # pairs; a smaller field is usually ranked as one
SMALL_FIELD = 3  # tables, so few that sharing is no trouble


@dataclass(frozen=True)
class Merits:
    """All that the criteria know of a movement that answers a request."""

    request: Request
    evening: Evening
    opponents: int  # counting a sit-out as one
    circulation: int = 0
    tables: int = 0
    winners: int = 1
    shares: int = 0
    family: int | None = None  # its place in the catalogue
    odd_calls: int | None = 0  # None if it needs cards
    score_breaks: tuple[int, ...] = ()
    qf: float | None = None
    rover: bool = False

    @property
    def same_boards(self) -> bool:
        """Sit-outs aside."""
        return self.circulation == self.evening.total


class Criterion(NamedTuple):
    measure: Callable[[Merits], float]  # the lower, the better
    # How one movement stands, beside another. Only a criterion that is told needs it.
    phrase: Callable[[Merits, Merits], str] = lambda ours, theirs: ""
    weight: int = 0  # towards showing an alternative that gains on it
    noticeable: float = 1  # the least difference that is told
    a_taste: bool = False  # so that any difference is somebody's gain
    claim: str = ""  # where its bound is met

    def gains(self, ours: Merits, theirs: Merits) -> bool:
        ahead = self.measure(theirs) - self.measure(ours)
        return (abs(ahead) if self.a_taste else ahead) >= self.noticeable - 1e-9


def usual_winners(request: Request) -> int:
    large = turnout(request) >= TWO_WINNERS_FROM and request.prefer == "simple"
    return request.winners or (2 if large else 1)


def _outside_the_usual(m: Merits) -> int:
    usual, total = usual_totals(m.request), m.evening.total
    return 0 if m.request.boards else max(usual[0] - total, total - usual[-1], 0)


def _off_the_favourite(m: Merits) -> int:
    return abs(m.evening.total - (boards_in_time(m.request) or FAVOURITE_TOTAL))


def _crowded(m: Merits) -> bool:
    return m.shares > (m.request.copies or 1) and m.tables > SMALL_FIELD


def _awkwardness(m: Merits) -> int:
    """Cards are worse than any number of odd calls."""
    return HIGHEST_ROUND if m.odd_calls is None else m.odd_calls


def _calls(ours: Merits, _: Merits) -> str:
    if (odd := ours.odd_calls) is None:
        return "needs table cards"
    return f"run by calls, {count(odd, 'odd one') if odd else 'all alike'}"


def _shares(ours: Merits, theirs: Merits) -> str:
    sharing = f"{count(ours.shares, 'share')} a round, not {theirs.shares}"
    return sharing if ours.shares else "no sharing"


def _score_breaks(ours: Merits, _: Merits) -> str:
    after = numbered("round", ours.score_breaks)
    return f"a score break after {after}" if ours.score_breaks else "no score break"


CRITERIA = {
    "several rounds": Criterion(lambda m: m.evening.rounds == 1),
    "several boards": Criterion(lambda m: 1 in m.evening.lengths),
    "usual length": Criterion(_outside_the_usual),
    "favourite length": Criterion(_off_the_favourite),
    "more boards": Criterion(lambda m: -m.evening.total),
    "one length": Criterion(
        lambda m: m.evening.mixed,
        lambda m, _: "rounds of two lengths" if m.evening.mixed else "rounds of one length",
    ),
    "plainness": Criterion(lambda m: _awkwardness(m) if m.family is None else -1),
    "catalogue order": Criterion(lambda m: m.family or 0),
    "no rover": Criterion(lambda m: m.rover),
    "winners": Criterion(
        lambda m: m.winners != usual_winners(m.request),
        lambda m, _: "one winner" if m.winners == 1 else "two winners, with no arrow-switch",
        weight=3,
        a_taste=True,
    ),
    "opponents": Criterion(
        lambda m: -m.opponents,
        lambda ours, theirs: f"meets {count(ours.opponents, 'opponent')}, not {theirs.opponents}",
        weight=4,
        claim="none meets more opponents",
    ),
    "shares": Criterion(
        lambda m: m.shares,
        _shares,
        weight=4,
        claim="by counting, none for these rounds and boards has fewer shares",
    ),
    "uncrowded": Criterion(_crowded),
    # Balance is not bought with much sharing unless the director has spoken of supplies.
    "uncrowded unasked": Criterion(lambda m: _crowded(m) and not speaks_of_supply(m.request)),
    "copies used": Criterion(lambda m: m.shares * ((m.request.copies or 1) > 1)),
    "calls": Criterion(
        _awkwardness,
        _calls,
        weight=2,
        claim="none has fewer odd calls, among movements for these rounds that the whole room "
        "follows by the American Whist's usual call, on sets in groups of one size",
    ),
    "balance": Criterion(
        lambda m: -m.qf if m.qf is not None and m.winners == 1 else math.nan,
        lambda ours, theirs: f"Qf {ours.qf}, not {theirs.qf}",
        weight=3,
        noticeable=2,
        claim="none is better balanced",
    ),
    "score breaks": Criterion(lambda m: -len(m.score_breaks), _score_breaks, weight=3),
    "circulation": Criterion(
        lambda m: m.circulation,
        lambda ours, theirs: f"{ours.circulation} boards in circulation, not {theirs.circulation}",
    ),
    "same boards": Criterion(
        lambda m: not m.same_boards,
        lambda m, _: f"{'all' if m.same_boards else 'not all'} play the same boards",
    ),
    "small fields": Criterion(
        lambda m: -(m.request.sections or 1), lambda *_: "two smaller fields, on a copy each"
    ),
    "one field": Criterion(
        lambda m: m.request.sections or 1, lambda *_: "teams meet only their own section"
    ),
}


def score(merits: Merits, criteria: Iterable[str]) -> tuple[float, ...]:
    return tuple(CRITERIA[name].measure(merits) for name in criteria)


@dataclass(frozen=True)
class Preference:
    order: tuple[str, ...]
    told: tuple[str, ...]  # as Gains and Costs
    sought: tuple[str, ...] = ()  # worth the wait for a search, when the catalogue has an answer
    shares_shown: int = HIGHEST_NUMBER  # in an alternative, unless the first answer has as many
    variants: bool = True  # whether the first answer's family and evening may be shown again

    def puts(self, one: str, *, above: str) -> bool:
        return above not in self.order[: self.order.index(one)]


_AN_EVENING = ("several rounds", "several boards", "usual length")  # outranks every other merit
EVENINGS = (*_AN_EVENING, "opponents", "one length", "favourite length", "more boards")

_FOR_TEAMS = ("plainness", "opponents", "shares", "one length", "catalogue order", "calls")
_SIMPLE_TEAMS = Preference(
    (*_AN_EVENING, *_FOR_TEAMS),
    told=("opponents", "shares", "score breaks", "calls", "circulation", "one length"),
)
_FAIR_TEAMS = replace(
    _SIMPLE_TEAMS,
    order=(*_AN_EVENING, "opponents", "same boards", *_FOR_TEAMS),
    sought=("opponents",),
)
_FOR_PAIRS = ("plainness", "opponents", "shares", "no rover", "catalogue order")
_SIMPLE_PAIRS = Preference(
    (*_AN_EVENING, "uncrowded", "same boards", "winners", "copies used", *_FOR_PAIRS),
    told=("winners", "opponents", "balance", "shares", "calls", "same boards"),
    sought=("same boards", "copies used"),
    shares_shown=2,
    variants=False,
)
_FAIR_PAIRS = replace(
    _SIMPLE_PAIRS,
    order=(*_AN_EVENING, "uncrowded unasked", "balance", "shares", "plainness", "catalogue order"),
    sought=("balance",),
)
PREFERENCES = {
    TEAMS: {"simple": _SIMPLE_TEAMS, "fair": _FAIR_TEAMS},
    PAIRS: {"simple": _SIMPLE_PAIRS, "fair": _FAIR_PAIRS},
    TWO_WINNERS: {"simple": _SIMPLE_PAIRS, "fair": _SIMPLE_PAIRS},
}


def preference_of(request: Request) -> Preference:
    """Within a family that is asked for by name, only what is simple is searched for."""
    choices = PREFERENCES[shape_asked(request)]
    sought = choices["simple" if request.movement else request.prefer].sought
    return replace(choices[request.prefer], sought=sought)
