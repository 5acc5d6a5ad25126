"""The CP-SAT model against the checker, and the orbits against a naive walk."""

from itertools import permutations, product
from random import Random

import pytest
from first_rounds import complete_first_round
from ortools.sat.python import cp_model

from movesmith import Limits, verify
from movesmith.models.plan import Cell, Plan, deal, with_copies
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.bounds.proofs import counting_proof
from movesmith.solver.cpsat.model.constraints import add_constraints
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.parameters import new_solver
from movesmith.solver.cpsat.search.attempts.base import Attempt, FactorAttempt
from movesmith.solver.cpsat.symmetry.candidates import candidate_symmetries
from movesmith.solver.cpsat.symmetry.group import Symmetry
from movesmith.solver.cpsat.symmetry.orbit_counts import orbit_counts_add_up
from movesmith.solver.cpsat.symmetry.orbits import orbits_of
from movesmith.solver.problem import Problem


def direct(problem):
    return Symmetry.identity(problem.entrants, problem.rounds, problem.sets)


def model_accepts(problem, rounds):
    add_constraints(model := OrbitModel(problem, orbits_of(direct(problem))))
    wanted = {(r, *cell[:3]) for r, cells in enumerate(rounds) for cell in cells}
    orbits = model.orbits
    offered = list(zip(orbits.round[0], orbits.ns[0], orbits.ew[0], orbits.set[0], strict=True))
    for seating, literal in zip(offered, model.view().literals, strict=True):
        model.cp.add(literal == (seating in wanted))
    return wanted <= set(offered) and new_solver(5, 0).solve(model.cp) == cp_model.OPTIMAL


def faults(problem, rounds):
    movement = deal(with_copies(Plan(rounds), problem.copies), problem.evening, name="")
    limits = Limits(max_boards=problem.box, copies=problem.copies, max_shares=problem.shares)
    return {fault.rule for fault in verify(movement, limits=limits).faults}


def random_problem(random, most_teams=6):
    teams = random.randint(3, most_teams)
    rounds = random.randint(1, teams - 1)
    after = random.randrange(rounds) if random.random() < 0.4 else 0
    length = random.choice((1, 2, 2, 3))
    lengths = (length + random.randint(0, 1),) * after + (length,) * (rounds - after)
    return Problem(
        teams,
        RoundLengths(lengths, (after,) if after else ()),
        box=random.randint(sum(lengths), length * (teams + 3) + after),
        copies=random.choice((1, 1, 2)),
        shares=random.choice((teams, 0, 1, 2)),
    )


def disturbed(random, problem, rounds):
    """One of several small changes, some of which leave a movement valid."""
    rounds = [list(cells) for cells in rounds]
    cells = random.choice(rounds)
    t, u = random.sample(range(problem.entrants), 2)
    match random.randrange(6):
        case 0:
            cells[t] = cells[t]._replace(ew=u)
        case 1:
            cells[t], cells[u] = (
                cells[t]._replace(ew=cells[u].ew),
                cells[u]._replace(ew=cells[t].ew),
            )
        case 2:
            cells[t] = cells[t]._replace(set=random.randrange(problem.sets))
        case 3 | 4:
            teams, on = {cells[t].ns, cells[t].ew}, random.randrange(problem.sets)
            return [[c._replace(set=on) if {c.ns, c.ew} == teams else c for c in r] for r in rounds]
        case 5:
            random.shuffle(rounds)
    return rounds


def test_checker_and_model_accept_the_same_schedules():
    random, seen, accepted = Random(7), set(), 0
    for _ in range(150):
        problem = random_problem(random)
        if counting_proof(problem):
            continue
        loose = Problem(problem.entrants, problem.evening, problem.box, random.choice((1, 2, 3)))
        if not (plan := Attempt(loose, direct(loose), 0.2, 0).run().plan):
            continue
        for rounds in [plan.rounds, *(disturbed(random, problem, plan.rounds) for _ in range(8))]:
            found = faults(problem, rounds)
            assert model_accepts(problem, rounds) == (not found), (problem, rounds, found)
            seen |= found
            accepted += not found
    assert accepted > 50
    assert seen == {
        *("double-seating", "own-team", "replay", "rematch", "unmatched-half"),
        *("open-match-at-break", "board-clash", "limit"),
    }


def test_they_agree_on_every_schedule_for_three_teams():
    problem = Problem(3, RoundLengths((2, 2)), box=6, shares=0)
    valid = 0
    for first, second, sets in product(
        [(1, 2, 0), (2, 0, 1)], [(1, 2, 0), (2, 0, 1)], product(permutations(range(3)), repeat=2)
    ):
        rounds = [
            [Cell(t, ew[t], on[t]) for t in range(3)]
            for ew, on in zip((first, second), sets, strict=True)
        ]
        assert model_accepts(problem, rounds) == (not faults(problem, rounds))
        valid += not faults(problem, rounds)
    assert valid == 12  # two directions, and six ways to number the sets


def test_counting_never_refutes_what_the_direct_model_finds():
    random, refuted = Random(11), 0
    for _ in range(400):
        problem = random_problem(random)
        if counting_proof(problem) and problem.rounds <= problem.sets:
            refuted += 1
            assert Attempt(problem, direct(problem), 0.02, 0).run().status != "found", problem
    assert refuted > 100


def test_settling_team_one_loses_no_movement():
    random, answers = Random(3), set()
    for _ in range(120):
        problem = random_problem(random, most_teams=4)
        if problem.rounds <= problem.sets:
            add_constraints(model := OrbitModel(problem, orbits_of(direct(problem))))
            free = new_solver(10, 0).solve(model.cp) == cp_model.OPTIMAL
            for attempt in Attempt, FactorAttempt:
                assert (attempt(problem, direct(problem), 10, 0).run().status == "found") == free
            answers.add(free)
    assert answers == {True, False}


SYMMETRIES = [
    Symmetry((5, 1), (5,), (5,)),
    Symmetry((4, 2), (4, 1), (4, 2, 1)),
    Symmetry((6,), (2, 1, 1), (6, 3, 1)),
    Symmetry((7, 1), (7,), (7,), multiplier=2),
]


@pytest.mark.parametrize("symmetry", SYMMETRIES, ids=str)
def test_orbits_are_those_of_a_walk_through_every_seating(symmetry):
    teams, rounds, sets = (
        symmetry.images(each).tolist()
        for each in (symmetry.entrants, symmetry.rounds, symmetry.sets)
    )
    naive = set()
    for ns, ew, r, s in product(teams[0], teams[0], rounds[0], sets[0]):
        moves = zip(teams, rounds, sets, strict=True)
        orbit = frozenset(
            (on_r[r], on_t[ns], on_t[ns], on_t[ew], on_s[s], 0) for on_t, on_r, on_s in moves
        )
        once = [(0, 2), (0, 3), (2, 3), (2, 4), (3, 4)]
        if ns != ew and all(len({(e[i], e[j]) for e in orbit}) == len(orbit) for i, j in once):
            naive.add(orbit)
    orbits = orbits_of(symmetry)
    assert len(orbits) == len(naive)
    assert {frozenset(orbits.only([j]).seatings()) for j in range(len(orbits))} == naive


def test_whatever_a_symmetry_yields_passes_the_checker():
    random, found = Random(5), 0
    for _ in range(120):
        problem = random_problem(random, most_teams=9)
        if counting_proof(problem):
            continue
        hopeful = (each for family in candidate_symmetries(problem) for each in family)
        for _, symmetry in zip(range(4), hopeful, strict=False):
            results = [each(problem, symmetry, 0.03, 0).run() for each in (Attempt, FactorAttempt)]
            assert {each.status for each in results} != {"found", "none"}, (problem, symmetry)
            found += bool(results[0].plan)
            for plan in filter(None, (each.plan for each in results)):
                assert not faults(problem, plan.rounds), (problem, symmetry)
    assert found > 60


def test_the_census_passes_a_symmetry_that_works_and_stops_one_that_cannot():
    problem = Problem(12, RoundLengths((2,) * 11), box=28, shares=0)
    assert orbit_counts_add_up(problem, Symmetry((6, 6), (6, 2, 2, 1), (6, 6, 1, 1)))
    assert not orbit_counts_add_up(problem, Symmetry((11, 1), (11,), (11, 1, 1, 1)))


@pytest.mark.parametrize("pairs", [8, 10, 16])
def test_a_complete_first_round_seats_everybody_on_different_sets(pairs):
    tables = complete_first_round(pairs)
    assert sorted(pair for ns, ew, *_ in tables for pair in (ns, ew)) == list(range(pairs))
    assert len({cell.set for cell in tables}) == pairs // 2


def test_six_pairs_have_no_such_first_round():
    assert complete_first_round(6) is None
