"""The searches for teams in a tight room, held against movements that exist."""

from itertools import chain, permutations, product

import pytest

from movesmith.models.plan import Plan
from movesmith.models.request import Request
from movesmith.models.room import named_layout
from movesmith.solver.cpsat.model.variables.seat_routes import has_few_routes, twin_tables
from movesmith.solver.cpsat.or_tools import SOLVED
from movesmith.solver.cpsat.search.attempts.base import Attempt, FactorAttempt
from movesmith.solver.cpsat.search.attempts.mirrored import (
    MirroredAttempt,
    can_be_mirrored,
    turns_of_the_room,
)
from movesmith.solver.cpsat.search.attempts.routes_first import RoutesFirstAttempt
from movesmith.solver.cpsat.search.race import found_plan
from movesmith.solver.cpsat.symmetry.group import no_symmetry
from movesmith.solver.design.candidates import candidate_from
from movesmith.solver.design.fitting import Fitter
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft
from movesmith.solver.effort import Effort
from movesmith.solver.problem import Problem


def task_for(teams: int, rounds: int, room: str, **limits: float) -> DesignTask:
    request = Request(teams=teams, rounds=rounds, boards_per_round=2, room=room, **limits)
    return DesignTask(request, lambda tables: named_layout(room, tables))


def plan_with_nothing_assumed(problem: Problem) -> Plan:
    attempt = FactorAttempt(problem, no_symmetry(problem), 5, 0)
    attempt.fixes_numbering = attempt.follows_seats = False
    plan = attempt.run().plan
    assert plan
    return plan


def admits(attempt: Attempt, plan: Plan, twins: list[list[int]]) -> bool:
    """Return whether the model has the plan's meetings, once twins have changed places."""
    cp, view = attempt.build(), attempt.model.view()
    meetings = zip(view.ns[0].tolist(), view.ew[0].tolist(), view.round[0].tolist(), strict=True)
    literals = dict(zip(meetings, view.literals, strict=True))
    choices = []
    for orders in product(*map(permutations, twins)):
        new = dict(zip(chain(*twins), chain(*orders), strict=True))
        choices.append(cp.new_bool_var())
        played = [(new[c.ns], new[c.ew], r) for r, cells in enumerate(plan.rounds) for c in cells]
        cp.add_bool_and([literals[each] for each in played], only_if=choices[-1:])
    cp.add_bool_or(choices)
    return attempt.solver.solve(cp) in SOLVED


@pytest.mark.parametrize(
    ("teams", "rounds", "limits"),
    [
        (6, 3, {}),
        (6, 5, {"max_carry": 1.5, "max_shares": 2}),
        (7, 4, {"max_carry": 1.5, "max_shares": 2}),
        (8, 4, {"max_carry": 1, "max_shares": 1}),
        (8, 4, {"max_carry": 1.5, "max_shares": 0}),
    ],
)
def test_seat_routes_twins_and_far_halves_lose_no_movement(teams, rounds, limits):
    problem = task_for(teams, rounds, "horseshoe", max_walk=1.5, **limits).problems[0]
    assert has_few_routes(problem)
    twins = twin_tables(problem)
    plan = plan_with_nothing_assumed(problem)
    assert admits(RoutesFirstAttempt(problem, 5, 0, narrow=False), plan, twins)
    if len(twins) < teams:  # or else the model may have it only backwards
        assert admits(FactorAttempt(problem, no_symmetry(problem), 5, 0), plan, twins)


def test_twins_are_alike_under_every_limit():
    columns = [[0, 4], [1, 5], [2, 6], [3]]
    assert twin_tables(task_for(7, 4, "horseshoe", max_walk=1.5).problems[0]) == columns
    problem = task_for(7, 4, "horseshoe", max_walk=1.5, max_carry=1).problems[0]
    assert len(twin_tables(problem)) == 7
    assert not RoutesFirstAttempt(problem, 1, 0).fixes_numbering


def test_the_routes_alone_refute_twelve_teams_in_two_rows():
    problem = task_for(12, 8, "horseshoe", max_walk=1.5).problems[0]
    attempt = RoutesFirstAttempt(problem, 1, 0, narrow=False)
    assert attempt.is_exhaustive
    assert attempt.run().status == "none"


@pytest.mark.parametrize(
    ("room", "teams", "turns"),
    [("circle", 6, [6, 3, 2, 1]), ("horseshoe", 8, [2, 1]), ("grid:3x3", 9, [1]), ("line", 7, [1])],
)
def test_a_room_turns_only_in_equal_cycles(room, teams, turns):
    problem = task_for(teams, 4, room, max_carry=2).problems[0]
    assert [len(cycles[0]) for cycles in turns_of_the_room(problem)] == turns


@pytest.mark.parametrize(
    ("rounds", "limits"),
    [
        (10, {"max_walk": 2.3, "max_carry": 1.5, "max_shares": 0}),
        (6, {"max_walk": 3.2, "max_boards": 22, "max_shares": 1}),
    ],
    ids=["short carries", "fewer sets than tables"],
)
def test_a_mirrored_movement_passes_the_checker_in_its_room(rounds, limits):
    task = task_for(12, rounds, "horseshoe", **limits)
    problem = task.problems[0]
    assert can_be_mirrored(problem)
    *_, no_turn = turns_of_the_room(problem)
    result = MirroredAttempt(problem, no_turn, 2, 0).run()
    assert result.plan
    found = found_plan(problem, problem, result.plan, result.tables)
    draft = Draft(found.plan, problem.evening, "Mirrored", "search", tables=found.tables)
    fitted = Fitter(task, Effort(deadline=0)).fit(candidate_from(draft, task.request))
    assert fitted
    assert fitted.report.valid
