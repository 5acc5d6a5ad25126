"""Hold a Swiss's running totals, as people type them, against the event's teams or pairs."""

import math
import re
from collections.abc import Collection, Iterable

from movesmith.models.entry_list import name_key
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Movement
from movesmith.models.words import numbered

# "3", "Team 3", "T3", "Pair 3" or "#3"; and from a spreadsheet, "'3" or "3.0".
TEAM_NUMBER = r"(?i)'?(?:team ?|pair ?|t|p|#)?(\d{1,6})(?:[.,]0*)?"
AROUND_A_SCORE = r"(?i)^'|\s*(?:vps?|imps?|mps?|%)$"  # all but the number in "'20 VPs" or "55%"
HALF = r"(?:\s*\N{VULGAR FRACTION ONE HALF}|\s+1/2)$"  # the end of "12 1/2"
# "-7", "12.5", "12,5", ".5" or "1.25E+01"; but not "1,000".
SCORE = r"[-+]?(?:\d{1,9}(?:\.\d*|,\d\d?)?|\.\d+)(?:[eE][-+]?\d\d?)?"


def find_team(event: Movement, typed: object) -> int:
    """Return the number of the team that was typed, by its number or by its name."""
    text = " ".join(str(typed).split())
    teams = [each.number for each in event.entrants]
    by_number = re.fullmatch(TEAM_NUMBER, text)
    if by_number and int(by_number[1]) in teams:
        return int(by_number[1])
    named = [e.number for e in event.entrants if text and name_key(e.name) == name_key(text)]
    if len(named) != 1:
        noun = event.shape.entrant
        what = f"several {noun}s have the name" if named else f"there is no {noun}"
        raise InputError(f"{what} {text!r:.40}. Use the numbers of {numbered(noun, teams)}.")
    return named[0]


def totals_of_teams(
    event: Movement,
    rows: Iterable[tuple[str, object, object]],
    playing: Collection[int],
    late: Collection[int] = (),
) -> dict[int, float]:
    """Return the total of each team or pair that is still playing.

    Each row has its place in the file, an entrant and a score. One that has withdrawn may be left
    out, and so may one that is `late` and has not yet played.
    """
    noun = event.shape.entrant
    totals: dict[int, float] = {}
    seen: dict[int, str] = {}
    for where, typed, score in rows:
        with place(where):
            team = find_team(event, typed)
            if team in seen:
                raise InputError(f"{noun} {team} is given again, after {seen[team]}. Keep one.")
            seen[team] = where
            if team in playing and not (team in late and score in ("", None)):
                totals[team] = parse_score(f"{noun} {team}", score)
    if missing := set(playing).difference(totals, late):
        raise InputError(
            f"there is no score for {numbered(noun, missing)}. Give every {noun}'s running total, "
            f"or withdraw a {noun} that has gone."
        )
    return totals


def parse_score(who: str, score: object) -> float:
    """Return the number that was typed for somebody, such as 12.5 for "12,5 VPs"."""
    if isinstance(score, int | float) and not isinstance(score, bool) and math.isfinite(score):
        return float(score)
    text = re.sub(AROUND_A_SCORE, "", str(score).strip()).replace("\N{MINUS SIGN}", "-")
    text = re.sub(HALF, ".5", text)
    if not re.fullmatch(SCORE, text):
        typed = f"{text!r:.40}" if text else "empty"
        raise InputError(f"{who}'s score must be a number such as 12.5, but is {typed}.")
    return float(text.replace(",", "."))
