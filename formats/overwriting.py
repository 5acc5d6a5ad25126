"""Refuse to replace a file that could not simply be made again.

Such a file holds a Swiss under way, an evening with rounds played, or several movements. Everything
that writes to a path of the user's asks here first, unless it was told to overwrite. The readers
are loaded only when there is a file to look into, so that writing a new one stays quick.
"""

import io
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from movesmith.formats.files import (
    ATTACHED_EVENT_IN_PLAY,
    decode,
    is_json,
    is_packed,
    is_pdf,
    is_zipped,
    read_bytes,
)
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import options_in, say
from movesmith.models.movement import Movement, Seating, with_changes
from movesmith.models.words import count

if TYPE_CHECKING:
    from movesmith.models.reading import Entry

# What to assume where a file cannot be read without an option. Any value lets its movements be
# counted, which is all that is wanted of such a file.
_GUESSES = {"encoding": "latin-1", "kind": "pairs", "boards_per_round": 2}
# Matches `"swiss": {` and `"history": 3`.
_UNDER_WAY_IN_JSON = re.compile(r'"swiss"\s*:\s*\{|"history"\s*:\s*[1-9]')
# Matches `/Creator(Typst 0.15.1)`.
_TYPESET_BY_TYPST = re.compile(rb"/Creator ?\(Typst ")
# Matches `<sheet name="Seatings"`.
_SHEET_NAME = re.compile(rb'<sheet\b[^>]*? name="([^"]*)"')


def require_replaceable(
    path: Path,
    *,
    event: Movement | None = None,
    may_redo_last_step: bool = False,
    content: bytes | None = None,
) -> None:
    """Raise InputError if writing to `path` would destroy an event under way, or a library.

    `event` is a movement that the new file will keep whole, as `keeps_event` says. An event under
    way may be replaced if `event` is the same one, at the same point or later. With
    `may_redo_last_step`, it may also have its last round drawn again, or its latest re-plan made
    again. `content` is what will be written, if that is known yet.
    """
    old_content = _content_of(path)
    if not old_content or old_content == content:
        return
    is_pack_in_play = is_pdf(old_content) and ATTACHED_EVENT_IN_PLAY.encode() in old_content
    if not is_pack_in_play and (_is_our_pack(old_content) or _is_our_workbook(old_content)):
        return  # it holds one movement, and would take far longer to read than to make again
    entries = _read_entries(old_content)
    if not entries:
        _require_nothing_recognisable(path, old_content)
        return
    separate = [entry for entry in entries if entry.number and not entry.alternative]
    if len(separate) > 1:
        _refuse(path, f"{len(separate)} movements")

    # A saved answer has its alternatives too, and any of them may be the one that is being played.
    plans = [entry.movement for entry in entries if entry.movement]
    if event and is_pack_in_play:
        # A pack's names and copies may have come from its options, and are not the event's own.
        event, plans = _as_unprinted(event), list(map(_as_unprinted, plans))
    if event and any(_carries_on(event, plan, may_redo_last_step) for plan in plans):
        return
    if plans[0].swiss:
        _refuse(path, f"a Swiss under way, with {count(plans[0].rounds, 'round')} drawn")
    if plans[0].history:
        _refuse(path, f"an evening with {count(plans[0].history, 'round')} played")


def keeps_event(path: Path, format: str) -> bool:
    """Tell whether this file will hold a whole event. A pack does, but is no stand-in for JSON."""
    return format == "json" or (format == "pdf" and path.suffix.lower() == ".pdf")


def _refuse(path: Path, what_it_holds: str) -> NoReturn:
    template = "{} holds {}, which would be lost. Write to another file, or add {overwrite}."
    raise InputError(say(template, path, what_it_holds))


def _content_of(path: Path) -> bytes:
    """Return the file's bytes, or none if it is not a file that could be read."""
    with suppress(InputError, OSError):
        if path.is_file():  # reading from a pipe or a terminal would wait for ever
            return read_bytes(path)
    return b""


def _is_our_pack(content: bytes) -> bool:
    """Tell our pack from other PDFs: unlike Typst's usual output, it has no date and no tags."""
    if not content.startswith(b"%PDF-") or not _TYPESET_BY_TYPST.search(content):
        return False
    return b"/CreationDate" not in content and b"/StructTreeRoot" not in content


def _is_our_workbook(content: bytes) -> bool:
    """Tell whether it is a workbook with just the two sheets that we write."""
    if not is_zipped(content):
        return False
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            part = archive.getinfo("xl/workbook.xml")
            if part.compress_type != zipfile.ZIP_DEFLATED:
                return False  # with other methods, a short read can still unpack to anything
            with archive.open(part) as list_of_sheets:
                return _SHEET_NAME.findall(list_of_sheets.read(10_000)) == [b"Seatings", b"Details"]
    except Exception:  # zipfile raises errors of many kinds for a damaged archive
        return False


def _read_entries(content: bytes) -> list["Entry"]:
    """Return the file's entries, guessing whatever it leaves unsaid, or none if it has none."""
    from movesmith.formats.reading import read_file

    hints: dict[str, Any] = {}
    while True:
        try:
            entries = read_file("", content, **hints)
            reasons = [entry.reason for entry in entries if not entry.movement]
        except InputError as error:
            entries = []
            reasons = [message_of(error)]
        asked_for = {option for reason in reasons for option in options_in(reason)}
        to_guess = asked_for.intersection(_GUESSES).difference(hints)
        if not to_guess:
            return entries
        hints |= {option: _GUESSES[option] for option in to_guess}


def _require_nothing_recognisable(path: Path, content: bytes) -> None:
    """Look into a file that cannot be read whole: one slip in it can still be mended by hand."""
    from movesmith.formats.hints import Hints
    from movesmith.formats.scorers import asc_or_ebuscore

    if is_packed(content):
        return
    try:
        text = decode(content)
    except InputError:
        text = content.decode("latin-1")
    if is_json(text):
        if _UNDER_WAY_IN_JSON.search(text):
            _refuse(path, "an event under way")
        return
    for paragraph in re.split(r"\n\s*\n", text):  # a library has blank lines between its entries
        try:
            entries = asc_or_ebuscore.read(paragraph, Hints())
        except InputError:
            continue
        if any(isinstance(entry, Movement) for entry in entries):
            _refuse(path, "a library of movements")


def _carries_on(new: Movement, old: Movement, may_redo_last_step: bool) -> bool:
    """Tell whether `new` is the same event as `old`, at the same point or later."""
    if new.kind != old.kind or not _keeps_names(new, old):
        return False
    if old.swiss:
        return _carries_on_swiss(new, old, may_redo_last_step)
    return _carries_on_evening(new, old, may_redo_last_step)


def _as_unprinted(movement: Movement) -> Movement:
    """Return the movement without its names, and all on one copy of the boards."""
    return with_changes(
        movement,
        entrants=tuple(replace(each, name="") for each in movement.entrants),
        seatings=tuple(replace(each, copy=1) for each in movement.seatings),
    )


def _keeps_names(new: Movement, old: Movement) -> bool:
    """Every Swiss of one size has the same first round, so only its names tell it from another."""
    names = {(each.section, each.direction, each.number): each.name for each in new.entrants}
    return all(
        names.get((each.section, each.direction, each.number), each.name) == each.name
        for each in old.entrants
        if each.name
    )


def _carries_on_swiss(new: Movement, old: Movement, may_redraw: bool) -> bool:
    if not new.swiss or not old.swiss or new.rounds < old.rounds:
        return False
    if len(new.entrants) - len(new.swiss.joined) != len(old.entrants) - len(old.swiss.joined):
        return False
    if not set(old.swiss.joined) <= set(new.swiss.joined):
        return False
    # Round 1 drawn again cannot be told from a new Swiss, unless somebody has come or gone.
    is_the_same = old.rounds > 1 or new.swiss.joined or new.swiss.withdrawn
    rounds_to_keep = old.rounds
    if may_redraw and new.rounds == old.rounds and is_the_same:
        rounds_to_keep -= 1
    return all(new.in_round(n) == old.in_round(n) for n in range(1, rounds_to_keep + 1))


def _carries_on_evening(new: Movement, old: Movement, may_replan_again: bool) -> bool:
    if new.history < old.history:
        return False
    if new.history == old.history and not may_replan_again:
        return new.seatings == old.seatings
    # If play has gone on since `old` was planned, the next round was played as `old` had it.
    rounds_to_keep = min(new.history, old.history + 1)
    return _meetings(new, rounds_to_keep) == _meetings(old, rounds_to_keep)


def _meetings(movement: Movement, rounds: int) -> set[Seating]:
    """Return who sat where in the first rounds, without the boards, which a re-plan may correct."""
    return {
        replace(seating, first_board=1, last_board=1, copy=1, void=False)
        for seating in movement.seatings
        if seating.round <= rounds
    }
