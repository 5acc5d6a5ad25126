"""The set-out and the calls, in plain words. Every one is derived from the schedule."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby
from typing import NamedTuple

from movesmith._guides import Guide, boards_guide, boards_route, pairs_guide, stand
from movesmith._summary import break_in_words, shared_tables, sharers
from movesmith.models import words
from movesmith.models.calls import (
    BoardSet,
    Call,
    Layout,
    Leg,
    Step,
    board_route,
    calls,
    circuit_of,
    holders,
    in_two_lines,
    is_regular,
    layouts,
    seats,
    sets_overlap,
    switched_rounds,
    unswitched,
)
from movesmith.models.movement import Movement
from movesmith.models.shape import DIRECTIONS, Direction, Shape, shape_of
from movesmith.models.words import count, listed, numbered, sentence, span

SMALL_ROOM = 4  # tables; so few that a call can name every pair


class Spoken(NamedTuple):
    """One call, and the run of rounds after which it is made."""

    after: range
    move: str
    sharing: str = ""  # in the next round, where that varies
    odd: bool = False

    @property
    def text(self) -> str:
        return f"{self.move} {self.sharing}".strip()

    @property
    def when(self) -> str:
        noun = "round" if len(self.after) == 1 else "rounds"
        return f"After {noun} {span(self.after[0], self.after[-1])}"


@dataclass(frozen=True)
class Instructions:
    """For a valid movement in one section."""

    schedule: Movement
    duplicated: bool = False  # the event has several copies of the boards, if not this section
    played: int = 0  # rounds that went before the schedule's first, and count in its numbering
    elsewhere: str = "as shown below"  # how those move whom no call can move
    resting: list[Layout] | None = None  # the layouts, with the sets that rest on idle tables

    def guides(self) -> list[Guide]:
        """The moves that the calls leave out."""
        rounds = range(self.played + 1, self.played + self.movement.rounds + 1)
        found = [pairs_guide(self.movement, way, rounds) for way in self._guided]
        if self.route:
            found.append(boards_route(self.route))
        elif not self._boards_by_calls:
            found.append(boards_guide(self.on_tables, lambda held: self.named(held, 0), rounds))
        return [guide for guide in found if guide.sentences or guide.rows[1:]]

    @property
    def shape(self) -> Shape:
        return shape_of(self.schedule)

    @cached_property
    def on_tables(self) -> list[Layout]:
        return self.resting or layouts(self.movement)

    @cached_property
    def from_home(self) -> bool:
        """Whether there is a round 0, with each team at the table that has its number."""
        return self.shape.home_tables and not self.played and is_regular(self.movement)

    @cached_property
    def half_table(self) -> int | None:
        """The table after the last, where the calls take a pair there to sit out."""
        beyond = circuit_of(self.movement) > self.movement.tables and not self._guided
        return self.movement.tables + 1 if beyond else None

    @cached_property
    def partitions(self) -> dict[int, set[int]]:
        """The tables of each copy, where copies keep to their own tables as in a Web."""
        tables: dict[int, set[int]] = {copy: set() for copy in self.copies}
        for seating in self.movement.seatings:
            tables[seating.copy].add(seating.table)
        apart = sum(map(len, tables.values())) == len(set().union(*tables.values()))
        return tables if self.route and apart and len(tables) > 1 else {}

    @cached_property
    def copies(self) -> list[int]:
        return sorted({seating.copy for seating in self.movement.seatings})

    @cached_property
    def movement(self) -> Movement:
        """Moves are described as if no round were arrow-switched; each switch is called."""
        return unswitched(self.schedule)

    @cached_property
    def switched(self) -> list[int]:
        return switched_rounds(self.schedule)

    @cached_property
    def calls(self) -> list[Call]:
        found = calls(self.movement, self.on_tables)
        if sets_overlap(self.movement):  # only the director can make up the next round's sets
            found[1:] = [replace(call, boards=None, fresh=True) for call in found[1:]]
        return found

    @cached_property
    def _guided(self) -> list[Direction | None]:
        """The pairs whose moves no call can give: NS, EW, or (None) everybody."""
        if not (in_two_lines(self.movement) and is_regular(self.movement)):
            return [None]
        named_in_calls = self.shape.home_tables and self.movement.tables <= SMALL_ROOM
        return [way for way in DIRECTIONS if not self._by_steps(way) and not named_in_calls]

    @cached_property
    def route(self) -> list[Leg] | None:
        steps_suffice = all(call.boards for call in self.calls[1:])
        return None if steps_suffice or sets_overlap(self.movement) else board_route(self.on_tables)

    @cached_property
    def _boards_by_calls(self) -> bool:
        return not self.route and all(call.boards or call.fresh for call in self.calls[1:])

    @cached_property
    def _sharing_varies(self) -> bool:
        return len({shared_tables(self.movement, number) for number in self._rounds}) > 1

    @property
    def _rounds(self) -> range:
        return range(1, self.movement.rounds + 1)

    def _by_steps(self, way: Direction) -> bool:
        return all(getattr(call, way.lower()) for call in self.calls[1:])

    def boards_of(self, held: BoardSet, number: int) -> set[int]:
        """In that round; in round 0, or while it rests, whatever is played of it next."""
        seatings = self.movement.seatings
        return next(
            set(seating.boards)
            for seating in chain((s for s in seatings if s.round >= number), reversed(seatings))
            if (seating.first_board, seating.copy) == held
        )

    def named(self, held: BoardSet, number: int) -> str:
        boards = self.boards_of(held, number)
        copy = f" (copy {held.copy})" if len(self.copies) > 1 else ""
        return span(min(boards), max(boards)) + copy

    def _placed(self, number: int) -> str:
        """Where each set goes; in short, if the sets simply run up the tables."""
        sets, parts = holders(self.on_tables[number]), []
        playing = {seating.table for seating in self.movement.in_round(max(number, 1))}
        for copy in sorted({held.copy for held in sets}):
            on = {
                min(playing.intersection(tables) or tables): self.boards_of(held, number)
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
        return f"copy {copy}'s " if len(self.copies) > 1 else ""

    def set_out(self) -> list[str]:
        movement = self.movement
        copies = len(self.copies)
        lines = [
            *([f"Beforehand, make {copies} identical copies of the boards."] if copies > 1 else []),
            self.opening(),
            *([self._partitions()] if self.partitions else []),
            *([f"Put {self._placed(0)}."] if self.on_tables[0] else []),
        ]
        placed = set(self.on_tables[0].values())
        for leg in self.route or ():
            if leg.waiting:
                waiting = listed(self.named(held, 1) for held in leg.waiting)
                order = ", to be used in that order" if len(leg.waiting) > 1 else ""
                lines.append(f"On {stand(leg)}, put boards {waiting}{order}.")
                placed.update(leg.waiting)
        ready = {(board, held.copy) for held in placed for board in self.boards_of(held, 1)}
        if later := {b for s in movement.seatings for b in s.boards if (b, s.copy) not in ready}:
            lines.append(f"Have {words.boards(later)} dealt too, and aside until they are needed.")
        groups = shared_tables(movement, 1)
        if groups and not self._sharing_varies:
            lines.append(f"These tables share boards all evening: {sharers(groups)}.")
        elif groups and not self.from_home:  # no call comes before this round to say so
            first = self.played + 1
            lines.append(f"These tables share boards in round {first}: {sharers(groups)}.")
        if all(each.ns == each.table for each in movement.seatings):
            lines.append("NS stay at their own tables all evening.")
        if self.half_table:
            lines.append(f"Table {self.half_table} is the half table: EW who reach it sit out.")
        return lines + self.circle()

    def circle(self) -> list[str]:
        """What "up" and "down" mean at the ends of the room, if any call says them."""
        steps = [step for call in self.calls for step in (call.ew, call.boards) if step and step.up]
        if steps and (not self._guided or self._boards_by_calls):
            last = steps[0].circuit
            return [f"Tables 1-{last} form a circle: table {last} comes before table 1."]
        return []

    def opening(self) -> str:
        movement = self.movement
        if self.played:
            return f"Pairs go where round {self.played + 1} of the schedule seats them."
        if self.from_home:
            dealing = "waits" if self.duplicated else "shuffles and deals"
            return f"Round 0: each team {dealing} at the table with its number."
        if movement.winners == 2 and all(s.ns == s.ew == s.table for s in movement.in_round(1)):
            return "Each pair takes the number of the table at which it starts."
        return "Pairs start where round 1 of the schedule seats them."

    @cached_property
    def spoken(self) -> list[Spoken]:
        """Every call. One is odd if it is not the usual one, or does more than move the room."""
        said = {
            call.after: (self._call(call), self._sharing_next(call))
            for call in self.calls[not self.from_home :]
        }
        times = Counter(move for move, _ in said.values())
        usual = [move for move, n in times.most_common(1) if n > 1 and 3 * n >= len(said)]
        rows = []
        for (move, sharing), run in groupby(said, key=said.__getitem__):
            after = list(run)
            odd = bool(usual and move not in usual) or self._is_eventful(after[0])
            rounds = range(after[0] + self.played, after[-1] + self.played + 1)
            rows.append(Spoken(rounds, move, sharing, odd))
        last = self.played + self.movement.rounds
        end = "Return to home tables and score." if self.shape.has_matches else "End of play."
        return [*rows, Spoken(range(last, last + 1), end)]

    def _call(self, call: Call) -> str:
        moves = [move for way in DIRECTIONS if (move := self._pairs_move(call, way))]
        moves = [f"pairs move {self.elsewhere}"] if None in self._guided else moves
        boards = self._boards_move(call)
        plain = not call.fresh and not any(" to table " in move for move in moves)
        said = [", ".join([*moves, boards])] if plain else [*moves, boards]
        if call.after in self.movement.breaks:
            said.insert(0, break_in_words(self.shape))
        if call.after + 1 in self.switched:
            said.append("then arrow-switch: at every table, NS play the EW cards in the next round")
        said += self._changes_of_length(call.after)
        return " ".join(map(sentence, said))

    def _is_eventful(self, after: int) -> bool:
        switch = after + 1 in self.switched
        return switch or after in self.movement.breaks or bool(self._changes_of_length(after))

    def _sharing_next(self, call: Call) -> str:
        if not (self._sharing_varies and (groups := shared_tables(self.movement, call.after + 1))):
            return ""
        return f"Sharing next: {'table' if len(groups) == 1 else 'tables'} {sharers(groups)}."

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
        return f"{way} move {self.elsewhere}"

    def _boards_move(self, call: Call) -> str:
        if call.boards and (self._boards_by_calls or call.after == 0):
            return f"boards {self._step(call.boards)}"
        if not self._boards_by_calls and call.after > 0:
            return f"boards move {self.elsewhere}"
        out = self.on_tables[call.after].values()
        away = [self.boards_of(held, call.after) for held in out]
        old = words.boards(board for boards in away for board in boards)
        new = self._placed(call.after + 1)
        return ", and ".join([f"take away {old}"] * any(away) + [f"put {new}"] * bool(new))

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
        if not (now and then) or len(now[0].boards) == len(then[0].boards):
            return []
        both = () if sets_overlap(self.movement) else before.keys() & following.keys()
        gone = sorted(board for first in both for board in before[first] - following[first])
        new = sorted(board for first in both for board in following[first] - before[first])
        return [
            *([f"remove {words.boards(gone)}"] if gone else []),
            *([f"add {words.boards(new)}, each to the set below it"] if new else []),
            f"rounds are now {count(len(then[0].boards), 'board')}",
        ]

    def _partitions(self) -> str:
        parts = (f"{numbered('table', each)} on copy {c}" for c, each in self.partitions.items())
        stands = any(leg.waiting for leg in self.route or ())
        assembly = " Each stand is its partition's assembly table." if stands else ""
        return f"The partitions are {listed(parts)}.{assembly}"
