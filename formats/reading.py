"""Tell a file's format from its content, and read it."""

import itertools
import re
from os import PathLike
from pathlib import Path
from typing import Any

from movesmith.formats import workbook
from movesmith.formats.entries import Entry, Held, Unread
from movesmith.formats.files import LARGEST_FILE, TOO_LARGE, decode, is_json, is_zipped, read_bytes
from movesmith.formats.hints import Hints
from movesmith.formats.own import own_xlsx
from movesmith.formats.registry import READERS, module
from movesmith.formats.sheet import Sheet, as_text
from movesmith.models.errors import InputError, place, told
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement
from movesmith.models.sections import joined
from movesmith.models.words import count

PASTED = "The pasted text"


def entries_of(
    path: str | PathLike[str], content: bytes | None = None, **hints: Any
) -> list[Entry]:
    """Given the `content`, no file is opened."""
    known = Hints(name=Path(path).stem, **hints)
    with place(str(path) or PASTED):
        return entries_in(read_bytes(Path(path)) if content is None else content, known)


def entries_in(content: bytes, hints: Hints) -> list[Entry]:
    """At least one of them is a movement."""
    if len(content) > LARGEST_FILE:
        raise InputError(TOO_LARGE)
    if is_zipped(content):
        entries, text = _in_workbook(workbook.sheets_in(content), hints), ""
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
    found: list[Entry] = []
    numbers, answer = map(str, itertools.count(1)), is_json(text)
    for each in entries:
        if isinstance(each, Movement):
            found.append(
                Entry(number=next(numbers), movement=each, alternative=answer and bool(found))
            )
        else:
            number = next(numbers) if each.is_error else ""
            found.append(Entry(number=number, name=each.name, reason=each.reason))
    return found


def chosen(entries: list[Entry], choice: str, file: str) -> Entry:
    """Entry 'N', or entries 'N+M' as one event."""
    if not re.fullmatch(r"\d{1,6}(\+\d{1,6})?", choice):
        template = "{entry} must be like 3, or 3+4 for two sections, not {!r:.40}."
        raise InputError(say(template, choice))
    counted, movements = {int(each.number): each for each in entries if each.number}, []
    for number in map(int, choice.split("+")):
        if number not in counted:
            see = Either(", and `verify` shows them numbered", " to see them numbered")
            template = "{} holds {}, so there is no {entry}. Leave it out{}."
            raise InputError(
                say(template, file, count(len(counted), "movement"), see, entry=number)
            )
        if not (movement := counted[number].movement):
            raise InputError(say("{}, entry {}: {}", file, number, counted[number].reason))
        movements.append(movement)
    if movements[1:] and movements[0] is movements[1]:
        template = "{entry} names one entry twice. Name two different ones."
        raise InputError(say(template, entry=choice))
    with place(f"{file}, entries {choice}"):
        return Entry(number=choice, movement=joined(*movements) if movements[1:] else movements[0])


def _in_records(text: str, hints: Hints) -> list[Held]:
    """The formats that programs write; nothing, if it is none of them."""
    return next(filter(None, (module(each).read(text, hints) for each in READERS)), [])


def _in_document(text: str, hints: Hints) -> list[Held]:
    from movesmith.formats.documents import document  # its grammar takes a while to compile

    return document.read(text, hints)


def _in_workbook(sheets: dict[str, Sheet], hints: Hints) -> list[Held]:
    """Sheets that no program wrote are one document, as each card may have a sheet to itself."""
    entries: list[Held] = []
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


def _on(where: str, entries: list[Held]) -> list[Held]:
    return [
        each._replace(reason=say("{}: {}", where, each.reason))
        if isinstance(each, Unread)
        else each
        for each in entries
    ]
