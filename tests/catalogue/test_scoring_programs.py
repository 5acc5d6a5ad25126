"""What the answer says to select in a scoring program."""

import json
from collections import defaultdict
from dataclasses import replace
from importlib.resources import files

import pytest
from builders import named, seats

from movesmith import Request, design, read
from movesmith.catalogue.scoring_programs import ebuscore_entry, fingerprint


def catalogued(**limits):
    return design(Request(**limits), source="catalogue").movement


@pytest.mark.parametrize(
    ("limits", "said"),
    [
        ("--pairs 8", "EBUScore: M37."),
        ("--pairs 9", 'Blue EBU26 F 5)", with pair 10 missing'),
        ("--pairs 15 --movement mitchell --rounds 7", "EBUScore: M6."),
        ("--pairs 36 --copies 2", "EBUScore: M13e."),
        ("--teams 20 --source catalogue", 'EBUScore: select "Parallel Row"'),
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


@pytest.fixture(scope="module")
def library(published):
    """Return the entries of EBUScore's library, by name."""
    entries = defaultdict(list)
    for kind in "PT":
        for movement in read(published / "ebuscore" / f"{kind}SMovements.txt"):
            entries[" ".join(movement.name.split())].append(movement)
    return entries


def test_every_stored_checksum_is_of_the_entry_that_it_names(library):
    stored = json.loads((files("movesmith.catalogue") / "data" / "ebuscore.json").read_bytes())
    whole = {mark: entry[0] for mark, entry in stored.items() if len(entry) == 1}
    unmatched = [n for mark, n in whole.items() if mark not in map(fingerprint, library[n])]
    # That entry's header names a missing pair, and so it is read with one pair fewer.
    assert len(whole) > 100
    assert set(unmatched) <= {"[M20] 1-Table Appendix Mitchell. Tables 1/12 share."}


@pytest.mark.parametrize(
    "limits",
    [
        {"teams": 20},
        {"pairs": 7, "winners": 1},
        {"pairs": 12, "winners": 1},
        {"pairs": 15, "movement": "mitchell", "rounds": 7},
        {"pairs": 27, "copies": 2},
        {"pairs": 28, "copies": 2},
    ],
    ids=str,
)
def test_a_claim_is_the_librarys_entry_seat_for_seat(library, limits):
    movement = catalogued(**limits)
    name, *missing = ebuscore_entry(movement)
    who = missing and (missing[0].split()[0], int(missing[0].split()[1]))
    assert in_sets(movement) in (in_sets(each, who) for each in library[name])
