"""The evening's names. They are typed against one movement, and follow to any other."""

from contextlib import suppress

from movesmith._pack.names import kept_with_details, names_in, with_names
from movesmith._pack.options import PackOptions
from movesmith._web.fields import Values
from movesmith._web.saved_evening import SavedEvening
from movesmith.models.errors import InputError, place
from movesmith.models.messages import Mention
from movesmith.models.movement import Movement, entrant_key, entrant_name
from movesmith.models.words import capital


def set_names(evening: SavedEvening, text: str, movement: Movement) -> None:
    """Record what was typed in the box. Text that cannot be read is kept too, to be corrected."""
    evening.own_settings["names"] = text
    evening.names = {}
    with suppress(InputError):
        evening.names = _read_names(text, movement)


def forget_names(evening: SavedEvening) -> None:
    """Drop the names that were typed, so that they do not cover those of a new entry list."""
    evening.own_settings.pop("names", None)
    evening.names = {}


def names_for(evening: SavedEvening, movement: Movement) -> tuple[list[str], list[str]]:
    """Return a name for each entrant, and the names for which this movement has no place.

    Each name keeps its number if it can. The rest take the new numbers, in order.
    """
    if "names" not in evening.own_settings:
        return [entrant.name for entrant in movement.entrants], []
    known = evening.names or _read_names(evening.own_settings["names"], movement)
    keys = _entrant_keys(movement)
    displaced = iter([name for key, name in known.items() if key not in keys])
    names = [known[key] if key in known else next(displaced, "") for key in keys]
    names, strangers = kept_with_details(movement, names)
    return names, [name for name in (*strangers, *displaced) if name]


def text_for_names_box(evening: SavedEvening, movement: Movement) -> str:
    """Return the names as they were typed, or numbered afresh if that was for other numbers."""
    typed_for_others = evening.names and list(evening.names) != _entrant_keys(movement)
    if evening.names and not typed_for_others:  # Seeding may have given out other numbers.
        typed_for_others = names_for(evening, movement)[0] != list(evening.names.values())
    if "names" in evening.own_settings and not typed_for_others:
        return evening.own_settings["names"]
    names, _ = names_for(evening, movement)
    return "\n".join(
        f"{capital(entrant_name(movement, entrant))}, {name}"
        for entrant, name in zip(movement.entrants, names, strict=True)
        if name
    )


def _entrant_keys(movement: Movement) -> list[str]:
    return [entrant_key(movement, entrant) for entrant in movement.entrants]


def _read_names(text: str, movement: Movement) -> Values:
    """Return the names by entrant, such as {"NS1": "Ann & Bob"}."""
    names = [""] * len(movement.entrants)
    with place(Mention("names")):
        if text:
            names = names_in(text, with_names(movement, names))
        PackOptions(names=names)  # which refuses one that no card can hold
    return dict(zip(_entrant_keys(movement), names, strict=True))
