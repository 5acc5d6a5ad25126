"""Make the pictures of the page that the manual shows: python tools/page_images.py"""

from io import BytesIO
from pathlib import Path

from browser import browser, serving
from PIL import Image

DOCS = Path(__file__).resolve().parents[1] / "docs"
# Each picture's query, and the part of the page that it shows if not the whole.
VIEWS = {
    "page.png": ("?teams=12", None),
    "page-plan.png": ("?teams=12&show=2&round=2", "#room"),
}
COLOURS = 128

if __name__ == "__main__":
    with serving() as served, browser() as chromium:
        page = chromium.new_page(viewport={"width": 1200, "height": 900})
        for name, (query, part) in VIEWS.items():
            page.goto(served.address + query)
            page.wait_for_selector("#room")
            taken = page.locator(part).screenshot() if part else page.screenshot()
            picture = Image.open(BytesIO(taken)).quantize(COLOURS, Image.Quantize.FASTOCTREE)
            picture.save(DOCS / name, optimize=True)
