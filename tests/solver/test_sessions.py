"""Events of several sessions are held to the forms that counties run, without the checker."""

from collections import Counter, defaultdict
from itertools import combinations

import pytest

from movesmith import Request, design, verify
from movesmith._cli import run
from movesmith.catalogue.interwoven import interwoven_howells
from movesmith.catalogue.pairs import appendix_mitchell
from movesmith.catalogue.stored import interwoven_first_rounds
from movesmith.catalogue.twinned import twinned_mitchell, with_moving_lines_exchanged
from movesmith.models.instructions.derive import derive_all


def sessions_of(**asked):
    movement = design(Request(sessions=2, **asked), workers=1).movement
    return [[s for s in movement.seatings if s.session == number] for number in (1, 2)]


def meetings(seatings):
    return Counter(frozenset((s.ns, s.ew)) for s in seatings)


def boards_by_pair(seatings):
    played = defaultdict(list)
    for s in seatings:
        played[s.ns] += s.boards
        played[s.ew] += s.boards
    return played


@pytest.mark.parametrize(("pairs", "rounds"), interwoven_first_rounds())
def test_every_stored_first_round_makes_two_howells_on_the_same_boards(pairs, rounds):
    line = pairs // 2
    plan = interwoven_howells(range(line, pairs), rounds, None, on_two_copies=False)
    cells = [cell for tables in plan.rounds for cell in tables]
    for tables in plan.rounds:
        assert sorted(pair for cell in tables for pair in cell[:2]) == list(range(pairs))
        assert max(Counter(cell.set for cell in tables).values()) <= 2
    assert max(meetings(cells).values()) == 1
    assert len({(pair, cell.set) for cell in cells for pair in cell[:2]}) == pairs * rounds
    assert {cell.set for cell in cells} == set(range(rounds))
    across = [sorted(cell[:2]) for cell in cells if (cell.ns < line) != (cell.ew < line)]
    assert len(across) == rounds * (line % 2)
    assert all(other == one + line for one, other in across)


@pytest.mark.parametrize("pairs", [14, 16, 23, 24, 28])
def test_everybody_meets_in_a_mitchell_and_interwoven_howells(pairs):
    mitchell, howells = sessions_of(pairs=pairs)
    everybody = combinations(range(1, pairs + 1), 2)
    assert meetings(mitchell + howells) == Counter(map(frozenset, everybody))

    tables = (pairs + 1) // 2
    staying = defaultdict(set)
    for s in mitchell:
        staying[min(s.ns, s.ew)].add(s.table)
    assert len(staying) == pairs // 2
    assert all(len(each) == 1 for each in staying.values())
    # A round is switched at every table, or at none.
    assert len({(s.round, s.ns < s.ew) for s in mitchell}) == len({s.round for s in mitchell})

    if pairs == 2 * tables:
        assert len({tuple(sorted(each)) for each in boards_by_pair(howells).values()}) == 1


def test_the_switches_balance_the_whole_event():
    outcome = design(Request(pairs=24, sessions=2), workers=1)
    assert verify(outcome.movement).facts.qf > 90


def test_a_large_field_plays_two_mitchells_against_new_opponents():
    first, second = sessions_of(pairs=52, copies=2, winners=2)
    assert len({(s.ns, s.ew) for s in first + second}) == 26 * 26
    assert all(s.ns == s.table for s in first + second)


def sharing_tables(seatings):
    on_a_copy = defaultdict(list)
    for s in seatings:
        on_a_copy[s.round, s.first_board, s.copy].append(s.table)
    return {tuple(sorted(tables)) for tables in on_a_copy.values() if len(tables) > 1}


def assert_fixed_partners(seatings):
    couples = sharing_tables(seatings)
    assert all(len(each) == 2 for each in couples)
    assert len({table for each in couples for table in each}) == 2 * len(couples)


def assert_nothing_is_repeated(plans):
    assert max(meetings(c for plan in plans for cells in plan.rounds for c in cells).values()) == 1
    for plan in plans:
        plays = Counter((pair, c.set) for cells in plan.rounds for c in cells for pair in c[:2])
        assert max(plays.values()) == 1


@pytest.mark.parametrize("core", [5, 7, 11, 13, 17, 19])
def test_the_second_appendix_mitchell_has_only_new_opponents(core):
    for tables in range(core + 1, 2 * core + 1):
        first = next(appendix_mitchell(tables, core))
        if len({cell.set for cell in first.rounds[0]}) != core:
            continue
        second = with_moving_lines_exchanged(first, core)
        assert bool(second) == (2 * tables > 3 * core)
        if second:
            assert_nothing_is_repeated([first, second])
            assert second.staying() == first.staying()


@pytest.mark.parametrize("tables", range(4, 41, 2))
def test_a_twinned_mitchell_lasts_for_half_of_the_other_line(tables):
    (plan,) = twinned_mitchell(tables, tables // 2)
    assert_nothing_is_repeated([plan])


@pytest.mark.parametrize(("pairs", "copies"), [(38, 1), (49, 2), (52, 1), (58, 2)])
def test_a_large_field_shares_only_between_fixed_partners(pairs, copies):
    sessions = sessions_of(pairs=pairs, copies=copies)
    assert max(meetings(sessions[0] + sessions[1]).values()) == 1
    for seatings in sessions:
        assert max(map(len, boards_by_pair(seatings).values())) >= 22
        assert_fixed_partners(seatings)
        assert bool(sharing_tables(seatings)) == (copies == 1)


def test_a_howell_whose_phantom_move_has_one_move_for_every_round():
    movement = design(Request(pairs=13, sessions=2), workers=1).movement
    _, howells = derive_all(movement)
    assert len({moment.people for moment in howells.moments[1:]}) == 1


@pytest.mark.parametrize(
    ("pairs", "family", "title"),
    [(24, "mitchell", "Mitchell"), (24, "share-mitchell", "Share"), (14, "howell", "Howells")],
)
def test_a_named_family_for_pairs_still_lets_everybody_meet(pairs, family, title):
    movement = design(Request(pairs=pairs, sessions=2, movement=family), workers=1).movement
    assert title in movement.name
    assert len(meetings(movement.seatings)) == pairs * (pairs - 1) // 2


@pytest.mark.parametrize("asked", [{"teams": 8}, {"teams": 16, "movement": "stagger"}], ids=str)
def test_an_even_number_of_teams_play_a_stanza_of_a_stagger_in_each_session(asked):
    teams = asked["teams"]
    sessions = sessions_of(**asked)
    everybody = combinations(range(1, teams + 1), 2)
    assert meetings(sessions[0] + sessions[1]) == {frozenset(two): 2 for two in everybody}
    for seatings in sessions:
        at = {(s.round, s.table): s for s in seatings}
        for s in seatings:
            assert at[s.round, (s.table + teams // 2 - 1) % teams + 1].boards == s.boards
            if (s.round + 1, s.table) in at:
                assert at[s.round + 1, (s.table - 3) % teams + 1].ew == s.ew
                assert at[s.round + 1, (s.table - 2) % teams + 1].boards == s.boards


def assert_every_match_is_complete_in_its_session(seatings, teams):
    everybody = combinations(range(1, teams + 1), 2)
    assert meetings(seatings) == {frozenset(two): 2 for two in everybody}
    halves = {(s.session, s.first_board, s.ns, s.ew) for s in seatings}
    assert halves == {(session, boards, ew, ns) for session, boards, ns, ew in halves}
    for line in "ns", "ew":
        plays = Counter((s.session, s.first_board, getattr(s, line)) for s in seatings)
        assert max(plays.values()) == 1


@pytest.mark.parametrize("teams", [7, 13, 23])
def test_an_odd_number_of_teams_on_one_box_play_a_stagger_with_a_phantom(teams):
    outcome = design(Request(teams=teams, sessions=2), workers=1)
    seatings = outcome.movement.seatings
    assert_every_match_is_complete_in_its_session(seatings, teams)
    assert outcome.movement.rounds == teams
    half = (teams + 1) // 2
    for number in 1, 2:
        session = [s for s in seatings if s.session == number]
        assert all(other == one + half for one, other in sharing_tables(session))
        # EW go down two tables, round a circle that takes in the phantom's.
        assert len({(s.ew - s.table - 2 * s.round) % (teams + 1) for s in session}) == 1

    assert "sits out once" in outcome.warnings[0]
    better = outcome.alternatives[0]
    assert len(better.seatings) == teams * better.rounds
    assert max(meetings(better.seatings).values()) == (4 if teams <= 15 else 2)


@pytest.mark.parametrize(
    "asked", [{"max_boards": 52}, {"movement": "american-whist"}, {"max_sit_out": 0}], ids=str
)
def test_an_odd_number_of_teams_need_no_phantom(asked):
    first, second = sessions_of(teams=13, **asked)
    assert_every_match_is_complete_in_its_session(first + second, 13)
    assert len(first) == len(second) == 6 * 13


@pytest.mark.parametrize(("teams", "sessions"), [(12, 3), (18, 3), (19, 3), (18, 4)])
def test_a_stagger_may_have_more_than_two_sessions(teams, sessions):
    seatings = design(Request(teams=teams, sessions=sessions), workers=1).movement.seatings
    assert_every_match_is_complete_in_its_session(seatings, teams)
    for number in range(1, sessions + 1):
        assert_fixed_partners([s for s in seatings if s.session == number])


def test_in_four_sessions_each_line_goes_on_to_an_event_of_its_own():
    seatings = design(Request(pairs=28, sessions=4, copies=2), workers=1).movement.seatings
    assert max(meetings(seatings).values()) == 1
    for s in seatings:
        assert ((s.ns <= 14) == (s.ew <= 14)) == (s.session > 2)


@pytest.mark.parametrize(
    ("pairs", "stationary", "rounds"),
    [(14, 1, 12), (16, 1, 15), (18, 1, 16), (18, 2, 15), (16, 3, 13), (23, 4, 20), (26, 4, 21)],
)
def test_stationary_pairs_keep_their_tables_through_a_mitchell_and_howells(
    pairs, stationary, rounds
):
    movement = design(Request(pairs=pairs, sessions=2, stationary=stationary), workers=1).movement
    assert "Mitchell and interwoven Howells" in movement.name
    assert movement.rounds == rounds
    assert max(meetings(movement.seatings).values()) == 1
    tables = defaultdict(set)
    for s in movement.seatings:
        tables[s.ns].add(s.table)
        tables[s.ew].add(s.table)
    assert sum(len(each) == 1 for each in tables.values()) >= stationary


def test_howells_that_are_cut_short_have_longer_rounds_and_the_mitchell_is_not():
    mitchell, howells = sessions_of(pairs=26, stationary=4)
    assert {len(s.boards) for s in mitchell} == {2} and {len(s.boards) for s in howells} == {3}
    for session, boards in (mitchell, 24), (howells, 27):
        assert {len(set(each)) for each in boards_by_pair(session).values()} == {boards}


def test_an_odd_league_that_is_too_long_is_offered_home_and_away(capsys):
    assert run(["design", "--teams", "7", "--sessions", "14", "--workers", "1"]) == 1
    assert "--meetings 2 --sessions 14" in capsys.readouterr().out


def by_session(**asked):
    seatings = design(Request(**asked), workers=1).movement.seatings
    return [[s for s in seatings if s.session == n] for n in range(1, asked["sessions"] + 1)]


def rounds_in(seatings):
    return len({s.round for s in seatings})


@pytest.mark.parametrize("pairs", [9, 10, 11, 12])
def test_the_boards_of_the_smallest_howells_go_down_one_table(pairs):
    mitchell, howells = sessions_of(pairs=pairs)
    everybody = combinations(range(1, pairs + 1), 2)
    assert meetings(mitchell + howells) == Counter(map(frozenset, everybody))
    assert all(len(set(each)) == len(each) for each in boards_by_pair(howells).values())
    sets = {s: (s.first_board - 1) // len(s.boards) for s in howells}
    assert len({(board_set - s.table - s.round) % 6 for s, board_set in sets.items()}) == 1


@pytest.mark.parametrize(("pairs", "rounds"), [(28, 14), (36, 13), (58, 13)])
def test_a_fourteenth_round_is_played_only_to_complete_the_movement(pairs, rounds):
    assert max(map(rounds_in, sessions_of(pairs=pairs))) == rounds


def test_an_odd_number_of_tables_play_two_mitchells_and_then_longer_howells():
    sessions = by_session(pairs=26, sessions=3)
    assert list(map(rounds_in, sessions)) == [6, 6, 7]
    assert max(meetings(s for each in sessions for s in each).values()) == 1
    for seatings in sessions:
        assert_fixed_partners(seatings)
    assert all(min(s.ns, s.ew) == s.table for s in sessions[0] + sessions[1])


@pytest.mark.parametrize(("teams", "rounds"), [(15, [6, 5, 4]), (16, [6, 5, 4]), (22, [8, 7, 6])])
def test_a_stagger_has_only_one_session_with_an_odd_number_of_rounds(teams, rounds):
    sessions = by_session(teams=teams, sessions=3)
    assert list(map(rounds_in, sessions)) == rounds
    assert_every_match_is_complete_in_its_session([s for each in sessions for s in each], teams)
    for seatings in sessions:
        assert_fixed_partners(seatings)


@pytest.mark.parametrize("asked", [{"teams": 16}, {"pairs": 14}], ids=str)
def test_four_sessions_with_rematches_are_the_event_for_two_played_twice(asked):
    def tables(seatings):
        return [(s.table, {s.ns, s.ew}, s.boards) for s in seatings]

    four = by_session(sessions=4, meetings=2, **asked)
    assert list(map(tables, four)) == 2 * list(map(tables, sessions_of(**asked)))


@pytest.mark.parametrize(
    "asked",
    [
        {"pairs": 15},
        {"pairs": 16},
        {"pairs": 16, "copies": 2},
        {"pairs": 15, "sessions": 2},
        {"pairs": 32, "sections": 2, "sessions": 2, "copies": 4, "crossover": True},
    ],
    ids=str,
)
def test_a_title_promises_sharing_only_if_there_is_some(asked):
    movement = design(Request(movement="share-mitchell", **asked), workers=1).movement
    first = [s for s in movement.seatings if s.session == 1]
    assert ("Share" in movement.name) == bool(sharing_tables(first))
