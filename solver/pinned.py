"""A second opinion on a finished schedule: pin it in the CP-SAT model, and solve."""

from ortools.sat.python import cp_model

from movesmith.models.limits import Limits
from movesmith.models.movement import Movement
from movesmith.solver.choices import Choices, Ground
from movesmith.solver.settings import new_solver


def accepts(movement: Movement, limits: Limits, rematches: bool) -> bool:
    model = Choices(Ground(movement, limits, rematches))
    pinned = model.offer(movement.seatings)
    model.cp.add_bool_and([literal for _, literal in pinned])
    model.keep_rules(pinned)
    named = any(seating.copy > 1 for seating in movement.seatings)
    if named or limits.copies or limits.max_shares is not None:
        model.keep_sharing(pinned, copies=1 if named else limits.copies or 1)
    return bool(new_solver(float("inf"), 0).solve(model.cp) == cp_model.OPTIMAL)
