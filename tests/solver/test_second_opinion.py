"""`with_solver`: the pinned CP-SAT model must agree with the checker on any schedule."""

from dataclasses import replace
from random import Random

import pytest
from builders import cards, changed, mitchell, named, whist

from movesmith import Limits, Request, design, read, verify


def mutated(random, movement):
    target, other = random.sample(movement.seatings, 2)
    changes = [
        {"ns": other.ns},
        {"ew": other.ew},
        {"ew": target.ns},
        {"table": other.table},
        {"table": movement.tables + 1},
        {"round": other.round},
        {"round": movement.rounds + 1},
        {"first_board": other.first_board, "last_board": other.last_board},
        {"last_board": target.last_board + 1},
        {"last_board": target.first_board},
        {"ns": target.ew, "ew": target.ns},
    ]
    if random.random() < 0.1:
        return replace(movement, seatings=tuple(s for s in movement.seatings if s != target))
    return changed(movement, (target.round, target.table), **random.choice(changes))


@pytest.mark.parametrize(
    "make",
    [
        lambda: named("patton", 8),
        lambda: named("incomplete-american-whist", 7, boards_per_round=(3, 2), break_after=2),
        lambda: design(Request(pairs=9)).movement,
        lambda: design(Request(teams=10, sections=2, copies=2)).movement,
        mitchell,
    ],
)
def test_both_verdicts_agree(make):
    random, sound, verdicts = Random(6), make(), set()
    for movement in [sound, *(mutated(random, sound) for _ in range(60))]:
        report = verify(movement, with_solver=True)
        assert report.solver_accepts == report.valid, report.faults
        verdicts.add(report.valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "limits",
    [{"max_shares": 4}, {"max_shares": 3}, {"copies": 2, "max_shares": 0}, {"break_after": 2}],
)
def test_the_solver_judges_sharing_and_breaks_too(limits):
    report = verify(named("stagger", 8), limits=Limits(**limits), with_solver=True)
    assert report.solver_accepts == report.valid


def test_it_is_not_asked_unless_wanted():
    assert verify(mitchell()).solver_accepts is None


def test_the_command_reports_both_verdicts(cli, saved):
    path = saved("5 teams\n" + cards(changed(whist(), (1, 1), ew=4)))
    ran = cli("verify --with-solver", path)
    assert ran.code == 1 and "Not valid" in ran.out and "solver rejects" in ran.out
    assert (
        cli("verify --with-solver --format json", path).json["movements"][0]["solver_accepts"]
        is False
    )


@pytest.mark.parametrize("library", ["PSMovements.txt", "TSMovements.txt"])
def test_they_agree_on_published_libraries(published, library):
    for movement in read(published / "ebuscore" / library)[::7]:
        report = verify(movement, with_solver=True)
        assert report.solver_accepts == report.valid, movement.name
