"""This module measures what a repair costs: how the mended movement is worse than it was printed.

app/_text/repair_costs.py puts the record into words.
"""

from collections import defaultdict
from typing import NamedTuple

from movesmith.models.check.comparison import boards_without_comparison
from movesmith.models.check.facts import sit_outs, times_partnered
from movesmith.models.check.field import is_split
from movesmith.models.check.sharing import copies_per_pool, pools_by_moment
from movesmith.models.entrants import Entrant
from movesmith.models.instructions.derive import derive_all
from movesmith.models.instructions.effort import hardest_of, running_effort
from movesmith.models.instructions.record import Instructions
from movesmith.models.instructions.snapshots import SeatedTwiceError
from movesmith.models.movement import Movement
from movesmith.models.shape import Unit

Sharers = tuple[tuple[int, int], ...]  # each table that plays one set, after its section


class RepairCosts(NamedTuple):
    """These are the drawbacks that the mended movement has, and the faulty one did not."""

    sit_outs: dict[Unit, list[int]]  # the rounds of each pair or player
    shares: dict[Sharers, list[int]]  # the rounds of each group of tables
    unseated: list[Entrant]  # whose numbers no longer appear
    repeated_partnerships: int
    lone_boards: dict[int, list[int]]  # by session; they are played at only one table
    splits_the_field: bool
    needs_cards: bool  # where the moves could be called aloud before
    has_harder_calls: bool


def repair_costs(faulty: Movement, mended: Movement, copies: int | None) -> RepairCosts:
    """Compare the two movements, as they would be played with so many copies of the boards."""
    needs_cards, has_harder_calls = _effort_added(faulty, mended)
    return RepairCosts(
        sit_outs=_new_sit_outs(faulty, mended),
        shares=_new_shares(faulty, mended, copies),
        unseated=[each for each in faulty.entrants if each not in mended.entrants],
        repeated_partnerships=max(_repeats(mended) - _repeats(faulty), 0),
        lone_boards=_new_lone_boards(faulty, mended),
        splits_the_field=is_split(mended) and not is_split(faulty),
        needs_cards=needs_cards,
        has_harder_calls=has_harder_calls,
    )


def _new_sit_outs(faulty: Movement, mended: Movement) -> dict[Unit, list[int]]:
    before = {(each.pair, number) for each in sit_outs(faulty) for number in each.rounds}
    rounds = defaultdict(list)
    for sit_out in sit_outs(mended):
        for number in sit_out.rounds:
            if (sit_out.pair, number) not in before:
                rounds[sit_out.pair].append(number)
    return dict(rounds)


def _new_shares(faulty: Movement, mended: Movement, copies: int | None) -> dict[Sharers, list[int]]:
    before = _sharers_by_round(faulty, copies)
    rounds = defaultdict(list)
    for number, groups in _sharers_by_round(mended, copies).items():
        for group in groups:
            if not any(set(group) <= set(old) for old in before.get(number, ())):
                rounds[group].append(number)
    return dict(rounds)


def _sharers_by_round(movement: Movement, copies: int | None) -> dict[int, list[Sharers]]:
    spread_over = copies_per_pool(movement, copies)
    groups = defaultdict(list)
    for pools in pools_by_moment(movement):
        for pool in pools:
            if pool.shares(spread_over):
                tables = {(each.section, each.table) for each in pool.seatings}
                groups[pool.round].append(tuple(sorted(tables)))
    return groups


def _repeats(movement: Movement) -> int:
    """Count the partnerships in an individual that have been made before."""
    return sum(times - 1 for times in times_partnered(movement).values())


def _new_lone_boards(faulty: Movement, mended: Movement) -> dict[int, list[int]]:
    before = boards_without_comparison(faulty)
    lone = {}
    for session, boards in boards_without_comparison(mended).items():
        if new := [each for each in boards if each not in before.get(session, ())]:
            lone[session] = new
    return lone


def _effort_added(faulty: Movement, mended: Movement) -> tuple[bool, bool]:
    """Say whether the mended movement newly needs cards, and whether its calls are harder."""
    parts = list(derive_all(mended))
    if not parts:
        return False, False
    try:
        before = hardest_of(map(running_effort, derive_all(faulty)))
    except SeatedTwiceError:  # so it has no calls of its own to compare with
        return False, any(map(_has_stray_moves, parts))
    after = hardest_of(map(running_effort, parts))
    if after.needs_cards:
        return not before.needs_cards, False
    return False, after.things_said > before.things_said and not before.needs_cards


def _has_stray_moves(instructions: Instructions) -> bool:
    """Say whether some people are sent to their seats one by one, though in most rounds none is."""
    with_sends = [each for each in instructions.moments if each.people.sends]
    return 0 < 2 * len(with_sends) < len(instructions.moments)
