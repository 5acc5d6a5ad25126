"""An evening played by the pack alone must arrive at the schedule."""

import json
import random
from dataclasses import replace

import pytest
from builders import mitchell, named, searched, whist
from players import ByCalls, ByCards, PrintedCard, numbers

from movesmith import Movement, Request, Seating, design, read, replan, verify
from movesmith._pack.contents import contents
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith._pack.typesetting import pdf
from movesmith.models.movement import itineraries
from movesmith.models.sections import as_pairs, joined, sessions_apart

TEAMS = {
    "american-whist": (3, 5, 13),
    "incomplete-american-whist": (6, 10, 11, 12, 17, 18),
    "circulation": (4,),
    "thurner": (6, 8, 12, 14),
    "stagger": (4, 6, 12, 22),
    "patton": (8, 10, 12, 18),
    "new-england-relay": (4, 6, 12),
    "parallel-row": (6, 12, 20),
    "folded-american-whist": (7, 19),
}
PAIRS = [
    {"pairs": 14, "movement": "mitchell", "winners": 2},
    {"pairs": 13, "movement": "mitchell", "winners": 1},
    {"pairs": 26, "movement": "mitchell", "winners": 1},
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
    {"pairs": 46},
    {"pairs": 30, "copies": 2},
    {"teams": 8, "copies": 2},
    {"teams": 8, "pre_dealt": True},
    {"teams": 14, "pre_dealt": True},
]
SEARCHED = [
    {"teams": 10, "rounds": 8, "break_after": 4, "max_shares": 0},
    {"teams": 12, "break_after": 3},
    {"teams": 8, "rounds": 7, "boards_per_round": 2, "max_boards": 20, "max_shares": 0},
    {"teams": 10, "rounds": 9, "boards_per_round": 2, "max_boards": 18, "max_shares": 1},
    {"teams": 6, "rounds": 5, "break_after": (2, 3)},
]


def printed(movement, **options):
    """For each section: its pages, all its cards, and the schedule that they must give."""
    parts = ["sheet", "listing", "tables", "stands", "guides"]
    (event,) = pack_sessions(movement, PackOptions(parts=parts, allow=["rematch"], **options))
    pack = json.loads(json.dumps(contents(event)))
    for section, pages in zip(event.sections, pack["sections"], strict=True):
        groups = (group["cards"] for group in pack["cards"])
        cards = [card for group in groups for card in group if card["section"] == section.label]
        copies = len({each.copy for each in section.movement.seatings}) > 1
        schedule = [
            (each.round, each.table, each.ns, each.ew, each.first_board, each.copy * copies)
            for each in section.movement.seatings
            if each.round > movement.history
        ]
        yield pages, cards, schedule


def assert_cards_give_the_schedule(movement, **options):
    played = []
    for pages, cards, schedule in printed(movement, **options):
        assert list(ByCards(pages["sheet"], cards).play()) == schedule
        played += [each[:5] for each in schedule]
    future = (each for each in movement.seatings if each.round > movement.history)
    assert sorted(played) == sorted((s.round, s.table, s.ns, s.ew, s.first_board) for s in future)


def assert_calls_give_the_schedule(movement):
    for pages, _, schedule in printed(movement):
        assert list(ByCalls(pages["sheet"], pages["listing"]).play()) == schedule


def assert_guides_give_the_schedule(movement):
    ((_, cards, _),) = printed(movement)
    guides = {card["title"].lower(): PrintedCard(card) for card in cards}
    for pair, route in itineraries(movement).items():
        if len({each.table for each in route}) == 1:
            continue
        guide, seatings = guides[str(pair).lower()], {each.round: each for each in route}
        for number in range(1, movement.rounds + 1):
            row = [guide.cell(number, heading)[0] for heading in ("Table", "Against", "Boards")]
            if not (seating := seatings.get(number)):
                assert row == ["Sit out", "", ""]
                continue
            north = pair.line == "NS" or (not pair.line and seating.ns == pair.number)
            assert row[0] == f"{seating.table} {'NS' if north else 'EW'}"
            assert int(row[1]) == (seating.ew if north else seating.ns)
            assert numbers(row[2]) == list(seating.boards)


@pytest.mark.parametrize("family", TEAMS)
def test_every_teams_family(family):
    for teams in TEAMS[family]:
        movement = named(family, teams)
        assert_cards_give_the_schedule(movement)
        assert_calls_give_the_schedule(movement)
        assert_guides_give_the_schedule(movement)


@pytest.mark.parametrize("limits", PAIRS, ids=str)
def test_every_pairs_family_and_some_variants(limits):
    movement = design(Request(**limits), source="catalogue").movement
    assert_cards_give_the_schedule(movement)
    assert_guides_give_the_schedule(movement)
    assert_calls_give_the_schedule(movement)


EVENTS = [
    {"teams": 2},
    {"teams": 11, "rounds": 9, "odd_team": "bye"},
    {"teams": 7, "rounds": 6, "break_after": 3, "odd_team": "bye"},
    {"teams": 8, "head_to_head": True},
    {"teams": 7, "head_to_head": True, "odd_team": "bye"},
    {"teams": 6, "barometer": True},
    {"pairs": 9, "barometer": True},
    {"pairs": 19, "barometer": True},
    {"pairs": 4, "meetings": 2},
    {"teams": 5, "pivot": True},
    {"teams": 2, "team_size": 8},
    {"teams": 5, "team_size": 8},
    {"pairs": 14, "sessions": 2},
    {"teams": 7, "sessions": 2},
]


@pytest.mark.parametrize("limits", EVENTS, ids=str)
def test_the_other_events(limits):
    for session in sessions_apart(as_pairs(design(Request(**limits), workers=1).movement)):
        assert_cards_give_the_schedule(session)
        assert_guides_give_the_schedule(session)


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
    movement = searched(**limits).movement
    assert_cards_give_the_schedule(movement)
    assert_calls_give_the_schedule(movement)


def test_two_sections():
    movement = design(Request(teams=20, sections=2, copies=2), source="catalogue").movement
    assert_cards_give_the_schedule(movement)
    assert_calls_give_the_schedule(movement)
    assert_cards_give_the_schedule(joined(mitchell(5), mitchell(7)))


@pytest.mark.parametrize("copies", [2, 3, 4])
@pytest.mark.parametrize(("family", "teams"), [("stagger", 12), ("circulation", 4), ("thurner", 8)])
def test_copies_that_the_movement_does_not_place(family, teams, copies):
    assert_cards_give_the_schedule(named(family, teams), copies=copies)


def test_pairs_who_share_with_a_different_table_each_round():
    web = design(Request(pairs=20, movement="web", rounds=8, copies=2)).movement
    seatings = tuple(replace(each, copy=1) for each in web.seatings)
    one_copy = replace(web, seatings=seatings, set_out=())
    assert_cards_give_the_schedule(one_copy)
    assert_calls_give_the_schedule(one_copy)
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
    assert_cards_give_the_schedule(replan(movement, played=2, workers=1, **change).movement)


def without(movement, absent):
    return Movement(
        kind=movement.kind,
        winners=movement.winners,
        seatings=tuple(each for each in movement.seatings if not absent(each)),
    )


@pytest.mark.parametrize("absent", [lambda s: s.ew == 3, lambda s: s.ns == 3], ids=["EW", "NS"])
def test_boards_go_through_a_table_with_a_pair_missing(absent):
    movement = without(mitchell(7), absent)
    assert_cards_give_the_schedule(movement)
    ((pages, cards, _),) = printed(movement)
    assert pages["sheet"]["calls"][0][:2] == [
        "After rounds 1-6",
        "EW up 1 table, boards down 1 table.",
    ]
    (table_4,) = (card for card in cards if card["title"] == "Table 4")
    assert "Boards go to table 3." in table_4["usual"]


def irregular(chance):
    """Tables renumbered, seatings left out and switched, sets cut short, and some history."""
    teams = chance.random() < 0.3
    whole = whist(chance.choice([5, 7]), 3) if teams else mitchell(chance.choice([3, 5, 7]))
    order = range(1, whole.tables + 2)
    table = chance.choice([list(order), chance.sample(order, len(order))])
    left_out = chance.choice([0, 0.1, 0.4])
    gone = {frozenset((s.ns, s.ew)) for s in whole.seatings if chance.random() < left_out}
    seatings = [
        replace(each, table=table[each.table - 1])
        for each in whole.seatings
        if frozenset((each.ns, each.ew)) not in gone or {each.ns, each.ew} == {1, 2}
    ]
    winners = 1 if teams else chance.choice([1, 2])
    if not teams and winners == 1:
        seatings = [replace(each, ew=each.ew + whole.tables) for each in seatings]
        seatings = [replace(s, ns=s.ew, ew=s.ns) if chance.random() < 0.2 else s for s in seatings]
    history = chance.choice([0, chance.randrange(max(each.round for each in seatings))])
    if not teams and chance.random() < 0.4:
        shorter = chance.choice(["first_board", "last_board"])
        keep = "last_board" if shorter == "first_board" else "first_board"
        seatings = [
            replace(s, **{shorter: getattr(s, keep)}) if s.round > history + 1 else s
            for s in seatings
        ]
    if not teams:
        seatings = [replace(s, void=s.round <= history and chance.random() < 0.2) for s in seatings]
    return Movement(kind=whole.kind, winners=winners, seatings=tuple(seatings), history=history)


def test_irregular_evenings():
    for seed in range(120):
        assert_cards_give_the_schedule(irregular(random.Random(seed)))


def test_irregular_evenings_can_be_drawn_and_typeset():
    for seed in range(10):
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
    assert_cards_give_the_schedule(Movement(kind="pairs", winners=2, seatings=tuple(seatings)))


@pytest.mark.parametrize("library", ["TSMovements.txt", "PSMovements.txt"])
def test_published_movements(published, library):
    movements = read(published / "ebuscore" / library)[::16]
    valid = [each for each in movements if verify(each, allow=["rematch"]).valid]
    assert len(valid) > 4
    for movement in valid:
        assert_cards_give_the_schedule(movement)
        assert_calls_give_the_schedule(movement)
