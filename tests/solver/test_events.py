"""Each kind of event is held to its definition without the checker, and then by it."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest

import movesmith
from movesmith import InputError, Limits, Request, design, export, verify

EVENTS = {
    "bye": {"teams": 11, "rounds": 9, "odd_team": "bye"},
    "triangle": {"teams": 9, "rounds": 7, "odd_team": "triangle"},
    "league": {"teams": 8, "head_to_head": True},
    "league with rests": {"teams": 7, "head_to_head": True, "odd_team": "bye"},
    "barometer": {"pairs": 12, "barometer": True},
    "twice": {"pairs": 4, "meetings": 2},
    "sessions": {"pairs": 22, "sessions": 2},
    "weeks": {"teams": 6, "sessions": 5, "copies": 3},
    "two eights": {"teams": 2, "team_size": 8},
    "eights": {"teams": 5, "team_size": 8},
    "pivot": {"teams": 5, "pivot": True},
    "two teams": {"teams": 2},
}


@cache
def event(name):
    return design(Request(**EVENTS[name]), workers=1).movement


def pairs_in(movement, s):
    lines = ("NS", "EW") if movement.kind == "teams" and not s.ns_pair else ("", "")
    lines = ("NS", "EW") if movement.winners == 2 else lines
    return (lines[0], s.ns, s.ns_pair), (lines[1], s.ew, s.ew_pair)


def routes(movement):
    found = defaultdict(list)
    for s in movement.seatings:
        for pair in pairs_in(movement, s):
            found[pair].append(s)
    return found


def meetings(movement):
    """The rounds in which each couple of pairs meet."""
    found = defaultdict(list)
    for s in movement.seatings:
        found[frozenset(pairs_in(movement, s))].append(s.round)
    return found


def boards_each(movement):
    return Counter(sum(len(s.boards) for s in route) for route in routes(movement).values())


def is_closed(seatings):
    halves = Counter((s.ns, s.ew, s.session, s.boards) for s in seatings)
    return all(
        halves[ew, ns, session, boards] == n for (ns, ew, session, boards), n in halves.items()
    )


def assert_playable(movement):
    for route in routes(movement).values():
        deals = [(s.session, board) for s in route for board in s.boards]
        times = [(s.round, part) for s in route for part in ([s.part] if s.part else (1, 2))]
        assert len(set(deals)) == len(deals)
        assert len(set(times)) == len(times)
    assert len({(s.round, s.part, s.table) for s in movement.seatings}) == len(movement.seatings)
    assert max(map(len, meetings(movement).values())) <= movement.meetings
    assert max(s.last_board for s in movement.seatings) <= 36
    assert movement.kind == "pairs" or is_closed(movement.seatings)


@pytest.mark.parametrize("name", EVENTS)
def test_every_event_can_be_played(name):
    assert_playable(event(name))


def test_a_bye_costs_one_team_one_match():
    assert boards_each(event("bye")) == {27: 20, 24: 2}


def test_in_a_triangle_everybody_plays_as_many_boards():
    movement = event("triangle")
    short = [s for s in movement.seatings if s.part]
    assert len(boards_each(movement)) == 1
    assert (len(short), len({s.round for s in short}), len({s.ns for s in short})) == (6, 1, 3)
    assert {len(s.boards) for s in short} == {2}


@pytest.mark.parametrize("name", ["league", "league with rests", "weeks", "two teams"])
def test_head_to_head_everybody_meets_and_each_match_ends_in_its_round(name):
    movement, teams = event(name), EVENTS[name]["teams"]
    assert all(is_closed(movement.in_round(n + 1)) for n in range(movement.rounds))
    assert len(meetings(movement)) == teams * (teams - 1)


def test_a_barometer_is_on_one_set_and_says_how_many_copies():
    outcome = design(Request(**EVENTS["barometer"]))
    for number in range(1, outcome.movement.rounds + 1):
        seatings = outcome.movement.in_round(number)
        assert (len({s.boards for s in seatings}), len({s.copy for s in seatings})) == (1, 6)
    assert "uses 6 copies" in outcome.warnings[0]


def test_two_tables_meet_twice_and_well_apart():
    assert sorted(meetings(event("twice")).values()) == [[n, n + 3] for n in (1, 1, 2, 2, 3, 3)]


@pytest.mark.parametrize("turnout", [{"pairs": 6, "rounds": 8}, {"teams": 5, "rounds": 6}])
def test_rematches_are_spread_evenly(turnout):
    movement = design(Request(**turnout, meetings=2), workers=1).movement
    assert_playable(movement)
    assert set(map(len, meetings(movement).values())) == {1, 2}
    assert len(meetings(movement)) == (15 if "pairs" in turnout else 20)
    assert all(each[-1] - each[0] != 1 for each in meetings(movement).values())


def test_22_pairs_meet_everybody_in_two_sessions_with_balance_over_both():
    movement = event("sessions")
    assert len(meetings(movement)) == len([*combinations(range(22), 2)])
    assert {s.session: 1 for s in movement.seatings if s.first_board == 1} == {1: 1, 2: 1}
    assert verify(movement).facts.qf > 90


def test_two_teams_of_eight_meet_every_opposing_pair():
    met = meetings(event("two eights"))
    assert (event("two eights").rounds, len(met)) == (4, 16)
    assert all(len({team for _, team, _ in two}) == 2 for two in met)


@pytest.mark.parametrize("teams", [3, 4, 8, 12])
def test_a_match_of_eight_is_four_tables_on_the_same_boards(teams):
    movement = design(Request(teams=teams, team_size=8), workers=1).movement
    assert_playable(movement)
    assert set(Counter((s.ns, s.ew, s.boards) for s in movement.seatings).values()) == {2}
    assert len(routes(movement)) == 4 * teams


@pytest.mark.parametrize("teams", [3, 4, 5, 7, 8])
def test_a_pivot_has_three_equal_stanzas_with_no_match_open_between(teams):
    movement = design(Request(teams=teams, pivot=True), workers=1).movement
    third = movement.rounds // 3
    assert_playable(movement)
    assert (movement.breaks, movement.rounds) == ((third, 2 * third), 3 * third)
    assert all(is_closed(s for s in movement.seatings if s.round <= n) for n in movement.breaks)


@pytest.mark.parametrize("name", EVENTS)
def test_one_slip_is_a_fault_by_the_checker_and_by_the_model(name):
    movement, random = event(name), Random(name)
    assert verify(movement, with_solver=True).solver_accepts
    for _ in range(4):
        at = random.randrange(len(movement.seatings))
        s = movement.seatings[at]
        other = random.choice([e for e in movement.in_round(s.round) if e.table != s.table])
        slip = replace(s, ew=other.ew, ew_pair=other.ew_pair)
        if slip != s:
            seatings = (*movement.seatings[:at], slip, *movement.seatings[at + 1 :])
            report = verify(replace(movement, seatings=seatings), with_solver=True)
            assert (report.valid, report.solver_accepts) == (False, False)


def test_each_limit_of_an_event_is_checked():
    whist = design(Request(teams=5)).movement
    for limits in Limits(head_to_head=True), Limits(barometer=True), Limits(sessions=2):
        assert {fault.rule for fault in verify(whist, limits=limits).faults} == {"limit"}
    assert {f.rule for f in verify(event("twice"), limits=Limits(meetings=1)).faults} == {"rematch"}


def test_a_match_cannot_straddle_two_sessions():
    whist = design(Request(teams=5)).movement
    later = tuple(replace(s, session=1 + (s.round > 2)) for s in whist.seatings)
    assert {fault.rule for fault in verify(replace(whist, seatings=later)).faults} == {
        "unmatched-half"
    }


def test_an_odd_count_is_refused_with_a_bye_and_a_triangle_among_the_nearest():
    outcome = design(Request(teams=7, rounds=3), workers=1)
    assert outcome.status == "impossible"
    assert [each.odd_team for each in outcome.requests[-2:]] == ["bye", "triangle"]


def test_nobody_is_left_over_where_nobody_need_be():
    movement = design(Request(teams=7, odd_team="bye"), workers=1).movement
    assert boards_each(movement) == {24: 14}


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"teams": 5, "rounds": 3, "odd_team": "triangle"}, "other two"),
        ({"teams": 7, "head_to_head": True}, "left over in every round"),
        ({"teams": 8, "head_to_head": True, "max_shares": 0}, "at least 4 shares"),
        ({"pairs": 20, "barometer": True, "copies": 1, "boards_per_round": 3}, "a board to itself"),
        ({"teams": 2, "rounds": 2}, "met only once"),
        ({"pairs": 6, "sessions": 8}, "run out of opponents"),
    ],
)
def test_counting_refuses(asked, words):
    outcome = next(movesmith.design_in_stages(Request(**asked)))
    assert outcome.status == "impossible"
    assert words in outcome.reason


@pytest.mark.parametrize(
    "asked",
    [
        {"pairs": 8, "pivot": True},
        {"pairs": 8, "head_to_head": True},
        {"teams": 6, "pivot": True, "team_size": 8},
        {"teams": 7, "barometer": True, "odd_team": "triangle"},
        {"teams": 6, "pivot": True, "break_after": 2},
        {"teams": 6, "sessions": 4, "rounds": 3},
    ],
)
def test_what_makes_no_sense_is_an_error(asked):
    with pytest.raises(InputError):
        Request(**asked)


@pytest.mark.parametrize(
    "asked",
    [
        {"teams": 8, "head_to_head": True, "room": "line", "share_within": 1},
        {"teams": 9, "rounds": 5, "odd_team": "bye", "apart": "1,2", "meet": "3,4"},
        {"teams": 7, "rounds": 6, "break_after": 3, "odd_team": "bye"},
        {"teams": 4, "team_size": 8, "room": "line", "max_walk": 4},
        {"teams": 3, "team_size": 8, "boards": 24, "boards_per_round": 6},
        {"teams": 3, "sessions": 3, "odd_team": "bye"},
        {"teams": 4, "team_size": 8, "copies": 4, "max_shares": 0},
        {"teams": 5, "pivot": True, "start": "19:00", "finish": "23:00"},
        {"teams": 7, "sessions": 2, "max_boards": 60},
        {"pairs": 9, "sessions": 2, "stay": "3@1", "stationary": 1},
        {"pairs": 20, "barometer": True, "copies": 5, "winners": 2},
    ],
)
def test_events_combine_with_the_room_the_box_the_clock_and_wishes(asked):
    movement = design(request := Request(**asked), workers=1).movement
    assert verify(movement, limits=request).valid


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
@pytest.mark.parametrize("name", EVENTS)
def test_every_event_is_saved_and_read_again(name, format):
    movement = event(name)
    again = movesmith.read_entries("event", content=export(movement, format).content)[0].movement
    assert again.seatings == movement.seatings
    assert format != "json" or again == movement
    report = verify(again, limits=Limits(meetings=movement.meetings))
    assert report.valid
    assert not [each for each in report.warnings if each.rule == "warning"]


@pytest.mark.parametrize("name", EVENTS)
def test_text_holds_every_event_and_the_scorers_refuse_the_wider_ones(name):
    movement = event(name)
    is_wider = name in ("triangle", "sessions", "weeks", "two eights", "eights")
    text = export(movement, "text").content
    again = movesmith.read_entries("event", content=text)[0].movement
    assert (again.seatings, again.pivot) == (movement.seatings, movement.pivot)
    assert verify(again).valid
    if not is_wider:
        return
    for format in "ebuscore", "asc", "acblscore", "magic":
        with pytest.raises(InputError, match="cannot hold"):
            export(movement, format)


def test_entries_are_joined_as_sessions():
    howell = design(Request(pairs=6)).movement
    library = export(howell, "ebuscore").content * 2
    (entry,) = movesmith.read_entries("club", content=library, entry="1+2", as_sessions=True)
    assert (entry.movement.sessions, entry.movement.rounds) == (2, 10)
    assert {fault.rule for fault in verify(entry.movement).faults} == {"rematch"}
    assert verify(entry.movement, limits=Limits(sessions=2, meetings=2)).valid


def test_a_re_plan_keeps_the_planned_rematches():
    revision = movesmith.replan(design(Request(pairs=8, meetings=2)).movement, played=3, leave=4)
    assert revision.movement.rounds == 14
    assert max(map(len, meetings(revision.movement).values())) == 2


def test_a_re_plan_does_not_call_off_a_bye():
    told = " ".join(movesmith.replan(event("league with rests"), played=2, leave=3).changes)
    assert not re.search(r"NS (\d) v EW \1", told)


def test_a_team_that_is_away_takes_the_bye():
    movement = design(Request(**EVENTS["league with rests"], away="3@1"), workers=1).movement
    assert len(meetings(movement)) == 42
    assert 3 not in {s.ns for s in movement.in_round(1)}
