"""Read rows of cells under column headings, as a spreadsheet saves them in CSV or as text."""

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
    """A Row is the cells on one line of a sheet, without the spaces round them."""

    line: int
    cells: list[str]


Sheet = list[Row]


def heading_key(cell: str) -> str:
    """Return a heading in the form that is compared: 'First board' becomes 'firstboard'."""
    return re.sub(r"[\W_]", "", cell).lower()


def find_sheet(text: str, is_header: Callable[[Row], bool]) -> tuple[str, Sheet]:
    """Return any title, and the rows from the headings on; or no rows if there are no headings.

    The rows are split by whichever delimiter shows the headings.
    """
    for delimiter in DELIMITERS:
        rows = _filled_rows(text, delimiter)
        try:
            top = list(islice(rows, LONGEST_TITLE))
            if any(len(row.cells) > 1 and is_header(row) for row in top):
                start = next(index for index, row in enumerate(top) if is_header(row))
                title = "\n".join(cell for row in top[:start] for cell in row.cells)
                return title, [*top[start:], *rows]
        except csv.Error:
            continue
    return "", []


def plain_sheet(text: str, delimiter: str = "") -> Sheet:
    """Return rows that may have no headings, split by this delimiter or the one that most have."""
    lines = text.splitlines()
    delimiter = delimiter or max("\t;,", key=lambda each: sum(each in line for line in lines))
    try:
        return list(_filled_rows(text, delimiter, strict=True))
    except csv.Error:  # A quotation mark was typed, and is part of the text.
        sheet = []
        for number, line in enumerate(lines, 1):
            cells = [cell.strip() for cell in line.split(delimiter)]
            if any(cells):
                sheet.append(Row(number, cells))
        return sheet


def _filled_rows(text: str, delimiter: str, *, strict: bool = False) -> Iterator[Row]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
    for cells in reader:
        row = Row(reader.line_num, [cell.strip() for cell in cells])
        if any(row.cells):
            yield row


def sheet_as_text(sheet: Sheet) -> str:
    """Return the sheet with tabs between its cells, and each row on the line of its number."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    last_line = 0
    for row in sheet:
        text.write("\n" * (row.line - last_line - 1))
        writer.writerow(row.cells)
        last_line = row.line
    return text.getvalue()


def records(
    sheet: Sheet, columns: Mapping[str, str], needed: Sequence[str]
) -> Iterator[tuple[Row, dict[str, str]]]:
    """Yield each row below the headings, with its cells by the names of their columns.

    `columns` gives the name for each known `heading_key`, and `needed` the names that must be
    there. Notes, rules drawn with dashes, and headings that come again are passed over.
    """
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
        if is_note and _is_mostly_numbers(filled[0]):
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
        cells = row.cells + [""] * (len(names) - len(row.cells))
        yield row, {name: cells[index] for name, index in positions.items()}


def _is_mostly_numbers(cell: str) -> bool:
    numbers = re.findall(r"\d+", cell)
    long_words = re.findall(r"[^\W\d]{4,}", cell)
    return len(numbers) > max(3, len(long_words) + 2)


def whole_number(name: str, text: str) -> int:
    """Return the number in a cell. A spreadsheet may show 3 as 3.0, or as '3 to keep it text."""
    if match := re.fullmatch(r"'?\+?(\d{1,9})(?:[.,]0{1,2})?", text):
        return int(match[1])
    shown = repr(text[:40]) if text else "empty"
    raise InputError(f"{name} must be a whole number, but is {shown}.")


def section_number(text: str) -> int:
    """Return the number of a section that may have a letter: section B is section 2."""
    if re.fullmatch("[A-Za-z]", text):
        return ord(text.upper()) - ord("A") + 1
    return whole_number("section", text)
