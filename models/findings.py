"""Findings that say where they are, in the director's numbering."""

from collections.abc import Iterable

from movesmith.models.movement import Finding, Movement, Pair, Seating


def at(
    movement: Movement,
    seating: Seating,
    rule: str,
    what: str,
    *,
    pair: Pair | None = None,
    boards: Iterable[int] | None = None,
    other: Seating | None = None,
) -> Finding:
    """'Round 7, table 7: ...', naming the section only where there are several."""
    several = movement.entrants[-1].section > 1
    section = f"section {seating.section}, " if several else ""
    return Finding(
        rule=rule,
        message=f"Round {seating.round}, {section}table {seating.table}: {what}.",
        round=seating.round,
        section=seating.section if several else None,
        table=seating.table,
        pair=str(pair) if pair else None,
        boards=tuple(sorted(seating.boards if boards is None else boards)),
        other_round=other.round if other else None,
        other_table=other.table if other else None,
    )
