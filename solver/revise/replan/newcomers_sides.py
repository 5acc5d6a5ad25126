"""In a match between sides, those who come late play for the side whose places they take."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from movesmith.models.movement import Seating, units_at, units_of
from movesmith.solver.revise.replan.situation import Situation


def with_newcomers_on_sides(situation: Situation, seatings: Collection[Seating]) -> Situation:
    """Put each newcomer on the shortest side that they do not meet in these seatings, if any."""
    sizes = Counter(each.side for each in situation.staying if each.side)
    if not sizes or all(each.side for each in situation.joining):
        return situation
    movement = situation.actual
    side_of = {unit: each.side for each in situation.staying for unit in units_of(movement, each)}
    tables = [set(units_at(movement, each)) for each in seatings]
    joining = []
    for newcomer in situation.joining:
        own = units_of(movement, newcomer)
        met = {side_of.get(unit) for table in tables if table.intersection(own) for unit in table}
        not_met = (side for side in sizes if side not in met)
        side = newcomer.side or min(not_met, key=sizes.__getitem__, default="")
        if side:
            sizes[side] += 1
            side_of |= dict.fromkeys(own, side)
        joining.append(replace(newcomer, side=side))
    return replace(situation, joining=joining)
