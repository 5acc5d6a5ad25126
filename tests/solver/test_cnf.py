"""The translation to clauses is held against CP-SAT.

The models are made with OR-Tools' own `cp_model`, which can also say what has no translation.
"""

import random
from itertools import product

import pytest
from ortools.sat.python import cp_model

pytest.importorskip("pysat")

from movesmith.solver.cpsat.or_tools import Status
from movesmith.solver.cpsat.peers.cadical import Cadical


def random_model(seed):
    chance, model = random.Random(seed), cp_model.CpModel()
    flags = [model.new_bool_var("") for _ in range(3)] + [model.new_constant(seed % 2)]
    numbers = [model.new_int_var(low, low + span, "") for low, span in ((-2, 3), (1, 1), (3, 0))]

    def literals(most):
        drawn = chance.choices(flags, k=chance.randint(0, most))
        return [chance.choice([each, ~each]) for each in drawn]

    for _ in range(chance.randint(1, 5)):
        kind = chance.choice(["bool_or", "bool_and", "at_most_one", "exactly_one", *["linear"] * 3])
        if kind == "linear":
            terms, low = chance.sample(flags + numbers, 4), chance.randint(-12, 6)
            total = chance.randint(1, 2) * sum(chance.randint(-3, 3) * each for each in terms)
            stated = model.add_linear_constraint(total, low, low + chance.choice([0, 5, 10**9]))
        else:
            stated = getattr(model, f"add_{kind}")(literals(4))
        stated.only_enforce_if(literals(2))
    return model, flags + numbers


def solutions(solver, model, variables):
    """Each is found and then forbidden, as a split field is."""
    found = set()
    while solver.solve(model) == Status.OPTIMAL:
        found.add(values := tuple(map(solver.value, variables)))
        other = [model.new_bool_var("") for _ in range(2 * len(variables))]
        for literal, (index, sign) in zip(other, product(range(len(values)), (1, -1)), strict=True):
            model.add(sign * variables[index] > sign * values[index]).only_enforce_if(literal)
        model.add_bool_or(other)
    return found


def all_by_cp_sat(model, variables):
    found, solver = set(), cp_model.CpSolver()

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.add(tuple(map(self.value, variables)))

    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    assert solver.solve(model, Collector()) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return found


def test_small_models_have_the_same_solutions_in_both_solvers():
    satisfiable = set()
    for seed in range(20):
        expected = all_by_cp_sat(*random_model(seed))
        assert solutions(Cadical(0), *random_model(seed)) == expected, seed
        satisfiable.add(bool(expected))
    assert satisfiable == {True, False}


@pytest.mark.parametrize(("most", "wanted"), [(1, 1), (1, 2), (3, 3), (3, 4), (9, 9), (9, 10)])
def test_each_encoding_of_a_long_sum_keeps_its_bound(most, wanted):
    model = cp_model.CpModel()
    flags = [model.new_bool_var("") for _ in range(120)]
    model.add(sum(flags) <= most)
    model.add_bool_and(flags[::11][:wanted])
    assert (Cadical(0).solve(model) == Status.OPTIMAL) == (wanted <= most)


@pytest.mark.parametrize(
    "state",
    [
        lambda model, x, y: model.add_all_different(x, y),
        lambda model, x, y: model.add(x != y),
        lambda model, x, y: model.add(10**6 * x >= y),
        lambda model, x, y: model.minimize(x),
        lambda model, x, y: model.new_int_var(0, 10**9, ""),
        lambda model, x, y: model.new_int_var_from_domain(cp_model.Domain.from_values([0, 2]), ""),
    ],
)
def test_anything_else_is_refused(state):
    model = cp_model.CpModel()
    state(model, model.new_int_var(0, 3, ""), model.new_int_var(0, 3, ""))
    with pytest.raises(NotImplementedError, match="CNF"):
        Cadical(0).solve(model)
