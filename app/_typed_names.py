"""Read the names in one of the page's boxes."""

from movesmith.models.entry_list import EntryList
from movesmith.models.errors import place


def list_being_typed(text: str, source: str) -> EntryList:
    """Return the entry list in a box that is saved as it is typed, where doubts are only notes."""
    from movesmith.formats.entry_sheet import names_being_typed

    with place(source):
        return names_being_typed(text, source)
