"""The part that the models of a cyclic first round have in common: sharing, and solving."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from ortools.sat.python import cp_model

Table = TypeVar("Table")


def limit_sharing(
    model: cp_model.CpModel,
    on_set: Mapping[int, Sequence[cp_model.IntVar]],
    idle_sets: int,
    spare_tables: int,
    *,
    in_order: bool,
) -> None:
    """Put at most two tables on a set, and leave at most so many sets on none.

    The spare tables are those beyond one for each set. If `in_order`, they are on the first sets.
    """
    are_idle = [model.new_bool_var("") for _ in on_set]
    model.add(sum(are_idle) <= idle_sets)
    for board_set, literals in on_set.items():
        model.add(sum(literals) <= 2)
        model.add_bool_or([*literals, are_idle[board_set]])
        if in_order:
            model.add(sum(literals) == (2 if board_set < spare_tables else 1))


def chosen_tables(
    model: cp_model.CpModel, taken: Mapping[Table, cp_model.IntVar], budget: float
) -> list[Table] | None:
    """Return the tables that a solution takes, or None if none is found within the budget."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_presolve = False
    solver.parameters.max_deterministic_time = budget
    if solver.solve(model) != cp_model.OPTIMAL:
        return None
    return [table for table, literal in taken.items() if solver.boolean_value(literal)]
