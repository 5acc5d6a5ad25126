"""Our thin layer over CP-SAT is held against OR-Tools' own `cp_model`."""

import pytest
from ortools.sat.python import cp_model

from movesmith.solver.cpsat.or_tools import CpModel, CpSolver, Status

# Each is given a model, two Booleans and an integer.
STATEMENTS = [
    lambda model, a, b, n: model.add_bool_or([a, ~b]),
    lambda model, a, b, n: model.add_bool_or([]),
    lambda model, a, b, n: model.add_bool_or([False, a, True]),
    lambda model, a, b, n: model.add_bool_and([~a, model.new_constant(1), True]),
    lambda model, a, b, n: model.add_implication(~a, b),
    lambda model, a, b, n: model.add_at_most_one([a, ~b]),
    lambda model, a, b, n: model.add_exactly_one([~a, b]),
    lambda model, a, b, n: model.add(2 * a + ~b + 3 <= n),
    lambda model, a, b, n: model.add(a + a - 1 > n),
    lambda model, a, b, n: model.add(n + 1 != 3 * b),
    lambda model, a, b, n: model.add(a - a == 1),
    lambda model, a, b, n: model.add(True),
    lambda model, a, b, n: model.add(False),
    lambda model, a, b, n: model.add_linear_constraint(n + a + 2, 3, 4),
    lambda model, a, b, n: model.add_linear_constraint(0, 3, 4),
    lambda model, a, b, n: model.add_max_equality(n, [a + 2 * b + 1, 2]),
    lambda model, a, b, n: model.add_hint(a, True),
    lambda model, a, b, n: model.minimize(n - 3 * ~a),
    lambda model, a, b, n: model.minimize(0),
]


def ours():
    model = CpModel()
    return model, model.new_bool_var(), model.new_bool_var(), model.new_int_var(-1, 5)


def theirs():
    model = cp_model.CpModel()
    return model, model.new_bool_var(""), model.new_bool_var(""), model.new_int_var(-1, 5, "")


@pytest.mark.parametrize("state", STATEMENTS)
def test_both_build_the_same_model(state):
    built = []
    for model, *variables in ours(), theirs():
        state(model, *variables)
        built.append(str(model.proto))
    assert built[0] == built[1]


def test_conditions_and_clauses_in_bulk_are_the_same_too():
    model, a, b, n = ours()
    model.add(n >= 2, only_if=[a, ~b])
    model.add(False, only_if=[b])
    model.add_clauses([[a.index, ~b.index]])
    expected, a, b, n = theirs()
    expected.add(n >= 2).only_enforce_if(a, ~b)
    expected.add(False).only_enforce_if(b)
    expected.add_bool_or(a, ~b)
    assert str(model.proto) == str(expected.proto)


def test_a_solution_can_be_read():
    model, a, b, n = ours()
    model.add(n >= 2 + 2 * a)
    model.add_exactly_one([a, b])
    model.minimize(n + 1)
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(model) == Status.OPTIMAL
    assert solver.values() == [0, 1, 2] and solver.response.objective_value == 3
    assert solver.value(n + b) == 3 and solver.boolean_value(~a)


def test_a_fraction_is_refused():
    model, a, _, n = ours()
    with pytest.raises(TypeError):
        model.add(0.5 * a <= n)
    with pytest.raises(TypeError):
        model.minimize(0.5 * a)
