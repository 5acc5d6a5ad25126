"""Measure the time and memory of large packs: python benchmarks/pack_size.py [WORD]

Prints a Markdown table, of the cases that have WORD in them if it is given. It exits 1 if any pack
takes 500 MB or cannot be opened again. Each is made by `movesmith cards` in a process of its own.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import pypdfium2

import movesmith
from movesmith import Request

MOST_MEGABYTES = 500
LONG_NAME = "Henrietta Featherstone and Bartholomew Jones {}"


def long_evening(rounds: int, **field: Any) -> Request:
    return Request(rounds=rounds, boards_per_round=2, max_boards=400, **field)


CASES = {
    "13 tables, 12 rounds": long_evening(12, pairs=26, movement="mitchell"),
    "41 tables, 13 rounds": long_evening(13, pairs=82, movement="mitchell"),
    "41 tables, 38 rounds": long_evening(38, pairs=82, movement="mitchell"),
    "41 tables, 38 rounds, with names": long_evening(38, pairs=82, movement="mitchell"),
    "120 pairs, 59 rounds": long_evening(59, pairs=120, movement="skip-mitchell"),
    "120 pairs, 59 rounds, with names": long_evening(59, pairs=120, movement="skip-mitchell"),
    "60 teams, 59 rounds": long_evening(59, teams=60),
    "60 players, 20 rounds": long_evening(20, players=60),
}


def measure(*arguments: object) -> tuple[float, float, int]:
    """Run `cards`, and return its seconds, its processor's seconds and its peak megabytes."""
    command = [sys.executable, "-m", "movesmith", "cards", *map(str, arguments)]
    start = time.perf_counter()
    processor, peak = 0.0, 0
    with psutil.Popen(command, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            with suppress(psutil.Error):
                # On Windows, a virtual environment's Python starts the real one as its child.
                family = [child, *child.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                processor = max(processor, sum(sum(each.cpu_times()[:2]) for each in family))
            time.sleep(0.02)
    if child.returncode:
        sys.exit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - start, processor, peak // 10**6


def run_case(title: str, request: Request, folder: Path) -> bool:
    """Print the case's row, and return whether its pack is small enough and opens again."""
    movement = movesmith.design(request, workers=1, time_limit=10).movement
    if not movement:
        sys.exit(f"No movement was found for {title}.")
    saved, pack, names = folder / "saved.json", folder / "pack.pdf", folder / "names.txt"
    movesmith.write(movement, saved)
    flags: list[object] = []
    if title.endswith("with names"):
        names.write_text("\n".join(map(LONG_NAME.format, range(len(movement.entrants)))), "utf-8")
        flags = ["--names", names]
    seconds, processor, megabytes = measure(saved, "-o", pack, *flags)
    pages = len(pypdfium2.PdfDocument(pack.read_bytes()))
    size = pack.stat().st_size / 10**6
    figures = f"{pages} | {size:.1f} | {seconds:.1f} | {processor:.1f} | {megabytes}"
    print(f"| {title} | {len(movement.seatings)} | {figures} |", flush=True)
    return megabytes < MOST_MEGABYTES and movesmith.read(pack)[0].seatings == movement.seatings


def main() -> None:
    word = sys.argv[1] if sys.argv[1:] else ""
    print("| Pack | Seatings | Pages | File, MB | Seconds | CPU seconds | Memory, MB |")
    print("|---|---:|---:|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        passed = [run_case(*case, Path(folder)) for case in CASES.items() if word in case[0]]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
