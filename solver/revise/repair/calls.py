"""Mend a movement by changing a call: the commonest fault in print is a skip left out.

A call is made to one section in one session, and every table must be in play in every round.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple, TypeVar

from movesmith.models.changes import LINES, Change, InSection, Line, NewCall
from movesmith.models.movement import (
    Movement,
    Seating,
    has_sections,
    pairs_at,
    session_rounds,
    with_units,
)
from movesmith.solver.effort import Effort
from movesmith.solver.revise.steps import moved_up, step_between, steps_round

MOST_CALLS = 3
MOST_SEATINGS = 1500  # in a room whose calls are tried

Moved = TypeVar("Moved")


class ChangedCalls(NamedTuple):
    """This is a movement after the calls that were worth changing. It may still have faults."""

    movement: Movement
    calls: tuple[Change, ...] = ()
    rivals: tuple[Change, ...] = ()  # where one call mends it, the others that would


class Shift(NamedTuple):
    """After one round, or after it and every later one, a line goes `up` more tables."""

    line: Line
    after: int  # counting from the start of the session
    up: int
    every_round: bool = False

    def applied(self, rounds: Sequence[Sequence[Moved]]) -> list[Sequence[Moved]]:
        """Return what each table has of the line in each round, once this shift is made."""
        shifted = list(rounds[: self.after])
        for moves, line in enumerate(rounds[self.after :], 1):
            shifted.append(moved_up(line, self.up * moves if self.every_round else self.up))
        return shifted


def change_calls(
    movement: Movement, is_valid: Callable[[Movement], bool], most_rivals: int, effort: Effort
) -> ChangedCalls:
    """Change the one call that mends the movement, or else those that remove most clashes."""
    calls: list[Change] = []
    sections = sorted({each.section for each in movement.seatings})
    for rounds, section in product(session_rounds(movement).values(), sections):
        while len(calls) < MOST_CALLS and effort.has_time():
            room = _Room.of(movement, section, rounds)
            shifts = room.helpful_shifts() if room else []
            if not (room and shifts):
                break
            fewest_left, best = shifts[0]
            as_good = (shift for left, shift in shifts if left == fewest_left)
            mending = (shift for shift in as_good if is_valid(room.movement_after(shift)))
            if cures := list(islice(mending, 1 + most_rivals)):
                call, *rivals = map(room.call_for, cures)
                mended = room.movement_after(cures[0])
                return ChangedCalls(mended, (*calls, call), () if calls else tuple(rivals))
            # A call must do away with more clashes than a few changed seats could.
            clashes = room.clashes()
            if clashes - fewest_left < max(2 * room.tables, clashes // 4):
                break
            calls.append(room.call_for(best))
            movement = room.movement_after(best)
    return ChangedCalls(movement, tuple(calls))


class _Room:
    """A _Room is one section in one session.

    Thousands of shifts are tried, so it holds each line as small numbers, by round and table.
    """

    def __init__(self, movement: Movement, rounds: list[list[Seating]]) -> None:
        self.movement = movement
        self.rounds = rounds
        self.tables = len(rounds[0])
        self.rounds_before = rounds[0][0].round - 1
        seatings = [each for row in rounds for each in row]
        units = list({unit for each in seatings for unit in pairs_at(movement, each)})
        unit_index = {unit: index for index, unit in enumerate(units)}
        set_index = {boards: index for index, boards in enumerate({s.boards for s in seatings})}
        self._entrants = [unit.number for unit in units]
        self._ns = [unit_index[pairs_at(movement, each)[0]] for each in seatings]
        self._lines: dict[Line, Sequence[Sequence[int]]] = {
            "EW": [[unit_index[pairs_at(movement, each)[1]] for each in row] for row in rounds],
            "boards": [[set_index[each.boards] for each in row] for row in rounds],
        }

    @classmethod
    def of(cls, movement: Movement, section: int, numbers: range) -> "_Room | None":
        """Return the room, unless a table is idle or doubled in some round, or it is too large."""
        rounds = [[s for s in movement.in_round(n) if s.section == section] for n in numbers]
        while rounds and not rounds[-1]:
            rounds.pop()  # this section finishes before another
        if not 0 < sum(map(len, rounds)) <= MOST_SEATINGS:
            return None
        tables = list(range(1, len(rounds[-1]) + 1))
        if any([each.table for each in row] != tables for row in rounds):
            return None
        return cls(movement, rounds)

    def helpful_shifts(self) -> list[tuple[int, Shift]]:
        """Return the shifts that remove clashes, each with how many it leaves, the best first."""
        clashes = self.clashes()
        if not clashes:
            return []
        scored = ((self.clashes(shift), shift) for shift in self._shifts())
        helpful = [(left, shift) for left, shift in scored if left < clashes]
        return sorted(helpful, key=lambda each: (each[0], self._strangeness(each[1])))

    def clashes(self, shift: Shift | None = None) -> int:
        """Return a quick count of the faults after a shift. The checker has the last word."""
        lines = dict(self._lines)
        if shift:
            lines[shift.line] = shift.applied(lines[shift.line])
        ns = self._ns
        ew = [unit for row in lines["EW"] for unit in row]
        sets = [boards for row in lines["boards"] for boards in row]
        plays = {*zip(ns, sets, strict=True), *zip(ew, sets, strict=True)}
        clashes = 2 * len(ns) - len(plays)
        shape = self.movement.shape
        if shape.meetings == 1:
            meetings = {(a, b) if a < b else (b, a) for a, b in zip(ns, ew, strict=True)}
            clashes += len(ns) - len(meetings)
        if shape.has_matches:
            teams = self._entrants
            halves = [(teams[a], teams[b], on) for a, b, on in zip(ns, ew, sets, strict=True)]
            played = set(halves)
            clashes += sum(a == b or (b, a, on) not in played for a, b, on in halves)
        return clashes

    def movement_after(self, shift: Shift) -> Movement:
        movement = self.movement
        changed = {}
        for row, sources in zip(self.rounds, shift.applied(self.rounds), strict=True):
            for seating, source in zip(row, sources, strict=True):
                if shift.line == "EW":
                    pairs = pairs_at(movement, seating)[0], pairs_at(movement, source)[1]
                    changed[seating] = with_units(seating, pairs)
                else:
                    changed[seating] = seating.on_boards(source.boards)
        changes_round_1 = self.rounds_before + shift.after == 0
        return replace(
            movement,
            seatings=tuple(changed.get(each, each) for each in movement.seatings),
            set_out=() if changes_round_1 else movement.set_out,
        )

    def call_for(self, shift: Shift) -> Change:
        line = self._lines[shift.line]
        first_move = max(shift.after, 1) if shift.every_round else shift.after
        call = NewCall(
            line=shift.line,
            after=self.rounds_before + shift.after,
            every_round=shift.every_round,
            further=shift.up,
            old=_step_after(line, first_move),
            new=_step_after(shift.applied(line), first_move),
        )
        return InSection(self.rounds[0][0].section, call) if has_sections(self.movement) else call

    def _shifts(self) -> Iterator[Shift]:
        rounds = len(self.rounds)
        played = max(self.movement.history - self.rounds_before, 0)
        for after, line, up in product(range(played, rounds), LINES, steps_round(self.tables)):
            yield Shift(line, after, up)
            if after <= 1 and rounds - after > 1:
                yield Shift(line, after, up, every_round=True)

    def _strangeness(self, shift: Shift) -> tuple[object, ...]:
        """Return a key that puts first the most natural shift: EW skipping a table half way."""
        usual_step = _step_after(self._lines[shift.line], shift.after) or 0
        goes_onwards = usual_step * shift.up > 0
        from_half_way = abs(2 * shift.after - self.tables)
        return shift.line != "EW", shift.every_round, abs(shift.up), not goes_onwards, from_half_way


def _step_after(line: Sequence[Sequence[int]], number: int) -> int | None:
    if not 0 < number < len(line):
        return None
    return step_between(line[number - 1], line[number])
