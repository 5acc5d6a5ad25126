"""The director says what really happened, and gets the plan that can be said in a sentence."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from builders import mitchell, seats, whist

from movesmith import InputError, Limits, Request, design, export, read, replan, verify, write
from movesmith.models.instructions.derive import derive
from movesmith.models.movement import numbers_at, timetable_of, with_changes
from movesmith.models.sections import join_sections


@cache
def designed(**request):
    return design(Request(**request), workers=1).movement


def plan(movement, played, *, limits=None, **mishap):
    limits = Limits(**limits or {})
    revision = replan(movement, played=played, **mishap, limits=limits, workers=1, time_limit=120)
    assert all(verify(each).valid for each in every_plan(revision))
    assert revision.costs and all("The cost is" in each for each in revision.trades)
    return revision


def every_plan(revision):
    return [revision.movement, *revision.alternatives]


def after(movement, number):
    return [each for each in movement.seatings if each.round > number]


def aloud(revision):
    return " ".join(export(revision).content.decode().partition("\n\n")[0].split())


@pytest.mark.parametrize("late", [0, 1, 2])
@pytest.mark.parametrize("pairs", [19, 20])
def test_a_missed_skip_is_called_now(pairs, late):
    old = designed(pairs=pairs, movement="skip-mitchell")
    revision = plan(old, 5 + late, missed_call=5)
    assert revision.changes[0].startswith("Stop play at" if late else "Stop, please")
    assert "EW skip a table" in aloud(revision) and "proved" not in aloud(revision).lower()
    assert after(revision.movement, 5 + late) == after(old, 5 + late)
    played = [each for each in revision.movement.seatings if each.round <= 5 + late]
    assert all(each.ew == (each.table - each.round) % 10 + 1 for each in played)
    assert any("cancel the second" in each for each in revision.scoring) == (late > 0)
    assert not revision.movement.amendment.new_cards
    assert (f"back on your cards for round {6 + late}" in aloud(revision)) == (late > 0)


@pytest.mark.parametrize(
    ("event", "missed"),
    [({"pairs": 20, "winners": 1}, 5), ({"pairs": 27, "winners": 1}, 11), ({"teams": 10}, 2)],
    ids=str,
)
def test_a_call_that_puts_the_room_back_on_its_cards_needs_no_new_ones(event, missed):
    old = designed(**event)
    new = plan(old, missed + 1, missed_call=missed).movement
    assert after(new, missed + 1) == after(old, missed + 1)
    assert not (new.amendment.new_cards or new.amendment.old_cards)


def test_a_room_that_has_moved_is_not_told_to_move_again(tmp_path):
    write(plan(designed(pairs=20), 5, missed_call=5).movement, tmp_path / "now.json")
    said = export(read(tmp_path / "now.json")[0], "announcement").content.decode()
    said = " ".join(said.split())
    assert "EW skip a table now" in said and "as usual" not in said and "was not made" not in said


def test_a_missed_arrow_switch_is_made_at_once_or_else_the_results_stand():
    old = designed(pairs=18, winners=1)
    assert "arrow-switch at every table" in aloud(plan(old, 8, missed_call=8))
    unswitched = plan(old, 9, missed_call=8).movement.in_round(9)
    assert [(s.ew, s.ns) for s in unswitched] == [(s.ns, s.ew) for s in old.in_round(9)]


def test_teams_who_miss_an_odd_move_of_the_boards_are_told_to_make_it():
    whole = whist(9)
    kept = (
        replace(s, round=s.round - 2 if s.round > 5 else s.round)
        for s in whole.seatings
        if s.round not in (4, 5)
    )
    old = replace(whole, seatings=tuple(kept))
    revision = plan(old, 3, missed_call=3)
    assert revision.movement.seatings == old.seatings
    assert "EW go down 4 tables from where" in aloud(revision)
    assert "pass the boards that you now have down 2 tables" in aloud(revision)
    played_on = plan(old, 4, missed_call=3).movement
    assert [replace(s, void=False) for s in played_on.in_round(4)] == list(whole.in_round(4))


def test_matches_that_a_mistake_left_open_at_a_past_break_are_still_finished():
    whole = whist(5)
    order = {1: 1, 4: 2, 2: 3, 3: 4}  # so that every match is complete after two rounds
    seatings = tuple(replace(each, round=order[each.round]) for each in whole.seatings)
    old = replace(whole, seatings=seatings, breaks=(2,))
    wrong = {(1, s.table): (s.first_board, s.last_board) for s in old.in_round(3)}
    sat = {(1, s.table): numbers_at(s) for s in old.in_round(3)}
    new = plan(old, 2, sat=sat, played_boards=wrong).movement
    assert new.breaks == () and after(new, 2)


def test_no_round_is_left_in_which_everybody_sits_out():
    old = whist(5)
    wrong = {(1, s.table): (s.first_board, s.last_board) for s in old.in_round(2)}
    sat = {(1, s.table): numbers_at(s) for s in old.in_round(2)}
    new = replan(old, played=1, sat=sat, played_boards=wrong, time_limit=0.001).movement
    assert {each.round for each in new.seatings} == set(range(1, new.rounds + 1))


def test_a_call_can_be_missed_in_one_section_alone():
    event = join_sections([designed(pairs=20)] * 2, 1)
    changed = set(plan(event, 6, missed_call=(2, 5)).movement.seatings) - set(event.seatings)
    assert {(each.section, each.round) for each in changed} == {(2, 6)}


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        ({"missed_call": 2}, "The odd calls come after round 5"),
        ({"missed_call": 5}, "still to come"),
        ({"missed_call": "five"}, "must be a round"),
        ({"sat": {(4, 1): (1, 2)}}, "not a table in play in rounds 1-3"),
        ({"sat": {(2, 1): (1, 40)}}, "there is no EW 40"),
        ({"sat": {(2, 1): (1, 2, 3, 4)}}, "the numbers of NS and EW"),
        ({"sat": {(2, 1): (1, 4), (2, 2): (2, 4)}}, "gives EW 4 two seats in round 2"),
        ({"sat": ["2:1:1:4"]}, "sat must be like"),
        ({"now": "soon"}, "--now must be a time"),
        ({"now": "22:40", "limits": Limits(finish="22:30")}, "leaves no time"),
        ({"now": "18:00", "limits": Limits(start="19:00")}, "before play started"),
    ],
)
def test_what_cannot_have_happened_is_refused(mishap, words):
    with pytest.raises(InputError, match=words):
        replan(designed(pairs=20), played=3, **mishap)


def test_a_wrong_seat_stands_and_only_what_it_spoils_is_altered():
    old = mitchell(7)
    revision = plan(old, 3, sat={(3, 2): (2, 1)})
    new = revision.movement
    assert [numbers_at(each) for each in new.in_round(3)[1:3]] == [(2, 1), (3, 7)]
    assert any("table 3 is taken to have had EW 7" in each for each in revision.changes)
    altered = set(after(old, 3)) - set(new.seatings)
    assert {(each.round, each.table) for each in altered} == {(4, 3), (6, 6), (7, 6)}
    assert "For round 4, EW 1 go to table 4" in aloud(revision)


def test_pairs_who_changed_places_in_the_first_round_keep_them():
    revision = plan(mitchell(5), 1, sat={(1, 2): (2, 3), (1, 3): (3, 2)})
    exchanged = [replace(s, ew={2: 3, 3: 2}.get(s.ew, s.ew)) for s in mitchell(5).seatings]
    assert list(revision.movement.seatings) == exchanged


def test_players_and_the_pairs_of_an_eight_are_named_by_seat():
    old = designed(players=8)
    north, south, east, west = numbers_at(old.in_round(1)[0])
    new = plan(old, 1, sat={(1, 1): (south, north, east, west)}).movement
    assert numbers_at(new.in_round(1)[0]) == (south, north, east, west)
    old = designed(teams=3, team_size=8)
    due = old.in_round(1)[0]
    other = next(s for s in old.in_round(1)[1:] if s.ew == due.ew)
    sat = {(1, 1): (10 * due.ns + due.ns_pair, 10 * due.ew + other.ew_pair)}
    assert plan(old, 1, sat=sat).movement.in_round(1)[0].ew_pair == other.ew_pair


@pytest.mark.parametrize(("now", "boards"), [("19:45", 26), ("8:40", 18), ("21:30", 12)])
def test_the_rest_is_fitted_between_now_and_the_saved_finish(now, boards):
    eleven = replace(mitchell(13), seatings=mitchell(13).seatings[: 11 * 13])
    old = plan(eleven, 0, limits={"start": "19:00", "finish": "22:30"}).movement
    new = plan(old, 3, now=now).movement
    assert sum(verify(new).facts.boards_per_round) == boards
    slots = timetable_of(new)
    assert slots[3].times.startswith(now.replace("8:", "20:")) and slots[-1].end <= 22 * 60 + 30


def test_with_no_finish_the_time_now_only_says_when_play_ends():
    revision = plan(mitchell(5), 3, now="20:00")
    assert "Round 4 starts at 20:00, and we should finish at about 20:32" in aloud(revision)


def test_the_command_takes_all_three(cli, tmp_path):
    write(designed(pairs=20), file := tmp_path / "tonight.json")
    ran = cli("replan", file, "--played 5 --missed-call 5 --now 21:00 --finish 22:10")
    assert ran.code == 0 and "EW skip a table now" in ran.prose and "Play 2 boards" in ran.prose
    assert "in the place of EW 2" in cli("replan", file, "--played 1 --sat 1:2:2:3").prose
    assert "ROUND:TABLE:NS:EW" in cli("replan", file, "--played 1 --sat 1:2:2").err


@pytest.mark.parametrize(("pairs", "leaver"), [(15, "EW3"), (19, "EW2"), (16, "NS4")])
def test_a_leaver_changes_neither_the_calls_nor_the_stands(pairs, leaver):
    old = designed(pairs=pairs)
    before, now = (
        derive(old),
        derive(replan(old, played=2, leave=[leaver], time_limit=0.01).movement),
    )
    assert (now.usual_people, now.usual_boards) == (before.usual_people, before.usual_boards)
    assert [s[:3] for s in now.set_out.stands] == [s[:3] for s in before.set_out.stands]


def test_before_play_a_new_turnout_has_its_usual_movement():
    new = plan(designed(teams=9), 0, join=1).movement
    assert seats(new) == seats(designed(teams=10))


def test_a_fresh_start_keeps_the_names_the_limits_and_the_wishes():
    old = designed(teams=8, max_boards=28, stay=("8@1",))
    named = tuple(replace(each, name=f"Club {each.number}") for each in old.entrants)
    revision = plan(with_changes(old, entrants=named), 0, leave=[3])
    new = revision.movement
    assert [each.name[-1] for each in new.entrants] == list("1284567")
    assert new.limits == Limits(max_boards=28, stay=("3@1",))
    assert "Team 8 (Club 8) are now team 3" in aloud(revision)


def test_a_match_on_two_different_sets_is_void_in_both_halves_of_every_plan():
    old = designed(teams=4, head_to_head=True)
    later = old.in_round(3)[0]
    revision = plan(old, 1, played_boards={(1, 1): (later.first_board, later.last_board)})
    teams = set(numbers_at(old.in_round(1)[0]))
    for each in every_plan(revision):
        assert [set(numbers_at(s)) for s in each.seatings if s.void] == [teams, teams]
    assert not any("Enter the results" in each for each in revision.scoring)


def test_a_misplaced_stand_can_be_mended_with_two_rematches():
    revision = plan(read(Path(__file__).with_name("misplaced-stand.csv"))[0], 3)
    meetings = [[numbers_at(s) for s in each.seatings] for each in every_plan(revision)]
    rematches = [(len(each), len(each) - len(set(each))) for each in meetings]
    assert rematches[0] == (34, 0) and rematches[-1] == (36, 2)


@pytest.mark.parametrize("old", [designed(pairs=16), designed(teams=4, head_to_head=True)])
def test_tables_never_share_one_board(old):
    for each in every_plan(plan(old, 1, limits={"boards_per_round": 1})):
        alone = [(s.round, s.first_board, s.copy) for s in after(each, 1) if len(s.boards) == 1]
        assert len(alone) == len(set(alone))
        assert sum(len(s.boards) for s in each.seatings) < sum(len(s.boards) for s in old.seatings)


def test_boards_that_only_two_tables_play_are_pointed_out_to_the_scorer():
    revision = plan(designed(pairs=18), 3, played_boards={(3, 5): (1, 3)})
    assert any(each.startswith("Only two tables play boards 28-30") for each in revision.scoring)


def test_stationary_pairs_meet_in_added_rounds_and_fewer_rounds_are_suggested():
    old = designed(pairs=14, max_boards=27, apart=("1,2",), stay=("3@2",))
    refusal = replan(old, played=7, limits=Limits(rounds=10), workers=1, time_limit=120)
    assert "No further round was found" in refusal.reason  # as one set would serve only two tables
    more = Limits(rounds=11, max_boards=30)
    refusal = replan(old, played=7, limits=more, workers=1, time_limit=120)
    assert "give --rounds 10" in refusal.reason
    new = plan(old, 7, limits={"rounds": 10, "max_boards": 36}).movement
    assert len(after(new, 8)) == 14 and set(old.seatings) < set(new.seatings)


def test_the_plan_and_its_announcement_give_one_finish():
    movement = design(Request(pairs=20, start="19:00", finish="22:30")).movement
    revision = replan(movement, played=7, leave=["EW4"], now="22:00")
    speech = " ".join(export(revision, "announcement").content.decode().split())
    finishes = re.findall(r"finish at about (\d+:\d+)", speech)
    assert len(finishes) == 2 and len(set(finishes)) == 1


def test_nobody_is_told_to_sit_out_when_a_leavers_opponents_play_each_other():
    movement = design(Request(teams=9, rounds=7, odd_team="triangle")).movement
    said = aloud(replan(movement, played=6, leave=[3]))
    assert "play each other" in said and "sits out" not in said


def test_a_table_that_was_to_be_idle_is_refused_with_the_true_reason():
    movement = design(Request(pairs=14, away="EW3@1")).movement
    with pytest.raises(InputError, match="nobody was due to play at table 3 in round 1"):
        replan(movement, played=1, sat={(1, 3): (3, 3)})


def test_a_pair_who_sit_out_the_last_round_have_not_left(tmp_path):
    plan = replan(design(Request(pairs=18)).movement, played=8, leave=["EW4"]).movement
    write(plan, tmp_path / "plan.json")
    (saved,) = read(tmp_path / "plan.json")
    assert verify(plan).facts.entrants == verify(saved).facts.entrants == 17
    (resting,) = (each for each in saved.entrants if each.sits_out_the_rest)
    assert "have not left" in export(saved, "csv").notices[0]
    without_them = replan(saved, played=8, leave=[f"NS{resting.number}"]).movement
    assert verify(without_them).facts.entrants == 16


def test_teams_who_changed_tables_are_reseated_rather_than_lose_eight_seatings():
    old = whist(7)
    one, other = old.in_round(1)[:2]
    sat = {(1, one.table): (one.ns, other.ew), (1, other.table): (other.ns, one.ew)}
    assert len(plan(old, 1, sat=sat).movement.seatings) > len(old.seatings) - 8
