"""Choose what is shown beside the first answer: the best movement for each thing that it lacks."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from movesmith.models.criteria import (
    RANKINGS,
    Criterion,
    comparable_results,
    is_no_worse,
    proper_rounds,
    troublesome_shares,
    two_tables_to_a_set,
)
from movesmith.models.evenings import MOST_ROUNDS
from movesmith.models.merits import SMALL_ROOM, Merits
from movesmith.models.movement import Movement
from movesmith.models.request import Request
from movesmith.models.results import Alternative, Answer
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.trade_offs import (
    MEASURES,
    TradeOff,
    costs,
    gains,
    gains_by,
    trade_offs_offered,
)
from movesmith.solver.design.candidates import Candidate
from movesmith.solver.design.shortlist import Shortlist
from movesmith.solver.design_task import DesignTask
from movesmith.solver.search_goals import enough_boards

MOST_ALTERNATIVES = 2
ENOUGH_OPPONENTS = 0.6  # of the first answer's
# Whoever wants one of these wants as much of it as there is.
BY_DEGREE = (TradeOff.OPPONENTS, TradeOff.PARTNERS, TradeOff.BALANCE, TradeOff.SHARES)


def alternative_to(
    first: Merits, movement: Movement, merits: Merits, request: Request, source: str
) -> Alternative:
    """Return a movement as an alternative, with what it gains and costs beside the first answer."""
    differences = gains(merits, first), costs(merits, first)
    return Alternative(movement, request, source, merits, *differences)


def alternatives_in(shortlist: Shortlist, first: Candidate, source: str) -> tuple[Alternative, ...]:
    """Choose the alternatives for one field from its shortlist."""
    task = shortlist.task

    def offers(trade_off: TradeOff, chosen: list[Alternative]) -> Iterator[Alternative]:
        shown = [first.merits, *(each.merits for each in chosen if each.merits)]

        def will_do(theirs: Merits) -> bool:
            if not _is_worth_offering(theirs, first.merits, trade_off):
                return False
            return not any(_is_much_the_same(theirs, each) for each in shown)

        for other in shortlist.ranked(_order_for(trade_off, task), will_do):
            request = request_for(other, task.request)
            if _comes_first_for(request, other, shortlist):
                where = source
                if other.draft.origin == "catalogue":
                    where = source_for(other.merits, task.for_request(request), source)
                yield alternative_to(first.merits, other.movement, other.merits, request, where)

    return _choose(task.request, offers)


def alternatives_among(others: list[Answer], first: Answer, source: str) -> tuple[Alternative, ...]:
    """Choose the alternatives for several sections from answers for other evenings, best first."""
    ours = first.merits
    assert ours

    def offers(trade_off: TradeOff, chosen: list[Alternative]) -> Iterator[Alternative]:
        for other in others:
            theirs = other.merits
            if theirs and other.movement and _is_worth_offering(theirs, ours, trade_off):
                request = _for_evening(first.request, theirs.evening)
                yield alternative_to(ours, other.movement, theirs, request, source)

    return _choose(first.request, offers)


def _choose(
    request: Request, offers: Callable[[TradeOff, list[Alternative]], Iterator[Alternative]]
) -> tuple[Alternative, ...]:
    """Take the first offer for each trade-off that no alternative so far has gained by."""
    chosen: list[Alternative] = []
    for trade_off in trade_offs_offered(request):
        if len(chosen) == MOST_ALTERNATIVES:
            break
        if any(gain.trade_off is trade_off for each in chosen for gain in each.gains):
            continue
        if best := next(offers(trade_off, chosen), None):
            chosen.append(best)
    return tuple(chosen)


def _order_for(trade_off: TradeOff, task: DesignTask) -> list[Criterion]:
    """Return the criteria by which to look for this trade-off, if they are not the task's own."""
    if trade_off not in BY_DEGREE:
        return []
    return [lambda merits: MEASURES[trade_off](merits) or 0, *task.ranking]


def _is_much_the_same(one: Merits, other: Merits) -> bool:
    """Say whether two movements are one family in one form. A complete one is a form apart."""
    if not one.family or one.family != other.family:
        return False
    return (one.winners, one.tables, one.complete) == (other.winners, other.tables, other.complete)


def _is_worth_offering(theirs: Merits, first: Merits, trade_off: TradeOff) -> bool:
    """Say whether a movement gains in this way, and is no harder to play than the first answer.

    For a complete movement, a director will put up with more moves or a late finish, and teams
    will put up with sharing too.
    """
    if not (gains_by(trade_off, theirs, first) and _is_likely_to_gain(theirs, trade_off)):
        return False
    criteria = [comparable_results, proper_rounds, two_tables_to_a_set, enough_boards]
    if not (theirs.complete and first.request.teams):
        criteria.append(troublesome_shares)
    if not is_no_worse(theirs, first, criteria):
        return False
    if not theirs.complete:
        most_rounds = max(first.evening.longest.rounds, MOST_ROUNDS)
        if theirs.evening.longest.rounds > most_rounds or theirs.minutes_late > first.minutes_late:
            return False
    # In two lines a pair can meet only half of the field, which is enough unless it is small.
    if theirs.winners > first.winners and theirs.complete and theirs.tables > SMALL_ROOM:
        return True
    return theirs.opponents > ENOUGH_OPPONENTS * first.opponents


def _is_likely_to_gain(theirs: Merits, trade_off: TradeOff) -> bool:
    """Say whether an individual was made for this trade-off. There are too many to check all."""
    if not theirs.request.players:
        return True
    if trade_off is TradeOff.CALLS:
        return bool(theirs.family)
    return theirs.balanced or trade_off is not TradeOff.BALANCE


def request_for(candidate: Candidate, request: Request) -> Request:
    """Return the request that asks for this movement: its evening, and its family or its shares."""
    draft, movement = candidate.draft, candidate.movement
    prefer = request.prefer
    if draft.balanced:
        prefer = "fair"
    elif request.pairs and draft.origin == "catalogue":
        prefer = "simple"  # or it would be given other arrow-switches
    return replace(
        _for_evening(request, draft.evening),
        movement=draft.family.key if draft.family else None,
        prefer=prefer,
        winners=movement.winners if request.pairs else None,
        break_after=movement.breaks,
        max_shares=request.max_shares if draft.family else candidate.merits.shares,
    )


def _for_evening(request: Request, evening: RoundLengths) -> Request:
    return replace(
        request,
        rounds=evening.rounds,
        boards=None if evening.boards_per_round else request.boards,
        boards_per_round=evening.boards_per_round,
        break_after=evening.breaks,
    )


def _comes_first_for(request: Request, candidate: Candidate, shortlist: Shortlist) -> bool:
    """Say whether the candidate is the best of those that this request cannot tell apart."""
    ours = candidate.merits

    def is_alike(theirs: Merits) -> bool:
        if (theirs.evening.lengths, theirs.winners) != (ours.evening.lengths, ours.winners):
            return False
        if ours.breaks and theirs.breaks != ours.breaks:  # there is no way to ask for none
            return False
        return theirs.family == ours.family if ours.family else theirs.shares <= ours.shares

    if request.prefer == shortlist.task.request.prefer:
        return next(shortlist.ranked(will_do=is_alike)) is candidate
    if request.pairs and candidate.draft.balanced:
        # A stored record is the best balanced, unless another pair may be the missing one.
        return candidate.draft.plan.phantom is None
    rivals = shortlist.ranked(RANKINGS[request.prefer], is_alike)
    if request.pairs:
        rivals = filter(_is_simple, rivals)
    return next(rivals, None) is candidate


def _is_simple(candidate: Candidate) -> bool:
    """Say whether pairs who prefer a simple movement would have this one on their shortlist."""
    plan = candidate.draft.plan
    return not candidate.draft.balanced and (plan.phantom is None or plan.phantom in plan.staying())


def source_for(merits: Merits, task: DesignTask, source: str) -> str:
    """Return where the task must look to give this movement, and not search for a better one."""
    if source != "any" or task.for_balance:  # no search is made to better a stored record
        return source
    if task.request.players and task.request.prefer == "fair":
        return "catalogue"
    if task.falls_short(merits) and any(task.could_beat(p, merits) for p in task.open_problems):
        return "catalogue"
    return source
