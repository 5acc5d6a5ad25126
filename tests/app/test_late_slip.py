"""The late slip is in the answer's text, in the pack and on the page."""

from contextlib import closing

import pypdfium2
import pytest
from visiting import words

import movesmith
from movesmith import InputError, Request

ROVER = "NS 8 are a rover"


def text_of_pack(movement, **options):
    content = movesmith.export(movement, "pdf", **options).content
    with closing(pypdfium2.PdfDocument(content)) as pack:
        return " ".join(" ".join(page.get_textpage().get_text_range() for page in pack).split())


def test_the_text_has_the_slip_and_reads_back_as_the_movement(tmp_path):
    outcome = movesmith.design(Request(pairs=14, may_join=1))
    content = movesmith.export(outcome).content
    assert ROVER in content.decode()
    (tmp_path / "answer.txt").write_bytes(content)
    assert movesmith.read(tmp_path / "answer.txt")[0].seatings == outcome.movement.seatings


def test_the_pack_has_the_slip_only_if_somebody_may_come():
    assert ROVER in text_of_pack(movesmith.design(Request(pairs=14, may_join=1)).movement)
    usual = movesmith.design(Request(pairs=14)).movement
    assert ROVER in text_of_pack(usual, parts=["late-slip"], may_join=1)
    with pytest.raises(InputError, match="how many may come"):
        movesmith.export(usual, "pdf", parts=["late-slip"])


def test_the_page_has_the_slip_and_its_replan_follows_it(visitor):
    visitor.get("/?pairs=14&may_join=1")
    designed = visitor.get("/schedule")
    assert "1 late pair, before play starts or during round 1" in words(designed)
    replanned = visitor.mishap("arrived", played="0", join="1")
    assert ROVER in words(replanned) and "1 late pair," not in words(replanned)
