"""The boxes on the page's forms. Each stands for a command's option, and has its name.

What does not look like a number is passed on as typed, for the function that takes it to refuse.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from movesmith.catalogue.families import FAMILIES
from movesmith.models.errors import InputError
from movesmith.models.request import USUAL_BOX, USUAL_PACE, Limits, flag, flags
from movesmith.models.room import LAYOUTS, named_layout

Values = dict[str, str]  # as typed, without those left blank
USUAL_SEARCH, LONGEST_SEARCH = 60, 600  # seconds


def number(text: str) -> object:
    if re.fullmatch(r"-?\d{1,10}", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?\d{0,9}\.\d+", text) else text


def _numbers(separator: str) -> Callable[[str], object]:
    def read(text: str) -> object:
        parts = [number(part.strip()) for part in re.split(separator, text)]
        whole = all(type(part) is int for part in parts)
        return tuple(parts) if whole and parts[1:] else number(text)

    return read


def _tick(text: str) -> bool:
    if text != "on":
        raise InputError(f"a tick box in the address must be 'on' or left out, not {text!r:.40}.")
    return True


def layout(text: str) -> str:
    """Never a file: the page reads no path that a request names."""
    if named_layout(text, 1) is None:
        raise InputError(f"--room must be {LAYOUTS}, not {text!r:.40}.")
    return text


def _seconds(text: str) -> float:
    seconds = number(text)
    if not (isinstance(seconds, int | float) and 0 < seconds <= LONGEST_SEARCH):
        raise InputError(
            f"--time-limit must be above 0 and at most {LONGEST_SEARCH} seconds, not {text!r:.40}."
        )
    return seconds


class Field(NamedTuple):
    label: str
    hint: str = ""
    read: Callable[[str], Any] = number
    choices: Mapping[str, str] = {}

    @property
    def is_tick(self) -> bool:
        return self.read is _tick

    @property
    def is_numeric(self) -> bool:
        return self.read in (number, _seconds)

    def shown(self, text: str) -> str:
        return "as on the plan" if text.startswith("at:") else self.choices.get(text, text)


_ROOMS = {"": "Not given", "line": "One line", "circle": "A circle", "horseshoe": "A horseshoe"}
_ROOMS |= {f"grid:99x{wide}": f"Rows of {wide}, numbered in a snake" for wide in range(2, 9)}
_FAMILIES = {"": "Any"} | {each.key: f"{each.title} ({each.kind})" for each in FAMILIES}
_SOURCES = {
    "": "Everywhere",
    "catalogue": "Catalogue only",
    "search": "Search only",
}

FIELDS = {
    "teams": Field("Number of teams"),
    "pairs": Field("Number of pairs"),
    "rounds": Field("Rounds"),
    "boards": Field("Boards to play", "Such as 24, or 22-28", _numbers("[-\N{EN DASH}]")),
    "boards_per_round": Field(
        "Boards a round", "Such as 2; or 3,2 for 3 before the break and 2 after", _numbers(",")
    ),
    "start": Field("Start", "Such as 19:15, or 7:15pm", str),
    "finish": Field("Finish", "With a start, in place of boards to play", str),
    "minutes_per_board": Field("Minutes a board", f"Usually {USUAL_PACE}"),
    "break_after": Field("Break after round", "Such as 5, or 4,8", _numbers(",")),
    "fresh_boards": Field("Fresh boards after the break", read=_tick),
    "max_boards": Field("Boards in the box", f"Usually {USUAL_BOX}"),
    "copies": Field("Copies of the boards", "Identical boxes; usually 1"),
    "max_shares": Field("Most shares in a round", "0 for no sharing"),
    "sections": Field("Sections", "Each needs its own copy of the boards"),
    "stationary": Field("Stationary pairs", "How many cannot change table"),
    "spare_stationary": Field("Stationary pairs never sit out", read=_tick),
    "room": Field("Room", "Neighbouring tables count as 1 apart", layout, _ROOMS),
    "share_within": Field("Share only within", "1 for neighbours only"),
    "max_walk": Field("Longest walk", "For a pair, between rounds"),
    "max_carry": Field("Longest carry", "For boards, between rounds"),
    "movement": Field("Family", "", str, _FAMILIES),
    "winners": Field(
        "Winners", "Pairs only", number, {"": "Not given", "1": "One", "2": "Two: NS and EW apart"}
    ),
    "prefer": Field("Prefer", "", str, {"": "Simple to run", "fair": "Fair"}),
    "source": Field("Where to look", "", str, _SOURCES),
    "time_limit": Field("Time limit", f"In seconds; usually {USUAL_SEARCH}", _seconds),
    "seed": Field("Seed", "Another number varies the search"),
    "kind": Field(
        "Teams or pairs", "", str, {"": "As it says", "teams": "Teams", "pairs": "Pairs"}
    ),
    "entry": Field("Which movement", "In a file of several: 3, or 3+4 for two sections", str),
    "allow": Field("Pairs may meet twice", read=_tick),
    "played": Field("Rounds already played"),
    "join": Field("How many join"),
    "title": Field("Event", read=str),
    "club": Field("Club", read=str),
    "minutes_per_round": Field("Minutes a round", f"Usually {USUAL_PACE} a board"),
    "break_minutes": Field("Minutes for a break"),
    "paper": Field("Paper", "", str, {"": "A4", "letter": "Letter"}),
    "cards_per_page": Field(
        "Cards on a page", "", number, {"": "As many as suit", "1": "1", "2": "2", "4": "4"}
    ),
    # These have controls of their own, and are here for their labels.
    "leave": Field("Who leaves"),
    "played_boards": Field("Wrong boards played"),
    "parts": Field("Parts to print"),
    "names": Field("Names"),
}

_EVENT = {
    "The evening": "rounds boards boards_per_round start finish minutes_per_board break_after "
    "fresh_boards",
    "The boards": "max_boards copies max_shares",
    "The field": "sections stationary spare_stationary",
}
ROOM = {"The room": "room share_within max_walk max_carry"}
RULES = {"The rules": "allow"}
EFFORT = "source", "time_limit", "seed"
LIMITS = _EVENT | ROOM
DESIGN = _EVENT | {"The movement": "movement winners prefer", "The search": " ".join(EFFORT)} | ROOM
CHECK = {"What it may leave unsaid": "kind winners entry"} | LIMITS | RULES
REPLAN = {"The boards": "max_boards copies max_shares break_after fresh_boards"} | ROOM
PACK = {
    "Headings": "title club",
    "Timetable": "start minutes_per_round break_after break_minutes",
    "The boards": "copies",
    "Printing": "paper cards_per_page",
}


def boxes_in(groups: Mapping[str, str]) -> list[str]:
    return " ".join(groups.values()).split()


def typed(form: Mapping[str, str]) -> Values:
    return {name: text.strip() for name, text in form.items() if text.strip()}


def arguments(values: Values, names: Iterable[str]) -> dict[str, Any]:
    """Those of the named options that were given, as the public functions take them."""
    return {name: FIELDS[name].read(values[name]) for name in names if name in values}


def allowed(values: Values) -> tuple[str, ...]:
    return ("rematch",) if arguments(values, ["allow"]) else ()


def values_of(limits: Limits) -> Values:
    """As they would be typed."""
    return {
        name: text.removeprefix(flag(name)).strip(' "') or "on"
        for name, text in flags(limits).items()
    }
