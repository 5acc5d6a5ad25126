"""Simulates a room that does everything that it is told, by voice and by card together.

The voice is the director's calls and the announcement. At every move, each person and each set goes
where the cards say, and the room stops if a voice sends them anywhere else.
"""

import re
from copy import copy, deepcopy
from typing import NamedTuple

from by_calls import ByCalls, groups_in
from by_cards import DIRECTIONS, DIRECTOR, OTHER_WAY, ByCards, Set, numbers, place_after

# This matches a switch that is an order of its own, such as 'Then arrow-switch.'
SWITCH_AS_AN_ORDER = re.compile(r"(^|[.:,] )(then )?arrow-switch\b(?!e)", re.IGNORECASE)


class Room(NamedTuple):
    """A Room is where the voice has put everybody and every set, and what was said to do so."""

    seats: dict
    sets: dict
    piles: dict
    shares: dict
    said: str


def announced_calls(paragraphs, rounds):
    """Return what the announcement says of the move after each round, where it says anything."""
    calls = {}
    for paragraph in paragraphs:
        when, colon, call = paragraph.partition(": ")
        if colon and re.fullmatch(r"(To begin|After (every )?round).*", when):
            after = list(rounds[:-1]) if "every round" in when else numbers(when)
            if when.startswith("To begin"):
                after.append(0)
            assert calls.keys().isdisjoint(after), f"announced twice: {paragraph}"
            calls |= dict.fromkeys(after, call[0].upper() + call[1:])
    return calls


class Voice(ByCalls):
    """The Voice obeys the calls, and holds each against what the announcement said of it."""

    def __init__(self, sheet, announcement, rounds, person):
        super().__init__(sheet, person)
        self.announced = announced_calls(announcement, rounds)
        self.check_the_start(" ".join(announcement))
        at_home = {f"{w} {team}": (t, w) for team, t in self.homes.items() for w in OTHER_WAY}
        self.round_zero = self.room(at_home, {}, "") if 0 in self.sheet.calls else None
        self.rooms = []

    def check_the_start(self, said):
        twin = copy(self)
        twin.seats = {}
        twin.take_first_seats(said)
        tables = {who: table for who, (table, _) in self.seats.items()}
        assert all(tables[who] == table for who, (table, _) in twin.seats.items())
        for groups in re.findall(r"share boards (?:all evening|from now on): (.*?)\.", said):
            assert groups_in(groups) == self.lasting
        for start, letter, end in re.findall(
            r"(\d+) puts .*? stand (\w+), and (?:table (\d+))?", said
        ):
            assert self.stands[letter] == [int(start), int(end or start)]

    def move_people(self, call, number):
        twin, said = copy(self), self.announced.get(number - 1, "")
        super().move_people(call, number)
        if re.search("((airs|layers)( and boards)? move|table,) as the cards say", said):
            assert "arrow-switch" not in said, "the cards already include the switch"
        elif said:
            ByCalls.move_people(twin, said, number)
            assert twin.seats == self.seats, f"the announcement moves people otherwise: {said}"
            assert self.switching(number, said) == self.switching(number, call)

    def move_boards(self, call, number):
        twin, said = copy(self), self.announced.get(number - 1, "")
        twin.sets, twin.piles, twin.aside = deepcopy((self.sets, self.piles, self.aside))
        super().move_boards(call, number)
        if said and not re.search("I will|oards move as the cards say", said):
            ByCalls.move_boards(twin, said, number)
            assert twin.sets == self.sets, f"the announcement moves boards otherwise: {said}"

    def seatings(self, call, number, only=None):
        yield from super().seatings(call, number, only)
        said = call if only else f"{call} {self.announced.get(number - 1, '')}"
        self.rooms.append(self.room(self.real_seats, self.holders, said))

    def room(self, seats, shares, said):
        def as_set(boards):
            return Set(tuple(sorted(number for number, _ in boards)), min(boards)[1])

        sets = {table: as_set(boards) for table, boards in self.sets.items()}
        piles = {letter: list(map(as_set, pile)) for letter, pile in self.piles.items()}
        return Room(dict(seats), sets, piles, dict(shares), said)


class ByVoiceAndCards(ByCards):
    """People and boards start as the set-out says, and make every move by card and by call."""

    def __init__(self, sheet, announcement, cards, rounds, person):
        self.voice = Voice(sheet, announcement, rounds, person)
        super().__init__(cards, rounds, person, self.voice.homes)
        self.names_copies = any(re.search(r"copy \d", str(card)) for card in cards)
        self.heard = sorted((*s, n if self.names_copies else 0) for *s, n in self.voice.play())
        self.rooms = dict(zip(self.times, self.voice.rooms, strict=True))
        self.played = rounds[0] - 1

    def play(self):
        """Yield the round, table, people, boards and copy of each seating, as it happens."""
        self.set_out()
        for time, following in zip(self.times, [*self.times[1:], None], strict=True):
            self.check_places(time)
            yield from self.seatings(time)
            if following:
                self.move(time, following)

    def as_on_cards(self, held):
        return held if self.names_copies else held._replace(copy=0)

    def boards_in(self, room):
        """Return the sets on the tables, and the piles on the stands."""
        sets = {table: self.as_on_cards(held) for table, held in room.sets.items()}
        return sets, {name: list(map(self.as_on_cards, pile)) for name, pile in room.piles.items()}

    def set_out(self):
        room = self.voice.round_zero or self.rooms[self.times[0]]
        self.seats = room.seats
        self.sets, self.piles = self.boards_in(room)
        if self.voice.round_zero:
            self.move(0, self.times[0])
        elif self.played:
            self.check_the_way_into_the_new_plan()

    def check_the_way_into_the_new_plan(self):
        """Check that the cards take the last round's people and boards to the set-out."""
        last = f"{self.played}b"
        for table, card in self.cards.tables.items():
            at_home = any("at your own table" in each for each in card.band(self.played))
            for way in DIRECTIONS:
                shown = numbers(card.cell(last, way)[0])
                name = self.person(way, shown[0]) if shown else None
                if name in self.seats:
                    seat = (self.homes[shown[0]], way) if at_home else (table, way)
                    told = self.cards.seat_by_table(name, seat, self.played)
                    assert told == self.seats[name] or (not told and name in self.cards.guides)
            move = card.order("Boards", self.played)
            place = place_after(move, table) if move else None
            # A card does not show a set that only rested on its table in a round now past.
            if place not in (None, DIRECTOR) and card.printed_set(last):
                held = self.piles[place][-1] if isinstance(place, str) else self.sets[place]
                assert set(held.boards) & set(card.printed_set(last).boards) or card.sharers(last)

    def move(self, time, following):
        heard = self.rooms[following]
        self.seats = self.seats_by_cards(time, following)
        if SWITCH_AS_AN_ORDER.search(heard.said):
            self.seats = {who: (t, OTHER_WAY.get(w, w)) for who, (t, w) in self.seats.items()}
        assert self.seats == heard.seats, f"the cards and the voice differ after round {time}"

        sets, piles = self.boards_in(heard)
        brought = {table: sets[table] for table in self.brought_by_cards(following)}
        self.move_boards(self.places_by_cards(time), brought)
        if re.search("([Rr]emove|[Aa]dd) boards?", heard.said):
            assert _are_the_same_sets(self.sets, sets)
            self.sets, self.piles = sets, piles
        assert (self.sets, self.piles) == (sets, piles), f"the boards differ after round {time}"

        is_called = bool(re.search("after the break", heard.said, re.IGNORECASE))
        for card in self.cards.tables.values():
            assert any("leave the boards here" in each for each in card.band(time)) == is_called

    def check_places(self, time):
        super().check_places(time)
        for table, holder in self.rooms[time].shares.items():
            card = self.cards.tables[table]
            if card.printed_set(time):
                assert holder in card.sharers(time), f"table {table} is not told to share"
                self.check_how_to_share(card, time)

    def check_how_to_share(self, card, time):
        """Check that the second of two tables starts with the last board, if the voice says so."""
        said = self.voice.sheet.set_out
        others, start = card.sharers(time), numbers(card.cell(time, "Start with")[0])
        is_the_rule = "last board first" in said and "halves" not in said and isinstance(time, int)
        if is_the_rule and start and len(others) == 1 and others < numbers(card.title):
            assert start[0] == card.printed_set(time).boards[-1]


def _are_the_same_sets(before, after):
    """Say whether each table has the same set, but for boards that the director adds or removes."""
    return before.keys() == after.keys() and all(
        set(held.boards) & set(after[table].boards) for table, held in before.items()
    )
