"""Which symmetries are tried and in what order, and the turn that the complete model gets."""

import math
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from model_agreement import compare_for_pairs

from movesmith import Limits, verify
from movesmith.models.plan import movement_from_plan
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS, TEAMS, TWO_WINNERS
from movesmith.solver.cpsat.or_tools import SOLVED
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.cpsat.search.attempts.base import FactorAttempt
from movesmith.solver.cpsat.search.attempts.symmetry_breaking import pieces_for
from movesmith.solver.cpsat.search.race import Race
from movesmith.solver.cpsat.standalone.reorder_rounds import _OrderModel, reordered_for_wishes
from movesmith.solver.cpsat.symmetry import candidates
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.problem import Problem


def complete_game(tables):
    return Problem(2 * tables, RoundLengths((2,) * tables), 2 * tables, shares=0, shape=TWO_WINNERS)


def race_for(problem, most_work):
    """Return the plan that a race finds with so much work, or whether it refutes the problem."""
    race = Race([problem], [], seed=0, most_work=most_work)
    for attempt in filter(None, race.attempts()):
        for found in race.record(attempt, attempt.run()):
            return found.plan
        if not race.unrefuted:
            return "impossible"
    return "undecided"


@pytest.mark.parametrize(
    "problem",
    [
        complete_game(6),
        Problem(6, RoundLengths((2,) * 5), 16, shares=0),
        Problem(8, RoundLengths((2,) * 5), 10, shares=0, shape=PAIRS),
    ],
    ids=["6 tables in two lines", "6 teams on 8 sets", "8 pairs on 5 sets"],
)
def test_the_classical_exceptions_are_refuted_with_little_work(problem):
    assert race_for(problem, most_work=4) == "impossible"


def test_a_complete_game_of_ten_tables_is_found_with_little_work():
    problem = complete_game(10)
    plan = race_for(problem, most_work=4)
    movement = movement_from_plan(plan, problem.evening, name="", shape=TWO_WINNERS)
    assert verify(movement, limits=Limits(max_boards=20, max_shares=0)).valid
    assert len(movement.seatings) == 100


@pytest.mark.parametrize("tables", [10, 14])
def test_a_group_of_odd_order_is_among_the_first_tried(tables):
    families = filter(None, candidates.candidate_symmetries(complete_game(tables)))
    cycles = tables - 1, 1
    assert Symmetry(cycles * 2, cycles, cycles) in [each[-1] for each in islice(families, 3)]


def test_no_movement_has_a_symmetry_that_fails_by_parity():
    # With sets to spare, nothing but the Latin square of NS, EW and rounds is in the way.
    problem = replace(complete_game(4), box=16)
    statuses = set()
    for turns in 2, 4:
        for symmetry in islice(candidates._cheapest_first(problem, turns, problem.sets), 12):
            status = FactorAttempt(problem, symmetry, 1, 0).run().status
            statuses.add((candidates._fails_by_parity(problem, symmetry), status))
    assert statuses == {(True, "none"), (False, "none"), (False, "found")}


def test_the_models_of_pairs_agree_whether_or_not_the_numbering_is_fixed():
    assert {"found", "none"} <= set(compare_for_pairs(Random(1), 10))


def test_a_wish_leaves_only_the_sets_to_be_renumbered():
    problem = Problem(6, RoundLengths((2,) * 3), 16, shares=0)
    assert [each.name for each in pieces_for(problem)] == [
        *("opponents in order", "rounds in order", "entrants in order", "sets in order")
    ]
    wishful = replace(problem, limits=Limits(apart=["1,2"]))
    assert [each.name for each in pieces_for(wishful)] == ["sets in order"]


def test_an_optional_problem_is_raced_only_if_it_is_narrower():
    required = replace(complete_game(6), box=16)
    same, narrower = replace(required, optional=True), replace(required, optional=True, box=12)
    assert Race([narrower, same, required], [], 0, math.inf).open == [narrower, required]


@pytest.mark.parametrize(
    ("shape", "entrants", "wishes"),
    [
        (TEAMS, 9, {"meet": ["1,2@2", "3,4@2", "1,3@4", "2,5@4"], "apart": ["1,9", "2,9"]}),
        (PAIRS, 10, {"meet": ["1,2@2", "3,4@2", "1,3@4", "2,5@3", "1,6@1"], "apart": ["1,9"]}),
        (TWO_WINNERS, 12, {"meet": ["NS1,EW1@1", "NS1,EW2@4", "NS2,EW2@1", "NS3,EW1@2"]}),
    ],
    ids=["teams", "one winner", "two winners"],
)
def test_rounds_are_reordered_and_entrants_numbered_for_wishes(shape, entrants, wishes):
    free = Problem(entrants, RoundLengths((2,) * 4), 24, shares=0, shape=shape)
    wishful = replace(free, limits=Limits(**wishes))
    model = _OrderModel(race_for(free, most_work=4), wishful)
    solver = new_solver(1, seed=0)
    assert solver.solve(model.cp) in SOLVED
    movement = movement_from_plan(model.plan_chosen(solver), free.evening, name="", shape=shape)
    assert verify(movement, limits=wishful.limits).valid


def test_no_order_of_rounds_lets_a_pair_meet_two_others_at_once():
    free = Problem(8, RoundLengths((2,) * 4), 24, shares=0, shape=PAIRS)
    wishful = replace(free, limits=Limits(meet=["1,2@2", "1,3@2"]))
    assert reordered_for_wishes(race_for(free, most_work=4), wishful) is None
