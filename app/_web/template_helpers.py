"""All that the templates may call."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from flask import request
from jinja2 import Environment, StrictUndefined

from movesmith._pack.director_pages import sheet
from movesmith._pack.names import numbered_line
from movesmith._pack.options import PARTS
from movesmith._text import answer, revision, summary, verdict
from movesmith._text.event_words import EIGHTS_NUMBERING
from movesmith._web import fields
from movesmith._web.answers import address_of, desk, shown_by
from movesmith._web.fields import SHARED, Values
from movesmith._web.floor_plan import cautions_of, room_as_drawn
from movesmith._web.movement_view import Shown
from movesmith._web.plan_drawing import LivePlan, Viewing
from movesmith._web.questions import Design
from movesmith._web.replies import movement_in
from movesmith._web.request_guard import is_local
from movesmith._web.saved_evening import Night, Stage, room_of
from movesmith._web.schedule_grid import Grid, place_of
from movesmith.formats.files import LARGEST_FILE, TOO_LARGE
from movesmith.formats.registry import FORMATS, beyond_plain_rounds
from movesmith.models.check.sharing import copies_named
from movesmith.models.entrants import Entrant
from movesmith.models.messages import Message, options_in
from movesmith.models.movement import Movement, entrant_key, entrant_name, still_here
from movesmith.models.request import TURNOUTS
from movesmith.models.words import capital, count, span


def install(templates: Environment) -> None:
    templates.undefined = StrictUndefined
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.finalize = _encodable
    templates.filters.update(said=fields.said, opening=fields.opening, capital=capital, day=_day)
    ours = address_of, desk, is_local, movement_in, place_of, shown_by, cautions_of, Grid, LivePlan
    here = as_drawn, entrant_label, for_another, form_values, for_longer, replan_values, view_asked
    of_the_club = marks_of, saved_nights, settings_used
    words = count, span, options_in, entrant_key, numbered_line
    rest = beyond_plain_rounds, copies_named, sheet, still_here
    named: tuple[Any, ...] = (*ours, *here, *of_the_club, *words, *rest)
    templates.globals.update({each.__name__: each for each in named}, fields=fields)
    templates.globals.update(
        answers=answer, revisions=revision, verdicts=verdict, summaries=summary
    )
    templates.globals.update(
        FORMATS=FORMATS, TURNOUTS=TURNOUTS, PARTS=PARTS, EIGHTS_NUMBERING=EIGHTS_NUMBERING
    )
    templates.globals.update(largest_file=LARGEST_FILE, too_large=TOO_LARGE)
    # Unless a page has them.
    templates.globals.update(job=None, running=False, answer=None, problem="", busy=())
    templates.globals.update(night=None, shown=None)


def _encodable(value: Any) -> object:
    """JSON can hold half a character."""
    return value.encode(errors="replace").decode() if type(value) in (str, Message) else value


def _day(moment: datetime) -> str:
    here = moment.astimezone()
    year = f" {here.year}" * (here.year != datetime.now().year)
    return f"{here:%A} {here.day} {here:%B}{year}, {here:%H:%M}"


def entrant_label(movement: Movement, entrant: Entrant) -> str:
    label = capital(entrant_name(movement, entrant))
    return f"{label}: {entrant.name}" if entrant.name else label


def view_asked(shown: Shown) -> Viewing:
    movement, asked = shown.movement, request.args
    who = (each for each in movement.entrants if entrant_key(movement, each) == asked.get("who"))
    boards = asked.get("arrows") == "boards"
    return Viewing(asked.get("round", type=int), next(who, None), boards, "narrow" in asked)


def as_drawn(rows: list[tuple[str, str]], shown: Shown) -> list[tuple[str, str]]:
    """A movement's facts, with the room's as the plan has them."""
    return [(name, room_as_drawn(shown) if name == "Room" else text) for name, text in rows]


def form_values(limits: Values, night: Night, shown: Shown | None = None) -> Values:
    """A form's own limits, with the evening's settings as they are now."""
    settings = shown.settings if shown else night.settings()
    return limits | {name: settings.get(name, "") for name in (*SHARED, "at")}


def for_another(question: Design, request: Values) -> Values:
    """What a button must hold to ask for that, with as much effort. The evening has the rest."""
    kept = {n: v for n, v in question.values.items() if n in (*fields.EFFORT, "no_library")}
    return {name: text for name, text in (kept | request).items() if name not in SHARED}


def for_longer(question: Design) -> Values:
    seconds = min(5 * question.seconds, fields.LONGEST_SEARCH)
    return for_another(question, question.values | {"time_limit": f"{seconds:g}"})


def replan_values(shown: Shown) -> Values:
    """The evening's length is planned afresh, and a movement keeps its own breaks."""
    values = fields.values_of(shown.limits) | {
        "rounds": "",
        "boards_per_round": "",
        "allow": "on" * bool(shown.allow),
    }
    return values | ({"break_after": ""} if shown.movement.breaks else {})


def settings_used(night: Night, question: Design) -> Iterator[tuple[str, str, str]]:
    """Each of the club's settings: its name, tonight's value, and the usual one if that differs."""
    used, usual = form_values(question.values, night), night.usual
    for name in fields.boxes_in(fields.CLUB):
        is_for_pairs = name == "winners" and not {"pairs", "tables"} & used.keys()
        if name in usual and name != "entrants" and not is_for_pairs:
            same = (
                room_of(used) == room_of(usual) if name == "room" else used.get(name) == usual[name]
            )
            yield name, used.get(name, ""), "" if same else usual[name]


def marks_of(night: Night, stage: Stage) -> Iterator[str]:
    """What tells it from the evening's other steps: its time, and the limits asked for it alone."""
    if stage.begun:
        yield f"{stage.begun.astimezone():%H:%M}"
    for name, text in night.unusual(stage.request or {}).items():
        if name not in (*TURNOUTS, *SHARED):
            yield fields.setting(name, text)


def saved_nights(most: int | None = None) -> list[tuple[str, Night | str]]:
    """Those in which something was asked, and those which cannot be read."""
    nights = desk().nights.newest_first()
    return list(islice((e for e in nights if isinstance(e[1], str) or e[1].stages), most))
