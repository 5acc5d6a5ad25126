"""Find first rounds for the interwoven Howells: python tools/interwoven_howells.py

catalogue/interwoven.py says what such a round must do.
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

LINES, MOST_ROUNDS = range(4, 31), 15
BUDGET = 4.0  # of CP-SAT's effort, for each try


class Table(NamedTuple):
    """A Table is one that the first round may have. With one moving pair, it has one who stay."""

    moving: tuple[int, ...]
    set: int


def possible_tables(line: int, rounds: int) -> list[Table]:
    places = range(line % 2, rounds)
    moving: list[tuple[int, ...]] = [(0, line)] if line % 2 else []
    for start, place in product((0, line), places):
        moving.append((start + place,))
        # Two who are half the cycle apart would meet twice.
        others = ((place + distance) % rounds for distance in range(1, (rounds + 1) // 2))
        moving += [(start + place, start + other) for other in others if other in places]
    return [Table(*each) for each in product(moving, range(rounds))]


def first_round(line: int, rounds: int, idle_sets: int, *, in_order: bool) -> list[Cell] | None:
    """Return a first round with at most two tables on a set, and so many sets on none.

    If `in_order`, it is the first sets that are on two tables.
    """
    model = cp_model.CpModel()
    taken = {table: model.new_bool_var("") for table in possible_tables(line, rounds)}
    just_once: dict[Hashable, list[cp_model.IntVar]] = defaultdict(list)
    at_distance: dict[Hashable, list[cp_model.IntVar]] = defaultdict(list)
    with_a_stayer: dict[int, list[cp_model.IntVar]] = {0: [], 1: []}
    on_set: dict[int, list[cp_model.IntVar]] = defaultdict(list)
    for table, literal in taken.items():
        on_set[table.set].append(literal)
        for pair in table.moving:
            side, place = divmod(pair, line)
            just_once["pair", pair].append(literal)
            just_once["set", side, (table.set - place) % rounds].append(literal)
        first, last = table.moving[0], table.moving[-1]
        if first == last:
            with_a_stayer[first // line].append(literal)
        elif first // line == last // line:
            at_distance[first // line, (last - first) % rounds].append(literal)

    for literals in just_once.values():
        model.add_exactly_one(literals)
    for literals in at_distance.values():
        model.add_at_most_one(literals)
    for literals in with_a_stayer.values():
        model.add(sum(literals) == line - rounds)
    limit_sharing(model, on_set, idle_sets, line - rounds, in_order=in_order)
    chosen = chosen_tables(model, taken, BUDGET)
    return as_cells(chosen, line, rounds) if chosen else None


def as_cells(tables: list[Table], line: int, rounds: int) -> list[Cell]:
    stayers = [iter(range(start + rounds, start + line)) for start in (0, line)]
    cells = []
    for table in sorted(tables, key=lambda each: each.set):
        ns, ew = table.moving[0], table.moving[-1]
        cells.append(Cell(next(stayers[ew // line]) if ns == ew else ns, ew, table.set))
    return cells


def least_sharing(line: int, rounds: int) -> list[Cell] | None:
    """Return the first round with the fewest shares that is found. Each idle set adds a share."""
    if found := first_round(line, rounds, idle_sets=0, in_order=True):
        return found
    for idle_sets in range(rounds - ceil(line / 2) + 1):
        if found := first_round(line, rounds, idle_sets, in_order=False):
            return found
    return None


def main() -> None:
    found = {}
    for line in LINES:
        for rounds in range(ceil(line / 2), min(line - 1 + line % 2, MOST_ROUNDS) + 1):
            if cells := least_sharing(line, rounds):
                found[f"{2 * line}x{rounds}"] = encode_round(cells)
            shares = cells and line - len({cell.set for cell in cells})
            print(f"{2 * line} pairs, {rounds} rounds: {shares} shares", flush=True)
    save("interwoven.json", found)


if __name__ == "__main__":
    main()
