"""`with_solver`: the pinned CP-SAT model must agree with the checker on any schedule."""

from random import Random

import pytest
from builders import cards, changed, mitchell, named, whist
from model_agreement import ORIGINALS, compare_verdicts, compare_verdicts_on_mistakes

from movesmith import Limits, read, verify


@pytest.mark.parametrize("original", ORIGINALS)
def test_both_verdicts_agree(original):
    verdicts = compare_verdicts_on_mistakes(Random(6), ORIGINALS[original], 16)
    assert set(verdicts) == {"valid", "not valid"}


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
    assert compare_verdicts(read(published / "ebuscore" / library)[::35])["valid"] > 3
