"""Arrow-switches by tabu search, on many movements at once.

With D the matrix of directions (pair by set) and M = D D' + weight * meetings, balance improves as
the sum of M squared falls. One product, M D, gives the change from every possible switch.
"""

from collections.abc import Callable, Sequence

import numpy as np

from movesmith.models.plan import Plan
from movesmith.solver.tuning import TUNING


def with_best_switches(
    plans: Sequence[Plan], steps: int, random: np.random.Generator, go_on: Callable[[], bool]
) -> list[Plan]:
    """The best switches found for each plan, all of one size, while `go_on()` allows."""
    cells = np.array([[cell[:3] for each in p.played() for cell in each.values()] for p in plans])
    ns, ew, on_set = cells.transpose(2, 0, 1)
    chains, seatings = ns.shape
    pairs, sets = int(cells[:, :, :2].max()) + 1, int(on_set.max()) + 1
    chain = np.arange(chains)
    directions = np.zeros((chains, pairs, sets), dtype=np.float32)
    at_ns, at_ew = ((chain[:, None] * pairs + each) * sets + on_set for each in (ns, ew))
    directions.flat[at_ns], directions.flat[at_ew] = 1, -1
    players = np.abs(directions).sum(axis=1)
    weight = np.where(players > 0, players, np.inf).min(axis=1) / 2
    between = (chain[:, None] * pairs + ns) * pairs + ew
    met = np.zeros((chains, pairs, pairs), dtype=np.float32)
    np.add.at(met.ravel(), between, weight[:, None])
    met += met.transpose(0, 2, 1)
    met[:, range(pairs), range(pairs)] = -np.abs(directions).sum(axis=2)  # clears M's diagonal
    crowd = 2 * (np.take_along_axis(players, on_set, axis=1) - 2)

    barred_until = np.zeros((chains, seatings), dtype=np.int32)
    cost = np.zeros(chains, dtype=np.float32)
    least, best = cost.copy(), directions.copy()
    noise = random.random((seatings + chains, seatings), dtype=np.float32) / 2  # breaks ties
    for step in range(1, steps + 1):
        if step % 64 == 0 and not go_on():
            break
        totals = directions @ directions.transpose(0, 2, 1) + met
        pull = (totals @ directions * directions).ravel()
        change = crowd - pull[at_ns] - pull[at_ew] - 2 * totals.ravel()[between]
        barred = (barred_until > step) & (change >= (least - cost)[:, None])
        pick = (change + barred * np.float32(1e6) + noise[step % seatings :][:chains]).argmin(
            axis=1
        )
        cost += change[chain, pick]
        directions.ravel()[np.concatenate((at_ns[chain, pick], at_ew[chain, pick]))] *= -1
        barred_until[chain, pick] = step + random.integers(*TUNING.switch_tenure, size=chains)
        if (better := cost < least).any():
            least[better], best[better] = cost[better], directions[better]

    def switched(plan: Plan, sitting: list[list[float]]) -> Plan:
        played = plan.played()
        return plan.changed(
            lambda r, t, c: c.switched() if t in played[r] and sitting[c.ns][c.set] < 0 else c
        )

    return [switched(plan, each) for plan, each in zip(plans, best.tolist(), strict=True)]
