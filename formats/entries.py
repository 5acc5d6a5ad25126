"""What a file holds, in order: movements, and whatever could not be made into one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from movesmith.models.errors import InputError, message_of
from movesmith.models.movement import Movement


class Unread(NamedTuple):
    name: str
    reason: str  # the place, the cause and the way out
    is_error: bool = True  # false for a part of a document that is only prose to us


Held = Movement | Unread


def attempt(name: str, read: Callable[[], Movement]) -> Held:
    """One bad entry must not hide its neighbours."""
    try:
        return read()
    except InputError as error:
        return Unread(name, message_of(error))


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A movement in a file, or a part of the file that could not be read."""

    number: str  # as --entry takes it; empty for a part of a document that is no movement
    movement: Movement | None = None
    name: str = ""
    reason: str = ""  # why there is no movement
    alternative: bool = False  # to the first movement, in a saved answer
