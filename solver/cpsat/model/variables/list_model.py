"""The model for a movement that exists. Its candidates are a list of seatings, as numbered.

Such a movement may have sit-outs, NS pairs who move, sets that overlap, and rounds already played.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.limits import Limits, breaks_of, in_force, speaks_of_supply
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.movement import A_SESSION, Movement, Seating, round_length, units_at, units_of
from movesmith.models.room import Room
from movesmith.models.shape import Shape, Unit, shape_of
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.model.variables.base import Literal, Model, Pause, View
from movesmith.solver.cpsat.model.variables.table_places import TablePlaces

Chosen = tuple[Seating, Literal]
SECTION = HIGHEST_NUMBER + 1  # added to entrants' numbers, to keep sections apart


@dataclass(frozen=True)
class Requirements:
    """What seatings are held to. `movement` gives the shape, the breaks, the room and the past."""

    movement: Movement
    limits: Limits
    allow: Collection[str] = ()

    @cached_property
    def shape(self) -> Shape:
        shape = shape_of(self.movement).allowing(self.allow)
        return replace(shape, meetings=self.limits.meetings or shape.meetings)


class ListModel(Model):
    numbered = True

    def __init__(
        self,
        ground: Requirements,
        offered: Iterable[Seating] | None = None,
        begun: Iterable[Seating] = (),
        pause: Pause = lambda: None,
    ) -> None:
        """With nothing `offered`, the movement's own seatings are pinned.

        `begun` are halves already played, which count only if their match is completed.
        """
        super().__init__(ground.shape, ground.limits, pause)
        movement = self.movement = ground.movement
        self.given = in_force(self.limits)
        self.breaks = tuple(sorted({*movement.breaks, *breaks_of(self.limits)}))
        self.most_shares = self.given.get("max_shares", HIGHEST_NUMBER)
        self.rounds = movement.rounds
        self.members = self.shape.units if self.shape.turning else 1
        self.history = 0 if offered is None else movement.history
        self.chosen = [
            (s, self.new_literal()) for s in (movement.seatings if offered is None else offered)
        ]
        self.rounds += len(self._split)
        self.begun = [(each, self.new_literal()) for each in begun]
        if offered is None:
            self.cp.add_bool_and([literal for _, literal in self.chosen])
        self._certain = [s for s in movement.seatings if offered is None or s.round <= self.history]
        points = {(each.section, each.table): (each.x, each.y) for each in movement.room}
        self._tables = {table: index for index, table in enumerate(points)}
        self.floor = TablePlaces(self.cp, Room(tuple(points.values())), fixed=True)
        named = any(each.copy > 1 for each in movement.seatings)
        self.copies = self.stock = 1 if named else self.limits.copies or 1
        if not (named or speaks_of_supply(self.limits)):
            crowds = Counter((s.round, self._pool(s)) for s in movement.seatings)
            self.stock = max(ceil(tables / len(pool)) for (_, pool), tables in crowds.items())
        self._views: dict[tuple[bool, ...], View] = {}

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
        timed &= bool(self._split) or self.movement.sessions > 1
        if (key := (by_board, pooled, scored, past, timed)) not in self._views:
            rows = self.evening if past else self.chosen
            rows = [each for each in (*rows, *self.begun) if not each[0].void] if scored else rows
            sets = [self._pool(s) if pooled else s.boards for s, _ in rows]
            self._views[key] = self._view(rows, sets, by_board, timed)
        return self._views[key]

    def _view(self, rows: list[Chosen], sets: list[range], by_board: bool, timed: bool) -> View:
        """Boards that are never parted count as one."""
        edges = {edge for boards in sets for edge in (boards.start, boards.stop)}
        columns, literals = [], []
        for (s, literal), boards in zip(rows, sets, strict=True):
            table = self.table(s.section, s.table)
            ns = (s.ns + s.section * SECTION) * self.members + max(s.ns_pair - 1, 0)
            ew = (s.ew + s.section * SECTION) * self.members + max(s.ew_pair - 1, 0)
            for when in self._moments(s) if timed else [s.round - 1]:
                for first in edges.intersection(boards) if by_board else boards[:1]:
                    deal = first + (s.session - 1) * A_SESSION
                    columns.append((ns, ew, when, deal, s.copy - 1, table, len(boards)))
                    literals.append(literal)
        ns, ew, *rest = np.array(columns, dtype=np.int64).reshape(-1, 7).T[:, None, :]
        return View(ns, ew, *rest, literals=literals, pause=self.pause)  # type: ignore[misc]

    @cached_property
    def _split(self) -> set[int]:
        """The rounds that have two parts."""
        return {each.round for each, _ in self.chosen if each.part}

    def _moments(self, s: Seating) -> list[int]:
        first = s.round + s.session - 2 + sum(each < s.round for each in self._split)
        return (
            [first + s.part - 1] if s.part else [first, first + 1][: 1 + (s.round in self._split)]
        )

    def entrant(self, who: Who) -> int:
        return who.number + who.section * SECTION

    def table(self, section: int, number: int) -> int:
        return self._tables.setdefault((section, number), len(self._tables))

    def seats(self, view: View) -> list[View]:
        lines = super().seats(view)
        if not self.shape.turning:
            return lines
        names = "ns", "ew", "round", "set", "copy", "table", "length"
        both = {name: np.hstack([getattr(each, name) for each in lines]) for name in names}
        return [View(**both, literals=[*view.literals] * len(lines), pause=self.pause)]

    def _pool(self, seating: Seating) -> range:
        return self._pools.get(seating, seating.boards)

    @cached_property
    def _pools(self) -> dict[Seating, range]:
        """Sets that certainly overlap in a round go round as one. Others are left apart, which
        rules out no movement."""
        ties: dict[tuple[int, int], set[int]] = defaultdict(set)
        for s in self._certain:
            ties[s.round, s.copy].update(s.boards[1:])  # each is tied to the board below it
        pools = {}
        for s in self._certain:
            first, last, tied = s.first_board, s.last_board, ties[s.round, s.copy]
            while first in tied:
                first -= 1
            while last + 1 in tied:
                last += 1
            pools[s] = range(first, last + 1)
        return pools

    @cached_property
    def evening(self) -> list[Chosen]:
        """The past, which is certain, and the candidates."""
        past = [each for each in self.movement.seatings if each.round <= self.history]
        return [*((each, self.cp.new_constant(1)) for each in past), *self.chosen]

    @cached_property
    def routes(self) -> dict[Unit, list[Chosen]]:
        entrants = self.movement.entrants
        routes = {p: list[Chosen]() for each in entrants for p in units_of(self.movement, each)}
        for each in self.evening:
            for pair in units_at(self.movement, each[0]):
                routes.setdefault(pair, []).append(each)
        return routes

    @cached_property
    def lengths(self) -> dict[int, cp_model.IntVar]:
        """By round: at least the boards at its longest table."""
        rounds = sorted({seating.round for seating, _ in self.evening})
        lengths = {number: self.cp.new_int_var(0, HIGHEST_NUMBER, "") for number in rounds}
        for seating, literal in self.evening:
            self.cp.add(lengths[seating.round] >= round_length(seating)).only_enforce_if(literal)
        return lengths
