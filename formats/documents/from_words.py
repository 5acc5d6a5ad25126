"""Build the movement of a part of a document that has no rows, by playing out its words."""

from dataclasses import replace

from movesmith.formats.build import build_movement
from movesmith.formats.documents.outline import Part, tables_in
from movesmith.formats.documents.prose import shorthand
from movesmith.formats.documents.prose.audit import audit
from movesmith.formats.documents.prose.parser import parse_script
from movesmith.formats.documents.prose.play_out import LineError, play_out
from movesmith.formats.documents.prose.script import Script
from movesmith.formats.documents.prose.spelling import EVENT_SIZE, families_named, standard_words
from movesmith.formats.documents.prose.statements import Move, SetOut
from movesmith.formats.documents.titles import find_title, kind_named_in
from movesmith.formats.entries import ReadResult, Unread
from movesmith.formats.hints import Hints
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError, message_of
from movesmith.models.messages import say
from movesmith.models.movement import Finding
from movesmith.models.shape import Kind, shape_for


def movement_from_words(
    part: Part, hints: Hints, document_kind: Kind | None, *, heading_is_first: bool
) -> ReadResult | None:
    """Return the part's movement, or why it has none; or None if it is not about a movement.

    `document_kind` is what the whole document's words suggest. A heading that is its first line
    may be only the document's title.
    """
    if not part.lines:
        return None
    first_line = part.lines[0].number
    title = find_title(part.lines, part.heading)
    script = parse_script(part.lines, {}, part.families)
    script.clauses += script.totals_in_prose
    part.understood_lines = script.understood_lines

    remarks: list[Finding] = []
    size = hints.boards_per_round or shorthand.stated_set_size(script)
    families = _plainly_named_families(part, script)
    if part.tables and families and (size or script.has(SetOut)):
        remarks += shorthand.add_usual_moves(script, families, part.tables, first_line)
    if not script.has(Move):
        has_own_heading = part.heading and len(part.lines) > 1
        is_about_a_movement = has_own_heading and (script.unknown or not heading_is_first)
        if not (is_about_a_movement or script.has(SetOut)):
            return None
        if not script.unknown:
            reason = "no schedule or calls were found here. Give table cards, or the calls."
            return Unread(title, f"line {first_line}: {reason}", is_error=False)
    if script.has_prose:
        remarks.append(assumption("Prose outside the grammar is not judged."))
    if part.heading and "1/2" in part.heading.text:
        note = "It is checked with every table full. A half table only takes seatings away."
        remarks.append(assumption(note))

    kind = kind_named_in(title, part.lines) or document_kind
    try:
        tables = part.tables or _tables_in_text(part, script)
        remarks += shorthand.add_usual_set_out(script, size, tables, first_line)
        played = play_out(script, tables, shape_for(hints.kind or kind or "pairs"))
        remarks += played.remarks
        movement = build_movement(played.seatings, hints, name=title, worded=kind, remarks=remarks)
    except LineError as error:
        return Unread(title, message_of(error), is_error=False)
    except InputError as error:
        return Unread(title, say("line {}: {}", first_line, message_of(error)), is_error=False)
    return replace(
        movement,
        set_out=tuple(played.set_out),
        breaks=tuple(script.breaks(movement.rounds)),
        remarks=(*movement.remarks, *audit(script, movement)),
    )


def _plainly_named_families(part: Part, script: Script) -> set[str]:
    """Return the families named, unless an unknown word beside one could make it some other."""
    families: set[str] = set()
    for line in part.lines:
        named = families_named(line.text)
        if named and line.number not in script.understood_lines:
            return set()
        families |= named
    return families


def _tables_in_text(part: Part, script: Script) -> int:
    """Return the number of tables where no heading gives it. The text must give just one size."""
    sizes = set()
    for line in part.lines:
        for size in EVENT_SIZE.finditer(standard_words(line.text)):
            if int(size["count"]) > 2:
                sizes.add(tables_in(size))
    # An instruction that is not understood is the more useful error, and comes next.
    if len(sizes) != 1 and not script.unknown:
        raise InputError(
            "these calls do not say how many tables there are. "
            "Put a heading above them, such as '7 teams'."
        )
    return min(sizes, default=0)
