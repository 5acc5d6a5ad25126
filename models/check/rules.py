"""The rules that every movement must keep. Each function yields every breach of one rule.

Nothing here is shared with the solver's constraints: the two are checks on each other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from movesmith.models import words
from movesmith.models.check.findings import at
from movesmith.models.check.matches import Match, matches
from movesmith.models.check.sharing import copies_named, copies_per_pool, pools_by_round
from movesmith.models.limits import Limits, breaks_of, speaks_of_supply
from movesmith.models.movement import (
    A_SESSION,
    Finding,
    Movement,
    Seating,
    deals_of,
    itineraries,
    moments,
    units_at,
)
from movesmith.models.shape import Unit, shape_of

Held = dict[int, Counter[int]]  # for each team of a match, the deals that it holds as NS


def double_seating(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for seatings in moments(movement):
        tables: dict[tuple[int, int], Seating] = {}
        seats: dict[Unit, Seating] = {}
        for seating in seatings:
            if taken := tables.get((seating.section, seating.table)):
                sent, there = (words.listed(units_at(movement, each)) for each in (seating, taken))
                what = f"{sent} are sent to a table that {there} also have"
                yield at(
                    movement, seating, "double-seating", what, pair=units_at(movement, seating)[0]
                )
            tables.setdefault((seating.section, seating.table), seating)
            for pair in units_at(movement, seating):
                other = seats.get(pair)
                if other is seating:
                    what = f"{pair} {'has two seats' if seating.south else 'sits both NS and EW'}"
                    yield at(movement, seating, "double-seating", what, pair=pair)
                elif other and other.table != seating.table:
                    what = f"{pair} is also at table {other.table}"
                    yield at(movement, seating, "double-seating", what, pair=pair, other=other)
                seats.setdefault(pair, seating)


def own_team(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for seating in movement.seatings:
        if seating.ns == seating.ew:
            ns, ew = units_at(movement, seating)
            yield at(movement, seating, "own-team", f"{ns} plays {ew}, their own team", pair=ew)


def replay(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for pair, seatings in itineraries(movement).items():
        deals = list(map(deals_of, seatings))
        if len(set[int]().union(*deals)) == sum(map(len, deals)):
            continue  # nearly always, and far quicker to see
        played: dict[int, Seating] = {}
        for seating in seatings:
            again = defaultdict(list)
            for deal in deals_of(seating):
                first = played.setdefault(deal, seating)
                if first.round != seating.round or first.part + seating.part == 3:
                    again[first].append(deal % A_SESSION)
            for earlier, boards in again.items():
                what = f"{pair} already played {words.boards(boards)} in round {earlier.round}"
                yield at(movement, seating, "replay", what, pair=pair, boards=boards, other=earlier)


def rematch(movement: Movement, limits: Limits) -> Iterator[Finding]:
    met: dict[frozenset[Unit], dict[tuple[int, int], Seating]] = defaultdict(dict)
    most = limits.meetings or movement.meetings
    for seating in (each for each in movement.seatings if not each.void):
        ns, ew = units_at(movement, seating)
        rounds = met[frozenset((ns, ew))]
        rounds.setdefault((seating.round, seating.part), seating)
        if len(rounds) > most:
            earlier = rounds[min(rounds)]
            before = words.numbered("round", [number for number, _ in rounds][:most])
            what = f"{ns} already met {ew} in {before}"
            yield at(movement, seating, "rematch", what, pair=ns, other=earlier)


def repeated_partnership(movement: Movement, limits: Limits) -> Iterator[Finding]:
    first: dict[frozenset[Unit], Seating] = {}
    for seating in (each for each in movement.seatings if not each.void):
        players = units_at(movement, seating)
        for one, other in players[:2], players[2:]:
            earlier = first.setdefault(frozenset((one, other)), seating)
            if earlier.round != seating.round:
                what = f"{one} already partnered {other} in round {earlier.round}"
                yield at(movement, seating, "repeated-partnership", what, pair=one, other=earlier)


def unmatched_half(movement: Movement, limits: Limits) -> Iterator[Finding]:
    each_way = shape_of(movement).halves // 2
    for match in matches(movement):
        first, *rest = match.seatings
        if each_way == 1 and [(s.ew, deals_of(s)) for s in rest] == [(first.ns, deals_of(first))]:
            continue  # nearly always, and far quicker to see
        held = {team: match.deals(team) for team in match.teams}
        ours, theirs = held.values()
        if odd := {deal for deal in (*ours, *theirs) if not ours[deal] == theirs[deal] == each_way}:
            seating = [each for each in match.seatings if odd.intersection(deals_of(each))][-1]
            lacking = _too_few_tables if each_way > 1 else _other_boards
            what, twin = lacking(match, held, seating, odd)
            boards, ns = {deal % A_SESSION for deal in odd}, units_at(movement, seating)[0]
            yield at(movement, seating, "unmatched-half", what, pair=ns, boards=boards, other=twin)


def _other_boards(
    match: Match, held: Held, seating: Seating, odd: set[int]
) -> tuple[str, Seating | None]:
    def played(ns: int) -> str:
        sessions: dict[int, list[int]] = defaultdict(list)
        for deal in held[ns]:
            sessions[deal // A_SESSION + 1].append(deal % A_SESSION)
        named = any(each.session > 1 for each in match.seatings)
        return words.listed(
            words.boards(e) + f" of session {n}" * named for n, e in sessions.items()
        )

    ns, ew = seating.ns, seating.ew
    what = f"NS {ns} plays EW {ew} on {played(ns)}, but NS {ew}"
    if not (mirrors := match.half(ew)):
        return f"{what} never plays EW {ns}", None
    twin = next((each for each in mirrors if odd.intersection(deals_of(each))), mirrors[0])
    return f"{what} plays EW {ns} on {played(ew)} (round {twin.round}, table {twin.table})", twin


def _too_few_tables(match: Match, held: Held, seating: Seating, odd: set[int]) -> tuple[str, None]:
    deal = min(odd.intersection(deals_of(seating)))
    one, other = (words.count(held[ns][deal], "table") for ns in (seating.ns, seating.ew))
    what = (
        f"on board {deal % A_SESSION}, team {seating.ns} is NS against team {seating.ew} at {one} "
        f"and EW at {other}, where a match of eight has two of each"
    )
    return what, None


def open_match_at_break(movement: Movement, limits: Limits) -> Iterator[Finding]:
    breaks = {*movement.breaks, *breaks_of(limits)}
    for match in matches(movement) if breaks else ():
        for after in sorted(breaks.intersection(match.open_rounds)):
            begun = [each for each in match.seatings if each.round <= after][-1]
            due = next(each for each in match.seatings if each.round > after)
            what = (
                f"team {begun.ns} v team {begun.ew} is still open at the break after round {after}"
                f": its other half is in round {due.round} at table {due.table}"
            )
            yield at(
                movement, begun, "open-match-at-break", what, pair=units_at(movement, begun)[0]
            )


def board_clash(movement: Movement, limits: Limits) -> Iterator[Finding]:
    copies = copies_per_pool(movement, limits.copies)
    for of_round in pools_by_round(movement):
        for pool in of_round:
            if len(pool.seatings) > copies and pool.copies_needed > copies:
                what = (
                    f"{words.numbered('table', pool.tables)} all need {words.boards(pool.boards)}"
                    f", which takes {pool.copies_needed} copies, not {copies}"
                )
                last = max(pool.seatings)
                pair = units_at(movement, last)[0]
                yield at(movement, last, "board-clash", what, pair=pair, boards=pool.boards)


def copies_are_known(movement: Movement, limits: Limits) -> bool:
    """A published movement seldom says how many copies it expects, so a clash is only a warning."""
    return speaks_of_supply(limits) or copies_named(movement) > 1
