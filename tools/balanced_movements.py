"""Improve the stored well-balanced pairs movements: python tools/balanced_movements.py

Each size in benchmarks/balance.csv is searched for three copies, and for one box with one share.
The search starts from the catalogue, so a rerun with another --seed can only improve it.
"""

import argparse
import csv
import time
from contextlib import suppress

from stored_data import ROOT, load, save

from movesmith.catalogue.families import families_of
from movesmith.catalogue.stored import balanced_plans, spelled
from movesmith.models.balance import quality
from movesmith.models.evening import Evening
from movesmith.models.movement import HIGHEST_NUMBER
from movesmith.models.plan import Plan, most_shares, set_sizes, with_sets_in_order
from movesmith.models.shape import PAIRS
from movesmith.solver.cpsat.fairness import Breeder
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.problem import Problem

SUPPLIES = {"one box": (1, 1), "three copies": (3, HIGHEST_NUMBER)}  # copies, most shares


def fairest(problem: Problem, starters: list[Plan], options: argparse.Namespace) -> Plan | None:
    breeder = Breeder(problem, starters, options.seed)
    runner = Runner(time.monotonic() + options.seconds, options.workers)
    with suppress(OutOfTimeError):
        while not breeder.perfect:
            breeder.generation(runner)
    return breeder.elite[0] if breeder.elite else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", help="only these, such as 12x8")
    parser.add_argument("--seconds", type=float, default=8)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    table = (ROOT / "benchmarks" / "balance.csv").read_text(encoding="utf-8")
    listed = [f"{row['pairs']}x{row['rounds']}" for row in csv.DictReader(table.splitlines())]
    for size in options.sizes or listed:
        pairs, rounds = map(int, size.split("x"))
        evening, best = Evening((2,) * rounds), {}
        named = (plan for family in families_of("pairs") for plan in family.plans(pairs, evening))
        known = balanced_plans(pairs, rounds)
        known += [plan for plan in named if len(set_sizes(plan, evening)) == rounds]
        for supply, (copies, shares) in SUPPLIES.items():
            problem = Problem(pairs, evening, 2 * rounds, copies, shares, PAIRS)
            fitting = [plan for plan in known if most_shares(plan, copies) <= problem.shares]
            if plan := fairest(problem, fitting, options):
                best[supply] = with_sets_in_order(plan)
                known.append(plan)
        print(size, *(f"{supply} {quality(plan):.2f}" for supply, plan in best.items()), flush=True)
        spelt = {supply: [spelled(each) for each in plan.rounds] for supply, plan in best.items()}
        save("balanced.json", load("balanced.json") | {size: spelt})


if __name__ == "__main__":
    main()
