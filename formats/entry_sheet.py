"""Reads an entry list from a sheet of names, as a secretary keeps it.

Nothing doubtful is settled in silence: it is refused with its line, or the list has a note of it.
"""

import math
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from movesmith.formats import entry_lines, entry_remarks
from movesmith.formats.entry_columns import NAME_ROLES, role_of
from movesmith.formats.entry_rows import kind_headed, listed_in_columns, named_in_columns, width_of
from movesmith.formats.files import read_bytes
from movesmith.formats.sheet import LONGEST_TITLE, Row, Sheet, heading_key, plain_sheet
from movesmith.formats.sources.extract import read_list_as_seen
from movesmith.models.entry_list import EntryList, Listed, name_key
from movesmith.models.errors import InputError, place

MOST_ROWS = 1000
_LONGEST_LINE = 5000
_LONE_HEADING_WITHIN = 5  # rows from the top. Further down, 'Players' is some team's name.
_LONE_HEADINGS = ("player", "member", "captain", "teamcaptain")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
# For example a line whose last cell is a lone quotation mark, for 'the same again'.
_DITTO = re.compile(r'[,;\t] *" *(?:[,;\t]|$)')


def read_entry_list(path: Path, encoding: str | None = None) -> EntryList:
    """Return the entry list in a text file or a spreadsheet."""
    with place(str(path)):
        text, notes = read_list_as_seen(read_bytes(path), encoding)
        entries = entry_list_in(text, str(path))
    return replace(entries, notes=(*notes, *entries.notes))


def entry_list_in(text: str, source: str = "", *, is_typed: bool = False) -> EntryList:
    """Return the entry list in a sheet's text, which may have a title, headings and a total.

    A list that `is_typed` in a box grows a line at a time, so only some lines need have numbers.
    """
    notes: list[str] = []
    title, header, body = _parts_of(text)
    _require_no_dittos(text)
    whole = entry_lines.without_bullets(body)
    body = entry_lines.without_footer(whole, notes)
    footer = whole[len(body) :]
    if header is None:
        _require_divided_headings(body)
        body = entry_lines.without_title(body, notes)
    entry_lines.require_only_entrants(body)
    if header and width_of(header) > 1:
        rows, kind = listed_in_columns(header, body, notes)
    else:
        entry_lines.note_title(title, notes)
        if is_typed:
            rows, kind = entry_lines.listed_as_typed(body, notes), None
        else:
            rows, kind = entry_lines.listed_on_lines(body)
        rows = [row for row in rows if row.name]
        entry_remarks.require_no_remarks(rows, [])
        entry_lines.require_only_names(rows, is_headed=header is not None)
        kind = kind or kind_headed(header.cells if header else [])
    if not rows:
        raise InputError("it lists nobody. Give each pair, team or player a line.")
    _require_different_numbers(rows)
    _require_no_sum(rows)
    entry_remarks.require_no_key(footer, rows)
    entry_remarks.require_no_matches(rows)
    if kind != "teams":
        entry_remarks.require_no_subheadings(rows)
        entry_remarks.require_different_players(rows, notes)
    if kind != "teams" and all(entry_lines.pairs_in(row.name) > 1 for row in rows):
        kind = "teams"
        notes.append("Each row was taken for a team. For a pairs game, give each pair a row.")
    odd = [row for row in rows if not entry_lines.is_two_people(row.name)]
    if kind != "teams" and 5 * len(odd) <= len(rows):
        kind = "pairs"
        notes += [f"Line {e.line}, {e.name!r:.60}, was taken for a pair too." for e in odd]
    return EntryList(tuple(rows), kind=kind, source=source, notes=tuple(notes))


def names_being_typed(text: str, source: str) -> EntryList:
    """Return the list in a box that is read after every few keys, when a name may be half typed.

    Only a sheet with columns is refused. Of any other doubt there is just a note.
    """
    _, header, _ = _parts_of(text)
    try:
        return entry_list_in(text, source, is_typed=True)
    except InputError as doubt:
        if "\t" in text or (header and width_of(header) > 1):
            raise
        note = f"Every line was taken for an entrant, but check {doubt}"
    lines = [Row(n, [" ".join(each.split())]) for n, each in enumerate(text.splitlines(), 1)]
    rows = entry_lines.listed_as_typed([each for each in lines if each.cells[0]], [])
    rows = _told_apart([row for row in rows if row.name])
    return EntryList(tuple(rows), source=source, notes=(note,) if rows else ())


def _told_apart(rows: list[Listed]) -> list[Listed]:
    """Return the rows with a mark on any name that comes again, and with no number given twice."""
    names: set[str] = set()
    places: set[object] = set()
    different = []
    for row in rows:
        name, times = row.name, 1
        while name_key(name) in names:
            times += 1
            name = f"{row.name} ({times})"
        where = row.section, row.direction, row.number
        different.append(replace(row, name=name, number=None if where in places else row.number))
        names.add(name_key(name))
        places.add(where)
    return different


def named_rows_in(text: str, expected: int) -> list[Listed]:
    """Return only the names and numbers in a sheet, for a movement of `expected` entrants.

    These are labels, so a name may come twice or be blank, and other columns do not matter.
    """
    title, header, body = _parts_of(text)
    # A list with a line for everybody has no heading, even if its first team is 'Players'.
    whole = [*title, header, *body] if header else body
    is_for_everybody = len(whole) == expected and not entry_lines.has_numbered_lines(whole)
    if is_for_everybody and not (header and _is_surely_headings(header)):
        return entry_lines.listed_on_lines(whole, expected)[0]
    if len(body) != expected:
        body = entry_lines.without_footer(body, [])
    if header is None or width_of(header) == 1:
        return entry_lines.listed_on_lines(body, expected)[0]
    return named_in_columns(header, body)


def _parts_of(text: str) -> tuple[Sheet, Row | None, Sheet]:
    """Return the title, the headings and the rest, divided in the way that shows most headings."""
    text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    _require_small(text)
    sheets = [plain_sheet(text, delimiter) for delimiter in "\t;,|"]
    sheets.append(plain_sheet(re.sub(r" {2,}", "\t", text), "\t"))  # as typed in columns
    best, most, at = plain_sheet(text), 0, 0
    for sheet in [best, *sheets]:
        for index, row in enumerate(sheet[:LONGEST_TITLE]):
            score = _heading_score(row, index)
            # Of the title 'Pairs' and the heading 'Name' just below it, the second is the heading.
            if score > most or (score == most == 1 and sheet is best and index == at + 1):
                best, most, at = sheet, score, index
    rows = [Row(row.line, [" ".join(cell.split()) for cell in row.cells]) for row in best]
    if not most:
        return [], None, [row for row in rows if not _is_a_rule(row)]
    header = rows[at]
    body = [row for row in rows[at + 1 :] if not _is_a_rule(row) and row.cells != header.cells]
    return rows[:at], header, body


def _require_small(text: str) -> None:
    lines = [line for line in text.splitlines() if line.strip(" ,;\t")]
    if len(lines) > MOST_ROWS + 1:
        raise InputError(f"it has over {MOST_ROWS:,} rows. List only those who are playing.")
    if any(len(line.rstrip(" ,;\t")) > _LONGEST_LINE for line in lines):
        raise InputError(
            f"it has a line of over {_LONGEST_LINE:,} characters. Give each entrant a line."
        )


def _require_no_dittos(text: str) -> None:
    """Refuse a ditto mark, which would be read as opening a cell that swallows the next row."""
    for number, line in enumerate(text.splitlines(), 1):
        if line.count('"') % 2 and _DITTO.search(line):
            raise InputError(f"line {number}: a cell has only a ditto mark. Write it in full.")


def _require_divided_headings(rows: Sheet) -> None:
    """Refuse headings with single spaces between them, since names have spaces too."""
    for row in rows[:_LONE_HEADING_WITHIN]:
        roles = set(map(role_of, entry_lines.line_of(row).split()))
        if "" not in roles and roles & {"strength", "side", "stationary"} and len(roles) > 1:
            raise InputError(f"line {row.line}: put commas between the columns, on every line.")


def _require_different_numbers(rows: list[Listed]) -> None:
    seen: dict[object, Listed] = {}
    for row in rows:
        first = seen.setdefault((row.section, row.direction, row.number), row)
        if row.number is not None and first is not row:
            raise InputError(
                f"line {row.line}: line {first.line} has the number {row.number} too. Give each "
                "pair or team one row, with any direction or section in a column of its own."
            )


def _require_no_sum(rows: list[Listed]) -> None:
    """Refuse a last row that adds up the strengths, whatever it is called."""
    *others, last = [row.strength if isinstance(row.strength, float) else 0 for row in rows]
    if sum(each > 0 for each in others) > 3 and math.isclose(sum(others), last):
        raise InputError(
            f"line {rows[-1].line}: its strength is the sum of the others. If it is a total, "
            "remove it. If it is an entrant, move it up the list."
        )


def _is_a_rule(row: Row) -> bool:
    return bool(re.fullmatch(r"[-=_:+| ]{3,}|```\w*", "".join(row.cells)))


def _heading_score(row: Row, index: int) -> int:
    """Return how surely a row is the headings, or 0 if it is not."""
    roles = [role_of(cell) for cell in row.cells if cell]
    known = sum(map(bool, roles))
    if known > 1:
        # A pair called 'North, West' has no other kind of heading beside it.
        return 2 * known if index < _LONE_HEADING_WITHIN or len(set(roles)) > 1 else 0
    if not known or index >= _LONE_HEADING_WITHIN:
        return 0
    if len(roles) == 1:
        # Alone on a line, 'North' and 'Player 1' are names.
        is_plain = heading_key(entry_lines.line_of(row)) in _LONE_HEADINGS
        return int(is_plain or (roles[0] in NAME_ROLES and roles[0] != "person"))
    if any(re.search(r"\d\d|^\d", cell) for cell in row.cells):
        return 0
    return 2 if set(roles) & {"name", "entry", "strength", "side", "number"} or index == 0 else 0


def _is_surely_headings(row: Row) -> bool:
    roles = [role_of(cell) for cell in row.cells if cell]
    return len(roles) > 1 and ("name" in roles or sum(map(bool, roles)) > 1)
