"""The movements in the file that a command is to work on."""

from pathlib import Path
from typing import Any

import movesmith
from movesmith._cli.printing import notify
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, lengths_of


def reading_for(limits: Limits, given: dict[str, Any]) -> dict[str, Any]:
    """The options for reading, out of those given. A round's length is also the size of a set."""
    reading = {name: given.pop(name) for name in ("kind", "winners", "entry")}
    return reading | {"boards_per_round": max(lengths_of(limits), default=None)}


def the_movement(file: Path, **reading: Any) -> movesmith.Movement:
    found = [each for each in movesmith.read_entries(file, **reading) if each.number]
    if found[1:] and not found[1].alternative:
        raise InputError(
            f"{file} holds {len(found)} movements. "
            "Choose one with --entry N; `movesmith verify` shows them numbered."
        )
    if found[1:]:
        notify("This is the answer's first movement; --entry 2 is the first alternative.")
    return next(each.movement for each in found if each.movement)
