"""The answer to a request."""

from dataclasses import dataclass
from typing import Literal

from movesmith.models.movement import Movement
from movesmith.models.request import Request

Status = Literal["found", "impossible", "undecided"]
Source = Literal["catalogue", "search"]


@dataclass(frozen=True, kw_only=True)
class Outcome:
    request: Request
    status: Status
    movement: Movement | None = None
    source: Source | None = None
    alternatives: tuple[Movement, ...] = ()  # where there is no movement, for nearby requests
    trades: tuple[str, ...] = ()  # what each alternative gains and loses, or changes, in words
    requests: tuple[Request, ...] = ()  # the request that gives each alternative
    commands: tuple[str, ...] = ()  # and the same as a command to paste
    optimality: str = ""  # in what respect, if any, the movement is proved best
    advice: tuple[str, ...] = ()
    reason: str = ""  # why there is no movement
    conflict: tuple[str, ...] = ()  # a smallest set of the limits that cannot all be met
    assumed: tuple[str, ...] = ()  # whatever else it rests on
