"""Tell a file's format from its content, and read the movements in it.

This is the way in to every reader. Programs' formats are tried first, and whatever is none of
them is read as a document.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from movesmith.formats.entries import ReadResult, Traced, Unread
from movesmith.formats.files import has_attachments, is_json, read_bytes, require_small_enough
from movesmith.formats.hints import Hints
from movesmith.formats.lines import has_rows_of_numbers, numbered_lines, split_long_line
from movesmith.formats.own import own_xlsx
from movesmith.formats.registry import READERS, module
from movesmith.formats.remarks import what_was_read
from movesmith.formats.scorers import acblscore, bridgemate
from movesmith.formats.sheet import sheet_as_text
from movesmith.formats.sources import unread_parts
from movesmith.formats.sources.extract import Source, open_source
from movesmith.formats.sources.pages import Page, rows_of_sheet
from movesmith.formats.sources.scan.remarks import (
    illegible_cells,
    picture_remarks,
    with_picture_advice,
)
from movesmith.formats.sources.selection import select
from movesmith.formats.sources.size_limits import require_readable_document
from movesmith.models.errors import InputError, message_of, place
from movesmith.models.messages import Either, Mention, say
from movesmith.models.movement import Finding, Movement
from movesmith.models.reading import Division, Entry, Reading, Trace, Transcript
from movesmith.models.sections import join_simultaneous
from movesmith.models.sessions import join_sessions
from movesmith.models.words import count

PASTED = "The pasted text"

_ONE_OR_TWO_ENTRIES = r"\d{1,6}(\+\d{1,6})?"  # "3" or "3+4"
_MANY_ENTRIES = r"\d{1,6}(\+\d{1,6}){0,59}"  # "3+4+4"


def read_file(path: str | PathLike[str], content: bytes | None = None, **hints: Any) -> list[Entry]:
    """Return a file's entries, of which at least one is a movement."""
    reading = examine_file(path, content, **hints)
    if reading.problem:
        raise InputError(reading.problem)
    return list(reading.entries)


def examine_file(path: str | PathLike[str], content: bytes | None = None, **hints: Any) -> Reading:
    """Return all that can be made of a file, even if that is no movement.

    If the `content` is given, `path` is only what to call it.
    """
    known = Hints(name=Path(path).stem, **hints)
    where = str(path) or PASTED
    with place(where):
        if content is None:
            if not known.sections:
                known = replace(known, sections=bridgemate.section_table_beside(Path(path)))
            content = read_bytes(Path(path))
        opened = _open(content, known)
    if isinstance(opened, list):
        reading = _reading(opened, Transcript(), where)
        if reading.problem and has_attachments(content):  # The director can still see its pages.
            with suppress(InputError):
                return replace(reading, transcript=open_source(content, None, ()).transcript)
        return reading
    try:
        results = _read_source(opened, known)
    except InputError as error:
        problem = say("{}: {}", where, message_of(error))
        return Reading(entries=(), transcript=opened.transcript, problem=problem)
    if has_attachments(content) and _parts_chosen(known):
        remark = what_was_read("The PDF's pages were read, and not its attachments.")
        results = _with_remarks(results, [remark])
    return _reading(results, opened.transcript, where)


def _open(content: bytes, hints: Hints) -> Source | list[ReadResult]:
    """Return a file's text and pages; or its results, if it has no text that need be read."""
    require_small_enough(content)
    if results := acblscore.read(content, hints):
        if options := _parts_chosen(hints):
            raise InputError(say("an ACBLscore file is read whole. Leave out {}.", options[0]))
        return results
    if has_attachments(content) and not _parts_chosen(hints):
        results = _read_attachments(content, hints)
    return results or open_source(content, hints.encoding, hints.page_ranges)


def _read_attachments(content: bytes, hints: Hints) -> list[ReadResult]:
    """Read a pack by its attachment. One that cannot be read may say more than the pages do."""
    movements, problems = module("own.own_pack").read(content, hints)
    if movements or not problems:
        template = "{} To have one movement checked without it, give {entry}."
        return [*movements, *(Unread("", say(template, why)) for why in problems)]
    from movesmith.formats.sources import sandbox

    pages = unread_parts.as_ranges(range(1, sandbox.length_of_pdf(content) + 1))
    template = "{} To have the printed pages checked without it, give {pages}."
    return [Unread("", say(template, problems[0], pages=pages))]


def _reading(results: list[ReadResult], transcript: Transcript, where: str) -> Reading:
    entries = tuple(_numbered(results, is_saved_answer=is_json(transcript.text)))
    problem = ""
    if not any(entry.movement for entry in entries):
        problem = say("{}: {}", where, _why_no_movement(entries))
    return Reading(entries=entries, transcript=transcript, problem=problem)


def _numbered(results: list[ReadResult], is_saved_answer: bool) -> Iterator[Entry]:
    number = 0
    for result in results:
        if isinstance(result, Unread):
            if result.is_error:
                number += 1
            shown = str(number) if result.is_error else ""
            yield Entry(number=shown, name=result.name, reason=result.reason, trace=result.trace)
        else:
            number += 1
            movement, trace = result if isinstance(result, Traced) else (result, Trace())
            is_alternative = is_saved_answer and number > 1
            yield Entry(
                number=str(number), movement=movement, alternative=is_alternative, trace=trace
            )


def choose_entry(entries: list[Entry], choice: str, file: str, in_turn: bool = False) -> Entry:
    """Return entry 'N', or entries 'N+M' as one event.

    Two entries are sections that play at once. If they are played `in_turn` they are sessions,
    and there may be any number of them.
    """
    if not re.fullmatch(_MANY_ENTRIES if in_turn else _ONE_OR_TWO_ENTRIES, choice):
        template = "{entry} must be like 3, or 3+4 for two sections, not {!r:.40}."
        raise InputError(say(template, choice))
    movements = [_movement_numbered(int(number), entries, file) for number in choice.split("+")]
    if len(movements) == 1:
        return Entry(number=choice, movement=movements[0])
    if movements[0] is movements[1] and not in_turn:
        template = "{entry} names one entry twice. Name two different ones."
        raise InputError(say(template, entry=choice))
    with place(f"{file}, entries {choice}"):
        event = join_sessions(movements) if in_turn else join_simultaneous(*movements)
    return Entry(number=choice, movement=event)


def _movement_numbered(number: int, entries: list[Entry], file: str) -> Movement:
    by_number = {int(each.number): each for each in entries if each.number}
    if number not in by_number:
        see = Either(", and `verify` shows them numbered", " to see them numbered")
        template = "{} holds {}, so there is no {entry}. Leave it out{}."
        raise InputError(say(template, file, count(len(by_number), "movement"), see, entry=number))
    entry = by_number[number]
    if not entry.movement:
        raise InputError(say("{}, entry {}: {}", file, number, entry.reason))
    return entry.movement


def _why_no_movement(entries: Sequence[Entry]) -> str:
    """Return the first reason that stopped a movement from being read, or else general advice."""
    refused = [entry for entry in entries if entry.number]
    if refused:
        others = ""
        if any(entry.name for entry in refused[1:]):
            others = " Nothing else in the file could be read either."
        return say("{}{}", refused[0].reason, others)
    if entries:
        return say("no movement was found in it. Passed over: {}", entries[0].reason)
    headed = "headed round,table,ns,ew,first_board,last_board,kind"
    template = (
        "no movement was found in it. Give table cards ('Table 1', then rows like "
        "'1 1-NS 3-EW 3-4'), guide cards, a listing by rounds, a grid, a set-out and calls "
        "under a heading like '7 teams', a scoring program's file, or CSV {}."
    )
    return say(template, Either(headed, "headed Round, Table, NS, EW and Boards"))


def _parts_chosen(hints: Hints) -> list[Mention]:
    """Return those of the user's options that speak of a file's pages, lines or columns."""
    given = {
        "pages": hints.page_ranges,
        "sheet": hints.sheet_names,
        "skip_lines": hints.skipped_ranges,
        "columns": hints.columns,
    }
    return [Mention(option) for option, value in given.items() if value]


def _with_remarks(results: list[ReadResult], remarks: Sequence[Finding]) -> list[ReadResult]:
    """Return the results, with these remarks added to every movement."""

    def with_them(movement: Movement) -> Movement:
        return replace(movement, remarks=(*movement.remarks, *remarks))

    changed: list[ReadResult] = []
    for result in results:
        if isinstance(result, Unread):
            changed.append(result)
        elif isinstance(result, Traced):
            changed.append(result._replace(movement=with_them(result.movement)))
        else:
            changed.append(with_them(result))
    return changed


def _read_source(source: Source, hints: Hints) -> list[ReadResult]:
    """Read the part of a file that the user chose, and have each movement say what was left out."""
    if not source.pages and not source.transcript.text.strip():
        raise InputError("the file is empty. Save the movement into it first.")
    text, pages, left_out = select(source, hints)
    if source.pages:
        results = _read_pages(pages, source.transcript.divisions, hints)
        results = _with_word_of_pictures(results, pages)
    else:
        results = _read_text(text, hints)
    return _with_remarks(results, [what_was_read(left_out)]) if left_out else results


def _with_word_of_pictures(results: list[ReadResult], pages: list[Page]) -> list[ReadResult]:
    """Have each movement and each refusal say so, if any of the pages was read from a picture."""
    remarks = picture_remarks(pages)
    if not remarks:
        return results
    if all(isinstance(each, Unread) and not each.is_error for each in results):
        results = [Unread("", "no movement was found in it."), *results]
    return [
        each._replace(reason=with_picture_advice(each.reason, pages))
        if isinstance(each, Unread) and each.is_error
        else each
        for each in _with_remarks(results, remarks)
    ]


def _read_text(text: str, hints: Hints) -> list[ReadResult]:
    if hints.columns and is_json(text):
        raise InputError(say("a JSON file has no table. Leave out {columns}."))
    if results := _read_program_format(text, hints):
        return results
    lines = numbered_lines(text)
    pieces = ((number, piece) for number, line in lines for piece in split_long_line(line.rstrip()))
    require_readable_document(pieces, "skip_lines")
    from movesmith.formats.documents import reader  # Its grammar takes a while to compile.

    return reader.read_text(text, hints)


def _read_program_format(text: str, hints: Hints) -> list[ReadResult]:
    """Try the formats that programs write. Return nothing if the text is in none of them."""
    if hints.columns:  # Then the user has said that it is a table, and what is in it.
        return []
    for reader in READERS:
        results: list[ReadResult] = module(reader).read(text, hints)
        if results:
            return results
    return []


def _read_pages(pages: list[Page], divisions: Sequence[Division], hints: Hints) -> list[ReadResult]:
    """Read a PDF, a workbook, or a Word document or web page that has tables."""
    pages = list(map(unread_parts.without_uncalculated_copies, pages))
    passed_over = unread_parts.passed_over(pages)
    if obstacle := unread_parts.first_obstacle(pages, divisions) or illegible_cells(pages):
        return [obstacle, *passed_over]
    pages = [page for page in pages if page.lines]
    if any(page.title for page in pages):
        return [*_read_sheets(pages, hints), *passed_over]
    return [*_read_document(pages, hints), *passed_over]


def _read_document(pages: list[Page], hints: Hints) -> list[ReadResult]:
    if not pages:
        return []
    flag = "skip_lines"
    if len(pages) > 1:
        flag = "sheet" if pages[0].title else "pages"
    require_readable_document(((line.number, line.text) for p in pages for line in p.lines), flag)
    from movesmith.formats.documents import reader

    return reader.read(pages, hints)


def _read_sheets(pages: list[Page], hints: Hints) -> list[ReadResult]:
    """Read a workbook.

    The sheets that no program wrote are one document, as each card may have a sheet to itself.
    """
    sheets = []
    for page in pages:
        sheet = replace(page, sheet=rows_of_sheet(page.lines))
        text = _text_of_sheet(sheet, from_line=sheet.extent.start)
        if bridgemate.is_section_table(text):
            hints = replace(hints, sections=text)
        else:
            sheets.append(sheet)

    results: list[ReadResult] = []
    document: list[Page] = []
    for page in sheets:
        previous = results[-1] if results else None
        if own_xlsx.is_details(page.sheet) and isinstance(previous, Movement):
            with place(page.name):
                results[-1] = own_xlsx.with_details(previous, page.sheet)
        elif on_sheet := _read_program_sheet(page, hints):
            results += on_sheet
        else:
            document.append(page)

    in_document = _read_document(document, hints)
    if results and not in_document:
        return [*results, *map(_sheet_with_no_movement, document)]
    return [*results, *in_document]


def _text_of_sheet(page: Page, from_line: int) -> str:
    """Return a sheet as a text file, whose first line is this one of the transcript."""
    return sheet_as_text([row._replace(line=row.line - from_line + 1) for row in page.sheet])


def _read_program_sheet(page: Page, hints: Hints) -> list[ReadResult]:
    """Read a sheet that a program wrote, and name the sheet in whatever could not be read."""

    def read(from_line: int) -> list[ReadResult]:
        try:
            return _read_program_format(_text_of_sheet(page, from_line), hints)
        except InputError as error:
            return [Unread(page.title, message_of(error))]

    results = read(page.extent.start)
    if results and page.extent.start > 1:
        # Blank lines above it take time, but give messages the transcript's numbers.
        results = read(1) or results
    for index, result in enumerate(results):
        if isinstance(result, Unread):
            results[index] = result._replace(reason=say("{}: {}", page.name, result.reason))
    return results


def _sheet_with_no_movement(page: Page) -> Unread:
    """Name a sheet that gave nothing. It is passed over, unless it has rows of numbers."""
    if not has_rows_of_numbers(line.text for line in page.lines):
        return Unread(page.title, f"{page.name}: no movement was found on it.", is_error=False)
    template = (
        "{}: it has rows of numbers, but no movement could be made of them. "
        "If they are something else, name the sheets to be read with {sheet}."
    )
    return Unread(page.title, say(template, page.name))
