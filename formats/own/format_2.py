"""The records of JSON format 2, which is read but no longer written.

It added the clock and the other kinds of event to format 1. These names are the file's, and never
change. movement-2.schema.json describes them.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from movesmith.formats.own.format_1 import Movement1, Seating1, Terse
from movesmith.models.clock import LONGEST_SESSION
from movesmith.models.maximums import MOST_MEETINGS


class Clock2(Terse):
    start: Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")] | None = None
    minutes_per_board: Annotated[float, Meta(ge=1, le=LONGEST_SESSION)] | None = None
    break_minutes: Annotated[int, Meta(ge=0, le=LONGEST_SESSION)] | None = None


class Seating2(Seating1, kw_only=True):
    session: int = 1
    part: int = 0
    ns_pair: int = 0
    ew_pair: int = 0
    south: int = 0
    west: int = 0


Number = Annotated[int, Meta(ge=1, le=999)]


class Swiss2(Terse, kw_only=True):
    boards_per_round: Annotated[int, Meta(ge=1, le=64)]
    odd_team: Literal["bye", "triangle"] = "bye"
    rounds: Number | None = None
    copies: Number | None = None
    max_boards: Number | None = None
    withdrawn: tuple[tuple[Number, Number], ...] = ()
    totals: tuple[tuple[Number, float], ...] = ()


class Movement2(Movement1, kw_only=True):
    format_version: Literal[2]  # type: ignore[assignment]
    kind: Literal["teams", "pairs", "individual"]  # type: ignore[assignment]
    clock: Clock2 | None = None
    pre_dealt: bool = False
    seatings: list[Seating2]  # type: ignore[assignment]
    meetings: Annotated[int, Meta(ge=1, le=MOST_MEETINGS)] | UnsetType = UNSET
    pivot: bool | UnsetType = UNSET
    swiss: Swiss2 | UnsetType = UNSET


class Answer2(Struct):
    movement: Movement2
    alternatives: list[Movement2] = []
