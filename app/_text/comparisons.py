"""This module says why the first answer came first, and what an alternative gains and costs.

There is a clause here for each criterion in models/criteria.py, and one for each trade-off.
"""

from collections.abc import Callable, Iterable

from movesmith.models import criteria
from movesmith.models.criteria import Criterion, RoundsFault
from movesmith.models.limits import box_of
from movesmith.models.merits import Merits
from movesmith.models.request import turnout
from movesmith.models.results import Alternative, Answer, RunnerUp
from movesmith.models.trade_offs import Difference, TradeOff
from movesmith.models.words import count, numbered, sentence

Words = Callable[[Merits, Merits], str]  # of our movement, beside theirs
PLACES = "first", "second"  # among the alternatives


def why_first(answer: Answer) -> str:
    """Return one sentence on why the first answer came first."""
    runner_up = answer.runner_up
    if not runner_up:
        if (answer.request.sections or 1) > 1:
            return "No other evening was found that suits every section."
        return "Nothing of another kind or length was found within these limits."
    ours, theirs = runner_up.winner, runner_up.merits
    place = _place_among_alternatives(answer, runner_up)
    introduction = f"Another possibility was {_rival(runner_up)}"
    if runner_up.beaten_by:
        reason = REASONS[runner_up.beaten_by](ours, theirs)
        if place:
            return f"It comes before the {place} alternative because {reason}."
        return f"{introduction}, but this one comes first because {reason}."
    is_by_family = ours.family and ours.evening == theirs.evening
    earlier = "comes earlier in the catalogue" if is_by_family else "was found first"
    if place:
        return f"The {place} alternative is just as good, but this one {earlier}."
    return f"{introduction}, which is just as good, but this one {earlier}."


def _place_among_alternatives(answer: Answer, runner_up: RunnerUp) -> str:
    """Return 'first' or 'second' if the runner-up is one of the alternatives, or else nothing."""

    def identity(merits: Merits) -> tuple[object, ...]:
        return merits.evening, merits.family, merits.own, merits.winners

    remedies = [each.remedy for each in answer.advice]  # which need more boards than it had
    for place, other in zip(PLACES, answer.alternatives, strict=False):
        if not other.merits or other in remedies:
            continue
        has_its_name = runner_up.name in (None, other.movement.name)
        if has_its_name and identity(other.merits) == identity(runner_up.merits):
            return place
    return ""


def _rival(runner_up: RunnerUp) -> str:
    """Describe the runner-up to a reader who has not seen it."""
    name, merits = runner_up.name, runner_up.merits
    if not name:
        return f"to play {merits.evening}"
    # A club's own movement may be called anything, and a pivot's name has a heading.
    if merits.own or merits.request.pivot:
        return f'"{name}" ({merits.evening})'
    return f"the {name} ({merits.evening})"


def _comparable_results(ours: Merits, theirs: Merits) -> str:
    if theirs.split:
        return "that one splits the field into groups that never meet"
    return "that one has boards that are played only once"


def _proper_rounds(ours: Merits, theirs: Merits) -> str:
    fault = criteria.proper_rounds(theirs)
    if fault is RoundsFault.SINGLE_BOARDS:
        return "that one has rounds of a single board"
    if fault is RoundsFault.PART_OF_A_LAP:
        return f"that one repeats some {'partnerships' if ours.request.players else 'meetings'}"
    return "that one has too few rounds"


def _full_evening(ours: Merits, theirs: Merits) -> str:
    if theirs.minutes_late:
        return f"that one ends {count(theirs.minutes_late, 'minute')} late"
    length = "short" if theirs.evening.total < ours.evening.total else "long"
    return f"that one makes too {length} an evening"


def _usual_form(ours: Merits, theirs: Merits) -> str:
    if not ours.request.pairs:
        return "that one has no place for the break"
    return (
        f"a field of this size usually has {'one winner' if ours.winners == 1 else 'two winners'}"
    )


def _little_effort(ours: Merits, theirs: Merits) -> str:
    our_effort, their_effort = criteria.little_effort(ours), criteria.little_effort(theirs)
    if our_effort.needs_cards != their_effort.needs_cards:
        if ours.effort.needs_cards:
            return "both need cards, and it is better known"
        return "it can be called aloud, and that one needs cards"
    if our_effort._replace(odd_calls=0) != their_effort._replace(odd_calls=0):
        return _little_sharing(ours, theirs)
    if ours.effort.odd_calls < theirs.effort.odd_calls:
        return "the same call serves for more of its rounds"
    return "it is better known"


def _little_sharing(ours: Merits, theirs: Merits) -> str:
    if not ours.shares:
        return "no table has to share boards"
    if ours.shares < theirs.shares:
        return "fewer tables have to share boards"
    if theirs.effort.sharers_change and not ours.effort.sharers_change:
        return "each table that shares boards does so with the same table all evening"
    if ours.complete and not theirs.complete:
        return "that one has much sharing without being complete"
    return "tables that share will wait less for their boards"


def _equal_sit_outs(ours: Merits, theirs: Merits) -> str:
    if ours.request.players:
        return "the sit-outs are shared more equally"
    return "a team is left over in fewer rounds"


def _right_length(ours: Merits, theirs: Merits) -> str:
    if theirs.evening.longest.rounds > max(criteria.MOST_ROUNDS, ours.evening.longest.rounds):
        return "that one has too many moves for one evening"
    if ours.complete and not theirs.complete:
        return "it is complete, and of a good length"
    return f"{ours.evening.total} boards make a better evening than {theirs.evening.total}"


def _same_boards(ours: Merits, theirs: Merits) -> str:
    if not criteria.same_boards(ours):
        return "everybody plays the same boards"
    return "everybody plays more of the boards that are in use"


def _many_opponents(ours: Merits, theirs: Merits) -> str:
    if ours.request.players:
        return "players meet more different people, as partners and as opponents"
    return f"everybody meets at least {count(ours.opponents, 'opponent')}, not {theirs.opponents}"


# Each completes "This comes first because ...".
REASONS: dict[Criterion, Words] = {
    criteria.comparable_results: _comparable_results,
    criteria.proper_rounds: _proper_rounds,
    criteria.two_tables_to_a_set: lambda ours, theirs: (
        f"in that one {theirs.on_a_copy} tables must pass one set of boards round"
    ),
    criteria.full_evening: _full_evening,
    criteria.usual_form: _usual_form,
    criteria.own_movement: lambda ours, theirs: "it is from your library",
    criteria.little_effort: _little_effort,
    criteria.familiar: lambda ours, theirs: "it is better known",
    criteria.equal_sit_outs: _equal_sit_outs,
    criteria.right_length: _right_length,
    criteria.same_boards: _same_boards,
    criteria.many_opponents: _many_opponents,
    criteria.good_balance: lambda ours, theirs: (
        f"it is better balanced (Qf {ours.qf}, not {theirs.qf})"
    ),
    criteria.in_the_scoring_program: lambda ours, theirs: "a scoring program already has it",
}


def trade_in_words(other: Alternative) -> str:
    """Say what an alternative gains and costs, as in 'It is simpler to call, but ...'."""
    gains, costs = _clauses(other.gains), _clauses(other.costs)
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


def _copies(ours: Merits, first: Merits) -> str:
    return f"you must deal {count(ours.request.copies or 1, 'copy', 'copies')} of the boards"


# Each is a whole clause, which is true of the alternative whether it is a gain or a cost.
PHRASES: dict[TradeOff, Words] = {
    TradeOff.OWN_LIBRARY: lambda ours, _: (
        "it is from your library" if ours.own else "it is not in your library"
    ),
    TradeOff.WINNERS: _winners,
    TradeOff.PARTNERS: _partners,
    TradeOff.OPPONENTS: _opponents,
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
    TradeOff.BOX: lambda ours, _: f"you need a box of {box_of(ours.request)} boards",
    TradeOff.COPIES: _copies,
}
