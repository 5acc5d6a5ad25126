"""Boards for meetings that are settled already, by tabu search. It is a graph colouring.

Each meeting takes a set. Two clash if they may not have the same one, and a round is crowded if it
has more shares than are allowed. Several searches run at once, one to a row.
"""

from __future__ import annotations  # so that numpy.random is loaded only when it is used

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

BARRED = np.float32(1000)  # added to the cost of a change that is tabu, or of no use
TIE_BREAKS = 64  # different ones, among which each step chooses


def colour_meetings(
    meetings: Sequence[Meeting],
    problem: Problem,
    steps: int,
    random: np.random.Generator,
    check_stop: Callable[[], None],
) -> list[int] | None:
    """Return a set for each meeting, if that is found. Each set is as long as the longest round."""
    count = len(meetings)
    sets = min(problem.box // max(problem.evening.lengths), count)
    halves = np.zeros((count, problem.rounds), dtype=np.float32)  # of each meeting, in each round
    for index, (_, visits) in enumerate(meetings):
        np.add.at(halves[index], [in_round for in_round, _ in visits], 1)
    clashing = _clashing(meetings, problem, halves)
    if clashing.trace():
        return None  # the two halves of some match are too far apart

    searches = min(TUNING.colouring_cells // (sets * count) + 1, TUNING.colouring_most_searches)
    each_search, each_meeting = np.arange(searches), np.arange(count)
    chosen = random.integers(sets, size=(searches, count))
    holds = np.eye(sets, dtype=np.float32)[chosen].transpose(0, 2, 1)
    clashes = holds @ clashing  # by search, set and meeting
    tables = holds @ halves  # by search, set and round
    tabu_until = np.zeros(clashes.shape, dtype=np.int32)
    tie_breaks = random.random((TIE_BREAKS + searches, sets, count), dtype=np.float32) / 2
    for step in range(1, steps + 1):
        check_stop()
        faults_if_moved = clashes
        faults = clashes[each_search[:, None], chosen, each_meeting]
        if problem.on_a_set > 1:
            crowding_if_moved, crowding = _crowding(tables, halves, chosen, problem)
            faults_if_moved = faults_if_moved + crowding_if_moved
            faults = faults + crowding
        faulty_meetings = (faults > 0).sum(axis=1)
        if not faulty_meetings.all():
            solution: list[int] = chosen[faulty_meetings.argmin()].tolist()
            return solution

        # Each search moves one of its faulty meetings to the set that does most good.
        change = faults_if_moved - np.where(faults > 0, faults, -BARRED)[:, None, :]
        noise = tie_breaks[random.integers(TIE_BREAKS) :][:searches]
        change += np.where(tabu_until > step, BARRED + noise, noise)
        change[each_search[:, None], chosen, each_meeting] = 3 * BARRED
        new_set, moved = np.divmod(change.reshape(searches, -1).argmin(axis=1), count)
        old_set = chosen[each_search, moved]
        chosen[each_search, moved] = new_set
        for totals, share in (clashes, clashing[moved]), (tables, halves[moved]):
            totals[each_search, old_set] -= share
            totals[each_search, new_set] += share
        until = step + random.integers(TUNING.colouring_tenure, size=searches)
        longer = faulty_meetings * TUNING.colouring_tenure_per_fault
        tabu_until[each_search, old_set, moved] = until + longer
    return None


def _crowding(
    tables: Weights, halves: Weights, chosen: NDArray[np.int64], problem: Problem
) -> tuple[Weights, Weights]:
    """Return how many rounds each meeting would crowd on each set, and how many it crowds now."""
    copies = problem.copies
    plays = halves > 0
    most_tables = copies * np.array(problem.evening.lengths, dtype=np.float32)
    spare_shares = problem.shares - np.maximum(tables - copies, 0).sum(axis=1, keepdims=True)
    on_own_set = tables[np.arange(len(tables))[:, None], chosen]
    is_sharing = plays & (on_own_set > copies)
    # A meeting that shares now would free that share by moving.
    none_spare = (plays & (spare_shares + is_sharing <= 0)).astype(np.float32).transpose(0, 2, 1)
    would_share = (tables >= copies).astype(np.float32)
    if_moved = would_share @ none_spare + (tables >= most_tables) @ halves.T
    now = (is_sharing & (spare_shares < 0)) | (plays & (on_own_set > most_tables))
    return if_moved, now.sum(axis=2, dtype=np.float32)


def _clashing(meetings: Sequence[Meeting], problem: Problem, halves: Weights) -> Weights:
    """Return a matrix with 1 for each two meetings that may not have the same set.

    It is stricter than need be for a shared set, which any of its tables may hand on.
    """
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
        limit_by_rounds_apart = {0: problem.limits.share_within, 1: problem.limits.max_carry}
        seatings = [
            (index, in_round, room.points[table])
            for index, (_, visits) in enumerate(meetings)
            for in_round, table in visits
        ]
        for (one, one_round, here), (other, other_round, there) in combinations(seatings, 2):
            limit = limit_by_rounds_apart.get(abs(one_round - other_round))
            if limit is not None and not within(here, there, limit):
                clash[one, other] = clash[other, one] = True
    return clash.astype(np.float32)
