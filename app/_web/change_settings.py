"""Take what a form holds into the evening's settings."""

from contextlib import suppress

from werkzeug.datastructures import FileStorage, MultiDict

from movesmith._pack.geometry import table_spacing
from movesmith._web.entrant_names import take_names
from movesmith._web.fields import FOR_ONE_PACK, SHARED, TIMES, Values, layout, typed
from movesmith._web.movement_view import Shown
from movesmith._web.saved_evening import Night, as_settings, room_of
from movesmith.formats.files import LARGEST_FILE, TOO_LARGE
from movesmith.formats.room_file import read_room
from movesmith.models.errors import InputError, place
from movesmith.models.limits import LIMITS
from movesmith.models.room import as_listed, points_listed, within

DISTANCES = {name for name, each in LIMITS.items() if each.needs and each.needs[1] == "room"}


def posted(form: "MultiDict[str, str]") -> Values:
    """With the boxes that were left blank, as that clears a setting."""
    texts = {name: " ".join(each).strip() for name, each in form.lists()}
    return {name: text.replace("\r\n", "\n") for name, text in texts.items()}


def settle(night: Night, given: Values, shown: Shown | None = None) -> None:
    """Nothing is refused here, so that nothing typed is lost. Names need the movement `shown`."""
    current = shown.settings if shown else night.settings()
    changed = {name: text for name, text in given.items() if text != current.get(name, "")}
    night.tonight |= {n: changed[n] for n in (*SHARED, "parts") if n in changed and n != "room"}
    if "room" in changed:
        choose_room(night, changed["room"])
    if shown and "names" in changed:
        take_names(night, changed["names"], shown.movement)
    if "at" in given:
        _drag(night, given["at"])


def settle_pack(printing: Values, given: Values) -> None:
    printing |= {name: given[name] for name in FOR_ONE_PACK if name in given}


def choose_room(night: Night, room: str) -> None:
    night.tonight |= as_settings(room)
    night.undragged = None


def _drag(night: Night, room: str) -> None:
    """No room at all puts the tables back."""
    held: Values = {name: text for name, text in night.tonight.items() if name in ("room", "at")}
    if room:
        night.undragged = held if night.undragged is None else night.undragged
        night.tonight |= as_settings(_with_the_rest(layout(room), room_of(night.settings())))
    elif night.undragged is not None:
        night.tonight = {n: v for n, v in night.tonight.items() if n not in held} | night.undragged
        night.undragged = None


def _with_the_rest(room: str, before: str) -> str:
    """A larger room keeps the tables that are not in use, unless one has lost its place."""
    with suppress(InputError):  # either has a name, and no list of tables
        points, old = points_listed(room), points_listed(before)
        for point in old[len(points) :]:
            near = table_spacing([complex(*each) for each in old]) / 2
            if any(within(point, other, near) for other in points):
                break
            points.append(point)
        return as_listed(points)
    return room


def with_settings(limits: Values, settings: Values) -> Values:
    """The limits of a form, with the evening's times; and its room, if a distance is limited."""
    values = {name: text for name, text in limits.items() if name not in (*SHARED, "at")}
    held = {name: settings.get(name, "") for name in TIMES}
    return values | typed(held | {"room": room_of(settings) * bool(DISTANCES & values.keys())})


def uploaded(file: FileStorage) -> tuple[str, bytes]:
    name = (file.filename or "")[-120:]
    if len(content := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
        raise InputError(TOO_LARGE)
    return name, content


def room_uploaded(file: FileStorage) -> str:
    name, content = uploaded(file)
    with place(name):
        return layout(as_listed(read_room(content)))
