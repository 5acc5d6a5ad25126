"""Compare re-plans with what a director would do from memory: python benchmarks/mishaps.py

The standard remedy is worked out here, from the schedule alone. Seconds are for the whole command.

With `--random N`, N seeded mishaps are put to every kind of event, and each plan is checked.
Add `--show K` to print every Kth answer, for reading.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import movesmith
from movesmith import InputError, Limits, Movement, Request, Revision, Seating
from movesmith._text.revision import revision_text
from movesmith.models.movement import entrant_key, units_at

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
EVERY_KIND: list[dict[str, Any]] = [
    {"pairs": 14},
    {"pairs": 15},
    {"pairs": 16},
    {"pairs": 19},
    {"pairs": 20},
    {"pairs": 9},
    {"pairs": 12},
    {"pairs": 14, "winners": 1},
    {"pairs": 20, "winners": 1},
    {"pairs": 28, "copies": 2},
    {"pairs": 28, "sections": 2, "copies": 2},
    {"pairs": 8, "barometer": True},
    {"pairs": 4, "meetings": 2},
    {"pairs": 6, "sessions": 2},
    {"teams": 7},
    {"teams": 8},
    {"teams": 10},
    {"teams": 5, "sessions": 2},
    {"teams": 6, "head_to_head": True},
    {"teams": 5, "head_to_head": True, "odd_team": "bye"},
    {"teams": 7, "rounds": 3, "head_to_head": True, "odd_team": "triangle"},
    {"teams": 3, "team_size": 8},
    {"teams": 5, "pivot": True},
    {"players": 8},
    {"players": 13},
]
MISHAPS = "leave", "join", "played_boards", "sat", "missed_call", "now", "shorter", "rounds"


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


def random_mishap(kind: str, movement: Movement, chance: random.Random) -> dict[str, Any]:
    """Return the arguments of `replan` for a mishap of that kind, which it may refuse."""
    played = chance.randint(0 if kind in ("leave", "join") else 1, movement.rounds - 1)
    mishap: dict[str, Any] = {"played": played}
    if kind == "leave":
        return mishap | {"leave": [entrant_key(movement, chance.choice(movement.entrants))]}
    if kind == "join":
        return mishap | {"join": chance.randint(1, 2)}
    if kind == "missed_call":
        return mishap | {"missed_call": played, "played": played + chance.randint(0, 1)}
    if kind == "now":
        minute = 19 * 60 + played * chance.randint(12, 26)
        limits = Limits(start="19:00", finish="23:00")
        return mishap | {"now": f"{minute // 60 % 24}:{minute % 60:02}", "limits": limits}
    if kind == "shorter":
        return mishap | {"limits": Limits(boards_per_round=chance.randint(1, 2))}
    if kind == "rounds":
        return mishap | {"limits": Limits(rounds=movement.rounds + chance.choice((-1, 1)))}
    table = chance.choice(movement.in_round(chance.randint(max(played - 1, 1), played)))
    spot = table.section, table.round, table.table
    alike = [s for s in movement.seatings if (s.section, s.session) == (spot[0], table.session)]
    if kind == "played_boards":
        other = chance.choice(alike)
        return mishap | {"played_boards": {spot: (other.first_board, other.last_board)}}
    other = chance.choice([each for each in alike if each.round == table.round])
    seated = [*units_at(movement, table)[:-1], units_at(movement, other)[-1]]
    numbers = [10 * each.number + each.member if each.member else each.number for each in seated]
    return mishap | {"sat": {spot: tuple(numbers)}}


def faults_in(old: Movement, revision: Revision) -> Iterator[str]:
    """Yield whatever a director could hold against an answer that has a plan."""
    text = movesmith.export(revision).content.decode()
    for entry in movesmith.read_entries("", content=movesmith.export(revision, "json").content):
        assert entry.movement
        report = movesmith.verify(entry.movement)
        yield from (each.message for each in report.faults)
        for warning in report.warnings:
            is_to_come = (warning.round or 0) > entry.movement.history
            if is_to_come and warning.rule in ("board-clash", "replay"):
                yield warning.message
    if not revision.costs or not all("The cost is" in each for each in revision.trades):
        yield "A plan does not state its costs."
    if "proved" in text.partition("\n\n")[0].lower():
        yield "The room is told of a proof."
    assert revision.movement
    taken_back = revision.movement.amendment.old_cards if revision.movement.amendment else ()
    had_sit_outs = movesmith.verify(old).facts.sit_outs > 0
    if not had_sit_outs and any(each.kind == "half-table" for each in taken_back):
        yield "The card of a half table that there never was is taken back."


def try_random_mishaps(number: int, seed: int, show_every: int) -> int:
    """Put so many mishaps to the events in turn, print a tally, and return the number of faults."""
    chance = random.Random(seed)
    events = [movesmith.design(Request(**each), workers=1).movement for each in EVERY_KIND]
    tally: Counter[tuple[str, str]] = Counter()
    faults = 0
    for index in range(number):
        movement = events[index % len(events)]
        assert movement
        kind = MISHAPS[index % len(MISHAPS)]
        # Most rounds have no odd call to miss, so a mishap that is refused is drawn again.
        for _ in range(movement.rounds):
            mishap = random_mishap(kind, movement, chance)
            try:
                revision = movesmith.replan(movement, **mishap, time_limit=1, workers=1)
                break
            except InputError:
                continue
        else:
            tally[kind, "refused"] += 1
            continue
        tally[kind, revision.status] += 1
        found = list(faults_in(movement, revision)) if revision.movement else []
        faults += len(found)
        if found or not revision.movement or (show_every and index % show_every == 0):
            shown = {name: value for name, value in mishap.items() if name != "limits"}
            print(f"== {movement.name}: {kind} {shown}", *found, revision_text(revision), sep="\n")
    for (kind, outcome), times in sorted(tally.items()):
        print(kind, outcome, times, sep=" | ")
    print(f"{faults} faults")
    return faults


def compare_with_standard_remedies() -> None:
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--random", type=int, default=0, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0, metavar="K")
    options = parser.parse_args()
    if options.random:
        return 1 if try_random_mishaps(options.random, options.seed, options.show) else 0
    compare_with_standard_remedies()
    return 0


if __name__ == "__main__":
    sys.exit(main())
