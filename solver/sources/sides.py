"""Matches between sides, such as clubs or counties, in which nobody meets their own side.

Two sides play a Mitchell with one in each line, or for teams a match at each of its tables. If both
have pairs who cannot move, they play a Howell, and so do three or more sides of pairs. But a side
that is half of the field or more plays a Mitchell against all the rest. Anything that none of these
suits is left to a search that keeps each side apart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any

from movesmith.catalogue.families import family_named
from movesmith.catalogue.match_howells import match_howell
from movesmith.models.entry_list import EntryList
from movesmith.models.limits import wishes_as_limits, wishes_of
from movesmith.models.plan import (
    Cell,
    Plan,
    with_copies,
    with_copies_together,
    with_tables_exchanged,
)
from movesmith.models.request import Request, entry_list_of, is_derived, sides_of, turnout
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.models.wishes import MOST_WISHES, Who, Wish
from movesmith.models.words import listed
from movesmith.solver.design_task import DesignTask
from movesmith.solver.draft import Draft, with_copies_dealt
from movesmith.solver.sources.derivation import Derivation, Stage, adapted, simpler_task
from movesmith.solver.sources.head_to_head import at_home_tables
from movesmith.solver.sources.side_directions import (
    with_even_directions,
    with_every_other_table_turned,
)

MITCHELL, HOWELL = family_named("mitchell", "pairs"), family_named("howell", "pairs")


def applies(task: DesignTask, evening: RoundLengths) -> bool:
    return bool(sides_of(task.request))


def drafts(task: DesignTask, evening: RoundLengths, derivation: Derivation) -> Iterator[Draft]:
    """Yield drafts whose plans say which side each entrant is on."""
    request, entries = task.request, entry_list_of(task.request)
    assert entries
    found: Iterator[Draft] = iter(())
    if derivation.stage == Stage.SEARCH:
        found = _by_search(task, entries, evening, derivation)
    elif derivation.stage == Stage.SMALL_MODEL and has_many_sides(task):
        yield from _howells_for_many(task, entries, evening, derivation)
    elif 2 * max(entries.sides.values()) >= len(entries.rows):
        has_a_howell = _has_a_howell(task, entries)
        if has_a_howell and derivation.stage == Stage.FORMULA:
            yield from _howells(task, entries, evening, derivation)
        # A Mitchell has no usual move once some of EW stay, so it is only a second choice.
        if derivation.stage == (Stage.SMALL_MODEL if has_a_howell else Stage.FORMULA):
            looking_up = replace(derivation, stage=Stage.FORMULA)
            found = _from_mitchells(task, entries, evening, looking_up)
    for draft in found:
        plans = [draft.plan] if request.teams else with_even_directions(draft.plan)
        for plan in plans:
            yield replace(draft, plan=_numbered(plan, entries, request), winners=1, to_switch=False)


def _has_a_howell(task: DesignTask, entries: EntryList) -> bool:
    """Say whether this is one session of pairs, in which both sides have some who cannot move."""
    event = task.request.event
    is_plain = event.sessions == 1 and event.meetings == 1 and not event.barometer
    if task.request.teams or task.family or len(entries.sides) > 2 or not is_plain:
        return False
    return len({row.side for row in entries.rows if row.stationary}) == 2


def _howells(
    task: DesignTask, entries: EntryList, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield the stored Howell, if it has stationary seats enough for each side."""
    size, rounds = max(entries.sides.values()), evening.rounds
    must_stay = Counter(row.side for row in entries.rows if row.stationary)
    plan = match_howell(size, rounds) if derivation.loop.may_look_up else None
    if not plan or max(must_stay.values()) > size - rounds:
        return
    # The phantoms of the smaller side stay if they can, so that only moving pairs sit out.
    seated, sides = [], []
    for first, (side, pairs) in zip((0, size), entries.sides.items(), strict=True):
        needed = rounds + must_stay[side]
        places = [*range(rounds, needed), *range(rounds), *range(needed, size)]
        seated += [first + place for place in places[:pairs]]
        sides += [side] * pairs
    plan = with_every_other_table_turned(_with_only(plan, seated, sides))
    plan = with_copies(plan, task.request.copies or 1)
    name = f"Howell for {_match_title(task.request, entries)}"
    draft = Draft(_numbered(plan, entries, task.request), evening, name, family=HOWELL)
    yield replace(draft, adapted=True)


def has_many_sides(task: DesignTask) -> bool:
    """Say whether this is a match that a Howell for three or more sides could serve."""
    request, sizes = task.request, sides_of(task.request).values()
    if not request.pairs or request.event.barometer or len(sizes) < 3:
        return False
    return task.family is HOWELL if task.family else 2 * max(sizes) < sum(sizes)


def _howells_for_many(
    task: DesignTask, entries: EntryList, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    from movesmith.solver.sources.many_sides import howell_for_sides

    if plan := howell_for_sides(task, entries, evening, derivation.effort):
        name = f"Howell for {_match_title(task.request, entries)}"
        plan = _numbered(plan, entries, task.request)
        # The room knows it no better than any other new movement, so it does not rank as a Howell.
        yield Draft(plan, evening, name, "search", family=task.family, adapted=True)


def _match_title(request: Request, entries: EntryList) -> str:
    sizes = " v ".join(map(str, entries.sides.values()))
    return f"a match of {sizes} {request.event.shape.plural}"


def _lines(entries: EntryList) -> list[list[str]]:
    """Return the side of each in two lines: the largest side, and all the rest."""
    sizes = entries.sides
    largest = max(sizes, key=sizes.__getitem__)
    lines: dict[bool, list[str]] = defaultdict(list)
    for side, size in sizes.items():
        lines[side == largest] += [side] * size
    return list(lines.values())


def _from_mitchells(
    task: DesignTask, entries: EntryList, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    request, lines = task.request, _lines(entries)
    larger, smaller = sorted(map(len, lines), reverse=True)
    turnouts = [2 * larger]
    if larger == smaller + 1:  # the usual half table, which may be a rover's
        turnouts.insert(0, turnout(request))
    title = _match_title(request, entries)
    for pairs in (each for each in turnouts if each in PAIRS.turnouts):
        for draft in _mitchells(task, pairs, evening, derivation):
            for line_up in permutations(lines):
                plan = _with_a_side_in_each_line(draft.plan, *line_up)
                if plan and request.teams:
                    teams = replace(draft, family=None)
                    yield adapted(teams, _for_teams(plan, request), f"Head to head for {title}")
                elif plan:
                    plan = _with_seats_for_ew(plan, entries)
                    family = draft.family or MITCHELL
                    name = f"{family.title_for(plan, request.copies or 1)} for {title}"
                    yield adapted(draft, plan, name)
                if larger == smaller and not entries.stationary:
                    break  # the other way round is no different


def _mitchells(
    task: DesignTask, pairs: int, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield the known movements for so many pairs in two lines."""
    changes: dict[str, Any] = {"pairs": pairs, "teams": None, "winners": 2, "entrants": None}
    changes |= {"stationary": None, "spare_stationary": False}
    if task.request.teams:  # each table will be two, and so may take two copies
        if task.family:
            return
        changes |= {"odd_team": None, "team_size": None, "head_to_head": False, "max_shares": None}
        changes["copies"] = max((task.request.copies or 1) // 2, 1)
    lines = simpler_task(replace(task, locate=None), evening, **changes)
    derive = derivation.of_simpler if is_derived(lines.request) else derivation.of_plain
    for draft in derive(lines, evening):
        if draft.winners == 2:
            yield with_copies_dealt(draft, lines.request)


def _with_a_side_in_each_line(plan: Plan, north: list[str], east: list[str]) -> Plan | None:
    """Return the plan with pairs of these sides in its two lines, if they fit.

    The spare places of the smaller side become phantoms. Moving ones are spread round the room, so
    that nobody sits out twice running.
    """
    cells = [cell for tables in plan.rounds for cell in tables]
    ns = [pair for pair in dict.fromkeys(cell.ns for cell in cells) if pair != plan.phantom]
    ew = [pair for pair in dict.fromkeys(cell.ew for cell in cells) if pair != plan.phantom]
    north_size, east_size = len(north), len(east)
    if len(ns) < north_size or len(ew) < east_size:
        return None
    seated = [*ns[:north_size], *(ew[n * len(ew) // east_size] for n in range(east_size))]
    return _with_only(plan, seated, north + east)


def _with_only(plan: Plan, seated: list[int], sides: list[str]) -> Plan:
    """Return the plan for these pairs, who are on these sides. Any others become phantoms."""
    everybody = {pair for cells in plan.rounds for cell in cells for pair in cell[:2]}
    index, phantom = {pair: n for n, pair in enumerate(seated)}, len(seated)

    def renumbered(_: int, __: int, cell: Cell) -> Cell:
        return cell._replace(ns=index.get(cell.ns, phantom), ew=index.get(cell.ew, phantom))

    return Plan(
        plan.changed(renumbered).rounds,
        plan.breaks,
        phantom=None if set(seated) == everybody else phantom,
        sides=sides,
    )


def _for_teams(pairs: Plan, request: Request) -> Plan:
    """Return a match at two home tables for each table of the pairs."""
    teams = len(pairs.sides)
    plan = at_home_tables(pairs, teams)
    if pairs.phantom is not None:
        plan = plan._replace(phantom=teams)
    return with_copies_together(plan, request.copies or 1)._replace(sides=pairs.sides)


def _with_seats_for_ew(plan: Plan, entries: EntryList) -> Plan:
    """Keep those of the moving side who cannot move at one table, where their opponents join them.

    This is done only where both sides have some, since otherwise that side can be the one to stay.
    """
    must_stay = [row.side for row in entries.rows if row.stationary]
    if len(set(must_stay)) < 2:
        return plan
    homes = {cell.ew: table for table, cell in plan.played()[0].items()}
    stayers = list(homes)[: must_stay.count(plan.sides[-1])]
    moves = [
        {table: homes[cell.ew] for table, cell in enumerate(cells) if cell.ew in stayers}
        for cells in plan.rounds
    ]
    return with_tables_exchanged(plan, moves)


def _by_search(
    task: DesignTask, entries: EntryList, evening: RoundLengths, derivation: Derivation
) -> Iterator[Draft]:
    """Yield what the loop finds where each two of one side wish to be apart."""
    rows = {Who(1, "", number): row for number, row in enumerate(entries.rows, 1)}
    couples = combinations(rows, 2)
    wishes = [Wish("apart", (a, b)) for a, b in couples if rows[a].side == rows[b].side]
    if task.family or len(wishes) > MOST_WISHES:
        return
    if task.request.pairs:
        stayers = [who for who, row in rows.items() if row.stationary]
        wishes += [Wish("stay", (who,), table=table) for table, who in enumerate(stayers, 1)]
    apart = simpler_task(task, evening, entrants=None, **wishes_as_limits(wishes))
    found = derivation.loop.search_for(apart, derivation.effort)
    if not found:
        return
    plan, side_of = found.draft.plan, {}
    for seating in (each for each in found.in_full.seatings if each.part != 2):
        cell = plan.rounds[seating.round - 1][seating.table - 1]
        side_of[cell.ns] = entries.rows[seating.ns - 1].side
        side_of[cell.ew] = entries.rows[seating.ew - 1].side
    sides = [side_of.get(pair, "") for pair in range(max(side_of) + 1)]
    sizes = listed(map(str, entries.sides.values()))
    name = f"New movement for sides of {sizes} {task.request.event.shape.plural}"
    yield replace(adapted(found.draft, plan._replace(sides=sides), name), as_wished=False)


def _numbered(plan: Plan, entries: EntryList, request: Request) -> Plan:
    """Number pairs side by side. Where wishes name numbers, each has the side of that row."""
    has_wishes = bool(wishes_of(request))
    if request.teams and not has_wishes:  # each has the number of its home table
        return plan
    order = list(entries.sides)
    rows = [row.side for row in entries.rows]
    if not has_wishes:
        rows.sort(key=order.index)
    elif all(row.number for row in entries.rows):
        rows = [row.side for row in sorted(entries.rows, key=lambda row: row.number or 0)]
    places: Mapping[str, Iterator[int]] = {
        side: iter([pair for pair, its in enumerate(plan.sides) if its == side]) for side in order
    }
    return plan._replace(numbers={next(places[side]): n for n, side in enumerate(rows, 1)})
