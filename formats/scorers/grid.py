"""Index seatings for the programs whose files have one cell for each table in each round."""

from collections.abc import Iterable

from movesmith.models.errors import InputError
from movesmith.models.movement import Seating


def by_round_and_table(seatings: Iterable[Seating], program: str) -> dict[tuple[int, int], Seating]:
    """Return one section's seatings by round and table, refusing two in one place."""
    grid: dict[tuple[int, int], Seating] = {}
    for seating in seatings:
        if grid.setdefault((seating.round, seating.table), seating) is not seating:
            raise InputError(
                f"{program} cannot hold two seatings at table {seating.table} in round "
                f"{seating.round}. Mend that fault, or write CSV or JSON."
            )
    return grid
