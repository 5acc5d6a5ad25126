"""The boxes on the page's forms, and what they are called. Each is a declared option."""

from collections.abc import Iterable, Mapping

from movesmith._pack.options import PackOptions
from movesmith._text.family_list import FAMILY_TITLES
from movesmith._text.wish_words import wish_as_demand
from movesmith.models.entry_list import Sheet
from movesmith.models.limits import WISH_KINDS, Limits
from movesmith.models.messages import Mention, for_page
from movesmith.models.options import (
    Choice,
    Files,
    Number,
    Option,
    OptionType,
    Tick,
    Whole,
    options_of,
)
from movesmith.models.request import TURNOUTS, Request, SearchOptions
from movesmith.models.room import ROWS_AS_NEEDED
from movesmith.models.shape import KINDS
from movesmith.models.wishes import parse_wish
from movesmith.models.words import count

Values = dict[str, str]  # what is typed in boxes, by their names

LONGEST_SEARCH = 600  # seconds
ROOM_ON_THE_PLAN = "plan"  # the room whose tables stand where the evening has them
SCORERS = "ebuscore", "acblscore", "magic", "asc"
TURNOUT_LABELS = {
    "teams": "Teams",
    "pairs": "Pairs",
    "tables": "Tables of pairs",
    "players": "Players (individual)",
}

# These are on the menu above each column of a table, by the words of --columns.
COLUMN_LABELS = {
    "round": "Round",
    "table": "Table",
    "ns": "NS",
    "ew": "EW",
    "pairs": "NS v EW",
    "boards": "Boards",
    "first_board": "First board",
    "last_board": "Last board",
    "set": "Board set",
    "section": "Section",
    "north": "North",
    "south": "South",
    "east": "East",
    "west": "West",
    "-": "Ignore",
}

# These are headings on the forms.
UNSAID = "What it may leave unsaid"
RULES = "The rules"

_KINDS = Choice({None: "As it says"} | {kind: kind.capitalize() for kind in KINDS})
_PAGE_ONLY = {
    "kind": Option(_KINDS, UNSAID, "Teams, pairs or individual"),
    "entry": Option(
        OptionType(),
        UNSAID,
        "Which movement",
        hint="In a file of several: 3, or 3+4 for two sections",
    ),
    "encoding": Option(
        OptionType(), UNSAID, "Code page", hint="Only if accented letters come out wrong: cp1250"
    ),
    "allow": Option(Tick(), RULES, "Pairs may meet twice"),
    # These have places of their own on the page.
    "columns": Option(OptionType(), "", "What each column holds"),
    "pages": Option(OptionType(), "", "Pages to read"),
    "sheet": Option(OptionType(), "", "Sheets to read"),
    "skip_lines": Option(OptionType(), "", "Leave out lines"),
    "entrants": Option(Choice(TURNOUT_LABELS), "", "Event"),
    "turnout": Option(OptionType(), "", "How many"),
    "entry_list": Option(OptionType(), "", "Entrants"),
    "ticked": Option(OptionType(), "", "Ticked on the club's list"),
    "latecomers": Option(OptionType(), "", "Latecomers"),
    "members": Option(OptionType(), "", "The club's list"),
    "wishes": Option(OptionType(), "", "Wishes"),
    "no_library": Option(Tick(), "", "Leave out the club's library"),
    "resume": Option(
        OptionType(), "", "Next round starts at", hint="If not as the start would have it"
    ),
    "played": Option(Whole(), "", "Rounds already played"),
    "join": Option(Whole(), "", "How many join"),
    "leave": Option(OptionType(), "", "Who leaves"),
    "played_boards": Option(OptionType(), "", "Wrong boards played"),
    "missed_call": Option(Whole(most=2, between=":"), "", "A call was missed after round"),
    "sat": Option(OptionType(), "", "Somebody sat at the wrong table"),
    "now": Option(OptionType(), "", "The next round can start at"),
    "parts": Option(OptionType(), "", "Parts to print"),
    "names": Option(OptionType(), "", "Names"),
    "withdraw": Option(OptionType(), "", "Somebody withdraws"),
}


# No box names a file, since the page opens no path.
_ASKED_IN_BOXES = {
    name: each
    for name, each in options_of(Request).items()
    if not isinstance(each.takes, Files | Sheet)
}
FIELDS = options_of(PackOptions) | _ASKED_IN_BOXES | options_of(SearchOptions) | _PAGE_ONLY

# These are offered from a list, though other values can be typed in the address.
_SUGGESTED = {
    "room": {"": "Not given", "line": "One line", "circle": "A circle", "horseshoe": "A horseshoe"}
    | {
        f"grid:{ROWS_AS_NEEDED}x{wide}": f"Rows of {wide}, numbered in a snake"
        for wide in range(2, 9)
    },
    "movement": {"": "Any"} | FAMILY_TITLES,
}

Form = dict[str, list[str]]  # the boxes under each heading


def _by_heading(names: Iterable[str], options: Mapping[str, Option] = FIELDS) -> Form:
    form: Form = {}
    for name in dict.fromkeys(names):
        form.setdefault(options[name].group, []).append(name)
    return form


SEARCH_OPTIONS = [name for name in options_of(SearchOptions) if name != "workers"]
_REQUEST_OPTIONS = [name for name in _ASKED_IN_BOXES if name not in TURNOUTS]

DESIGN_FORM = _by_heading([*options_of(Limits), *_REQUEST_OPTIONS, *SEARCH_OPTIONS])
CHECK_FORM = {UNSAID: ["kind", "winners", "entry", "encoding"]}
CHECK_FORM |= _by_heading([*options_of(Limits), "allow"])
# These are true of one document, so they can be asked for beside it, and do not pass to the next.
ABOUT_THE_FILE = *CHECK_FORM[UNSAID], "boards_per_round"
CLUB_FORM = {
    "The club": ["club", "entrants", "winners", "scorer"],
    "The boards": ["max_boards", "copies", "pre_dealt"],
    "The evening": ["start", "minutes_per_board", "boards", "paper"],
    "The room": ["room", "move_markers"],
}

TIMES = "start", "minutes_per_board", "break_minutes"
PAPERWORK = "scorer", "title", "club", "paper", "cards_per_page"


def boxes_in(form: Form) -> list[str]:
    return [name for names in form.values() for name in names]


def is_tick_box(name: str) -> bool:
    return isinstance(FIELDS[name].takes, Tick)


def takes_one_number(name: str) -> bool:
    """Tell whether a tablet should offer its number pad for this box."""
    takes = FIELDS[name].takes
    return isinstance(takes, Number) or (isinstance(takes, Whole) and takes.most == 1)


def hint_for(option: Option) -> str:
    """Return the small print under an option's box."""
    if option.hint:
        return option.hint
    return f"Usually {option.usual}" if option.usual else ""


def choices(name: str) -> dict[str, str]:
    """Return a list box's labels by value, or none for another box. The first is the default."""
    takes = FIELDS[name].takes
    if not isinstance(takes, Choice):
        return _SUGGESTED.get(name, {})
    (_, default_label), *others = takes.labels.items()
    return {"": default_label} | {str(value): label for value, label in others}


def values_offered(name: str, values: Values) -> list[str]:
    """Return the values in a list box: its usual ones, and whatever it holds now."""
    offered = list(choices(name))
    if name == "room" and values.get("at"):
        offered.append(ROOM_ON_THE_PLAN)
    return list(dict.fromkeys([*offered, values.get(name, "")]))


def value_label(name: str, text: str) -> str:
    """Return a box's value in the page's words, such as "One line" for the room "line"."""
    if name == "played_boards":  # such as 3:4:7-8
        *numbers, boards = text.split(":")
        nouns = ("section", "round", "table")[-len(numbers) :]
        places = [f"{noun} {number}" for noun, number in zip(nouns, numbers, strict=False)]
        return ", ".join([*places, f"boards {boards}"])
    if name == "sat":  # such as 3:4:4:7
        numbers = text.split(":")
        headings = ["section", "round", "table"] if len(numbers) % 2 else ["round", "table"]
        places = [f"{noun} {number}" for noun, number in zip(headings, numbers, strict=False)]
        return ", ".join([*places, " and ".join(numbers[len(headings) :])])
    if name == "entry_list" and text:
        return f"a list of {count(len(text.strip().splitlines()), 'line')}"
    if name == "columns":  # such as round,ns,ew,-,boards
        return ", ".join(COLUMN_LABELS.get(role, role) for role in text.split(","))
    if name == "room" and (text == ROOM_ON_THE_PLAN or text.startswith("at:")):
        return "as on the plan"
    if text in choices(name):
        return choices(name)[text]
    takes = FIELDS[name].takes
    return takes.labels.get(text, text) if isinstance(takes, Choice) else text


def labelled_value(name: str, text: str) -> str:
    """Return a box's label with its value, such as "Paper: Letter"."""
    label = FIELDS[name].label
    if is_tick_box(name):
        return label if text else f"{label}: no"
    return f"{label}: {value_label(name, text) or 'not given'}"


def page_text(message: str) -> str:
    """Return the message with each option that it names called by its box, and not by its flag."""
    return for_page(message, _box_name)


def page_sentence(message: str) -> str:
    """Return the message as `page_text` does, but beginning with a capital."""
    return for_page(message, _box_name, opening=True)


def _box_name(mention: Mention) -> str:
    if mention.option == "entrants":  # The box of that name has the kind of event.
        mention = Mention("names")
    if mention.option not in FIELDS:
        return str(mention)
    name = FIELDS[mention.option].label
    if mention.option in WISH_KINDS and (wish := parse_wish(mention.option, mention.value)):
        people = [who.named("number") for who in wish.who]
        return f"\u201c{wish_as_demand(wish.kind, people, wish.rounds, wish.table)}\u201d"
    if mention.value and not is_tick_box(mention.option):
        name += f": {value_label(mention.option, mention.value)}"
    return f"\u201c{name}\u201d"
