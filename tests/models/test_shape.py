"""The checker and the model take their rules from the shape of the event."""

import pytest
from builders import seating

from movesmith import Movement, verify
from movesmith.models.shape import PAIRS, TEAMS, TWO_WINNERS, Unit


@pytest.mark.parametrize(
    ("allowed", "met", "valid"), [(1, 1, True), (1, 2, False), (2, 2, True), (2, 3, False)]
)
def test_how_often_two_may_meet(allowed, met, valid):
    seatings = (seating(r, 1, 1 + r % 2, 2 - r % 2, r) for r in range(1, met + 1))
    report = verify(
        Movement(kind="pairs", seatings=tuple(seatings), meetings=allowed), with_solver=True
    )
    assert (report.valid, report.solver_accepts) == (valid, valid)


def test_who_may_meet():
    ns_1, ns_2, ew_1, ew_2 = (Unit(1, line, number) for line in ("NS", "EW") for number in (1, 2))
    assert [TEAMS.may_meet(ns_1, each) for each in (ns_2, ew_1, ew_2)] == [False, False, True]
    assert [TWO_WINNERS.may_meet(ns_1, each) for each in (ns_2, ew_1, ew_2)] == [False, True, True]
    assert [PAIRS.may_meet(Unit(1, "", 1), Unit(each, "", 2)) for each in (1, 2)] == [True, False]


def test_the_most_rounds_count_a_sit_out_as_an_opponent():
    assert [each.most_rounds(9) for each in (TEAMS, PAIRS, TWO_WINNERS)] == [8, 9, 5]
