"""Turn a run of blocks into the version of the schedule that it gives."""

from dataclasses import replace

from movesmith.formats.documents.schedules.ambiguity import resolve_ambiguity
from movesmith.formats.documents.schedules.blank_cells import resolve_empty_seats
from movesmith.formats.documents.schedules.blocks import Block, Row
from movesmith.formats.documents.schedules.fields import (
    AXES,
    DATED,
    GUESSED,
    IDLE,
    LETTERED,
    PAIRS,
    has_any,
)
from movesmith.formats.documents.schedules.guide_cards import GUIDE_LACKS_TABLES, as_table_row
from movesmith.formats.documents.schedules.row_numbers import row_axis, row_numbers
from movesmith.formats.documents.schedules.runs import form_of
from movesmith.formats.documents.schedules.set_key import BoardResolver, SetKey
from movesmith.formats.documents.schedules.versions import (
    Destination,
    Form,
    PlaceOnCard,
    PrintedRow,
    Seats,
    Version,
    Where,
    contradiction,
)
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError, place

_REMARKS_FOR_FLAGS = {
    DATED: "Boards that had become dates are restored: 3 April is 3-4.",
    LETTERED: "Teams A, B, C... are numbered 1, 2, 3...",
}
_SAME_SEATING = (*AXES, *PAIRS, "pair", "opp", "copy")


def build_versions(run: list[Block], key: SetKey) -> list[Version]:
    """Return the run's version. Guide cards give two: one as NS see it, and one as EW do."""
    form = form_of(run[0])
    remarks = resolve_ambiguity(run)
    rows = [row.fields for block in run for row in block.rows]
    keys_used = {role for row in rows for role in row}
    may_assume = form is Form.GRID or GUESSED in keys_used
    resolver = key.resolver_for(rows, run[0].first_line, may_assume=may_assume)
    remarks += [assumption(note) for flag, note in _REMARKS_FOR_FLAGS.items() if flag in keys_used]
    remarks += resolver.remarks

    lines: set[int] = {line for block in run for line in block.lines}
    if form is Form.GUIDE_CARD and not has_any(keys_used, ("table", *PAIRS)):
        under_label = min(lines - {run[0].first_line}, default=run[0].first_line)
        raise InputError(f"line {under_label}: {GUIDE_LACKS_TABLES}")
    first_line = min(run[0].first_line, *lines)
    seats = (0, 1) if form is Form.GUIDE_CARD else (0,)
    versions = [
        Version(form, first_line, lines=lines, has_lettered_teams=LETTERED in keys_used, seat=seat)
        for seat in seats
    ]

    sections: dict[int, list[Block]] = {}
    for block in run:
        _resolve_boards(block, resolver)
        remarks += resolve_empty_seats(block)
        sections.setdefault(block.label["section"], []).append(block)
    for section, blocks in sections.items():
        for block, numbers in zip(blocks, row_numbers(blocks), strict=True):
            for row, number in zip(block.rows, numbers, strict=True):
                with place(f"line {row.line.number}"):
                    _add_row(versions, block, row, number, section if len(sections) > 1 else 1)
            _add_notes(versions[0], block, numbers, section)

    versions = [version for version in versions if version.rows]
    if versions:
        versions[0].remarks[:0] = remarks
    return versions


def _resolve_boards(block: Block, resolver: BoardResolver) -> None:
    """Give each row its first and last boards. Where there is a row for each board, merge them."""
    merged: list[Row] = []
    new_counts = [0]  # how many rows there are, after each of the old ones
    for row in block.rows:
        boards = resolver.boards(row.fields)
        if not boards:
            merged.append(row)
        else:
            first, last = boards
            above = merged[-1].fields if merged else {}
            goes_on = above.get("last") == first - 1
            if goes_on and all(above.get(role) == row.fields.get(role) for role in _SAME_SEATING):
                above["last"] = last
            else:
                merged.append(replace(row, fields=row.fields | {"first": first, "last": last}))
        new_counts.append(len(merged))
    for line, rows_above in block.notes.items():
        block.notes[line] = new_counts[min(rows_above, len(block.rows))]
    block.rows = merged


def _add_row(versions: list[Version], block: Block, row: Row, number: int, section: int) -> None:
    """Add a row to its version, as round or table `number`."""
    form, axis, line = versions[0].form, row_axis(block), row.line.number
    fields = row.fields | {axis: number}
    if IDLE in fields:
        versions[0].idle.add(Where(fields.get("round", 0), fields.get("table", 0), section))
        return
    seat = 0
    if form is Form.GUIDE_CARD:
        fields, seat = as_table_row(fields, block.label)
        # 'Pair 3' has a card whichever way it sits, but 'NS 3' has one only as NS.
        with_this_card = versions if "pair" in fields else [versions[seat]]
        for each in with_this_card:
            each.card_owners.add(fields[PAIRS[seat]])
    if "table" not in fields or not (block.axis or "round" in row.fields):
        missing = "Table" if "round" in row.fields else "Round"
        raise InputError(f"this row has no heading above it. Add one, such as '{missing} 1'.")

    version = versions[seat]
    where = Where(fields["round"], fields["table"], section)
    ns, ew, first, last = map(fields.get, ("ns", "ew", "first", "last"))
    printed_row = PrintedRow(Seats(ns, ew, first, last, fields.get("copy", 1)), line)
    _add_or_extend(version.rows.setdefault(where, []), printed_row)

    printed_number = row.fields.get(axis, number)
    if printed_number != number:
        what = f"the {form} (line {line}) numbers this {axis} {printed_number}"
        version.remarks.append(contradiction(where, what))
    for column, (table, next_seat) in row.destinations.items():
        who = column.removesuffix(" to")
        if who == "pair":
            if form is not Form.GUIDE_CARD:
                continue
            who = PAIRS[seat]
        version.destinations.append(Destination(who, where, table, next_seat, line))
    if "switch" in row.line.text.lower():
        version.switched_lines.append(line)


def _add_or_extend(rows: list[PrintedRow], new: PrintedRow) -> None:
    """Add a row at one place. Travellers give a seating once for each board, and those are one."""
    if rows and new.seats.first_board:
        old = rows[-1].seats
        has_same_pairs = old.ns == new.seats.ns and old.ew == new.seats.ew
        if has_same_pairs and old.last_board == new.seats.first_board - 1:
            rows[-1] = rows[-1]._replace(seats=old._replace(last_board=new.seats.last_board))
            return
    rows.append(new)


def _add_notes(version: Version, block: Block, numbers: list[int], section: int) -> None:
    """Record a block's breaks, and where each line of words stands if it is a table's card."""
    version.breaks |= block.breaks
    tables = {row.fields.get("table", 0) for row in block.rows}
    is_of_one_table = len(tables) == 1 and 0 not in tables
    if block.axis == "table" or (not block.axis and is_of_one_table):
        table = block.label.get("table", min(tables))
        for line, rows_above in block.notes.items():
            after = numbers[rows_above - 1] if 0 < rows_above < len(numbers) else None
            version.on_cards[line] = PlaceOnCard(table, after, section)
