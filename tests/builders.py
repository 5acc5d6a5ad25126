"""Movements and documents for the tests, made without the catalogue or the solver."""

from dataclasses import replace

from movesmith import Movement, Request, Seating, design, design_in_stages, export, verify
from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.effort import running_effort


def seating(number, table, ns, ew, on_set, size=2):
    first = (on_set - 1) * size + 1
    return Seating(
        round=number, table=table, ns=ns, ew=ew, first_board=first, last_board=first + size - 1
    )


def whist(teams=5, size=2):
    seatings = [
        seating(r, t + 1, t + 1, (t + 2 * r) % teams + 1, (t + r) % teams + 1, size)
        for r in range(1, teams)
        for t in range(teams)
    ]
    return Movement(kind="teams", seatings=tuple(seatings))


def mitchell(tables=5):
    seatings = [
        seating(r + 1, t + 1, t + 1, (t - r) % tables + 1, (t + r) % tables + 1)
        for r in range(tables)
        for t in range(tables)
    ]
    return Movement(kind="pairs", winners=2, seatings=tuple(seatings))


def changed(movement, where, **changes):
    """With the seating at (round, table) altered."""
    seatings = [
        replace(s, **changes) if (s.round, s.table) == where else s for s in movement.seatings
    ]
    return replace(movement, seatings=tuple(seatings))


def named(family, teams, **limits):
    return design(Request(teams=teams, movement=family, **limits)).movement


def searched(**limits):
    return design(Request(**limits), source="search", workers=1, seed=1, time_limit=600)


def verdict(request, source="any", seconds=600):
    """Without the wait for the nearest requests."""
    return next(design_in_stages(request, source=source, time_limit=seconds, workers=1))


def broken(movement, **options):
    return {fault.rule for fault in verify(movement, **options).faults}


def seats(movement):
    return [(s.round, s.table, s.ns, s.ew, s.first_board, s.last_board) for s in movement.seatings]


def cards(movement):
    lines = []
    for table in range(1, movement.tables + 1):
        lines += ["", f"Table {table}", "Round\tN/S\tE/W\tBoards"]
        lines += [
            f"{s.round}\t{s.ns}-NS\t{s.ew}-EW\t{s.first_board} - {s.last_board}"
            for s in movement.seatings
            if s.table == table
        ]
        lines.append("North checks the boards before play")
    return "\n".join(lines) + "\n"


def listing(movement):
    lines = []
    for number in range(1, movement.rounds + 1):
        lines += ["", f"Round {number}", "N/S\tE/W\tBoards"]
        lines += [
            f"{s.ns}N\t{s.ew}E\t{s.first_board} - {s.last_board}" for s in movement.in_round(number)
        ]
    return "\n".join(lines) + "\n"


def encode(movement, format):
    return export(movement, format).content


def odd_calls(movement):
    """Return how many of its calls are odd, or None if it needs cards."""
    effort = running_effort(derive(movement))
    return None if effort.needs_cards else effort.odd_calls
