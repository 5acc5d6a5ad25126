"""A second opinion on a finished schedule, for `--with-solver`: pin it in the model, and solve."""

import math
from collections.abc import Collection

from movesmith.models.limits import Limits
from movesmith.models.movement import Movement
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.variables.list_model import ListModel, Requirements
from movesmith.solver.cpsat.or_tools import CpModel, Status
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.cpsat.standalone.seat_individuals import FoursomesModel, TableOption


def model_accepts(movement: Movement, limits: Limits, allow: Collection[str]) -> bool:
    """Return whether the movement keeps the limits, and every rule but those in `allow`."""
    if movement.shape.changes_partners:
        pinned = _pinned_individual(movement, limits)
    else:
        model = ListModel(Requirements(movement, limits, allow))
        add_constraints(model)
        pinned = model.cp
    return new_solver(math.inf, seed=0).solve(pinned) == Status.OPTIMAL


def _pinned_individual(movement: Movement, limits: Limits) -> CpModel:
    played = [each for each in movement.seatings if each.round <= movement.history]
    to_come = [each for each in movement.seatings if each.round > movement.history]
    options = [TableOption(item, seating) for item, seating in enumerate(to_come)]
    players = [Who.of(each) for each in movement.entrants]
    model = FoursomesModel(options, players, played, limits)
    model.pin_as_printed()
    return model.cp
