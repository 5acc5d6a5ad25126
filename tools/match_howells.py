"""Find first rounds for a match in which both sides stay: python tools/match_howells.py

catalogue/match_howells.py says how the later rounds follow. A moving pair plays every set if set
minus pair is different for all of a side. Nobody meets twice if EW minus NS is different at all
the tables where both move.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import product
from math import ceil
from typing import NamedTuple

from cyclic_models import chosen_tables, limit_sharing
from ortools.sat.python import cp_model
from stored_data import save

from movesmith.catalogue.stored import encode_round
from movesmith.models.plan import Cell

SIDES, MOST_ROUNDS = range(5, 21), 13
MOST_STAYING = 7  # on each side; with more, most of the tables would share
BUDGET = 30.0  # of CP-SAT's effort, for each try


class Table(NamedTuple):
    """A Table is one that the first round may have. None stands for a pair who stay."""

    ns: int | None
    ew: int | None
    set: int


def first_round(side: int, rounds: int, idle_sets: int, *, in_order: bool) -> list[Cell] | None:
    """Return a first round with at most two tables on a set, and so many sets on none.

    If `in_order`, it is the first sets that are on two tables.
    """
    model = cp_model.CpModel()
    pairs = [*range(rounds), None]
    possible = [Table(*each) for each in product(pairs, pairs, range(rounds))]
    taken = {each: model.new_bool_var("") for each in possible if each[:2] != (None, None)}
    just_once: dict[Hashable, list[cp_model.IntVar]] = defaultdict(list)
    at_distance: dict[int, list[cp_model.IntVar]] = defaultdict(list)
    on_set: dict[int, list[cp_model.IntVar]] = defaultdict(list)
    for table, literal in taken.items():
        on_set[table.set].append(literal)
        for line, pair in enumerate((table.ns, table.ew)):
            if pair is not None:
                just_once["pair", line, pair].append(literal)
                just_once["set", line, (table.set - pair) % rounds].append(literal)
        if table.ns is not None and table.ew is not None:
            at_distance[(table.ew - table.ns) % rounds].append(literal)

    model.add(sum(literal for each, literal in taken.items() if each.ns is None) == side - rounds)
    # Each side may be numbered from any of its pairs, so pair 0 can begin against a pair who stay.
    for pairs_there in (0, None), (None, 0):
        model.add_bool_or(literal for each, literal in taken.items() if each[:2] == pairs_there)
    for literals in just_once.values():
        model.add_exactly_one(literals)
    for literals in at_distance.values():
        model.add_at_most_one(literals)
    limit_sharing(model, on_set, idle_sets, side - rounds, in_order=in_order)
    chosen = chosen_tables(model, taken, BUDGET)
    return as_cells(chosen, side, rounds) if chosen else None


def as_cells(tables: list[Table], side: int, rounds: int) -> list[Cell]:
    ns_staying, ew_staying = iter(range(rounds, side)), iter(range(rounds, side))
    cells = []
    for table in sorted(tables, key=lambda each: each.set):
        ns = next(ns_staying) if table.ns is None else table.ns
        ew = next(ew_staying) if table.ew is None else table.ew
        cells.append(Cell(ns, side + ew, table.set))
    return cells


def least_sharing(side: int, rounds: int) -> list[Cell] | None:
    """Return the first round with the fewest shares that is found. Each idle set adds a share."""
    if rounds % 2 and rounds % 3:  # as in an Appendix Mitchell
        staying = side - rounds
        ns = [None if t < staying else 2 * t % rounds for t in range(rounds)]
        core = [Table(ns[t], -t % rounds, t) for t in range(rounds)]
        appended = [Table(2 * t % rounds, None, t) for t in range(staying)]
        return as_cells(core + appended, side, rounds)
    if side == rounds + 1 and rounds % 2 == 0:
        # Adding up set minus pair shows that those who stay are then on one set, and one is idle.
        return first_round(side, rounds, idle_sets=1, in_order=False)
    tries = [(0, True), (0, False), (1, False)]
    found = (first_round(side, rounds, idle, in_order=in_order) for idle, in_order in tries)
    return next(filter(None, found), None)


def main() -> None:
    found = {}
    for side in SIDES:
        for rounds in range(max(ceil(side / 2), side - MOST_STAYING), min(side, MOST_ROUNDS + 1)):
            if cells := least_sharing(side, rounds):
                found[f"{2 * side}x{rounds}"] = encode_round(cells)
            shares = cells and side - len({cell.set for cell in cells})
            print(f"{2 * side} pairs, {rounds} rounds: {shares} shares", flush=True)
    save("match_howells.json", found)


if __name__ == "__main__":
    main()
