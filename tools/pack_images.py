"""Make the pictures of the pack that the manual shows: python tools/pack_images.py"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pypdfium2
from PIL import ImageOps

import movesmith
from movesmith import Request

DOCS = Path(__file__).resolve().parents[1] / "docs"
STAGGER = Request(teams=12, movement="stagger")
WEB = Request(pairs=28, movement="web", rounds=8, copies=2)
CLOCK = {"start": "10:45", "minutes_per_round": 15, "break_minutes": 90}
WIDTH, BORDER = 620, 16  # pixels
GREYS = 16
FOOTER = 45  # points at the foot of a page


def save_picture(name: str, request: Request, part: str, **options: Any) -> None:
    """Save the first page of one part of the pack, trimmed to what is printed on it."""
    movement = movesmith.design(request, source="catalogue").movement
    assert movement
    with TemporaryDirectory() as folder:
        pack = Path(folder, "pack.pdf")
        movesmith.write_pack(movement, pack, parts=[part], cards_per_page=1, **options)
        page = pypdfium2.PdfDocument(pack.read_bytes())[0]
    crop = (0, 0 if part == "tables" else FOOTER, 0, 0)
    image = page.render(scale=WIDTH / page.get_width(), crop=crop).to_pil().convert("L")
    trimmed = image.crop(ImageOps.invert(image).getbbox())
    ImageOps.expand(trimmed, BORDER, "white").quantize(GREYS).save(DOCS / name, optimize=True)


if __name__ == "__main__":
    save_picture("pack-card.png", STAGGER, "tables")
    save_picture("pack-sheet.png", STAGGER, "sheet", **CLOCK)
    save_picture("pack-plan.png", WEB, "plan")
