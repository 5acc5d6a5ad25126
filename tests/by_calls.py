"""Simulate an evening played with no cards, by the director's sheet alone.

It reads only the printed words, tracks every board, and shares no code with the program.
"""

import re

from directors_sheet import Sheet, listed_sets, numbers

OUT = (0, "")
WAYS = ("NS", "EW", "North", "South", "East", "West")
WAY = "|".join(WAYS)
SHORT = {way[0]: way for way in WAYS[2:]} | {"NS": "NS", "EW": "EW", "": ""}
WHO = r"((?:NS|EW|[Pp]air|[Pp]layer) \d+)"
LINE = rf"({WAY}|[Mm]oving pairs|[Tt]he moving pair)"
STEP = r"(?:stay|(up|down) (\d+) tables?)(?: within tables (\d+)-(\d+))?"
LIST = r"\d+(?:-\d+)?(?:(?:, | and )\d+(?:-\d+)?)*"
DESTINATION = rf"(?:goe?s? to table (\d+)(?: ({WAY}))?|stays? there and sits? ({WAY})|sits? out)"


def name_of(words):
    return words[0].upper() + words[1:]


def way_of(line):
    """Return where those who are called this usually sit."""
    if line in WAYS:
        return line
    return "NS" if "stationary" in line else "EW"


def seat_in(cell, way):
    """Return the seat in a cell such as '3NS', '3' or 'out'."""
    table, letters = re.fullmatch(r"(\d*)([A-Z]*)(?:out)?", cell).groups()
    return (int(table), SHORT[letters] or way) if table else OUT


def stepped(table, circle, direction, tables, first, last):
    """Return where a step leads, or None if the table is not in its circle."""
    if not direction:
        return table if not first or int(first) <= table <= int(last) else None
    first, last = (int(first), int(last)) if first else circle
    if not first <= table <= last:
        return None
    up = int(tables) if direction == "up" else -int(tables)
    return (table - first + up) % (last - first + 1) + first


def groups_in(text):
    """Return the table that each shares with, from '1 with 7, 2 with 8 and 9'."""
    groups = map(numbers, re.split(r", (?=\d+ with)", text))
    return {table: group[0] for group in groups for table in group[1:]}


class ByCalls:
    """People and boards start where the set-out says, and go only where they are called.

    `person` gives the name of whoever has a number and sits in a direction.
    """

    def __init__(self, sheet, person):
        self.sheet, self.person = Sheet(sheet), person
        text = self.sheet.set_out
        self.circle = self.ends(r"Tables (\d+)-(\d+) form a circle")
        self.boards_circle = self.ends(r"The boards go round tables (\d+)-(\d+)") or self.circle
        self.homes = {t: t for t in self.listed(rf"For teams? ({LIST}), the home", text)}
        self.homes |= {int(a): int(b) for a, b in re.findall(r"(\d+)'s home is table (\d+)", text)}
        self.stationary = self.listed(rf"The stationary pairs? are at tables? ({LIST})", text)
        lasting = re.search(r"share boards (?:all evening|from now on): (.*?)\.", text)
        self.lasting = groups_in(lasting[1]) if lasting else {}
        said = " ".join(self.sheet.notes("The rover's"))
        rovers = re.findall(rf"{WHO} (?:are|is) a rover(?:, taking the place of (.*?) at)?", said)
        self.rovers = {who: way_of(line) if line else "" for who, line in rovers}
        self.spare_table = sum(self.listed(r"play EW at table (\d+) instead", said))
        self.spare_table_shares = "share the rover's boards" in said

        # A pair who are switched, or who lose their seats to a rover, are kept at their usual ones.
        self.seats = {}
        self.is_switched = False  # in the round just played
        self.take_first_seats(text)
        self.sets, self.piles, self.stands, self.aside = {}, {}, {}, set()
        self.set_out_boards(text.partition("Half way")[0])

    def ends(self, pattern):
        match = re.search(pattern, self.sheet.set_out)
        return match and (int(match[1]), int(match[2]))

    def listed(self, pattern, text):
        return [number for each in re.findall(pattern, text) for number in numbers(each)]

    def take_first_seats(self, text):
        seats = self.seats
        if "In round 0" in text or "NS start at their home" in text:
            seats |= {f"NS {team}": (table, "NS") for team, table in self.homes.items()}
        if "In round 0" in text:
            seats |= {f"EW {team}": (table, "EW") for team, table in self.homes.items()}
        if step := re.search(f"EW start {STEP} from", text):
            circle = 1, max(self.homes.values())
            for team, table in self.homes.items():
                seats[f"EW {team}"] = stepped(table, circle, *step.groups()), "EW"
        if own := re.search(rf"at which it starts: NS ({LIST}) and EW ({LIST})", text):
            for way, each in zip(("NS", "EW"), own.groups(), strict=True):
                seats |= {f"{way} {number}": (number, way) for number in numbers(each)}
        for word, run, way, tables in re.findall(
            rf"(\w+) ([-\d]+) start(?: ({WAY}))? at tables ([-\d]+), in order", text
        ):
            for number, table in zip(numbers(run), numbers(tables), strict=True):
                seats[self.person(way or word, number)] = table, way or word
        for who, table, way in re.findall(rf"{WHO} starts? at table (\d+)(?: ({WAY}))?", text):
            seats[name_of(who)] = int(table), way or who[:2]
        seats |= dict.fromkeys(map(name_of, re.findall(f"{WHO} starts? by sitting", text)), OUT)
        rows = self.sheet.grid("Who starts where")
        tables = rows.pop("At table", [])
        for heading, cells in rows.items():
            way = heading.split()[1]
            for table, cell in zip(tables, cells, strict=True):
                if cell != "none":
                    seats[self.person(way, int(cell))] = int(table), way
        for rover in self.rovers:
            seats.pop(rover, None)
        self.seats = switched(seats, self.switching(self.sheet.first, ""))

    def set_out_boards(self, text):
        self.sets = dict(self.placings(text))
        stands = r"On stand (\w+), (.*?), put boards (.*?)(?: of copy (\d+))?\."
        for letter, where, pile, copy in re.findall(stands, text):
            self.stands[letter] = numbers(where)
            self.piles[letter] = [boards for boards, _ in listed_sets(pile, copy or 1)]
        aside = rf"(?:Have|Keep) boards? ({LIST})(?: of copy (\d+))?"
        for boards, copy in re.findall(aside, text):
            self.aside |= {(number, int(copy or 1)) for number in numbers(boards)}

    def placings(self, text):
        for copy, each in re.findall(r"(?:rom copy (\d+), p|P|hen p)ut boards (.*?)\.", text):
            yield from ((table, boards) for boards, table in listed_sets(each, copy or 1))

    def play(self):
        """Yield the round, table, people, boards and copy of each seating, as it happens."""
        for number in range(self.sheet.first, max(self.sheet.calls) + 1):
            call = self.sheet.calls.get(number - 1)
            first, _, second = (call or self.sheet.set_out).partition("Half way through")
            if call:
                self.move_people(first, number)
                self.move_boards(first, number)
            yield from self.seatings(first, number)
            if second:
                self.move_people(second, 0)
                self.move_boards(second, 0)
                triangle = self.listed(rf"Tables ({LIST}) play a triangle", first)
                yield from self.seatings(second, number, triangle)

    def move_people(self, call, number):
        if "starting from your own table" in call:
            self.seats = {who: (self.homes[numbers(who)[0]], who[:2]) for who in self.seats}
        by_seat, by_name = {}, {}
        if re.search("(airs|layers) move as", call):
            assert "arrow-switched" not in call, "the cards already include the switch"
            by_seat, by_name = self.routes(number)
        turn = rf"(?:{LINE} at table (\d+)|[Ww]hoever is sitting out) {DESTINATION}"
        for line, start, table, way, new_way in re.findall(turn, call):
            seat = (int(start), way_of(line)) if line else OUT
            usual_way = "EW" if self.stationary else seat[1]
            end = (int(table), way or usual_way) if table else OUT
            by_seat[seat] = (seat[0], new_way) if new_way else end
        for who, table, way, _ in re.findall(f"{WHO} {DESTINATION}", call):
            by_name[name_of(who)] = (int(table), way or self.line_of(who)) if table else OUT
        for one, other in self.matches(call):
            by_name[f"EW {one}"] = self.homes[other], "EW"
            by_name[f"EW {other}"] = self.homes[one], "EW"
        steps = re.findall(rf"{LINE} {STEP}(?: and sit ({WAY}))?", call)
        if self.is_switched and steps:
            assert {line.lower() for line, *_ in steps} == {"moving pairs"}, "who are EW now?"
        self.seats = {
            who: by_name.get(who) or by_seat.get(seat) or self.after_steps(seat, steps)
            for who, seat in self.seats.items()
        }

    def line_of(self, who):
        return "NS" if who.startswith("NS") else "EW"

    def matches(self, call):
        return [(int(one), int(other)) for one, other in re.findall(r"(\d+) v (\d+)", call)]

    def after_steps(self, seat, steps):
        for line, *step, then_sit in steps:
            if way_of(line) == seat[1] and (table := stepped(seat[0], self.circle, *step)):
                return table, then_sit or seat[1]
        return seat

    def routes(self, number):
        by_seat = {}
        for title in self.sheet.guides:
            if " go after " in title and number - 1 in numbers(title):
                starts, ends = ([seat_in(c, "EW") for c in row] for row in self.rows_of(title))
                by_seat = dict(zip(starts, ends, strict=True))
        cells = self.sheet.column("Where the moving", number)
        return by_seat, {who: seat_in(cell, self.line_of(who)) for who, cell in cells.items()}

    def rows_of(self, title):
        grids = self.sheet.guides[title]["grids"]
        return [[cell for grid in grids for cell in grid[row][1:]] for row in (0, 1)]

    def move_boards(self, call, number):
        if re.search("oards move as", call):
            routes = (each.split(":", 1) for each in self.sheet.notes("Where the boards go"))
            (route,) = (move for when, move in routes if number - 1 in numbers(when))
            call += route
        onward = {int(a): int(b) for a, b in re.findall(r"from table (\d+) to (\d+)", call)}
        kept = self.listed(rf"the boards at tables? ({LIST}) stay there", call)
        onward |= {table: table for table in kept}
        collected = self.listed(rf"ollect the boards from tables? ({LIST})", call)
        onward |= dict.fromkeys(self.sets if "ollect all" in call else collected, 0)
        arrivals = []
        if "by way of" in call:
            for letter, (start, end) in self.stands.items():
                self.piles[letter].append(self.sets.pop(start))
                arrivals.append((end, self.piles[letter].pop(0)))
        two_circles = r"(oards (.{1,16}) within tables \S+) and within"
        call = re.sub(two_circles, r"\1, boards \2 within", call)
        steps = re.findall(f"[Bb]oards {STEP}", call)
        for table, boards in self.sets.items():
            ends = filter(None, (stepped(table, self.boards_circle, *step) for step in steps))
            if end := onward.get(table, next(ends, table)):
                arrivals.append((end, boards))
            else:
                self.aside |= boards
        for table, boards in self.placings(call):
            assert boards <= self.aside, f"the director does not have {boards}"
            self.aside -= boards
            arrivals.append((table, boards))
        self.sets = dict(arrivals)
        assert len(self.sets) == len(arrivals), "two sets are sent to one table"
        self.resize(call)

    def resize(self, call):
        every_set = [*self.sets.values(), *(each for pile in self.piles.values() for each in pile)]
        changes = rf"([Rr]emove|[Aa]dd) boards? ({LIST})(?: of copy (\d+))?"
        for verb, boards, its_copy in re.findall(changes, call):
            copy = int(its_copy or 1)
            for number in numbers(boards):
                if verb.lower() == "add":
                    self.aside.remove((number, copy))
                    next(e for e in every_set if (number - 1, copy) in e).add((number, copy))
                else:
                    next(e for e in every_set if (number, copy) in e).remove((number, copy))
                    self.aside.add((number, copy))

    def switching(self, number, call):
        """Return the tables at which the stationary pair sit EW."""
        if said := re.search(r"is arrow-switched(?: at (.*) only)?: stationary pairs sit EW", call):
            return numbers(said[1]) if said[1] else self.stationary
        for note in self.sheet.notes("Arrow-switches"):
            rounds, tables = note.split(", at ")
            if number in numbers(rounds):
                return numbers(tables)
        return []

    def seatings(self, call, number, only=None):
        seats, shares = dict(self.seats), dict(self.lasting)
        for rover, cell in self.sheet.column("The rover's", number).items():
            seat = seat_in(cell, self.rovers[rover])
            for who in [who for who, at in seats.items() if at == seat != OUT]:
                seats[who] = (self.spare_table, "EW") if self.spare_table else OUT
                if self.spare_table_shares:
                    shares[self.spare_table] = seat[0]
            seats[rover] = seat
        tables = self.switching(number, call)
        self.is_switched = bool(tables)
        self.real_seats, self.holders = switched(seats, tables), shares
        seated = [(seat, who) for who, seat in self.real_seats.items() if seat != OUT]
        occupants = dict(seated)
        assert len(occupants) == len(seated), "two are sent to one seat"

        for groups in re.findall(r"these tables share boards: (.*?)\.", call):
            shares |= groups_in(groups)
        if "each match share" in call:
            for match in self.matches(call):
                lower, higher = sorted(self.homes[team] for team in match)
                shares[higher] = lower
        idle = self.listed(rf"nobody plays at tables? ({LIST})", call)
        idle += [self.homes[team] for team in self.listed(r"team (\d+) has a bye", call)]
        portions = dict(re.findall(r"table (\d+) plays only boards? ([-\d]+)", call))
        ways = WAYS[2:] if any(way in WAYS[2:] for _, way in occupants) else WAYS[:2]
        for table in only or {table for table, _ in occupants}:
            people = tuple(occupants.get((table, way)) for way in ways)
            if all(people) and table not in idle:
                held = sorted(self.sets[shares.get(table, table)])
                boards = [board for board, _ in held]
                played = numbers(portions.get(str(table), "")) or boards
                assert set(played) <= set(boards)
                yield number, table, people, tuple(played), held[0][1]


def switched(seats, tables):
    other_way = {"NS": "EW", "EW": "NS"}
    return {who: (t, other_way[way] if t in tables else way) for who, (t, way) in seats.items()}
