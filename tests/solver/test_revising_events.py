"""Every kind of event is repaired and re-planned, and the result can be saved, read and printed."""

from dataclasses import replace
from functools import cache

import pytest
from builders import mitchell, whist

from movesmith import Limits, Request, design, export, read_entries, repair, replan, verify
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith._pack.typesetting import contents
from movesmith.models.movement import entrant_key, numbers_at, session_rounds
from movesmith.models.sections import join_sections
from movesmith.models.sessions import join_sessions, split_into_sessions

REQUESTS = {
    "pairs in sessions": {"pairs": 6, "sessions": 2},
    "teams in sessions": {"teams": 5, "sessions": 2},
    "eights": {"teams": 3, "team_size": 8},
    "triangle": {"teams": 7, "rounds": 3, "head_to_head": True, "odd_team": "triangle"},
    "bye": {"teams": 5, "head_to_head": True, "odd_team": "bye"},
    "head to head": {"teams": 4, "head_to_head": True},
    "barometer": {"pairs": 6, "barometer": True},
    "rematches": {"pairs": 4, "meetings": 2},
    "pivot": {"teams": 3, "pivot": True},
    "individual": {"players": 9},
}
KINDS = [*REQUESTS, "individual in sections and sessions"]


@cache
def event(kind):
    if kind in REQUESTS:
        return design(Request(**REQUESTS[kind]), workers=1).movement
    session = join_sections([design(Request(players=8)).movement] * 2, 1)
    return join_sessions([session, session])


def printed_cards(movement, **options):
    pack = contents(*pack_sessions(movement, PackOptions(**options)))
    return [card for pile in pack["cards"] for card in pile["cards"]]


def assert_is_usable(revision):
    """It passes a plain `verify` once saved and read, and its text and cards can be made."""
    assert revision.status == "found", revision.reason
    assert export(revision).content
    movement = read_entries("new.json", content=export(revision, "json").content)[0].movement
    assert movement == revision.movement and verify(movement).valid
    if new_cards := movement.amendment.new_cards:
        assert len(printed_cards(movement, only_changed=True)) == len(new_cards)


def plan(movement, played, leave=(), join=0, played_boards=None, **limits):
    mishap = {"played": played, "leave": leave, "join": join, "played_boards": played_boards}
    revision = replan(movement, **mishap, limits=Limits(**limits), workers=1, time_limit=120)
    assert_is_usable(revision)
    new = revision.movement
    assert (new.event.barometer, new.event.head_to_head) == (
        movement.event.barometer,
        movement.event.head_to_head,
    )
    return revision


def to_come(movement):
    return [each for each in movement.seatings if each.round > movement.history]


def said(revision):
    return " ".join(revision.changes)


@pytest.mark.parametrize("kind", KINDS)
def test_with_nothing_wrong_nothing_changes(kind):
    revision = plan(event(kind), 1)
    assert revision.movement.seatings == event(kind).seatings
    assert revision.optimality == "Nothing needs changing." and revision.new_cards == ()


@pytest.mark.parametrize("kind", KINDS)
def test_a_leaver_has_no_seat_in_any_later_round_or_session(kind):
    old = event(kind)
    leaver = old.entrants[-1]
    new = plan(old, 1, [entrant_key(old, leaver)]).movement
    seated = {(each.section, number) for each in to_come(new) for number in numbers_at(each)}
    assert seated == {(each.section, each.number) for each in old.entrants[:-1]}
    for session in split_into_sessions(new)[1:]:
        assert leaver not in session.entrants


@pytest.mark.parametrize("kind", KINDS)
def test_a_newcomer_takes_a_leavers_place_before_play(kind):
    old = event(kind)
    revision = plan(old, 0, [entrant_key(old, old.entrants[0])], join=1)
    assert "the place of" in said(revision)
    assert len(revision.movement.seatings) == len(old.seatings)


@pytest.mark.parametrize("kind", KINDS)
def test_the_rounds_to_come_are_shortened(kind):
    old = event(kind)
    new = plan(old, 0, boards_per_round=2).movement
    length = 4 if kind == "head to head" else 2  # where four tables share one set
    assert set(verify(new).facts.boards_per_round) == {length}
    assert [numbers_at(each) for each in new.seatings] == [numbers_at(s) for s in old.seatings]


@pytest.mark.parametrize("kind", KINDS)
def test_nobody_plays_again_the_boards_that_they_played_by_mistake(kind):
    old = event(kind)
    table = old.in_round(1)[0]
    early = next(s for s in old.in_round(2) if s.boards != table.boards and not s.part)
    mistake = {(1, 1, table.table): (early.first_board, early.last_board)}
    report = verify(plan(old, 1, played_boards=mistake).movement)
    assert "replay" not in {each.rule for each in report.warnings}


@pytest.mark.parametrize("field", ["ns", "boards"])
@pytest.mark.parametrize("kind", KINDS)
def test_one_wrong_entry_in_the_last_round_is_put_right(kind, field):
    right = event(kind)
    *others, last = right.seatings
    if field == "ns":
        beside = next(each for each in reversed(others) if each.ns != last.ns)
        slip = replace(last, ns=beside.ns)
    else:
        earlier = (s for s in reversed(others) if s.round < last.round and last.ns in numbers_at(s))
        first = next(earlier).first_board
        slip = last.on_boards(range(first, first + len(last.boards)))
    revision = repair(replace(right, seatings=(*others, slip)), workers=1, time_limit=120)
    assert_is_usable(revision)
    assert len(revision.changes) == 1 and revision.optimality.startswith("Proved smallest")
    assert revision.movement.seatings == right.seatings or revision.equally_small


def test_a_wrong_member_of_a_team_of_eight_is_put_right():
    right = event("eights")
    first, *others = right.seatings
    wrong = replace(right, seatings=(replace(first, ew_pair=4), *others))
    revision = repair(wrong, workers=1, time_limit=120)
    assert len(revision.changes) == 1 and "'s pair 4" in revision.changes[0]
    assert verify(revision.movement).valid


@pytest.mark.parametrize("kind", ["eights", "triangle"])
def test_a_missing_table_is_added(kind):
    right = event(kind)
    missing = max(right.seatings, key=lambda each: each.part)
    wrong = replace(right, seatings=tuple(each for each in right.seatings if each != missing))
    assert repair(wrong, workers=1, time_limit=120).movement.seatings == right.seatings


def test_a_wrong_call_is_mended_in_its_own_section_and_session():
    right = replace(join_sessions([join_sections([mitchell(5)] * 2, 1)] * 2), meetings=2)
    wrong = [
        replace(s, ew=s.ew % 5 + 1) if (s.section, s.session) == (2, 2) and s.round > 8 else s
        for s in right.seatings
    ]
    revision = repair(replace(right, seatings=tuple(wrong)))
    assert revision.changes == (
        "Section 2: EW go up 1 table after round 3 of session 2, and do not stay.",
    )
    assert {(each.section, each.session) for each in revision.movement.amendment.new_cards} == {
        (2, 2)
    }


def test_the_two_teams_left_of_a_triangle_play_a_whole_match():
    old = event("triangle")
    leaver, *others = sorted({each.ns for each in old.in_round(3) if each.part})
    revision = plan(old, 2, [leaver])
    match = [each for each in to_come(revision.movement) if each.ns in others]
    assert [(each.part, len(each.boards)) for each in match] == [(0, 6), (0, 6)]
    assert "Round 3 has no triangle" in said(revision) and "with no sit-out" in said(revision)


def test_a_team_of_eight_that_leaves_voids_its_open_matches_at_both_tables():
    new = plan(event("eights"), 1, [3]).movement
    assert [each.void for each in new.in_round(1)].count(True) == 4 and len(to_come(new)) == 2


def test_a_team_that_joins_a_head_to_head_event_is_given_matches():
    new = plan(event("head to head"), 1, join=1).movement
    assert any(each.ns == 5 for each in to_come(new))


def test_a_barometer_changes_its_boards_for_the_whole_room():
    revision = plan(event("barometer"), 1, played_boards={(1, 1): (6, 10)})
    assert "In round 2 every table plays boards 26-30, not boards 6-10." in revision.changes


def test_a_finish_is_met_in_each_session_and_the_rounds_are_numbered_on():
    old = replace(join_sessions([mitchell(5)] * 2), meetings=2)
    revision = plan(old, 2, start="19:00", finish="20:00")
    assert list(session_rounds(revision.movement).values()) == [range(1, 5), range(5, 9)]
    assert "Session 1 has 4 rounds, not 5." in revision.changes and revision.new_cards == ()


def test_a_finish_is_not_held_against_a_session_that_is_over():
    old = replace(join_sessions([mitchell(5)] * 2), meetings=2)
    new = plan(old, 5, start="19:00", finish="20:00").movement
    assert list(session_rounds(new).values()) == [range(1, 6), range(6, 10)]


def test_no_plan_is_offered_that_leaves_out_a_whole_session():
    # The first session's matches take two rounds, and there is time for one.
    old = replace(join_sessions([whist(3), whist(3, size=1)]), meetings=2)
    revision = replan(old, played=0, limits=Limits(start="19:00", finish="19:20"), workers=1)
    assert all(list(session_rounds(each)) == [1, 2] for each in revision.alternatives)
    assert list(session_rounds(revision.movement)) == [1, 2]


def test_each_player_who_joins_is_given_a_seat():
    new = plan(event("individual"), 8, join=2).movement
    assert {10, 11} <= {number for each in to_come(new) for number in numbers_at(each)}


def test_a_session_that_is_over_is_not_printed_again():
    old = event("pairs in sessions")
    new = plan(old, session_rounds(old)[1][-1], [6]).movement
    assert {card["section"] for card in printed_cards(new)} == {"Session 2"}
    assert b"For session 1" not in export(new).content


def test_another_meeting_starts_the_rounds_again_on_new_boards():
    old = event("rematches")
    new = plan(old, 5, rounds=7, meetings=3).movement
    assert [numbers_at(s) for s in new.in_round(7)] == [numbers_at(s) for s in old.in_round(4)]
    assert {each.boards for each in new.in_round(7)} == {range(25, 29)}


def test_an_individual_that_is_running_early_plays_its_next_round():
    whole = design(Request(players=13)).movement
    short = replace(whole, seatings=tuple(each for each in whole.seatings if each.round < 13))
    assert plan(short, 11, rounds=13).movement.seatings == whole.seatings


def test_a_pivot_that_loses_a_round_still_ends_its_matches_at_each_break():
    old = design(Request(teams=5, pivot=True)).movement
    new = plan(old, 1, rounds=10).movement
    assert new.breaks == (4, 8) and not any(each.void for each in new.seatings)
