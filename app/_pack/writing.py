"""Save the pack, or its announcement."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

from movesmith._layout import page, wrapped
from movesmith._pack.announcement import announcement
from movesmith._pack.document import foreign_letters, pdf
from movesmith._pack.event import Event, event_of
from movesmith._pack.options import Options
from movesmith.formats.files import require_writable, write_whole
from movesmith.models.checker import ALLOWABLE
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits
from movesmith.models.movement import Movement


def write_pack(
    movement: Movement,
    path: str | os.PathLike[str],
    *,
    parts: Collection[str] | None = None,
    title: str = "",
    club: str = "",
    names: Sequence[str] | None = None,
    start: str | None = None,
    minutes_per_round: float | None = None,
    break_after: int | tuple[int, ...] = (),
    break_minutes: int | None = None,
    paper: Literal["a4", "letter"] = "a4",
    cards_per_page: int | None = None,
    copies: int | None = None,
    room: str | os.PathLike[str] | None = None,
    allow: Collection[str] = (),
) -> list[str]:
    """Save the director's pack as .pdf, or its announcement as .txt. Returns any notices.

    The options are those of `movesmith cards`. A movement with a fault raises InputError.
    """
    if not isinstance(movement, Movement):
        raise InputError(f"there is no movement to print, only {movement!r:.40}.")
    options = Options(
        parts=parts,
        title=title,
        club=club,
        names=names,
        start=start,
        minutes_per_round=minutes_per_round,
        break_after=break_after,
        break_minutes=break_minutes,
        paper=paper,
        cards_per_page=cards_per_page,
        copies=copies,
        room=room,
        allow=allow,
    )
    return save(movement, Path(path), options)


def save(movement: Movement, file: Path, options: Options) -> list[str]:
    if file.suffix.lower() not in (".pdf", ".txt"):
        raise InputError(f"{file} must end in .pdf for the pack, or .txt for the announcement.")
    require_writable(file)
    event = event_of(movement, options)
    if file.suffix.lower() == ".txt":
        write_whole(file, announcement_text(event).encode("utf-8"))
        return event.notices
    write_whole(file, pdf(event))
    return pack_notices(event)


def announcement_text(event: Event) -> str:
    return page(*(wrapped(paragraph, indent="") for paragraph in announcement(event)))


def plain_options(movement: Movement, allow: Collection[str], limits: Limits) -> Options:
    """With no option chosen, but on the director's clock where the limits give one."""
    lengths = {len(seating.boards) for seating in movement.seatings}
    pace = limits.minutes_per_board if len(lengths) == 1 else None
    return Options(allow=allow, start=limits.start, minutes_per_round=pace and pace * min(lengths))


def plain_pack(movement: Movement, allow: Collection[str], limits: Limits) -> bytes:
    return pdf(event_of(movement, plain_options(movement, allow, limits)))


def plain_pack_notices(movement: Movement) -> list[str]:
    return pack_notices(event_of(movement, Options(allow=ALLOWABLE)))


def pack_notices(event: Event) -> list[str]:
    return [*event.notices, *_font_notices(event)]


def _font_notices(event: Event) -> list[str]:
    if not (letters := foreign_letters(event)):
        return []
    return [
        f"The built-in fonts may lack some letters ({letters[:10]}), so this computer's fonts "
        "were tried too. Look at the names before you print."
    ]
