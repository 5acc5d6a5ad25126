"""Turn a pattern into a plan, by finding a set, a round and a table for each meeting."""

from itertools import product
from random import Random

import networkx as nx
import numpy as np
from balance_groups import Table
from balance_patterns import Pattern
from compiled import compiled
from numpy.typing import NDArray

from movesmith.models.plan import Cell, Plan, with_sets_in_order

TENURE = 2, 7  # the range of steps for which a meeting may not go back


def seat_pattern(
    pattern: Pattern, copies: int, shares: int, steps: int, random: Random
) -> Plan | None:
    """Return a plan with exactly the pattern's balance, if one is found in so many steps."""
    meetings = pattern.meetings()
    field = nx.Graph(meetings)
    sets = 2 * len(meetings) // len(field)
    ew = np.array([[pattern.is_ew(pair, s) for s in range(sets)] for pair in range(len(field))])
    opposite = np.array([ew[a] != ew[b] for a, b in meetings])
    if not (nx.is_connected(field) and opposite.any(axis=1).all()):
        return None
    places = _schedule(np.array(meetings), opposite, copies, shares, steps, random.getrandbits(31))
    if not len(places):
        return None
    staying = sorted(nx.max_weight_clique(nx.complement(field), weight=None)[0])
    ew ^= ew[staying].mean(axis=0) > 0.5  # turning a whole set is free, and they would rather be NS
    rounds: list[list[Cell]] = [[] for _ in range(sets)]
    for (a, b), (on_set, in_round) in zip(meetings, places.tolist(), strict=True):
        rounds[in_round].append(Cell(b, a, on_set) if ew[a, on_set] else Cell(a, b, on_set))
    return with_sets_in_order(_number_pairs(_place_at_tables(rounds, staying), staying))


def _place_at_tables(rounds: list[list[Cell]], staying: list[int]) -> Plan:
    """Give stationary pairs the first tables, and fill the others for the shortest walks."""
    seated_rounds = []
    last_table: dict[int, int] = {}
    for cells in rounds:
        tables = {staying.index(p): cell for cell in cells for p in cell[:2] if p in staying}
        roaming = [index for index, cell in enumerate(cells) if cell not in tables.values()]
        choices: nx.Graph[int] = nx.Graph()
        for index, table in product(roaming, range(len(staying), len(cells))):
            walk = sum(abs(table - last_table.get(pair, table)) for pair in cells[index][:2])
            # Meetings are the negative nodes, and tables the others.
            choices.add_edge(~index, table, weight=walk)
        tables |= {max(two): cells[~min(two)] for two in nx.min_weight_matching(choices)}
        last_table = {pair: table for table, cell in tables.items() for pair in cell[:2]}
        seated_rounds.append([tables[table] for table in range(len(cells))])
    return Plan(seated_rounds)


def _number_pairs(plan: Plan, staying: list[int]) -> Plan:
    """Number pairs by their first table, as in a Mitchell. Stationary pairs have their table's."""
    opening = [cell.switched() if cell.ew in staying else cell for cell in plan.rounds[0]]
    number = ([cell.ns for cell in opening] + [cell.ew for cell in opening]).index
    return plan.changed(lambda _r, _t, cell: Cell(number(cell.ns), number(cell.ew), cell.set))


@compiled
def _schedule(
    meetings: Table, opposite: NDArray[np.bool_], copies: int, shares: int, steps: int, seed: int
) -> Table:
    """Return the set and round of each meeting, or nothing. Tabu search moves those that clash."""
    np.random.seed(seed)
    count, sets = opposite.shape
    places = np.zeros((count, 2), np.int64)
    plays = np.zeros((meetings.max() + 1, sets), np.int32)  # by pair and set
    sits = np.zeros_like(plays)  # by pair and round
    crowd, shared = np.zeros((sets, sets), np.int32), np.zeros(sets, np.int32)
    barred_until = np.zeros((count, sets, sets), np.int32)

    def tally(m: int, by: int) -> None:
        s, r = places[m, 0], places[m, 1]
        for pair in meetings[m, 0], meetings[m, 1]:
            plays[pair, s] += by
            sits[pair, r] += by
        shared[r] += max(crowd[s, r] + by, copies) - max(crowd[s, r], copies)
        crowd[s, r] += by

    def above(counts: NDArray[np.int32], a: int, b: int, column: int, allowed: int) -> int:
        """Count those of two pairs who have more than is allowed of that set or round."""
        over = 0
        if counts[a, column] > allowed:
            over += 1
        if counts[b, column] > allowed:
            over += 1
        return over

    for m in range(count):
        places[m] = np.random.choice(np.flatnonzero(opposite[m])), m % sets
        tally(m, 1)
    for step in range(1, steps):
        solved = True
        least = 99  # the best change in clashes so far
        ties = 0
        pick = 0, 0, 0
        for m in range(count):
            a, b = meetings[m, 0], meetings[m, 1]
            on_set, in_round = places[m, 0], places[m, 1]
            clashes = above(plays, a, b, on_set, 1) + above(sits, a, b, in_round, 1)
            if crowd[on_set, in_round] > copies and shared[in_round] > shares:
                clashes += 1
            if not clashes:
                continue
            solved = False
            tally(m, -1)
            for s in range(sets):
                so_far = above(plays, a, b, s, 0) - clashes
                if so_far > least or not opposite[m, s]:
                    continue
                for r in range(sets):
                    change = so_far + above(sits, a, b, r, 0)
                    if crowd[s, r] >= copies and shared[r] >= shares:
                        change += 1
                    moved = s != on_set or r != in_round
                    if change <= least and moved and barred_until[m, s, r] < step:
                        ties = ties + 1 if change == least else 1
                        least = change
                        if np.random.random() * ties < 1:
                            pick = m, s, r
            tally(m, 1)
        if solved:
            return places
        if ties:
            m, s, r = pick
            barred_until[m, places[m, 0], places[m, 1]] = step + np.random.randint(*TENURE)
            tally(m, -1)
            places[m] = s, r
            tally(m, 1)
    return places[:0]
