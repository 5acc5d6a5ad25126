"""Time the draws of a Swiss, from random results: python benchmarks/swiss_draws.py"""

import time
from random import Random
from statistics import median

import movesmith

EVENTS = (200, "bye", 10), (199, "bye", 10), (199, "triangle", 10), (16, "bye", 15), (13, "bye", 13)


def time_draws(teams: int, odd_team: str, rounds: int) -> list[float]:
    """Return the seconds for each draw after the first, checking included."""
    random = Random(0)
    totals = dict.fromkeys(range(1, teams + 1), 0.0)
    taken = []
    event = movesmith.swiss(teams=teams, odd_team=odd_team)
    while event.rounds < rounds:
        totals = {team: total + round(random.uniform(0, 20), 2) for team, total in totals.items()}
        start = time.perf_counter()
        event = movesmith.swiss(event, scores=totals)
        taken.append(time.perf_counter() - start)
    return taken


if __name__ == "__main__":
    for teams, odd_team, rounds in EVENTS:
        taken = time_draws(teams, odd_team, rounds)
        odd = f", with a {odd_team}" if teams % 2 else ""
        print(
            f"{teams} teams{odd}, {rounds} rounds: {median(taken):.2f} s, at most {max(taken):.2f}"
        )
