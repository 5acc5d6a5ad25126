"""The records of JSON format 1, which is read but no longer written.

These names are the file's, and never change. movement.schema.json describes them.
"""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

Coordinate = Annotated[float, Meta(gt=-1e9, lt=1e9)]


class Terse(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A terse record is written without the fields that are at their defaults."""


class Entrant1(Terse, kw_only=True):
    section: int = 1
    number: int
    direction: Literal["NS", "EW"] | None = None
    name: str = ""


class Seating1(Terse, kw_only=True):
    round: int
    section: int = 1
    table: int
    ns: int
    ew: int
    first_board: int
    last_board: int
    copy: int = 1
    void: bool = False


class Placement1(Terse, kw_only=True):
    section: int = 1
    table: int
    first_board: int
    last_board: int
    copy: int = 1


class Position1(Terse, kw_only=True):
    section: int = 1
    table: int
    x: Coordinate
    y: Coordinate


class Finding1(Struct, forbid_unknown_fields=True):
    rule: str
    message: str
    round: int | None = None
    section: int | None = None
    table: int | None = None
    pair: str | None = None
    boards: tuple[int, ...] = ()
    other_round: int | UnsetType | None = UNSET
    other_table: int | UnsetType | None = UNSET


class Movement1(Struct, kw_only=True, forbid_unknown_fields=True):
    format_version: Literal[1]
    name: str = ""
    family: str | None = None
    kind: Literal["teams", "pairs"]
    winners: int = 1
    entrants: list[Entrant1] = []
    seatings: list[Seating1]
    breaks: tuple[int, ...] = ()
    set_out: list[Placement1] = []
    room: list[Position1] = []
    history: int = 0
    remarks: list[Finding1] = []


class Answer1(Struct):
    """This is the part that is read of an answer from `design`, `repair` or `replan`."""

    movement: Movement1
    alternatives: list[Movement1] = []
