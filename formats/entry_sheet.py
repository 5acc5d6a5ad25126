"""Reads an entry list from a sheet of names, as a secretary keeps it."""

from pathlib import Path

from movesmith.formats.files import read_bytes
from movesmith.formats.sheet import heading_key, plain_sheet
from movesmith.formats.sources.extract import read_sheet_text
from movesmith.models.entry_list import EntryList, Listed
from movesmith.models.errors import place


def read_entry_list(path: Path, encoding: str | None = None) -> EntryList:
    """Return the entry list in a text file or a spreadsheet."""
    with place(str(path)):
        return entry_list_in(read_sheet_text(read_bytes(path), encoding), str(path))


def entry_list_in(text: str, source: str = "") -> EntryList:
    """Return the entry list in a sheet's text, whose first row has the headings."""
    headings, *rows = plain_sheet(text)
    listed = []
    for row in rows:
        cells = dict(zip(map(heading_key, headings.cells), row.cells, strict=False))
        strength = cells.get("strength", "")
        listed.append(
            Listed(
                name=cells["name"],
                strength=(strength if strength.isalpha() else float(strength))
                if strength
                else None,
                side=cells.get("side", ""),
                stationary=cells.get("stationary") == "yes",
                line=row.line,
            )
        )
    return EntryList(tuple(listed), source=source)
