"""The criteria by which one movement comes before another, in three levels.

A criterion is a function that measures how far a movement falls short, so lower is better.
Movements are compared by each criterion in turn, and the first difference decides. Where all tie,
the one that was found first wins. `benchmarks/ranking.py` counts the answers that each decides.

A criterion must never get better as more of the merits are measured, since the shortlist relies on
merits at a glance being a bound. What is only told as a gain or a cost is in trade_offs.py.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum

from movesmith.models.evenings import MOST_ROUNDS, lap_of, rounds_with_an_odd_team, totals_for
from movesmith.models.instructions.effort import RunningEffort
from movesmith.models.late_entrants import Upset
from movesmith.models.merits import SMALL_ROOM, Merits, rounds_in_a_lap, shares_too_many
from movesmith.models.request import Request, turnout

Shortfall = float | RunningEffort
Criterion = Callable[[Merits], Shortfall]

FEW_ROUNDS = 3
FEWEST_BOARDS = 21  # seven rounds of three
SHORT_SET = 3  # boards; any fewer, and a table that shares must wait for them
LARGE_ROOM = 7  # full tables, from which a room is called aloud and pairs have two winners
MOST_OF_THE_BOARDS = 0.7  # the part of them that the EBU wants everybody to be due to play
PAIRS_TO_A_SESSION = 18  # of whom its 13 rounds meet more than two in three


# It can be played.


def comparable_results(merits: Merits) -> int:
    """A chain of meetings links everybody, and every board is played more than once."""
    return 1 if merits.split or merits.lone_sets else 0


class RoundsFault(IntEnum):
    """These are the ways to divide an evening badly, from the least serious to the most."""

    NONE = 0
    UNDER_HALF = 1  # of the rounds that the field and the boards would allow
    PART_OF_A_LAP = 2  # so that only some meetings or partnerships are repeated
    FEW_AND_LONG = 3
    SINGLE_BOARDS = 4
    ONE_ROUND = 5


def proper_rounds(merits: Merits) -> RoundsFault:
    """The rounds suit the field: they are neither few and long, nor many and of one board."""
    request, rounds = merits.request, merits.rounds
    if merits.evening.rounds == 1:
        return RoundsFault.ONE_ROUND
    if 1 in merits.evening.lengths:
        return RoundsFault.SINGLE_BOARDS

    lap = lap_of(request)
    if merits.evening.longest.rounds <= FEW_ROUNDS and rounds < lap * (request.meetings or 1):
        return RoundsFault.FEW_AND_LONG
    may_repeat = request.players or request.event.meetings > 1
    if may_repeat and rounds > lap and rounds % lap:
        return RoundsFault.PART_OF_A_LAP
    usual_lap = rounds_in_a_lap(request, usual_winners(request))
    rounds_of_two = totals_for(request).usual[-1] // 2
    if 2 * rounds < min(usual_lap, rounds_of_two, MOST_ROUNDS):
        return RoundsFault.UNDER_HALF
    return RoundsFault.NONE


def two_tables_to_a_set(merits: Merits) -> int:
    """No more than two tables pass one set of boards round, least of all a short set."""
    if merits.on_a_copy <= 2 or merits.tables <= SMALL_ROOM:
        return 0
    return 2 if min(merits.evening.lengths) <= SHORT_SET else 1


def full_evening(merits: Merits) -> int:
    """Play fills the evening and no more: 21 to 28 boards, or most of the time to the finish.

    An individual should have 22. A complete movement may have 20, if the director chose the length
    of its rounds. An evening that runs late falls short by minutes, and any other by boards.
    """
    if merits.minutes_late:
        return merits.minutes_late
    request, totals = merits.request, totals_for(merits.request)
    if request.finish or request.players:
        return merits.boards_outside(totals.usual)
    if request.boards_per_round and merits.complete:
        return merits.boards_outside(totals.enough)
    return merits.boards_outside(range(FEWEST_BOARDS, totals.usual.stop))


# It is easy to run.


def takes_late_entrants(merits: Merits) -> Upset:
    """Any who may still come can be seated with little upset. This counts only if some may."""
    return merits.late_upset


def usual_form(merits: Merits) -> int:
    """Pairs have the usual number of winners, and teams have a break if its length was given."""
    request = merits.request
    if request.pairs:
        return 0 if merits.winners == usual_winners(request) else 1
    return 1 if request.break_minutes and not merits.breaks else 0


def usual_winners(request: Request) -> int:
    """Return the number of winners: two for a large field of pairs, unless the director says.

    An event of several sessions has one, since it would otherwise soon run out of opponents.
    """
    if request.winners:
        return request.winners
    if request.event.sessions > 1:
        return 1
    return 2 if request.pairs and request.prefer == "simple" and is_a_large_field(request) else 1


def own_movement(merits: Merits) -> int:
    """It is from the club's library."""
    return 0 if merits.own else 1


def fixed_partners(merits: Merits) -> int:
    """Teams do not have to find out, round by round, with which table they share.

    A few tables may change partners by a rule that can be called, as in a Thurner.
    """
    effort = merits.effort
    if not (merits.request.teams and effort.sharers_change) or merits.tables <= SMALL_ROOM:
        return 0
    return 1 if effort.needs_cards or merits.crowding else 0


def little_effort(merits: Merits) -> RunningEffort:
    """It can be called aloud, few tables wait for shared boards, and few calls are odd.

    This is the part of its effort that the room would feel. A small room is used to the cards of
    a movement that it knows, and any room is used to such a movement's odd calls.
    """
    is_known = familiar(merits) != Familiarity.NEW
    felt = _sharing_felt(merits)
    if merits.effort.needs_cards and not (is_known and _is_used_to_cards(merits)):
        return felt._replace(needs_cards=True)
    return felt if is_known else felt._replace(odd_calls=merits.effort.odd_calls)


def _is_used_to_cards(merits: Merits) -> bool:
    if merits.own:
        return True
    if merits.request.teams:
        return merits.tables <= SMALL_ROOM
    sessions = merits.request.event.sessions
    if sessions > 1:  # Howells are worth their cards where most of the field can meet
        return (merits.request.pairs or 0) <= PAIRS_TO_A_SESSION * sessions
    return not is_a_large_field(merits.request)


def is_a_large_field(request: Request) -> bool:
    """Say whether the pairs or players fill seven tables. Fewer are used to cards."""
    return turnout(request) >= LARGE_ROOM * request.event.shape.per_table


def _sharing_felt(merits: Merits) -> RunningEffort:
    """Return the effort of waiting for boards. One table in five may share, with a fixed partner.

    A table seldom waits for a set of three. It waits twice as badly for a set of two, which a room
    puts up with only so that everybody can meet, and then only between fixed partners. Pairs with
    several sessions also put up with it so that each misses no more than one set.
    """
    if merits.tables <= SMALL_ROOM or min(merits.evening.lengths) >= SHORT_SET:
        return RunningEffort(shares=merits.crowding)
    if merits.effort.sharers_change and not _is_a_web_with_few_shares(merits):
        # Any table may have to go looking for its boards.
        return RunningEffort(sharers_change=True)
    spare_boards = merits.circulation - merits.evening.total
    if merits.complete or (_are_pairs_in_sessions(merits) and spare_boards < SHORT_SET):
        return RunningEffort(shares=merits.crowding)
    return RunningEffort(shares=2 * shares_too_many(merits.shares, merits.tables))


def _are_pairs_in_sessions(merits: Merits) -> bool:
    return bool(merits.request.pairs and merits.evening.ends)


def _is_a_web_with_few_shares(merits: Merits) -> bool:
    """Say whether this is a Web on its copies, which could do with a few fixed sharers.

    For an odd number of tables it is dealt with fewer shares still, and is no worse for that.
    """
    if not merits.staple or (merits.request.copies or 1) == 1:
        return False
    return not shares_too_many((merits.tables - merits.rounds) // 2, merits.tables)


def troublesome_shares(merits: Merits) -> int:
    """Weigh the sharing alone, for those who ask only that it should be no worse."""
    felt = _sharing_felt(merits)
    return 2 * merits.tables if felt.sharers_change else felt.shares


class Familiarity(IntEnum):
    """These are the degrees to which a room knows a movement."""

    STAPLE = 0
    NAMED = 1
    NEW = 2


def familiar(merits: Merits) -> Familiarity:
    """The room knows it."""
    if merits.own:
        return Familiarity.STAPLE
    if merits.request.players:  # a room knows one individual no better than another
        return Familiarity.NAMED
    if merits.staple:
        return Familiarity.STAPLE
    return Familiarity.NAMED if merits.family else Familiarity.NEW


def equal_sit_outs(merits: Merits) -> int:
    """Players sit out equally often, and a team is left over in as few rounds as can be.

    Each table that an absence leaves idle makes three more players sit out.
    """
    request = merits.request
    if request.players:
        return merits.rest_gap + 3 * merits.lost_seatings
    if request.teams and not request.event.head_to_head:
        return len(rounds_with_an_odd_team(merits.evening, request))
    return 0


def right_length(merits: Merits) -> int:
    """There are 24 to 27 boards, in at most 13 rounds.

    Pairs will play 28 to complete a movement. Anything from 22 to 28 will do for a complete
    movement of teams or players, for a session of pairs, and for a family that was named.
    """
    request, totals = merits.request, totals_for(merits.request)
    if (
        request.movement
        or (merits.complete and not request.pairs)
        or _are_pairs_in_sessions(merits)
    ):
        wanted = totals.usual
    elif merits.complete:
        wanted = range(totals.right.start, totals.usual.stop)
    else:
        wanted = totals.right
    return max(merits.boards_outside(wanted), merits.evening.longest.rounds - MOST_ROUNDS)


# It is a good contest.


def same_boards(merits: Merits) -> int:
    """Everybody plays the same boards, or failing that most of them.

    Each match of teams is scored by itself, so they care only if they have asked for fairness.
    """
    if merits.request.teams and merits.request.prefer == "simple":
        return 0
    if merits.evening.total >= merits.circulation:
        return 0
    return 1 if merits.evening.total >= MOST_OF_THE_BOARDS * merits.circulation else 2


def many_opponents(merits: Merits) -> int:
    """Everybody has many different opponents, and in an individual many different partners."""
    return -(merits.opponents + merits.partners)


def good_balance(merits: Merits) -> float:
    """With one winner, everybody is compared about equally with everybody else, by Qf."""
    if merits.request.teams or merits.winners == 2 or merits.qf is None:
        return 0
    return -merits.qf


# These only break a tie.


def little_play_lost(merits: Merits) -> int:
    """Few tables are left without play because somebody is away."""
    return merits.lost_seatings


def in_the_scoring_program(merits: Merits) -> int:
    """EBUScore or Scorebridge already has it, so that no file need be loaded."""
    return 0 if merits.in_scorer else 1


def short_distances(merits: Merits) -> float:
    """In a room, the longest walk, the longest carry and the widest share add up to little.

    Where the table numbers may be moved, the distances are not known until a movement is chosen.
    """
    if merits.request.move_markers:
        return 0
    return round(sum(merits.distances), 2)


CAN_BE_PLAYED = (comparable_results, proper_rounds, two_tables_to_a_set, full_evening)
EASY_TO_RUN = (
    usual_form,
    own_movement,
    fixed_partners,
    little_effort,
    familiar,
    equal_sit_outs,
    right_length,
)
GOOD_CONTEST = (good_balance, many_opponents, same_boards)
TIE_BREAKS = (little_play_lost, in_the_scoring_program, short_distances)
_FIRST = (*CAN_BE_PLAYED, takes_late_entrants)

# These are the orders, by the value of `--prefer`. Balance counts only where it was asked for.
RANKINGS: dict[str, tuple[Criterion, ...]] = {
    "simple": (*_FIRST, *EASY_TO_RUN, same_boards, many_opponents, *TIE_BREAKS),
    "fair": (*_FIRST, *GOOD_CONTEST, *EASY_TO_RUN, *TIE_BREAKS),
}


def score(merits: Merits, criteria: Iterable[Criterion]) -> tuple[Shortfall, ...]:
    """Return how far the movement falls short by each criterion. The lower score ranks first."""
    return tuple([criterion(merits) for criterion in criteria])


def is_no_worse(ours: Merits, theirs: Merits, criteria: Iterable[Criterion]) -> bool:
    """Say whether our movement is at least as good as theirs by every one of these criteria."""
    return all(score(ours, [each]) <= score(theirs, [each]) for each in criteria)


def deciding_criterion(ours: Merits, theirs: Merits) -> Criterion | None:
    """Return the first criterion by which two movements differ, or None if they tie."""
    ranking = RANKINGS[ours.request.prefer]
    return next((each for each in ranking if each(ours) != each(theirs)), None)
