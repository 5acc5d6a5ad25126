"""The ways in which an alternative may differ from the first answer, as its gains and costs.

These do not rank anything: criteria.py does that. They choose the alternatives, and describe them.
"""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import NamedTuple

from movesmith.models.criteria import SHORT_SET
from movesmith.models.evenings import rounds_with_an_odd_team
from movesmith.models.limits import box_of
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.merits import Merits
from movesmith.models.request import Request

NOTICEABLE_QF = 2


class TradeOff(IntEnum):
    """A trade-off is one thing that a director might want. They are told in this order."""

    OWN_LIBRARY = auto()
    WINNERS = auto()
    PARTNERS = auto()
    OPPONENTS = auto()
    REMATCHES = auto()
    BYES = auto()
    BALANCE = auto()
    SHARES = auto()
    SCORE_BREAKS = auto()
    CALLS = auto()
    SAME_BOARDS = auto()
    MORE_BOARDS = auto()
    ONE_LENGTH = auto()
    EQUAL_SIT_OUTS = auto()
    SHORT_SIT_OUTS = auto()
    IN_TIME = auto()
    BOX = auto()
    COPIES = auto()


class Difference(NamedTuple):
    """A difference is a gain or a cost of an alternative, beside the first answer."""

    trade_off: TradeOff
    ours: Merits
    first: Merits


def _imbalance(merits: Merits) -> float | None:
    if merits.request.teams or merits.winners == 2 or merits.qf is None:
        return None
    return -merits.qf


def _odd_calls(merits: Merits) -> int:
    """Count the odd calls. Cards are worse than any number of them."""
    return HIGHEST_ROUND if merits.effort.needs_cards else merits.effort.odd_calls


def has_byes(merits: Merits) -> bool:
    """Say whether a team has a bye in some round."""
    request = merits.request
    return request.odd_team == "bye" and bool(rounds_with_an_odd_team(merits.evening, request))


def _boards_sat_out(merits: Merits) -> int | None:
    """Return the length of a sit-out, if there is one. Two boards are no better than three."""
    request = merits.request
    if (request.pairs or 0) % 2 or (request.players or 0) % 4:
        return max(*merits.evening.lengths, SHORT_SET)
    return None


# Lower is better. A measure is None where it does not apply, and then nothing gains or loses by it.
MEASURES: dict[TradeOff, Callable[[Merits], float | None]] = {
    TradeOff.OWN_LIBRARY: lambda merits: not merits.own,
    TradeOff.WINNERS: lambda merits: merits.winners,
    TradeOff.PARTNERS: lambda merits: -merits.partners,
    TradeOff.OPPONENTS: lambda merits: -merits.opponents,
    TradeOff.REMATCHES: lambda merits: merits.request.event.meetings,
    TradeOff.BYES: has_byes,
    TradeOff.BALANCE: _imbalance,
    TradeOff.SHARES: lambda merits: merits.shares,
    TradeOff.SCORE_BREAKS: lambda merits: merits.score_breaks == (),
    TradeOff.CALLS: _odd_calls,
    TradeOff.SAME_BOARDS: lambda merits: merits.circulation > merits.evening.total,
    TradeOff.MORE_BOARDS: lambda merits: -merits.evening.total,
    TradeOff.ONE_LENGTH: lambda merits: merits.evening.mixed,
    TradeOff.EQUAL_SIT_OUTS: lambda merits: merits.rest_gap,
    TradeOff.SHORT_SIT_OUTS: _boards_sat_out,
    TradeOff.IN_TIME: lambda merits: merits.minutes_late,
    TradeOff.BOX: lambda merits: box_of(merits.request),
    TradeOff.COPIES: lambda merits: merits.request.copies or 1,
}


def gains_by(trade_off: TradeOff, ours: Merits, theirs: Merits) -> bool:
    """Say whether our movement is noticeably better than theirs in this way.

    The number of winners is a matter of taste, so any difference in it is somebody's gain.
    """
    measure = MEASURES[trade_off]
    our_measure, their_measure = measure(ours), measure(theirs)
    if our_measure is None or their_measure is None:
        return False
    if trade_off is TradeOff.WINNERS:
        return our_measure != their_measure
    if trade_off is TradeOff.BALANCE:
        return round(their_measure - our_measure, 2) >= NOTICEABLE_QF
    return our_measure < their_measure


def gains(ours: Merits, first: Merits) -> tuple[Difference, ...]:
    """Return what an alternative gains on the first answer."""
    return tuple(Difference(each, ours, first) for each in TradeOff if gains_by(each, ours, first))


def costs(ours: Merits, first: Merits) -> tuple[Difference, ...]:
    """Return what an alternative loses. The number of winners is told only once, as a gain."""
    lost = [each for each in TradeOff if gains_by(each, first, ours)]
    return tuple(Difference(each, ours, first) for each in lost if each is not TradeOff.WINNERS)


# An alternative is offered for these, with what is most often wanted first.
_FOR_TEAMS = (
    TradeOff.OWN_LIBRARY,
    TradeOff.SHARES,
    TradeOff.OPPONENTS,
    TradeOff.SCORE_BREAKS,
    TradeOff.SAME_BOARDS,
    TradeOff.CALLS,
)
_FOR_PAIRS = (
    TradeOff.OWN_LIBRARY,
    TradeOff.WINNERS,
    TradeOff.SHARES,
    TradeOff.SAME_BOARDS,
    TradeOff.BALANCE,
    TradeOff.OPPONENTS,
)
_FOR_FAIR_PAIRS = (
    TradeOff.OWN_LIBRARY,
    TradeOff.CALLS,
    TradeOff.SHARES,
    TradeOff.SAME_BOARDS,
    TradeOff.OPPONENTS,
)
_FOR_PLAYERS = (
    TradeOff.OWN_LIBRARY,
    TradeOff.SHARES,
    TradeOff.CALLS,
    TradeOff.SAME_BOARDS,
    TradeOff.PARTNERS,
    TradeOff.BALANCE,
)


def trade_offs_offered(request: Request) -> tuple[TradeOff, ...]:
    """Return the things for which this kind of event is offered an alternative."""
    if request.teams:
        return _FOR_TEAMS
    if request.players:
        return _FOR_PLAYERS
    return _FOR_FAIR_PAIRS if request.prefer == "fair" else _FOR_PAIRS
