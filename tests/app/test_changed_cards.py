"""Every card that changes, and only those, judged by the text that is printed on them."""

import json
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from builders import mitchell, whist
from by_cards import PrintedCard

from movesmith import InputError, Limits, Request, design, export, read, read_entries, replan, write
from movesmith._pack.contents import contents
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith.models.amendment import CardId

SAVED = Path(__file__).parents[1] / "saved"


def printed(movement, **options):
    pack = contents(
        *pack_sessions(movement, PackOptions(parts=["tables", "stands", "guides"], **options))
    )
    return {card["title"]: PrintedCard(card) for pile in pack["cards"] for card in pile["cards"]}


def as_read(card, played, last):
    """All that a player learns from it, about the rounds to come and the moves to them."""
    if card is None:
        return None
    learnt = []
    for number in range(played + 1, last + 1):
        learnt += [card.cell(number, e) for e in ("NS", "EW", "Boards", "Table", "Against")]
        if card.title.startswith("Table"):
            learnt += [card.sharers(number) * bool(card.cell(number, "NS")[0])]
            learnt += [destination(card, who, number - 1) for who in ("NS", "EW", "Boards")]
        else:
            learnt += [card.cell(number, each) for each in ("Next to leave", "Sitting out")]
    return learnt


def destination(card, who, number):
    """However it is laid out: at the foot, between two rounds, or in a column."""
    said = " ".join([card.then[number], card.usual]).lower()
    if not card.cell(number, who)[0] or not (
        who.lower() in said or card.cell(number, f"{who} go to")[0]
    ):
        return None
    words = card.move(who, number).replace("(", "").replace(")", "").replace(",", "").split()
    kept = [w for w in words if w.isdigit() or w in ("NS", "EW", "director", "out", "A", "B")]
    return kept[:1] if "out" in kept or "A" in kept else kept


MISHAPS = [
    (mitchell(9), {"leave": ["NS5"]}),
    (mitchell(9), {"leave": ["EW2"]}),
    (mitchell(9), {"join": 1}),
    (mitchell(9), {"join": 2}),
    (mitchell(9), {"limits": Limits(rounds=7)}),
    (mitchell(7), {"played_boards": {(4, 2): (13, 14)}}),
    (design(Request(pairs=16)).movement, {"leave": ["NS1"]}),
    (design(Request(pairs=28, copies=2)).movement, {"join": 1}),
    (design(Request(pairs=10)).movement, {"leave": [3]}),
    (whist(7), {"leave": [2]}),
]


@pytest.mark.parametrize(("movement", "mishap"), MISHAPS)
def test_the_new_cards_are_those_whose_text_differs(movement, mishap):
    revision = replan(movement, played=4, **mishap, workers=1, time_limit=120)
    before, after = printed(replace(movement, history=4)), printed(revision.movement)
    last = revision.movement.rounds
    differing = {t for t in after if as_read(before.get(t), 4, last) != as_read(after[t], 4, last)}
    assert {f"Table {table}" for _, table in revision.new_cards} == {
        each for each in differing if each.startswith("Table")
    }
    if differing:
        assert printed(revision.movement, only_changed=True).keys() == differing


def test_the_table_that_sends_boards_to_a_changed_one_has_a_new_card():
    revision = replan(mitchell(9), played=4, join=2)
    rows = {s.table for s in set(revision.movement.seatings) - set(mitchell(9).seatings)}
    assert rows < {table for _, table in revision.new_cards}


def test_only_the_changed_cards_are_printed_from_a_saved_replan(cli, tmp_path):
    write(mitchell(9), old := tmp_path / "old.csv")
    cli("replan", old, "--played 3 --leave NS5 -o", new := tmp_path / "new.json")
    assert cli("cards", new, "--only-changed -o", tmp_path / "few.pdf").code == 0
    assert cli("cards", new, "-o", tmp_path / "all.pdf").code == 0
    assert (tmp_path / "few.pdf").stat().st_size < (tmp_path / "all.pdf").stat().st_size
    assert "Leaving: NS 5" in cli("cards", new, "--announcement").prose
    ran = cli("cards", old, "--only-changed -o", tmp_path / "none.pdf")
    assert ran.code == 2 and "does not say what changed" in ran.err


def test_where_no_card_changes_none_is_printed():
    revision = replan(mitchell(9), played=3, limits=Limits(rounds=7))
    with pytest.raises(InputError, match="no card has changed"):
        export(revision, "pdf", only_changed=True)


@pytest.mark.parametrize("name", ["replanned", "individual-replanned", "repaired"])
def test_the_remarks_of_an_old_file_become_its_amendment(name):
    path = SAVED / "format-2-others" / f"{name}.json"
    remarks = json.loads(path.read_bytes())["movement"]["remarks"]
    movement = read(path)[0]

    def messages(rule):
        return [each["message"] for each in remarks if each["rule"] == rule]

    assert list(movement.amendment.changes) == messages("revised") and movement.remarks == ()
    assert len(movement.amendment.old_cards) == len(messages("old-card"))
    assert printed(movement, only_changed=True).keys() == set(messages("new-card"))


def test_a_stand_is_known_in_an_old_file_by_its_title():
    old = json.loads((SAVED / "format-1.json").read_bytes())
    titles = ["Stand B", "EW 7", "Half table"]
    old["remarks"] = [{"rule": "new-card", "message": each, "section": 2} for each in titles]
    (entry,) = read_entries("old.json", content=json.dumps(old).encode())
    assert entry.movement.amendment.new_cards == (
        CardId("stand", 2, stand="B"),
        CardId("guide", 2, line="EW", number=7),
        CardId("half-table", 2),
    )


def test_an_amendment_is_saved_as_the_schema_says():
    movement = replan(mitchell(5), played=2, leave=["NS3"]).movement
    content = export(movement, "json").content
    schema = files("movesmith.formats").joinpath("movement-3.schema.json").read_bytes()
    jsonschema.validate(json.loads(content), json.loads(schema))
    assert movement.amendment.new_cards and movement.remarks == ()
    assert read_entries("new.json", content=content)[0].movement.amendment == movement.amendment
