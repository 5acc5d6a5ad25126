"""Where pairs are numbered as NS or as EW, some may have sat the other way."""

from dataclasses import replace

import pytest
from builders import mitchell, whist

from movesmith import InputError, Request, design, read, replan, verify, write
from movesmith.models.movement import with_changes
from movesmith.models.sections import join_sections


def plan(movement, played, **mishap):
    return replan(movement, played=played, **mishap, workers=1, time_limit=1)


def at(movement, number, table):
    return next(each for each in movement.in_round(number) if each.table == table)


def turned(seating):
    return {(seating.round, seating.table): (f"EW{seating.ew}", f"NS{seating.ns}")}


@pytest.mark.parametrize("played", [2, 4])
def test_a_table_that_sat_the_wrong_way_round_keeps_its_results_and_its_cards(played):
    old = mitchell(7)
    revision = plan(old, played, sat=turned(at(old, 2, 5)))
    assert revision.movement.seatings == old.seatings and not revision.new_cards
    (task,) = revision.scoring
    assert "round 2, table 5" in task and "arrow-switched, so that EW 4 get the NS score" in task
    is_sent_back = any("EW 4 sit EW at table 6" in each for each in revision.changes)
    assert is_sent_back == (played == 2)


def test_a_pair_may_be_at_the_wrong_table_and_the_wrong_way_round():
    old = mitchell(7)
    revision = plan(old, 2, sat={(2, 5): ("EW3", "NS5")})
    assert [(each.ns, each.ew) for each in revision.movement.in_round(2)[3:5]] == [(4, 4), (5, 3)]
    assert any("EW 3 get the NS score" in each for each in revision.scoring)


def test_a_pair_who_met_their_own_line_never_play_those_boards_again(tmp_path):
    old = mitchell(7)
    seen_by_ns_2, seen_by_ew_4 = at(old, 2, 5).boards, at(old, 2, 2).boards
    assert at(old, 2, 5).ew == 4
    first = plan(old, 2, sat={(2, 5): (5, "NS2")})
    write(first.movement, tmp_path / "now.json")
    second = plan(read(tmp_path / "now.json")[0], 3, leave=["EW7", "NS7"])
    for movement in (first.movement, *first.alternatives, second.movement, *second.alternatives):
        assert verify(movement).valid
        for each in (s for s in movement.seatings if s.round > 2):
            assert (each.ns, each.boards) != (2, seen_by_ns_2)
            assert (each.ew, each.boards) != (4, seen_by_ew_4)
    as_printed = replace(first.movement, seatings=old.seatings)
    assert any("in the other line" in each.message for each in verify(as_printed).faults)


def test_boards_that_a_stray_pair_had_played_already_are_cancelled():
    revision = plan(mitchell(7), 2, sat={(2, 5): (5, "NS6")})
    assert any("Cancel the results of round 2, table 5" in each for each in revision.scoring)


def test_in_the_first_round_two_pairs_keep_the_numbers_of_the_seats_that_they_took():
    old = join_sections([mitchell(5), mitchell(5)], 1)
    names = (replace(e, name=f"{e.section}{e.direction}{e.number}") for e in old.entrants)
    old = with_changes(old, entrants=tuple(names))
    new = plan(old, 1, sat={(2, 1, 2): (2, "NS3")}).movement
    moved = {e.name: (e.direction, e.number) for e in set(new.entrants) - set(old.entrants)}
    assert moved == {"2NS3": ("EW", 2), "2EW2": ("NS", 3)} and new.seatings == old.seatings


def test_the_other_half_of_a_match_is_turned_too_if_there_is_still_time():
    old = whist(7)
    half = at(old, 1, 1)
    (other,) = [each for each in old.seatings if (each.ns, each.ew) == (half.ew, half.ns)]
    in_time = plan(old, 1, sat=turned(half))
    assert in_time.movement.seatings == old.seatings
    told = f"Table {other.table}: in round {other.round}, sit the wrong way round too"
    assert any(each.startswith(told) for each in in_time.changes)
    assert "cannot be scored" in " ".join(plan(old, other.round, sat=turned(half)).changes)
    both = plan(old, other.round, sat=turned(half) | turned(other))
    assert "cannot be scored" not in " ".join(both.changes) and len(both.scoring) == 2


def test_the_command_takes_a_pairs_line(cli, tmp_path):
    write(mitchell(7), tmp_path / "evening.json")
    ran = cli("replan", tmp_path / "evening.json", "--played 2 --sat 2:5:ew4:NS5")
    assert ran.code == 0 and "Table 5: finish the round as you are sitting." in ran.out
    ran = cli("replan", tmp_path / "evening.json", "--played 2 --sat 2:EW5:4:5")
    assert ran.code == 2 and "like 2:5:5:7 or 2:5:EW7:NS5" in ran.err


def test_a_line_is_refused_where_it_makes_no_sense():
    howell = design(Request(pairs=8), workers=1).movement
    with pytest.raises(InputError, match="write just 3"):
        plan(howell, 1, sat={(1, 1): ("EW3", 4)})
    with pytest.raises(InputError, match="two NS pairs cannot play half of a match"):
        plan(whist(7), 1, sat={(1, 1): (1, "NS2")})
    with pytest.raises(InputError, match="there is no EW 9"):
        plan(mitchell(7), 1, sat={(1, 1): ("EW9", "NS1")})
