"""Find our own texts and files of calls among a file's lines, and read each strictly.

A file of calls is played out. A text has a schedule too, and its calls are held against that.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile
from typing import NamedTuple

from movesmith.formats.calls import phrases
from movesmith.formats.calls.event import (
    Heading,
    Parts,
    Sessions,
    build_event,
    contradiction,
    differences,
    play_parts,
    read_parts,
)
from movesmith.formats.calls.grammar import Clause, NotUnderstoodError, Prose, TextLine, simplified
from movesmith.formats.calls.listing import PLAYED_UP_TO, VOID_KEY, read_listing
from movesmith.formats.calls.names import name_fits
from movesmith.formats.calls.section_reader import HANDLERS
from movesmith.formats.entries import ReadResult, try_to_read
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import what_was_read
from movesmith.models.check.checker import ALLOWED_BY_FAMILY
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement
from movesmith.models.shape import EIGHTS, Shape, kind_named, shape_for
from movesmith.models.words import count, numbered

_TITLES = phrases.SESSION, phrases.SECTION, phrases.SET_OUT
_HEADING = (
    phrases.CALLS_FOR,
    phrases.TWO_WINNERS,
    phrases.IN_SECTIONS,
    phrases.IN_SESSIONS,
    phrases.CROSSOVER,
    phrases.MEETINGS,
    phrases.REMATCHES,
    phrases.LAST_BREAKS,
)
PHRASES = (*_HEADING, *_TITLES, *HANDLERS, *phrases.REMARKS)

# These patterns are for text that `simplified` has been through.
# For example "field 16 pairs at 8 tables, 2 winners".
_FIELD = re.compile(r"field [0-9]+ (teams|pairs|players) at [0-9]")
# For example "set-out use tables 1-8". The set-outs of version 1 never start like this.
_OUR_SET_OUT = re.compile(r"\bset ?- ?out:? use tables? [0-9]")
# For example "for section 2", which may come before the first set-out.
_FIRST_TITLE = re.compile(r"\bfor se(?:ssion|ction) [0-9]|\bset ?- ?out\b")
# For example "event 2 sessions; a pivot".
_WIDER_EVENT = re.compile(r"\bevent .{0,80}?(?:sessions|triangle|of eight)")
_AFTER_THE_CALLS = ("in the room", "alternatives", "advice", "schedule")  # titles in a text
_BEFORE_A_REVISED_TEXT = ("say this now", "for the director", "changes", "no change")

AGREEMENT = "the set-out and the calls, played out, give the schedule"
CALLS_NOT_CHECKED = "Only the schedule was read. The calls are in an older wording."


class _Span(NamedTuple):
    """A _Span is where one movement lies among the lines, by their indexes."""

    start: int  # of its title
    heading: int
    is_text: bool


def read(lines: Sequence[TextLine], hints: Hints) -> tuple[list[ReadResult], list[TextLine]]:
    """Return the movements that are in our own words, and the lines that belong to none of them."""
    lines = [line for line in lines if line.text.strip()]
    prose = Prose(lines)
    spans = list(_spans(prose))
    results: list[ReadResult] = []
    others = list(lines[: spans[0].start] if spans else lines)
    for index, (start, heading, is_text) in enumerate(spans):
        end = spans[index + 1].start if index + 1 < len(spans) else len(lines)
        own, rest = _without_what_follows(lines[start:end]) if is_text else (lines[start:end], [])
        if is_text and not _is_read_here(own):
            others += lines[start:end]
            continue
        if others and simplified(others[0].text) in _BEFORE_A_REVISED_TEXT:
            others = []
        name = _title(own, is_text) if heading > start or not is_text else ""
        results.append(try_to_read(name, partial(_read_one, name, own, is_text, hints)))
        others += rest
    return results, others


def _read_one(name: str, lines: Sequence[TextLine], is_text: bool, hints: Hints) -> Movement:
    """Read a text or a file of calls, with a remark that says which it was."""
    movement = _read_text(name, lines, hints) if is_text else _read_calls(name, lines, hints)
    what = "A text that movesmith wrote" if is_text else "A set-out and calls in movesmith's words"
    remark = what_was_read(f"{what}, from line {lines[0].number} to line {lines[-1].number}.")
    return replace(movement, remarks=(*movement.remarks, remark))


def _spans(prose: Prose) -> Iterator[_Span]:
    texts = [simplified(line.text) for line in prose.lines]
    headings = {index: True for index, text in enumerate(texts) if _FIELD.match(text)}
    for match in phrases.CALLS_FOR.regex.finditer(prose.text):
        headings[prose.index_at(match.start())] = False
    earliest = 0
    for heading, is_text in sorted(headings.items()):
        start = heading
        if is_text:  # its warnings, each marked with "!", come between its title and its heading
            recent = range(max(earliest, heading - 40), heading)
            start = next((index for index in recent if texts[index].startswith("! ")), heading)
        shares_a_line = not is_text and not texts[heading].startswith("these")
        if start > earliest and not shares_a_line:
            start -= 1
        yield _Span(start, heading, is_text)
        earliest = heading + 1


def _title(lines: Sequence[TextLine], is_text: bool) -> str:
    title = lines[0].text
    if not is_text:
        title = re.split(r"(?i)\bthese(?:\s+are\b|\s*$)", title)[0]
    return " ".join(title.lstrip("#\ufeff").split())


def _index_of(titles: Sequence[str], lines: Sequence[TextLine]) -> int:
    """Return the index of the first line that is one of the titles, or else the number of lines."""
    texts = (simplified(line.text).rstrip(":") for line in lines)
    return next((index for index, text in enumerate(texts) if text in titles), len(lines))


def _without_what_follows(
    lines: Sequence[TextLine],
) -> tuple[Sequence[TextLine], Sequence[TextLine]]:
    """Return a text up to its details, and whatever follows the indented lines of those."""
    details = _index_of(["details"], lines)
    indented = list(takewhile(lambda line: line.text[0].isspace(), lines[details + 1 :]))
    return lines[:details], lines[details + 1 + len(indented) :]


def _is_read_here(text: Sequence[TextLine]) -> bool:
    """Say whether a text has our present calls, or a schedule that no other reader could take."""
    words = Prose(text).text
    if _OUR_SET_OUT.search(words):
        return True
    has_history = simplified(PLAYED_UP_TO) in words or simplified(VOID_KEY) in words
    is_wider = has_history or bool(_WIDER_EVENT.search(words))
    return is_wider and _index_of(["schedule"], text) < len(text)


def _read_text(name: str, lines: Sequence[TextLine], hints: Hints) -> Movement:
    """Read a text's schedule, with a fault wherever its calls do not lead to it."""
    prose = Prose(lines[: _index_of(_AFTER_THE_CALLS, lines)])
    field = _FIELD.search(prose.text)
    title = _FIRST_TITLE.search(prose.text, field.end() if field else 0)
    calls_start = title.start() if title else len(prose.text)
    heading = _heading_of_text(name, prose.text[:calls_start])
    listing = read_listing(lines[_index_of(["schedule"], lines) + 1 :], heading.shape)
    if not listing:
        return _play_out(heading, prose.clauses(PHRASES, calls_start), {}, hints)

    parts: Parts = {}
    findings = []
    if _OUR_SET_OUT.search(prose.text):
        try:
            parts = read_parts(prose.clauses(PHRASES, calls_start), heading.shape)
            called, problems = play_parts(parts, listing)
            findings = differences(listing, called) or list(map(contradiction, problems))
        except NotUnderstoodError:
            raise
        except InputError as error:
            parts, findings = {}, [contradiction(str(error))]
        findings = findings or [Finding(rule="agreement", message=AGREEMENT)]
    elif title:
        findings = [Finding(rule="assumed", message=CALLS_NOT_CHECKED)]
    movement = build_event(heading, listing, parts, hints)
    return replace(movement, remarks=(*movement.remarks, *findings))


def _heading_of_text(name: str, words: str) -> Heading:
    field = _FIELD.search(words)
    if not field:
        raise InputError('its "Field" line should come before everything but its title.')
    rows = words[field.start() :].partition(" boards ")[0]
    shape = _shape(field[1], has_two_winners="2 winners" in rows)
    meetings = 1
    if most := re.search("meet up to (twice|[0-9]{1,2})", rows):
        meetings = 2 if most[1] == "twice" else max(int(most[1]), 1)
    # Only the title shows a family that is allowed to break a rule.
    first_word = name.partition(" ")[0].lower()
    return Heading(
        name=name,
        shape=EIGHTS if phrases.TEAMS_OF_EIGHT in rows else shape,
        meetings=meetings,
        pivot="a pivot" in rows,
        crossover="a crossover" in rows,
        family=first_word if first_word in ALLOWED_BY_FAMILY else None,
    )


def _shape(entrants: str, *, has_two_winners: bool) -> Shape:
    kind = kind_named(entrants)
    return shape_for(kind, 2 if has_two_winners else 1) if kind else EIGHTS


def _read_calls(name: str, lines: Sequence[TextLine], hints: Hints) -> Movement:
    """Play out a file of calls, after any rounds that it lists as already played."""
    end = _index_of([phrases.ROUNDS_PLAYED.lower()], lines)
    prose = Prose(lines[:end])
    start = phrases.CALLS_FOR.regex.search(prose.text)
    if not start:
        raise InputError(f'line {lines[end].number}: "{phrases.ROUNDS_PLAYED}" belongs at the end.')
    clauses = prose.clauses(PHRASES, start.start())
    facts = {}
    first_title = []
    for clause in clauses:
        if clause.phrase not in _HEADING:
            first_title.append(clause)
            break
        facts[clause.phrase] = clause.values

    field = facts[phrases.CALLS_FOR]
    family = facts.get(phrases.REMATCHES, {}).get("family")
    heading = Heading(
        name=name,
        shape=_shape(field["entrants"], has_two_winners=phrases.TWO_WINNERS in facts),
        meetings=facts.get(phrases.MEETINGS, {}).get("times", 1),
        crossover=phrases.CROSSOVER in facts,
        family=family.lower() if family else None,
    )
    played = read_listing(lines[end + 1 :], heading.shape)
    for session in played.values():
        if session.history != max((each.round for each in session.seatings), default=0):
            raise InputError(
                f"line {lines[end].number}: the rounds listed here do not end at round "
                f"{session.history}, as the list says."
            )
    movement = _play_out(heading, chain(first_title, clauses), played, hints)

    breaks = facts.get(phrases.LAST_BREAKS, {}).get("rounds", ())
    sections = facts.get(phrases.IN_SECTIONS, {}).get("sections", (1,))
    sessions = facts.get(phrases.IN_SESSIONS, {}).get("number", 1)
    _require_as_headed(movement, field["number"], sections, sessions, hints)
    return replace(movement, breaks=(*movement.breaks, *breaks))


def _play_out(
    heading: Heading, clauses: Iterator[Clause], played: Sessions, hints: Hints
) -> Movement:
    parts = read_parts(clauses, heading.shape)
    if not parts:
        raise InputError("it has no set-out and no calls. Give the whole file.")
    sessions, problems = play_parts(parts, played)
    if problems:
        raise InputError(f"{problems[0]} Check the numbers in the set-out and the calls.")
    return build_event(heading, sessions, parts, hints)


def _require_as_headed(
    movement: Movement, entrants: int, sections: Sequence[int], sessions: int, hints: Hints
) -> None:
    """Raise an error if the calls are not for the event that the heading describes."""
    its_sections = sorted({each.section for each in movement.seatings})
    is_read_otherwise = hints.kind or hints.winners  # which changes how entrants are counted
    is_its_size = entrants == len(movement.entrants) and name_fits(movement.name, movement)
    if not (is_its_size or is_read_otherwise):
        found = count(len(movement.entrants), movement.shape.entrant)
    elif its_sections != list(sections):
        found = numbered("section", its_sections)
    elif movement.sessions != sessions:
        found = count(movement.sessions, "session")
    else:
        return
    raise InputError(
        f"the calls are for {found}, which is not what the heading says. "
        "Check the heading, and that no part of the file is missing."
    )
