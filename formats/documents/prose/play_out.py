"""Play out a script's set-out and calls, round by round, to get the schedule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from movesmith.formats.build import MOST_TABLES
from movesmith.formats.documents.prose.room import Room, boards_set_out
from movesmith.formats.documents.prose.script import Clause, Script
from movesmith.formats.documents.prose.statements import (
    BOARDS,
    ArrowSwitch,
    EwOffset,
    GoHome,
    Move,
    Rover,
)
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.maximums import HIGHEST_ROUND
from movesmith.models.movement import Finding, Placement, Seating
from movesmith.models.shape import Shape


class LineError(InputError):
    """A LineError is an InputError whose message already starts with the line at fault."""


class PlayedOut(NamedTuple):
    """A PlayedOut is the schedule that a script gives, and what had to be assumed for it."""

    seatings: list[Seating]
    set_out: list[Placement]
    remarks: list[Finding]


def play_out(
    script: Script, tables: int, shape: Shape, first_round: Sequence[Seating] = ()
) -> PlayedOut:
    """Play the script out from round 0, or from the seatings of round 1 if those are given."""
    if script.unknown:
        line, text = script.unknown[0]
        raise LineError(
            f"line {line}: '{text}' is not understood. "
            "Word it like 'After round 4, EW go down 2 tables', or give table cards."
        )
    require_whole("the number of tables", tables, 2, MOST_TABLES)
    rounds, remarks = _count_rounds(script, tables, shape)
    room = Room(script, tables)
    seatings = list(first_round)
    set_out = []
    if first_round:
        room.start_from(first_round)
    elif shape.home_tables:
        set_out = room.placements()
    for after in range(1 if first_round else 0, rounds):
        moves = script.moves(after)
        if after == 0:
            moves, note = _opening_moves(script, moves, shape.home_tables)
            if note:
                remarks.append(assumption(note))
        with place(f"after round {after}"):
            room.make_call(after, moves)
            seatings += room.seatings(after + 1)
    if script.has(Rover):
        seatings = _seat_rover(script, seatings, rounds, tables, remarks)
    if script.has(ArrowSwitch, EwOffset):
        seatings = _arrow_switch(script, seatings, rounds, remarks)
    return PlayedOut(seatings, set_out, remarks)


def _count_rounds(script: Script, tables: int, shape: Shape) -> tuple[int, list[Finding]]:
    """Return the number of rounds, with a remark if the text leaves it open."""
    named_calls = [each for each in script.every(Move) if not each.is_general]
    called = max((max(each.when, default=0) + 1 for each in named_calls), default=0)
    stated = len(script.round_lengths())
    # The last call may only take everybody home, and so be followed by no round.
    fewest = called - 1
    until_home = max(script.rounds_named(GoHome), default=0)
    if until_home < fewest:
        until_home = 0  # Play goes on, so that was a score break.

    remarks = []
    has_usual_step = any(move.up for move in script.after(Move, None))
    if has_usual_step:
        rounds = max(stated, until_home)
        if not rounds:
            rounds = tables - 1 if shape.units > 1 else tables  # A team does not meet itself.
            note = f"The text does not say how many rounds: {rounds}, a full lap."
            remarks.append(assumption(note))
    elif until_home:
        rounds = until_home
    elif stated and stated >= fewest:
        rounds = stated
    else:
        rounds = called
    return require_whole("the number of rounds", rounds, 1, HIGHEST_ROUND), remarks


def _opening_moves(
    script: Script, moves: list[Clause[Move]], from_home: bool
) -> tuple[list[Clause[Move]], str]:
    """Return the moves before round 1, and a sentence on what is assumed, if anything is.

    Teams must leave home before they can play, but pairs start where they sit down.
    """
    named = [each for each in moves if not each.is_general]
    if named and (not from_home or boards_set_out(script, MOST_TABLES, after=0)):
        return named, ""
    if not from_home:
        return [], "In round 1, NS and EW sit at the tables with their numbers."
    if not any(each.what.who == "EW" for each in moves):
        raise InputError("nothing says where EW go after round 0, from home. Add that call.")
    usual = [each.what.who for each in moves if each.is_general and each.what.up]
    note = "Teams start at home in round 0"
    if usual:
        note += f", and the usual move of {' and '.join(dict.fromkeys(usual))} follows it"
    elif not any(each.what.who == BOARDS for each in moves):
        note += ", and the boards stay put after it"
    return moves, f"{note}."


def _seat_rover(
    script: Script, seatings: list[Seating], rounds: int, tables: int, remarks: list[Finding]
) -> list[Seating]:
    """Return the seatings with the rover in its seats, and add a remark on that."""
    rover, route = script.rover(rounds, tables)
    if (
        not route
        or len(rover.tables) > len(route)
        or max(route) < rounds
        or not all(1 <= table <= tables for table in route.values())
    ):
        raise LineError(
            f"line {script.every(Rover)[0].line}: the rover needs one of the {tables} tables "
            f"for each round that it plays, up to round {rounds}. Word it like 'A rover, pair "
            f"{tables + 1}, sits out round 1 and then takes the NS seat at tables 1 3 5 2'."
        )
    seat = rover.seat or "NS"
    pair = rover.pair or tables + 1
    remarks.append(assumption(f"The rover is {seat} {pair}, and whoever it displaces sits out."))
    with_rover = []
    for seating in seatings:
        if route.get(seating.round) == seating.table:
            seating = replace(seating, ns=pair) if seat == "NS" else replace(seating, ew=pair)
        with_rover.append(seating)
    return with_rover


def _arrow_switch(
    script: Script, seatings: list[Seating], rounds: int, remarks: list[Finding]
) -> list[Seating]:
    """Switch the rounds that are named, and raise EW's numbers, as a pair that turns needs one."""
    switched = {
        number if number > 0 else rounds + 1 + number
        for each in script.every(ArrowSwitch)
        for number in each.what.rounds
    }
    if stated := script.first(EwOffset):
        offset = stated.by
    else:
        offset = max(each.ns for each in seatings)
        remarks.append(assumption(f"For the arrow-switch, EW numbers are raised by {offset}."))
    renumbered = []
    for seating in seatings:
        ns, ew = seating.ns, seating.ew + offset
        if seating.round in switched:
            ns, ew = ew, ns
        renumbered.append(replace(seating, ns=ns, ew=ew))
    return renumbered
