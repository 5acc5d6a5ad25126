"""Fit a movement to the room and the wishes, by renumbering its tables and its entrants."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import gcd

from movesmith.models.check.limits import DISTANCE_CHECKS
from movesmith.models.entry_list import EntryList
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, distances_of, wishes_of
from movesmith.models.movement import Movement, itineraries
from movesmith.models.plan import with_sets_in_order, with_tables_renumbered
from movesmith.models.request import entry_list_of
from movesmith.models.room import Need, Room, has_places, placed_in_room, places_of, within
from movesmith.models.wishes import named_in
from movesmith.solver.design.candidates import Candidate, candidate_from
from movesmith.solver.design.renumber_entrants import EntrantRenumbering, Placing, as_a_permutation
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.tuning import TUNING

Numbering = list[int]  # the new number of each table, counting from 0
Pins = frozenset[tuple[int, int]]  # a table, and the number that it must get


@dataclass
class Fitter:
    """A fitter fits the candidates for one task, and remembers what the solver has told it."""

    task: DesignTask
    effort: Effort
    in_doubt: bool = False  # some movement was neither fitted nor proved not to fit
    _fitted: int = 0
    _solved: dict[tuple[frozenset[Need], Room, Pins], Numbering | None] = field(
        default_factory=dict
    )

    def fit(self, candidate: Candidate) -> Candidate | None:
        """Return the candidate as it meets the room's limits and the wishes, if it can."""
        if not (self.task.request.move_markers and self.task.locate):
            return self._fit_by_renumbering(candidate)
        from movesmith.solver.design.fit_markers import fit_markers

        for_wishes = Fitter(replace(self.task, locate=None), self.effort)
        if as_wished := for_wishes.fit(candidate):
            fitted, is_ruled_out = fit_markers(as_wished, self.task, self.effort)
            if fitted:
                return fitted
            if not is_ruled_out:
                self.in_doubt = True
        # Another numbering for the wishes may still suit, and the search knows one that does.
        if wishes_of(self.task.request) or candidate.draft.origin == "search":
            return self._fit_by_renumbering(candidate)
        return None

    def _fit_by_renumbering(self, candidate: Candidate) -> Candidate | None:
        wishes, tables = wishes_of(self.task.request), candidate.movement.tables
        if not (self.task.locate or wishes):
            return candidate
        locate = self.task.locate
        if locate and has_places(locate, len(places_of(candidate.movement))):
            tables = len(places_of(candidate.movement))  # with any half table
        try:
            room = self.task.room(tables)
        except InputError:
            return None  # it has a half table, for which this room has no place
        if room and len(room.points) < tables:
            return None
        if candidate.draft.as_wished:
            in_the_room = candidate_from(candidate.draft, self.task.request, room)
            return in_the_room if in_the_room.report.valid else None
        entrants = EntrantRenumbering(candidate.movement, wishes, self.task.request.max_sit_out)
        for numbering, placing in self._numberings(candidate, entrants, room):
            if fitted := self.renumbered(candidate, numbering, room, placing):
                self._fitted += 1
                return fitted
        # Not every numbering of the tables is tried with every one of the entrants.
        if entrants.in_doubt or any(each.kind in ("stay", "away") for each in wishes):
            self.in_doubt = True
        return None

    def _numberings(
        self, candidate: Candidate, entrants: EntrantRenumbering, room: Room | None
    ) -> Iterator[tuple[Numbering, Placing | None]]:
        """Yield numberings, the least upsetting first, each with its placing if that is known."""
        movement, tables = candidate.movement, candidate.movement.tables
        if room:
            movement = placed_in_room(movement, lambda _: room.points)
            tables = len(movement.room)
        needs = frozenset(each_need(movement, self.task.request))
        # A half table is best left last, and must be if the plan has no cell for it.
        left_last = frozenset((table, table) for table in range(movement.tables, tables))
        may_move_half_table = bool(left_last) and len(candidate.draft.plan.rounds[0]) == tables

        def fits(numbering: Numbering) -> bool:
            return not room or _are_met(needs, room, numbering)

        # No numbering of the tables can do better by the wishes than this placing does.
        ideal = entrants.best_at_any_tables()
        if ideal is None:
            return
        if entrants.wishes and movement.shape.home_tables and len(movement.entrants) == tables:
            at_home = self._keeping_teams_at_home(candidate, entrants, ideal, room)
            yield from ((numbering, {}) for numbering in filter(fits, at_home))

        pins = _pins(entrants, ideal)
        if pins is None:
            return
        homes = {table - 1 for own in entrants.homes.values() for table in own}
        wanted = {number for _, number in pins}
        regular: Iterable[Numbering]
        regular = (n for n in regular_numberings(tables) if wanted <= {n[t] for t in homes})
        regular = (n for n in regular if all(n[table] == place for table, place in left_last))
        if pins and self.task.request.away:  # the ideal placing may depend on who stays where
            pinned_tables = dict(pins).items()
            regular = sorted(regular, key=lambda n: sum(n[t] != to for t, to in pinned_tables))
        most = TUNING.regular_numberings_tried if pins else 1
        for numbering in islice(filter(fits, regular), most):
            yield numbering, None

        if movement.shape.home_tables and len(homes) == tables and not _link_stayers(entrants):
            pins = frozenset()  # every table has a team that stays, so any numbering has one there
        hint = candidate.draft.tables
        if hint and len(hint) == movement.tables:
            hint = [*hint, *range(len(hint), tables)]
            if fits(hint):
                yield hint, None
        pinned = list(as_a_permutation(dict(pins | left_last), range(tables)).values())
        if pins and fits(pinned):
            yield pinned, None
        elif room and (self._fitted < TUNING.enough_fitted or candidate.draft.origin == "search"):
            solved = self._solve(needs, room, pins | left_last)
            if not solved and may_move_half_table:
                solved = self._solve(needs, room, pins)
            elif not solved and left_last:
                self.in_doubt = True
            if solved:
                yield solved, None

    def _keeping_teams_at_home(
        self, candidate: Candidate, entrants: EntrantRenumbering, ideal: Placing, room: Room | None
    ) -> Iterator[Numbering]:
        """Yield numberings that meet the wishes with every team at the table of its number.

        They keep the movement's calls, unless it has none to lose. None loses more play to absences
        than the `ideal` placing does.
        """
        if any(w.table not in (0, w.who[0].number) for w in entrants.wishes):
            return
        movement, named = candidate.movement, named_in(entrants.wishes)
        but_to_stay = [each for each in entrants.wishes if not each.table]
        others = EntrantRenumbering(movement, but_to_stay, entrants.longest_sit_out)
        least_lost = entrants.cost(ideal)

        def placing(numbering: Numbering) -> Placing:
            return {who: who._replace(number=numbering.index(who.number - 1) + 1) for who in named}

        for each in regular_numberings(movement.tables):
            if others.cost(placing(each)) <= least_lost and others.suits(placing(each)):
                yield each

        has_no_calls = candidate.merits.effort.needs_cards or movement.event.head_to_head
        if not room and has_no_calls and (best := others.best()):
            moves = {place.number - 1: who.number - 1 for who, place in best.items()}
            yield list(as_a_permutation(moves, range(movement.tables)).values())

    def renumbered(
        self, candidate: Candidate, numbering: Numbering, room: Room | None, placing: Placing | None
    ) -> Candidate | None:
        """Return the candidate under that numbering, if its entrants can then be placed."""
        draft, request = candidate.draft, self.task.request
        tables_move = numbering != sorted(numbering)
        if tables_move:
            with_half_table = [*numbering, *range(len(numbering), len(draft.plan.rounds[0]))]
            del with_half_table[len(draft.plan.rounds[0]) :]
            plan = with_tables_renumbered(draft.plan, with_half_table, candidate.movement.shape)
            is_regular = numbering in regular_numberings(len(numbering))
            proved = draft.proved if is_regular else ()
            draft = replace(draft, plan=with_sets_in_order(plan), proved=proved)

        if placing is None and (wishes := wishes_of(request)):
            moved = candidate_from(draft, request) if tables_move else candidate
            entrants = EntrantRenumbering(moved.movement, wishes, request.max_sit_out)
            entries = entry_list_of(request)
            placing = entrants.best(homes_last=_has_too_few_homes(entrants, entries))
            if entrants.in_doubt:
                self.in_doubt = True
            if placing is None:
                return None

        entrants_move = any(who != place for who, place in (placing or {}).items())
        if (tables_move or entrants_move) and (draft.family or draft.own):
            why = "the room" if room and not entrants_move else "the wishes"
            draft = replace(draft, name=f"{draft.name}, renumbered for {why}")

        fitted = candidate_from(draft, request, room, placing)
        if not fitted.report.valid:
            # Renumbering does not foresee all that these do.
            if request.away or request.stay or request.entrants:
                return None
            raise RuntimeError(f"a movement was wrongly renumbered: {fitted.report.faults}")
        movement, rounds = fitted.movement, range(1, draft.evening.rounds + 1)
        all_play = all(map(movement.in_round, rounds)) and all(itineraries(movement).values())
        return fitted if all_play else None

    def _solve(self, needs: frozenset[Need], room: Room, pins: Pins) -> Numbering | None:
        if not self.effort.has_time():
            self.in_doubt = True
        elif (needs, room, pins) not in self._solved:
            from movesmith.solver.cpsat.standalone.renumber_tables import renumber_tables

            runner = self.effort.runner()
            runner.doing = "renumbering the tables"
            result = renumber_tables(needs, room, dict(pins), runner, self.effort.seed)
            if result.status == "unknown":
                self.in_doubt = True
            self._solved[needs, room, pins] = result.tables
        return self._solved.get((needs, room, pins))


def _has_too_few_homes(entrants: EntrantRenumbering, entries: EntryList | None) -> bool:
    """Say whether those whom wishes name might take stationary places that others need."""
    if not (entries and entries.stationary):
        return False
    return len(entrants.homes) < entries.stationary + len(named_in(entrants.wishes))


def _pins(entrants: EntrantRenumbering, placing: Placing) -> Pins | None:
    """Give each wish to stay a table that its entrant never leaves, under that placing."""
    unused = {who: list(entrants.homes.get(place, ())) for who, place in placing.items()}
    pins = set()
    for who, table in sorted({(each.who[0], each.table) for each in entrants.wishes if each.table}):
        if not unused[who] or table > entrants.movement.tables:
            return None
        home = table if table in unused[who] else unused[who][0]
        unused[who].remove(home)
        pins.add((home - 1, table - 1))
    is_one_to_one = len(pins) == len(dict(pins)) == len({number for _, number in pins})
    return frozenset(pins) if is_one_to_one else None


def _link_stayers(entrants: EntrantRenumbering) -> bool:
    """Say whether those who stay have other wishes, so that it matters which places they take."""
    stayers = named_in(each for each in entrants.wishes if each.table)
    others = (each for each in entrants.wishes if not each.table)
    return len(stayers) > 1 and not stayers.isdisjoint(named_in(others))


def each_need(movement: Movement, limits: Limits) -> Iterator[Need]:
    """Yield the tables that must stand close, for each walk, carry and share to be short."""
    for name, limit in distances_of(limits).items():
        for stretch in DISTANCE_CHECKS[name].stretches(movement, None):
            for ways in stretch.gaps:
                couples = {(min(a.table, b.table) - 1, max(a.table, b.table) - 1) for a, b in ways}
                if all(one != other for one, other in couples):
                    yield Need(limit, frozenset(couples))


def _are_met(needs: Iterable[Need], room: Room, numbering: Sequence[int]) -> bool:
    points = [room.points[table] for table in numbering]
    return all(
        any(within(points[one], points[other], need.limit) for one, other in need.couples)
        for need in needs
    )


def regular_numberings(tables: int) -> Iterator[Numbering]:
    """Yield the numberings t -> ut + c, under which a call to the whole room remains one."""
    for step in range(1, max(tables, 2)):
        if gcd(step, tables) == 1:
            for start in range(tables):
                yield [(step * table + start) % tables for table in range(tables)]
