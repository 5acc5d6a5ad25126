"""Tell a file's format from its content, and read it."""

import re
from itertools import pairwise

from movesmith.formats import (
    asc,
    bridgemate,
    card_rows,
    ebuscore,
    jeanie,
    own_csv,
    own_xlsx,
    workbook,
)
from movesmith.formats.entries import Entry, Unread
from movesmith.formats.files import decode, is_zipped
from movesmith.formats.hints import Hints
from movesmith.formats.number_lines import number_lines
from movesmith.formats.sheet import Sheet, as_text, find_sheet
from movesmith.models.errors import InputError, place, told
from movesmith.models.messages import say
from movesmith.models.movement import Movement

LONGEST_PREAMBLE = 10  # lines of words above a header of bare numbers


def entries_in(content: bytes, hints: Hints) -> list[Entry]:
    """At least one of them is a movement."""
    if is_zipped(content):
        entries = _in_workbook(workbook.sheets_in(content), hints)
    elif not (text := decode(content)).strip():
        raise InputError("the file is empty. Save the movement into it first.")
    else:
        entries = _in_records(text, hints) or _in_document(text, hints)
    if not entries:
        raise InputError(
            "no movement was found in it. Give table cards ('Table 1', then rows like "
            "'1 1-NS 3-EW 3-4'), a listing by rounds, a grid, a set-out and calls under a heading "
            "like '7 teams', a scoring program's file, or CSV headed "
            "round,table,ns,ew,first_board,last_board,kind."
        )
    if isinstance(entries[0], Unread) and all(isinstance(each, Unread) for each in entries):
        others = " Nothing else in the file could be read either." if entries[1:] else ""
        raise InputError(say("{}{}", entries[0].reason, others))
    return entries


def is_json(text: str) -> bool:
    return '"format_version"' in text or bool(re.match(r"\s*(\{\s*(\"|\}|$)|\[\s*[\[{\]])", text))


def _in_records(text: str, hints: Hints) -> list[Entry]:
    """The formats that programs write; nothing, if it is none of them."""
    if is_json(text):
        from movesmith.formats import own_json

        return [*own_json.read(re.sub(r"(?m)^```.*", "", text), hints)]
    if jeanie.is_jeanie(text):
        return jeanie.read(text, hints)
    for format in own_csv, bridgemate:
        if sheet := find_sheet(text, format.is_header):
            return [*format.read(sheet, hints)]
    lines = number_lines(text)
    preamble = 0
    for line, following in pairwise(line for line in lines if line.cells):
        if asc.is_header(line, following):
            return asc.read(lines, hints)
        if ebuscore.is_header(line) and following.is_row:
            return ebuscore.read(lines, hints)
        preamble += not line.is_row
        if preamble > LONGEST_PREAMBLE or card_rows.names_columns(" ".join(line.cells)):
            break
    return []


def _in_document(text: str, hints: Hints) -> list[Entry]:
    from movesmith.formats import document  # its grammar takes a while to compile

    return document.read(text, hints)


def _in_workbook(sheets: dict[str, Sheet], hints: Hints) -> list[Entry]:
    """Sheets that no program wrote are one document, as each card may have a sheet to itself."""
    entries: list[Entry] = []
    pages: dict[str, str] = {}
    for title, sheet in sheets.items():
        with place(f"sheet {title!r:.40}"):
            if own_xlsx.is_details(sheet) and entries and isinstance(entries[-1], Movement):
                entries[-1] = own_xlsx.with_details(entries[-1], sheet)
                continue
        try:
            found = _in_records(text := as_text(sheet), hints)
        except InputError as error:
            found = [Unread(title, told(error))]
        entries += _on(f"sheet {title!r:.40}", found)
        if not found:
            pages[title] = text
    if not pages:
        return entries
    where, text = next((f"sheet {title!r:.40}", text) for title, text in pages.items())
    if len(pages) > 1:
        where += " and the rest, counting lines through their names and rows"
        text = "\n".join(f"{title}\n{page}" for title, page in pages.items())
    with place(where):
        found = _on(where, _in_document(text, hints))
    if entries and not found:
        found = [Unread(title, "no movement was found on this sheet.", False) for title in pages]
    return entries + found


def _on(where: str, entries: list[Entry]) -> list[Entry]:
    return [
        each._replace(reason=say("{}: {}", where, each.reason))
        if isinstance(each, Unread)
        else each
        for each in entries
    ]
