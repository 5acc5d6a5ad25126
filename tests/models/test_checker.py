"""The checker finds each broken rule and limit, and says where."""

from dataclasses import replace
from random import Random

import pytest
from builders import broken, changed, mitchell, named, seating, whist
from crowded import round_with_a_triangle
from playing import family_member

from movesmith import InputError, Limits, Movement, verify
from movesmith.models.check.comparison import boards_without_comparison
from movesmith.models.sections import join_simultaneous


def messages(movement, rule, **options):
    return [fault.message for fault in verify(movement, **options).faults if fault.rule == rule]


def test_a_sound_movement_is_valid_and_says_what_was_checked():
    report = verify(whist())
    assert report.valid and not report.warnings
    assert "nobody plays a board twice" in report.checked


def test_a_replay_names_round_table_pair_and_boards():
    faults = verify(changed(whist(), (3, 1), first_board=3, last_board=4)).faults
    fault = next(each for each in faults if each.pair == "NS 1" and each.rule == "replay")
    assert fault.message == "Round 3, table 1: NS 1 already played boards 3-4 in round 1."
    assert (fault.round, fault.table, fault.boards) == (3, 1, (3, 4))


def test_one_overlapping_board_is_a_replay():
    movement = changed(whist(), (1, 1), last_board=5)
    assert "Round 2, table 1: NS 1 already played board 5 in round 1." in messages(
        movement, "replay"
    )


def test_a_pair_at_two_tables():
    assert messages(changed(whist(), (1, 1), ew=4), "double-seating") == [
        "Round 1, table 2: EW 4 is also at table 1."
    ]


def test_two_seatings_at_one_table():
    assert broken(changed(whist(), (1, 1), table=2)) == {"double-seating"}


def test_a_one_winner_pair_cannot_sit_both_ways():
    movement = Movement(kind="pairs", seatings=(seating(1, 1, 1, 1, 1),))
    assert broken(movement) == {"double-seating"}
    assert not broken(replace(movement, winners=2, entrants=()))


def test_a_team_against_itself():
    assert messages(changed(whist(), (1, 1), ew=1), "own-team") == [
        "Round 1, table 1: NS 1 plays EW 1, their own team."
    ]


def test_a_rematch_is_a_fault_unless_allowed():
    once = whist(3)
    again = [
        replace(s, round=s.round + 2, first_board=s.first_board + 6, last_board=s.last_board + 6)
        for s in once.seatings
    ]
    twice = replace(once, seatings=(*once.seatings, *again))
    assert broken(twice) == {"rematch"}
    report = verify(twice, allow=["rematch"])
    assert report.valid and {each.rule for each in report.warnings} == {"rematch"}
    assert "no two pairs meet twice" not in report.checked


def test_one_winner_pairs_meet_twice_whichever_way_they_sit():
    seatings = seating(1, 1, 1, 2, 1), seating(2, 1, 2, 1, 2)
    assert broken(Movement(kind="pairs", seatings=seatings)) == {"rematch"}


def test_halves_on_different_boards():
    assert messages(changed(whist(), (4, 3), first_board=11, last_board=12), "unmatched-half") == [
        "Round 4, table 3: NS 3 plays EW 1 on boards 11-12, but NS 1 plays EW 3 on boards 3-4 "
        "(round 1, table 1)."
    ]


def test_a_half_that_is_never_played():
    assert broken(replace(whist(), seatings=whist().seatings[1:])) == {"unmatched-half"}


def test_a_valid_pairs_movement_is_not_thereby_valid_for_teams():
    assert not broken(mitchell())
    assert "unmatched-half" in broken(replace(mitchell(), kind="teams", winners=1, entrants=()))


def test_a_break_is_checked_whether_the_movement_or_the_director_asks_for_it():
    assert broken(replace(whist(), breaks=(2,))) == {"open-match-at-break"}
    assert broken(whist(), limits=Limits(break_after=2)) == {"open-match-at-break"}
    assert not broken(family_member("stagger", 8), limits=Limits(break_after=3))


def test_more_tables_than_boards_clash_only_once_the_copies_are_known():
    room = tuple(seating(1, t, t, (t - 1 ^ 1) + 1, 1, size=3) for t in range(1, 5))
    movement = Movement(kind="teams", seatings=room)
    assert [each.rule for each in verify(movement).warnings] == ["split-field", "board-clash"]
    assert broken(movement, limits=Limits(copies=1)) == {"board-clash"}
    assert not broken(movement, limits=Limits(copies=2))


@pytest.mark.parametrize(
    ("kept", "exceeded"),
    [
        ({"rounds": 7}, {"rounds": 6}),
        ({"boards": (22, 28)}, {"boards": (22, 27)}),
        ({"boards": 28}, {"boards": 29}),
        ({"boards_per_round": 4}, {"boards_per_round": 3}),
        ({"max_boards": 32}, {"max_boards": 31}),
        ({"max_shares": 4}, {"max_shares": 3}),
        ({"max_shares": 0, "copies": 2}, {"max_shares": 0, "copies": 1}),
        ({"break_after": 3}, {"break_after": 8}),
        ({"boards_per_round": (4, 4)}, {"boards_per_round": (4, 3), "break_after": 3}),
    ],
)
def test_each_limit_at_its_edge(kept, exceeded):
    stagger = family_member("stagger", 8)
    assert not broken(stagger, limits=Limits(**kept))
    assert broken(stagger, limits=Limits(**exceeded)) == {"limit"}


def test_a_copy_that_the_director_lacks():
    assert broken(named("stagger", 8, copies=2), limits=Limits(copies=1)) == {"limit"}


def test_a_fault_wholly_in_history_is_a_warning():
    wrong = changed(mitchell(), (2, 1), first_board=1, last_board=2)
    past = verify(replace(wrong, history=2))
    assert {each.round for each in past.warnings if each.rule == "replay"} == {2}
    assert all(each.round > 2 for each in past.faults)


def test_a_void_half_needs_no_other():
    lone = replace(whist(), seatings=whist().seatings[1:])
    assert not broken(changed(lone, (4, 3), void=True))


def test_the_facts_of_a_short_movement():
    movement = named(
        "incomplete-american-whist", 12, rounds=10, boards_per_round=(3, 2), break_after=4
    )
    facts = verify(movement).facts
    assert (facts.boards_played, facts.boards_in_circulation, facts.max_shares) == (24, 36, 0)
    assert facts.never_meet == tuple((team, team + 6) for team in range(1, 7))
    assert (facts.opponents, facts.complete, facts.compare_after) == (10, False, (4, 10))


def test_k_tables_on_one_set_make_k_less_the_copies_shares():
    circulation = named("circulation", 4)
    assert verify(circulation).facts.shares == (3, 3, 3)
    assert verify(circulation, limits=Limits(copies=2)).facts.shares == (2, 2, 2)


def test_a_missing_table_is_pointed_out():
    short = replace(mitchell(), seatings=tuple(s for s in mitchell().seatings if s.table != 3))
    assert [each.message for each in verify(short).warnings] == ["Nothing is played at table 3."]


def other_number(random, number, highest):
    return random.choice([each for each in range(1, highest + 1) if each != number])


def replayed(random, movement, s):
    other = random.choice([e for e in movement.seatings if e.ns == s.ns and e.round != s.round])
    return {"first_board": other.first_board, "last_board": other.last_board}


def met_again(random, movement, s):
    others = [e for e in movement.seatings if e.ns == s.ns and e.round != s.round]
    return {"ew": random.choice(others).ew}


MUTATIONS = {
    "ns": (lambda r, m, s: {"ns": other_number(r, s.ns, m.tables)}, "double-seating"),
    "ew": (lambda r, m, s: {"ew": other_number(r, s.ew, m.tables)}, "double-seating"),
    "table": (lambda r, m, s: {"table": other_number(r, s.table, m.tables)}, "double-seating"),
    "round": (lambda r, m, s: {"round": other_number(r, s.round, m.rounds)}, "double-seating"),
    "own team": (lambda r, m, s: {"ew": s.ns}, "own-team"),
    "old opponents": (met_again, "rematch"),
    "old boards": (replayed, "replay"),
    "new boards": (lambda r, m, s: {"first_board": 901, "last_board": 902}, "unmatched-half"),
    "a board short": (lambda r, m, s: {"last_board": s.last_board - 1}, "unmatched-half"),
}


@pytest.fixture(scope="module")
def sound():
    families = {"thurner": 8, "patton": 8, "stagger": 6}
    return [whist(7), *(family_member(name, teams) for name, teams in families.items())]


@pytest.mark.parametrize("mutation", MUTATIONS)
def test_each_kind_of_mutation_is_caught(sound, mutation):
    random = Random(mutation)
    change, rule = MUTATIONS[mutation]
    for _ in range(15):
        movement = random.choice(sound)
        target = random.choice(movement.seatings)
        where = target.round, target.table
        faults = verify(changed(movement, where, **change(random, movement, target))).faults
        assert rule in {each.rule for each in faults}
        assert all(each.round and each.table and each.pair and each.boards for each in faults)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"round": 0}, "round"),
        ({"ns": -1}, "ns"),
        ({"last_board": 2}, "3-2 run backwards"),
        ({"table": "1"}, "table"),
        ({"ew": True}, "ew"),
    ],
)
def test_a_seating_that_makes_no_sense_cannot_be_made(change, said):
    with pytest.raises(InputError, match=said):
        changed(whist(), (1, 1), **change)


def test_a_clash_names_both_of_its_seatings():
    report = verify(changed(mitchell(5), (1, 1), ew=2))
    assert [(f.rule, f.round, f.table, f.other_round, f.other_table) for f in report.faults] == [
        ("double-seating", 1, 2, 1, 1),
        ("replay", 3, 4, 1, 1),
        ("rematch", 5, 1, 1, 1),
    ]


def no_comparison(movement):
    return [each for each in verify(movement).warnings if each.rule == "no-comparison"]


def test_boards_that_are_scored_once_are_named_in_a_warning():
    one_round = Movement(kind="pairs", seatings=(seating(1, 1, 1, 2, 1), seating(1, 2, 3, 4, 2)))
    (warning,) = no_comparison(one_round)
    assert warning.message == (
        "Boards 1-4 are scored at only one table, with no other result for comparison."
    )
    assert warning.boards == (1, 2, 3, 4) and verify(one_round).valid


def test_which_results_are_compared():
    shared = Movement(kind="pairs", seatings=(seating(1, 1, 1, 2, 1), seating(1, 2, 3, 4, 1)))
    assert boards_without_comparison(shared) == {}
    assert boards_without_comparison(changed(shared, (1, 2), last_board=3)) == {1: [3]}
    assert boards_without_comparison(changed(shared, (1, 2), void=True)) == {1: [1, 2]}
    assert boards_without_comparison(changed(shared, (1, 2), section=2, table=1)) == {}
    two_sessions = changed(shared, (1, 2), round=2, session=2)
    assert boards_without_comparison(two_sessions) == {1: [1, 2], 2: [1, 2]}
    assert no_comparison(two_sessions)[1].message.startswith("Boards 1-2 of session 2 are")


def test_an_individual_needs_comparisons_but_teams_and_a_single_table_do_not():
    first = replace(seating(1, 1, 1, 2, 1), south=3, west=4)
    second = replace(seating(1, 2, 5, 6, 2), south=7, west=8)
    two_tables = Movement(kind="individual", seatings=(first, second))
    assert boards_without_comparison(two_tables) == {1: [1, 2, 3, 4]}
    assert not no_comparison(Movement(kind="individual", seatings=(first,)))
    assert not no_comparison(replace(whist(), seatings=whist().in_round(1)))


@pytest.mark.parametrize(
    ("boards", "sharing_matches", "copies"), [(2, 0, 1), (3, 0, 1), (3, 1, 2), (4, 1, 1), (4, 2, 2)]
)
def test_a_triangle_plays_its_boards_twice_in_the_round(boards, sharing_matches, copies):
    movement = round_with_a_triangle(boards, sharing_matches)
    assert not broken(movement, limits=Limits(copies=copies))
    assert broken(movement, limits=Limits(copies=1)) == ({"board-clash"} if copies > 1 else set())


def test_sections_on_the_same_boards_are_warned_of_too_few_copies():
    sections = join_simultaneous(mitchell(), mitchell())
    report = verify(sections, limits=Limits(copies=1))
    assert report.valid and "you need 2 copies (--copies 2)" in report.warnings[-1].message
    for enough in (Limits(), Limits(copies=2)):
        assert [each.rule for each in verify(sections, limits=enough).warnings] == ["split-field"]
