"""Take the `entrants` argument of a public function, which may be a file or a list."""

import os
from collections.abc import Sequence
from pathlib import Path

from movesmith.models.entry_list import EntryList, Listed, Sheet, name_key
from movesmith.models.entry_matching import only_count_the_rows, with_entry_list
from movesmith.models.errors import place
from movesmith.models.messages import Mention
from movesmith.models.movement import Finding, Movement, entrant_name, with_changes

Entrants = str | os.PathLike[str] | EntryList | Sequence[str | Listed]


def entry_list(entrants: Entrants, encoding: str | None = None) -> EntryList:
    """Return the entry list, which is read now if it is in a file."""
    Sheet().require(Mention("entrants"), entrants)
    if isinstance(entrants, str | os.PathLike):
        from movesmith.formats.entry_sheet import read_entry_list

        return read_entry_list(Path(entrants), encoding)
    listed: EntryList = Sheet().kept(entrants)
    return listed


def typed_entry_list(text: str, source: str) -> EntryList:
    """Return the entry list that was typed or pasted into the box that `source` names."""
    from movesmith.formats.entry_sheet import entry_list_in

    with place(source):
        return entry_list_in(text, source)


def list_being_typed(text: str, source: str) -> EntryList:
    """Return the entry list in a box that is saved as it is typed, where doubts are only notes."""
    from movesmith.formats.entry_sheet import names_being_typed

    with place(source):
        return names_being_typed(text, source)


def text_for_a_box(content: bytes) -> str:
    """Return a list or a workbook as text that `typed_entry_list` reads."""
    from movesmith.formats.sources.extract import read_list_as_seen

    return read_list_as_seen(content)[0]


def with_entrants(movement: Movement, entrants: Entrants) -> Movement:
    """Return the movement with these entrants, and with remarks on how they were matched to it."""
    entries = entry_list(entrants)
    with place(entries.source or Mention("entrants")):
        listed = with_entry_list(movement, entries)
    remarks = [Finding(rule="warning", message=each) for each in entries.notes]
    names = {name_key(each.name) for each in movement.entrants if each.name}
    goes_by_name = any(name_key(row.name) in names for row in entries.rows)
    first, last = (entrant_name(movement, movement.entrants[at]) for at in (0, -1))
    if not goes_by_name and not any(row.number for row in entries.rows):
        message = (
            f"The entrants are listed in order of number, beginning with {first}. "
            "If they have other numbers, add those to the list."
        )
        remarks.append(Finding(rule="assumed", message=message))
    elif not goes_by_name and only_count_the_rows(entries, movement):
        message = (
            f"The numbers on the list only count the entrants, so that 1 is {first} and "
            f"{len(entries.rows)} is {last}."
        )
        remarks.append(Finding(rule="assumed", message=message))
    return with_changes(listed, remarks=(*movement.remarks, *remarks))
