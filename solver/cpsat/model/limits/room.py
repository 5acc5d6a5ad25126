"""The encoders of limits on where pairs and boards go."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, product

from movesmith.solver.cpsat.model.variables.base import Literal, Model, Whereabouts
from movesmith.solver.cpsat.model.variables.table_places import Tables


def _moves(model: Model, whereabouts: Whereabouts) -> Iterator[tuple[Tables, Tables]]:
    """Where a thing may be in one round and in the next, unless both are past."""
    for (thing, in_round), tables in whereabouts.items():
        if in_round + 1 >= model.history and (onward := whereabouts.get((thing, in_round + 1))):
            model.pause()
            yield tables, onward


def pairs_do_not_walk_far(model: Model, limit: float) -> None:
    floor = model.floor
    for before, after in (each for line in model.units_at for each in _moves(model, line)):
        if floor.fixed and model.field:  # so that everybody is somewhere
            floor.keep_in_reach(before, after, limit)
            floor.keep_in_reach(after, before, limit)
        else:
            floor.keep_close(product(before.items(), after.items()), limit)


def tables_that_share_stand_close(model: Model, limit: float) -> None:
    """Where there are copies to spread, each table takes one, and shares only that."""
    floor = model.floor
    for (_, in_round), tables in model.boards_at.items():
        if model.most_shares and in_round >= model.history:
            copies = [tables]
            if model.copies > 1:
                copies = [{t: model.new_literal() for t in tables} for _ in range(model.copies)]
                for table, has_boards in tables.items():
                    model.cp.add_bool_or([~has_boards, *(each[table] for each in copies)])
            for holders in copies:
                model.pause()
                floor.keep_close(combinations(holders.items(), 2), limit)


def boards_are_not_carried_far(model: Model, limit: float) -> None:
    """Where several tables have a set, one of them hands it on, and one takes it."""
    floor, alone = model.floor, model.copies == 1 and not (model.most_shares or model.history)
    known: dict[frozenset[int], Literal] = {}

    def in_play(tables: Tables) -> Literal:
        if (key := frozenset(each.index for each in tables.values())) not in known:
            known[key] = model.whether(list(tables.values()))
        return known[key]

    def one_of(tables: Tables) -> Tables:
        if alone:
            return tables
        chosen = {table: model.new_literal() for table in tables}
        for table, has_boards in tables.items():
            model.cp.add_implication(chosen[table], has_boards)
        model.cp.add_bool_or([~in_play(tables), *chosen.values()])
        return chosen

    for before, after in _moves(model, model.boards_at):
        if floor.fixed:
            floor.keep_in_reach(one_of(before), after, limit, unless=[~in_play(after)])
            floor.keep_in_reach(one_of(after), before, limit, unless=[~in_play(before)])
        else:
            floor.keep_close(product(one_of(before).items(), one_of(after).items()), limit)


def some_pairs_stay(model: Model, fewest: int) -> None:
    rounds, staying = model.rounds if model.limits.spare_stationary else 1, []
    visits: dict[tuple[int, int], list[tuple[int, Literal]]] = defaultdict(list)
    for line, whereabouts in enumerate(model.units_at):
        for (pair, _), tables in whereabouts.items():
            visits[line, pair] += (each for each in tables.items() if each[0] != model.nowhere)
    for route in visits.values():
        for table in sorted({table for table, _ in route}):
            staying.append(stays := model.new_literal())
            model.cp.add_bool_and([~x for at, x in route if at != table]).only_enforce_if(stays)
            model.cp.add(sum(x for at, x in route if at == table) >= rounds).only_enforce_if(stays)
    model.cp.add(sum(staying) >= fewest)
