"""The advice on EBU master points agrees with a count that is made another way."""

import re
from dataclasses import replace
from random import Random

import pytest
from builders import mitchell

from movesmith import Request, design, replan, verify


def designed(**request):
    return design(Request(**request), source="catalogue").movement


def advice(movement):
    return " ".join(verify(movement).facts.advice)


def worst_coverage(movement):
    """Walk each pair through the rounds, and give them a round's length wherever they sit out."""
    counts = []
    for pair in movement.entrants:
        for session in range(1, movement.sessions + 1):
            own = [
                s for s in movement.seatings if (s.section, s.session) == (pair.section, session)
            ]
            scheduled = 0
            for number in {each.round for each in own}:
                tables = [each for each in own if each.round == number]
                as_ns = [s for s in tables if s.ns == pair.number and pair.direction != "EW"]
                as_ew = [s for s in tables if s.ew == pair.number and pair.direction != "NS"]
                scheduled += max(len(each.boards) for each in as_ns + as_ew or tables)
            counts.append((scheduled, len({board for each in own for board in each.boards})))
    return min(counts, key=lambda each: each[0] / each[1])


def test_the_seventy_percent_agrees_with_an_independent_count():
    random, verdicts = Random(70), set()
    events = [designed(pairs=random.randrange(9, 40, 2)) for _ in range(5)]
    events += [designed(pairs=45, sections=2, copies=2), designed(pairs=7, sessions=2, meetings=2)]
    for event in events:
        for last in range(event.rounds, event.rounds // 2, -2):
            seatings = tuple(each for each in event.seatings if each.round <= last)
            movement = replace(event, seatings=seatings, breaks=())
            scheduled, in_use = worst_coverage(movement)
            said = re.search(r"only (\d+) of the (\d+) boards", advice(movement))
            verdicts.add(bool(said))
            if 10 * scheduled < 7 * in_use:
                assert (int(said[1]), int(said[2])) == (scheduled, in_use)
            else:
                assert not said
    assert verdicts == {True, False}


def test_boards_that_are_sat_out_count():
    movement = designed(pairs=35)
    facts = verify(movement).facts
    assert (facts.fewest_boards_played, facts.boards_in_circulation) == (24, 36)
    assert not advice(movement)


@pytest.mark.parametrize(
    ("too_small", "enough", "words"),
    [
        ({"pairs": 5}, {"pairs": 6}, "need 3 full tables, and this event has only 2."),
        ({"pairs": 9, "winners": 2}, {"pairs": 10, "winners": 2}, "need 5 full tables"),
        ({"teams": 2}, {"teams": 3}, "need 3 teams, and this event has only 2."),
        ({"players": 5}, {"players": 8}, "need 2 full tables, and this event has only 1."),
    ],
)
def test_each_kind_of_event_has_its_least_entry(too_small, enough, words):
    assert words in advice(designed(**too_small))
    assert not advice(designed(**enough))


def test_the_least_entry_is_of_those_who_began():
    after_a_leaver = replan(mitchell(5), played=1, leave=["EW3"], workers=1).movement
    assert not advice(after_a_leaver)
    after_a_newcomer = replan(designed(pairs=5), played=2, join=1, workers=1).movement
    assert "need 3 full tables, and this event began with only 2." in advice(after_a_newcomer)
