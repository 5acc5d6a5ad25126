"""Checks each limit. To add one, write a function here and name it in `CHECKS`.

The function is given the movement, the limit's value and all of the limits. It yields a `Breach`
for each way in which the movement goes beyond that limit.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from movesmith.models import words
from movesmith.models.check import distances
from movesmith.models.check.facts import sit_outs
from movesmith.models.check.findings import finding_at
from movesmith.models.check.sharing import copies_per_pool, pools_by_moment
from movesmith.models.check.wishes import unmet
from movesmith.models.limits import (
    Limits,
    board_totals_of,
    boards_in_time,
    breaks_of,
    lengths_of,
    wishes_of,
)
from movesmith.models.messages import say
from movesmith.models.movement import (
    SESSION_OFFSET,
    Finding,
    Movement,
    Seating,
    deals_of,
    itineraries,
    numbers_by_section,
    round_lengths,
    session_rounds,
    sessions_in_play,
    stationary_pairs,
)
from movesmith.models.options import mentions
from movesmith.models.room import TOLERANCE
from movesmith.models.round_names import round_in_full, rounds_named
from movesmith.models.shape import SHAPES, Unit
from movesmith.models.words import count


class Breach(NamedTuple):
    """A Breach says what is wrong. With no seating to place it, `what` starts with a capital."""

    what: str
    seating: Seating | None = None
    boards: Iterable[int] | None = None
    pair: Unit | None = None
    detail: str = ""  # which follows the flag


Breaches = Iterator[Breach]


def _rounds(movement: Movement, rounds: int, _: Limits) -> Breaches:
    if movement.rounds != rounds:
        yield Breach(f"The movement has {count(movement.rounds, 'round')}")


def _boards(movement: Movement, _: object, limits: Limits) -> Breaches:
    for session in sessions_in_play(movement):
        routes = {
            pair: [each for each in route if each.session == session]
            for pair, route in itineraries(movement).items()
        }
        # A sit-out costs boards, as may a triangle, and each is reported as a fact of its own.
        whole_rounds = {pair: sum(not s.part for s in route) for pair, route in routes.items()}
        most_rounds = max(whole_rounds.values())
        wrong: dict[int, list[str]] = {}
        for pair, seatings in routes.items():
            total = sum(len(seating.boards) for seating in seatings)
            if whole_rounds[pair] == most_rounds and total not in (board_totals_of(limits) or ()):
                wrong.setdefault(total, []).append(str(pair))
        when = f" in session {session}" if movement.sessions > 1 else ""
        for total, pairs in wrong.items():
            if len(pairs) == len(routes):
                who = f"Every {movement.shape.unit} plays"
            else:
                who = f"{words.capital(words.listed(pairs))} play"
            yield Breach(f"{who} {count(total, 'board')}{when}")


def _finish(movement: Movement, _: object, limits: Limits) -> Breaches:
    for session, rounds in sessions_in_play(movement).items():
        breaks = sum(after in rounds for after in breaks_of(limits) or movement.breaks)
        most = boards_in_time(limits, breaks) or 0
        total = sum(round_lengths(movement)[number - 1] for number in rounds)
        if total > most:
            what = f"Session {session}" if movement.sessions > 1 else "The evening"
            yield Breach(f"{what} has {total} boards, and there is time for {most}")


def _boards_per_round(movement: Movement, _: object, limits: Limits) -> Breaches:
    lengths = lengths_of(limits)
    for number in range(1, movement.rounds + 1):
        # With two lengths, the second starts after the first break.
        due = lengths[-1] if len(lengths) == 1 or number > breaks_of(limits)[0] else lengths[0]
        for seating in movement.in_round(number):
            if len(seating.boards) != (due // 2 if seating.part else due):
                yield Breach(f"the round has {count(len(seating.boards), 'board')}", seating)
                break


def _max_boards(movement: Movement, box: int, _: Limits) -> Breaches:
    for seatings in _played_and_to_come(movement):
        missing: set[int] = set()
        for seating in (each for each in seatings if each.last_board > box):
            if new := {board for board in seating.boards if board > box} - missing:
                missing |= new
                yield Breach(f"the box does not hold {words.boards(new)}", seating, new)


def _copies(movement: Movement, copies: int, _: Limits) -> Breaches:
    for seatings in _played_and_to_come(movement):
        if beyond := [each for each in seatings if each.copy > copies]:
            yield Breach(f"there is no copy {beyond[0].copy}", beyond[0])


def _played_and_to_come(movement: Movement) -> tuple[list[Seating], list[Seating]]:
    """Part the seatings, so that a breach that is excused as history cannot hide a later one."""
    played = [each for each in movement.seatings if each.round <= movement.history]
    return played, list(movement.seatings[len(played) :])


def _max_shares(movement: Movement, most: int, limits: Limits) -> Breaches:
    copies = copies_per_pool(movement, limits.copies)
    for at_once in pools_by_moment(movement):
        shared = [pool for pool in at_once if pool.shares(copies)]
        shares = sum(pool.shares(copies) for pool in shared)
        if shares > most:
            groups = "; ".join(words.numbered("table", pool.tables) for pool in shared)
            what = f"the round has {count(shares, 'share')}"
            yield Breach(what, min(shared[0].seatings), detail=f": {groups}")


def _break_after(movement: Movement, _: object, limits: Limits) -> Breaches:
    if breaks_of(limits)[-1] > movement.rounds:
        yield Breach(f"The last round is {round_in_full(movement, movement.rounds)}")


def _fresh_boards(movement: Movement, _: object, limits: Limits) -> Breaches:
    for after in breaks_of(limits) or movement.breaks:
        seen = {b for each in movement.seatings if each.round <= after for b in deals_of(each)}
        for seating in movement.seatings:
            if seating.round > after and (stale := seen.intersection(deals_of(seating))):
                seen -= stale  # so that each board is reported once
                boards = {deal % SESSION_OFFSET for deal in stale}
                when = f"before the break after {round_in_full(movement, after)}"
                yield Breach(f"there was play on {words.boards(boards)} {when}", seating, boards)


def _sections(movement: Movement, wanted: int, _: Limits) -> Breaches:
    sections = len({each.section for each in movement.seatings})
    if sections != wanted:
        yield Breach(f"The movement has {count(sections, 'section')}")


def _sessions(movement: Movement, wanted: int, _: Limits) -> Breaches:
    sessions = len(session_rounds(movement))
    if sessions != wanted:
        yield Breach(f"The movement has {count(sessions, 'session')}")


def _head_to_head(movement: Movement, *_: object) -> Breaches:
    halves = {(s.round, s.section, s.ns, s.ew, s.boards) for s in movement.seatings}
    for s in movement.seatings:
        if (s.round, s.section, s.ew, s.ns, s.boards) not in halves:
            yield Breach(f"the other half of {s.ns} v {s.ew} is not in this round", s)


def _barometer(movement: Movement, *_: object) -> Breaches:
    for seatings in filter(None, map(movement.in_round, range(1, movement.rounds + 1))):
        usual, _times = Counter(each.boards for each in seatings).most_common(1)[0]
        for each in seatings:
            if each.boards != usual:
                what = f"it plays {words.boards(each.boards)}, and the room {words.boards(usual)}"
                yield Breach(what, each)


def _stationary(movement: Movement, fewest: int, limits: Limits) -> Breaches:
    routes = list(stationary_pairs(movement).values())
    spared = ""
    if limits.spare_stationary:
        routes = [route for route in routes if len({s.round for s in route}) == movement.rounds]
        spared = " and never sit out"
    if len(routes) < fewest:
        units = f"{movement.shape.unit.title()}s"
        yield Breach(f"{units} that never change table{spared}: only {len(routes)}")


def _max_sit_out(movement: Movement, most: int, limits: Limits) -> Breaches:
    for pair, rounds, boards in sit_outs(movement, wishes_of(limits)):
        if boards <= most:
            continue
        who = f"section {pair.section} {pair}" if numbers_by_section(movement) else str(pair)
        when = rounds_named(movement, rounds, in_full=True)
        yield Breach(f"{words.capital(who)} sits out {count(boards, 'board')} in {when}", pair=pair)


@dataclass(frozen=True)
class DistanceCheck:
    """A DistanceCheck checks one limit of the room. A room is fitted from the same `stretches`."""

    stretches: Callable[[Movement, int | None], Iterator[distances.Stretch]]
    template: str

    def __call__(self, movement: Movement, most: float, limits: Limits, /) -> Breaches:
        for trip in distances.measure(movement, self.stretches(movement, limits.copies)):
            if trip.distance > most + TOLERANCE:
                what = self.template.format(
                    pair=trip.pair,
                    boards=words.boards(trip.end.boards),
                    start=trip.start.table,
                    end=trip.end.table,
                    far=words.distance(trip.distance),
                )
                if distances.is_a_sit_out(movement, trip.pair, trip.end):
                    yield Breach(f"{what}, to sit out", trip.end, pair=trip.pair, boards=())
                elif distances.is_a_sit_out(movement, trip.pair, trip.start):
                    yield Breach(f"{what}, after sitting out", trip.end, pair=trip.pair)
                else:
                    yield Breach(what, trip.end, pair=trip.pair)


def _turnout(movement: Movement, _: object, request: Limits) -> Breaches:
    plural = movement.shape.plural
    if len(movement.entrants) != getattr(request, plural):
        yield Breach(f"The movement is for {len(movement.entrants)} {plural}")


def _winners(movement: Movement, winners: int, _: Limits) -> Breaches:
    if movement.winners != winners:
        yield Breach(f"The movement has {count(movement.winners, 'winner')}")


DISTANCE_CHECKS = {
    "share_within": DistanceCheck(
        distances.shares, "tables {start} and {end} share {boards} but stand {far} apart"
    ),
    "max_walk": DistanceCheck(distances.walks, "{pair} walks {far} from table {start}"),
    "max_carry": DistanceCheck(
        distances.carries, "{boards} must be carried {far} from table {start}"
    ),
}
CHECKS: dict[str, Callable[[Movement, Any, Limits], Breaches]] = {
    **{each.plural: _turnout for each in SHAPES.values()},  # a request may stand as the limits
    "winners": _winners,
    "rounds": _rounds,
    "boards": _boards,
    "finish": _finish,
    "boards_per_round": _boards_per_round,
    "max_boards": _max_boards,
    "copies": _copies,
    "max_shares": _max_shares,
    "break_after": _break_after,
    "fresh_boards": _fresh_boards,
    "sections": _sections,
    "sessions": _sessions,
    "head_to_head": _head_to_head,
    "barometer": _barometer,
    "stationary": _stationary,
    "max_sit_out": _max_sit_out,
}
CHECKS.update(DISTANCE_CHECKS)


def beyond_limits(movement: Movement, limits: Limits) -> Iterator[Finding]:
    """Yield a finding for each breach of a limit or a wish that was given."""
    for name, flag in mentions(limits, aside=True).items():
        if name not in CHECKS:
            continue
        rule = "room" if name in DISTANCE_CHECKS else "limit"
        for each in CHECKS[name](movement, getattr(limits, name), limits):
            what = say("{}{}{}", each.what, flag, each.detail)
            if each.seating:
                yield finding_at(
                    movement, each.seating, rule, what, pair=each.pair, boards=each.boards
                )
            else:
                pair = str(each.pair) if each.pair else None
                yield Finding(rule=rule, message=say("{}.", what), pair=pair)
    for wish in wishes_of(limits):
        yield from unmet(movement, wish)
