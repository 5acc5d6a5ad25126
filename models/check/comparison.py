"""Finds the boards that cannot be matchpointed, because there is only one result on them."""

from collections import Counter

from movesmith.models.movement import Movement


def boards_without_comparison(movement: Movement) -> dict[int, list[int]]:
    """Return, by session, the boards that are scored at only one table.

    The result is empty if there are none. It is also empty for teams, who compare within a match,
    and for an event at one table, which cannot do better. Sections play the same boards, each
    session has its own, and a void seating gives no result.
    """
    if not movement.shape.matchpointed:
        return {}
    if len({(seating.section, seating.table) for seating in movement.seatings}) == 1:
        return {}
    # Whole sets are counted first, since this runs on every candidate of a design.
    plays = Counter(
        (s.session, s.first_board, s.last_board) for s in movement.seatings if not s.void
    )
    if 1 not in plays.values():
        return {}
    results: Counter[tuple[int, int]] = Counter()
    for (session, first, last), times in plays.items():
        for board in range(first, last + 1):
            results[session, board] += times
    found: dict[int, list[int]] = {}
    for (session, board), times in sorted(results.items()):
        if times == 1:
            found.setdefault(session, []).append(board)
    return found
