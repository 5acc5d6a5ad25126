"""The page takes an entrants sheet in a box, both to design and to check."""

import io

import lxml.html
from builders import encode, mitchell
from layouts import as_workbook
from visiting import action, boxes, here, problem, words

NAMES = [f"A{n} & B{n}" for n in range(8)]
ROWS = [f"\t{name}\t{70 - 5 * n}\t{'yes' * (n == 7)}" for n, name in enumerate(NAMES)]
SHEET = "\r\n".join(["\tName\tStrength\tStationary", *ROWS])


def strengths(movement):
    return {each["name"]: each["strength"] for each in movement["entrants"]}


def test_a_pasted_sheet_gives_the_turnout_and_is_kept(visitor):
    page = visitor.design(entry_list=SHEET, rounds="4", source="catalogue")
    movement = visitor.saved(page)
    assert strengths(movement) == {name: 70 - 5 * n for n, name in enumerate(NAMES)}
    assert movement["kind"] == "pairs" and "Starting list" in words(page)

    visitor.restart()
    form = boxes(visitor.get(f"/evenings/{boxes(page, 'design')['evening']}"), "design")
    assert (form["turnout"], form["entrants"]) == ("", "pairs")
    assert form["entry_list"].splitlines()[1:] == SHEET.splitlines()


def test_a_corrected_name_keeps_its_strength_in_another_movement(visitor):
    page = visitor.design(entry_list=SHEET, winners="2", rounds="4", source="catalogue")
    names = boxes(page, "take")["names"].replace("A3 &", "Zed &")
    visitor.post(action(page, "file"), format="json", names=names)
    other = visitor.design(page, winners="1", rounds="7")
    expected = {name.replace("A3 &", "Zed &"): 70 - 5 * n for n, name in enumerate(NAMES)}
    assert strengths(visitor.saved(other)) == expected


def test_plain_names_are_what_the_form_says(visitor):
    page = visitor.design(entry_list="<b>\nB\nC\nD\nE", entrants="teams", source="catalogue")
    assert visitor.saved(page)["kind"] == "teams" and "&lt;b&gt;" in page.text


def test_a_bad_sheet_is_refused_with_its_line_and_stays_in_the_box(visitor):
    page = visitor.design(entry_list="\n" + SHEET.replace("yes", "maybe"))
    assert "Entrants: line 10: stationary must be" in problem(page)
    assert "maybe" in boxes(page, "design")["entry_list"]
    assert "line 8: the list has 8" in problem(
        visitor.design(entry_list=SHEET, entrants="pairs", turnout="6")
    )


def test_a_path_in_the_box_is_not_opened(visitor, saved):
    assert "lists 1 " in problem(visitor.design(entry_list=str(saved(SHEET))))


def test_the_nearest_requests_keep_the_list(visitor):
    page = visitor.design(entry_list=SHEET, rounds="9", winners="1", time_limit="5")
    form = lxml.html.fromstring(page.text).find_class("nearest")[0].find("form")
    nearest = visitor.get("/design", query_string=dict(form.form_values()))
    assert set(strengths(visitor.saved(nearest))) == set(NAMES)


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
