"""Go through a document's lines in order, and collect its rows into blocks.

Each line is a heading, a label, a row or words. Whatever looks like a row is used, or is reported.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from movesmith.formats.documents.schedules.blank_cells import fill_blanks
from movesmith.formats.documents.schedules.blocks import Block, BlockBuilder
from movesmith.formats.documents.schedules.fields import AXES, IDLE, PAIRS, PLACES, has_all, has_any
from movesmith.formats.documents.schedules.headed_rows import is_a_call, read_headed_row
from movesmith.formats.documents.schedules.headings import MOST_HEADING_LINES, Heading, heading_at
from movesmith.formats.documents.schedules.inline_rows import add_inline_rows, names_its_pairs
from movesmith.formats.documents.schedules.labels import is_plain_label, read_label
from movesmith.formats.documents.schedules.token_lines import TokenLine
from movesmith.formats.documents.schedules.tokens import are_consecutive, count_values, first_number
from movesmith.formats.lines import LineNumber
from movesmith.models.errors import InputError, place

WRAPPED = 70  # A line of this many characters may have been broken at the margin.
LONGEST_NOTES = 5  # So many lines of words are on a card. After those, a blank line ends it.
# For example "-- Score break after round 4 --".
_BREAK = re.compile(r"[- ]*scor(?:e|ing) break(?: after round (\d{1,3}))?[- .]*", re.IGNORECASE)
# For example "Round 3  1 NS  sit out".
_SIT_OUT = re.compile("[RT]?n[^w]{0,6}w{0,2}z.{0,6}")
_ROLES_IN_WORDS = {
    "ns": "NS",
    "ew": "EW",
    "opp": "opponents",
    "first": "first board",
    "last": "last board",
}


def collect_rows(
    lines: Sequence[TokenLine], *, guessing: bool
) -> tuple[list[Block], list[TokenLine]]:
    """Return the blocks, and the stray lines that look like rows but are in none.

    With `guessing`, bare numbers count as rows even where no label stands above them.
    """
    return _RowCollector(lines, guessing).collect()


class _RowCollector:
    """A _RowCollector remembers what the lines so far lead us to expect of the next."""

    def __init__(self, lines: Sequence[TokenLine], guessing: bool) -> None:
        self.lines = lines
        self.guessing = guessing
        self.builder = BlockBuilder()
        self.strays: list[TokenLine] = []
        self.heading: Heading | None = None
        self.unused_heading: set[LineNumber] = set()  # its lines, until it has had a row
        self.prose_lines = LONGEST_NOTES  # since the last row, label or heading
        self.is_on_card = False
        self.in_other_table = False  # under headings that are not a schedule's

    def collect(self) -> tuple[list[Block], list[TokenLine]]:
        index = 0
        while index < len(self.lines):
            if self.lines[index].starts_sheet:
                self.builder.close_labels()
                self.builder.current_block = None
                self.heading = None
                self.in_other_table = False
            if heading := self._take_heading(index):
                index += heading.height
            else:
                self._take_line(index)
                index += 1
        self.builder.close_labels()
        used = {line for block in self.builder.blocks for line in block.lines}
        return self.builder.blocks, [each for each in self.strays if each.number not in used]

    def _take_heading(self, index: int) -> Heading | None:
        """Take up the headings of a schedule, if some start on this line."""
        line = self.lines[index]
        if line.has_numbers or line.stub_fields or line.is_aside:
            return None
        heading = heading_at(self.lines[index : index + MOST_HEADING_LINES])
        end = index + heading.height if heading else index
        if not heading or not _is_borne_out(heading, self.lines[end : end + 8]):
            if self.heading and not self.unused_heading and self._heads_other_table(line):
                self.heading = None
                self.in_other_table = True
            return None
        if has_all(heading.roles, AXES):
            self.builder.close_labels_replaced_by(dict.fromkeys(AXES, 0))
            self.builder.current_block = None
        self.heading = heading
        self.unused_heading = {each.number for each in self.lines[index:end]}
        self.prose_lines = 0
        self.in_other_table = False
        return heading

    def _heads_other_table(self, line: TokenLine) -> bool:
        cells = [each.text for each in line.snippets]
        is_after_prose = len(cells) > 2 and self.prose_lines > 0
        starts_with_axis = len(cells) > 1 and line.shape[:1] in ("R", "T", "")
        return (is_after_prose or starts_with_axis) and max(map(len, cells)) < 20

    def _take_line(self, index: int) -> None:
        line, builder = self.lines[index], self.builder
        if line.is_aside:
            if line.is_like_a_row and "z" not in line.shape:
                self.strays.append(line)
        elif score_break := _BREAK.fullmatch(line.text):
            after = int(score_break[1] or builder.row_above.get("round", 0))
            if builder.current_block and after:
                builder.current_block.breaks.add(after)
        elif index > 0 and _continues_sentence(self.lines[index - 1], line):
            self._take_note(line)
        elif label := read_label(line, self.lines[index + 1 : index + 6], self.heading):
            if self.prose_lines >= LONGEST_NOTES and not builder.is_after_row:
                builder.close_labels()  # The last label had no rows.
            builder.add_label(label, line)
            self.prose_lines = 0
            self.in_other_table = False
        elif self.in_other_table and not line.in_grid:
            self._take_row_of_other_table(line)
        elif (
            self._take_headed_row(line) or self._take_inline_row(index) or self._take_sit_out(line)
        ):
            if line.is_like_a_row:
                self.strays.append(line)  # It is dropped from these if it ends up in a block.
            if builder.current_block and builder.is_after_row:
                builder.current_block.lines |= self.unused_heading
                self.unused_heading = set()
            self.prose_lines = 0
        else:
            if line.is_like_a_row or (line.stub_fields and line.has_numbers):
                self._refuse_mistyped_row(line)
                self.strays.append(line)
            self._take_note(line)

    def _take_headed_row(self, line: TokenLine) -> bool:
        above = self.builder.row_above
        follows_a_board = "lone" in above and self.prose_lines == 0 and not line.after_blank
        if follows_a_board and re.fullmatch("nw*", line.shape):  # "14  Love all"
            # There is a row for each board, of which only the first says who plays.
            self.builder.add_row(above | {"lone": line.tokens[0].numbers[0]}, line)
            return True
        row = read_headed_row(self.heading, line) if self.heading else None
        if not row:
            return False
        fields = line.stub_fields | row.fields
        if len(fields) == 1 and has_any(fields, AXES) and not line.stub_fields:
            self.builder.row_above = fields  # It is a merged cell, which the rows below repeat.
            return True
        if IDLE not in fields:
            is_far_below = self.prose_lines > 2 and not self.unused_heading
            if is_far_below and not has_any(fields, AXES):
                return False
            if row.blanks and self.prose_lines and count_values(line.tokens) < 3:
                return False
        filled = fill_blanks(fields, row, above, self.builder.known())
        if filled:
            self.builder.add_row(filled, line, row.destinations)
        return bool(filled)

    def _take_inline_row(self, index: int) -> bool:
        line = self.lines[index]
        if not (line.in_grid or (line.has_numbers and self._may_be_inline_row(index))):
            return False
        among_headed_rows = (
            self.heading is not None
            and self.prose_lines == 0
            and line.is_like_a_row
            and line.shape[0] == "n"
        )
        with place(f"line {line.number}"):
            return add_inline_rows(line, self.builder, among_headed_rows=among_headed_rows)

    def _may_be_inline_row(self, index: int) -> bool:
        line = self.lines[index]
        has_seat_or_table = re.search("[NE]|Tn", line.shape)  # "NS" or "Table 2"
        if re.search(r"(?i)\bteams?\b", line.text) and not has_seat_or_table:
            return "table" in self.builder.known()  # Otherwise it is a match, told in words.
        if line.is_a_set_out or is_a_call(line) or _numbers_columns(line):
            return False
        if names_its_pairs(line):
            return True
        if line.shape[:1].isupper():  # It starts with a marker.
            gives_boards = line.shape.startswith(("RnB", "TnB"))
            return self.prose_lines == 0 or count_values(line.tokens) > 2 or gives_boards
        is_under_heading = self.heading and (self.prose_lines == 0 or self.builder.is_after_row)
        if line.has_any("RT") or is_under_heading:
            return False
        return self._may_be_bare_row(index)

    def _may_be_bare_row(self, index: int) -> bool:
        """Say whether numbers with no markers are near a label, or are like their neighbours."""
        line = self.lines[index]
        neighbours = [self.lines[n] for n in (index - 1, index + 1) if 0 <= n < len(self.lines)]
        is_one_of_several = count_values(line.tokens) > 2 and any(
            each.shape == line.shape for each in neighbours
        )
        if self.guessing and is_one_of_several:
            return True
        if not has_any(self.builder.known(), AXES):
            return False
        is_near = self.prose_lines == 0 or (self.prose_lines < 4 and not self.builder.is_after_row)
        return is_near or (is_one_of_several and self.prose_lines < 3)

    def _take_sit_out(self, line: TokenLine) -> bool:
        is_a_row = self.prose_lines == 0 and _SIT_OUT.fullmatch(line.shape)
        if not (is_a_row or (line.in_grid and "z" in line.shape)):
            return False
        fields = line.stub_fields | {IDLE: 1}
        if not line.in_grid:
            axis = {"R": "round", "T": "table"}.get(line.shape[0])
            if not axis:
                axis = "table" if "round" in self.builder.known() else "round"
            fields[axis] = first_number(line.tokens)
        self.builder.close_labels_replaced_by(fields)
        self.builder.add_row(fields, line)
        return True

    def _take_row_of_other_table(self, line: TokenLine) -> None:
        """Pass over a line under unknown headings, unless a label is waiting for such rows."""
        if line.is_like_a_row:
            is_awaited = any(
                has_any(label.fields, AXES) for label in self.builder.labels if not label.has_rows
            )
            if is_awaited and count_values(line.tokens) > 3:
                raise InputError(
                    f"line {line.number}: the headings above {line.text!r:.60} are not "
                    "understood. Head the columns Round, NS, EW and Boards."
                )
            self.strays.append(line)
            self.builder.close_labels()
        self.prose_lines = LONGEST_NOTES
        self.is_on_card = False

    def _take_note(self, line: TokenLine) -> None:
        self.prose_lines += 1
        if self.prose_lines <= LONGEST_NOTES:
            self.is_on_card = True
        elif line.after_blank:
            self.is_on_card = False
        if self.is_on_card:
            self.builder.add_note(line.number)

    def _refuse_mistyped_row(self, line: TokenLine) -> None:
        """Raise an error if a line that is mostly numbers stands where a row is due."""
        builder = self.builder
        has_begun = builder.is_after_row or self.unused_heading or has_any(builder.known(), PLACES)
        is_next = has_begun and self.prose_lines == 0 and (self.heading or not line.after_blank)
        is_soon = (
            self.heading and builder.is_after_row and self.prose_lines < 3 and line.shape[0] == "n"
        )
        if not (is_next or is_soon or line.in_grid):
            return
        if self.heading:
            roles = self.heading.roles
        elif line.in_grid:
            roles = [*PAIRS, "boards"]
        else:
            roles = ["round", *PAIRS, "boards"]
        names = ", ".join(_ROLES_IN_WORDS.get(role, role) for role in roles)
        hint = "Mend that row."
        if "d" in line.shape:
            hint = "A spreadsheet seems to have turned a cell into a date: type it again, as text."
        raise InputError(
            f"line {line.number}: {line.text!r:.80} should be a row of {names}. {hint}"
        )


def _numbers_columns(line: TokenLine) -> bool:
    """Say whether a line is like 'Round 1 2 3 4', and so no seating."""
    if not re.fullmatch("[RTP]n{3,}w?", line.shape):
        return False
    return are_consecutive([each.numbers[0] for each in line.tokens if each.kind == "n"])


def _continues_sentence(above: TokenLine, line: TokenLine) -> bool:
    """Say whether a line is the rest of a sentence, however many numbers it has."""
    if line.after_blank or line.in_grid:
        return False
    if above.is_like_a_row or above.text[-1] in ".:!?" or "w" not in above.shape:
        return False
    if len(above.text) < WRAPPED:
        return line.text.endswith(".") and count_values(line.tokens) < 3
    starts_small = line.text[0].islower() and not is_plain_label(line)
    return starts_small or line.text.endswith((".", ","))


def _is_borne_out(heading: Heading, below: Sequence[TokenLine]) -> bool:
    """Say whether rows follow a heading, since words may look like one by chance."""
    if not below or is_a_call(below[0]):
        return False
    unknown_columns = len(heading.columns) - len(heading.roles)
    starts_like_a_row = below[0].shape.startswith("n") and len(below[0].shape) > 2
    if heading.is_unmistakable and unknown_columns < 2 and starts_like_a_row:
        return True
    until_next_heading = takewhile(lambda line: not heading_at([line]), below)
    return any(read_headed_row(heading, line) for line in until_next_heading)
