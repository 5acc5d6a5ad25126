"""Works out what each column of an entrants sheet holds, from its heading and its cells."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from difflib import get_close_matches

from movesmith.formats.entry_cells import Cells, is_a_direction, is_blank, side_key, who_in
from movesmith.formats.sheet import Row, Sheet, heading_key
from movesmith.models.errors import InputError

_WHOSE = r"(?:(?:player|partner|member|p)[1-8ab]?)?"
_AVERAGE = "(?:average|avg|ave|mean|combined|current|pair|team|partnership|ebu)?"
# Alone above a list, these would be taken for an entrant.
_NAME_ABROAD = "naam|namen|noms?|nombres?|nom[ei]|navn|namn|nimi|[eé]quipes?|equipos?|mannschaft"
# Each pattern matches the headings of one role, as `heading_key` spells them.
_ROLES = {
    "name": "(your)?(pair|team|entrant|full|player|partnership)?s?names?(ofpair|ofteam|ofplayers)?"
    "|players|entrants?|partnerships?|competitors?|participants?|attendees?|members"
    f"|who(i?s(playing|coming))?|{_NAME_ABROAD}",
    "entry": "(pair|team)s?",  # which may hold names, numbers or sides
    "person": "(your)?(player|partner|member)(one|two|[1-8ab])?s?(name)?|nameof(your)?partner"
    "|(player)?name[1-8]|p[1-8]|(first|second|1st|2nd)player|north|south|east|west"
    "|(team)?captain(s?name)?",
    "forename": rf"{_WHOSE}(first(name)?|forename|givenname|christianname)s?[1-8]?",
    "surname": rf"{_WHOSE}(last(name)?|surname|familyname)s?[1-8]?",
    "line": "(ns|ew|northsouth|eastwest)(pair|names?)?",
    "number": "(team|pair|player|entry|start)?(n[or]|num|number|id)",
    "direction": "way|seat|dir(ection)?|nsew|line",
    "section": "sect(ion)?",
    "strength": f"{_AVERAGE}{_WHOSE}(strengths?|ngs(grade|rating)?|grad(e|ing)|rating|masterpoints"
    f"|mps?|ability){_AVERAGE}[1-8]?|average|percent(age)?",
    "stratum": "strat(um|a|ification)?|flight",
    "seed": "seed(ing|no|number)?",
    "rank": "rank(ing)?|handicap|hcp|hcap|position|level|class|standard",
    "side": "sides?(name)?|side(or)?(club|county)|(club|county)(or)?side",
    "club": "(home)?(club|county)(name)?|club(or)?county",
    "stationary": "(needs?|is|must(be)?)?(station[ae]ry|static|fixed|sitting|seated)"
    "(pair|seat|table)?|stat|sitter|(cannot|cant|unableto|doesnot)move|nonmov(er|ing)"
    "|(doyou)?(need|require).*station[ae]ry.*|wheelchair(user)?",
    "attending": "(playing|present|attending|coming|here|arrived|confirmed)(tonight|today)?",
}
NAME_ROLES = ("name", "entry", "person", "forename", "surname")
_MEASURES = ("strength", "stratum", "seed")  # of which the first that a sheet has is used
_SPELT_OUT = ("strength", "stationary", "stratum")  # long enough to be known when misspelt
# For example '(Y/N)' in 'Stationary (Y/N)'.
_REMARK = re.compile(r"[(\[].*|\by(es)?/no?\b", re.IGNORECASE)
# For example '1 = best' or 'lower is better'.
_LOW_IS_BEST = re.compile(r"(\b1|low\w*)[ =:]*(is )?(the )?(be[st]|strong|top|high)", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    """A column's role is a key of `_ROLES`, or is empty if the column is not used."""

    heading: str
    role: str
    cells: Cells

    @property
    def filled(self) -> list[str]:
        """These are the cells that are not blank."""
        return [cell for cell in self.cells.values() if not is_blank(cell)]

    def __str__(self) -> str:
        return f"{self.heading!r:.40}" if self.heading else "one with no heading"


def role_of(heading: str) -> str:
    """Return the role that a heading has by itself, or '' if it is not known."""
    if heading in ("#", "\u2116"):
        return "number"
    key = heading_key(_REMARK.sub("", heading[:100]))
    role = next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, key)), "")
    if role in ("strength", "rank") and _LOW_IS_BEST.search(heading):
        return "seed"
    return role


def columns_of(header: Row, body: Sheet, notes: list[str]) -> list[Column]:
    """Return the columns that hold anything, with the roles that their cells bear out."""
    columns = []
    for index, heading in enumerate(header.cells):
        cells = {row.line: row.cells[index] if index < len(row.cells) else "" for row in body}
        column = Column(heading, role_of(heading), cells)
        if column.filled:
            columns.append(column)
    has_names = any(each.role in ("", *NAME_ROLES) and not _has_numbers(each) for each in columns)
    return [replace(each, role=_role_by_cells(each, has_names, notes)) for each in columns]


def _has_numbers(column: Column) -> bool:
    return 2 * sum(bool(who_in(cell)) for cell in column.filled) > len(column.filled)


def _role_by_cells(column: Column, has_names: bool, notes: list[str]) -> str:
    role = column.role
    if role in ("entry", "person") and _has_numbers(column) and has_names:
        return "number"
    if role == "number" and not _has_numbers(column):  # It may hold membership numbers.
        return ""
    if role in ("side", "stationary", "line") and all(map(is_a_direction, column.filled)):
        if role == "stationary" and len(column.filled) < len(column.cells):
            return role
        notes.append(f"The column {column} was read as directions, since it holds NS and EW.")
        return "direction"
    if role == "direction" and not any(map(is_a_direction, column.filled)):
        return ""
    if not role and (like := get_close_matches(column.heading.lower(), _SPELT_OUT, 1, 0.8)):
        notes.append(f"The heading {column} was read as {like[0]}.")
        return like[0]
    return role


def with_doubts_settled(columns: list[Column], notes: list[str]) -> list[Column]:
    """Return the columns with one meaning each. A note says what was made of a doubtful one."""
    roles = [each.role for each in columns]
    if "line" in roles:
        raise InputError(
            f"the column {columns[roles.index('line')]} lists only one direction. "
            "Give each entrant a row, under the headings Name and Direction."
        )
    _require_different_headings(columns)
    measure = next((role for role in _MEASURES if role in roles), "")
    settled = []
    for column in columns:
        role = column.role
        if role == "entry" and _is_shared(column) and len(set(roles) & set(NAME_ROLES)) > 1:
            raise InputError(
                f"several rows have the same entry under {column}. If those are sides in a match, "
                "head the column Side. Otherwise give each team or pair one row."
            )
        if role == "club" and "side" not in roles and roles.count("club") == 1:
            role = _role_of_clubs(column, notes)
        elif role == "rank" and not measure:
            role = "noted"
            notes.append(
                f"The column {column} was not used, since it is not clear which end is better. "
                "Head it Strength if higher is better, or Seed if 1 is the best."
            )
        elif role in ("club", "rank") or (role in _MEASURES and role != measure):
            role = ""
        settled.append(replace(column, role=role))
    return settled


def _require_different_headings(columns: list[Column]) -> None:
    seen: dict[str, Column] = {}
    for column in columns:
        if column.role in ("name", "entry"):
            key = f"heading {heading_key(column.heading)}"
        elif column.role in ("side", "stationary", "direction", "section", "stratum", "seed"):
            key = column.role
        else:
            continue
        if (first := seen.setdefault(key, column)) is not column:
            raise InputError(
                f"the columns {first} and {column} are for the same thing. Keep one, with a row "
                "for each entrant. Partners may be headed Player 1 and Player 2."
            )


def _is_shared(column: Column) -> bool:
    return 3 * len(set(map(side_key, column.filled))) <= 2 * len(column.filled)


def _role_of_clubs(column: Column, notes: list[str]) -> str:
    """Take clubs as sides only if they could play a match, since they may be mere information."""
    sizes = Counter(map(side_key, column.filled)).values()
    is_even = len(sizes) > 1 and min(sizes) >= max(2, max(sizes) - 1)
    if is_even and len(column.filled) == len(column.cells):
        notes.append(
            f"The column {column} was read as sides, so nobody meets their own. "
            "If this is not a match between sides, head that column Notes."
        )
        return "side"
    notes.append(f"The column {column} was not used. For a match between sides, head it Side.")
    return "noted"
