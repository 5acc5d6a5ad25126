"""Checks what is known of the entrants: their sides, and whether they can move."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from movesmith.models import words
from movesmith.models.check.findings import finding_at
from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import EntryList
from movesmith.models.entry_matching import rows_named_by_wishes
from movesmith.models.limits import Limits, wishes_of
from movesmith.models.movement import (
    SESSION_OFFSET,
    Finding,
    Movement,
    Seating,
    deals_of,
    entrant_name,
    itineraries,
    units_of,
)
from movesmith.models.request import Request, entry_list_of
from movesmith.models.seeding import entrants_seated


def has_sides(movement: Movement) -> bool:
    return any(each.side for each in movement.entrants)


def _with_name(movement: Movement, entrant: Entrant) -> str:
    number = entrant_name(movement, entrant)
    return f"{number} ({entrant.name})" if entrant.name else number


def _pairs_seated(movement: Movement) -> Iterator[tuple[Seating, Entrant, Entrant]]:
    """Yield each seating that is scored, with its NS and its EW. Players have no sides."""
    for seating, seats in zip(movement.seatings, entrants_seated(movement), strict=True):
        if len(seats) == 2 and not seating.void:
            yield seating, movement.entrants[seats[0]], movement.entrants[seats[1]]


def known_from(movement: Movement, entrant: Entrant) -> int:
    """Return the round from which an entrant's details hold. In a Swiss, they may have changed."""
    return dict(movement.swiss.changed).get(entrant.number, 1) if movement.swiss else 1


def own_side(movement: Movement, _: Limits) -> Iterator[Finding]:
    """Nobody meets an entrant of their own side."""
    for seating, ns, ew in _pairs_seated(movement):
        since = max(known_from(movement, ns), known_from(movement, ew))
        if ns.side and ns.side == ew.side and seating.round >= since:
            both = f"{_with_name(movement, ns)} and {_with_name(movement, ew)}"
            yield finding_at(movement, seating, "own-side", f"{both} both play for {ns.side}")


def side_directions(movement: Movement, _: Limits) -> Iterator[Finding]:
    """On every board, each side sits NS as often as EW, or within one."""
    north: dict[int, Counter[str]] = defaultdict(Counter)
    east: dict[int, Counter[str]] = defaultdict(Counter)
    first_played: dict[int, Seating] = {}
    since = max(known_from(movement, each) for each in movement.entrants)
    for seating, ns, ew in _pairs_seated(movement):
        if seating.round < since:
            continue
        for deal in deals_of(seating):
            north[deal][ns.side] += 1
            east[deal][ew.side] += 1
            first_played.setdefault(deal, seating)
    uneven = defaultdict(list)
    for deal, seating in first_played.items():
        gaps = {side: north[deal][side] - east[deal][side] for side in north[deal] + east[deal]}
        side = max(filter(None, gaps), key=lambda each: (abs(gaps[each]), gaps[each]), default="")
        if side and abs(gaps[side]) > 1:
            uneven[seating, side, north[deal][side], east[deal][side]].append(deal % SESSION_OFFSET)
    for (seating, side, as_ns, as_ew), boards in uneven.items():
        which = words.boards(boards)
        if movement.sessions > 1:
            which += f" of session {seating.session}"
        message = f"On {which}, {side} sit NS at {words.count(as_ns, 'table')} and EW at {as_ew}."
        in_round = seating.round if movement.swiss else None
        yield Finding(rule="side-directions", message=message, round=in_round, boards=tuple(boards))


def steadiest_route(movement: Movement, entrant: Entrant) -> list[Seating]:
    """Return the seatings of that one of an entrant's units which sits at fewest tables."""
    routes = (itineraries(movement)[unit] for unit in units_of(movement, entrant))
    return min(routes, key=lambda route: len({(each.section, each.table) for each in route}))


def first_move(route: list[Seating]) -> Seating | None:
    """Return the first seating that is not at the route's first table."""
    seats = [(each.section, each.table) for each in route]
    return next((each for each in route if (each.section, each.table) != seats[0]), None)


def cannot_move(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Those who cannot move keep one table. For a team, one of its pairs must."""
    wishes = wishes_of(limits, "stay")
    for entrant in (each for each in movement.entrants if each.stationary):
        if any(wish.is_among(units_of(movement, entrant)) for wish in wishes):
            continue  # the wish says at which table, and is checked by itself
        since = known_from(movement, entrant)
        route = [each for each in steadiest_route(movement, entrant) if each.round >= since]
        if moved := first_move(route):
            what = f"{_with_name(movement, entrant)} cannot move from table {route[0].table}"
            yield finding_at(movement, moved, "cannot-move", what, boards=())


def places_lacking(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """A request may stand as the limits, and then all on its entry list must have places."""
    if isinstance(limits, Request) and (entries := entry_list_of(limits)):
        for what in _places_lacking(movement, entries, limits):
            yield Finding(rule="limit", message=f"{what}.")


def _places_lacking(movement: Movement, entries: EntryList, limits: Limits) -> Iterator[str]:
    sides = Counter(each.side for each in movement.entrants if each.side)
    if sides != Counter(entries.sides):
        yield "Its sides are not those of the entrants"
        return
    stay = [e for e in movement.entrants if not first_move(steadiest_route(movement, e))]
    # Whoever a wish names keeps their place, whether or not they need it.
    named = rows_named_by_wishes(movement, entries, limits)
    must_stay = Counter(row.side for row in entries.rows if row.stationary)
    must_stay -= Counter(row.side for row in named.values() if row.stationary)
    if must_stay - Counter(each.side for each in stay if each not in named):
        yield "It has too few stationary seats for those who cannot move"
    for entrant, row in named.items():
        if row.side != entrant.side or (row.stationary and entrant not in stay):
            yield f"{words.capital(entrant_name(movement, entrant))} is no place for {row.name}"
