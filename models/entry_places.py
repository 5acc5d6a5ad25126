"""Find the places in a finished movement that suit entrants' sides, and those who cannot move."""

from collections.abc import Collection, Sequence

from movesmith.models.check.entrants import first_move, steadiest_route
from movesmith.models.entrants import Details, Entrant, with_details
from movesmith.models.movement import Movement, with_changes

BARRED = 10**6  # the penalty for a place that a row cannot take


def held_by(movement: Movement, rows: Sequence[Details]) -> Movement:
    """Return the movement with these entrants in its places, in order."""
    return with_changes(movement, entrants=tuple(map(with_details, movement.entrants, rows)))


def penalties_of(
    movement: Movement, rows: Sequence[Details], wished_for: Collection[Entrant]
) -> list[list[int]]:
    """Return what each place would cost each row: for those who cannot move, its sit-outs."""
    places = movement.entrants
    routes = [steadiest_route(movement, each) for each in places]
    sit_outs = [movement.rounds - len({each.round for each in route}) for route in routes]
    moves = [bool(first_move(route)) for route in routes]

    def penalty(own: int, at: int) -> int:
        row = rows[own]
        if places[own] in wished_for or places[at] in wished_for:
            return 0 if own == at else BARRED
        if row.side != places[at].side or (row.stationary and moves[at]):
            return BARRED
        return sit_outs[at] if row.stationary else 0

    return [[penalty(own, at) for at in range(len(places))] for own in range(len(rows))]


def first_holders(rows: Sequence[Details], penalties: list[list[int]]) -> list[int]:
    """Return which row holds each place. Each keeps its own, unless another is better for it."""
    everybody = range(len(rows))
    holder_of: dict[int, int] = {}

    def best_place(row: int) -> int:
        free = (at for at in everybody if at not in holder_of)
        return min(free, key=lambda at: (penalties[row][at], at != row, rows[at].stationary))

    stationary = [each for each in everybody if rows[each].stationary]
    others = [each for each in everybody if not rows[each].stationary]
    for group in stationary, others:
        displaced = []
        for row in group:
            if best_place(row) == row:
                holder_of[row] = row
            else:
                displaced.append(row)
        for row in displaced:
            holder_of[best_place(row)] = row
    return [holder_of[at] for at in everybody]
