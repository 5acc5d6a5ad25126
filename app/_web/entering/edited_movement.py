"""Make the movement on the editor's sheet, keeping all that is still true of its original."""

import re
from dataclasses import replace

from movesmith._web.entering.boxes import LONGEST_NAME, Form
from movesmith._web.entering.cells import cell_name, example_cell, gives_no_boards, parse_cell
from movesmith._web.entering.drafts import SavedDraft, Sheet
from movesmith._web.entering.editor_boxes import BOXES, SHAPES
from movesmith._web.entering.preview import Preview, checked_view
from movesmith._web.fields import page_text
from movesmith._web.schedule_grid import CellKey
from movesmith.models.errors import InputError, message_of
from movesmith.models.event import Event
from movesmith.models.limits import NO_LIMITS
from movesmith.models.maximums import LONGEST_ROUND
from movesmith.models.movement import Finding, Movement, Seating, entrant_name, with_changes
from movesmith.models.shape import Shape
from movesmith.models.words import count, listed

EDITED = Finding(
    rule="read",
    message="A schedule that was entered or edited cell by cell. No document was compared with it.",
)


def shape_of_sheet(sheet: Sheet, original: Movement | None) -> Shape | None:
    return original.shape if original else SHAPES.get(sheet.values.get("kind", ""))


def cell_label(sheet: Sheet, key: CellKey) -> str:
    section, number, table = key
    when = round_in_its_session(sheet, number) or f"Round {number}"
    if len(sheet.tables) > 1:
        return f"{when}, section {section}, table {table}"
    return f"{when}, table {table}"


def round_in_its_session(sheet: Sheet, number: int) -> str:
    """Return a row's round as the cards count it, or nothing if there is only one session."""
    ends = {int(each) for each in re.findall(r"\d{1,4}", sheet.values.get("sessions", ""))}
    if not ends:
        return ""
    earlier = [each for each in ends if each < number]
    return f"Round {number - max(earlier, default=0)} of session {len(earlier) + 1}"


def preview_of(draft: SavedDraft, original: Movement | None) -> Preview:
    """Return the verdict on a draft. It has none while any cell is not understood."""
    try:
        return _preview_of(draft, original)
    except InputError as error:
        return Preview.of_error(error)


def _preview_of(draft: SavedDraft, original: Movement | None) -> Preview:
    sheet = draft.sheet
    form = Form(BOXES, sheet.values)
    shape = shape_of_sheet(sheet, original)
    if not shape:
        raise form.error("kind", "choose one to see the verdict.")
    if "same_boards" in form and "set_size" not in form:
        raise form.error("set_size", "fill this in, since every table plays the same boards.")
    seatings, problems = _read_cells(sheet, form, shape)
    if problems:
        key, problem = next(iter(problems.items()))
        if gives_no_boards(sheet.values[cell_name(key)], shape) and "same_boards" not in form:
            problem = (
                f"add its boards, as in {example_cell(shape)}, or tick {form.label('same_boards')}."
            )
        problem = f"{cell_label(sheet, key)}: {problem}"
        if len(problems) > 1:
            problem += f" In all, {len(problems)} cells are not understood."
        return Preview(None, problem, tuple(map(cell_name, problems)))
    if not seatings:
        return Preview(None, "Fill in the cells to see the verdict.", is_unfinished=True)

    movement = _movement_of(seatings, form, shape, original)
    notes = _notes_on(movement, original)
    if empty := sum(cell_name(key) not in form for key in sheet.cells()):
        notes.append(f"Nothing is played in {count(empty, 'empty cell')}.")
    is_provisional = draft.is_partial and "complete" not in form
    return Preview(checked_view(movement, form), is_provisional=is_provisional, notes=notes)


def _read_cells(sheet: Sheet, form: Form, shape: Shape) -> tuple[list[Seating], dict[CellKey, str]]:
    """Return the seatings, and what is wrong with each cell that gives none."""
    set_size = form.number("set_size", 1, LONGEST_ROUND)
    session_ends = set(form.numbers("sessions", "round", 1, sheet.rounds))
    seatings: list[Seating] = []
    problems = {}
    for key in sheet.cells():
        session = 1 + sum(end < key[1] for end in session_ends)
        try:
            text = sheet.values.get(cell_name(key), "")
            if "same_boards" in form and gives_no_boards(text, shape):
                text += f", set {key[1]}"
            seatings += parse_cell(text, key, shape, set_size, session)
        except InputError as error:
            problems[key] = page_text(message_of(error))
    return seatings, problems


def _movement_of(
    seatings: list[Seating], form: Form, shape: Shape, original: Movement | None
) -> Movement:
    rounds = max(each.round for each in seatings)
    name = form.values.get("name", "")[:LONGEST_NAME]
    breaks = form.numbers("breaks", "round", 1, rounds)
    history = form.number("played", 0, rounds) or 0
    event = original.event if original else Event(kind=shape.kind, winners=shape.winners)
    if "keeps_limits" in form:  # apart from the copies, which have a box of their own
        event = replace(event, limits=replace(event.limits, copies=None))
    else:
        clock = replace(event.clock, finish=None)
        event = replace(event, limits=NO_LIMITS, head_to_head=False, barometer=False, clock=clock)
    movement = Movement(
        name=name,
        event=replace(event, entrants=()),
        seatings=tuple(seatings),
        breaks=breaks,
        history=history,
        remarks=(EDITED,),
    )
    if not original:
        return movement
    is_unchanged = (movement.seatings, movement.breaks) == (original.seatings, original.breaks)
    if is_unchanged and "schedule_alone" not in form:
        return replace(original, name=name, event=event, history=history)

    # The family, the remarks and the amendment all spoke of the schedule as it was.
    seated = {replace(each, name="") for each in movement.entrants}
    once_seated = set(with_changes(original, entrants=()).entrants)
    entrants = tuple(
        each for each in original.entrants if replace(each, name="") not in once_seated - seated
    )
    starts_alike = movement.in_round(1) == original.in_round(1)
    return with_changes(
        movement,
        entrants=entrants,
        room=original.room,
        usual_room=original.usual_room,
        set_out=original.set_out if starts_alike else (),
    )


def _notes_on(movement: Movement, original: Movement | None) -> list[str]:
    """Return a sentence for each thing that an edit has cost the original."""
    if not original:
        return []
    notes = []
    if gone := [each for each in original.entrants if each not in movement.entrants]:
        names = [f"{entrant_name(original, each)} {each.name}".strip() for each in gone]
        notes.append(f"The movement no longer has a seat for {listed(names)}.")
    if has_contradictions(original) and not has_contradictions(movement):
        notes.append("The document's words are no longer compared with the schedule.")
    if original.amendment and not movement.amendment:
        notes.append("The list of changed cards no longer applies, so print all the cards.")
    placed = {(each.section, each.table) for each in movement.room}
    if placed and any((each.section, each.table) not in placed for each in movement.seatings):
        notes.append("The room has no place for the new tables, so no distances are checked.")
    return notes


def has_contradictions(movement: Movement) -> bool:
    return any(remark.rule == "contradiction" for remark in movement.remarks)
