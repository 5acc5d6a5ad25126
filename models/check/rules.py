"""States the rules that every movement must keep. Each function yields every breach of one rule.

Nothing here is shared with the solver's constraints: the two are checks on each other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from movesmith.models import words
from movesmith.models.check.facts import times_met
from movesmith.models.check.findings import finding_at
from movesmith.models.check.matches import Match, matches
from movesmith.models.check.sharing import copies_named, copies_per_pool, pools_by_round
from movesmith.models.limits import Limits, breaks_of, speaks_of_supply
from movesmith.models.movement import (
    SESSION_OFFSET,
    Finding,
    Movement,
    Seating,
    deals_of,
    field_of,
    itineraries,
    moments,
    units_at,
)
from movesmith.models.other_line import seats_in_the_other_line
from movesmith.models.round_names import round_in_full, rounds_named
from movesmith.models.shape import Unit

Held = dict[int, Counter[int]]  # for each team of a match, the deals that it holds as NS


def double_seating(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each table that is given to two seatings at once, and each pair who have two seats."""
    rule = "double-seating"
    if _all_seats_differ(movement):
        return  # nearly always, and far quicker to see
    for seatings in moments(movement):
        tables: dict[tuple[int, int], Seating] = {}
        seats: dict[Unit, Seating] = {}
        for seating in seatings:
            units = units_at(movement, seating)
            if taken := tables.get((seating.section, seating.table)):
                there = words.listed(units_at(movement, taken))
                what = f"{words.listed(units)} are sent to a table that {there} also have"
                yield finding_at(movement, seating, rule, what, pair=units[0])
            tables.setdefault((seating.section, seating.table), seating)
            for pair in units:
                other = seats.get(pair)
                if other is seating:
                    how = "has two seats" if seating.south else "sits both NS and EW"
                    yield finding_at(movement, seating, rule, f"{pair} {how}", pair=pair)
                elif other and other.section != seating.section:
                    what = f"{pair} is also at table {other.table} of section {other.section}"
                    yield finding_at(movement, seating, rule, what, pair=pair)
                elif other and other.table != seating.table:
                    what = f"{pair} is also at table {other.table}"
                    yield finding_at(movement, seating, rule, what, pair=pair, other=other)
                seats.setdefault(pair, seating)


def _all_seats_differ(movement: Movement) -> bool:
    """Return whether no table and no pair come twice in a round. An individual is not looked at."""
    seatings = movement.seatings
    if movement.shape.changes_partners:
        return False
    tables = {(each.round, each.section, each.table) for each in seatings}
    ns = {(each.round, field_of(movement, each), each.ns, each.ns_pair) for each in seatings}
    ew = {(each.round, field_of(movement, each), each.ew, each.ew_pair) for each in seatings}
    if movement.shape.sits_either_way and not ns.isdisjoint(ew):
        return False
    return len(tables) == len(ns) == len(ew) == len(seatings)


def own_team(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each seating at which a team plays itself."""
    for seating in movement.seatings:
        if seating.ns == seating.ew:
            ns, ew = units_at(movement, seating)
            yield finding_at(
                movement, seating, "own-team", f"{ns} plays {ew}, their own team", pair=ew
            )


def replay(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each seating at which a pair play a board for the second time."""
    yield from _replays_after_straying(movement)
    for pair, seatings in itineraries(movement).items():
        deals = list(map(deals_of, seatings))
        if len(set[int]().union(*deals)) == sum(map(len, deals)):
            continue  # nearly always, and far quicker to see
        played: dict[int, Seating] = {}
        for seating in seatings:
            again = defaultdict(list)
            for deal in deals_of(seating):
                first = played.setdefault(deal, seating)
                # Twice at the same moment is a double seating, and is reported as that.
                if first.round != seating.round or {first.part, seating.part} == {1, 2}:
                    again[first].append(deal % SESSION_OFFSET)
            for earlier, boards in again.items():
                when = round_in_full(movement, earlier.round)
                what = f"{pair} already played {words.boards(boards)} in {when}"
                yield finding_at(
                    movement, seating, "replay", what, pair=pair, boards=boards, other=earlier
                )


def _replays_after_straying(movement: Movement) -> Iterator[Finding]:
    """Find each seating whose boards a pair have played while they sat in the other line."""
    for pair, strayed_to in seats_in_the_other_line(movement):
        for seating in itineraries(movement)[pair]:
            again = set(deals_of(seating)).intersection(deals_of(strayed_to))
            if again and seating.round > strayed_to.round:
                boards = [deal % SESSION_OFFSET for deal in again]
                when = round_in_full(movement, strayed_to.round)
                what = f"{pair} already played {words.boards(boards)} in {when}, in the other line"
                yield finding_at(movement, seating, "replay", what, pair=pair, boards=boards)


def rematch(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each meeting of two pairs beyond the number that they are allowed."""
    most = limits.meetings or movement.meetings
    if max(times_met(movement).values(), default=0) <= most:
        return  # nearly always, and far quicker to see
    # For each couple, this has their seating at each round and part in which they have met.
    met: dict[frozenset[Unit], dict[tuple[int, int], Seating]] = defaultdict(dict)
    for seating in (each for each in movement.seatings if not each.void):
        ns, ew = units_at(movement, seating)
        rounds = met[frozenset((ns, ew))]
        rounds.setdefault((seating.round, seating.part), seating)
        if len(rounds) > most:
            earlier = rounds[min(rounds)]
            before = rounds_named(movement, [number for number, _ in rounds][:most], in_full=True)
            what = f"{ns} already met {ew} in {before}"
            yield finding_at(movement, seating, "rematch", what, pair=ns, other=earlier)


def repeated_partnership(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each seating at which two players in an individual are partners again."""
    first: dict[frozenset[Unit], Seating] = {}
    for seating in (each for each in movement.seatings if not each.void):
        players = units_at(movement, seating)
        for one, other in players[:2], players[2:]:
            earlier = first.setdefault(frozenset((one, other)), seating)
            if earlier.round != seating.round:
                when = round_in_full(movement, earlier.round)
                what = f"{one} already partnered {other} in {when}"
                yield finding_at(
                    movement, seating, "repeated-partnership", what, pair=one, other=earlier
                )


def unmatched_half(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each match with a board that its two teams do not hold equally often as NS."""
    each_way = movement.shape.halves // 2
    for match in matches(movement):
        first, *rest = match.seatings
        if each_way == 1 and [(s.ew, deals_of(s)) for s in rest] == [(first.ns, deals_of(first))]:
            continue  # nearly always, and far quicker to see
        held = {team: match.deals(team) for team in match.teams}
        ours, theirs = held.values()
        unmatched = {
            deal for deal in (*ours, *theirs) if not ours[deal] == theirs[deal] == each_way
        }
        if not unmatched:
            continue
        seating = [each for each in match.seatings if unmatched.intersection(deals_of(each))][-1]
        if each_way == 1:
            what, other = _on_other_boards(movement, match, held, seating, unmatched)
        else:
            what, other = _at_too_few_tables(held, seating, unmatched), None
        boards = {deal % SESSION_OFFSET for deal in unmatched}
        ns = units_at(movement, seating)[0]
        yield finding_at(
            movement, seating, "unmatched-half", what, pair=ns, boards=boards, other=other
        )


def _on_other_boards(
    movement: Movement, match: Match, held: Held, seating: Seating, unmatched: set[int]
) -> tuple[str, Seating | None]:
    """Say how the halves of a match of four differ, and return the other half if there is one."""

    def played(ns: int) -> str:
        sessions: dict[int, list[int]] = defaultdict(list)
        for deal in held[ns]:
            sessions[deal // SESSION_OFFSET + 1].append(deal % SESSION_OFFSET)
        if all(each.session == 1 for each in match.seatings):
            return words.boards(sessions[1])
        return words.listed(f"{words.boards(each)} of session {n}" for n, each in sessions.items())

    ns, ew = seating.ns, seating.ew
    what = f"NS {ns} plays EW {ew} on {played(ns)}, but NS {ew}"
    halves = match.half(ew)
    if not halves:
        return f"{what} never plays EW {ns}", None
    other = next((each for each in halves if unmatched.intersection(deals_of(each))), halves[0])
    where = f"{round_in_full(movement, other.round)}, table {other.table}"
    return f"{what} plays EW {ns} on {played(ew)} ({where})", other


def _at_too_few_tables(held: Held, seating: Seating, unmatched: set[int]) -> str:
    """Say what is wrong with the first unmatched board of a match of eight."""
    deal = min(unmatched.intersection(deals_of(seating)))
    one, other = (words.count(held[ns][deal], "table") for ns in (seating.ns, seating.ew))
    return (
        f"on board {deal % SESSION_OFFSET}, team {seating.ns} is NS against team {seating.ew} "
        f"at {one} and EW at {other}, where a match of eight has two of each"
    )


def open_match_at_break(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each match that has had only one of its halves when teams go home to compare."""
    breaks = {*movement.breaks, *breaks_of(limits)}
    if not breaks:
        return
    for match in matches(movement):
        for after in sorted(breaks.intersection(match.open_rounds)):
            begun = [each for each in match.seatings if each.round <= after][-1]
            due = next(each for each in match.seatings if each.round > after)
            what = (
                f"team {begun.ns} v team {begun.ew} is still open at the break after "
                f"{round_in_full(movement, after)}: its other half is in "
                f"{round_in_full(movement, due.round)} at table {due.table}"
            )
            ns = units_at(movement, begun)[0]
            yield finding_at(movement, begun, "open-match-at-break", what, pair=ns)


def board_clash(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Find each set that more tables want in one round than its copies can go round."""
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
                yield finding_at(movement, last, "board-clash", what, pair=pair, boards=pool.boards)


def copies_are_known(movement: Movement, limits: Limits) -> bool:
    """Return whether the director or the movement says how many copies there are.

    A published movement seldom says how many it expects, and then a clash is only a warning.
    """
    return speaks_of_supply(limits) or copies_named(movement) > 1
