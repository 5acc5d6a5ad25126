"""Draw random symmetries for a pairs movement: a small group acts on the pairs and the hands.

Hand 2s is the NS cards of set s, and hand 2s + 1 the EW cards, so a symmetry may turn a set round.
"""

from functools import cache
from itertools import combinations_with_replacement, product
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.int64]  # a row for each member of a group: where it sends each point
Group = tuple[int, int, int]  # m, k, u: a turn of m places, and one of k that multiplies it by u

LARGEST_GROUP = 42


class Action(NamedTuple):
    """An Action says where each member of a group sends each pair, and each hand."""

    pairs: Table
    hands: Table

    @classmethod
    def identity(cls, pairs: int, sets: int) -> "Action":
        return cls(np.arange(pairs)[None], np.arange(2 * sets)[None])


def random_action(pairs: int, sets: int, random: Random) -> Action:
    """Draw actions until one could be a symmetry of a well-balanced movement."""
    while True:
        order = round(2 * (LARGEST_GROUP / 2) ** random.random())
        of_pairs, of_hands = _orbits(random.choice(_groups(order)))
        action = Action(
            _fill_with_orbits(pairs, of_pairs, random),
            _fill_with_orbits(2 * sets, of_hands, random),
        )
        stays = action.pairs == action.pairs[0]
        turns_round = (action.hands == action.hands[0] ^ 1).any(axis=1)
        # A pair cannot hold both hands of a set; and pairs who are left alone play too much alike.
        if not stays[turns_round].any() and 2 * stays[1:].sum(axis=1).max() <= pairs:
            return action


def _fill_with_orbits(points: int, orbits: list[Table], random: Random) -> Table:
    """Return an action on so many points, made of random orbits side by side, mostly long ones."""
    table = np.empty((len(orbits[0]), 0), dtype=np.int64)
    keenness = random.uniform(1, 4)
    while room := points - table.shape[1]:
        fitting = [each for each in orbits if each.shape[1] <= room]
        (orbit,) = random.choices(fitting, [each.shape[1] ** keenness for each in fitting])
        table = np.hstack([table, orbit + table.shape[1]])
    return table


@cache
def _groups(order: int) -> list[Group]:
    """Return groups of this order: cyclic ones, their products, dihedral, Frobenius and others."""
    splits = [(m, order // m) for m in range(2, order + 1) if order % m == 0]
    return [(m, k, u) for m, k in splits for u in range(1, m) if pow(u, k, m) == 1]


@cache
def _orbits(group: Group) -> tuple[list[Table], list[Table]]:
    """Return the ways in which the group can move an orbit of pairs, and an orbit of hands."""
    m, k, u = group
    members = list(product(range(m), range(k)))
    times = np.array(
        [[(a + u**b * c) % m * k + (b + d) % k for c, d in members] for a, b in members]
    )

    def generated(*generators: int) -> tuple[int, ...]:
        """Return the members of the subgroup that these generate."""
        inside = np.unique([0, *generators])
        while True:
            products = np.unique(times[inside][:, inside])
            if len(products) == len(inside):
                return tuple(inside.tolist())
            inside = products

    def on_cosets(subgroup: tuple[int, ...], within: tuple[int, ...]) -> Table:
        """Return the action on cosets. Those in one coset of `within` are numbered together."""
        names = times[:, within].min(axis=1) * len(times) + times[:, subgroup].min(axis=1)
        _, firsts, coset = np.unique(names, return_index=True, return_inverse=True)
        return np.asarray(coset[times[:, firsts]])

    subgroups = sorted({generated(*two) for two in combinations_with_replacement(range(m * k), 2)})
    of_pairs = [on_cosets(each, each) for each in subgroups]
    of_hands = [np.dstack([2 * each, 2 * each + 1]).reshape(m * k, -1) for each in of_pairs]
    for half, whole in product(subgroups, repeat=2):
        if 2 * len(half) == len(whole) and set(half) < set(whole):
            of_hands.append(on_cosets(half, whole))
    return of_pairs, of_hands
