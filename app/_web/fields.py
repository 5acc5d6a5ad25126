"""The boxes on the page's forms. Each is a declared option, and has its name."""

from collections.abc import Iterable, Mapping
from typing import Any

from movesmith._pack.options import PRINTING, PackOptions
from movesmith._text.family_list import FAMILY_TITLES
from movesmith.formats.registry import FORMATS
from movesmith.models.errors import InputError
from movesmith.models.limits import LAYOUTS, LIMITS, Limits
from movesmith.models.messages import Mention, for_page, say
from movesmith.models.options import (
    Choice,
    Files,
    Number,
    Option,
    Takes,
    Tick,
    Whole,
    declared,
    mentions,
)
from movesmith.models.request import TURNOUTS, Request, Searching
from movesmith.models.room import named_layout
from movesmith.models.shape import KINDS

Values = dict[str, str]  # as typed, without those left blank

LONGEST_SEARCH = 600  # seconds
UNSAID, RULES = "What it may leave unsaid", "The rules"
PLAN = "plan"  # the room whose tables stand where the evening has them
ON_THE_PLAN = "as on the plan"
SCORERS = "ebuscore", "acblscore", "magic", "asc"
EVENTS = {"teams": "Teams", "pairs": "Pairs", "tables": "Tables of pairs"}
EVENTS |= {"players": "Players (individual)"}

_KINDS = Choice({None: "As it says"} | {kind: kind.capitalize() for kind in KINDS})
FIELDS = {n: each for n, each in declared(Request).items() if not isinstance(each.takes, Files)}
FIELDS |= declared(Searching)
FIELDS |= {name: each for name, each in declared(PackOptions).items() if name not in FIELDS} | {
    "kind": Option(_KINDS, UNSAID, "Teams, pairs or individual"),
    "entry": Option(
        Takes(), UNSAID, "Which movement", hint="In a file of several: 3, or 3+4 for two sections"
    ),
    "encoding": Option(
        Takes(), UNSAID, "Code page", hint="Only if accented letters come out wrong: cp1250"
    ),
    "allow": Option(Tick(), RULES, "Pairs may meet twice"),
    "scorer": Option(
        Choice({None: "None of these"} | {each: FORMATS[each].title for each in SCORERS}),
        PRINTING,
        "Scoring program",
    ),
    # These have places of their own on the page.
    "entrants": Option(Choice(EVENTS), "", "Usual event"),
    "no_library": Option(Tick(), "", "Leave out the club's library"),
    "resume": Option(Takes(), "", "Next round starts at", hint="If not as the start would have it"),
    "played": Option(Whole(), "", "Rounds already played"),
    "join": Option(Whole(), "", "How many join"),
    "leave": Option(Takes(), "", "Who leaves"),
    "played_boards": Option(Takes(), "", "Wrong boards played"),
    "parts": Option(Takes(), "", "Parts to print"),
    "names": Option(Takes(), "", "Names"),
    "withdraw": Option(Takes(), "", "A team withdraws"),
}
# Offered from a list, though other values can be typed in the address.
_SUGGESTED = {
    "room": {"": "Not given", "line": "One line", "circle": "A circle", "horseshoe": "A horseshoe"}
    | {f"grid:99x{wide}": f"Rows of {wide}, numbered in a snake" for wide in range(2, 9)},
    "movement": {"": "Any"} | FAMILY_TITLES,
}

Groups = dict[str, list[str]]  # the boxes under each heading


def _grouped(names: Iterable[str], options: Mapping[str, Option] = FIELDS) -> Groups:
    groups: Groups = {}
    for name in dict.fromkeys(names):
        groups.setdefault(options[name].group, []).append(name)
    return groups


EFFORT = [name for name in declared(Searching) if name != "workers"]
_ASKED = [name for name in declared(Request) if name in FIELDS and name not in TURNOUTS]
_SEATING = {name: each for name, each in LIMITS.items() if not each.whole_evening}

DESIGN = _grouped([*declared(Limits), *_ASKED, *EFFORT])
CHECK = {UNSAID: ["kind", "winners", "entry", "encoding"]} | _grouped([*declared(Limits), "allow"])
REPLAN = _grouped([*(e.needs[1] for e in _SEATING.values() if e.needs), *_SEATING, "allow"])
PACK = _grouped(
    (name for name in declared(PackOptions) if name not in ("room", "only_changed")),
    declared(PackOptions),
)
PACK[PRINTING].append("scorer")
CLUB = {
    "The club": ["club", "entrants", "winners", "scorer"],
    "The boards": ["max_boards", "copies", "pre_dealt"],
    "The evening": ["start", "minutes_per_board", "boards", "paper"],
    "The room": ["room"],
}

# An evening has one value for each of these, on whichever form its box appears.
TIMES = "start", "minutes_per_board", "break_minutes"
PAPERWORK = "title", "club", "paper", "cards_per_page", "scorer"
SHARED = "room", *TIMES, *PAPERWORK
# A movement has one for each of these, as they may not suit the next.
FOR_ONE_PACK = "minutes_per_round", "break_after", "pre_dealt", "copies", "resume"


def boxes_in(groups: Groups) -> list[str]:
    return [name for names in groups.values() for name in names]


def control(name: str) -> str:
    takes = FIELDS[name].takes
    if isinstance(takes, Number) or (isinstance(takes, Whole) and takes.most == 1):
        return "number"
    return "tick" if isinstance(takes, Tick) else "text"


def hint(name: str) -> str:
    return FIELDS[name].hint or f"Usually {FIELDS[name].usual}" * bool(FIELDS[name].usual)


def choices(name: str) -> dict[str, str]:
    """The first is what applies where the box is left alone."""
    if not isinstance(takes := FIELDS[name].takes, Choice):
        return _SUGGESTED.get(name, {})
    labels = enumerate(takes.labels.items())
    return {str(value) if index else "": label for index, (value, label) in labels}


def shown(name: str, text: str) -> str:
    takes = FIELDS[name].takes
    label = takes.labels.get(text) if isinstance(takes, Choice) else None
    if name == "played_boards":
        *spot, boards = text.split(":")
        places = zip(("section", "round", "table")[-len(spot) :], spot, strict=False)
        return ", ".join([*map(" ".join, places), f"boards {boards}"])
    if name == "room" and (text == PLAN or text.startswith("at:")):
        return ON_THE_PLAN
    return choices(name).get(text, label or text)


def setting(name: str, text: str) -> str:
    """'Paper: Letter'."""
    if control(name) == "tick":
        return FIELDS[name].label + ": no" * (not text)
    return f"{FIELDS[name].label}: {shown(name, text) or 'not given'}"


def _box(mention: Mention) -> str:
    if mention.option not in FIELDS:
        return str(mention)
    value = f": {shown(mention.option, mention.value)}" if mention.value else ""
    return f"\u201c{FIELDS[mention.option].label}{value}\u201d"


def said(message: str) -> str:
    return for_page(message, _box)


def opening(message: str) -> str:
    return for_page(message, _box, opening=True)


def typed(form: Mapping[str, str]) -> Values:
    return {name: text.strip() for name, text in form.items() if text.strip()}


def layout(text: str) -> str:
    """Never a file: the page reads no path that a request names."""
    if named_layout(text, 1) is None:
        raise InputError(say("{room} must be {}, not {!r:.40}.", LAYOUTS, text))
    return text


def arguments(values: Values, names: Iterable[str]) -> dict[str, Any]:
    """Those of the named options that were given, as the public functions take them."""
    given = {name: FIELDS[name].takes.parsed(values[name]) for name in names if name in values}
    if "room" in given:
        layout(values["room"])
    if "time_limit" in given:
        brief = Number(high=LONGEST_SEARCH, above=True)
        brief.require(Mention("time_limit"), given["time_limit"])
    return given


def values_of(holder: object) -> Values:
    """As its options would be typed."""
    return {name: each.value or "on" for name, each in mentions(holder).items() if name in FIELDS}
