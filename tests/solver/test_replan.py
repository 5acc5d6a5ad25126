"""Re-planning keeps what was played, refuses nonsense, and searches where no remedy will do."""

from collections import Counter
from dataclasses import replace

import pytest
from builders import mitchell, named, whist

from movesmith import InputError, Limits, Request, design, read, replan, verify, write


def replanned(movement, played, **options):
    revision = replan(movement, played=played, workers=1, **{"time_limit": 120} | options)
    new = revision.movement
    assert new.history == played and verify(new).valid
    if "played_boards" not in options:
        history = [replace(s, void=False) for s in new.seatings if s.round <= played]
        assert history == [replace(s, void=False) for s in movement.seatings if s.round <= played]
    return revision


def to_come(movement):
    return [each for each in movement.seatings if each.round > movement.history]


def test_with_nothing_amiss_nothing_changes():
    revision = replanned(mitchell(7), 3)
    assert revision.movement.seatings == mitchell(7).seatings and revision.new_cards == ()


def test_one_pair_leaves_from_each_line_and_nobody_sits_out():
    movement = design(Request(pairs=18, winners=2, rounds=6, boards_per_round=2)).movement
    seatings = to_come(replanned(movement, 2, leave=["NS3", "ew7"]).movement)
    assert Counter(each.round for each in seatings) == dict.fromkeys(range(3, 7), 8)
    assert all(s.ns != 3 and s.ew != 7 and s.ns == s.table for s in seatings)


def test_a_team_leaves_and_the_others_finish_their_matches():
    revision = replanned(whist(9), 3, leave=[7])
    void = [each for each in revision.movement.seatings if each.void]
    assert len(void) == 6 and all(7 in (each.ns, each.ew) for each in void)
    assert verify(revision.movement).warnings == ()
    assert len(to_come(revision.movement)) == 35  # all 56 halves among eight teams, less 21 played
    assert sum("is void" in each for each in revision.changes) == 6
    assert revision.new_cards == ()  # those due to meet team 7 sit out


def test_after_the_wrong_set_nobody_replays_a_board():
    revision = replanned(mitchell(7), 2, played_boards={(2, 4): (1, 2)})
    assert revision.movement.in_round(2)[3].boards == range(1, 3)
    plans = (revision.movement, *revision.alternatives)
    assert sorted(len(to_come(each)) for each in plans) == [33, 35]
    assert not [w for each in plans for w in verify(each).warnings if w.rule == "replay"]


def test_a_replay_that_has_happened_is_only_a_warning():
    revision = replanned(mitchell(5), 2, played_boards={(2, 1): (1, 2)})
    assert "replay" in {each.rule for each in verify(revision.movement).warnings}


def test_a_newcomer_takes_turns_with_the_others_at_sitting_out():
    seatings = to_come(replanned(mitchell(7), 2, join=1).movement)
    assert (
        min(Counter(each.ns for each in seatings).values()) == 4
        and max(s.ns for s in seatings) == 8
    )


def test_a_team_joins():
    revision = replanned(named("stagger", 8, boards_per_round=2), 3, join=1)
    assert "The newcomers are team 9." in revision.changes
    assert any(each.ns == 9 for each in to_come(revision.movement))


def test_fewer_rounds_leave_no_match_half_played():
    movement = replanned(whist(9), 2, limits=Limits(rounds=6)).movement
    assert movement.rounds == 6 and not any(each.void for each in movement.seatings)
    assert len(to_come(movement)) == 36


def test_a_howell_loses_a_pair_and_then_another():
    first = replanned(design(Request(pairs=10)).movement, 2, leave=[4]).movement
    second = replanned(first, 4, leave=[9]).movement
    assert not {4, 9} & {pair for each in to_come(second) for pair in (each.ns, each.ew)}


def test_limits_are_kept():
    limits = Limits(max_shares=0, room="circle", max_walk=3)
    movement = replanned(mitchell(7), 2, leave=["NS3", "EW5"], limits=limits, time_limit=3).movement
    assert verify(movement, limits=limits).valid


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"played": 6}, "--played must be a whole number from 0 to 5"),
        ({"played": 2, "leave": [3]}, "Write it like EW5"),
        ({"played": 2, "leave": ["NS9"]}, "nobody"),
        ({"played": 2, "join": -1}, "--join"),
        ({"played": 2, "played_boards": {(3, 1): (1, 2)}}, "not a table in play in rounds 1-2"),
        ({"played": 2, "played_boards": {(2, 1): (4, 3)}}, "boards 4-3 run backwards"),
        ({"played": 2, "played_boards": {(2, 1): (40, 41)}}, "boards 40-41 are not in play"),
        ({"played": 2, "played_boards": {(2, 1): (1, 6)}}, "6 boards, and a set has 2"),
        ({"played": 2, "limits": Limits(boards_per_round=3)}, "more than the 2 boards"),
        ({"played": 3, "limits": Limits(rounds=2)}, "fewer than the 3 played"),
    ],
)
def test_nonsense_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        replan(mitchell(5), **options)


def test_the_command_writes_what_convert_takes(cli, tmp_path):
    write(whist(7), old := tmp_path / "old.csv")
    ran = cli("replan", old, "--played 2 --leave 3 -o", new := tmp_path / "new.json")
    assert ran.code == 0 and "is void" in ran.err and "Keep your cards" in ran.err
    assert read(new)[0].history == 2
    assert cli("convert", new, "-o", tmp_path / "new.csv").code == 0
    assert cli("verify", tmp_path / "new.csv").code == 0
    assert cli("replan", old, "--played 2 --played-boards 2-1").code == 2


def test_rounds_with_different_tables_in_play_print_and_read_back(tmp_path):
    movement = replanned(mitchell(7), 2, leave=["NS3", "EW5"]).movement
    write(movement, tmp_path / "new.txt")
    assert read(tmp_path / "new.txt")[0].seatings == movement.seatings


def test_those_who_have_gone_home_are_not_sitting_out():
    revision = replan(mitchell(7), played=2, leave=["NS3"], workers=1)
    assert revision.changes[0] == "NS 3 are leaving."
    facts = verify(revision.movement).facts
    assert (facts.sit_outs, facts.longest_sit_out) == (5, 2)


def test_a_round_that_is_wholly_lost_is_named_once():
    revision = replanned(whist(9), 6, limits=Limits(rounds=7))
    void = [each for each in revision.changes if "is void" in each]
    assert void == ["All of round 1 is void, since its matches have no other halves."]
