"""The event: what is played, by whom, and within which limits.

An event is built once, from a request or from a file, and is stored on the movement. Whatever
happens to the movement later, such as a re-plan or a pack, asks the event what was intended.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypedDict

from movesmith.models.clock import Clock
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, require_whole
from movesmith.models.limits import NO_LIMITS, Limits
from movesmith.models.maximums import MOST_MEETINGS
from movesmith.models.shape import KINDS, Kind, Shape, shape_for, shape_of
from movesmith.models.words import listed

OddTeam = Literal["bye", "triangle"]


@dataclass(frozen=True, kw_only=True)
class Swiss:
    """These are the things that a Swiss must remember from one draw to the next."""

    boards_per_round: int
    odd_team: OddTeam = "bye"
    rounds: int | None = None  # that are planned
    copies: int | None = None  # if not the usual number
    max_boards: int | None = None  # after which the boards are dealt again
    withdrawn: tuple[tuple[int, int], ...] = ()  # each entrant, with its last round
    totals: tuple[tuple[int, float], ...] = ()  # by entrant, from which the last round was drawn
    joined: tuple[tuple[int, int], ...] = ()  # each late entrant, with its first round
    # Each entrant whose side or need to stay has changed, with the round from which that holds.
    changed: tuple[tuple[int, int], ...] = ()
    # The page saves these, so that it can carry on elsewhere. A new draw clears them.
    latest_totals: tuple[tuple[int, float], ...] = ()  # after the last round, as far as known
    finished: bool = False  # so that those are the final standings


@dataclass(frozen=True, kw_only=True)
class Event:
    """An event has a shape, entrants, a format, a clock, and the director's limits and wishes."""

    # The shape.
    kind: Kind
    winners: int = 1
    team_size: int = 4  # in players; pairs and individuals have the usual 4

    entrants: tuple[Entrant, ...] = ()  # a request's event has none until they are numbered

    # The format.
    sessions: int = 1
    meetings: int = 1  # how often two pairs are meant to meet, at most
    odd_team: OddTeam | None = None  # what is done where an odd number leaves a team over
    head_to_head: bool = False  # both halves of every match are played in one round
    barometer: bool = False  # every table plays the same boards in the same round
    pivot: bool = False  # team-mates change partners at each of two score breaks
    crossover: bool = False  # lines change sections, and keep one number throughout
    may_join: int = 0  # so many late entrants are provided for
    pre_dealt: bool = False  # so teams need no round 0
    swiss: Swiss | None = field(default=None, repr=False)

    clock: Clock = field(default=Clock(), repr=False)

    # The limits and wishes that the fields above do not hold; saved_limits.py puts them together.
    # Two requests can lead to one and the same movement, so these are not compared.
    limits: Limits = field(default=NO_LIMITS, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"kind must be {listed(KINDS, 'or')}, not {self.kind!r:.40}.")
        if self.winners != 1 and shape_for(self.kind, 2).winners == 1:
            plural = shape_for(self.kind).plural
            raise InputError(
                f"winners is for pairs only: {plural} have 1, not {self.winners!r:.40}."
            )
        require_whole("winners", self.winners, 1, 2)
        require_whole("meetings", self.meetings, 1, MOST_MEETINGS)

    @cached_property
    def shape(self) -> Shape:
        """The shape says who the units are, how many sit at a table, and what makes a match."""
        return shape_of(self)


class EventKeywords(TypedDict, total=False):
    """These are the parts of its event that may be given directly to a `Movement`."""

    kind: Kind
    winners: int
    entrants: tuple[Entrant, ...]
    meetings: int
    pivot: bool
    pre_dealt: bool
    swiss: Swiss | None
    clock: Clock
    limits: Limits
