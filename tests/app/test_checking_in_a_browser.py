"""The Check page and the Club page as a director uses them, in Chromium."""

import io
import json
import re
import threading
from dataclasses import replace

import pypdfium2
import pytest
import typst
from builders import cards, changed, mitchell, named, seating, seats
from clicking import (
    LAPTOP,
    PHONE,
    assert_accessible,
    box,
    button,
    downloaded,
    follow,
    heading,
    pasted,
)
from playwright.sync_api import expect
from visiting import boxes, tree, words

import movesmith

CARDS = "Mitchell for 10 pairs" + cards(mitchell())
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
FAULTY = changed(mitchell(), (2, 1), ew=4)


def dropped(page, path):
    page.goto("/check")
    page.get_by_label("drop a file").set_input_files(path)
    follow(page, "Check")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_verdict_and_what_to_do_next_are_in_view_at_once(page, size):
    page.set_viewport_size(size)
    pasted(page, CARDS)
    expect(heading(page, "Valid")).to_be_in_viewport()
    expect(button(page, "Play this tonight")).to_be_in_viewport()
    expect(page.locator("#assumed")).to_be_visible()
    expect(page.locator("#schedule")).to_be_hidden()
    assert_accessible(page)
    pasted(page, "Mitchell for 10 pairs" + cards(FAULTY))
    expect(page.locator(".faults")).to_be_in_viewport()
    expect(button(page, "Repair")).to_be_in_viewport()
    expect(page.locator("#schedule")).to_be_visible()


def test_pairs_may_be_meant_to_meet_twice(page):
    twice = [seating(r, 1, 1, 2, r) for r in (1, 2)]
    pasted(page, "Howell" + cards(movesmith.Movement(kind="pairs", seatings=tuple(twice))))
    follow(page, "They are meant to meet twice")
    expect(page.locator(".headline")).to_have_text("Valid")


def test_one_wrong_cell_is_marked_and_repaired(page, tmp_path):
    right = named("stagger", 8)
    pasted(page, "Teams 8-table Stagger movement" + cards(changed(right, (1, 2), ew=7)))
    wrong = page.locator("#cell-1-1-2")
    expect(wrong).to_have_class("fault worst")
    expect(wrong).to_contain_text("2 v 7")
    expect(page.locator("#cell-1-1-1")).not_to_have_class(re.compile("fault"))
    assert_accessible(page)
    follow(page, "Repair")
    expect(page.locator("#answer")).to_contain_text("Round 1, table 2: EW 4, not EW 7.")
    expect(page.locator("td.changed")).to_have_id("cell-1-1-2")
    page.get_by_text("Print it, save it").click()
    assert seats(movesmith.read(downloaded(page, "JSON", tmp_path))[0]) == seats(right)


def test_a_dropped_file_is_checked_and_played_tonight(page, site):
    entrants = tuple(
        replace(each, name=f"{MARKUP} {n}") for n, each in enumerate(mitchell().entrants)
    )
    text = movesmith.export(replace(mitchell(), name=MARKUP, entrants=entrants), "json").content
    page.goto("/check")
    held = page.evaluate_handle(
        "([text, name]) => { const held = new DataTransfer();"
        "held.items.add(new File([text], name)); return held; }",
        [text.decode(), "<b>tonight.json"],
    )
    with page.expect_navigation():
        page.dispatch_event("h1", "drop", {"dataTransfer": held})
    expect(page.locator("#file-hint b")).to_have_text("<b>tonight.json")
    page.get_by_text("The room plan", exact=True).click()
    page.get_by_label("Route of").select_option("EW2")
    expect(page.locator("#plan caption")).to_contain_text(f"EW 2: {MARKUP}")
    expect(page.locator("main img, main script")).to_have_count(0)
    follow(page, "Play this tonight")
    assert site.saved()["seatings"] == json.loads(text)["seatings"]


def test_a_file_that_is_too_large_costs_nothing_that_was_typed(page, saved):
    page.goto("/check")
    page.get_by_label("Paste the movement here").fill(CARDS)
    page.get_by_label("drop a file").set_input_files(saved(b"1" * 5_000_001))
    button(page, "Check").click()
    expect(page.locator(".trouble")).to_contain_text("over 5 MB")
    expect(page.get_by_label("Paste the movement here")).to_have_value(CARDS)


def test_a_verdict_that_takes_time_arrives_without_disturbing_the_form(page, monkeypatch):
    may_read, examine = threading.Event(), movesmith.examine
    monkeypatch.setattr("movesmith._web.answers.QUICK_SECONDS", 0)
    monkeypatch.setattr(
        movesmith, "examine", lambda *a, **k: may_read.wait(60) and examine(*a, **k)
    )
    pasted(page, CARDS)
    expect(heading(page, "Reading")).to_be_visible()
    box(page, "max_boards").fill("8")
    may_read.set()
    expect(heading(page, "Valid")).to_be_visible()
    expect(page.locator("[name=max_boards]")).to_have_value("8")
    expect(page.locator("#unchecked")).to_be_visible()


def test_a_phone_draws_the_room_plan_only_once(page):
    page.set_viewport_size(PHONE)
    pasted(page, CARDS)
    expect(page.locator("#plan")).to_be_attached()
    count_redraws = """(selector) => {
        let redraws = 0;
        document.getElementById("viewing").addEventListener("redraw", () => redraws++);
        htmx.trigger(selector, "htmx:load");
        return redraws;
    }"""
    assert page.evaluate(count_redraws, "#plan > *") == 0
    assert page.evaluate(count_redraws, "#answer") == 1


def test_limits_and_names_that_were_typed_outlast_a_reload_and_back(page):
    pasted(page, CARDS)
    box(page, "max_boards").fill("8")
    box(page, "entry_list").fill("Ann & Bob")
    page.reload()
    page.goto("/club")
    page.go_back()
    expect(page.locator("[name=max_boards]")).to_have_value("8")
    expect(page.locator("[name=entry_list]")).to_have_value("Ann & Bob")
    expect(page.locator("#unchecked")).to_be_visible()
    box(page, "entry_list").fill("")
    with page.expect_navigation():
        box(page, "max_boards").press("Enter")
    expect(heading(page, "Not valid")).to_be_visible()


def test_a_refused_pdf_is_mended_in_its_own_text(page, saved):
    rows = [
        f"{s.round} {s.table} {s.ns} {s.ew} {s.first_board}-{s.last_board}"
        for s in mitchell().seatings
    ]
    right, rows[7] = rows[7], rows[7].replace("-", "?")
    cells = ", ".join(f'"{cell}"' for cell in " ".join(["Round Table NS EW Boards", *rows]).split())
    pdf = typst.compile(f"Mitchell\n#table(columns: 5, stroke: none, {cells})".encode())
    dropped(page, saved(pdf, "cards.pdf"))
    expect(heading(page, "No verdict")).to_be_visible()
    page.get_by_role("link", name="correct the text").first.click()
    text = page.locator("#text")
    expect(text).to_be_focused()
    assert right.split()[-1].replace("-", "?") in text.input_value()
    text.fill(text.input_value().replace("?", "-"))
    follow(page, "Check the corrected text")
    expect(page.locator(".headline")).to_have_text("Valid")


def test_a_pack_whose_attachment_is_damaged_shows_its_pages(page, saved):
    file = io.BytesIO()
    pack = movesmith.export(mitchell(), "pdf", parts=["tables"]).content
    with pypdfium2.PdfDocument(pack) as pdf:
        attached = pdf.get_attachment(0)
        attached.set_data(bytes(attached.get_data()).replace(b'"ew"', b'"ex"', 1))
        pdf.save(file)
    dropped(page, saved(file.getvalue(), "pack.pdf"))
    expect(page.get_by_role("alert")).not_to_contain_text("Mend")
    expect(page.locator("#text")).to_have_value(re.compile("Table 5"))
    follow(page, "Check the printed pages")
    expect(page.locator(".headline")).to_have_text("Valid")


def test_the_faulty_movements_of_a_library_are_listed_first(page):
    entries = mitchell(), mitchell(7), FAULTY
    pasted(page, "\n".join(movesmith.export(e, "ebuscore").content.decode() for e in entries))
    numbers = page.locator(".entries td:first-child")
    expect(numbers).to_have_text(["3", "1", "2"])
    page.locator(".entries a").first.click()
    expect(heading(page, "Not valid")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="in the order of the file").click()
    expect(numbers).to_have_text(["1", "2", "3"])


def test_what_is_typed_for_the_club_is_kept_but_not_used_until_it_is_saved(page, site):
    site.design(turnout="10")
    page.set_viewport_size(PHONE)
    page.goto("/club")
    page.get_by_label("Those who usually play").fill("Ann & Bob\nCy & Di")
    page.get_by_label("Boards in the box").fill("3")
    expect(page.locator(".waits")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Before play").click()
    expect(page.locator("[name=max_boards]")).to_have_value("")
    site.restart()
    page.goto("/club")
    expect(page.get_by_label("Those who usually play")).to_have_value("Ann & Bob\nCy & Di")
    page.get_by_label("Boards in the box").press("End")
    page.keyboard.type("2")
    follow(page, "Save")
    expect(page.locator(".waits")).to_have_count(0)
    assert boxes(site.get("/"), "settings")["max_boards"] == "32"
    page.get_by_label("Boards in the box").fill("x")
    follow(page, "Undo my changes")
    expect(page.get_by_label("Boards in the box")).to_have_value("32")


def test_an_old_club_page_undoes_no_later_change_without_asking(visitor):
    old = boxes(visitor.get("/club"), "club")
    visitor.post("/club", **old | {"start": "19:15"})
    visitor.post("/club", **old | {"club": "Ashby"})
    assert visitor.state.club.settings().items() >= {"start": "19:15", "club": "Ashby"}.items()
    visitor.agree(visitor.post("/club", **old | {"start": "14:00"}))
    assert visitor.state.club.settings()["start"] == "14:00"


@pytest.mark.parametrize("scorer", ["acblscore", "scorebridge"])
def test_a_club_is_told_only_of_its_own_scoring_program(visitor, scorer):
    def in_files(shown):
        with pypdfium2.PdfDocument(visitor.file(shown, "pdf").data) as pdf:
            pack = " ".join(each.get_textpage().get_text_range() for each in pdf)
        return [pack, visitor.file(shown, "text").text]

    def without_the_menu(shown):
        return " ".join(tree(shown).xpath("//main//text()[not(ancestor::select)]"))

    visitor.post("/club", scorer=scorer)
    designed = visitor.design(entrants="teams", turnout="7")
    checked = visitor.check(visitor.file(designed, "json").data, "a.json")
    assert "Valid" in words(checked)
    said = [without_the_menu(designed), without_the_menu(visitor.get("/files"))]
    said += [without_the_menu(checked), *in_files(designed), *in_files(checked)]
    assert ['Select "' in text for text in said] == [scorer == "scorebridge"] * 7
