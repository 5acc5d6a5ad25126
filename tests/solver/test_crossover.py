"""Sections with sessions, and crossovers, are held to their definitions without the checker."""

import json
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from statistics import pstdev

import networkx
import pytest
from visiting import words

from movesmith import (
    InputError,
    Listed,
    Request,
    design,
    export,
    read,
    repair,
    replan,
    verify,
    write,
)
from movesmith._entry_lists import with_entrants
from movesmith._pack.guide_cards import guide_cards
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith.catalogue.twinned import twinned_mitchell
from movesmith.formats.scorers import ebuscore
from movesmith.models.crossover import lines_by_session
from movesmith.models.sessions import split_into_sessions


@cache
def outcome_for(pairs, sections, sessions=2, crossover=True, **asked):
    request = Request(
        pairs=pairs,
        sections=sections,
        sessions=sessions,
        copies=sections,
        crossover=crossover,
        **asked,
    )
    return design(request, workers=1, source="catalogue")


def crossover(pairs, sections, sessions=2, **asked):
    return outcome_for(pairs, sections, sessions, **asked).movement


def pairs_of(movement, seating):
    """Name the two pairs by their numbers alone, and their lines if there are two winners."""
    ns, ew = ("NS", "EW") if movement.winners == 2 else ("", "")
    return (ns, seating.ns), (ew, seating.ew)


def routes_of(movement):
    routes = defaultdict(list)
    for each in movement.seatings:
        for pair in pairs_of(movement, each):
            routes[pair].append(each)
    return routes


def assert_is_one_field(movement):
    met = Counter(frozenset(pairs_of(movement, each)) for each in movement.seatings)
    assert max(met.values()) == 1
    assert networkx.is_connected(networkx.Graph(map(tuple, met)))
    for route in routes_of(movement).values():
        assert len({each.round for each in route}) == len(route)
        deals = [(each.session, board) for each in route for board in each.boards]
        assert len(set(deals)) == len(deals)
        sections = {(each.session, each.section) for each in route}
        assert len(sections) == len({each.session for each in route})
    tables = {(each.round, each.section, each.table) for each in movement.seatings}
    assert len(tables) == len(movement.seatings)


def test_ns_stay_and_each_ew_line_moves_on_a_section():
    movement = crossover(42, 3, rounds=14)
    assert_is_one_field(movement)
    assert [(each.section, each.number) for each in movement.entrants] == [
        (1, number) for number in range(1, 43)
    ]
    for route in routes_of(movement).values():
        first, second = route[0], route[7]
        if len({each.table for each in route}) == 1:
            assert {each.section for each in route} == {first.section}
            assert first.ns == second.ns
        else:
            assert (second.section, second.ew) == (first.section % 3 + 1, first.ew)
    assert verify(movement).facts.stationary_pairs == 21
    # Every section switches in the same rounds, which are the last of a session.
    stay = {each.ns for each in movement.in_round(1)}
    switched = Counter(each.round for each in movement.seatings if each.ew in stay)
    assert set(switched.values()) == {21}
    assert all(number + 1 in switched for number in switched if number not in (7, 14))


@pytest.mark.parametrize(
    ("pairs", "sections", "sessions", "winners"),
    [
        (22, 2, 2, 1),
        (21, 2, 2, 1),
        (23, 2, 2, 2),
        (32, 3, 2, 2),
        (33, 3, 3, 1),
        (20, 2, 3, 1),
        (30, 3, 4, 1),
        (43, 4, 3, 2),
    ],
)
def test_any_field_is_one_field_with_no_needless_sit_out(pairs, sections, sessions, winners):
    movement = crossover(pairs, sections, sessions, winners=winners)
    assert_is_one_field(movement)
    routes = routes_of(movement)
    assert len(routes) == pairs
    for line in {line for line, _ in routes}:
        numbers = sorted(number for its_line, number in routes if its_line == line)
        assert numbers == list(range(1, len(numbers) + 1))
    assert len(movement.seatings) == movement.rounds * (pairs // 2)


def test_two_unequal_sections_with_two_winners_take_half_tables_in_the_second_session():
    movement = crossover(22, 2, winners=2)
    assert_is_one_field(movement)
    assert (len(movement.in_round(1)), len(movement.in_round(movement.rounds))) == (11, 10)


def test_the_sit_out_falls_on_another_line_in_each_session():
    movement = crossover(21, 2)
    sit_outs = {n: movement.rounds - len(route) for (_, n), route in routes_of(movement).items()}
    assert {number for number in sit_outs if sit_outs[number] > 1} <= {21}  # the odd pair out


def test_wishes_name_the_numbers_of_the_whole_event():
    movement = crossover(30, 3, apart=("1,6",), meet=("2,29",), stay=("28@2",), away=("7@1",))
    assert_is_one_field(movement)
    met = {frozenset((each.ns, each.ew)) for each in movement.seatings}
    assert frozenset((2, 29)) in met and frozenset((1, 6)) not in met
    routes = routes_of(movement)
    (seat,) = {(each.section, each.table) for each in routes["", 28]}
    assert seat[1] == 2
    assert routes["", 7][0].round == 2
    assert all(verify(each).valid for each in split_into_sessions(movement))


@pytest.mark.parametrize(
    ("asked", "error"),
    [({"teams": 12}, "leave it out for teams"), ({"pairs": 24, "stay": "2:3@1"}, "one number")],
)
def test_what_a_crossover_cannot_have_is_refused(asked, error):
    with pytest.raises(InputError, match=error):
        Request(sections=2, sessions=2, copies=2, crossover=True, **asked)


def test_a_session_is_an_ordinary_event_in_sections_with_the_same_numbers_and_names():
    entrants = [Listed(name=f"Pair {chr(65 + n)}", strength=n) for n in range(20)]
    request = Request(pairs=20, entrants=entrants, sections=2, sessions=2, copies=2, crossover=True)
    movement = design(request, workers=1).movement
    names = {each.number: each.name for each in movement.entrants}
    assert len(set(names.values())) == 20
    for session in split_into_sessions(movement):
        assert not session.event.crossover
        seated = {(s.section, n, names[n]) for s in session.seatings for n in (s.ns, s.ew)}
        assert {(e.section, e.number, e.name) for e in session.entrants} == seated


def test_the_checker_sees_across_sections():
    movement = crossover(20, 2, winners=2)
    first, last = movement.seatings[0], movement.seatings[-1]
    assert (first.section, last.section) == (1, 2)

    def faults(**changes):
        seatings = (*movement.seatings[:-1], replace(last, **changes))
        return verify(replace(movement, seatings=seatings)).faults

    assert any(f.rule == "rematch" and f.other_round == 1 for f in faults(ns=first.ns, ew=first.ew))
    found = faults(ns=first.ns)
    assert {"double-seating", "replay"} <= {each.rule for each in found}
    assert any("of section 1" in each.message for each in found)


@pytest.mark.parametrize("form", ["json", "csv", "xlsx", "calls", "text", "pdf"])
def test_it_is_saved_and_read_again(form, tmp_path):
    movement = crossover(23, 2, winners=2)
    path = tmp_path / "saved"
    write(movement, path, format=form)
    (again,) = read(path)
    assert again.event.crossover
    assert (again.seatings, again.entrants) == (movement.seatings, movement.entrants)


def test_the_text_and_the_cards_say_where_each_pair_go():
    movement = crossover(21, 2)
    text = " ".join(export(movement, "text").content.decode().split())
    assert "pairs 6-10 go from section 1 to section 2, and sit EW" in text
    first, _ = pack_sessions(movement, PackOptions())
    cards = [card for each in first.sections for card in guide_cards(each)]
    notes = {card.id.number: " ".join(card.notes) for card in cards}
    for (_, number), route in routes_of(movement).items():
        start = next(each for each in route if each.session == 2)
        if start.section != route[0].section:
            seat = f"table {start.table} {'NS' if start.ns == number else 'EW'}"
            assert f"in section {start.section}, starting at {seat}" in notes[number]


@pytest.mark.parametrize("played", [2, 5, 7])
def test_a_leaver_leaves_every_section_and_nothing_else_changes(played):
    movement = crossover(20, 2)
    revised = replan(movement, played=played, leave=[7], workers=1).movement
    kept = [s for s in movement.seatings if s.round <= played or 7 not in (s.ns, s.ew)]
    assert list(revised.seatings) == kept
    assert revised.event.crossover and revised.history == played
    again = replan(revised, played=8, leave=[12], workers=1).movement
    assert list(again.seatings) == [s for s in kept if s.round <= 8 or 12 not in (s.ns, s.ew)]


@pytest.mark.parametrize(("pairs", "winners"), [(21, 1), (23, 2), (20, 1)])
def test_a_late_pair_keep_one_new_number_in_every_session(pairs, winners):
    movement = crossover(pairs, 2, winners=winners)
    revised = replan(movement, played=1, join=1, workers=1, time_limit=10).movement
    assert_is_one_field(revised)
    routes = routes_of(revised)
    (newcomer,) = routes.keys() - routes_of(movement).keys()
    assert {each.session for each in routes[newcomer]} == {1, 2}


def test_a_session_that_runs_late_loses_its_last_round_and_the_next_is_kept():
    movement = crossover(28, 2, boards_per_round=2, start="19:00", finish="21:00")
    revision = replan(movement, played=2, now="20:00", workers=1)
    (early, later), (planned, as_planned) = map(split_into_sessions, (revision.movement, movement))
    assert early.seatings == planned.seatings[: len(early.seatings)]
    assert early.rounds < planned.rounds
    assert later.seatings == as_planned.seatings
    assert any(f"Session 1 has {early.rounds} rounds" in each for each in revision.changes)


def test_a_mistyped_pair_is_repaired():
    movement = crossover(20, 2)
    wrong = replace(movement.seatings[-2], ew=movement.seatings[-1].ew)
    seatings = (*movement.seatings[:-2], wrong, movement.seatings[-1])
    mended = repair(replace(movement, seatings=seatings), workers=1).movement
    assert mended.seatings == movement.seatings


def test_unequal_sections_play_equal_sessions_and_a_crossover_is_advised():
    outcome = outcome_for(42, 2, crossover=False)
    movement = outcome.movement
    assert sorted(Counter(each.section for each in movement.entrants).values()) == [20, 22]
    met = Counter((each.section, *sorted((each.ns, each.ew))) for each in movement.seatings)
    assert max(met.values()) == 1
    for session in split_into_sessions(movement):
        assert 21 <= session.rounds * len(session.seatings[0].boards) <= 28
    assert any("--crossover" in each for each in outcome.advice)


def test_a_large_section_plays_mitchells_with_one_usual_move():
    movement = outcome_for(60, 2, crossover=False).movement
    for section in 1, 2:
        seatings = tuple(each for each in movement.seatings if each.section == section)
        own = replace(movement, seatings=seatings)
        met = Counter(frozenset((each.ns, each.ew)) for each in own.seatings)
        assert max(met.values()) == 1
        steps = Counter()
        for route in routes_of(own).values():
            moves = (two for two in pairwise(route) if two[0].session == two[1].session)
            steps[frozenset((b.table - a.table) % 15 for a, b in moves)] += 1
        assert steps == {frozenset([0]): 15, frozenset([-2 % 15]): 15}


@pytest.mark.parametrize("tables", range(5, 41, 2))
def test_an_odd_twinned_mitchell_has_fixed_partners_and_repeats_nothing(tables):
    (plan,) = twinned_mitchell(tables, tables // 2)
    cells = [cell for each in plan.rounds for cell in each]
    assert len({(cell.ns, cell.ew) for cell in cells}) == len(cells)
    assert len({(pair, cell.set) for cell in cells for pair in cell[:2]}) == 2 * len(cells)
    sharers = {
        tuple(table for table, other in enumerate(each) if other.set == cell.set)
        for each in plan.rounds
        for cell in each
    }
    assert sorted(map(len, sharers)) == [1] + [2] * (tables // 2)


def test_the_page_designs_shows_and_saves_a_crossover(visitor):
    page = visitor.get("/?pairs=20&sections=2&sessions=2&copies=2&crossover=on")
    assert "pairs 6-10 go from section 1 to section 2" in words(page)
    assert json.dumps(visitor.saved(page)).count('"crossover": true') == 1
    revised = visitor.mishap("left", played="2", leave="7")
    assert "Session 2, section 2: Pair 7 are leaving" in words(revised)


def test_a_sheet_goes_by_the_numbers_that_one_session_of_a_crossover_has():
    session = split_into_sessions(crossover(43, 2))[1]
    rows = [Listed(name=f"Name {n}", number=n) for n in range(1, 44)]
    named = with_entrants(session, rows)
    assert [each.name for each in named.entrants] == [f"Name {e.number}" for e in session.entrants]
    assert named.remarks == session.remarks


def test_numbers_that_only_count_the_rows_are_an_assumption():
    mitchell = design(Request(pairs=14, winners=2), workers=1).movement
    named = with_entrants(mitchell, [Listed(name=f"Name {n}", number=n) for n in range(1, 15)])
    assert any("1 is NS 1 and 14 is EW 7" in each for each in verify(named).assumed)


@pytest.mark.parametrize(
    ("pairs", "sessions", "leaver"), [(37, 2, 1), (37, 2, 25), (39, 2, 11), (41, 3, 12)]
)
def test_a_leaver_between_sessions_does_not_make_a_second_half_table(
    pairs, sessions, leaver, tmp_path
):
    event = crossover(pairs, 2, sessions)
    answer = replan(event, session=2, played=0, leave=[leaver], workers=1, time_limit=0.5)
    new = answer.movement
    assert [s for s in new.seatings if s.session == 1] == [
        s for s in event.seatings if s.session == 1
    ]
    assert_is_one_field(new)
    for number in range(new.history + 1, event.rounds + 1):
        seated = sorted(pair for s in new.in_round(number) for pair in (s.ns, s.ew))
        assert seated == [pair for pair in range(1, pairs + 1) if pair != leaver]
    before, after = lines_by_session(event)[2], lines_by_session(new)[2]
    assert sum(before[pair] != line for pair, line in after.items()) <= 2
    assert len(answer.alternatives[0].seatings) < len(new.seatings)
    write(new, tmp_path / "plan.json")
    assert list(read(tmp_path / "plan.json")) == [new]


def test_a_meeting_in_a_crossover_weighs_as_its_own_set_does():
    event = crossover(41, 2)
    plays = Counter((s.session, s.first_board) for s in event.seatings)
    assert 2 * min(plays.values()) <= max(plays.values())
    competition = Counter()
    held = defaultdict(dict)
    for s in event.seatings:
        competition[frozenset((s.ns, s.ew))] += plays[s.session, s.first_board]
        held[s.session, s.first_board] |= {s.ns: 1, s.ew: -1}
    for ways in held.values():
        for one, other in combinations(ways, 2):
            competition[frozenset((one, other))] += ways[one] * ways[other]
    totals = [competition[frozenset(two)] for two in combinations(range(1, 42), 2)]
    assert verify(event).facts.sd == pytest.approx(pstdev(totals), abs=1e-3)


def test_a_scoring_programs_notices_name_their_sections():
    session = split_into_sessions(crossover(43, 2))[1]
    notices = [each for each in ebuscore.notices(session) if "consecutive" in each]
    assert [each.partition(":")[0] for each in notices] == ["Section 1", "Section 2"]
