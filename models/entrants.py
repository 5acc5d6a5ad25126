"""The entrants of an event: those who enter it and are ranked, and what is known of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

from movesmith.models.errors import InputError, require_whole
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.shape import Direction


@dataclass(frozen=True, kw_only=True)
class Details:
    """These are the things that a director knows of an entrant, whatever number it is given."""

    name: str = ""
    # This is a number, of which higher is better, or the letter of a stratum, of which A is best.
    strength: float | str | None = field(default=None, repr=False)
    side: str = field(default="", repr=False)  # its club or county, whose others it does not meet
    stationary: bool = field(default=False, repr=False)  # it cannot change table

    def __post_init__(self) -> None:
        if not (self.strength is None or _is_a_strength(self.strength)):
            raise InputError(
                f"strength must be a number or one capital letter, not {self.strength!r:.40}."
            )


@dataclass(frozen=True, kw_only=True)
class Entrant(Details):
    """An entrant is a team, a pair or a player. Only two-winner pairs have a direction."""

    section: int = 1
    number: int
    direction: Direction | None = None
    # After a re-plan, an entrant with no seat to come has left, unless this says otherwise.
    sits_out_the_rest: bool = field(default=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("section", "number"):
            require_whole(name, getattr(self, name), 1, HIGHEST_NUMBER)


def _is_a_strength(value: object) -> bool:
    if isinstance(value, str):
        return len(value) == 1 and "A" <= value <= "Z"
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def with_details(entrant: Entrant, details: Details) -> Entrant:
    """Return the entrant's number with somebody's name, strength, side and needs."""
    return replace(entrant, **{each.name: getattr(details, each.name) for each in fields(Details)})


def strengths_of(field: Sequence[Details]) -> list[float] | None:
    """Return everybody's strength as a number, or None if nobody has one.

    The weakest stratum that is used counts 1, the next 2, and so on. Anybody whose strength is not
    given counts as average.
    """
    strata = sorted({e.strength for e in field if isinstance(e.strength, str)}, reverse=True)
    values = [
        strata.index(each.strength) + 1 if isinstance(each.strength, str) else each.strength
        for each in field
    ]
    known = [each for each in values if each is not None]
    if not known:
        return None
    average = sum(known) / len(known)
    return [average if each is None else each for each in values]
