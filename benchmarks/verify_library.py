"""Time `verify` against importing OR-Tools: python benchmarks/verify_library.py FILE"""

import argparse
import statistics
import subprocess
import sys
import time


def seconds(*arguments: str) -> float:
    start = time.perf_counter()
    ran = subprocess.run([sys.executable, *arguments], capture_output=True)
    if ran.stderr:
        sys.exit(ran.stderr.decode(errors="replace"))
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    commands = (
        ("-m", "movesmith", "verify", options.file),
        ("-c", "from ortools.sat.python import cp_model"),
    )
    runs = [[seconds(*command) for command in commands] for _ in range(options.runs)]
    verifying, importing = map(statistics.median, zip(*runs, strict=True))
    print(f"verify {verifying:.2f} s, import {importing:.2f} s, ratio {verifying / importing:.2f}")


if __name__ == "__main__":
    main()
