"""Makes findings that say where they are, in the director's numbering."""

from collections.abc import Iterable

from movesmith.models.messages import say
from movesmith.models.movement import Finding, Movement, Seating, has_sections, numbers_at, units_at
from movesmith.models.round_names import place_named
from movesmith.models.shape import Unit
from movesmith.models.words import capital


def versus(movement: Movement, seating: Seating) -> str:
    """Return a phrase such as 'NS 3 v EW 4', or 'players 1 & 2 v 3 & 4'."""
    if seating.south:
        return "players {} & {} v {} & {}".format(*numbers_at(seating))
    return "{} v {}".format(*units_at(movement, seating))


def finding_at(
    movement: Movement,
    seating: Seating,
    rule: str,
    what: str,
    *,
    pair: Unit | None = None,
    boards: Iterable[int] | None = None,
    other: Seating | None = None,
) -> Finding:
    """Return a finding that is placed at a seating.

    Its boards are the seating's unless given. `other` is the earlier seating with which it clashes.
    """
    return Finding(
        rule=rule,
        message=say("{}: {}.", capital(place_named(movement, seating)), what),
        round=seating.round,
        section=seating.section if has_sections(movement) else None,
        table=seating.table,
        pair=str(pair) if pair else None,
        boards=tuple(sorted(seating.boards if boards is None else boards)),
        other_round=other.round if other else None,
        other_table=other.table if other else None,
    )
