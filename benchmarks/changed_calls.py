"""Change every number in the calls of an event of each kind, and list any that goes unnoticed.

Run it as `python benchmarks/changed_calls.py`. The tests change only a few numbers of each event.
"""

import sys
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from changed_numbers import numbers_in_the_calls, unnoticed_changes
from sample_events import KINDS, sample

from movesmith import export


def main() -> int:
    """Print each change that is not noticed, and return 1 if there is any."""
    changed = unnoticed = 0
    for name in KINDS:
        for format in "calls", "text":
            text = export(sample(name), format).content.decode()
            changed += len(numbers_in_the_calls(text, format))
            for change in unnoticed_changes(sample(name), format, Random(name)):
                print(f"{name}, as {format}: {change}")
                unnoticed += 1
    print(f"{changed} numbers were changed in {len(KINDS)} events, and {unnoticed} went unnoticed.")
    return 1 if unnoticed else 0


if __name__ == "__main__":
    sys.exit(main())
