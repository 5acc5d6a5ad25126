"""Keep the rounds already played, and plan the rest again."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, groupby
from typing import NamedTuple

from movesmith.models.check.checker import check
from movesmith.models.errors import InputError, place, require_whole
from movesmith.models.limits import (
    Limits,
    boards_in_time,
    box_of,
    breaks_of,
    seating_by_seating,
    totals_of,
)
from movesmith.models.messages import Mention, say
from movesmith.models.movement import (
    Entrant,
    Movement,
    Position,
    Seating,
    entrant_key,
    has_sections,
    pairs_at,
    pairs_of,
    round_lengths,
    still_here,
)
from movesmith.models.results import Claim, Joining, Leaving, Mending, SittingOut, StillToPlay, Void
from movesmith.models.room import Locate
from movesmith.models.shape import DIRECTIONS, Pair, shape_of
from movesmith.solver.effort import Effort
from movesmith.solver.revise.revised import new_cards, revised

MOST_JOINING = 20


class Mishap(NamedTuple):
    played: int
    leave: Collection[int | str]
    join: int
    played_boards: Mapping[tuple[int, int], tuple[int, int]]


def replanned(
    old: Movement,
    mishap: Mishap,
    limits: Limits,
    allow: Collection[str],
    effort: Effort,
    locate: Locate | None,
) -> Mending:
    played, leave, join, played_boards = mishap
    require_whole(Mention("played"), played, old.history, old.rounds)
    require_whole(Mention("join"), join, 0, MOST_JOINING)
    if (join or played_boards) and has_sections(old):
        raise InputError(say("with several sections, only {leave} and {rounds} can be re-planned."))
    gone = {_entrant(old, each) for each in leave}
    staying = [each for each in still_here(old) if each not in gone]
    old = replace(_as_played(old, played, played_boards), history=played)
    joining = list(_newcomers(old, staying, join))
    present = [pair for each in staying + joining for pair in pairs_of(old, each)]
    if not (leave or join) and _needs_nothing(old, present, limits, allow):
        changes = tuple(_sit_outs(old, present))
        return Mending(status="found", movement=old, changes=changes, claim=Claim("unchanged"))
    if locate and joining and (tables := len(present) // 2) > old.tables:
        points = enumerate(locate(tables), 1)
        old = replace(old, room=tuple(Position(table=t, x=x, y=y) for t, (x, y) in points))

    from movesmith.solver.cpsat.from_list import Ground
    from movesmith.solver.revise.neighbourhoods import Replanner

    ground, sets = Ground(old, seating_by_seating(limits), allow), _sets_to_come(old, limits)
    plan, proved = Replanner(ground, present, sets, effort.runner(), effort.seed).best()
    if plan is None or not (plan.chosen or played):
        return Mending(status="undecided", reason="No plan was found in which anybody plays.")
    past = [replace(s, void=s.void or s in plan.void) for s in old.seatings if s.round <= played]
    new = revised(old, [*past, *(each.seating for each in plan.chosen)], joining)
    # A plan may finish early, and those who come or go cannot play a whole evening's boards.
    if faults := check(new, replace(limits, rounds=None, boards=None), allow).faults:
        reason = say("No plan was found that keeps to this limit. {}", faults[0].message)
        return Mending(status="undecided", reason=reason)
    leaving = [Leaving(tuple(each for each in old.entrants if each in gone))] * bool(gone)
    return Mending(
        status="found",
        movement=replace(new, name=f"{old.name or 'Movement'}, re-planned after round {played}"),
        changes=(
            *leaving,
            *map(Joining, joining),
            *_voids(new, plan.void),
            *_sit_outs(new, present),
        ),
        new_cards=new_cards(old, new),
        claim=Claim("plan", proved),
    )


def _needs_nothing(
    movement: Movement, present: list[Pair], limits: Limits, allow: Collection[str]
) -> bool:
    """It keeps to every limit, and no two who sit out together could be given a table."""
    idle = (each.pairs for each in _sit_outs(movement, present) if isinstance(each, SittingOut))
    couples = (couple for pairs in idle for couple in combinations(pairs, 2))
    report, shape = check(movement, limits, allow), shape_of(movement)
    # A half that history left unmatched is only a warning, but there is something to do about it.
    unmatched = any(each.rule == "unmatched-half" for each in report.warnings)
    return report.valid and not unmatched and not any(shape.may_meet(*each) for each in couples)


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


def _sets_to_come(movement: Movement, limits: Limits) -> dict[int, list[range]]:
    """For each round to come, the sets of its length; a larger box adds new ones."""
    if limits.rounds is not None and limits.rounds < movement.history:
        template = "{rounds} is fewer than the {} played."
        raise InputError(say(template, movement.history, rounds=limits.rounds))
    lengths = [*round_lengths(movement)]
    lengths += [lengths[-1]] * ((limits.rounds or 0) - len(lengths))
    totals = totals_of(limits)
    breaks = breaks_of(limits) or movement.breaks
    in_time = boards_in_time(limits, len(breaks))
    most = totals[-1] if totals else sum(lengths) if in_time is None else in_time
    highest = max(each.last_board for each in movement.seatings)
    box = box_of(limits, usual=highest)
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


def _voids(movement: Movement, void: Collection[Seating]) -> Iterator[Void]:
    for number, run in groupby(sorted(void), lambda each: each.round):
        whole = len(halves := list(run)) == len(movement.in_round(number)) > 1
        yield from [Void(number, None)] if whole else (Void(number, each) for each in halves)


def _sit_outs(movement: Movement, present: list[Pair]) -> Iterator[SittingOut | StillToPlay]:
    sit_outs = 0
    for number in range(movement.history + 1, movement.rounds + 1):
        busy = {pair for each in movement.in_round(number) for pair in pairs_at(movement, each)}
        if idle := tuple(pair for pair in present if pair not in busy):
            sit_outs += len(idle)
            yield SittingOut(number, idle)
    yield StillToPlay(movement.rounds - movement.history, sit_outs)
