"""Reads the director's sheet as a director would, for the simulated rooms."""

import re


def numbers(text):
    """Return every number in the text, with '3-5' as 3, 4 and 5."""
    spans = re.findall(r"(\d+)(?:-(\d+))?", text)
    return [n for low, high in spans for n in range(int(low), int(high or low) + 1)]


def placed(text):
    """Return {table: (first board, copy)} from 'boards 1-2 on table 1, ...'."""
    found = {}
    if all_alike := re.match(r" ?boards? (\d+)[-\d]*: ", text):
        copies = {int(t): int(c) for c, t in re.findall(r"copy (\d+) on table (\d+)", text)}
        copies = {t: t for t in range(1, max(copies) + 1)} if "and so on" in text else copies
        return {table: (int(all_alike[1]), copy) for table, copy in copies.items()}
    for part in text.split("; and "):
        copy = int(match[1]) if (match := re.search(r"copy (\d+)'s", part)) else 0
        sets = {int(t): numbers(b) for b, t in re.findall(r"([\d-]+) on table (\d+)", part)}
        if "and so on" in part:
            low, size = min(sets), len(sets[min(sets)])
            sets = {t: [sets[low][0] + (t - low) * size] for t in range(low, max(sets) + 1)}
        found |= {table: (boards[0], copy) for table, boards in sets.items()}
    return found


def stacked(pile):
    """Return the first board and the copy of each set in a pile, from the top."""
    whose, boards = pile.split("boards")
    sets = re.findall(r"(\d+)(?:-\d+)?(?: \(copy (\d+)\))?", boards)
    return [(int(first), int(copy or sum(numbers(whose)))) for first, copy in sets]


class Sheet:
    """A Sheet is the set-out and the calls, as the director reads them."""

    def __init__(self, sheet):
        self.set_out = " ".join(sheet["set_out"])
        self.calls = {n: call for when, call, _ in sheet["calls"] for n in numbers(when)}
        self.guides = {guide["title"]: guide for guide in sheet["guides"]}
        self.first = min(self.calls) or 1

    def boards(self):
        return placed(match[1]) if (match := re.search(r"Put (.*?)\.", self.set_out)) else {}

    def stands(self):
        piles = re.findall(r"On the stand ([^,]*), put (.*?)\.", self.set_out)
        return {place: stacked(pile) for place, pile in piles}

    def guide(self, title):
        return next((each for name, each in self.guides.items() if name.startswith(title)), None)

    def grid(self, title):
        rows = {}
        for part in (self.guide(title) or {"grids": []})["grids"]:
            for name, *cells in part:
                rows.setdefault(name, []).extend(cells)
        return rows
