"""What a director may choose about the pack."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from movesmith.models.errors import InputError, require_whole
from movesmith.models.request import LONGEST_SESSION, Limits, flag, minute_of
from movesmith.models.words import listed

PARTS = ("sheet", "plan", "announcement", "listing", "matrix", "tables", "stands", "guides")
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # millimetres
CARDS_PER_PAGE = (1, 2, 4)
LONGEST_NAME = 120


@dataclass(frozen=True, kw_only=True)
class Options:
    """Named as on the command line. None means "not given"."""

    parts: Collection[str] | None = None
    title: str = ""
    club: str = ""
    names: Sequence[str] | None = None
    start: str | None = None
    minutes_per_round: float | None = None
    break_after: int | tuple[int, ...] = ()
    break_minutes: int | None = None
    paper: str = "a4"
    cards_per_page: int | None = None
    copies: int | None = None
    room: str | os.PathLike[str] | None = None
    allow: Collection[str] = ()

    def __post_init__(self) -> None:
        if self.parts is not None:
            if not (_is_list(self.parts) and self.parts):
                raise InputError(f"--parts must list some of {listed(PARTS)}.")
            for part in self.parts:
                _require_choice("parts", part, PARTS)
        if self.names is not None and not _is_list(self.names):
            raise InputError(f"names must be a list, one for each entrant, not {self.names!r:.40}.")
        _require_text("--title", self.title)
        _require_text("--club", self.club)
        for name in self.names or ():
            _require_text("a name", name)
        _require_choice("paper", self.paper, tuple(PAPERS))
        if self.cards_per_page is not None:
            _require_choice("cards_per_page", self.cards_per_page, CARDS_PER_PAGE)
        if self.break_minutes is not None:
            require_whole("--break-minutes", self.break_minutes, 0, LONGEST_SESSION)
        minutes = self.minutes_per_round
        if minutes is not None and not (
            type(minutes) in (int, float) and 1 <= minutes <= LONGEST_SESSION
        ):
            raise InputError(
                f"--minutes-per-round must be from 1 to {LONGEST_SESSION}, not {minutes!r:.40}."
            )
        self.start_minute()
        self.limits()

    def wants(self, part: str) -> bool:
        return self.parts is None or part in self.parts

    def limits(self) -> Limits:
        """Those that the movement must keep to."""
        return Limits(copies=self.copies, room=self.room, break_after=self.break_after)

    def start_minute(self) -> int | None:
        return None if self.start is None else minute_of("--start", self.start)


def _is_list(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | dict)


def _require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices or type(value) is not type(choices[0]):
        raise InputError(f"{flag(name)} takes {listed(choices, 'or')}, not {value!r:.40}.")


def _require_text(what: str, value: object) -> None:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {value!r:.40}.")
    if len(value) > LONGEST_NAME:
        raise InputError(
            f"{what} may have {LONGEST_NAME} characters, and {value[:30]!r}... has {len(value)}. "
            "Shorten it."
        )
