"""The encoder of each limit, and what a search may still renumber when that limit is given."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from movesmith.solver.cpsat.model.limits import boards, room, whole_evening, wishes

EVERYTHING = frozenset({"entrants", "rounds", "sets"})  # rounds, within a stanza
ONLY_SETS = frozenset({"sets"})


class Encoding(NamedTuple):
    """An Encoding says how a limit is added to a model."""

    encode: Callable[[Any, Any], None]
    # What can be renumbered at will without breaking the limit. A proof may assume no more.
    interchangeable: frozenset[str] = EVERYTHING


# The keys are the fields of `Limits`.
ENCODINGS = {
    "max_shares": Encoding(boards.few_tables_share),
    "copies": Encoding(boards.there_are_enough_copies),
    "fresh_boards": Encoding(boards.boards_are_fresh_after_a_break),
    "max_boards": Encoding(boards.the_box_holds_every_set),
    "max_walk": Encoding(room.pairs_do_not_walk_far, ONLY_SETS),
    "share_within": Encoding(room.tables_that_share_stand_close, ONLY_SETS),
    "max_carry": Encoding(room.boards_are_not_carried_far, ONLY_SETS),
    "stationary": Encoding(room.enough_pairs_are_stationary),
    "apart": Encoding(wishes.some_never_meet, ONLY_SETS),
    "meet": Encoding(wishes.some_meet, ONLY_SETS),
    "stay": Encoding(wishes.some_stay_at_their_tables, ONLY_SETS),
    "away": Encoding(wishes.some_are_away, ONLY_SETS),
    "rounds": Encoding(whole_evening.there_are_so_many_rounds),
    "boards": Encoding(whole_evening.the_busiest_play_so_many_boards),
    "finish": Encoding(whole_evening.play_ends_in_time),
    "boards_per_round": Encoding(whole_evening.rounds_are_so_long),
    "break_after": Encoding(whole_evening.the_evening_reaches_its_breaks),
    "sections": Encoding(whole_evening.there_are_so_many_sections),
    "sessions": Encoding(whole_evening.there_are_so_many_sessions),
    "head_to_head": Encoding(whole_evening.matches_end_in_their_round),
    "barometer": Encoding(whole_evening.all_play_the_same_boards_at_once),
    "max_sit_out": Encoding(whole_evening.nobody_sits_out_long),
}


def interchangeable(limits: Iterable[str]) -> frozenset[str]:
    """Return which of entrants, rounds and sets can be renumbered under all of these limits."""
    return EVERYTHING.intersection(*(ENCODINGS[name].interchangeable for name in limits))
