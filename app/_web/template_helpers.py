"""Everything that the templates may call. `install` lists it all."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import Any

from flask import request
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from movesmith import late_slip
from movesmith._pack.director_pages import notes_for_the_director, sheet
from movesmith._pack.options import PARTS
from movesmith._text import answer, revision, summary, verdict
from movesmith._text.event_words import EIGHTS_NUMBERING
from movesmith._text.fixture_list import fixture_list
from movesmith._text.starting_list import starting_tables
from movesmith._web import fields
from movesmith._web.addresses import address_of
from movesmith._web.builder_links import builder_address, rows_for_editor
from movesmith._web.document_view import understood_rows
from movesmith._web.fields import Values
from movesmith._web.line_numbers import as_ranges
from movesmith._web.movement_view import MovementView
from movesmith._web.plan_drawing import PlanDrawing, PlanOptions
from movesmith._web.replies import movement_in
from movesmith._web.request_guard import is_local
from movesmith._web.saved_evening import SavedEvening
from movesmith._web.schedule_grid import ScheduleGrid, cell_of
from movesmith._web.server_state import state
from movesmith._web.tonight.requests import HINTS
from movesmith._web.tonight.roster import club_list, names_typed, rows_in
from movesmith.formats.files import LARGEST_FILE, LARGEST_SCAN, TOO_LARGE
from movesmith.formats.registry import FORMATS
from movesmith.models.check.facts import facts_of
from movesmith.models.check.sharing import copies_named
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError
from movesmith.models.fixtures import is_a_league
from movesmith.models.messages import Message, options_in
from movesmith.models.movement import Movement, entrant_key, entrant_name, session_rounds
from movesmith.models.one_session import one_session
from movesmith.models.words import capital, count, listed, numbered, span


def install(templates: Environment) -> None:
    """Give the templates their filters, functions and constants."""
    templates.undefined = StrictUndefined
    templates.trim_blocks = True
    templates.lstrip_blocks = True
    templates.finalize = _encodable
    templates.filters.update(
        page_text=fields.page_text,
        page_sentence=fields.page_sentence,
        capital=capital,
        day=_day,
        time=_time,
        whole_ranges=_whole_ranges,
    )
    functions: list[Callable[..., Any]] = [
        # From this module.
        entrant_label,
        list_evenings,
        members_to_tick,
        names_in_brief,
        plan_options_in_address,
        round_on_the_cards,
        size_in_words,
        # From the rest of the page.
        PlanDrawing,
        ScheduleGrid,
        address_of,
        as_ranges,
        builder_address,
        cell_of,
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
        one_session,
        options_in,
        sheet,
        span,
        fixture_list,
        is_a_league,
        late_slip,
        starting_tables,
    ]
    templates.globals.update({function.__name__: function for function in functions})
    templates.globals.update(
        fields=fields, answers=answer, revisions=revision, verdicts=verdict, summaries=summary
    )
    templates.globals.update(
        EIGHTS_NUMBERING=EIGHTS_NUMBERING,
        FORMATS=FORMATS,
        HINTS=HINTS,
        LARGEST_FILE=LARGEST_FILE,
        LARGEST_SCAN=LARGEST_SCAN,
        PARTS=PARTS,
        TOO_LARGE=TOO_LARGE,
    )
    # These apply wherever a page does not give its own.
    templates.globals.update(
        job=None,
        running=False,
        answer=None,
        problem="",
        busy=(),
        evening=None,
        view=None,
        screen=None,
    )


def _encodable(value: Any) -> object:
    """Replace any half of a character, which JSON can hold but UTF-8 cannot."""
    # Not isinstance, since markup is a kind of str too, and must stay markup.
    if type(value) in (str, Message):
        return value.encode(errors="replace").decode()
    return value


def _whole_ranges(text: str) -> Markup:
    """Return the text as markup in which no line breaks within a range, such as "7-9"."""
    escaped = str(escape(text))
    return Markup(re.sub(r"\b\d+-\d+\b", r'<span class="range">\g<0></span>', escaped))


def _day(moment: datetime) -> str:
    """Return a time such as "Tuesday 3 March, 19:15", with the year unless it is this one."""
    local = moment.astimezone()
    day = f"{local:%A} {local.day} {local:%B}"
    if local.year != datetime.now().year:
        day += f" {local.year}"
    return f"{day}, {local:%H:%M}"


def _time(moment: datetime) -> str:
    return f"{moment.astimezone():%H:%M}"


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


def round_on_the_cards(movement: Movement, number: int) -> tuple[int, int]:
    """Return the session of a round that is counted through the event, and its number in that."""
    for session, rounds in session_rounds(movement).items():
        if number < rounds.stop:
            return session, number - rounds.start + 1
    return movement.sessions, number


def size_in_words(view: MovementView, session: int) -> str:
    """Return the field, the rounds, the boards and the time, for one session if one is given."""
    movement = one_session(view.movement, session or None)
    facts = facts_of(movement) if session else view.report.facts
    field, *_, rounds, boards = (capital(text) for _, text in summary.essentials(movement, facts))
    if session:
        rounds = f"Session {session} has {rounds}"
    return f"{field}. {rounds}. {boards}. {summary.time_rows(movement)[0][1]}"


def members_to_tick(settings: Values) -> list[str]:
    """Return the club's list in order, with anybody who is ticked and has since left it."""
    names = settings.get("ticked", "").splitlines()
    with suppress(InputError):
        names += [row.name for row in club_list(settings).rows]
    return sorted(set(names), key=str.casefold)


def names_in_brief(settings: Values) -> tuple[int, tuple[str, ...]]:
    """Return how many are named, and the notes on how the list was read."""
    try:
        return len(rows_in(settings)), names_typed(settings.get("names", "")).notes
    except InputError:
        return 0, ()


def list_evenings(most: int | None = None) -> list[tuple[str, SavedEvening | str]]:
    """Return the evenings in which something was asked, and those which cannot be read."""
    worth_listing = (
        (key, evening)
        for key, evening in state().evenings.newest_first()
        if isinstance(evening, str) or evening.stages or (evening.game and evening.game.steps)
    )
    return list(islice(worth_listing, most))
