"""Time whole commands in this installation, and in another beside it.

start_up.py and search_suite.py share this. The installations take turns, and each goes first
equally often, so that a machine that grows busier or warmer favours neither.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

ANSWERS = {0: "found", 1: "impossible", 3: "undecided"}  # by the exit code of `design`
FINDING_MOVESMITH = "-c", "import movesmith; print(movesmith.__file__)"


class Run(NamedTuple):
    """A Run is one whole process, from its start to its exit."""

    seconds: float
    exit_code: int
    output: str


class Installation(NamedTuple):
    """An Installation is a Python that has movesmith, and the environment to start it in."""

    title: str
    python: str
    environment: dict[str, str]

    def run(self, arguments: Sequence[str]) -> Run:
        """Run Python with these arguments. A crash or bad input stops the benchmark."""
        start = time.perf_counter()
        ran = subprocess.run([self.python, *arguments], capture_output=True, env=self.environment)
        seconds = time.perf_counter() - start
        if ran.returncode not in ANSWERS or b"Traceback" in ran.stderr:
            sys.exit(f"{self.python} {' '.join(arguments)}\n{ran.stderr.decode(errors='replace')}")
        return Run(seconds, ran.returncode, ran.stdout.decode(errors="replace"))


def add_options(parser: argparse.ArgumentParser, runs: int) -> None:
    parser.add_argument("--python", metavar="OTHER", help="of another installation, to compare")
    parser.add_argument("--runs", type=int, default=runs, help="of each command, in each")


def installations(other_python: str | None) -> list[Installation]:
    """Return this installation and any other, and print where each finds movesmith."""
    # Without its bytecode, an installation would be timed on compiling its source.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    found = [Installation("This", sys.executable, environment)]
    if other_python:
        its_own = {k: v for k, v in environment.items() if k != "PYTHONPATH"}
        found.append(Installation("Other", other_python, its_own))
    for each in found:
        print(f"{each.title}: {each.run(FINDING_MOVESMITH).output.strip()}")
    print()
    return found


def in_turns(rivals: Sequence[Installation], commands: Iterable[Sequence[str]]) -> list[list[Run]]:
    """Run each command in each installation, and return the runs of each installation."""
    runs: list[list[Run]] = [[] for _ in rivals]
    order = list(range(len(rivals)))
    for arguments in commands:
        for index in order:
            runs[index].append(rivals[index].run(arguments))
        order.reverse()
    return runs


def median_seconds(runs: Iterable[Run]) -> float:
    return statistics.median(each.seconds for each in runs)


def time_headings(rivals: Sequence[Installation]) -> list[str]:
    return ["Seconds"] if len(rivals) == 1 else ["This, s", "Other, s", "This / other"]


def time_cells(medians: Sequence[float]) -> list[str]:
    """Return the cells that go under `time_headings`."""
    ratio = [medians[0] / medians[1]] if len(medians) > 1 else []
    return [f"{each:.2f}" for each in (*medians, *ratio)]


def print_headings(first: str, *figures: str) -> None:
    """Start a Markdown table, whose columns after the first are aligned to the right."""
    print_row(first, *figures)
    print("|---|" + "---:|" * len(figures))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_mean_ratio(medians: Sequence[Sequence[float]], what: str) -> None:
    """Print the geometric mean of this installation's times over the other's, if there is one."""
    ratios = [each[0] / each[1] for each in medians if len(each) > 1]
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"\nThis / other is {mean:.2f}, as a geometric mean over {what} ({len(ratios)}).")
