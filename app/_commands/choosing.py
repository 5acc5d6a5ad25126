"""The one movement that a command is to work on."""

from pathlib import Path

import movesmith
from movesmith._commands.printing import notify
from movesmith._reading import entries
from movesmith.formats.files import decode, is_zipped, read_bytes
from movesmith.formats.hints import Hints
from movesmith.formats.reading import is_json
from movesmith.models.errors import InputError


def the_movement(file: Path, hints: Hints, choice: str | None) -> movesmith.Movement:
    found = [each.entry for each in entries(file, hints, choice) if each.number]
    if len(found) > 1 and not _is_answer(file):
        raise InputError(
            f"{file} holds {len(found)} movements. "
            "Choose one with --entry N; `movesmith verify` shows them numbered."
        )
    if len(found) > 1:
        notify("This is the answer's first movement; --entry 2 is the first alternative.")
    return next(each for each in found if isinstance(each, movesmith.Movement))


def _is_answer(file: Path) -> bool:
    content = read_bytes(file)
    return not is_zipped(content) and is_json(decode(content))
