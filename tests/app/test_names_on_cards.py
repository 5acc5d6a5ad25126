"""Names on the cards can be read and stay in their cells, and no needed card is left out."""

import io

import pdfplumber
import pytest

import movesmith
from movesmith import Request

USUAL = "Susan Clark & Peter Jones"
LONG = (
    "Margaret Featherstonehaugh & Christopher Cholmondeley-Warner",
    "MWANAWASA" * 2,
    "W" * 40,
)


def designed(**asked):
    return movesmith.design(Request(**asked), workers=1).movement


def printed(movement, *parts, **options):
    return pdfplumber.open(
        io.BytesIO(movesmith.export(movement, "pdf", parts=parts, **options).content)
    )


@pytest.mark.parametrize("asked", [{"pairs": 16}, {"teams": 7}, {"players": 8}], ids=str)
def test_names_on_guide_cards_are_large_and_cross_no_line(asked):
    movement = designed(**asked)
    usual = "Susan Clark" if "players" in asked else USUAL
    names = [f"{usual} {chr(65 + number)}" for number in range(len(movement.entrants))]
    names[:3] = LONG
    with printed(movement, "guides", names=names) as pdf:
        page = pdf.pages[0]
        assert min(each["height"] for each in page.extract_words() if each["text"] == "Susan") > 9.5
        crossing = [
            letter["text"]
            for line in page.vertical_edges
            for letter in page.chars
            if letter["x0"] < line["x0"] < letter["x1"]
            and line["top"] < letter["top"] < letter["bottom"] < line["bottom"]
        ]
        assert page.vertical_edges and not crossing


@pytest.mark.parametrize("asked", [{"pairs": 15}, {"pairs": 7}], ids=str)
@pytest.mark.parametrize("parts", [["tables"], ["tables", "stands"]], ids=str)
def test_the_table_cards_have_one_for_the_half_table(asked, parts):
    with printed(designed(**asked), *parts, cards_per_page=1) as pdf:
        (card,) = (text for page in pdf.pages if "Half table" in (text := page.extract_text()))
    assert "go to" in card
