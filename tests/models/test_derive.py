"""`derive` finds the simplest instructions, and `play` obeys them to the letter."""

from dataclasses import replace
from random import Random

import pytest
from builders import changed, mitchell, named, seating, whist
from playing import irregular

from movesmith import Movement, Request, design, repair, replan, swiss
from movesmith.models.instructions import derive as deriving
from movesmith.models.instructions.derive import derive
from movesmith.models.instructions.play import CannotBeObeyedError, follow, play
from movesmith.models.instructions.record import (
    DIRECTOR,
    OUT,
    BoardMove,
    Boards,
    Delivery,
    Pass,
    PeopleMove,
    Seat,
    SeatStep,
    Send,
    Share,
    Stand,
    Step,
)
from movesmith.models.instructions.snapshots import SeatedTwiceError
from movesmith.models.shape import Unit


def designed(**limits):
    return design(Request(**limits), source="catalogue").movement


def east_west(up, last):
    return PeopleMove((SeatStep("EW", Step(up, 1, last), "EW"),))


def moves_of(instructions):
    return {(each.people, each.boards) for each in instructions.between_rounds}


def with_second_move(instructions, **changes):
    first, second, *rest = instructions.moments
    return replace(instructions, moments=(first, replace(second, **changes), *rest))


def test_a_mitchell_is_one_call():
    assert moves_of(derive(mitchell(5))) == {(east_west(1, 5), BoardMove((Step(-1, 1, 5),)))}


def test_teams_start_at_home_and_go_down_two():
    instructions = derive(whist(5))
    assert instructions.set_out.round_zero and instructions.usual_people == east_west(-2, 5)
    assert follow(instructions)[0].seats[Unit(1, "EW", 3)] == Seat(3, "EW")


def test_a_share_and_relay_mitchell_goes_down_one_by_way_of_the_stand():
    instructions = derive(designed(pairs=16))
    by_the_stand = BoardMove((Step(-1, 1, 7),), (Pass(5, "A"), Pass("A", 4)))
    assert moves_of(instructions) == {(east_west(1, 8), by_the_stand)}
    assert instructions.set_out.stands == (Stand("A", 5, 4, (Boards(13, 15),)),)
    assert instructions.set_out.shares == (Share(8, 1),)


@pytest.mark.parametrize("leaver", ["EW3", "NS3", "NS1"])
def test_the_calls_and_the_stand_stay_as_they_were_when_a_pair_leave(leaver):
    before = designed(pairs=15)
    after = derive(replan(before, played=2, leave=[leaver]).movement)
    assert moves_of(after) == moves_of(derive(before))
    assert [each[:3] for each in after.set_out.stands] == [("A", 5, 4)]
    assert after.rounds == range(3, 9) and after.last_played.round == 2


def test_an_arrow_switch_and_a_rover_leave_the_usual_move_alone():
    switched = derive(designed(pairs=18, winners=1, movement="mitchell"))
    assert len(moves_of(switched)) == 1 and switched.moments[-1].switched == tuple(range(1, 10))
    joined = derive(replan(designed(pairs=18), played=2, join=1).movement)
    assert len(moves_of(joined)) == len(joined.set_out.rovers) == 1


def test_a_howell_is_one_cycle_of_seats():
    instructions = derive(designed(pairs=8, movement="howell"))
    assert len({each.people for each in instructions.between_rounds}) == 1
    assert not instructions.usual_people.sends


def test_irregular_evenings_play_back_with_every_board_in_one_place():
    for seed in range(60):
        movement = irregular(Random(seed))
        played = movement.history if movement.history < movement.rounds else 0
        instructions = derive(movement)
        assert sorted(play(instructions)) == [s for s in movement.seatings if s.round > played]
        for state in follow(instructions):
            sets = [*state.boards.values(), *(e for pile in state.piles.values() for e in pile)]
            boards = [(number, each.copy) for each in sets for number in each.numbers]
            assert len(boards) == len(set(boards))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"people": PeopleMove(sends=(Send(Unit(1, "EW", 1), Seat(2, "EW")),))}, "both sent"),
        ({"people": PeopleMove(sends=(Send(Unit(1, "EW", 9), OUT),))}, "not in the set-out"),
        ({"boards": BoardMove(passes=(Pass(1, 2),))}, "two sets of boards arrive at table 2"),
        ({"boards": BoardMove(passes=(Pass(1, DIRECTOR),))}, "table 1 has no boards to play"),
        ({"boards": BoardMove(passes=(Pass(1, "A"),))}, "no stand A"),
        ({"boards": BoardMove(deliveries=(Delivery(Boards(1, 2), 6),))}, "not have board 1"),
        ({"shares": (Share(1, 2),)}, "has boards of its own"),
    ],
)
def test_instructions_that_contradict_themselves_are_refused(changes, complaint):
    with pytest.raises(CannotBeObeyedError, match=f"for round 2, .*{complaint}"):
        play(with_second_move(derive(mitchell(5)), **changes))


def test_wrong_instructions_are_never_returned(monkeypatch):
    wrong = with_second_move(derive(mitchell(5)), people=east_west(2, 5))
    monkeypatch.setattr(deriving, "_describe", lambda movement, played: wrong)
    with pytest.raises(RuntimeError, match="miss the schedule at round 2"):
        derive(mitchell(5))


def test_no_instructions_can_seat_a_pair_twice():
    with pytest.raises(SeatedTwiceError):
        derive(changed(mitchell(5), (2, 1), ew=1))


def test_sets_that_rest_every_other_round_wait_on_stands_and_not_with_the_director():
    instructions = derive(named("new-england-relay", 6))
    assert len(instructions.set_out.stands) == 3
    assert not any(each.boards.collect_all for each in instructions.moments)


@pytest.mark.parametrize("teams", [4, 6, 8, 12])
def test_teams_who_play_head_to_head_are_sent_by_name_and_have_no_rover(teams):
    instructions = derive(designed(teams=teams, head_to_head=True))
    assert not instructions.set_out.rovers
    for each in instructions.moments:
        assert not each.people.turns and not (each.people.steps and each.people.sends)


@pytest.mark.parametrize(
    ("answer", "parts"),
    [
        (lambda: designed(pairs=20, sections=2, copies=2), 2),
        (lambda: designed(teams=9, sessions=2), 2),
        (lambda: swiss(teams=6), 1),
        (lambda: replan(mitchell(5), played=2, leave=["EW1"]).movement, 1),
        (lambda: repair(changed(mitchell(5), (2, 1), ew=1)).movement, 1),
    ],
)
def test_every_section_and_session_of_an_answer_has_been_played_out(monkeypatch, answer, parts):
    movement = answer()
    monkeypatch.setattr(deriving, "_describe", None)  # so only what is remembered can be had
    assert len(deriving.derive_all(movement)) == parts


def test_a_route_is_not_cut_short_where_an_unplayed_set_would_have_waited():
    sets = {(1, 2): 2, (1, 3): 4, (1, 6): 1, (2, 1): 4, (2, 2): 3, (3, 2): 4, (3, 6): 3}
    sets |= {(4, 1): 1, (4, 3): 2, (4, 6): 4}
    seatings = tuple(seating(r, t, t, t, on_set) for (r, t), on_set in sets.items())
    movement = Movement(kind="pairs", winners=2, seatings=seatings)
    assert sorted(play(derive(movement))) == sorted(seatings)


def test_boards_pass_through_a_webs_half_table_so_that_a_late_pair_move_no_stand():
    before = designed(pairs=35, copies=2)
    after = derive(replan(before, played=2, join=1).movement)
    stands = [each[:3] for each in derive(before).set_out.stands]
    assert [each[:3] for each in after.set_out.stands] == stands == [("A", 1, 9), ("B", 10, 18)]


def test_no_stand_is_made_up_for_the_last_round():
    assert not derive(replace(designed(pairs=17), history=8)).set_out.stands


def test_the_boards_usual_move_is_the_one_that_goes_with_the_pairs():
    instructions = derive(designed(teams=8, break_after=4))
    assert instructions.usual_people == east_west(-2, 8)
    assert instructions.usual_boards == BoardMove((Step(-1, 1, 8),))
