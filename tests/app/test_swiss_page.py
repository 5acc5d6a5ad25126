"""The Swiss on the page, without a browser: its draws, its corrections and its older folders."""

import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from openpyxl import load_workbook
from visiting import boxes, link, problem, tree, words

import movesmith
from movesmith._web.swiss.totals import doubts_about, standings
from movesmith._web.swiss_page import DOWNLOADS

SAVED = Path(__file__).parents[1] / "saved"
SHEET = "name\tstrength\tstationary\n<b>Zed\t50\t\nYves\t60\tyes\nXan\t40\t\nWyn\t70\t\nVi\t55\t\n"
ENTRANTS, CORRECT, SETTINGS = "Names and withdrawals", "Correct a total", "Rounds and boards"


def tab(visitor, label):
    return visitor.get(link(visitor.get("/swiss"), label))


def type_in(visitor, page=None, **changed):
    """Change boxes on a screen of the Swiss, as its script would, and return that screen."""
    form = tree(page or visitor.get("/swiss")).get_element_by_id("swiss")
    seen = json.loads(form.fields["seen"])
    seen = json.dumps({name: seen[name] for name in changed})
    return visitor.post(form.action, seen=seen, screen=form.fields["screen"], **changed)


def start(visitor, **changed):
    return visitor.press(type_in(visitor, **changed), "Draw round 1")


def totals(round, *figures):
    return {f"total_{round}_{n}": str(each) for n, each in enumerate(figures, 1) if each != ""}


def go_on(visitor, round, *figures):
    """Type the totals after a round, and draw the next, whatever is asked about them."""
    page = visitor.press(type_in(visitor, **totals(round, *figures)), "press-draw")
    return visitor.agree(page) if page.status_code == 409 else page


def saved(visitor):
    content = visitor.file(tab(visitor, "Downloads"), "json").data
    event = movesmith.read_entries("swiss.json", content=content)[0].movement
    assert movesmith.verify(event).valid
    return event


def matches(visitor):
    event = saved(visitor)
    return {tuple(sorted((each.ns, each.ew))) for each in event.in_round(event.rounds)}


def seated(visitor):
    return {entrant for match in matches(visitor) for entrant in match}


def test_pairs_are_drawn_from_a_pasted_sheet_and_take_late_entrants(visitor):
    first = start(visitor, entrants="pairs", names=SHEET)
    assert "Starting list by name" in words(first) and "<b>Zed" not in first.text
    assert "needs 1 copy" in words(first)
    assert matches(visitor) == {(4, 5), (1, 2)}

    late = visitor.press(tab(visitor, ENTRANTS), "Add a late pair")
    visitor.press(type_in(visitor, late, name_6="Una"), "Draw round 1 again")
    assert matches(visitor) == {(4, 5), (1, 2), (3, 6)}

    late = visitor.press(tab(visitor, ENTRANTS), "Add a late pair")
    type_in(visitor, late, name_7="Tom", stationary_7="on")
    go_on(visitor, 1, *(f"{40 + pair}%" for pair in range(1, 7)), 20)
    event = saved(visitor)
    assert (event.entrants[6].name, event.entrants[6].stationary) == ("Tom", True)
    assert (event.entrants[1].strength, event.entrants[1].stationary) == (60, True)
    assert dict(event.swiss.totals)[7] == 20 and 7 in seated(visitor)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({}, "Type the number under “How many”"),
        ({"turnout": "3", "entrants": "pairs"}, "from 4 to 200 pairs"),
        ({"turnout": "4", "names": SHEET}, "the list has 5 entrants"),
        ({"turnout": "4", "rounds": "x"}, "“Rounds”"),
        ({"turnout": "4", "max_boards": "3"}, "“Boards"),
    ],
)
def test_a_start_that_makes_no_sense_is_refused_and_kept(visitor, typed, said):
    page = start(visitor, **typed)
    assert said in problem(page)
    assert boxes(page, "swiss")["turnout"] == typed.get("turnout", "")


def test_a_swiss_starts_from_the_clubs_box_and_list(visitor):
    visitor.state.club.save({"max_boards": "32", "members": "Aces\nBees\nCees\nDees"})
    assert boxes(visitor.get("/swiss"), "swiss")["max_boards"] == "32"
    start(visitor, ticked=["Dees", "Aces", "Cees"], names="Guests")
    event = saved(visitor)
    assert [each.name for each in event.entrants] == ["Dees", "Aces", "Cees", "Guests"]
    assert event.swiss.max_boards == 32
    visitor.press(type_in(visitor, tab(visitor, SETTINGS), max_boards=""), "Draw round 1 again")
    assert saved(visitor).swiss.max_boards is None


@pytest.mark.parametrize("kind", ["teams", "pairs"])
def test_a_withdrawal_is_undone_even_after_rounds_have_been_missed(visitor, kind):
    start(visitor, turnout="9", entrants=kind)
    visitor.press(type_in(visitor, tab(visitor, ENTRANTS), out_9="on"), "Draw round 1 again")
    type_in(visitor, tab(visitor, ENTRANTS), out_2="on")
    go_on(visitor, 1, 12, "", 11, 9, 13, 7, 14, 6)
    assert seated(visitor).isdisjoint({2, 9})
    go_on(visitor, 2, 22, "", 21, 19, 23, 17, 24, 16)
    page = type_in(visitor, tab(visitor, ENTRANTS), out_2="", out_9="")
    assert "2 and 9 will play from the next draw" in words(visitor.get("/swiss"))
    page = go_on(visitor, 3, 32, "", 31, 29, 33, 27, 34, 26)
    assert f"needed for {kind[:-1]} 2." in problem(page)
    go_on(visitor, 3, "", 8)
    assert saved(visitor).rounds == 4 and {2, 9} <= seated(visitor)


def test_a_latecomer_who_does_not_come_after_all_is_left_out(visitor):
    start(visitor, turnout="6")
    for _ in range(3):
        page = visitor.press(tab(visitor, ENTRANTS), "Add a late team")
    type_in(visitor, page, out_7="on", out_9="on")
    go_on(visitor, 1, 12, 8, 11, 9, 13, 7)
    assert 8 in seated(visitor) and len(saved(visitor).entrants) == 8
    assert 7 not in seated(visitor)


def test_scores_are_added_up_and_an_early_correction_is_carried_forward(visitor):
    start(visitor, turnout="6")
    type_in(visitor, typing_1="scores")
    go_on(visitor, 1, 12.1, 7.9, 11, 9, 13, 7)
    go_on(visitor, 2, 10.2, 10, 10, 10, 10, 10)
    assert dict(saved(visitor).swiss.totals)[1] == 22.3
    type_in(visitor, visitor.get(link(tab(visitor, CORRECT), "After round 1")), total_1_1="13.1")
    assert "before the total for team 1 was corrected" in words(visitor.get("/swiss"))
    assert tree(visitor.get("/swiss")).get_element_by_id("total_3_1-last").text == "23.3"


@pytest.mark.parametrize(
    ("typing", "figures", "doubtful"),
    [
        ("totals", (32, 8, 21, 19, 23, 17, 24, 16), set()),
        ("totals", (22, 18, 21, 19, 23, 17, 2.4, 16), {7, 8}),
        ("totals", (22, 18, 215, 18.5, 23, 17, 24, 16), {3, 4}),
        ("totals", (22, 18, 21, 19, 23, 17, 24, 19), {7, 8}),
        ("totals", (12, 8, 11, 9, 13, 7, 14, 6), set(range(1, 9))),
        ("totals", (30, -10, 25, -5, 3, 17, 4, 16), set()),
        ("scores", (20, 0, 10, 10, 15, 5, 3, 17), set()),
        ("scores", (10, 10, 110, 9, 13, 7, 4, 16), {3, 4}),
        ("scores", (22, 18, 21, 19, 23, 17, 24, 16), set(range(1, 9))),
    ],
)
def test_figures_that_look_like_slips_are_queried(typing, figures, doubtful):
    event = movesmith.swiss(teams=8)
    event = movesmith.swiss(event, scores=dict.fromkeys(range(1, 9), 0))
    # The figures are listed match by match.
    order = list(dict.fromkeys(n for each in event.in_round(2) for n in (each.ns, each.ew)))
    typed = {"typing_2": typing}
    for round, row in (1, (12, 8, 11, 9, 13, 7, 14, 6)), (2, figures):
        typed |= {f"total_{round}_{n}": str(each) for n, each in zip(order, row, strict=True)}
    assert {order.index(n) + 1 for n in doubts_about(typed, 2, 8, event)} == doubtful


def test_a_slip_is_queried_for_a_late_team_and_for_a_bye(visitor):
    start(visitor, turnout="7")
    type_in(visitor, typing_1="scores")
    question = visitor.press(type_in(visitor, **totals(1, 12, 8, 11, 9, 13, 7, 120)), "press-draw")
    assert "Team 7: far more" in words(question) and link(question, "Go back and correct")
    go_on(visitor, 1, 12, 8, 11, 9, 13, 7, 12)
    visitor.press(visitor.press(tab(visitor, ENTRANTS), "Add a late team"), "Draw round 2 again")
    question = visitor.press(type_in(visitor, **totals(2, *[10] * 7, 100)), "press-draw")
    assert "Team 8: far more" in words(question)
    assert "round 3" in words(visitor.press(type_in(visitor, total_2_8="10"), "Draw round 3"))


def test_those_who_are_level_share_a_place():
    assert [each[:2] for each in standings({1: 5, 2: 9, 3: 9, 4: 1})] == [
        ("1=", 2),
        ("1=", 3),
        ("3", 1),
        ("4", 4),
    ]


def test_one_button_sent_several_times_at_once_draws_one_round(visitor):
    start(visitor, turnout="8")
    page = type_in(visitor, **totals(1, 12, 8, 11, 9, 13, 7, 14, 6))
    address = tree(page).get_element_by_id("press-draw").get("formaction")

    def send(_):
        return visitor.app.test_client().post(address, data=boxes(page, "swiss")).status_code

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(send, range(3))) == [303] * 3
    assert saved(visitor).rounds == 2
    assert len(list(visitor.folder.glob("evenings/*/*.json"))) == 3  # the evening, and two draws


def test_a_page_with_other_totals_than_the_swiss_has_asks_before_it_draws(visitor):
    start(visitor, turnout="4")
    older = type_in(visitor, **totals(1, 12, 8, 11, 9))
    type_in(visitor, total_1_3="9", total_1_4="11")
    question = visitor.press(older, "Draw round 2")
    assert "changed on another page" in words(question)
    visitor.agree(question)
    assert dict(saved(visitor).swiss.totals)[4] == 11


def test_a_round_with_totals_is_drawn_again_only_if_the_director_insists(visitor):
    start(visitor, turnout="4")
    type_in(visitor, total_1_1="12")
    question = visitor.press(tab(visitor, ENTRANTS), "Draw round 1 again")
    assert "seems to have been played" in words(question)
    page = visitor.agree(question)
    assert boxes(page, "swiss")["total_1_1"] == ""
    assert boxes(visitor.press(page, "Undo"), "swiss")["total_1_1"] == "12"


def test_any_step_can_be_gone_back_to_and_taken_again(visitor):
    start(visitor, names="Aces\nBees\nCees\nDees")
    go_on(visitor, 1, 12, 8, 11, 9)
    history = tab(visitor, "History")
    assert "not the draw in force" in words(
        visitor.get(tree(history).xpath("//a[.='See that draw']/@href")[-1])
    )
    form = visitor.press(history, "go-steps-1")
    assert boxes(form, "swiss")["names"].split() == ["Aces", "Bees", "Cees", "Dees"]
    assert "round 2" in words(visitor.press(form, "Undo"))
    visitor.press(visitor.get("/swiss"), "Undo")
    assert saved(visitor).rounds == 1
    visitor.press(tab(visitor, "History"), "go-undone-1")
    assert saved(visitor).rounds == 2


def test_a_new_swiss_begins_only_when_asked_or_on_a_new_day(visitor, days_pass):
    first = start(visitor, turnout="4")
    assert "Start a Swiss" in words(visitor.agree(visitor.press(first, "New Swiss")))
    start(visitor, turnout="6")
    question = type_in(visitor, first, total_1_1="12")
    assert "not the one under way today" in words(question)
    assert len(saved(visitor).entrants) == 6

    days_pass(1)
    earlier = visitor.get(link(visitor.get("/swiss"), "Swiss for 4 teams"))
    visitor.press(earlier, "Carry on with it today")
    assert len(saved(visitor).entrants) == 4


def test_a_swiss_is_downloaded_with_its_corrected_names_and_opened_again(visitor):
    start(visitor, names="<b>Aces\nBees\nCees\nDees")
    go_on(visitor, 1, 20, 0, "12,5", 7.5)
    type_in(visitor, tab(visitor, ENTRANTS), name_2="Wasps")
    files = tab(visitor, "Downloads")
    for format in DOWNLOADS:
        assert "Movesmith-File" in visitor.file(files, format).headers
    content = visitor.file(files, "json").data
    opened = visitor.post("/swiss/open", file=(io.BytesIO(content), "swiss.json"))
    assert opened.request.path not in files.request.path
    assert visitor.file(tab(visitor, "Downloads"), "json").data == content
    assert "1 <b>Aces3 Cees3" in words(opened) and "2 Wasps" in words(opened)
    assert "round 3" in words(go_on(visitor, 2, 30, 10, 22.5, 17.5))

    other = visitor.file(visitor.design(turnout="8"), "json").data
    assert "not a Swiss" in problem(visitor.post("/swiss/open", file=(io.BytesIO(other), "a.json")))


def moved(visitor):
    """Download the Swiss, and open that file as if at another computer."""
    content = visitor.file(tab(visitor, "Downloads"), "json").data
    return visitor.post("/swiss/open", file=(io.BytesIO(content), "swiss.json"))


def standings_sheet(visitor, page):
    sheet = load_workbook(io.BytesIO(visitor.press(page, "Download the standings").data)).active
    assert not [cell for row in sheet for cell in row if cell.data_type == "f"]
    return sheet.title, list(sheet.values)[1:]


def test_a_swiss_is_moved_with_its_latest_totals_and_its_standings_are_downloaded(visitor):
    start(visitor, names="=Aces\nBees\nCees\nDees\nEels\nFays", rounds="3")
    go_on(visitor, 1, 14, 6, 11, 9, 3, 17)
    type_in(visitor, typing_2="scores", **totals(2, 10, 7.5))
    title, rows = standings_sheet(visitor, tab(visitor, "Downloads"))
    assert (title, rows[1]) == ("Standings after round 1", (2, 1, "=Aces", 14))
    typed = boxes(moved(visitor), "swiss")
    assert [typed[f"total_2_{team}"] for team in (1, 2, 3)] == ["24", "13.5", ""]

    go_on(visitor, 2, "", "", 21, 19, 15.5, 27)
    assert not saved(visitor).swiss.latest_totals
    type_in(visitor, tab(visitor, ENTRANTS), out_5="on")
    page = visitor.press(type_in(visitor, **totals(3, 37, 23.5, 31, 29, "", 37)), "press-finish")
    before = standings_sheet(visitor, visitor.agree(page) if page.status_code == 409 else page)
    assert before == standings_sheet(visitor, moved(visitor))
    assert before[0] == "Final standings" and before[1][0] == ("1=", 1, "=Aces", 37)
    assert before[1][-1] == ("Withdrew", 5, "Eels", 15.5)


def test_a_swiss_of_format_1_opens_whole_and_carries_on(visitor):
    shutil.copytree(SAVED / "data-folder-1-with-library", visitor.folder, dirs_exist_ok=True)
    key = "2026-12-31-bb4f66058538"
    assert "1 Aces2 Bees" in words(visitor.get(f"/swiss/{key}.9a86405f"))
    for address in f"/evenings/{key}", f"/swiss/{key}.4cf5cd33":
        assert "1 Aces3 Cees" in words(visitor.get(address))
    visitor.post(f"/swiss/{key}/take-up")
    assert boxes(tab(visitor, CORRECT), "swiss")["total_1_3"] == "12.5"
    assert boxes(visitor.get("/swiss"), "swiss")["total_2_3"] == ""
    page = go_on(visitor, 2, 30, 10, 22.5, 17.5)
    assert "Swiss for 4 teams: round 3" in words(page)
    for _ in range(3):  # the draw, its totals, and the draw that format 1 had
        page = visitor.press(page, "Undo")
    assert saved(visitor).rounds == 1


def test_a_swiss_of_format_1_keeps_its_corrections_and_withdrawals(visitor, days_pass):
    shutil.copytree(SAVED / "data-folder-1-swiss", visitor.folder, dirs_exist_ok=True)
    days_pass(2)
    earlier = visitor.get(link(visitor.get("/swiss"), "Draw for round 3"))
    page = visitor.press(earlier, "Carry on with it today")
    assert "After round 3 of 4" in words(page) and "total_3_3" not in boxes(page, "swiss")
    first = visitor.get(link(tab(visitor, CORRECT), "After round 1"))
    assert boxes(first, "swiss")["total_1_6"] == "13"  # as corrected for the second draw
    page = go_on(visitor, 3, 32, 28, "", 29.5, 27, 33, 30)
    assert "no draw for round 4" in problem(page)  # Team 5 has met all who are left.
    rules = saved(visitor).swiss
    assert (rules.odd_team, rules.boards_per_round, rules.withdrawn) == ("triangle", 6, ((3, 2),))
    final = visitor.press(page, "Finish after this round")
    assert "16 Foxes33" in words(final) and "Withdrew3 Cees11" in words(final)


def test_a_damaged_draw_can_be_undone(visitor):
    start(visitor, turnout="4")
    before = set(visitor.folder.glob("evenings/*/*.json"))
    go_on(visitor, 1, 12, 8, 11, 9)
    (set(visitor.folder.glob("evenings/*/*.json")) - before).pop().write_bytes(b"{")
    visitor.restart()
    page = visitor.get("/swiss")
    assert "is damaged" in problem(page)
    assert "round 2" in words(visitor.press(visitor.press(page, "undo"), "Draw round 2"))


def test_a_column_of_totals_takes_only_a_few_steps_of_the_history(visitor):
    page = start(visitor, turnout="8")
    for team in range(1, 9):
        page = type_in(visitor, page, **{f"total_1_{team}": "10"})
    assert "Typed in 5 boxes" in words(tab(visitor, "History"))
    left = []
    for _ in range(4):
        page = visitor.press(page, "Undo")
        left.append(list(boxes(page, "swiss").values()).count("10"))
    assert left == [7, 6, 5, 0]
