"""The Entrants box, whose text is one of a form's values. A file only fills the box."""

from contextlib import suppress
from dataclasses import replace

from movesmith._web.fields import Values
from movesmith.formats.entry_sheet import entry_list_in
from movesmith.models.entry_list import EntryList
from movesmith.models.errors import InputError, place
from movesmith.models.messages import Mention
from movesmith.models.shape import KINDS, Kind, shape_for

_KIND_COUNTED: dict[str, Kind] = {shape_for(kind).plural: kind for kind in KINDS}


def entry_list_of(values: Values) -> EntryList | None:
    """Return the list in the box, if any. `list_of` says what it lists, if there is no turnout."""
    if "entry_list" not in values:
        return None
    with place(Mention("entrants")):
        entries = entry_list_in(values["entry_list"])
    return replace(entries, kind=_KIND_COUNTED.get(values.get("list_of", ""), entries.kind))


def what_is_listed(values: Values, chosen: str) -> str:
    """Return what the list's rows are, such as "pairs": as it shows, or else as was chosen."""
    kind = _KIND_COUNTED.get(chosen, "pairs")  # as it is for tables
    with suppress(InputError):  # the page that follows says why
        kind = entry_list_in(values["entry_list"]).kind or kind
    return shape_for(kind).plural
