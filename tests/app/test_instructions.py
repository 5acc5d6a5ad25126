"""The printed instructions, followed word for word, must give the schedule."""

import re

import pytest
from builders import seats
from directors_sheet import numbers
from playing import SEARCHED, TEAMS, family_member, searched_movement

from movesmith._text.answer import text_of


def part(text, title):
    """Return the lines under a title of the text."""
    match = re.search(rf"^{title}.*\n((?:.+\n|\n(?= ))+)", text, re.MULTILINE)
    return match[1] if match else ""


def placed(text):
    """Return the boards on each table, from 'boards 1-2 on table 1, ...'."""
    found = {int(t): numbers(b) for b, t in re.findall(r"([\d-]+) on table (\d+)", text)}
    if "and so on" in text:
        size = len(found[1])
        found = {t: [b + (t - 1) * size for b in found[1]] for t in range(1, max(found) + 1)}
    return found


def stepped(who, call, tables):
    """Return where a call sends whatever is at a table, or None if it gives no step."""
    step = rf"{who} (?:stay|(up|down) (\d+) tables?(?: within tables 1-(\d+))?)"
    if not (match := re.search(step, call, re.IGNORECASE)):
        return None
    up = int(match[2] or 0) * (1 if match[1] == "up" else -1)
    circuit = int(match[3] or tables)
    return lambda table: (table - 1 + up) % circuit + 1 if up else table


def guide(text, title):
    """Return the rows of the grid under a title, by their first cells."""
    rows = {}
    for line in part(text, title).splitlines():
        if (cells := re.split(r"  +", line.strip()))[0] not in ("", "In round"):
            rows.setdefault(cells[0], []).extend(cells[1:])
    return rows


class Room:
    """A Room is a teams evening that knows only what the plain text tells it."""

    def __init__(self, text, tables):
        self.text, self.tables = text, tables
        self.set_out = " ".join(part(text, "Set-out").split())
        self.at = {way: {team: team for team in range(1, tables + 1)} for way in ("NS", "EW")}
        self.boards = placed(re.search(r"Put (.*?)\.", self.set_out)[1])
        self.stands = {
            place: [numbers(each) for each in re.findall(r"[\d-]+", boards)]
            for place, boards in re.findall(r"On the stand (.*?), put (.*?)\.", self.set_out)
        }
        self.removed = set()

    def go_home(self):
        self.at = {way: {team: team for team in at} for way, at in self.at.items()}

    def seated(self, way, call):
        """Return the pair at each table. Whoever is due at home makes way for the last EW."""
        seated = {table: pair for pair, table in self.at[way].items()}
        if way == "EW" and (away := re.search(r"home table go to table (\d+) instead", call)):
            (home,) = (
                pair for pair, table in self.at[way].items() if pair == table != int(away[1])
            )
            seated |= {int(away[1]): home, home: int(re.search(r"EW (\d+) take the seat", call)[1])}
        return seated

    def move_pairs(self, way, call, number):
        if away := re.search(r"From table (\d+), count from your home", call):
            self.at[way] = {p: p if t == int(away[1]) else t for p, t in self.at[way].items()}
        to = {
            p: int(t)
            for p, t in ((int(p), t) for p, t in re.findall(rf"{way} (\d+) to table (\d+)", call))
        }
        step = stepped(way, call, self.tables) or (lambda table: table)
        if f"{way} move as shown" in call:
            if route := guide(self.text, f"Where {way} go"):
                onward = dict(zip(*(map(int, row) for row in route.values()), strict=True))
                step = lambda table: onward.get(table, table)  # noqa: E731
            for pair, row in guide(self.text, f"The table at which each {way}").items():
                to[int(pair[3:])] = int(row[number - 1])
        self.at[way] = {pair: to.get(pair) or step(table) for pair, table in self.at[way].items()}
        if rover := re.search(rf"{way} (\d+) take the seat", call):
            self.at[way][int(rover[1])] = 0

    def move_boards(self, call, number):
        before = self.boards
        if step := stepped("boards", call, self.tables):
            self.boards = {step(table): boards for table, boards in before.items()}
        elif "Take away" in call:
            self.boards = placed(call.split("and put")[1])
        elif route := " ".join(part(self.text, "Where the boards go").split()):
            self.boards = {}
            legs = r"From tables? (\d+)[^.]*?(?:on the stand ([^.]*), then)? to tables? (\d+)"
            for start, place, end in re.findall(legs, route):
                stand = self.stands[place] if place else []
                stand.append(before[int(start)])
                self.boards[int(end)] = stand.pop(0)
        else:
            self.boards = {
                table: numbers(boards)
                for boards, row in guide(self.text, "The table at which each set").items()
                for table in numbers(row[number - 1])
            }
        if match := re.search(r"Remove (.*?)\.", call):
            self.removed |= set(numbers(match[1]))

    def boards_at(self, table, call):
        if f"go to table {table} instead, and share its boards" in call:
            table = self.seated("EW", call)[table]
        said = re.search(r"(?:Sharing next|share boards all evening): (.*?)\.", call + self.set_out)
        groups = re.split(r", (?=\d+ with)", said[1]) if said else []
        tables = next((numbers(each) for each in groups if table in numbers(each)), [table])
        boards = next(self.boards[each] for each in tables if each in self.boards)
        return [board for board in boards if board not in self.removed]


def play(text, tables):
    """Follow every call, and return the seatings that result."""
    room, played = Room(text, tables), []
    calls = re.findall(
        r"After rounds? ([\d-]+): (.*?)(?= After r|$)", " ".join(part(text, "Calls").split())
    )
    for after, call in ((n, call) for rounds, call in calls[:-1] for n in numbers(rounds)):
        if "go home to compare" in call and "return to the seats" not in call:
            room.go_home()
        for way in ("NS", "EW"):
            room.move_pairs(way, call, after + 1)
        room.move_boards(call, after + 1)
        ns, ew = (room.seated(way, call) for way in ("NS", "EW"))
        for table in range(1, tables + 1):
            boards = room.boards_at(table, call)
            played.append((after + 1, table, ns[table], ew[table], boards[0], boards[-1]))
    return played


# These two families are played only by the pack's tests.
ONLY_BY_THE_PACK = ("parallel-row", "folded-american-whist")


@pytest.mark.parametrize("family", [each for each in TEAMS if each not in ONLY_BY_THE_PACK])
def test_catalogue_instructions_give_the_schedule(family):
    for teams in TEAMS[family]:
        movement = family_member(family, teams)
        assert play(text_of(movement), teams) == seats(movement)


@pytest.mark.parametrize("limits", SEARCHED, ids=str)
def test_searched_instructions_give_the_schedule(limits):
    movement = searched_movement(**limits)
    assert play(text_of(movement), limits["teams"]) == seats(movement)


def test_every_third_board_is_removed_up_to_the_last(cli):
    ran = cli("design --teams 12 --rounds 10 --boards-per-round 3,2 --break-after 4")
    assert "from their home table, boards down 1 table. Remove boards 3, 6, 9," in ran.prose
    assert "27, 30, 33 and 36." in ran.prose


def test_a_thurner_is_one_rule(cli):
    said = cli("design --teams 12 --movement thurner").prose
    assert "After rounds 1-10: EW up 1 table within tables 1-11" in said
    assert "EW due at their home table go to table 12 instead, and share its boards." in said


def test_a_rover_is_a_route_and_takes_no_table(cli):
    said = cli("design --pairs 19 --movement mitchell --winners 1 --rounds 8").prose
    assert "The rover's route" in said and "half table" not in said


def test_boards_that_join_after_the_break_are_dealt_and_added(cli):
    ran = cli("design --teams 5 --rounds 4 --boards-per-round 2,3 --break-after 2")
    assert "Have boards 3, 6, 9, 12 and 15 dealt too" in ran.prose
    assert "Add boards 3, 6, 9, 12 and 15" in ran.prose


def test_two_copies_move_round_the_room_by_the_usual_call(cli):
    ran = cli("design --teams 12 --movement stagger --copies 2")
    assert "After rounds 1-4: EW down 2 tables, boards down 1 table." in ran.prose
    assert "Sharing none" in ran.prose
