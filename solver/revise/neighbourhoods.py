"""The rest of an evening by search, where the best remedy loses play that might be saved.

It starts from what is left of the remedy, and again and again frees a few pairs and seats them as
well as possible (large neighbourhood search). In order of weight it wants: half-played matches
completed; boards played; sit-outs spread evenly; tables undisturbed; seatings unchanged.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import chain, combinations, count, product
from random import Random

from movesmith.models.check.facts import facts_of
from movesmith.models.check.sharing import sharing_of
from movesmith.models.limits import Limits, box_of, breaks_of, distances_of, seating_by_seating
from movesmith.models.movement import Seating, pairs_at
from movesmith.models.shape import Unit
from movesmith.solver.cpsat.existing.nearest_movement import (
    NearestProblem,
    NearestSolution,
    NearestTask,
    SeatingOption,
)
from movesmith.solver.cpsat.existing.played_rounds import PlayedRounds
from movesmith.solver.cpsat.model.variables.list_model import Requirements
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.effort import Effort
from movesmith.solver.revise.course import Course, Settled, seatings_of, settled
from movesmith.solver.revise.mishap import Situation
from movesmith.solver.revise.upset import most_seatings

CARD, REPEAT, BOARD, MATCH = 100, 10**4, 10**6, 10**9
MORE_SHARES = 2  # than there were, beyond which a plan with fewer is looked for too
LARGEST_WHOLE = 6_000  # seatings, for which the whole problem is put at once
WHOLE_BUDGET, STEP_BUDGET = 1.5, 0.15
PATIENCE = 15  # steps without gain; and four times that, while some sit out who need not


def searched(situation: Situation, course: Course, effort: Effort) -> Iterator[Settled]:
    """Within the director's limits; and again with less sharing, if that took much more."""
    limits = seating_by_seating(situation.limits)
    usual = facts_of(situation.printed, limits.copies).max_shares + MORE_SHARES
    for each, share in (limits, 0.7), (replace(limits, max_shares=usual), 1):
        runner = effort.part(share).runner()
        if not (plan := Replanner(situation, course, each, runner, effort.seed).best()):
            return
        seatings = sorted(chosen.seating for chosen in plan.chosen)
        yield Settled(seatings, [], sorted(plan.void))
        sets = {(s.round, s.first_board, s.copy) for s in seatings}
        tables, in_use = Counter(s.round for s in seatings), Counter(number for number, *_ in sets)
        if limits.max_shares is not None or max((tables - in_use).values(), default=0) <= usual:
            return


def _sets_to_come(situation: Situation, course: Course) -> dict[int, list[range]]:
    """For each round, the sets cut to its length; a larger box adds new ones."""
    movement, limits = situation.printed, situation.limits
    breaks = breaks_of(limits) or movement.breaks
    highest = max(each.last_board for each in movement.seatings)
    box, whole = box_of(limits, usual=highest), {each.boards for each in movement.seatings}
    sets = {}
    for number, row in course.items():
        length, stanza = max(len(each.boards) for each in row), sum(b < number for b in breaks)
        elsewhere = (s for s in movement.seatings if sum(b < s.round for b in breaks) != stanza)
        stale = {board for each in elsewhere if limits.fresh_boards for board in each.boards}
        known = {each[:length] for each in whole if len(each) >= length} | {e.boards for e in row}
        spare = {range(at, at + length) for at in range(highest + 1, box - length + 2, length)}
        fitting = (each for each in known | spare if each[-1] <= box and stale.isdisjoint(each))
        sets[number] = sorted(fitting, key=lambda each: (each.start, each.stop))
    return sets


@dataclass
class Replanner:
    situation: Situation
    course: Course
    limits: Limits
    runner: Runner
    seed: int

    def __post_init__(self) -> None:
        situation = self.situation
        self.ground, self.present = (
            Requirements(situation.actual, self.limits, situation.allow),
            situation.present,
        )
        self.past, self.sets = PlayedRounds(self.ground), _sets_to_come(situation, self.course)
        self.cards = seatings_of(self.course)
        self.due = {
            (pair, number): (each.table, north != each.switched)
            for number, row in self.course.items()
            for each in row
            for pair, north in ((each.ns, True), (each.ew, False))
        }
        self.copy_at = {each.table: each.copy for row in self.course.values() for each in row}
        self.homes = self._homes()
        self.on_a_set = max(sharing_of(situation.printed)[0], 2)
        tables = range(1, max(*self.copy_at, most_seatings(situation), *self.homes.values()) + 1)
        placed = {each.table for each in situation.actual.room}
        self.tables = [t for t in tables if t in placed or not distances_of(self.limits)]
        self.random = Random(self.seed)

    def best(self) -> NearestSolution | None:
        self.runner.doing = "re-planning"
        playable = settled(self.cards, self.situation).seatings
        left = [s for s in playable if s.boards in self.sets[s.round] and s.table in self.tables]
        best, idle_steps = None, 0
        with suppress(OutOfTimeError):
            for offered in left, list(dict.fromkeys([*left, *self._other_sets()])):
                ((task, _),) = self.runner.run([self._task(offered, (), WHOLE_BUDGET)])
                best = min(filter(None, (best, task.nearest)), key=lambda e: e.cost, default=None)
            full = most_seatings(self.situation) * len(self.course)
            if best and len(best.chosen) == full and not best.void:
                return best

            def tasks() -> Iterator[NearestTask]:
                meetings = len(self.present) ** 2 // 4 * sum(map(len, self.sets.values()))
                for step in count():
                    if not best or idle_steps >= PATIENCE * (4 if self._needless(best) else 1):
                        return
                    whole = meetings <= LARGEST_WHOLE and step % PATIENCE == PATIENCE // 3
                    free = set(self.present) if whole else self._some(best, idle_steps)
                    yield self._step(best, free, whole, anywhere=not whole and step % 3 == 2)

            with closing(self.runner.run(tasks())) as finished:
                for task, _ in finished:
                    new, idle_steps = task.nearest, idle_steps + 1
                    if new and best and new.cost <= best.cost:
                        best, idle_steps = new, idle_steps * (new.cost == best.cost)
        return best

    def _pairs(self, seating: Seating) -> tuple[Unit, Unit]:
        return pairs_at(self.ground.movement, seating)

    def _other_sets(self) -> Iterator[Seating]:
        """The same meetings on other boards, which is what wrong boards call for."""
        for card in (each for each in self.cards if each.table in self.tables):
            others = (
                replace(card, first_board=b[0], last_board=b[-1]) for b in self.sets[card.round]
            )
            yield from filter(self.past.allows, others)

    def _idle(self, plan: NearestSolution) -> dict[int, list[Unit]]:
        busy = {(pair, o.seating.round) for o in plan.chosen for pair in self._pairs(o.seating)}
        return {r: [pair for pair in self.present if (pair, r) not in busy] for r in self.sets}

    def _needless(self, plan: NearestSolution) -> bool:
        """Whether some sit out in a round in which a possible opponent does too."""
        return any(any(self._meetings(idle)) for idle in self._idle(plan).values())

    def _meetings(self, pairs: Collection[Unit]) -> Iterator[tuple[Unit, Unit]]:
        shape = self.ground.shape
        for one, other in combinations(sorted(pairs, key=lambda p: (p.line == "EW", p)), 2):
            new = "rematch" not in shape.rules or frozenset((one, other)) not in self.past.met
            if new and shape.may_meet(one, other):
                yield one, other

    def _some(self, plan: NearestSolution, idle_steps: int) -> set[Unit]:
        """A few who sit out together, their old opponents, and some others; more when stuck."""
        idle = [each for each in self._idle(plan).values() if each]
        needless = [each for each in idle if any(self._meetings(each))]
        pool = self.random.choice(needless or idle or [[]])
        size = min(self.random.randint(6, 9 + min(idle_steps // 3, 7)), len(self.present))
        chosen = set(self.random.sample(pool, min(len(pool), 4)))
        chosen.update(self.random.sample(sorted(set(self.present) - chosen), size - len(chosen)))
        if self.ground.shape.units > 1:
            teams = {pair.number for pair in chosen}
            chosen = {pair for pair in self.present if pair.number in teams}
        return chosen

    def _step(
        self, plan: NearestSolution, free: set[Unit], whole: bool, anywhere: bool
    ) -> NearestTask:
        current = [each.seating for each in plan.chosen]
        fixed = {each for each in current if not free.issuperset(self._pairs(each))}
        boards, busy = defaultdict[Unit, set[int]](set), set()
        for seating in fixed:
            for pair in self._pairs(seating):
                boards[pair].update(seating.boards)
                busy.add((pair, seating.round))
        taken = {(each.round, each.table) for each in fixed}
        vacant = {r: [table for table in self.tables if (r, table) not in taken] for r in self.sets}
        offered = dict.fromkeys(current)
        for (one, other), (number, sets) in product(self._meetings(free), self.sets.items()):
            if (one, number) not in busy and (other, number) not in busy:
                seen = boards[one] | boards[other] | self.past.boards[one] | self.past.boards[other]
                places = self._places(one, other, number, vacant[number], anywhere)
                for (table, ns, ew), on in product(places, filter(seen.isdisjoint, sets)):
                    at = {"round": number, "table": table, "ns": ns.number, "ew": ew.number}
                    copy = self.copy_at.get(table, min(self.copy_at.values()))
                    offered[Seating(**at, first_board=on[0], last_board=on[-1], copy=copy)] = None  # type: ignore[arg-type]
        return self._task(list(offered), fixed, WHOLE_BUDGET if whole else STEP_BUDGET, current)

    def _task(
        self,
        seatings: list[Seating],
        fixed: Collection[Seating],
        budget: float,
        hint: Collection[Seating] = (),
    ) -> NearestTask:
        cards = set(self.cards)
        offer = NearestProblem(
            [
                SeatingOption(each, (each not in cards) - BOARD * len(each.boards))
                for each in seatings
            ],
            fixed=fixed,
            void_costs=dict.fromkeys(self.past.open_halves, MATCH),
            cards=cards,
            card_cost=CARD,
            rounds_due=dict.fromkeys(self.present, len(self.sets)),
            second_sit_out_cost=REPEAT,
            on_a_set=self.on_a_set,
            hint=set(hint),
        )
        seed = self.random.randrange(2**31)
        return NearestTask(self.ground, offer, budget, seed, few_changes=False)

    def _homes(self) -> dict[Unit, int]:
        """Pairs who never changed table still do not; a team that joins gets a free one."""
        tables = defaultdict(set)
        for seating in (*self.ground.movement.seatings, *self.cards):
            for pair in self._pairs(seating):
                tables[pair].add(seating.table)
        homes = {p: min(tables[p]) for p in self.present if len(tables[p]) == 1 and p.line != "EW"}
        for pair in (each for each in self.present if not tables[each] and each.line == "NS"):
            homes[pair] = next(t for t in chain([pair.number], count(1)) if t not in homes.values())
        return homes

    def _places(
        self, one: Unit, other: Unit, number: int, vacant: list[int], anywhere: bool
    ) -> list[tuple[int, Unit, Unit]]:
        """The table, NS and EW: where either was due, keeping that seat; or any vacant table."""
        places: dict[int, tuple[Unit, Unit]] = {}
        for host, guest in ((one, other), (other, one)):
            table, north = self.due.get((host, number), (0, True))
            table, north = (
                self.homes.get(host, table),
                host.line == "NS" or (north and not host.line),
            )
            if table in vacant and guest not in self.homes:
                places.setdefault(table, (host, guest) if north else (guest, host))
        if one not in self.homes and other not in self.homes:
            spare = vacant if anywhere else [] if places else vacant[-2:]
            places = dict.fromkeys(spare, (one, other)) | places
        return [(table, *pairs) for table, pairs in places.items()]
