"""A wish is a sentence about people, which stays true of them whatever their numbers become."""

import json
from collections import defaultdict

import pytest
from clicking import PHONE, add_wish, assert_accessible, box, button, design, fill_in, follow
from playwright.sync_api import expect
from visiting import numbers, tree, words

NAMES = [f"{letter}nn & {letter}ob" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
ANN, BNN, CNN, DNN, *_ = NAMES
LNN = NAMES[11]


def first(count):
    return "\n".join(NAMES[:count])


def wish(visitor, kind, *people, **parts):
    """Add a wish, and choose each person by the words that their choice begins with."""
    page = visitor.press(visitor.get("/"), f"add-{kind}")
    boxes = tree(page).xpath("(//*[@class='wish'])[last()]//select")
    chosen = {boxes[0].name.replace("who", part): value for part, value in parts.items()}
    for select, person in zip(boxes, people, strict=False):
        chosen[select.name] = next(e.get("value") for e in select if e.text.startswith(person))
    return visitor.design(page, **chosen)


def sentences(page):
    """Return what each wish's boxes show."""
    return [each.xpath(".//option[@selected]/text()") for each in tree(page).find_class("wish")]


def evenings(movement):
    """Return each name's rounds, with the table and the opponents' name in each."""
    by_number = {
        (each.get("section", 1), each.get("direction"), each["number"]): each.get("name")
        for each in movement["entrants"]
    }
    has_lines = any(line for _, line, _ in by_number)
    played = defaultdict(list)
    for each in movement["seatings"]:
        ns, ew = (
            by_number[each.get("section", 1), line if has_lines else None, each[line.lower()]]
            for line in ("NS", "EW")
        )
        played[ns].append((each["round"], each["table"], ew))
        played[ew].append((each["round"], each["table"], ns))
    return played


def tables_of(name, visitor):
    return {table for _, table, _ in evenings(visitor.saved())[name]}


def test_wishes_follow_their_people_through_the_turnout_and_the_winners(visitor):
    visitor.design(names=first(18), winners="2")
    wish(visitor, "stay", LNN, table="2")
    wish(visitor, "away", NAMES[15], first="1", last="2")
    wish(visitor, "apart", ANN, NAMES[13])
    wish(visitor, "meet", CNN, DNN)  # who are both NS until then
    for change in {}, {"turnout": "16"}, {"winners": "1"}, {"names": first(22), "turnout": "22"}:
        assert "not in use" not in words(visitor.design(**change))
        played = evenings(visitor.saved())
        assert {table for _, table, _ in played[LNN]} == {2}
        assert min(played[NAMES[15]])[0] == 3
        assert NAMES[13] not in [other for *_, other in played[ANN]]
        assert DNN in [other for *_, other in played[CNN]]


def test_a_wish_about_a_name_leaves_the_movement_the_usual_one(visitor):
    usual = {}
    for pairs in 8, 18:
        visitor.design(names=first(pairs))
        usual[pairs] = visitor.saved()["seatings"]
    wish(visitor, "stay", BNN)
    for pairs in 18, 8, 18:
        visitor.design(names=first(pairs))
        assert visitor.saved()["seatings"] == usual[pairs] and len(tables_of(BNN, visitor)) == 1


def test_a_wish_exchanges_two_numbers_and_says_so_however_it_was_arrived_at(visitor):
    def moved():
        return dict(numbers(visitor.saved()).items() - usual.items())

    visitor.design(names=first(14))
    usual = numbers(visitor.saved())
    wish(visitor, "stay", NAMES[13])
    visitor.design(stay_1_who=f"name:{LNN}")
    page = visitor.design(stay_1_table="1")
    assert moved() == {LNN: "NS1", ANN: "EW5"}
    assert f"your wishes: NS 1 is {LNN}; EW 5 is {ANN}." in words(page)
    assert f"NS 1 staying at table 1 ({LNN})" in words(page)
    page = visitor.press(page, "Remove")
    assert not moved() and "exchanged" not in words(page)

    page = wish(visitor, "stay", LNN, table="1")
    visitor.file(page, "pdf", only_part="starting-list")
    visitor.press(page, "Remove")
    assert moved() == {LNN: "NS1", ANN: "EW5"}


def test_a_wish_moves_no_third_pair_when_the_numbering_changes(visitor):
    visitor.design(names=first(14), winners="2")
    wish(visitor, "stay", LNN, table="1")
    visitor.design(winners="1")
    now = numbers(visitor.saved())
    assert sum(now[name] != str(n) for n, name in enumerate(NAMES[:14], 1)) == 2


def test_a_pair_who_are_delayed_take_the_first_sit_out(visitor):
    visitor.design(names=first(21))
    usual = visitor.saved()["seatings"]
    wish(visitor, "away", BNN)
    assert visitor.saved()["seatings"] == usual and min(evenings(visitor.saved())[BNN])[0] == 2


def test_a_wish_waits_in_view_for_somebody_who_is_not_here(visitor):
    visitor.design(names=first(14), turnout="14", winners="2")
    wish(visitor, "stay", LNN, table="1")
    page = visitor.design(names=first(14).replace(LNN, "Zed & Yan"))
    assert f"not in use: “{LNN} must stay at table 1”" in words(page)
    assert sentences(page) == [[f"{LNN} (not here)", "table 1"]]
    assert "limits" not in visitor.saved() or not visitor.saved()["limits"].get("stay")
    visitor.restart()
    visitor.design(names=first(14))
    assert tables_of(LNN, visitor) == {1}


def test_a_correction_keeps_the_wish_and_the_plan(visitor):
    visitor.design(names=first(14), winners="2")
    wish(visitor, "stay", LNN, table="1")
    page = visitor.design(names=first(14).replace("Lob", "Rob"))
    assert sentences(page) == [["Lnn & Rob (NS 1)", "table 1"]]
    assert len(visitor.state.evenings.tonight().stages) == 2


def test_a_corrected_name_keeps_its_wish_in_an_alternative_and_in_a_replan(visitor):
    visitor.design(names=first(3), turnout="16", winners="2")
    wish(visitor, "stay", CNN, table="6")
    visitor.press(visitor.design(names=first(3).replace("Cob", "Rob")), "Use this one")
    assert tables_of("Cnn & Rob", visitor) == {6}
    visitor.press(visitor.get("/play"), "Start play")
    assert "Say this now" in words(visitor.mishap("left", leave="EW2"))
    assert tables_of("Cnn & Rob", visitor) == {6}


def test_a_number_that_is_typed_for_another_does_not_take_the_wish(visitor):
    visitor.design(names=first(14), winners="2")
    wish(visitor, "stay", LNN, table="1")
    visitor.design(names=first(14).replace(DNN, f"NS 1, {DNN}"))
    assert numbers(visitor.saved())[DNN] == "NS1" and tables_of(LNN, visitor) == {1}


def test_a_wish_about_a_number_says_when_there_is_no_such_number(visitor):
    visitor.design(turnout="18", winners="2")
    wish(visitor, "away", "EW 9")
    for change in {"turnout": "16"}, {"turnout": "18", "winners": "1"}:
        assert "not in use: “EW 9 will miss round 1”" in words(visitor.design(**change))
    assert "not in use" not in words(visitor.design(winners="2"))
    assert visitor.saved()["limits"]["away"] == ["EW9@1"]


def test_an_address_shows_its_wishes_and_they_pass_to_the_names(visitor):
    page = visitor.get("/?pairs=14&stay=NS3@1&away=EW7@1-2")
    assert sentences(page) == [["NS 3", "table 1"], ["EW 7", "round 1", "to round 2"]]
    assert sentences(visitor.design(names=first(14)))[0] == [f"{CNN} (NS 3)", "table 1"]
    assert len(visitor.state.evenings.tonight().stages) == 1
    visitor.design(winners="1")
    assert tables_of(CNN, visitor) == {1} and min(evenings(visitor.saved())[NAMES[13]])[0] == 3


def test_a_wish_in_a_data_folder_of_the_first_format_is_shown_and_follows(visitor):
    visitor.get("/?pairs=14&stay=NS3@1")
    (path,) = visitor.folder.glob("evenings/*/evening.json")
    saved = json.loads(path.read_bytes())
    old = {key: saved[key] for key in ("key", "usual", "changed", "stages")}
    old |= {"format_version": 1, "names": {"NS3": CNN}, "tonight": {"names": f"NS 3, {CNN}"}}
    path.write_text(json.dumps(old), encoding="utf-8")
    visitor.restart()
    assert sentences(visitor.get("/")) == [[f"{CNN} (NS 3)", "table 1"]]
    visitor.design(turnout="16", winners="1")
    assert tables_of(CNN, visitor) == {1}


def test_a_way_out_of_a_refusal_keeps_the_other_wishes(visitor):
    visitor.design(names=first(6), entrants="teams", rounds="5", time_limit="5")
    wish(visitor, "meet", CNN, DNN, first="5")
    visitor.press(visitor.get("/"), "add-stay")
    page = wish(visitor, "apart", ANN, BNN)
    assert f"team 1 is {ANN} and team 2 is {BNN}." in words(page)
    assert "Movesmith-File" in visitor.press(page, "Download the proof").headers
    (way,) = tree(page).xpath("//div[p[contains(b, 'Without team 1')]]//button/@id")
    assert sentences(visitor.press(page, way)) == [
        [f"{CNN} (team 3)", f"{DNN} (team 4)", "round 5"],
        ["Choose who", "any one table"],
    ]


@pytest.mark.parametrize(
    "event",
    [
        {"names": "Name, Strength\n" + "\n".join(f"{n}, {70 - k}" for k, n in enumerate(NAMES))},
        {
            "names": "Name, Side\n"
            + "\n".join(f"{n}, {'AB'[k % 2]}" for k, n in enumerate(NAMES[:12]))
        },
        {"names": first(24), "sections": "2", "copies": "2"},
        {"names": first(15)},
    ],
    ids=["strengths", "sides", "sections", "half table"],
)
def test_wishes_hold_in_other_kinds_of_field(visitor, event):
    visitor.design(**event)
    wish(visitor, "stay", LNN, table="3")
    wish(visitor, "meet", ANN, NAMES[9])
    played = evenings(visitor.saved())
    assert {table for _, table, _ in played[LNN]} == {3}
    assert NAMES[9] in [other for *_, other in played[ANN]]


def test_wishes_are_added_chosen_and_removed_in_a_browser(page, site):
    page.set_viewport_size(PHONE)
    design(page, 14, names=first(14), winners="2")
    add_wish(page, "Somebody must stay at a table", f"{LNN} (EW 5)", "table 1")
    expect(box(page, "stay_1_who").locator(":checked")).to_have_text(f"{LNN} (NS 1)")
    add_wish(page, "Somebody will miss a round", f"{BNN} (NS 2)")
    fill_in(page, names=first(14).replace("Lob", "Rob"))
    expect(box(page, "stay_1_who").locator(":checked")).to_have_text("Lnn & Rob (NS 1)")
    assert_accessible(page)
    other = page.context.new_page()
    other.goto("/")
    box(other, "stationary")
    follow(other, "Remove")
    expect(page.locator(".wish")).to_have_count(1)
    expect(button(other, "Somebody must stay at a table")).to_be_focused()
    assert site.saved()["limits"]["away"] == ["NS2@1"] and not site.saved()["limits"].get("stay")
