"""Time a command against importing OR-Tools: python benchmarks/start_up.py design --teams 12"""

import statistics
import subprocess
import sys
import time

RUNS = 7


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    ran = subprocess.run([sys.executable, *arguments], capture_output=True)
    if ran.stderr:
        sys.exit(ran.stderr.decode(errors="replace"))
    return time.perf_counter() - start


if __name__ == "__main__":
    commands = ("-m", "movesmith", *sys.argv[1:]), ("-c", "from ortools.sat.python import cp_model")
    runs = [[seconds(*command) for command in commands] for _ in range(RUNS)]
    ours, importing = map(statistics.median, zip(*runs, strict=True))
    print(f"movesmith {ours:.2f} s, import {importing:.2f} s, ratio {ours / importing:.2f}")
