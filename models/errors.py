"""The errors that a user's input can cause."""


class InputError(ValueError):
    """A request or a file that cannot be used. The message says where, why, and what to do."""


class FaultyMovementError(InputError):
    """The input was read, but the movement in it breaks a rule. The message has several lines."""


def require_whole(what: str, value: object, low: int, high: int) -> int:
    """`value`, if it is a whole number from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise InputError(f"{what} must be a whole number from {low} to {high}, not {value!r:.40}.")
    return value
