"""Time whole `design --source search` commands: python benchmarks/teams_requests.py [FILE.csv]

Each column of FILE but `answer` is a flag of `design`. Every movement is verified.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOVESMITH = [sys.executable, "-m", "movesmith"]


def run(flags: list[str], seed: int, time_limit: float) -> tuple[str, float]:
    search = ["--source", "search", "--seed", str(seed), "--time-limit", str(time_limit)]
    start = time.perf_counter()
    ran = subprocess.run(
        [*MOVESMITH, "design", *flags, *search, "--format", "json"], capture_output=True
    )
    seconds = time.perf_counter() - start
    status = json.loads(ran.stdout)["status"]
    if status == "found":
        with tempfile.TemporaryDirectory() as folder:
            (answer := Path(folder) / "answer.json").write_bytes(ran.stdout)
            limits = flags[2:]  # all but the turnout
            subprocess.run([*MOVESMITH, "verify", answer, *limits], capture_output=True, check=True)
    return status, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_suffix(".csv"))
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--time-limit", type=float, default=60)
    options = parser.parse_args()
    settled = []
    for row in csv.DictReader(options.file.read_text(encoding="utf-8-sig").splitlines()):
        expected = row.pop("answer", "")
        flags = [
            word for name, value in row.items() for word in ("--" + name.replace("_", "-"), value)
        ]
        runs = [run(flags, seed, options.time_limit) for seed in range(options.seeds)]
        settled += [seconds for _, seconds in runs if expected in ("found", "impossible")]
        results = "  ".join(f"{status} {seconds:.1f} s" for status, seconds in runs)
        print(f"{','.join(row.values()):<16}{expected:<12}{results}", flush=True)
    if settled:
        print(f"Settled: median {statistics.median(settled):.1f} s, slowest {max(settled):.1f} s")


if __name__ == "__main__":
    main()
