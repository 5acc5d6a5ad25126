"""Everything that the templates may call. `install` lists it all."""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any

from flask import request
from jinja2 import Environment, StrictUndefined

from movesmith import late_slip
from movesmith._pack.director_pages import notes_for_the_director, sheet
from movesmith._pack.names import numbered_line
from movesmith._pack.options import PARTS, usual_parts
from movesmith._text import answer, revision, summary, verdict
from movesmith._text.event_words import EIGHTS_NUMBERING
from movesmith._text.fixture_list import fixture_list
from movesmith._text.starting_list import starting_tables
from movesmith._web import fields
from movesmith._web.addresses import address_of
from movesmith._web.answers import current_view
from movesmith._web.builder_links import builder_address, rows_for_editor
from movesmith._web.document_view import understood_rows
from movesmith._web.fields import EVENING_SETTINGS, Values
from movesmith._web.forms import is_for_pairs, values_of
from movesmith._web.line_numbers import as_ranges
from movesmith._web.movement_view import MovementView
from movesmith._web.plan_drawing import PlanDrawing, PlanOptions
from movesmith._web.questions import Design
from movesmith._web.replies import movement_in
from movesmith._web.request_guard import is_local
from movesmith._web.saved_evening import SavedEvening, Stage, room_of
from movesmith._web.schedule_grid import ScheduleGrid, cell_of
from movesmith._web.server_state import state
from movesmith.formats.files import LARGEST_FILE, LARGEST_SCAN, TOO_LARGE
from movesmith.formats.registry import FORMATS
from movesmith.models.check.sharing import copies_named
from movesmith.models.entrants import Entrant
from movesmith.models.fixtures import is_a_league
from movesmith.models.limits import Limits
from movesmith.models.messages import Message, options_in
from movesmith.models.movement import Movement, entrant_key, entrant_name, entrants_still_here
from movesmith.models.request import TURNOUTS
from movesmith.models.words import capital, count, listed, numbered, span

LONGER_SEARCH = 5  # times as long as one that ran out of time


def install(templates: Environment) -> None:
    """Give the templates their filters, functions and constants."""
    templates.undefined = StrictUndefined
    templates.trim_blocks = True
    templates.lstrip_blocks = True
    templates.finalize = _encodable
    templates.filters.update(
        page_text=fields.page_text, page_sentence=fields.page_sentence, capital=capital, day=_day
    )
    functions: list[Callable[..., Any]] = [
        # From this module.
        entrant_label,
        form_values,
        list_evenings,
        longer_search_values,
        other_request_values,
        plan_options_in_address,
        replan_values,
        settings_used,
        stage_details,
        # From the rest of the page.
        PlanDrawing,
        ScheduleGrid,
        address_of,
        as_ranges,
        builder_address,
        cell_of,
        current_view,
        is_local,
        movement_in,
        rows_for_editor,
        state,
        understood_rows,
        # From the rest of the package.
        copies_named,
        count,
        entrant_key,
        listed,
        notes_for_the_director,
        numbered,
        numbered_line,
        options_in,
        sheet,
        span,
        fixture_list,
        is_a_league,
        late_slip,
        usual_parts,
        starting_tables,
        entrants_still_here,
    ]
    templates.globals.update({function.__name__: function for function in functions})
    templates.globals.update(
        fields=fields, answers=answer, revisions=revision, verdicts=verdict, summaries=summary
    )
    templates.globals.update(
        EIGHTS_NUMBERING=EIGHTS_NUMBERING,
        FORMATS=FORMATS,
        LARGEST_FILE=LARGEST_FILE,
        LARGEST_SCAN=LARGEST_SCAN,
        PARTS=PARTS,
        TOO_LARGE=TOO_LARGE,
        TURNOUTS=TURNOUTS,
    )
    # These apply wherever a page does not give its own.
    templates.globals.update(
        job=None, running=False, answer=None, problem="", busy=(), evening=None, view=None
    )


def _encodable(value: Any) -> object:
    """Replace any half of a character, which JSON can hold but UTF-8 cannot."""
    # Not isinstance, since markup is a kind of str too, and must stay markup.
    if type(value) in (str, Message):
        return value.encode(errors="replace").decode()
    return value


def _day(moment: datetime) -> str:
    """Return a time such as "Tuesday 3 March, 19:15", with the year unless it is this one."""
    local = moment.astimezone()
    day = f"{local:%A} {local.day} {local:%B}"
    if local.year != datetime.now().year:
        day += f" {local.year}"
    return f"{day}, {local:%H:%M}"


def entrant_label(movement: Movement, entrant: Entrant) -> str:
    label = capital(entrant_name(movement, entrant))
    return f"{label}: {entrant.name}" if entrant.name else label


def plan_options_in_address(view: MovementView) -> PlanOptions:
    movement = view.movement
    entrants = {entrant_key(movement, entrant): entrant for entrant in movement.entrants}
    return PlanOptions(
        round=request.args.get("round", type=int),
        who=entrants.get(request.args.get("who", "")),
        boards=request.args.get("arrows") == "boards",
        narrow="narrow" in request.args,
    )


def form_values(limits: Values, evening: SavedEvening, view: MovementView | None = None) -> Values:
    """Return a form's own limits, with the evening's settings as they are now."""
    settings = view.settings if view else evening.settings()
    return limits | {name: settings.get(name, "") for name in (*EVENING_SETTINGS, "at")}


def other_request_values(question: Design, other: Values) -> Values:
    """Return what a button must hold to ask for another design, with as much effort as this one.

    The evening supplies its own settings.
    """
    kept = (*fields.SEARCH_OPTIONS, "no_library")
    values = {name: text for name, text in question.values.items() if name in kept} | other
    return {name: text for name, text in values.items() if name not in EVENING_SETTINGS}


def longer_search_values(question: Design) -> Values:
    seconds = min(LONGER_SEARCH * question.seconds, fields.LONGEST_SEARCH)
    return other_request_values(question, question.values | {"time_limit": f"{seconds:g}"})


def replan_values(view: MovementView) -> Values:
    """Return what the re-plan form starts with. The movement's own limits need no box."""
    values = {"allow": "on" if view.allow else ""}
    if not view.movement.breaks:  # otherwise it keeps its own
        values |= values_of(Limits(break_after=view.limits.break_after))
    return values


def settings_used(evening: SavedEvening, question: Design) -> Iterator[tuple[str, str, bool]]:
    """Yield each of the club's settings, with tonight's value and whether that is different."""
    used = form_values(question.values, evening)
    usual = evening.club_settings
    for name in fields.boxes_in(fields.CLUB_FORM):
        if name not in usual or name == "entrants":
            continue
        if name == "winners" and not is_for_pairs(used):
            continue
        if name == "room":
            is_different = room_of(used) != room_of(usual)
        else:
            is_different = used.get(name) != usual[name]
        yield name, used.get(name, ""), is_different


def stage_details(evening: SavedEvening, stage: Stage) -> Iterator[str]:
    """Yield what tells a stage from the others: its time, and the limits asked for it alone."""
    if stage.begun_at:
        yield f"{stage.begun_at.astimezone():%H:%M}"
    for name, text in evening.unusual(stage.request or {}).items():
        if name not in (*TURNOUTS, *EVENING_SETTINGS):
            yield fields.labelled_value(name, text)


def list_evenings(most: int | None = None) -> list[tuple[str, SavedEvening | str]]:
    """Return the evenings in which something was asked, and those which cannot be read."""
    worth_listing = (
        (key, evening)
        for key, evening in state().evenings.newest_first()
        if isinstance(evening, str) or evening.stages
    )
    return list(islice(worth_listing, most))
