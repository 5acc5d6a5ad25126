"""What is worth a director's wait for a search, once the quick sources have an answer.

A goal is measured as a criterion is, so lower is better. A problem is searched only if the best
that it could give would beat the answer in hand by these goals. They ask for less than the ranking
does, so that an ordinary request is answered at once.
"""

from movesmith.models.criteria import (
    SHORT_SET,
    Criterion,
    RoundsFault,
    comparable_results,
    fixed_partners,
    full_evening,
    good_balance,
    many_opponents,
    proper_rounds,
    troublesome_shares,
    two_tables_to_a_set,
)
from movesmith.models.evenings import totals_for
from movesmith.models.merits import SMALL_ROOM, Merits
from movesmith.models.request import Request, sides_of


def enough_boards(merits: Merits) -> int:
    """There are 20 to 28 boards."""
    return merits.boards_outside(totals_for(merits.request).enough)


def short_rounds(merits: Merits) -> int:
    """Rounds have at most three boards, so that there are many opponents."""
    return max(min(merits.evening.lengths) - SHORT_SET, 0)


def usual_boards(merits: Merits) -> int:
    """There are 22 to 28 boards."""
    return merits.boards_outside(totals_for(merits.request).usual)


def known_partners(merits: Merits) -> int:
    """The tables that share have fixed partners, unless the movement is the club's own."""
    return 0 if merits.own else fixed_partners(merits)


def tolerable_rounds(merits: Merits) -> int:
    """The rounds have no worse fault than being under half of those that there might be."""
    fault = proper_rounds(merits)
    return fault if fault > RoundsFault.UNDER_HALF else 0


def sit_outs_in_turn(merits: Merits) -> int:
    """No player sits out again before everybody has had a turn."""
    return max(merits.rest_gap - 1, 0)


def search_goals(request: Request) -> tuple[Criterion, ...]:
    """Return what is worth a search for a whole movement. No search betters a named family."""
    is_fair = request.prefer == "fair"
    if request.movement:
        return ()
    if request.teams:
        return (usual_boards, many_opponents) if is_fair else (enough_boards, known_partners)
    if request.pairs:
        if is_fair and request.winners != 2:
            return (good_balance,)
        return two_tables_to_a_set, enough_boards
    can_be_played = comparable_results, tolerable_rounds, two_tables_to_a_set, enough_boards
    goals = *can_be_played, troublesome_shares
    return goals if is_fair else (*goals, sit_outs_in_turn)


def derivation_goals(request: Request) -> tuple[Criterion, ...]:
    """Return what is worth the solver's time in an event that is derived from a simpler one."""
    if request.movement:
        return ()
    if request.teams and request.teams <= SMALL_ROOM:
        # Four teams always share, so as teams of eight they always have four tables on a set.
        return comparable_results, tolerable_rounds, full_evening
    goals = comparable_results, tolerable_rounds, two_tables_to_a_set, full_evening
    if request.pairs and len(sides_of(request)) > 2:  # where a search may better a small model
        return (*goals, troublesome_shares, short_rounds)
    return goals
