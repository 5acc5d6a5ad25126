"""Read a Swiss's running totals, as people type or save them: an entrant and a score to a row."""

import re
from collections.abc import Iterator

from movesmith.formats.sheet import Row, Sheet, find_sheet, heading_key, plain_sheet, records
from movesmith.models.errors import InputError

# Where a sheet has several of these, the earliest in the list is used.
_TEAM_HEADINGS = (
    "team",
    "teamno",
    "teamnumber",
    "teamnr",
    "pair",
    "pairno",
    "pairnumber",
    "pairnr",
    "no",
    "nr",
    "number",
    "teamname",
    "pairname",
    "name",
    "names",
    "players",
)
_SCORE_HEADINGS = (
    "runningtotal",
    "total",
    "totalscore",
    "totalvps",
    "totalvp",
    "score",
    "scores",
    "vps",
    "vp",
    "percentage",
    "percent",
    "pct",
    "totalmps",
    "matchpoints",
    "mps",
    "mp",
    "points",
    "pts",
    "imps",
)
# For example "Team 3: 12.5", "Aces - 20 VPs" or "3 12".
_TEAM_AND_SCORE = re.compile(
    r"(.*?\S)(?:\s*[:=]\s*|\s+[-\u2013]\s+|\s+)(\S+(?:\s*(?:VPs?|MPs?|%))?)", re.IGNORECASE
)
# For example "3 12,5", whose comma divides no cells.
_WITH_DECIMAL_COMMA = re.compile(r"(team |pair )?\d+:?\s+\d+,\d+ ?%?", re.IGNORECASE)
# For example "Totals after round 2".
_TITLE = re.compile(r"\b(?:round|match|swiss|after)\b", re.IGNORECASE)


def read_totals(text: str) -> Iterator[tuple[str, str, str]]:
    """Return each row's place in the file, its team and its score, as they are written."""
    _, sheet = find_sheet(text, _is_header)
    return _totals_under_headings(sheet) if sheet else _totals_without_headings(text)


def _is_header(row: Row) -> bool:
    headings = set(map(heading_key, _spelt_out(row).cells))
    return not headings.isdisjoint(_TEAM_HEADINGS) and not headings.isdisjoint(_SCORE_HEADINGS)


def _spelt_out(header: Row) -> Row:
    """Return the headings with a word for a per cent sign that stands alone."""
    return Row(header.line, ["percent" if cell == "%" else cell for cell in header.cells])


def _totals_under_headings(sheet: Sheet) -> Iterator[tuple[str, str, str]]:
    sheet = [_spelt_out(row) if _is_header(row) else row for row in sheet]
    headings = set(map(heading_key, sheet[0].cells))
    team = next(each for each in _TEAM_HEADINGS if each in headings)
    score = next(each for each in _SCORE_HEADINGS if each in headings)
    for row, cells in records(sheet, {team: "team", score: "score"}, ()):
        yield f"line {row.line}", cells["team"], cells["score"]


def _totals_without_headings(text: str) -> Iterator[tuple[str, str, str]]:
    lines = text.splitlines()
    has_begun = False
    for row in plain_sheet(text):
        line = lines[row.line - 1] if row.line <= len(lines) else ""
        cells = [cell for cell in row.cells if cell]
        if len(cells) == 1 or _WITH_DECIMAL_COMMA.fullmatch(line.strip()):
            typed = _TEAM_AND_SCORE.fullmatch(line.strip(" \t,;"))
            if typed:
                cells = list(typed.groups())
        if len(cells) > 1 and _has_digit(cells[-1]) and not _TITLE.search(line):
            has_begun = True
        if not has_begun:
            continue  # It is a title, or headings in other words.
        if len(cells) == 3 and not _has_digit(cells[1]):
            del cells[1]  # It is the team's name.
        if len(cells) > 2:
            raise InputError(
                f"line {row.line} has {len(cells)} cells, so it is not known which is the total. "
                "Head the columns team (or pair) and score, and write a half as 12.5."
            )
        score = cells[1] if len(cells) == 2 else ""
        yield f"line {row.line}", cells[0], score


def _has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))
