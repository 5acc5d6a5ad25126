"""Every card that changes, and only those, judged by the text that is printed on them."""

from dataclasses import replace

import pytest
from builders import mitchell, whist
from players import PrintedCard

from movesmith import InputError, Limits, Request, design, export, replan, write
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith._pack.typesetting import contents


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
