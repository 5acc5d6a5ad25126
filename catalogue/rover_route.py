"""Find a route for a rover, who takes a different seat in each round."""

from collections.abc import Mapping, Sequence, Set


def find_rover_route(
    rounds: Sequence[Mapping[int, Set[object]]], patience: int, gaps: int = 0
) -> list[int | None] | None:
    """Choose one visit in each round, so that no two have anything in common.

    A visit is known by a number, and holds what must not be repeated: its pairs and its set. Up to
    `gaps` rounds may have None instead. The search gives up after trying `patience` visits.
    """
    tries_left = patience

    def onward(index: int, used: Set[object], gaps: int) -> list[int | None] | None:
        nonlocal tries_left
        if index == len(rounds):
            return []
        visits: list[tuple[int | None, Set[object]]] = list(rounds[index].items())
        if gaps:
            visits.append((None, frozenset()))
        for visit, marks in visits:
            if tries_left > 0 and used.isdisjoint(marks):
                tries_left -= 1
                rest = onward(index + 1, used | marks, gaps - 1 if visit is None else gaps)
                if rest is not None:
                    return [visit, *rest]
        return None

    return onward(0, set(), gaps)
