"""Find the catalogue's patterns for individuals: `python tools/individuals.py [KIND [SIZE ...]]`.

It needs the `tools` extra. Effort is counted in steps and every run is seeded, so that the same
command finds the same patterns again.
"""

import csv
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import numpy
from compiled import numba
from stored_data import DATA, ROOT

from movesmith.catalogue.patterns import SET, CyclicPattern, rests_running, rounds_of
from movesmith.catalogue.stored import encode_pattern
from movesmith.models.balance import balance_of_players
from movesmith.solver.local_search import annealing
from movesmith.solver.local_search.player_patterns import (
    Cooling,
    PatternForm,
    PatternGoal,
    anneal_pattern,
    player_orbits,
    rests_can_be_even,
)

FILE = DATA / "individuals.json"
RECORDS = (ROOT / "benchmarks" / "individual_records.csv").read_text(encoding="utf-8")
PUBLISHED = [(int(n), int(r), int(s)) for n, r, s, _ in csv.reader(RECORDS.splitlines()[1:])]
EVEN_RESTS = 1.1  # what it is worth, in Qf, that everybody takes a turn to sit out
TRIAL, RUN = 40_000, 400_000  # steps
RUNS, FORMS_KEPT = 6, 2  # so many runs are shared among the forms that do best in their trials

Size = tuple[int, int, int]  # players, rounds, and shares; for a shift, the most times opposed


def compile_the_annealer() -> None:
    """Replace the functions of the annealer that `design` uses with compiled ones."""
    counting = "add_to_count", "add_competition", "count_player", "count_table", "count_all"
    for name in (*counting, "make_move", "anneal"):
        setattr(annealing, name, numba.njit(getattr(annealing, name), nogil=True, _nrt=False))


def forms(players: int, rounds: int) -> list[PatternForm]:
    """Return the symmetries that a pattern of this size can have, the largest first."""
    return [
        PatternForm(orbits, turns, rounds // turns, rounds)
        for turns in range(rounds, 0, -1)
        if rounds % turns == 0
        for orbits in player_orbits(players, turns)
    ]


def fairness(pattern: CyclicPattern) -> float:
    """Return the Qf, raised if everybody sits out equally often."""
    tables = [table for each in rounds_of(pattern) for table in each]
    plays = Counter(player for table in tables for player in table[:SET]).values()
    return balance_of_players(tables).qf * (EVEN_RESTS if max(plays) - min(plays) < 2 else 1)


def evenness(pattern: CyclicPattern) -> float:
    """Weigh rests apart, one base round (for the table cards to call), and even opponents.

    Balance only breaks ties.
    """
    tables = [table for each in rounds_of(pattern) for table in each]
    met = Counter(frozenset((a, b)) for table in tables for a in table[:2] for b in table[2:4])
    one_base_round = 2 if len(pattern.base) == 1 else 0
    long_rests = rests_running(rounds_of(pattern), sum(pattern.orbits))
    return one_base_round - long_rests - max(met.values()) + balance_of_players(tables).qf / 200


def best_pattern(
    size: Size,
    tried: list[PatternForm],
    goal: PatternGoal,
    merit: Callable[[CyclicPattern], float],
    effort: float,
) -> CyclicPattern | None:
    """Return the best pattern from a trial of every form, and longer runs of the best."""
    random = numpy.random.default_rng(size)
    found: list[tuple[float, PatternForm, CyclicPattern]] = []

    def run(form: PatternForm, steps: float, turn: int) -> None:
        care = (1, 0.25, 3)[turn % 3]
        cooling = Cooling(int(steps), unevenness_cost=(0.1 * care, 1.5 * care))
        if pattern := anneal_pattern(form, goal, cooling, random, convert=numpy.asarray):
            found.append((merit(pattern), form, pattern))

    def promising() -> list[PatternForm]:
        ranked = (form for _, form, _ in sorted(found, reverse=True))
        return list(dict.fromkeys([*ranked, *tried]))[:FORMS_KEPT]

    for form in tried:
        for turn in range(3):
            run(form, TRIAL * min(effort, 1), turn)
    for turn, form in enumerate(islice(cycle(promising()), round(RUNS * max(effort, 1)))):
        run(form, RUN * min(effort, 1), turn)
    return max(found)[2] if found else None


def find_fair(size: Size, effort: float) -> CyclicPattern | None:
    """Search for the best-balanced pattern."""
    players, rounds, shares = size
    goal = PatternGoal(shares=shares, even_rests=False, spread=False)
    return best_pattern(size, forms(players, rounds)[:8], goal, fairness, effort)


def find_plain(size: Size, effort: float) -> CyclicPattern | None:
    """Search for a pattern that is easy to run, with even rests and even opponents."""
    players, rounds, shares = size
    tried = list(filter(rests_can_be_even, forms(players, rounds)))[:4]
    may_be_evened = players != 7  # the evenest for 7 has players resting twice running
    goal = PatternGoal(shares=shares, balance=may_be_evened, spread=may_be_evened)
    return best_pattern(size, tried, goal, evenness, effort / 8)


def find_whist(size: Size, effort: float) -> CyclicPattern | None:
    """Search for a whist tournament on a set for each round, or else for each table and round."""
    players, rounds, _ = size
    tried = forms(players, rounds)[:2]
    apart = [each._replace(sets=rounds * (players // 4)) for each in tried]
    for shares, some in (0, tried), (1, tried), (0, apart):
        goal = PatternGoal(shares=shares, most_opposed=2, balance=False, spread=False)
        if pattern := best_pattern(size, some, goal, fairness, effort):
            return pattern
    return None


def find_shift(size: Size, effort: float) -> CyclicPattern | None:
    """Search for a shift, for a number of tables that has no formula."""
    players, rounds, most_opposed = size
    form = PatternForm((players // 4,) * 4, players // 4, rounds, players // 4, across=True)
    return best_pattern(
        size, [form], PatternGoal(most_opposed=most_opposed, balance=False), evenness, effort / 4
    )


def plain_sizes() -> Iterator[Size]:
    for players in range(4, 52):
        lap = players if players % 4 else players - 1
        for rounds in sorted({lap if players < 15 else 8, 8, 9, 12, 13}):
            if players // 4 <= rounds <= lap and (rounds in (8, 12, lap) or players < 32):
                yield players, rounds, 1 if 8 <= players <= 10 else 0
    yield from ((players, 12, players // 4 - 12) for players in range(52, 61))  # for a small box


# Players, rounds, and how often two may be opponents. Of two for one size, the first found is kept.
SHIFTS = (
    (32, 6, 1), (32, 7, 2), (36, 6, 1), (36, 8, 2), (40, 8, 1), (40, 8, 2), (40, 9, 2), (48, 8, 1),
    (48, 9, 2), (56, 12, 2), (60, 12, 2), (60, 13, 2),
)  # fmt: skip
WHISTS = [(n, n - 1 + n % 2, 0) for n in (*range(4, 26), 29) if n % 4 < 2]
KINDS = {
    "fair": (find_fair, PUBLISHED),
    "plain": (find_plain, list(plain_sizes())),
    "whist": (find_whist, WHISTS),
    "shift": (find_shift, list(SHIFTS)),
}
# Where the usual is too little.
EFFORT = dict.fromkeys([("fair", 22, 11), ("fair", 26, 13), ("fair", 28, 7), ("fair", 30, 15)], 8)


def main(kinds: list[str], only: list[str]) -> None:
    compile_the_annealer()
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    for kind in kinds:
        search, sizes = KINDS[kind]
        sizes = [each for each in sizes if not only or "{}x{}".format(*each) in only]
        efforts = [EFFORT.get((kind, *each[:2]), 1) for each in sizes]
        with ThreadPoolExecutor() as pool:
            results = list(zip(sizes, pool.map(search, sizes, efforts), strict=True))
        for (players, rounds, _), pattern in reversed(results):
            if pattern:
                stored.setdefault(f"{players}x{rounds}", {})[kind] = encode_pattern(pattern)
                qf = balance_of_players(t for each in rounds_of(pattern) for t in each).qf
                print(kind, players, rounds, f"{qf:.2f}", (pattern.orbits, pattern.turns))
            else:
                print(kind, players, rounds, "none")
        keys = sorted(stored, key=lambda each: [*map(int, each.split("x"))])
        rows = ",\n".join(f'"{key}": {json.dumps(stored[key], sort_keys=True)}' for key in keys)
        FILE.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:2] or list(KINDS), sys.argv[2:])
