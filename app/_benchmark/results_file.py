"""Results on disk. No file is replaced that the benchmark did not write."""

from pathlib import Path

import msgspec

from movesmith._benchmark.records import Results
from movesmith.formats.files import read_bytes, require_writable, write_file
from movesmith.models.errors import InputError, place

MARK = "movesmith benchmark"  # the title in a plot's metadata
PLOTS = ".png", ".svg"


def load(path: Path) -> Results:
    with place(path):
        try:
            return msgspec.json.decode(read_bytes(path), type=Results)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise InputError("this is not a benchmark's results. Name another file.") from None


def save(results: Results, path: Path) -> None:
    write_file(path, msgspec.json.format(msgspec.json.encode(results), indent=1) + b"\n")


def already_in(path: Path) -> Results | None:
    """Of the place where results are to go."""
    if path.suffix.lower() != ".json":
        raise InputError(f"the results are JSON, so {path} must end in .json.")
    return load(path) if _is_taken(path) else None


def require_plottable(path: Path) -> None:
    if path.suffix.lower() not in PLOTS:
        raise InputError(f"the plot, {path}, must end in .png or .svg.")
    if _is_taken(path):
        with place(path):
            if MARK.encode() not in read_bytes(path):
                raise InputError("this is not a benchmark's plot. Name another with --plot.")


def _is_taken(path: Path) -> bool:
    require_writable(path)
    return path.exists() and path.stat().st_size > 0


def resume(results: Results, saved: Results, path: Path) -> None:
    """Take over the saved runs, provided that all of them belong here."""
    way_out = "Give -o another name, or add --overwrite to replace them."
    if differences := results.differences(saved):
        raise InputError(f"{path} holds results for which {differences[0]} now. {way_out}")
    waiting = list(results.rows)
    for old in (each for each in saved.rows if each.runs):
        if (row := next((each for each in waiting if each.request == old.request), None)) is None:
            raise InputError(f"{path} holds results for other requests. {way_out}")
        row.runs, row.answer = old.runs, old.answer
        waiting = [each for each in waiting if each is not row]
    results.versions = saved.versions | results.versions
