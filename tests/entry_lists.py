"""Entry lists for tests, and what a movement owes them, worked out without the checker."""

from collections import Counter, defaultdict
from statistics import fmean

from movesmith import Listed


def listed(*sizes, stationary=(), strengths=None):
    """Return rows for one field, or for sides of these sizes."""
    sides = [side for side, size in zip("ABCDEF", sizes, strict=False) for _ in range(size)]
    return [
        Listed(
            name=f"Entrant {at + 1}",
            side=f"Club {side}" if len(sizes) > 1 else "",
            stationary=at in stationary,
            strength=strengths[at] if strengths else None,
        )
        for at, side in enumerate(sides)
    ]


def falling(size, best=70, worst=32):
    return [best - (best - worst) * at / (size - 1) for at in range(size)]


def tables_of(movement):
    """Yield each seating with the entrants who sit NS, and those who sit EW."""
    by_number = {(e.section, e.direction, e.number): e for e in movement.entrants}
    north, east = ("NS", "EW") if movement.winners == 2 else (None, None)
    for each in movement.seatings:
        section = 1 if movement.event.crossover else each.section
        ns = [by_number[section, north, number] for number in (each.ns, each.south) if number]
        ew = [by_number[section, east, number] for number in (each.ew, each.west) if number]
        yield each, ns, ew


def opponents_spread(movement):
    met = defaultdict(list)
    for _, ns, ew in tables_of(movement):
        for ours, theirs in (ns, ew), (ew, ns):
            for each in ours:
                met[each.name] += [other.strength for other in theirs]
    means = [fmean(each) for each in met.values()]
    return max(means) - min(means)


def assert_as_listed(movement, rows):
    """Everybody has a number, meets only other sides, and stays at one table if they must."""
    saved = {(e.name, e.strength, e.side, e.stationary) for e in movement.entrants if e.name}
    assert saved == {(r.name, r.strength, r.side, r.stationary) for r in rows}
    seats = defaultdict(lambda: defaultdict(set))
    lead = Counter()
    for seating, ns, ew in tables_of(movement):
        for way, member, entrants in ("NS", seating.ns_pair, ns), ("EW", seating.ew_pair, ew):
            unit = member or (way if movement.kind == "teams" else "")
            for each in entrants:
                seats[each.name][unit].add((seating.section, seating.table))
        if ns[0].side and ew[0].side:
            assert ns[0].side != ew[0].side
            for board in seating.boards:
                lead[seating.session, board, ns[0].side] += 1
                lead[seating.session, board, ew[0].side] -= 1
    if not (movement.limits.away or movement.history):
        assert all(abs(each) <= 1 for each in lead.values())
    for row in rows:
        if row.stationary:
            assert min(map(len, seats[row.name].values())) == 1
