"""The pairs families. benchmarks/every_family.py makes the first check at every size."""

import csv
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from builders import broken, mitchell, searched, seats, verdict
from every_family import flaws_of_members

from movesmith import Limits, Request, design, read, verify
from movesmith.catalogue.families import families_of, family_named
from movesmith.catalogue.stored import balanced_plans, howell_first_rounds
from movesmith.models.balance import quality_factor
from movesmith.models.plan import most_shares, movement_from_plan, with_copies
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import PAIRS
from movesmith.solver.local_search.arrow_switches import with_best_switches

TABLE = (Path(__file__).parents[2] / "benchmarks" / "balance.csv").read_text(encoding="utf-8")
RECORDS = [
    (int(row["pairs"]), int(row["rounds"]), float(row["best_known_qf"]))
    for row in csv.DictReader(TABLE.splitlines())
]


def facts(outcome):
    report = verify(outcome.movement, limits=outcome.request)
    assert report.valid
    return report.facts


def on_the_same_boards(pairs, rounds, length=2, **limits):
    return Request(
        pairs=pairs, rounds=rounds, boards_per_round=length, max_boards=rounds * length, **limits
    )


def first_plan(family, pairs, rounds):
    """By the formula, with no arrow-switch."""
    plans = family_named(family, "pairs").plans(pairs, RoundLengths((2,) * rounds))
    return next(plan for plan in plans if not plan.numbers)


@pytest.mark.parametrize("family", families_of("pairs"), ids=lambda family: family.key)
def test_every_construction_is_valid_with_and_without_a_half_table(family):
    checked = 0
    for pairs in 4, 5, 7, 8, 9, 11, 12, 14, 15, 17, 22:
        for evening, flaws in flaws_of_members(family, pairs):
            assert flaws == [], (pairs, evening)
            checked += 1
    assert checked > 2


def test_every_stored_howell_seats_everybody_with_no_rematch_or_replay():
    for pairs, rounds in howell_first_rounds():
        for plan in family_named("howell", "pairs").plans(pairs, RoundLengths((2,) * rounds)):
            cells = [cell for each in plan.rounds for cell in each]
            assert all(len({p for c in each for p in c[:2]}) == pairs for each in plan.rounds)
            assert len({frozenset(cell[:2]) for cell in cells}) == pairs * rounds // 2
            assert len({(pair, cell.set) for cell in cells for pair in cell[:2]}) == pairs * rounds


def test_howells_share_only_where_no_cyclic_form_avoids_it():
    sharing = {
        size
        for size, cells in howell_first_rounds().items()
        if len({c.set for c in cells}) < len(cells)
    }
    assert {(4, 3), (6, 5), (8, 5), (8, 6), (10, 8), (12, 7), (16, 9)} <= sharing
    assert not sharing & {(8, 7), (10, 9), (12, 11), (14, 13), (16, 13), (20, 13)}


@pytest.mark.parametrize(
    ("family", "tables", "rounds", "switched", "sd", "qf"),
    [
        ("mitchell", 7, 7, 0, 3.4896, 46.94),
        ("mitchell", 7, 7, 1, 1.0491, 92.00),
        ("mitchell", 7, 7, 2, 3.3086, 49.64),
        ("mitchell", 13, 13, 2, 1.7727, 92.97),
        ("hesitation-mitchell", 7, 8, 0, 3.4055, 54.88),
    ],
)
def test_balance_matches_the_published_figures(family, tables, rounds, switched, sd, qf):
    plan = first_plan(family, 2 * tables, rounds)
    plan = plan.changed(lambda r, _, cell: cell.switched() if r >= rounds - switched else cell)
    found = verify(
        movement_from_plan(plan, RoundLengths((2,) * rounds), name="", shape=PAIRS)
    ).facts
    assert (found.sd, found.qf) == (sd, qf)


def test_tabu_search_finds_the_best_known_switches():
    plan = first_plan("hesitation-mitchell", 14, 8)
    (better,) = with_best_switches([plan], 500, np.random.default_rng(0), lambda: True)
    assert round(quality_factor(better), 2) == 82.46


def test_one_winner_by_simple_means_switches_whole_rounds(cli):
    outcome = design(Request(pairs=14, movement="mitchell", winners=1))
    assert {s.round for s in outcome.movement.seatings if s.ns > 7} == {7}
    assert facts(outcome).qf == 92
    said = cli("design --pairs 14 --movement mitchell --winners 1").prose
    assert "After round 6: Moving pairs up 1 table, boards down 1 table. The next round is" in said
    assert "arrow-switched: stationary pairs sit EW, and moving pairs sit NS." in said


@pytest.mark.parametrize(
    ("tables", "rounds", "length"),
    [(14, 13, 2), (26, 13, 2), (10, 9, 3), (18, 9, 3)],
)
def test_the_web_is_laid_out_in_two_partitions(tables, rounds, length):
    outcome = design(on_the_same_boards(2 * tables, rounds, length, movement="web", copies=2))
    at = {(s.round, s.table): s for s in outcome.movement.seatings}
    half = tables // 2
    assert facts(outcome).max_shares == 0
    assert [at[1, t].first_board for t in range(1, half + 1)] == list(
        range(1, half * length, length)
    )
    for (r, t), seating in at.items():
        assert (seating.ns, seating.copy) == (t, 1 + (t > half))
        if r < rounds:
            assert at[r + 1, t % tables + 1].ew == seating.ew
            assert t in (1, half + 1) or at[r + 1, t - 1].boards == seating.boards


def test_the_web_names_its_stands_and_its_skip(cli):
    said = cli("design --pairs 24 --movement web --copies 2 --rounds 8").prose
    assert "takes the boards from table 1 and feeds table 6, put boards 19-21 and 22-24" in said
    assert "takes the boards from table 7 and feeds table 12, put boards 19-21 and 16-18" in said
    assert "After round 4: This is the skip: EW up 2 tables" in said


def test_a_rover_saves_a_table():
    outcome = design(on_the_same_boards(33, 14, copies=2, movement="web"))
    rover = [s for s in outcome.movement.seatings if s.ns == 17]
    assert facts(outcome).tables == 16 and len({s.table for s in rover}) == len(rover) >= 13


@pytest.mark.parametrize("tables", [11, 13])
def test_an_odd_number_of_tables_on_two_copies(tables):
    request = on_the_same_boards(2 * tables, 8, 3, copies=2, max_shares=0)
    found = facts(design(request, workers=1, time_limit=600))
    assert (found.tables, found.boards_in_circulation, found.fewest_boards_played) == (
        tables,
        24,
        24,
    )


@pytest.mark.parametrize(("rounds", "pairs"), [(2, 4), (3, 4), (5, 6), (5, 8)])
def test_four_howell_designs_do_not_exist(rounds, pairs):
    request = on_the_same_boards(pairs, rounds, max_shares=0)
    assert verdict(request, "any", 600).status == "impossible"


@pytest.mark.parametrize(("rounds", "pairs"), [(6, 8), (7, 12)])
def test_some_with_no_cyclic_form_do(rounds, pairs):
    outcome = verdict(on_the_same_boards(pairs, rounds, max_shares=0), "search")
    assert facts(outcome).max_shares == 0


@pytest.mark.parametrize("source", ["any", "search"])
@pytest.mark.parametrize(("pairs", "staying"), [(9, 2), (11, 3), (13, 6), (12, 4)])
def test_stationary_pairs_are_spared_the_sit_out(source, pairs, staying):
    request = Request(pairs=pairs, stationary=staying, spare_stationary=True)
    movement = design(request, source=source, workers=1, time_limit=600).movement
    tables = {}
    for s in movement.seatings:
        for pair in ((s.ns, "NS"), (s.ew, "EW")):
            tables.setdefault(pair[: movement.winners], []).append(s.table)
    assert sum(each == each[:1] * movement.rounds for each in tables.values()) >= staying


def test_the_answer_says_which_numbers_to_give_them(cli):
    said = cli("design --pairs 11 --stationary 2 --spare-stationary").prose
    assert "Stationary Pairs 10 and 11 need never change table, nor sit out" in said
    assert "The longest wait is 3 boards" in said


def test_too_many_stationary_pairs():
    assert design(Request(pairs=8, rounds=7, stationary=2)).status == "impossible"
    assert broken(mitchell(), limits=Limits(stationary=6)) == {"limit"}


def test_the_ebus_conditions_are_advice_and_never_faults():
    short = replace(mitchell(9), seatings=tuple(s for s in mitchell(9).seatings if s.round <= 6))
    assert (
        verify(short).valid and "12 of the 18 boards in use (66%)" in verify(short).facts.advice[0]
    )
    assert "need 5 full tables" in verify(mitchell(3)).facts.advice[0]
    assert verify(mitchell(5)).facts.advice == ()


def test_the_stored_movements_are_valid_and_reach_every_record_and_beat_twenty():
    beaten = 0
    for pairs, rounds, record in RECORDS:
        figures = []
        for plan in balanced_plans(pairs, rounds):
            movement = movement_from_plan(
                with_copies(plan, 3), RoundLengths((2,) * rounds), name="", shape=PAIRS
            )
            report = verify(movement, limits=Limits(copies=3, max_boards=2 * rounds))
            assert report.valid, (pairs, rounds)
            figures.append(report.facts.qf)
        assert max(figures) >= record, (pairs, rounds)
        beaten += max(figures) > record
    assert beaten >= 20


def test_each_size_has_a_stored_movement_for_one_box():
    for pairs, rounds, _ in RECORDS[1:]:  # 6 pairs in 5 rounds need two shares
        assert most_shares(balanced_plans(pairs, rounds)[0], copies=1) <= 1, (pairs, rounds)


@pytest.mark.parametrize(("pairs", "rounds", "record"), RECORDS[1::15])
def test_design_offers_the_stored_movements(pairs, rounds, record):
    def qf(**supply):
        request = on_the_same_boards(pairs, rounds, winners=1, prefer="fair", **supply)
        return facts(design(request, source="catalogue", time_limit=1e-9)).qf

    assert qf(copies=3) >= record
    assert qf(max_shares=1) >= round(quality_factor(balanced_plans(pairs, rounds)[0]), 2)


def test_search_for_balance_stops_at_perfection():
    limits = {"pairs": 8, "rounds": 7, "prefer": "fair"}
    outcome = searched(**limits)
    assert facts(outcome).qf == 100 and "no movement is better balanced" in outcome.optimality
    assert seats(searched(**limits).movement) == seats(outcome.movement)


def test_the_list_for_one_turnout_has_commands_that_work(cli):
    lines = cli("catalogue --pairs 12").out.splitlines()
    commands = [line.split("movesmith ")[1] for line in lines if "movesmith design" in line]
    assert len(commands) >= 6 and {cli(each).code for each in commands} == {0}


def test_qf_matches_every_figure_printed_in_the_dutch_collection(published):
    compared = 0
    for path in sorted((published / "dutch").iterdir()):
        (movement,) = read(path)
        last = movement.entrants[-1].number
        fewer = tuple(s for s in movement.seatings if last not in (s.ns, s.ew))
        short = replace(movement, seatings=fewer, entrants=())
        for name, figure in re.findall(
            r"\b(Qf1?) *= *([\d.]+\d)", path.read_text(encoding="latin-1")
        ):
            # One file prints its figure for the last pair absent under the wrong name.
            absent = name == "Qf1" or path.name == "18p8r8sH.TeamPlus.txt"
            assert verify(short if absent else movement).facts.qf == float(figure), path.name
            compared += 1
    assert compared > 50
