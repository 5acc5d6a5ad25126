"""The remarks that a reader leaves on a movement: what it assumed, and what it found amiss."""

from movesmith.models.messages import Mention, say
from movesmith.models.movement import Finding


def assumption(message: str, unless: str = "") -> Finding:
    """`unless` is an option that says otherwise. Then the message lacks its full stop."""
    if unless:
        message = say("{} ({} overrides this).", message, Mention(unless))
    return Finding(rule="assumed", message=message)


def winners_assumption(winners: int) -> Finding:
    numbering = "each pair has one number" if winners == 1 else "NS and EW are separate fields"
    return assumption(f"From the pair numbers, {numbering}", "winners")


def warning(line: int, what: str) -> Finding:
    return Finding(rule="warning", message=f"Line {line}: {what}.")
