"""The rules that every movement must keep. Each function yields every breach of one rule.

Nothing here is shared with the solver's constraints: the two are checks on each other.
"""

from collections import defaultdict
from collections.abc import Iterator

from movesmith.models import words
from movesmith.models.check.findings import at
from movesmith.models.check.matches import matches
from movesmith.models.check.sharing import copies_named, copies_per_pool, pools_by_round
from movesmith.models.limits import Limits, breaks_of, speaks_of_supply
from movesmith.models.movement import Finding, Movement, Seating, itineraries, pairs_at
from movesmith.models.shape import Pair, shape_of


def double_seating(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for number in range(1, movement.rounds + 1):
        tables: dict[tuple[int, int], Seating] = {}
        seats: dict[Pair, Seating] = {}
        for seating in movement.in_round(number):
            if taken := tables.get((seating.section, seating.table)):
                what = "{} and {} are sent to a table that {} and {} also have".format(
                    *pairs_at(movement, seating), *pairs_at(movement, taken)
                )
                yield at(
                    movement, seating, "double-seating", what, pair=pairs_at(movement, seating)[0]
                )
            tables.setdefault((seating.section, seating.table), seating)
            for pair in pairs_at(movement, seating):
                other = seats.get(pair)
                if other is seating:
                    what = f"{pair} sits both NS and EW"
                    yield at(movement, seating, "double-seating", what, pair=pair)
                elif other and other.table != seating.table:
                    what = f"{pair} is also at table {other.table}"
                    yield at(movement, seating, "double-seating", what, pair=pair, other=other)
                seats.setdefault(pair, seating)


def own_team(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for seating in movement.seatings:
        if seating.ns == seating.ew:
            ns, ew = pairs_at(movement, seating)
            yield at(movement, seating, "own-team", f"{ns} plays {ew}, their own team", pair=ew)


def replay(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for pair, seatings in itineraries(movement).items():
        played: dict[int, Seating] = {}
        for seating in seatings:
            again = defaultdict(list)
            for board in seating.boards:
                if played.setdefault(board, seating).round != seating.round:
                    again[played[board]].append(board)
            for earlier, boards in again.items():
                what = f"{pair} already played {words.boards(boards)} in round {earlier.round}"
                yield at(movement, seating, "replay", what, pair=pair, boards=boards, other=earlier)


def rematch(movement: Movement, limits: Limits) -> Iterator[Finding]:
    met: dict[frozenset[Pair], dict[int, Seating]] = defaultdict(dict)
    most = shape_of(movement).meetings
    for seating in (each for each in movement.seatings if not each.void):
        ns, ew = pairs_at(movement, seating)
        rounds = met[frozenset((ns, ew))]
        rounds.setdefault(seating.round, seating)
        if len(rounds) > most:
            earlier = rounds[min(rounds)]
            what = f"{ns} already met {ew} in round {earlier.round}"
            yield at(movement, seating, "rematch", what, pair=ns, other=earlier)


def unmatched_half(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for match in matches(movement):
        (one, other), (first, *rest) = match.teams, match.seatings
        if [(each.ew, each.boards) for each in rest] == [(first.ns, first.boards)]:
            continue  # nearly always, and far quicker to see
        odd = match.boards(one) ^ match.boards(other)
        if not odd:
            continue
        seating = [each for each in match.seatings if odd.intersection(each.boards)][-1]
        ns, ew = pairs_at(movement, seating)
        what = f"{ns} plays {ew} on {words.boards(match.boards(seating.ns))}, but NS {ew.number} "
        if mirror := match.half(seating.ew):
            what += (
                f"plays EW {ns.number} on {words.boards(match.boards(seating.ew))} "
                f"(round {mirror[0].round}, table {mirror[0].table})"
            )
        else:
            what += f"never plays EW {ns.number}"
        twin = mirror[0] if mirror else None
        yield at(movement, seating, "unmatched-half", what, pair=ns, boards=odd, other=twin)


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
                movement, begun, "open-match-at-break", what, pair=pairs_at(movement, begun)[0]
            )


def board_clash(movement: Movement, limits: Limits) -> Iterator[Finding]:
    copies = copies_per_pool(movement, limits.copies)
    for of_round in pools_by_round(movement):
        for pool in of_round:
            if pool.copies_needed > copies:
                what = (
                    f"{words.numbered('table', pool.tables)} all need {words.boards(pool.boards)}"
                    f", which takes {pool.copies_needed} copies, not {copies}"
                )
                last = max(pool.seatings)
                pair = pairs_at(movement, last)[0]
                yield at(movement, last, "board-clash", what, pair=pair, boards=pool.boards)


def copies_are_known(movement: Movement, limits: Limits) -> bool:
    """A published movement seldom says how many copies it expects, so a clash is only a warning."""
    return speaks_of_supply(limits) or copies_named(movement) > 1
