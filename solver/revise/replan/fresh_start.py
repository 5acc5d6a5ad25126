"""The plan for a turnout that changes before anything is played: the usual movement for it.

It is designed within the limits in force. Entrants keep their names, and nearly all their numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Any

from movesmith.models.changes import (
    Change,
    FirstSeats,
    FreshStart,
    Joining,
    Leaving,
    LimitGivenUp,
    Renumbered,
    RevisionAnswer,
)
from movesmith.models.check.checker import check
from movesmith.models.check.facts import facts_of
from movesmith.models.check.sharing import copies_named
from movesmith.models.entrants import Entrant
from movesmith.models.entry_list import EntryList, Listed
from movesmith.models.errors import InputError
from movesmith.models.limits import (
    NO_LIMITS,
    Limits,
    distances_of,
    limit_values,
    wishes_as_limits,
    wishes_of,
)
from movesmith.models.movement import Movement, units_at, units_of, with_changes
from movesmith.models.request import Demand, Progress, Request, SearchOptions
from movesmith.models.room import Locate, Point, layout_of_points
from movesmith.models.shape import PAIRS, Direction
from movesmith.models.wishes import Who, Wish, named_in
from movesmith.solver.design.answers import answers
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.revise.replan.limits import PlanLimits
from movesmith.solver.revise.replan.mishap import Turnout

SHORTEST_SEARCH = 0.1  # seconds, which is time enough for the catalogue
TIME_FOR_EACH_TRY = 0.4  # of what is left


def fresh_start(
    old: Movement, turnout: Turnout, limits: PlanLimits, effort: Effort, locate: Locate | None
) -> RevisionAnswer | None:
    """Return the usual movement for the new turnout, or None if none is found."""
    for waived in _limits_to_waive(limits, turnout.leaving):
        time = effort.part(TIME_FOR_EACH_TRY)
        seconds = max(time.deadline - monotonic(), SHORTEST_SEARCH)
        searching = SearchOptions("any", seconds, effort.seed, effort.workers)
        design = partial(_designed, searching=searching, progress=effort.progress, locate=locate)
        if answer := _afresh(old, turnout, limits, waived, design):
            return answer
    return None


def fresh_start_from_the_catalogue(
    old: Movement, turnout: Turnout, limits: PlanLimits
) -> RevisionAnswer | None:
    """Return a usual movement that keeps every limit and takes no search, so is always the same."""
    searching = SearchOptions("catalogue", workers=1)
    design = partial(_designed, searching=searching, progress=None, locate=None)
    return _afresh(old, turnout, limits, [], design)


def _afresh(
    old: Movement,
    turnout: Turnout,
    limits: PlanLimits,
    waived: list[Demand],
    design: Callable[[Movement, int, EntryList | None, Limits], Movement | None],
) -> RevisionAnswer | None:
    turnout = _with_newcomers_on_sides(turnout)
    here = [*turnout.staying, *turnout.joining]
    numbers = _closed_up(here)
    kept = _for_new_numbers(limits.without(waived), numbers)
    sides = _entry_list_of_sides(numbers)
    movement = design(old, len(here), sides or _entry_list_of_stayers(numbers, kept), kept)
    if not movement:
        return None
    settled = named_in(wishes_of(kept))
    if sides:  # whose rows have been given their numbers already
        given = {each.name: Who.of(each) for each in movement.entrants}
        numbers = {each: given[row.name] for each, row in zip(numbers, sides.rows, strict=True)}
        settled = set(numbers.values())
    places = _places_in(movement, numbers, settled)
    changes: list[Change] = [Leaving(tuple(turnout.leaving))] if turnout.leaving else []
    if turnout.joining:
        changes.append(Joining(tuple(places[each] for each in turnout.joining)))
    changes.append(FreshStart(movement.name, facts_of(movement).sit_outs))
    if moved := [(each, places[each]) for each in turnout.staying if places[each] != each]:
        changes.append(Renumbered(tuple(moved)))
    others_stay = not moved and all(
        _first_seats(old, each) <= _first_seats(movement, each) for each in turnout.staying
    )
    changes.append(FirstSeats(tuple(places[each] for each in turnout.joining), others_stay))
    changes += [LimitGivenUp(each, limits.in_force) for each in waived]
    clock = movement.clock
    if clock.start is None:
        clock = replace(clock, start=old.clock.start)
    movement = with_changes(movement, entrants=tuple(places.values()), clock=clock)
    # The entrants have been put in since it was checked. A waived wish may make one of them move.
    if faults := check(
        movement, NO_LIMITS, {*limits.allow, "cannot-move", "side-directions"}
    ).faults:
        raise RuntimeError(f"the entrants were wrongly renumbered: {faults}")
    return RevisionAnswer(status="found", movement=movement, changes=tuple(changes))


def _first_seats(movement: Movement, entrant: Entrant) -> set[tuple[int, int]]:
    """Return the table and the seat that each of an entrant's units has in round 1."""
    own = units_of(movement, entrant)
    return {
        (seating.table, seat)
        for seating in movement.in_round(1)
        for seat, unit in enumerate(units_at(movement, seating))
        if unit in own
    }


def _with_newcomers_on_sides(turnout: Turnout) -> Turnout:
    """In a match between sides, put each newcomer on the side that is shortest."""
    sizes = Counter(each.side for each in turnout.staying if each.side)
    if not sizes:
        return turnout
    joining = []
    for newcomer in turnout.joining:
        side = newcomer.side or min(sizes, key=sizes.__getitem__)
        sizes[side] += 1
        joining.append(replace(newcomer, side=side))
    return turnout._replace(joining=joining)


def _entry_list_of_sides(numbers: Mapping[Entrant, Who]) -> EntryList | None:
    """Return the list for a match between sides, in which each row's name is only a label."""
    rows = [
        Listed(
            name=str(who),
            side=each.side,
            stationary=each.stationary,
            section=who.section,
            number=who.number,
        )
        for each, who in numbers.items()
    ]
    is_a_match = all(row.side for row in rows) and len({row.side for row in rows}) > 1
    return EntryList(tuple(rows)) if is_a_match else None


def _entry_list_of_stayers(numbers: Mapping[Entrant, Who], limits: Limits) -> EntryList | None:
    """Return those who cannot move, so that the design spares them a sit-out if it can."""
    wished = named_in(wishes_of(limits, "stay"))
    rows = tuple(
        Listed(
            name=str(who),
            stationary=True,
            section=who.section,
            direction=each.direction,
            number=who.number,
        )
        for each, who in numbers.items()
        if each.stationary and who in wished
    )
    return EntryList(rows) if rows else None


def _limits_to_waive(limits: PlanLimits, leaving: Sequence[Entrant]) -> Iterator[list[Demand]]:
    """Yield none of the saved limits, then each one, and then all of them."""
    gone = {Who.of(each) for each in leaving}
    saved = [
        each
        for each in limits.may_give_way
        if not (isinstance(each, Wish) and gone.intersection(each.who))
    ]
    yield []
    yield from ([each] for each in saved)
    if len(saved) > 1:
        yield saved


def _closed_up(here: Sequence[Entrant]) -> dict[Entrant, Who]:
    """Give each a number from 1 up, in their line. The highest fill the gaps that leavers left."""
    lines: dict[tuple[int, Direction | None], list[Entrant]] = defaultdict(list)
    for each in here:
        lines[each.section, each.direction].append(each)
    numbers = {}
    for line in lines.values():
        gaps = sorted(set(range(1, len(line) + 1)) - {each.number for each in line})
        for each in line:
            number = each.number if each.number <= len(line) else gaps.pop(0)
            numbers[each] = Who.of(each)._replace(number=number)
    return numbers


def _for_new_numbers(limits: Limits, numbers: Mapping[Entrant, Who]) -> Limits:
    """Return the limits with each wish under the new numbers, and none about a leaver."""
    new_numbers = {Who.of(entrant): who.number for entrant, who in numbers.items()}
    wishes = []
    for wish in wishes_of(limits):
        named = []
        for who in wish.who:
            # A wish may name one of a team's pairs.
            if number := new_numbers.get(who) or new_numbers.get(who._replace(line="")):
                named.append(who._replace(number=number))
        if len(named) == len(wish.who):
            wishes.append(wish._replace(who=tuple(named)))
    return replace(limits, **wishes_as_limits(wishes))


def _designed(
    old: Movement,
    entrants: int,
    entries: EntryList | None,
    limits: Limits,
    *,
    searching: SearchOptions,
    progress: Progress | None,
    locate: Locate | None,
) -> Movement | None:
    """Return the first choice for an event like the old one, or None if none is found."""
    options = _format_of(old, entrants) | limit_values(limits)
    points = [(each.x, each.y) for each in old.room]
    has_places = len(points) >= old.shape.tables_for(entrants)
    if not locate and (has_places or distances_of(limits)) and points:
        options["room"] = layout_of_points(points)
        locate = _within(points)
    if limits.fresh_boards:
        options.setdefault("break_after", old.breaks)
    with suppress(InputError):  # the turnout, or the room, may be too small
        task = DesignTask(Request(**options, entrants=entries), locate)
        answer = next(answers(task, searching, progress))
        if searching.source == "catalogue" and answer.merits and task.falls_short(answer.merits):
            return None  # a search might do much better
        new = answer.movement
        if new and new.room and set(new.room) <= set(old.room):  # the numbers stay where they are
            return replace(new, usual_room=old.usual_room)
        return new
    return None


def _within(points: list[Point]) -> Locate:
    """Return a room that has only these places."""

    def locate(tables: int) -> list[Point]:
        if tables > len(points):
            raise InputError(f"the room has no place for table {tables}.")
        return points

    return locate


def _format_of(old: Movement, entrants: int) -> dict[str, Any]:
    """Return the options of a request for the same kind of event, with so many entrants."""
    event, shape = old.event, old.shape
    options: dict[str, Any] = {shape.plural: entrants}
    if shape.entrant == PAIRS.entrant:
        options |= {"winners": event.winners, "crossover": event.crossover}
    if shape.has_matches:
        options |= {"pivot": event.pivot, "pre_dealt": event.pre_dealt, "odd_team": event.odd_team}
        if event.team_size != 4:
            options["team_size"] = event.team_size
        if entrants % 2 and (event.head_to_head or event.barometer):
            options["odd_team"] = event.odd_team or "bye"
    counts = {
        "sessions": event.sessions,
        "sections": facts_of(old).sections,
        "copies": 1 if event.barometer else copies_named(old),
        "meetings": 1 if event.pivot else event.meetings,
    }
    return options | {name: number for name, number in counts.items() if number > 1}


def _places_in(
    movement: Movement, numbers: Mapping[Entrant, Who], wished_for: Collection[Who]
) -> dict[Entrant, Entrant]:
    """Return each entrant under their old number, or else under one that is free in the movement.

    Those whom a wish names must have the numbers under which it was met.
    """
    vacant = {Who.of(each): each for each in movement.entrants}
    named = {(who.section, who.number) for who in wished_for if who not in vacant}  # teams' pairs
    places = {
        entrant: vacant.pop(who)
        for entrant, who in numbers.items()
        if who in wished_for or (who.section, who.number) in named
    }
    for entrant in numbers:
        if entrant not in places and Who.of(entrant) in vacant:
            places[entrant] = vacant.pop(Who.of(entrant))
    unplaced = [each for each in numbers if each not in places]
    places |= dict(zip(unplaced, vacant.values(), strict=True))
    return {
        entrant: replace(entrant, section=at.section, direction=at.direction, number=at.number)
        for entrant, at in places.items()
    }
