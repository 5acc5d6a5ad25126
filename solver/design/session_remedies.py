"""What would better an event of several sessions: meeting in each, or boards enough for no bye."""

from collections.abc import Iterator
from dataclasses import replace

from movesmith.models.criteria import (
    FEW_ROUNDS,
    comparable_results,
    proper_rounds,
    score,
    two_tables_to_a_set,
)
from movesmith.models.evenings import UNTIMED, lap_of
from movesmith.models.limits import box_of
from movesmith.models.merits import Merits
from movesmith.models.request import Request, turnout, with_limits
from movesmith.models.results import Advice
from movesmith.models.trade_offs import has_byes
from movesmith.models.troubles import Trouble, troubles_of
from movesmith.solver.design.alternatives import alternative_to, source_for
from movesmith.solver.design.larger_box import Solve
from movesmith.solver.design_task import DesignTask
from movesmith.solver.search_goals import enough_boards

LONGEST_ROUND_FOR_PAIRS = 4  # boards; pairs would rather meet again than play more at once


def session_remedy(ours: Merits, task: DesignTask, solve: Solve) -> Advice | None:
    """Advise the first change that gives a standard movement, with a full session and no bye."""
    request = task.request
    if not ours.evening.ends or request.players or request.sections or request.rounds:
        return None
    for about, changed in _changes(ours, request):
        other = task.for_request(changed)
        answer = solve(other)
        movement, theirs = answer.movement, answer.merits
        if movement and theirs and _is_standard(theirs):
            source = source_for(theirs, other, "any")
            remedy = alternative_to(ours, movement, theirs, changed, source)
            return Advice(about, urgent=True, remedy=remedy)
    return None


def _is_standard(merits: Merits) -> bool:
    faults = score(merits, (comparable_results, proper_rounds, two_tables_to_a_set, enough_boards))
    return merits.staple and not has_byes(merits) and not any(faults)


def _changes(ours: Merits, request: Request) -> Iterator[tuple[str, Request]]:
    is_short = Trouble.SHORT_EVENING in troubles_of(ours)
    has_unasked_byes = has_byes(ours) and not request.odd_team
    is_odd = not ours.family or ours.evening.longest.rounds <= FEW_ROUNDS
    if request.pairs and max(ours.evening.lengths) > LONGEST_ROUND_FOR_PAIRS:
        is_odd = True
    all_can_meet = 2 * lap_of(request) <= UNTIMED.usual[-1]
    sessions = request.event.sessions
    if not request.meetings and (is_short or has_unasked_byes or is_odd):
        meetings = [sessions] if all_can_meet else []
        if sessions > 2 and sessions % 2 == 0:  # then the event for two can be played again
            meetings.append(sessions // 2)
        for each in meetings:
            if meeting_again := with_limits(request, {"meetings": each}):
                yield "meet again", meeting_again

    # An American Whist has a set for each table.
    if has_unasked_byes:
        box = turnout(request) * max(ours.evening.lengths)
        if box > box_of(request):
            yield "no byes", replace(request, max_boards=box, movement="american-whist")
