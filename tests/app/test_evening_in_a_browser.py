"""An evening has one room, one start and one list of names, and outlasts the server."""

import json
import re

import pypdfium2
import pytest
from clicking import assert_accessible, button, downloaded, follow, heading, table
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 800}


def design(page, turnout, kind="Teams", **limits):
    page.goto("/")
    page.get_by_label("How many?").fill(str(turnout))
    page.get_by_label(kind, exact=True).check()
    again(page, **limits)


def again(page, **limits):
    page.locator("#design-more").evaluate("fold => fold.open = true")
    for name, text in limits.items():
        box = page.locator(f"#design [name={name}]")
        if name in ("room", "winners"):
            box.select_option(text)
        else:
            box.fill(text)
    follow(page, "Design")


def swap(page, one, other):
    if button(page, "Move tables").get_attribute("aria-pressed") == "false":
        button(page, "Move tables").click()
    with page.expect_response(re.compile("/plan")):
        table(page, one).drag_to(table(page, other))


def along(page, *places):
    for number, x in enumerate(places, 1):
        expect(table(page, number)).to_have_attribute("data-x", f"{x}.0")


def pack_box(page, name):
    page.locator("#take details").evaluate("fold => fold.open = true")
    return page.locator("#take").get_by_label(name, exact=True)


def test_the_room_outlasts_an_error_a_nearest_request_and_going_back(page):
    design(page, 5, room="line")
    again(page, rounds="4")
    swap(page, 1, 3)
    again(page, max_boards="many")
    expect(page.get_by_role("alert")).to_contain_text("Boards in the box")
    again(page, max_boards="", rounds="3")
    with page.expect_navigation():
        page.locator(".nearest button").first.click()
    along(page, 2, 1, 0)
    for _ in range(4):
        page.go_back()
    page.reload()
    assert "rounds" not in page.url
    along(page, 2, 1, 0)
    page.go_back()  # to the empty form
    page.get_by_label("How many?").fill("6")
    follow(page, "Design")
    along(page, 2, 1, 0)
    expect(page.locator("#cautions")).to_contain_text("table 6 in a row below")


def test_design_and_the_pack_have_the_room_as_it_was_dragged_last(page, tmp_path):
    design(page, 5, room="line")
    swap(page, 1, 2)
    button(page, "Set limits for this room").click()
    page.keyboard.type("3")
    swap(page, 4, 5)
    follow(page, "Design")
    assert "max_walk=3&room=at:1,0/0,0/2,0/4,0/3,0" in page.url
    swap(page, 3, 4)
    expect(page.locator("#design-more summary")).to_contain_text("Room: as on the plan")
    expect(page.locator("#cautions")).to_contain_text("breaks its limits")
    downloaded(page, "Download the pack", tmp_path)
    expect(page.locator(".jump .status")).to_contain_text("breaks its limits")
    follow(page, "Design")
    assert "room=at:1,0/0,0/4,0/2,0/3,0" in page.url
    expect(page.locator("#cautions")).to_be_empty()


def test_names_and_the_start_follow_to_another_number_of_winners(page, tmp_path):
    def saved():
        movement = json.loads(downloaded(page, "JSON", tmp_path).read_bytes())
        return movement["winners"], [each.get("name") for each in movement["entrants"]]

    design(page, 10, "Pairs")
    pack_box(page, "Names").fill("\n".join(names := [f"Pair of {each}" for each in "ABCDEFGHIJ"]))
    pack_box(page, "Start").fill("19:20")
    winners, _ = saved()
    other = page.get_by_role("article").filter(has_text=f", {3 - winners} winner").first
    with page.expect_navigation():
        other.get_by_role("link").click()
    expect(pack_box(page, "Start")).to_have_value("19:20")
    assert saved() == (3 - winners, names)


def test_there_is_one_start_and_unticked_parts_stay_so(page, tmp_path):
    design(page, 5)
    pack_box(page, "Start").fill("18:00")
    expect(page.locator("#design-start")).to_have_value("18:00")
    expect(page.get_by_role("article").first).to_contain_text("start at 18:00")
    pack_box(page, "Guide cards").uncheck()
    pack_box(page, "Table cards").uncheck()
    again(page, start="19:45")
    page.reload()
    expect(pack_box(page, "Table cards")).not_to_be_checked()
    pack = pypdfium2.PdfDocument(downloaded(page, "Download the pack", tmp_path))
    text = " ".join(each.get_textpage().get_text_range() for each in pack)
    assert "19:45" in text and "18:00" not in text and len(pack) < 6


def test_a_tab_that_was_left_open_does_not_put_back_its_old_settings(page):
    design(page, 5, start="18:00", room="line")
    (other := page.context.new_page()).goto(page.url)
    pack_box(other, "Start").fill("20:00")
    swap(other, 1, 2)
    again(page, rounds="4")
    assert "start=20:00" in page.url
    along(page, 1, 0)


def test_the_longest_walk_counts_the_half_table_where_it_stands(page):
    page.goto("/?pairs=13&movement=mitchell&rounds=7&room=line")
    for place in page.locator("#plan-notes"), page.get_by_role("article").first:
        expect(place).to_contain_text("longest walk is 6, from the half table to table 1")
    swap(page, 7, 4)
    expect(page.locator("#plan-notes")).to_contain_text("longest walk is 4,")


def test_a_room_comes_from_a_file_and_can_be_kept_as_the_clubs(page):
    def choose(rows):
        file = {"name": "hall.csv", "mimeType": "text/csv", "buffer": rows.encode("utf-16")}
        page.locator("#design [data-room]").set_input_files(file)

    page.goto("/")
    page.get_by_text("More limits").click()
    choose("Table;X;Y\n1;0;0\n2;two;0")
    expect(page.locator("#design-more .status")).to_contain_text(
        "hall.csv: line 3: x must be a number"
    )
    choose("Table;X;Y\n" + "".join(f"{n};{3 * n};0\n" for n in range(1, 7)))
    expect(page.locator("#design-room")).to_have_value("plan")
    again(page, turnout="5")
    button(page, "Keep as the club's room").click()
    expect(page.locator("#kept")).to_contain_text("Every new evening")
    design(page, 6)
    along(page, 3, 6, 9, 12, 15, 18)


@pytest.mark.parametrize("asked", ["teams=12&room=line&who=3", "pairs=21&who=EW2&source=catalogue"])
def test_everything_fits_a_phone_and_a_swipe_moves_no_table(page, asked):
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
    page.goto(f"/?{asked}")
    expect(page.locator(".key")).to_contain_text("turned on its side")
    for each in "#plan svg", "#who", ".routes > *":
        box = page.locator(each).first.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"]
    assert page.locator(".calls td").first.bounding_box()["width"] > 300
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
    expect(button(page, "Put the tables back")).to_be_visible()
    assert [*map(float, spot(3))] == [*map(float, second)]


def test_a_server_that_is_killed_during_a_replan_carries_on(installed_page, served, tmp_path):
    page = installed_page
    design(page, 10, "Pairs", winners="2", rounds="5", max_boards="15", start="19:15")
    pack_box(page, "Names").fill("NS 1, Ann & Bob")
    page.get_by_label("Rounds already played").fill("2")
    page.get_by_text("Wrong boards played").click()
    for name, text in {"round": "2", "table": "4", "boards": "4-6"}.items():
        page.locator(f"[name=wrong_{name}]").first.fill(text)
    expect(page.get_by_role("checkbox", name="Ann & Bob")).to_be_visible()
    form = page.locator("#replan form")
    sent = dict(form.evaluate("form => [...new FormData(form)].filter(([, text]) => text)"))
    began = page.request.post(form.get_attribute("action"), form=sent, max_redirects=0)
    served.kill()
    (unfinished,) = served.data.glob(f"evenings/*/{began.headers['location'][-8:]}.json")
    assert "answer" not in json.loads(unfinished.read_bytes())

    pack_box(page, "Event").fill("Typed meanwhile")
    expect(page.locator("#unreached")).to_contain_text("not answering")
    served.start()
    expect(page.locator("#unreached")).to_be_empty()
    page.goto("/")
    assert_accessible(page)
    page.get_by_role("region", name="Tonight").get_by_role("link").first.click()
    expect(heading(page, "Re-planned")).to_be_visible()
    served.kill()
    served.start()
    pack = pypdfium2.PdfDocument(downloaded(page, "Download the pack", tmp_path))
    text = " ".join(each.get_textpage().get_text_range() for each in pack)
    assert all(each in text for each in ("Ann & Bob", "Typed meanwhile", "re-planned"))
    follow(page, "Undo this re-plan")
    expect(page.locator("#standing")).to_contain_text("the plan in force again")


def test_the_club_page_and_quitting(installed_page, served):
    page = installed_page
    page.goto("/club")
    assert_accessible(page)
    follow(page, "Quit")
    expect(heading(page, "has stopped")).to_be_visible()
    assert served.process.wait(60) == 0
    served.start()
