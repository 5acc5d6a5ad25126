"""What the command line and the page need of the public API."""

import json
import pickle
from dataclasses import asdict

import pytest
from builders import mitchell, seats, whist

from movesmith import (
    InputError,
    Request,
    design,
    design_in_stages,
    examples,
    export,
    read_entries,
    write,
)


def test_a_refusal_comes_at_once_and_again_with_what_would_work():
    first, whole = design_in_stages(Request(teams=9, rounds=9), workers=1)
    assert (first.status, first.reason) == (whole.status, whole.reason)
    assert first.status == "impossible" and not first.alternatives
    assert whole.conflict == ("9 rounds (--rounds 9)",) and whole.requests[0].rounds == 8


def test_a_movement_comes_once():
    assert list(design_in_stages(Request(teams=9))) == [design(Request(teams=9))]


@pytest.mark.parametrize("turnout", [Request(teams=8), Request(pairs=16)], ids=["teams", "pairs"])
def test_each_example_is_what_its_request_gives(turnout):
    shown = examples(turnout)
    assert len({each.movement.family for each in shown}) > 3
    for each in shown:
        assert seats(design(each.request).movement) == seats(each.movement)


@pytest.mark.parametrize("format", ["json", "csv", "ebuscore", "asc", "text"])
def test_what_is_exported_is_what_is_written_and_can_be_read_without_a_file(format, tmp_path):
    content, notices = export(mitchell(), format)
    assert notices == write(mitchell(), tmp_path / "saved", format=format)
    assert content == (tmp_path / "saved").read_bytes()
    (entry,) = read_entries("not on the disk", content=content, kind="pairs", boards_per_round=2)
    assert (entry.number, seats(entry.movement)) == ("1", seats(mitchell()))


def test_an_entry_that_cannot_be_read_keeps_its_number():
    sound = export(whist(), "ebuscore").content
    entries = read_entries("two.txt", content=sound.replace(b"1,3,", b"1,x,", 1) + sound)
    assert [(each.number, bool(each.movement)) for each in entries] == [("1", False), ("2", True)]
    assert "line" in entries[0].reason


def test_a_refusal_has_text_but_no_movement_to_export():
    refusal = next(design_in_stages(Request(teams=9, rounds=9)))
    assert export(refusal).content.startswith(b"Impossible.")
    with pytest.raises(InputError, match="no movement to write"):
        export(refusal, "csv")


@pytest.mark.parametrize("asked", [Request(teams=12), Request(teams=9, rounds=9)], ids=["1", "0"])
def test_an_outcome_is_plain_data(asked):
    outcome = design(asked, workers=1)
    assert pickle.loads(pickle.dumps(outcome)) == outcome
    assert json.loads(json.dumps(asdict(outcome)))["commands"] == list(outcome.commands) != []
