"""Improve the stored well-balanced pairs movements: python tools/balanced_movements.py

For each size in benchmarks/balance.csv, patterns are annealed and the best are seated: for three
copies, and for one box with one share. Only improvements are kept, so a rerun with another --seed
can do no harm. It needs numba.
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
from balance_patterns import Pattern, annealed
from balance_seating import seated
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


def patterns(pairs: int, rounds: int, known: list[Plan], random: Random) -> Iterator[Pattern]:
    """One generation: symmetries race in stages, and then the best is annealed with none."""
    actions = [random_action(pairs, rounds, random) for _ in range(STAGES[0][0])]
    starts: list[Pattern | None] = [Pattern.of(plan) for plan in known]
    for places, sweeps in STAGES:
        results = {annealed(action, sweeps, random): action for action in actions[:places]}
        ranked = sorted(filter(None, results))
        actions = [results[each] for each in ranked]
        starts += ranked[:1]
        yield from ranked
    plain = Action.identity(pairs, rounds)
    for start in *starts, *[None] * RESTARTS:
        yield from filter(None, [annealed(plain, PLAIN_SWEEPS, random, start)])


def best_seated(found: list[Pattern], supply: Supply, steps: int, random: Random) -> Iterator[Plan]:
    """The best pattern that can be seated, and again with fewer boards or shares if it can."""
    for pattern in (found[rank] for rank in RANKS if rank < len(found)):
        if plan := seated(pattern, *supply, steps, random):
            yield plan
            tries = (seated(pattern, *each, steps, random) for each in THRIFTIER if each < supply)
            yield from islice(filter(None, tries), 1)
            return


def bred(problem: Problem, starters: list[Plan], seconds: float, seed: int) -> list[Plan]:
    """The designer's own search. It chooses the rounds too, so it helps where seating fails."""
    breeder = BalanceSearch(problem, starters, seed)
    runner = Runner(time.monotonic() + seconds, workers=1)
    with suppress(OutOfTimeError):
        while not breeder.is_perfect:
            breeder.run_generation(runner)
    return [with_sets_in_order(plan) for plan in breeder.elite[:1]]


def fitting(plans: list[Plan], copies: int, shares: int) -> list[Plan]:
    return [plan for plan in plans if most_shares(plan, copies) <= shares]


def record(plans: list[Plan], supply: Supply) -> float:
    return min((Pattern.of(plan).squares for plan in fitting(plans, *supply)), default=inf)


def with_one_fewer(plan: Plan) -> float:
    """As the designer would have it: without the pair least missed, and switched again."""
    short = (plan._replace(phantom=pair) for pair in range(2 * len(plan.rounds[0])))
    best = [max(short, key=quality_factor)]
    return quality_factor(with_best_switches(best, SWITCH_STEPS, default_rng(0), lambda: True)[0])


def merit(plan: Plan) -> tuple[float, ...]:
    """Balance; then no sharing, on as few copies as can be; then pairs who stay."""
    shares = (-most_shares(plan, copies) for copies in (3, 2, 1))
    return quality_factor(plan), *shares, len(plan.staying())


def worth_keeping(plans: list[Plan]) -> dict[str, Plan]:
    """The best for each supply; and, lest some request lose by that, any that it would prefer."""
    choices = {name: fitting(plans, *supply) for name, supply in SUPPLIES.items()}
    kept = {name: max(each, key=merit) for name, each in choices.items() if each}
    wishes: dict[str, Callable[[Plan], float]] = {
        "no sharing": lambda plan: 0 if most_shares(plan, 1) else quality_factor(plan),
        "most stationary": lambda plan: len(plan.staying()),
        "one pair fewer": with_one_fewer,
    }
    for name, wish in wishes.items():
        best = max(sorted(plans, key=merit, reverse=True), key=wish)
        if wish(best) > max(map(wish, kept.values())):
            kept[name] = best
    return kept


def improved(pairs: int, rounds: int, options: argparse.Namespace) -> dict[str, Plan]:
    random, known = Random(f"{pairs}x{rounds} {options.seed}"), balanced_plans(pairs, rounds)
    generations = (patterns(pairs, rounds, known, random) for _ in range(options.generations))
    found = sorted({pattern for generation in generations for pattern in generation})
    for supply in SUPPLIES.values():
        to_match = record(known, supply)  # a mere equal may still need fewer shares
        rivals = [pattern for pattern in found if pattern.squares <= to_match]
        known += best_seated(rivals, supply, options.steps, random)
        if options.breed and found and found[0].squares < record(known, supply):
            problem = Problem(pairs, RoundLengths((2,) * rounds), 2 * rounds, *supply, PAIRS)
            for starters in [], fitting(known, *supply):
                known += bred(problem, starters, options.breed, options.seed)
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
        best = improved(pairs, rounds, options)
        print(
            size, *(f"{name} {quality_factor(plan):.2f}" for name, plan in best.items()), flush=True
        )
        spelt = {name: [encode_round(each) for each in plan.rounds] for name, plan in best.items()}
        save("balanced.json", load("balanced.json") | {size: spelt})


if __name__ == "__main__":
    main()
