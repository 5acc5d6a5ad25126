"""See if the heaviest requests keep to the time limit: python benchmarks/clock.py [SECONDS]

Prints a Markdown table of the whole command's seconds, and its peak memory.
"""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

REQUESTS = """\
--pairs 96 --boards 18-64 --max-boards 96 --copies 2
--teams 58 --boards 1-900 --max-boards 900
--teams 56 --rounds 55 --boards-per-round 2 --max-boards 120 --source search
--teams 40 --rounds 39 --max-boards 84 --max-shares 0 --source search
--pairs 119 --boards 1-900 --max-boards 999 --copies 60 --prefer fair
--pairs 120 --sections 3 --copies 3 --max-boards 999 --boards 1-999
--teams 59 --sections 10 --copies 10 --rounds 5 --max-boards 900
--teams 60 --max-boards 999 --movement thurner --max-shares 0
--teams 60 --max-boards 999 --rounds 59 --meet 1,2@1 --meet 3,4@2 --max-shares 0
--teams 60 --room grid:6x10 --max-walk 1.5 --max-carry 1.5 --max-boards 200 --copies 3
--teams 18 --boards 24 --room circle --max-walk 2.3 --max-carry 1.5 --max-shares 0
--pairs 120 --room line --max-walk 1 --max-carry 1 --copies 5
--pairs 16 --rounds 8 --room line --max-walk 1 --max-carry 1
""".splitlines()


def measure(flags: list[str]) -> tuple[float, int]:
    """Run `design`, and return its seconds and its peak megabytes."""
    start = time.perf_counter()
    peak = 0
    command = [sys.executable, "-m", "movesmith", "design", *flags]
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, child.memory_info().rss)
            time.sleep(0.02)
    return time.perf_counter() - start, peak >> 20


def main() -> None:
    limit = sys.argv[1] if sys.argv[1:] else "2"
    print("| Seconds | MB | Request |\n|---:|---:|---|")
    for request in REQUESTS:
        seconds, megabytes = measure([*request.split(), "--time-limit", limit])
        print(f"| {seconds:.1f} | {megabytes} | `{request}` |", flush=True)


if __name__ == "__main__":
    main()
