"""Make every picture of the page that the manual shows: python tools/page_images.py

It follows the directors' pages step by step, and finds each button and box by the name that they
give it. So it fails if one of those is renamed on the page.
"""

from datetime import datetime
from io import BytesIO
from pathlib import Path

from browser import browser, serving
from PIL import Image
from playwright.sync_api import Page

DOCS = Path(__file__).resolve().parents[1] / "docs"
WIDTH, HEIGHT = 1200, 720
MARGIN = 8
COLOURS = 128
PAIRS = [
    "Ann Lee & Bob Day",
    "Cy Fox & Di Gray",
    "Ed Shaw & Flo Kerr",
    "Gil Todd & Hal Webb",
    "Ida Nash & Jo Park",
    "Kit Ross & Lou Hart",
]
# Each team of the Swiss has its total after round 1.
TEAMS = {"Aces": 14, "Badgers": 6, "Comets": 9, "Dragons": 11, "Eagles": 17, "Foxes": 3}
# In the last round, table 2 should have boards 1-5.
MISPRINTED_CARDS = """Mitchell for 3 tables
Round  Table  NS  EW  Boards
1      1      1   1   1-5
1      2      2   2   6-10
1      3      3   3   11-15
2      1      1   3   6-10
2      2      2   1   11-15
2      3      3   2   1-5
3      1      1   2   11-15
3      2      2   3   6-10
3      3      3   1   6-10
"""


def take(name: str, page: Page, part: str = "", tallest: int = 2 * HEIGHT) -> None:
    """Save a picture of the window, or of the part that a selector gives, with a margin."""
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    picture = Image.open(BytesIO(page.screenshot(full_page=bool(part)))).convert("RGB")
    if part and (box := page.locator(part).bounding_box()):
        left, top = round(box["x"]), round(box["y"])
        right, bottom = left + round(box["width"]), top + min(round(box["height"]), tallest)
        picture = picture.crop((left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN))
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(DOCS / name, optimize=True)


def press(page: Page, name: str) -> None:
    """Press the button or the link with this name, and wait for the screen that it leads to."""
    button = page.get_by_role("button", name=name, exact=True)
    with page.expect_navigation():
        button.or_(page.get_by_role("link", name=name, exact=True)).first.click()


def fill(page: Page, boxes: dict[str, str]) -> None:
    for label, text in boxes.items():
        page.get_by_label(label, exact=True).fill(text)


def wait_for(page: Page, heading: str) -> None:
    page.get_by_role("heading", name=heading).first.wait_for()


def begin_again(page: Page) -> None:
    press(page, "New evening")
    press(page, "Begin a new evening")


def set_up_the_club(page: Page) -> None:
    press(page, "Club")
    page.get_by_label("Event", exact=True).select_option(label="Pairs")
    page.get_by_label("Scoring program").select_option(label="EBUScore")
    fill(page, {"Club": "Ashby Bridge Club", "Boards in the box": "32", "Start": "7:15pm"})
    fill(page, {"Those who usually play": "\n".join(PAIRS)})
    take("page-club.png", page)
    press(page, "Save")


def tick_the_names(page: Page) -> None:
    press(page, "Before play")
    for name in PAIRS[:2] + PAIRS[3:]:
        page.get_by_label(name).check()
    wait_for(page, "for 5 pairs")
    take("page-names.png", page, "#settings", tallest=462)
    page.get_by_text("Has anybody special needs?").click()
    press(page, "Somebody must stay at a table")
    page.get_by_label("Who must stay").select_option(f"name:{PAIRS[0]}")
    page.get_by_label("At which table").select_option(label="table 1")
    press(page, "Somebody will miss a round")
    page.get_by_label("Who will be away").select_option(f"name:{PAIRS[1]}")
    page.get_by_text("away in round 1").first.wait_for()
    take("page-wishes.png", page, ".wishes")
    begin_again(page)


def ask_the_impossible(page: Page) -> None:
    page.goto("/?teams=9&rounds=7")
    page.get_by_role("button", name="Use this one").first.wait_for()
    take("page-impossible.png", page, "#refusal")
    begin_again(page)


def design_and_print(page: Page) -> None:
    fill(page, {"How many?": "14"})
    page.get_by_role("button", name="Design").click()
    wait_for(page, "for 14 pairs")
    page.reload()
    take("before-play.png", page)
    press(page, "Room plan")
    take("page-plan.png", page, "#room")
    press(page, "Files")
    take("page-files.png", page, "#live")


def play(page: Page) -> None:
    press(page, "During play")
    press(page, "Start play")
    # The expected finish follows the browser's time of day, and round 2 is due at 7:45.
    page.clock.set_fixed_time(datetime.now().replace(hour=19, minute=45, second=0))
    press(page, "Next round")
    take("page-play.png", page)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Show the clock to the room").click()
    wait_for(opened.value, "Round 2")
    take("page-clock.png", opened.value)
    opened.value.close()


def lose_a_pair(page: Page) -> None:
    press(page, "Something has happened")
    take("page-mishaps.png", page, "#live")
    page.get_by_role("link", name="Somebody has left").click()
    page.get_by_label("EW 3").check()
    press(page, "Tell me what to do")
    wait_for(page, "Say this now")
    take("page-new-plan.png", page)


def run_a_swiss(page: Page) -> None:
    press(page, "Swiss")
    page.get_by_label("Teams", exact=True).check()
    fill(page, {"Rounds": "4", "Anybody else": "\n".join(TEAMS)})
    press(page, "Draw round 1")
    for name, total in TEAMS.items():
        page.get_by_role("textbox", name=name).fill(str(total))
    take("page-swiss.png", page)
    press(page, "Draw round 2")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Project it").click()
    wait_for(opened.value, "Round 2")
    take("page-swiss-draw.png", opened.value)
    opened.value.close()


def check_the_cards(page: Page) -> None:
    press(page, "Check a movement")
    fill(page, {"Paste the movement here": MISPRINTED_CARDS})
    press(page, "Check")
    wait_for(page, "Not valid")
    take("page-check.png", page, "#answer", tallest=920)


def build_a_movement(page: Page) -> None:
    press(page, "Check a movement")
    press(page, "Build it from its description")
    fill(page, {"Tables": "7", "Rounds": "7", "Boards a round": "4"})
    fill(page, {"EW move": "up 1", "Boards move": "down 1"})
    page.locator(".in-view", has_text="Valid").wait_for()
    take("page-builder.png", page)


if __name__ == "__main__":
    with serving() as served, browser() as chromium:
        tab = chromium.new_page(
            base_url=served.address, viewport={"width": WIDTH, "height": HEIGHT}
        )
        ask_the_impossible(tab)
        set_up_the_club(tab)
        tick_the_names(tab)
        design_and_print(tab)
        play(tab)
        lose_a_pair(tab)
        run_a_swiss(tab)
        check_the_cards(tab)
        build_a_movement(tab)
