"""Re-planning, beside what a director would do from memory: python benchmarks/mishaps.py

The standard remedy is worked out here, from the schedule alone. Seconds are for the whole command.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import movesmith
from movesmith import Movement, Request, Seating

EVENTS: dict[str, dict[str, Any]] = {
    "Mitchell, 7 tables": {"pairs": 14},
    "Mitchell, 9 tables": {"pairs": 18},
    "Mitchell, 13 tables": {"pairs": 26},
    "Skip Mitchell, 10 tables": {"pairs": 20},
    "Skip Mitchell, 9 1/2 tables": {"pairs": 19},
    "Share Mitchell, 12 tables": {"pairs": 24},
    "Web, 14 tables": {"pairs": 28, "copies": 2},
    "Web, 18 tables, 9 rounds": {"pairs": 36, "copies": 2, "rounds": 9},
    "Howell, 5 tables": {"pairs": 10},
    "Howell, 6 1/2 tables": {"pairs": 13},
    "American Whist, 9 teams": {"teams": 9},
    "American Whist, 13 teams": {"teams": 13},
}


class Case(NamedTuple):
    mishap: str
    before: Movement
    flags: str
    sit_outs: int  # by the standard remedy
    tables: int | None  # whose rows it changes; None for all


def run(*arguments: object) -> tuple[float, bytes]:
    start = time.perf_counter()
    ran = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
    return time.perf_counter() - start, ran.stdout


def seated(movement: Movement, seating: Seating) -> set[tuple[str, int]]:
    lines = ("", "") if (movement.kind, movement.winners) == ("pairs", 1) else ("NS", "EW")
    return set(zip(lines, (seating.ns, seating.ew), strict=True))


def without_its_skip(movement: Movement) -> Movement:
    """EW go up one table after every round."""
    circuit = (len(movement.entrants) + 1) // 2
    seatings = (replace(s, ew=(s.table - s.round) % circuit + 1) for s in movement.seatings)
    return replace(movement, family=None, seatings=tuple(seatings))


def cases(movement: Movement, played: int) -> Iterator[Case]:
    pairs, rounds = movement.kind == "pairs", movement.rounds
    odd, left = len(movement.entrants) % 2 * pairs, rounds - played
    to_come = [each for each in movement.seatings if each.round > played]
    leaver = movement.entrants[1]
    theirs = [s for s in to_come if {(leaver.direction or "", leaver.number)} & seated(movement, s)]
    theirs = theirs if pairs else [s for s in to_come if leaver.number in (s.ns, s.ew)]
    units = len(movement.entrants) * (1 if pairs else 2) - (1 if pairs else 2)
    idle = units * left - 2 * (len(to_come) - len(theirs))
    key = f"{leaver.direction or ''}{leaver.number}"
    yield Case("goes home", movement, f"--leave {key}", idle, len({s.table for s in theirs}))
    length = len(to_come[0].boards)
    if length > 2:
        yield Case("shorter rounds", movement, f"--boards-per-round {length - 1}", odd * left, None)
    if left > 1:
        yield Case(
            "a round fewer",
            movement,
            f"--rounds {rounds - 1}",
            odd * (left - 1),
            0 if pairs else None,
        )
    shorter = replace(movement, seatings=tuple(s for s in movement.seatings if s.round < rounds))
    if pairs:
        yield Case("a round more", shorter, f"--rounds {rounds}", odd * left, None)
        yield Case("one late pair", movement, "--join 1", left * (1 - odd), None if odd else left)
    if pairs and not odd:
        yield Case("two late pairs", movement, "--join 2", 0, left + 1)
    wrong, *_ = movement.in_round(played)
    later = next((s for s in to_come if seated(movement, s) & seated(movement, wrong)), None)
    if pairs and later:
        clashes = [
            s
            for s in to_come
            if s.boards == later.boards and seated(movement, s) & seated(movement, wrong)
        ]
        flag = f"--played-boards {played}:{wrong.table}:{later.first_board}-{later.last_board}"
        yield Case("wrong boards", movement, flag, odd * left + 2 * len(clashes), None)
    has_skip = (
        pairs and movement.winners == 2 and without_its_skip(movement).seatings != movement.seatings
    )
    if has_skip and played <= movement.tables // 2 + 2:
        yield Case("skip not called", without_its_skip(movement), "", odd * left, None)


def main() -> None:
    importing = statistics.median(
        run("-c", "import ortools.sat.python.cp_model")[0] for _ in range(5)
    )
    totals: dict[str, list[tuple[float, ...]]] = defaultdict(list)
    print("Event | Mishap | After | Sit-outs | Standard | Tables | Standard | Cards | Seconds")
    with tempfile.TemporaryDirectory() as folder:
        for name, request in EVENTS.items():
            movement = movesmith.design(Request(**request)).movement
            assert movement
            for played in 1, movement.rounds // 2 + 1, movement.rounds - 2:
                for case in cases(movement, played):
                    movesmith.write(case.before, file := Path(folder, "before.json"))
                    flags = f"--played {played} {case.flags} --format json".split()
                    seconds, answer = run("-m", "movesmith", "replan", file, *flags)
                    new = movesmith.read_entries("", content=answer)[0].movement
                    assert new
                    sit_outs = movesmith.verify(new).facts.sit_outs
                    rows = {
                        s
                        for s in {*new.seatings} ^ {*case.before.seatings}
                        if played < s.round <= new.rounds
                    }
                    tables, cards = (
                        len({s.table for s in rows}),
                        len(json.loads(answer).get("new_cards", ())),
                    )
                    standard = new.tables if case.tables is None else case.tables
                    worse = (sit_outs, tables) > (case.sit_outs, standard)
                    figures = sit_outs, case.sit_outs, tables, standard, cards
                    print(
                        name,
                        case.mishap,
                        played,
                        *figures,
                        f"{seconds:.2f}" + " WORSE" * worse,
                        sep=" | ",
                    )
                    totals[case.mishap].append((1, worse, sit_outs, case.sit_outs, cards, seconds))
    print(f"\nImporting OR-Tools takes {importing:.2f} s.\n")
    print("| Mishap | Cases | Worse | Sit-outs | Standard | New cards | Median s | Slowest s |")
    print("|---" + "|---:" * 7 + "|")
    for mishap, results in totals.items():
        *counts, times = zip(*results, strict=True)
        spread = f"{statistics.median(times):.2f} | {max(times):.2f}"
        print(f"| {mishap}", *map(sum, counts), spread, sep=" | ", end=" |\n")


if __name__ == "__main__":
    main()
