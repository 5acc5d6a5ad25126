"""Find the catalogue's patterns for individuals: `python tools/individuals.py [KIND [SIZE ...]]`.

It needs numba. Effort is counted in steps and every run is seeded, so that the same command finds
the same patterns again.
"""

import csv
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import numpy
from compiled import numba

from movesmith.catalogue.patterns import CyclicPattern, rests_running, rounds_of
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

FILE = Path(__file__).parents[1] / "catalogue" / "data" / "individuals.json"

RECORDS = (FILE.parents[2] / "benchmarks" / "individual_records.csv").read_text(encoding="utf-8")
PUBLISHED = [(int(n), int(r), int(s)) for n, r, s, _ in csv.reader(RECORDS.splitlines()[1:])]
EVEN_RESTS = 1.1  # what it is worth, in Qf, that everybody takes a turn to sit out
TRIAL, RUN, RUNS, FORMS_KEPT = 40_000, 400_000, 6, 2  # steps; and runs of the forms that do best

Size = tuple[int, int, int]


def compile_the_annealer() -> None:
    for name in ("count", "compete", "count_player", "count_table", "count_all", "step", "anneal"):
        setattr(annealing, name, numba.njit(getattr(annealing, name), nogil=True, _nrt=False))


def forms(players: int, rounds: int) -> list[PatternForm]:
    return [
        PatternForm(orbits, turns, rounds // turns, rounds)
        for turns in range(rounds, 0, -1)
        if rounds % turns == 0
        for orbits in player_orbits(players, turns)
    ]


def fairness(pattern: CyclicPattern) -> float:
    tables = [table for each in rounds_of(pattern) for table in each]
    plays = Counter(player for table in tables for player in table[:4]).values()
    return balance_of_players(tables).qf * (EVEN_RESTS if max(plays) - min(plays) < 2 else 1)


def evenness(pattern: CyclicPattern) -> float:
    """Rests apart; one base round, for the table cards to call; even opponents; then balance."""
    tables = [table for each in rounds_of(pattern) for table in each]
    met = Counter(frozenset((a, b)) for table in tables for a in table[:2] for b in table[2:4])
    simple = 2 * (len(pattern.base) == 1) - rests_running(rounds_of(pattern), sum(pattern.orbits))
    return simple - max(met.values()) + balance_of_players(tables).qf / 200


def best(
    size: Size,
    tried: list[PatternForm],
    aim: PatternGoal,
    merit: Callable[[CyclicPattern], float],
    effort: float,
) -> CyclicPattern | None:
    """A trial of every form, and then longer runs of the most promising."""
    random = numpy.random.default_rng(size)
    found: list[tuple[float, PatternForm, CyclicPattern]] = []

    def run(form: PatternForm, steps: float, turn: int) -> None:
        care = (1, 0.25, 3)[turn % 3]
        cooling = Cooling(int(steps), care=(0.1 * care, 1.5 * care))
        if pattern := anneal_pattern(form, aim, cooling, random, convert=numpy.asarray):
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


def fair(size: Size, effort: float) -> CyclicPattern | None:
    players, rounds, shares = size
    aim = PatternGoal(shares=shares, even_rests=False, spread=False)
    return best(size, forms(players, rounds)[:8], aim, fairness, effort)


def plain(size: Size, effort: float) -> CyclicPattern | None:
    players, rounds, shares = size
    tried = list(filter(rests_can_be_even, forms(players, rounds)))[:4]
    aim = PatternGoal(
        shares=shares, balance=players != 7, spread=players != 7
    )  # evenest: rests running
    return best(size, tried, aim, evenness, effort / 8)


def whist(size: Size, effort: float) -> CyclicPattern | None:
    """On a set for each round if it can be; or else on one for each table and round."""
    players, rounds, _ = size
    tried = forms(players, rounds)[:2]
    apart = [each._replace(sets=rounds * (players // 4)) for each in tried]
    for shares, some in (0, tried), (1, tried), (0, apart):
        aim = PatternGoal(shares=shares, most_opposed=2, balance=False, spread=False)
        if pattern := best(size, some, aim, fairness, effort):
            return pattern
    return None


def shift(size: Size, effort: float) -> CyclicPattern | None:
    players, rounds, most_opposed = size
    form = PatternForm((players // 4,) * 4, players // 4, rounds, players // 4, across=True)
    return best(
        size, [form], PatternGoal(most_opposed=most_opposed, balance=False), evenness, effort / 4
    )


def plain_sizes() -> Iterator[Size]:
    for players in range(4, 52):
        lap = players - (players % 4 == 0)
        for rounds in sorted({lap if players < 15 else 8, 8, 9, 12, 13}):
            if players // 4 <= rounds <= lap and (rounds in (8, 12, lap) or players < 32):
                yield players, rounds, int(players // 4 == 2 and players < 11)
    yield from ((players, 12, players // 4 - 12) for players in range(52, 61))  # for a small box


# Players, rounds, and how often two may be opponents. Of two for one size, the first found is kept.
SHIFTS = (
    (32, 6, 1), (32, 7, 2), (36, 6, 1), (36, 8, 2), (40, 8, 1), (40, 8, 2), (40, 9, 2), (48, 8, 1),
    (48, 9, 2), (56, 12, 2), (60, 12, 2), (60, 13, 2),
)  # fmt: skip
WHISTS = [(n, n - 1 + n % 2, 0) for n in (*range(4, 26), 29) if n % 4 < 2]
KINDS = {
    "fair": (fair, PUBLISHED),
    "plain": (plain, list(plain_sizes())),
    "whist": (whist, WHISTS),
    "shift": (shift, list(SHIFTS)),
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
            qf = pattern and balance_of_players(t for each in rounds_of(pattern) for t in each).qf
            print(kind, players, rounds, f"{qf:.2f}" if qf else "none", pattern and pattern[:2])
        keys = sorted(stored, key=lambda each: [*map(int, each.split("x"))])
        rows = ",\n".join(f'"{key}": {json.dumps(stored[key], sort_keys=True)}' for key in keys)
        FILE.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:2] or list(KINDS), sys.argv[2:])
