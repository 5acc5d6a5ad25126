"""From a run of blocks to the version of the schedule that it tells."""

from dataclasses import replace

from movesmith.formats.documents.schedules.blanks import settle_empty_seats
from movesmith.formats.documents.schedules.blocks import Block, Record
from movesmith.formats.documents.schedules.board_sets import SetKey, SetSizes
from movesmith.formats.documents.schedules.clues import AXES, DATED, GUESSED, IDLE, LETTERED, PAIRS
from movesmith.formats.documents.schedules.guide_cards import OWN_CARD, as_at_the_table
from movesmith.formats.documents.schedules.readings import settle_reading
from movesmith.formats.documents.schedules.runs import along, form_of, row_numbers
from movesmith.formats.documents.schedules.versions import (
    GUIDE,
    Going,
    OnCard,
    Printed,
    Seats,
    Version,
    contradiction,
)
from movesmith.formats.remarks import assumption
from movesmith.models.errors import InputError, place

_NOTES = {
    DATED: "Boards that had become dates are restored: 3 April is 3-4.",
    LETTERED: "Teams A, B, C... are numbered 1, 2, 3...",
}


def versions_in(run: list[Block], key: SetKey) -> list[Version]:
    """One; or, for guide cards, one as NS see it and one as EW do."""
    form, remarks = form_of(run[0]), list(settle_reading(run))
    rows = [each.clues for block in run for each in block.rows]
    marks = {mark for each in rows for mark in each}
    sizes = key.for_rows(rows, run[0].line, may_assume=form == "grid" or GUESSED in marks)
    remarks += [assumption(note) for mark, note in _NOTES.items() if mark in marks] + sizes.remarks
    lines: set[int] = {line for block in run for line in block.lines}
    found = [
        Version(form, min(run[0].line, *lines), lines=lines, lettered=LETTERED in marks, seat=seat)
        for seat in range(1 + (form == GUIDE))
    ]
    if form == GUIDE and marks.isdisjoint(("table", *PAIRS)):
        raise InputError(f"line {min(lines - {run[0].line}, default=run[0].line)}: {OWN_CARD}")
    sections: dict[int, list[Block]] = {}
    for block in run:
        _give_boards(block, sizes)
        remarks += settle_empty_seats(block)
        sections.setdefault(block.label["section"], []).append(block)
    for section, blocks in sections.items():
        for block, numbers in zip(blocks, row_numbers(blocks), strict=True):
            for row, number in zip(block.rows, numbers, strict=True):
                with place(f"line {row.passage.place}"):
                    _add(found, block, row, number, section if len(sections) > 1 else 1)
            _add_notes(found[0], block, numbers, section)
    found = [each for each in found if each.entries]
    for version in found[:1]:
        version.remarks[:0] = remarks
    return found


def _give_boards(block: Block, sizes: SetSizes) -> None:
    """Where there is a row for each board, they are made one."""
    merged: list[Record] = []
    counts = [0]  # of the rows so far, after each of the old ones
    for row in block.rows:
        if boards := sizes.boards(row.clues):
            row = replace(row, clues=row.clues | {"first": boards[0], "last": boards[1]})
        last = merged[-1].clues if merged else {}
        alike = all(last.get(r) == row.clues.get(r) for r in (*AXES, *PAIRS, "pair", "opp", "copy"))
        if boards and alike and last.get("last") == boards[0] - 1:
            last["last"] = boards[1]
        else:
            merged.append(row)
        counts.append(len(merged))
    block.notes = {line: counts[min(n, len(block.rows))] for line, n in block.notes.items()}
    block.rows = merged


def _add(versions: list[Version], block: Block, row: Record, number: int, section: int) -> None:
    version, axis, line = versions[0], along(block), row.passage.place
    clues, seat = row.clues | {axis: number}, 0
    if IDLE in clues:
        version.idle.add((clues.get("round", 0), clues.get("table", 0), section))
        return
    if version.form == GUIDE:
        clues, seat = as_at_the_table(clues, block.label)
        for each in versions if "pair" in clues else [versions[seat]]:
            each.owners.add(clues[PAIRS[seat]])
    if "table" not in clues or not (block.axis or "round" in row.clues):
        missing = "Table" if "round" in row.clues else "Round"
        raise InputError(f"this row has no heading above it. Add one, such as '{missing} 1'.")
    where, version = (clues["round"], clues["table"], section), versions[seat]
    seats = Seats._make([*map(clues.get, (*PAIRS, "first", "last")), clues.get("copy", 1)])
    _enter(version.entries.setdefault(where, []), Printed(seats, line))
    if (printed := row.clues.get(axis, number)) != number:
        what = f"the {version.form} (line {line}) numbers this {axis} {printed}"
        version.remarks.append(contradiction(where, what))
    for column, (table, way) in row.goes.items():
        who = column.removesuffix(" to")
        if who != "pair" or version.form == GUIDE:
            who = PAIRS[seat] if who == "pair" else who
            version.goings.append(Going(who, where, table, way, line))
    if "switch" in row.passage.text.lower():
        version.switched.append(line)


def _enter(entries: list[Printed], new: Printed) -> None:
    """A traveller for each board gives one seating many times, far apart."""
    last, first = entries[-1].seats if entries else None, new.seats.first_board
    if last and first and last[:2] == new.seats[:2] and last.last_board == first - 1:
        entries[-1] = entries[-1]._replace(seats=last._replace(last_board=new.seats.last_board))
    else:
        entries.append(new)


def _add_notes(version: Version, block: Block, numbers: list[int], section: int) -> None:
    version.breaks |= block.breaks
    tables = {each.clues.get("table", 0) for each in block.rows}
    is_a_card = block.axis == "table" or (not block.axis and len(tables) == 1 and 0 not in tables)
    for line, above in block.notes.items() if is_a_card else ():
        after = numbers[above - 1] if 0 < above < len(numbers) else None
        version.on_cards[line] = OnCard(block.label.get("table", min(tables)), after, section)
