"""Grids: a column for each table and a row for each round, or the other way about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from movesmith.formats import sets
from movesmith.formats.dates import DATE
from movesmith.formats.documents import card_rows
from movesmith.formats.documents.card_rows import Seats
from movesmith.formats.documents.listings import Printed, Version
from movesmith.formats.hints import Hints, assumed
from movesmith.formats.lines import LONGEST_LINE, Line, raw_lines
from movesmith.models.errors import InputError, place
from movesmith.models.messages import say

_TABLE = r"table|tafel|tisch|mesa|tavolo|tbl|t"
_AXIS = rf"(?:{_TABLE}|round|ronde|runde|ronda|tour|rnd|rd|r)"
_BOARDS = r"(?:boards?|bds?|spellen|étuis|donnes|deals)"
_COLUMN = re.compile(rf"\b({_AXIS})\.? ?(\d{{1,3}})\b", re.IGNORECASE)
_AFTER_COLUMN = re.compile(r"\D{0,30}(?:(\d{1,3}) ?(?:-|to|t/m|à) ?(\d{1,3})\D{0,3})?")
_ROW = re.compile(
    rf"(?:({_AXIS})\.? ?)?(\d{{1,3}})(?:er|ère|ème|e|st|nd|rd|th)?"
    rf"(?: {_AXIS}(?! ?\d+\b))?[.:)]? (.*)",
    re.IGNORECASE,
)
_TOKEN = re.compile(
    r"\b[A-Z][12]\b|\d{1,6}|(?<![\w'\u2019])[A-Z](?![\w'\u2019])|\b(?:BYE|IDLE|RUST)\b"
)
_AS_AT_TABLE = re.compile(r"\( ?(\d{1,3}) ?\)")
_NOT_TOKENS = re.compile(r"(?<=\d) ?(?:VS?\.?|X) ?(?=\d+\b(?! ?VS?))|(?<=\d)-(?=[NE]\b)")
_BAROMETER = re.compile(r"barom[eè]t", re.IGNORECASE)
_EMPTY = ("BYE", "IDLE", "RUST")

Boards = tuple[int, int]
Row = tuple[Line, int, str, str]  # its line, label and cells, and any boards on the line below


@dataclass
class _Heading:
    by_table: bool  # a column for each table, not for each round
    labels: list[int]
    boards: list[Boards | None]
    boards_column: int | None = None  # a column of boards for each row: 0 if first, -1 if last
    ew_first: bool = False


def columns_in_order(text: str) -> str:
    """A spreadsheet's grid with its rounds first, then its tables in order, as a page has them."""
    lines, order, divider = [], list[int](), ""
    for _, line in raw_lines(text):
        for each in "\t;,|" if len(line) < LONGEST_LINE and _COLUMN.search(line) else "":
            if found := _column_order(line.split(each)):
                order, divider = found, each
        cells = line.split(divider) if order else []
        if order and len(cells) == len(order):
            line = divider.join(cells[index] for index in order)
        elif line.strip():
            order = []
        lines.append(line)
    return "\n".join(lines)


def _column_order(cells: list[str]) -> list[int]:
    labels = [_COLUMN.match(cell.strip(' "')) for cell in cells]
    corners = [cell for cell, label in zip(cells, labels, strict=True) if not label]
    if len(cells) < 3 or len(corners) != 1 or not re.fullmatch(_AXIS, corners[0].strip(), re.I):
        return []
    numbers = [int(label[2]) if label else 0 for label in labels]
    return sorted(range(len(cells)), key=numbers.__getitem__)


def versions(lines: list[Line], hints: Hints) -> Iterator[Version]:
    for index, line in enumerate(lines):
        below = lines[index + 1 : index + 4]
        if below and (heading := _heading(line, below)):
            start = index + 1
            while start < min(index + 3, len(lines)) and _is_subheading(lines[start], heading):
                start += 1
            if rows := _rows(lines, start, heading):
                barometer = any(_BAROMETER.search(e.text) for e in lines[max(index - 5, 0) : start])
                yield _version(line.number, heading, rows, hints, barometer)


def _heading(line: Line, below: list[Line]) -> _Heading | None:
    text = line.cells
    columns = list(_COLUMN.finditer(text))
    if not columns or card_rows.column_headings(below[0].cells):
        return None
    if bare := re.fullmatch(r"\D{1,20}1((?: \d{1,3})+)", text):  # 'Table 1 2 3'
        labels = [1, *map(int, bare[1].split())]
        row = next(filter(None, (_ROW.fullmatch(each.cells) for each in below)), None)
        if not (row and row[1]) or labels != list(range(1, len(labels) + 1)):
            return None
        return _Heading(not _is_table(row[1]), labels, [None] * len(labels))
    ends = [*(each.start() for each in columns[1:]), len(text)]
    tails = [_AFTER_COLUMN.fullmatch(text[c.end() : e]) for c, e in zip(columns, ends, strict=True)]
    labels = [int(each[2]) for each in columns]
    one_axis = len({each[1].lower() for each in columns}) == 1
    in_order = len(labels) > 1 and all(b == a + 1 for a, b in pairwise(labels))
    corner = text[: columns[0].start()]
    if not (one_axis and in_order and all(tails) and re.fullmatch(r"\D{0,30}", corner)):
        return None
    boards = [(int(tail[1]), int(tail[2])) if tail and tail[1] else None for tail in tails]
    heading = _Heading(_is_table(columns[0][1]), labels, boards)
    if re.search(rf"\b{_BOARDS} $", corner, re.IGNORECASE):
        heading.boards_column = 0
    elif re.search(rf"\d {_BOARDS}$", text, re.IGNORECASE):
        heading.boards_column = -1
    return heading


def _is_table(word: str) -> bool:
    return bool(re.fullmatch(_TABLE, word, re.IGNORECASE))


def _is_subheading(line: Line, heading: _Heading) -> bool:
    """'NS EW NS EW', or 'Boards 1-4 5-8'; `heading` takes what it says."""
    text = line.cells
    ranges = re.findall(r"(\d{1,3}) ?- ?(\d{1,3})", text)
    if re.match(_BOARDS, text, re.IGNORECASE) and len(ranges) == len(heading.labels):
        heading.boards = [(int(first), int(last)) for first, last in ranges]
        return True
    if side := re.search(r"\b(?:(n)[/-]?[sz]|e[/-]?[wo]|o[/-]?w)\b", text, re.IGNORECASE):
        heading.ew_first = not side[1]
    return bool(side) and not re.search(r"\d", text)


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_NOT_TOKENS.sub(" ", text.upper()))


def _rows(lines: list[Line], start: int, heading: _Heading) -> list[Row]:
    rows: list[Row] = []
    width = len(heading.labels)
    for index in range(start, len(lines)):
        line = lines[index]
        row = _ROW.fullmatch(line.cells)
        below = rows and not rows[-1][3] and line.number <= rows[-1][0].number + 2
        for_boards = below and len(_tokens(line.cells)) in (width, 2 * width)
        if row and len(_tokens(row[3])) >= width and not _COLUMN.search(row[3]):
            if len(re.findall(r"[^\W\d]{4,}", row[3])) > width:
                break
            rows.append((line, int(row[2]), row[3], ""))
        elif for_boards and not _COLUMN.search(line.cells) and _is_boards(line.cells, width):
            rows[-1] = (line, *rows[-1][1:3], line.cells)
        elif rows and row and re.fullmatch(r"[\d\W]+", row[3]):
            rows.append((line, int(row[2]), row[3], ""))  # too short, which is reported
        else:
            break
    return rows


def _is_boards(text: str, width: int) -> bool:
    """Cells all worded alike, such as 'Set A  Set B'."""
    return len(set(re.findall(r"[^\W\d]{2,}", text))) <= 3 and len(text) < 30 * width


def _version(at: int, heading: _Heading, rows: list[Row], hints: Hints, barometer: bool) -> Version:
    version = Version("grid", at, lines=set(range(at, rows[-1][0].number + 1)))
    size, size_note = sets.set_size(hints, len(rows if heading.by_table else heading.labels))
    widths = set()
    for line, label, text, under in rows:
        with place(f"line {line.number}"):
            cells, row_boards = _cells(text, under, heading)
            widths |= {len(cell) for cell in cells.values()}
            if len(widths) > 1 and not any(heading.boards):
                raise InputError("this row is not like the first. Look for a missing number.")
            for column, cell in cells.items():
                where = (label, column, 1) if heading.by_table else (column, label, 1)
                if len(cell) == 2 and barometer and not (row_boards or any(heading.boards)):
                    cell.append(str(where[0]))
                if len(cell) == 3 and not any(heading.boards):
                    boards = sets.boards_of(_number(cell[2]), size)
                    version.remarks += [each for each in size_note if each not in version.remarks]
                else:
                    boards = _boards(cell, row_boards, heading, column)
                ns, ew = cell[1::-1] if heading.ew_first else cell[:2]
                if ns[0].isalpha() and not version.lettered:
                    version.lettered = True
                    version.remarks.append(assumed("Teams A, B, C... are numbered 1, 2, 3..."))
                if all(pairs := _pairs(ns, ew)):
                    entry = Printed(Seats(*pairs, *boards), line.number)
                    version.entries.setdefault(where, []).append(entry)
    return version


def _cells(text: str, under: str, heading: _Heading) -> tuple[dict[int, list[str]], Boards | None]:
    """The two pairs and whatever gives their boards, by column; and any boards for the row."""
    if date := DATE.search(text):
        raise InputError(
            f"a spreadsheet seems to have turned a cell into a date, {date[0]}, which does not "
            "show who is NS. Format the cells as text, and type them again."
        )
    pointing = any(heading.boards) and _AS_AT_TABLE.search(text)
    tokens = _tokens(_AS_AT_TABLE.sub(" ", text) if pointing else text)
    pointers = _AS_AT_TABLE.findall(text) if pointing else []
    row_boards = None
    if heading.boards_column is not None and len(tokens) > 2:
        ends = sorted((tokens.pop(heading.boards_column) for _ in range(2)), key=_number)
        row_boards = _number(ends[0]), _number(ends[1])
    empty = sum(token in _EMPTY for token in tokens)
    width, extra = divmod(len(tokens) - empty, max(len(heading.labels) - empty, 1))
    unmatched = pointers and len(pointers) != heading.boards.count(None)
    if extra or width not in (2, 3, 4) or unmatched:
        raise InputError(
            f"{text!r:.60} should give NS, EW and the boards, alike, in each of "
            f"{len(heading.labels)} columns. Mend it, and write 'bye' in any empty cell."
        )
    below = _tokens(under)
    depth = len(below) // len(heading.labels)
    cells = {}
    for index, column in enumerate(heading.labels):
        if tokens and tokens[0] in _EMPTY:
            del tokens[0]
            continue
        cell, tokens = tokens[:width], tokens[width:]
        if len(cell) < width or set(cell) & set(_EMPTY):
            raise InputError("'bye' must have a cell to itself. Take out the pair beside it.")
        pointer = [pointers.pop(0)] if pointers and not heading.boards[index] else []
        cells[column] = [*cell, *below[index * depth : (index + 1) * depth], *pointer]
    return cells, row_boards


def _boards(cell: list[str], row_boards: Boards | None, heading: _Heading, column: int) -> Boards:
    if len(cell) == 4:
        return _number(cell[2]), _number(cell[3])
    # Where boards stay at their tables, '(1)' means table 1's.
    source = _number(cell[2]) if len(cell) == 3 else column
    boards = row_boards or dict(zip(heading.labels, heading.boards, strict=True)).get(source)
    if not boards or len(cell) > 4:
        template = (
            "the grid does not say which boards are played. Add them to each cell ('8-1 A' or "
            "'8-1 5-8') or heading ('Table 1 boards 1-4'); or, if all tables play the same boards "
            "at once, put the word Barometer above the grid and add {boards_per_round}."
        )
        raise InputError(say(template))
    return boards


def _pairs(ns: str, ew: str) -> tuple[int, int]:
    """Numbers, or lettered teams: A1 is team A's NS pair, and A2 its EW."""
    lettered = (ns[0] + ew[0]).isalpha() and (ns[1:], ew[1:]) in (("1", "2"), ("", ""))
    if not (lettered or (ns + ew).isdecimal()):
        raise InputError(f"{ns} against {ew} is not NS against EW. Number the pairs or the teams.")
    return _number(ns), _number(ew)


def _number(token: str) -> int:
    return int(token) if token.isdecimal() else ord(token[0]) - ord("A") + 1
