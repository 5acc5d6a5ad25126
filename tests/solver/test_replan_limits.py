"""A re-plan keeps a movement's saved limits and wishes, or says which of them give way."""

from dataclasses import replace

import pytest
from builders import mitchell, whist

from movesmith import Limits, Request, design, export, read_entries, replan, verify
from movesmith.models.clock import Clock
from movesmith.models.sections import join_sections


def saved_with(movement, **limits):
    return replace(movement, limits=Limits(**limits))


def until(movement, last):
    return replace(movement, seatings=tuple(s for s in movement.seatings if s.round <= last))


def plan(movement, played, leave=(), join=0, played_boards=None, **limits):
    """Re-plan, and check that each plan passes a plain `verify` after it is saved and read."""
    mishap = {"played": played, "leave": leave, "join": join, "played_boards": played_boards}
    revision = replan(movement, **mishap, limits=Limits(**limits), workers=1, time_limit=120)
    if revision.movement:
        for entry in read_entries("plan.json", content=export(revision, "json").content):
            assert verify(entry.movement).valid
    return revision


def given_up(revision):
    return list(revision.movement.amendment.limits_given_up)


def to_come(movement):
    return [each for each in movement.seatings if each.round > movement.history]


def every_plan(revision):
    return [revision.movement, *revision.alternatives]


def test_wrong_boards_are_not_mended_with_boards_that_the_box_lacks():
    movement = design(Request(pairs=16, max_boards=24)).movement
    wrong = {"played_boards": {(5, 1): (19, 21)}}
    assert verify(plan(saved_with(movement), 5, **wrong).movement).facts.highest_board == 27
    revision = plan(movement, 5, **wrong)
    assert {verify(each).facts.highest_board for each in every_plan(revision)} == {24}
    assert revision.movement.limits.max_boards == 24 and given_up(revision) == []
    assert plan(movement, 5, **wrong, max_boards=27).movement.limits.max_boards == 27


def test_one_more_round_against_a_full_box_is_refused_by_name():
    movement = design(Request(pairs=8, barometer=True, rounds=6, boards=24, max_boards=24)).movement
    refusal = plan(movement, 5, rounds=7)
    assert refusal.status == "undecided" and "--max-boards" in refusal.reason
    assert plan(movement, 5, rounds=7, max_boards=28).movement.in_round(7)[0].boards == range(
        25, 29
    )


def test_pairs_who_are_kept_apart_do_not_meet_in_an_added_round():
    revision = plan(saved_with(until(mitchell(5), 4), apart=["NS1,EW2"]), 4, rounds=5)
    assert revision.movement.rounds == 5 and given_up(revision) == []
    assert not [s for each in every_plan(revision) for s in each.seatings if (s.ns, s.ew) == (1, 2)]


def test_a_wish_gives_way_where_an_added_round_could_not_otherwise_be_played():
    movement = saved_with(until(mitchell(3), 2), apart=["NS1,EW2", "NS2,EW3"])
    revision = plan(movement, 2, rounds=3)
    (sentence,) = given_up(revision)
    assert "kept apart (--apart" in sentence and "gives way" in sentence
    assert len(revision.movement.limits.apart) == 1 and sentence in revision.changes


def test_a_pair_who_must_stay_are_not_sent_to_another_table():
    with_rover = plan(saved_with(mitchell(7), stay=["NS3@3"]), 3, join=1).movement
    unwished = plan(saved_with(with_rover), 3, join=1).movement
    (moved, *_) = [each.ns for each in to_come(unwished) if each.table == 8]
    revision = plan(saved_with(with_rover, stay=[f"NS{moved}@{moved}"]), 3, join=1)
    assert {s.table for each in every_plan(revision) for s in each.seatings if s.ns == moved} == {
        moved
    }
    assert given_up(revision) == []


def test_a_leaver_makes_no_sit_out_give_way_unless_it_is_asked_for_again():
    movement = saved_with(mitchell(5), max_sit_out=0, max_shares=0)
    revision = plan(movement, 2, ["NS3"])
    assert given_up(revision) == [
        "The limit of no sit-out (--max-sit-out 0) gives way, "
        "since no plan was found that keeps it."
    ]
    assert revision.movement.limits == Limits(max_shares=0)
    assert "--max-sit-out" in plan(movement, 2, ["NS3"], max_sit_out=0).reason


def test_the_room_is_not_told_of_a_wish_that_gives_way():
    revision = plan(saved_with(mitchell(5), meet=["NS3,EW4", "NS3,EW3"]), 2, ["NS3"])
    assert ["--meet NS3,EW4" in each for each in given_up(revision)] == [True]
    assert revision.movement.limits.meet == ("NS3,EW3",)  # who met in round 1
    assert b"gives way" not in export(revision, "announcement").content


def test_a_wish_about_somebody_who_never_played_is_forgotten():
    movement = saved_with(mitchell(5), stay=["NS3@3", "NS2@2"])
    revision = plan(movement, 0, ["NS3"])
    assert revision.movement.limits.stay == ("NS2@2",) and given_up(revision) == []


def test_a_meeting_is_kept_by_dropping_another_round():
    revision = plan(saved_with(mitchell(5), meet=["NS1,EW2"]), 2, rounds=4)
    assert "rounds 3 and 5 of the old cards, to keep a meeting" in revision.changes[0]
    assert given_up(revision) == []


@pytest.mark.parametrize(
    "request_",
    [
        {"pairs": 15, "boards": (20, 30)},
        {"pairs": 14, "start": "19:00", "finish": "23:30"},
        {"pairs": 14, "away": ["NS2@5"]},
        {"pairs": 9, "away": ["3@6-7"]},
        {"teams": 7, "away": ["3@6"]},
    ],
    ids=str,
)
def test_saved_limits_change_nothing_where_nothing_has_happened(request_):
    movement = design(Request(**request_), workers=1).movement
    revision = plan(movement, 3)
    assert revision.movement.seatings == movement.seatings and revision.new_cards == ()
    assert (revision.movement.limits, revision.movement.clock) == (movement.limits, movement.clock)
    assert revision.optimality == "Nothing needs changing."


def test_an_option_that_says_otherwise_wins_and_says_so():
    movement = saved_with(mitchell(7), boards=14)
    assert given_up(plan(movement, 2, rounds=6)) == [
        "The limit of 14 boards each (--boards 14) no longer applies, because you have changed the "
        "number of rounds (--rounds)."
    ]
    revision = plan(movement, 2, start="19:00", finish="20:30")
    assert "changed the finishing time (--finish)" in given_up(revision)[0]
    assert revision.movement.clock == Clock(start=19 * 60, finish=20 * 60 + 30)


def test_a_saved_finish_is_kept_at_a_slower_pace_and_gives_way_to_more_rounds():
    movement = replace(until(mitchell(7), 6), clock=Clock(start=19 * 60, finish=20 * 60 + 30))
    slower = plan(movement, 2, minutes_per_board=9)
    assert slower.movement.rounds == 5 and slower.movement.clock.minutes_per_board == 9
    longer = plan(movement, 2, rounds=7)
    assert "(--finish 20:30) no longer applies" in given_up(longer)[0]
    assert longer.movement.clock == Clock(start=19 * 60)


def test_a_second_plan_keeps_what_the_first_was_given():
    first = plan(mitchell(5), 2, apart=["NS1,EW2"], max_shares=0).movement
    second = plan(first, 3)
    assert second.movement.seatings == first.seatings and second.movement.limits == first.limits
    assert not [each for each in second.changes if "strike out" in each]


def test_a_wish_gives_way_in_its_own_section_alone():
    event = saved_with(join_sections([whist(5), whist(5)], 1), meet=["1,3", "2:1,2:3"], copies=2)
    revision = plan(event, 1, ["2:3"])
    assert ["--meet 2:1,2:3" in each for each in given_up(revision)] == [True]
    assert revision.movement.limits == Limits(meet=["1,3"], copies=2)


def test_a_distance_cannot_be_promised_for_a_table_that_has_no_place_in_the_room():
    movement = design(Request(pairs=10, winners=2, room="circle", max_walk=1)).movement
    assert "(--max-walk 1) gives way" in given_up(plan(movement, 4, join=2))[0]
    assert plan(movement, 4, join=2, max_walk=2).movement.tables == 5  # so the newcomers rove
