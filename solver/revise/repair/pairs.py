"""Find the fewest changed entries that mend a movement of pairs or teams.

An entry is one pair, one set or one place in a seating. The solver is offered more and more
changes, until the smallest repair that it finds is proved to be the smallest.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from movesmith.models.crossover import section_of
from movesmith.models.limits import Limits
from movesmith.models.movement import (
    Movement,
    Seating,
    deals_of,
    pairs_at,
    unfinished_halves,
    units_of,
    with_units,
)
from movesmith.models.shape import Unit
from movesmith.solver.cpsat.existing.nearest_movement import (
    NearestProblem,
    NearestTask,
    SeatingOption,
)
from movesmith.solver.cpsat.existing.played_rounds import PlayedRounds
from movesmith.solver.cpsat.model.variables.list_model import Requirements
from movesmith.solver.cpsat.runner import OutOfTimeError
from movesmith.solver.effort import Effort
from movesmith.solver.revise.repair.seat_repairs import Edits, SeatRepairs, edits_between

LARGEST_OFFER = 60_000  # seatings
MOST_RIVALS = 4
FIRST_BUDGET, RIVAL_BUDGET = 8.0, 0.5


class Place(NamedTuple):
    """A Place has room for one seating."""

    round: int
    section: int
    table: int
    part: int
    session: int

    @classmethod
    def of(cls, seating: Seating) -> "Place":
        return cls(seating.round, seating.section, seating.table, seating.part, seating.session)

    def holding(self, seating: Seating) -> Seating:
        return replace(seating, round=self.round, table=self.table, part=self.part)


class PairRepairer:
    """A PairRepairer changes the seatings that are still to be played, one entry at a time."""

    def __init__(
        self, movement: Movement, limits: Limits, allow: Collection[str], effort: Effort
    ) -> None:
        self.movement = movement
        self.requirements = Requirements(movement, limits, allow)
        self.runner = effort.runner()
        self.seed = effort.seed
        self.played = PlayedRounds(self.requirements)
        self.seatings = [each for each in movement.seatings if each.round > movement.history]
        self.times_used = Counter(map(Place.of, self.seatings))
        self.vacant = _vacant_places(self.times_used.keys())
        self.sets: dict[int, list[range]] = defaultdict(list)  # by session
        for session, boards in dict.fromkeys((s.session, s.boards) for s in movement.seatings):
            self.sets[session].append(boards)
        self.units = [unit for each in movement.entrants for unit in units_of(movement, each)]
        self.times_claimed = Counter(
            claim for each in movement.seatings for claim in self._claims(each)
        )
        self.best = SeatRepairs()
        self.is_proved = False  # that nothing smaller mends it

    def smallest_repairs(self) -> SeatRepairs:
        """Return the smallest repairs that are found in the time allowed."""
        everything, suspects = set(self.seatings), self._suspects()
        self.runner.doing = "mending seats"
        with suppress(OutOfTimeError):
            self._offer(suspects, any_entries=False, proves=1)
            if not self.is_proved:
                self._offer(everything, any_entries=False, proves=2)
            if self.is_proved:
                return self.best
            if self._size_of_whole_offer(everything) <= LARGEST_OFFER:
                self._offer(everything, any_entries=True, proves=math.inf)
            else:
                self._offer(self._likeliest(suspects), any_entries=True, proves=1)
        return self.best

    def _offer(self, to_change: set[Seating], *, any_entries: bool, proves: float) -> None:
        """Look for repairs that change one entry, or `any_entries`, in each of these seatings.

        Every change smaller than `proves` is on offer, so a repair of that size is the smallest.
        """
        options = (*self._changes(to_change, any_entries), *self._additions())
        problem = NearestProblem(
            [each for each in options if self.played.allows(each.seating)],
            drop_costs=self._striking_costs(),
            void_costs=dict.fromkeys(self.played.open_halves),
        )
        answers: list[list[SeatingOption]] = []
        while len(answers) <= MOST_RIVALS:
            budget = RIVAL_BUDGET if answers else FIRST_BUDGET
            task = NearestTask(self.requirements, problem, budget, self.seed, few_changes=True)
            ((_, result),) = self.runner.run([task])
            found = task.nearest
            if not found:
                if proves == math.inf and not self.best.ways and result.status == "none":
                    self.best = SeatRepairs(impossible=True)
                return
            if self.best.ways and found.cost > self.best.size:
                return
            if not answers:
                self.is_proved = found.proved and found.cost <= proves
            size = self.best.size if answers else found.cost
            answers.append(found.chosen)
            self.best = SeatRepairs(list(dict.fromkeys(map(self._edits, answers))), size)
            problem = replace(problem, excluded_answers=list(answers), max_cost=size)

    def _edits(self, chosen: list[SeatingOption]) -> Edits:
        kept = {each.item: each.seating for each in chosen if each.item is not None}
        added = [each.seating for each in chosen if each.item is None]
        return edits_between(self.seatings, kept, added)

    def _striking_costs(self) -> list[int | None]:
        """Return what it costs to strike out each seating, which needs another in its place."""
        times_typed = Counter(self.seatings)
        costs: list[int | None] = []
        for seating in self.seatings:
            if times_typed[seating] > 1:
                costs.append(1)
            elif self.times_used[Place.of(seating)] > 1:
                costs.append(2)  # more is lost than with a row that was typed twice
            else:
                costs.append(None)
        return costs

    def _suspects(self) -> set[Seating]:
        """Return the seatings that collide with another, or whose matches are incomplete."""
        suspects = set(filter(self._collisions, self.seatings))
        if self.movement.shape.has_matches:
            suspects.update(unfinished_halves(self.movement.shape, self.movement.seatings))
            suspects.update(each for each in self.seatings if each.ns == each.ew)
        return suspects

    def _collisions(self, seating: Seating) -> int:
        """Count the seating's claims that another seating makes too."""
        return sum(self.times_claimed[claim] > 1 for claim in self._claims(seating))

    def _claims(self, seating: Seating) -> list[Hashable]:
        """Return the things that no other seating may have: a place, a meeting, times and deals."""
        pairs = pairs_at(self.movement, seating)
        parts = [seating.part] if seating.part else [1, 2]
        uses = [*(("time", seating.round, part) for part in parts), *deals_of(seating)]
        claims: list[Hashable] = [Place.of(seating), *product(pairs, uses)]
        if self.movement.meetings == 1:
            claims.append(frozenset(pairs))
        return claims

    def _who_may_sit(self, seating: Seating) -> list[list[Unit]]:
        """Return the pairs who could be NS at this table, and those who could be EW."""
        movement = self.movement
        here = [u for u in self.units if section_of(movement, u, seating.round) == seating.section]
        return [[each for each in here if each.line == line] for line in movement.shape.lines]

    def _likeliest(self, suspects: set[Seating]) -> set[Seating]:
        """Return as many suspects as can be changed freely, from those that collide most."""
        chosen: set[Seating] = set()
        for seating in sorted(sorted(suspects), key=self._collisions, reverse=True):
            if self._size_of_whole_offer([*chosen, seating]) > LARGEST_OFFER // 4:
                break
            chosen.add(seating)
        return chosen

    def _size_of_whole_offer(self, seatings: Iterable[Seating]) -> int:
        return sum(
            len(self._who_may_sit(each)[0]) ** 2 * len(self.sets[each.session]) for each in seatings
        )

    def _changes(self, to_change: set[Seating], any_entries: bool) -> Iterator[SeatingOption]:
        for item, old in enumerate(self.seatings):
            if old not in to_change:
                yield SeatingOption(old, 0, item)
                continue
            old_ns, old_ew = pairs_at(self.movement, old)
            all_ns, all_ew = self._who_may_sit(old)
            entries: Iterable[tuple[Unit, Unit, range]]
            if any_entries:
                entries = product(all_ns, all_ew, self.sets[old.session])
            else:
                other_ns = [(each, old_ew, old.boards) for each in all_ns]
                other_ew = [(old_ns, each, old.boards) for each in all_ew]
                other_set = [(old_ns, old_ew, each) for each in self.sets[old.session]]
                entries = dict.fromkeys([*other_ns, *other_ew, *other_set])
            for ns, ew, boards in entries:
                changed = [ns != old_ns, ew != old_ew, boards != old.boards]
                new = with_units(old, (ns, ew), boards)
                yield SeatingOption(new, changed.count(True), item)
            for place in self._vacant_beside(old):
                if place.round == old.round or place.table == old.table:
                    yield SeatingOption(place.holding(old), 1, item)

    def _vacant_beside(self, seating: Seating) -> Iterator[Place]:
        for place in self.vacant:
            if (place.section, place.session) == (seating.section, seating.session):
                yield place

    def _additions(self) -> Iterator[SeatingOption]:
        """Yield each table that an incomplete match may lack, in any place that is vacant."""
        if not self.movement.shape.has_matches:
            return
        offered: set[Seating] = set()
        for half in unfinished_halves(self.movement.shape, self.movement.seatings):
            all_ns, all_ew = self._who_may_sit(half)
            # A half that is unfinished lacks its mirror, whichever of the two teams' pairs play it.
            opponents = product(
                [each for each in all_ns if each.number == half.ew],
                [each for each in all_ew if each.number == half.ns],
            )
            for pairs, place in product(opponents, self._vacant_beside(half)):
                mirror = place.holding(with_units(half, pairs))
                if mirror not in offered:
                    offered.add(mirror)
                    yield SeatingOption(mirror, 1)


def _vacant_places(used: Collection[Place]) -> list[Place]:
    """Return each table that is idle in a round, and each missing part of a triangle."""
    rounds = {(each.round, each.session) for each in used}
    tables = {(each.section, each.table) for each in used}
    in_play = {each._replace(part=0) for each in used}
    places = {
        Place(number, section, table, 0, session)
        for (number, session), (section, table) in product(rounds, tables)
    }
    other_parts = {each._replace(part=3 - each.part) for each in used if each.part}
    return sorted((places - in_play) | other_parts.difference(used))
