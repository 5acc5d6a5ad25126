"""The public functions that read and write. Each loads only the formats that it needs."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from movesmith._text.answer import text_of
from movesmith.formats.files import require_writable, write_whole
from movesmith.formats.registry import FORMATS, format_of, losses, module, require_room_for
from movesmith.models.errors import InputError
from movesmith.models.movement import Finding, Movement
from movesmith.models.results import Outcome, Revision

if TYPE_CHECKING:
    from movesmith.formats.entries import Entry


class Exported(NamedTuple):
    content: bytes
    notices: list[str]


def read(
    path: str | PathLike[str],
    *,
    kind: Literal["teams", "pairs", "individual"] | None = None,
    winners: int | None = None,
    boards_per_round: int | None = None,
    encoding: str | None = None,
) -> list[Movement]:
    """Every movement in a file, right or wrong. The options supply what the file leaves unsaid.

    Any part that cannot be read is named in a warning on the first movement.
    """
    found = read_entries(
        path, kind=kind, winners=winners, boards_per_round=boards_per_round, encoding=encoding
    )
    first, *rest = (each.movement for each in found if each.movement)
    reasons = (f"{each.name or 'a part'}: {each.reason}" for each in found if not each.movement)
    unread = [Finding(rule="not-checked", message=f"Not checked: {each}") for each in reasons]
    return [replace(first, remarks=(*first.remarks, *unread)) if unread else first, *rest]


def read_entries(
    path: str | PathLike[str],
    *,
    content: bytes | None = None,
    entry: str | None = None,
    as_sessions: bool = False,
    **hints: Any,
) -> list["Entry"]:
    """As `read`, but numbered, and with the parts that cannot be read; or only one `entry`.

    Given the `content`, no file is opened, and `path` is only what to call it. Entries 'N+M'
    are joined as sections, or `as_sessions`.
    """
    from movesmith.formats.reading import PASTED, choose_entry, read_file

    found = read_file(path, content, **hints)
    return (
        found if entry is None else [choose_entry(found, entry, str(path) or PASTED, as_sessions)]
    )


def export(answer: Movement | Outcome | Revision, format: str = "text", **options: Any) -> Exported:
    """A file's content. Text and JSON hold a whole answer; the others hold just its movement.

    The options are those of `write_pack`, and only the pack and the announcement heed them.
    """
    chosen = FORMATS[format := format_of(None, format)]
    if format == "text":
        return Exported(text_of(answer).encode("utf-8"), [])
    warnings = list(answer.warnings) if isinstance(answer, Outcome) else []
    if format == "json":
        return Exported(module(chosen.writer).write(answer), warnings)
    movement = _required(answer if isinstance(answer, Movement) else answer.movement)
    if chosen.writer:
        require_room_for(movement, chosen)
        return Exported(module(chosen.writer).write(movement), warnings + losses(movement, chosen))
    from movesmith._pack.choices import PackOptions
    from movesmith._pack.typesetting import printed

    content, notices = printed(movement, PackOptions(**options), whole=format == "pdf")
    return Exported(content, warnings + notices)


def write(movement: Movement, path: str | PathLike[str], *, format: str | None = None) -> list[str]:
    """Save a movement in the format of the file's extension. Returns what that could not hold."""
    content, notices = export(_required(movement), format_of(Path(path), format))
    write_whole(Path(path), content)
    return notices


def write_pack(
    movement: Movement,
    path: str | PathLike[str],
    *,
    parts: Collection[str] | None = None,
    title: str = "",
    club: str = "",
    names: Sequence[str] | None = None,
    start: str | None = None,
    minutes_per_round: float | None = None,
    break_after: int | tuple[int, ...] = (),
    break_minutes: int | None = None,
    pre_dealt: bool = False,
    paper: Literal["a4", "letter"] = "a4",
    cards_per_page: int | None = None,
    copies: int | None = None,
    only_changed: bool = False,
    room: str | PathLike[str] | None = None,
    allow: Collection[str] = (),
) -> list[str]:
    """Save the director's pack as .pdf, or its announcement as .txt. Returns any notices.

    The options are those of `movesmith cards`. A movement with a fault raises InputError.
    """
    options = {name: value for name, value in locals().items() if name not in ("movement", "path")}
    if not (format := {".pdf": "pdf", ".txt": "announcement"}.get(Path(path).suffix.lower())):
        raise InputError(f"{path} must end in .pdf for the pack, or .txt for the announcement.")
    require_writable(Path(path))
    content, notices = export(_required(movement), format, **options)
    write_whole(Path(path), content)
    return notices


def _required(movement: object) -> Movement:
    if not isinstance(movement, Movement):
        raise InputError(f"there is no movement to write, only {movement!r:.40}.")
    return movement
