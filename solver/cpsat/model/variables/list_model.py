"""The variables for a movement that exists: one for each seating in a list, as it is numbered.

Such a movement may have sit-outs, NS pairs who move, sets that overlap, and rounds already played.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np

from movesmith.models.limits import Limits, breaks_of, limits_to_check, speaks_of_supply
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.movement import (
    SESSION_OFFSET,
    Movement,
    Seating,
    field_of,
    round_length,
    units_at,
    units_of,
)
from movesmith.models.room import Room
from movesmith.models.shape import Shape, Unit
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.variables.base import Model
from movesmith.solver.cpsat.model.variables.table_places import TablePlaces
from movesmith.solver.cpsat.model.variables.views import StopCheck, View
from movesmith.solver.cpsat.or_tools import IntVar

Candidate = tuple[Seating, IntVar]  # a seating, and whether it is played
SECTION_STRIDE = HIGHEST_NUMBER + 1  # added to entrants' numbers, to keep sections apart


@dataclass(frozen=True)
class Requirements:
    """The Requirements are what a list of seatings is held to."""

    movement: Movement  # which gives the shape, the breaks, the room and the played rounds
    limits: Limits
    allow: Collection[str] = ()  # the rules that are waived

    @cached_property
    def shape(self) -> Shape:
        shape = self.movement.shape.allowing(self.allow)
        return replace(shape, meetings=self.limits.meetings or shape.meetings)


class ListModel(Model):
    """A ListModel chooses among the seatings that are `offered`, for the rounds still to come.

    If `offered` is None, the movement's own seatings are pinned, and every round is judged.
    `open_halves` are halves already played, which count only if their matches are completed.
    """

    boards_are_numbered = True

    def __init__(
        self,
        requirements: Requirements,
        offered: Iterable[Seating] | None = None,
        open_halves: Iterable[Seating] = (),
        check_stop: StopCheck = lambda: None,
    ) -> None:
        super().__init__(requirements.shape, requirements.limits, check_stop)
        movement = self.movement = requirements.movement
        self.limits_to_encode = limits_to_check(self.limits)
        self.breaks = tuple(sorted({*movement.breaks, *breaks_of(self.limits)}))
        self.most_shares = self.limits_to_encode.get("max_shares", HIGHEST_NUMBER)
        self.members = self.shape.units if self.shape.sits_either_way else 1

        seatings = movement.seatings if offered is None else offered
        self.candidates = [(each, self.new_literal()) for each in seatings]
        self.open_halves = [(each, self.new_literal()) for each in open_halves]
        if offered is None:
            self.cp.add_bool_and([literal for _, literal in self.candidates])
            self._certain = list(movement.seatings)
        else:
            self.history = movement.history
            self._certain = [each for each in movement.seatings if each.round <= self.history]
        self._two_part_rounds = {each.round for each, _ in self.candidates if each.part}
        self.rounds = movement.rounds + len(self._two_part_rounds)

        points = {(each.section, each.table): (each.x, each.y) for each in movement.room}
        self._table_numbers = {table: index for index, table in enumerate(points)}
        self.table_places = TablePlaces(self.cp, Room(tuple(points.values())), fixed=True)

        names_copies = any(each.copy > 1 for each in movement.seatings)
        self.copies = 1 if names_copies else self.limits.copies or 1
        if names_copies or speaks_of_supply(self.limits):
            self.copies_available = self.copies
        else:
            self.copies_available = self._copies_needed()
        self._views: dict[tuple[bool, ...], View] = {}

    def entrant(self, who: Who) -> int:
        return who.number + who.section * SECTION_STRIDE

    def table(self, section: int, number: int) -> int:
        return self._table_numbers.setdefault((section, number), len(self._table_numbers))

    def home(self, who: Who, number: int) -> int:
        seatings = self.movement.seatings
        theirs = (s for s in seatings if any(map(who.includes, units_at(self.movement, s))))
        return self.table(next((each.section for each in theirs), who.section), number)

    def view(
        self,
        *,
        by_board: bool = False,
        pooled: bool = False,
        scored: bool = False,
        past: bool = False,
        on_tables: bool = False,
        timed: bool = False,
    ) -> View:
        if not self._two_part_rounds and self.movement.sessions == 1:
            timed = False  # the moments are the rounds, so one view serves for both
        key = by_board, pooled, scored, past, timed
        if key not in self._views:
            rows = self.whole_evening if past else self.candidates
            if scored:
                rows = [row for row in (*rows, *self.open_halves) if not row[0].void]
            sets = [self._pool(seating) if pooled else seating.boards for seating, _ in rows]
            self._views[key] = self._new_view(rows, sets, by_board=by_board, timed=timed)
        return self._views[key]

    def views_by_line(self, view: View) -> list[View]:
        lines = super().views_by_line(view)
        if not self.shape.sits_either_way:
            return lines
        # A pair keep their number whichever way they sit, so both seats make one line.
        names = "ns", "ew", "round", "set", "copy", "table", "length"
        both = {name: np.hstack([getattr(each, name) for each in lines]) for name in names}
        return [View(**both, literals=[*view.literals] * len(lines), check_stop=self.check_stop)]

    @cached_property
    def whole_evening(self) -> list[Candidate]:
        """Return the played seatings, which are certain, and then the candidates."""
        played = [each for each in self.movement.seatings if each.round <= self.history]
        return [*((each, self.cp.new_constant(1)) for each in played), *self.candidates]

    @cached_property
    def routes(self) -> dict[Unit, list[Candidate]]:
        """Return every seating, played or on offer, of each unit."""
        movement = self.movement
        routes: dict[Unit, list[Candidate]] = {
            unit: [] for entrant in movement.entrants for unit in units_of(movement, entrant)
        }
        for seating, literal in self.whole_evening:
            for unit in units_at(movement, seating):
                routes.setdefault(unit, []).append((seating, literal))
        return routes

    @cached_property
    def round_lengths(self) -> dict[int, IntVar]:
        """Return a variable for each round, which is at least the boards at its longest table."""
        rounds = sorted({seating.round for seating, _ in self.whole_evening})
        lengths = {number: self.cp.new_int_var(0, HIGHEST_NUMBER) for number in rounds}
        for seating, literal in self.whole_evening:
            self.cp.add(lengths[seating.round] >= round_length(seating), only_if=[literal])
        return lengths

    @cached_property
    def moments_by_round(self) -> list[list[int]]:
        moments: list[set[int]] = [set() for _ in range(self.movement.rounds)]
        for seating, _ in self.whole_evening:
            if seating.round <= len(moments):
                moments[seating.round - 1].update(self._moments(seating))
        return [sorted(each) for each in moments]

    def _new_view(
        self, rows: list[Candidate], sets: list[range], *, by_board: bool, timed: bool
    ) -> View:
        """Return a view of these candidates, where each plays its range of boards in `sets`."""
        # Boards that no set parts from each other count as one, under the number of the first.
        edges = {edge for boards in sets for edge in (boards.start, boards.stop)}
        entries = []
        literals = []
        for (seating, literal), boards in zip(rows, sets, strict=True):
            table = self.table(seating.section, seating.table)
            section = field_of(self.movement, seating)
            ns = self._unit_number(section, seating.ns, seating.ns_pair)
            ew = self._unit_number(section, seating.ew, seating.ew_pair)
            times = self._moments(seating) if timed else [seating.round - 1]
            first_boards = edges.intersection(boards) if by_board else boards[:1]
            for when in times:
                for board in first_boards:
                    deal = board + (seating.session - 1) * SESSION_OFFSET
                    entries.append((ns, ew, when, deal, seating.copy - 1, table, len(boards)))
                    literals.append(literal)
        columns = np.array(entries, dtype=np.int64).reshape(-1, 7).T[:, None, :]
        return View(*columns, literals=literals, check_stop=self.check_stop)  # type: ignore[misc]

    def _unit_number(self, section: int, entrant: int, pair: int) -> int:
        """Return a unit's number in the views. `pair` is 0, except in a team of eight."""
        return (entrant + section * SECTION_STRIDE) * self.members + max(pair - 1, 0)

    def _moments(self, seating: Seating) -> list[int]:
        """Return the moments, counted from 0, in which the seating is in play."""
        earlier_sessions = seating.session - 1  # each is followed by an empty moment
        earlier_second_parts = sum(each < seating.round for each in self._two_part_rounds)
        first = seating.round - 1 + earlier_sessions + earlier_second_parts
        if seating.part:
            return [first + seating.part - 1]
        if seating.round in self._two_part_rounds:
            return [first, first + 1]
        return [first]

    def _copies_needed(self) -> int:
        """Return the fewest copies with which the movement's own tables each have a board."""
        tables = Counter((each.round, self._pool(each)) for each in self.movement.seatings)
        return max(ceil(count / len(pool)) for (_, pool), count in tables.items())

    def _pool(self, seating: Seating) -> range:
        """Return the seating's boards, with any that go round with them in its round."""
        return self._pools.get(seating, seating.boards)

    @cached_property
    def _pools(self) -> dict[Seating, range]:
        """Return the pool of each seating that is certain.

        Sets that certainly overlap in a round go round as one. Others are left apart, which rules
        out no movement.
        """
        tied_to_the_last: dict[tuple[int, int], set[int]] = defaultdict(set)  # by round and copy
        for seating in self._certain:
            tied_to_the_last[seating.round, seating.copy].update(seating.boards[1:])
        pools = {}
        for seating in self._certain:
            tied = tied_to_the_last[seating.round, seating.copy]
            first, last = seating.first_board, seating.last_board
            while first in tied:
                first -= 1
            while last + 1 in tied:
                last += 1
            pools[seating] = range(first, last + 1)
        return pools
