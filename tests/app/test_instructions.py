"""The printed instructions, followed word for word, must give the schedule."""

import pytest
from playing import assert_calls_give_the_schedule
from sample_events import KINDS, sample

from movesmith import export


def announcement(name, **options):
    return " ".join(export(sample(name), "announcement", **options).content.decode().split())


@pytest.mark.parametrize("name", KINDS)
def test_a_room_that_obeys_the_calls_plays_the_schedule(name):
    assert_calls_give_the_schedule(sample(name))


def test_a_share_and_relay_mitchell_is_one_call(cli):
    said = cli("design --pairs 16").prose
    assert "After rounds 1-7: EW up 1 table, boards down 1 table, by way of the stand." in said
    assert "To share, the table with the lower number plays the boards in order" in said


def test_no_switch_is_called_on_top_of_the_cards():
    said = announcement("Howell with switches")
    assert "After every round: pairs move as the cards say, boards down 1 table" in said
    assert "arrow-switched" not in said and "cards already allow for every arrow-switch" in said


def test_a_switch_that_is_called_says_who_sit_which_way():
    said = announcement("switched rover")
    assert "After round 7: moving pairs up 1 table, boards down 1 table." in said
    assert "stationary pairs sit EW, and moving pairs sit NS." in said


def test_plain_moves_before_a_triangle_are_called_as_steps(cli):
    said = cli("design --teams 9 --rounds 7 --odd-team triangle").prose
    assert "After round 3: EW down 2 tables, boards down 1 table." in said
    assert "Tables 3, 6 and 9 play a triangle, in two parts. Half way through the round," in said


def test_boards_that_are_collected_at_a_break_are_not_to_be_left():
    said = announcement("Stagger")
    assert "we have a score break: return to your own table and compare scores. After" in said
    assert "I will collect the boards" in said and "not move the boards" not in said


def test_the_announcement_says_when_play_should_finish():
    assert "We should finish at about 22:15." in announcement("share and relay", start="19:15")
    assert "We should finish in about 3 hours." in announcement("share and relay")


def test_after_a_replan_the_usual_move_is_called_by_that_name():
    said = announcement("a pair leave")
    assert "For round 3, make the usual move." in said and "Pass the boards on as usual." in said


def test_every_third_board_is_removed_up_to_the_last(cli):
    ran = cli("design --teams 12 --rounds 10 --boards-per-round 3,2 --break-after 4")
    assert "Do not move the boards yet. After the break" in ran.prose
    assert "Remove boards 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33 and 36." in ran.prose


def test_a_thurner_is_one_rule(cli):
    said = cli("design --teams 12 --movement thurner").prose
    assert "After rounds 1-10: EW up 1 table within tables 1-11" in said
    assert "play EW at table 12 instead, and share the rover's boards." in said


def test_a_rover_is_a_route_and_takes_no_table(cli):
    said = cli("design --pairs 19 --movement mitchell --winners 1 --rounds 8").prose
    assert "The rover's route" in said and "half table" not in said


def test_boards_that_join_after_the_break_are_dealt_and_added(cli):
    ran = cli("design --teams 5 --rounds 4 --boards-per-round 2,3 --break-after 2")
    assert "Have boards 3, 6, 9, 12 and 15 dealt too" in ran.prose
    assert "Add boards 3, 6, 9, 12 and 15" in ran.prose


def test_two_copies_move_round_the_room_by_the_usual_call(cli):
    ran = cli("design --teams 12 --movement stagger --copies 2")
    assert "After rounds 6-10: EW down 2 tables, boards down 1 table." in ran.prose
    assert "share boards all evening" not in ran.prose
