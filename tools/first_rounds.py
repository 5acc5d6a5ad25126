"""Find the first rounds of the Pattons and the Howells again: python tools/first_rounds.py"""

import sys

from stored_data import save

from movesmith.catalogue.stored import spelled
from movesmith.models.plan import Cell
from movesmith.models.shape import TEAMS
from movesmith.solver.howell import balanced_first_round, complete_first_round

MOST_HOWELL_PAIRS, MOST_HOWELL_ROUNDS = 30, 27
# Clubs already own cards for this one, so it is kept in place of whatever the search finds.
PUBLISHED_PATTON = {12: [(7, 3, 1), (12, 5, 2), (1, 11, 3), (9, 4, 4), (2, 10, 6), (8, 6, 7)]}


def patton(teams: int) -> list[Cell]:
    if teams in PUBLISHED_PATTON:
        return [Cell(ns - 1, ew - 1, on - 1) for ns, ew, on in PUBLISHED_PATTON[teams]]
    return complete_first_round(teams) or sys.exit(f"No first round was found for {teams} teams.")


if __name__ == "__main__":
    save(
        "patton.json",
        {f"{n}x{n - 1}": spelled(patton(n)) for n in range(8, TEAMS.turnouts.stop, 2)},
    )
    howells = {}
    for pairs in range(4, MOST_HOWELL_PAIRS + 1, 2):
        for rounds in range(pairs // 2 + 1, min(pairs - 1, MOST_HOWELL_ROUNDS) + 1):
            if (rounds <= 15 or rounds == pairs - 1) and (
                cells := balanced_first_round(pairs, rounds)
            ):
                howells[f"{pairs}x{rounds}"] = spelled(cells)
    save("howell.json", howells)
