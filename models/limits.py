"""Hold a movement to the director's limits. A limit that is not given is not checked."""

from collections.abc import Callable, Iterator

from movesmith.models import words
from movesmith.models.findings import at
from movesmith.models.movement import Finding, Movement, itineraries, stationary_pairs
from movesmith.models.request import Limits, boards_in_time, breaks_of, flags, lengths_of, totals_of
from movesmith.models.sharing import copies_per_pool, pools_by_round


def _rounds(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    if movement.rounds != limits.rounds:
        message = f"The movement has {words.count(movement.rounds, 'round')} ({flag})."
        yield Finding(rule="limit", message=message)


def _boards(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    routes = itineraries(movement)
    fullest = max(map(len, routes.values()))
    wrong: dict[int, list[str]] = {}
    for pair, seatings in routes.items():
        total = sum(len(seating.boards) for seating in seatings)
        # A sit-out costs boards, and is reported as a fact of its own.
        if len(seatings) == fullest and total not in (totals_of(limits) or ()):
            wrong.setdefault(total, []).append(str(pair))
    for total, pairs in wrong.items():
        who = "Every pair plays" if len(pairs) == len(routes) else f"{words.listed(pairs)} play"
        message = f"{who[0].upper()}{who[1:]} {words.count(total, 'board')} ({flag})."
        yield Finding(rule="limit", message=message)


def _boards_per_round(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    lengths = lengths_of(limits)
    for number in range(1, movement.rounds + 1):
        due = lengths[-1] if len(lengths) == 1 or number > breaks_of(limits)[0] else lengths[0]
        if wrong := [each for each in movement.in_round(number) if len(each.boards) != due]:
            what = f"the round has {words.count(len(wrong[0].boards), 'board')} ({flag})"
            yield at(movement, wrong[0], "limit", what)


def _max_boards(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    missing: set[int] = set()
    for seating in movement.seatings:
        if new := {b for b in seating.boards if b > (limits.max_boards or 0)} - missing:
            missing |= new
            what = f"the box does not hold {words.boards(new)} ({flag})"
            yield at(movement, seating, "limit", what, boards=new)


def _copies(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    if beyond := [each for each in movement.seatings if each.copy > (limits.copies or 0)]:
        yield at(movement, beyond[0], "limit", f"there is no copy {beyond[0].copy} ({flag})")


def _max_shares(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    copies = copies_per_pool(movement, limits.copies)
    for of_round in pools_by_round(movement):
        shared = [pool for pool in of_round if pool.shares(copies)]
        shares = sum(pool.shares(copies) for pool in shared)
        if shares > (limits.max_shares or 0):
            groups = "; ".join(words.numbered("table", pool.tables) for pool in shared)
            what = f"the round has {words.count(shares, 'share')} ({flag}): {groups}"
            yield at(movement, min(shared[0].seatings), "limit", what)


def _break_after(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    if breaks_of(limits)[-1] > movement.rounds:
        yield Finding(rule="limit", message=f"The last round is round {movement.rounds} ({flag}).")


def _finish(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    rounds = map(movement.in_round, range(1, movement.rounds + 1))
    total = sum(max((len(each.boards) for each in seatings), default=0) for seatings in rounds)
    if total > (most := boards_in_time(limits) or 0):
        message = f"The evening has {total} boards, and there is time for {most} ({flag})."
        yield Finding(rule="limit", message=message)


def _fresh_boards(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    for after in breaks_of(limits) or movement.breaks:
        seen = {b for each in movement.seatings if each.round <= after for b in each.boards}
        for seating in movement.seatings:
            if seating.round > after and (stale := seen.intersection(seating.boards)):
                seen -= stale
                what = (
                    f"there was play on {words.boards(stale)} before the break after round {after}"
                )
                yield at(movement, seating, "limit", f"{what} ({flag})", boards=stale)


def _sections(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    if (sections := len({each.section for each in movement.seatings})) != limits.sections:
        message = f"The movement has {words.count(sections, 'section')} ({flag})."
        yield Finding(rule="limit", message=message)


def _stationary(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    routes = list(stationary_pairs(movement).values())
    spared = ""
    if limits.spare_stationary:
        routes = [route for route in routes if len(route) == movement.rounds]
        spared = " and never sit out"
    if len(routes) < (limits.stationary or 0):
        message = f"Pairs that never change table{spared}: only {len(routes)} ({flag})."
        yield Finding(rule="limit", message=message)


def _turnout(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    if len(movement.entrants) != getattr(limits, movement.kind, None):
        message = f"The movement is for {len(movement.entrants)} {movement.kind} ({flag})."
        yield Finding(rule="limit", message=message)


def _winners(movement: Movement, limits: Limits, flag: str) -> Iterator[Finding]:
    if movement.winners != getattr(limits, "winners", None):
        message = f"The movement has {words.count(movement.winners, 'winner')} ({flag})."
        yield Finding(rule="limit", message=message)


_CHECKS: dict[str, Callable[[Movement, Limits, str], Iterator[Finding]]] = {
    "teams": _turnout,
    "pairs": _turnout,
    "winners": _winners,
    "rounds": _rounds,
    "boards": _boards,
    "boards_per_round": _boards_per_round,
    "max_boards": _max_boards,
    "copies": _copies,
    "max_shares": _max_shares,
    "break_after": _break_after,
    "finish": _finish,
    "fresh_boards": _fresh_boards,
    "sections": _sections,
    "stationary": _stationary,
}


def checked_limits(limits: Limits) -> dict[str, str]:
    return {name: flag for name, flag in flags(limits).items() if name in _CHECKS}


def beyond_limits(movement: Movement, limits: Limits) -> Iterator[Finding]:
    for name, flag in checked_limits(limits).items():
        yield from _CHECKS[name](movement, limits, flag)
