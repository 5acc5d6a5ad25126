"""The page takes names or an entrants sheet in a box, and everybody keeps their number."""

import io

import pytest
from builders import encode, mitchell
from layouts import as_workbook
from visiting import boxes, here, numbers, problem, words

from movesmith._web.tonight.roster import rows_in

NAMES = [f"A{n} & B{n}" for n in range(8)]
MANY = [f"{letter}nn & {letter}ob" for letter in "ABCDEFGHIJKLMNOPQR"]
ROWS = [f"\t{name}\t{70 - 5 * n}\t{'yes' * (n == 7)}" for n, name in enumerate(NAMES)]
SHEET = "\r\n".join(["\tName\tStrength\tStationary", *ROWS])


def strengths(movement):
    return {each["name"]: each["strength"] for each in movement["entrants"]}


def lines(form, names):
    return "\n".join(form.format(n, name) for n, name in enumerate(names, 1))


def test_a_pasted_sheet_gives_the_turnout_and_is_kept(visitor):
    page = visitor.design(names=SHEET, rounds="4", source="catalogue")
    assert strengths(visitor.saved()) == {name: 70 - 5 * n for n, name in enumerate(NAMES)}
    assert "Until you print, they change" in words(page)
    visitor.restart()
    form = boxes(visitor.get("/"), "settings")
    assert form["turnout"] == "" and form["names"].splitlines()[1:] == SHEET.splitlines()


def test_a_corrected_name_keeps_its_strength_in_another_movement(visitor):
    visitor.design(names=SHEET, winners="2", rounds="4", source="catalogue")
    visitor.design(names=SHEET.replace("A3 &", "Zed &"))
    visitor.design(winners="1", rounds="7")
    expected = {name.replace("A3 &", "Zed &"): 70 - 5 * n for n, name in enumerate(NAMES)}
    assert strengths(visitor.saved()) == expected


@pytest.mark.parametrize("winners", ["1", "2"])
@pytest.mark.parametrize(
    ("heading", "form"),
    [("", "{1}"), ("", "{0} {1}"), ("", "{0}, {1}"), ("Name,Stationary\nOld & Slow,yes\n", "{1},")],
)
def test_a_change_of_turnout_keeps_every_number(visitor, heading, form, winners):
    visitor.design(winners=winners, source="catalogue", max_boards="32")
    before = {}
    for turnout in range(14, 19):
        names = heading + lines(form, MANY[: turnout - bool(heading)])
        after = numbers(visitor.saved(visitor.design(names=names, turnout=str(turnout))))
        assert len(after) == turnout and after.items() >= before.items()
        before = after


def test_ticked_names_keep_their_numbers_when_others_come_and_go(visitor):
    visitor.post("/club", members="\n".join(MANY), winners="2")
    first = numbers(visitor.saved(visitor.design(ticked=MANY[2:16], source="catalogue")))
    more = numbers(visitor.saved(visitor.design(ticked=MANY[2:16] + MANY[:2])))
    assert len(more) == 16 and more.items() >= first.items()
    fewer = numbers(visitor.saved(visitor.design(ticked=MANY[3:16] + MANY[:2])))
    assert len(fewer) == 15 and len(fewer.items() - more.items()) <= 1  # who fills the gap


def test_a_seeded_field_keeps_its_numbers_once_the_pack_is_printed(visitor):
    sheet = "Name,Strength\n" + lines("{1},{0}", MANY[:14])
    page = visitor.design(names=sheet, winners="2", source="catalogue")
    printed = numbers(visitor.saved())
    visitor.file(page, "pdf", only_part="starting-list")
    page = visitor.design(names=f"{sheet}\nAce & King,99\nQueen & Jack,98")
    assert numbers(visitor.saved()).items() >= printed.items()
    assert strengths(visitor.saved())["Ace & King"] == 99
    reseeded = numbers(visitor.saved(visitor.press(page, "Seed the field again")))
    assert len(reseeded) == 16 and not reseeded.items() >= printed.items()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3 Smith\n1 - Jones\n2.Patel", {"Smith": "3", "Jones": "1", "Patel": "2"}),
        ("Jones\n3 Smith\nPatel", {"Jones": "1", "Smith": "3", "Patel": "2"}),
        ("2 Kings\n1 Owls\n5 Aces\nElks", {"Kings": "2", "Owls": "1", "Aces": "5", "Elks": "3"}),
        ("3 No Trumps\nTeam 5\nOwls", {"3 No Trumps": "1", "Team 5": "2", "Owls": "3"}),
        ("2 Owls\n2 Elks\nOwls", {"Owls": "2", "Elks": "1", "Owls (2)": "3"}),
    ],
)
def test_a_number_in_front_of_a_name_is_its_number(visitor, typed, expected):
    visitor.design(entrants="teams", turnout="5", names=typed)
    assert numbers(visitor.saved()) == expected


def test_a_typed_number_holds_when_the_movement_comes_to_have_it(visitor):
    visitor.design(turnout="10", winners="2", names="3 Smith\n12 Jones", source="catalogue")
    assert "no number 12 tonight, so Jones is" in words(visitor.get("/"))
    assert numbers(visitor.saved())["Smith"] == "NS3"
    visitor.design(turnout="12", winners="1")
    assert numbers(visitor.saved()) == {"Smith": "3", "Jones": "12"}


@pytest.mark.parametrize(
    "typed",
    [
        "Smith\nAnn & Bob\nCy & Di\nEd & Flo\nAnn & Bobby\n\nLee, Nora\nByers\nEnderby",
        "1 Tuesday Club\n2. Aces\n10 - Team 3: Owls\n11 Players\nReserves B",
    ],
)
def test_a_list_is_never_refused_while_it_is_being_typed(typed):
    for length in range(len(typed)):
        assert len(rows_in({"names": typed[:length]})) <= typed.count("\n") + 1
    assert len(rows_in({"names": typed})) == len(typed.replace("\n\n", "\n").splitlines())


def test_a_doubtful_line_is_an_entrant_and_has_a_note(visitor):
    page = visitor.design(entrants="teams", names="<b>\nB\nBye\nD\nE", source="catalogue")
    assert "line 3: 'Bye' does not look like an entrant" in words(page)
    assert len(visitor.saved()["entrants"]) == 5 and "&lt;b&gt;" in page.text


def test_a_bad_sheet_is_refused_with_its_line_and_stays_in_the_box(visitor):
    page = visitor.design(names="\n" + SHEET.replace("yes", "maybe"))
    assert "Names: line 10: stationary must be" in problem(page)
    assert "maybe" in boxes(page, "settings")["names"]
    assert "has no place for" in words(visitor.design(names=SHEET, turnout="6"))
    assert len(numbers(visitor.saved())) == 6


def test_the_nearest_requests_keep_the_list(visitor):
    page = visitor.design(names=SHEET, rounds="9", winners="1", time_limit="5")
    assert set(strengths(visitor.saved(visitor.press(page, "near-1")))) == set(NAMES)


def test_a_workbook_comes_back_as_text(visitor):
    content = as_workbook([["Name", "NGS"], ["Zoë", 54.5]])
    text = visitor.post("/entry-list", file=(io.BytesIO(content), "in.xlsx")).text
    assert text.split() == ["Name", "NGS", "Zoë", "54.5"]


def test_a_movement_is_checked_against_the_sheet(visitor):
    page = visitor.check(encode(mitchell(3), "json"), entry_list=SHEET)
    assert "line 8: the list has 8" in problem(page)

    def again(page, sheet):
        return visitor.post("/check", **boxes(page, "check") | {"entry_list": sheet, "file": ""})

    page = again(page, "Dir,No,Name,Stationary\nEW,2,Al & Bo,yes")
    assert "Not valid" in words(page) and "Al & Bo" in words(page)
    page = again(visitor.get(here(page)), "Dir,No,Name,Stationary,Paid\nNS,2,Al & Bo,yes,y")
    assert visitor.saved(page)["entrants"][1]["name"] == "Al & Bo"
    assert "not used: 'Paid'" in words(page)
