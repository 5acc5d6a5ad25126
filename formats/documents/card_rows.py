"""The column headings and the rows of table cards and round listings."""

import re
from functools import lru_cache
from typing import NamedTuple

from movesmith.formats.dates import DATE
from movesmith.models.errors import InputError
from movesmith.models.messages import say

Columns = tuple[str, ...]
AXES = ("round", "table")

_HEADINGS = {
    "round": r"round|rnd|rd",
    "table": r"table|tbl",
    "ns": r"n ?[/-]? ?s|north ?[/-]? ?south",
    "ew": r"e ?[/-]? ?w|east ?[/-]? ?west",
    "set": r"(?:board ?)?sets?",
    "boards": r"boards?|bds?|brds?|deals?|hands",
    "copy": r"copy",
    "filler": r"pairs?|teams?|no|number|v|vs",
}
_HEADING = re.compile(
    "(?:" + "|".join(f"(?P<{role}>{words})" for role, words in _HEADINGS.items()) + r")\b[.:# ]*",
    re.IGNORECASE,
)
_COLUMN_NAMES = re.compile(
    rf"\b(?:{_HEADINGS['ns']}) (?:\w+ )?(?:{_HEADINGS['ew']}|e ?o|o ?w)\b"
    rf"|\b(?:{_HEADINGS['ew']}) (?:\w+ )?(?:{_HEADINGS['ns']})\b"
    r"|\b(table|tafel|round|ronde) 1\b.{0,40}\b\1 2\b",
    re.IGNORECASE,
)
_NUMBER = r"\d{1,6}"
_NS, _EW = r"(?:n[/-]?s|n)", r"(?:e[/-]?w|e)"
_MARKED = re.compile(
    rf"({_NUMBER} )?({_NUMBER} )?(?:{_NUMBER} ?-? ?{_NS}|{_NS} ?{_NUMBER}) (?:vs?\.? )?"
    rf"(?:{_NUMBER} ?-? ?{_EW}|{_EW} ?{_NUMBER}) (?:boards? )?\d",
    re.IGNORECASE,
)
_CELLS = {
    "ns": rf"(?:{_NS} ?)?({_NUMBER})(?: ?-? ?{_NS})?",
    "ew": rf"(?:{_EW} ?)?({_NUMBER})(?: ?-? ?{_EW})?",
    "boards": rf"(?:boards? )?({_NUMBER}(?: ?(?:-|to|&|and) ?{_NUMBER})?)",
}
_NO_PLAY = re.compile(
    rf"({_NUMBER})\b.{{0,30}}?(?:\b(?:sits? ?-?out|bye|phantom|no play)\b.*| -(?: -)*)",
    re.IGNORECASE,
)


class Seats(NamedTuple):
    """As printed, and so perhaps nonsense."""

    ns: int
    ew: int
    first_board: int
    last_board: int
    copy: int = 1


class Cells(NamedTuple):
    place: dict[str, int]  # its "round" and "table", as far as the row gives them
    seats: list[Seats]  # several where rounds or tables stand side by side; none for a sit-out
    note: str = ""


def column_headings(text: str) -> Columns | None:
    """The role of each column, if this line is headings. Unknown ones may follow the boards."""
    roles: list[str] = []
    position = 0
    while match := _HEADING.match(text, position):
        roles += [match.lastgroup] if match.lastgroup and match.lastgroup != "filler" else []
        position = match.end()
    # A last column such as 'Table to move to' is not the row's own round or table.
    while roles and roles[-1] in AXES and (position < len(text) or roles[-1] in roles[:-1]):
        roles.pop()
    complete = roles.count("ns") == roles.count("ew") == roles.count("boards") + roles.count("set")
    prose = position < len(text) and (len(text) - position > 40 or re.search(r"\d", text))
    return tuple(roles) if "ns" in roles and complete and not prose else None


def names_columns(text: str) -> bool:
    """Whether this line heads a card, a listing or a grid, rightly or not."""
    return bool(_COLUMN_NAMES.search(text))


def marked_columns(text: str, leading: str) -> Columns | None:
    """The columns of a row that needs no headings, like '1 1-NS 3-EW 3-4'."""
    if not (match := _MARKED.match(text)):
        return None
    before = AXES if match[2] else (leading,) if match[1] else ()
    return (*before, "ns", "ew", "boards")


@lru_cache(maxsize=64)
def _row_pattern(columns: Columns) -> re.Pattern[str]:
    cells = [_CELLS.get(role, rf"({_NUMBER})[.:]?") for role in columns]
    if columns[-1] == "boards":  # only the last column can be a list: '3, 4, 5'
        cells[-1] = cells[-1].replace(")?)", rf"|(?: {_NUMBER})+)?)")
    return re.compile(r" (?:vs?\.? )?".join(cells) + r"(?: ([a-z(].*))?", re.IGNORECASE)


def row_cells(text: str, columns: Columns, set_size: int | None) -> Cells | None:
    match = _row_pattern(columns).fullmatch(text)
    if not match or DATE.search(text):
        return _sit_out(text, columns)
    values: dict[str, list[str]] = {}
    for role, cell in zip(columns, match.groups(), strict=False):
        values.setdefault(role, []).append(cell)
    if "set" in values and set_size is None:
        raise InputError(say("it gives set numbers, not boards. Add {boards_per_round}."))
    size = set_size or 1
    boards = [_boards(cell) for cell in values.get("boards", [])]
    boards += [((int(cell) - 1) * size + 1, int(cell) * size) for cell in values.get("set", [])]
    seats = []
    for index, (ns, ew, played) in enumerate(zip(values["ns"], values["ew"], boards, strict=True)):
        if played is None:
            return None
        copies = values.get("copy", [])
        seats.append(Seats(int(ns), int(ew), *played, int(copies[index]) if copies[index:] else 1))
    place = {axis: int(values[axis][0]) for axis in AXES if axis in values}
    return Cells(place, seats, match.groups()[-1] or "")


def has_dates(text: str, columns: Columns) -> bool:
    """Whether this would be a row, if its dates were boards."""
    return bool(DATE.search(text) and _row_pattern(columns).fullmatch(DATE.sub("1-2", text)))


def _boards(cell: str) -> tuple[int, int] | None:
    numbers = [int(each) for each in re.findall(r"\d+", cell)]
    a_run = numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return (numbers[0], numbers[-1]) if a_run or re.search("-|to", cell, re.IGNORECASE) else None


def _sit_out(text: str, columns: Columns) -> Cells | None:
    if columns.count("ns") > 1 or not (match := _NO_PLAY.fullmatch(text)):
        return None
    return Cells({columns[0]: int(match[1])} if columns[0] in AXES else {}, [])


def require_not_a_row(text: str, columns: Columns) -> None:
    """Among rows, a line that is mostly numbers is a mistyped row, and not prose to pass over."""
    words = re.findall(r"[^\W\d]{3,}", DATE.sub("", text))
    if len(re.findall(r"\d+", text)) >= 2 and not words:
        names = ", ".join(role.upper() if len(role) == 2 else role for role in columns)
        hint = "Mend that row."
        if DATE.search(text):
            hint = "A spreadsheet seems to have turned the boards into a date: type them again."
        raise InputError(f"{text!r:.80} should be a row of {names}. {hint}")
