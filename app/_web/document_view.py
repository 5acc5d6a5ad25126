"""Work out what the Check page shows of a document: its lines, its pictures and its controls."""

import re
from functools import cached_property
from typing import NamedTuple

from movesmith._text.what_was_read import trace_rows
from movesmith._web.checked_document import original_of, question_of, reading_of, text_of
from movesmith._web.job import Job
from movesmith._web.line_numbers import as_ranges, follow_lines, lines_of, numbers_in
from movesmith._web.saved_reading import (
    Refusal,
    SavedDivision,
    SavedDoubt,
    SavedTable,
    SavedTrace,
    lines_in,
)
from movesmith.formats.files import is_json
from movesmith.models.errors import InputError
from movesmith.models.reading import Trace

# A longer text is listed a part at a time.
MOST_LINES = 400
MOST_CHARACTERS = 60_000
LONGEST_LINE = 1500  # characters that are listed of one line
LONGEST_ROW = 100  # characters; a longer line with few gaps in it is prose
LARGEST_EDITABLE = 100_000  # characters; of a longer text, only the part listed is in the box
LINES_OF_CONTEXT = 5  # listed above the line at which a part is opened
MOST_DOUBTS = 300  # that are marked on one picture


class Line(NamedTuple):
    """A Line is a line of the text, with what became of it."""

    number: int
    pieces: list[tuple[str, bool]]  # its text, and whether each piece may have been misread
    mark: str  # "left-out", "unread", "read", "unchosen" on a page that is not ticked, or none

    @property
    def has_columns(self) -> bool:
        """Tell whether it is laid out in columns, which wrapping would spoil."""
        text = "".join(piece for piece, _ in self.pieces)
        gaps = len(re.findall("  +", text))
        return "\t" in text or gaps > 2 or ("   " in text and len(text.strip()) < LONGEST_ROW)


class DocumentView:
    """A DocumentView is a check's document, as shown beside movement `index` or a refusal.

    A long text is listed from the line `start`, or else from where the trouble or the movement is.
    """

    def __init__(self, job: Job, index: int = 0, start: int | None = None) -> None:
        self.question = question_of(job)
        self.choices = self.question.choices
        self.reading = reading_of(job)
        self.original = original_of(job)
        self.text = text_of(job)
        self.lines = lines_of(self.text)
        self.left_out = self._numbers_in(self.choices.left_out)

        proposals = job.answer.proposals if job.answer else []
        traces = [each.trace for each in proposals if each.trace]
        traces += [each.trace for each in self.reading.unread]
        self.understood = {line for each in traces for line in lines_in(each.understood)}
        self.in_the_way = {line for each in traces for line in each.lines_in_the_way}
        for refusal in self.refusals:
            if not refusal.trace.not_understood:  # as for a program's file, which has no trace
                self.in_the_way |= self._numbers_in(refusal.advice.get("skip_lines", ""))
        self.in_the_way &= set(range(1, len(self.lines) + 1))
        self.trace = SavedTrace()  # of the movement that is shown, or of the first that is not
        if proposals:
            self.trace = proposals[index].trace or self.trace
        elif self.reading.unread:
            self.trace = self.reading.unread[0].trace
        self.first, self.last = self._part_from(start)

    def _numbers_in(self, ranges: str) -> set[int]:
        try:
            return numbers_in(ranges, len(self.lines))
        except InputError:
            return set()

    def _part_from(self, start: int | None) -> tuple[int, int]:
        """Return the first and the last line to list."""
        if len(self.lines) <= MOST_LINES and len(self.text) <= MOST_CHARACTERS:
            return 1, len(self.lines)
        if start is None:
            wanted = self.trace.not_understood or self.trace.understood or [(1, 1)]
            start = wanted[0][0] - LINES_OF_CONTEXT
        first = max(min(start, len(self.lines)), 1)
        last = first
        size = 0
        for number, line in enumerate(self.lines[first - 1 : first - 1 + MOST_LINES], first):
            size += len(line)
            if size > MOST_CHARACTERS:
                break
            last = number
        return first, last

    @property
    def is_listed_whole(self) -> bool:
        return self.first == 1 and self.last == len(self.lines)

    @property
    def previous_start(self) -> int:
        return max(self.first - (self.last - self.first + 1), 1)

    @property
    def is_worth_comparing(self) -> bool:
        """Tell whether it has anything to set beside the schedule. Our own JSON is not for eyes."""
        return bool(self.pictures or (self.lines and not is_json(self.text)))

    @cached_property
    def listing(self) -> list[Line]:
        doubted: dict[int, list[str]] = {}
        for doubt in self.doubts:
            doubted.setdefault(doubt.line, []).append(doubt.text)
        unchosen = [each for each in self.reading.divisions if not self.is_chosen(each)]
        listing = []
        for number in range(self.first, self.last + 1):
            if number in self.left_out:
                mark = "left-out"
            elif number in self.in_the_way:
                mark = "unread"
            elif number in self.understood:
                mark = "read"
            elif any(each.first_line <= number <= each.last_line for each in unchosen):
                mark = "unchosen"
            else:
                mark = ""
            text = self.quote(number, LONGEST_LINE)
            listing.append(Line(number, _split_at_doubts(text, doubted.get(number, [])), mark))
        return listing

    def quote(self, number: int, longest: int = 120) -> str:
        """Return a line's text, cut short if it is long."""
        text = self.lines[number - 1].rstrip()
        return text if len(text) <= longest else text[:longest] + " ..."

    @property
    def line_of_interest(self) -> int:
        """Return the line to scroll to: the first in the way, or else the movement's first."""
        return min(self.in_the_way or lines_in(self.trace.understood[:1]) or [1])

    def opening_words(self, division: SavedDivision) -> str:
        """Return the first words of a page or a sheet, by which to know it."""
        start = division.first_line - 1
        lines = self.lines[start : min(division.last_line - 1, start + 5)]  # the last is a marker
        return " ".join(" ".join(line[:200] for line in lines).split())[:40]

    @property
    def left_out_unlisted(self) -> str:
        """Return the lines that are left out but have no tick in this part of the text."""
        return as_ranges(line for line in self.left_out if not self.first <= line <= self.last)

    @property
    def editable(self) -> tuple[int, int, str] | None:
        """Return the first and the last line that can be corrected here, and their text."""
        if not self.lines:
            return None
        if len(self.text) <= LARGEST_EDITABLE:
            return 1, len(self.lines), self.text
        part = "\n".join(self.lines[self.first - 1 : self.last])
        return (self.first, self.last, part) if len(part) <= LARGEST_EDITABLE else None

    @cached_property
    def pictures(self) -> list[int]:
        """Return the pages that have pictures, without any that are not to be read."""
        pages = [int(page) for page in reading_of(self.original).pictures]
        return [page for page in pages if page in (self.choices.pages or pages)]

    @cached_property
    def doubts(self) -> list[SavedDoubt]:
        """Return the doubtful cells, but none on a line that the director has corrected."""
        original = reading_of(self.original)
        if not original.doubts:
            return []
        moved = follow_lines(lines_of(original.text), self.lines)
        return [
            SavedDoubt(moved[each.line], each.text, each.page, each.box)
            for each in original.doubts
            if each.line in moved and each.page in self.pictures
        ]

    def doubts_on(self, page: int) -> list[SavedDoubt]:
        return [each for each in self.doubts if each.page == page][:MOST_DOUBTS]

    def is_chosen(self, division: SavedDivision) -> bool:
        if division.sheet:
            return not self.choices.sheets or division.sheet in self.choices.sheets
        return not self.choices.pages or division.number in self.choices.pages

    @property
    def refusals(self) -> list[Refusal]:
        """Return whatever stands in the way of a verdict on the whole."""
        whole = [self.reading.refusal] if self.reading.refusal else []
        return whole + self.reading.unread

    @cached_property
    def advice(self) -> set[str]:
        """Return the options that the refusals name."""
        return {option for refusal in self.refusals for option in refusal.advice}

    @property
    def printed_pages(self) -> str:
        """Return all of a PDF's pages, such as "1-3", if only its attachment was refused."""
        every = as_ranges(each.number for each in self.reading.divisions)
        is_advised = any(each.advice.get("pages") == every for each in self.refusals)
        return every if is_advised and not self.choices.pages else ""

    @property
    def asks_for_divisions(self) -> bool:
        return len(self.reading.divisions) > 1 and not self.advice.isdisjoint(["pages", "sheet"])

    @property
    def end_of_pairings(self) -> int:
        """Return the last line of a table that gives no boards and asks about them, or else 0."""
        for refusal in self.reading.unread:
            if refusal.trace.lacks_boards and "boards_per_round" in refusal.advice:
                return max(lines_in(refusal.trace.understood), default=0)
        return 0

    def lines_to_leave_out(self, refusal: Refusal) -> list[int]:
        """Return the lines in the way, if the refusal says that leaving them out may help."""
        if "skip_lines" not in refusal.advice:
            return []
        lines = self._numbers_in(refusal.advice["skip_lines"])
        lines |= self.in_the_way.intersection(refusal.trace.lines_in_the_way)
        return sorted(lines - self.left_out)

    @cached_property
    def table(self) -> SavedTable | None:
        """Return the table whose columns may need naming, with all its rows of one width."""
        traces = [*(each.trace for each in self.reading.unread), self.trace]
        table = next((each.table for each in traces if each.table and each.table.columns), None)
        if not table:
            return None
        width = max(map(len, [table.headings, table.columns, *table.rows]))
        columns = list(self.choices.columns) or table.columns
        rows = [_padded(row, width) for row in table.rows]
        return SavedTable(_padded(table.headings, width), rows, _padded(columns, width))


def understood_rows(trace: SavedTrace) -> list[tuple[str, str]]:
    """Return labelled rows on what was understood of a part that gave no movement."""
    return trace_rows(
        Trace(
            understood=frozenset(lines_in(trace.understood)),
            not_understood=frozenset(trace.lines_in_the_way),
            seatings=tuple(trace.seatings),
            recipe=trace.recipe,
        )
    )


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _split_at_doubts(text: str, doubted: list[str]) -> list[tuple[str, bool]]:
    """Return a line in pieces, each with whether it is one of the `doubted` cells."""
    cells = sorted(filter(None, doubted), key=len, reverse=True)
    if not cells:
        return [(text, False)]
    # For the cell "3", this matches the last figure of "13  3-4  3" and no other.
    pattern = rf"(?<![\w-])({'|'.join(map(re.escape, cells))})(?![\w-])"
    pieces = re.split(pattern, text)
    if len(pieces) == 1:
        return [(text, True)]
    return [(piece, place % 2 == 1) for place, piece in enumerate(pieces) if piece]
