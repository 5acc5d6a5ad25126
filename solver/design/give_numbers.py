"""Give the entry list's rows their numbers in a finished movement, whose seatings do not change.

Each starts from its number on the list, or its place in the list's order. It is moved to a number
of its own side, to a stationary seat if it needs one, and then to wherever seeding would have it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from movesmith.models.check.checker import check
from movesmith.models.check.entrants import first_move, steadiest_route
from movesmith.models.entrants import Details, strengths_of, with_details
from movesmith.models.entry_list import EntryList
from movesmith.models.entry_matching import rows_named_by_wishes, starting_rows
from movesmith.models.limits import NO_LIMITS, wishes_as_limits, wishes_of
from movesmith.models.movement import Movement, units_of, with_changes
from movesmith.models.request import Request, entry_list_of
from movesmith.models.results import Answer
from movesmith.models.seeding import entrants_seated, opponents_of, seeding_of, starting_lines
from movesmith.models.wishes import Who, Wish

BARRED = 10**6  # the penalty for a place that a row cannot take


def with_numbers_given(answer: Answer, seed: int) -> Answer:
    """Return the answer with the entrants in its movement, and in every alternative."""
    others = tuple(
        each._replace(movement=_with_entrants(each.movement, each.request, seed)[1])
        for each in answer.alternatives
    )
    advice = list(answer.advice)
    for at, each in enumerate(advice):
        if each.remedy:  # which is one of the alternatives
            advice[at] = each._replace(remedy=others[answer.alternatives.index(each.remedy)])
    answer = replace(answer, alternatives=others, advice=tuple(advice))
    if not answer.movement:
        return answer
    unseeded, seeded = _with_entrants(answer.movement, answer.request, seed)
    return replace(answer, movement=seeded, unseeded=seeding_of(unseeded))


def _with_entrants(movement: Movement, request: Request, seed: int) -> tuple[Movement, Movement]:
    """Return the movement with the request's entrants, first unseeded and then seeded."""
    entries = entry_list_of(request)
    assert entries
    listed = starting_rows(movement, entries)
    rows: list[Details] = [listed.get(each, Details()) for each in movement.entrants]
    penalties = _penalties(movement, rows, entries, request)
    holders = _first_holders(rows, penalties)
    rows, penalties = [rows[each] for each in holders], [penalties[each] for each in holders]
    unseeded = _held_by(movement, rows)

    if strengths := strengths_of(rows):
        from movesmith.solver.local_search.spread_strength import spread_strength

        company, lines = _company(movement), starting_lines(movement)
        holders = spread_strength(strengths, company, lines, penalties, seed)
        rows = [rows[each] for each in holders]
    seeded = _with_wishes_to_stay(_held_by(movement, rows))
    if faults := check(seeded, replace(NO_LIMITS, away=request.away)).faults:
        raise RuntimeError(f"the entrants were wrongly numbered: {faults}")
    return unseeded, seeded


def _held_by(movement: Movement, rows: Sequence[Details]) -> Movement:
    return with_changes(movement, entrants=tuple(map(with_details, movement.entrants, rows)))


def _penalties(
    movement: Movement, rows: Sequence[Details], entries: EntryList, request: Request
) -> list[list[int]]:
    """Return what each place would cost each row: for those who cannot move, its sit-outs."""
    places = movement.entrants
    wished_for = rows_named_by_wishes(movement, entries, request)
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


def _first_holders(rows: Sequence[Details], penalties: list[list[int]]) -> list[int]:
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


def _company(movement: Movement) -> list[list[list[int]]]:
    """Return everybody's opponents, side by side; and in an individual, everybody's partners."""
    by_side = defaultdict(list)
    for entrant, opponents in zip(movement.entrants, opponents_of(movement), strict=True):
        if opponents:
            by_side[entrant.side].append(opponents)
    if not movement.shape.changes_partners:
        return list(by_side.values())
    partners = defaultdict(list)
    for seats in entrants_seated(movement):
        for one, other in (seats[:2], seats[2:]):
            partners[one].append(other)
            partners[other].append(one)
    return [*by_side.values(), list(partners.values())]


def _with_wishes_to_stay(movement: Movement) -> Movement:
    """Save each stationary seat as a wish, so that a re-plan keeps it or says that it cannot."""
    wishes = wishes_of(movement.limits)
    stays = wishes_of(movement.limits, "stay")
    for entrant in (each for each in movement.entrants if each.stationary):
        route = steadiest_route(movement, entrant)
        if route and not any(each.is_among(units_of(movement, entrant)) for each in stays):
            wishes.append(Wish("stay", (Who.of(entrant),), table=route[0].table))
    return with_changes(movement, limits=replace(movement.limits, **wishes_as_limits(wishes)))
