"""The late slip is obeyed as a director would obey it, and held to the rules with no checker."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import dist

import pytest

import movesmith
from movesmith import Listed, Request

EVENTS = {
    "a Mitchell": {"pairs": 14, "may_join": 2},
    "a Howell with a half table": {"pairs": 9, "may_join": 2},
    "no sharing": {"pairs": 14, "max_shares": 0, "may_join": 2},
    "sections": {"pairs": 27, "sections": 2, "copies": 2, "may_join": 1},
    "sessions": {"pairs": 8, "sessions": 2, "may_join": 1},
    "teams": {"teams": 7, "may_join": 1},
    "a bye": {"teams": 5, "head_to_head": True, "odd_team": "bye", "may_join": 1},
    "an individual": {"players": 8, "may_join": 1},
}


@cache
def designed(name):
    return movesmith.design(Request(**EVENTS[name]), workers=1).movement


def numbers_in(seating):
    if seating.south:
        return {"N": seating.ns, "S": seating.south, "E": seating.ew, "W": seating.west}
    return {"NS": seating.ns, "EW": seating.ew}


def room_of(movement):
    """Return the boards and the number in each seat, by round, section and table."""
    return {
        (each.round, each.section, each.table): (each.boards, numbers_in(each))
        for each in movement.seatings
    }


def obeyed(movement, arrival):
    """Return the room as it is if everybody follows their card, but for what the routes say."""
    room = room_of(movement)
    for route in arrival.routes:
        title, _, session = route.title.partition(", in session ")
        before = min(s.round for s in movement.seatings if s.session == int(session or 1)) - 1
        words = title.replace(",", "").split()
        section = int(words[1]) if words[0] == "Section" else 1
        headings, *columns = zip(*route.rows, strict=True)
        for cells in (dict(zip(headings, each, strict=True)) for each in columns):
            if cells["Table"] == "out":
                continue
            number, seat = before + int(cells["Round"]), cells["Sit"]
            first, _, last = cells["Boards"].partition("-")
            boards = range(int(first), int(last or first) + 1)
            _, seats = room.setdefault((number, section, int(cells["Table"])), (boards, {}))
            if cells.get("In place of", "-") != "-":
                assert seats[seat] == int(cells["In place of"])
            seats[seat] = int(words[-1])
            if seat in ("NS", "EW"):
                seats.setdefault("EW" if seat == "NS" else "NS", int(cells["Against"]))
    return room


def require_the_rules(movement, room):
    """Nobody is in two places, replays a board, or meets a pair or a partner twice."""
    has_lines = movement.winners == 2 or movement.kind == "teams"
    session = {each.round: each.session for each in movement.seatings}
    seated, played, met = Counter(), Counter(), Counter()
    for (number, section, _), (boards, seats) in room.items():
        who = {seat: (section, seat if has_lines else "", n) for seat, n in seats.items()}
        seated.update((number, each) for each in who.values())
        played.update((session[number], board, each) for board in boards for each in who.values())
        couples = ["NS", "EW"] if len(seats) == 4 else [("NS", "EW")]
        met.update(frozenset(who[seat] for seat in couple) for couple in couples)
    assert max(seated.values()) == max(played.values()) == 1
    assert max(met.values()) <= movement.meetings
    if movement.kind == "teams":
        halves = {(seats["NS"], seats["EW"], boards) for boards, seats in room.values()}
        assert halves == {(ew, ns, boards) for ns, ew, boards in halves}


@pytest.mark.parametrize("name", EVENTS)
def test_the_slip_keeps_the_rules_and_is_the_replan_of_the_saved_file(name, tmp_path):
    movement = designed(name)
    movesmith.write(movement, tmp_path / "evening.json")
    (saved,) = movesmith.read(tmp_path / "evening.json")
    arrivals = movesmith.late_slip(movement).arrivals
    assert arrivals == movesmith.late_slip(saved).arrivals
    most = EVENTS[name]["may_join"]
    assert [(each.join, each.played) for each in arrivals] == [
        (join, played) for join in range(1, most + 1) for played in (0, 1)
    ]
    for arrival in arrivals:
        effort = {"time_limit": 0.1, "seed": 7, "workers": 1}
        plan = movesmith.replan(saved, played=arrival.played, join=arrival.join, **effort).movement
        assert len(plan.entrants) == len(saved.entrants) + arrival.join
        assert plan.event.may_join == most - arrival.join
        if arrival.played or "during round 1" in arrival.title:
            room = obeyed(saved, arrival)
            require_the_rules(saved, room)
            assert room == room_of(plan)
        else:
            assert plan.name in " ".join(arrival.steps)
            assert obeyed(plan, arrival) == room_of(plan)


def test_a_half_table_is_filled_with_no_other_seat_changed():
    movement = designed("a Howell with a half table")
    plan = movesmith.replan(movement, played=0, join=1).movement
    assert set(movement.seatings) < set(plan.seatings)
    assert len(plan.seatings) == 5 * movement.rounds


def test_two_late_pairs_rove_where_no_table_may_share():
    plan = movesmith.replan(designed("no sharing"), played=1, join=2, time_limit=0.1).movement
    on_a_set = Counter((each.round, each.first_board) for each in plan.seatings)
    assert max(on_a_set.values()) == 1 and plan.limits.max_shares == 0


@pytest.mark.parametrize("pairs", [10, 14])
def test_a_rover_spares_those_who_cannot_move(pairs):
    rows = [Listed(name=f"Pair {n}", stationary=n < 2) for n in range(pairs)]
    request = Request(pairs=pairs, entrants=rows, may_join=1)
    movement = movesmith.design(request, workers=1).movement
    plan = movesmith.replan(movement, played=1, join=1, time_limit=0.1).movement
    for entrant in (each for each in movement.entrants if each.stationary):
        tables = [
            each.table
            for each in plan.seatings
            for seat, number in numbers_in(each).items()
            if number == entrant.number and entrant.direction in (None, seat)
        ]
        assert len(tables) == movement.rounds and len(set(tables)) == 1


def test_the_slip_goes_once_it_is_too_late_or_they_have_come():
    movement = designed("a Mitchell")
    one_came = movesmith.replan(movement, played=1, join=1, time_limit=0.1).movement
    assert [(e.join, e.played) for e in movesmith.late_slip(one_came).arrivals] == [(1, 1)]
    assert not movesmith.late_slip(replace(movement, history=2))
    assert not movesmith.late_slip(movesmith.design(Request(pairs=14)).movement)


def test_a_half_table_is_preferred_to_a_rover_and_the_answer_says_why():
    def tables_on_a_set(movement):
        plan = movesmith.replan(movement, played=1, join=1, time_limit=0.1).movement
        return max(Counter((each.round, each.first_board) for each in plan.seatings).values())

    request = Request(pairs=17, max_boards=24)
    usual = movesmith.design(request, workers=1)
    expecting = movesmith.design(replace(request, may_join=1), workers=1)
    assert "less upset" in expecting.why_first and "upset" not in usual.why_first
    with_a_slip = replace(usual.movement, event=replace(usual.movement.event, may_join=1))
    assert tables_on_a_set(expecting.movement) < tables_on_a_set(with_a_slip)


def test_a_rover_keeps_to_the_longest_walk():
    request = Request(pairs=16, room="circle", max_walk=2, may_join=1)
    movement = movesmith.design(request, workers=1).movement
    places = {each.table: (each.x, each.y) for each in movement.room}
    for arrival in movesmith.late_slip(movement).arrivals:
        tables = [int(each) for each in arrival.routes[0].rows[1][1:] if each != "out"]
        assert all(dist(places[a], places[b]) <= 2.001 for a, b in pairwise(tables))


@pytest.mark.parametrize("teams", [12, 16])
def test_a_team_that_was_not_expected_roves_if_no_search_can_seat_it(teams):
    old = movesmith.design(Request(teams=teams)).movement
    new = movesmith.replan(old, played=1, join=1, time_limit=0.001, workers=1).movement
    assert new.in_round(1) == old.in_round(1)
    assert any(each.ns == teams + 1 for each in new.seatings)
