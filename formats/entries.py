"""These records say what a file holds: movements, and parts that could not be made into one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from movesmith.models.errors import InputError, message_of
from movesmith.models.movement import Movement


class Unread(NamedTuple):
    """An Unread is a part of a file from which a reader could make no movement."""

    name: str
    reason: str  # the place, the cause and the way out
    is_error: bool = True  # false for a part of a document that is only prose to us


ReadResult = Movement | Unread


def try_to_read(name: str, read: Callable[[], Movement]) -> ReadResult:
    """Return the movement, or why there is none, so that one bad entry hides no other."""
    try:
        return read()
    except InputError as error:
        return Unread(name, message_of(error))


@dataclass(frozen=True, kw_only=True)
class Entry:
    """An Entry is a movement in a file, or a part of the file that could not be read."""

    number: str  # as --entry takes it; empty for a part of a document that is no movement
    movement: Movement | None = None
    name: str = ""
    reason: str = ""  # why there is no movement
    alternative: bool = False  # to the first movement, in a saved answer
