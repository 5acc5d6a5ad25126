"""How hard a movement is to run, as measured on its instructions."""

import pytest
from builders import mitchell, whist

from movesmith import Request, design
from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.effort import RunningEffort, hardest_of, running_effort


def effort_of(**limits):
    return running_effort(derive(design(Request(**limits), source="catalogue").movement))


def test_one_call_all_evening_is_the_least_effort():
    assert (
        running_effort(derive(mitchell(5))) == running_effort(derive(whist(5))) == RunningEffort()
    )


def test_a_skip_is_one_odd_call():
    assert effort_of(pairs=20, movement="skip-mitchell") == RunningEffort(odd_calls=1)


def test_a_share_and_a_stand_are_said_once():
    assert effort_of(pairs=16) == RunningEffort(on_a_copy=2, shares=1, exceptions=1, tables_told=1)


@pytest.mark.parametrize(
    ("limits", "needs_cards"),
    [
        ({"pairs": 6, "movement": "howell"}, True),
        ({"pairs": 14, "movement": "howell"}, True),
        ({"pairs": 17, "movement": "howell"}, True),
        ({"pairs": 24, "movement": "howell"}, True),
        ({"pairs": 14, "movement": "hesitation-mitchell"}, False),
        ({"pairs": 30, "movement": "web", "copies": 2}, False),
        ({"teams": 12, "movement": "stagger"}, False),
    ],
    ids=str,
)
def test_only_long_calls_need_cards(limits, needs_cards):
    assert effort_of(**limits).needs_cards == needs_cards


def test_the_sharers_of_a_web_change_unless_it_has_a_second_copy():
    assert effort_of(pairs=28, movement="web").sharers_change
    assert effort_of(pairs=28, movement="web", copies=2).shares == 0


def test_an_event_is_as_hard_as_its_hardest_part_by_each_measure():
    parts = RunningEffort(shares=2), RunningEffort(needs_cards=True, shares=1, odd_calls=3)
    assert hardest_of(parts) == RunningEffort(needs_cards=True, shares=2, odd_calls=3)
