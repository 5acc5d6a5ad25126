"""Reads an entry list from a sheet of names, as a secretary keeps it.

Nothing doubtful is settled in silence: it is refused with its line, or the list has a note of it.
"""

import math
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from movesmith.formats import entry_cells, entry_lines, entry_remarks
from movesmith.formats.entry_columns import (
    NAME_ROLES,
    Column,
    columns_of,
    role_of,
    with_doubts_settled,
)
from movesmith.formats.files import read_bytes
from movesmith.formats.sheet import LONGEST_TITLE, Row, Sheet, heading_key, plain_sheet
from movesmith.formats.sources.extract import read_list_as_seen
from movesmith.models.entry_list import EntryList, Listed, name_key
from movesmith.models.errors import InputError, place
from movesmith.models.shape import Kind
from movesmith.models.words import listed

MOST_ROWS = 1000
_LONGEST_LINE = 5000
_LONE_HEADING_WITHIN = 5  # rows from the top. Further down, 'Players' is some team's name.
_LONE_HEADINGS = ("player", "member", "captain", "teamcaptain")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
# For example a line whose last cell is a lone quotation mark, for 'the same again'.
_DITTO = re.compile(r'[,;\t] *" *(?:[,;\t]|$)')
# For example the end of 'Aces;4' or of 'Aces 54.5', but not of 'Ashby 12'.
_UNDIVIDED = re.compile(r"[,;] *(\d[^,;]*|[^,;]{3,})$| (\d+[.,]\d+%?|yes)$")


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
    body = entry_lines.without_footer(entry_lines.without_bullets(body), notes)
    if header is None:
        _require_divided_headings(body)
        body = entry_lines.without_title(body, notes)
    entry_lines.require_only_entrants(body)
    if header and _width(header) > 1:
        rows, kind = _listed_in_columns(header, body, notes)
    else:
        entry_lines.note_title(title, notes)
        if is_typed:
            rows, kind = entry_lines.listed_as_typed(body, notes), None
        else:
            rows, kind = entry_lines.listed_on_lines(body)
        rows = [row for row in rows if row.name]
        entry_remarks.require_no_remarks(rows, [])
        entry_lines.require_only_names(rows, is_headed=header is not None)
        kind = kind or _kind_headed(header.cells if header else [])
    if not rows:
        raise InputError("it lists nobody. Give each pair, team or player a line.")
    _require_different_numbers(rows)
    _require_no_sum(rows)
    entry_remarks.require_no_matches(rows)
    if kind != "teams":
        entry_remarks.require_no_subheadings(rows)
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
        if "\t" in text or (header and _width(header) > 1):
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
    if header is None or _width(header) == 1:
        return entry_lines.listed_on_lines(body, expected)[0]
    columns = columns_of(header, body, [])
    names = _with_roles(columns, *NAME_ROLES) or _with_roles(columns, "")
    rows = [Listed(name=", ".join(_people(names, row.line)), line=row.line) for row in body]
    return [_with_place(row, columns) for row in rows]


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


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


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


def _with_roles(columns: list[Column], *roles: str) -> list[Column]:
    return [each for each in columns if each.role in roles]


def _listed_in_columns(
    header: Row, body: Sheet, notes: list[str]
) -> tuple[list[Listed], Kind | None]:
    """Return the entrants below a row of headings, and the kind that those headings show."""
    _require_no_wider(header, body)
    body = [row for row in body if not _is_spare(row, header)]
    if not body:
        return [], None
    with place(f"line {header.line}"):
        columns = with_doubts_settled(columns_of(header, body, notes), notes)
        names = _columns_of_names(columns, notes)
    used = [*names, *_with_roles(columns, "number")[:1]]
    others = _with_roles(columns, "", "number", "attending", *NAME_ROLES)
    if unused := [str(each) for each in others if each not in used]:
        subject = "This column was" if len(unused) == 1 else "These columns were"
        notes.append(
            f"{subject} not used: {listed(unused)}. "
            "The headings that count are Name, Strength, Side and Stationary."
        )
    strengths = _strengths(columns, notes)
    sides = [entry_cells.sides_in(each.cells) for each in _with_roles(columns, "side")]
    ticks = _with_roles(columns, "stationary")
    rows = []
    for line, _ in body:
        with place(f"line {line}"):
            if not (people := _people(names, line)):
                raise InputError("this row has no name. Give it one, or remove the row.")
            row = Listed(
                name=(" & " if len(people) == 2 else ", ").join(people),
                strength=strengths.get(line),
                side=sides[0].get(line, "") if sides else "",
                stationary=any(entry_cells.is_ticked(each.cells[line]) for each in ticks),
                line=line,
            )
        rows.append(_with_place(row, columns))
    entry_remarks.require_no_remarks(rows, columns)
    entry_remarks.require_all_attending(rows, columns)
    if strengths and (unrated := [f"{e.name!r:.60}" for e in rows if e.strength is None]):
        notes.append(f"No strength is given for {listed(unrated)}, so average is assumed.")
    return rows, _kind_of_columns(columns, body)


def _require_no_wider(header: Row, body: Sheet) -> None:
    """Refuse a row that has too many cells, or that has several values in its only one."""
    width = max(index for index, cell in enumerate(header.cells, 1) if cell)
    for row in body:
        undivided = _width(row) == 1 and _UNDIVIDED.search(entry_lines.line_of(row))
        if undivided and entry_cells.is_a_value(undivided[1] or undivided[2]):
            raise InputError(
                f"line {row.line}: {entry_lines.line_of(row)!r:.60} is all in one cell. "
                "Divide it as the headings are."
            )
        if extra := [cell for cell in row.cells[width:] if cell]:
            raise InputError(
                f"line {row.line}: there are more cells than headings, and {extra[0]!r:.40} is "
                "under none. Give its column a heading, or put quotation marks round any name or "
                "number that has a comma."
            )


def _is_spare(row: Row, header: Row) -> bool:
    """Say whether a row was made ready and never used, with just a number or an unticked box."""
    for heading, cell in zip(header.cells, row.cells, strict=False):
        role = role_of(heading)
        is_its_number = (role in ("number", "entry") or not heading) and cell.isdigit()
        if not (is_its_number or entry_cells.is_unticked(cell)) or (cell and role == "name"):
            return False
    return True


def _columns_of_names(columns: list[Column], notes: list[str]) -> list[Column]:
    """Return the one column that names the entrants, or else those that name their players."""
    whole = _with_roles(columns, "name", "entry")
    people = _with_roles(columns, "person", "forename", "surname")
    teams = [each for each in whole if "team" in each.heading.lower()]
    if whole and not teams and _is_first_of_the_people(whole[0], people):
        return [each for each in columns if each is whole[0] or each in people]
    if whole or people:
        return (teams or whole)[:1] or people
    unknown = [
        e for e in _with_roles(columns, "") if not any(map(entry_cells.is_a_value, e.filled))
    ]
    if len(unknown) != 1:
        raise InputError("no column of names was found. Head it Name.")
    notes.append(f"No column is headed Name, so the names were taken from {unknown[0]}.")
    return unknown


def _is_first_of_the_people(column: Column, people: list[Column]) -> bool:
    """Say whether 'Name' holds only a part, as it may beside 'Partner' or 'Surname'."""
    is_plain = heading_key(column.heading) in ("name", "yourname", "playername", "fullname")
    return is_plain and len(people) == 1 and "captain" not in people[0].heading.lower()


def _people(columns: list[Column], line: int) -> list[str]:
    """Return the names in these columns, with each forename put before its surname."""
    people = []
    rest = list(columns)
    while rest:
        parts = [rest.pop(0)]
        if rest and {parts[0].role, rest[0].role} in ({"forename", "surname"}, {"name", "surname"}):
            parts = sorted([*parts, rest.pop(0)], key=lambda each: each.role == "surname")
        cells = [each.cells[line] for each in parts]
        people.append(" ".join(cell for cell in cells if not entry_cells.is_blank(cell)))
    return [each for each in people if each]


def _with_place(row: Listed, columns: list[Column]) -> Listed:
    """Return the row with any section, direction and number that the sheet gives it."""
    cells = {each.role: each.cells[row.line] for each in reversed(columns)}
    with place(f"line {row.line}"):
        row = replace(
            row,
            section=entry_cells.section_in(cells.get("section", "")),
            direction=entry_cells.direction_in(cells.get("direction", "")),
        )
        if entry_cells.is_blank(number := cells.get("number", "")):
            return row
        if not (who := entry_cells.who_in(number)):
            raise InputError(f"its number must be such as 3 or NS 3, but is {number!r:.40}.")
    return entry_lines.with_number(row, who)


def _strengths(columns: list[Column], notes: list[str]) -> dict[int, float | str]:
    """Return the strengths by line, of which higher is better, whichever way the sheet has them."""
    measures = _with_roles(columns, "strength", "stratum", "seed")
    if not measures:
        return {}
    if len({re.sub(r"\d", "", heading_key(each.heading)) for each in measures}) > 1:
        column = next((e for e in measures if heading_key(e.heading) == "strength"), measures[0])
        notes.append(f"Of {listed(list(map(str, measures)))}, only {column} was used for strength.")
        measures = [column]
    if len(measures) > 1:
        notes.append(f"Strength is the average of {listed(list(map(str, measures)))}.")
        return _averages(measures)
    column = measures[0]
    values = entry_cells.strengths_in(column.cells)
    numbers = {line: each for line, each in values.items() if not isinstance(each, str)}
    if column.role == "strength" or not numbers:
        return values
    if column.role == "stratum" or len(numbers) < len(values):
        raise InputError(
            f"line {min(numbers)}: it is not clear how {column.cells[min(numbers)]} ranks under "
            f"{column}. Give letters, of which A is best, or head the column Strength if higher "
            "is better."
        )
    notes.append(
        f"Under {column}, the lowest number was taken as strongest, and a blank as weakest."
    )
    unseeded = max(numbers.values()) + 1
    return {line: unseeded - numbers.get(line, unseeded) for line in column.cells}


def _averages(columns: list[Column]) -> dict[int, float | str]:
    """Return the mean of the players' own strengths on each line."""
    by_line: dict[int, list[float]] = {}
    for column in columns:
        for line, value in entry_cells.strengths_in(column.cells).items():
            if isinstance(value, str):
                raise InputError(
                    f"line {line}: letters have no average. Give each row one stratum."
                )
            by_line.setdefault(line, []).append(value)
    return {line: round(sum(each) / len(each), 6) for line, each in by_line.items()}


def _kind_headed(headings: list[str]) -> Kind | None:
    words = re.sub("[eé]quip|mannschaft", "team", " ".join(headings).lower())
    if ("team" in words) == ("pair" in words or "partnership" in words):
        return None
    return "teams" if "team" in words else "pairs"


def _kind_of_columns(columns: list[Column], body: Sheet) -> Kind | None:
    if kind := _kind_headed([e.heading for e in _with_roles(columns, "name", "entry", "number")]):
        return kind
    people = max(len(_people(_columns_of_names(columns, []), row.line)) for row in body)
    if people > 3 or any("captain" in each.heading.lower() for each in columns):
        return "teams"
    return "pairs" if people == 2 else None
