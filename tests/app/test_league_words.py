"""A league, or one session of any event, is told in words that are true of it."""

import re
from functools import cache

import pytest
from packs import page_texts
from visiting import words

import movesmith
from movesmith._files import export
from movesmith._text.fixture_list import fixture_list


@cache
def designed(**asked):
    return movesmith.design(movesmith.Request(**asked), workers=1).movement


def league():
    return designed(teams=5, sessions=5, head_to_head=True)


@cache
def after_team_2_left():
    return movesmith.replan(league(), session=2, played=0, leave=[2], workers=1)


def prose(answer, format="text", **options):
    return " ".join(export(answer, format, **options).content.decode().split())


def test_the_fixtures_keep_their_byes_when_a_team_leaves():
    event = after_team_2_left().movement
    for each in fixture_list(event).rounds:
        teams = {1, 2, 3, 4, 5} if each.session == 1 else {1, 3, 4, 5}
        playing = {s.ns for s in event.in_round(each.session)}
        assert {int(who.number) for who in each.resting} == teams - playing
    assert "There is a bye for teams 3 and 4 in session 3," in prose(event)


def test_the_sheet_for_one_session_claims_nothing_of_the_season(tmp_path):
    movesmith.write_pack(league(), tmp_path / "night.pdf", session=2, parts=["sheet"])
    sheet = " ".join(page_texts(tmp_path / "night.pdf")[0].split())
    assert "There is a bye for team 2 in this session." in sheet
    assert "each team meets 1 opponent" in sheet
    assert "Boards 24 played by each pair" in sheet
    assert "never" not in sheet


def test_a_pair_are_stationary_only_for_the_session_that_is_shown():
    said = prose(designed(pairs=16, sessions=2), session=2)
    assert "Stationary In this session, " in said
    assert "Opponents In this session, " in said
    assert "cannot move" not in said
    assert "never meet:" not in said


def test_ebuscore_has_the_numbers_of_the_fixtures(tmp_path):
    for event in league(), after_team_2_left().movement:
        for session in range(1, 6):
            path = tmp_path / "entry.txt"
            notices = movesmith.write(event, path, format="ebuscore", session=session)
            assert not any("consecutive" in each for each in notices)
            (read,) = movesmith.read(path)
            seats = [(s.table, s.ns, s.ew) for s in read.seatings]
            assert seats == [(s.table, s.ns, s.ew) for s in event.in_round(session)]
            rows = [line.split(",") for line in path.read_text("ascii").split("\n")[3:] if line]
            assert sorted(int(row[0]) for row in rows) == list(range(1, len(rows) + 1))


def test_a_swiss_draw_says_how_many_copies_it_needs(cli):
    asked = "--rounds", "4", "--boards-per-round", "7"
    assert "This draw needs 3 copies of boards 1-7." in cli("swiss", "--teams", "7", *asked).prose
    pairs = cli("swiss", "--pairs", "9", *asked).prose
    assert "If you have fewer copies, it can be drawn again for as few as 1 copy" in pairs


def test_boards_that_stay_are_said_to_stay(tmp_path):
    # The boards go down one table, but for those at table 2.
    sets = [(1, 2, 3, 4, 5, 6), (3, 2, 4, 5, 6, 1)]
    rows = ["round,table,ns,ew,boards"]
    for number, on_tables in enumerate(sets, 1):
        for table, each in enumerate(on_tables, 1):
            ns, ew = (table, table + 6) if number == 1 else (table % 6 + 1, (table + 2) % 6 + 7)
            rows.append(f"{number},{table},{ns},{ew},{2 * each - 1}-{2 * each}")
    (tmp_path / "m.csv").write_text("\n".join(rows), "utf-8")
    (movement,) = movesmith.read(tmp_path / "m.csv")
    assert "the boards at table 2 stay there" in prose(movement, "calls")
    movesmith.write(movement, tmp_path / "calls.txt", format="calls")
    assert movesmith.read(tmp_path / "calls.txt")[0].seatings == movement.seatings


def test_both_wordings_of_the_boards_kept_aside_are_read(tmp_path):
    howell = designed(pairs=4)
    said = prose(howell, "calls")
    assert "dealt too, to be kept aside until needed." in said
    new = export(howell, "calls").content.decode()
    old = new.replace("to be kept aside until needed", "and aside until they are needed")
    assert old != new
    for text in new, old:
        (tmp_path / "calls.txt").write_text(text, "utf-8")
        assert movesmith.read(tmp_path / "calls.txt")[0].seatings == howell.seatings


def test_the_files_screen_says_which_file_renumbers_the_teams(visitor):
    visitor.get("/?teams=5&sessions=5")
    said = words(visitor.get("/files?session=2"))
    assert "ASC needs consecutive numbers from 1, so teams 3-5 are written as teams 2-4." in said
    assert "EBUScore needs" not in said


def test_a_league_is_re_planned_in_sessions_and_byes():
    through_the_event = movesmith.replan(league(), played=1, leave=[2], workers=1)
    for plan in after_team_2_left(), through_the_event:
        assert plan.scoring == ("Mark team 2 as missing from session 2.",)
        said = " ".join([*plan.changes, *plan.costs])
        assert "There is a bye for team 3 and team 4 in session 3;" in said
        assert "We have 4 sessions to play, with 6 byes." in said
        assert "There are 6 byes still to come." in said
        assert "round" not in said.lower() and "sit" not in said
        assert "Last session 1 2 3 4 5" in prose(plan)


def test_a_round_of_another_session_is_named_with_its_session():
    event = designed(pairs=8, sessions=2)
    plan = movesmith.replan(event, played=2, leave=[7], workers=1)
    assert plan.scoring[0] == "Mark pair 7 as missing from round 3 of session 1."
    (sitting_out,) = (each for each in plan.changes if "sit out in" in each)
    assert "of session 2" in sitting_out
    longest = max(each.round for each in event.seatings if each.session == 1)
    assert max(map(int, re.findall(r"round (\d+)", sitting_out))) <= longest


def test_a_session_names_its_byes_after_a_re_plan():
    sheet = prose(after_team_2_left().movement, session=3)
    assert "There is a bye for teams 3 and 4 in this session." in sheet
    assert not re.search(r"Session \d round", prose(after_team_2_left().movement))


@pytest.mark.parametrize(("teams", "played"), [(5, 1), (5, 2), (6, 1), (6, 2)])
def test_a_team_has_no_bye_before_it_joins(teams, played):
    old = designed(teams=teams, sessions=5, head_to_head=True)
    new = movesmith.replan(old, played=played, join=1, workers=1, time_limit=1).movement
    before, after = ([each.resting for each in fixture_list(e).rounds] for e in (old, new))
    assert after[:played] == before[:played]
    if teams % 2:  # The newcomers play whoever would have had the bye.
        assert not any(after[played:])
