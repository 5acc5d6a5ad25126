"""The builder gives the movement that its boxes describe, or names the box that is at fault."""

from dataclasses import replace
from pathlib import Path

import pytest
from visiting import action, boxes, here, link, words

import movesmith
from movesmith._web.builder_links import builder_address
from movesmith._web.entering import recipe_form
from movesmith._web.entering.boxes import BoxError
from movesmith._web.entering.builder_boxes import EXAMPLES
from movesmith._web.entering.recipe_form import boxes_of, built_movement, recipe_of
from movesmith.models.instructions.recipe import Call, Recipe, Rest, Shift

CASES = Path(__file__).parents[1] / "cases" / "reading"
MITCHELL = EXAMPLES["Mitchell"]
HOWELL = EXAMPLES["Howell"]
FIVE = {"tables": "5", "rounds": "6", "boards_per_round": "3", "ew": "", "stands": "2"}


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_valid_and_comes_back_through_the_boxes(name):
    movement = built_movement(EXAMPLES[name])
    assert movesmith.verify(movement).faults == ()
    again = boxes_of(recipe_of(EXAMPLES[name]))
    assert "carried" not in again
    assert built_movement(again) == movement


@pytest.mark.parametrize(
    "cycle",
    [
        "1E 2E 3E 4E 5E 5N",
        "1-5 EW, 5 NS",
        "EW1 -> EW2 -> EW3 -> EW4 -> EW5 -> NS5 -> EW1",
        "EW1 \u2192 EW2 \u2192 ... \u2192 EW5 \u2192 NS5 \u2192 EW1",
        "1E-2E-3E-4E-5E-5N",
        "Table 1 E/W to table 2 E/W, 3 East-West, 4 west, 5 E then 5 North",
    ],
)
def test_a_cycle_is_typed_as_manuals_print_it(cycle):
    (expected,) = movesmith.read(CASES / "seat-cycle.expected.csv", kind="pairs")
    assert built_movement(MITCHELL | FIVE | {"cycles": cycle}).seatings == expected.seatings


def test_a_pair_follows_the_next_lower_number():
    second = built_movement(HOWELL).in_round(2)
    assert [(each.ns, each.ew, each.first_board) for each in second] == [
        (8, 2, 5),
        (4, 7, 17),
        (3, 1, 25),
        (6, 5, 1),
    ]


def test_tables_that_share_can_be_given_in_either_order():
    relay = EXAMPLES["Share-and-relay Mitchell"]
    assert built_movement(relay | {"shares": "8 & 1"}) == built_movement(relay)


def test_a_barometer_has_new_boards_for_all_in_each_round():
    movement = built_movement(MITCHELL | {"boards": "", "barometer": "on"})
    assert {(each.round, each.first_board) for each in movement.seatings} == {
        (number, 4 * number - 3) for number in range(1, 8)
    }


def test_only_the_tables_named_are_switched():
    movement = built_movement(MITCHELL | {"switches": "last all except table 1", "absent": "7N"})
    assert [each.ns <= 7 for each in movement.in_round(7)] == [True] + [False] * 5


@pytest.mark.parametrize(
    ("values", "box", "phrase"),
    [
        (MITCHELL | {"tables": "7.5"}, "tables", "Missing pair"),
        (MITCHELL | {"tables": "100", "rounds": "60"}, "rounds", "more than this page can hold"),
        (MITCHELL | {"boards_per_round": ""}, "boards_per_round", "fill this in"),
        (MITCHELL | {"ew": "up 1 but skip"}, "ew", "not understood"),
        (MITCHELL | {"stands": "9"}, "stands", "from 1 to 7"),
        (MITCHELL | {"stands": "3 and 4"}, "stands", "between 3 and 4"),
        (MITCHELL | {"shares": "1"}, "shares", "at least two"),
        (MITCHELL | {"cycles": "7E 7N"}, "cycles", "both sent"),
        (MITCHELL | {"cycles": "1E 3E ... 6E"}, "cycles", "every seat from 3E to 6E"),
        (MITCHELL | {"sets": "A A"}, "sets", "Tables that share"),
        (MITCHELL | {"sets": "A B", "shares": "1 2"}, "sets", "the same boards"),
        (MITCHELL | {"ew": "", "skips": "3"}, "skips", "cannot skip"),
        (MITCHELL | {"odd_calls": "after 3: EW up 2 twice"}, "odd_calls", "not understood"),
        (MITCHELL | {"rover_tables": "1 2"}, "rover_direction", "choose"),
        (MITCHELL | {"east": "up 1"}, "east", "nobody sits East"),
        (MITCHELL | {"barometer": "on"}, "boards", "takes its place"),
        (HOWELL | {"first_round": "8 v 1, 3 v 6"}, "first_round", "needs 4"),
        (HOWELL | {"stationary": "9"}, "stationary", "no seat"),
        (HOWELL | {"sets": "1 4 6 9"}, "sets_in_play", "beyond set 7"),
    ],
)
def test_the_box_at_fault_is_named(values, box, phrase):
    with pytest.raises(BoxError, match=phrase) as caught:
        built_movement(values)
    assert caught.value.box == box


@pytest.mark.parametrize(
    "typed",
    [
        {"stands": "3: board 40 + 41-42, 5 (2 sets)"},
        {"ew": "up 3 from home at tables 1-5 for pairs 1 2, up 1"},
        {"odd_calls": "After round 2: EW 3 to table 5, EW 5 to table 3, put out 1-2, table 4: 3-4"},
        {"shares": "7 1 (set on 7); 2 5"},
        {"trims": "After round 4: 3 boards without the first 1"},
        {"follows": "7: EW 3", "borrowings": "6: 0 1 2"},
    ],
)
def test_rare_things_come_back_as_they_were_typed(typed):
    assert boxes_of(recipe_of(MITCHELL | typed)) == MITCHELL | typed


def test_what_no_box_can_show_is_carried_and_shown(visitor, monkeypatch):
    monkeypatch.delitem(recipe_form._WRITERS, "stands")
    recipe = replace(recipe_of(MITCHELL), stands=(Rest(3, 2),))
    page = visitor.get(builder_address(recipe))
    assert "stands: (after table 3, sets 2)" in words(page)
    assert recipe_of(boxes(page, "entering")) == recipe


def test_no_verdict_is_given_until_the_unread_lines_are_entered(visitor):
    checked = visitor.post("/check", text="Mitchell\nPut <b>a set</b> aside after table 2")
    job = visitor.jobs.get(checked.request.path.rpartition("/")[2])
    usual = Call((Shift("EW", 1), Shift("boards", -1)))
    recipe = Recipe(kind="pairs", tables=5, rounds=5, boards_per_round=3, usual=usual)
    page = visitor.get(builder_address(recipe, job, [2]))
    assert "Not understood: Put <b>a set</b> aside" in words(page)
    assert "No verdict yet" in words(page)
    assert "Valid" not in words(page)
    assert "No verdict yet" in words(visitor.get(builder_address(recipe, job)))
    form = boxes(page, "entering")
    assert visitor.post("/build/use", **form).status_code == 400
    used = visitor.post("/build/use", **form | {"complete": "on", "stands": "2"})
    assert "Not valid" in words(used)
    assert "entered in the builder" in words(used)
    assert action(used, "repair")


def test_a_built_movement_is_kept_and_then_offered(visitor):
    page = visitor.get(link(visitor.get("/build"), "Hesitation Mitchell"))
    assert boxes(visitor.get(here(page)), "entering") == boxes(page, "entering")
    used = visitor.post("/build/use", **boxes(page, "entering"))
    assert boxes(visitor.get(link(used, "Build it")), "entering")["stands"] == "3"
    assert len(visitor.saved(used)["seatings"]) == 56
    key = used.request.path.rpartition("/")[2]
    kept = visitor.post(f"/club/library/{key}/0", name="Tuesday's <own>")
    assert "Designs for 14 pairs now choose" in words(kept)
    assert "Tuesday's <own>" in words(visitor.design(turnout="14", rounds="8"))
    assert "Valid" in words(visitor.post("/club", open="Tuesdays_own.json"))


def test_a_faulty_movement_is_not_kept(visitor):
    used = visitor.post("/build/use", **MITCHELL | {"stands": "2"})
    key = used.request.path.rpartition("/")[2]
    assert visitor.post(f"/club/library/{key}/0", name="Ours").status_code == 400
    assert not visitor.state.club.library()


@pytest.mark.parametrize(
    "query", ["recipe={", 'recipe={"tables":"x"}', "carried=[1]", 'carried={"ew_add":99999}']
)
def test_a_damaged_address_is_refused(visitor, query):
    assert visitor.get(f"/build?{query}").status_code == 400
