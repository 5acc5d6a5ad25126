"""Wishes that no renumbering meets are met table by table, or by changing players' seats."""

import pytest
from builders import encode, verdict

from movesmith import Request, design, verify
from movesmith.models.instructions.derive import derive
from movesmith.models.request import SearchOptions
from movesmith.solver.design.loop import DesignLoop
from movesmith.solver.design_task import DesignTask
from movesmith.solver.effort import Effort
from movesmith.solver.sources import table_by_table


@pytest.mark.parametrize(
    "asked",
    [
        {"teams": 6, "rounds": 4, "away": "2@1", "meet": "1,3@2", "stay": "4@1"},
        {"pairs": 8, "rounds": 4, "away": "3@2", "apart": "1,2", "stay": "5@2"},
        {"pairs": 7, "rounds": 3, "meet": "NS1,EW4@2", "stay": "NS2@3"},
        {"pairs": 6, "rounds": 4, "sessions": 2, "meet": "1,2@3"},
    ],
    ids=str,
)
def test_an_evening_that_is_chosen_table_by_table_meets_the_wishes(asked):
    request = Request(boards_per_round=4, **asked)
    effort = Effort.starting_now(SearchOptions(time_limit=600, workers=1), None)
    loop = DesignLoop(DesignTask(request), "any", effort)
    loop.shortlist.add(table_by_table.SOURCE.drafts(loop))
    assert verify(loop.best().movement, limits=request).valid


def test_an_absence_may_allow_what_counting_refutes_for_the_full_field():
    asked = {"teams": 9, "max_shares": 0, "boards": 27, "copies": 2}
    assert verdict(Request(**asked)).status == "impossible"
    movement = verdict(Request(away="5@1", **asked)).movement
    assert all(5 not in (each.ns, each.ew) for each in movement.in_round(1))


def test_a_player_may_be_away_for_longer_than_anybody_rests():
    movement = verdict(Request(players=7, rounds=6, sessions=2, away=["1@6", "3@1-2"])).movement
    seated = [{s.ns, s.south, s.ew, s.west} for s in movement.seatings]
    assert len(seated) == 6
    assert 3 not in seated[0] | seated[1]
    assert 1 not in seated[5]


def test_sections_take_a_half_table_each_if_a_wish_needs_that():
    request = Request(pairs=26, sections=2, copies=2, meet="NS5,EW5@7")
    entrants = verdict(request).movement.entrants
    assert sum(each.section == 1 for each in entrants) == 13


def test_a_spare_player_takes_the_seat_of_one_who_is_away():
    movement = verdict(Request(players=9, away="4@1-2")).movement
    assert [len(movement.in_round(number)) for number in (1, 2)] == [2, 2]


def test_a_howell_keeps_its_one_move_though_a_pair_miss_a_round():
    instructions = derive(verdict(Request(pairs=8, away="5@2")).movement)
    assert len({each.people for each in instructions.moments[1:]}) == 1


def test_boards_that_an_absence_leaves_with_one_result_get_a_warning():
    outcome = design(Request(players=8, away="4@1"), source="catalogue")
    assert any("cannot be matchpointed" in each for each in outcome.warnings)


def test_teams_of_eight_who_lose_a_match_are_not_said_to_meet_equally_many():
    movement = verdict(Request(teams=4, team_size=8, away="2@1")).movement
    assert b"meets at least 2 opponents" in encode(movement, "text")
