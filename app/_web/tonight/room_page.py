"""The screens that show the plan in force in full: its room, and its whole schedule."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from movesmith._pack.geometry import table_spacing
from movesmith._web.forms import require_layout
from movesmith._web.saved_evening import room_as_settings, room_of
from movesmith._web.tonight.plan import keep_the_movement
from movesmith._web.tonight.screen import back_to, render_screen, screen_asked_for
from movesmith._web.tonight.steps import changing, game_of
from movesmith.models.errors import InputError
from movesmith.models.room import layout_of_points, points_of_layout, within

pages = Blueprint("room", __name__)


@pages.get("/room")
def page() -> ResponseReturnValue:
    return render_screen("room", screen_asked_for())


@pages.get("/schedule")
def schedule() -> ResponseReturnValue:
    return render_screen("schedule", screen_asked_for())


@pages.post("/evenings/<key>/tables")
def move_tables(key: str) -> ResponseReturnValue:
    """Put the tables where they were dragged. The movement stays, and its numbers stay on them."""
    with changing(key) as evening:
        game, before = game_of(evening), game_of(evening).version
        room = require_layout(request.form.get("at", ""))
        room = _with_unused_tables(room, room_of(evening.settings()))
        game.begin_step("The tables were moved on the plan", ["at"])
        game.state.settings |= room_as_settings(room) | {"move_markers": ""}
        keep_the_movement(evening)
    return {"before": before, "after": game.version}


@pages.post("/evenings/<key>/markers")
def move_markers(key: str) -> ResponseReturnValue:
    """Move the table numbers for shorter walks, or put them back. The movement stays."""
    moved = request.form.get("moved", "")
    with changing(key) as evening:
        game = game_of(evening)
        game.begin_step("The table numbers were " + ("moved" if moved else "put back in order"))
        game.state.settings["move_markers"] = "on" if moved else ""
        keep_the_movement(evening)
    return back_to("room.page", key)


def _with_unused_tables(room: str, room_before: str) -> str:
    """Add the tables of a larger room that are not in use, up to one that has lost its place."""
    try:
        points = points_of_layout(room)
        points_before = points_of_layout(room_before)
    except InputError:  # one of them is a named layout, with no list of tables
        return room
    for point in points_before[len(points) :]:
        too_near = table_spacing([complex(*each) for each in points_before]) / 2
        if any(within(point, other, too_near) for other in points):
            break
        points.append(point)
    return layout_of_points(points)
