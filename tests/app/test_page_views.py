"""The page's plan and grid say what the schedule says."""

from functools import cache
from itertools import combinations
from random import Random

import pytest
from builders import changed, mitchell, named

from movesmith import Limits, Request, design, replan
from movesmith._web.movement_view import MovementView
from movesmith._web.plan_drawing import TABLE, PlanDrawing, PlanOptions
from movesmith._web.schedule_grid import ScheduleGrid
from movesmith.models.movement import itineraries, units_at

REQUESTS = [
    {"teams": 9},
    {"teams": 12},
    {"teams": 8, "movement": "patton"},
    {"teams": 6, "movement": "new-england-relay"},
    {"teams": 14, "copies": 2, "sections": 2},
    {"pairs": 11},
    {"pairs": 15, "winners": 1, "room": "circle"},
    {"pairs": 28, "copies": 2, "movement": "web", "rounds": 8},
]


@pytest.mark.parametrize("players", [5, 14, 29])
def test_the_plan_of_an_individual_has_four_at_a_table(players):
    movement = design(Request(players=players), source="catalogue").movement
    plan = PlanDrawing(
        MovementView.checked(movement, Limits(), ()), PlanOptions(2, movement.entrants[1])
    )
    pieces = {each.place: [occupant.name for occupant in each.occupants] for each in plan.pieces}
    for s in movement.in_round(2):
        assert pieces[s.table] == [f"N {s.ns}", f"S {s.south}", f"E {s.ew}", f"W {s.west}"]
    assert [card.title for card in plan.route] == ["Player 2"]


@cache
def example(index):
    if index == len(REQUESTS):
        return replan(mitchell(5), played=2, leave=["NS3"], workers=1).movement
    return design(Request(**REQUESTS[index]), source="catalogue").movement


@pytest.mark.parametrize("index", range(len(REQUESTS) + 1))
def test_every_round_of_the_plan_agrees_with_the_schedule(index):
    movement = example(index)
    view, routes = MovementView.checked(movement, Limits(), ()), itineraries(movement)
    frames = set()
    for number in range(movement.history + 1, movement.rounds + 1):
        plan = PlanDrawing(view, PlanOptions(round=number))
        pieces = {(each.section, each.place): each for each in plan.pieces}
        seatings = movement.in_round(number)
        for seating in seatings:
            piece = pieces[seating.section, seating.table]
            assert [each.name for each in piece.occupants] == [
                f"NS {seating.ns}",
                f"EW {seating.ew}",
            ]
            assert piece.boards.startswith(f"{seating.first_board}-{seating.last_board}")
            same = [s for s in seatings if (s.boards, s.copy) == (seating.boards, seating.copy)]
            assert piece.shared == (len(same) > 1)
            for occupant, pair in zip(piece.occupants, units_at(movement, seating), strict=True):
                for following in (s for s in routes[pair] if s.round == number + 1):
                    assert (occupant.next_table or seating.table) == following.table
        playing = sum(len(each.occupants) for each in plan.pieces if not each.idle)
        assert playing == 2 * len(seatings)
        frames.add((plan.corner, plan.size))
    assert len(frames) == 1
    tables = [each.spot for each in plan.pieces if each.shape != "stand"]
    assert all(abs(one - other) > 2 * TABLE for one, other in combinations(tables, 2))


def test_arrows_run_from_where_pairs_and_boards_are_to_where_they_go():
    view = MovementView.checked(mitchell(5), Limits(room="line"), ())
    for boards, style, step in (False, "EW", 1), (True, "boards", -1):
        lines = PlanDrawing(view, PlanOptions(round=1, boards=boards)).lines
        ends = {(kind, round(line[0].real), round(line[-1].real)) for kind, line in lines}
        assert ends == {(style, table, (table + step) % 5) for table in range(5)}


def test_a_route_marks_each_table_with_the_round_in_which_it_is_visited():
    movement = example(4)
    team = movement.entrants[-1]
    plan = PlanDrawing(MovementView.checked(movement, Limits(), ()), PlanOptions(round=2, who=team))
    away = [s for s in movement.seatings if (s.section, s.ew) == (2, team.number)]
    visits = {(each.section, each.place): each.visits for each in plan.pieces if each.visits}
    assert visits == {(2, each.table): (each.round,) for each in away}
    assert {each.place for each in plan.pieces if each.chosen} == {team.number, away[1].table}


@pytest.mark.parametrize("make", [lambda: named("stagger", 12), lambda: mitchell(7)])
def test_whichever_cell_is_wrong_is_marked(make):
    movement, random = make(), Random(1)
    for seating in movement.seatings:
        where, other = (seating.round, seating.table), random.choice(movement.seatings)
        boards = {"first_board": other.first_board, "last_board": other.last_board}
        for slip in {"ns": other.ns}, {"ew": other.ew}, boards:
            if (wrong := changed(movement, where, **slip)) != movement:
                grid = ScheduleGrid(MovementView.checked(wrong, Limits(), ()))
                assert grid.cells[1, *where].faults
                assert grid.worst in (None, (1, *where))
