"""What a director asks for."""

import math
import os
import re
from dataclasses import dataclass, fields
from typing import Any, Literal

from movesmith.models.errors import InputError, require_whole
from movesmith.models.movement import HIGHEST_NUMBER, HIGHEST_ROUND, LONGEST_ROUND, Kind
from movesmith.models.words import span

FEWEST_TEAMS, MOST_TEAMS = 3, 60
FEWEST_PAIRS, MOST_PAIRS = 4, 120
MOST_COPIES = 30
MOST_SECTIONS = 10
USUAL_BOX = 36
USUAL_PACE = 7.5  # minutes a board
HALF_DAY, LONGEST_SESSION = 12 * 60, 16 * 60  # minutes
DISTANCES = ("share_within", "max_walk", "max_carry")

# The lowest value, the highest, and how many values may be listed.
_WHOLE_NUMBERS = {
    "rounds": (1, HIGHEST_ROUND, 0),
    "boards": (1, HIGHEST_NUMBER, 2),
    "boards_per_round": (1, LONGEST_ROUND, 2),
    "max_boards": (1, HIGHEST_NUMBER, 0),
    "copies": (1, MOST_COPIES, 0),
    "max_shares": (0, HIGHEST_NUMBER, 0),
    "break_after": (1, HIGHEST_ROUND, HIGHEST_ROUND),
    "sections": (1, MOST_SECTIONS, 0),
    "stationary": (0, HIGHEST_NUMBER, 0),
}


def _values(value: Any) -> tuple[Any, ...]:
    if value is None:
        return ()
    return tuple(value) if isinstance(value, list | tuple) else (value,)


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Limits on a movement, named as on the command line. None means "not given"."""

    rounds: int | None = None
    boards: int | tuple[int, int] | None = None  # that each pair plays: exactly, or (fewest, most)
    start: str | None = None  # "19:15"
    finish: str | None = None
    minutes_per_board: float | None = None
    boards_per_round: int | tuple[int, int] | None = None  # or (before, after) the one break
    max_boards: int | None = None
    copies: int | None = None
    max_shares: int | None = None
    break_after: int | tuple[int, ...] = ()
    fresh_boards: bool = False
    sections: int | None = None
    stationary: int | None = None
    spare_stationary: bool = False
    room: str | os.PathLike[str] | None = None  # a named layout, or a CSV file of table,x,y
    share_within: float | None = None
    max_walk: float | None = None
    max_carry: float | None = None

    def __post_init__(self) -> None:
        for name, (low, high, most_values) in _WHOLE_NUMBERS.items():
            value = getattr(self, name)
            values = _values(value) if most_values or value is None else (value,)
            for number in values:
                require_whole(flag(name), number, low, high)
            if len(values) > max(most_values, 1):
                raise InputError(f"{flag(name)} takes at most {most_values} numbers, not {value}.")
            if isinstance(value, list):
                object.__setattr__(self, name, values)
        for name in (*DISTANCES, "minutes_per_board"):
            value, low = getattr(self, name), 0 if name in DISTANCES else 1
            if value is not None and not (type(value) in (int, float) and low <= value < math.inf):
                raise InputError(f"{flag(name)} must be a number from {low} up, not {value!r:.40}.")
        if not isinstance(self.room, str | os.PathLike | None):
            raise InputError(f"--room must name a layout or a file, not {self.room!r:.40}.")
        _require_clock(self)
        _require_agreement(self)


@dataclass(frozen=True, kw_only=True)
class Request(Limits):
    """The turnout, the limits, and what the director prefers."""

    teams: int | None = None
    pairs: int | None = None
    movement: str | None = None
    winners: int | None = None
    prefer: Literal["simple", "fair"] = "simple"

    def __post_init__(self) -> None:
        if (self.teams is None) == (self.pairs is None):
            raise InputError("give the turnout with one of --teams and --pairs, as in --teams 12.")
        if self.pairs is None:
            require_whole("--teams", self.teams, FEWEST_TEAMS, MOST_TEAMS)
        else:
            require_whole("--pairs", self.pairs, FEWEST_PAIRS, MOST_PAIRS)
        super().__post_init__()
        if self.prefer not in ("simple", "fair"):
            raise InputError(f"--prefer must be simple or fair, not {self.prefer!r:.40}.")
        if self.winners is not None:
            if self.teams:
                raise InputError("--winners is for pairs only: leave it out for teams.")
            require_whole("--winners", self.winners, 1, 2)
        if self.fresh_boards and not breaks_of(self):
            raise InputError("--fresh-boards needs a break: add --break-after.")
        if self.room is None and (given := distances_of(self)):
            raise InputError(f"{flag(next(iter(given)))} needs a room: add --room.")
        sections, fewest = self.sections or 1, FEWEST_TEAMS if self.teams else FEWEST_PAIRS
        if turnout(self) < sections * fewest:
            raise InputError(
                f"--sections {sections} leaves a section with under {fewest} {kind_of(self)}: "
                "use fewer sections."
            )
        if sections > (self.copies or 1):
            raise InputError(
                f"each section needs its own copy of the boards: add --copies {sections}."
            )


def _require_clock(limits: Limits) -> None:
    if (limits.start is None) != (limits.finish is None):
        raise InputError("--start and --finish go together: give both.")
    if limits.start is None and limits.minutes_per_board is not None:
        raise InputError("--minutes-per-board needs a clock: add --start and --finish.")
    if limits.start is not None and limits.boards is not None:
        raise InputError("--start and --finish stand in place of --boards: give one or the other.")
    if limits.start is not None and not 0 < (boards_in_time(limits) or 0) <= HIGHEST_NUMBER:
        raise InputError(
            f"--finish {limits.finish} must leave time for a board after --start {limits.start}, "
            "and not be most of a day later. Use the 24-hour clock, or am and pm."
        )


def _require_agreement(limits: Limits) -> None:
    totals, breaks = _values(limits.boards), breaks_of(limits)
    if totals and totals[0] > totals[-1]:
        raise InputError(
            f"--boards {totals[0]}-{totals[1]} runs backwards: "
            f"put the smaller number first, as in --boards {totals[1]}-{totals[0]}."
        )
    if len(lengths_of(limits)) == 2 and len(breaks) != 1:
        raise InputError(
            f"{flags(limits)['boards_per_round']} gives the lengths before and after a break: "
            "name exactly one break with --break-after."
        )
    if limits.rounds and breaks and breaks[-1] >= limits.rounds:
        raise InputError(
            f"--break-after {breaks[-1]} leaves no round to play after the break: "
            f"choose a round before {limits.rounds}, the last."
        )
    if limits.spare_stationary and not limits.stationary:
        raise InputError("--spare-stationary needs to know how many: add --stationary.")


def turnout(request: Request) -> int:
    return request.teams or request.pairs or 0


def kind_of(request: Request) -> Kind:
    return "teams" if request.teams else "pairs"


def box_of(limits: Limits) -> int:
    return limits.max_boards or USUAL_BOX


def totals_of(limits: Limits) -> range | None:
    """How many boards each pair may play."""
    totals = _values(limits.boards)
    return range(totals[0], totals[-1] + 1) if totals else None


def boards_in_time(limits: Limits) -> int | None:
    """The most boards that fit between the start and the finish, which may be after midnight."""
    if limits.start is None:
        return None
    start, finish = minute_of("--start", limits.start), minute_of("--finish", limits.finish)
    minutes = (finish - start) % (2 * HALF_DAY)
    pace = limits.minutes_per_board or USUAL_PACE
    # From 11:00 to 2:30 is an afternoon on the 12-hour clock, not most of a day and night.
    longest = HALF_DAY if finish < start else LONGEST_SESSION
    return int(minutes / pace + 1e-9) if minutes <= longest else 0


def minute_of(what: str, time: object) -> int:
    """Of the day, from '19:15' or '7.15pm'."""
    text = str(time).lower()
    if match := re.fullmatch(r"([01]?\d|2[0-3])[:.]([0-5]\d)", text):
        return int(match[1]) * 60 + int(match[2])
    if match := re.fullmatch(r"(0?[1-9]|1[0-2])(?:[:.]([0-5]\d))? ?([ap])\.?m\.?", text):
        return int(match[1]) % 12 * 60 + int(match[2] or 0) + HALF_DAY * (match[3] == "p")
    raise InputError(f"{what} must be a time such as 19:15 or 7:15pm, not {time!r:.40}.")


def lengths_of(limits: Limits) -> tuple[int, ...]:
    """No round length, one, or two different ones."""
    return tuple(dict.fromkeys(_values(limits.boards_per_round)))


def breaks_of(limits: Limits) -> tuple[int, ...]:
    return tuple(sorted(set(_values(limits.break_after))))


def distances_of(limits: Limits) -> dict[str, float]:
    return {name: getattr(limits, name) for name in DISTANCES if getattr(limits, name) is not None}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def flags(limits: Limits) -> dict[str, str]:
    """Each limit that is given, as it is typed: {"rounds": "--rounds 11"}."""
    typed = {}
    for field in sorted(fields(limits), key=lambda each: hasattr(Limits, each.name)):
        value = getattr(limits, field.name)
        if value is True:
            typed[field.name] = flag(field.name)
        elif value is not False and value != field.default and (values := _values(value)):
            text = ",".join(f"{each:.10g}" if type(each) is float else str(each) for each in values)
            text = span(values[0], values[-1]) if field.name == "boards" else text
            # Double quotes are the ones that every shell takes.
            text = text if re.fullmatch(r"[\w.,:/-]+", text) else f'"{text}"'
            typed[field.name] = f"{flag(field.name)} {text}"
    return typed
