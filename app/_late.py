"""The public function that says what to do if the late entrants come."""

from movesmith.models.check.checker import check
from movesmith.models.errors import InputError
from movesmith.models.late_entrants import LAST_ROUND_PROVIDED_FOR, LateSlip
from movesmith.models.limits import Limits
from movesmith.models.movement import Movement, once_per_movement


def late_slip(movement: Movement) -> LateSlip | None:
    """Say what to do if any of the entrants come whom `Request.may_join` provided for.

    Each arrival has the first plan of `replan(movement, played=..., join=...)`. There is no slip if
    nobody is expected, if more than one round has been played, or if the movement has a fault.
    """
    if not isinstance(movement, Movement):
        raise InputError(f"one Movement is needed, such as read(path)[0], not {movement!r:.40}.")
    return _slip_for(movement) if movement.event.may_join else None


@once_per_movement
def _slip_for(movement: Movement) -> LateSlip | None:
    from movesmith._text.late_slip import slip_in_words
    from movesmith.solver.revise.replan.replanner import promised_plan

    times = range(movement.history, min(LAST_ROUND_PROVIDED_FOR + 1, movement.rounds))
    if not times or movement.swiss or not check(movement, Limits()).valid:
        return None
    plans = {
        (join, played): promised_plan(movement, played, join)
        for join in range(1, movement.event.may_join + 1)
        for played in times
    }
    return slip_in_words(movement, plans)
