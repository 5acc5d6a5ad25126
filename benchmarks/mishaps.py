"""Compare re-plans with what a director would do from memory: python benchmarks/mishaps.py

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
    """A Case is a mishap, with what the standard remedy costs."""

    mishap: str
    before: Movement
    flags: str
    sit_outs: int
    tables: int | None  # whose rows it changes; None for all


class Result(NamedTuple):
    """A Result is what `replan` made of a case, beside the standard remedy."""

    sit_outs: int
    standard_sit_outs: int
    tables: int
    standard_tables: int
    new_cards: int
    seconds: float

    @property
    def is_worse(self) -> bool:
        return (self.sit_outs, self.tables) > (self.standard_sit_outs, self.standard_tables)


def run(*arguments: object) -> tuple[float, bytes]:
    """Run Python, and return its seconds and its output."""
    start = time.perf_counter()
    ran = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True)
    return time.perf_counter() - start, ran.stdout


def pairs_at(movement: Movement, seating: Seating) -> set[tuple[str, int]]:
    """Return each pair's line, which is empty for one winner, and its number."""
    lines = ("", "") if (movement.kind, movement.winners) == ("pairs", 1) else ("NS", "EW")
    return set(zip(lines, (seating.ns, seating.ew), strict=True))


def without_its_skip(movement: Movement) -> Movement:
    """Return the movement as it is played if EW go up one table after every round."""
    circuit = (len(movement.entrants) + 1) // 2
    seatings = (replace(s, ew=(s.table - s.round) % circuit + 1) for s in movement.seatings)
    return replace(movement, family=None, seatings=tuple(seatings))


def cases(movement: Movement, played: int) -> Iterator[Case]:
    """Yield each mishap that can befall this movement after so many rounds."""
    is_pairs = movement.kind == "pairs"
    rounds = movement.rounds
    left = rounds - played
    resting = len(movement.entrants) % 2 if is_pairs else 0  # in each round
    yield somebody_goes_home(movement, played)
    length = len(movement.in_round(played + 1)[0].boards)
    if length > 2:
        flags = f"--boards-per-round {length - 1}"
        yield Case("shorter rounds", movement, flags, resting * left, None)
    if left > 1:
        flags = f"--rounds {rounds - 1}"
        yield Case("a round fewer", movement, flags, resting * (left - 1), 0 if is_pairs else None)
    if not is_pairs:
        return
    shorter = replace(movement, seatings=tuple(s for s in movement.seatings if s.round < rounds))
    yield Case("a round more", shorter, f"--rounds {rounds}", resting * left, None)
    if resting:
        yield Case("one late pair", movement, "--join 1", 0, None)
    else:
        yield Case("one late pair", movement, "--join 1", left, left)
        yield Case("two late pairs", movement, "--join 2", 0, left + 1)
    yield from wrong_boards(movement, played, resting * left)
    if movement.winners == 2 and played <= movement.tables // 2 + 2:
        unskipped = without_its_skip(movement)
        if unskipped.seatings != movement.seatings:
            yield Case("skip not called", unskipped, "", resting * left, None)


def somebody_goes_home(movement: Movement, played: int) -> Case:
    """The second entrant leaves, and the standard remedy is that their opponents sit out."""
    leaver = movement.entrants[1]
    line = leaver.direction or ""
    to_come = [each for each in movement.seatings if each.round > played]
    if movement.kind == "pairs":
        lost = [each for each in to_come if (line, leaver.number) in pairs_at(movement, each)]
        pairs_left = len(movement.entrants) - 1
    else:
        lost = [each for each in to_come if leaver.number in (each.ns, each.ew)]
        pairs_left = 2 * (len(movement.entrants) - 1)
    sit_outs = pairs_left * (movement.rounds - played) - 2 * (len(to_come) - len(lost))
    tables = len({each.table for each in lost})
    return Case("goes home", movement, f"--leave {line}{leaver.number}", sit_outs, tables)


def wrong_boards(movement: Movement, played: int, sit_outs: int) -> Iterator[Case]:
    """The first table played boards that it was due later. The standard remedy is to carry on."""
    wrong = movement.in_round(played)[0]
    theirs = [
        each
        for each in movement.seatings
        if each.round > played and pairs_at(movement, each) & pairs_at(movement, wrong)
    ]
    if theirs:
        due = theirs[0]
        spoilt = [each for each in theirs if each.boards == due.boards]
        flags = f"--played-boards {played}:{wrong.table}:{due.first_board}-{due.last_board}"
        yield Case("wrong boards", movement, flags, sit_outs + 2 * len(spoilt), None)


def replan(case: Case, played: int, file: Path) -> Result:
    """Put a case to the `replan` command, by way of `file`."""
    file.unlink(missing_ok=True)
    movesmith.write(case.before, file)
    flags = f"--played {played} {case.flags} --format json".split()
    seconds, answer = run("-m", "movesmith", "replan", file, *flags)
    new = movesmith.read_entries("", content=answer)[0].movement
    assert new
    changed = set(new.seatings) ^ set(case.before.seatings)
    return Result(
        sit_outs=movesmith.verify(new).facts.sit_outs,
        standard_sit_outs=case.sit_outs,
        tables=len({each.table for each in changed if played < each.round <= new.rounds}),
        standard_tables=new.tables if case.tables is None else case.tables,
        new_cards=len(json.loads(answer).get("new_cards", ())),
        seconds=seconds,
    )


def print_summary(by_mishap: dict[str, list[Result]]) -> None:
    print("| Mishap | Cases | Worse | Sit-outs | Standard | New cards | Median s | Slowest s |")
    print("|---" + "|---:" * 7 + "|")
    for mishap, results in by_mishap.items():
        seconds = [each.seconds for each in results]
        cells = [
            len(results),
            sum(each.is_worse for each in results),
            sum(each.sit_outs for each in results),
            sum(each.standard_sit_outs for each in results),
            sum(each.new_cards for each in results),
            f"{statistics.median(seconds):.2f}",
            f"{max(seconds):.2f}",
        ]
        print(f"| {mishap}", *cells, sep=" | ", end=" |\n")


def main() -> None:
    imports = [run("-c", "import ortools.sat.python.cp_model")[0] for _ in range(5)]
    by_mishap: dict[str, list[Result]] = defaultdict(list)
    print("Event | Mishap | After | Sit-outs | Standard | Tables | Standard | Cards | Seconds")
    with tempfile.TemporaryDirectory() as folder:
        for name, request in EVENTS.items():
            movement = movesmith.design(Request(**request)).movement
            assert movement
            for played in 1, movement.rounds // 2 + 1, movement.rounds - 2:
                for case in cases(movement, played):
                    result = replan(case, played, Path(folder, "before.json"))
                    by_mishap[case.mishap].append(result)
                    *counts, seconds = result
                    last = f"{seconds:.2f} WORSE" if result.is_worse else f"{seconds:.2f}"
                    print(name, case.mishap, played, *counts, last, sep=" | ")
    print(f"\nImporting OR-Tools takes {statistics.median(imports):.2f} s.\n")
    print_summary(by_mishap)


if __name__ == "__main__":
    main()
