"""Search for the rest of an individual. The tables and the boards go on, and players are moved."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from movesmith.models.limits import Limits
from movesmith.models.movement import Seating, numbers_at, with_numbers
from movesmith.models.wishes import Who
from movesmith.solver.cpsat.standalone.seat_individuals import SeatingCosts, TableOption
from movesmith.solver.effort import Effort
from movesmith.solver.revise.replan.course import PHANTOM, Remedy
from movesmith.solver.revise.replan.situation import Situation
from movesmith.solver.revise.reseat_players import reseat_players

# These are in changed seats. With a room waiting, it is worth telling a few tables to keep one
# in play; but a director may prefer to change few cards, and let a leaver's table sit out.
FULL_PLAN = SeatingCosts(unplayed=8)
FULL_PLAN_WITH_EVEN_RESTS = SeatingCosts(unplayed=8, longest_rest=3)
QUIET_PLAN = SeatingCosts(unplayed=2)
TIME_FOR_THE_FULL_PLAN = 0.7
MOST_ON_A_SET = 2  # tables


def search_players(
    remedy: Remedy, situation: Situation, limits: Limits, effort: Effort
) -> Iterator[list[Seating]]:
    """Yield the plan that keeps most tables in play; and after a leaver, a quieter one."""
    due = [each for row in remedy.course.values() for each in row.seatings]
    options = [TableOption(item, seating) for item, seating in enumerate(due)]
    if situation.joining:
        options += _at_idle_tables(due, situation)
    players = [Who.of(each) for each in situation.staying + situation.joining]
    newcomers = [Who.of(each) for each in situation.joining]

    def cheapest(costs: SeatingCosts, time: Effort) -> dict[int, Seating] | None:
        found = reseat_players(options, players, situation.past, limits, costs, time)
        if found is None:
            return None
        seated = {number for each in found.values() for number in numbers_at(each)}
        if all(who.number in seated for who in newcomers):
            return found
        # With few rounds left, a seat for each newcomer costs more than even rests are worth.
        return reseat_players(options, players, situation.past, limits, costs, time, newcomers)

    costs = FULL_PLAN_WITH_EVEN_RESTS if situation.leaving or situation.joining else FULL_PLAN
    full = cheapest(costs, effort.part(TIME_FOR_THE_FULL_PLAN))
    if full is not None:
        yield sorted(full.values())
    if situation.leaving:
        quiet = cheapest(QUIET_PLAN, effort)
        if quiet is not None and (full is None or len(quiet) < len(full)):
            yield sorted(quiet.values())


def _at_idle_tables(due: Sequence[Seating], situation: Situation) -> Iterator[TableOption]:
    """Yield ways to use the tables that an earlier plan left out, on sets with a play to spare."""
    plays = Counter((each.session, each.first_board) for each in situation.actual.seatings)
    sets_to_spare = {
        (each.session, each.first_board): each
        for each in (*situation.past, *due)
        if plays[each.session, each.first_board] < max(plays.values())
    }
    places = product(sorted({each.round for each in due}), range(1, situation.actual.tables + 1))
    for item, (number, table) in enumerate(places, len(due)):
        in_play = [each for each in due if each.round == number]
        if any(each.table == table for each in in_play):
            continue
        length = min(len(each.boards) for each in in_play)
        if situation.limits.in_force.barometer:
            # The table takes the room's set, on the copy that it had before.
            copies = [each.copy for each in situation.printed.seatings if each.table == table]
            models = [replace(in_play[0], copy=max(copies, default=1))]
        else:
            models = [e for e in sets_to_spare.values() if e.session == in_play[0].session]
        for model in models:
            sharers = [
                s for s in in_play if (s.first_board, s.copy) == (model.first_board, model.copy)
            ]
            if len(sharers) < min(length, MOST_ON_A_SET):
                empty = with_numbers(model.on_boards(model.boards[:length]), [PHANTOM] * 4)
                yield TableOption(item, replace(empty, round=number, table=table), len(sharers))
