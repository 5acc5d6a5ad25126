"""The nearest requests that do work: each changes one limit by as little as it takes."""

import math
import time
from collections.abc import Callable, Iterator
from itertools import combinations, islice, product

from movesmith._designing.conflict import blamable, in_words, with_limits
from movesmith._designing.problems import Brief
from movesmith.models.ladders import Bearings
from movesmith.models.limits import lengths_of
from movesmith.models.messages import joined, say
from movesmith.models.options import mentions
from movesmith.models.outcome import Outcome
from movesmith.models.request import (
    REQUEST_LIMITS,
    Request,
    shape_asked,
    turnout,
    with_usual_limits,
)
from movesmith.solver.bounds import counting_proof

MOST_NEAREST = 3
STEPS_TRIED = 3  # of those on a ladder that counting leaves open
TRY_SECONDS, LAST_MOMENT = 2.0, 0.3
MOST_DRASTIC = 20

Solve = Callable[[Request, float], Outcome]


def nearest(request: Request, blamed: list[str], solve: Solve, deadline: float) -> list[Outcome]:
    """`blamed` limits are loosened first, then the room, the supply of boards, and the rest."""
    limits = blamable(request)
    unasked = (name for name, limit in REQUEST_LIMITS.items() if limit.assumed)
    others = sorted([*limits, *unasked], key=lambda name: REQUEST_LIMITS[name].reluctance)
    ladders = [each for name in dict.fromkeys([*blamed, *others]) for each in _open(request, name)]

    def solved(step: Request) -> Outcome | None:
        # The last moment is kept for the catalogue, which answers with no time to search.
        if (left := deadline - time.monotonic()) < 0:
            return None
        outcome = solve(step, min(TRY_SECONDS, (left - LAST_MOMENT) / 2))
        return outcome if outcome.movement else None

    found: dict[int, Outcome] = {}
    for height, index in product(range(STEPS_TRIED), range(len(ladders))):
        if len(found) == MOST_NEAREST or (found and time.monotonic() >= deadline):
            break
        steps = [] if index in found else ladders[index][height : height + 1]
        if steps and (outcome := solved(steps[0])):
            found[index] = outcome
    if found:
        return [found[index] for index in sorted(found)]
    # No one change will do, so give up two limits, then more.
    subsets = (each for size in range(2, len(limits) + 1) for each in combinations(limits, size))
    fewer = (with_limits(request, dict.fromkeys(each)) for each in subsets)
    drastic = islice(filter(None, fewer), MOST_DRASTIC)
    return list(islice(filter(None, map(solved, drastic)), 1))


def change(request: Request, other: Request) -> str:
    """'With 8 rounds (--rounds 8).'"""
    old, new = mentions(request), mentions(other)
    parts = [
        say("ith {}", in_words(other, name)) if name in new else say("ithout {}", old[name])
        for name in dict.fromkeys(blamable(request) + blamable(other))
        if old.get(name) != new.get(name)
    ]
    return say("W{}.", joined(parts, " and w"))


def _open(request: Request, name: str) -> Iterator[list[Request]]:
    """On each of a limit's ladders, the first steps that counting leaves open."""

    def spans() -> list[float]:
        room = Brief(request).room(turnout(request) // shape_asked(request).per_table)
        apart = (math.dist(*two) for two in combinations(room.points if room else (), 2))
        return sorted({math.ceil(each * 10 - 1e-5) / 10 for each in apart})

    def is_open(other: Request) -> bool:
        return bool(other.sections) or not all(map(counting_proof, Brief(other).problems()))

    bearings = Bearings(turnout(request), max(lengths_of(request), default=2), spans)
    for ladder in REQUEST_LIMITS[name].relax(getattr(with_usual_limits(request), name), bearings):
        steps = filter(None, (with_limits(request, {name: value}) for value in ladder))
        yield list(islice(filter(is_open, steps), STEPS_TRIED))
