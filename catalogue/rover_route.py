"""Find a route for a rover, who takes a different seat in each round."""

from collections.abc import Callable, Mapping, Sequence, Set

Step = tuple[int, int]  # the index of a round, and the number of a visit in it


def find_rover_route(
    rounds: Sequence[Mapping[int, Set[object]]],
    patience: int,
    gaps: int = 0,
    may_follow: Callable[[Step, Step], bool] = lambda last, following: True,
) -> list[int | None] | None:
    """Choose one visit in each round, so that no two have anything in common.

    A visit is known by a number, and holds what must not be repeated: its pairs and its set. Up to
    `gaps` rounds may have None instead. The search gives up after trying `patience` visits.
    `may_follow` says whether the rover can get from one visit to the next.
    """
    tries_left = patience

    def onward(
        index: int, used: Set[object], gaps: int, last: Step | None
    ) -> list[int | None] | None:
        nonlocal tries_left
        if index == len(rounds):
            return []
        visits: list[tuple[int | None, Set[object]]] = list(rounds[index].items())
        if gaps:
            visits.append((None, frozenset()))
        for visit, marks in visits:
            if tries_left > 0 and used.isdisjoint(marks):
                here = last if visit is None else (index, visit)
                if last and here and visit is not None and not may_follow(last, here):
                    continue
                tries_left -= 1
                rest = onward(index + 1, used | marks, gaps - 1 if visit is None else gaps, here)
                if rest is not None:
                    return [visit, *rest]
        return None

    return onward(0, set(), gaps, None)
