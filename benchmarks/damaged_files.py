"""Read every layout from every kind of file, and then many damaged files.

    python benchmarks/damaged_files.py [--seed N] [--changes N] [DOCUMENT ...]

It stops at the first file that is misread, or whose damage goes unreported. Each document that is
given must have both table cards and a listing, and has its numbers changed one at a time.
"""

import argparse
import sys
from pathlib import Path
from random import Random

import movesmith

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path[:0] = [str(TESTS), str(TESTS / "formats")]
import damage  # noqa: E402
from builders import cards, encode, listing, named, seats, whist  # noqa: E402
from layouts import LAYOUTS, PACKED_FILES, TEXT_FILES, as_spaces, as_tabs  # noqa: E402


def read_layouts(random: Random, changes: int) -> None:
    request = movesmith.Request(pairs=8, movement="howell")
    howell = movesmith.design(request, source="catalogue").movement
    for name, layout in LAYOUTS.items():
        rows = layout(howell)
        for saved_as in (*TEXT_FILES, *PACKED_FILES):
            (entry,) = movesmith.read_entries(name, content=saved_as(rows))
            assert seats(entry.movement) == seats(howell), (name, saved_as.__name__)
        for saved_as in (as_tabs, as_spaces):
            for _ in range(changes):
                damage.assert_changed_cell_is_noticed(name, saved_as(rows).decode(), random)
        print(f"{name}: read from every kind of file, and {2 * changes} changed cells were noticed")


def read_damaged_files(random: Random, changes: int) -> None:
    for name, text in damage.sample_texts().items():
        read = sum(damage.is_read(damage.damage_text(text, random)) for _ in range(changes))
        print(f"{name}: {read} of {changes} damaged files were read, and the rest refused")
    workbook = encode(whist(3), "xlsx")
    read = sum(damage.is_read(damage.damage_bytes(workbook, random)) for _ in range(changes))
    print(f"xlsx: {read} of {changes} damaged files were read, and the rest refused")


def change_numbers(documents: list[Path], random: Random, changes: int) -> None:
    stagger = named("stagger", 6, boards_per_round=2)
    texts = {"stagger": "Tuesday teams movement\n" + cards(stagger) + listing(stagger)}
    texts |= {path.name: path.read_text(encoding="utf-8") for path in documents}
    for name, text in texts.items():
        numbers = min(changes, len(list(damage.numbers_in_rows(text.split("\n")))))
        damage.assert_changed_numbers_are_placed(text, random, numbers)
        print(f"{name}: each of {numbers} changed numbers was found at its seating")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--changes", type=int, default=80, help="to each file")
    options = parser.parse_args()
    random = Random(options.seed)
    read_layouts(random, options.changes)
    read_damaged_files(random, options.changes)
    change_numbers(options.documents, random, options.changes)


if __name__ == "__main__":
    main()
