"""The questions that an evening asks its director, and the request that the answers make."""

from collections.abc import Sequence
from typing import NamedTuple

from movesmith._text.family_list import FAMILY_ENTRANTS
from movesmith._web import fields
from movesmith._web.fields import TIMES, Values
from movesmith._web.saved_evening import room_as_settings, room_of
from movesmith._web.tonight.wishes import wishes_in, wishes_to_ask, with_wishes
from movesmith.models.limits import DISTANCES
from movesmith.models.request import TURNOUTS

USUAL_EVENT = "pairs"


class Question(NamedTuple):
    """A Question is a heading in the director's words, with the boxes that answer it."""

    key: str
    heading: str
    boxes: tuple[str, ...]


QUESTIONS = (
    Question(
        "boards", "What boards have you got?", ("max_boards", "copies", "max_shares", "pre_dealt")
    ),
    Question(
        "time",
        "How long have you got?",
        (
            *("start", "finish", "boards", "rounds", "boards_per_round"),
            *("minutes_per_board", "minutes_per_round", "break_minutes", "break_after"),
            "fresh_boards",
        ),
    ),
    Question("room", "What is the room like?", ("room", *DISTANCES, "move_markers")),
    Question(
        "people",
        "Has anybody special needs?",
        ("wishes", "stationary", "spare_stationary", "max_sit_out", "may_join"),
    ),
    Question(
        "event",
        "What kind of event is it?",
        (
            *("winners", "odd_team", "team_size", "sessions", "sections", "crossover", "meetings"),
            *("head_to_head", "pivot", "barometer", "prefer", "movement"),
        ),
    ),
    Question("search", "How hard should it look?", (*fields.SEARCH_OPTIONS, "no_library")),
)
# The small print under these boxes, where the option's own would leave a director guessing.
HINTS = {
    "max_boards": "The highest board number that you have; usually 36",
    "copies": "2 if every board has been dealt twice; usually 1",
    "max_shares": "0 for no sharing; 1 lets one table share boards with another",
    "pre_dealt": "So that nobody need shuffle before round 1",
    "finish": "Give a start too, and the evening is made to fit",
    "rounds": "Leave it empty to have it chosen for you",
    "break_after": "Such as 5; or 4,8 for two breaks",
    "fresh_boards": "No board is played on both sides of it, so people may talk about the hands",
    "room": "How the tables stand",
    "share_within": "Counted in tables, so 1 means neighbours only",
    "max_walk": "How many tables away anybody may be sent between rounds",
    "max_carry": "How many tables away the boards may be sent",
    "move_markers": "They are then put out in whatever order makes the walks shortest",
    "stationary": "They get seats that stay at one table. To say who, use the first button above",
    "max_sit_out": "The most boards for which anybody may wait",
    "may_join": "After you have started. The movement will be one that can take them",
    "winners": "One ranking for the room, or one for NS and one for EW",
    "odd_team": "If a team is left over, it can sit out as a bye, or three can play as a triangle",
    "sessions": "Or the weeks of a league. Any rounds that you give are for all of them together",
    "sections": "To divide a large field. Each needs its own copy of the boards",
    "crossover": "They meet another section's pairs in the next session",
    "meetings": "Usually 1; 2 to play everybody twice",
    "head_to_head": "Each round is a whole match between two teams",
    "pivot": "Everybody partners each of their team-mates",
    "barometer": "Every table plays the same boards at the same time",
    "prefer": "The fairest movement may need cards, or more calls",
    "movement": "Only if you want that one and no other",
    "source": "Usually among those that clubs know, and for a new one only if none suits",
    "time_limit": "How many seconds you will wait for a new movement; usually 60",
    "seed": "Type any number, and a search may find a different movement",
}
LIMIT_BOXES = [name for question in QUESTIONS for name in question.boxes]
# These can be laid over any movement, so they can be changed for a file, and during play.
FOR_ANY_MOVEMENT = (*TIMES, "minutes_per_round", "room")
FOR_A_FILE_TOO = (*FOR_ANY_MOVEMENT, "copies", "break_after", "pre_dealt", "move_markers")
DESIGNED_BOXES = ["turnout", "entrants", *(n for n in LIMIT_BOXES if n not in FOR_ANY_MOVEMENT)]
_FOR_TEAMS = "pre_dealt", "odd_team", "team_size", "head_to_head", "pivot"
# A box means nothing until each of these others is filled in.
_NEEDS = {
    "fresh_boards": ("break_after",),
    "spare_stationary": ("stationary",),
    "crossover": ("sessions", "sections"),
    **dict.fromkeys((*DISTANCES, "move_markers"), ("room",)),
}


def counted_in(settings: Values) -> str:
    """Return what the turnout is counted in, such as "pairs"."""
    chosen = settings.get("entrants", "")
    return chosen if chosen in TURNOUTS else USUAL_EVENT


def noun_for(settings: Values) -> str:
    """Return what one entrant is called, such as "pair"."""
    return {"teams": "team", "players": "player"}.get(counted_in(settings), "pair")


def applies(name: str, settings: Values) -> bool:
    """Say whether a box bears on the event. One that does not is hidden, and keeps its value."""
    kind = counted_in(settings)
    if name in _FOR_TEAMS and kind != "teams":
        return False
    if name in ("winners", "crossover") and kind not in ("pairs", "tables"):
        return False
    if (name == "meetings" and kind == "players") or (name == "boards" and settings.get("finish")):
        return False
    return all(settings.get(each) for each in _NEEDS.get(name, ()))


def families_for_other_events(settings: Values) -> list[str]:
    """Return the families that cannot seat this kind of event. One that was chosen is ignored."""
    plural = "pairs" if counted_in(settings) == "tables" else counted_in(settings)
    return [family for family, entrants in FAMILY_ENTRANTS.items() if entrants != plural]


def turnout_of(settings: Values, listed: int) -> Values:
    """Return the turnout as a request has it. Where none is typed, the list of names gives it."""
    kind = counted_in(settings)
    if typed := settings.get("turnout"):
        return {kind: typed}
    return {"pairs" if kind == "tables" else kind: str(listed)} if listed else {}


def request_of(settings: Values, names: Sequence[str]) -> Values:
    """Return the request that the settings make, or none at all if there is no turnout yet.

    It has the clock and the room only where a limit depends on them. Otherwise those are laid over
    the movement afterwards, so that to change them never changes it.
    """
    turnout = turnout_of(settings, len(names))
    if not turnout:
        return {}
    limits = {n: settings[n] for n in LIMIT_BOXES if settings.get(n) and applies(n, settings)}
    for name in "minutes_per_round", "room":
        limits.pop(name, None)
    if limits.get("movement") in families_for_other_events(settings):
        del limits["movement"]
    if "finish" not in limits:
        limits.pop("start", None)
        limits.pop("minutes_per_board", None)
    if not limits.keys().isdisjoint([*DISTANCES, "move_markers"]):
        limits["room"] = room_of(settings)
    return with_wishes(turnout | limits, wishes_to_ask(settings, names))


def limits_of_request(request: Values, usual: Values) -> Values:
    """Return the settings that make this request, beside the club's `usual` ones.

    A limit that it lacks is cleared. The clock and the room are left alone unless it has them.
    """
    kind = next((each for each in TURNOUTS if each in request), USUAL_EVENT)
    settings = {"entrants": kind, "turnout": request.get(kind, "")}
    for name in LIMIT_BOXES:
        if name in request:
            settings[name] = request[name]
        elif (
            name in usual
            and name not in FOR_ANY_MOVEMENT
            and applies(name, usual | request | settings)
        ):
            settings[name] = ""
    if "room" in request:
        settings |= room_as_settings(request["room"])
    return with_wishes(settings, wishes_in(request))
