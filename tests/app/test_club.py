"""The club's settings, and the one state that an evening has."""

import io
from dataclasses import replace

import pypdfium2
import pytest
from builders import changed, encode, mitchell, seats
from visiting import boxes, evening_of, problem, words

import movesmith
from movesmith import Limits, Request, design, verify
from movesmith._web.apply_settings import apply_settings
from movesmith._web.movement_view import MovementView
from movesmith._web.plan_drawing import PlanDrawing, PlanOptions
from movesmith._web.saved_evening import room_as_settings
from movesmith.models.clock import Clock

CLUB = {"club": "Ashby BC", "entrants": "pairs", "winners": "1", "scorer": "ebuscore"}
CLUB |= {"max_boards": "32", "copies": "2", "start": "19:15", "minutes_per_board": "7"}
CLUB |= {"paper": "letter", "room": "line"}


def upload(content, name):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode()), name


def test_the_turnout_and_one_button_give_an_evening_as_the_club_has_it(visitor):
    visitor.post("/club", **CLUB)
    visitor.restart()
    page = visitor.design(turnout="14")
    assert "Winners: One" in words(page) and "File for EBUScore" in words(visitor.get("/files"))
    saved = visitor.saved()
    assert (saved["winners"], len(saved["entrants"]), saved["room"][6]["x"]) == (1, 14, 6)
    pack = pypdfium2.PdfDocument(visitor.press(page, "Print").data)
    text = pack[0].get_textpage().get_text_range()
    assert ("Ashby BC" in text, "19:15" in text, round(pack[0].get_width())) == (True, True, 612)
    teams = visitor.design(turnout="6", entrants="teams")
    assert teams.status_code == 200 and "Winners: One" not in words(teams)
    assert visitor.saved(visitor.design(turnout="12", entrants="pairs"))["winners"] == 1


def test_a_change_for_tonight_and_a_change_for_the_club_leave_each_other_alone(visitor):
    visitor.post("/club", **CLUB)
    visitor.design(turnout="14", start="20:00", copies="", room="")
    assert not visitor.saved().get("room") and visitor.state.club.settings() == CLUB
    visitor.post("/club", **CLUB | {"start": "13:00", "minutes_per_board": "9"})
    form = boxes(visitor.get("/"), "settings")
    assert (form["start"], form["copies"], form["minutes_per_board"]) == ("20:00", "", "9")


def test_a_change_for_the_club_leaves_last_weeks_evening_alone(visitor, days_pass):
    visitor.post("/club", **CLUB)
    address = f"/?evening={evening_of(visitor.design(turnout='10'))}"
    days_pass(7)
    visitor.post("/club", **CLUB | {"start": "13:00"})
    assert "We start at 19:15" in words(visitor.get(address))


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"start": "teatime"}, "“Start” must be a time"),
        ({"max_boards": "0"}, "“Boards in the box” must be a whole number"),
        ({"winners": "3"}, "“Winners” must be 1 or 2"),
        ({"scorer": "pdf"}, "“Scoring program” must be"),
        ({"club": "x" * 200}, "“Club” may have 120 characters"),
        ({"room_file": upload("table,x,y\n1,0,0\n3,1,0", "a.csv")}, "a.csv: it lacks table 2."),
    ],
)
def test_a_bad_setting_is_refused_and_the_rest_stays_in_the_form(visitor, wrong, said):
    page = visitor.post("/club", **CLUB | wrong)
    assert said in problem(page) and boxes(page, "club")["copies"] == "2"
    assert not visitor.state.club.settings()


def test_damaged_settings_are_told_and_set_aside_when_new_ones_are_saved(visitor):
    visitor.post("/club", **CLUB)
    (visitor.folder / "club.json").write_bytes(b"{")
    assert "settings are not in use" in words(page := visitor.design(turnout="5", entrants="teams"))
    assert "What to put out" in words(page)
    assert "not in use" not in words(visitor.post("/club", **CLUB))
    assert (visitor.folder / "club.unread").read_bytes() == b"{"


def test_the_library_is_added_used_left_out_and_removed(visitor):
    ours = encode(replace(mitchell(9), name="Tuesday"), "json")
    assert "ours.json" in words(visitor.post("/club", library=upload(ours, "../ours.json")))
    faulty = encode(changed(mitchell(9), (1, 1), ew=2), "json")
    assert "no movement without a fault" in problem(
        visitor.post("/club", library=upload(faulty, "b"))
    )
    page = visitor.design(turnout="18", entrants="pairs")
    assert visitor.saved(page)["name"] == "Tuesday"
    assert visitor.saved(visitor.design(no_library="on"))["name"] != "Tuesday"
    assert visitor.saved(visitor.design(no_library=""))["name"] == "Tuesday"
    assert "ours.json" not in words(visitor.post("/club", remove="ours.json"))
    assert visitor.saved()["name"] != "Tuesday"


def test_a_checked_file_keeps_its_own_times_and_otherwise_takes_the_clubs(visitor):
    visitor.post("/club", **CLUB | {"max_boards": "4"})
    timed = replace(mitchell(5), clock=Clock(start=13 * 60))
    page = visitor.check(encode(timed, "json"), **boxes(visitor.get("/check"), "check"))
    assert visitor.saved(page)["room"][4]["x"] == 4
    tonight = visitor.press(page, "Play this tonight")
    assert boxes(tonight, "settings")["start"] == "13:00"
    visitor.design(start="19:30", names="NS 2, Ann & Bob")
    assert "19:30" in visitor.file(tonight, "announcement").text
    assert seats(
        movesmith.read_entries("a.json", content=visitor.file(tonight, "json").data)[0].movement
    ) == seats(timed)


def test_a_pack_that_breaks_a_limit_says_so(visitor):
    page = visitor.get("/?pairs=10&room=circle&max_walk=1.2")
    before = visitor.saved()["seatings"]
    visitor.post(f"/evenings/{evening_of(page)}/tables", at="at:0,0/1,0/2,0/3,0/4,0/5,0")
    said = "tables where they now stand, this movement breaks its limits"
    assert said in visitor.file(page, "announcement").headers["Movesmith-File"]
    assert said in words(visitor.get("/")) and visitor.saved()["seatings"] == before


def in_an_evening(movement, settings, **limits):
    view = MovementView.checked(movement, Limits(**limits), ())
    return apply_settings(view, settings, is_given=False)


def known(**request):
    return design(Request(**request), source="catalogue").movement


def test_a_room_that_is_too_small_or_too_large_loses_no_table(visitor):
    room = "at:0,0/2,0/4,0/4,2/2,2/0,2"
    larger = in_an_evening(mitchell(7), room_as_settings(room))
    assert (larger.movement.room[6].y, "table 7 in a row below" in larger.cautions[0]) == (5, True)
    key = evening_of(visitor.get(f"/?teams=5&at={room}"))
    visitor.post(f"/evenings/{key}/tables", at="at:2,0/0,0/4,0/4,2/2,2")
    assert visitor.state.evenings.get(key).settings()["at"] == "at:2,0/0,0/4,0/4,2/2,2/0,2"


@pytest.mark.parametrize("pairs", [7, 11, 15])
@pytest.mark.parametrize("winners", [1, 2])
def test_the_longest_walk_is_the_longest_arrow_on_the_plan(pairs, winners):
    movement = known(pairs=pairs, winners=winners)
    view = in_an_evening(movement, {"room": "line"})
    plans = [PlanDrawing(view, PlanOptions(round=n)) for n in range(1, movement.rounds)]

    def table_at(plan, point):
        return min(
            (e.spot for e in plan.pieces if e.shape != "stand"), key=lambda spot: abs(spot - point)
        )

    walks = [(p, line) for p in plans for style, line in p.lines if style in ("NS", "EW")]
    longest = max(abs(table_at(p, line[0]) - table_at(p, line[-1])) for p, line in walks)
    assert dict(plans[0].notes)["Room"].startswith(f"The longest walk is {longest:g},")
    assert verify(movement, limits=Limits(room="line")).facts.longest_walk == longest


def test_a_long_walk_from_the_half_table_breaks_the_limit():
    movement = known(pairs=15, movement="share-mitchell")
    view = in_an_evening(movement, {"room": "line"}, room="line", max_walk=6.5)
    assert not view.report.valid
    assert "walks 7 from table 8, after sitting out" in view.report.faults[0].message


def test_a_club_may_move_its_table_numbers_and_a_button_puts_them_back(visitor):
    def places():
        return [each["x"] for each in visitor.saved()["room"]]

    visitor.post("/club", entrants="pairs", room="line", move_markers="on")
    page = visitor.design(turnout="14")
    assert places() == [0, 2, 4, 6, 5, 3, 1] and "1, 7, 2, 6, 3, 5, 4" in words(page)
    room = visitor.press(visitor.get("/room"), "Put the numbers back in order")
    assert places() == list(range(7))
    visitor.press(room, "Move the numbers for shorter walks")
    assert places() == [0, 2, 4, 6, 5, 3, 1]
    assert visitor.design(room="").status_code == 200
