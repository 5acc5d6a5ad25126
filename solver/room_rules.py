"""The room's limits as constraints, for teams: NS t sits at table t, wherever that stands."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations, product

from movesmith.solver.model import Literal, Model
from movesmith.solver.placement import Placement
from movesmith.solver.symmetry import Numbers

Whereabouts = dict[tuple[int, int], dict[int, Literal]]  # [thing, round][table]


def the_room_is_respected(model: Model, placement: Placement) -> None:
    room, seating = placement.room, model.orbits
    keep = _Keeper(model, placement)
    if room.max_walk is not None:
        pairs_do_not_walk_far(keep, _whereabouts(model, seating.ew), room.max_walk)
    if (room.share_within, room.max_carry) != (None, None):
        boards = _whereabouts(model, seating.set * model.problem.copies + seating.copy)
        if room.share_within is not None and model.problem.shares:
            tables_that_share_stand_close(keep, boards, room.share_within)
        if room.max_carry is not None:
            boards_are_not_carried_far(keep, boards, room.max_carry)


class _Keeper:
    def __init__(self, model: Model, placement: Placement) -> None:
        self.model, self.placement = model, placement
        self._stated: set[tuple[int, int, int, int, float]] = set()

    def close(
        self, couples: Iterable[tuple[tuple[int, Literal], tuple[int, Literal]]], limit: float
    ) -> None:
        """Where both literals of a couple hold, their tables are within `limit`."""
        self.model.pause()
        for (one, at_one), (other, at_other) in couples:
            near = self.placement.near(one, other, limit)
            if (
                near is not True
                and (key := (one, other, at_one.index, at_other.index, limit)) not in self._stated
            ):
                self._stated.add(key)
                self.model.cp.add_bool_or([~at_one, ~at_other, *([] if near is False else [near])])


def pairs_do_not_walk_far(keep: _Keeper, pairs: Whereabouts, limit: float) -> None:
    for (pair, in_round), tables in pairs.items():
        keep.close(product(tables.items(), pairs.get((pair, in_round + 1), {}).items()), limit)


def tables_that_share_stand_close(keep: _Keeper, boards: Whereabouts, limit: float) -> None:
    for tables in boards.values():
        keep.close(combinations(tables.items(), 2), limit)


def boards_are_not_carried_far(keep: _Keeper, boards: Whereabouts, limit: float) -> None:
    """Where tables share, one of them hands the boards on, and one takes them."""
    model = keep.model

    def one_of(tables: dict[int, Literal]) -> dict[int, Literal]:
        if not model.problem.shares:
            return tables
        chosen = {table: model.new_literal() for table in tables}
        for table, has_boards in tables.items():
            model.cp.add_implication(chosen[table], has_boards)
            model.cp.add_bool_or([~has_boards, *chosen.values()])
        return chosen

    for (board_set, in_round), tables in boards.items():
        if following := boards.get((board_set, in_round + 1)):
            keep.close(product(one_of(tables).items(), one_of(following).items()), limit)


def _whereabouts(model: Model, thing: Numbers) -> Whereabouts:
    """A literal for a thing's being at a table in a round, shared by all that the symmetry ties."""
    seating = model.orbits
    found: Whereabouts = defaultdict(dict)
    for _, tally in seating.tallies(thing, seating.round, seating.ns):
        there = model.new_literal()
        model.cp.add_exactly_one([~there, *model.literals(tally)])
        images = (each[:, tally.orbits[0]].tolist() for each in (thing, seating.round, seating.ns))
        for which, in_round, table in zip(*images, strict=True):
            found[which, in_round][table] = there
    return dict(found)
