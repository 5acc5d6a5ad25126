"""What a file holds, in order: movements, and whatever could not be made into one."""

from collections.abc import Callable
from typing import NamedTuple

from movesmith.models.errors import InputError, told
from movesmith.models.movement import Movement

INDIVIDUAL = (
    "movements for individuals are not supported. Give a movement for pairs or for teams of four."
)


class Unread(NamedTuple):
    name: str
    reason: str  # the place, the cause and the way out
    is_error: bool = True  # false for a part of a document that is only prose to us


Entry = Movement | Unread


def attempt(name: str, read: Callable[[], Movement]) -> Entry:
    """One bad entry must not hide its neighbours."""
    try:
        return read()
    except InputError as error:
        return Unread(name, told(error))
