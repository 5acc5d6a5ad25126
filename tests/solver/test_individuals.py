"""Individuals, held to their definitions without the checker."""

import csv
from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy
import pytest

import movesmith
from movesmith import InputError, Limits, Request, design, repair, replan, verify
from movesmith.catalogue.patterns import rounds_of
from movesmith.catalogue.stored import _load, stored_patterns
from movesmith.solver.local_search import annealing, player_patterns
from movesmith.solver.local_search.player_patterns import PatternForm, PatternGoal

RECORDS = Path(__file__).parents[2] / "benchmarks" / "individual_records.csv"


def found(source="catalogue", **asked):
    return design(Request(**asked), source=source, workers=1, time_limit=600).movement


def four(s):
    return s.ns, s.south, s.ew, s.west


def partnered(movement):
    return Counter(frozenset(two) for s in movement.seatings for two in (four(s)[:2], four(s)[2:]))


def opposed(movement):
    return Counter(
        frozenset((a, b)) for s in movement.seatings for a in four(s)[:2] for b in four(s)[2:]
    )


def rounds_played(movement):
    return Counter(player for s in movement.seatings for player in four(s))


def is_playable(movement):
    seats = [(player, s.round) for s in movement.seatings for player in four(s)]
    deals = [(player, b) for s in movement.seatings for player in four(s) for b in s.boards]
    return len(set(seats)) == len(seats) and len(set(deals)) == len(deals)


@pytest.mark.parametrize("players", [*range(4, 36), 38, 40, 47, 52, 59, 60])
def test_the_first_answer_is_an_evening(players):
    movement = found(players=players)
    played = rounds_played(movement)
    assert is_playable(movement) and max(partnered(movement).values()) == 1
    assert len(played) == players and max(played.values()) - min(played.values()) <= 1
    assert len(movement.seatings) == players // 4 * movement.rounds
    assert 22 <= movement.rounds * len(movement.seatings[0].boards) <= 28
    assert max(opposed(movement).values()) <= 4


@pytest.mark.parametrize("players", [4, 5, 8, 9, 12, 13, 16, 17, 20, 21])
def test_a_whist_tournament(players):
    movement = found(players=players, movement="whist", copies=5, max_boards=60)
    couples = list(map(frozenset, combinations(range(1, players + 1), 2)))
    assert is_playable(movement)
    assert (partnered(movement), opposed(movement)) == (Counter(couples), Counter(2 * couples))


@pytest.mark.parametrize("players", [20, 28, 32, 40, 44, 56, 60])
def test_in_a_shift_each_direction_follows_one_call(players):
    movement, tables = found(players=players, movement="shift"), players // 4
    rounds = [
        {p: (s.table, seat) for s in movement.in_round(n + 1) for seat, p in enumerate(four(s))}
        for n in range(movement.rounds)
    ]
    for before, after in pairwise(rounds):
        calls = {(seat, (after[p][0] - t) % tables, after[p][1]) for p, (t, seat) in before.items()}
        assert len(calls) == 4 and (0, 0, 0) in calls


def test_the_records():
    gains = []
    for *size, record in list(csv.reader(RECORDS.read_text(encoding="utf-8").splitlines()))[1:]:
        players, rounds, shares = map(int, size)
        sizes = {"players": players, "rounds": rounds, "max_boards": 2 * rounds}
        if movement := found(**sizes, boards_per_round=2, max_shares=shares, prefer="fair"):
            assert is_playable(movement) and max(partnered(movement).values()) == 1
            gains.append(verify(movement).facts.qf - float(record))
    assert sum(each >= 0 for each in gains) >= 31 and sum(each > 0 for each in gains) >= 20


def test_no_stored_pattern_has_a_clash():
    for (players, _), kinds in _load("individuals.json").items():
        for rounds in (
            rounds_of(each) for kind in kinds for each in stored_patterns(kind, players)
        ):
            seats = [(p, n) for n, tables in enumerate(rounds) for t in tables for p in t[:4]]
            held = [(p, t[4]) for tables in rounds for t in tables for p in t[:4]]
            assert len(set(seats)) == len(seats) and len(set(held)) == len(held)


def test_the_annealers_running_score_is_what_a_fresh_count_gives():
    form, random = PatternForm((6, 6, 2), 6, 2, 12), numpy.random.default_rng(0)
    terms = player_patterns.annealing_problem(form, PatternGoal())
    tally, fresh = (player_patterns.random_state(form, terms, random) for _ in range(2))
    annealing.count_all(terms, tally)
    at_first = tally.score[:2]
    annealing.anneal(terms, tally, random.random(4000).tolist(), 2, 0.001)
    annealing.count_all(terms, fresh := fresh._replace(seats=tally.seats, sets=tally.sets))
    assert tally.score[:2] == fresh.score[:2] != at_first


def test_search_finds_what_the_catalogue_lacks():
    movement = found(
        "search", players=18, rounds=6, boards_per_round=4, max_boards=24, max_shares=0
    )
    assert is_playable(movement) and max(partnered(movement).values()) == 1
    assert max(s.last_board for s in movement.seatings) == 24


def test_a_small_field_repeats_its_partners_evenly():
    outcome = design(Request(players=4, rounds=12, boards_per_round=2))
    assert set(partnered(outcome.movement).values()) == {4}
    assert "partners again" in " ".join(outcome.advice)


def test_wishes():
    movement = found(players=17, apart=["1,2"], stay=["3@2"], meet=["5,6@1"])
    tables = [(s.round, s.table, set(four(s))) for s in movement.seatings]
    assert not any({1, 2} <= each for *_, each in tables)
    assert {table for _, table, each in tables if 3 in each} == {2}
    assert any({5, 6} <= each for number, _, each in tables if number == 1)


def test_a_barometer():
    movement = found(players=14, barometer=True)
    assert is_playable(movement)
    assert len({(s.round, s.boards) for s in movement.seatings}) == movement.rounds


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"players": 13, "max_sit_out": 0}, "somebody sits out"),
        ({"players": 12, "rounds": 11, "boards_per_round": 3, "max_boards": 32}, "33 different"),
        ({"players": 60, "boards_per_round": 3, "max_shares": 0}, "can serve 12 tables"),
    ],
)
def test_counting_refuses(asked, words):
    outcome = next(movesmith.design_in_stages(Request(**asked)))
    assert outcome.status == "impossible" and words in outcome.reason


@pytest.mark.parametrize(
    "more", [{"winners": 2}, {"meetings": 2}, {"pivot": True}, {"stay": ["NS1@1"]}]
)
def test_what_is_not_for_players(more):
    with pytest.raises(InputError, match="player"):
        Request(players=12, **more)


@pytest.mark.parametrize(
    "slip", [{"south": 1}, {"west": 31}, {"first_board": 25, "last_board": 26}]
)
def test_a_slip_is_found_and_put_back(slip):
    movement = found(players=13)
    at = next(i for i, s in enumerate(movement.seatings) if 1 not in four(s) and s.first_board < 25)
    seatings = list(movement.seatings)
    seatings[at] = replace(seatings[at], **slip)
    faulty = replace(movement, seatings=tuple(seatings), entrants=())
    report = verify(faulty, with_solver=True)
    assert report.valid == report.solver_accepts == is_playable(faulty) == ("west" in slip)
    if not report.valid:
        assert repair(faulty, workers=1).movement.seatings == movement.seatings


@pytest.mark.parametrize(("players", "leave", "join"), [(13, [7], 0), (16, [2], 0), (22, [], 1)])
def test_a_re_plan_keeps_the_past_and_seats_those_who_are_here(players, leave, join):
    old = found(players=players)
    new = replan(old, played=old.rounds - 4, leave=leave, join=join, workers=1, time_limit=600)
    assert all(new.movement.in_round(n) == old.in_round(n) for n in range(1, old.rounds - 3))
    to_come = {p for s in new.movement.seatings if s.round > old.rounds - 4 for p in four(s)}
    assert is_playable(new.movement) and to_come == set(range(1, players + join + 1)) - set(leave)
    assert new.new_cards and verify(new.movement, with_solver=True).solver_accepts
    assert movesmith.export(new.movement, "pdf", only_changed=True).content.startswith(b"%PDF")


def test_a_repeated_partnership_is_only_a_warning():
    report = verify(found(players=4, rounds=4, boards_per_round=6), limits=Limits())
    assert report.valid and {each.rule for each in report.warnings} == {"repeated-partnership"}


def test_a_newcomer_brings_back_the_table_that_a_leaver_cost():
    effort = {"workers": 1, "time_limit": 600}
    short = replan(old := found(players=16), played=10, leave=[5], **effort).movement
    whole = replan(short, played=10, join=1, **effort).movement
    assert len(short.seatings) < len(whole.seatings) == len(old.seatings) and is_playable(whole)
