"""This module says what an alternative gains and costs, beside the first answer.

There is a clause here for each trade-off in models/trade_offs.py.
"""

from collections.abc import Callable, Iterable

from movesmith.models.limits import box_of
from movesmith.models.merits import Merits
from movesmith.models.request import turnout
from movesmith.models.results import Alternative
from movesmith.models.trade_offs import Difference, TradeOff, has_byes
from movesmith.models.words import count, numbered, sentence, times

Clause = Callable[[Merits, Merits], str]  # of the alternative, beside the first answer


def trade_in_words(other: Alternative) -> str:
    """Say what an alternative gains and costs, as in 'It is simpler to call, but ...'.

    A need for more boards comes first, since nothing else matters to a club that lacks them.
    """
    needs = [each for each in other.costs if each.trade_off is TradeOff.BOX]
    costs = [each for each in other.costs if each.trade_off is not TradeOff.BOX]
    sentences = [sentence(each) for each in _clauses(needs)]
    sentences.append(_weighed(_clauses(other.gains), _clauses(costs)))
    return " ".join(sentences)


def _weighed(gains: list[str], costs: list[str]) -> str:
    if not (gains or costs):
        return "It is much the same."
    if not (gains and costs):
        return sentence(_joined(gains or costs))
    if len(gains) == len(costs) == 1:
        return sentence(f"{gains[0]}, but {costs[0]}")
    return f"{sentence(_joined(gains))} But {_joined(costs)}."


def _clauses(differences: Iterable[Difference]) -> list[str]:
    return [PHRASES[each.trade_off](each.ours, each.first) for each in differences]


def _joined(clauses: list[str]) -> str:
    if len(clauses) == 1:
        return clauses[0]
    return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"


def _in_a_session(merits: Merits) -> str:
    """Return the words that say so, where an individual's figures are for one of its sessions."""
    return " in a session" if merits.request.players and merits.evening.ends else ""


def _instead(ours: int, first: int, noun: str) -> str:
    """Return a phrase such as '6 opponents instead of 8'."""
    return f"{count(ours, noun)} instead of {first}"


def _winners(ours: Merits, first: Merits) -> str:
    if ours.winners == 1:
        return "there is one winner"
    return "NS and EW each have a winner"


def _partners(ours: Merits, first: Merits) -> str:
    return f"players have {_instead(ours.partners, first.partners, 'partner')}{_in_a_session(ours)}"


def _opponents(ours: Merits, first: Merits) -> str:
    shape = ours.request.event.shape
    if ours.opponents == turnout(ours.request) - 1 and not ours.request.players:
        return f"every {shape.entrant} meets every other"
    met = _instead(ours.opponents, first.opponents, "opponent")
    return f"{shape.plural} meet {met}{_in_a_session(ours)}"


def _balance(ours: Merits, first: Merits) -> str:
    if (ours.qf or 0) > (first.qf or 0):
        return "the contest is better balanced"
    return "the contest is less well balanced"


def _shares(ours: Merits, first: Merits) -> str:
    if not ours.shares:
        return "no table shares boards"
    # A share is two tables, unless more than that play one set.
    if ours.on_a_copy > 2 or first.on_a_copy > 2:
        if not first.shares:
            return f"up to {ours.on_a_copy} tables share one set of boards"
        return f"there is {'less' if ours.shares < first.shares else 'more'} sharing of boards"
    tables = 2 * ours.shares
    if tables >= ours.tables and not ours.request.sections:
        return "every table shares boards"
    if not first.shares:
        return f"{tables} tables share boards"
    only = "only" if ours.shares < first.shares else "as many as"
    return f"{only} {tables} tables share boards instead of {2 * first.shares}"


def _score_breaks(ours: Merits, first: Merits) -> str:
    after = ours.score_breaks
    if not after:
        return "there is no score break"
    if len(after) > 1 and len(after) == ours.evening.rounds - 1:
        return "teams can score after every round"
    return f"teams can score after {numbered('round', after)}"


def _calls(ours: Merits, first: Merits) -> str:
    cards = "guide cards" if ours.request.players else "table cards"
    if ours.effort.needs_cards:
        return f"everybody must follow {cards}"
    if first.effort.needs_cards:
        return f"it can be called without {cards}"
    if not ours.effort.odd_calls:
        return "the call is the same after every round"
    is_simpler = ours.effort.odd_calls < first.effort.odd_calls
    return "it is simpler to call" if is_simpler else "it is harder to call"


def _boards_in_common(ours: Merits, first: Merits) -> str:
    who = "not everybody" if ours.circulation > ours.evening.total else "everybody"
    return f"{who} plays the same boards"


def _more_boards(ours: Merits, first: Merits) -> str:
    boards = _instead(ours.evening.total, first.evening.total, "board")
    return f"{'a session has' if ours.evening.ends else 'you play'} {boards}"


def _turns_to_sit_out(ours: Merits, first: Merits) -> str:
    if not ours.rest_gap:
        return f"everybody sits out equally often{_in_a_session(ours)}"
    more = count(ours.rest_gap, "round")
    return f"some players sit out {more} more than others{_in_a_session(ours)}"


def _length_of_a_sit_out(ours: Merits, first: Merits) -> str:
    boards = _instead(max(ours.evening.lengths), max(first.evening.lengths), "board")
    return f"a sit-out lasts {boards}"


def _lateness(ours: Merits, first: Merits) -> str:
    if not ours.minutes_late:
        return "play ends in time"
    return f"play ends {count(ours.minutes_late, 'minute')} late"


def _box(ours: Merits, first: Merits) -> str:
    box, usual = box_of(ours.request), box_of(first.request)
    if box <= usual:
        return f"you need a box of only {box} boards"
    return f"you need a box of {box} boards, which is {box - usual} more"


def _copies(ours: Merits, first: Merits) -> str:
    return f"you must deal {count(ours.request.copies or 1, 'copy', 'copies')} of the boards"


# Each is a whole clause, which is true of the alternative whether it is a gain or a cost.
PHRASES: dict[TradeOff, Clause] = {
    TradeOff.OWN_LIBRARY: lambda ours, _: (
        "it is from your library" if ours.own else "it is not in your library"
    ),
    TradeOff.WINNERS: _winners,
    TradeOff.PARTNERS: _partners,
    TradeOff.OPPONENTS: _opponents,
    TradeOff.REMATCHES: lambda ours, _: f"opponents meet {times(ours.request.event.meetings)}",
    TradeOff.BYES: lambda ours, _: "there are byes" if has_byes(ours) else "no team has a bye",
    TradeOff.BALANCE: _balance,
    TradeOff.SHARES: _shares,
    TradeOff.SCORE_BREAKS: _score_breaks,
    TradeOff.CALLS: _calls,
    TradeOff.SAME_BOARDS: _boards_in_common,
    TradeOff.MORE_BOARDS: _more_boards,
    TradeOff.ONE_LENGTH: lambda ours, _: (
        "the rounds are of two lengths" if ours.evening.mixed else "the rounds are all one length"
    ),
    TradeOff.EQUAL_SIT_OUTS: _turns_to_sit_out,
    TradeOff.SHORT_SIT_OUTS: _length_of_a_sit_out,
    TradeOff.IN_TIME: _lateness,
    TradeOff.BOX: _box,
    TradeOff.COPIES: _copies,
}
