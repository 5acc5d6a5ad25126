"""The nearest requests that do work: each changes one limit by as little as it takes."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, product
from typing import Any

from movesmith._designing.conflict import DEFAULTS, NOT_LIMITS, in_words, without
from movesmith._designing.problems import Brief
from movesmith.models.errors import InputError
from movesmith.models.outcome import Outcome
from movesmith.models.request import (
    DISTANCES,
    Request,
    box_of,
    breaks_of,
    distances_of,
    flags,
    lengths_of,
    totals_of,
    turnout,
)
from movesmith.solver.bounds import counting_proof

MOST_NEAREST = 3
STEPS_TRIED = 3  # of those on a ladder that counting leaves open
TRY_SECONDS, LAST_MOMENT = 2.0, 0.3
MOST_DRASTIC = 20

Solve = Callable[[Request, float], Outcome]


def nearest(request: Request, blamed: list[str], solve: Solve, deadline: float) -> list[Outcome]:
    """`blamed` limits are loosened first, then the room, the supply of boards, and the rest."""
    given = [name for name in flags(request) if name not in NOT_LIMITS]
    names = dict.fromkeys(
        [*blamed, *distances_of(request), "max_shares", "max_boards", "copies", *given]
    )
    ladders = [
        list(islice(_open(request, each), STEPS_TRIED))
        for name in names
        for each in _ladders(request, name)
    ]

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
    subsets = (each for size in range(2, len(given) + 1) for each in combinations(given, size))
    drastic = islice(filter(None, (without(request, each) for each in subsets)), MOST_DRASTIC)
    return list(islice(filter(None, map(solved, drastic)), 1))


def change(request: Request, other: Request) -> str:
    """'With 8 rounds (--rounds 8).'"""
    old, new = flags(request), flags(other)
    names = [
        name for name in old | new if old.get(name) != new.get(name) and name not in NOT_LIMITS
    ]
    parts = [
        f"with {in_words(other, n).removeprefix('only ')}" if n in new else f"without {old[n]}"
        for n in names
    ]
    text = " and ".join(parts)
    return f"{text[:1].upper()}{text[1:]}."


def _open(request: Request, changes: list[dict[str, Any]]) -> Iterator[Request]:
    for each in changes:
        with suppress(InputError):
            other = replace(request, **each)
            if other.sections or not all(map(counting_proof, Brief(other).problems())):
                yield other


def _ladders(request: Request, name: str) -> list[list[dict[str, Any]]]:
    """Ways to loosen one limit, each from the smallest change to the largest."""
    value, length = getattr(request, name), max(lengths_of(request), default=2)
    values: list[list[Any]] = [[DEFAULTS[name]]]
    if name == "max_boards":
        box = box_of(request)
        values = [list(range(box - box % length + length, 3 * box + 36, length))]
    elif name == "copies":
        values = [[(value or 1) + more for more in (1, 2, 3)]]
    elif name not in flags(request):
        return []
    elif name == "max_shares":
        values = [list(range(value + 1, turnout(request)))]
    elif name in ("rounds", "stationary") or (
        name == "boards_per_round" and len(lengths_of(request)) == 1
    ):
        start = length if name == "boards_per_round" else value
        values = [
            list(range(start - 1, 0 if name == "stationary" else 1, -1)),
            [] if name == "stationary" else [start + 1, start + 2],
        ]
    elif name == "break_after" and len(breaks_of(request)) == 1:
        after = breaks_of(request)[0]
        values = [[after + 1, after - 1, ()]]
    elif name == "boards" and (totals := totals_of(request)):
        values = [[(max(totals[0] - more, 1), totals[-1] + more) for more in (1, 2, 4, 8, 16, 32)]]
    elif name in DISTANCES:
        values = [[*_longer_distances(request, value)[: STEPS_TRIED - 1], None]]
    elif name == "finish":
        return [[{"start": None, "finish": None, "minutes_per_board": None}]]
    return [[{name: each} for each in ladder] for ladder in values]


def _longer_distances(request: Request, limit: float) -> list[float]:
    room = Brief(request).room(request.teams or turnout(request) // 2)
    spans = (math.dist(*two) for two in combinations(room.points if room else (), 2))
    return sorted(each for each in {math.ceil(s * 10 - 1e-5) / 10 for s in spans} if each > limit)
