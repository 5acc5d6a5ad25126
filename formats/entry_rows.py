"""Reads the entrants in a sheet that has a row of headings, with a column for each fact."""

import re
from dataclasses import replace

from movesmith.formats import entry_cells, entry_lines, entry_remarks
from movesmith.formats.entry_columns import (
    NAME_ROLES,
    Column,
    columns_of,
    role_of,
    with_doubts_settled,
)
from movesmith.formats.sheet import Row, Sheet, heading_key
from movesmith.models.entry_list import Listed
from movesmith.models.errors import InputError, place
from movesmith.models.shape import Kind
from movesmith.models.words import listed

# For example the end of 'Aces;4' or of 'Aces 54.5', but not of 'Ashby 12'.
_UNDIVIDED = re.compile(r"[,;] *(\d[^,;]*|[^,;]{3,})$| (\d+[.,]\d+%?|yes)$")


def width_of(row: Row) -> int:
    """Return how many of a row's cells are filled."""
    return sum(map(bool, row.cells))


def named_in_columns(header: Row, body: Sheet) -> list[Listed]:
    """Return only the name and the place in each row, whatever the other columns hold."""
    columns = columns_of(header, body, [])
    names = _with_roles(columns, *NAME_ROLES) or _with_roles(columns, "")
    rows = [Listed(name=", ".join(_people(names, row.line)), line=row.line) for row in body]
    return [_with_place(row, columns) for row in rows]


def _with_roles(columns: list[Column], *roles: str) -> list[Column]:
    return [each for each in columns if each.role in roles]


def listed_in_columns(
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
        undivided = width_of(row) == 1 and _UNDIVIDED.search(entry_lines.line_of(row))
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
    values = _strengths_under(column)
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


def _strengths_under(column: Column) -> dict[int, float | str]:
    if "ngs" in re.findall("[a-z]+", column.heading.lower()):
        return entry_cells.grades_in(column.cells)
    return entry_cells.strengths_in(column.cells)


def _averages(columns: list[Column]) -> dict[int, float | str]:
    """Return the mean of the players' own strengths on each line."""
    by_line: dict[int, list[float]] = {}
    for column in columns:
        for line, value in _strengths_under(column).items():
            if isinstance(value, str):
                raise InputError(
                    f"line {line}: letters have no average. Give each row one stratum."
                )
            by_line.setdefault(line, []).append(value)
    return {line: round(sum(each) / len(each), 6) for line, each in by_line.items()}


def kind_headed(headings: list[str]) -> Kind | None:
    """Return whether these headings speak of teams or of pairs, if they speak of only one."""
    words = re.sub("[eé]quip|mannschaft", "team", " ".join(headings).lower())
    if ("team" in words) == ("pair" in words or "partnership" in words):
        return None
    return "teams" if "team" in words else "pairs"


def _kind_of_columns(columns: list[Column], body: Sheet) -> Kind | None:
    if kind := kind_headed([e.heading for e in _with_roles(columns, "name", "entry", "number")]):
        return kind
    people = max(len(_people(_columns_of_names(columns, []), row.line)) for row in body)
    if people > 3 or any("captain" in each.heading.lower() for each in columns):
        return "teams"
    return "pairs" if people == 2 else None
