"""Search for teams movements with no sharing on the fewest sets: python tools/atlas.py

An even number of rounds needs no search: an American Whist meets the bound of a set for each team.
Only fewer sets than are stored are tried, so a rerun with more --seconds can only improve the
atlas. It ends by printing the manual's table.
"""

import argparse
import time
from dataclasses import replace

from stored_data import load, save

from movesmith.catalogue.stored import encode_round
from movesmith.models.plan import with_sets_in_order
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.bounds.counting import fewest_boards
from movesmith.solver.cpsat.runner import Runner
from movesmith.solver.cpsat.search.stages import Search
from movesmith.solver.problem import Problem

TEAMS, ROUNDS = range(4, 25, 2), range(3, 16, 2)
MOST_SPARE = 8  # sets above the bound


def problem_for(teams: int, rounds: int) -> Problem:
    """Return the problem with the smallest box that counting allows. A set is two boards."""
    problem = Problem(teams, RoundLengths((2,) * rounds), box=4 * teams, shares=0)
    return replace(problem, box=fewest_boards(problem))


def sets_in(stored: list[str]) -> int:
    """Count the sets in stored rounds, where the third letter of each word is a set."""
    return len({word[2] for text in stored for word in text.split()})


def improve(teams: int, rounds: int, options: argparse.Namespace) -> None:
    """Try each number of sets from the bound upwards, and store the first movement found."""
    size = f"{teams}x{rounds}"
    least = problem_for(teams, rounds)
    stored = load("atlas.json").get(size)
    too_many = sets_in(stored) if stored else least.sets + MOST_SPARE + 1
    for sets in range(least.sets, too_many):
        search = Search(Runner(time.monotonic() + options.seconds, options.workers), options.seed)
        search.find_simple([replace(least, box=2 * sets)], calls_first=True)
        if search.found:
            plan = with_sets_in_order(search.found[0].plan)
            save(
                "atlas.json",
                load("atlas.json") | {size: [encode_round(each) for each in plan.rounds]},
            )
            print(size, sets, flush=True)
            return


def table_cell(teams: int, rounds: int) -> str:
    """Return the manual's entry for a size: the best found, and the bound if that is lower."""
    if rounds >= teams:
        return ""
    stored = load("atlas.json").get(f"{teams}x{rounds}")
    bound = problem_for(teams, rounds).sets
    best = sets_in(stored) if stored else "none"
    return f"**{best}**" if best == bound else f"{best} ({bound})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", help="only these, such as 14x13")
    parser.add_argument("--seconds", type=float, default=5, help="for each number of sets")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    for size in options.sizes or [f"{n}x{r}" for n in TEAMS for r in ROUNDS if r < n]:
        teams, rounds = map(int, size.split("x"))
        improve(teams, rounds, options)
    print("| Teams", *(f"{rounds} rounds" for rounds in ROUNDS), sep=" | ", end=" |\n")
    print("|---:" * (len(ROUNDS) + 1) + "|")
    for teams in TEAMS:
        print(
            f"| {teams}", *(table_cell(teams, rounds) for rounds in ROUNDS), sep=" | ", end=" |\n"
        )


if __name__ == "__main__":
    main()
