"""Boards for meetings that are settled already, by tabu search. It is a graph colouring.

Each meeting takes a set. Two clash if they may not have the same one, and a round is crowded if it
has more shares than are allowed. Several searches run at once, one to a row.
"""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from movesmith.models.room import within
from movesmith.solver.problem import Problem
from movesmith.solver.tuning import TUNING

Visit = tuple[int, int]  # a round and a table
Meeting = tuple[frozenset[int], Sequence[Visit]]  # who meet, and where each half is played
Weights = NDArray[np.float32]

BARRED = np.float32(1000)


def colour_meetings(
    meetings: Sequence[Meeting],
    problem: Problem,
    steps: int,
    random: np.random.Generator,
    pause: Callable[[], None],
) -> list[int] | None:
    """The set for each meeting. Every set is as long as the longest round."""
    lengths, size = problem.evening.lengths, len(meetings)
    sets = min(problem.box // max(lengths), size)
    halves = np.zeros((size, problem.rounds), dtype=np.float32)
    for index, (_, visits) in enumerate(meetings):
        np.add.at(halves[index], [in_round for in_round, _ in visits], 1)
    if (clashing := _clashes(meetings, problem, halves)).trace():
        return None  # the two halves of some match are too far apart
    chain, every = (
        np.arange(
            chains := min(
                TUNING.colouring_cells // (sets * size) + 1, TUNING.colouring_most_searches
            )
        ),
        np.arange(size),
    )
    chosen = random.integers(sets, size=(chains, size))
    holding = np.eye(sets, dtype=np.float32)[chosen].transpose(0, 2, 1)
    clashes, load = holding @ clashing, holding @ halves  # by set: for each meeting; in each round
    barred_until = np.zeros(clashes.shape, dtype=np.int32)
    noise = random.random((64 + chains, sets, size), dtype=np.float32) / 2  # breaks ties
    for step in range(1, steps + 1):
        pause()
        price, fault = clashes, clashes[chain[:, None], chosen, every]
        if problem.on_a_set > 1:
            to_join, to_leave = _crowding(load, halves, chosen, problem)
            price, fault = price + to_join, fault + to_leave
        if not (faulty := (fault > 0).sum(axis=1)).all():
            return chosen[faulty.argmin()].tolist()  # type: ignore[no-any-return]
        change = price - np.where(fault > 0, fault, -BARRED)[:, None, :]
        change += (barred_until > step) * BARRED + noise[random.integers(64) :][:chains]
        change[chain[:, None], chosen, every] = 3 * BARRED
        new, moved = np.divmod(change.reshape(chains, -1).argmin(axis=1), size)
        old, chosen[chain, moved] = chosen[chain, moved], new
        for totals, each in (clashes, clashing[moved]), (load, halves[moved]):
            totals[chain, old] -= each
            totals[chain, new] += each
        barred_until[chain, old, moved] = (
            step
            + random.integers(TUNING.colouring_tenure, size=chains)
            + faulty * TUNING.colouring_tenure_per_fault
        )
    return None


def _crowding(
    load: Weights, halves: Weights, chosen: NDArray[np.int64], problem: Problem
) -> tuple[Weights, Weights]:
    """How many rounds each meeting would crowd on each set, and how many it now does."""
    copies, plays = problem.copies, halves > 0
    most = copies * np.array(problem.evening.lengths, dtype=np.float32)
    spare = problem.shares - np.maximum(load - copies, 0).sum(axis=1, keepdims=True)
    own = load[np.arange(len(load))[:, None], chosen]
    sharing = plays & (own > copies)
    none_spare = (plays & (spare + sharing <= 0)).astype(np.float32).transpose(0, 2, 1)
    to_join = (load >= copies).astype(np.float32) @ none_spare + (load >= most) @ halves.T
    crowding = (sharing & (spare < 0)) | (plays & (own > most))
    return to_join, crowding.sum(axis=2, dtype=np.float32)


def _clashes(meetings: Sequence[Meeting], problem: Problem, halves: Weights) -> Weights:
    """Stricter than need be for a set that is shared: any table that has it may hand it on."""
    entrants = np.zeros((len(meetings), problem.entrants), dtype=np.float32)
    for index, (who, _) in enumerate(meetings):
        entrants[index, list(who)] = 1
    clash = entrants @ entrants.T > 0
    if problem.on_a_set == 1:
        clash |= halves @ halves.T > 0
    if problem.limits.fresh_boards:
        stanza = np.searchsorted(problem.evening.breaks, halves.argmax(axis=1), side="right")
        clash |= stanza[:, None] != stanza
    np.fill_diagonal(clash, False)
    if room := problem.room:
        reach = {0: problem.limits.share_within, 1: problem.limits.max_carry}
        at = [(r, room.points[t], i) for i, (_, visits) in enumerate(meetings) for r, t in visits]
        for (one, here, i), (other, there, j) in combinations(at, 2):
            if (far := reach.get(abs(one - other))) is not None and not within(here, there, far):
                clash[i, j] = clash[j, i] = True
    return clash.astype(np.float32)
