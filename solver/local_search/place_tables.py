"""Where to stand a symmetric movement's tables, so that the room is as symmetric as can be.

A move is of use only if every table in its orbit can make it. In a ring, turning the tables round
keeps every distance. Two rows can be read as a ring too, in several ways, each losing some moves.
"""

from collections.abc import Iterable

import numpy as np

from movesmith.models.room import Room
from movesmith.solver.tuning import TUNING


def place_tables(
    turns: int, room: Room, limits: Iterable[float], random: np.random.Generator
) -> list[int]:
    """A place for each table, where the tables fall into cycles of `turns`. It is a hill climb."""
    count = len(room.points)
    cycles, (one, other) = count // turns, np.triu_indices(count, 1)
    # Here the cycles are interleaved, so that a turn adds `cycles` to every table's number.
    orbit = np.minimum(
        *(a % cycles * count + (b - a) % count for a, b in ((one, other), (other, one)))
    )
    members = (orbit[:, None] == np.unique(orbit)).astype(np.float32)
    sizes, nearness = (
        members.sum(axis=0),
        np.zeros((len(limits := set(limits)), count, count), np.float32),
    )
    for near, limit in zip(nearness, limits, strict=True):
        for table in range(count):
            near[table, room.around(table, limit)] = 1

    def merit(orders: np.ndarray) -> np.ndarray:
        kept = nearness[:, orders[:, one], orders[:, other]] @ members / sizes
        return np.asarray(((kept**4 + (kept == 1)) * sizes).sum(axis=(0, 2)))

    at = np.arange(count)
    order = at
    for _ in range(TUNING.placing_steps):
        low, high = np.sort(random.integers(count, size=(2, TUNING.placing_changes, 1)), axis=0)
        turned = np.where((low <= at) & (at <= high), low + high - at, at)
        swapped = np.where((low == at) | (at == high), low + high - at, at)
        orders = order[np.vstack([turned, swapped, at])]
        order = orders[merit(orders).argmax()]
    return order.reshape(turns, cycles).T.ravel().tolist()
