"""The movements in a file, and the choice of one."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal, NamedTuple

from movesmith.formats.entries import Entry, Unread
from movesmith.formats.files import read_bytes
from movesmith.formats.hints import Hints
from movesmith.formats.reading import entries_in
from movesmith.models.errors import InputError, place
from movesmith.models.limits import Limits, lengths_of
from movesmith.models.messages import Either, say
from movesmith.models.movement import Finding, Movement
from movesmith.models.sections import joined
from movesmith.models.shape import Kind
from movesmith.models.words import count


def read(
    path: str | PathLike[str],
    *,
    kind: Literal["teams", "pairs"] | None = None,
    winners: int | None = None,
    boards_per_round: int | None = None,
) -> list[Movement]:
    """Every movement in a file, right or wrong. The options supply what the file leaves unsaid.

    Any part that cannot be read is named in a warning on the first movement.
    """
    hints = Hints(kind=kind, winners=winners, boards_per_round=boards_per_round)
    found = [each.entry for each in entries(path, hints)]
    first, *rest = (each for each in found if isinstance(each, Movement))
    unread = [
        Finding(
            rule="not-checked", message=f"Not checked: {each.name or 'an entry'}: {each.reason}"
        )
        for each in found
        if isinstance(each, Unread)
    ]
    return [replace(first, remarks=(*first.remarks, *unread)) if unread else first, *rest]


class Found(NamedTuple):
    file: str
    number: str  # as --entry takes it; empty for a part of a document that is no movement
    entry: Entry


def hints_from(limits: Limits, kind: Kind | None, winners: int | None) -> Hints:
    """A limit on the length of a round also says how large the file's sets are."""
    return Hints(kind=kind, winners=winners, boards_per_round=max(lengths_of(limits), default=None))


def entries(path: str | PathLike[str], hints: Hints, choice: str | None = None) -> list[Found]:
    """Everything in a file; or only entry 'N', or entries 'N+M' as one event."""
    with place(str(path)):
        content = read_bytes(Path(path))
    return entries_of(content, str(path), replace(hints, name=Path(path).stem), choice)


def entries_of(content: bytes, file: str, hints: Hints, choice: str | None = None) -> list[Found]:
    """`file` is only what messages call it."""
    if choice is not None and not re.fullmatch(r"\d{1,6}(\+\d{1,6})?", choice):
        template = "{entry} must be like 3, or 3+4 for two sections, not {!r:.40}."
        raise InputError(say(template, choice))
    with place(file):
        held = entries_in(content, hints)
    found, counted = [], list[Entry]()
    for entry in held:
        has_number = isinstance(entry, Movement) or entry.is_error
        counted += [entry] if has_number else []
        found.append(Found(file, str(len(counted)) if has_number else "", entry))
    if choice is None:
        return found
    chosen = [_chosen(file, counted, int(number)) for number in choice.split("+")]
    if len(chosen) == 2 and chosen[0] is chosen[1]:
        raise InputError(
            say("{entry} names one entry twice. Name two different ones.", entry=choice)
        )
    with place(f"{file}, entries {choice}"):
        return [Found(file, choice, joined(*chosen) if chosen[1:] else chosen[0])]


def _chosen(file: str, held: list[Entry], number: int) -> Movement:
    if not 1 <= number <= len(held):
        see = Either(", and `verify` shows them numbered", " to see them numbered")
        template = "{} holds {}, so there is no {entry}. Leave it out{}."
        raise InputError(say(template, file, count(len(held), "movement"), see, entry=number))
    if isinstance(entry := held[number - 1], Unread):
        raise InputError(say("{}, entry {}: {}", file, number, entry.reason))
    return entry
