"""Who is playing tonight, and the number that each has.

The names are kept as they were typed. Each remembers its number apart from that, so it keeps the
number whatever happens to the turnout, and a name that has no place now is never lost.
"""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

from movesmith._entry_lists import list_being_typed, typed_entry_list
from movesmith._pack.names import printable
from movesmith._web.fields import Values
from movesmith._web.tonight.game import GameState
from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import EntryList, Listed, name_key
from movesmith.models.movement import Movement, with_changes
from movesmith.models.wishes import Who, parse_who

NAME_BOXES = "names", "ticked", "latecomers"
Numbers = dict[str, list[str]]


@lru_cache(maxsize=8)
def names_typed(text: str) -> EntryList:
    """Return the list in the box of names. Raise InputError for a sheet that cannot be read."""
    return list_being_typed(text, "Names") if text.strip() else EntryList(())


def club_list(settings: Values) -> EntryList:
    return _club_list(settings.get("members", ""))


@lru_cache(maxsize=2)
def _club_list(text: str) -> EntryList:
    return typed_entry_list(text, "The club's list") if text.strip() else EntryList(())


def rows_in(settings: Values) -> list[Listed]:
    """Return those who are ticked on the club's list, those who are typed, and any latecomers."""
    members = {name_key(row.name): row for row in club_list(settings).rows}
    rows = [
        replace(members.get(name_key(name), Listed(name=name)), number=None, line=0)
        for name in settings.get("ticked", "").splitlines()
    ]
    rows += names_typed(settings.get("names", "")).rows
    rows += [Listed(name=name.strip()) for name in settings.get("latecomers", "").splitlines()]
    # Somebody who is both ticked and typed is one entrant, with what was typed.
    return list({name_key(row.name): row for row in rows if row.name}.values())


def has_details(rows: list[Listed]) -> bool:
    """Say whether the design must know who is playing, since it has to give out their numbers."""
    return any(row.strength is not None or row.side or row.stationary for row in rows)


def without_names(settings: Values, gone: set[str]) -> Values:
    """Return the boxes of names without these, each of which is given by its `name_key`."""
    boxes = {}
    for box in "ticked", "latecomers":
        names = settings.get(box, "").splitlines()
        boxes[box] = "\n".join(name for name in names if name_key(name) not in gone)
    text = settings.get("names", "")
    lines = {row.line for row in names_typed(text).rows if name_key(row.name) in gone}
    kept = (line for number, line in enumerate(text.splitlines(), 1) if number not in lines)
    return boxes | {"names": "\n".join(kept)}


def places_of_rows(
    rows: list[Listed], numbers: Numbers, movement: Movement
) -> tuple[dict[Entrant, Listed], list[Listed]]:
    """Return the row in each place that has one, and the rows for which there is no place."""
    return places_among(rows, numbers, movement.entrants)


def places_among(
    rows: list[Listed], numbers: Numbers, places: Sequence[Entrant]
) -> tuple[dict[Entrant, Listed], list[Listed]]:
    """Give each row the latest of its numbers that there is. The rest take what is free."""
    free = {str(Who.of(each)): each for each in places}
    placed: dict[Entrant, Listed] = {}
    waiting = rows
    for age in range(max(map(len, numbers.values()), default=0)):
        unplaced = []
        for row in waiting:
            had = numbers.get(name_key(row.name), [])[age : age + 1]
            if had and had[0] in free:
                placed[free.pop(had[0])] = row
            else:
                unplaced.append(row)
        waiting = unplaced
    # From two winners to one, this keeps everybody in the seat that they had.
    seated = sorted(waiting[: len(free)], key=lambda row: _order_of_last_number(row, numbers))
    placed |= zip(free.values(), seated, strict=False)
    return placed, waiting[len(free) :]


def _order_of_last_number(row: Listed, numbers: Numbers) -> tuple[bool, int, bool, int]:
    had = numbers.get(name_key(row.name))
    who = parse_who(had[0]) if had else None
    return (False, who.section, who.line == "EW", who.number) if who else (True, 0, False, 0)


def with_number(row: Listed, who: Who | None) -> Listed:
    """Return the row with that number, or with none."""
    if not who:
        return replace(row, section=None, direction=None, number=None)
    return replace(row, section=who.section, direction=who.line or None, number=who.number)  # type: ignore[arg-type]


def with_rows(movement: Movement, placed: dict[Entrant, Listed]) -> Movement:
    """Return the movement with these names and strengths. Its sides and seats stay as designed."""
    rows = (placed.get(each, Listed()) for each in movement.entrants)
    entrants = (
        replace(entrant, name=printable(row.name), strength=row.strength)
        for entrant, row in zip(movement.entrants, rows, strict=True)
    )
    return with_changes(movement, entrants=tuple(entrants))


def as_listed(rows: list[Listed]) -> list[tuple[str, str]]:
    """Return each row's name, with any number that was typed for it."""
    return [
        (name_key(row.name), str(Who(row.section or 1, row.direction or "", row.number)))
        if row.number
        else (name_key(row.name), "")
        for row in rows
    ]


def bring_numbers_up_to_date(state: GameState, rows: list[Listed], movement: Movement) -> None:
    """Have the state remember everybody's number in this movement, which is the plan in force."""
    numbers, listed = state.numbers, as_listed(rows)
    typed_before = dict(state.listed)
    for old, new in corrections(list(typed_before), [name for name, _ in listed]):
        numbers[new] = numbers.pop(old, [])
        typed_before[new] = typed_before[old]
    changed = {name for name, typed in listed if typed and typed != typed_before.get(name)}
    for name in changed:
        numbers.pop(name, None)
    _give_typed_numbers(numbers, {name: typed for name, typed in listed if typed}, movement)
    if state.numbered_for != state.plan:  # A design or a re-plan may have given out numbers.
        # A name that has been corrected since then must not take its old number back.
        present = {name for name, _ in listed}
        for entrant in (each for each in movement.entrants if name_key(each.name) in present):
            _remember(numbers, name_key(entrant.name), str(Who.of(entrant)))
    for entrant, row in places_of_rows(rows, numbers, movement)[0].items():
        _remember(numbers, name_key(row.name), str(Who.of(entrant)))
    state.numbers = {name: had for name, had in numbers.items() if had}
    state.numbered_for, state.listed = state.plan, listed


def exchange_back(numbers: Numbers, exchanged: dict[str, str], rows: list[Listed]) -> None:
    """Give back the numbers that wishes took, unless one of them has been typed since."""
    holders = [name for name, had in numbers.items() if had and had[0] in exchanged]
    if not any(row.number and name_key(row.name) in holders for row in rows):
        for name, number in [(name, numbers[name].pop(0)) for name in holders]:
            _remember(numbers, name, exchanged[number])


def corrections(before: list[str], after: list[str]) -> list[tuple[str, str]]:
    """Return each name that has been changed where it stood, with what it has become."""
    changed: list[tuple[str, str]] = []
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for tag, start, stop, new_start, new_stop in matcher.get_opcodes():
        if tag == "replace":
            gone = [name for name in before[start:stop] if name not in after]
            come = [name for name in after[new_start:new_stop] if name not in before]
            changed += zip(gone, come, strict=False)
    return changed


def _give_typed_numbers(numbers: Numbers, typed: dict[str, str], movement: Movement) -> None:
    """Give each name the number that was typed for it.

    With two lines or several sections, a bare number counts through them, so that 12 may be EW 4.
    That count changes with the turnout, so it is used only for somebody who has no place yet.
    """
    places = [str(Who.of(each)) for each in movement.entrants]
    is_given_out = any(each.name for each in movement.entrants)  # by a design or a re-plan
    for name, number in typed.items():
        had = numbers.get(name, [])
        if not had or (number in places and not is_given_out):
            _remember(numbers, name, number)
    held = {name: [each for each in numbers.get(name, []) if each in places] for name in typed}
    taken = {each[0] for each in held.values() if each}
    for name, number in typed.items():
        if not held[name] and number.isdigit() and int(number) <= len(places):
            counted = places[int(number) - 1]
            if counted not in taken:
                _remember(numbers, name, counted)


def _remember(numbers: Numbers, name: str, number: str) -> None:
    for had in numbers.values():
        if number in had:
            had.remove(number)
    numbers.setdefault(name, []).insert(0, number)
