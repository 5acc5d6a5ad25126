"""The checker and the pack count the copies of the boards by one rule."""

from dataclasses import replace
from random import Random

import pytest
from builders import broken
from crowded import barometer, individual_barometer, round_with_a_triangle
from playing import family_member

from movesmith import InputError, Limits, Request, design, export, verify
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith.models.sections import join_simultaneous
from movesmith.models.sessions import join_sessions


def pairs(random):
    return barometer(random.randint(2, 7), random.randint(1, 4))


def replanned(random):
    """Return an evening whose crowded first round has been played."""
    crowded = barometer(random.randint(4, 9), random.randint(1, 3))
    kept = [each for each in crowded.seatings if each.round == 1 or each.table <= 3]
    return replace(crowded, seatings=tuple(kept), history=1)


EVENTS = {
    "pairs": pairs,
    "teams": lambda random: family_member("circulation", 4, boards_per_round=random.randint(4, 6)),
    "a triangle": lambda random: round_with_a_triangle(random.randint(2, 5), random.randint(0, 4)),
    "an individual": lambda random: individual_barometer(*random.choices(range(1, 6), k=2)),
    "sections": lambda random: join_simultaneous(pairs(random), barometer(3, random.randint(1, 4))),
    "sessions": lambda random: replace(join_sessions([pairs(random), pairs(random)]), meetings=2),
    "a re-plan": replanned,
}


@pytest.mark.parametrize("kind", EVENTS)
def test_what_the_checker_passes_on_some_copies_prints_with_that_many(kind):
    random = Random(kind)
    passed = 0
    for _ in range(30):
        movement, copies = EVENTS[kind](random), random.randint(1, 6)
        limits = Limits(copies=copies)
        report = verify(movement, limits=limits)
        if report.faults or "sections-share" in {each.rule for each in report.warnings}:
            with pytest.raises(InputError, match="copies"):
                pack_sessions(movement, PackOptions(copies=copies))
            continue
        passed += 1
        for session in pack_sessions(movement, PackOptions(copies=copies)):
            assert session.copies <= copies and not session.notices
            for section in session.sections:  # now with a copy named at every table
                assert not broken(section.movement, limits=limits)
    assert passed >= 8


def test_unequal_sections_get_the_copies_that_each_needs():
    sections = join_simultaneous(barometer(6, 2), barometer(2, 2))
    (event,) = pack_sessions(sections, PackOptions(copies=4))
    assert [each.copies for each in event.sections] == [[1, 2, 3], [4]]


def test_a_triangle_keeps_its_copy_when_it_passes_its_boards_on():
    (event,) = pack_sessions(round_with_a_triangle(3, 1), PackOptions())
    on_board_1 = [s for s in event.sections[0].movement.seatings if s.first_board == 1]
    assert [(s.table, s.copy) for s in on_board_1] == [(1, 2), (2, 2), (4, 1), (5, 1)]


def test_a_triangle_of_one_board_matches_prints_on_one_copy():
    request = Request(teams=9, rounds=7, odd_team="triangle", max_boards=32, copies=1)
    movement = design(replace(request, boards_per_round=3), workers=1).movement
    assert export(movement, "announcement").notices == []
    assert export(movement, "announcement", copies=1).notices == []


def test_a_triangle_in_a_small_box_is_given_sets_that_have_time_for_it():
    request = Request(teams=17, rounds=5, odd_team="triangle", boards_per_round=3, max_boards=24)
    movement = design(replace(request, copies=1), workers=1).movement
    assert export(movement, "announcement").notices == []
