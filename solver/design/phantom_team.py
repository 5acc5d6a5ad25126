"""Answer for an odd number of teams in several sessions, where the box is too small for the usual.

An American Whist has a set on every table, which over two sessions is twice the boards that a team
plays. So a county plays the Stagger for one team more, in which each team has a bye.
"""

from collections.abc import Callable
from dataclasses import replace

from movesmith.models.criteria import CAN_BE_PLAYED, many_opponents, score
from movesmith.models.request import Request, sides_of, with_limits
from movesmith.models.results import Answer, RunnerUp
from movesmith.solver.design_task import DesignTask

FEWEST_TEAMS = 7  # with fewer, a bye would be a large part of the event
_WHAT_A_BYE_MAY_BUY = (*CAN_BE_PLAYED, many_opponents)


def answer_with_a_phantom(
    task: DesignTask, from_the_catalogue: Callable[[DesignTask], Answer]
) -> Answer | None:
    """Return the Stagger with a phantom, unless the catalogue does as well with no byes."""
    request = task.request
    if not _may_have_a_phantom(request) or task.locate or task.is_a_section or task.library:
        return None
    with_byes = with_limits(
        request, {"movement": "stagger", "odd_team": "bye", "rounds": request.teams}
    )
    found = from_the_catalogue(task.for_request(with_byes)) if with_byes else None
    if not (found and found.merits):
        return None
    ours = found.merits
    found = replace(found, request=request, alternatives=(), runner_up=None)
    rival = None if request.movement or request.rounds else from_the_catalogue(task)
    if not (rival and rival.movement and rival.merits):
        return found
    theirs = rival.merits
    if score(theirs, _WHAT_A_BYE_MAY_BUY) <= score(ours, _WHAT_A_BYE_MAY_BUY):
        return None
    beaten_by = next(each for each in _WHAT_A_BYE_MAY_BUY if each(ours) != each(theirs))
    return replace(found, runner_up=RunnerUp(rival.movement.name, theirs, beaten_by, ours))


def _may_have_a_phantom(request: Request) -> bool:
    event, teams = request.event, request.teams or 0
    if teams % 2 == 0 or teams < FEWEST_TEAMS or event.sessions == 1 or event.meetings > 1:
        return False
    if event.head_to_head or event.barometer or event.pivot or event.team_size > 4:
        return False
    if event.odd_team == "triangle" or request.away or sides_of(request):
        return False
    has_rounds_for_it = not request.rounds or (request.rounds == teams and bool(event.odd_team))
    return has_rounds_for_it and (request.movement or "stagger").lower() == "stagger"
