"""What a director would do from memory, and what is claimed of it."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from random import Random

import pytest
from builders import mitchell, named, seats, whist

from movesmith import (
    InputError,
    Limits,
    Movement,
    Request,
    design,
    export,
    read,
    replan,
    verify,
    write,
)
from movesmith._text.amendments import revision_in_words
from movesmith.models.changes import NewSeating, RevisionAnswer
from movesmith.models.movement import entrants_still_here, units_at, units_of
from movesmith.models.sections import join_simultaneous


@cache
def pairs(number, **limits):
    return design(Request(pairs=number, **limits)).movement


def plan(movement, played, leave=(), join=0, played_boards=None, **limits):
    mishap = {"played": played, "leave": leave, "join": join, "played_boards": played_boards}
    revision = replan(movement, **mishap, limits=Limits(**limits), workers=1, time_limit=120)
    for each in filter(None, (revision.movement, *revision.alternatives)):
        assert verify(each).valid and each.history == played
    return revision


def said(revision):
    return " ".join(revision.changes)


def facts(revision):
    return verify(revision.movement).facts


def until(movement, last):
    return replace(movement, seatings=tuple(s for s in movement.seatings if s.round <= last))


def unskipped(entrants):
    skip = pairs(entrants, movement="skip-mitchell")
    tables = (entrants + 1) // 2
    seatings = tuple(replace(s, ew=(s.table - s.round) % tables + 1) for s in skip.seatings)
    return replace(skip, family=None, seatings=seatings)


@pytest.mark.parametrize("late", [0, 1])
@pytest.mark.parametrize("entrants", [16, 19, 20, 28])
def test_a_skip_that_was_not_called_is_called_now(entrants, late):
    movement = unskipped(entrants)
    revision = plan(movement, played := (entrants + 1) // 4 + late)
    assert revision.changes[0].startswith(f"EW skip a table at the end of round {played}")
    assert facts(revision).sit_outs == entrants % 2 * (movement.rounds - played)
    boards = {(s.round, s.table, s.ns, s.boards) for s in movement.seatings}
    assert {(s.round, s.table, s.ns, s.boards) for s in revision.movement.seatings} == boards


@pytest.mark.parametrize("movement", [pairs(18), pairs(20), pairs(28, copies=2), pairs(10)])
def test_one_late_pair_is_a_rover(movement):
    revision = plan(movement, 2, join=1)
    new = set(revision.movement.seatings) - set(movement.seatings)
    assert "are a rover" in said(revision) and revision.movement.tables == movement.tables
    assert len({s.round for s in new}) == len(new) >= movement.rounds - 3
    assert [s.boards for s in revision.movement.seatings] == [s.boards for s in movement.seatings]


@pytest.mark.parametrize(
    "movement", [pairs(18), pairs(26), pairs(36, copies=2), pairs(14, winners=1)]
)
def test_two_late_pairs_have_an_appendix_table(movement):
    revision = plan(movement, 2, join=2)
    assert f"Table {movement.tables + 1} is an appendix table" in said(revision)
    assert facts(revision).sit_outs == 0
    old_tables = [s for s in revision.movement.seatings if s.table <= movement.tables]
    assert [s.boards for s in old_tables] == [s.boards for s in movement.seatings]


def test_an_appendix_table_shares_with_its_neighbour_where_there_are_sets_to_spare():
    revision = plan(until(mitchell(13), 5), 1, join=2)
    assert "It shares boards with table 13" in said(revision) and facts(revision).sit_outs == 0


@pytest.mark.parametrize("entrants", [9, 15, 17, 19, 21, 23])
def test_a_late_pair_takes_the_phantoms_place(entrants):
    revision = plan(pairs(entrants), 2, join=1)
    assert "take the place of the phantom" in said(revision) and facts(revision).sit_outs == 0
    assert set(pairs(entrants).seatings) < set(revision.movement.seatings)


def test_a_newcomer_takes_a_leavers_place_at_once_or_later():
    assert "NS 10 take the place of NS 5" in said(plan(mitchell(9), 2, ["NS5"], 1))
    later = plan(plan(mitchell(9), 2, ["NS5"]).movement, 4, join=1)
    assert facts(later).sit_outs == 0 and later.movement.tables == 9
    assert later.movement.name == "Movement, re-planned after round 4"


def test_running_late_takes_a_board_out_of_each_set():
    movement = pairs(18)
    revision = plan(movement, 3, boards_per_round=2)
    assert [s[:5] for s in seats(revision.movement)] == [s[:5] for s in seats(movement)]
    assert facts(revision).boards_per_round == (3,) * 3 + (2,) * 6
    assert "take out boards 3, 6, 9, 12, 15, 18, 21, 24 and 27" in said(revision)


def test_a_match_keeps_the_length_at_which_it_was_begun():
    assert facts(plan(whist(9, 3), 3, boards_per_round=2)).boards_per_round == (
        3,
        3,
        3,
        2,
        2,
        3,
        3,
        3,
    )


def test_a_finish_is_met_by_fewer_rounds_or_by_shorter_ones():
    revision = plan(pairs(18), 3, start="19:00", finish="21:40")
    lengths = {
        verify(m).facts.boards_per_round for m in (revision.movement, *revision.alternatives)
    }
    assert (3,) * 3 + (2,) * 6 in lengths and max(map(sum, lengths)) == 21


def test_a_dropped_round_needs_no_new_card():
    revision = plan(pairs(18), 3, rounds=8)
    assert "Round 9 is dropped" in said(revision) and revision.new_cards == ()
    assert b"Keep your cards" in export(revision).content


def test_teams_who_must_stop_go_straight_on_to_finish_their_matches():
    revision = plan(whist(9), 3, rounds=6)
    assert "rounds 6-8 of the old cards" in said(revision)
    assert not any(s.void for s in revision.movement.seatings)


@pytest.mark.parametrize(
    "whole", [mitchell(9), pairs(17), pairs(20), pairs(16), pairs(28, copies=2), pairs(10)]
)
@pytest.mark.parametrize("early", [0, 2])
def test_running_early_plays_the_movements_next_round(whole, early):
    revision = plan(until(whole, whole.rounds - 1), whole.rounds - 1 - early, rounds=whole.rounds)
    assert seats(revision.movement) == seats(whole) and "is added" in said(revision)


def test_a_round_that_cannot_be_added_is_not_called_found():
    assert plan(mitchell(5), 5, rounds=6).status == "undecided"


def test_wrong_boards_are_told_to_just_those_tables_with_carrying_on_beside():
    revision = plan(movement := pairs(18), 3, played_boards={(3, 5): (1, 3)})
    new = {s for s in set(revision.movement.seatings) - set(movement.seatings) if s.round > 3}
    assert {(s.round, s.table, s.first_board) for s in new} == {(6, 5, 28), (9, 2, 28)}
    assert "Table 2: in round 9 you have boards 28-30, not boards 1-3." in revision.changes
    assert "Deal boards 28-30" in said(revision) and facts(revision).sit_outs == 0
    assert "cannot be played: round 6, table 5, NS 5 v EW 9 on boards 1-3" in revision.trades[0]


def test_a_table_with_many_changes_is_told_the_next_and_sent_to_its_card():
    at_table_1 = [each for each in mitchell(7).seatings if each.table == 1]
    edits = tuple(NewSeating(each, replace(each, ew=8)) for each in at_table_1[2:])

    def told(changes):
        answer = RevisionAnswer(status="found", movement=mitchell(7), changes=changes)
        return revision_in_words(answer, is_plan=True).changes

    assert told(edits) == (
        "Table 1: in round 3 you have EW 8, not EW 6; in rounds 4-7, follow your new card.",
    )
    assert told(edits[:3])[0].count("EW 8") == 3


def test_with_no_boards_to_spare_carrying_on_beats_upsetting_the_room():
    revision = plan(mitchell(7), 3, played_boards={(3, 1): (9, 10)}, max_boards=14)
    assert "Carry on" in said(revision) and facts(revision).sit_outs == 4


def test_with_no_boards_to_spare_a_search_puts_at_most_two_tables_on_a_set():
    revision = plan(mitchell(7), 2, played_boards={(2, 1): (7, 8)}, max_boards=14)
    to_come = [s for s in revision.alternatives[0].seatings if s.round > 2]
    assert len(to_come) == 35 and "now share boards" in revision.trades[0]
    assert max(Counter((s.round, s.first_board) for s in to_come).values()) == 2


def test_a_mishap_in_one_section_leaves_the_other_alone():
    event = join_simultaneous(mitchell(7), mitchell(5))
    for mishap in {"join": 1}, {"leave": ["2:NS3"]}, {"played_boards": {(2, 2, 1): (9, 10)}}:
        revision = plan(event, 2, **mishap)
        assert {card.section for card in revision.movement.amendment.new_cards} <= {2}
        assert [s for s in revision.movement.seatings if s.section == 1] == [
            s for s in event.seatings if s.section == 1
        ]


def test_the_facts_are_of_those_who_are_still_playing():
    revision = plan(pairs(18), 2, ["NS5"])
    found = facts(revision)
    assert (found.entrants, found.opponents, found.fewest_boards_played) == (17, 8, 24)
    assert found.advice == () and found.never_meet == ()


def test_some_meet_more_than_others(cli, tmp_path):
    four_of_five = tuple(s for s in mitchell(5).seatings if s.round < 5 and s.table < 5)
    write(Movement(kind="pairs", winners=2, seatings=four_of_five), tmp_path / "m.csv")
    assert "Each pair meets at least 3 opponents" in cli("verify", tmp_path / "m.csv").prose


def test_the_answer_leads_with_what_to_say_and_tells_only_of_the_rounds_to_come(saved):
    revision = plan(named("stagger", 8, copies=2), 2, [3])
    text = export(revision).content.decode()
    assert text.startswith("Say this now") and "In the scoring program" in text
    assert not any(
        each in text for each in ("After round 0", "After rounds 1", "dealt", "Beforehand")
    )
    assert seats(back := read(saved(text))[0]) == seats(revision.movement)
    assert "contradiction" not in {each.rule for each in verify(back).faults}


def test_each_last_round_has_its_cost():
    text = " ".join(export(plan(whist(5), 1)).content.decode().split())
    assert "Last round 1 2 3 4 Boards each 2 4 6 8 Matches half played 5 10 5 0" in text


def test_a_standard_remedy_needs_no_solver():
    script = (
        "import sys; from movesmith import *\n"
        "m = design(Request(pairs=18)).movement\n"
        "for join in 1, 2: replan(m, played=1, join=join)\n"
        "replan(m, played=3, leave=['NS5'])\n"
        "replan(m, played=3, limits=Limits(boards_per_round=2))\n"
        "sys.exit('ortools' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def fewest_sit_outs(movement):
    """Over every way to pair off those who are here, even on boards that nobody has seen."""
    here = [pair for each in entrants_still_here(movement) for pair in units_of(movement, each)]
    past = (s for s in movement.seatings if s.round <= movement.history)
    couples = {frozenset(two) for two in combinations(here, 2) if movement.shape.may_meet(*two)}

    def most(rounds, unmet, free):
        if not rounds:
            return 0
        first = next((pair for pair in here if pair in free), None)
        if first is None:
            return most(rounds - 1, unmet, set(here))
        meetings = (each for each in unmet if first in each and each <= free)
        playing = (2 + most(rounds, unmet - {each}, free - each) for each in meetings)
        return max([most(rounds, unmet, free - {first}), *playing])

    rounds = movement.rounds - movement.history
    unmet = couples - {frozenset(units_at(movement, each)) for each in past}
    return rounds * len(here) - most(rounds, unmet, set(here))


def test_every_proof_agrees_with_an_exhaustive_search():
    random, proofs = Random(0), set()
    for movement, leavers, join in product((mitchell(3), pairs(6), whist(3)), (0, 1, 2), (0, 1)):
        keys = [f"{each.direction or ''}{each.number}" for each in movement.entrants]
        revision = plan(movement, max(movement.rounds - 2, 1), random.sample(keys, leavers), join)
        if revision.movement and revision.movement.rounds > revision.movement.history:
            proofs.add(proved := "no plan for these rounds has fewer" in revision.optimality)
            assert not proved or facts(revision).sit_outs == fewest_sit_outs(revision.movement)
            assert "Proved best" not in revision.optimality
    assert proofs == {True, False}


def test_a_pair_who_come_after_a_rover_play_whoever_would_sit_out():
    revision = plan(plan(pairs(18), 2, join=1).movement, 4, join=1)
    assert "EW 10 stay at table 10" in said(revision) and facts(revision).sit_outs == 0


def test_a_rover_take_a_leavers_place():
    revision = plan(plan(pairs(18), 2, join=1).movement, 2, ["NS3"])
    assert "NS 10 stop roving" in said(revision) and facts(revision).sit_outs == 0


def test_guide_cards_that_no_longer_apply_are_taken_back():
    revision = plan(design(Request(players=9)).movement, 6, [2])
    assert "Take back the cards for" in " ".join(export(revision).content.decode().split())


def test_boards_that_were_played_twice_are_queried():
    assert "had met them before" in said(plan(pairs(18), 3, played_boards={(3, 4): (10, 12)}))


def test_nobody_leaves_twice():
    with pytest.raises(InputError, match="NS3 has left already"):
        plan(plan(pairs(18), 2, ["NS3"]).movement, 4, ["NS3"])


def test_wrong_boards_in_an_evening_that_is_over():
    revision = plan(whist(5), 4, played_boards={(3, 4): (1, 2)})
    assert "There are no more rounds." in revision.changes and "void" in said(revision)
