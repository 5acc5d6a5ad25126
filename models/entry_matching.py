"""Match the rows of an entry list to the entrants of a movement, which have their numbers."""

from movesmith.models.entrants import Entrant, with_details
from movesmith.models.entry_list import EntryList, Listed, name_key
from movesmith.models.errors import InputError, place
from movesmith.models.limits import Limits, wishes_of
from movesmith.models.movement import Movement, entrant_name, with_changes
from movesmith.models.wishes import Who, named_in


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
    entries.require_room(len(movement.entrants), movement.shape.plural)
    named = {name_key(each.name): each for each in movement.entrants if each.name}
    rows = {named[name_key(row.name)]: row for row in entries.rows if name_key(row.name) in named}
    goes_by_name = bool(rows)
    others = [row for row in entries.rows if name_key(row.name) not in named]
    if not goes_by_name and only_count_the_rows(entries, movement):
        return dict(zip(movement.entrants, sorted(others, key=_number_of), strict=True))
    for row in (each for each in others if each.number):
        with place(entries.where(row)):
            entrant = entrant_numbered(movement, row)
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


def _number_of(row: Listed) -> int:
    return row.number or 0


def only_count_the_rows(entries: EntryList, movement: Movement) -> bool:
    """Say whether the rows are simply numbered from 1, although the movement's entrants are not."""
    if any(row.direction or row.section for row in entries.rows):
        return False
    from_one = list(range(1, len(movement.entrants) + 1))
    if sorted(each.number for each in movement.entrants) == from_one:
        return False
    return sorted(map(_number_of, entries.rows)) == from_one


def starting_rows(movement: Movement, entries: EntryList) -> dict[Entrant, Listed]:
    """Return where each row starts in a new movement, which need not have the list's numbers.

    A row has its own number if the movement has that. The others take the rest, in order of
    any numbers that they have.
    """
    if only_count_the_rows(entries, movement):
        return dict(zip(movement.entrants, sorted(entries.rows, key=_number_of), strict=True))
    rows: dict[Entrant, Listed] = {}
    others = []
    for row in entries.rows:
        found = _entrants_numbered(movement, row)
        if len(found) == 1 and found[0] not in rows:
            rows[found[0]] = row
        else:
            others.append(row)
    others.sort(key=lambda r: (not r.number, r.section or 1, r.direction == "EW", r.number or 0))
    free = [each for each in movement.entrants if each not in rows]
    return rows | dict(zip(free, others, strict=False))


def rows_named_by_wishes(
    movement: Movement, entries: EntryList, limits: Limits
) -> dict[Entrant, Listed]:
    """Return the rows that keep their own numbers, because a wish names those."""
    named = named_in(wishes_of(limits))
    if not named:
        return {}
    if movement.shape.has_matches:  # a wish may name one of a team's pairs
        named = {who._replace(line="") for who in named}
    rows = starting_rows(movement, entries)
    return {each: rows.get(each, Listed()) for each in movement.entrants if Who.of(each) in named}


def _entrants_numbered(movement: Movement, row: Listed) -> list[Entrant]:
    return [
        each
        for each in movement.entrants
        if each.number == row.number
        and row.section in (None, each.section)
        and row.direction in (None, each.direction)
    ]


def entrant_numbered(movement: Movement, row: Listed) -> Entrant:
    """Return the one entrant who has the row's number, and any direction and section."""
    found = _entrants_numbered(movement, row)
    if len(found) != 1:
        raise InputError(
            f"{'several entrants have' if found else 'nobody has'} this number. "
            f"Write it as in '{numbered_line(movement)}'."
        )
    return found[0]


def numbered_line(movement: Movement) -> str:
    """Return an example of a numbered line that this movement would accept."""
    return f"{entrant_name(movement, movement.entrants[-1])}, Aces"
