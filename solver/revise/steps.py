"""Move a line, which is the EW pairs or the boards, some tables up the room."""

from collections.abc import Sequence
from typing import TypeVar

Moved = TypeVar("Moved")


def steps_round(tables: int) -> list[int]:
    """Return each step that moves a line round so many tables. A negative step goes down."""
    return [step for step in range(-(tables // 2), (tables + 1) // 2) if step != 0]


def moved_up(line: Sequence[Moved], step: int) -> list[Moved]:
    """Return what each table has, after everything in the line has gone `step` tables up."""
    cut = -step % len(line)
    return [*line[cut:], *line[:cut]]


def step_between(before: Sequence[object], after: Sequence[object]) -> int | None:
    """Return how many tables up a line went between two rounds, if all of it went the same way."""
    for step in (0, *sorted(steps_round(len(before)), key=abs)):
        if moved_up(before, step) == list(after):
            return step
    return None
