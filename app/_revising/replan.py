"""Keep the rounds already played, and plan the rest again."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from movesmith._effort import Effort
from movesmith._revising.common import new_cards, revised, who
from movesmith._rooms import points_for
from movesmith._verify import in_its_room, rules_allowed, verify
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.findings import where
from movesmith.models.limits import Limits, boards_in_time, breaks_of, seating_by_seating, totals_of
from movesmith.models.messages import Mention, say
from movesmith.models.movement import (
    Entrant,
    Movement,
    Position,
    Seating,
    entrant_key,
    entrant_name,
    has_sections,
    pairs_at,
    pairs_of,
    round_lengths,
)
from movesmith.models.request import Searching
from movesmith.models.revision import Revision
from movesmith.models.shape import DIRECTIONS, Pair
from movesmith.models.words import count, listed

MOST_JOINING = 20
PROVED = "Proved best among plans on these sets that seat pairs where one of the two was due."


def replan(
    movement: Movement,
    *,
    played: int,
    leave: Collection[int | str] = (),
    join: int = 0,
    played_boards: Mapping[tuple[int, int], tuple[int, int]] | None = None,
    limits: Limits | None = None,
    allow: Collection[str] = (),
    time_limit: float = 10,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Revision:
    """`leave` holds entrants such as 7 or "NS3"; `played_boards[round, table]` is (first, last)."""
    effort = Effort.starting_now(Searching("any", time_limit, seed, workers), progress)
    limits, allow = limits or Limits(), rules_allowed(allow)
    verify(movement, limits=limits, allow=allow)  # for its complaints about the arguments
    require_whole(Mention("played"), played, movement.history, movement.rounds)
    require_whole(Mention("join"), join, 0, MOST_JOINING)
    if (join or played_boards) and has_sections(movement):
        raise InputError(say("with several sections, only {leave} and {rounds} can be re-planned."))
    old = replace(
        _as_played(in_its_room(movement, limits), played, played_boards or {}), history=played
    )
    gone = {_entrant(old, each) for each in ([leave] if isinstance(leave, int | str) else leave)}
    staying = [each for each in still_here(movement) if each not in gone]
    joining = list(_newcomers(old, staying, join))
    present = [pair for each in staying + joining for pair in pairs_of(old, each)]
    sets = _sets_to_come(old, limits)
    if limits.room is not None and len(present) // 2 > old.tables:
        old = _with_more_tables(old, limits, len(present) // 2 - old.tables)

    from movesmith.solver.cpsat.from_list import Ground
    from movesmith.solver.replan import Replanner

    ground = Ground(old, seating_by_seating(limits), allow)
    plan, proved = Replanner(ground, present, sets, effort.runner(), seed).best()
    if plan is None or not (plan.chosen or played):
        return Revision(status="undecided", reason="No plan was found in which anybody plays.")
    past = [replace(s, void=s.void or s in plan.void) for s in old.seatings if s.round <= played]
    new = revised(old, [*past, *(each.seating for each in plan.chosen)], joining)
    # A plan may finish early, and those who come or go cannot play a whole evening's boards.
    kept = replace(limits, rounds=None, boards=None, room=None)
    if faults := verify(new, limits=kept, allow=allow).faults:
        reason = say("No plan was found that keeps to this limit. {}", faults[0].message)
        return Revision(status="undecided", reason=reason)
    return Revision(
        status="found",
        movement=replace(new, name=f"{old.name or 'Movement'}, re-planned after round {played}"),
        changes=(
            *_comings_and_goings(old, [e for e in old.entrants if e in gone], joining),
            *_voids(new, sorted(plan.void)),
            *_sit_outs(new, present),
        ),
        new_cards=new_cards(old, new),
        optimality=PROVED if proved else "Not proved best.",
    )


def _as_played(
    movement: Movement, played: int, actual: Mapping[tuple[int, int], tuple[int, int]]
) -> Movement:
    seatings = list(movement.seatings)
    for (number, table), (first, last) in actual.items():
        with place(Mention("played_boards", f"{number}:{table}:{first}-{last}")):
            at = [i for i, s in enumerate(seatings) if (s.round, s.table) == (number, table)]
            if not at or number > played:
                raise InputError(
                    f"that is not a table in play in rounds 1-{played}. Check both numbers."
                )
            seatings[at[0]] = replace(seatings[at[0]], first_board=first, last_board=last)
    return replace(movement, seatings=tuple(seatings))


def _entrant(movement: Movement, name: int | str) -> Entrant:
    match = re.fullmatch(r"(?:(\d{1,3}):)?(NS|EW)? ?(\d{1,3})", str(name).strip().upper())
    wanted = match and (int(match[1] or 1), match[2], int(match[3]))
    for each in movement.entrants:
        if wanted == (each.section, each.direction, each.number):
            return each
    example = entrant_key(movement, movement.entrants[-1])
    raise InputError(
        say("{leave} {!r:.40} is nobody in this movement. Write it like {}.", name, example)
    )


def still_here(movement: Movement) -> list[Entrant]:
    """Whoever has no seat after an earlier re-plan left then."""
    to_come = [s for s in movement.seatings if s.round > movement.history] or movement.seatings
    seated = {pair for seating in to_come for pair in pairs_at(movement, seating)}
    return [each for each in movement.entrants if seated.intersection(pairs_of(movement, each))]


def _newcomers(movement: Movement, staying: list[Entrant], number: int) -> Iterator[Entrant]:
    """With two winners, each joins the shorter line."""
    everybody, here = list(movement.entrants), list(staying)
    for _ in range(number):
        line = None
        if movement.winners == 2:
            line = min(DIRECTIONS, key=lambda way: sum(each.direction == way for each in here))
        highest = max((each.number for each in everybody if each.direction == line), default=0)
        new = Entrant(number=highest + 1, direction=line)
        everybody.append(new)
        here.append(new)
        yield new


def _with_more_tables(movement: Movement, limits: Limits, more: int) -> Movement:
    points = enumerate(points_for(limits, movement.tables + more), 1)
    return replace(movement, room=tuple(Position(table=t, x=x, y=y) for t, (x, y) in points))


def _sets_to_come(movement: Movement, limits: Limits) -> dict[int, list[range]]:
    """For each round to come, the sets of its length; a larger box adds new ones."""
    if limits.rounds is not None and limits.rounds < movement.history:
        template = "{rounds} is fewer than the {} played."
        raise InputError(say(template, movement.history, rounds=limits.rounds))
    lengths = [*round_lengths(movement)]
    lengths += [lengths[-1]] * ((limits.rounds or 0) - len(lengths))
    totals = totals_of(limits)
    most = totals[-1] if totals else boards_in_time(limits) or sum(lengths)
    highest = max(each.last_board for each in movement.seatings)
    box = limits.max_boards or highest
    breaks = breaks_of(limits) or movement.breaks
    sets = {}
    for number in range(movement.history + 1, (limits.rounds or movement.rounds) + 1):
        length = lengths[number - 1]
        if sum(lengths[:number]) > most or not length:
            continue
        stanza = sum(after < number for after in breaks)
        elsewhere = [
            s for s in movement.seatings if sum(after < s.round for after in breaks) != stanza
        ]
        stale = {board for each in elsewhere if limits.fresh_boards for board in each.boards}
        known = {each.boards for each in movement.seatings if len(each.boards) == length}
        spare = {
            range(first, first + length) for first in range(highest + 1, box - length + 2, length)
        }
        fitting = (each for each in known | spare if each[-1] <= box and stale.isdisjoint(each))
        sets[number] = sorted(fitting, key=lambda each: each.start)
    return sets


def _comings_and_goings(
    movement: Movement, leaving: list[Entrant], joining: list[Entrant]
) -> Iterator[str]:
    if leaving:
        yield f"Leaving: {listed(entrant_name(movement, each) for each in leaving)}."
    for each in joining:
        yield f"A newcomer is {entrant_name(movement, each)}."


def _voids(movement: Movement, void: list[Seating]) -> Iterator[str]:
    for number, run in groupby(void, lambda each: each.round):
        halves = [f"{who(movement, each)} ({where(movement, each)})" for each in run]
        whole = len(halves) == len(movement.in_round(number)) > 1
        for what in [f"all of round {number}"] if whole else halves:
            yield f"Void, with no other half: {what}."


def _sit_outs(movement: Movement, present: list[Pair]) -> Iterator[str]:
    sit_outs = 0
    for number in range(movement.history + 1, movement.rounds + 1):
        busy = {pair for each in movement.in_round(number) for pair in pairs_at(movement, each)}
        if idle := [pair for pair in present if pair not in busy]:
            sit_outs += len(idle)
            yield f"Sitting out round {number}: {listed(idle)}."
    left = movement.rounds - movement.history
    idleness = count(sit_outs, "sit-out") if sit_outs else "no sit-out"
    yield f"{count(left, 'round')} to play, with {idleness}."
