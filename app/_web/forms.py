"""Turn what is typed in a form's boxes into the arguments of the public functions, and back."""

from collections.abc import Iterable, Mapping
from typing import Any

from movesmith._web.fields import FIELDS, LONGEST_SEARCH, Values
from movesmith.models.errors import InputError
from movesmith.models.limits import LAYOUTS
from movesmith.models.messages import Mention, say
from movesmith.models.options import Number, mentions
from movesmith.models.room import named_layout


def without_blanks(form: Mapping[str, str]) -> Values:
    """Return the boxes that were filled in."""
    values = {name: text.strip() for name, text in form.items() if text.strip()}
    if "entry_list" in values:  # which may begin with an empty cell, or a blank line that counts
        values["entry_list"] = form["entry_list"].rstrip().replace("\r\n", "\n")
    return values


def require_layout(room: str) -> str:
    """Return the room, unless it could be a file: the page reads no path that a request names."""
    if named_layout(room, 1) is None:
        raise InputError(say("{room} must be {}, not {!r:.40}.", LAYOUTS, room))
    return room


def parse_options(values: Values, names: Iterable[str]) -> dict[str, Any]:
    """Return those of the named options that were given, as the public functions take them."""
    options = {name: FIELDS[name].takes.parsed(values[name]) for name in names if name in values}
    if "room" in options:
        require_layout(values["room"])
    if "time_limit" in options:
        allowed = Number(high=LONGEST_SEARCH, above=True)
        allowed.require(Mention("time_limit"), options["time_limit"])
    return options


def values_of(holder: object) -> Values:
    """Return the options that a dataclass was given, as they would be typed in their boxes.

    An entry list is left out, since only the form still has its text.
    """
    given = {name: each for name, each in mentions(holder).items() if name != "entrants"}
    return {name: each.value or "on" for name, each in given.items() if name in FIELDS}
