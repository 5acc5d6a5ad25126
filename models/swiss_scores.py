"""A Swiss's running totals, as people type them, held against the event's teams."""

import math
import re
from collections.abc import Collection, Iterable

from movesmith.models.errors import InputError, place
from movesmith.models.movement import Movement
from movesmith.models.words import numbered


def find_team(event: Movement, typed: object) -> int:
    """By its number, or its name."""
    text = " ".join(str(typed).split())
    numbered_as = re.fullmatch(r"(?i)'?(?:team ?|t|#)?(\d{1,6})(?:[.,]0*)?", text)
    teams = [each.number for each in event.entrants]
    if numbered_as and int(numbered_as[1]) in teams:
        return int(numbered_as[1])
    named = [
        each.number for each in event.entrants if text and each.name.casefold() == text.casefold()
    ]
    if len(named) != 1:
        what = "several teams have the name" if named else "there is no team"
        raise InputError(f"{what} {text!r:.40}. Use the numbers of {numbered('team', teams)}.")
    return named[0]


def totals_of_teams(
    event: Movement, rows: Iterable[tuple[str, object, object]], playing: Collection[int]
) -> dict[int, float]:
    """Each row has its place, a team and a score. A team that has withdrawn may be left out."""
    totals: dict[int, float] = {}
    seen: dict[int, str] = {}
    for where, typed, score in rows:
        with place(where):
            if (team := find_team(event, typed)) in seen:
                raise InputError(f"team {team} is given again, after {seen[team]}. Keep one.")
            seen[team] = where
            if team in playing:
                totals[team] = _score(team, score)
    if missing := set(playing) - totals.keys():
        raise InputError(
            f"there is no score for {numbered('team', missing)}. Give every team's running total, "
            "or withdraw a team that has gone."
        )
    return totals


def _score(team: int, score: object) -> float:
    if type(score) in (int, float) and math.isfinite(number := float(score)):  # type: ignore[arg-type]
        return number
    text = re.sub(r"(?i)^'|\s*(?:vps?|imps?)$", "", str(score).strip()).replace(
        "\N{MINUS SIGN}", "-"
    )
    text = re.sub(r"(?:\s*\N{VULGAR FRACTION ONE HALF}|\s+1/2)$", ".5", text)
    if not re.fullmatch(r"[-+]?(?:\d{1,9}(?:\.\d*|,\d\d?)?|\.\d+)(?:[eE][-+]?\d\d?)?", text):
        typed = f"{text!r:.40}" if text else "empty"
        raise InputError(f"team {team}'s score must be a number such as 12.5, but is {typed}.")
    return float(text.replace(",", "."))
