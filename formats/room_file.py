"""A room: a named layout, or a sheet of table,x,y."""

import re
from functools import cache
from os.path import isfile
from pathlib import Path

from movesmith.formats.files import read_bytes
from movesmith.models.errors import InputError, place
from movesmith.models.limits import LAYOUTS, Limits
from movesmith.models.messages import say
from movesmith.models.room import Locate, Point, named_layout
from movesmith.models.words import numbered

COLUMNS = ("table", "x", "y")


def locator(limits: Limits) -> Locate | None:
    """A larger room's other tables are not used."""
    room = limits.room or ""

    @cache
    def locate(tables: int) -> list[Point]:
        if isinstance(room, str) and (points := named_layout(room, tables)):
            return points
        if isinstance(room, str) and not Path(room).suffix and not isfile(room):  # noqa: PTH113
            raise InputError(say("{room} must be {}, or a CSV file, not {!r:.40}.", LAYOUTS, room))
        with place(room):
            known = _tables_in(read_bytes(Path(room)))
        if missing := set(range(1, tables + 1)) - known.keys():
            template = "{}: tables 1-{} are needed, and it lacks {}. Add a row for each."
            raise InputError(say(template, room, tables, numbered("table", missing)))
        return [known[table] for table in range(1, tables + 1)]

    return None if limits.room is None else locate


def read_room(content: bytes) -> list[Point]:
    """Every table of a sheet, from table 1 on."""
    known = _tables_in(content)
    if missing := set(range(1, max(known, default=1) + 1)) - known.keys():
        raise InputError(f"it lacks {numbered('table', missing)}. Add a row for each.")
    return [known[table] for table in sorted(known)]


def _tables_in(content: bytes) -> dict[int, Point]:
    from movesmith.formats.sheet import Row, find_sheet, heading_key, records, whole_number
    from movesmith.formats.sources.extract import read_sheet_text

    def is_header(row: Row) -> bool:
        return len(set(COLUMNS).intersection(map(heading_key, row.cells))) >= 2

    _, sheet = find_sheet(read_sheet_text(content), is_header)
    if not sheet:
        raise InputError("a room needs the headings table,x,y, then a row for each table.")
    points: dict[int, Point] = {}
    for row, cells in records(sheet, {name: name for name in COLUMNS}, COLUMNS):
        with place(f"line {row.line}"):
            table = whole_number("table", cells["table"])
            point = _number("x", cells["x"]), _number("y", cells["y"])
            if table in points:
                raise InputError(f"table {table} is listed twice. Remove one.")
            if twin := next((other for other, at in points.items() if at == point), None):
                raise InputError(f"table {table} stands on top of table {twin}. Move one.")
            points[table] = point
    return points


def _number(name: str, text: str) -> float:
    plain = text.replace("\N{MINUS SIGN}", "-").replace(",", ".")
    if not re.fullmatch(r"[-+]?(\d{1,6}\.?\d*|\.\d+)([eE]-\d{1,3}|[eE]\+?0?\d)?", plain):
        raise InputError(f"{name} must be a number such as 2.5, not {text[:40]!r}.")
    return float(plain)
