"""The schedule editor, in which any cell can be changed while the verdict follows."""

import msgspec
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from movesmith._web.addresses import find_job
from movesmith._web.answers import original_view
from movesmith._web.entering.boxes import LONGEST_TEXT
from movesmith._web.entering.cells import LONGEST_CELL, cell_name, example_cell
from movesmith._web.entering.drafts import (
    SavedDraft,
    Sheet,
    draft_of_movement,
    draft_of_rows,
    find_draft,
    save_draft,
    save_new_draft,
)
from movesmith._web.entering.edited_movement import (
    cell_label,
    has_contradictions,
    preview_of,
    round_in_its_session,
    shape_of_sheet,
)
from movesmith._web.entering.editor_boxes import BOXES
from movesmith._web.entering.preview import Preview, begin_check, document_lines, was_not_read
from movesmith._web.entering.reshaping import reshaped
from movesmith._web.forms import values_of
from movesmith._web.replies import movement_in
from movesmith._web.schedule_grid import ScheduleGrid
from movesmith._web.server_state import state
from movesmith.models.errors import InputError
from movesmith.models.movement import Movement, Seating
from movesmith.models.saved_limits import limits_in_force
from movesmith.models.shape import PAIRS

MOST_UNDOS = 5
WIDEST_CELL = 44  # characters
LONGEST_ROWS = 1_000_000  # characters, which is several times what the largest sheet takes
FOR_ONE_PRESS = "rounds", "tables", "which_round", "which_table"  # boxes that a button empties
CHANGED_ELSEWHERE = (
    "this schedule's rounds or tables were changed in another window. Reload the page to see it."
)

pages = Blueprint("editor", __name__)


@pages.post("/edit")
def begin() -> ResponseReturnValue:
    """Open the editor on one of a job's movements, on some rows, or blank."""
    form = request.form
    if "movement" in form:
        job = find_job(form["movement"])
        view = original_view(job, max(form.get("index", 0, type=int), 0))
        draft = draft_of_movement(view, job.key)
        draft.document = job.key
    else:
        name = form.get("name", "")[:LONGEST_TEXT]
        rows = _parse_rows(form.get("rows") or "[]")
        kind = form.get("kind", "")[:20]
        draft = draft_of_rows(rows, name, kind, lacks_boards="lacks_boards" in form)
        draft.source = draft.document = form.get("document", "")[:LONGEST_TEXT]
        draft.unread = form.get("unread", "")[:LONGEST_TEXT]
        if draft.unread or was_not_read(draft.document):
            draft.is_partial = True
    return redirect(url_for(".page", key=save_new_draft(draft)), 303)


def _parse_rows(text: str) -> list[Seating]:
    try:
        if len(text) <= LONGEST_ROWS:
            return msgspec.json.decode(text, type=list[Seating])
    except (ValueError, RecursionError):
        pass
    raise InputError("these rows are damaged, or too many to edit. Start from a blank schedule.")


@pages.get("/edit/<key>")
def page(key: str) -> str:
    draft = find_draft(key)
    return _render(key, draft, preview_of(draft, _original_of(draft)))


@pages.post("/edit/<key>/preview")
def preview(key: str) -> str:
    """Save what is typed, and return the verdict alone, for the script that follows the typing."""
    draft = _save_form(key)
    shown = preview_of(draft, _original_of(draft))
    return render_template("edit_preview.html", preview=shown, marks=_marks_of(shown))


@pages.post("/edit/<key>")
def change(key: str) -> ResponseReturnValue:
    """Save what is typed, and then do what the button says."""
    draft = _save_form(key)
    original = _original_of(draft)
    button = request.form.get("do", "")
    try:
        if button == "use":
            return _use(key, draft, preview_of(draft, original))
        if button == "undo" and draft.undo:
            draft.sheet = draft.undo.pop()
        else:
            _reshape(draft, button, original)
    except InputError as error:
        refusal = Preview.of_error(error).as_refusal()
        return _render(key, draft, refusal, is_refused=True), 400
    for name in FOR_ONE_PRESS:
        draft.sheet.values.pop(name, None)
    save_draft(key, draft)
    return redirect(url_for(".page", key=key), 303)


def _use(key: str, draft: SavedDraft, shown: Preview) -> ResponseReturnValue:
    if not shown.view or shown.is_provisional:
        return _render(key, draft, shown.as_refusal(), is_refused=True), 400
    return begin_check(shown.view, draft.source)


def _reshape(draft: SavedDraft, button: str, original: Movement | None) -> None:
    before = draft.sheet
    draft.sheet = reshaped(before, button, shape_of_sheet(before, original))
    if draft.sheet != before:
        draft.undo = [*draft.undo, before][-MOST_UNDOS:]


def _size_of(sheet: Sheet) -> str:
    """Return a mark of the sheet's size, by which a form from before it changed is known."""
    return " ".join(map(str, [sheet.rounds, *sheet.tables.values()]))


def _save_form(key: str) -> SavedDraft:
    with state().folder.lock:
        draft = find_draft(key)
        sheet = draft.sheet
        if request.form.get("size") != _size_of(sheet):
            raise InputError(CHANGED_ELSEWHERE)
        # One character too many is kept, so that a box that was too long is still refused.
        longest = dict.fromkeys(BOXES, LONGEST_TEXT)
        longest |= dict.fromkeys(map(cell_name, sheet.cells()), LONGEST_CELL)
        typed = {name: request.form.get(name, "").strip() for name in longest}
        sheet.values = {name: text[: longest[name] + 1] for name, text in typed.items() if text}
        save_draft(key, draft)
    return draft


def _original_of(draft: SavedDraft) -> Movement | None:
    return movement_in(draft.original) if draft.original else None


def _marks_of(shown: Preview) -> dict[str, tuple[str, str]]:
    """Return the style and the words with which each marked cell is shown, by its name."""
    marks = dict.fromkeys(shown.boxes_at_fault, ("fault", "not understood"))
    if not shown.view:
        return marks
    grid = ScheduleGrid(shown.view)
    worst = grid.worst
    for key, cell in grid.cells.items():
        if cell.mark:
            numbers = ", ".join(map(str, cell.faults[:4]))
            if len(cell.faults) > 4:
                numbers += ", ..."
            style = f"{cell.mark} worst" if key == worst else cell.mark
            marks[cell_name(key)] = style, f"{cell.mark} {numbers}".strip()
    return marks


def _render(key: str, draft: SavedDraft, shown: Preview, *, is_refused: bool = False) -> str:
    sheet = draft.sheet
    original = _original_of(draft)
    limits = values_of(limits_in_force(original)) if original else {}
    limits.pop("copies", None)
    example = example_cell(shape_of_sheet(sheet, original) or PAIRS)
    cells = [text for name, text in sheet.values.items() if name not in BOXES]
    return render_template(
        "edit.html",
        key=key,
        draft=draft,
        original=original,
        values=sheet.values,
        boxes=BOXES,
        preview=shown,
        is_refused=is_refused,
        marks=_marks_of(shown),
        size=_size_of(sheet),
        cell_width=min(max(map(len, [example, *cells])), WIDEST_CELL),
        limits=limits,
        contradicts=bool(original and has_contradictions(original)),
        example=example,
        lines=document_lines(draft.document, draft.unread),
        cell_name=cell_name,
        cell_label=cell_label,
        round_in_its_session=round_in_its_session,
    )
