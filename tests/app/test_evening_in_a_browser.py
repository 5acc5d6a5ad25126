"""An evening has one state, which every screen and file shows, and which outlasts the server."""

import re

import pypdfium2
import pytest
from clicking import (
    PHONE,
    add_wish,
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
from visiting import numbers

NAMES = [f"{letter}nn & {letter}ob" for letter in "ABCDEFGHIJKLMNOPQR"]


def first(count):
    return "\n".join(NAMES[:count])


def text_of(path):
    return " ".join(each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(path))


def swap(page, one, other):
    if button(page, "Move tables").get_attribute("aria-pressed") == "false":
        button(page, "Move tables").click()
    with page.expect_response(re.compile("/plan")):
        table(page, one).drag_to(table(page, other))


def along(page, *places):
    page.goto("/room")
    for number, x in enumerate(places, 1):
        expect(table(page, number)).to_have_attribute("data-x", f"{x}.0")


def test_a_new_turnout_is_the_same_evening_and_nobody_changes_number(page, site):
    design(page, 16, names=first(16))
    sixteen = numbers(site.saved())
    page.get_by_role("link", name="Before play").click()
    fill_in(page, names=first(17), turnout=17)
    site.restart()
    page.goto("/")
    fill_in(page, names=first(18), turnout=18)
    eighteen = numbers(site.saved())
    assert (len(sixteen), len(eighteen)) == (16, 18) and eighteen.items() >= sixteen.items()
    assert len(list(site.folder.glob("evenings/*"))) == 1


def test_a_name_can_be_added_at_the_end_after_the_turnout(page, site):
    design(page, 16, names="\n".join(f"{n}, {name}" for n, name in enumerate(NAMES[:16], 1)))
    sixteen = numbers(site.saved())
    fill_in(page, turnout=17)
    box(page, "names").press("Control+End")
    for keys in "\nE", "nd", "erby, N", "ora":
        page.keyboard.type(keys)
        settle(page)
        expect(page.get_by_role("alert")).to_have_count(0)
    seventeen = numbers(site.saved())
    assert seventeen.items() > sixteen.items() and "Enderby, Nora" in seventeen


def test_names_that_have_no_place_are_kept_until_they_have(page, site):
    design(page, 18, names=first(18))
    eighteen = numbers(site.saved())
    fill_in(page, turnout=16)
    expect(page.locator("#answer")).to_contain_text("no place for Inn & Iob and Rnn & Rob")
    fill_in(page, names=first(18).replace("Bnn", "Ben"))
    fill_in(page, turnout=18)
    assert numbers(site.saved()) == {n.replace("Bnn", "Ben"): at for n, at in eighteen.items()}


def test_back_loses_no_limit(page, site):
    page.goto("/club")
    design(page, 10, start="19:00", finish="22:00", winners="1")
    add_wish(page, "Two must not meet", "Pair 1", "Pair 2")
    page.get_by_role("link", name="Files").click()
    page.go_back()
    fill_in(page, turnout=12)
    box(page, "max_boards").fill("30")
    page.go_back()  # before that has been saved
    page.go_forward()
    for name, text in {"finish": "22:00", "apart_1_other": "number:2", "max_boards": "30"}.items():
        expect(box(page, name)).to_have_value(text)
    assert not [each for each in site.saved()["seatings"] if {each["ns"], each["ew"]} == {1, 2}]


def test_a_reload_loses_nothing_even_if_the_save_does_not_arrive(page, site):
    design(page, 5, "teams")
    box(page, "names").fill("Kites")
    page.reload()
    assert box(page, "names").input_value() == "Kites"
    settle(page)
    page.evaluate("window.fetch = () => Promise.reject(); navigator.sendBeacon = () => false")
    box(page, "names").fill("Kites\nOwls")
    page.reload()
    settle(page)
    assert numbers(site.saved()) == {"Kites": "1", "Owls": "2"}


def test_last_weeks_evening_cannot_be_typed_over(page, site, days_pass):
    design(page, 5, "teams", names="Kites")
    (old,) = site.folder.glob("evenings/*/evening.json")
    before = old.read_bytes()
    days_pass(7)
    expect(box(page, "turnout")).to_be_disabled()  # in the tab that was left open
    page.goto("/")
    page.get_by_role("link", name="for 5 teams").click()
    expect(box(page, "turnout")).to_be_disabled()
    page.get_by_role("link", name="Go to tonight").click()
    fill_in(page, turnout=8)
    assert old.read_bytes() == before and len(site.saved()["entrants"]) == 8


def test_a_number_in_front_of_a_name_is_its_number(page, site):
    design(page, 5, "teams")
    fill_in(page, names="3 Smith\n2 - Jones\n5.Patel\nOwls")
    assert numbers(site.saved()) == {"Owls": "1", "Jones": "2", "Smith": "3", "Patel": "5"}


def test_a_second_tab_follows_and_asks_before_it_replaces_anything(page, site):
    design(page, 5, "teams", start="18:00")
    (other := page.context.new_page()).goto("/")
    fill_in(other, names="Kites")
    expect(box(page, "names")).to_have_value("Kites")
    page.route("**/*since=*", lambda route: route.fulfill(status=204))  # It hears no more.
    fill_in(other, start="20:00", turnout=6)
    box(page, "max_boards").fill("30")
    with page.expect_navigation():
        box(page, "start").fill("19:00")
    page.unroute("**/*since=*")
    expect(page.locator(".question")).to_contain_text("Start is now “20:00”")
    follow(page, "Replace it with what I typed")
    for name, text in {"start": "19:00", "turnout": "6", "max_boards": "30"}.items():
        expect(box(other, name)).to_have_value(text)


def test_a_break_a_pace_and_copies_reach_the_screen_and_every_file(page, site, tmp_path):
    design(page, 16, start="19:15", break_minutes=20, copies=2)
    for boxes in {}, {"break_after": 4}, {"minutes_per_round": 25}:
        fill_in(page, **boxes)
        end = re.search(r"finish at about (\S+)\.", page.locator(".size").inner_text())[1]
        for format in "text", "announcement":
            assert end in site.file(site.get("/"), format).text
    assert end == "22:55" and site.saved()["breaks"] == [4]
    pack = text_of(downloaded(page, "Print", tmp_path))
    assert end in pack and "share boards" not in pack + page.locator("#answer").inner_text()


def test_a_correction_under_club_reaches_tonight_and_one_copy_is_not_called_two(page):
    design(page, 18)
    page.goto("/club")
    page.get_by_label("Start", exact=True).fill("19:40")
    page.get_by_label("Copies of the boards").fill("2")
    follow(page, "Save")
    page.goto("/")
    expect(page.locator("#title")).to_have_text("Mitchell for 18 pairs")
    expect(page.locator(".size")).to_contain_text("We start at 19:40")
    expect(box(page, "copies")).to_have_value("2")
    assert "copies" not in page.locator("#live").text_content()


def test_two_sessions_give_a_pack_and_a_scorers_file_for_each(page, tmp_path):
    design(page, 8, sessions=2)
    assert downloaded(page, "Print session 1", tmp_path).name.startswith("Session-1")
    page.get_by_role("link", name="Files").click()
    page.get_by_role("link", name="Session 2").click()
    pack = text_of(downloaded(page, "Print the pack for session 2", tmp_path))
    assert "Session 2" in pack and "Session 1" not in pack
    assert "Session 2 of 2" in downloaded(page, "EBUScore", tmp_path).read_text(encoding="utf-8")
    assert_accessible(page)
    page.goto("/room")
    expect(page.get_by_label("Round", exact=True)).to_contain_text("Session 2, round 1")


def test_rounds_of_one_board_come_with_the_reason_and_a_button_for_a_larger_box(page):
    design(page, 12, "teams", rounds=11, max_shares=0, max_boards=26)
    expect(page.locator("#answer.doubtful")).to_contain_text("Use a box of 28 boards")
    follow(page, "Use the first alternative")
    expect(page.locator(".size")).to_contain_text("11 rounds of 2 boards")
    expect(box(page, "max_boards")).to_have_value("28")


def test_the_room_outlasts_an_error_a_nearest_request_and_another_turnout(page):
    design(page, 5, "teams", room="line")
    page.goto("/room")
    swap(page, 1, 3)
    design(page, 5, "teams", max_boards="many")
    expect(page.get_by_role("alert")).to_contain_text("Boards in the box")
    fill_in(page, max_boards="", rounds="3")
    follow(page, "Use this one")
    along(page, 2, 1, 0)
    design(page, 6, "teams", rounds="")
    expect(page.locator("#answer")).to_contain_text("table 6 in a row below")
    along(page, 2, 1, 0)


def test_unticked_parts_stay_so(page, tmp_path):
    design(page, 5, "teams")
    page.goto("/files")
    box(page, "parts")
    page.get_by_label("Guide cards").uncheck()
    page.get_by_label("Table cards").uncheck()
    page.get_by_role("link", name="Before play").click()
    fill_in(page, start="19:45")
    pack = downloaded(page, "Print", tmp_path)
    assert "19:45" in text_of(pack) and len(pypdfium2.PdfDocument(pack)) < 6


def test_unticking_the_last_part_does_not_tick_them_all(page):
    design(page, 5, "teams")
    page.goto("/files")
    for tick in page.locator("input[name=parts]").all():
        tick.evaluate("e => e.closest('details').open = true")
        tick.uncheck()
    settle(page)
    page.reload()
    expect(page.locator("input[name=parts]:checked")).to_have_count(0)
    expect(page.locator("main")).to_contain_text("must list some of")


def test_the_longest_walk_counts_the_half_table_where_it_stands(page):
    page.goto("/?pairs=13&movement=mitchell&rounds=7&room=line")
    page.goto("/room")
    expect(page.locator("#plan-notes")).to_contain_text("walk is 6, from the half table to table 1")
    swap(page, 7, 4)
    expect(page.locator("#plan-notes")).to_contain_text("longest walk is 4,")


def test_a_room_comes_from_a_file_and_can_be_kept_as_the_clubs(page):
    def choose(rows):
        file = {"name": "hall.csv", "mimeType": "text/csv", "buffer": rows.encode("utf-16")}
        page.locator("#tonight-file-of-room").set_input_files(file)

    page.goto("/")
    page.get_by_text("What is the room like?").click()
    choose("Table;X;Y\n1;0;0\n2;two;0")
    expect(page.locator("#question-room .status")).to_contain_text(
        "hall.csv: line 3: x must be a number"
    )
    choose("Table;X;Y\n" + "".join(f"{n};{3 * n};0\n" for n in range(1, 7)))
    expect(page.locator("#tonight-room")).to_have_value("plan")
    design(page, 5, "teams")
    page.goto("/room")
    follow(page, "Keep as the club's room")
    follow(page, "New evening")
    follow(page, "Begin a new evening")
    design(page, 6, "teams")
    along(page, 3, 6, 9, 12, 15, 18)


@pytest.mark.parametrize(("asked", "who"), [("teams=12&room=line", "3"), ("pairs=21", "EW2")])
def test_everything_fits_a_phone_and_a_swipe_moves_no_table(page, asked, who):
    def swipe():
        table(page, 3).scroll_into_view_if_needed()
        boxes = [table(page, number).bounding_box() for number in (3, 2)]
        (x, y), (u, v) = ((e["x"] + e["width"] / 2, e["y"] + e["height"] / 2) for e in boxes)
        path = [{"x": x + (u - x) * n / 5, "y": y + (v - y) * n / 5} for n in range(6)]
        screen = page.context.new_cdp_session(page)
        kinds = ["touchStart"] + ["touchMove"] * 5 + ["touchEnd"]
        for kind, points in zip(kinds, [*([each] for each in path), []], strict=True):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def spot(number):
        return [table(page, number).get_attribute(each) for each in ("data-x", "data-y")]

    page.set_viewport_size(PHONE)
    for screen in f"/?{asked}&source=catalogue", "/files", "/schedule", "/history":
        page.goto(screen)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.goto(f"/room?who={who}")
    expect(page.locator(".key")).to_contain_text("turned on its side")
    for each in "#plan svg", "#route-of", ".routes > *":
        edges = page.locator(each).first.bounding_box()
        assert edges["x"] >= 0 and edges["x"] + edges["width"] <= PHONE["width"]
    assert table(page, 1).bounding_box()["width"] > 45
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    second, third = spot(2), spot(3)
    swipe()
    page.reload()
    expect(page.locator(".key")).to_contain_text("turned on its side")
    assert spot(3) == third
    button(page, "Move tables").tap()
    with page.expect_response(re.compile("/plan")):
        swipe()
    expect(page.locator("#last-step")).to_contain_text("tables were moved")
    assert [*map(float, spot(3))] == [*map(float, second)]


def test_what_is_typed_while_the_server_is_dead_is_saved_when_it_is_back(
    installed_page, served, tmp_path
):
    page = installed_page
    design(page, 10, winners="2", names="NS 1, Ann & Bob")
    served.kill()
    box(page, "names").fill("NS 1, Ann & Bob\nTyped & Meanwhile")
    expect(page.locator("#unreached")).to_contain_text("not answering")
    served.start()
    expect(page.locator("#said-names")).to_have_text("2 names")
    expect(page.locator("#unreached")).to_be_empty()
    served.kill()
    served.start()
    pack = text_of(downloaded(page, "Print", tmp_path))
    assert all(each in pack for each in ("Ann & Bob", "Typed & Meanwhile"))


def test_the_club_page_and_quitting(installed_page, served):
    page = installed_page
    page.goto("/club")
    assert_accessible(page)
    follow(page, "Quit")
    expect(heading(page, "has stopped")).to_be_visible()
    assert served.process.wait(60) == 0
    served.start()
