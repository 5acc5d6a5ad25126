"""A second opinion on a finished schedule: pin it in the model, and solve."""

from collections.abc import Collection

from ortools.sat.python import cp_model

from movesmith.models.limits import Limits
from movesmith.models.movement import Movement
from movesmith.models.shape import shape_of
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.variables.list_model import ListModel, Requirements
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.cpsat.standalone.seat_individuals import FoursomesModel, TableOption


def model_accepts(movement: Movement, limits: Limits, allow: Collection[str]) -> bool:
    if shape_of(movement).changes_partners:
        openings = [
            TableOption(*each)
            for each in enumerate(movement.seatings)
            if each[1].round > movement.history
        ]
        past = [each for each in movement.seatings if each.round <= movement.history]
        return FoursomesModel(
            openings, [*map(Who.of, movement.entrants)], past, limits
        ).holds_as_printed()
    add_constraints(model := ListModel(Requirements(movement, limits, allow)))
    return bool(new_solver(float("inf"), 0).solve(model.cp) == cp_model.OPTIMAL)
