"""The Entrants box, whose text is one of a form's values. A file only fills the box."""

from contextlib import suppress
from dataclasses import replace

from movesmith._entry_lists import typed_entry_list
from movesmith._web.fields import Values
from movesmith.models.entry_list import EntryList
from movesmith.models.errors import InputError
from movesmith.models.shape import KINDS, Kind, shape_for

_KIND_COUNTED: dict[str, Kind] = {shape_for(kind).plural: kind for kind in KINDS}


def entry_list_of(values: Values) -> EntryList | None:
    """Return the list in the box, if any. `list_of` says what it lists, if there is no turnout."""
    if "entry_list" not in values:
        return None
    entries = typed_entry_list(values["entry_list"], "Entrants")
    return replace(entries, kind=_KIND_COUNTED.get(values.get("list_of", ""), entries.kind))


def what_is_listed(values: Values, chosen: str) -> str:
    """Return what the list's rows are, such as "pairs": as it shows, or else as was chosen."""
    kind = _KIND_COUNTED.get(chosen, "pairs")  # as it is for tables
    with suppress(InputError):  # the page that follows says why
        kind = typed_entry_list(values["entry_list"], "Entrants").kind or kind
    return shape_for(kind).plural
