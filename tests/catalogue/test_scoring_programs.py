from dataclasses import replace

import pytest
from builders import named, seats

from movesmith import Request, design, read
from movesmith.catalogue.scoring_programs import ebuscore_entry


def catalogued(**limits):
    return design(Request(**limits), source="catalogue").movement


@pytest.mark.parametrize(
    ("limits", "said"),
    [
        ("--pairs 8", "EBUScore: M37."),
        ("--pairs 9", 'Blue EBU26 F 5)", with pair 10 missing'),
        ("--pairs 15 --movement mitchell --rounds 7", "EBUScore: M6."),
        ("--pairs 36 --copies 2", "EBUScore: M13e."),
        ("--teams 20", 'EBUScore: select "Parallel Row"'),
    ],
)
def test_the_answer_says_what_to_select(cli, limits, said):
    assert said in cli("design", limits).prose


def test_nothing_is_claimed_once_a_seat_differs():
    howell = catalogued(pairs=8)
    first, *rest = howell.seatings
    switched = replace(howell, seatings=(replace(first, ns=first.ew, ew=first.ns), *rest))
    assert ebuscore_entry(howell) and not ebuscore_entry(switched)
    assert not ebuscore_entry(
        named("parallel-row", 20, rounds=9, boards_per_round=(3, 2), break_after=1)
    )


def in_sets(movement, missing=()):
    """Who plays which set where, whatever the length of a round."""
    firsts = sorted({each.first_board for each in movement.seatings})
    line, number = missing or (None, None)
    absent = {"NS": lambda s: s[2] == number, "pair": lambda s: number in s[2:4]}
    kept = (s for s in seats(movement) if not (line and absent[line](s)))
    return [(*s[:4], firsts.index(s[4])) for s in kept]


def test_every_claim_is_the_librarys_entry_seat_for_seat(published):
    library = [m for kind in "PT" for m in read(published / "ebuscore" / f"{kind}SMovements.txt")]
    requests = [{"teams": n} for n in range(4, 31, 2)]
    requests += [{"pairs": n, "winners": 1} for n in range(4, 25)]
    requests += [{"pairs": n, "copies": 2} for n in range(19, 45)]
    claimed = 0
    for movement in (catalogued(**each) for each in requests):
        if entry := ebuscore_entry(movement):
            name, *missing = entry
            who = missing and (missing[0].split()[0], int(missing[0].split()[1]))
            theirs = (in_sets(m, who) for m in library if m.name.split() == name.split())
            assert in_sets(movement) in theirs, entry
            claimed += 1
    assert claimed > 30
