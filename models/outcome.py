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
    alternatives: tuple[Movement, ...] = ()
    trades: tuple[str, ...] = ()  # what each alternative gains and loses, in words
    reason: str = ""  # why there is no movement
    conflict: tuple[str, ...] = ()  # the limits that a proof rests on, as they are typed
    assumed: tuple[str, ...] = ()  # whatever else it rests on
