"""Put movements in the room, renumbering their tables where that is needed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import gcd

from movesmith.models.check.breaches import REACHES
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, distances_of
from movesmith.models.movement import Movement
from movesmith.models.plan import renumbered, with_sets_in_order
from movesmith.models.request import shape_asked
from movesmith.models.room import Need, Room, within
from movesmith.solver.design.brief import Brief
from movesmith.solver.design.candidates import Candidate, judged
from movesmith.solver.effort import Effort

ENOUGH = 3  # movements that fit, after which the solver is not asked about more


@dataclass
class Fitter:
    brief: Brief
    effort: Effort
    in_doubt: bool = False  # some movement was neither fitted nor proved not to fit
    _fitted: int = 0
    _solved: dict[tuple[frozenset[Need], Room], list[int] | None] = field(default_factory=dict)

    def fitted(self, candidate: Candidate) -> Candidate | None:
        if not self.brief.locate:
            return candidate
        draft, request, count = candidate.draft, self.brief.request, candidate.movement.tables
        try:
            room = self.brief.room(count)
        except InputError:
            return None  # a half table, for which this room has no place
        if room is None or len(room.points) < count:
            return None
        wanted = _needs(candidate.movement, request)
        tables = next((each for each in _in_step(count) if _met(wanted, room, each)), None)
        by_calls = tables is not None
        persist = self._fitted < ENOUGH
        tables = tables or draft.tables or (self._solve(wanted, room) if persist else None)
        if tables is None:
            return None
        if tables != list(range(count)):
            every = [*tables, *range(count, len(draft.plan.rounds[0]))]
            name = (
                f"{draft.name}, renumbered for the room"
                if draft.family or draft.own
                else draft.name
            )
            plan = with_sets_in_order(renumbered(draft.plan, every, shape_asked(request)))
            draft = replace(draft, plan=plan, name=name, proved=draft.proved * by_calls)
        fitted = judged(draft, request, room)
        if not fitted.report.valid:
            raise RuntimeError(f"a movement was wrongly fitted to the room: {fitted.report.faults}")
        self._fitted += 1
        return fitted

    def _solve(self, wanted: frozenset[Need], room: Room) -> list[int] | None:
        from movesmith.solver.cpsat.renumbering import renumber

        if (wanted, room) not in self._solved:
            runner = self.effort.runner()
            runner.doing = "renumbering the tables"
            result = renumber(wanted, room, runner, self.effort.seed)
            self.in_doubt |= result.status == "unknown"
            self._solved[wanted, room] = result.tables
        return self._solved[wanted, room]


def _needs(movement: Movement, limits: Limits) -> frozenset[Need]:
    found = (
        Need(
            far, frozenset((min(a.table, b.table) - 1, max(a.table, b.table) - 1) for a, b in ways)
        )
        for name, far in distances_of(limits).items()
        for stretch in REACHES[name].stretches(movement, None)
        for ways in stretch.gaps
    )
    return frozenset(need for need in found if all(one != other for one, other in need.couples))


def _met(wanted: Iterable[Need], room: Room, tables: Sequence[int]) -> bool:
    points = [room.points[table] for table in tables]
    return all(
        any(within(points[one], points[other], need.limit) for one, other in need.couples)
        for need in wanted
    )


def _in_step(tables: int) -> Iterator[list[int]]:
    """The renumberings t -> ut + c, under which a call to the whole room remains one."""
    for step in (each for each in range(1, max(tables, 2)) if gcd(each, tables) == 1):
        for start in range(tables):
            yield [(step * table + start) % tables for table in range(tables)]
