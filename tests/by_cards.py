"""Simulates an evening played by people who can only read the cards."""

import re
from collections import Counter

from directors_sheet import Sheet, numbers


class PrintedCard:
    """A PrintedCard is one card, as those at its table read it."""

    def __init__(self, card):
        self.title, self.subtitle = card["title"], card["subtitle"]
        self.usual, self.notes = " ".join(card["usual"]), " ".join(card["notes"])
        self.rows, self.then = {}, {}
        for row in card["rows"]:
            number = int(row["cells"][0][0]) if row["cells"] else 0
            self.rows[number] = dict(zip(card["headings"], row["cells"], strict=False))
            self.then[number] = row["then"]

    def cell(self, number, heading):
        text, small = self.rows[number].get(heading, ("\N{EN DASH}", ""))
        return "" if text == "\N{EN DASH}" else text, small

    def move(self, who, number):
        """Return the move as said between the rounds, or else in its column, or at the foot."""
        said = rf"\b{who} ((?:go|stay|sit)[^.]*?)(?:, except after ([^.]*))?\."
        if match := re.search(said, self.then[number], re.IGNORECASE):
            return match[1]
        if brief := self.cell(number, f"{who} go to")[0]:
            return brief
        match = re.search(said, self.usual)
        assert number not in numbers(match[2] or ""), f"{self.title} omits an exception"
        return match[1]

    def sharers(self, number):
        always = re.search(r"Share boards with (.*?)\.", self.notes)
        return numbers(always[1] if always else self.cell(number, "Share with")[0])

    def is_brought(self, number):
        listed = re.search(r"brings the boards for (.*?)\.", self.notes)
        return "director brings" in self.then[number - 1] or number in numbers(
            listed[1] if listed else ""
        )

    def printed_set(self, number, *, with_copy):
        boards, small = self.cell(number, "Boards")
        copy = re.search(r"copy (\d+)", f"{small} {self.notes}")
        return numbers(boards)[0], int(copy[1]) if copy and with_copy else 0


def seat_after(move, seat):
    """Return the table and direction to which a move leads, or None for sitting out."""
    if "sit out" in move:
        return None
    table, way = re.search(r"\d+", move), re.search(r"NS|EW", move)
    return int(table[0]) if table else seat[0], way[0] if way else seat[1]


class ByCards:
    """Pairs and boards start where they are put, then go only where the card in front says."""

    def __init__(self, sheet, cards):
        self.sheet = Sheet(sheet)
        cards = [PrintedCard(card) for card in cards]
        self.tables = {numbers(c.title)[0]: c for c in cards if c.title.startswith("Table")}
        self.stands = {c.title.split()[1]: c for c in cards if c.title.startswith("Stand")}
        self.half = next((c for c in cards if "Half table" in (c.title, c.subtitle)), None)
        piles = self.sheet.stands()
        self.piles = {
            letter: piles.pop(re.search(r"be(tween|side).*", card.subtitle.lower())[0])
            for letter, card in self.stands.items()
        }
        assert not piles, "a stand has no card"
        self.boards = self.sheet.boards()
        self.with_copy = bool(re.search(r"copy \d", self.sheet.set_out))
        self.seats, self.out = {}, []
        if 0 in self.sheet.calls:
            self.seats = {(t, way): t for t in self.tables for way in ("NS", "EW")}
            self.move(0)
        else:
            self.take_first_seats(self.sheet.first)

    def take_first_seats(self, number):
        for table, card in self.tables.items():
            for way in ("NS", "EW"):
                if pair := card.cell(number, way)[0]:
                    self.seats[table, way] = int(pair)
        self.out = numbers(self.half.cell(number, "Sitting out")[0]) if self.half else []

    def play(self):
        """Yield the round, table, NS, EW, first board and copy of each seating as it happens."""
        last = max(self.sheet.calls)
        for number in range(self.sheet.first, last + 1):
            for table, card in self.tables.items():
                if not {card.cell(number, way)[1] for way in ("NS", "EW")} & {"sit out"} and all(
                    pairs := [self.seats.get((table, way)) for way in ("NS", "EW")]
                ):
                    yield number, table, *pairs, *self.set_for(table, number)
            if number < last:
                self.move(number)

    def set_for(self, table, number):
        near = [table, *self.tables[table].sharers(number)]
        (held,) = {self.boards[each] for each in near if each in self.boards}
        return held

    def move(self, number):
        self.move_pairs(number)
        self.move_boards(number)

    def move_pairs(self, number):
        moves = [
            (pair, seat_after(self.tables[seat[0]].move(seat[1], number), seat))
            for seat, pair in self.seats.items()
        ]
        if self.out:
            names = self.half.cell(number, "Sitting out")[0].split(", ")
            assert Counter(self.out) == Counter(numbers(" ".join(names)))
            for name in names:
                who = name if name.lower() in self.half.then[number].lower() else "Pairs"
                moves.append((numbers(name)[0], seat_after(self.half.move(who, number), None)))
        self.seats = {seat: pair for pair, seat in moves if seat}
        self.out = [pair for pair, seat in moves if not seat]
        assert len(self.seats) + len(self.out) == len(moves), "two pairs were sent to one seat"

    def move_boards(self, number):
        arrivals, resting = [], set()
        for table, held in self.boards.items():
            move = self.tables[table].move("Boards", number)
            if stand := re.search(r"stand (\w+)", move):
                resting.add((stand[1], held))
            elif "director" not in move:
                arrivals += [(each, held) for each in numbers(move) or [table]]
        for letter, held in resting:
            self.piles[letter].append(held)
            onward = re.search(r"top set goes to (.*)", self.stands[letter].usual)[1]
            top = self.piles[letter].pop(0)
            assert numbers(self.stands[letter].cell(number, "Next to leave")[0])[0] == top[0]
            arrivals += [(each, top) for each in numbers(onward)]
        for table, card in self.tables.items():
            if card.is_brought(number + 1):
                arrivals.append((table, card.printed_set(number + 1, with_copy=self.with_copy)))
        self.boards = dict(arrivals)
        assert len(self.boards) == len(set(arrivals)), "two sets were sent to one table"
