"""The answer to a repair or a re-plan."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from movesmith.models.errors import InputError
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement
from movesmith.models.outcome import Status


@dataclass(frozen=True, kw_only=True)
class Revision:
    status: Status
    movement: Movement | None = None
    changes: tuple[str, ...] = ()  # in words; none where nothing needed changing
    equally_small: tuple[str, ...] = ()  # some other repairs of the same size
    new_cards: tuple[tuple[int, int], ...] = ()  # (section, table)
    optimality: str = ""
    reason: str = ""  # why there is no movement


def boards_played(texts: Iterable[str]) -> dict[tuple[int, int], tuple[int, int]]:
    """From 'ROUND:TABLE:A-B' to what `replan` takes."""
    actual = {}
    for text in texts:
        plain = text.replace(" ", "").replace("\N{EN DASH}", "-")
        if not (match := re.fullmatch(r"(\d{1,4}):(\d{1,4}):(\d{1,4})(?:-(\d{1,4}))?", plain)):
            typed = f"must be like 2:5:7-8, not {text!r:.40}"
            form = Either(typed, "needs a round, a table, and boards such as 7-8, in each row")
            raise InputError(say("{played_boards} {}.", form))
        actual[int(match[1]), int(match[2])] = int(match[3]), int(match[4] or match[3])
    return actual
