"""Time seeding, and show what it does to the spread: python benchmarks/seeding.py

Strengths fall evenly from 70 to 32. The time is for giving out one movement's numbers.
"""

import time
from dataclasses import replace
from typing import Any

import movesmith
from movesmith.models.results import Answer
from movesmith.solver.design.give_numbers import with_numbers_given

REQUESTS: list[dict[str, Any]] = [
    {"pairs": 18},
    {"pairs": 26, "rounds": 9},
    {"pairs": 26, "rounds": 9, "winners": 1},
    {"pairs": 40, "copies": 2},
    {"teams": 16, "rounds": 8},
    {"pairs": 120, "copies": 5},
    {"pairs": 120, "sections": 4, "copies": 4},
]


def measure(options: dict[str, Any]) -> str:
    """Return a line on one request."""
    size = options.get("pairs") or options["teams"]
    rows = [movesmith.Listed(name=str(n), strength=70 - 38 * n / (size - 1)) for n in range(size)]
    request = movesmith.Request(**options)
    plain = movesmith.design(request).movement
    answer = Answer(request=replace(request, entrants=rows), status="found", movement=plain)
    start = time.perf_counter()
    answer = with_numbers_given(answer, seed=0)
    seconds = time.perf_counter() - start
    assert answer.movement
    before, after = answer.unseeded, movesmith.verify(answer.movement).seeding
    assert before
    assert after
    return f"{options}: spread {before.spread:.2f} to {after.spread:.2f}, in {seconds:.2f} s"


if __name__ == "__main__":
    for each in REQUESTS:
        print(measure(each), flush=True)
