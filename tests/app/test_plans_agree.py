"""A re-plan wastes no seats, and agrees with its cards, its files and the rest of what it says."""

import re
from collections import Counter
from functools import cache

import pytest
from entry_lists import listed, tables_of

import movesmith
from movesmith import Limits
from movesmith.solver.revise.replan.replanner import promised_plan

CROSSOVER = {"pairs": 29, "sections": 2, "sessions": 2, "copies": 2, "crossover": True}


@cache
def designed(stationary=(), **asked):
    rows = listed(asked.get("pairs") or asked["teams"], stationary=stationary)
    return movesmith.design(movesmith.Request(entrants=rows, **asked), workers=1).movement


def replan(movement, **happened):
    return movesmith.replan(movement, workers=1, time_limit=1, **happened)


def test_lines_that_are_set_up_again_have_nobody_to_mark_as_missing(cli, tmp_path):
    event = designed(**CROSSOVER)
    assert replan(event, session=2, played=0, leave=[3]).scoring == (
        "Set session 2 up again, with the new movement and its numbers.",
    )
    movesmith.write(event, tmp_path / "event.json")
    flags = "--session 2 --played 0 --leave 3 --workers 1 --format asc -o"
    said = cli("replan", tmp_path / "event.json", flags, tmp_path / "second.asc").err
    assert "from the new file" in said and "as missing" not in said


@pytest.mark.parametrize(
    ("format", "asked"),
    [
        ("ebuscore", CROSSOVER),
        ("asc", CROSSOVER),
        ("asc", {"pairs": 28, "sections": 2, "sessions": 2, "copies": 2, "winners": 2}),
        ("asc", {"pairs": 14, "sessions": 2, "winners": 2}),
    ],
)
def test_a_renumbered_file_comes_with_the_name_for_each_of_its_numbers(tmp_path, format, asked):
    event = designed(**asked)
    if event.event.crossover:
        event = replan(event, session=2, played=0, leave=[3]).movement
    notices = movesmith.write(event, tmp_path / "file", format=format, session=2)
    lists = [dict(re.findall(r"(\d+) (Entrant \d+)", each)) for each in notices]
    written = []
    for names, part in zip(filter(None, lists), movesmith.read(tmp_path / "file"), strict=True):
        # With two winners the file numbers EW on from NS, which reading it undoes.
        offset = max(s.ns for s in part.seatings) if event.winners == 2 else 0
        written += [(names[str(s.ns)], names[str(s.ew + offset)]) for s in part.seatings]
    names = {(e.section, e.direction, e.number): e.name for e in event.entrants}
    ns, ew = ("NS", "EW") if event.winners == 2 else (None, None)
    meetings = []
    for each in (s for s in event.seatings if s.session == 2):
        section = 1 if event.event.crossover else each.section
        meetings.append((names[section, ns, each.ns], names[section, ew, each.ew]))
    assert sorted(written) == sorted(meetings)


def test_a_pair_who_miss_one_session_are_said_to_be_away_and_no_card_changes():
    event = designed(pairs=24, sessions=3)
    plan = replan(event, session=2, played=0, limits=Limits(away=("7@1-6",)))
    assert plan.changes[0] == "Pair 7 are away in rounds 1-6."
    assert "card" not in " ".join(plan.changes) and not plan.new_cards
    assert plan.scoring == ("Mark the boards of pair 7 in rounds 1-6 of session 2 as not played.",)


def test_a_league_keeps_its_other_fixtures_when_a_team_is_away():
    league = designed(teams=7, sessions=14, meetings=2)
    plan = replan(league, session=5, played=0, limits=Limits(away=("3@1",)))
    kept = [s for s in league.seatings if s.session != 5 or 3 not in (s.ns, s.ew)]
    assert list(plan.movement.seatings) == kept != list(league.seatings)
    assert "The other fixtures stand." in " ".join(plan.changes)
    assert not movesmith.verify(plan.movement, session=5).warnings


@pytest.mark.parametrize("join", [1, 2])
def test_a_newcomer_is_told_of_each_arrow_switch(join):
    event = designed(pairs=14, winners=1, may_join=join, movement="mitchell")
    plan = replan(event, played=1, join=join)
    slip = movesmith.late_slip(event).arrivals[-1]
    for number, other_way in zip(range(15, 15 + join), ("ew", "ns"), strict=False):
        (switched,) = (s.round for s in plan.movement.seatings if getattr(s, other_way) == number)
        for said in plan.changes, slip.steps:
            assert f"but arrow-switch to {other_way.upper()} in round {switched}." in " ".join(said)


@pytest.mark.parametrize("asked", [{"pairs": 10}, {"pairs": 24, "sessions": 2}])
def test_a_fresh_start_spares_a_pair_who_cannot_move(asked):
    new = replan(designed(stationary=(2,), **asked), played=0, leave=[7]).movement
    (number,) = (each.number for each in new.entrants if each.stationary)
    assert sum(number in (s.ns, s.ew) for s in new.seatings) == new.rounds


def test_a_plan_says_when_a_pair_who_cannot_move_sit_out():
    event = designed(stationary=(2,), pairs=14, winners=2)
    pair = next(each for each in event.entrants if each.stationary)
    leaver = next(s.ew for s in event.in_round(5) if s.ns == pair.number)
    plan = replan(event, played=2, leave=[f"EW{leaver}"])
    assert plan.costs[-1].endswith("(Entrant 3), who cannot move, must sit out round 5.")


@pytest.mark.parametrize(("teams", "sessions"), [(7, 2), (7, 3), (9, 2), (9, 3), (13, 2)])
def test_the_slip_gives_a_late_team_the_phantoms_place(teams, sessions):
    event = designed(teams=teams, sessions=sessions, may_join=1)
    arrivals = movesmith.late_slip(event).arrivals
    # Once round 1 is over, so is the chance of the two matches that had a half in it.
    for played, missed in (0, 0), (1, 2):
        assert "take the place of the phantom" in arrivals[played].steps[1]
        new = promised_plan(event, played, 1).movement
        assert set(event.seatings) < set(new.seatings)
        assert len(new.seatings) - len(event.seatings) == 2 * (teams - missed)
        assert max(Counter((s.round, s.boards) for s in new.seatings).values()) == 2


@pytest.mark.parametrize(("leave", "rematches"), [([7, 9], 20), ([7, 19], 11)])
def test_two_who_leave_before_the_last_session_need_cause_no_sit_outs(leave, rematches):
    event = designed(pairs=24, sessions=2)
    unasked = replan(event, session=2, played=0, leave=leave)
    assert set(unasked.movement.seatings) < set(event.seatings)
    plan = replan(event, session=2, played=0, leave=leave, allow=["rematch"])
    assert unasked.alternatives[-1].seatings == plan.movement.seatings
    second = [s for s in plan.movement.seatings if s.session == 2]
    assert len({frozenset((s.ns, s.ew)) for s in second}) == len(second) == 11 * 11
    assert f"There are {rematches} rematches." in plan.costs
    assert plan.changes[1:3] == (
        "From round 1, follow the new cards at tables 1-11.",
        "There is no play at table 12 in rounds 1-11.",
    )
    assert movesmith.verify(unasked.alternatives[-1]).valid


def test_the_sides_share_the_odd_ns_seats_when_a_pair_leave_before_play():
    asked = movesmith.Request(entrants=listed(8, 8, stationary=(0, 1, 8)), rounds=5)
    new = replan(movesmith.design(asked, workers=1).movement, played=0, leave=[5]).movement
    assert sorted(Counter(ns.side for _, (ns,), _ in tables_of(new)).values()) == [17, 18]


def test_a_crossovers_sections_count_the_rounds_left_in_their_session():
    plan = replan(designed(**CROSSOVER), played=3, leave=[9])
    counts = [each for each in plan.changes if each.startswith("Section") and "We have" in each]
    assert counts and all("to play in this session" in each for each in counts)


@pytest.mark.parametrize(("players", "played"), [(12, 3), (13, 3), (13, 5)])
def test_a_player_who_leaves_does_not_add_a_table_to_the_room(players, played):
    event = movesmith.design(movesmith.Request(players=players), workers=1).movement
    plan = replan(event, played=played, leave=[5])
    for each in plan.movement, *plan.alternatives:
        assert "Use tables 1-4" not in movesmith.export(each, "text").content.decode()


def test_a_leaver_from_an_event_with_triangles_brings_no_promise_about_the_boards():
    plan = replan(designed(teams=9, rounds=7, odd_team="triangle"), played=3, leave=[6])
    assert "Everybody else plays the same matches as before." in " ".join(plan.changes)
