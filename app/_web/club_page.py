"""The page on which the club is set up, and the ways in and out of its library.

What is typed there is kept at once, but is used only after Save. A box of "3" boards, on its way to
"36", would otherwise have tonight's movement designed again.
"""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._pack.options import PackOptions
from movesmith._web import fields
from movesmith._web.addresses import address_of, find_evening, find_job, with_query
from movesmith._web.answers import original_view
from movesmith._web.entering.boxes import LONGEST_NAME
from movesmith._web.fields import ROOM_ON_THE_PLAN, Values
from movesmith._web.forms import parse_options, without_blanks
from movesmith._web.questions import Check
from movesmith._web.saved_evening import SavedEvening, new_evening_key, room_as_settings, room_of
from movesmith._web.server_state import state
from movesmith._web.stale_pages import changes_typed, typed
from movesmith._web.tonight.requests import DESIGNED_BOXES, counted_in
from movesmith._web.tonight.roster import club_list
from movesmith._web.tonight.screen import back_to
from movesmith._web.tonight.steps import is_open
from movesmith._web.uploads import read_room_upload, read_upload
from movesmith.models.check.reusable import is_reusable
from movesmith.models.clock import Clock
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import NO_LIMITS, Limits
from movesmith.models.messages import Mention
from movesmith.models.movement import Movement, with_changes
from movesmith.models.options import options_of

BOXES = fields.boxes_in(fields.CLUB_FORM)

pages = Blueprint("club", __name__)


@pages.get("/club")
def page() -> str:
    return _render()


@pages.post("/club/typed")
def keep_typing() -> ResponseReturnValue:
    """Keep what has been typed so far, so that leaving the page loses none of it."""
    _take_changes()
    if request.accept_mimetypes.best == "text/plain":  # The page's script has sent it.
        return {}
    return redirect(url_for(".page"), 303)


def _saved_boxes() -> Values:
    settings = state().club.settings()
    boxes = {name: settings.get(name, "") for name in (*BOXES, "members")}
    return boxes | {"entrants": counted_in(settings)}


def _take_changes() -> Values:
    """Keep what this page has changed, and return all the boxes. Another's changes stay too."""
    club, saved = state().club, _saved_boxes()
    with state().folder.lock:
        boxes = saved | club.typed()
        if "seen" in request.form:
            boxes |= changes_typed(boxes, {"members": "The club's list"}, back=url_for(".page"))
        else:
            boxes = {name: typed(name) for name in saved}
        club.keep_typed({name: text for name, text in boxes.items() if text != saved.get(name)})
    return boxes


def _render(problem: str = "") -> str:
    club = state().club
    boxes = _saved_boxes() | club.typed()
    values = boxes | {"at": club.settings().get("at", "")}
    return render_template("club.html", boxes=boxes, values=values, problem=problem)


@pages.post("/club")
def save() -> ResponseReturnValue:
    """Save the form. The library's buttons come here too, so that nothing typed is lost."""
    club = state().club
    values = without_blanks(request.form)
    if "discard" in values:
        club.keep_typed({})
        return redirect(url_for(".page"), 303)
    settings = _take_changes()
    if settings.get("room") == ROOM_ON_THE_PLAN:
        settings |= room_as_settings(club.settings().get("at", ""))
    try:
        if room_file := request.files.get("room_file"):
            settings |= room_as_settings(read_room_upload(room_file))
        settings = {name: text for name, text in settings.items() if text}
        _require_valid(settings)
        club.save(settings)
        club.keep_typed({})
        _pass_on_to_tonight(settings)
        club.remove_from_library(values.get("remove", ""))
        for file in request.files.getlist("library"):
            if file:
                club.add_to_library(*read_upload(file))
        if name := values.get("open"):
            question = Check({}, club.file_in_library(name), name)
            return redirect(address_of(state().jobs.begin(new_evening_key(), question)), 303)
    except InputError as error:
        return _render(message_of(error)), 400
    return redirect(with_query(url_for(".page"), {"saved": "on"}), 303)


@pages.post("/club/library/<key>/<int:index>")
def keep_movement(key: str, index: int) -> ResponseReturnValue:
    """Keep one of a job's movements in the library, under the name that was typed."""
    movement = _for_the_library(key, index, request.form.get("name", ""))
    state().club.keep_movement(movement)
    return redirect(url_for(".kept", key=key, index=index, name=movement.name), 303)


@pages.get("/club/library/<key>/<int:index>")
def kept(key: str, index: int) -> str:
    movement = _for_the_library(key, index, request.args.get("name", ""))
    is_offered = is_reusable(with_changes(movement, meetings=1))
    back = address_of(find_job(key), index)
    return render_template("kept.html", movement=movement, is_offered=is_offered, back=back)


def _for_the_library(key: str, index: int, name: str) -> Movement:
    """Return a valid movement without what belongs to one evening, such as names and times."""
    view = original_view(find_job(key), index)
    name = " ".join(name.split())[:LONGEST_NAME]
    if not name:
        raise InputError("give the movement a name, by which designs will offer it.")
    if not view.report.valid or view.movement.swiss:
        raise InputError("only a valid movement can be kept. Repair or edit it first.")
    return with_changes(
        view.movement,
        name=name,
        entrants=(),
        # Rematches that the director allowed are then no fault when it is opened again.
        meetings=max(view.movement.meetings, view.report.facts.meetings if view.allow else 1),
        clock=Clock(),
        limits=NO_LIMITS,
        room=(),
        remarks=(),
        amendment=None,
    )


@pages.post("/club/room/<key>")
def keep_room(key: str) -> ResponseReturnValue:
    """Make that evening's room the club's."""
    club = state().club
    room = without_blanks(room_as_settings(room_of(find_evening(key).settings())))
    if problem := club.problem():
        raise InputError(problem)
    _require_valid(room)
    others = {name: text for name, text in club.settings().items() if name not in ("room", "at")}
    club.save(others | room)
    _pass_on_to_tonight(others | room)
    return back_to("room.page", key)


def _require_valid(settings: Values) -> None:
    options = parse_options(settings | {"room": room_of(settings) or "line"}, BOXES)
    for name, value in options.items():
        fields.FIELDS[name].takes.require(Mention(name), value)
    club_list(settings)
    for holder in Limits, PackOptions:
        holder(**{name: value for name, value in options.items() if name in options_of(holder)})


def _pass_on_to_tonight(settings: Values) -> None:
    """Give today's evenings the new settings. One that is in play keeps its limits."""
    evenings = state().evenings
    for found in reversed(list(evenings.of_today())):  # oldest first, which keeps their order
        with evenings.editing(found.key) as evening:
            kept = DESIGNED_BOXES if evening.game and evening.game.state.in_play else []
            old = {name: text for name, text in evening.club_settings.items() if name in kept}
            before = evening.settings()
            evening.club_settings = {n: t for n, t in settings.items() if n not in kept} | old
            _record_the_change(evening, before)


def _record_the_change(evening: SavedEvening, before: Values) -> None:
    """Make it a step of the evening, so that Undo keeps the old values for tonight alone."""
    now = evening.settings()
    changed = {n: before.get(n, "") for n in (*BOXES, "at") if before.get(n) != now.get(n)}
    if changed and evening.game and evening.game.state.job and is_open(evening):
        evening.game.begin_step("The club's settings were changed")
        evening.game.steps[-1].other.settings |= changed
