"""The schedule editor changes what was typed, keeps the rest, and says nothing that is untrue."""

import json
from dataclasses import replace
from pathlib import Path

import lxml.html
import pytest
from visiting import action, boxes, here, link, problem, words

import movesmith
from movesmith._web.builder_links import rows_for_editor
from movesmith._web.entering.builder_boxes import EXAMPLES
from movesmith._web.entering.cells import cell_text, parse_cell
from movesmith._web.entering.recipe_form import built_movement
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Seating, with_changes
from movesmith.models.sessions import join_sessions
from movesmith.models.shape import PAIRS, TEAMS

SAVED = Path(__file__).parents[1] / "saved"
MITCHELL = built_movement(EXAMPLES["Mitchell"] | {"tables": "5", "rounds": "5"})


def opened(visitor, movement):
    checked = visitor.check(movesmith.export(movement, "json").content, "ours.json")
    return visitor.post("/edit", movement=checked.request.path.rpartition("/")[2], index="0")


def pressed(visitor, page, button="", **changed):
    form = boxes(page, "entering") | {"do": button}
    form |= {name.replace("cell_", "cell-").replace("x", "-"): changed[name] for name in changed}
    return visitor.post(page.request.path, **form)


def faulty_cells(page):
    return {cell.get("id") for cell in lxml.html.fromstring(page.text).find_class("fault")}


@pytest.mark.parametrize("text", ["3 v 8, 7-9", "3 8 7 - 9", "3v8: set 3", "3-8 C", "3 8 3"])
def test_a_cell_can_be_typed_in_several_ways(text):
    expected = Seating(round=2, table=4, ns=3, ew=8, first_board=7, last_board=9)
    assert parse_cell(text, (1, 2, 4), PAIRS, 3) == [expected]


@pytest.mark.parametrize("text", ["3 8", "3 8-9", "3 8 9-7", "0 8 1-3", "3 8 1-3 4", "3 8 C"])
def test_a_cell_is_understood_whole_or_not_at_all(text):
    with pytest.raises(InputError):
        parse_cell(text, (1, 1, 1), PAIRS)


def test_a_cell_shows_parts_copies_and_void_boards():
    text = "first 1 v 2, board 3 (copy 2); then 1 v 3, 4-5 void"
    assert cell_text(parse_cell(text, (1, 1, 1), TEAMS, 4)) == text


@pytest.mark.parametrize("name", ["", "-eights", "-individual", "-pivot"])
def test_a_movement_that_is_not_changed_comes_back_whole(visitor, name):
    movement = movesmith.read(SAVED / f"format-2{name}.json")[0]
    saved = visitor.saved(pressed(visitor, opened(visitor, movement), "use"))
    (again,) = movesmith.read_entries("a.json", content=json.dumps(saved).encode())
    assert again.movement == movement


def test_a_design_keeps_its_sections_and_is_held_to_its_limits(visitor):
    visitor.design(turnout="20", sections="2", copies="2", rounds="5", max_sit_out="0")
    designed = visitor.get(link(visitor.get("/"), "Who sits where"))
    (form,) = lxml.html.fromstring(designed.text).xpath("//form[@action='/edit']")
    page = pressed(visitor, visitor.post("/edit", **dict(form.form_values())), cell_2x5x5="")
    assert "Not valid" in words(page)
    used = pressed(visitor, page, "use", keeps_limits="")
    assert {each.get("section", 1) for each in visitor.saved(used)["seatings"]} == {1, 2}


def test_a_swiss_is_refused(visitor):
    assert "cannot be edited" in problem(
        opened(visitor, movesmith.swiss(teams=6, boards_per_round=6))
    )


def test_the_verdict_follows_an_edit_which_outlasts_a_restart(visitor):
    page = opened(visitor, MITCHELL)
    form = boxes(page, "entering") | {"cell-1-2-1": "1 v 1, 5-8"}
    assert "Not valid" in words(visitor.post(f"{page.request.path}/preview", **form))
    visitor.restart()
    page = visitor.get(here(page))
    assert faulty_cells(page) >= {"cell-1-2-1", "cell-1-2-2"}
    assert action(pressed(visitor, page, "use"), "repair")


def test_a_cell_that_is_not_understood_stops_the_verdict(visitor):
    page = pressed(visitor, opened(visitor, MITCHELL), "use", cell_1x2x3="<i>3 v")
    assert problem(page).startswith("Round 2, table 3: \u201c<i>3 v\u201d is not understood.")
    assert faulty_cells(page) == {"cell-1-2-3"}
    assert "Valid" not in words(page)


def test_rounds_and_tables_come_and_go_and_names_stay(visitor):
    named = tuple(replace(each, name=f"Name {each.number}") for each in MITCHELL.entrants)
    page = opened(visitor, with_changes(MITCHELL, entrants=named, breaks=(3,)))
    before = boxes(page, "entering")
    shorter = pressed(visitor, page, "remove-round", which_round="2")
    assert boxes(shorter, "entering")["cell-1-2-1"] == before["cell-1-3-1"]
    assert "another window" in problem(pressed(visitor, page, "use"))
    smaller = pressed(visitor, shorter, "remove-table", which_table="5")
    assert "no longer has a seat for NS 5 Name 5" in words(smaller)
    saved = visitor.saved(pressed(visitor, smaller, "use"))
    assert saved["breaks"] == [2]
    assert [each["name"] for each in saved["entrants"]].count("Name 1") == 2
    assert len(saved["entrants"]) == 9
    undone = pressed(visitor, pressed(visitor, smaller, "undo"), "undo")
    assert boxes(undone, "entering") == before


def test_a_contradiction_lasts_only_until_an_edit(visitor):
    remark = Finding(rule="contradiction", message="The footer says otherwise.")
    page = opened(visitor, replace(MITCHELL, remarks=(remark,)))
    assert "The footer says otherwise" in words(page)
    page = pressed(visitor, page, cell_1x5x5="")
    assert "The footer says otherwise" not in words(page)
    assert "no longer compared" in words(page)


def test_part_of_a_document_has_no_verdict_until_it_is_said_to_be_whole(visitor):
    rows = rows_for_editor(each for each in MITCHELL.seatings if each.table != 4)
    page = pressed(visitor, visitor.post("/edit", rows=rows, kind="pairs"), kind="two-winners")
    assert "No verdict yet" in words(page)
    assert "5 empty cells" in words(page)
    assert pressed(visitor, page, "use").status_code == 400
    assert action(pressed(visitor, page, "use", complete="on"), "file")


def test_an_individual_is_filled_in_from_its_first_round(visitor):
    page = pressed(visitor, visitor.post("/edit"), "resize", rounds="7", tables="2")
    first_round = {"cell_1x1x1": "8 1 2 4 A", "cell_1x1x2": "3 7 5 6 A"}
    page = pressed(
        visitor, page, "fill", kind="individual", set_size="3", cycles="1-7", **first_round
    )
    assert boxes(page, "entering")["cell-1-7-1"] == "8 & 7 v 1 & 3, 19-21"
    assert "Valid" in words(page)


def test_a_sheet_cannot_grow_too_large(visitor):
    page = pressed(visitor, visitor.post("/edit"), "resize", rounds="80", tables="100")
    assert "more than this page can hold" in problem(page)


def test_a_row_of_a_later_session_says_which_round_of_its_cards_it_is(visitor):
    page = opened(visitor, join_sessions([MITCHELL, MITCHELL]))
    assert "7Round 2 of session 2" in words(page)
    assert "Round 2 of session 2, table 1" in words(pressed(visitor, page, cell_1x7x1="nonsense"))
