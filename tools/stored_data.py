"""Read and write the files in catalogue/data/, where the tools keep what they find."""

import json
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "catalogue" / "data"


def load(name: str) -> dict[str, Any]:
    return dict(json.loads((DATA / name).read_text(encoding="utf-8")))


def save(name: str, data: dict[str, Any]) -> None:
    """Write a line for each size, in order of size, so that a change is easy to review."""
    sizes = sorted(data, key=lambda size: [int(number) for number in size.split("x")])
    lines = ",\n".join(f'  "{size}": {json.dumps(data[size])}' for size in sizes)
    (DATA / name).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8", newline="\n")
