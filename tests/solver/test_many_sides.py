"""Matches between three or more sides, held to their definition without the checker.

Each model has a budget that does not depend on the clock, and the time limit is never reached.
"""

from collections import Counter

import pytest
from entry_lists import assert_as_listed, listed

from movesmith import Request, design


def match(*sizes, stationary=(), **options):
    """Return the movement for these sides, in which nobody meets again or plays a board again."""
    rows = listed(*sizes, stationary=stationary)
    movement = design(Request(entrants=rows, **options), workers=1, time_limit=600).movement
    assert_as_listed(movement, rows)
    seatings = movement.seatings
    assert len({frozenset((s.ns, s.ew)) for s in seatings}) == len(seatings)
    plays = [(pair, s.session, b) for s in seatings for pair in (s.ns, s.ew) for b in s.boards]
    assert len(set(plays)) == len(plays)
    return movement


def rounds_played(movement):
    return Counter(pair for s in movement.seatings for pair in (s.ns, s.ew))


def most_on_a_copy(movement):
    return max(Counter((s.round, s.first_board, s.copy) for s in movement.seatings).values())


def test_sides_of_five_five_and_four_have_a_full_evening_of_short_rounds():
    movement = match(5, 5, 4)
    assert min(rounds_played(movement).values()) >= 8
    assert {len(s.boards) for s in movement.seatings} == {3}


@pytest.mark.parametrize(
    ("sizes", "stationary", "rounds", "boards"),
    [((6, 5, 5), (), 9, 3), ((4, 4, 3), (), 8, 3), ((4, 4, 3, 3), (0,), 9, 3)],
)
def test_everybody_plays_the_same_boards_or_sits_one_set_out(sizes, stationary, rounds, boards):
    movement = match(*sizes, stationary=stationary, rounds=rounds, boards_per_round=boards)
    assert max(s.last_board for s in movement.seatings) == rounds * boards
    assert min(rounds_played(movement).values()) >= rounds - sum(sizes) % 2
    assert most_on_a_copy(movement) <= 2


def test_three_sides_of_eight_meet_all_their_opponents_in_two_sessions():
    movement = match(8, 8, 8, sessions=2, copies=2)
    assert set(rounds_played(movement).values()) == {16}
    assert max(s.last_board for s in movement.seatings) == 24
    assert most_on_a_copy(movement) == 1


@pytest.mark.parametrize("sizes", [(8, 3, 3), (4, 9, 3, 2)])
def test_a_side_that_is_half_of_the_field_plays_a_mitchell_against_the_rest(sizes):
    movement = match(*sizes)
    assert "Mitchell" in movement.name and movement.rounds == max(sizes)
    assert sum(rounds == max(sizes) for rounds in rounds_played(movement).values()) >= 6
