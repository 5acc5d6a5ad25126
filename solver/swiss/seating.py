"""Give a round's draw its tables, its boards and its copies of them.

Here a group holds the entrants' own numbers, and no longer their places in the order.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from math import ceil

from movesmith.catalogue.pairings import head_to_head_plan
from movesmith.models.errors import InputError
from movesmith.models.event import Swiss
from movesmith.models.maximums import HIGHEST_NUMBER
from movesmith.models.messages import say
from movesmith.models.movement import Seating
from movesmith.models.plan import Plan, movement_from_plan, with_copies_together
from movesmith.models.round_lengths import RoundLengths
from movesmith.solver.swiss.pairing import Group


def seat_teams(groups: Sequence[Group], order: Sequence[int], rules: Swiss) -> list[Seating]:
    """Return a first round on the first boards, with each team's NS at the table of its number."""
    _require_copies(rules, tables=len(order) // 2 * 2)
    place = {team: index for index, team in enumerate(order)}
    # A triangle's pairs go up its tables.
    placed = [tuple(place[team] for team in sorted(group)) for group in groups]
    plan = _with_copies(head_to_head_plan(len(order), [placed]), placed, rules.copies)
    plan = plan._replace(numbers=dict(enumerate(order)))
    seatings = movement_from_plan(plan, RoundLengths((rules.boards_per_round,)), name="").seatings
    return [replace(each, table=each.ns) for each in seatings]


def _with_copies(plan: Plan, groups: list[Group], copies: int | None) -> Plan:
    """Share out so many copies of the boards; or, with no number, give each match its own."""
    if copies:
        return with_copies_together(plan, copies)
    playing = (group for group in groups if len(group) > 1)
    copy_of = {team: copy for copy, group in enumerate(playing) for team in group}
    return plan.changed(lambda r, table, cell: cell._replace(copy=copy_of.get(table, 0)))


def seat_pairs(groups: Sequence[Group], kept: Mapping[int, int], rules: Swiss) -> list[Seating]:
    """Return a first round on the first boards, with the leaders at the lowest tables.

    `kept` has the table of each pair who stay where they are. It is theirs even if they sit out.
    Neighbouring tables share a copy of the boards.
    """
    matches = [group for group in groups if len(group) == 2]
    _require_copies(rules, tables=len(matches))
    free = (table for table in count(1) if table not in kept.values())
    tables = {kept.get(ns) or kept.get(ew) or next(free): (ns, ew) for ns, ew in matches}
    copies = min(rules.copies or _usual_copies(len(tables), rules.boards_per_round), len(tables))
    return [
        Seating(
            round=1,
            table=table,
            ns=ns,
            ew=ew,
            first_board=1,
            last_board=rules.boards_per_round,
            copy=index * copies // len(tables) + 1,
        )
        for index, (table, (ns, ew)) in enumerate(sorted(tables.items()))
    ]


def _usual_copies(tables: int, boards: int) -> int:
    """Return the copies that leave each table a board to play and another waiting.

    In a round too short for that, tables share in twos, as they would in any movement.
    """
    tables_on_a_copy = min(max(boards // 2, 2), boards)
    return ceil(tables / tables_on_a_copy)


def _require_copies(rules: Swiss, tables: int) -> None:
    fewest = ceil(tables / rules.boards_per_round)
    if rules.copies and rules.copies < fewest:
        template = "the tables would not have a board each: give more {copies}, at least {}."
        raise InputError(say(template, fewest))


def as_next_round(
    seatings: Collection[Seating], past: Collection[Seating], rules: Swiss
) -> list[Seating]:
    """Return a first round's seatings as the round after the `past`, on the box's next boards."""
    needed = max(each.last_board for each in seatings)
    box = rules.max_boards or HIGHEST_NUMBER
    if needed > box:
        raise InputError(say("a round takes {} boards: give a larger {max_boards}.", needed))
    session = max((each.session for each in past), default=1)
    used = max((each.last_board for each in past if each.session == session), default=0)
    if used + needed > box:
        session += 1
        used = 0
    number = max((each.round for each in past), default=0) + 1
    return [
        replace(
            seating,
            round=number,
            session=session,
            first_board=seating.first_board + used,
            last_board=seating.last_board + used,
        )
        for seating in seatings
    ]
