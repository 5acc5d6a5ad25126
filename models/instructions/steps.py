"""Find the steps round the tables that best describe a move, whether of people or of boards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache

from movesmith.models.instructions.play import table_after_steps
from movesmith.models.instructions.record import Step

FEWEST_FOLLOWING = 3  # who make a step that has exceptions; with fewer, each may as well be named
SMALLEST_RUN = 3  # tables, in a circuit that is only a part of the room
MOST_CIRCUITS = 2


def best_steps(onward: Mapping[int, int], last: int) -> tuple[Step, ...]:
    """Return the steps that leave fewest exceptions, or none if most stay or no step helps.

    `onward` says where those at each table go. The circuit of the whole room ends at table `last`,
    and is preferred to one of only some tables.
    """
    return _best_steps(tuple(sorted(onward.items())), last)


@lru_cache(maxsize=1024)  # the same move is made round after round
def _best_steps(moves: tuple[tuple[int, int], ...], last: int) -> tuple[Step, ...]:
    onward = dict(moves)
    best: tuple[Step, ...] = ()
    fewest = len([table for table, to in onward.items() if table != to])
    if not fewest:
        return best
    for steps in _possible_steps(onward, last):
        exceptions = len([t for t, to in onward.items() if table_after_steps(t, steps) != to])
        following = len(onward) - exceptions
        is_a_call = not exceptions or (following >= FEWEST_FOLLOWING and following > exceptions)
        if is_a_call and exceptions + len(steps) - 1 < fewest:
            best, fewest = steps, exceptions + len(steps) - 1
        if not fewest:
            break
    return best


def are_followed(steps: tuple[Step, ...], onward: Mapping[int, int]) -> bool:
    """Say whether the steps need no exception."""
    return all(table_after_steps(table, steps) == to for table, to in onward.items())


def _possible_steps(onward: Mapping[int, int], last: int) -> Iterator[tuple[Step, ...]]:
    yield (_commonest_step(onward, 1, last),)
    runs = _closed_runs(onward)
    first, end = runs[0][0], runs[-1][1]
    if (first, end) != (1, last) and end - first + 1 >= SMALLEST_RUN:
        yield (_commonest_step(onward, first, end),)
    if 1 < len(runs) <= MOST_CIRCUITS and all(b - a + 1 >= SMALLEST_RUN for a, b in runs):
        yield tuple(_commonest_step(onward, *run) for run in runs)


def _closed_runs(onward: Mapping[int, int]) -> list[tuple[int, int]]:
    """Return the first and last table of each run of tables that no move enters or leaves."""
    runs: list[tuple[int, int]] = []
    for low, high in sorted((min(move), max(move)) for move in onward.items()):
        if low == high:
            continue
        if runs and low <= runs[-1][1]:
            runs[-1] = runs[-1][0], max(high, runs[-1][1])
        else:
            runs.append((low, high))
    return runs


def _commonest_step(onward: Mapping[int, int], first: int, last: int) -> Step:
    """Return the step that most make round those tables, going the shorter way."""
    size = last - first + 1
    ups = Counter(
        (to - table) % size
        for table, to in onward.items()
        if first <= table <= last and first <= to <= last and to != table
    )
    up = ups.most_common(1)[0][0] if ups else 0
    return Step(up if 2 * up <= size else up - size, first, last)
