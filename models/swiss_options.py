"""A Swiss's options, and its running totals held against its teams."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from movesmith.models.errors import InputError, place
from movesmith.models.movement import HIGHEST_ROUND, LONGEST_ROUND, Movement, OddTeam
from movesmith.models.options import Choice, Option, Whole, require_options
from movesmith.models.words import numbered

MOST_TEAMS, USUAL_MATCH = 200, 7
SWISS = "The Swiss"


@dataclass(frozen=True, kw_only=True)
class SwissOptions:
    """All but the teams may be changed at any draw. None means "as before"."""

    # fmt: off
    teams: int | None = Option(
        Whole("N", 2, MOST_TEAMS), SWISS, "Number of teams", "Start a Swiss for so many teams."
    ).field()
    boards_per_round: int | None = Option(
        Whole("K", high=LONGEST_ROUND), SWISS, "Boards a round", "Boards in a match.",
        usual=USUAL_MATCH,
    ).field()
    rounds: int | None = Option(
        Whole("R", high=HIGHEST_ROUND), SWISS, "Rounds",
        "The rounds planned; the last draw need leave no other.", "If you know",
    ).field()
    odd_team: OddTeam | None = Option(
        Choice({None: "As usual: a bye", "bye": "A bye", "triangle": "A triangle"}), SWISS,
        "With an odd team", "What to do with an odd number of teams.", usual="bye",
    ).field()
    copies: int | None = Option(
        Whole("C"), SWISS, "Copies of the boards", "Copies of each round's boards.",
        usual="one for each match",
    ).field()
    max_boards: int | None = Option(
        Whole("M"), SWISS, "Boards in the box",
        "When these run out they are dealt again, as a new session.", "To deal them again",
    ).field()
    # fmt: on

    def __post_init__(self) -> None:
        require_options(self)


def team_meant(event: Movement, typed: object) -> int:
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
            if (team := team_meant(event, typed)) in seen:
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
