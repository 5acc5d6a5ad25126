"""From a pattern to a plan: a set, a round and a table for each meeting."""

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


def seated(pattern: Pattern, copies: int, shares: int, steps: int, random: Random) -> Plan | None:
    """A plan with exactly the pattern's balance, if one is found in so many steps."""
    meetings = pattern.meetings()
    field = nx.Graph(meetings)
    sets = 2 * len(meetings) // len(field)
    ew = np.array([[pattern.is_ew(pair, s) for s in range(sets)] for pair in range(len(field))])
    opposite = np.array([ew[a] != ew[b] for a, b in meetings])
    if not (nx.is_connected(field) and opposite.any(axis=1).all()):
        return None
    places = _scheduled(np.array(meetings), opposite, copies, shares, steps, random.getrandbits(31))
    if not len(places):
        return None
    staying = sorted(nx.max_weight_clique(nx.complement(field), weight=None)[0])
    ew ^= ew[staying].mean(axis=0) > 0.5  # turning a whole set is free, and they would rather be NS
    rounds: list[list[Cell]] = [[] for _ in range(sets)]
    for (a, b), (on_set, in_round) in zip(meetings, places.tolist(), strict=True):
        rounds[in_round].append(Cell(b, a, on_set) if ew[a, on_set] else Cell(a, b, on_set))
    return with_sets_in_order(_numbered(_at_tables(rounds, staying), staying))


def _at_tables(rounds: list[list[Cell]], staying: list[int]) -> Plan:
    """Stationary pairs have the first tables; the others are filled for the shortest walks."""
    seated_rounds, last_table = [], dict[int, int]()
    for cells in rounds:
        tables = {staying.index(p): cell for cell in cells for p in cell[:2] if p in staying}
        roaming = [index for index, cell in enumerate(cells) if cell not in tables.values()]
        choices: nx.Graph[int] = nx.Graph()
        for index, table in product(roaming, range(len(staying), len(cells))):
            walk = sum(abs(table - last_table.get(pair, table)) for pair in cells[index][:2])
            choices.add_edge(~index, table, weight=walk)
        tables |= {max(two): cells[~min(two)] for two in nx.min_weight_matching(choices)}
        last_table = {pair: table for table, cell in tables.items() for pair in cell[:2]}
        seated_rounds.append([tables[table] for table in range(len(cells))])
    return Plan(seated_rounds)


def _numbered(plan: Plan, staying: list[int]) -> Plan:
    """As in a Mitchell: by the first table, and stationary pairs have their table's number."""
    opening = [cell.switched() if cell.ew in staying else cell for cell in plan.rounds[0]]
    number = ([cell.ns for cell in opening] + [cell.ew for cell in opening]).index
    return plan.changed(lambda _r, _t, cell: Cell(number(cell.ns), number(cell.ew), cell.set))


@compiled
def _scheduled(
    meetings: Table, opposite: NDArray[np.bool_], copies: int, shares: int, steps: int, seed: int
) -> Table:
    """The set and round of each meeting, or nothing: tabu search moves the meetings that clash."""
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

    for m in range(count):
        places[m] = np.random.choice(np.flatnonzero(opposite[m])), m % sets
        tally(m, 1)
    for step in range(1, steps):
        solved, least, ties, pick = True, 99, 0, (0, 0, 0)
        for m in range(count):
            a, b, on_set, in_round = meetings[m, 0], meetings[m, 1], places[m, 0], places[m, 1]
            clashes = (plays[a, on_set] > 1) + (plays[b, on_set] > 1)
            clashes += (sits[a, in_round] > 1) + (sits[b, in_round] > 1)
            clashes += (crowd[on_set, in_round] > copies) & (shared[in_round] > shares)
            if not clashes:
                continue
            solved = False
            tally(m, -1)
            for s in range(sets):
                so_far = (plays[a, s] > 0) + (plays[b, s] > 0) - clashes
                if so_far > least or not opposite[m, s]:
                    continue
                for r in range(sets):
                    change = so_far + (sits[a, r] > 0) + (sits[b, r] > 0)
                    change += (crowd[s, r] >= copies) & (shared[r] >= shares)
                    moved = s != on_set or r != in_round
                    if change <= least and moved and barred_until[m, s, r] < step:
                        least, ties = change, ties + 1 if change == least else 1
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
