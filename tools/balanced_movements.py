"""Improve the stored well-balanced pairs movements: python tools/balanced_movements.py

For each size in benchmarks/balance.csv, patterns are annealed and the best are seated: for three
copies, and for one box with one share. Only improvements are kept, so a rerun with another --seed
can do no harm. It needs the `tools` extra.
"""

import argparse
import csv
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from math import inf
from random import Random

from balance_groups import Action, random_action
from balance_patterns import Pattern, anneal_pattern
from balance_seating import seat_pattern
from numpy.random import default_rng
from stored_data import ROOT, load, save

from movesmith.catalogue.stored import balanced_plans, encode_round
from movesmith.models.balance import quality_factor
from movesmith.models.plan import Plan, most_shares, with_sets_in_order
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.solver.cpsat.runner import OutOfTimeError, Runner
from movesmith.solver.cpsat.search.balance import BalanceSearch
from movesmith.solver.local_search.arrow_switches import with_best_switches
from movesmith.solver.problem import Problem

Supply = tuple[int, int]  # copies, most shares

SUPPLIES = {"one box": (1, 1), "three copies": (3, 0)}
THRIFTIER = (1, 0), (1, 1), (2, 0)  # supplies to try too, once a pattern has been seated
STAGES = (160, 300), (24, 3000), (6, 15_000)  # how many symmetries run, and for how many sweeps
PLAIN_SWEEPS, RESTARTS = 10_000, 3
SWITCH_STEPS = 1000
RANKS = 0, *(2**n for n in range(12))  # of the patterns to try, since the best may not be seated


def generation_of_patterns(
    pairs: int, rounds: int, known: list[Plan], random: Random
) -> Iterator[Pattern]:
    """Yield a generation: symmetries race in stages, and then the best is annealed with none."""
    actions = [random_action(pairs, rounds, random) for _ in range(STAGES[0][0])]
    starts: list[Pattern | None] = [Pattern.of(plan) for plan in known]
    for places, sweeps in STAGES:
        results = {anneal_pattern(action, sweeps, random): action for action in actions[:places]}
        ranked = sorted(filter(None, results))
        actions = [results[each] for each in ranked]
        starts += ranked[:1]
        yield from ranked
    plain = Action.identity(pairs, rounds)
    for start in *starts, *[None] * RESTARTS:
        if pattern := anneal_pattern(plain, PLAIN_SWEEPS, random, start):
            yield pattern


def seat_best_pattern(
    found: list[Pattern], supply: Supply, steps: int, random: Random
) -> Iterator[Plan]:
    """Yield a plan for the best pattern that can be seated, and one for a smaller supply if any."""
    for pattern in (found[rank] for rank in RANKS if rank < len(found)):
        if plan := seat_pattern(pattern, *supply, steps, random):
            yield plan
            tries = (
                seat_pattern(pattern, *each, steps, random) for each in THRIFTIER if each < supply
            )
            yield from islice(filter(None, tries), 1)
            return


def search_with_cp_sat(
    problem: Problem, starters: list[Plan], seconds: float, seed: int
) -> list[Plan]:
    """Run the search of `design`. It chooses the rounds too, so it helps where seating fails."""
    breeder = BalanceSearch(problem, starters, seed)
    runner = Runner(time.monotonic() + seconds, workers=1)
    with suppress(OutOfTimeError):
        while not breeder.is_perfect:
            breeder.run_generation(runner)
    return [with_sets_in_order(plan) for plan in breeder.elite[:1]]


def within_supply(plans: list[Plan], copies: int, shares: int) -> list[Plan]:
    return [plan for plan in plans if most_shares(plan, copies) <= shares]


def least_squares(plans: list[Plan], supply: Supply) -> float:
    """Return the record for a supply, as a pattern's sum of squares."""
    return min((Pattern.of(plan).squares for plan in within_supply(plans, *supply)), default=inf)


def qf_with_one_fewer(plan: Plan) -> float:
    """Return the Qf that `design` would get without the pair least missed, switching again."""
    short = (plan._replace(phantom=pair) for pair in range(2 * len(plan.rounds[0])))
    best = [max(short, key=quality_factor)]
    return quality_factor(with_best_switches(best, SWITCH_STEPS, default_rng(0), lambda: True)[0])


def merit(plan: Plan) -> tuple[float, ...]:
    """Rank by balance; then by no sharing, on as few copies as can be; then by pairs who stay."""
    shares = (-most_shares(plan, copies) for copies in (3, 2, 1))
    return quality_factor(plan), *shares, len(plan.staying())


def worth_keeping(plans: list[Plan]) -> dict[str, Plan]:
    """Return the best plan for each supply, and any other that some request would prefer."""
    choices = {name: within_supply(plans, *supply) for name, supply in SUPPLIES.items()}
    kept = {name: max(each, key=merit) for name, each in choices.items() if each}
    wishes: dict[str, Callable[[Plan], float]] = {
        "no sharing": lambda plan: 0 if most_shares(plan, 1) else quality_factor(plan),
        "most stationary": lambda plan: len(plan.staying()),
        "one pair fewer": qf_with_one_fewer,
    }
    for name, wish in wishes.items():
        best = max(sorted(plans, key=merit, reverse=True), key=wish)
        if wish(best) > max(map(wish, kept.values())):
            kept[name] = best
    return kept


def improve(pairs: int, rounds: int, options: argparse.Namespace) -> dict[str, Plan]:
    """Search one size, and return what is worth keeping of the stored plans and the new."""
    random = Random(f"{pairs}x{rounds} {options.seed}")
    known = balanced_plans(pairs, rounds)
    generations = (
        generation_of_patterns(pairs, rounds, known, random) for _ in range(options.generations)
    )
    found = sorted({pattern for generation in generations for pattern in generation})
    for supply in SUPPLIES.values():
        to_match = least_squares(known, supply)  # a mere equal may still need fewer shares
        rivals = [pattern for pattern in found if pattern.squares <= to_match]
        known += seat_best_pattern(rivals, supply, options.steps, random)
        if options.breed and found and found[0].squares < least_squares(known, supply):
            problem = Problem(pairs, RoundLengths((2,) * rounds), 2 * rounds, *supply, PAIRS)
            for starters in [], within_supply(known, *supply):
                known += search_with_cp_sat(problem, starters, options.breed, options.seed)
    return worth_keeping(known)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", help="only these, such as 12x8")
    parser.add_argument("--generations", type=int, default=4, help="of annealing, for each size")
    parser.add_argument("--steps", type=int, default=100_000, help="for each try at seating")
    parser.add_argument("--breed", type=float, default=0, help="seconds for each CP-SAT search")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    table = (ROOT / "benchmarks" / "balance.csv").read_text(encoding="utf-8")
    listed = [f"{row['pairs']}x{row['rounds']}" for row in csv.DictReader(table.splitlines())]
    for size in options.sizes or listed:
        pairs, rounds = map(int, size.split("x"))
        best = improve(pairs, rounds, options)
        print(
            size, *(f"{name} {quality_factor(plan):.2f}" for name, plan in best.items()), flush=True
        )
        spelt = {name: [encode_round(each) for each in plan.rounds] for name, plan in best.items()}
        save("balanced.json", load("balanced.json") | {size: spelt})


if __name__ == "__main__":
    main()
