"""Renumber pairs, teams or players from 1 with no gaps, as scoring programs need."""

from dataclasses import replace

from movesmith.formats.scorers.phantoms import places_when_full
from movesmith.models.movement import Movement, numbers_at, with_changes, with_numbers
from movesmith.models.words import numbered


def renumber_from_one(
    movement: Movement, program: str, *, has_phantoms: bool = True
) -> tuple[Movement, list[str]]:
    """Return one section with consecutive numbers, and a notice of any that changed.

    If the program `has_phantoms`, an odd field may keep a gap for the phantom's number. So may
    teams at their own tables, whose numbers must agree with their cards when one misses a session.
    """
    shape = movement.shape
    # A team has one number for both its pairs.
    lines = ("", "") if shape.units > 1 else shape.lines
    used: dict[str, set[int]] = {line: set() for line in lines}
    for seating in movement.seatings:
        for line, number in zip(lines, numbers_at(seating), strict=True):
            used[line].add(number)
    places = 0
    if has_phantoms and shape.per_table == 2:
        places = places_when_full([len(numbers) for numbers in used.values()])
    elif has_phantoms and shape.home_tables and all(s.ns == s.table for s in movement.seatings):
        places = movement.tables  # a team that is missing leaves its table idle

    changes: dict[str, dict[int, int]] = {line: {} for line in used}
    notices = []
    for line, numbers in used.items():
        if max(numbers) <= max(len(numbers), places):
            continue
        changed = {old: new for new, old in enumerate(sorted(numbers), 1) if old != new}
        changes[line] = changed
        noun = f"{line} {shape.entrant}".strip()
        verb = "are" if len(changed) > 1 else "is"
        notices.append(
            f"{program} needs consecutive numbers from 1, so {numbered(noun, changed)} "
            f"{verb} written as {numbered(noun, changed.values())}."
        )
    if not notices:
        return movement, []

    seatings = []
    for seating in movement.seatings:
        seated = zip(lines, numbers_at(seating), strict=True)
        seatings.append(
            with_numbers(seating, [changes[line].get(old, old) for line, old in seated])
        )
    entrants = tuple(
        replace(each, number=changes[each.direction or ""].get(each.number, each.number))
        for each in movement.entrants
        if each.number in used[each.direction or ""]
    )
    return with_changes(movement, seatings=tuple(seatings), entrants=entrants), notices


def names_by_number(written: Movement, ew_offset: int = 0) -> list[str]:
    """Return a notice of who has each number in a file, which holds no names itself."""
    rows = []
    for each in written.entrants:
        if each.name and ew_offset and each.direction:
            rows.append(f"{each.number + (ew_offset if each.direction == 'EW' else 0)} {each.name}")
        elif each.name:
            rows.append(f"{each.direction or ''} {each.number} {each.name}".strip())
    return [f"Enter the names under the file's numbers: {'; '.join(rows)}."] if rows else []
