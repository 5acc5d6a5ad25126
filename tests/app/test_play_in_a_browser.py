"""The round clock and the mishaps, as a director uses them in Chromium."""

from clicking import LAPTOP, PHONE, assert_accessible, follow, heading, settle
from playwright.sync_api import expect


def start(page, site, turnout, rounds, **boxes):
    site.design(turnout=str(turnout), **boxes)
    screen = site.get("/play")
    for _ in range(rounds):
        screen = site.press(screen, "next")
    page.goto("/play")


def open_mishap(page, name):
    page.get_by_role("link", name="Something has happened").click()
    with page.expect_navigation():
        page.get_by_role("link", name=name).click()


def test_a_missed_skip_is_entered_in_three_presses_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    start(page, site, 20, rounds=6)
    open_mishap(page, "I forgot a call")
    assert_accessible(page)
    follow(page, "Tell me what to do")
    expect(page.locator(".say")).to_contain_text("EW skip a table now")
    expect(heading(page, "Say this now")).to_be_in_viewport()
    assert_accessible(page)


def test_a_phone_cuts_and_breaks_nothing_that_must_be_read_whole(page, site):
    page.set_viewport_size(PHONE)
    start(page, site, 20, rounds=6)
    open_mishap(page, "I forgot a call")
    follow(page, "Tell me what to do")
    assert page.locator("#last-step").evaluate("e => e.scrollWidth <= e.clientWidth")
    page.goto("/")
    expect(page.locator(".briefing .range").first).to_have_css("white-space", "nowrap")
    page.get_by_role("link", name="Check a movement").click()
    tab = page.locator("header a[aria-current]")
    expect(tab).to_have_text("Check a movement")
    other = page.locator("header").get_by_role("link", name="Help")
    assert tab.bounding_box() == other.bounding_box() | {
        name: tab.bounding_box()[name] for name in ("x", "width")
    }


def test_wrong_boards_in_this_round_are_kept_as_typed_and_understood(page, site, monkeypatch):
    monkeypatch.setattr("movesmith._web.questions.REPLANNING_SECONDS", 0.5)
    start(page, site, 18, rounds=2)
    open_mishap(page, "A table played the wrong boards")
    page.get_by_label("At which table?").first.select_option(label="Table 1")
    page.get_by_label("Which boards did they play?").first.fill("19 to 21")
    settle(page)
    page.go_back()
    site.restart()
    page.goto("/play/mishaps/boards")
    monkeypatch.setattr("movesmith._web.answers.QUICK_SECONDS", 0)  # so that the page must wait
    follow(page, "Tell me what to do")
    expect(page.locator("#last-step")).to_have_text("The wrong boards were played in round 2")
    expect(page.locator("#new-plan")).to_contain_text("19-21")


def test_a_second_tab_asks_first_and_does_not_seat_a_leaver_again(page, site):
    start(page, site, 14, rounds=2, names="Ann & Bob\nCy & Di")
    other = page.context.new_page()
    other.goto("/play/mishaps/late")
    open_mishap(page, "Somebody has left")
    page.get_by_label("Cy & Di").check()
    follow(page, "Tell me what to do")
    expect(page.locator(".say")).to_contain_text("NS 2 (Cy & Di) are leaving")
    other.get_by_label("Drop 1 round").check()
    follow(other, "Tell me what to do")
    follow(other, "Go ahead all the same")
    expect(other.locator("#round")).to_have_text("Round 2 of 6")
    expect(other.locator("#call")).to_contain_text("Sitting out in round 3")


def test_the_projector_follows_and_a_double_click_is_one_round(page, site):
    start(page, site, 20, rounds=4)
    projector = page.context.new_page()
    projector.set_viewport_size(LAPTOP)
    projector.goto("/play/projector")
    with page.expect_navigation():
        page.locator("#next").click()
    # The second half of a double click comes once the next page is there.
    place = page.locator("#next").bounding_box()
    page.mouse.move(place["x"] + 5, place["y"] + 5)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    follow(page, "Pause")
    expect(projector.locator("#clock-state")).to_have_text("Paused")
    expect(projector.locator("#round")).to_have_text("Round 5 of 9")
    expect(projector.locator("#call")).to_contain_text("the skip")
    assert projector.locator("#digits").inner_text() == page.locator("#digits").inner_text()
    assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert_accessible(projector)


def test_the_last_minutes_and_overtime_are_said_in_words(page, site):
    start(page, site, 14, rounds=1, boards_per_round=2, minutes_per_board=1)
    expect(page.locator("#clock-state")).to_have_text("Last 2 minutes")
    follow(page, "1 minute less")
    for _ in range(2):  # The keyboard stays on the button.
        with page.expect_navigation():
            expect(page.locator("#less")).to_be_focused()
            page.keyboard.press("Enter")
    expect(page.locator("#clock-state")).to_have_text("Over time")
    expect(page.locator("#digits")).to_contain_text("+1:")


def test_the_wrong_way_round_is_a_tick_that_is_kept(page, site):
    page.set_viewport_size(PHONE)
    start(page, site, 18, rounds=2)
    open_mishap(page, "A pair sat at the wrong table")
    page.get_by_label("At which table?").first.select_option(label="Table 5")
    page.get_by_label("sat the wrong way round").first.check()
    settle(page)
    page.reload()
    assert_accessible(page)
    follow(page, "Tell me what to do")
    expect(page.locator(".say")).to_contain_text("Table 5: finish the round as you are sitting.")
