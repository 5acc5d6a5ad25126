"""Benchmark `design --source search` beside the direct CP-SAT model.

    python benchmarks/search.py results.json [--requests mine.csv] [--compare earlier.json]

Each column of the requests but `answer` is a flag of `design`. Results are saved after every run,
and the same command carries on after an interruption. The chart is saved beside them.
"""

import argparse
import csv
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from measuring import Run, machine, measure
from reporting import comparison, draw, summary

from movesmith.formats.files import write_whole


def planned(options: argparse.Namespace) -> Iterator[Run]:
    """An open row gets one seed. The baseline runs last, and where a movement may be found."""
    rows = list(csv.DictReader(options.requests.read_text(encoding="utf-8-sig").splitlines()))
    for contender in ("search", "baseline"):
        for row in rows:
            request = {name: value for name, value in row.items() if name != "answer"}
            expected = row.get("answer") or ""
            seeds = 1 if expected == "open" else options.seeds
            if contender == "baseline":
                seeds = options.baseline_seeds if expected in ("found", "") else 0
            for seed in range(seeds):
                yield {
                    "request": request,
                    "expected": expected,
                    "contender": contender,
                    "seed": seed,
                }


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("results", type=Path)
    parser.add_argument(
        "--requests", type=Path, default=Path(__file__).with_name("teams_requests.csv")
    )
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--baseline-seeds", type=int, default=1)
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--compare", type=Path, help="earlier results")
    options = parser.parse_args()
    for path in filter(None, (options.requests, options.compare)):
        if not path.is_file():
            parser.error(f"there is no file {path}")
    setting = {"machine": machine(), "time_limit": options.time_limit}
    saved = json.loads(options.results.read_bytes()) if options.results.exists() else setting
    if not setting.items() <= saved.items():
        parser.error(f"{options.results} is from another machine, version or time limit")
    runs: list[Run] = saved.get("runs", [])
    for run in planned(options):
        if not any(run.items() <= done.items() for done in runs):
            runs.append(
                run | measure(run["request"], run["contender"], run["seed"], options.time_limit)
            )
            write_whole(options.results, json.dumps(setting | {"runs": runs}, indent=1).encode())
            print(*run["request"].values(), run["contender"], runs[-1]["seconds"], file=sys.stderr)
    print("\n".join(summary(runs, options.time_limit)))
    if options.compare:
        earlier = json.loads(options.compare.read_bytes())["runs"]
        print("\n" + "\n".join(comparison(earlier, runs, options.time_limit)))
    draw(runs, options.time_limit, options.results.with_suffix(".png"))
    return any({run["status"], run["expected"]} == {"found", "impossible"} for run in runs)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Interrupted: run the same command again to carry on.")
