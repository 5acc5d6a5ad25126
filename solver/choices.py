"""The model's rules over any list of candidate seatings, in the director's own numbering.

Published and half-played movements have sit-outs, moving NS pairs and sets that overlap, so each
rule is shown the seatings in the form that it needs: by table, board by board, or set by set.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np
from ortools.sat.python import cp_model

from movesmith.models.evening import Evening
from movesmith.models.limits import Limits, breaks_of
from movesmith.models.movement import Movement, Seating, pairs_at
from movesmith.models.room import within
from movesmith.models.shape import Pair
from movesmith.solver import rules
from movesmith.solver.model import Literal, Model
from movesmith.solver.orbits import Orbits
from movesmith.solver.problem import Problem

Choice = tuple[Seating, Literal]
Row = tuple[Seating, Literal, int]  # and what is to count as its set

SECTION = 1000  # added to numbers, to keep sections apart


@dataclass(frozen=True)
class Ground:
    """What the seatings are held to. `movement` gives the kind, the breaks and the room."""

    movement: Movement
    limits: Limits
    rematches: bool = False


class Choices:
    def __init__(self, ground: Ground, pause: Callable[[], None] = lambda: None) -> None:
        self.ground, self.pause = ground, pause
        self.cp = cp_model.CpModel()
        movement = ground.movement
        self._one_field = movement.kind == "pairs" and movement.winners == 1

    def offer(self, seatings: Iterable[Seating]) -> list[Choice]:
        return [(seating, self.cp.new_bool_var("")) for seating in seatings]

    def keep_rules(self, choices: Sequence[Choice], begun: Sequence[Choice] = ()) -> None:
        """`begun` are halves already played, which count only if their match is completed."""
        by_table = [(s, literal, s.section * SECTION + s.table) for s, literal in choices]
        seats = self._view(by_table)
        for pair in seats.directions:
            seats.at_most_once(pair, seats.orbits.round)
        tables = self._view(by_table, both_ways=False)
        tables.at_most_once(tables.orbits.set, tables.orbits.round)
        rules.nobody_replays_a_board(self._view(_by_board(choices)))
        scored = [each for each in (*choices, *begun) if not each[0].void]
        if not self.ground.rematches:
            rules.ns_meet_each_foreign_ew_once(self._view((*each, 0) for each in scored))
        if self.ground.movement.kind == "teams":
            self.cp.add_bool_and([~literal for s, literal in choices if s.ns == s.ew])
            rules.halves_mirror_each_other(self._view(_by_board(scored)))

    def keep_sharing(self, choices: Sequence[Choice], copies: int) -> None:
        """`copies` are spread over the tables on a set, where seatings do not name their own."""
        view = self._view(((s, literal, s.first_board) for s, literal in choices), both_ways=False)
        view.problem = replace(
            view.problem, copies=copies, max_shares=self.ground.limits.max_shares
        )
        rules.sets_are_shared_without_clashes(view)

    def keep_room(self, choices: Sequence[Choice], last_played: Sequence[Seating]) -> None:
        """Stricter than the checker about shared boards: every table that has them must be near."""
        movement, limits = self.ground.movement, self.ground.limits
        points = {(each.section, each.table): (each.x, each.y) for each in movement.room}
        always = self.cp.new_constant(1)
        at: dict[tuple[Pair | tuple[int, int], int], dict[tuple[int, int], Literal]] = defaultdict(
            dict
        )
        for seating, literal in (*choices, *((each, always) for each in last_played)):
            table = seating.section, seating.table
            for thing in (*pairs_at(movement, seating), (seating.first_board, seating.copy)):
                if table not in at[thing, seating.round]:
                    at[thing, seating.round][table] = self.cp.new_bool_var("")
                self.cp.add_implication(literal, at[thing, seating.round][table])
        past = {each.round for each in last_played}
        for (thing, number), here in at.items():
            self.pause()
            moves = list(product(here.items(), at.get((thing, number + 1), {}).items()))
            shares = [] if number in past else list(combinations(here.items(), 2))
            wanted = [(limits.max_carry, moves), (limits.share_within, shares)]
            for limit, couples in [(limits.max_walk, moves)] if isinstance(thing, Pair) else wanted:
                for (one, at_one), (other, at_other) in couples if limit is not None else ():
                    if not within(points[one], points[other], limit or 0):
                        self.cp.add_bool_or([~at_one, ~at_other])

    def _view(self, rows: Iterable[Row], *, both_ways: bool | None = None) -> Model:
        both_ways = self._one_field if both_ways is None else both_ways
        table, literals, lengths = [], [], defaultdict[int, int](int)
        for s, literal, on_set in rows:
            ns, ew = s.ns + s.section * SECTION, s.ew + s.section * SECTION
            for ends in [(ns, ew), (ew, ns)][: 1 + both_ways]:
                table.append((*ends, s.round - 1, on_set, s.copy))
                literals.append(literal)
            lengths[s.round] = max(lengths[s.round], s.last_board - s.first_board + 1)
        evening = Evening(
            tuple(lengths[number] for number in range(1, max(lengths, default=0) + 1)),
            tuple(sorted({*self.ground.movement.breaks, *breaks_of(self.ground.limits)})),
        )
        # So many entrants that no rule expects them all to meet.
        problem = Problem(SECTION**2, evening, box=0, kind="pairs" if both_ways else "teams")
        orbits = Orbits(*np.array(table, dtype=np.int64).reshape(-1, 5).T[:, None, :])
        return Model(problem, orbits, self.pause, shared=(self.cp, literals))


def _by_board(choices: Sequence[Choice]) -> list[Row]:
    """Boards that are never parted count as one."""
    edges = {edge for s, _ in choices for edge in (s.first_board, s.last_board + 1)}
    return [(s, literal, board) for s, literal in choices for board in s.boards if board in edges]
