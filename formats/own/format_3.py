"""JSON format 3, the one that is written: its records, and the way to and from a movement.

It keeps every key of formats 1 and 2, and adds the rest of the event. These names are the file's,
and never change once released. movement-3.schema.json describes them.
"""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, TypeVar

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from movesmith.formats.own.format_1 import Entrant1, Finding1, Placement1, Position1, Terse
from movesmith.formats.own.format_2 import Clock2, Movement2, Number, Seating2, Swiss2
from movesmith.models.amendment import Amendment, CardId, TableInRound
from movesmith.models.clock import Clock, minute_of, time_in_full
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError, place
from movesmith.models.event import Event, Swiss
from movesmith.models.limits import Limits, limit_values
from movesmith.models.maximums import MOST_LATE
from movesmith.models.movement import Finding, Movement, Placement, Position, Seating

Made = TypeVar("Made")


class Clock3(Clock2):
    finish: Annotated[str, Meta(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")] | None = None


class Limits3(Terse, kw_only=True):
    """Each limit or wish has the name of its option. `Limits` checks their ranges."""

    boards: int | tuple[int, ...] | None = None
    max_boards: int | None = None
    copies: int | None = None
    max_shares: int | None = None
    fresh_boards: bool = False
    stationary: int | None = None
    spare_stationary: bool = False
    max_sit_out: int | None = None
    share_within: float | None = None
    max_walk: float | None = None
    max_carry: float | None = None
    apart: tuple[str, ...] = ()
    meet: tuple[str, ...] = ()
    stay: tuple[str, ...] = ()
    away: tuple[str, ...] = ()


class Card3(Terse, kw_only=True):
    kind: Literal["table", "stand", "half-table", "guide"]
    section: int = 1
    session: int = 1
    table: int = 0
    stand: str = ""
    line: str = ""
    number: int = 0
    member: int = 0


class TableInRound3(Terse, kw_only=True):
    section: int = 1
    round: int
    table: int


class Amendment3(Terse, kw_only=True):
    changes: tuple[str, ...] = ()
    for_the_director: tuple[str, ...] = ()
    limits_given_up: tuple[str, ...] = ()
    has_moved: bool = False
    new_cards: tuple[Card3, ...] = ()
    old_cards: tuple[Card3, ...] = ()
    to_turn: tuple[TableInRound3, ...] = ()


class Entrant3(Entrant1, kw_only=True):
    strength: float | str | UnsetType = UNSET
    side: str | UnsetType = UNSET
    stationary: bool | UnsetType = UNSET
    sits_out_the_rest: bool | UnsetType = UNSET


class Swiss3(Swiss2, kw_only=True):
    withdrawn: tuple[tuple[Number, Annotated[int, Meta(ge=0, le=999)]], ...] = ()
    joined: tuple[tuple[Number, Number], ...] = ()
    changed: tuple[tuple[Number, Number], ...] = ()
    latest_totals: tuple[tuple[Number, float], ...] = ()
    finished: bool = False


class Movement3(Movement2, kw_only=True):
    format_version: Literal[3]  # type: ignore[assignment]
    entrants: list[Entrant3] = []  # type: ignore[assignment]
    clock: Clock3 | None = None
    swiss: Swiss3 | UnsetType = UNSET
    odd_team: Literal["bye", "triangle"] | UnsetType = UNSET
    head_to_head: bool | UnsetType = UNSET
    barometer: bool | UnsetType = UNSET
    crossover: bool | UnsetType = UNSET
    may_join: Annotated[int, Meta(ge=1, le=MOST_LATE)] | UnsetType = UNSET
    limits: Limits3 | None = None
    usual_room: list[Position1] | UnsetType = UNSET
    amendment: Amendment3 | UnsetType = UNSET


class Answer3(Struct):
    """This is the part that is read of an answer from `design`, `repair` or `replan`."""

    movement: Movement3
    alternatives: list[Movement3] = []


def record_of(movement: Movement) -> Movement3:
    """Return the record that holds all of a movement."""
    event, clock = movement.event, movement.clock
    return Movement3(
        format_version=3,
        name=movement.name,
        family=movement.family,
        kind=event.kind,
        winners=event.winners,
        entrants=list(map(_entrant_record, event.entrants)),
        seatings=[Seating2(**vars(each)) for each in movement.seatings],
        breaks=movement.breaks,
        set_out=[Placement1(**vars(each)) for each in movement.set_out],
        room=[Position1(**vars(each)) for each in movement.room],
        usual_room=[Position1(**vars(each)) for each in movement.usual_room] or UNSET,
        history=movement.history,
        # How another file was read would be untrue of this one.
        remarks=[finding_record(each) for each in movement.remarks if each.rule != "read"],
        clock=Clock3(
            start=time_in_full(clock.start),
            minutes_per_board=clock.minutes_per_board,
            break_minutes=clock.break_minutes,
            finish=time_in_full(clock.finish),
        ),
        pre_dealt=event.pre_dealt,
        meetings=event.meetings if event.meetings > 1 else UNSET,
        pivot=event.pivot or UNSET,
        swiss=Swiss3(**vars(event.swiss)) if event.swiss else UNSET,
        odd_team=event.odd_team or UNSET,
        head_to_head=event.head_to_head or UNSET,
        barometer=event.barometer or UNSET,
        crossover=event.crossover or UNSET,
        may_join=event.may_join or UNSET,
        limits=Limits3(**limit_values(event.limits)),
        amendment=_amendment_record(movement.amendment) if movement.amendment else UNSET,
    )


def _amendment_record(amendment: Amendment) -> Amendment3:
    return Amendment3(
        changes=tuple(map(str, amendment.changes)),
        for_the_director=tuple(map(str, amendment.for_the_director)),
        limits_given_up=tuple(map(str, amendment.limits_given_up)),
        has_moved=amendment.has_moved,
        new_cards=tuple(Card3(**each._asdict()) for each in amendment.new_cards),
        old_cards=tuple(Card3(**each._asdict()) for each in amendment.old_cards),
        to_turn=tuple(TableInRound3(**each._asdict()) for each in amendment.to_turn),
    )


def finding_record(finding: Finding) -> Finding1:
    """Return the record of a remark, a fault or a warning."""
    return Finding1(
        rule=finding.rule,
        message=str(finding.message),
        round=finding.round,
        section=finding.section,
        table=finding.table,
        pair=finding.pair,
        boards=finding.boards,
        other_round=finding.other_round or UNSET,
        other_table=finding.other_table or UNSET,
    )


def movement_of(record: Movement3, path: str) -> Movement:
    """Return the movement in a record. An error names `path`, the record's place in the file."""
    with place(path):
        return Movement(
            name=record.name,
            family=record.family,
            event=_event_of(record),
            seatings=_made(Seating, record.seatings, "seatings"),
            breaks=record.breaks,
            set_out=_made(Placement, record.set_out, "set_out"),
            room=_made(Position, record.room, "room"),
            usual_room=_made(Position, record.usual_room or (), "usual_room"),
            history=record.history,
            remarks=_made(Finding, record.remarks, "remarks"),
            amendment=_amendment_of(record.amendment) if record.amendment else None,
        )


def _amendment_of(record: Amendment3) -> Amendment:
    return Amendment(
        changes=record.changes,
        for_the_director=record.for_the_director,
        limits_given_up=record.limits_given_up,
        has_moved=record.has_moved,
        new_cards=_made(CardId, record.new_cards, "new_cards"),
        old_cards=_made(CardId, record.old_cards, "old_cards"),
        to_turn=_made(TableInRound, record.to_turn, "to_turn"),
    )


def _event_of(record: Movement3) -> Event:
    with place("limits"):
        limits = Limits(**asdict(record.limits or Limits3()))
    with place("clock"):
        clock = _clock_of(record.clock or Clock3())
    return Event(
        kind=record.kind,
        winners=record.winners,
        entrants=_made(Entrant, record.entrants, "entrants"),
        meetings=record.meetings or 1,
        odd_team=record.odd_team or None,
        head_to_head=bool(record.head_to_head),
        barometer=bool(record.barometer),
        pivot=bool(record.pivot),
        crossover=bool(record.crossover),
        may_join=record.may_join or 0,
        pre_dealt=record.pre_dealt,
        swiss=Swiss(**asdict(record.swiss)) if record.swiss else None,
        clock=clock,
        limits=limits,
    )


def _clock_of(saved: Clock3) -> Clock:
    if saved.finish and not saved.start:
        raise InputError("a finish needs a start. Add one, or remove the finish.")
    return Clock(
        start=minute_of("start", saved.start) if saved.start else None,
        minutes_per_board=saved.minutes_per_board,
        break_minutes=saved.break_minutes,
        finish=minute_of("finish", saved.finish) if saved.finish else None,
    )


def _entrant_record(entrant: Entrant) -> Entrant3:
    return Entrant3(
        section=entrant.section,
        number=entrant.number,
        direction=entrant.direction,
        name=entrant.name,
        strength=UNSET if entrant.strength is None else entrant.strength,
        side=entrant.side or UNSET,
        stationary=entrant.stationary or UNSET,
        sits_out_the_rest=entrant.sits_out_the_rest or UNSET,
    )


def _made(make: Callable[..., Made], records: Iterable[Struct], key: str) -> tuple[Made, ...]:
    """Make a value of each record in the list under `key`, whose fields have the same names."""
    made = []
    for index, record in enumerate(records):
        fields: dict[str, Any] = {k: v for k, v in asdict(record).items() if v is not UNSET}
        with place(f"{key}[{index}]"):
            made.append(make(**fields))
    return tuple(made)
