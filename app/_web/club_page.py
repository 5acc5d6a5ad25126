"""The page on which the club is set up, once."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._pack.options import PackOptions
from movesmith._web import fields
from movesmith._web.answers import address, desk, night_key
from movesmith._web.change_settings import room_uploaded, uploaded
from movesmith._web.fields import PAPERWORK, PLAN, Values, arguments, typed
from movesmith._web.saved_evening import as_settings, room_of
from movesmith.models.errors import InputError, message_of
from movesmith.models.limits import Limits
from movesmith.models.messages import Mention
from movesmith.models.options import declared

BOXES = fields.boxes_in(fields.CLUB)

pages = Blueprint("club", __name__)


@pages.get("/club")
def page() -> str:
    return _shown(desk().club.read()[0])


@pages.post("/club")
def save() -> ResponseReturnValue:
    """The library's buttons come here too, so that nothing typed beside them is lost."""
    club, values = desk().club, typed(request.form)
    settings = {name: values[name] for name in BOXES if name in values}
    if settings.get("room") == PLAN:
        settings |= as_settings(values.get("at", ""))
    try:
        if file := request.files.get("room_file"):
            settings |= as_settings(room_uploaded(file))
        _require_sense(settings := typed(settings))
        _save(settings)
        club.remove_from_library(values.get("remove", ""))
        for file in filter(None, request.files.getlist("library")):
            club.add_to_library(*uploaded(file))
    except InputError as error:
        return _shown(settings, message_of(error)), 400
    return redirect(address(url_for(".page"), {"saved": "on"}), 303)


@pages.post("/club/room/<key>")
def keep_room(key: str) -> ResponseReturnValue:
    """That evening's room becomes the club's."""
    room = typed(as_settings(room_of(desk().nights.get(night_key(key)).settings())))
    settings, trouble = desk().club.read()
    if trouble:
        raise InputError(trouble)
    _require_sense(room)
    desk().club.save({n: text for n, text in settings.items() if n not in ("room", "at")} | room)
    with desk().nights.editing(key) as night:
        night.usual |= room
    return "", 204


def _require_sense(settings: Values) -> None:
    given = arguments(settings | {"room": room_of(settings) or "line"}, BOXES)
    for name, value in given.items():
        fields.FIELDS[name].takes.require(Mention(name), value)
    for holder in Limits, PackOptions:
        holder(**{name: value for name, value in given.items() if name in declared(holder)})


def _save(settings: Values) -> None:
    """An evening that is under way keeps its own, and gains only the paperwork that it lacked."""
    desk().club.save(settings)
    for each in reversed(list(desk().nights.tonights())):
        if lacking := {n: settings[n] for n in PAPERWORK if n in settings.keys() - each.usual}:
            with desk().nights.editing(each.key) as night:
                night.usual |= lacking


def _shown(values: Values, problem: str = "") -> str:
    return render_template("club.html", values=values, problem=problem)
