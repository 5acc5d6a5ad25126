"""Reads the printed cards for a simulated room, and tracks every board that they move.

It reads only the words and numbers on the cards, and shares no code with the program.
"""

import re
from collections import Counter
from typing import NamedTuple

OUT = (0, "")
DIRECTOR = 0
DIRECTIONS = ("NS", "EW", "North", "South", "East", "West")
OTHER_WAY = {"NS": "EW", "EW": "NS"}
# These sentences of a band move nobody and nothing. Any other must be understood, and is obeyed.
REMARKS = re.compile(
    r"(score )?break(: .*)?|change partners|the movement changes|rounds are now \d+ boards?"
    r"|the next round is a triangle.*|the seats shown already include the arrow-switch"
    r"|the director brings boards? [-\d]+",
    re.IGNORECASE,
)
# This matches 'EW of team 3 go to table 2 (EW)', 'Pair 7 stay' and 'Boards are collected ...'.
ORDER = re.compile(
    r"(?P<who>(?:NS|EW|Pair) \d+|NS|EW|North|South|East|West|Pairs|Boards)"
    r"(?: of team \d+)? (?P<move>(?:go|stay|sit|are).*?)(?:, except after (?P<but>.*))?",
    re.IGNORECASE,
)


def numbers(text):
    """Return every number in the text, with '3-5' as 3, 4 and 5."""
    spans = re.findall(r"(\d+)(?:-(\d+))?", text)
    return [n for low, high in spans for n in range(int(low), int(high or low) + 1)]


class Set(NamedTuple):
    """A Set is some boards of one copy, which is 0 where nobody has named it."""

    boards: tuple[int, ...]
    copy: int


class PrintedCard:
    """A PrintedCard is one card, as those at its table read it.

    A time is a round's number, or a label such as '3a' for a part of a round with a triangle.
    """

    def __init__(self, card):
        self.title, self.subtitle = card["title"], card["subtitle"]
        self.usual, self.notes = " ".join(card["usual"]), " ".join(card["notes"])
        self.headings = card["headings"]
        self.rows, self.then = {}, {}
        for row in card["rows"]:
            label = row["cells"][0][0] if row["cells"] else "0"
            time = int(label) if label.isdigit() else label
            self.rows[time] = dict(zip(card["headings"], row["cells"], strict=False))
            self.then[time] = row["then"]

    def _label(self, time, part):
        """Return the label of the row for a time. A round's own number stands for that part."""
        number = numbers(str(time))[0]
        return next((e for e in (time, f"{number}{part}", number) if e in self.rows), None)

    def cell(self, time, heading):
        row = self.rows.get(self._label(time, "a"), {})
        text, small = row.get(heading, ("\N{EN DASH}", ""))
        return "" if text == "\N{EN DASH}" else text, small

    def band(self, time):
        """Return the sentences that follow a round, or the first part of one."""
        label = time if str(time).endswith("a") else self._label(numbers(str(time))[0], "b")
        when, _, said = self.then.get(label, "").partition(": ")
        if when == "Half way":
            return re.split(r", (?=[A-Z]|boards|the )| and (?!sit)", said.removesuffix("."))
        return [each for each in said.removesuffix(".").split(". ") if each]

    def order(self, who, time):
        """Return the one thing that the card tells somebody, or the boards, to do after a time."""
        found = []
        for said in self.band(time):
            if match := ORDER.fullmatch(said):
                if match["who"].lower() == who.lower():
                    found.append(match["move"])
            else:
                assert REMARKS.fullmatch(said) or said == "Arrow-switch", f"{self.title}: {said}"
        if str(time).endswith("a"):
            return found[0] if found else "stay"
        number = numbers(str(time))[0]
        if brief := self.cell(f"{number}b", f"{who} go to")[0]:
            found.append(brief)
        is_first_move = not number or "The movement changes" in self.band(time)
        for said in self.usual.removesuffix(".").split(". "):
            match = ORDER.fullmatch(said)
            applies = match and match["who"] == who and number not in numbers(match["but"] or "")
            if applies and not is_first_move:
                found.append(match["move"])
        assert len(found) <= 1, f"{self.title} tells {who} twice after round {number}"
        return found[0] if found else None

    def sharers(self, time):
        always = re.search(r"Share boards with (.*?)\.", self.notes)
        return numbers(always[1] if always else self.cell(time, "Share with")[0])

    def is_brought(self, time):
        """Say whether the director brings this table its boards for that time."""
        number = numbers(str(time))[0]
        if str(time).endswith("b"):
            return any("director brings" in each for each in self.band(f"{number}a"))
        listed = re.search(r"brings the boards for (.*?)\.", self.notes)
        in_band = any("director brings" in each for each in self.band(number - 1))
        return in_band or number in numbers(listed[1] if listed else "")

    def printed_set(self, time, heading="Boards"):
        boards, small = self.cell(time, heading)
        copy = re.search(r"copy (\d+)", f"{small} {self.notes}")
        return Set(tuple(numbers(boards)), int(copy[1]) if copy else 0) if boards else None


def seat_after(move, seat):
    """Return the table and the direction to which a move leads."""
    if move.startswith("sit out"):
        return OUT
    table, way = re.search(r"\d+", move), re.search("|".join(DIRECTIONS), move)
    return int(table[0]) if table else seat[0], way[0] if way else seat[1]


def place_after(move, table):
    """Return the table or the stand to which a move takes boards, or None if it leaves them."""
    if stand := re.search(r"stand (\w+)", move):
        return stand[1]
    if "director" in move:
        return DIRECTOR
    if move == "leave" or "passed on by" in move:
        return None
    return table if move == "stay" else numbers(move)[0]


class Cards:
    """These are all the cards of one section. Each answers for the place where it lies."""

    def __init__(self, cards):
        cards = [PrintedCard(card) for card in cards]
        self.tables = {numbers(c.title)[0]: c for c in cards if c.title.startswith("Table")}
        self.stands = {c.title.split()[1]: c for c in cards if c.title.startswith("Stand")}
        self.half = next((c for c in cards if c.title == "Half table"), None)
        self.guides = {c.title: c for c in cards if "Table" in c.headings}

    def times(self, rounds):
        """Return the times of those rounds: two for each that has a triangle, and else one."""
        labels = {time for card in self.tables.values() for time in card.rows}
        return [t for n in rounds for t in ([f"{n}a", f"{n}b"] if f"{n}a" in labels else [n])]

    def seat_by_guide(self, name, time):
        """Return the seat that somebody's own card gives, with no direction for a sit-out."""
        card = self.guides[name]
        where, small = card.cell(time, "Table")
        way = card.cell(time, "Seat")[0]
        if "Sit out" in (where, way):
            return sum(numbers(f"{where} {small}")), ""
        return seat_after(f"{where} {way}", OUT)

    def seat_by_table(self, name, seat, time):
        """Return where the card in front of somebody sends them after a time, if it says."""
        if seat != OUT:
            move = self.tables[seat[0]].order(seat[1], time)
        elif self.half:
            move = self.half.order(name, time) or self.half.order("Pairs", time)
        else:
            move = None
        return seat_after(move, seat) if move else None

    def switching(self, time):
        """Return the tables whose cards order an arrow-switch on top of the move."""
        return {table for table, card in self.tables.items() if "Arrow-switch" in card.band(time)}


class ByCards:
    """This finds where the cards send the people and the boards, and who then play whom.

    `person` gives the name of whoever has a number and first sits in a direction, and `homes` has
    each team's table.
    """

    def __init__(self, cards, rounds, person, homes):
        self.cards, self.person, self.homes = Cards(cards), person, homes
        self.times = self.cards.times(rounds)
        self.seats, self.sets, self.piles = {}, {}, {}

    def seats_by_cards(self, time, following):
        """Return everybody's next seat. A table's card and their own must agree on it."""
        seats = {}
        card = next(iter(self.cards.tables.values()))
        at_home = any("at your own table" in each for each in card.band(time))
        for name, seat in self.seats.items():
            if at_home:
                seat = self.homes[numbers(name)[0]], name.split()[0]
            told = self.cards.seat_by_table(name, seat, time)
            if not told and str(time).endswith("a"):
                told = seat
            if told and told[0] in self.cards.switching(time):
                told = told[0], OTHER_WAY[told[1]]
            if name in self.cards.guides:
                own = self.cards.seat_by_guide(name, following)
                told = told or self._seat_at(own, name, following)
                assert own in (told, (told[0], "")), f"{name} is sent to {told} and {own}"
            assert told, f"no card tells {name} where to go after round {time}"
            seats[name] = told
        taken = [seat for seat in seats.values() if seat != OUT]
        assert len(taken) == len(set(taken)), "two are sent to one seat"
        return seats

    def _seat_at(self, seat, name, time):
        """Return the seat itself. One who comes to sit out finds theirs on the table's card."""
        table, way = seat
        if way or not table:
            return seat
        card = self.cards.tables[table]
        return table, next(w for w in DIRECTIONS if numbers(card.cell(time, w)[0]) == numbers(name))

    def places_by_cards(self, time):
        """Return where each table's set goes. Just one of the cards that show it may move it."""
        places = {}
        for table, card in self.cards.tables.items():
            move = card.order("Boards", time)
            place = place_after(move, table) if move else None
            if table in self.sets:
                assert place is not None, f"nobody moves table {table}'s boards after {time}"
                places[table] = place
            elif card.printed_set(time) and not str(time).endswith("a"):
                assert place is None, f"table {table} is told to move another's boards"
        return places

    def brought_by_cards(self, time):
        """Return the tables whose cards say that the director brings their boards."""
        return [table for table, card in self.cards.tables.items() if card.is_brought(time)]

    def move_boards(self, places, brought):
        arrivals = list(brought.items())
        for table, place in places.items():
            if isinstance(place, str):
                self.piles[place].append(self.sets[table])
                (onward,) = re.findall(
                    r"top set goes to table (\d+)", self.cards.stands[place].usual
                )
                arrivals.append((int(onward), self.piles[place].pop(0)))
            elif place != DIRECTOR:
                arrivals.append((place, self.sets[table]))
        self.sets = dict(arrivals)
        assert len(self.sets) == len(arrivals), "two sets are sent to one table"

    def check_places(self, time):
        """Check that every card shows the people and the boards that are really there."""
        for name, (table, way) in self.seats.items():
            if table:
                shown = self.cards.tables[table].cell(time, way)[0]
                assert numbers(shown) == numbers(name), f"{name} is not on table {table}'s card"
        for table, held in self.sets.items():
            shown = self.cards.tables[table].printed_set(time)
            assert shown and set(shown.boards) <= set(held.boards), f"table {table} has {held}"
        for letter, pile in self.piles.items():
            shown = self.cards.stands[letter].printed_set(time, "Next to leave")
            assert str(time).endswith("b") or set(shown.boards) & set(pile[0].boards)
        places = Counter((n, each.copy) for each in self.sets.values() for n in each.boards)
        assert max(places.values(), default=1) == 1, "a board is on two tables"

    def seatings(self, time):
        occupants = {seat: name for name, seat in self.seats.items()}
        first_boards = []
        for table, card in self.cards.tables.items():
            ways = [way for way in DIRECTIONS if way in card.headings]
            people = tuple(occupants.get((table, way)) for way in ways)
            if not (ways and all(people)) or "sit out" in [card.cell(time, w)[1] for w in ways]:
                continue
            near = [table] if table in self.sets else card.sharers(time)
            shown = card.printed_set(time)
            (holder,) = [
                t for t in near if t in self.sets and shown.boards[0] in self.sets[t].boards
            ]
            held = self.sets[holder]
            assert set(shown.boards) <= set(held.boards) and shown.copy == held.copy
            start = numbers(card.cell(time, "Start with")[0]) or shown.boards
            assert start[0] in shown.boards
            if not str(time).endswith("b"):
                first_boards.append((start[0], held.copy))
            if not str(time).endswith("b") or card.rows.get(time) != self._as_before(card, time):
                yield numbers(str(time))[0], table, people, shown.boards, held.copy
        if not isinstance(time, str):
            assert len(first_boards) == len(set(first_boards)), "two tables start on one board"

    def _as_before(self, card, time):
        """Return the row for a second part if the table plays straight through, or else nothing."""
        first = time.replace("b", "a")
        same = all(card.cell(time, each) == card.cell(first, each) for each in ("NS", "EW"))
        return card.rows.get(time) if same else {}
