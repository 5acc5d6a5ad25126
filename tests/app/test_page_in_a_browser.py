"""The page as a director uses it, in Chromium."""

import re
import threading
from zipfile import ZipFile

import pypdfium2
import pytest
from builders import named, seats
from clicking import (
    LAPTOP,
    assert_accessible,
    box,
    button,
    design,
    downloaded,
    fill_in,
    follow,
    heading,
    settle,
    table,
)
from playwright.sync_api import expect

import movesmith

HARD = "teams=22&rounds=21&boards_per_round=1&max_boards=24&max_shares=0&source=search"
IMPOSSIBLE = "teams=12&rounds=11&boards_per_round=2&max_boards=26&max_shares=0"
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"


@pytest.fixture
def search_may_begin(monkeypatch):
    """Give an event. Until it is set, every design only reports that it is waiting."""
    may_begin = threading.Event()
    design_in_stages = movesmith.design_in_stages

    def wait_and_design(request, *, progress, **effort):
        while not may_begin.wait(0.05):
            progress("waiting to begin")
        return design_in_stages(request, progress=progress, **effort)

    monkeypatch.setattr(movesmith, "design_in_stages", wait_and_design)
    monkeypatch.setattr("movesmith._web.answers.QUICK_SECONDS", 0)
    return may_begin


def test_twelve_teams_by_keyboard_alone(page):
    page.goto("/")
    expect(page.get_by_label("Tables that may share")).to_be_hidden()
    expect(page.get_by_label("How many")).to_be_focused()
    for key in "1", "2", "Tab", "Tab", "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    outcome = movesmith.design(movesmith.Request(teams=12))
    expect(page.locator("#title")).to_have_text(outcome.movement.name)
    expect(page.locator(".alternative")).to_contain_text([m.name for m in outcome.alternatives])
    assert_accessible(page)
    button(page, "Use this one").focus()
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text(outcome.alternatives[0].name)


@pytest.mark.parametrize(
    "asked",
    ["pairs=5", "pairs=11", "pairs=39&copies=2", "pairs=27&sessions=2", "teams=12", "teams=20"],
)
def test_all_that_is_needed_to_begin_is_in_view_on_a_laptop(page, asked):
    page.set_viewport_size(LAPTOP)
    page.goto(f"/?{asked}")
    for each in "#title", "#print", ".briefing":
        expect(page.locator(each)).to_be_in_viewport(ratio=1)


def test_stepping_through_the_rounds(page):
    movement = named("stagger", 8)
    page.goto("/?teams=8&movement=stagger")
    page.get_by_role("link", name="Room plan").click()
    for number in range(1, 8):
        here = movement.in_round(number)[2]
        shown = f"^Table 3. NS 3 and EW {here.ew}\\b.* Boards {here.first_board}-.* with table 7.$"
        expect(table(page, 3)).to_have_attribute("aria-label", re.compile(shown))
        arrows = 8 if number < 7 else 0
        expect(page.locator("#plan polyline.EW[marker-end]")).to_have_count(arrows)
        button(page, "Next round").click()
    button(page, "Previous round").click()
    expect(page.locator("#plan-notes")).to_contain_text("After round 6")
    page.get_by_label("Route of").select_option(label="Team 4")
    route = page.get_by_role("table", name="EW 4").locator("tbody td:nth-child(2)")
    expect(route).to_have_text([f"{s.table} EW" for s in movement.seatings if s.ew == 4])
    assert_accessible(page)
    page.reload()
    expect(page.get_by_label("Round", exact=True)).to_have_value("6")
    expect(page.locator("#plan .chosen")).to_have_count(2)


def test_the_pack_and_a_file_that_loses_something(page, tmp_path):
    page.goto("/?teams=8&movement=stagger")
    fill_in(page, names="3, Les Zoé")
    page.get_by_role("link", name="Files").click()
    fill_in(page, club="x" * 200)
    button(page, "Print the pack").click()
    expect(page.locator(".status .trouble")).to_contain_text("may have 120 characters")
    box(page, "club").fill(MARKUP)
    pack = downloaded(page, "Print the pack", tmp_path)
    assert pack.name == "Stagger-for-8-teams.pdf"
    text = " ".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(pack))
    assert all(each in text for each in ("Table 8", "Les Zoé", "onerror=alert(1)"))
    page.get_by_text("Other formats").click()
    rows = downloaded(page, "CSV", tmp_path)
    assert seats(movesmith.read(rows)[0]) == seats(named("stagger", 8))
    expect(page.locator("#other-files")).to_contain_text("CSV does not hold the score break")
    assert_accessible(page)


def test_cancelling_a_search(page, site, search_may_begin):
    page.goto(f"/?{HARD}")
    expect(page.get_by_role("region", name="Progress")).to_contain_text("Now: waiting to begin.")
    assert_accessible(page)
    follow(page, "Cancel")
    expect(heading(page, "Cancelled")).to_be_visible()
    assert not site.jobs.running(searches=True)
    follow(page, "Search again")
    follow(page, "Cancel")
    expect(heading(page, "Cancelled")).to_be_visible()


def test_an_answer_arrives_without_disturbing_the_form(page, search_may_begin):
    page.goto(f"/?{HARD}&time_limit=0.01")
    box(page, "names").press_sequentially("Ace")
    search_may_begin.set()
    expect(button(page, "Search for longer")).to_be_visible()
    expect(heading(page, "Undecided")).to_be_visible()
    page.keyboard.type("s")
    expect(box(page, "names")).to_have_value("Aces")


def test_following_an_alternative_from_an_impossible_request(page, tmp_path):
    page.goto(f"/?{IMPOSSIBLE}")
    expect(heading(page, "Impossible")).to_be_visible()
    expect(page.locator("#refusal")).to_contain_text("takes at least 14 sets (28 boards)")
    settle(page)
    assert_accessible(page)
    with ZipFile(downloaded(page, "Download the proof", tmp_path)) as proof:
        assert b"This proof is complete" in proof.read("README.md")
    page.locator(".alternative", has_text="With a box of 28 boards").get_by_role("button").click()
    expect(page.locator("#answer")).to_contain_text("28 in circulation")
    expect(box(page, "max_boards")).to_have_value("28")


def test_tables_go_where_they_are_dragged(page, site):
    def room():
        return [(each["x"], each["y"]) for each in site.saved()["room"]]

    page.goto("/?teams=5&room=line&max_walk=4")
    page.goto("/room")
    button(page, "Move tables").click()
    table(page, 1).drag_to(table(page, 3))
    expect(page.locator("#last-step")).to_contain_text("tables were moved")
    assert room() == [(2, 0), (1, 0), (0, 0), (3, 0), (4, 0)]

    table(page, 5).hover()
    at = table(page, 5).bounding_box()
    spacing = at["x"] - table(page, 4).bounding_box()["x"]
    page.mouse.down()
    page.mouse.move(at["x"] + at["width"] / 2, at["y"] + at["height"] / 2 + spacing, steps=3)
    page.mouse.up()
    expect(table(page, 5)).to_have_attribute("data-y", "1.0")
    table(page, 5).focus()
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    expect(table(page, 5)).to_have_attribute("data-x", "6.0")
    expect(table(page, 5)).to_be_focused()
    expect(page.locator("#plan .caution")).to_contain_text("walks")

    page.reload()
    assert room() == [(2, 0), (1, 0), (0, 0), (3, 0), (6, 1)]
    design(page, 5, "teams", max_walk=7)
    expect(page.locator("#said-room")).to_contain_text("Room: as on the plan")
    assert room() == [(2, 0), (1, 0), (0, 0), (3, 0), (6, 1)]


def test_a_table_can_be_dragged_by_finger(page):
    page.goto("/?teams=5&room=line")
    page.goto("/room")
    button(page, "Move tables").tap()
    table(page, 1).scroll_into_view_if_needed()
    start, end = (table(page, number).bounding_box() for number in (1, 2))
    screen = page.context.new_cdp_session(page)
    for kind, at in ("touchStart", start), ("touchMove", end), ("touchEnd", None):
        points = [{"x": at["x"] + 40, "y": at["y"] + 40}] if at else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(table(page, 1)).to_have_attribute("data-x", "1.0")
    expect(page.locator("#last-step")).to_contain_text("tables were moved")
    button(page, "Undo").tap()
    expect(table(page, 1)).to_have_attribute("data-x", "0.0")


def test_a_bad_limit_is_shown_at_its_box(page):
    design(page, 9, max_boards=MARKUP)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("“Boards in the box” must be a whole number")
    expect(page.locator("[aria-invalid]")).to_be_visible()
    expect(page.locator("[aria-invalid]")).to_have_value(MARKUP)
    page.get_by_label("How many").blur()
    assert_accessible(page)


def test_the_boxes_and_families_follow_the_kind_of_event(page):
    design(page, 10, movement="howell")
    fill_in(page, entrants="players", turnout=9)
    expect(page.locator("#title")).to_have_text("Whist tournament for 9 players")
    expect(box(page, "winners")).to_be_hidden()
    families = box(page, "movement").locator("option:enabled")
    expect(families).to_have_text(["Any", "Whist tournament (individual)", "Shift (individual)"])
    page.goto("/room")
    expect(page.locator("#plan text.sitter")).to_have_count(9)
    page.goto("/schedule")
    expect(page.locator("#cell-1-1-1 b")).to_have_text(re.compile(r"\d+&\d+ v \d+&\d+"))
    assert_accessible(page)


def test_a_file_of_entrants_fills_the_box_and_gives_the_turnout(page, saved):
    page.goto("/")
    page.get_by_label("Teams", exact=True).check()
    page.get_by_text("Who is playing?").click()
    sheet = "Team;Strength\nAces;5,5\nBees;4\nZoë;3\nDogs;2\nElks;1\n"
    page.get_by_label("Or take them from").set_input_files(saved(sheet.encode("cp1252")))
    expect(box(page, "names")).to_have_value(sheet)
    page.get_by_role("link", name="Who sits where").click()
    expect(page.locator("#starting-list")).to_contain_text("Zoë")
