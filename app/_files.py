"""The public functions that read and write. Each loads only the formats that it needs."""

import warnings
from collections.abc import Collection, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from movesmith._entry_lists import Entrants, with_entrants
from movesmith._late import late_slip
from movesmith._text.answer import text_of
from movesmith._text.calls_file import calls_text
from movesmith.formats.files import require_writable, write_file
from movesmith.formats.overwriting import keeps_event, require_replaceable
from movesmith.formats.registry import FORMATS, format_of, losses, module, require_room_for
from movesmith.models.errors import InputError, PartlyReadWarning
from movesmith.models.late_entrants import LateSlip
from movesmith.models.messages import Mention, say
from movesmith.models.movement import Finding, Movement
from movesmith.models.one_session import one_session
from movesmith.models.results import Outcome
from movesmith.models.scorer_option import SCORER
from movesmith.models.words import numbered

if TYPE_CHECKING:
    from movesmith.models.reading import Entry, Reading
    from movesmith.models.revision import Revision

REPLAN_FROM_THIS_PACK = "If they come, re-plan from this pack's PDF, which knows of its late slip."
REPLAN_FROM_THE_WHOLE_PACK = (
    "The late slip is for the whole event, and this PDF holds only one session. If they come, make "
    "the pack again with {may_join} and without {session}, and re-plan from that."
)
_PACK_FORMATS = {".pdf": "pdf", ".txt": "announcement"}  # by the file's ending


class Exported(NamedTuple):
    """A file's content, with any warnings and whatever its format could not hold."""

    content: bytes
    notices: list[str]


def read(
    path: str | PathLike[str],
    *,
    kind: Literal["teams", "pairs", "individual"] | None = None,
    winners: int | None = None,
    boards_per_round: int | None = None,
    encoding: str | None = None,
    columns: str | Sequence[str] | None = None,
    pages: str | int | Sequence[str | int] | None = None,
    sheet: str | Sequence[str] | None = None,
    skip_lines: str | int | Sequence[str | int] | None = None,
) -> list[Movement]:
    """Return every movement in a file, right or wrong.

    The options supply what the file leaves unsaid. Any part that cannot be read is named in a
    warning on the first movement. If that part may be a movement, a `PartlyReadWarning` is issued
    too, so that no program takes the rest for the whole file.
    """
    entries = read_entries(
        path,
        kind=kind,
        winners=winners,
        boards_per_round=boards_per_round,
        encoding=encoding,
        columns=columns,
        pages=pages,
        sheet=sheet,
        skip_lines=skip_lines,
    )
    movements = [entry.movement for entry in entries if entry.movement]
    unread = [
        Finding(
            rule="not-checked", message=f"Not checked: {entry.name or 'a part'}: {entry.reason}"
        )
        for entry in entries
        if not entry.movement
    ]
    if unread:
        movements[0] = replace(movements[0], remarks=(*movements[0].remarks, *unread))
    if failed := [entry for entry in entries if entry.number and not entry.movement]:
        which = numbered("entry", (int(each.number) for each in failed), plural="entries")
        message = f"{path}: {which} could not be read: {failed[0].reason}"
        warnings.warn(message, PartlyReadWarning, stacklevel=2)
    return movements


def read_entries(
    path: str | PathLike[str],
    *,
    content: bytes | None = None,
    entry: str | None = None,
    as_sessions: bool = False,
    **hints: Any,
) -> list["Entry"]:
    """Return a file's numbered movements and the parts that cannot be read, or only one `entry`.

    The `hints` are the options of `read`. Given the `content`, no file is opened, and `path` is
    only what to call it. Entries 'N+M' are joined as sections, or `as_sessions`.
    """
    from movesmith.formats.reading import PASTED, choose_entry, read_file

    entries = read_file(path, content, **hints)
    if entry is None:
        return entries
    return [choose_entry(entries, entry, str(path) or PASTED, as_sessions)]


def examine(
    path: str | PathLike[str],
    *,
    content: bytes | None = None,
    entry: str | None = None,
    as_sessions: bool = False,
    **hints: Any,
) -> "Reading":
    """Return a file's text and its entries, with how far each was understood.

    The options are those of `read_entries`. A file that can be opened raises no error, even if
    it holds no movement: the reading has the `problem` instead.
    """
    from movesmith.formats.reading import PASTED, choose_entry, examine_file

    reading = examine_file(path, content, **hints)
    if entry is None:
        return reading
    file = str(path) or PASTED
    numbers = [number.lstrip("0") for number in entry.split("+")]
    named = [each for each in reading.entries if each.number and each.number in numbers]
    others = tuple(each for each in reading.entries if not any(each is one for one in named))
    if unread := tuple(each for each in named if not each.movement):
        problem = say("{}, entry {}: {}", file, unread[0].number, unread[0].reason)
        return replace(reading, entries=unread, left_out=others, problem=problem)
    if reading.problem:
        return reading
    chosen = choose_entry(list(reading.entries), entry, file, as_sessions)
    if len(named) == 1:
        chosen = replace(chosen, trace=named[0].trace)
    return replace(reading, entries=(chosen,), left_out=others)


def export(
    answer: "Movement | Outcome | Revision",
    format: str = "text",
    *,
    session: int | None = None,
    **options: Any,
) -> Exported:
    """Return a file's content. Text and JSON hold a whole answer, and the others its movement.

    The options are those of `write_pack`, and only the pack and the announcement heed them.
    Text heeds `scorer` too. With a `session`, the file holds only that session of the movement.
    """
    event = None  # the whole event, if the file has only one of its sessions
    if session is not None:
        event = _require_movement(answer if isinstance(answer, Movement) else answer.movement)
        if (names := options.pop("names", None)) is not None:  # which are for the whole event
            from movesmith._pack.names import with_names
            from movesmith._pack.options import PackOptions

            event = with_names(event, PackOptions(names=names).names)
        answer = one_session(event, session)
        event = event if event.sessions > 1 else None
    format = format_of(None, format)
    chosen = FORMATS[format]
    if format == "text":
        scorer = options.get("scorer")
        if scorer is not None:
            SCORER.takes.require(Mention("scorer"), scorer)
        shown = answer if isinstance(answer, Movement) else answer.movement
        slip = _slip_for(event or shown, session)
        return Exported(text_of(answer, scorer, slip).encode("utf-8"), [])
    cautions = list(answer.warnings) if isinstance(answer, Outcome) else []
    if format == "json":
        return Exported(module(chosen.writer).write(answer), cautions)
    movement = _require_movement(answer if isinstance(answer, Movement) else answer.movement)
    if format == "calls":
        return Exported(calls_text(movement).encode("utf-8"), cautions + losses(movement, chosen))
    if chosen.writer:
        require_room_for(movement, chosen)
        return Exported(module(chosen.writer).write(movement), cautions + losses(movement, chosen))
    from movesmith._pack.options import PackOptions
    from movesmith._pack.typesetting import render_pack

    pack_options = PackOptions(**options)
    if pack_options.move_markers:
        from movesmith._markers import with_markers_moved

        movement, notice = with_markers_moved(movement, pack_options.limits())
        cautions.append(notice)
        pack_options = replace(pack_options, room=None)  # or its numbers would go back in order
    if pack_options.may_join and pack_options.may_join != (event or movement).event.may_join:
        if not event:
            movement = _expecting(movement, pack_options.may_join)
            cautions.append(REPLAN_FROM_THIS_PACK)
        elif session == 1:
            event = _expecting(event, pack_options.may_join)
            cautions.append(say(REPLAN_FROM_THE_WHOLE_PACK))
    whole = format == "pdf"
    wants_a_slip = whole and pack_options.wants("late-slip")
    slip = _slip_for(event or movement, session) if wants_a_slip else None
    if event and session != 1 and tuple(pack_options.parts or ()) == ("late-slip",):
        raise InputError("only the first session has a late slip. After that, re-plan instead.")
    content, notices = render_pack(movement, pack_options, whole=whole, slip=slip)
    return Exported(content, cautions + notices)


def _expecting(movement: Movement, may_join: int) -> Movement:
    return replace(movement, event=replace(movement.event, may_join=may_join))


def _slip_for(event: Movement | None, session: int | None) -> LateSlip | None:
    """Return the whole event's late slip, which belongs with its first session."""
    return late_slip(event) if event and session in (None, 1) else None


def write(
    movement: Movement,
    path: str | PathLike[str],
    *,
    format: str | None = None,
    session: int | None = None,
    overwrite: bool = False,
) -> list[str]:
    """Save a movement in the format of the file's extension, and return what that could not hold.

    Without `overwrite`, this raises InputError rather than destroy a Swiss under way, an evening
    with rounds played, or a file of several movements. Saving the same event as JSON or as a pack,
    once it has been drawn further, redrawn or re-planned, needs no `overwrite`.
    """
    path = Path(path)
    movement = one_session(_require_movement(movement), session)
    format = format_of(path, format)
    content, notices = export(movement, format)
    if not overwrite:
        event = movement if keeps_event(path, format) else None
        require_replaceable(path, event=event, may_redo_last_step=True, content=content)
    write_file(path, content)
    return notices


def write_pack(
    movement: Movement,
    path: str | PathLike[str],
    *,
    session: int | None = None,
    parts: Collection[str] | None = None,
    title: str = "",
    club: str = "",
    names: Sequence[str] | None = None,
    entrants: Entrants | None = None,
    start: str | None = None,
    finish: str | None = None,
    minutes_per_round: float | None = None,
    break_after: int | tuple[int, ...] = (),
    break_minutes: int | None = None,
    pre_dealt: bool = False,
    may_join: int | None = None,
    paper: Literal["a4", "letter"] = "a4",
    cards_per_page: int | None = None,
    copies: int | None = None,
    scorer: str | None = None,
    only_changed: bool = False,
    room: str | PathLike[str] | None = None,
    move_markers: bool = False,
    allow: Collection[str] = (),
    overwrite: bool = False,
) -> list[str]:
    """Save the director's pack as .pdf, or its announcement as .txt, and return any notices.

    The options are those of `movesmith cards`, and `overwrite` is as for `write`. A movement with
    a fault raises InputError.
    """
    format = _PACK_FORMATS.get(Path(path).suffix.lower())
    if not format:
        raise InputError(f"{path} must end in .pdf for the pack, or .txt for the announcement.")
    path = Path(path)
    require_writable(path)
    _require_movement(movement)
    remarks = []
    if entrants is not None:
        known = len(movement.remarks)
        movement = with_entrants(movement, entrants)
        remarks = [each.message for each in movement.remarks[known:]]
    if not overwrite:
        event = one_session(movement, session) if keeps_event(path, format) else None
        require_replaceable(path, event=event, may_redo_last_step=True)
    content, notices = export(
        movement,
        format,
        session=session,
        parts=parts,
        title=title,
        club=club,
        names=names,
        start=start,
        finish=finish,
        minutes_per_round=minutes_per_round,
        break_after=break_after,
        break_minutes=break_minutes,
        pre_dealt=pre_dealt,
        may_join=may_join,
        paper=paper,
        cards_per_page=cards_per_page,
        copies=copies,
        scorer=scorer,
        only_changed=only_changed,
        room=room,
        move_markers=move_markers,
        allow=allow,
    )
    write_file(path, content)
    return [*remarks, *notices]


def _require_movement(movement: object) -> Movement:
    if not isinstance(movement, Movement):
        raise InputError(f"there is no movement to write, only {movement!r:.40}.")
    return movement
