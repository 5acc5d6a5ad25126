"""Rewrite the rounds played with the boards that tables really had, and who really sat there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from movesmith.models import words
from movesmith.models.changes import InTheOtherLine
from movesmith.models.errors import InputError, place
from movesmith.models.messages import Either, Mention, say
from movesmith.models.movement import (
    Movement,
    Seating,
    has_sections,
    itineraries,
    units_at,
    with_units,
)
from movesmith.models.round_names import round_in_full, rounds_named
from movesmith.models.shape import Unit
from movesmith.models.wishes import parse_who
from movesmith.solver.revise.replan.lines import can_exchange_numbers, in_their_own_lines

Spot = tuple[int, ...]  # a round and a table, after the section if there are several
Sitter = int | str  # a number; or one with its line, such as "EW7", for a seat of the other line
_Chair = tuple[int, int]  # the index of a seating, and of one of its seats
PAIRS_IN_A_NUMBER = 10  # in teams of eight, 23 is team 2's pair 3


def with_boards_played(
    movement: Movement, played_boards: Mapping[Spot, tuple[int, int]], rounds_before: int
) -> Movement:
    """Return the movement with the boards that were really played."""
    seatings = list(movement.seatings)
    for spot, (first, last) in played_boards.items():
        with place(Mention("played_boards", f"{_as_typed(spot, rounds_before)}:{first}-{last}")):
            index, *later = _indices_at(movement, spot, "2:3:5:7-8")
            # A triangle's table has two seatings. The first is meant, unless these boards are
            # those of the first, which were then played again or played late.
            if later and movement.seatings[index].first_board == first:
                index = later[-1]
            seatings[index] = replace(seatings[index], first_board=first, last_board=last)
            _require_in_play(movement, seatings[index])
    return replace(movement, seatings=tuple(seatings))


class SeatsTaken(NamedTuple):
    """This is a movement with those who really sat at each table, and what it cannot show."""

    movement: Movement
    inferred: set[Spot]  # the section, round and table of each seating that was worked out
    turned: list[Seating]  # at which the two pairs sat the wrong way round
    strays: list[InTheOtherLine]


def with_seats_taken(
    movement: Movement, sat: Mapping[Spot, Sequence[Sitter]], rounds_before: int
) -> SeatsTaken:
    """Return the movement with those who really sat at each table.

    Whoever lost a seat is taken to have sat in the one that was left empty.
    """
    given: dict[_Chair, Unit] = {}
    for spot, numbers in sat.items():
        with place(Mention("sat", f"{_as_typed(spot, rounds_before)}:{_joined(numbers)}"[:40])):
            _require_every_seat(movement, numbers)
            index = _indices_at(movement, spot, "2:3:5:5:7")[0]
            for seat, unit in enumerate(_units_named(movement, index, numbers)):
                _require_seated_once(movement, given, index, unit)
                given[index, seat] = unit
    inferred = _in_the_seats_left_empty(movement, given)
    seatings = list(movement.seatings)
    seated: dict[int, list[Unit]] = {}
    for (index, seat), unit in (given | inferred).items():
        seated.setdefault(index, list(units_at(movement, seatings[index])))[seat] = unit
    seated, turned, strays = in_their_own_lines(movement, seated)
    for index, units in seated.items():
        seatings[index] = with_units(seatings[index], units)
    exchange = can_exchange_numbers(movement, strays)
    return SeatsTaken(
        replace(movement, seatings=tuple(seatings)),
        {(seatings[i].section, seatings[i].round, seatings[i].table) for i, _ in inferred},
        [seatings[index] for index in turned],
        [InTheOtherLine(seatings[index], pair, other, exchange) for index, pair, other in strays],
    )


def _as_typed(spot: Spot, rounds_before: int) -> str:
    """Return a spot as it was given, which for one session was without the rounds before it."""
    if rounds_before and len(spot) > 1:
        spot = (*spot[:-2], spot[-2] - rounds_before, spot[-1])
    return _joined(spot)


def _joined(numbers: Sequence[object]) -> str:
    return ":".join(map(str, numbers))


def _indices_at(movement: Movement, spot: Spot, example: str) -> list[int]:
    """Return the index of the seating at a table in a round played, or of both in a triangle."""
    if has_sections(movement) and len(spot) < 3:
        way = Either(f"Put the section first, as in {example}", "Say which")
        raise InputError(say("there are several sections. {}.", way))
    wanted = spot if len(spot) > 2 else (1, *spot)
    indices = [
        index
        for index, each in enumerate(movement.seatings)
        if (each.section, each.round, each.table) == wanted and each.round <= movement.history
    ]
    if not movement.history:
        raise InputError(say("no round has been played. Check {played}."))
    section, number, table = wanted
    is_a_table = any((each.section, each.table) == (section, table) for each in movement.seatings)
    if not indices and is_a_table and 1 <= number <= movement.history:
        raise InputError(
            f"nobody was due to play at table {table} in {round_in_full(movement, number)}. If "
            "they did, enter the result in the scoring program, and leave this out."
        )
    if not indices:
        rounds = rounds_named(movement, range(1, movement.history + 1), 2, in_full=True)
        raise InputError(f"that is not a table in play in {rounds}. Check both numbers.")
    return indices


def _require_in_play(movement: Movement, seating: Seating) -> None:
    sets = {
        each.boards
        for each in movement.seatings
        if (each.section, each.session) == (seating.section, seating.session)
    }
    in_play = {board for each in sets for board in each}
    if strays := set(seating.boards) - in_play:
        raise InputError(
            f"{words.boards(strays)} {'is' if len(strays) == 1 else 'are'} not in play: this "
            f"movement has {words.boards(in_play)}. Check the numbers."
        )
    longest = max(map(len, sets))
    if len(seating.boards) > longest:
        raise InputError(
            f"that is {len(seating.boards)} boards, and a set has {longest}. Check the numbers."
        )


def _require_every_seat(movement: Movement, numbers: Sequence[Sitter]) -> None:
    seats = movement.shape.seats
    if len(numbers) != len(seats) or any(type(each) not in (int, str) for each in numbers):
        raise InputError(f"give the round, the table, and the numbers of {words.listed(seats)}.")


def _units_named(movement: Movement, index: int, numbers: Sequence[Sitter]) -> list[Unit]:
    """Return the pairs or players whom these numbers mean, in that seating's seats."""
    units = []
    for due, sitter in zip(units_at(movement, movement.seatings[index]), numbers, strict=True):
        line, number = _line_and_number(sitter, due)
        unit = due._replace(line=line, number=number)
        way_out = "Check the number."
        if due.member:
            team, member = divmod(number, PAIRS_IN_A_NUMBER)
            unit = due._replace(number=team, member=member)
            way_out = "Write 23 for team 2's pair 3."
        if unit not in itineraries(movement):
            who = f"pair {number}" if due.member else unit
            raise InputError(f"there is no {who} in this movement. {way_out}")
        units.append(unit)
    if movement.shape.has_matches and units[0].number == units[1].number:
        raise InputError(f"team {units[0].number} cannot have played itself. Check the numbers.")
    return units


def _line_and_number(sitter: Sitter, due: Unit) -> tuple[str, int]:
    """Return who is meant. A bare number is of the same line as the pair who were due."""
    if isinstance(sitter, int):
        return due.line, sitter
    who = parse_who(sitter)
    if not who or ":" in sitter:
        raise InputError(f"{sitter!r:.20} is nobody. Write a number, such as 7 or EW7.")
    if who.line and not due.line:
        raise InputError(
            f"numbers here are not for NS or for EW, so write just {who.number} for that seat."
        )
    return who.line or due.line, who.number


def _at_the_same_time(one: Seating, other: Seating) -> bool:
    """Say whether two seatings were in play as the same round started, in one section."""
    is_same_round = (one.section, one.round) == (other.section, other.round)
    return is_same_round and max(one.part, other.part) < 2


def _require_seated_once(
    movement: Movement, given: Mapping[_Chair, Unit], index: int, unit: Unit
) -> None:
    seating = movement.seatings[index]
    for (earlier, _), named in given.items():
        other = movement.seatings[earlier]
        if named == unit and _at_the_same_time(seating, other):
            raise InputError(
                f"that gives {unit} two seats in {round_in_full(movement, seating.round)}, with "
                f"one at table {other.table}. Check the numbers."
            )


def _in_the_seats_left_empty(
    movement: Movement, given: Mapping[_Chair, Unit]
) -> dict[_Chair, Unit]:
    """Return who sat in each seat, at the other tables, whose owners were somewhere else."""
    seatings = movement.seatings
    inferred = {}
    for index, seating in enumerate(seatings):
        # This says whose seat each of those who were named has taken, in this seating's round.
        took_seat_of = {
            unit: units_at(movement, seatings[at])[seat]
            for (at, seat), unit in given.items()
            if _at_the_same_time(seating, seatings[at])
        }
        if (index, 0) in given or not took_seat_of:
            continue
        for seat, owner in enumerate(units_at(movement, seating)):
            unseated = owner
            while unseated in took_seat_of:
                unseated = took_seat_of[unseated]
            if unseated != owner:
                inferred[index, seat] = unseated
    return inferred
