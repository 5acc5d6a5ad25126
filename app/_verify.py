"""Judge a movement."""

from collections.abc import Collection

from movesmith.models.checker import Report, check
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement
from movesmith.models.request import Limits

ALLOWABLE = ("rematch",)


def verify(
    movement: Movement, *, limits: Limits | None = None, allow: Collection[str] = ()
) -> Report:
    """Check every rule and any `limits` given. `allow=["rematch"]` lets pairs meet twice."""
    if not isinstance(movement, Movement):
        raise InputError(f"verify needs one Movement, such as read(path)[0], not {movement!r:.40}.")
    allowed = {allow} if isinstance(allow, str) else set(allow)
    if unknown := allowed.difference(ALLOWABLE):
        raise InputError(f"only rematch can be allowed, not {min(unknown)!r:.40}.")
    return check(movement, limits or Limits(), allowed)
