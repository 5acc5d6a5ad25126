"""The encoders of limits on where pairs and boards go."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from movesmith.solver.cpsat.model.limits.half_table import sit_outs_are_not_far
from movesmith.solver.cpsat.model.variables.base import Model, Whereabouts
from movesmith.solver.cpsat.model.variables.table_places import AtTables, Excuses, no_excuses
from movesmith.solver.cpsat.or_tools import IntVar


def _moves(model: Model, whereabouts: Whereabouts) -> Iterator[tuple[int, AtTables, AtTables]]:
    """Yield a round, and where a thing may be in it and in the next, unless both are past."""
    for (thing, in_round), before in whereabouts.items():
        after = whereabouts.get((thing, in_round + 1))
        if after and in_round + 1 >= model.history:
            model.check_stop()
            yield in_round, before, after


def pairs_do_not_walk_far(model: Model, limit: float, excuses: Excuses = no_excuses) -> None:
    places = model.table_places
    for line in model.units_at:
        for in_round, before, after in _moves(model, line):
            unless = excuses(in_round)
            if places.fixed and model.full_field:  # so that everybody is somewhere
                places.keep_in_reach(before, after, limit, unless)
                places.keep_in_reach(after, before, limit, unless)
            else:
                places.keep_close(product(before.items(), after.items()), limit, unless)
    sit_outs_are_not_far(model, limit, excuses)


def tables_that_share_stand_close(
    model: Model, limit: float, excuses: Excuses = no_excuses
) -> None:
    places = model.table_places
    for (_, in_round), tables in model.boards_at.items():
        if model.most_shares and in_round >= model.history:
            for holders in _holders_of_each_copy(model, tables):
                model.check_stop()
                places.keep_close(combinations(holders.items(), 2), limit, excuses(in_round))


def _holders_of_each_copy(model: Model, tables: AtTables) -> list[AtTables]:
    """Where there are copies to spread, let each table take one, and share only that."""
    if model.copies == 1:
        return [tables]
    copies = [{table: model.new_literal() for table in tables} for _ in range(model.copies)]
    for table, has_the_set in tables.items():
        model.cp.add_bool_or([~has_the_set, *(holders[table] for holders in copies)])
    return copies


def boards_are_not_carried_far(model: Model, limit: float, excuses: Excuses = no_excuses) -> None:
    """Where several tables have a set, one of them hands it on, and one takes it."""
    places = model.table_places
    one_table_to_a_set = model.copies == 1 and not model.most_shares and not model.history
    known: dict[frozenset[int], IntVar] = {}

    def is_in_play(tables: AtTables) -> IntVar:
        key = frozenset(each.index for each in tables.values())
        if key not in known:
            known[key] = model.equal_to_any(list(tables.values()))
        return known[key]

    def carriers(tables: AtTables) -> AtTables:
        """Return literals for which of the tables that have the set hands it on, or takes it."""
        if one_table_to_a_set:
            return tables
        carries = {table: model.new_literal() for table in tables}
        for table, has_the_set in tables.items():
            model.cp.add_implication(carries[table], has_the_set)
        model.cp.add_bool_or([~is_in_play(tables), *carries.values()])
        return carries

    for in_round, before, after in _moves(model, model.boards_at):
        unless = excuses(in_round)
        if places.fixed:
            places.keep_in_reach(carriers(before), after, limit, [~is_in_play(after), *unless])
            places.keep_in_reach(carriers(after), before, limit, [~is_in_play(before), *unless])
        else:
            couples = product(carriers(before).items(), carriers(after).items())
            places.keep_close(couples, limit, unless)


def enough_pairs_are_stationary(model: Model, fewest: int) -> None:
    """If stationary pairs are to be spared the sit-out, only those who play every round count."""
    visits: dict[tuple[int, int], list[tuple[int, int, IntVar]]] = defaultdict(list)
    for line, whereabouts in enumerate(model.units_at):
        for (pair, moment), tables in whereabouts.items():
            visits[line, pair] += [
                (moment, table, literal)
                for table, literal in tables.items()
                if table != model.sit_out_table
            ]
    stationary = []
    for route in visits.values():
        for home in sorted({table for _, table, _ in route}):
            stays = model.new_literal()
            at_home = {moment: literal for moment, table, literal in route if table == home}
            not_elsewhere = [~literal for _, table, literal in route if table != home]
            model.cp.add_bool_and(not_elsewhere, only_if=[stays])
            must_play = model.moments_by_round if model.limits.spare_stationary else [list(at_home)]
            for moments in must_play:
                model.cp.add_bool_or([~stays, *(at_home[e] for e in moments if e in at_home)])
            stationary.append(stays)
    model.cp.add(sum(stationary) >= fewest)
