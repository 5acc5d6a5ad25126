"""Table cards and round listings, found among prose.

Each full telling of a schedule is a `Version`: a document often has it twice, on cards and listed.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from movesmith.formats.dates import boards_restored
from movesmith.formats.documents import card_rows
from movesmith.formats.documents.card_rows import AXES, Cells, Seats
from movesmith.formats.hints import assumed
from movesmith.formats.lines import Line
from movesmith.formats.sheet import section_number
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Finding

_LABEL = re.compile(r"\b(table|round) ?(?:no\.? ?|number |# ?)?(\d{1,6})\b", re.IGNORECASE)
_ONLY_LABELS = re.compile(rf"(?:{_LABEL.pattern}(?: of \d+)?[ .:]*)+", re.IGNORECASE)
_BREAK = re.compile(r"[- ]*scor(?:e|ing) break(?: after round (\d{1,3}))?[- .]*", re.IGNORECASE)

SECTION = re.compile(r"(?:for )?section (\d{1,3}|[a-z])(?:\.|(?:[:,;]| -| \().{0,60})?", re.I)
LONGEST_FOOTER = 5  # lines

Where = tuple[int, int, int]  # round, table, section


class OnCard(NamedTuple):
    """The place of a line of words on a table's card."""

    table: int
    after: int | None  # the round above it, if it stands between rows


class Printed(NamedTuple):
    seats: Seats
    line: int


@dataclass
class Block:
    """The rows under one heading."""

    axis: str  # "table" for a card, "round" for a listing, "" where rows give both
    labels: list[int]  # several where they stand side by side
    line: int
    section: int = 1
    dated: bool = False  # some boards had become dates
    notes: dict[int, int] = field(default_factory=dict)  # for each other line, the rows above it
    rows: list[tuple[Line, Cells]] = field(default_factory=list)
    breaks: set[int] = field(default_factory=set)

    @property
    def along(self) -> str:
        """What changes from row to row."""
        return "round" if self.axis == "table" else "table"


@dataclass(eq=False)
class Version:
    form: str  # "card", "listing" or "grid"
    first_line: int
    entries: dict[Where, list[Printed]] = field(default_factory=dict)
    breaks: set[int] = field(default_factory=set)
    remarks: list[Finding] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)  # that hold its rows
    on_cards: dict[int, OnCard] = field(default_factory=dict)
    lettered: bool = False  # its teams are A, B, C


def versions(lines: list[Line], set_size: int | None) -> list[Version]:
    runs: list[list[Block]] = []
    begun: set[int] = set()  # the sections whose table 1, or round 1, has been seen
    blocks = _blocks(lines, set_size)
    for block, following in zip_longest(blocks, blocks[1:]):
        is_first = block.labels[:1] == [1] or not block.axis
        again = (
            is_first and block.section in begun and not _is_misheaded(block, following, runs[-1])
        )
        if not runs or block.axis != runs[-1][0].axis or again:
            runs.append([])
            begun.clear()
        runs[-1].append(block)
        begun |= {block.section} if is_first else set()
    return [version for run in runs if (version := _version(run)).entries]


def _is_misheaded(block: Block, following: Block | None, run: list[Block]) -> bool:
    """A second card for table 1 starts no new movement unless a second table 2 follows."""
    after = following.labels if following and following.axis == block.axis else []
    seen = {label for each in run for label in each.labels}
    alike = len(block.rows) == len(run[0].rows) > 1 and len(block.labels) == 1
    return (
        block.axis == "table"
        and alike
        and (len(run) > 1 or after > [2])
        and after != [2]
        and seen.isdisjoint(after)
    )


def _blocks(lines: list[Line], set_size: int | None) -> list[Block]:
    blocks, columns = [Block("", [], 0)], None
    among_rows, section, footer = False, 1, 0
    for index, line in enumerate(lines):
        block, text = blocks[-1], line.cells
        if headings := card_rows.column_headings(text):
            if block.rows and set(AXES) <= set(headings):
                blocks.append(Block("", [], line.number))
            columns, among_rows = headings, True
        elif labelled := _heading(line, lines[index + 1 : index + 2]):
            if match := re.search(r"\bsection (\d{1,3}|[a-z])\b", text, re.IGNORECASE):
                section = section_number(match[1])
            blocks.append(labelled)
            among_rows, footer = False, 0
        elif match := SECTION.fullmatch(line.text):
            section, among_rows = section_number(match[1]), False
            if block.rows:
                blocks.append(Block("", [], line.number))
        elif match := _BREAK.fullmatch(text):
            last = block.rows[-1][1].place.get("round") if block.rows else None
            after = last or (block.labels[-1] if block.axis == "round" else None)
            block.breaks |= {int(match[1])} if match[1] else {after} if after else set()
        else:
            leading = "table" if block.axis == "round" else "round"
            shape = columns or card_rows.marked_columns(text, leading)
            with place(f"line {line.number}"):
                if shape and (among_rows or block.axis) and card_rows.has_dates(text, shape):
                    text = boards_restored(text)
                cells = card_rows.row_cells(text, shape, set_size) if shape else None
                if not cells and (marked := card_rows.marked_columns(text, leading)):
                    cells = card_rows.row_cells(text, shape := marked, set_size)
                if cells and (cells.seats or among_rows):
                    _require_place(block, cells)
                    block.rows.append((line, cells))
                    block.dated |= text != line.cells
                elif among_rows or (block.rows and text[0].isdigit() and shape):
                    card_rows.require_not_a_row(text, shape or ("round", "ns", "ew", "boards"))
            among_rows, footer = bool(cells), 0 if cells else footer + 1
            if 0 < footer <= LONGEST_FOOTER:
                block.notes[line.number] = len(block.rows)
        blocks[-1].section = section
    return [block for block in blocks if block.rows]


def _heading(line: Line, following: list[Line]) -> Block | None:
    """'Table 3' alone, or in a title just above column headings that do not give the table."""
    labels = [(axis.lower(), int(number)) for axis, number in _LABEL.findall(line.cells)]
    if not _ONLY_LABELS.fullmatch(re.sub(r"(?i)\bsection \w{1,3}\b[ :-]*", "", line.cells)):
        headings = card_rows.column_headings(following[0].cells) if following else None
        labels = [label for label in labels if headings and label[0] not in headings]
        if len(labels) != 1 or len(line.text) > 80:
            return None
    if len({axis for axis, _ in labels}) != 1:
        return None
    return Block(labels[0][0], [number for _, number in labels], line.number)


def _require_place(block: Block, cells: Cells) -> None:
    if not block.axis and len(cells.place) < len(AXES) and cells.seats:
        missing = "Table" if "round" in cells.place else "Round"
        raise InputError(f"this row has no heading above it. Add one, such as '{missing} 1'.")
    if len(cells.seats) not in (0, len(block.labels) or 1):
        raise InputError(
            f"this row has {len(cells.seats)} seatings, but the heading on line {block.line} "
            f"names {len(block.labels)}. Put each card or round under its own heading."
        )


def _version(run: list[Block]) -> Version:
    form = "card" if run[0].axis == "table" else "listing"
    version = Version(form, run[0].line or run[0].rows[0][0].number)
    sections: dict[int, list[Block]] = {}
    for block in run:
        sections.setdefault(block.section, []).append(block)
    for section, blocks in sections.items():
        everywhere = Counter(cells.place.get(b.along) for b in blocks for _, cells in b.rows)
        fullest = max(blocks, key=lambda each: len(each.rows))
        for block in blocks:
            numbers = _row_numbers(block, fullest, everywhere)
            _add(version, block, numbers, section if len(sections) > 1 else 1)
    if any(block.dated for block in run):
        note = assumed("Boards that had become dates are restored: 3 April is 3-4.")
        version.remarks.append(note)
    return version


def _add(version: Version, block: Block, numbers: list[int], section: int) -> None:
    on_card, along = block.axis == "table", block.along
    version.breaks |= block.breaks
    for (line, cells), number in zip(block.rows, numbers, strict=True):
        version.lines.add(line.number)
        labels = block.labels or [cells.place.get("round", 0)]
        for label, seats in zip(labels, cells.seats, strict=False):
            where = (number, label, section) if on_card else (label, number, section)
            version.entries.setdefault(where, []).append(Printed(seats, line.number))
            if (printed := cells.place.get(along, number)) != number:
                what = f"the {version.form} (line {line.number}) numbers this {along} {printed}"
                version.remarks.append(contradiction(where, what))
            if "switch" in cells.note.lower():
                message = f"Line {line.number}: the pairs are read as printed, not switched."
                version.remarks.append(Finding(rule="not-checked", message=message))
    for at, above in block.notes.items() if on_card and len(block.labels) == 1 else ():
        after = numbers[above - 1] if 0 < above < len(numbers) else None
        version.on_cards[at] = OnCard(block.labels[0], after)


def _row_numbers(block: Block, fullest: Block, everywhere: Counter[int | None]) -> list[int]:
    """The round of each row of a card, or the table of each row of a listing."""
    in_order = list(range(1, len(block.rows) + 1))
    printed = [cells.place[block.along] for _, cells in block.rows if block.along in cells.place]
    if len(printed) < len(block.rows):
        # A listing with a row left out still shows the tables, if North-South stay at their own.
        ns = [cells.seats[0].ns if cells.seats else 0 for _, cells in block.rows]
        short = block.along == "table" and len(block.rows) < len(fullest.rows)
        return ns if short and _ns_stay(fullest) and all(ns) else in_order
    out_of_step = [index for index, number in enumerate(printed) if number != in_order[index]]
    if block.axis and len(out_of_step) == 1 and len(printed) > 1:
        # One wrong number is a slip, unless it is the last and only a sit-out came before it.
        slip = printed[out_of_step[0]]
        if out_of_step[0] < len(printed) - 1 or slip < len(printed) or everywhere[slip] == 1:
            return in_order
    return printed


def _ns_stay(fullest: Block) -> bool:
    rows = enumerate(fullest.rows, 1)
    return all(cells.seats[0].ns == table for table, (_, cells) in rows if cells.seats)


def contradiction(where: Where, what: str) -> Finding:
    number, table, section = where
    message = (
        f"Round {number}, {f'section {section}, ' if section > 1 else ''}table {table}: {what}."
    )
    named = section if section > 1 else None
    return Finding(rule="contradiction", message=message, round=number, section=named, table=table)
