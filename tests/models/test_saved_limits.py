"""A movement keeps the limits that it was designed for, unless an option says otherwise."""

from dataclasses import replace

import pypdfium2
import pytest
from builders import mitchell, whist
from visiting import words

from movesmith import InputError, Limits, Request, design, export, read, replan, verify, write


def faults(movement, **limits):
    return [each.message for each in verify(movement, limits=Limits(**limits)).faults]


def test_a_saved_limit_is_checked_until_another_is_given():
    movement = replace(mitchell(), limits=Limits(max_boards=8))
    assert "the box does not hold boards 9-10 (--max-boards 8)" in faults(movement)[0]
    assert not faults(movement, max_boards=10)


def test_wishes_are_added_to_those_that_were_saved():
    movement = replace(whist(), limits=Limits(apart="1,2"))
    assert {each[-13:] for each in faults(movement, apart="3,4")} == {
        "--apart 1,2).",
        "--apart 3,4).",
    }


@pytest.mark.parametrize(
    ("saved", "given"),
    [
        ({"apart": "1,2"}, {"meet": "2,1"}),
        ({"stay": "1@2"}, {"stay": "1@1"}),
        ({"stay": "1@2"}, {"stay": "2@2"}),
        ({"boards": 20}, {"start": "19:00", "finish": "22:00"}),
    ],
)
def test_an_option_sets_aside_what_it_contradicts(saved, given):
    movement = replace(whist(), limits=Limits(**saved))
    assert faults(movement) and not faults(movement, **given)


def test_the_finish_is_saved_and_held_against_a_later_start():
    movement = design(Request(pairs=18, start="7:00", finish="10:30pm")).movement
    assert (movement.clock.start, movement.clock.finish) == (19 * 60, 22 * 60 + 30)
    assert not faults(movement)
    assert "there is time for 20" in faults(movement, start="20:00")[0]


@pytest.mark.parametrize(
    ("start", "finish"), [("19:00", "21:30"), ("19:00", "9:30"), ("7:00", "21:30")]
)
def test_a_finish_counts_from_the_saved_start(start, finish):
    movement = design(Request(pairs=18, start=start)).movement
    assert "has 27 boards, and there is time for 20" in faults(movement, finish=finish)[0]
    assert not faults(movement, finish="23:00")
    (notice,) = export(movement, "announcement", finish=finish).notices
    assert "53 minutes after the finish" in notice
    plan = replan(movement, played=2, limits=Limits(finish=finish), workers=1).movement
    assert verify(plan).facts.boards_played == 20


def test_a_finish_needs_a_start_from_somewhere():
    for attempt in (
        lambda: Request(pairs=18, finish="21:30"),
        lambda: verify(mitchell(), limits=Limits(finish="21:30")),
        lambda: replan(mitchell(), played=1, limits=Limits(finish="21:30")),
        lambda: export(mitchell(), "announcement", finish="21:30"),
    ):
        with pytest.raises(InputError, match="needs to know when play starts: add --start"):
            attempt()
    movement = design(Request(pairs=18, start="19:00")).movement
    with pytest.raises(InputError, match="after the saved start at 19:00"):
        verify(movement, limits=Limits(finish="18:30"))


def test_the_page_counts_a_finish_from_the_saved_start(visitor):
    content = export(design(Request(pairs=18, start="19:00")).movement, "json").content
    assert "there is time for 20" in words(visitor.check(content, "a.json", finish="21:30"))
    assert "Valid" in words(visitor.check(content, "a.json", finish="23:00"))


def test_distances_belong_to_the_room_that_they_were_measured_in():
    movement = design(Request(pairs=14, room="circle", max_walk=1)).movement
    kept = "nothing and nobody goes further than the room's limits allow"
    assert kept in verify(movement).checked
    assert kept in verify(movement, limits=Limits(room="circle")).checked
    assert kept not in verify(movement, limits=Limits(room="line")).checked


def test_the_path_of_a_room_file_is_not_saved(saved):
    room = saved("table,x,y\n1,0,0\n2,1,0\n3,2,0\n", "secret-room.csv")
    movement = design(Request(teams=3, room=room, max_walk=2)).movement
    assert b"secret" not in export(movement, "json").content


def test_one_session_keeps_only_the_limits_that_are_its_own(cli, tmp_path):
    event, second = tmp_path / "event.json", tmp_path / "second.json"
    cli("design --teams 5 --meetings 2 --sessions 2 --rounds 8 --max-boards 30 -o", event)
    assert cli("convert", event, "--session 2 -o", second).code == 0
    assert read(second)[0].limits == Limits(max_boards=30)


def test_a_format_that_cannot_hold_the_limits_says_so(tmp_path):
    movement = replace(whist(), limits=Limits(max_boards=24, meet="1,2"))
    (notice,) = write(movement, tmp_path / "whist.csv")
    assert "the limits that it was designed for (a box of 24 boards and 1 wish)" in notice


def test_no_pack_is_made_of_a_movement_that_breaks_its_saved_limits():
    with pytest.raises(InputError, match="--max-boards 8"):
        export(replace(mitchell(), limits=Limits(max_boards=8)), "announcement")


def test_the_pack_says_when_its_timetable_misses_the_saved_finish():
    movement = design(Request(pairs=18, start="19:00", finish="22:30")).movement
    assert export(movement, "announcement").notices == []
    (notice,) = export(movement, "announcement", start="19:30").notices
    assert "ends at 22:53, 23 minutes after the finish at 22:30" in notice


def test_the_director_is_told_who_must_stay_and_is_not_offered_their_seat():
    def sheet(**wishes):
        movement = design(Request(pairs=14, **wishes)).movement
        pdf = pypdfium2.PdfDocument(export(movement, "pdf", parts=["sheet"]).content)
        return " ".join(pdf[0].get_textpage().get_text_range().split())

    assert "be NS 1 and stay" in sheet()
    with_a_wish = sheet(stay="NS1@1")
    assert "be NS 2 and stay" in with_a_wish and "NS 1 staying at table 1" in with_a_wish


def test_boards_beyond_the_box_in_a_round_played_do_not_excuse_those_to_come():
    report = verify(replace(mitchell(5), history=2, limits=Limits(max_boards=8)))
    assert [(each.round, each.boards) for each in report.faults] == [(3, (9, 10))]


def test_a_saved_wish_that_names_nobody_is_refused():
    with pytest.raises(InputError, match="NS99 is nobody"):
        verify(replace(mitchell(5), limits=Limits(stay=("NS99@2",))))
