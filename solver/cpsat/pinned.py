"""A second opinion on a finished schedule: pin it in the model, and solve."""

from collections.abc import Collection

from ortools.sat.python import cp_model

from movesmith.models.limits import Limits
from movesmith.models.movement import Movement
from movesmith.solver.cpsat.encodings import state_rules
from movesmith.solver.cpsat.from_list import Ground, ListModel
from movesmith.solver.cpsat.settings import new_solver


def accepts(movement: Movement, limits: Limits, allow: Collection[str]) -> bool:
    state_rules(model := ListModel(Ground(movement, limits, allow)))
    return bool(new_solver(float("inf"), 0).solve(model.cp) == cp_model.OPTIMAL)
