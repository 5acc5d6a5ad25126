"""Declares what a director may choose about the pack. The flags and the page's boxes follow."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from movesmith.models.clock import LONGEST_SESSION, USUAL_PACE, minute_of
from movesmith.models.errors import InputError
from movesmith.models.fixtures import is_a_league
from movesmith.models.limits import BOARDS, Limits
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Movement
from movesmith.models.options import (
    Choice,
    Number,
    Option,
    OptionType,
    Tick,
    options_of,
    require_options,
)
from movesmith.models.request import Request
from movesmith.models.scorer_option import SCORER
from movesmith.models.words import listed

PARTS = {
    "sheet": "Director's sheet",
    "plan": "Room plan",
    "announcement": "Announcement",
    "starting-list": "Starting list",
    "fixtures": "Fixtures",
    "late-slip": "If somebody comes late",
    "listing": "Round-by-round listing",
    "matrix": "Chart for IMPs",
    "tables": "Table cards",
    "stands": "Cards for stands",
    "guides": "Guide cards",
}
CARD_PARTS = ("tables", "stands", "guides")
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # millimetres
LONGEST_NAME = 120

# These are the groups in which the options are shown.
HEADINGS = "Headings"
TIMES = "Timetable"
PRINTING = "Printing"


def usual_parts(event: Movement) -> list[str]:
    """Return the parts that are printed unless others are chosen. Only a league has fixtures."""
    return [part for part in PARTS if part != "fixtures" or is_a_league(event)]


def _as_for_design(name: str, group: str, help: str) -> Option:
    """Return the declaration of one of a design's limits, for use as an option of the pack."""
    return replace(options_of(Limits)[name], group=group, help=help, usual=None)


@dataclass(frozen=True, kw_only=True)
class PackOptions:
    """The options are named as on the command line, and None means "not given"."""

    parts: Collection[str] | None = None
    names: Sequence[str] | None = None
    allow: Collection[str] = ()
    # fmt: off
    title: str = Option(OptionType(), HEADINGS, "Event", "The event's name.").field("")
    club: str = Option(OptionType(), HEADINGS, "Club", "The club's name.").field("")
    start: str | None = _as_for_design("start", TIMES, "When play starts.").field()
    finish: str | None = Option(
        OptionType("HH:MM"), TIMES, "Finish", "Warn if the timetable runs past this time."
    ).field()
    minutes_per_round: float | None = Option(
        Number("M", 1, LONGEST_SESSION), TIMES, "Minutes a round",
        hint="In place of the minutes a board", usual=f"{USUAL_PACE} a board",
    ).field()
    break_after: int | tuple[int, ...] = _as_for_design(
        "break_after", TIMES, "Rounds after which to break, if not as the movement says."
    ).field(())
    break_minutes: int | None = replace(options_of(Limits)["break_minutes"], group=TIMES).field()
    pre_dealt: bool = options_of(Request)["pre_dealt"].field(False)
    may_join: int | None = replace(
        options_of(Request)["may_join"], group=PRINTING,
        help="Print what to do if up to N entrants come late.",
    ).field()
    copies: int | None = _as_for_design("copies", BOARDS, "Identical copies of the boards.").field()
    paper: str = Option(Choice({"a4": "A4", "letter": "Letter"}), PRINTING, "Paper").field("a4")
    cards_per_page: int | None = Option(
        Choice({None: "As many as suit", 1: "1", 2: "2", 4: "4"}), PRINTING, "Cards on a page",
        "By the number of rounds, unless given.",
    ).field()
    scorer: str | None = replace(SCORER, group=PRINTING).field()
    only_changed: bool = Option(
        Tick(), PRINTING, "Only the changed cards", "After a re-plan: only the cards that differ."
    ).field(False)
    room: str | os.PathLike[str] | None = options_of(Limits)["room"].field()
    move_markers: bool = options_of(Request)["move_markers"].field(False)
    # fmt: on

    def __post_init__(self) -> None:
        require_options(self)
        if self.parts is not None and not (_is_list(self.parts) and self.parts):
            raise InputError(say("{parts} must list some of {}.", listed(PARTS)))
        for part in self.parts or ():
            Choice(PARTS).require(Mention("parts"), part)
        if self.names is not None and not _is_list(self.names):
            raise InputError(f"names must be a list, one for each entrant, not {self.names!r:.40}.")
        _require_text(Mention("title"), self.title)
        _require_text(Mention("club"), self.club)
        for name in self.names or ():
            _require_text("a name", name)
        # Each of these raises InputError for a bad value.
        self.start_minute()
        Limits(start=self.start, finish=self.finish)
        self.limits()

    def wants(self, part: str) -> bool:
        """Return whether that one of the `PARTS` is to be printed."""
        if self.parts is not None:
            return part in self.parts
        return part in CARD_PARTS or not self.only_changed

    def limits(self) -> Limits:
        """Return the limits that the movement must keep to."""
        return Limits(copies=self.copies, room=self.room, break_after=self.break_after)

    def start_minute(self) -> int | None:
        """Return the minute of the day at which play starts, if that was given."""
        return None if self.start is None else minute_of("start", self.start)


def _is_list(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str | bytes | dict)


def _require_text(what: object, value: object) -> None:
    if not isinstance(value, str):
        raise InputError(say("{} must be text, not {!r:.40}.", what, value))
    if len(value) > LONGEST_NAME:
        template = "{} may have {} characters, and {!r}... has {}. Shorten it."
        raise InputError(say(template, what, LONGEST_NAME, value[:30], len(value)))
