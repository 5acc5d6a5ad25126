"""The list of formats, and what each cannot hold. A format's module is loaded only when wanted."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from movesmith.models.check.sharing import copies_named
from movesmith.models.clock import Clock
from movesmith.models.errors import InputError
from movesmith.models.limits import LIMITS, limit_values, wishes_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement, triangles
from movesmith.models.sessions import split_into_sessions
from movesmith.models.words import count, listed, numbered, times

# Tried in turn on any text. Each module's `read` gives nothing for a text that is not its own.
READERS = (
    "own.own_json",
    "scorers.jeanie",
    "own.own_csv",
    "scorers.bridgemate",
    "scorers.asc_or_ebuscore",
)


class Format(NamedTuple):
    """A Format is a kind of file that can be written, with its names and its limits."""

    title: str
    about: str
    ending: str = ""
    writer: str = ""  # a module with `write`, and perhaps `notices`; none, if it is for people
    lacks: str = ""  # keys of the table in `losses`
    label: str = ""  # on the page, if not its title


_BARE = "breaks set-out names details room history clock pre-dealt meetings pivot swiss limits"
_NUMBERS = f"{_BARE} copies void"
_CALLS = "names details room clock swiss limits"
FORMATS = {
    "text": Format("Text", "Facts, calls and schedule", ".txt"),
    "calls": Format("Calls", "The set-out and the calls, with no schedule", lacks=_CALLS),
    "json": Format("JSON", "To keep, and open here again", ".json", "own.own_json"),
    "csv": Format("CSV", "A row for each seating", ".csv", "own.own_csv", _BARE),
    "ebuscore": Format("EBUScore", "For that scoring program", "", "scorers.ebuscore", _NUMBERS),
    "asc": Format("ASC", "For Dutch scoring programs", ".asc", "scorers.asc", _NUMBERS),
    "acblscore": Format(
        "ACBLscore", "For that scoring program", ".mov", "scorers.acblscore", _NUMBERS
    ),
    "magic": Format(
        "Magic Contest", "Rows to paste into it, for pairs", "", "scorers.magic", _NUMBERS
    ),
    "xlsx": Format(
        "A workbook",
        "A workbook",
        ".xlsx",
        "own.own_xlsx",
        "set-out room history clock pre-dealt swiss limits",
        "Excel",
    ),
    "pdf": Format("Download the pack", "Every card and sheet, as a PDF to print", ".pdf"),
    "announcement": Format("Announcement", "To read out"),
}


def module(name: str) -> ModuleType:
    """Import a module of this package by its name, such as "scorers.asc"."""
    return import_module(f"movesmith.formats.{name}")


def format_of(path: Path | None, format: str | None) -> str:
    """Return the format that was asked for, or else the one that the file's ending stands for."""
    if format is not None and format not in FORMATS:
        raise InputError(f"--format must be {listed(FORMATS, 'or')}, not {format!r:.40}.")
    if format or path is None:
        return format or "text"
    endings = {each.ending: name for name, each in FORMATS.items() if each.ending}
    if path.suffix.lower() not in endings:
        raise InputError(
            f"cannot tell a format from the name {path}. "
            f"End it in {listed(endings, 'or')}, or add --format."
        )
    return endings[path.suffix.lower()]


def beyond_plain_rounds(movement: Movement) -> str:
    """Say what the movement has that only our own formats can hold, which may be nothing."""
    wider = {
        "several sessions": movement.sessions > 1,
        "a triangle": bool(triangles(movement)),
        "teams of eight": movement.team_size > 4,
    }
    return listed((what for what, present in wider.items() if present), "or")


def require_room_for(movement: Movement, format: Format) -> None:
    """Raise InputError if the format cannot hold this kind of event at all."""
    if movement.shape.changes_partners and format in (FORMATS["acblscore"], FORMATS["magic"]):
        raise InputError(
            f"an individual is not written for {format.title}. Write EBUScore, ASC or CSV."
        )
    if not is_for_a_scorer(format):
        return
    if movement.sessions > 1 and not all(map(beyond_plain_rounds, split_into_sessions(movement))):
        way = Either(
            "Write a file for each with `convert --session N`, from the event saved as JSON.",
            "Choose one under \u201cWhich session\u201d.",
        )
        template = "{} cannot hold several sessions, and this event has {}. {}"
        raise InputError(say(template, format.title, movement.sessions, way))
    if what := beyond_plain_rounds(movement):
        raise InputError(f"{format.title} cannot hold {what}. Write CSV, Excel or JSON instead.")


def is_for_a_scorer(format: Format) -> bool:
    """Say whether this is a scoring program's format, which holds one session of plain rounds."""
    return format.lacks == _NUMBERS


def losses(movement: Movement, format: Format) -> list[str]:
    """Return a notice of whatever the format leaves out of this movement, or changes in it."""
    limits = _limits_in_words(movement)
    extras = {
        "limits": (limits, f"the limits that it was designed for ({listed(limits)})"),
        "breaks": (movement.breaks, f"the score break after {numbered('round', movement.breaks)}"),
        "set-out": (movement.set_out, "where the boards are set out"),
        "names": (any(entrant.name for entrant in movement.entrants), "the entrants' names"),
        "details": (
            any(e.strength is not None or e.side or e.stationary for e in movement.entrants),
            "their strengths, sides and stationary seats",
        ),
        "room": (movement.room, "the room"),
        "history": (movement.history, "which rounds are history"),
        "clock": (movement.clock != Clock(), "the start and the pace"),
        "pre-dealt": (movement.pre_dealt, "that the boards come dealt"),
        "meetings": (movement.meetings > 1, f"that pairs may meet {times(movement.meetings)}"),
        "pivot": (movement.pivot, "who partners whom"),
        "swiss": (movement.swiss, "what the next draw needs"),
        "copies": (copies_named(movement) > 1, "which copy of the boards goes where"),
        "void": (any(seating.void for seating in movement.seatings), "which seatings are void"),
    }
    lost = [what for present, what in map(extras.__getitem__, format.lacks.split()) if present]
    if format.lacks and any(each.sits_out_the_rest for each in movement.entrants):
        lost.append("that those who sit out all the remaining rounds have not left")
    notices = []
    if lost:
        what = "A file of calls" if format is FORMATS["calls"] else format.title
        notices.append(f"{what} does not hold {listed(lost, 'or')}; JSON holds everything.")
    if format.writer and hasattr(module(format.writer), "notices"):
        notices += module(format.writer).notices(movement)
    return notices


def _limits_in_words(movement: Movement) -> list[str]:
    """Return a phrase for each saved limit, and one for all the wishes."""
    limits = movement.limits
    phrases = []
    for name, value in limit_values(limits).items():
        phrase = LIMITS[name].phrase
        if phrase:
            phrases.append(phrase(value, limits))
    if wishes := wishes_of(limits):
        phrases.append(count(len(wishes), "wish", "wishes"))
    return phrases
