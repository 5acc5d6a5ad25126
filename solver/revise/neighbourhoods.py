"""The rest of an evening, for whoever is still there.

It starts from what is left of the old plan, and again and again frees a few pairs and seats them
as well as possible (large neighbourhood search). In order of weight it wants: half-played matches
completed; boards played; sit-outs spread evenly; cards unchanged; seatings unchanged.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import chain, combinations, count, product
from random import Random

from movesmith.models.limits import distances_of
from movesmith.models.movement import Seating, pairs_at
from movesmith.models.shape import Pair
from movesmith.solver.cpsat.from_list import Ground
from movesmith.solver.cpsat.offers import Nearest, NearestTask, Offer, Past, Proposal
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner

CARD, REPEAT, BOARD, MATCH = 100, 10**4, 10**6, 10**9
LARGEST_WHOLE = 6_000  # seatings, for which the whole problem is put at once
WHOLE_BUDGET, STEP_BUDGET = 1.5, 0.15
PATIENCE = 40  # steps without gain, once nobody sits out who need not


@dataclass
class Replanner:
    ground: Ground  # its movement is the old plan, with its history
    present: Sequence[Pair]
    sets: dict[int, list[range]]  # the boards that may be played in each round to come
    runner: Runner
    seed: int

    def __post_init__(self) -> None:
        movement = self.ground.movement
        self.past = Past(self.ground)
        self.cards = [each for each in movement.seatings if each.round in self.sets]
        self.seats = {(pair, s.round): s for s in self.cards for pair in pairs_at(movement, s)}
        self.copy_at = {(s.section, s.table): s.copy for s in self.cards}
        self.homes = self._homes()
        limited = distances_of(self.ground.limits)
        self.room = {(each.section, each.table) for each in movement.room if limited}
        self.random = Random(self.seed)

    def best(self) -> tuple[Nearest | None, bool]:
        """The plan, and whether it is proved best."""
        self.runner.doing = "re-planning"
        present = set(self.present)
        left = [
            each
            for each in self.cards
            if present.issuperset(self._pairs(each))
            and each.boards in self.sets[each.round]
            and self.past.allows(each)
        ]
        best, idle_steps = None, 0
        with suppress(OutOfTimeError):
            ((start, _),) = self.runner.run([self._task(left, (), WHOLE_BUDGET)])
            best = start.nearest

            def tasks() -> Iterator[NearestTask]:
                meetings = len(self.present) ** 2 // 4 * sum(map(len, self.sets.values()))
                for step in count():
                    if best is None or (idle_steps >= PATIENCE and not self._needless(best)):
                        return
                    whole = meetings <= LARGEST_WHOLE and step % PATIENCE == PATIENCE // 4
                    yield self._step(
                        best, present if whole else self._some(best, idle_steps), whole
                    )

            with closing(self.runner.run(tasks())) as finished:
                for task, _ in finished:
                    new, idle_steps = task.nearest, idle_steps + 1
                    if new and best and new.cost <= best.cost:
                        best, idle_steps = new, idle_steps * (new.cost == best.cost)
                        if new.proved and not task.offer.fixed:
                            return best, True
        return best, False

    def _pairs(self, seating: Seating) -> tuple[Pair, Pair]:
        return pairs_at(self.ground.movement, seating)

    def _idle(self, plan: Nearest) -> dict[int, list[Pair]]:
        busy = {(pair, o.seating.round) for o in plan.chosen for pair in self._pairs(o.seating)}
        return {r: [pair for pair in self.present if (pair, r) not in busy] for r in self.sets}

    def _needless(self, plan: Nearest) -> list[Pair]:
        """Those who sit out in a round in which a possible opponent does too."""
        rounds = self._idle(plan).values()
        return [pair for idle in rounds for two in self._meetings(idle) for pair in two]

    def _meetings(self, pairs: Collection[Pair]) -> Iterator[tuple[Pair, Pair]]:
        shape = self.ground.shape
        for one, other in combinations(sorted(pairs, key=lambda p: (p.line == "EW", p)), 2):
            new = "rematch" not in shape.rules or frozenset((one, other)) not in self.past.met
            if new and shape.may_meet(one, other):
                yield one, other

    def _some(self, plan: Nearest, idle_steps: int) -> set[Pair]:
        """A few who sit out together, their old opponents, and some others; more when stuck."""
        idle = [each for each in self._idle(plan).values() if each]
        needless = [each for each in idle if any(self._meetings(each))]
        pool = self.random.choice(needless or idle or [[]])
        size = min(self.random.randint(6, 9 + min(idle_steps // 3, 7)), len(self.present))
        chosen = set(self.random.sample(pool, min(len(pool), 4)))
        chosen.update(self.random.sample(sorted(set(self.present) - chosen), size - len(chosen)))
        if self.ground.shape.units > 1:
            teams = {(pair.section, pair.number) for pair in chosen}
            chosen = {pair for pair in self.present if (pair.section, pair.number) in teams}
        return chosen

    def _step(self, plan: Nearest, free: set[Pair], whole: bool) -> NearestTask:
        current = [each.seating for each in plan.chosen]
        fixed = {each for each in current if not free.issuperset(self._pairs(each))}
        boards, busy = defaultdict[Pair, set[int]](set), set()
        for seating in fixed:
            for pair in self._pairs(seating):
                boards[pair].update(seating.boards)
                busy.add((pair, seating.round))
        offered = dict.fromkeys(current)
        for (one, other), (number, sets) in product(self._meetings(free), self.sets.items()):
            if (one, number) not in busy and (other, number) not in busy:
                seen = boards[one] | boards[other] | self.past.boards[one] | self.past.boards[other]
                for each in (each for each in sets if seen.isdisjoint(each)):
                    offered |= dict.fromkeys(self._seatings(one, other, number, each))
        return self._task(list(offered), fixed, WHOLE_BUDGET if whole else STEP_BUDGET, current)

    def _task(
        self,
        seatings: list[Seating],
        fixed: Collection[Seating],
        budget: float,
        hint: Collection[Seating] = (),
    ) -> NearestTask:
        cards = set(self.cards)
        offer = Offer(
            [Proposal(each, (each not in cards) - BOARD * len(each.boards)) for each in seatings],
            fixed=fixed,
            begun=dict.fromkeys(self.past.open_halves, MATCH),
            cards=cards,
            card_cost=CARD,
            rounds_due=dict.fromkeys(self.present, len(self.sets)),
            repeat_cost=REPEAT,
            hint=set(hint),
        )
        return NearestTask(
            self.ground, offer, budget, self.random.randrange(2**31), few_changes=False
        )

    def _homes(self) -> dict[Pair, int]:
        """Pairs who never changed table still do not; a newcomer who sits NS gets a free one."""
        tables = defaultdict(set)
        for seating in self.ground.movement.seatings:
            for pair in self._pairs(seating):
                tables[pair].add(seating.table)
        homes = {p: min(tables[p]) for p in self.present if len(tables[p]) == 1 and p.line != "EW"}
        for pair in (each for each in self.present if not tables[each] and each.line == "NS"):
            taken = {table for each, table in homes.items() if each.section == pair.section}
            homes[pair] = next(t for t in chain([pair.number], count(1)) if t not in taken)
        return homes

    def _seatings(self, one: Pair, other: Pair, number: int, boards: range) -> Iterator[Seating]:
        """At the table where either was due, which keeps that pair's seat; or else a spare one."""
        places: dict[int, tuple[Pair, Pair]] = {}
        for host, guest in ((one, other), (other, one)):
            due = self.seats.get((host, number))
            table = self.homes.get(host) or (due and due.table)
            if table and guest not in self.homes:
                north = host.line == "NS" or (not host.line and (not due or due.ns == host.number))
                places.setdefault(table, (host, guest) if north else (guest, host))
        if not places and not (one in self.homes and other in self.homes):
            spare = range(1, len(self.present) // 2 + 2)
            taken = {
                s.table
                for (pair, r), s in self.seats.items()
                if r == number and pair in self.present
            }
            places = dict.fromkeys(
                [table for table in spare if table not in taken][:2], (one, other)
            )
        for table, (ns, ew) in places.items():
            if self.room and (one.section, table) not in self.room:
                continue
            yield Seating(
                round=number,
                section=one.section,
                table=table,
                ns=ns.number,
                ew=ew.number,
                first_board=boards[0],
                last_board=boards[-1],
                copy=self.copy_at.get((one.section, table), 1),
            )
