"""Match the rows of an entry list to the entrants of a movement, which have their numbers."""

from movesmith.models.entrants import Entrant, with_details
from movesmith.models.entry_list import EntryList, Listed, name_key
from movesmith.models.errors import InputError, place
from movesmith.models.movement import Movement, entrant_name, with_changes


def with_entry_list(movement: Movement, entries: EntryList) -> Movement:
    """Return the movement with the list's names and details. The other entrants keep their own."""
    rows = rows_by_entrant(movement, entries)
    entrants = (with_details(each, rows.get(each, each)) for each in movement.entrants)
    return with_changes(movement, entrants=tuple(entrants))


def rows_by_entrant(movement: Movement, entries: EntryList) -> dict[Entrant, Listed]:
    """Return the row of each entrant who has one.

    A row goes by its name if the movement has that name, and otherwise by its number. Rows with
    neither are taken in order, unless the movement has some of the other names.
    """
    require_room_for(entries, len(movement.entrants), movement.shape.plural)
    named = {name_key(each.name): each for each in movement.entrants if each.name}
    rows = {named[name_key(row.name)]: row for row in entries.rows if name_key(row.name) in named}
    goes_by_name = bool(rows)
    others = [row for row in entries.rows if name_key(row.name) not in named]
    for row in (each for each in others if each.number):
        with place(entries.where(row)):
            entrant = _entrant_numbered(movement, row)
            if entrant in rows:
                raise InputError(
                    f"{entrant_name(movement, entrant)} is {rows[entrant].name!r:.60} already. "
                    "Correct the number."
                )
        rows[entrant] = row
    unnumbered = [row for row in others if not row.number]
    if unnumbered and goes_by_name:
        raise InputError(
            f"{entries.where(unnumbered[0])}: nobody in this movement is called "
            f"{unnumbered[0].name!r:.60}. Check the spelling, or give the row a number."
        )
    free = [each for each in movement.entrants if each not in rows]
    return rows | dict(zip(free, unnumbered, strict=False))


def require_room_for(entries: EntryList, turnout: int, plural: str) -> None:
    """Refuse a list that has more rows than the turnout."""
    if len(entries.rows) > turnout:
        raise InputError(
            f"{entries.where(entries.rows[turnout])}: the list has {len(entries.rows)} entrants, "
            f"but there are only {turnout} {plural}. Remove any who are not playing, or correct "
            "the turnout."
        )


def _entrant_numbered(movement: Movement, row: Listed) -> Entrant:
    found = [
        each
        for each in movement.entrants
        if each.number == row.number
        and row.section in (None, each.section)
        and row.direction in (None, each.direction)
    ]
    if len(found) != 1:
        example = entrant_name(movement, movement.entrants[-1])
        raise InputError(
            f"{'several entrants have' if found else 'nobody has'} this number. "
            f"Give it in full, as in '{example}'."
        )
    return found[0]
