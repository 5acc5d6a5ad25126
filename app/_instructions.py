"""The set-out and the calls, in plain words. Every one is derived from the schedule."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from movesmith._guides import boards_route, pairs_guide, stand
from movesmith._layout import grid, labelled, section, stacked, wrapped
from movesmith._summary import shared_tables, sharers
from movesmith.models import words
from movesmith.models.calls import (
    BoardSet,
    Call,
    Leg,
    Step,
    board_route,
    calls,
    circuit_of,
    holders,
    in_two_lines,
    layout,
    seats,
    switched_rounds,
    unswitched,
)
from movesmith.models.movement import DIRECTIONS, Direction, Movement
from movesmith.models.sharing import copies_named
from movesmith.models.words import count, listed, numbered, sentence, span

SMALL_ROOM = 4  # tables; so few that a call can name every pair


@dataclass(frozen=True)
class Instructions:
    """For a valid movement in one section."""

    schedule: Movement

    def lines(self) -> list[str]:
        return stacked(
            [
                section("Set-out", [line for each in self._set_out() for line in wrapped(each)]),
                section("Calls", labelled(self._calls_in_words())),
                *(pairs_guide(self.movement, way) for way in self._guided),
                [] if self._boards_by_calls else self._boards_guide(),
            ]
        )

    @cached_property
    def movement(self) -> Movement:
        """Moves are described as if no round were arrow-switched; each switch is called."""
        return unswitched(self.schedule)

    @cached_property
    def _switched(self) -> list[int]:
        return switched_rounds(self.schedule)

    @cached_property
    def _calls(self) -> list[Call]:
        return calls(self.movement)

    @cached_property
    def _guided(self) -> list[Direction | None]:
        """The pairs whose moves no call can give: NS, EW, or (None) everybody."""
        if not in_two_lines(self.movement):
            return [None]
        named_in_calls = self.movement.kind == "teams" and self.movement.tables <= SMALL_ROOM
        return [way for way in DIRECTIONS if not self._by_steps(way) and not named_in_calls]

    @cached_property
    def _route(self) -> list[Leg] | None:
        steps_suffice = all(call.boards for call in self._calls[1:])
        return None if steps_suffice else board_route(self.movement)

    @cached_property
    def _boards_by_calls(self) -> bool:
        return not self._route and all(call.boards or call.fresh for call in self._calls[1:])

    @cached_property
    def _sharing_varies(self) -> bool:
        return len({shared_tables(self.movement, number) for number in self._rounds}) > 1

    @property
    def _rounds(self) -> range:
        return range(1, self.movement.rounds + 1)

    def _by_steps(self, way: Direction) -> bool:
        return all(getattr(call, way.lower()) for call in self._calls[1:])

    def _boards_of(self, held: BoardSet, number: int) -> set[int]:
        """In that round; in round 0, or while it rests, whatever is played of it next."""
        return next(
            set(seating.boards)
            for seating in (*self.movement.in_round(number), *self.movement.seatings)
            if (seating.first_board, seating.copy) == held
        )

    def _named(self, held: BoardSet, number: int) -> str:
        boards = self._boards_of(held, number)
        copy = f" (copy {held.copy})" if copies_named(self.movement) > 1 else ""
        return span(min(boards), max(boards)) + copy

    def _placed(self, number: int) -> str:
        """Where each set goes; in short, if the sets simply run up the tables."""
        sets, parts = holders(self.movement, number), []
        for copy in sorted({held.copy for held in sets}):
            on = {
                tables[0]: self._boards_of(held, number)
                for held, tables in sets.items()
                if held.copy == copy
            }
            run = [board for each in on.values() for board in sorted(each)]
            placed = [
                f"{span(min(each), max(each))} on table {table}" for table, each in on.items()
            ]
            in_order = run == list(range(run[0], run[-1] + 1)) and max(on) - min(on) < len(on)
            where = listed(placed)
            if in_order and len(on) > 4:
                where = f"{placed[0]}, {placed[1]}, and so on up to {placed[-1]}"
            parts.append(f"{self._of_copy(copy)}boards {where}")
        return "; and ".join(parts)

    def _of_copy(self, copy: int) -> str:
        return f"copy {copy}'s " if copies_named(self.movement) > 1 else ""

    def _set_out(self) -> list[str]:
        movement = self.movement
        copies = copies_named(movement)
        lines = [
            *([f"Beforehand, make {copies} identical copies of the boards."] if copies > 1 else []),
            self._opening(),
            f"Put {self._placed(0)}.",
        ]
        placed = set(layout(movement, 0).values())
        for leg in self._route or ():
            if leg.waiting:
                waiting = listed(self._named(held, 1) for held in leg.waiting)
                order = ", to be used in that order" if len(leg.waiting) > 1 else ""
                lines.append(f"On {stand(leg)}, put boards {waiting}{order}.")
                placed.update(leg.waiting)
        ready = {(board, held.copy) for held in placed for board in self._boards_of(held, 1)}
        if later := {b for s in movement.seatings for b in s.boards if (b, s.copy) not in ready}:
            lines.append(f"Have {words.boards(later)} dealt too, and aside until they are needed.")
        if movement.family == "web" and self._route and copies > 1:
            lines.insert(2, _partitions(movement))
        if not self._sharing_varies and (groups := shared_tables(movement, 1)):
            lines.append(f"These tables share boards all evening: {sharers(groups)}.")
        if all(each.ns == each.table for each in movement.seatings):
            lines.append("NS stay at their own tables all evening.")
        if circuit_of(movement) > movement.tables and not self._guided:
            lines.append(f"Table {movement.tables + 1} is the half table: EW who reach it sit out.")
        steps = [
            step for call in self._calls for step in (call.ew, call.boards) if step and step.up
        ]
        if steps and (not self._guided or self._boards_by_calls):
            last = steps[0].circuit
            lines.append(f"Tables 1-{last} form a circle: table {last} comes before table 1.")
        return lines

    def _opening(self) -> str:
        movement = self.movement
        if movement.kind == "teams":
            dealing = "shuffles and deals" if copies_named(movement) == 1 else "waits"
            return f"Round 0: each team {dealing} at the table with its number."
        if movement.winners == 2 and all(s.ns == s.ew == s.table for s in movement.in_round(1)):
            return "Each pair takes the number of the table at which it starts."
        return "Pairs start where round 1 of the schedule seats them."

    def _calls_in_words(self) -> list[tuple[str, str]]:
        said = [(call.after, self._call(call)) for call in self._calls]
        teams, rows = self.movement.kind == "teams", []
        for text, run in groupby(said[not teams :], key=lambda each: each[1]):
            after = [number for number, _ in run]
            noun = "round" if len(after) == 1 else "rounds"
            rows.append((f"After {noun} {span(after[0], after[-1])}:", text))
        end = "Return to home tables and score." if teams else "End of play."
        return [*rows, (f"After round {self.movement.rounds}:", end)]

    def _call(self, call: Call) -> str:
        moves = [move for way in DIRECTIONS if (move := self._pairs_move(call, way))]
        moves = ["pairs move as shown below"] if None in self._guided else moves
        boards = self._boards_move(call)
        plain = not call.fresh and not any(" to table " in move for move in moves)
        said = [", ".join([*moves, boards])] if plain else [*moves, boards]
        if call.after in self.movement.breaks:
            said.insert(0, "score break" if self.movement.kind == "teams" else "break")
        if call.after + 1 in self._switched:
            said.append("then arrow-switch: at every table, NS play the EW cards in the next round")
        said += self._changes_of_length(call.after)
        if self._sharing_varies and (groups := shared_tables(self.movement, call.after + 1)):
            said.append(
                f"sharing next: {'table' if len(groups) == 1 else 'tables'} {sharers(groups)}"
            )
        return " ".join(map(sentence, said))

    def _pairs_move(self, call: Call, way: Direction) -> str:
        step: Step | None = getattr(call, way.lower())
        if step and (self._by_steps(way) or (call.after == 0 and not step.exceptions)):
            if way == "NS" and not (step.up or step.exceptions):
                return ""
            others = [f"{way} {pair} to table {table}" for pair, table in step.exceptions]
            if not others or call.after > 0:
                return f"{way} {self._step(step)}" + (f", but {listed(others)}" if others else "")
        if call.after == 0 or way not in self._guided:
            tables = sorted(seats(self.movement, call.after + 1, way).items())
            return ", ".join(f"{way} {pair} to table {table}" for pair, table in tables)
        return f"{way} move as shown below"

    def _boards_move(self, call: Call) -> str:
        if call.boards and (self._boards_by_calls or call.after == 0):
            return f"boards {self._step(call.boards)}"
        if not self._boards_by_calls and call.after > 0:
            return "boards move as shown below"
        away = (s.boards for s in self.movement.in_round(call.after) or self.movement.set_out)
        old = words.boards(board for boards in away for board in boards)
        return f"take away {old}, and put {self._placed(call.after + 1)}"

    def _step(self, step: Step) -> str:
        if not step.up:
            return "stay"
        within = (
            f" within tables 1-{step.circuit}" if step.circuit < circuit_of(self.movement) else ""
        )
        return f"{'up' if step.up > 0 else 'down'} {count(abs(step.up), 'table')}{within}"

    def _changes_of_length(self, after: int) -> list[str]:
        """Boards that leave, or join, a set that is played both before and after this call."""
        before: dict[int, set[int]] = {}
        following: dict[int, set[int]] = {}
        for seating in self.movement.seatings:
            side = before if seating.round <= after else following
            side.setdefault(seating.first_board, set()).update(seating.boards)
        now, then = (self.movement.in_round(number) for number in (after, after + 1))
        if not now or len(now[0].boards) == len(then[0].boards):
            return []
        both = before.keys() & following.keys()
        gone = sorted(board for first in both for board in before[first] - following[first])
        new = sorted(board for first in both for board in following[first] - before[first])
        return [
            *([f"remove {words.boards(gone)}"] if gone else []),
            *([f"add {words.boards(new)}, each to the set below it"] if new else []),
            f"rounds are now {count(len(then[0].boards), 'board')}",
        ]

    def _boards_guide(self) -> list[str]:
        if self._route:
            return boards_route(self._route)
        rounds = [holders(self.movement, number) for number in self._rounds]
        guide = [
            [self._named(held, 0), *("+".join(map(str, each.get(held, "."))) for each in rounds)]
            for held in sorted({held for each in rounds for held in each})
        ]
        title = "The table at which each set is played (a dot: it rests with the director)"
        return section(title, grid([["In round", *self._rounds], *guide]))


def _partitions(movement: Movement) -> str:
    tables: dict[int, set[int]] = {}
    for seating in movement.seatings:
        tables.setdefault(seating.copy, set()).add(seating.table)
    parts = (f"{numbered('table', each)} on copy {copy}" for copy, each in sorted(tables.items()))
    return f"The partitions are {listed(parts)}. Each stand is its partition's assembly table."
