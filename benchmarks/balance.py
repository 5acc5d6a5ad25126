"""Compare Qf with the best known, for each size in balance.csv: python benchmarks/balance.py

Prints a Markdown table. Every movement is verified against the request that gave it.
"""

import argparse
import csv
from dataclasses import replace
from pathlib import Path
from typing import Literal

import movesmith


def qf(
    request: movesmith.Request, source: Literal["catalogue", "search"], seconds: float
) -> float | None:
    """Return the Qf of the movement that `design` gives, or None if it gives none."""
    movement = movesmith.design(request, source=source, time_limit=seconds).movement
    if movement is None:
        return None
    report = movesmith.verify(movement, limits=request)
    if not report.valid:
        raise RuntimeError(report.faults[0].message)
    return report.facts.qf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time-limit", type=float, default=60, help="for each search; 0 for none")
    seconds = parser.parse_args().time_limit
    print("| Pairs | Rounds | Best known | Catalogue | Catalogue, one box | Search |")
    print("|---:" * 6 + "|")
    gains: dict[str, list[float]] = {"catalogue": [], "one box": [], "search": []}
    table = Path(__file__).with_suffix(".csv").read_text(encoding="utf-8")
    for row in csv.DictReader(table.splitlines()):
        pairs, rounds, known = int(row["pairs"]), int(row["rounds"]), float(row["best_known_qf"])
        request = movesmith.Request(
            pairs=pairs,
            rounds=rounds,
            boards_per_round=2,
            max_boards=2 * rounds,
            winners=1,
            prefer="fair",
            copies=3,
        )
        found = [
            qf(request, "catalogue", 60),
            qf(replace(request, copies=1, max_shares=1), "catalogue", 60),
            qf(request, "search", seconds) if seconds else None,
        ]
        for column, each in zip(gains.values(), found, strict=True):
            if each is not None:
                column.append(each - known)
        cells = ("-" if each is None else f"{each:.2f}" for each in (known, *found))
        print(f"| {pairs} | {rounds} | {' | '.join(cells)} |", flush=True)
    for name, column in gains.items():
        reached = sum(each >= 0 for each in column)
        beaten = sum(each > 0 for each in column)
        print(f"\n{name}: {reached} of {len(column)} reach the best known, and {beaten} beat it")


if __name__ == "__main__":
    main()
