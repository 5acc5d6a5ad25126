"""Results. The solver answers with records; the public results are those, put into words."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from movesmith.models.merits import Merits
from movesmith.models.movement import Movement
from movesmith.models.request import Demand, Request

Status = Literal["found", "impossible", "undecided"]
Origin = Literal["catalogue", "search"]


class Difference(NamedTuple):
    criterion: str
    ours: Merits
    theirs: Merits


class Alternative(NamedTuple):
    """Another movement for the request; or, where it has none, one for a request near it."""

    movement: Movement
    request: Request  # that gives it
    source: str  # where that request is to look
    gains: tuple[Difference, ...] = ()
    costs: tuple[Difference, ...] = ()


class Assumption(NamedTuple):
    about: str  # a limit left at its usual value, or a topic
    numbers: tuple[int, ...] = ()


class Advice(NamedTuple):
    about: str
    numbers: tuple[int, ...] = ()
    urgent: bool = False  # to be read before anything is put out


class Claim(NamedTuple):
    about: str  # a criterion, or the kind of change that is smallest
    proved: bool = True


@dataclass(frozen=True, eq=False, kw_only=True)
class Answer:
    request: Request
    status: Status
    movement: Movement | None = None
    in_full: Movement | None = None  # as if nobody were away
    merits: Merits | None = None
    source: Origin | None = None
    alternatives: tuple[Alternative, ...] = ()
    claims: tuple[Claim, ...] = ()
    advice: tuple[Advice, ...] = ()
    reason: str = ""
    conflict: tuple[Demand, ...] = ()
    assumed: tuple[Assumption, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The answer to a request."""

    request: Request
    status: Status
    movement: Movement | None = None
    source: Origin | None = None
    alternatives: tuple[Movement, ...] = ()  # where there is no movement, for nearby requests
    trades: tuple[str, ...] = ()  # what each alternative gains and loses, or changes, in words
    requests: tuple[Request, ...] = ()  # the request that gives each alternative
    commands: tuple[str, ...] = ()  # and the same as a command to paste
    optimality: str = ""  # in what respect, if any, the movement is proved best
    advice: tuple[str, ...] = ()  # the warnings first
    warnings: tuple[str, ...] = ()  # to be read before anything is put out
    reason: str = ""  # why there is no movement
    conflict: tuple[str, ...] = ()  # a smallest set of the limits that cannot all be met
    assumed: tuple[str, ...] = ()  # whatever else it rests on
    _alternatives: tuple[Alternative, ...] = field(default=(), repr=False, compare=False)
    _in_full: Movement | None = field(default=None, repr=False, compare=False)
