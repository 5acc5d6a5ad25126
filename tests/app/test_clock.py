"""One timetable, for the request, the answer and the pack."""

import pytest
from builders import named

from movesmith import Limits, Request, design, export, read, replan, verify
from movesmith.models.clock import Clock


def test_three_hours_is_24_boards_in_threes_but_22_in_twos():
    clock = Clock()
    assert clock.duration([3] * 8, ()) == 180
    assert clock.duration([2] * 11, ()) <= 180 < clock.duration([2] * 12, ())


def test_a_quarter_past_seven_is_in_the_evening(cli):
    said = cli("design --teams 9 --start 7:15 --finish 10:15 pm").prose
    assert "8 rounds of 3 boards" in said and "19:15, and should finish at about 22:15" in said


def test_the_pack_keeps_the_answers_times(cli, tmp_path):
    flags = "--teams 14 --start 19:00 --finish 22:30 --minutes-per-board 7 --break-minutes 20"
    assert "finish at about 22:08" in cli("design", flags).prose
    cli("design", flags, "-o", tmp_path / "m.json")
    said = cli("cards", tmp_path / "m.json", "--announcement").prose
    assert "19:00-20:24" in said and "20:44-22:08" in said


def test_a_break_that_is_given_is_counted_against_the_finish():
    evening = {"teams": 9, "rounds": 8, "boards_per_round": 3, "break_after": 4}
    evening |= {"start": "19:00", "finish": "22:00"}
    assert design(Request(**evening, break_minutes=0)).status == "found"
    assert design(Request(**evening, break_minutes=5), time_limit=2).status == "impossible"
    movement = design(Request(**evening)).movement
    limits = Limits(start="19:00", finish="22:00", break_minutes=5)
    assert not verify(movement, limits=limits).valid


@pytest.mark.parametrize(
    ("limits", "late"),
    [({"teams": 13, "rounds": 12}, 12), ({"teams": 9, "rounds": 8, "break_after": 4}, 10)],
)
def test_the_usual_pace_warns_and_never_refuses(limits, late):
    length = 24 // limits["rounds"]
    outcome = design(Request(**limits, boards_per_round=length, start="19:00", finish="22:00"))
    assert outcome.status == "found" and f"{late} minutes late" in outcome.warnings[0]


def test_a_replanned_evening_keeps_its_clock(tmp_path):
    movement = design(Request(pairs=18, start="19:30", minutes_per_board=6)).movement
    after = replan(movement, played=2, leave=["NS3"], workers=1).movement
    (tmp_path / "m.json").write_bytes(export(after, "json").content)
    assert read(tmp_path / "m.json")[0].clock == Clock(19 * 60 + 30, 6)


def test_a_format_that_has_no_clock_says_so():
    assert "start" in " ".join(export(named("thurner", 8, start="19:00"), "csv").notices)


def test_dealt_boards_need_no_round_0(cli, tmp_path):
    said = cli("design --teams 9 --pre-dealt").prose
    assert "round 0" not in said.lower() and "Put boards 4-6 on table 1" in said
    cli("design --teams 9 -o", tmp_path / "m.json")
    announce = cli("cards", tmp_path / "m.json", "--announcement --pre-dealt").prose
    assert "The boards come dealt" in announce and "shuffle" not in announce
