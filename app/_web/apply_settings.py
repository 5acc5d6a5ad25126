"""Put a movement in the evening's room, on its clock and under its names, as they are now.

Every page and every download goes through here, so that none can have an older setting.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import movesmith
from movesmith._pack.geometry import table_spacing
from movesmith._pack.options import PackOptions, usual_parts
from movesmith._pack.session import breaks_for
from movesmith._web import fields
from movesmith._web.fields import PAPERWORK, TIMES, Values
from movesmith._web.forms import parse_options, require_layout, without_blanks
from movesmith._web.moved_markers import layout_by_markers, with_markers_moved
from movesmith._web.movement_view import MovementView
from movesmith._web.saved_evening import room_as_settings, room_of
from movesmith._web.tonight.roster import Numbers, places_of_rows, rows_in, with_rows
from movesmith.models.check.checker import ENTRANT_RULES
from movesmith.models.check.distances import has_room
from movesmith.models.check.facts import facts_of
from movesmith.models.clock import minute_of, time_of
from movesmith.models.entrants import with_details
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import Limits, clock_of, distances_of
from movesmith.models.markers import points_of
from movesmith.models.messages import say
from movesmith.models.movement import Movement, Position, entrant_name, round_lengths, with_changes
from movesmith.models.room import (
    Point,
    layout_of_points,
    named_layout,
    placed_in_room,
    places_of,
    points_of_layout,
    tables_of,
)
from movesmith.models.words import count, listed, numbered

SPARE_ROW = 1.5  # table spacings between the room and the row of tables that it lacks
# What has changed, when a rule that the movement kept is now broken.
CAUSE_OF_BREACH = {"room": "With the tables where they now stand", "limit": "At these times"}


def apply_settings(view: MovementView, settings: Values, *, is_given: bool) -> MovementView:
    """Return the view in the room, on the clock and with the headings that the settings give.

    A movement that `is_given` was not designed for them, so it takes their copies and breaks too. A
    setting that makes no sense is left out, and is listed among the view's `problems`.
    """
    movement = view.movement
    in_movement = settings_in(movement)
    move_markers = bool(settings.get("move_markers", movement.usual_room))
    if not view.report.valid:
        return replace(view, settings=settings)

    given = without_blanks(settings)
    if "parts" in settings:  # for which a blank means that none is ticked
        given["parts"] = settings["parts"]
    options: dict[str, Any] = {}
    whole_room = ""
    problems: list[str] = []
    cautions: list[str] = []
    with _errors_kept_in(problems):
        room = room_of(settings)
        by_markers = layout_by_markers(movement, room) if move_markers else None
        room = by_markers or room
        if room != room_of(in_movement) or movement.usual_room:
            movement, lacking = _in_room(movement, room, bool(view.report.facts.sit_outs))
            if lacking:
                cautions.append(_small_room_caution(lacking))
            else:
                whole_room = room
        if move_markers and not by_markers and room and not cautions:
            movement = with_markers_moved(movement, room, view.limits)
            whole_room = layout_by_markers(movement, room) or whole_room
    with _errors_kept_in(problems):
        options = _pack_options(given, movement)
    if is_given:
        with _errors_kept_in(problems):
            movement = _with_boards_and_breaks(movement, given)
    with _errors_kept_in(problems):
        movement = _on_the_clock(movement, given, view.limits)

    report = movesmith.verify(
        movement, limits=_limits_at_risk(movement, view.limits), allow=view.allow
    )
    copies = movement.limits.copies
    if copies:
        options["copies"] = copies
    return replace(
        view,
        movement=movement,
        report=replace(view.report, facts=report.facts),
        settings=settings,
        room=whole_room,
        move_markers=move_markers,
        options=options,
        problems=tuple(problems),
        cautions=(*_broken_limit_cautions(report), *cautions),
    )


def with_tonights_names(view: MovementView, settings: Values, numbers: Numbers) -> MovementView:
    """Return the view with the evening's names, and with a caution for whatever does not suit."""
    try:
        rows = rows_in(settings)
    except InputError as error:
        return replace(view, problems=(*view.problems, message_of(error)))
    placed, left_over = places_of_rows(rows, numbers, view.movement)
    movement = with_rows(view.movement, placed)
    cautions = []
    if left_over:
        cautions.append(f"This movement has no place for {listed(e.name for e in left_over)}.")
    for entrant, row in placed.items():
        if (row.number or 0) > len(movement.entrants):
            given = entrant_name(movement, entrant)
            cautions.append(f"There is no number {row.number} tonight, so {row.name} is {given}.")
    if any(row.side != e.side or row.stationary > e.stationary for e, row in placed.items()):
        entrants = (with_details(e, placed.get(e, e)) for e in movement.entrants)
        report = movesmith.verify(with_changes(movement, entrants=tuple(entrants)))
        unmet = [each for each in (*report.faults, *report.warnings) if each.rule in ENTRANT_RULES]
        cautions += [f"This movement was not made for your list. {e.message}" for e in unmet[:1]]
    return replace(view, movement=movement, cautions=(*view.cautions, *cautions))


@contextmanager
def _errors_kept_in(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        problems.append(message_of(error))


def settings_in(movement: Movement) -> Values:
    """Return the times and the room that the movement holds itself, as their boxes show them."""
    clock = movement.clock
    times = {
        "start": None if clock.start is None else time_of(clock.start),
        "minutes_per_board": clock.minutes_per_board,
        "break_minutes": clock.break_minutes,
    }
    settings = {
        name: fields.FIELDS[name].takes.typed(value)
        for name, value in times.items()
        if value is not None
    }
    if movement.usual_room:
        settings |= room_as_settings(layout_of_points(points_of(movement.usual_room)))
    elif movement.room:
        positions = {(each.section, each.table): (each.x, each.y) for each in movement.room}
        tables = tables_of(movement)
        last_section, last_table = tables[-1]
        half_tables = {*places_of(movement), (last_section, last_table + 1)} & positions.keys()
        points = []
        for table in sorted({*tables, *half_tables}):
            if table not in positions:
                break
            points.append(positions[table])
        settings |= room_as_settings(layout_of_points(points))
    return settings


def _with_boards_and_breaks(movement: Movement, settings: Values) -> Movement:
    """Return a movement from a file as it is played with these copies, breaks and dealt boards."""
    options = PackOptions(**parse_options(settings, ["copies", "break_after", "break_minutes"]))
    if (options.copies or 1) > 1 and facts_of(movement).max_shares:
        movement = with_changes(movement, limits=replace(movement.limits, copies=options.copies))
    if "pre_dealt" in settings and movement.shape.home_tables:
        movement = with_changes(movement, pre_dealt=True, set_out=())
    if movement.history:  # its re-plan has kept whichever breaks it could
        return movement
    with_breaks = with_changes(movement, breaks=breaks_for(movement, options))
    for fault in movesmith.verify(with_breaks).faults:
        if fault.rule == "open-match-at-break":
            raise InputError(say("{break_after} does not suit this movement. {}", fault.message))
    return with_breaks


def _in_room(movement: Movement, room: str, has_half_table: bool) -> tuple[Movement, range]:
    """Return the movement in the room, and the tables that the room lacks, in a row below it."""
    if not room:
        return replace(movement, room=(), usual_room=()), range(0)
    tables = tables_of(movement)
    layout = require_layout(room)
    points = _points_of(layout, len(tables))
    with suppress(InputError):  # the room may be full without the half table
        points = _points_of(layout, len(places_of(movement)))
    lacking = range(len(points) + 1, len(tables) + 1)
    if lacking:
        spacing = table_spacing([complex(*point) for point in points]) if len(points) > 1 else 1
        left = min(x for x, _ in points)
        bottom = max(y for _, y in points)
        points += [(left + spacing * n, bottom + spacing * SPARE_ROW) for n in range(len(lacking))]
    movement = placed_in_room(movement, lambda _: points)
    section, last_table = tables[-1]
    # Even a half table to which nobody need walk is drawn, and stands where the next table would.
    may_place = len(points) > len(movement.room) and movement.room[-1].table == last_table
    if has_half_table and may_place:
        x, y = points[len(movement.room)]
        half_table = Position(section=section, table=last_table + 1, x=float(x), y=float(y))
        movement = replace(movement, room=(*movement.room, half_table))
    return movement, lacking


def _points_of(room: str, tables: int) -> list[Point]:
    """Return where the tables stand, with one more for a half table if that moves no other."""
    if room.startswith("at:"):
        return points_of_layout(room)
    points = named_layout(room, tables) or []
    with suppress(InputError):
        one_more = named_layout(room, tables + 1) or []
        if one_more[:tables] == points:
            return one_more
    return points


def _small_room_caution(lacking: range) -> str:
    them = "them" if len(lacking) > 1 else "it"
    return (
        f"The room has only {count(lacking.start - 1, 'table')}, so the plan has "
        f"{numbered('table', lacking)} in a row below it. Move {them} there."
    )


def _on_the_clock(movement: Movement, settings: Values, asked: Limits) -> Movement:
    times = parse_options(settings, TIMES)
    clock = clock_of(Limits(**times))
    if times.get("start") == asked.start:  # which the finish may have shown to be pm
        clock = replace(clock, start=clock_of(asked).start)
    if clock.start is not None:
        clock = replace(clock, finish=movement.clock.finish)
    if "minutes_per_round" in settings:
        minutes = PackOptions(**parse_options(settings, ["minutes_per_round"])).minutes_per_round
        clock = replace(clock, minutes_per_board=(minutes or 0) / max(round_lengths(movement)))
    return with_changes(movement, clock=clock)


def _pack_options(settings: Values, movement: Movement) -> dict[str, Any]:
    """Return the arguments of `write_pack`. The room and the times are on the movement."""
    options = parse_options(settings, PAPERWORK)
    options["parts"] = settings["parts"].split() if "parts" in settings else usual_parts(movement)
    if "resume" in settings:
        minute_of("resume", settings["resume"])  # so that a bad time is refused under its own name
        options["start"] = settings["resume"]
    PackOptions(**options)  # which refuses a bad value
    return options


def _limits_at_risk(movement: Movement, asked: Limits) -> Limits:
    """Return those of the limits that another room, or other times, can break."""
    distances: dict[str, Any] = distances_of(asked) if has_room(movement) else {}
    limits = Limits(**distances)
    clock = movement.clock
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


def _broken_limit_cautions(report: movesmith.Report) -> Iterator[str]:
    for rule, cause in CAUSE_OF_BREACH.items():
        faults = [fault for fault in report.faults if fault.rule == rule]
        if faults:
            how_often = f" {len(faults)} times" if len(faults) > 1 else ""
            template = "{}, this movement breaks its limits{}. {}"
            yield say(template, cause, how_often, faults[0].message)
