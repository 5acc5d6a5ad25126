"""A Swiss in Chromium: nothing is drawn by accident, nothing typed is lost, and the draw fits."""

import re
from string import ascii_uppercase

import pytest
from clicking import LAPTOP, PHONE, assert_accessible, button, fill_in, follow, heading, settle
from playwright.sync_api import expect

FIRST_TOTALS = 12, 8, 11, 9, 13, 7
ALL_IN_VIEW = """[...document.querySelectorAll("th, td, h1, .notes")].every((each) => {
    const box = each.getBoundingClientRect();
    const room = (each.closest("#columns") ?? each.parentElement).getBoundingClientRect();
    return box.left >= 0 && box.right <= innerWidth && box.bottom <= room.bottom + 1
        && room.bottom <= innerHeight && each.scrollHeight <= each.clientHeight + 8;
}) && document.documentElement.scrollHeight <= innerHeight"""
TYPE_SIZE = "parseFloat(document.getElementById('columns').style.fontSize)"


def start(page, turnout=6, **boxes):
    page.goto("/swiss")
    fill_in(page, turnout=turnout, **boxes)
    follow(page, "Draw round 1")


def type_totals(page, *figures):
    """Type down the column, with Enter after each."""
    page.locator(".totals input").first.focus()
    for each in figures:
        page.keyboard.type(str(each))
        page.keyboard.press("Enter")
    settle(page)


def go_to(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def expect_round(page, number):
    expect(page.locator("#draw h1")).to_contain_text(f"round {number}")


def row_of(page, entrant):
    return page.locator("#draw tbody tr").nth(entrant - 1)


def test_enter_moves_on_and_never_draws(page):
    start(page)
    type_totals(page, *FIRST_TOTALS, "", "")
    expect(page.locator("#total_1_6")).to_be_focused()
    page.reload()
    expect_round(page, 1)
    follow(page, "Draw round 2")
    expect(row_of(page, 2).locator("td").first).to_have_text("6")

    go_to(page, "Correct a total")
    type_totals(page, "", 18, "", "", "", "")
    page.locator("#total_1_1").fill("2")
    page.keyboard.press("Enter")
    go_to(page, "Round 2")
    expect(row_of(page, 2).locator("td").first).to_have_text("6")
    go_to(page, "draw it again")
    follow(page, "Draw round 2 again")
    expect_round(page, 2)
    expect(row_of(page, 2).locator("td").first).not_to_have_text("6")


def test_the_boxes_start_empty_and_a_missing_or_lower_total_stops_the_draw(page):
    start(page)
    type_totals(page, *FIRST_TOTALS)
    follow(page, "Draw round 2")
    assert [each.input_value() for each in page.locator(".totals input").all()] == [""] * 6
    expect(page.locator("td.last")).to_have_text(list(map(str, FIRST_TOTALS)))
    type_totals(page, 22, 18, "", 19, "2x", 17)
    follow(page, "Draw round 3")
    expect(page.get_by_role("alert")).to_contain_text("teams 3 and 5")
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    expect(page.locator("#total_2_3")).to_be_focused()
    expect_round(page, 2)
    page.set_viewport_size(PHONE)
    assert_accessible(page)

    fill_in(page, total_2_3=21, total_2_5=2.3)
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    expect(page.locator("#total_2_5-remark")).to_have_text("lower than last round")
    follow(page, "Draw round 3")
    expect(page.get_by_text("Team 5: lower than last round")).to_be_visible()
    follow(page, "They are right: draw round 3")
    expect_round(page, 3)


def test_what_is_typed_outlasts_a_restart_and_the_tab_leads_to_it(page, site):
    page.goto("/swiss")
    fill_in(page, names="Aces\nBees\nCees\nDees")
    site.restart()
    page.reload()
    follow(page, "Draw round 1")
    with page.expect_response("**/boxes"):
        page.get_by_label("Team 2 Bees").press_sequentially("7.5")
    site.restart()
    page.goto("/")
    go_to(page, "Swiss")
    expect(page.get_by_label("Team 2 Bees")).to_have_value("7.5")


def test_neither_a_double_click_nor_an_old_page_draws_twice(page, address):
    start(page)
    type_totals(page, *FIRST_TOTALS)
    older = page.context.new_page()
    older.route(re.compile("since="), lambda asked: asked.fulfill(status=204))
    older.goto(f"{address}swiss")
    with page.expect_navigation():
        button(page, "Draw round 2").dblclick()
    expect_round(page, 2)
    type_totals(page, 22, 18, 21, 19, 23, 17)
    follow(older, "Draw round 2")
    expect(older.get_by_role("alert")).to_contain_text("out of date")
    expect_round(older, 2)


def test_names_are_corrected_and_a_team_withdraws_and_comes_back(page):
    start(page, "", names="Aces\nBeez\nCees\nDees\nEels\nFoxes")
    go_to(page, "Names and withdrawals")
    page.get_by_role("textbox", name="Team 2").fill("Bees")
    page.get_by_role("group", name="Team 6").get_by_label("Withdrawn").check()
    assert_accessible(page)
    follow(page, "Draw round 1 again")
    expect(row_of(page, 1)).to_contain_text("2 Bees")
    expect(row_of(page, 5)).to_contain_text("a bye")

    go_to(page, "Names and withdrawals")
    page.get_by_role("group", name="Team 6").get_by_label("Withdrawn").uncheck()
    follow(page, "Draw round 1 again")
    expect(row_of(page, 5)).to_contain_text("6 Foxes")
    follow(page, "Undo")
    expect(row_of(page, 5)).to_contain_text("a bye")
    page.emulate_media(media="print")
    expect(page.locator("#swiss")).to_be_hidden()
    expect(page.locator("#draw table").first).to_be_visible()


def test_the_last_round_ends_in_the_standings(page):
    start(page, rounds=1)
    expect(button(page, "Draw round 2")).to_have_count(0)
    expect(page.locator("button.main")).to_have_text("Show the final standings")
    type_totals(page, *FIRST_TOTALS)
    follow(page, "Show the final standings")
    expect(page.locator("#draw tbody td:first-of-type")).to_have_text(list("513426"))
    follow(page, "Add a round")
    follow(page, "Draw round 2")
    expect(page.locator("button.main")).to_have_text("Show the final standings")


def test_the_projected_draw_of_24_teams_fits_and_follows(page, address):
    start(
        page,
        "",
        names="\n".join(f"The Ashby and District Irregulars {c}" for c in ascii_uppercase[:24]),
    )
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Project it").click()
    wall = opened.value
    wall.wait_for_load_state()
    for size in LAPTOP, {"width": 1920, "height": 1080}:
        wall.set_viewport_size(size)
        wall.reload()
        expect(wall.locator("#columns tbody tr")).to_have_count(24)
        assert wall.evaluate(ALL_IN_VIEW)
        assert wall.evaluate(TYPE_SIZE) >= size["height"] / 50
    type_totals(page, *FIRST_TOTALS * 4)
    follow(page, "Draw round 2")
    expect(heading(wall, "Round 2: boards 8-14")).to_be_visible()
    expect(wall.locator("#columns[data-taken]")).to_be_visible()
    assert wall.evaluate(ALL_IN_VIEW)


@pytest.mark.parametrize("kind", ["teams", "pairs"])
def test_the_projected_draw_of_200_turns_its_own_pages(page, address, chromium, kind):
    start(page, 200, entrants=kind, names="\n".join(f"Ann Lee & Bob Day{n}x" for n in range(200)))
    with chromium.new_context(viewport=LAPTOP) as context:  # A context has one clock.
        wall = context.new_page()
        wall.clock.install()
        wall.goto(f"{address}swiss/projected")
        shown = set()
        for _ in range(int(wall.locator("#page-number").inner_text().split()[-1])):
            assert wall.evaluate(ALL_IN_VIEW) and wall.evaluate(TYPE_SIZE) >= 16
            shown.update(wall.locator("#columns tbody th").all_inner_texts())
            wall.clock.fast_forward(10_000)
    assert len(shown) == 200
