"""Time commands that need no search, against importing OR-Tools and against another installation.

    python benchmarks/start_up.py
    python benchmarks/start_up.py --python OTHER design --teams 12

It prints a Markdown table of medians. With no command, it times a few usual ones.
"""

import argparse
from collections.abc import Sequence

import side_by_side
from side_by_side import Installation

USUAL_COMMANDS = [
    "--help",
    "design --teams 12",
    "design --teams 18",
    "design --pairs 18",
    "design --pairs 40 --copies 2",
    "design --pairs 12 --meetings 2",
    "design --players 13",
]
IMPORTING_OR_TOOLS = "-c", "from ortools.sat.python import cp_model"


def medians_of(rivals: Sequence[Installation], arguments: Sequence[str], runs: int) -> list[float]:
    """Return each installation's median, after one run that warms the caches."""
    timed = side_by_side.in_turns(rivals, [arguments] * (1 + runs))
    return [side_by_side.median_seconds(each[1:]) for each in timed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    side_by_side.add_options(parser, runs=7)
    parser.add_argument("command", nargs=argparse.REMAINDER, help="as it would follow `movesmith`")
    options = parser.parse_args()
    commands = [options.command] if options.command else [each.split() for each in USUAL_COMMANDS]

    rivals = side_by_side.installations(options.python)
    (importing,) = medians_of(rivals[:1], IMPORTING_OR_TOOLS, options.runs)
    print(f"Importing OR-Tools takes {importing:.2f} s.\n")
    side_by_side.print_headings("Command", *side_by_side.time_headings(rivals), "Times the import")
    every = []
    for words in commands:
        medians = medians_of(rivals, ["-m", "movesmith", *words], options.runs)
        cells = side_by_side.time_cells(medians)
        side_by_side.print_row(f"`{' '.join(words)}`", *cells, f"{medians[0] / importing:.2f}")
        every.append(medians)
    side_by_side.print_mean_ratio(every, "the commands")


if __name__ == "__main__":
    main()
