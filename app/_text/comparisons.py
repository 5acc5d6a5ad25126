"""One movement beside another, in words: why the first came first, and what an alternative trades.

There is a clause here for each criterion in models/criteria.py, and a phrase for each trade-off.
"""

from collections.abc import Callable

from movesmith.models import criteria
from movesmith.models.criteria import Criterion, Familiarity, RoundsFault
from movesmith.models.limits import box_of
from movesmith.models.merits import Merits
from movesmith.models.request import turnout
from movesmith.models.results import Answer
from movesmith.models.trade_offs import Difference, TradeOff
from movesmith.models.words import count, numbered

Words = Callable[[Merits, Merits], str]  # of our movement, beside theirs


def why_first(answer: Answer) -> str:
    """Return one sentence on why the first answer came first."""
    runner_up = answer.runner_up
    if not runner_up:
        if (answer.request.sections or 1) > 1:
            return "No other evening was found that suits every section."
        return "Nothing of another kind or length was found within these limits."
    ours, theirs = runner_up.winner, runner_up.merits
    other = f"an evening of {theirs.evening}"
    if runner_up.name:
        other = f"{with_article(runner_up.name, theirs)} ({theirs.evening})"
    elif theirs.evening.ends:
        other = f"an event of {theirs.evening}"
    if not runner_up.beaten_by:
        is_by_family = ours.family and ours.evening == theirs.evening
        earlier = "comes earlier in the catalogue" if is_by_family else "was found first"
        return f"It is as good as {other} by every criterion, and {earlier}."
    reason = REASONS[runner_up.beaten_by](ours, theirs)
    return f"It comes before {other} because {reason}."


def with_article(name: str, merits: Merits) -> str:
    """Return a movement's name to go in a sentence. A club's own may be called anything."""
    return f'"{name}"' if merits.own else f"the {name}"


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


def _familiar(ours: Merits, theirs: Merits) -> str:
    if ours.own:
        return "it is from your library"
    if criteria.familiar(theirs) == Familiarity.ON_CARDS and ours.odd_calls is not None:
        return "it can be called aloud, and that one needs cards"
    return "it is better known"


def _little_sharing(ours: Merits, theirs: Merits) -> str:
    if not ours.shares:
        return "no table has to share boards"
    if ours.shares < theirs.shares:
        return "fewer tables have to share boards"
    if ours.fixed_sharers and not theirs.fixed_sharers:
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


# Each completes "It comes before the other because ...".
REASONS: dict[Criterion, Words] = {
    criteria.comparable_results: _comparable_results,
    criteria.proper_rounds: _proper_rounds,
    criteria.two_tables_to_a_set: lambda ours, theirs: (
        f"in that one {theirs.on_a_copy} tables must pass one set of boards round"
    ),
    criteria.full_evening: _full_evening,
    criteria.usual_form: _usual_form,
    criteria.familiar: _familiar,
    criteria.little_sharing: _little_sharing,
    criteria.few_odd_calls: lambda ours, theirs: "the same call serves for more of its rounds",
    criteria.equal_sit_outs: _equal_sit_outs,
    criteria.right_length: _right_length,
    criteria.same_boards: _same_boards,
    criteria.many_opponents: _many_opponents,
    criteria.good_balance: lambda ours, theirs: (
        f"it is better balanced (Qf {ours.qf}, not {theirs.qf})"
    ),
    criteria.in_the_scoring_program: lambda ours, theirs: "a scoring program already has it",
}


def difference_in_words(difference: Difference) -> str:
    """Return a gain or a cost as a phrase, such as '6 shares a round, not 0'."""
    return PHRASES[difference.trade_off](difference.ours, difference.first)


def _in_a_session(merits: Merits) -> str:
    """Return the words that say so, where an individual's figures are for one of its sessions."""
    return " in a session" if merits.request.players and merits.evening.ends else ""


def _partners(ours: Merits, first: Merits) -> str:
    return f"{count(ours.partners, 'partner')}{_in_a_session(ours)}, not {first.partners}"


def _opponents(ours: Merits, first: Merits) -> str:
    met = f"meets {count(ours.opponents, 'opponent')}{_in_a_session(ours)}, not {first.opponents}"
    is_everybody = ours.opponents == turnout(ours.request) - 1 and not ours.request.players
    return f"a round robin: {met}" if is_everybody else met


def _balance(ours: Merits, first: Merits) -> str:
    better = "better" if (ours.qf or 0) > (first.qf or 0) else "worse"
    return f"{better} balance (Qf {ours.qf}, not {first.qf})"


def _shares(ours: Merits, first: Merits) -> str:
    if not ours.shares:
        return "no sharing"
    return f"{count(ours.shares, 'share')} a round, not {first.shares}"


def _score_breaks(ours: Merits, first: Merits) -> str:
    after = ours.score_breaks
    if not after:
        return "no score break"
    if len(after) > 1 and len(after) == ours.evening.rounds - 1:
        return "scores after every round"
    return f"a score break after {numbered('round', after)}"


def _calls(ours: Merits, first: Merits) -> str:
    cards = "guide cards" if ours.request.players else "table cards"
    if ours.odd_calls is None:
        return f"needs {cards}"
    if first.odd_calls is None:
        return f"needs no {cards}"
    if not ours.odd_calls:
        return "the same call each round"
    return f"{count(ours.odd_calls, 'odd call')}, not {first.odd_calls}"


def _boards_in_common(ours: Merits, first: Merits) -> str:
    who = "not all" if ours.circulation > ours.evening.total else "all"
    return f"{who} play the same boards"


def _more_boards(ours: Merits, first: Merits) -> str:
    boards = "boards a session" if ours.evening.ends else "boards"
    return f"{ours.evening.total} {boards}, not {first.evening.total}"


def _turns_to_sit_out(ours: Merits, first: Merits) -> str:
    if not ours.rest_gap:
        return f"all sit out equally often{_in_a_session(ours)}"
    return f"some sit out {count(ours.rest_gap, 'round')} more than others{_in_a_session(ours)}"


def _lateness(ours: Merits, first: Merits) -> str:
    if not ours.minutes_late:
        return "ends in time"
    return f"ends {count(ours.minutes_late, 'minute')} late"


PHRASES: dict[TradeOff, Words] = {
    TradeOff.OWN_LIBRARY: lambda ours, _: (
        "from your library" if ours.own else "not in your library"
    ),
    TradeOff.WINNERS: lambda ours, _: (
        "one winner" if ours.winners == 1 else "two winners, with no arrow-switch"
    ),
    TradeOff.PARTNERS: _partners,
    TradeOff.OPPONENTS: _opponents,
    TradeOff.BALANCE: _balance,
    TradeOff.SHARES: _shares,
    TradeOff.SCORE_BREAKS: _score_breaks,
    TradeOff.CALLS: _calls,
    TradeOff.SAME_BOARDS: _boards_in_common,
    TradeOff.MORE_BOARDS: _more_boards,
    TradeOff.ONE_LENGTH: lambda ours, _: (
        "rounds of two lengths" if ours.evening.mixed else "rounds of one length"
    ),
    TradeOff.EQUAL_SIT_OUTS: _turns_to_sit_out,
    TradeOff.SHORT_SIT_OUTS: lambda ours, first: (
        f"a sit-out of {max(ours.evening.lengths)} boards, not {max(first.evening.lengths)}"
    ),
    TradeOff.IN_TIME: _lateness,
    TradeOff.BOX: lambda ours, _: f"a box of {box_of(ours.request)} boards",
    TradeOff.COPIES: lambda ours, _: f"{count(ours.request.copies or 1, 'copy', 'copies')} to deal",
}
