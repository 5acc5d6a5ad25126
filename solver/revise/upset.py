"""A plan for the rest of one section's evening, checked, and measured by how much it upsets."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import combinations, groupby
from typing import NamedTuple

from movesmith.models.changes import (
    Change,
    NewBoards,
    NewSeating,
    NewShares,
    Phantom,
    PutOut,
    SittingOut,
    StillToPlay,
    TakingOver,
    Unplayable,
    Void,
)
from movesmith.models.check.checker import check
from movesmith.models.check.sharing import pools_by_moment, sharing_of
from movesmith.models.limits import Limits
from movesmith.models.movement import Finding, Movement, Seating, round_lengths, units_at
from movesmith.models.plan_measures import PlanMeasures
from movesmith.models.shape import Unit
from movesmith.solver.revise.course import Settled, seatings_of, settled, with_voids
from movesmith.solver.revise.mishap import Situation
from movesmith.solver.revise.remedies import Remedy
from movesmith.solver.revise.revised import revised


class Rest(NamedTuple):
    """Of the evening."""

    movement: Movement
    changes: tuple[Change, ...]
    merits: PlanMeasures
    faults: tuple[Finding, ...]
    remedy: Remedy  # from which it started


def measured(situation: Situation, remedy: Remedy, found: Settled | None = None) -> Rest | None:
    """The remedy as it stands; or else what a search has `found`, told as changes to that."""
    # A route that the search has changed is not worth announcing.
    remedy = (found and remedy.unseated) or remedy
    plain = settled(booked := seatings_of(remedy.course), situation)
    seatings, lost, void = found or plain
    if not (seatings or situation.past):
        return None
    everything = [*with_voids(situation.past, void), *seatings]
    movement = revised(situation.actual, everything, situation.joining)
    report = check(movement, of_any_length(situation.limits), situation.allow)
    here = set(situation.present)
    # Nobody needs telling of a seating that was never printed, or of a leaver's.
    booked = [s for s in booked if s.round <= situation.printed.rounds]
    struck = [s for s in booked if not here.issuperset(units_at(movement, s))]
    edits = [e for e in _edits(booked, seatings) if found and (e.new or e.old not in struck)]
    lost = [each for each in lost if each.round <= movement.rounds]
    idle = list(_sit_outs(seatings, remedy.course, situation))
    changes: list[Change] = [*situation.news, *remedy.said, *edits]
    changes += _new_shares(situation, movement) if edits else ()
    replaced = {each.leaver for each in remedy.said if isinstance(each, TakingOver)}
    if (gone := tuple(each for each in situation.leaving if each not in replaced)) and not edits:
        changes.append(Phantom(gone))
    changes += [Unplayable(tuple(lost))] if lost else []
    changes += [*_voids(movement, void), *_new_boards(situation.printed, seatings)]
    changes += _put_out(situation, seatings)
    changes += [SittingOut(tuple(idle))] if idle else []
    changes.append(StillToPlay(movement.rounds - situation.played, sum(len(p) for _, p in idle)))
    lengths, shape = round_lengths(movement), situation.shape
    entrants = len(situation.staying + situation.joining)
    on_a_copy, fixed_sharers = sharing_of(movement, situation.played)
    merits = PlanMeasures(
        boards=sum(lengths),
        shortest_round=min(lengths),
        opponents=movement.rounds - entrants % shape.per_table,
        is_round_robin=shape.winners == 1 and movement.rounds == shape.most_rounds(entrants),
        tables=movement.tables,
        shares=max(report.facts.shares[situation.played :], default=0),
        most_on_a_set=on_a_copy,
        has_fixed_sharers=fixed_sharers,
        unplayed=most_seatings(situation) * len(remedy.course) - len(seatings),
        void=len(void),
        announcements=len(remedy.said),
        tables_told=len({seating.table for edit in edits for seating in edit if seating}),
    )
    return Rest(movement, tuple(changes), merits, report.faults, remedy)


def of_any_length(limits: Limits) -> Limits:
    """A plan is laid out to the length asked for, which the rounds played may well break."""
    return replace(limits, rounds=None, boards=None, boards_per_round=None)


def most_seatings(situation: Situation) -> int:
    """In a round, by counting those who are here."""
    lines = Counter(pair.line for pair in situation.present)
    return lines[""] // 2 + min(lines["NS"], lines["EW"])


def could_play_more(plan: Rest, situation: Situation) -> bool:
    """Whether a table is idle while some have yet to meet, or a match is needlessly void."""
    movement, shape = plan.movement, situation.shape
    met = Counter(frozenset(units_at(movement, each)) for each in movement.seatings)
    couples = (each for each in combinations(situation.present, 2) if shape.may_meet(*each))
    spare = "rematch" not in shape.rules or any(met[frozenset(e)] < shape.meetings for e in couples)
    spoilt = any(
        {*units_at(movement, s)} <= {*situation.present} for s in movement.seatings if s.void
    )
    return (spare and plan.merits.unplayed > 0) or (spoilt and plan.merits.void > 0)


def _edits(booked: Iterable[Seating], seatings: Iterable[Seating]) -> Iterator[NewSeating]:
    """Table by table."""
    before, after = ({(s.round, s.table): s for s in each} for each in (booked, seatings))
    for spot in sorted(before.keys() | after.keys(), key=lambda spot: spot[::-1]):
        if before.get(spot) != after.get(spot):
            yield NewSeating(before.get(spot), after.get(spot))


def _voids(movement: Movement, void: Collection[Seating]) -> Iterator[Void]:
    for number, run in groupby(sorted(void), lambda each: each.round):
        whole = len(halves := list(run)) == len(movement.in_round(number)) > 1
        yield from [Void(number, None)] if whole else (Void(number, each) for each in halves)


def _new_shares(situation: Situation, movement: Movement) -> Iterator[NewShares]:
    before, after = (
        {(pool.round, pool.tables) for pools in pools_by_moment(each) for pool in pools}
        for each in (situation.actual, movement)
    )
    groups: dict[int, list[tuple[int, ...]]] = {}
    for number, tables in sorted(after - before):
        if len(tables) > 1:
            groups.setdefault(number, []).append(tables)
    if groups:
        yield NewShares(groups)


def _new_boards(printed: Movement, seatings: Iterable[Seating]) -> Iterator[NewBoards]:
    dealt = {board for each in printed.seatings for board in each.boards}
    if boards := sorted({board for each in seatings for board in each.boards} - dealt):
        yield NewBoards(boards)


def _put_out(situation: Situation, seatings: Iterable[Seating]) -> Iterator[PutOut]:
    number, tables = situation.played + 1, situation.printed.tables
    due = {(each.table, each.first_board) for each in situation.printed.in_round(number)}
    last = (set(each.in_round(situation.played)) for each in (situation.printed, situation.actual))
    astray = {each.first_board for each in set.symmetric_difference(*last)}
    moved = (s for s in seatings if (s.table, s.first_board) not in due or s.first_board in astray)
    if due and (
        elsewhere := tuple(each for each in moved if each.round == number and each.table <= tables)
    ):
        yield PutOut(elsewhere)


def _sit_outs(
    seatings: Collection[Seating], rounds: Iterable[int], situation: Situation
) -> Iterator[tuple[int, tuple[Unit, ...]]]:
    last = max((each.round for each in seatings), default=0)
    busy = {(each.round, pair) for each in seatings for pair in units_at(situation.actual, each)}
    for number in (each for each in rounds if each <= last):
        if idle := tuple(pair for pair in situation.present if (number, pair) not in busy):
            yield number, idle
