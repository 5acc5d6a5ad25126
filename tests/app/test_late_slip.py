"""The late slip is in the answer's text, in the pack and on the page."""

from contextlib import closing

import pypdfium2
import pytest
from packs import page_texts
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


def test_one_sessions_pack_has_the_whole_events_slip(cli, tmp_path):
    event = movesmith.design(Request(pairs=14, sessions=2, may_join=1), workers=1).movement
    whole = text_of_pack(event, parts=["late-slip"])
    steps = [step for each in movesmith.late_slip(event).arrivals for step in each.steps]
    movesmith.write(event, tmp_path / "event.json")
    cli("cards", tmp_path / "event.json", "--session 1 --parts late-slip -o", tmp_path / "1.pdf")
    first = " ".join(" ".join(page_texts((tmp_path / "1.pdf").read_bytes())).split())
    as_text = " ".join(cli("convert", tmp_path / "event.json", "--session 1").out.split())
    for shown in whole, first, as_text:
        assert all(" ".join(step.split()) in shown for step in steps) and "in session 2" in shown
    assert "late pair" not in text_of_pack(event, session=2, parts=["late-slip", "announcement"])
    with pytest.raises(InputError, match="only the first session"):
        text_of_pack(event, session=2, parts=["late-slip"])


def test_a_slip_that_is_added_to_one_session_is_for_the_whole_event_too():
    event = movesmith.design(Request(pairs=14, sessions=2), workers=1).movement
    options = {"parts": ["late-slip"], "may_join": 1, "session": 1}
    assert "in session 2" in text_of_pack(event, **options)
    assert "without --session" in " ".join(movesmith.export(event, "pdf", **options).notices)
