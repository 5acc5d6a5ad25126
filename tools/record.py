"""Save what some commands print and write: python tools/record.py FOLDER [--python OTHER]

Record before and after a change that should alter nothing, and compare the folders with `diff -r`.
The commands are in recorded_commands.txt. Run it on a quiet machine: a refusal watches the clock.
"""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMMANDS = Path(__file__).with_name("recorded_commands.txt")
SEARCHING = ("design", "repair", "replan")
OTHER_FORMATS = {"verify": ["json"]} | {each: ["json", "csv"] for each in SEARCHING}


def variants(line: str) -> list[list[str]]:
    """Return the line as a command for each format, unless it names its own."""
    words = line.split()
    if words[0] in SEARCHING:
        words += ["--workers", "1"]  # so that a search repeats
    if "-o" in words or "--format" in words:
        return [words]
    return [words, *([*words, "--format", each] for each in OTHER_FORMATS.get(words[0], ()))]


def slip(folder: Path, source: str, target: str, *edits: str) -> None:
    """Copy a CSV with mistakes: 7:4:9 puts 9 in row 7's fourth cell."""
    rows = [row.split(",") for row in (folder / source).read_text(encoding="utf-8").splitlines()]
    for row, column, value in (edit.split(":") for edit in edits):
        rows[int(row)][int(column) - 1] = value
    (folder / target).write_text("\n".join(map(",".join, rows)), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--python", default=sys.executable, help="of another installation")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    def record(line: str) -> None:
        if line.startswith("slip"):
            slip(options.folder, *line.split()[1:])
            return
        log = b""
        for words in variants(line):
            command = [options.python, "-m", "movesmith", *words]
            ran = subprocess.run(command, cwd=options.folder, capture_output=True)
            log += f"$ {' '.join(words)} -> {ran.returncode}\n".encode() + ran.stdout + ran.stderr
        name = "".join(each if each.isalnum() else "_" for each in line.replace("--", ""))
        (options.folder / f"{name}.log").write_bytes(log)

    with ThreadPoolExecutor(2) as pool:
        for block in COMMANDS.read_text(encoding="utf-8").split("\n\n"):
            list(pool.map(record, (line for line in block.splitlines() if line[0] != "#")))


if __name__ == "__main__":
    main()
