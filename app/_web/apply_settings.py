"""Put a movement in the evening's room, on its clock and under its names, as they are now.

Every page and every download goes through here, so that none can have an older setting.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

import movesmith
from movesmith._pack.geometry import table_spacing
from movesmith._pack.names import with_names
from movesmith._pack.options import PARTS, PackOptions
from movesmith._web import fields
from movesmith._web.entrant_names import names_for, names_typed
from movesmith._web.fields import TIMES, Values, arguments, layout
from movesmith._web.movement_view import Shown
from movesmith._web.saved_evening import Night, as_settings, room_of
from movesmith.models.check.distances import has_room
from movesmith.models.clock import minute_of, time_of
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import Limits, clock_of, distances_of
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Position, with_changes
from movesmith.models.room import Point, as_listed, named_layout, placed, points_listed, tables_of
from movesmith.models.words import count, listed, numbered

SPARE_ROW = 1.5  # table spacings below the rest


def own_settings(movement: Movement) -> Values:
    """The room and the times that it holds itself."""
    clock, own = movement.clock, Values()
    start = None if clock.start is None else time_of(clock.start)
    for name, value in zip(
        TIMES, (start, clock.minutes_per_board, clock.break_minutes), strict=True
    ):
        own |= {} if value is None else {name: fields.FIELDS[name].takes.typed(value)}
    at = {(each.section, each.table): (each.x, each.y) for each in movement.room}
    section, last = (tables := tables_of(movement))[-1]
    known = takewhile(at.__contains__, [*tables, (section, last + 1)])
    return own | (as_settings(as_listed(map(at.__getitem__, known))) if at else {})


def dressed(shown: Shown, night: Night, printing: Values) -> Shown:
    movement, own = shown.movement, own_settings(shown.movement)
    breaks = () if movement.breaks else shown.limits.break_after
    settings = {"parts": " ".join(PARTS)} | night.settings(own)
    settings = {name: text for name, text in settings.items() if name not in fields.FOR_ONE_PACK}
    settings |= fields.values_of(Limits(copies=shown.limits.copies, break_after=breaks)) | printing
    settings["names"] = names_typed(night, movement)
    if not shown.report.valid:
        return replace(shown, settings=settings)
    given, options, whole_room = fields.typed(settings), {}, ""
    problems: list[str] = []
    cautions: list[str] = []

    @contextmanager
    def if_it_makes_sense() -> Iterator[None]:
        try:
            yield
        except InputError as error:
            problems.append(message_of(error))

    with if_it_makes_sense():
        if (room := room_of(settings)) != room_of(own):
            movement, spare = _in_room(movement, room, bool(shown.report.facts.sit_outs))
            cautions += [_of_spare(spare)] if spare else []
            whole_room = "" if spare else room
    with if_it_makes_sense():
        movement = _on_the_clock(movement, given, shown.limits)
    with if_it_makes_sense():
        names, homeless = names_for(night, movement)
        movement = with_names(movement, names) if "names" in night.tonight else movement
        cautions += [f"This movement has no place for {listed(homeless)}."] if homeless else []
    with if_it_makes_sense():
        options = _pack_options(given)
    report = movesmith.verify(movement, limits=_at_stake(movement, shown.limits), allow=shown.allow)
    return replace(
        shown,
        movement=movement,
        report=replace(shown.report, facts=report.facts),
        settings=settings,
        room=whole_room,
        options=options,
        problems=tuple(problems),
        cautions=(*_of_faults(report), *cautions),
    )


def _in_room(movement: Movement, room: str, has_half_table: bool) -> tuple[Movement, range]:
    """With the tables that the room lacks, which are put in a row below it."""
    if not room:
        return replace(movement, room=()), range(0)
    tables = tables_of(movement)
    points = _points(layout(room), len(tables))
    spare = range(len(points) + 1, len(tables) + 1)
    unit = table_spacing([complex(*each) for each in points]) if spare and points[1:] else 1
    left, bottom = min(x for x, _ in points), max(y for _, y in points)
    points += [(left + unit * n, bottom + unit * SPARE_ROW) for n in range(len(spare))]
    movement = placed(movement, lambda _: points)
    if has_half_table and points[len(tables) :]:  # it stands where the next table would
        (section, last), (x, y) = tables[-1], points[len(tables)]
        half = Position(section=section, table=last + 1, x=float(x), y=float(y))
        movement = replace(movement, room=(*movement.room, half))
    return movement, spare


def _points(room: str, tables: int) -> list[Point]:
    """With one table more, where that moves no other."""
    if room.startswith("at:"):
        return points_listed(room)
    points = named_layout(room, tables) or []
    with suppress(InputError):
        if (more := named_layout(room, tables + 1) or [])[:tables] == points:
            return more
    return points


def _of_spare(spare: range) -> str:
    return (
        f"The room has only {count(spare.start - 1, 'table')}, so the plan has "
        f"{numbered('table', spare)} in a row below it. Move {'them' if spare[1:] else 'it'} there."
    )


def _on_the_clock(movement: Movement, given: Values, asked: Limits) -> Movement:
    times = arguments(given, TIMES)
    clock = clock_of(Limits(**times))
    if times.get("start") == asked.start:  # which the finish may have shown to be pm
        clock = replace(clock, start=clock_of(asked).start)
    if not movement.breaks:  # the pack then looks for a place for one
        clock = replace(clock, break_minutes=movement.clock.break_minutes)
    return with_changes(movement, clock=clock)


def _pack_options(given: Values) -> dict[str, Any]:
    names = {*fields.boxes_in(fields.PACK)} - {"start", "scorer"}
    options = arguments(given, names)
    if "resume" in given:
        minute_of("resume", given["resume"])
        options["start"] = given["resume"]
    PackOptions(**options)
    return options


def _at_stake(movement: Movement, asked: Limits) -> Limits:
    """The limits that another room, or other times, can break."""
    distances: dict[str, Any] = distances_of(asked) if has_room(movement) else {}
    limits, clock = Limits(copies=asked.copies, **distances), movement.clock
    if asked.finish and clock.start is not None:
        with suppress(InputError):  # the start is now after the finish
            return replace(
                limits,
                start=time_of(clock.start),
                finish=asked.finish,
                minutes_per_board=clock.minutes_per_board,
                break_minutes=clock.break_minutes,
            )
    return limits


def _of_faults(report: movesmith.Report) -> Iterator[str]:
    for rule, now in ("room", "With the tables where they now stand"), ("limit", "At these times"):
        if faults := [each for each in report.faults if each.rule == rule]:
            often = f" {len(faults)} times" * bool(faults[1:])
            yield say("{}, this movement breaks its limits{}. {}", now, often, faults[0].message)
