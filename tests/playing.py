"""Plays an evening by its pack alone, and holds the result against the schedule.

The tests play a sample of movements, and `benchmarks/pack_play.py` plays many more.
"""

import json
import re
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from builders import mitchell, named, searched, whist
from by_calls import ByCalls
from by_cards import PrintedCard, numbers
from by_voice_and_cards import ByVoiceAndCards

from movesmith import Movement
from movesmith._pack.contents import contents
from movesmith._pack.options import PackOptions
from movesmith._pack.section import Section
from movesmith._pack.session import pack_sessions
from movesmith.models.amendment import CardId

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


def printed(movement, parts=("sheet", "listing", "tables", "stands", "guides"), **options):
    """Yield, for each section of each session, its pages, all its cards, and the section itself."""
    for event in pack_sessions(movement, PackOptions(parts=parts, allow=["rematch"], **options)):
        pack = json.loads(json.dumps(contents(event)))
        cards = [card for group in pack["cards"] for card in group["cards"]]
        for section, pages in zip(event.sections, pack["sections"], strict=True):
            yield pages, [card for card in cards if card["section"] == section.label], section


def assert_calls_give_the_schedule(movement, **options):
    for pages, _, section in printed(movement, parts=["sheet"], **options):
        played = ByCalls(pages["sheet"], partial(person, section.movement)).play()
        as_on_cards = [(*each, copy if section.duplicated else 0) for *each, copy in played]
        assert sorted(as_on_cards) == schedule_of(section)


class Pack(NamedTuple):
    """A Pack is all that is printed for one section in one session."""

    section: Section
    sheet: dict
    announcement: list
    cards: list


def packs_of(movement, **options):
    parts = ["sheet", "announcement", "tables", "stands", "guides"]
    for event in pack_sessions(movement, PackOptions(parts=parts, allow=["rematch"], **options)):
        pack = json.loads(json.dumps(contents(event)))
        cards = [card for group in pack["cards"] for card in group["cards"]]
        # Each section's part of the announcement starts with its turnout, or the rounds left.
        speeches = []
        for paragraph in pack["announcement"][1:]:
            if re.match(r"(Se[^.]*\. )?(There are|We still have) \d", paragraph):
                speeches.append([])
            speeches[-1].append(paragraph)
        for section, pages, speech in zip(event.sections, pack["sections"], speeches, strict=True):
            own_cards = [card for card in cards if card["section"] == section.label]
            yield Pack(section, pages["sheet"], speech, own_cards)


def assert_pack_gives_the_schedule(movement, **options):
    for pack in packs_of(movement, **options):
        assert_room_arrives(pack)


def assert_room_arrives(pack):
    """Have a room obey the calls, the announcement and the cards, all at once."""
    section = pack.section
    names = partial(person, section.movement)
    room = ByVoiceAndCards(pack.sheet, pack.announcement, pack.cards, section.rounds, names)
    assert sorted(room.play()) == room.heard == schedule_of(section)


def assert_revised_cards_give_the_schedule(old, new):
    """Play a re-plan with the cards that stay on the tables, and those that are printed again."""
    printed_before = {pack.section.label: pack for pack in packs_of(old)}
    for pack in packs_of(new):
        before, amendment = printed_before[pack.section.label], pack.section.movement.amendment
        gone = {*amendment.new_cards, *amendment.old_cards}
        kept = [card for card in before.cards if CardId(*card["id"]) not in gone]
        fresh = [card for card in pack.cards if CardId(*card["id"]) in gone]
        if len(kept) == len(before.cards) and all("In place of" in c["headings"] for c in fresh):
            _assert_old_cards_serve(before, pack.section, list(map(PrintedCard, fresh)))
        else:
            assert_room_arrives(pack._replace(cards=kept + fresh))


def _assert_old_cards_serve(old, section, slips):
    """Play by the old cards, with any rovers' slips. Those due to meet a leaver sit out."""
    wanted, names = schedule_of(section), partial(person, section.movement)
    here = {name for _, _, people, *_ in wanted for name in people}
    room = ByVoiceAndCards(old.sheet, old.announcement, old.cards, old.section.rounds, names)
    played = []
    for number, table, people, *boards in room.play():
        for slip in slips:
            if slip.cell(number, "In place of")[0] and numbers(slip.cell(number, "Table")[0]) == [
                table
            ]:
                way = slip.cell(number, "Seat")[0] or slip.cell(number, "Table")[0].split()[1]
                out = names(way, int(slip.cell(number, "In place of")[0]))
                people = tuple(slip.title if name == out else name for name in people)
        if number in section.rounds and here.issuperset(people):
            played.append((number, table, people, *boards))
    assert sorted(played) == wanted


def person(movement, way, number):
    """Return the name of whoever has that number, and sits that way."""
    if movement.kind == "individual":
        return f"Player {number}"
    has_lines = movement.winners == 2 or (movement.kind == "teams" and movement.team_size == 4)
    return f"{way} {number}" if has_lines else f"Pair {number}"


def schedule_of(section):
    """Return the seatings to come, as a simulated room reports them."""
    movement, seatings = section.movement, []
    for each in movement.seatings:
        if each.round > section.played:
            ns = 10 * each.ns + each.ns_pair if each.ns_pair else each.ns
            ew = 10 * each.ew + each.ew_pair if each.ew_pair else each.ew
            seated = (ns, each.south, ew, each.west) if each.south else (ns, ew)
            people = tuple(map(partial(person, movement), movement.shape.seats, seated))
            copy = each.copy if section.duplicated else 0
            seatings.append((each.round, each.table, people, tuple(each.boards), copy))
    return sorted(seatings)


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
