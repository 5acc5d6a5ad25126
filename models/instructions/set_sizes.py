"""Turn the labels of sets into their boards, and say when a set gains or loses some."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from movesmith.models.instructions.boards import Circulation, are_made_up_afresh, label_of
from movesmith.models.instructions.play import next_places
from movesmith.models.instructions.record import (
    DIRECTOR,
    BoardMove,
    Boards,
    Delivery,
    Resize,
    Stand,
)

Sizes = dict[Boards, Boards]  # each set's boards, by its label


class SizedCirculation(NamedTuple):
    """This is a circulation with every set's real boards, and the changes to them by moment."""

    start: dict[int, Boards]
    stands: tuple[Stand, ...]
    aside: tuple[Boards, ...]
    moves: list[BoardMove]
    resizes: list[tuple[Resize, ...]]


def with_sizes(circulation: Circulation, known: Iterable[Boards]) -> SizedCirculation:
    """Give each set its boards. `known` has the boards of any set that is not played again."""
    sizes = _sizes_by_moment(circulation, known)
    start = {table: sizes[0][label] for table, label in circulation.start.items()}
    stands = tuple(
        stand._replace(pile=tuple(sizes[0][label] for label in stand.pile))
        for stand in circulation.stands
    )
    lying = dict(circulation.start)
    on_stands = [label for stand in circulation.stands for label in stand.pile]
    moves, resizes = [], []
    for move, before, now in zip(circulation.moves, [sizes[0], *sizes], sizes, strict=False):
        if stands:  # no set then leaves the route
            still_out = {*lying.values(), *on_stands}
        else:
            lying = _kept_on_tables(lying, move)
            still_out = set(lying.values())
            lying |= {table: label for label, table in move.deliveries}
        changed = sorted(label for label in still_out if before[label] != now[label])
        resizes.append(tuple(Resize(before[label], now[label]) for label in changed))
        deliveries = tuple(Delivery(now[label], table) for label, table in move.deliveries)
        moves.append(move._replace(deliveries=deliveries))
    put_out = [*start.values(), *(boards for stand in stands for boards in stand.pile)]
    wanted = [each.boards for move in moves for each in move.deliveries]
    wanted += [each.new for of_moment in resizes for each in of_moment]
    return SizedCirculation(start, stands, _runs(wanted, but_for=put_out), moves, resizes)


def _kept_on_tables(lying: dict[int, Boards], move: BoardMove) -> dict[int, Boards]:
    """Return the sets that a move with no stands leaves on tables, before any are delivered."""
    ends = next_places(lying, move)
    return {int(end): lying[table] for table, end in ends.items() if end != DIRECTOR}


def _sizes_by_moment(circulation: Circulation, known: Iterable[Boards]) -> list[Sizes]:
    """Return every set's boards at each moment.

    A set that is resting changes when the rounds change length, so that this is said only once.
    """
    overlapping = are_made_up_afresh(circulation.layouts)
    played = [
        {label_of(boards, overlapping): boards for boards in each.boards.values()}
        for each in circulation.layouts.by_moment
    ]
    when_next_played: list[Sizes] = []
    for each in reversed(played):
        when_next_played.insert(0, when_next_played[0] | each if when_next_played else each)

    now = {label_of(boards, overlapping): boards for boards in known} | when_next_played[0]
    sizes = []
    for in_play, to_come in zip(played, when_next_played, strict=True):
        lengths = {each.last - each.first for each in in_play.values()}
        now = now | {
            label: boards
            for label, boards in to_come.items()
            if boards.last - boards.first in lengths
        }
        sizes.append(now)
    return sizes


def _runs(sets: Sequence[Boards], *, but_for: Sequence[Boards]) -> tuple[Boards, ...]:
    """Return the boards of those sets that are in none of the others, as unbroken runs."""
    wanted = {(each.copy, number) for each in sets for number in each.numbers}
    wanted -= {(each.copy, number) for each in but_for for number in each.numbers}
    runs: list[Boards] = []
    for copy, number in sorted(wanted):
        if runs and (runs[-1].copy, runs[-1].last + 1) == (copy, number):
            runs[-1] = runs[-1]._replace(last=number)
        else:
            runs.append(Boards(number, number, copy))
    return tuple(runs)
