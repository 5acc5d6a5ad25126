"""Rows of cells under column headings, as a spreadsheet saves them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from movesmith.models.errors import InputError
from movesmith.models.words import listed

DELIMITERS = ",;\t|"
LONGEST_TITLE = 60  # rows above the column headings


class Row(NamedTuple):
    line: int
    cells: list[str]


Sheet = list[Row]


def heading_key(cell: str) -> str:
    """'First board', 'first_board' and 'FirstBoard' are one heading."""
    return re.sub(r"[\W_]", "", cell).lower()


def find_sheet(text: str, is_header: Callable[[Row], bool]) -> tuple[str, Sheet]:
    """Any title, and the cells from the headings on, split by the delimiter that shows those."""
    for delimiter in DELIMITERS:
        filled = _filled_rows(text, delimiter)
        try:
            top = list(islice(filled, LONGEST_TITLE))
            if any(len(row.cells) > 1 and is_header(row) for row in top):
                start = next(index for index, row in enumerate(top) if is_header(row))
                title = "\n".join(cell for row in top[:start] for cell in row.cells)
                return title, [*top[start:], *filled]
        except csv.Error:
            continue
    return "", []


def plain_sheet(text: str) -> Sheet:
    """Rows that may have no headings, split by the delimiter that most of them have."""
    lines = text.splitlines()
    delimiter = max("\t;,", key=lambda each: sum(each in line for line in lines))
    try:
        return list(_filled_rows(text, delimiter, strict=True))
    except csv.Error:  # a quotation mark was typed, and is part of the text
        rows = (
            Row(n, [e.strip() for e in line.split(delimiter)]) for n, line in enumerate(lines, 1)
        )
        return [row for row in rows if any(row.cells)]


def _filled_rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[Row]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows = (Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    return (row for row in rows if any(row.cells))


def as_text(sheet: Sheet) -> str:
    """Tab-separated, with each row on the line of its number."""
    text = io.StringIO()
    writer, written = csv.writer(text, delimiter="\t", lineterminator="\n"), 0
    for row in sheet:
        text.write("\n" * (row.line - written - 1))
        writer.writerow(row.cells)
        written = row.line
    return text.getvalue()


def records(
    sheet: Sheet, columns: Mapping[str, str], needed: Sequence[str]
) -> Iterator[tuple[Row, dict[str, str]]]:
    """Each row after the first, by column name. `columns` gives the name for each known heading."""
    header, *body = sheet
    headings = list(map(heading_key, header.cells))
    names = list(map(columns.get, headings))
    positions = {name: index for index, name in enumerate(names) if name}
    if missing := [name for name in needed if name not in names]:
        raise InputError(
            f"line {header.line}: there is no column headed {listed(missing, 'or')}. "
            f"The headings must include {listed(needed)}."
        )
    if twice := [name for name, times in Counter(names).items() if name and times > 1]:
        raise InputError(f"line {header.line}: two columns are headed {twice[0]}. Remove one.")
    for row in body:
        filled = [cell for cell in row.cells if cell.strip("-: ")]
        is_note = len(filled) == 1 and not filled[0][0].isdigit()
        if is_note and len(re.findall(r"\d+", filled[0])) > max(
            3, len(re.findall(r"[^\W\d]{4,}", filled[0])) + 2
        ):
            raise InputError(
                f"line {row.line}: {filled[0]!r:.60} looks like a row, but is all in one cell. "
                "Divide it as the others are."
            )
        if not filled or is_note or list(map(heading_key, row.cells)) == headings:
            continue
        if any(row.cells[len(names) :]):
            raise InputError(
                f"line {row.line}: there are more cells than column headings. "
                "Look for a stray delimiter."
            )
        yield row, {name: "".join(row.cells[at : at + 1]) for name, at in positions.items()}


def whole_number(name: str, text: str) -> int:
    """A spreadsheet may show 3 as 3.0, or as '3 to keep it text."""
    if match := re.fullmatch(r"'?\+?(\d{1,9})(?:[.,]0{1,2})?", text):
        return int(match[1])
    raise InputError(
        f"{name} must be a whole number, but is {repr(text[:40]) if text else 'empty'}."
    )


def section_number(text: str) -> int:
    """Section B is section 2."""
    lettered = re.fullmatch("[A-Za-z]", text)
    return ord(text.upper()) - ord("A") + 1 if lettered else whole_number("section", text)
