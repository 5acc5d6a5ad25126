"""Simulates an evening played with no cards, by the director's sheet alone."""

import re

from directors_sheet import Sheet, numbers, placed


class ByCalls:
    """This plays the same evening with no cards, by the calls and the guides on the sheet."""

    def __init__(self, sheet, listing):
        """The listing gives only the first seats. Table 0 is wherever pairs sit out."""
        blocks = [block for block in listing if block["title"] == "Round 1"]
        first_round = [row for block in blocks for row in block["rows"][1:]]
        self.sheet = sheet = Sheet(sheet)
        circle = re.search(r"Tables 1-(\d+) form", sheet.set_out)
        self.circle = int(circle[1]) if circle else 0
        self.boards, self.piles = sheet.boards(), sheet.stands()
        self.at = {
            way: {int(row[column]): int(row[0]) for row in first_round}
            for column, way in enumerate(("NS", "EW"), 1)
        }
        half = re.search(r"Table (\d+) is the half", sheet.set_out)
        half = None if any("airs move as" in call for call in sheet.calls.values()) else half
        for way, pair in re.findall(r"(NS|EW|Pair) (\d+)", blocks[-1]["note"]):
            north = way == "NS" or f"Pair {pair}" in sheet.grid("The table at which each NS")
            north |= bool(re.search(r"NS \d+ are the rover|NS at tables", str(vars(sheet))))
            self.at["NS" if north else "EW"][int(pair)] = int(half[1]) if half else 0
        if 0 in sheet.calls:
            self.go_home()
        self.sharing_with = {}
        self.rover = re.search(r"(NS|EW) (\d+) (?:are the rover|take the seat)", str(vars(sheet)))
        if self.rover and 0 not in sheet.calls:
            self.put_the_rover_aside()

    def go_home(self):
        self.at = {way: {team: team for team in self.at[way]} for way in self.at}

    def put_the_rover_aside(self):
        """Whoever is displaced moves on from the seats that they lost."""
        line = self.at[self.rover[1]]
        taken = line.pop(int(self.rover[2]))
        away = max(line.values()) if self.rover[1] == "EW" else 0
        line |= {pair: taken for pair, table in line.items() if table == away}

    def with_the_rover(self, index):
        """Return the pair at each table, for each line."""
        lines = {way: {table: pair for pair, table in at.items()} for way, at in self.at.items()}
        if not self.rover or int(self.rover[2]) in self.at[self.rover[1]]:
            return lines
        line, route = lines[self.rover[1]], self.sheet.grid("The rover's route")
        if route:
            table = sum(numbers(route["At table"][index]))
        else:
            (table,) = (table for table, pair in line.items() if pair == table)
            self.sharing_with = {max(lines["NS"]): table}
        if self.rover[1] == "EW" and table in line:
            line[max(lines["NS"])] = line[table]
        line[table] = int(self.rover[2])
        return lines

    def stepped(self, who, call):
        some = rf"{who}(?: at tables (\d+)-(\d+))?"
        step = rf"{some} (?:stay|(up|down) (\d+) tables?(?: within tables 1-(\d+))?)"
        if not (match := re.search(step, call, re.IGNORECASE)):
            return None
        up, first = int(match[4] or 0) * (1 if match[3] == "up" else -1), int(match[1] or 1)
        last = int(match[2] or match[5] or self.circle or max(self.at["NS"].values()))
        if not up:
            return lambda table: table
        moving = range(first, last + 1) if match[1] or match[5] else range(999)
        return lambda t: (t - first + up) % (last - first + 1) + first if t in moving else t

    def guided(self, who, pair, way, table, index):
        """Return the seat that a guide gives, such as '3N', '3' or 'out'."""
        here = f"{table}{way[0]}" if table else "out"
        if said := (self.sheet.guide("Where the moving") or {}).get("sentences"):
            start = f"From {f'{way} at table {table}' if table else 'sitting out'},"
            if turn := next((each.removeprefix(start) for each in said if start in each), ""):
                return "out" if "out" in turn else f"{numbers(turn)[0]}{turn.split()[2][0]}"
            return f"{table + 1}E" if way == "EW" else here
        if route := self.sheet.grid(f"Where {who} go") or self.sheet.grid("Where the moving"):
            onward = dict(zip(*route.values(), strict=True))
            return onward.get(here) or onward.get(str(table), here)
        rows = self.sheet.grid(f"The table at which each {who}")
        row = rows.get(f"{way} {pair}") or rows.get(f"Pair {pair}")
        return row[index] if row else here

    def move_pairs(self, call, index):
        if "go home to compare" in call and "return to the seats" not in call:
            self.go_home()
        if self.rover and index and int(self.rover[2]) in self.at[self.rover[1]]:
            self.put_the_rover_aside()
        moved = {"NS": {}, "EW": {}}
        for way, tables in self.at.items():
            to = {int(p): int(t) for p, t in re.findall(rf"{way} (\d+) to table (\d+)", call)}
            for one, other in re.findall(r"(\d+) v (\d+)", call) if way == "EW" else ():
                to |= {int(one): int(other), int(other): int(one)}
            step = self.stepped(way, call) or (lambda table: table)
            who = ""  # whose guide is to be followed
            if "airs move as" in call:
                who = "moving"
            elif f"{way} move as" in call:
                who = way
            for pair, table in tables.items():
                seat = str(to.get(pair) or step(table))
                seat = self.guided(who, pair, way, table, index) if who else seat
                moved[{"N": "NS", "E": "EW"}.get(seat[-1], way)][pair] = sum(numbers(seat))
        self.at = moved

    def move_boards(self, call, index):
        before = self.boards
        if step := self.stepped("boards", call):
            within = re.search(r"oards [^,.]* within tables 1-(\d+)", call)
            circling = (table for table in before if not within or table <= int(within[1]))
            self.boards = {step(table): before[table] for table in circling}
        elif "and put" in call:
            self.boards = placed(call.split("and put")[1].split(".")[0])
        elif route := self.sheet.guide("Where the boards go"):
            self.boards = {}
            for line in route["sentences"]:
                if own := re.match(r"At (.*?), take each set in turn from the stand (.*)\.", line):
                    self.boards[numbers(own[1])[0]] = self.piles[own[2]].pop(0)
                    continue
                start = numbers(re.match(r"From (.*?)(, rest|, down| to )", line)[1])
                if "down one" in line:
                    self.boards |= {table - 1: before[table] for table in start}
                    continue
                place = re.search(r"on the stand (.*), then", line)
                pile = self.piles[place[1]] if place else []
                pile.append(before[start[0]])
                self.boards[numbers(line.rsplit(" to ", 1)[1])[0]] = pile.pop(0)
        else:
            self.boards = {
                table: (numbers(name)[0], numbers(name)[-1] if "copy" in name else 0)
                for name, row in [*self.sheet.grid("The table at which each set").items()][1:]
                for table in numbers(row[index])
            }

    def set_for(self, table, call, index):
        last = max(self.at["NS"].values())
        if roving := self.sheet.grid(f"Table {last} shares"):
            self.sharing_with = {last: int(roving["With table"][index])}
        if table not in self.boards:
            both_ways = self.sharing_with | {other: one for one, other in self.sharing_with.items()}
            if last in self.boards or table == last:
                table = both_ways.get(table, table)
        sharing = r"(?:Sharing next|share boards (?:all evening|from now on)): (.*?)\."
        opening = (
            self.sheet.set_out if call else self.sheet.set_out.replace("in round 1", "all evening")
        )
        said = re.search(sharing, call + opening)
        groups = re.split(r", (?=\d+ with)", said[1]) if said else []
        near = next((numbers(each) for each in groups if table in numbers(each)), [table])
        return next(self.boards[each] for each in near if each in self.boards)

    def play(self):
        for number in range(self.sheet.first, max(self.sheet.calls) + 1):
            if call := self.sheet.calls.get(number - 1, ""):
                self.move_pairs(call, number - self.sheet.first)
                self.move_boards(call, number - self.sheet.first)
            ns, ew = self.with_the_rover(index := number - self.sheet.first).values()
            for table in sorted((ns.keys() & ew.keys()) - {0}):
                pairs = (
                    (ew[table], ns[table]) if is_switched(table, call) else (ns[table], ew[table])
                )
                yield number, table, *pairs, *self.set_for(table, call, index)


def is_switched(table, call):
    where = re.search(r"arrow-switch: at (.*), NS play", call)
    return bool(where) and (table in numbers(where[1])) != where[1].startswith("every")
