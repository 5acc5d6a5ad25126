"""Each limit as CP-SAT constraints. An encoder is given the model, and the limit's value."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from movesmith.models.limits import breaks_of
from movesmith.models.movement import A_SESSION
from movesmith.solver.cpsat.model.limits import room, whole_evening, wishes
from movesmith.solver.cpsat.model.variables.base import Model

INTERCHANGEABLE = frozenset({"entrants", "rounds", "sets"})  # rounds, within a stanza


class Encoding(NamedTuple):
    state: Callable[[Any, Any], None]
    # What can be renumbered at will without its noticing. A proof may assume no more than this.
    keeps: frozenset[str] = INTERCHANGEABLE


def few_tables_share(model: Model, most: int) -> None:
    for of_round in model.shares.values():
        model.cp.add(sum(of_round) <= most)


def there_are_enough_copies(model: Model, copies: int) -> None:
    model.forbid(seating := model.view(on_tables=True), seating.copy >= copies)


def boards_are_fresh_after_a_break(model: Model, _: object) -> None:
    seating, stanzas = model.view(by_board=True, on_tables=True), defaultdict(list)
    stanza = seating.stanzas(breaks_of(model.limits) or model.breaks)
    for (on_set, _), tally in seating.tallies(seating.set, stanza):
        stanzas[on_set].append(tally.alike * model.any_of(tally.literals))
    for of_set in stanzas.values():
        model.cp.add(sum(of_set) <= 1)


def the_box_holds_every_set(model: Model, box: int) -> None:
    """A set that has no numbers yet needs boards for its longest round."""
    seating, sizes = model.view(on_tables=True), {}
    if model.numbered:
        return model.forbid(seating, seating.set % A_SESSION + seating.length - 1 > box)
    if len(lengths := np.unique(seating.length[0])) < 2:
        return None  # only as many sets are offered as the box holds
    for (on_set, boards), tally in seating.tallies(seating.set, seating.length):
        if on_set not in sizes:
            alike = len(np.unique(seating.set[:, tally.orbits[0]]))
            sizes[on_set] = model.cp.new_int_var(0, int(lengths[-1]), ""), alike
        model.cp.add(sizes[on_set][0] >= boards).only_enforce_if(model.any_of(tally.literals))
    model.cp.add(sum(size * alike for size, alike in sizes.values()) <= box)
    return None


_IN_A_ROOM = frozenset({"sets"})
ENCODINGS = {
    "max_shares": Encoding(few_tables_share),
    "copies": Encoding(there_are_enough_copies),
    "fresh_boards": Encoding(boards_are_fresh_after_a_break),
    "max_boards": Encoding(the_box_holds_every_set),
    "max_walk": Encoding(room.pairs_do_not_walk_far, _IN_A_ROOM),
    "share_within": Encoding(room.tables_that_share_stand_close, _IN_A_ROOM),
    "max_carry": Encoding(room.boards_are_not_carried_far, _IN_A_ROOM),
    "stationary": Encoding(room.some_pairs_stay),
    **{name: Encoding(state, frozenset({"sets"})) for name, state in wishes.ENCODERS.items()},
    **{name: Encoding(state) for name, state in whole_evening.ENCODERS.items()},
}


def interchangeable(limits: Iterable[str]) -> frozenset[str]:
    return INTERCHANGEABLE.intersection(*(ENCODINGS[name].keeps for name in limits))
