"""Plays an evening by its pack alone, and holds the result against the schedule.

The tests play a sample of movements, and `benchmarks/pack_play.py` plays many more.
"""

import json
from dataclasses import replace
from functools import cache

from builders import mitchell, named, searched, whist
from by_calls import ByCalls
from by_cards import ByCards, PrintedCard
from directors_sheet import numbers

from movesmith import Movement
from movesmith._pack.contents import contents
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith.models.as_on_cards import as_pairs
from movesmith.models.movement import itineraries

# For each family, these are sizes at which its instructions take different forms.
TEAMS = {
    "american-whist": (3, 5),
    "incomplete-american-whist": (6, 10, 11),
    "circulation": (4,),
    "thurner": (6, 8),
    "stagger": (4, 6, 12),
    "patton": (8, 10),
    "new-england-relay": (4, 6),
    "parallel-row": (6, 12),
    "folded-american-whist": (7,),
}
SEARCHED = [
    {"teams": 10, "rounds": 8, "break_after": 4, "max_shares": 0},
    {"teams": 12, "break_after": 3},
    {"teams": 8, "rounds": 7, "boards_per_round": 2, "max_boards": 20, "max_shares": 0},
    {"teams": 10, "rounds": 9, "boards_per_round": 2, "max_boards": 18, "max_shares": 1},
    {"teams": 6, "rounds": 5, "break_after": (2, 3)},
]

family_member = cache(named)


@cache
def searched_movement(**limits):
    return searched(**limits).movement


def printed(movement, **options):
    """Yield, for each section, its pages, all its cards, and the schedule that they must give."""
    parts = ["sheet", "listing", "tables", "stands", "guides"]
    (event,) = pack_sessions(movement, PackOptions(parts=parts, allow=["rematch"], **options))
    pack = json.loads(json.dumps(contents(event)))
    for section, pages in zip(event.sections, pack["sections"], strict=True):
        groups = (group["cards"] for group in pack["cards"])
        cards = [card for group in groups for card in group if card["section"] == section.label]
        copies = len({each.copy for each in section.movement.seatings}) > 1
        schedule = [
            (each.round, each.table, each.ns, each.ew, each.first_board, each.copy if copies else 0)
            for each in section.movement.seatings
            if each.round > movement.history
        ]
        yield pages, cards, schedule


def assert_pack_gives_the_schedule(movement, *, calls=False, guides=False, **options):
    """Play by the table cards; and by the calls and by the guide cards too, if asked."""
    as_numbered = as_pairs(movement)
    played = []
    for pages, cards, schedule in printed(movement, **options):
        assert list(ByCards(pages["sheet"], cards).play()) == schedule
        if calls:
            assert list(ByCalls(pages["sheet"], pages["listing"]).play()) == schedule
        if guides:
            _assert_guides_give_the_schedule(as_numbered, cards)
        played += [each[:5] for each in schedule]
    future = (each for each in as_numbered.seatings if each.round > movement.history)
    assert sorted(played) == sorted((s.round, s.table, s.ns, s.ew, s.first_board) for s in future)


def _assert_guides_give_the_schedule(movement, cards):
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


def irregular(chance):
    """Return an evening with tables renumbered, seatings gone or switched, and sets cut short."""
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
