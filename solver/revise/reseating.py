"""The fewest changed entries that make a movement valid. An entry is a pair, a set, or a place."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

from movesmith.models.movement import Seating, units_at
from movesmith.models.shape import DIRECTIONS
from movesmith.solver.cpsat.existing.nearest_movement import (
    NearestProblem,
    NearestTask,
    SeatingOption,
)
from movesmith.solver.cpsat.existing.played_rounds import PlayedRounds
from movesmith.solver.cpsat.model.variables.list_model import Requirements
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner

LARGEST_OFFER = 60_000  # seatings
MOST_RIVALS = 4
BUDGET, RIVAL_BUDGET = 8.0, 0.5


@dataclass
class Repairs:
    """Equally small ways to mend it: for each, the seatings after the played rounds."""

    found: list[list[SeatingOption]] = field(default_factory=list)
    size: int = 0
    proved: bool = False  # among changes of these seats, with the movement's own pairs and sets
    impossible: bool = False  # with these pairs, places and sets


class Repairer:
    def __init__(self, ground: Requirements, runner: Runner, seed: int) -> None:
        self.ground, self.runner, self.seed = ground, runner, seed
        self.past, movement = PlayedRounds(ground), ground.movement
        self.seatings = [each for each in movement.seatings if each.round > movement.history]
        self.sets = list(dict.fromkeys(each.boards for each in movement.seatings))
        self.places = Counter((s.round, s.section, s.table) for s in self.seatings)
        rounds, tables = {p[:1] for p in self.places}, {p[1:] for p in self.places}
        self.vacant = sorted({(*r, *t) for r, t in product(rounds, tables)} - self.places.keys())
        self.numbers = {
            (section, way): [
                each.number
                for each in movement.entrants
                if each.section == section and each.direction in (None, way)
            ]
            for section, way in product({each.section for each in self.seatings}, DIRECTIONS)
        }

    def repairs(self) -> Repairs:
        """Offer more and more changes, until the smallest found is proved to be the smallest."""
        best, everything = Repairs(), set(self.seatings)
        every = sum(len(self.numbers[s.section, "NS"]) ** 2 * len(self.sets) for s in self.seatings)
        self.runner.doing = "mending seats"
        with suppress(OutOfTimeError):
            self._improve(best, self._suspects(), freely=False, proves=1)
            if not best.proved:
                self._improve(best, everything, freely=False, proves=2)
            if not best.proved and every <= LARGEST_OFFER:
                self._improve(best, everything, freely=True, proves=math.inf)
        return best

    def _suspects(self) -> set[Seating]:
        """Seatings that collide with another, or lack their other half."""
        movement = self.ground.movement
        halves = {(s.section, s.ns, s.ew, s.boards) for s in movement.seatings}

        def claims(s: Seating) -> list[Hashable]:
            pairs = units_at(movement, s)
            uses = [("round", s.round), *(("board", board) for board in s.boards)]
            return [(s.round, s.section, s.table), frozenset(pairs), *product(pairs, uses)]

        def lone(s: Seating) -> bool:
            return s.ns == s.ew or (s.section, s.ew, s.ns, s.boards) not in halves

        taken = Counter(claim for each in movement.seatings for claim in claims(each))
        return {
            each
            for each in self.seatings
            if any(taken[claim] > 1 for claim in claims(each))
            or (self.ground.shape.has_matches and lone(each))
        }

    def _improve(self, best: Repairs, open_: set[Seating], *, freely: bool, proves: float) -> None:
        """Every change smaller than `proves` is on offer, so a repair of that size is smallest."""
        options = [
            each
            for each in (*self._changes(open_, freely), *self._additions())
            if self.past.allows(each.seating)
        ]
        # Only where a table has two may a seating be struck out, and that loses more than a twin.
        twins = Counter(self.seatings)
        doubled = [self.places[s.round, s.section, s.table] > 1 for s in self.seatings]
        striking = [1 if twins[each] > 1 else 2 for each in self.seatings]
        offer = NearestProblem(
            options,
            drop_costs=[cost if can else None for cost, can in zip(striking, doubled, strict=True)],
            void_costs=dict.fromkeys(self.past.open_halves),
        )
        rivals: list[list[SeatingOption]] = []
        while len(rivals) <= MOST_RIVALS:
            budget = RIVAL_BUDGET if rivals else BUDGET
            task = NearestTask(self.ground, offer, budget, self.seed, few_changes=True)
            ((_, result),) = self.runner.run([task])
            if not task.nearest or (best.found and task.nearest.cost > best.size):
                best.impossible = freely and not best.found and result.status == "none"
                return
            if not rivals:
                best.proved = task.nearest.proved and task.nearest.cost <= proves
                best.found, best.size = rivals, task.nearest.cost
            rivals.append(task.nearest.chosen)
            offer = replace(offer, excluded_answers=list(rivals), max_cost=best.size)

    def _changes(self, open_: set[Seating], freely: bool) -> Iterator[SeatingOption]:
        for item, old in enumerate(self.seatings):
            if old not in open_:
                yield SeatingOption(old, 0, item)
                continue
            ns, ew = (self.numbers[old.section, way] for way in DIRECTIONS)
            entries = (
                product(ns, ew, self.sets)
                if freely
                else dict.fromkeys(
                    [
                        *((each, old.ew, old.boards) for each in ns),
                        *((old.ns, each, old.boards) for each in ew),
                        *((old.ns, old.ew, each) for each in self.sets),
                    ]
                )
            )
            for north, east, boards in entries:
                new = replace(old, ns=north, ew=east, first_board=boards[0], last_board=boards[-1])
                yield SeatingOption(
                    new, (north != old.ns) + (east != old.ew) + (boards != old.boards), item
                )
            for number, section, table in self.vacant:
                if section == old.section and (number == old.round or table == old.table):
                    yield SeatingOption(replace(old, round=number, table=table), 1, item)

    def _additions(self) -> Iterator[SeatingOption]:
        """The missing half of a match, in any place that is free."""
        halves = {(s.section, s.ns, s.ew) for s in self.ground.movement.seatings}
        lone = [s for s in self.ground.movement.seatings if (s.section, s.ew, s.ns) not in halves]
        for half, (number, section, table) in product(lone, self.vacant):
            if self.ground.shape.has_matches and section == half.section and not half.void:
                yield SeatingOption(
                    replace(half, round=number, table=table, ns=half.ew, ew=half.ns), 1
                )
