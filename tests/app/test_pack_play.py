"""An evening played by the pack alone must arrive at the schedule."""

import random
import re
from dataclasses import replace

import pytest
from builders import mitchell, whist
from by_cards import PrintedCard
from playing import (
    SEARCHED,
    TEAMS,
    assert_pack_gives_the_schedule,
    family_member,
    irregular,
    packs_of,
    printed,
    searched_movement,
)

from movesmith import Movement, Request, Seating, design, read, replan, verify
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith._pack.typesetting import pdf
from movesmith.models.sections import join_simultaneous
from movesmith.models.sessions import split_into_sessions

PAIRS = [
    {"pairs": 14, "movement": "mitchell", "winners": 2},
    {"pairs": 13, "movement": "mitchell", "winners": 1},
    {"pairs": 15, "movement": "skip-mitchell"},
    {"pairs": 16, "movement": "share-mitchell"},
    {"pairs": 15, "movement": "share-mitchell"},
    {"pairs": 16, "movement": "weave-mitchell"},
    {"pairs": 28, "movement": "web", "copies": 2, "rounds": 8},
    {"pairs": 27, "movement": "web", "copies": 2, "rounds": 9},
    {"pairs": 15, "movement": "mitchell"},  # with a rover
    {"pairs": 14, "movement": "hesitation-mitchell"},
    {"pairs": 11, "movement": "hesitation-mitchell"},
    {"pairs": 8, "movement": "howell"},
    {"pairs": 9, "movement": "howell"},
    {"pairs": 12, "movement": "howell", "rounds": 8},
    {"pairs": 19, "movement": "mitchell", "winners": 1},
    {"pairs": 20, "movement": "bowman"},
    {"pairs": 22, "movement": "bowman", "rounds": 8},
    {"pairs": 20, "movement": "blackpool"},
    {"pairs": 22, "movement": "hesitation-mitchell"},
    {"pairs": 14, "movement": "double-hesitation-mitchell"},
    {"pairs": 33, "movement": "appendix-mitchell", "winners": 1},
    {"teams": 8, "copies": 2},
    {"teams": 8, "pre_dealt": True},
    {"teams": 9, "pre_dealt": True},
]


@pytest.mark.parametrize("family", TEAMS)
def test_every_teams_family(family):
    for teams in TEAMS[family]:
        movement = family_member(family, teams)
        assert_pack_gives_the_schedule(movement)


@pytest.mark.parametrize("limits", PAIRS, ids=str)
def test_every_pairs_family_and_some_variants(limits):
    movement = design(Request(**limits), source="catalogue").movement
    assert_pack_gives_the_schedule(movement)


EVENTS = [
    {"teams": 2},
    {"teams": 11, "rounds": 9, "odd_team": "bye"},
    {"teams": 7, "rounds": 6, "break_after": 3, "odd_team": "bye"},
    {"teams": 8, "head_to_head": True},
    {"teams": 7, "head_to_head": True, "odd_team": "bye"},
    {"teams": 6, "barometer": True},
    {"pairs": 9, "barometer": True},
    {"pairs": 12, "barometer": True, "rounds": 4},
    {"pairs": 4, "meetings": 2},
    {"teams": 5, "pivot": True},
    {"teams": 2, "team_size": 8},
    {"teams": 5, "team_size": 8},
    {"pairs": 14, "sessions": 2},
    {"teams": 7, "sessions": 2},
]


@pytest.mark.parametrize("limits", EVENTS, ids=str)
def test_the_other_events(limits):
    for session in split_into_sessions(design(Request(**limits), workers=1).movement):
        assert_pack_gives_the_schedule(session)


def test_a_triangle_has_two_rows_on_its_cards_and_a_pivot_has_its_partners():
    request = Request(teams=7, head_to_head=True, odd_team="triangle", rounds=2, boards_per_round=4)
    ((_, cards, _),) = printed(movement := design(request, workers=1).movement)
    cards = {card["title"]: card["rows"] for card in cards}
    for s in (each for each in movement.seatings if each.part):
        label, boards = f"{s.round}{'ab'[s.part - 1]}", f"{s.first_board}-{s.last_board}"
        for title, cells in (
            (f"Table {s.table}", [label, str(s.ns), str(s.ew), boards]),
            (f"EW {s.ew}", [label, f"{s.table} EW", str(s.ns), boards]),
        ):
            assert cells in [[text for text, _ in row["cells"][:4]] for row in cards[title]]
    names = ["Ann, Bob, Cy and Di", "", ""]
    ((_, cards, _),) = printed(design(Request(teams=3, pivot=True)).movement, names=names)
    assert "Rounds 3-4: Ann and Cy sit NS, Bob and Di sit EW." in cards[0]["notes"]
    assert "Rounds 5-6: A and D sit NS, B and C sit EW." in cards[1]["notes"]


@pytest.mark.parametrize("limits", SEARCHED, ids=str)
def test_searched_movements(limits):
    movement = searched_movement(**limits)
    assert_pack_gives_the_schedule(movement)


def test_two_sections():
    movement = design(Request(teams=14, sections=2, copies=2), source="catalogue").movement
    assert_pack_gives_the_schedule(movement)
    assert_pack_gives_the_schedule(join_simultaneous(mitchell(5), mitchell(7)))


@pytest.mark.parametrize("copies", [2, 3, 4])
@pytest.mark.parametrize(("family", "teams"), [("stagger", 6), ("circulation", 4), ("thurner", 8)])
def test_copies_that_the_movement_does_not_place(family, teams, copies):
    assert_pack_gives_the_schedule(family_member(family, teams), copies=copies)


def test_pairs_who_share_with_a_different_table_each_round():
    web = design(Request(pairs=20, movement="web", rounds=8, copies=2)).movement
    seatings = tuple(replace(each, copy=1) for each in web.seatings)
    one_copy = replace(web, seatings=seatings, set_out=())
    assert_pack_gives_the_schedule(one_copy)
    ((pages, _, _),) = printed(one_copy)
    assert [when for when, _, odd in pages["sheet"]["calls"] if odd] == ["After round 4"]


@pytest.mark.parametrize(
    ("movement", "change"),
    [
        (mitchell(7), {"leave": ["NS3", "EW5"]}),
        (mitchell(5), {"join": 1}),
        (mitchell(5), {"played_boards": {(2, 1): (5, 6)}}),
        (whist(7), {"leave": [3]}),
    ],
)
def test_replanned_evenings(movement, change):
    assert_pack_gives_the_schedule(replan(movement, played=2, workers=1, **change).movement)


def without(movement, absent):
    return Movement(
        kind=movement.kind,
        winners=movement.winners,
        seatings=tuple(each for each in movement.seatings if not absent(each)),
    )


@pytest.mark.parametrize("absent", [lambda s: s.ew == 3, lambda s: s.ns == 3], ids=["EW", "NS"])
def test_boards_go_through_a_table_with_a_pair_missing(absent):
    movement = without(mitchell(7), absent)
    assert_pack_gives_the_schedule(movement)
    ((pages, cards, _),) = printed(movement)
    assert pages["sheet"]["calls"][0][:2] == [
        "After rounds 1-6",
        "EW up 1 table, boards down 1 table.",
    ]
    (table_4,) = (card for card in cards if card["title"] == "Table 4")
    assert "Boards go to table 3." in table_4["usual"]


def cards_of(**request):
    (pack,) = packs_of(design(Request(**request), workers=1).movement)
    return {card["title"]: PrintedCard(card) for card in pack.cards}


def test_one_table_passes_on_a_shared_set_and_each_is_told_where_to_start():
    cards = cards_of(pairs=16, movement="share-mitchell", boards_per_round=3)
    holder, sharer = cards["Table 1"], cards["Table 8"]
    assert (holder.sharers(1), sharer.sharers(1)) == ([8], [1])
    assert (holder.cell(1, "Start with")[0], sharer.cell(1, "Start with")[0]) == ("1", "3")
    assert holder.order("Boards", 1) == "go to table 7"
    assert sharer.order("Boards", 1) == "are passed on by table 1"


def test_a_card_that_shows_a_switch_does_not_order_it_again():
    said = " ".join(text for card in cards_of(pairs=12).values() for text in card.then.values())
    assert said.lower().count("arrow-switch") == said.count("already include the arrow-switch") > 0


def test_irregular_evenings():
    for seed in range(30):
        assert_pack_gives_the_schedule(irregular(random.Random(seed)))


def test_irregular_evenings_can_be_drawn_and_typeset():
    for seed in range(3):
        assert pdf(*pack_sessions(irregular(random.Random(seed)), PackOptions())).startswith(
            b"%PDF"
        )


def test_sets_that_are_made_up_afresh():
    rows = [(1, 1, 1, 1, 4), (1, 2, 2, 5, 8), (2, 1, 2, 9, 10), (2, 2, 1, 11, 12)]
    rows += [(3, 1, 3, 6, 7), (3, 2, 4, 2, 3)]
    seatings = (
        Seating(round=r, table=t, ns=t, ew=ew, first_board=first, last_board=last)
        for r, t, ew, first, last in rows
    )
    assert_pack_gives_the_schedule(Movement(kind="pairs", winners=2, seatings=tuple(seatings)))


@pytest.mark.parametrize("library", ["TSMovements.txt", "PSMovements.txt"])
def test_published_movements(published, saved, library):
    entries = re.split(rb"\n\s*\n", (published / "ebuscore" / library).read_bytes())
    small = [each for each in entries if 0 < len(each.strip().splitlines()) <= 12]
    movements = read(saved(b"\n\n".join(random.Random(1).sample(small, 6))))
    valid = [each for each in movements if verify(each, allow=["rematch"]).valid]
    assert len(valid) > 3
    for movement in valid:
        assert_pack_gives_the_schedule(movement)
