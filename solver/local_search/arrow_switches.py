"""Arrow-switches by tabu search, on many movements at once.

With D the matrix of directions (pair by set) and M = D D' + weight * meetings, balance improves as
the sum of M squared falls. One product, M D, gives the change from every possible switch.
"""

from __future__ import annotations  # so that numpy.random is loaded only when it is used

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from movesmith.models.plan import Cell, Plan
from movesmith.solver.tuning import TUNING

TABU = np.float32(1e6)  # added to the cost of a switch that may not be made yet
STEPS_BETWEEN_CLOCK_CHECKS = 64


def with_best_switches(
    plans: Sequence[Plan], steps: int, random: np.random.Generator, has_time: Callable[[], bool]
) -> list[Plan]:
    """Return each plan with the best switches that are found. The plans must be of one size."""
    seatings = [[cell[:3] for cells in plan.played() for cell in cells.values()] for plan in plans]
    ns, ew, on_set = np.array(seatings).transpose(2, 0, 1)
    directions = _best_directions(ns, ew, on_set, steps, random, has_time)
    return [_facing(plan, each) for plan, each in zip(plans, directions.tolist(), strict=True)]


def with_groups_switched(plan: Plan, groups: Sequence[Sequence[tuple[int, int]]]) -> Plan:
    """Return the plan with some groups of cells switched, each as a whole, for the best balance.

    A cell is known by its round and its table. This climbs from several random choices.
    """
    played = plan.played()
    cells = {(r, t): cell for r, tables in enumerate(played) for t, cell in tables.items()}
    group_of = {spot: index for index, spots in enumerate(groups) for spot in spots}
    in_group = np.array([group_of.get(spot, len(groups)) for spot in cells])
    ns, ew, board_sets = np.array([cell[:3] for cell in cells.values()]).T
    _, on_set, plays = np.unique(board_sets, return_inverse=True, return_counts=True)
    pairs = int(max(ns.max(), ew.max())) + 1
    meetings = np.zeros((pairs, pairs))
    np.add.at(meetings, (ns, ew), plays.min())
    meetings += meetings.T

    def cost(signs: NDArray[np.int64]) -> float:
        directions = np.zeros((pairs, len(plays)))
        directions[ns, on_set] = signs[in_group]
        directions[ew, on_set] = -signs[in_group]
        return float(np.square(directions @ directions.T + meetings).sum())

    random = np.random.default_rng(0)
    flips = 1 - 2 * np.eye(len(groups), len(groups) + 1, dtype=np.int64)
    climbed = []
    for _ in range(TUNING.group_switch_climbs):
        signs = np.append(random.choice((1, -1), len(groups)), 1)  # the last is for no group
        while cost(better := min(signs * flips, key=cost)) < cost(signs):
            signs = better
        climbed.append(signs)
    best = min(climbed, key=cost)
    switched = {spot for spot, index in group_of.items() if best[index] < 0}
    return plan.changed(lambda r, t, cell: cell.switched() if (r, t) in switched else cell)


def _best_directions(
    ns: NDArray[np.int64],
    ew: NDArray[np.int64],
    on_set: NDArray[np.int64],
    steps: int,
    random: np.random.Generator,
    has_time: Callable[[], bool],
) -> NDArray[np.float32]:
    """Return the best D for each plan. The arrays have a row for a plan, a column for a seating."""
    plans, seatings = ns.shape
    pairs = int(max(ns.max(), ew.max())) + 1
    sets = int(on_set.max()) + 1
    each_plan = np.arange(plans)
    # These say where each seating is in the flattened D, for NS and for EW, and in the flattened M.
    ns_in_d = (each_plan[:, None] * pairs + ns) * sets + on_set
    ew_in_d = (each_plan[:, None] * pairs + ew) * sets + on_set
    in_m = (each_plan[:, None] * pairs + ns) * pairs + ew

    directions = np.zeros((plans, pairs, sets), dtype=np.float32)
    directions.flat[ns_in_d] = 1
    directions.flat[ew_in_d] = -1
    pairs_on_set = np.abs(directions).sum(axis=1)
    weight = np.where(pairs_on_set > 0, pairs_on_set, np.inf).min(axis=1) / 2
    meetings = np.zeros((plans, pairs, pairs), dtype=np.float32)
    np.add.at(meetings.ravel(), in_m, weight[:, None])
    meetings += meetings.transpose(0, 2, 1)
    meetings[:, range(pairs), range(pairs)] = -np.abs(directions).sum(axis=2)  # clears M's diagonal
    constant_change = 2 * (np.take_along_axis(pairs_on_set, on_set, axis=1) - 2)

    tabu_until = np.zeros((plans, seatings), dtype=np.int32)
    cost = np.zeros(plans, dtype=np.float32)  # since the start
    least_cost = cost.copy()
    best = directions.copy()
    tie_breaks = random.random((seatings + plans, seatings), dtype=np.float32) / 2
    for step in range(1, steps + 1):
        if step % STEPS_BETWEEN_CLOCK_CHECKS == 0 and not has_time():
            break
        competition = directions @ directions.transpose(0, 2, 1) + meetings  # M
        pull = (competition @ directions * directions).ravel()
        change = constant_change - pull[ns_in_d] - pull[ew_in_d] - 2 * competition.ravel()[in_m]
        # A switch that gives a new best is never tabu.
        is_tabu = (tabu_until > step) & (change >= (least_cost - cost)[:, None])
        noise = tie_breaks[step % seatings :][:plans]
        switch = (np.where(is_tabu, change + TABU, change) + noise).argmin(axis=1)
        cost += change[each_plan, switch]
        both_pairs = np.concatenate((ns_in_d[each_plan, switch], ew_in_d[each_plan, switch]))
        directions.ravel()[both_pairs] *= -1
        tabu_until[each_plan, switch] = step + random.integers(*TUNING.switch_tenure, size=plans)
        is_better = cost < least_cost
        if is_better.any():
            least_cost[is_better] = cost[is_better]
            best[is_better] = directions[is_better]
    return best


def _facing(plan: Plan, directions: list[list[float]]) -> Plan:
    """Return the plan with each pair sitting as `directions` says for that pair and set."""
    played = plan.played()

    def faced(in_round: int, table: int, cell: Cell) -> Cell:
        if table in played[in_round] and directions[cell.ns][cell.set] < 0:
            return cell.switched()
        return cell

    return plan.changed(faced)
