"""What is provided for entrants who may come late: how much they upset, and the director's slip."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

LAST_ROUND_PROVIDED_FOR = 1  # anybody who comes later than this takes an ordinary re-plan


class Upset(IntEnum):
    """These are the things that late entrants may cost, from the least serious to the most."""

    LEAST = 0  # they fill an empty place, rove, or make an appendix table
    NO_EMPTY_PLACE = 1  # the field is odd, and yet they need a new table, which shares
    LOST_PLAY = 2  # they miss many rounds, or pairs sit out who might have played each other
    CROWDED_SETS = 3  # three tables must pass one set round
    LIMIT_GIVEN_UP = 4
    NEW_CARDS = 5  # no way was found that leaves the other cards as they are


class Route(NamedTuple):
    """A route says where one late pair or player sits, with a column for each round."""

    title: str
    rows: tuple[tuple[str, ...], ...]  # each starts with its heading


@dataclass(frozen=True, kw_only=True)
class Arrival:
    """An arrival says what to do if so many come when so many rounds have been played."""

    join: int
    played: int
    title: str
    steps: tuple[str, ...]  # in sentences
    routes: tuple[Route, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LateSlip:
    """A late slip has each arrival that an event provides for, and what applies to them all."""

    arrivals: tuple[Arrival, ...]
    notes: tuple[str, ...]
