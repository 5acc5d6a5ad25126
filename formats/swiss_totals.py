"""A Swiss's running totals, as people type or save them: a team and a score on each row."""

import re
from collections.abc import Iterator

from movesmith.formats.sheet import Row, find_sheet, heading_key, plain_sheet, records
from movesmith.models.errors import InputError

_TEAM = "team", "teamno", "teamnumber", "teamnr", "no", "nr", "number", "teamname", "name"
_SCORE = (
    "runningtotal",
    "total",
    "totalscore",
    "totalvps",
    "totalvp",
    "score",
    "scores",
    "vps",
    "vp",
    "points",
    "pts",
    "imps",
)
_TYPED = re.compile(r"(.*?\S)(?:\s*[:=]\s*|\s+[-\u2013]\s+|\s+)(\S+(?:\s*VPs?)?)", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:round|match|swiss|after)\b", re.IGNORECASE)


def _is_header(row: Row) -> bool:
    words = set(map(heading_key, row.cells))
    return not (words.isdisjoint(_TEAM) or words.isdisjoint(_SCORE))


def read_totals(text: str) -> Iterator[tuple[str, str, str]]:
    """Each row's place, team and score, as they are written."""
    if sheet := find_sheet(text, _is_header)[1]:
        words = set(map(heading_key, sheet[0].cells))
        team, score = (next(filter(words.__contains__, each)) for each in (_TEAM, _SCORE))
        for row, cells in records(sheet, {team: "team", score: "score"}, ()):
            yield f"line {row.line}", cells["team"], cells["score"]
        return
    lines, has_begun = text.splitlines(), False
    for row in plain_sheet(text):
        filled, line = [each for each in row.cells if each], "".join(lines[row.line - 1 : row.line])
        is_spaced = len(filled) == 1 or re.fullmatch(r"(?i)(team )?\d+:?\s+\d+,\d+", line.strip())
        if is_spaced and (typed := _TYPED.fullmatch(line.strip(" \t,;"))):
            filled = list(typed.groups())
        has_begun |= bool(filled[1:] and re.search(r"\d", filled[-1]) and not _TITLE.search(line))
        if not has_begun:
            continue  # a title, or headings in other words
        if len(filled) == 3 and not re.search(r"\d", filled[1]):
            del filled[1]  # the team's name
        if len(filled) > 2:
            raise InputError(
                f"line {row.line} has {len(filled)} cells, so it is not known which is the total. "
                "Head the columns team and score, and write a half as 12.5."
            )
        yield f"line {row.line}", filled[0], "".join(filled[1:])
