"""Read the director's sheet as a director would, for the room that is simulated by its calls."""

import re


def numbers(text):
    """Return every number in the text, with '3-5' as 3, 4 and 5."""
    spans = re.findall(r"(\d+)(?:-(\d+))?", text)
    return [n for low, high in spans for n in range(int(low), int(high or low) + 1)]


def listed_sets(text, copy):
    """Return the boards, the copy and any table of each set in '1-2 on table 1, 3-4 on ...'."""
    found = []
    item = r"(and so on up to )?(\d+)(?:-(\d+))?(?: \(copy (\d+)\))?(?: on table (\d+))?"
    for so_on, first, last, its_copy, table in re.findall(item, text):
        this = [int(first), int(last or first), int(its_copy or copy), int(table or 0)]
        while so_on and found[-1] != this:
            assert len(found) < 200, f"'and so on' never arrives: {text}"
            found.append([2 * b - a for a, b in zip(*found[-2:], strict=True)])
        if not so_on:
            found.append(this)
    return [({(n, copy) for n in range(a, b + 1)}, table) for a, b, copy, table in found]


class Sheet:
    """A Sheet is the set-out, the calls and the routes."""

    def __init__(self, sheet):
        self.set_out = " ".join(sheet["set_out"])
        self.calls = {n: call for when, call, _ in sheet["calls"] for n in numbers(when)}
        self.guides = {guide["title"]: guide for guide in sheet["guides"]}
        self.first = min(self.calls) or 1

    def notes(self, title):
        """Return the sentences of the guides whose titles start so."""
        guides = [guide for name, guide in self.guides.items() if name.startswith(title)]
        return [each for guide in guides for each in guide["sentences"]]

    def grid(self, title):
        """Return the rows of the guide whose title starts so, by their headings."""
        rows = {}
        for name, guide in self.guides.items():
            for part in guide["grids"] if name.startswith(title) else []:
                for heading, *cells in part:
                    rows.setdefault(heading, []).extend(cells)
        return rows

    def column(self, title, number):
        """Return each row's cell for a round, in a guide whose columns are rounds."""
        rows = self.grid(title)
        rounds = rows.pop("In round", [])
        if str(number) not in rounds:
            return {}
        return {name: cells[rounds.index(str(number))] for name, cells in rows.items()}
