"""Read an individual from a document: table cards, a listing, players' own cards, or a grid.

It has a reader of its own, since every other schedule has two numbers at a table, and not four.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from movesmith.formats.board_sets import assume_set_size, boards_of_set
from movesmith.formats.build import build_movement
from movesmith.formats.dates import restore_boards
from movesmith.formats.documents.schedules.versions import Where, contradiction
from movesmith.formats.hints import Hints
from movesmith.formats.lines import Line, LineNumber, lines_in_words, strip_markup
from movesmith.formats.remarks import stray_numbers
from movesmith.formats.sheet import whole_number
from movesmith.formats.slips import require_most_pairs_seated
from movesmith.formats.sources.pages import Page
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Finding, Movement, Seating, seat_fields
from movesmith.models.shape import COMPASS
from movesmith.models.words import listed

_PARTNERS = {"North": "South", "South": "North", "East": "West", "West": "East"}
_SEATS = {word: seat for seat in COMPASS for word in (seat.lower(), seat[0].lower())}
_AXES = {"round": "round", "rd": "round", "rnd": "round", "table": "table", "tbl": "table"}
# These are the words that may head a column, each with the column's name.
_COLUMNS = {
    **_SEATS,
    **_AXES,
    "boards": "boards",
    "board": "boards",
    "bds": "boards",
    "set": "set",
    "copy": "copy",
    "seat": "seat",
    "direction": "seat",
    "position": "seat",
    "partner": "partner",
}

# These patterns match text in small letters.
_LABEL = re.compile(r"\b(round|rd|rnd|table|tbl|player)\.? ?#?(\d{1,3})\b")  # "player 3"
_PARTNERSHIP = r"(?<!\d)(\d{1,3}) ?(?:[&+/-]|and) ?(\d{1,3})(?!\d)"  # "1 and 2"
# For example "1&2 v 3&4 (boards 5-6)".
_CELL = re.compile(
    rf"{_PARTNERSHIP},? ?(?:vs?|versus)\.? ?{_PARTNERSHIP}[ (:,]*"
    r"(?:(?P<marker>boards?|bds?|set) ?)?(?P<boards>\d{1,3}(?:-\d{1,3})?|[a-z])\b(?! ?[&+/-])\)?"
)
_START_OF_CELL = re.compile(rf"{_PARTNERSHIP} ?vs?\b")  # "1&2 v"
_WITH_AMPERSAND = re.compile(r"(?<![\d&])\d{1,3} ?& ?\d{1,3}(?![\d&])")  # "1 & 2"
_JOINED_NUMBERS = re.compile(r" ?(?:[-&+]|to) ?(?=\d)")  # the " & " of "1 & 2"
_SIDE_HEADING = re.compile(r"\b([ne])[/-]?([sw])\b")  # "n/s"
_OUR_FIELD_LINE = re.compile(r"field \d+ players at \d")  # "field 13 players at 3 tables"
_BREAK = re.compile(r"(?:score )?break after round (\d{1,3})\.?")  # "break after round 6"
_SECTION = re.compile(r"section (\d{1,2})")  # "section 2"
_SITS_OUT = re.compile(r"\b(sits?|sitting)[ -]?out\b|\b(bye|rests?|out)\b")  # "sitting out: 13"

Row = dict[str, str]  # cells, by the names of their columns
# For each seat and for the boards, this has each value that is given, with the lines that give it.
Mentions = dict[str, dict[str, list[int]]]


def read(pages: Sequence[Page], hints: Hints) -> Movement | None:
    """Return the individual, or None if no heading or cell has four players."""
    lines: list[Line] = []
    for page in pages:
        for printed in page.lines:
            number = LineNumber.of(len(lines), printed.number, page.name)
            lines.append(Line(number, strip_markup(printed.text)))
    texts = [line.without_dividers.lower() for line in lines]
    is_ours = any(map(_OUR_FIELD_LINE.match, texts[:20]))
    if is_ours and "schedule" not in texts:
        raise InputError(
            "movesmith's pack for an individual cannot be read again. "
            "Give the movement's JSON, CSV or text."
        )
    rows_of_partnerships = sum(len(_WITH_AMPERSAND.findall(text)) > 1 for text in texts)
    two_to_a_column = hints.kind == "individual" or rows_of_partnerships > 2
    if not _has_four_to_a_table(texts, two_to_a_column):
        return None

    first = texts[0]
    is_titled = not (
        _columns(first, two_to_a_column) or _LABEL.search(first) or _CELL.search(first)
    )
    title = lines[0].text if is_titled else ""
    if is_ours:  # The rest only says again what the schedule does.
        end = texts.index("details") if "details" in texts else len(texts)
        lines = lines[texts.index("schedule") : end]
    reader = _RowReader(two_to_a_column)
    for line in lines[1:] if title else lines:
        with place(f"line {line.number}"):
            reader.read_line(line)
    if not reader.mentions:
        return None

    set_size = 1
    remarks: list[Finding] = []
    if any("set" in each for each in reader.mentions.values()):
        set_size, remarks = assume_set_size(hints, max(where.round for where in reader.mentions))
    if reader.strays:
        remarks.append(stray_numbers(reader.strays))
    seatings = [_seating(where, each, set_size) for where, each in reader.mentions.items()]
    for where, mentions in reader.mentions.items():
        remarks += _contradictions(where, mentions)
    movement = build_movement(seatings, hints, name=title, remarks=remarks)
    require_most_pairs_seated(movement)
    return replace(movement, breaks=tuple(reader.breaks))


def _has_four_to_a_table(texts: list[str], two_to_a_column: bool) -> bool:
    for text, below in pairwise(texts):
        columns = _columns(text, two_to_a_column)
        # Pairs may be headed N S E W too, but their rows are shorter.
        if columns and (two_to_a_column or len(below.split()) != len(columns) - 2):
            return True
    return any(map(_CELL.search, texts))


def _columns(text: str, two_to_a_column: bool) -> list[str]:
    """Return the names of the columns, if the line is the headings of an individual's rows."""
    if two_to_a_column:
        text = _SIDE_HEADING.sub(r"\1 \2", text)
    columns = [_COLUMNS.get(word, "") for word in text.replace("board set", "set").split()]
    has_players = set(columns) >= set(COMPASS) or set(columns) >= {"seat", "partner"}
    return columns if has_players and all(columns) else []


class _RowReader:
    """A _RowReader is given the lines in order, and collects what they say of each seating."""

    def __init__(self, two_to_a_column: bool) -> None:
        self.two_to_a_column = two_to_a_column  # A column headed NS or EW has two players.
        self.mentions: dict[Where, Mentions] = defaultdict(dict)
        self.breaks: list[int] = []
        self.strays: list[int] = []  # the lines that have numbers, but are not read
        # These are what the next row stands under. A label has a number for each card beside it.
        self.section = 1
        self.columns: list[str] = []
        self.labels: dict[str, list[int]] = {}

    def read_line(self, line: Line) -> None:
        """Take in a break, headings, labels or rows. Any other line with numbers is a stray."""
        text = line.without_dividers.lower()
        if pause := _BREAK.fullmatch(text):
            self.breaks.append(int(pause[1]))
        elif section := _SECTION.fullmatch(text):
            self.section = int(section[1])
        elif columns := _columns(text, self.two_to_a_column):
            self.columns = columns
        elif not self._read_labels_and_rows(text, line.number) and re.search(r"\d", line.text):
            self.strays.append(line.number)

    def _read_labels_and_rows(self, text: str, line: int) -> bool:
        """Take in whatever the line has, and say whether that accounts for all its numbers."""
        cells = list(_CELL.finditer(text))
        rest = _CELL.sub("", text)
        labels: dict[str, list[int]] = defaultdict(list)
        if _LABEL.match(rest.lstrip()) or rest.startswith(tuple(_AXES)):
            for word, number in _LABEL.findall(rest):
                labels[_AXES.get(word, word)].append(int(number))
            rest = _LABEL.sub("", rest)
        self.labels |= labels

        if cells or _START_OF_CELL.search(rest):
            self._read_cells(cells, rest, line)
            return True
        if labels:
            return not re.search(r"\d", rest) or bool(_SITS_OUT.search(rest))
        words = _JOINED_NUMBERS.sub("-", text).split()
        if _SITS_OUT.search(text) and len(words) < 12:
            return True
        numbers = [word for word in words if word[0].isdecimal()]
        if len(words) <= 2 or 2 * len(numbers) <= len(words):
            return False
        if not self.columns:
            raise InputError(
                "this row cannot be read. Head its columns 'Round N S E W Boards', "
                "or write '1&2 v 3&4 boards 5-6'."
            )
        for row in self._split_side_by_side(self._split_partnerships(words)):
            self._add_row(row, line)
        return True

    def _read_cells(self, cells: list[re.Match[str]], rest: str, line: int) -> None:
        """Read a line of cells such as '1&2 v 3&4 5-6'. `rest` is what else is on it."""
        rest = _SITS_OUT.split(rest)[0]
        numbers = re.findall(r"\d+", rest)
        if len(numbers) > 1 or re.search(r"\bvs?\b", rest):
            raise InputError("a cell here cannot be read. Write each like '1&2 v 3&4 boards 5-6'.")
        # A bare number in front is the round, unless the labels give that.
        columns_are_rounds = len(self.labels.get("round", ())) > 1
        is_in_listing = len(cells) == 1 and "round" in self.labels and "table" not in self.labels
        axis_in_front = "table" if columns_are_rounds or is_in_listing else "round"
        for index, cell in enumerate(cells):
            row = {"table": str(index + 1)} if len(cells) > 1 else {}
            row |= self._labels_over(index, len(cells))
            if numbers:
                row[axis_in_front] = numbers[0]
            row |= dict(zip(COMPASS, cell.groups()[:4], strict=True))
            marker, boards = cell["marker"], cell["boards"]
            is_set = marker == "set" or boards.isalpha() or not (marker or "-" in boards)
            row["set" if is_set else "boards"] = boards
            self._add_row(row, line)

    def _split_partnerships(self, words: list[str]) -> list[str]:
        """Return a row's entries, of which '8-1' under North and South is two."""
        entries: list[str] = []
        for word in words:
            next_two_columns = set(self.columns[len(entries) : len(entries) + 2])
            if next_two_columns in ({"North", "South"}, {"East", "West"}):
                entries += word.split("-")
            else:
                entries.append(word)
        return entries

    def _split_side_by_side(self, entries: list[str]) -> Iterator[Row]:
        """Yield a row for each of the cards that stand side by side, and may share a column."""
        if len(entries) != len(self.columns):
            raise InputError(
                f"this row has {len(entries)} entries under {len(self.columns)} headings. "
                "Give one for each."
            )
        times_seen: Counter[str] = Counter()
        rows: dict[int, Row] = defaultdict(dict)
        for column, entry in zip(self.columns, entries, strict=True):
            rows[times_seen[column]][column] = entry
            times_seen[column] += 1
        shared = {column: entry for column, entry in rows[0].items() if times_seen[column] == 1}
        for index, row in rows.items():
            yield self._labels_over(index, len(rows)) | shared | row

    def _labels_over(self, index: int, side_by_side: int) -> Row:
        """Return the labels of one of several cells or cards that stand side by side."""
        if any(len(numbers) not in (1, side_by_side) for numbers in self.labels.values()):
            raise InputError("this row has too few tables or rounds for its heading. Fill it in.")
        return {name: str(numbers[index % len(numbers)]) for name, numbers in self.labels.items()}

    def _add_row(self, row: Row, line: int) -> None:
        for axis in ("round", "table"):
            if not row.get(axis, "").isdecimal():
                raise InputError(
                    f"it is not clear which {axis} this is. Head it '{axis.title()} 3'."
                )
        where = Where(int(row["round"]), int(row["table"]), self.section)
        if "seat" in row:
            if row["seat"] not in _SEATS or "player" not in row:
                raise InputError(
                    "a player's card needs a heading like 'Player 3', and seats N, S, E or W."
                )
            seat = _SEATS[row["seat"]]
            row[seat] = row["player"]
            if "partner" in row:
                row[_PARTNERS[seat]] = row["partner"]
        for name in (*COMPASS, "boards", "set", "copy"):
            if name in row:
                self.mentions[where].setdefault(name, {}).setdefault(row[name], []).append(line)


def _commonest(lines_by_value: dict[str, list[int]]) -> str:
    return max(lines_by_value, key=lambda value: len(lines_by_value[value]))


def _contradictions(where: Where, mentions: Mentions) -> Iterator[Finding]:
    """Yield a fault for each value that is outvoted."""
    for name, lines_by_value in mentions.items():
        usual = _commonest(lines_by_value)
        for odd in sorted(lines_by_value.keys() - {usual}):
            what = (
                f"{name} is {odd} on {lines_in_words(lines_by_value[odd])}, "
                f"but {usual} on {lines_in_words(lines_by_value[usual])}"
            )
            yield contradiction(where, what)


def _seating(where: Where, mentions: Mentions, set_size: int) -> Seating:
    """Return the seating that most of the lines give."""
    row = {name: _commonest(lines_by_value) for name, lines_by_value in mentions.items()}
    first_line = min(lines[0] for each in mentions.values() for lines in each.values())
    with place(f"line {first_line}: round {where.round}, table {where.table}"):
        boards = restore_boards(row.get("boards") or row.get("set", ""))
        lacking = [seat for seat in COMPASS if seat not in row]
        if not boards:
            lacking.append("boards")
        if lacking:
            raise InputError(f"nothing gives its {listed(lacking, 'or')}. Give every card.")
        first, last = _read_boards(boards, "set" in row, set_size)
        seats = seat_fields(whole_number(seat, row[seat]) for seat in COMPASS)
        copy = whole_number("the copy", row.get("copy", "1"))
        return Seating(
            round=where.round,
            section=where.section,
            table=where.table,
            **seats,
            first_board=first,
            last_board=last,
            copy=copy,
        )


def _read_boards(text: str, is_set: bool, set_size: int) -> tuple[int, int]:
    """Return the first and the last board, from a range, a number or a set's letter."""
    if len(text) == 1 and text.isalpha():
        return boards_of_set(ord(text) - ord("a") + 1, set_size)
    ends = [whole_number("a board", each) for each in text.split("-", 1)]
    if is_set and len(ends) == 1:
        return boards_of_set(ends[0], set_size)
    return ends[0], ends[-1]
