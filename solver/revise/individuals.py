"""Repair an individual, or plan the rest of one, by changing who sits where."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import permutations, product, starmap

from movesmith.models.changes import (
    Change,
    Mending,
    NewRounds,
    NewSeating,
    PartnersAgain,
    StillToPlay,
)
from movesmith.models.check.checker import check
from movesmith.models.check.facts import times_partnered
from movesmith.models.entrants import Entrant
from movesmith.models.errors import InputError
from movesmith.models.limits import Limits, lengths_of
from movesmith.models.maximums import HIGHEST_NUMBER, LONGEST_ROUND
from movesmith.models.messages import say
from movesmith.models.movement import (
    Movement,
    Seating,
    has_sections,
    itineraries,
    numbers_at,
    reseated,
)
from movesmith.models.results import Claim
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.standalone.seat_individuals import (
    FourPlayers,
    FoursomesModel,
    SeatingCosts,
    TableOption,
)
from movesmith.solver.effort import Effort
from movesmith.solver.revise.mishap import Mishap, Situation, situations
from movesmith.solver.revise.revised import name_after, revised
from movesmith.solver.revise.upset import of_any_length

# In changed seats. With a room waiting, it is worth telling a few tables to keep one in play.
FOR_A_REPAIR, FOR_A_PLAN = SeatingCosts(unplayed=8), SeatingCosts(unplayed=8, longest_rest=3)
FOR_A_QUIET_PLAN = SeatingCosts(unplayed=2)
NOBODY = (HIGHEST_NUMBER,) * 4
MOST_SECONDS = 10.0


def repaired_for_players(
    old: Movement, limits: Limits, allow: Collection[str], effort: Effort
) -> Mending:
    settled = tuple(each for each in old.remarks if each.rule == "contradiction")
    if not (faults := check(old := replace(old, remarks=()), limits, allow).faults):
        return Mending(status="found", movement=old, changes=settled, claim=Claim("reading"))
    suspects = {at for f in faults for at in ((f.round, f.table), (f.other_round, f.other_table))}
    printed = [each for each in old.seatings if each.round > old.history]
    sets = sorted({(each.first_board, each.last_board) for each in old.seatings})
    openings = [
        TableOption(
            item, replace(s, first_board=first, last_board=last), int(first != s.first_board)
        )
        for item, s in enumerate(printed)
        for first, last in sets
        if last - first + 1 == len(s.boards)
        and (first == s.first_board or (s.round, s.table) in suspects)
    ]
    # A number that is seen only once is a slip, and no player.
    seen = {Who(*unit[:3]): len(route) for unit, route in itineraries(old).items()}
    players = [who for who, times in seen.items() if times > 1 or old.rounds < 4]
    movement, edits = _cheapest(old, printed, openings, players, limits, FOR_A_REPAIR, effort)
    if faults := check(movement, limits, allow).faults:
        return Mending(
            status="undecided", reason=say("No small repair was found. {}", faults[0].message)
        )
    size = sum(map(_differences, edits))
    return Mending(
        status="found",
        movement=movement,
        changes=(*settled, *edits),
        claim=Claim("repair", size == 1),
    )


def replanned_for_players(
    old: Movement, mishap: Mishap, limits: Limits, allow: Collection[str], effort: Effort
) -> Mending:
    """The tables and the boards go on as printed. The other plan has less play, and less upset."""
    if has_sections(old):
        raise InputError("an individual is re-planned a section at a time. Give one section.")
    (now,) = situations(old, mishap, limits, allow).values()
    longest = max(len(each.boards) for each in old.seatings)
    if (limits.rounds or 0) > old.rounds or max(lengths_of(limits), default=0) > longest:
        return Mending(
            status="undecided", reason="An individual can be made shorter, but not longer."
        )
    costs = FOR_A_PLAN if now.leaving or now.joining else FOR_A_PLAN._replace(longest_rest=0)
    first = _plan(old, now, costs, effort.part(0.7))
    other = _plan(old, now, FOR_A_QUIET_PLAN, effort) if now.leaving else first
    is_less = (
        other.movement
        and first.movement
        and len(other.movement.seatings) < len(first.movement.seatings)
    )
    return replace(first, alternatives=(other,) * bool(is_less))


def _plan(old: Movement, now: Situation, costs: SeatingCosts, effort: Effort) -> Mending:
    played, length = now.played, min(lengths_of(now.limits), default=LONGEST_ROUND)
    printed = [s for s in now.actual.seatings if played < s.round <= (now.limits.rounds or s.round)]
    shortened = (replace(s, last_board=s.boards[:length][-1]) for s in printed)
    openings = list(starmap(TableOption, enumerate(shortened)))
    openings += _at_idle_tables([each.seating for each in openings], now) if now.joining else []
    players, limits = [*map(Who.of, now.staying + now.joining)], of_any_length(now.limits)
    movement, edits = _cheapest(
        now.actual, printed, openings, players, limits, costs, effort, now.joining
    )
    if faults := check(movement, limits, now.allow).faults:
        return Mending(
            status="undecided",
            reason=say("No plan was found that mends this. {}", faults[0].message),
        )
    if not set(movement.entrants).issuperset(now.joining):
        return Mending(status="undecided", reason="No seat was found for a newcomer.")
    left, seatings = movement.rounds - played, sum(s.round > played for s in movement.seatings)
    shorter: list[Change] = [NewRounds(old.rounds, movement.rounds)] * (
        movement.rounds < old.rounds
    )
    edits.sort(key=lambda each: next(filter(None, each)).table)
    repeats = _repeats(movement) - _repeats(old)
    again: list[Change] = [PartnersAgain(repeats)] * (repeats > 0)
    resting = left * len(players) - 4 * seatings
    changes = (*now.news, *shorter, *edits, *again, StillToPlay(left, resting))
    is_full = seatings == left * (len(players) // 4)
    if movement.seatings == old.seatings:
        return Mending(
            status="found", movement=now.printed, changes=changes, claim=Claim("unchanged", is_full)
        )
    movement = replace(movement, name=name_after(old, played))
    return Mending(
        status="found",
        movement=movement,
        changes=changes,
        claim=Claim("plan", is_full and left > 0),
    )


def _repeats(movement: Movement) -> int:
    return sum(times - 1 for times in times_partnered(movement).values())


def _at_idle_tables(to_come: Sequence[Seating], now: Situation) -> Iterator[TableOption]:
    """An earlier plan may have left tables out. Any set that has a play to spare will do there."""
    tables, plays = now.actual.tables, Counter(s.first_board for s in now.actual.seatings)
    most = max(plays.values())
    sets = {s.first_board: s for s in (*now.past, *to_come) if plays[s.first_board] < most}
    for item, (number, table) in enumerate(
        product({s.round for s in to_come}, range(1, tables + 1)), len(to_come)
    ):
        in_play = {s.table: s for s in to_come if s.round == number}
        length = min(len(s.boards) for s in in_play.values())
        for first, s in sets.items() if table not in in_play else ():
            shared = sum(each.first_board == first for each in in_play.values())
            empty = reseated(
                replace(s, round=number, table=table, last_board=s.boards[:length][-1]), NOBODY
            )
            yield from [TableOption(item, empty, shared)] * (shared < min(length, 2))


def _cheapest(
    old: Movement,
    printed: Sequence[Seating],
    openings: Sequence[TableOption],
    players: Sequence[Who],
    limits: Limits,
    costs: SeatingCosts,
    effort: Effort,
    joining: Collection[Entrant] = (),
) -> tuple[Movement, list[NewSeating]]:
    """If the solver finds nothing in time, whatever can be played as it is printed."""
    past = [each for each in old.seatings if each.round <= old.history]
    model = FoursomesModel(openings, players, past, limits)
    chosen = model.cheapest(costs, effort.within(MOST_SECONDS).runner(), effort.seed)
    if chosen is None:
        here = {(who.section, who.number) for who in players}
        own = ((each, [*numbers_at(each.seating)]) for each in openings if not each.cost)
        chosen = [(e, four) for e, four in own if all((e.seating.section, n) in here for n in four)]
    now = dict(_seated(chosen, past))
    if not (past or now):
        raise InputError("too few are left to make up a table.")
    edits = [NewSeating(s, now.get(item)) for item, s in enumerate(printed) if now.get(item) != s]
    edits += [NewSeating(None, s) for item, s in now.items() if item >= len(printed)]
    return revised(old, [*past, *now.values()], joining), edits


def _seated(
    chosen: list[tuple[TableOption, FourPlayers]], past: list[Seating]
) -> Iterator[tuple[int, Seating]]:
    """Each keeps their seat, unless the table is changed and that would repeat a partnership."""

    def sides(numbers: Sequence[int]) -> set[frozenset[int]]:
        return {frozenset(numbers[:2]), frozenset(numbers[2:])}

    unchanged = (e.seating for e, four in chosen if set(four) == set(numbers_at(e.seating)))
    partners = {side for each in (*past, *unchanged) for side in sides(numbers_at(each))}
    for (item, seating, _), four in chosen:
        if set(four) != set(numbers_at(seating)):
            ways = [reseated(seating, each) for each in permutations(four)]
            seating = min(
                (len(sides(numbers_at(e)) & partners), _differences(NewSeating(seating, e)), e)
                for e in ways
            )[-1]
            partners |= sides(numbers_at(seating))
        yield item, seating


def _differences(edit: NewSeating) -> int:
    old, new = edit
    if not (old and new):
        return 1
    return sum(map(int.__ne__, numbers_at(old), numbers_at(new))) + (old.boards != new.boards)
