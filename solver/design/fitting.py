"""Fit movements to the room and the wishes, renumbering their tables and their entrants."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import gcd

from movesmith.models.check.limits import DISTANCE_CHECKS
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, distances_of, wishes_of
from movesmith.models.movement import Movement, itineraries
from movesmith.models.plan import renumbered, with_sets_in_order
from movesmith.models.room import Need, Room, within
from movesmith.models.shape import shape_of
from movesmith.models.wishes import named_in
from movesmith.solver.design.candidates import Candidate, judged
from movesmith.solver.design.renumber_entrants import EntrantRenumbering, Placing, completed
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort

ENOUGH = 3  # movements that fit, after which the solver is not asked about more
IN_STEP_TRIED = 4

Pins = frozenset[tuple[int, int]]  # a table, and the number that it must get


@dataclass
class Fitter:
    task: DesignTask
    effort: Effort
    in_doubt: bool = False  # some movement was neither fitted nor proved not to fit
    _fitted: int = 0
    _solved: dict[tuple[frozenset[Need], Room, Pins], list[int] | None] = field(
        default_factory=dict
    )

    def fitted(self, candidate: Candidate) -> Candidate | None:
        wishes, count = wishes_of(self.task.request), candidate.movement.tables
        if not (self.task.locate or wishes):
            return candidate
        try:
            room = self.task.room(count)
        except InputError:
            return None  # a half table, for which this room has no place
        if room and len(room.points) < count:
            return None
        casting = EntrantRenumbering(candidate.movement, wishes)
        for tables, cast in self._fittings(candidate, casting, room):
            if fitted := self._with(candidate, tables, room, cast):
                self._fitted += 1
                return fitted
        # Not every numbering of the tables is tried with every one of the entrants.
        self.in_doubt |= casting.in_doubt or any(w.table or w.kind == "away" for w in wishes)
        return None

    def _fittings(
        self, candidate: Candidate, casting: EntrantRenumbering, room: Room | None
    ) -> Iterator[tuple[list[int], Placing | None]]:
        """Numberings of the tables, the least upsetting first; each with a cast, if that is known.

        A team keeps to the table with its number, unless that would cost the movement its calls.
        """
        movement, count = candidate.movement, candidate.movement.tables
        wanted = _needs(movement, self.task.request)

        def fits(tables: list[int]) -> bool:
            return not room or _met(wanted, room, tables)

        named = named_in(casting.wishes)
        if named and casting.shape.home_tables and len(movement.entrants) == count:
            stays_home = all(w.table in (0, w.who[0].number) for w in casting.wishes)
            moving = EntrantRenumbering(
                movement, [each for each in casting.wishes if not each.table]
            )

            def cast_for(tables: list[int]) -> Placing:
                return {who: who._replace(number=tables.index(who.number - 1) + 1) for who in named}

            numberings: Iterable[list[int]] = _in_step(count) if stays_home else ()
            if self.task.request.away and self.task.request.odd_team:  # the bye may serve
                numberings = sorted(numberings, key=lambda each: moving.cost(cast_for(each)))
            for tables in filter(fits, numberings):
                if moving.suits(cast_for(tables)):
                    yield tables, {}
            on_cards = stays_home and not room and candidate.merits.odd_calls is None
            if on_cards and (best := moving.best()):
                moves = {place.number - 1: who.number - 1 for who, place in best.items()}
                yield list(completed(moves, range(count)).values()), {}
        if (pins := _pins(casting)) is None:
            return
        homes = {table - 1 for table in casting.homes.values()}
        in_step = (t for t in _in_step(count) if {new for _, new in pins} <= {t[h] for h in homes})
        for tables in islice(filter(fits, in_step), IN_STEP_TRIED if pins else 1):
            yield tables, None
        if casting.shape.home_tables and len(homes) == count:
            pins = frozenset()
        if (hint := candidate.draft.tables) and len(hint) == count and fits(hint):
            yield hint, None
        persist = self._fitted < ENOUGH or candidate.draft.source == "search"
        if pins and fits(tables := list(completed(dict(pins), range(count)).values())):
            yield tables, None
        elif room and persist and (solved := self._solve(wanted, room, pins)):
            yield solved, None

    def _with(
        self, candidate: Candidate, tables: list[int], room: Room | None, cast: Placing | None
    ) -> Candidate | None:
        draft, request, wishes = candidate.draft, self.task.request, wishes_of(self.task.request)
        is_moved = tables != sorted(tables)
        if is_moved:
            every = [*tables, *range(len(tables), len(draft.plan.rounds[0]))]
            plan = with_sets_in_order(renumbered(draft.plan, every, shape_of(candidate.movement)))
            draft = replace(
                draft, plan=plan, proved=draft.proved * (tables in _in_step(len(tables)))
            )
        if wishes and cast is None:
            casting = EntrantRenumbering(
                (judged(draft, request) if is_moved else candidate).movement, wishes
            )
            cast, self.in_doubt = casting.best(), self.in_doubt or casting.in_doubt
            if cast is None:
                return None
        is_recast = any(who != place for who, place in (cast or {}).items())
        if (is_moved or is_recast) and (draft.family or draft.own):
            why = "the room" if room and is_moved and not is_recast else "the wishes"
            draft = replace(draft, name=f"{draft.name}, renumbered for {why}")
        fitted = judged(draft, request, room, cast)
        if not (fitted.report.valid or request.away or request.stay):
            raise RuntimeError(f"a movement was wrongly renumbered: {fitted.report.faults}")
        movement, rounds = fitted.movement, range(1, draft.evening.rounds + 1)
        all_play = all(map(movement.in_round, rounds)) and all(itineraries(movement).values())
        return fitted if fitted.report.valid and all_play else None

    def _solve(self, wanted: frozenset[Need], room: Room, pins: Pins) -> list[int] | None:
        if not self.effort.has_time():
            self.in_doubt = True
        elif (wanted, room, pins) not in self._solved:
            from movesmith.solver.cpsat.standalone.renumber_tables import renumber_tables

            runner = self.effort.runner()
            runner.doing = "renumbering the tables"
            result = renumber_tables(wanted, room, dict(pins), runner, self.effort.seed)
            self.in_doubt |= result.status == "unknown"
            self._solved[wanted, room, pins] = result.tables
        return self._solved.get((wanted, room, pins))


def _pins(casting: EntrantRenumbering) -> Pins | None:
    """For each wish to stay, the table of a pair who do: their own, if that is one."""
    homes, pins = dict(casting.homes), set()
    stays = {(each.who[0], each.table) for each in casting.wishes if each.table}
    for who, table in sorted(stays, key=lambda each: (each[0] not in homes, each)):
        others = [place for place in homes if place.line == who.line]
        if not others or table > casting.movement.tables:
            return None
        pins.add((homes.pop(who if who in others else others[0]) - 1, table - 1))
    is_one_to_one = len(pins) == len(dict(pins)) == len({new for _, new in pins})
    return frozenset(pins) if is_one_to_one else None


def _needs(movement: Movement, limits: Limits) -> frozenset[Need]:
    found = (
        Need(
            far, frozenset((min(a.table, b.table) - 1, max(a.table, b.table) - 1) for a, b in ways)
        )
        for name, far in distances_of(limits).items()
        for stretch in DISTANCE_CHECKS[name].stretches(movement, None)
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
