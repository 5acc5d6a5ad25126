"""Time the draws of a Swiss, from random results: python benchmarks/swiss_draws.py"""

import time
from collections import Counter
from random import Random
from statistics import median
from typing import Any

import movesmith
from movesmith.models.entry_list import Listed

# Two counties, one after the other, in which every tenth pair cannot move.
COUNTIES = [
    Listed(name=f"Pair {n}", strength=n % 37, side="AB"[n // 100], stationary=n % 10 == 0)
    for n in range(200)
]
EVENTS: dict[str, tuple[dict[str, Any], int]] = {
    "200 teams": ({"teams": 200}, 10),
    "199 teams, with a bye": ({"teams": 199}, 10),
    "199 teams, with a triangle": ({"teams": 199, "odd_team": "triangle"}, 10),
    "16 teams": ({"teams": 16}, 15),
    "13 teams, with a bye": ({"teams": 13}, 13),
    "200 pairs": ({"pairs": 200}, 10),
    "199 pairs": ({"pairs": 199}, 10),
    "200 pairs, with sides and stationary pairs": (
        {"pairs": 200, "entrants": COUNTIES},
        10,
    ),
    "16 pairs": ({"pairs": 16}, 15),
    "13 pairs": ({"pairs": 13}, 13),
}


def time_draws(options: dict[str, Any], rounds: int) -> tuple[list[float], int]:
    """Return the seconds for each draw after the first, checking included.

    With them comes the furthest that anybody's NS and EW were apart after any round.
    """
    random = Random(0)
    taken, widest = [], 0
    event = movesmith.swiss(**options)
    totals = {each.number: 0.0 for each in event.entrants}
    while event.rounds < rounds:
        totals = {who: total + round(random.uniform(0, 20), 2) for who, total in totals.items()}
        start = time.perf_counter()
        event = movesmith.swiss(event, scores=totals)
        taken.append(time.perf_counter() - start)
        leanings = Counter(each.ns for each in event.seatings)
        leanings.subtract(each.ew for each in event.seatings)
        widest = max(widest, *map(abs, leanings.values()))
    return taken, widest


if __name__ == "__main__":
    for title, (options, rounds) in EVENTS.items():
        taken, widest = time_draws(options, rounds)
        line = f"{title}, {rounds} rounds: {median(taken):.2f} s, at most {max(taken):.2f}"
        print(f"{line}; NS and EW within {widest}" if "pairs" in options else line)
