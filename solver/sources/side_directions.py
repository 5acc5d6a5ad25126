"""Arrow-switch a match between sides, so that on every board each sits NS as often as EW.

Where a side plays a board an odd number of times, the two counts differ by one.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from movesmith.models.plan import Plan

Spot = tuple[int, int]  # a round and a table
Meeting = tuple[str, str]  # the side that sits NS, and the side that sits EW


def with_even_directions(plan: Plan) -> list[Plan]:
    """Return the plan with about half of its rounds switched, and with half of its tables turned.

    Any set that is still uneven has a few more switches, each at one table. The plan that shares
    out the odd NS seats better comes first, so it is chosen unless it is harder to run.
    """
    played = [(r, table) for r, cells in enumerate(plan.played()) for table in cells]
    rounds = [[each for each in played if each[0] == r] for r in range(len(plan.rounds))]
    tables = [[each for each in played if each[1] == t] for t in range(len(plan.rounds[0]))]
    later_half = range((len(rounds) + 1) // 2, len(rounds))
    plans = []
    for groups, first_choices in (
        (rounds, [later_half, range(1, len(rounds), 2)]),
        (tables, [range(1, len(tables), 2)]),
    ):
        tries = [_switched_by_groups(plan, groups, each) for each in first_choices]
        plans.append(with_each_set_evened(min(tries, key=_unevenness)))
    return sorted(plans, key=_greatest_lead)


def with_every_other_table_turned(plan: Plan) -> Plan:
    """Return a plan in which each table plays every set, with one move but for arrow-switches."""
    tables = range(1, len(plan.rounds[0]), 2)
    spots = {(r, table) for r in range(len(plan.rounds)) for table in tables}
    return _with_odd_seats_shared(with_each_set_evened(_switched(plan, spots)))


def _with_odd_seats_shared(plan: Plan) -> Plan:
    """Switch a table in some rounds, so that the sides have equal shares of the odd NS seats."""
    played = [(r, table) for r, cells in enumerate(plan.played()) for table in cells]
    leads = _leads(plan, played)
    # Only where a pair stay is this an ordinary arrow-switch, which leaves the move as it is.
    stayers = set(plan.staying())
    homes = [t for t, cell in plan.played()[0].items() if stayers.intersection(cell[:2])]
    spots = set()
    for r, table in (spot for home in homes for spot in reversed(played) if spot[1] == home):
        cell = plan.rounds[r][table]
        ns, ew = plan.sides[cell.ns], plan.sides[cell.ew]
        in_all = sum(lead for (_, side), lead in leads.items() if side == ns)
        if leads[cell.set, ns] == 1 and in_all > 1:
            leads[cell.set, ns], leads[cell.set, ew] = -1, 1
            spots.add((r, table))
    return _switched(plan, spots)


def _greatest_lead(plan: Plan) -> int:
    """Return the most by which any side sits NS more often than EW, in the whole event."""
    cells = [cell for tables in plan.played() for cell in tables.values()]
    leads = Counter(plan.sides[cell.ns] for cell in cells)
    leads.subtract(plan.sides[cell.ew] for cell in cells)
    return max(leads.values())


def _switched(plan: Plan, spots: Collection[Spot]) -> Plan:
    return plan.changed(lambda r, t, cell: cell.switched() if (r, t) in spots else cell)


def _leads(plan: Plan, spots: Sequence[Spot]) -> Counter[tuple[int, str]]:
    """Count how much more often each side sits NS than EW on each set, at these spots."""
    leads: Counter[tuple[int, str]] = Counter()
    for r, table in spots:
        cell = plan.rounds[r][table]
        leads[cell.set, plan.sides[cell.ns]] += 1
        leads[cell.set, plan.sides[cell.ew]] -= 1
    return leads


def _unevenness(plan: Plan) -> int:
    """Return a measure of the switches that are still needed, which is 0 only if none is."""
    played = [(r, table) for r, cells in enumerate(plan.played()) for table in cells]
    return sum(abs(lead) // 2 for lead in _leads(plan, played).values())


def _switched_by_groups(plan: Plan, groups: list[list[Spot]], first: Collection[int]) -> Plan:
    """Switch the `first` groups, and then switch whole groups for as long as that helps."""
    chosen = set(first)
    effects = [_leads(plan, each) for each in groups]
    leads: Counter[tuple[int, str]] = Counter()
    for index, effect in enumerate(effects):
        leads.update({key: -n if index in chosen else n for key, n in effect.items()})

    def changes(index: int) -> dict[tuple[int, str], int]:
        return {key: 2 * n if index in chosen else -2 * n for key, n in effects[index].items()}

    def loss(index: int) -> int:
        return sum(abs(leads[k] + n) // 2 - abs(leads[k]) // 2 for k, n in changes(index).items())

    while loss(best := min(reversed(range(len(groups))), key=loss)) < 0:
        leads.update(changes(best))
        chosen ^= {best}
    return _switched(plan, {spot for index in chosen for spot in groups[index]})


def with_each_set_evened(plan: Plan) -> Plan:
    """Return the plan with single tables switched, until no side is more than one out on a set."""
    by_set: dict[int, dict[Spot, Meeting]] = defaultdict(dict)
    # The latest rounds come first, so that the switches fall together at the end.
    for r, cells in reversed(list(enumerate(plan.played()))):
        for table, cell in cells.items():
            by_set[cell.set][r, table] = plan.sides[cell.ns], plan.sides[cell.ew]
    spots: set[Spot] = set()
    for meetings in by_set.values():
        while chain := _chain_to_switch(meetings):
            spots ^= set(chain)
            for spot in chain:
                meetings[spot] = meetings[spot][::-1]
    return _switched(plan, spots)


def _chain_to_switch(meetings: dict[Spot, Meeting]) -> list[Spot]:
    """Return the tables whose switching brings an uneven side closer, or none if all are even.

    A side that is NS too often meets a side, which as NS meets another, and so on to a side that is
    EW more often than NS. Counting shows that there is such a chain, and switching it changes only
    the counts at its two ends. The same holds with NS and EW exchanged.
    """
    for seen in meetings, {spot: sides[::-1] for spot, sides in meetings.items()}:
        leads = Counter(ns for ns, _ in seen.values())
        leads.subtract(ew for _, ew in seen.values())
        side, lead = leads.most_common(1)[0]
        if lead > 1:
            return next(chain for end, chain in _chains_from(side, seen) if leads[end] < 0)
    return []


def _chains_from(start: str, meetings: dict[Spot, Meeting]) -> Iterator[tuple[str, list[Spot]]]:
    """Yield each side that can be reached from NS to EW, with the shortest chain that does it."""
    chains: dict[str, list[Spot]] = {start: []}
    waiting = [start]
    for side in waiting:
        for spot, (ns, ew) in meetings.items():
            if ns == side and ew not in chains:
                chains[ew] = [*chains[side], spot]
                waiting.append(ew)
                yield ew, chains[ew]
