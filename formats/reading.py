"""Tell a file's format from its content, and read it."""

import itertools
import re
from dataclasses import replace
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from movesmith.formats.entries import Entry, Held, Unread
from movesmith.formats.files import LARGEST_FILE, TOO_LARGE, is_json, read_bytes
from movesmith.formats.hints import Hints
from movesmith.formats.own import own_xlsx
from movesmith.formats.registry import READERS, module
from movesmith.formats.scorers import acblscore, bridgemate
from movesmith.formats.sheet import as_text
from movesmith.formats.sources.extract import extract_content
from movesmith.formats.sources.pages import Page
from movesmith.models.errors import InputError, message_of, place
from movesmith.models.messages import Either, say
from movesmith.models.movement import Movement
from movesmith.models.sections import as_sessions, joined
from movesmith.models.words import count

PASTED = "The pasted text"


def read_file(path: str | PathLike[str], content: bytes | None = None, **hints: Any) -> list[Entry]:
    """Given the `content`, no file is opened."""
    known = Hints(name=Path(path).stem, **hints)
    with place(str(path) or PASTED):
        if content is None and not known.sections:
            known = replace(known, sections=bridgemate.section_table_beside(Path(path)))
        return read_content(read_bytes(Path(path)) if content is None else content, known)


def read_content(content: bytes, hints: Hints) -> list[Entry]:
    """At least one of them is a movement."""
    if len(content) > LARGEST_FILE:
        raise InputError(TOO_LARGE)
    entries, answer = _held(content, hints)
    if not entries:
        headed = "headed round,table,ns,ew,first_board,last_board,kind"
        template = (
            "no movement was found in it. Give table cards ('Table 1', then rows like "
            "'1 1-NS 3-EW 3-4'), guide cards, a listing by rounds, a grid, a set-out and calls "
            "under a heading like '7 teams', a scoring program's file, or CSV {}."
        )
        raise InputError(say(template, Either(headed, "headed Round, Table, NS, EW and Boards")))
    if isinstance(entries[0], Unread) and all(isinstance(each, Unread) for each in entries):
        several = any(each.name for each in entries[1:])
        others = " Nothing else in the file could be read either." * several
        raise InputError(say("{}{}", entries[0].reason, others))
    found: list[Entry] = []
    numbers = map(str, itertools.count(1))
    for each in entries:
        if isinstance(each, Movement):
            found.append(
                Entry(number=next(numbers), movement=each, alternative=answer and bool(found))
            )
        else:
            number = next(numbers) if each.is_error else ""
            found.append(Entry(number=number, name=each.name, reason=each.reason))
    return found


def choose_entry(entries: list[Entry], choice: str, file: str, in_turn: bool = False) -> Entry:
    """Entry 'N'; or entries 'N+M' as one event: at once, or `in_turn` and any number of them."""
    if not re.fullmatch(r"\d{1,6}(\+\d{1,6})" + ("{0,59}" if in_turn else "?"), choice):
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
    if movements[1:] and movements[0] is movements[1] and not in_turn:
        template = "{entry} names one entry twice. Name two different ones."
        raise InputError(say(template, entry=choice))
    with place(f"{file}, entries {choice}"):
        if not movements[1:]:
            return Entry(number=choice, movement=movements[0])
        event = as_sessions(movements) if in_turn else joined(*movements)
        return Entry(number=choice, movement=event)


def _held(content: bytes, hints: Hints) -> tuple[list[Held], bool]:
    """With whether it is a saved answer, whose later movements are alternatives."""
    if found := acblscore.read(content, hints):
        return found, False
    if not isinstance(source := extract_content(content, hints.encoding), str):
        return _in_pages(source, hints), False
    if not source.strip():
        raise InputError("the file is empty. Save the movement into it first.")
    return _in_records(source, hints) or _document().read_text(source, hints), is_json(source)


def _in_records(text: str, hints: Hints) -> list[Held]:
    """The formats that programs write; nothing, if it is none of them."""
    return next(filter(None, (module(each).read(text, hints) for each in READERS)), [])


def _document() -> ModuleType:
    return module("documents.document")  # its grammar takes a while to compile


def _in_pages(pages: list[Page], hints: Hints) -> list[Held]:
    """Sheets that no program wrote are one document, as each card may have a sheet to itself."""
    entries: list[Held] = []
    others: list[Page] = []
    texts = {page.name: as_text(page.sheet) for page in pages}
    tables = [name for name, text in texts.items() if bridgemate.is_section_table(text)]
    hints = replace(hints, sections=texts[tables[0]]) if tables else hints
    for page in (each for each in pages if each.strips and each.name not in tables):
        with place(page.name):
            if (
                page.sheet
                and own_xlsx.is_details(page.sheet)
                and entries
                and isinstance(entries[-1], Movement)
            ):
                entries[-1] = own_xlsx.with_details(entries[-1], page.sheet)
                continue
        try:
            found = _in_records(texts[page.name], hints) if page.sheet else []
        except InputError as error:
            found = [Unread(page.title, message_of(error))]
        entries += _on(page.name, found)
        others += [] if found else [page]
    found = _document().read(others, hints) if others else []
    if entries and not found:
        found = [Unread(e.title, f"{e.name}: no movement was found on it.", False) for e in others]
    unread = [Unread(e.title, f"{e.name}: {e.unread}", False) for e in pages if e.unread]
    return [*entries, *found, *unread]


def _on(where: str, entries: list[Held]) -> list[Held]:
    return [
        each._replace(reason=say("{}: {}", where, each.reason))
        if isinstance(each, Unread)
        else each
        for each in entries
    ]
