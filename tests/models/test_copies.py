"""Copies are dealt out with the fewest shares, in the way that is simplest to run."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from movesmith import Request, design, verify
from movesmith._pack.copies import sections_with_copies
from movesmith.models.copies import Crowd, deal_copies


def web(tables, rounds, copies=2):
    request = Request(pairs=2 * tables, movement="web", rounds=rounds, copies=copies)
    return design(request, source="catalogue").movement


def copy_by_table(movement):
    """Return the copy at each table, and so a longer list if any table has two."""
    return [copy for _, copy in sorted({(s.table, s.copy) for s in movement.seatings})]


@pytest.mark.parametrize(
    ("tables", "rounds", "shares"), [(9, 7, 1), (13, 9, 4), (15, 13, 1), (17, 13, 4), (21, 13, 16)]
)
def test_an_odd_web_shares_only_where_three_tables_want_one_set(tables, rounds, shares):
    movement = web(tables, rounds)
    assert sum(verify(movement).facts.shares) == shares
    assert copy_by_table(movement) == [1] * rounds + [2] * (tables - rounds)


def test_the_first_answer_for_34_pairs_on_two_copies_is_a_web_with_four_shares():
    movement = design(Request(pairs=34, copies=2), source="catalogue").movement
    assert (movement.family, sum(verify(movement).facts.shares)) == ("web", 4)


def test_a_third_copy_leaves_an_odd_web_with_no_shares():
    movement = web(17, 13, copies=3)
    assert copy_by_table(movement) == [1] * 13 + [2, 2, 3, 3]
    assert verify(movement).facts.max_shares == 0


@pytest.mark.parametrize("tables", [14, 17])
def test_the_pack_deals_a_web_that_names_no_copies_as_the_catalogue_does(tables):
    movement = web(tables, 13)
    bare = replace(movement, seatings=tuple(replace(s, copy=1) for s in movement.seatings))
    assert sections_with_copies(bare, 2)[1].seatings == movement.seatings


def test_copies_go_along_with_boards_that_make_one_step():
    crowds = [
        Crowd(r, board_set, tuple(t for t in range(6) if (t + r) % 3 == board_set))
        for r in range(2)
        for board_set in range(3)
    ]
    assert deal_copies(crowds, 2) == [[0, 1], [0, 1], [0, 1], [1, 0], [0, 1], [0, 1]]


def test_any_evening_is_spread_evenly_over_the_copies():
    random = Random(1)
    for _ in range(200):
        copies, crowds = random.randint(2, 4), []
        for number in range(random.randint(1, 5)):
            sets = random.choices(range(4), k=10)
            for each in set(sets):
                crowds.append(Crowd(number, each, tuple(t for t in range(10) if sets[t] == each)))
        named = [random.choices(range(copies), k=len(each.tables)) for each in crowds]
        dealing = deal_copies(crowds, copies, random.choice([None, named]))
        for crowd, given in zip(crowds, dealing, strict=True):
            tables_on, size = Counter(given), len(crowd.tables)
            assert len(tables_on) == min(copies, size) and max(given) < copies
            assert max(tables_on.values()) == -(-size // copies)
