"""A whole evening, and a Swiss, can be run with the keyboard alone."""

from clicking import LAPTOP, heading, settle
from playwright.sync_api import expect

MOST_TABS = 20  # between one step of a job and the next
# The words of whatever has the focus, and whether that can be seen.
FOCUSED = """() => {
  const it = document.activeElement, { top, bottom } = it.getBoundingClientRect();
  const words = it.ariaLabel ?? it.labels?.[0]?.textContent ?? it.textContent;
  const isRinged = getComputedStyle(it).outlineStyle !== "none";
  return [it === document.body ? null : words.trim(), isRinged && bottom > 0 && top < innerHeight];
}"""


def focused(page):
    return page.evaluate(FOCUSED)[0]


def tab_to(page, words, key="Tab"):
    """Go to the control that begins with these words. Every stop on the way must be in view."""
    stops = []
    while not (focused(page) or "").startswith(words):
        page.keyboard.press(key)
        stop, is_seen = page.evaluate(FOCUSED)
        stops.append(stop)
        assert is_seen and len(stops) <= MOST_TABS, (words, stops)


def go_by(page, words, key="Tab"):
    """Press a button or a link, after which the new page must give the focus a place."""
    tab_to(page, words, key)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_count(1)


def download_by(page, words):
    tab_to(page, words)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert focused(page).startswith(words)
    return download.value.suggested_filename


def test_an_evening_is_run_by_keyboard(page, site):
    page.set_viewport_size(LAPTOP)
    page.goto("/")
    expect(page.get_by_label("How many?")).to_be_focused()
    page.keyboard.type("14\n")
    expect(heading(page, "for 14 pairs")).to_be_visible()
    tab_to(page, "Has anybody special needs?")
    page.keyboard.press("Enter")
    go_by(page, "+ Somebody must stay")
    assert focused(page) == "Who must stay"
    for _ in range(3):
        page.keyboard.press("ArrowDown")
    settle(page)
    assert focused(page) == "Who must stay" and site.saved()["limits"]["stay"] == ["NS3@3"]
    go_by(page, "Remove")
    tab_to(page, "Longest sit-out")
    page.keyboard.type("4")
    settle(page)

    go_by(page, "Use this one")
    assert download_by(page, "Print").endswith(".pdf")
    go_by(page, "Next: the round clock")
    go_by(page, "Start play")
    assert focused(page) == "Next round"
    go_by(page, "Next round")
    expect(heading(page, "Round 2")).to_be_visible()

    go_by(page, "Something has happened")
    go_by(page, "Somebody has left")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    tab_to(page, "Tell me what to do")
    page.keyboard.press("Enter")
    expect(heading(page, "Say this now")).to_be_visible()
    expect(page.locator("#live :focus")).to_have_count(1)
    go_by(page, "Files", "Shift+Tab")
    assert download_by(page, "Print").endswith(".pdf")


def test_news_takes_neither_the_focus_nor_an_open_fold(page, site):
    site.design(turnout="14")
    page.goto("/")
    for number, words in enumerate(["History", "Room plan", "More about this movement"]):
        tab_to(page, words)
        if words.startswith("More"):
            page.keyboard.press("Enter")
        site.design(start=f"19:0{number}")
        page.evaluate("document.body.dispatchEvent(new Event('refresh'))")
        expect(page.locator("#last-step")).to_contain_text(f"19:0{number}")
        assert focused(page) == words
    expect(page.locator("#about")).to_have_attribute("open", "")


def test_a_swiss_is_run_by_keyboard(page):
    page.set_viewport_size(LAPTOP)
    page.goto("/swiss")
    expect(page.get_by_label("How many?")).to_be_focused()
    page.keyboard.type("4\n2")  # teams, and rounds
    go_by(page, "Draw round 1")
    for totals, words in ("14\n6\n11\n9", "Draw round 2"), ("24\n16\n21\n19", "Show the final"):
        tab_to(page, "Team 1")
        page.keyboard.type(totals)
        go_by(page, words)
    assert focused(page) == "Final standings"
    assert download_by(page, "Download the standings") == "Final-standings.xlsx"
