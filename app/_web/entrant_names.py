"""The evening's names. They are typed against one movement, and follow to any other."""

from contextlib import suppress

from movesmith._pack.names import names_in, with_names
from movesmith._pack.options import PackOptions
from movesmith._web.fields import Values
from movesmith._web.saved_evening import Night
from movesmith.models.errors import InputError, place
from movesmith.models.messages import Mention
from movesmith.models.movement import Movement, entrant_key, entrant_name
from movesmith.models.words import capital


def _keys(movement: Movement) -> list[str]:
    return [entrant_key(movement, each) for each in movement.entrants]


def _read(text: str, movement: Movement) -> Values:
    names = [""] * len(movement.entrants)
    with place(Mention("names")):
        if text:
            names = names_in(text, with_names(movement, names))
        PackOptions(names=names)  # which refuses one that no card can hold
    return dict(zip(_keys(movement), names, strict=True))


def take_names(night: Night, text: str, movement: Movement) -> None:
    """What cannot be read is kept too, to be corrected."""
    night.tonight["names"], night.names = text, {}
    with suppress(InputError):
        night.names = _read(text, movement)


def names_for(night: Night, movement: Movement) -> tuple[list[str], list[str]]:
    """One for each entrant; and those for which this movement has no place.

    Each keeps its number if it can. The rest take the new numbers, in order.
    """
    if "names" not in night.tonight:
        return [each.name for each in movement.entrants], []
    known, keys = night.names or _read(night.tonight["names"], movement), _keys(movement)
    others = iter([name for key, name in known.items() if key not in keys])
    names = [known[key] if key in known else next(others, "") for key in keys]
    return names, list(filter(None, others))


def names_typed(night: Night, movement: Movement) -> str:
    """For the box: as they were typed, unless that was for other numbers."""
    if "names" in night.tonight and list(night.names) in ([], _keys(movement)):
        return night.tonight["names"]
    both = zip(movement.entrants, names_for(night, movement)[0], strict=True)
    return "\n".join(f"{capital(entrant_name(movement, e))}, {name}" for e, name in both if name)
