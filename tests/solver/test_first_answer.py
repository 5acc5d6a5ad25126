"""The first answer, as a director would judge it."""

import csv
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest
from builders import changed, mitchell, named, odd_calls, searched, seats, verdict, whist
from conftest import ROOT

from movesmith import InputError, Request, design, verify, write
from movesmith._text.comparisons import REASONS
from movesmith._text.trades import PHRASES
from movesmith.models.check.sharing import pools_by_moment
from movesmith.models.criteria import RANKINGS, is_no_worse
from movesmith.models.request import SearchOptions
from movesmith.models.sections import join_simultaneous
from movesmith.models.trade_offs import MEASURES, TradeOff
from movesmith.solver.design.loop import DesignLoop
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort

THREE_HOURS = {"start": "19:00", "finish": "22:00"}


def first(**limits):
    """Return the catalogue's first answer, with no time spent on alternatives or advice."""
    effort = Effort.starting_now(SearchOptions(time_limit=600), None)
    return DesignLoop(DesignTask(Request(**limits)), "catalogue", effort).run().movement


def at_once(**limits):
    """Return the whole answer, having checked that no search reported any progress."""
    told = []
    outcome = design(Request(**limits), workers=1, time_limit=600, progress=told.append)
    assert outcome.source == "catalogue" and not told
    return outcome


def form(movement):
    return movement.family, verify(movement).facts.boards_per_round


def warned(movement):
    return [each.message for each in verify(movement).warnings if each.rule == "split-field"]


@pytest.mark.parametrize(
    ("limits", "family", "lengths"),
    [
        ({"teams": 20}, "parallel-row", (3,) * 9),
        ({"teams": 14}, "incomplete-american-whist", (2,) * 12),
        ({"teams": 11, "max_boards": 32}, "incomplete-american-whist", (2,) * 10),
        ({"teams": 8, "max_boards": 24}, "thurner", (3,) * 7),
        ({"teams": 9, "max_boards": 24, "max_shares": 0}, "american-whist", (2,) * 8),
        ({"teams": 12, "movement": "stagger"}, "stagger", (2,) * 11),
        ({"teams": 12, "max_boards": 32}, "stagger", (2,) * 11),
        ({"teams": 12, "boards_per_round": 2}, "stagger", (2,) * 11),
        ({"teams": 12, "prefer": "fair"}, "thurner", (2,) * 11),
        ({"pairs": 22, "winners": 2, "prefer": "fair"}, "mitchell", (2,) * 11),
        ({"pairs": 20, "boards_per_round": 2}, "share-mitchell", (2,) * 10),
        ({"pairs": 14, "max_boards": 24}, "mitchell", (3,) * 7),
        ({"pairs": 14, "boards": 18}, "mitchell", (3,) * 6),
        ({"pairs": 46, "copies": 2}, "appendix-mitchell", (2,) * 13),
        ({"pairs": 20}, "skip-mitchell", (3,) * 9),
        ({"pairs": 20, "max_boards": 24}, "bowman", (3,) * 8),
        ({"pairs": 20, "movement": "blackpool"}, "blackpool", (2,) * 12),
        ({"pairs": 30}, "mitchell", (2,) * 13),
        ({"pairs": 34, "copies": 2}, "web", (2,) * 13),
        ({"pairs": 38, "copies": 2}, "web", (2,) * 13),
        ({"pairs": 18, **THREE_HOURS}, "mitchell", (3,) * 8),
        ({"pairs": 26, **THREE_HOURS}, "mitchell", (2,) * 11),
    ],
    ids=str,
)
def test_what_a_director_expects(limits, family, lengths):
    assert form(first(**limits)) == (family, lengths)


@pytest.mark.parametrize(
    ("limits", "rival", "reason"),
    [
        ({"teams": 12}, "the Thurner for 12 teams (11 rounds", "no table has to share boards"),
        ({"teams": 8}, "the Incomplete American Whist", "at least 7 opponents, not 6"),
        ({"teams": 15}, "the American Whist", "too many moves for one evening"),
        ({"pairs": 18}, "the Blackpool", "it is better known"),
        ({"pairs": 24}, "the Skip Mitchell", "everybody plays the same boards"),
        ({"pairs": 14, "max_boards": 24}, "the Hesitation Mitchell", "usually has two winners"),
        ({"players": 28}, "the Individual", "that one needs cards"),
        ({"pairs": 40, "sections": 2, "copies": 2}, "to play 8 rounds", "9 opponents, not 8"),
    ],
    ids=str,
)
def test_one_sentence_says_why_it_came_first(limits, rival, reason):
    outcome = at_once(**limits)
    why = outcome.why_first
    assert why.endswith(f"{reason}.")
    shown = dict(zip(("first", "second"), outcome.alternatives, strict=False))
    if place := re.match(r"It comes before the (\w+) alternative", why):
        assert f"the {shown[place[1]].name}".startswith(rival.partition(" (")[0])
    else:
        assert why.startswith(f"Another possibility was {rival}")


def test_a_tie_and_a_lone_answer_are_owned_up_to():
    assert at_once(pairs=20).why_first.endswith("but this one comes earlier in the catalogue.")
    lone = at_once(teams=9, movement="american-whist", rounds=8, boards_per_round=3)
    assert lone.why_first == "Nothing of another kind or length was found within these limits."


def test_the_reason_is_in_the_text_and_in_the_json(cli):
    why = cli("design --teams 8 --format json").json["why_first"]
    assert f"Why first? {why}" in " ".join(cli("design --teams 8").out.split())


def test_every_criterion_and_trade_off_has_its_words():
    assert set(REASONS) == set(RANKINGS["fair"]) >= set(RANKINGS["simple"])
    assert len(REASONS) == 18 and set(PHRASES) == set(MEASURES) == set(TradeOff)


@pytest.mark.parametrize(
    "limits",
    [
        {"teams": 12, "prefer": "fair"},
        {"teams": 7, "movement": "parallel-row"},
        {"teams": 5, "team_size": 8},
        {"teams": 7, "head_to_head": True, "odd_team": "bye"},
        {"teams": 9, "rounds": 7, "odd_team": "triangle"},
        {"pairs": 11, **THREE_HOURS},
        {"pairs": 15, "copies": 2, "boards_per_round": 3},
        {"pairs": 5, "meetings": 2},
        {"players": 10},
        {"players": 9, "sessions": 2},
    ],
    ids=str,
)
def test_merits_at_a_glance_are_a_bound(limits):
    task = DesignTask(Request(**limits))
    loop = DesignLoop(
        task, "any", Effort.starting_now(SearchOptions(time_limit=600, workers=1), None)
    )
    assert loop.run()
    for each in loop.ranked():
        for bound, better_known in pairwise(
            (each.at_a_glance, each.merits_of_schedule, each.merits)
        ):
            assert is_no_worse(bound, better_known, task.ranking), each.movement.name


def test_two_winners_are_offered_the_complete_mitchell():
    outcome = at_once(pairs=22, winners=2)
    assert [form(each) for each in outcome.alternatives] == [("mitchell", (2,) * 11)]
    assert outcome.trades[0].startswith("Pairs meet 11 opponents instead of 9, and everybody plays")


@pytest.mark.parametrize(
    ("limits", "box", "lengths"),
    [
        ({"teams": 12, "rounds": 11, "max_shares": 0, "max_boards": 26}, 28, (2,) * 11),
        ({"teams": 11, "max_boards": 32}, 33, (3,) * 4 + (2,) * 6),
        ({"pairs": 14, "max_boards": 24}, 28, (4,) * 7),
    ],
    ids=str,
)
def test_the_smallest_box_that_cures_a_poor_evening_is_said_first(limits, box, lengths):
    outcome = at_once(**limits)
    assert outcome.warnings[0].startswith(f"Use a box of {box} boards if you can")
    assert outcome.requests[0] == Request(**limits | {"max_boards": box})
    assert form(outcome.alternatives[0])[1] == lengths
    assert sum(form(first(**limits | {"max_boards": box - 1}))[1]) < 22


def test_no_larger_box_is_advised_for_an_evening_that_was_asked_for():
    assert at_once(teams=9, boards=16, max_boards=24).advice == ()


def test_rematches_that_are_not_needed_change_nothing():
    plain, allowed = at_once(pairs=12), at_once(pairs=12, meetings=2)
    assert list(map(seats, allowed.alternatives)) == list(map(seats, plain.alternatives))
    assert len(plain.alternatives) == 2 and allowed.trades == plain.trades


@pytest.mark.parametrize(
    ("limits", "one_session"),
    [
        ({"players": 16, "sessions": 2}, {"players": 16}),
        ({"players": 22, "sessions": 3}, {"players": 22}),
        ({"players": 24, "sessions": 2, "sections": 2, "copies": 2}, {"players": 12}),
    ],
    ids=str,
)
def test_each_session_of_an_individual_is_the_usual_evening(limits, one_session):
    outcome = at_once(**limits)
    assert form(outcome.movement)[1] == form(first(**one_session))[1] * limits["sessions"]
    assert any(each.startswith("Some players are partners again") for each in outcome.advice)


def test_a_named_family_is_played_whole_in_each_session():
    movement = at_once(pairs=8, sessions=2, meetings=2, movement="howell").movement
    assert form(movement)[1] == (4,) * 14
    assert "no-comparison" not in [each.rule for each in verify(movement).warnings]


def test_a_pair_who_must_stay_still_meet_everybody_in_two_sessions():
    outcome = design(Request(pairs=9, sessions=2, stay="3@1"), workers=1, time_limit=600)
    assert verify(outcome.movement).facts.complete


def test_sections_play_a_proper_evening():
    movement = at_once(pairs=42, sections=2, copies=2, winners=2, max_boards=24).movement
    assert verify(movement).facts.boards_per_round == (3,) * 8


def test_every_turnout_gets_what_some_club_publishes(published):
    choices = defaultdict(set)
    table = (published.parent / "club-choices.csv").read_text(encoding="utf-8")
    for row in csv.DictReader(table.splitlines()):
        turnout = row["kind"], int(row["entrants"]), int(row["copies"])
        choices[turnout].add((row["family"], int(row["rounds"])))
    answers = {(k, n, c): first(**{k: n}, copies=c) for k, n, c in choices}
    missed = [t for t, m in answers.items() if (m.family, m.rounds) not in choices[t]]
    assert len(choices) == 51 and missed == []


@pytest.mark.parametrize(
    ("kind", "sizes", "limits"),
    [
        ("teams", range(5, 31, 3), {}),
        ("teams", range(6, 31, 5), {"copies": 2}),
        ("teams", range(7, 31, 3), THREE_HOURS),
        ("pairs", (7, 13, 22, 37, 58), {}),
        ("pairs", (10, 25, 43), {"copies": 2}),
        ("pairs", (9, 14, 19, 31), THREE_HOURS),
    ],
    ids=str,
)
def test_the_ordinary_range_can_be_played(kind, sizes, limits):
    for entrants in sizes:
        outcome = design(Request(**{kind: entrants}, **limits), source="catalogue")
        movement, facts = outcome.movement, verify(outcome.movement).facts
        is_awkward = kind == "teams" and entrants > 18 and entrants % 2
        assert (movement.family or is_awkward) and not warned(movement), entrants
        assert 4 <= facts.rounds <= 13 and 20 <= sum(facts.boards_per_round) <= 28, entrants
        assert max(len(p.tables) for pools in pools_by_moment(movement) for p in pools) <= 2
        assert kind == "teams" or facts.winners == (2 if entrants >= 14 else 1)
        titles = [(each.name, each.rounds) for each in (movement, *outcome.alternatives)]
        assert len(set(titles)) == len(titles) and not any(map(warned, outcome.alternatives))


def test_an_ordinary_request_needs_no_solver():
    script = (
        "import sys; from movesmith import Request, design\n"
        "for n in 10, 19: design(Request(teams=n))\n"
        "for n in 9, 38: design(Request(pairs=n))\n"
        "design(Request(teams=12, max_boards=32)); design(Request(teams=4, team_size=8))\n"
        "sys.exit('ortools' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT / "tests").returncode == 0


def test_sections_with_a_copy_each_are_advised_to_deal_another_each():
    outcome = design(Request(pairs=42, sections=2, copies=2, winners=2, boards=24, max_boards=24))
    remedy = verify(outcome.alternatives[1]).facts  # the first is for a much larger box
    assert (outcome.requests[1].copies, remedy.max_shares, remedy.boards_played) == (4, 0, 24)


def test_a_second_copy_is_said_first_and_is_the_first_alternative(cli):
    lines = cli("design --pairs 46").out.splitlines()
    assert lines[1].startswith("  ! Deal a second copy")
    outcome = design(Request(pairs=46))
    assert outcome.requests[0].copies == 2 and not verify(outcome.alternatives[0]).facts.max_shares
    assert "Deal a second copy" in cli("design --pairs 46 --format csv").err


def test_nobody_meets_twice_unless_a_blackpool_is_named():
    for pairs in 18, 22:
        outcome = design(Request(pairs=pairs))
        for each in outcome.movement, *outcome.alternatives:
            assert verify(replace(each, family=None)).valid
    blackpool = first(pairs=20, movement="blackpool")
    assert verify(blackpool).valid and not verify(replace(blackpool, family=None)).valid


def test_a_split_field_is_a_warning_wherever_it_is_met(cli, tmp_path):
    split = named("stagger", 20, rounds=9)
    assert verify(split).valid and "teams 1, 3, 5, 7" in warned(split)[0]
    assert "! The field is split" in cli("design --teams 20 --movement stagger --rounds 9").out
    write(split, tmp_path / "split.csv")
    assert "[split-field]" in cli("verify", tmp_path / "split.csv").out
    assert (
        warned(join_simultaneous(whist(5), whist(7)))
        and not warned(whist(5))
        and not warned(mitchell())
    )


@pytest.mark.parametrize(("teams", "rounds"), [(8, 3), (12, 3), (12, 5), (10, 4)])
def test_search_never_splits_the_field(teams, rounds):
    assert not warned(searched(teams=teams, rounds=rounds, boards_per_round=2).movement)


def test_a_web_for_odd_tables_can_be_called_aloud():
    for pairs in 30, 34, 42:
        assert odd_calls(first(pairs=pairs, copies=2, movement="web")) is not None


@pytest.mark.parametrize("typed", ["7.5", "7 1/2", "7\N{VULGAR FRACTION ONE HALF}", "7,5"])
def test_tables_are_counted_as_directors_count_them(cli, typed):
    assert "15 pairs at 7 1/2 tables" in cli("design --tables", typed).out


@pytest.mark.parametrize("tables", [7.3, 1.5, "7", True, float("nan")])
def test_tables_that_make_no_sense(tables):
    with pytest.raises(InputError, match="--tables must be"):
        Request(tables=tables)


def test_the_clubs_own_movement_comes_first_seat_for_seat(tmp_path):
    swap = {1: 2, 2: 1}
    usual = first(pairs=18)
    seatings = tuple(replace(s, ew=swap.get(s.ew, s.ew)) for s in usual.seatings)
    ours = replace(usual, name="Tuesday", family=None, seatings=seatings)
    write(ours, tmp_path / "ours.json")
    write(changed(replace(ours, name="Faulty"), (1, 1), ew=3), tmp_path / "faulty.json")
    outcome = design(Request(pairs=18, library=[tmp_path / "faulty.json", tmp_path / "ours.json"]))
    assert (outcome.movement.name, seats(outcome.movement)) == ("Tuesday", seats(ours))
    assert "passed over" in outcome.advice[0]
    assert outcome.why_first.endswith("because it is from your library.")
    odd = design(Request(pairs=17, library=tmp_path / "ours.json")).movement
    assert odd.name == "Tuesday, with NS 9 missing"
    assert (
        "Nothing in the library"
        in verdict(Request(pairs=12, library=tmp_path / "ours.json")).advice[0]
    )


def test_a_library_that_cannot_be_read_is_an_error(cli, tmp_path):
    ran = cli("design --pairs 18 --library", tmp_path / "none.txt")
    assert ran.code == 2 and "none.txt" in ran.err


def test_the_order_of_an_answer(cli):
    said = cli("design --pairs 12").out
    places = [said.index(each) for each in ("Boards", "Set-out", "Calls", "Schedule", "Qf 91")]
    assert places[:4] == sorted(places[:4]) and said.rindex("Qf") > said.index("Schedule")
    assert "Qf" not in cli("design --pairs 26").out.partition("Details")[2]


def test_each_library_alternative_is_what_its_request_gives(published):
    outcome = design(Request(teams=10, library=published / "ebuscore" / "TSMovements.txt"))
    assert outcome.alternatives
    assert tuple(design(each).movement for each in outcome.requests) == outcome.alternatives


def test_with_two_copies_a_movement_with_no_sharing_is_on_offer():
    for pairs in 21, 34, 41:
        outcome = design(Request(pairs=pairs, copies=2))
        offered = (outcome.movement, *outcome.alternatives)
        assert (0, 2) in {
            (f.max_shares, f.copies)
            for f in (verify(m, limits=outcome.request).facts for m in offered)
        }


def test_a_blackpool_says_that_pairs_meet_twice_and_its_text_reads_back(cli, saved):
    said = cli("design --pairs 12 --movement Blackpool --rounds 8").out
    assert "! After round 6, pairs meet opponents for a second time" in said
    assert cli("verify", saved(said)).code == 0


def test_a_round_robin_that_just_misses_the_finish_is_offered():
    outcome = design(Request(teams=13, **THREE_HOURS))
    assert "meets every other" in outcome.trades[0] and "ends 12 minutes late" in outcome.trades[0]


def test_teams_who_give_a_breaks_length_get_a_break():
    assert first(teams=9, break_minutes=15).breaks


def test_a_search_leaves_pandas_unloaded_and_usable():
    program = (
        "import sys, movesmith\n"
        "assert movesmith.design(movesmith.Request(teams=5), source='search').movement\n"
        "assert 'pandas.core' not in sys.modules\n"
        "import pandas\n"
        "assert pandas.Series([1, 2]).sum() == 3"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
