"""The part of the limit on walks that is about the table at which a pair sit out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from movesmith.models.crossover import section_of
from movesmith.models.limits import wishes_of
from movesmith.models.movement import rounds_in_history, session_rounds
from movesmith.models.room import Point, within
from movesmith.models.shape import Unit
from movesmith.models.wishes import is_away
from movesmith.solver.cpsat.model.variables.base import Model
from movesmith.solver.cpsat.model.variables.list_model import ListModel
from movesmith.solver.cpsat.model.variables.orbit_model import OrbitModel
from movesmith.solver.cpsat.model.variables.table_places import AtTables, Excuses
from movesmith.solver.cpsat.or_tools import IntVar, Literal


def sit_outs_are_not_far(model: Model, limit: float, excuses: Excuses) -> None:
    """Keep a pair's walks to and from a sit-out within the limit, unless they never move."""
    if not model.shape.matchpointed or model.shape.changes_partners:
        return
    if isinstance(model, OrbitModel):
        _in_a_new_movement(model, limit, excuses)
    elif isinstance(model, ListModel):
        for section in sorted({seating.section for seating, _ in model.candidates}):
            _in_a_listed_section(model, section, limit)


def _stays_at_one_table(model: Model, route: Iterable[AtTables]) -> IntVar:
    """Return a literal that is true only if a pair with this route play at no second table."""
    visits = defaultdict(list)
    for tables in route:
        for table, is_there in tables.items():
            if table != model.sit_out_table:
                visits[table].append(is_there)
    stays = model.new_literal()
    if len(visits) > 1:
        model.cp.add(sum(map(model.implied_by_any, visits.values())) <= 1, only_if=[stays])
    return stays


def _in_a_new_movement(model: OrbitModel, limit: float, excuses: Excuses) -> None:
    """Limit the walks to the half table, which has the place after the last table.

    It might stand elsewhere, so no proof rests on this: see `Problem.is_exact`. Where the model
    chooses the places too, these walks are left to the fitting.
    """
    half_table, places = model.problem.half_table, model.table_places
    if half_table is None or not places.fixed:
        return
    points = enumerate(places.room.points)
    too_far = {table for table, point in points if not within(point, half_table, limit)}
    for line in model.units_at:
        routes: dict[int, dict[int, AtTables]] = defaultdict(dict)
        for (pair, in_round), tables in line.items():
            routes[pair][in_round] = tables
        for route in routes.values():
            model.check_stop()
            stays = []
            if model.problem.staying:
                stays.append(_stays_at_one_table(model, route.values()))
            for (in_round, tables), step in product(route.items(), (-1, 1)):
                if model.sit_out_table not in tables:
                    continue
                sits_out = tables[model.sit_out_table]
                unless = [*stays, *excuses(in_round)]
                for table, is_there in route.get(in_round + step, {}).items():
                    if table in too_far:
                        model.cp.add_bool_or([~sits_out, ~is_there, *unless])


def _in_a_listed_section(model: ListModel, section: int, limit: float) -> None:
    """Limit the walks in each session. A half table is set only if most rounds have use for it."""
    movement, has_half_table = model.movement, model.new_literal()
    uses: list[IntVar] = []
    for rounds in session_rounds(movement).values():
        session = _ListedSession(model, section, rounds, has_half_table)
        session.limit_walks(limit)
        uses += session.half_table_uses
    if uses:
        to_come = movement.rounds - rounds_in_history(movement)
        model.cp.add(sum(uses) <= to_come // 2, only_if=[~has_half_table])


class _ListedSession:
    """This is one section in one session of a movement that exists, where any table may be empty.

    Its literals are forced to be true when what they say is so, and are otherwise free.
    """

    def __init__(
        self, model: ListModel, section: int, rounds: range, has_half_table: IntVar
    ) -> None:
        self.model, self.rounds, self.has_half_table = model, rounds, has_half_table
        self.half_table_uses: list[IntVar] = []  # for each round, whether a pair wait at it
        movement = model.movement
        self.played = rounds_in_history(movement)
        self.points: dict[int, Point] = {
            each.table: (each.x, each.y) for each in movement.room if each.section == section
        }
        rows = [row for row in model.whole_evening if row[0].section == section]
        self.highest = max(seating.table for seating, _ in rows)
        self.at_table: dict[tuple[int, int], list[IntVar]] = defaultdict(list)  # round and table
        for seating, literal in rows:
            self.at_table[seating.round, seating.table].append(literal)
        self.at_highest = [literal for seating, literal in rows if seating.table == self.highest]
        in_section = (p for p in model.routes if section_of(movement, p, rounds[0]) == section)
        self.pairs = list(filter(self._is_still_here, in_section))
        self._routes: dict[Unit, dict[int, AtTables]] = {}
        self._stays: dict[Unit, IntVar] = {}

    def limit_walks(self, limit: float) -> None:
        waits = {number: self._waits(number) for number in self.rounds if number > self.played}
        waits = {number: pairs for number, pairs in waits.items() if pairs}
        places = {number: self._waiting_place(number, pairs) for number, pairs in waits.items()}
        for number, pairs in waits.items():
            self.model.check_stop()
            for other in (number - 1, number + 1):
                self._keep_near(places[number], self._tables_of(pairs, other), limit)
            for pair in sorted(pairs.keys() & waits.get(number + 1, {}).keys()):
                unless = [~pairs[pair], ~waits[number + 1][pair]]
                self._keep_near(places[number], places[number + 1], limit, unless)

    def _is_still_here(self, pair: Unit) -> bool:
        if not self.played or any(s.round > self.played for s, _ in self.model.routes[pair]):
            return True
        return any(
            (each.section, each.direction or "", each.number) == pair[:3] and each.sits_out_the_rest
            for each in self.model.movement.entrants
        )

    def _route(self, pair: Unit) -> dict[int, AtTables]:
        """Return a literal for each table at which the pair may play, in each round."""
        if pair not in self._routes:
            seatings = defaultdict(list)
            for seating, literal in self.model.routes[pair]:
                if seating.round in self.rounds:
                    seatings[seating.round, seating.table].append(literal)
            route = self._routes[pair] = {number: {} for number in self.rounds}
            for (number, table), literals in seatings.items():
                route[number][table] = self.model.equal_to_any(literals)
        return self._routes[pair]

    def _waits(self, number: int) -> dict[Unit, IntVar]:
        """Return, for each pair, a literal for their being a moving pair who sit out alone."""
        model = self.model
        absences = wishes_of(model.movement.limits, "away")
        present = [pair for pair in self.pairs if not is_away(absences, pair, number)]
        if len(present) % 2 == 0:  # so that nobody sits out alone
            return {}
        plays = {p: model.equal_to_any(list(self._route(p)[number].values())) for p in present}
        waits = {}
        for pair in present:
            if pair not in self._stays:
                self._stays[pair] = _stays_at_one_table(model, self._route(pair).values())
            others_are_out = [~plays[other] for other in present if other != pair]
            waits[pair] = model.new_literal()
            model.cp.add_bool_or([waits[pair], plays[pair], self._stays[pair], *others_are_out])
        return waits

    def _waiting_place(self, number: int, waits: dict[Unit, IntVar]) -> AtTables:
        """Return, for each table, a literal for its being the only empty one in that round.

        When all are in play it is the half table after the highest, if one is set.
        """
        model, tables = self.model, range(1, self.highest + 1)
        in_play = {table: model.equal_to_any(self.at_table[number, table]) for table in tables}
        places = {}
        for table in tables:
            places[table] = model.new_literal()
            unless = [each if other == table else ~each for other, each in in_play.items()]
            if table == self.highest:  # which is no table at all, unless some round has play there
                unless.append(~model.equal_to_any(self.at_highest))
            model.cp.add_bool_or([places[table], *unless])
        is_used = model.new_literal()
        for is_waiting in waits.values():
            model.cp.add_bool_or([is_used, ~is_waiting, *(~each for each in in_play.values())])
        self.half_table_uses.append(is_used)
        places[self.highest + 1] = model.new_literal()
        model.cp.add_bool_or([places[self.highest + 1], ~is_used, ~self.has_half_table])
        return places

    def _tables_of(self, waits: dict[Unit, IntVar], number: int) -> AtTables:
        """Return, for each table, a literal for the waiting pair's playing there in that round."""
        tables: AtTables = defaultdict(self.model.new_literal)
        for pair, is_waiting in waits.items():
            for table, is_there in self._route(pair).get(number, {}).items():
                self.model.cp.add_bool_or([~is_waiting, ~is_there, tables[table]])
        return tables

    def _keep_near(
        self, here: AtTables, there: AtTables, limit: float, unless: Sequence[Literal] = ()
    ) -> None:
        for (one, at_one), (other, at_other) in product(here.items(), there.items()):
            are_placed = one in self.points and other in self.points
            if are_placed and not within(self.points[one], self.points[other], limit):
                self.model.cp.add_bool_or([~at_one, ~at_other, *unless])
