"""Designing for an entry list: seeding, sides and stationary seats, each held to its definition."""

import json
from collections import Counter
from dataclasses import replace
from operator import attrgetter
from random import Random
from statistics import fmean

import pytest
from entry_lists import assert_as_listed, falling, listed, opponents_spread, tables_of

import movesmith
from movesmith import InputError, Listed, Request
from movesmith._text.entrant_words import entrant_rows
from movesmith.catalogue.match_howells import match_howell
from movesmith.catalogue.stored import match_first_rounds

CROSSOVER = {"sections": 2, "sessions": 2, "copies": 2, "crossover": True}


def designed(rows, **options):
    outcome = movesmith.design(Request(entrants=rows, **options), workers=1)
    assert outcome.status == "found"
    for movement in (outcome.movement, *outcome.alternatives):
        assert_as_listed(movement, rows)
    return outcome


def sheet(rows):
    lines = (
        f"{r.name},{r.strength or ''},{r.side},{'yes' if r.stationary else 'no'}\n" for r in rows
    )
    return "name,strength,side,stationary\n" + "".join(lines)


def rounds_played(movement, name):
    return {s.round for s, ns, ew in tables_of(movement) if name in (ns[0].name, ew[0].name)}


@pytest.mark.parametrize("options", [{}, {"winners": 1}, {"copies": 2}])
def test_seeding_evens_the_opponents_and_leaves_the_movement_alone(options):
    outcome = designed(listed(26, strengths=falling(26)), rounds=9, **options)
    plain = movesmith.design(Request(pairs=26, rounds=9, **options), workers=1).movement
    assert outcome.movement.seatings == plain.seatings
    assert opponents_spread(outcome.movement) < 3
    assert outcome.seeding.spread == pytest.approx(opponents_spread(outcome.movement), abs=1e-3)
    in_order = zip(plain.entrants, falling(26), strict=True)
    unseeded = [replace(e, name=str(n), strength=n) for e, n in in_order]
    before = opponents_spread(replace(plain, entrants=tuple(unseeded)))
    assert outcome.unseeded.spread == pytest.approx(before, abs=1e-3)


def test_each_line_of_each_section_has_its_share_of_each_stratum():
    strata = Random(0).sample("A" * 8 + "B" * 12 + "C" * 16, 36)
    movement = designed(listed(36, strengths=strata), sections=2, copies=2).movement
    shares = Counter((e.section, e.direction, e.strength) for e in movement.entrants)
    assert len(shares) == 12
    assert {(key[2], n) for key, n in shares.items()} == {("A", 2), ("B", 3), ("C", 4)}


def test_the_lines_of_a_mitchell_are_equally_strong_and_share_the_best():
    movement = designed(listed(18, strengths=falling(18)), winners=2).movement
    lines = [
        sorted(e.strength for e in movement.entrants if e.direction == d) for d in ("NS", "EW")
    ]
    assert abs(fmean(lines[0]) - fmean(lines[1])) < 0.5
    assert sorted(line[-1] for line in lines) == sorted(falling(18))[-2:]


@pytest.mark.parametrize("options", [{"teams": 14, "rounds": 6}, {"players": 16, "rounds": 8}])
def test_teams_and_players_are_seeded_too(options):
    size = options.get("teams") or options["players"]
    outcome = designed(listed(size, strengths=falling(size)), **options)
    assert opponents_spread(outcome.movement) < outcome.unseeded.spread / 2


def test_rows_keep_the_numbers_that_the_movement_has_and_a_mere_count_is_no_bar():
    counted = [replace(row, number=n) for n, row in enumerate(listed(14), 1)]
    movement = designed(counted, winners=2).movement
    assert [each.name for each in movement.entrants] == [row.name for row in counted]
    assert movesmith.verify(movesmith.design(Request(pairs=14)).movement, entrants=counted).valid
    rows = [Listed(name="Aces", number=9), Listed(name="Kings"), Listed(name="Jacks", number=1)]
    assert [e.name for e in designed(rows, teams=3).movement.entrants] == ["Jacks", "Aces", "Kings"]


def test_a_crossover_is_seeded_over_the_whole_event_and_keeps_stationary_pairs_still():
    outcome = designed(listed(40, strengths=falling(40), stationary=(15, 39)), **CROSSOVER)
    assert opponents_spread(outcome.movement) < 2


def test_a_list_of_bare_names_keeps_its_order_and_may_be_short():
    movement = movesmith.design(Request(teams=5, entrants=["Aces", "Kings"])).movement
    assert [each.name for each in movement.entrants] == ["Aces", "Kings", "", "", ""]


@pytest.mark.parametrize(
    "sizes", [(3, 3), (4, 4), (6, 6), (8, 8), (9, 9), (7, 6), (6, 8), (2, 2, 2, 2), (3, 3, 3)]
)
def test_every_pair_meets_all_of_the_other_sides(sizes):
    movement = designed(listed(*sizes)).movement
    meetings = {frozenset((ns[0].name, ew[0].name)) for _, ns, ew in tables_of(movement)}
    assert len(meetings) == len(movement.seatings)
    if sum(sizes) % 2 == 0 or len(sizes) == 2:
        assert len(meetings) == (sum(sizes) ** 2 - sum(each**2 for each in sizes)) // 2


@pytest.mark.parametrize(
    ("sizes", "options"),
    [
        ((3, 3), {"teams": 6}),
        ((4, 3), {"teams": 7}),
        ((4, 4), {"meetings": 2}),
        ((6, 6), {"barometer": True}),
        ((10, 10), {"sections": 2, "copies": 2}),
    ],
)
def test_sides_go_with_other_kinds_of_event(sizes, options):
    designed(listed(*sizes, strengths=falling(sum(sizes))), **options)


def test_a_match_is_called_as_a_mitchell():
    text = movesmith.export(designed(listed(6, 6)), "text")[0].decode()
    assert "up 1 table" in text
    assert "move as shown" not in text


def test_a_match_cannot_have_more_rounds_than_opponents():
    request = Request(entrants=listed(4, 4), rounds=5)
    assert next(movesmith.design_in_stages(request)).status == "impossible"


@pytest.mark.parametrize("stationary", [(0,), (11,), (0, 11)])
def test_either_side_may_have_somebody_who_cannot_move(stationary):
    designed(listed(6, 6, stationary=stationary, strengths=falling(12)))


@pytest.mark.parametrize(("pairs", "rounds"), match_first_rounds())
def test_every_stored_first_round_makes_a_match_on_the_same_boards(pairs, rounds):
    side = pairs // 2
    plan = match_howell(side, rounds)
    for tables in plan.rounds:
        assert sorted(cell.ns for cell in tables) == list(range(side))
        assert sorted(cell.ew for cell in tables) == list(range(side, pairs))
        assert max(Counter(cell.set for cell in tables).values()) <= 2
    cells = [cell for tables in plan.rounds for cell in tables]
    assert len({cell[:2] for cell in cells}) == len(cells)
    assert len({(pair, cell.set) for cell in cells for pair in cell[:2]}) == pairs * rounds
    assert {cell.set for cell in cells} == set(range(rounds))
    assert len(plan.staying()) == 2 * (side - rounds)


@pytest.mark.parametrize("side", [5, 7, 8])
def test_the_move_never_changes_where_both_sides_have_a_stationary_pair(side):
    movement = designed(listed(side, side, stationary=(0, side))).movement
    assert movement.rounds == side - 1
    seats = {(s.round, s.ns): (s.table, "NS") for s in movement.seatings}
    seats |= {(s.round, s.ew): (s.table, "EW") for s in movement.seatings}
    # One stationary pair may arrow-switch, so directions at their table are left out.
    for pair in (each.number for each in movement.entrants if each.stationary):
        home, _ = seats[1, pair]
        for (r, who), (table, _) in list(seats.items()):
            if table == home:
                seats[r, who] = table, "stays" if who == pair else "visits"
    assert sum(s.ns <= side for s in movement.seatings) == len(movement.seatings) / 2
    moves = {(seat, seats[r + 1, pair]) for (r, pair), seat in seats.items() if r < side - 1}
    assert len(moves) == 2 * side


@pytest.mark.parametrize(("sizes", "options"), [((6, 6), {"max_shares": 0}), ((8, 7), {})])
def test_both_sides_keep_their_seats_with_no_sharing_or_a_half_table(sizes, options):
    designed(listed(*sizes, stationary=(0, sizes[0])), **options)


@pytest.mark.parametrize("pairs", [7, 9, 13, 15, 21])
def test_those_who_cannot_move_never_sit_out(pairs):
    rows = listed(pairs, stationary=(1, pairs - 1), strengths=falling(pairs))
    movement = designed(rows).movement
    for row in (each for each in rows if each.stationary):
        assert len(rounds_played(movement, row.name)) == movement.rounds


def test_they_sit_out_where_that_cannot_be_avoided():
    rows = listed(7, stationary=(6,))
    movement = designed(rows, rounds=7).movement
    assert len(rounds_played(movement, rows[6].name)) == 6


@pytest.mark.parametrize(
    ("rows", "away", "position"),
    [
        (listed(14, strengths=falling(14)), "3@1", 3),
        (listed(14, strengths=falling(14), stationary=(13,)), "EW7@1", 14),
        (listed(6, 6, strengths=falling(12)), "9@1", 9),
    ],
)
def test_whoever_a_wish_names_keeps_their_number_on_the_list(rows, away, position):
    movement = designed(rows, away=[away]).movement
    assert 1 not in rounds_played(movement, rows[position - 1].name)


@pytest.mark.parametrize("wish", [{"apart": ["1,2"]}, {"away": ["1@1"]}])
def test_those_whom_a_wish_names_leave_the_stationary_seats_to_those_who_need_them(wish):
    designed(listed(12, stationary=(2, 10)), **wish)


def test_the_sheet_gives_the_turnout_and_the_file_keeps_the_entrants(cli, saved, tmp_path):
    rows = listed(5, 5, stationary=(7,), strengths=list(range(40, 50)))
    path, file = saved(sheet(rows), "list.csv"), tmp_path / "match.json"
    assert cli("design --entrants", path, "-o", file).code == 0
    assert_as_listed(movesmith.read(file)[0], rows)
    result = cli("verify", file, "--entrants", path)
    assert result.code == 0
    assert "Entrant 8" in result.out


def test_verify_holds_any_movement_to_a_list(cli, saved, tmp_path):
    file = tmp_path / "mitchell.json"
    movesmith.write(movesmith.design(Request(pairs=10, winners=2)).movement, file)

    def verdict(rows):
        head, *lines = sheet(rows).splitlines()
        text = "\n".join([f"number,{head}", *(f"{n},{each}" for n, each in enumerate(lines, 1))])
        result = cli("verify", file, "--format json --entrants", saved(text, "list.csv"))
        return json.loads(result.out)["movements"][0]

    def broken(rows):
        return {each["rule"] for each in verdict(rows)["faults"]}

    assert broken(listed(5, 5)) == {"side-directions"}
    assert "own-side" in broken(listed(6, 4))
    assert broken(listed(10, stationary=(9,))) == {"cannot-move"}
    assert broken(listed(10, stationary=(0,))) == set()
    assert verdict(listed(10, strengths=[60] * 5 + [50] * 5))["seeding"]["spread"] == 10


def test_a_list_with_no_numbers_is_held_to_its_order_and_told_the_way_out():
    mitchell = movesmith.design(Request(pairs=10, winners=2)).movement
    report = movesmith.verify(mitchell, entrants=listed(10, stationary=(7,)))
    assert [each.rule for each in report.faults] == ["cannot-move"]
    assert "If they have other numbers, add those to the list." in " ".join(report.assumed)


def test_the_seeding_of_a_match_is_told_side_by_side():
    movement = designed(listed(5, 5, strengths=[60] * 5 + [50] * 5)).movement
    assert dict(entrant_rows(movement))["Seeding"] == (
        "The mean strength of a pair's opponents is 50.00 for Club A and 60.00 for Club B. "
        "The widest spread in a side is 0.00."
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"pairs": 6, "entrants": listed(7)}, "entrant 7: the list has 7"),
        ({"entrants": ["Ann", "Bob", "Cy", "ann "]}, "entrant 4: 'ann ' is listed already"),
        ({"entrants": listed(3)}, "lists 3 pairs"),
        ({"pairs": 10, "entrants": listed(4, 4)}, "sides for 8 of 10"),
        ({"winners": 2, "entrants": listed(4, 4)}, "both NS and EW"),
        ({"entrants": listed(8, 8), **CROSSOVER}, "Leave out --crossover"),
        ({"players": 8, "entrants": listed(4, 4)}, "no sides"),
        ({"entrants": [*listed(4, 4), Listed(name="Di")]}, "entrant 9: 'Di' has no side"),
        ({"entrants": listed(4, strengths=[1, 2, "A", 4])}, "entrant 3: its strength is A"),
        ({"entrants": 7}, "must name a file"),
    ],
)
def test_a_list_that_does_not_suit_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        Request(**options)


@pytest.mark.parametrize(
    "mishap",
    [
        {"played": 2, "leave": [3]},
        {"played": 1, "join": 1},
        {"played": 0, "leave": [3]},
        {"played": 0, "join": 2},
        {"played": 0, "join": 1},
        {"played": 0, "leave": [3, 4, 12]},
    ],
)
def test_a_plan_keeps_the_sides_and_the_stationary_seats(mishap):
    rows = listed(7, 7, stationary=(9,), strengths=falling(14))
    old = designed(rows).movement
    new = movesmith.replan(old, **mishap, workers=1).movement
    gone = {each.name for each in old.entrants} - {each.name for each in new.entrants}
    assert len(gone) <= len(mishap.get("leave", ()))
    assert_as_listed(new, [row for row in rows if row.name not in gone])


@pytest.mark.parametrize(("sizes", "join"), [((6, 6), 1), ((6, 5), 1), ((5, 6), 1), ((6, 6), 2)])
@pytest.mark.parametrize("is_expected", [True, False])
def test_a_late_pair_play_for_the_side_whose_places_they_take(sizes, join, is_expected):
    match = designed(listed(*sizes), may_join=join if is_expected else None).movement
    revision = movesmith.replan(match, played=1, join=join, workers=1)
    new = revision.movement
    assert all(each.side for each in new.entrants)
    assert all(ns[0].side != ew[0].side for _, ns, ew in tables_of(new))
    sides = Counter(each.side for each in new.entrants)
    assert max(sides.values()) - min(sides.values()) <= 1
    assert f"play for {new.entrants[-1].side}." in " ".join(revision.changes)


def text_of(movement):
    return " ".join(movesmith.export(movement, "text").content.decode().split())


def test_the_odd_ns_seats_are_shared_out_where_the_calls_are_no_harder():
    match = designed(listed(6, 6, stationary=(1, 8))).movement
    assert Counter(ns[0].side for _, ns, _ in tables_of(match)) == {"Club A": 15, "Club B": 15}


def test_tables_that_share_all_evening_are_said_to_though_one_is_often_idle():
    said = text_of(designed(listed(8, 6)).movement)
    assert "These tables share boards all evening: 1 with 8." in said
    assert "Tables 1 and 8 share boards all evening, though they are in play together only" in said


def test_the_set_out_says_who_give_way_to_a_rover_at_once(tmp_path):
    old = movesmith.design(Request(pairs=14, winners=2), workers=1).movement
    new = movesmith.replan(old, played=1, join=1, workers=1).movement
    (rover,) = set(new.entrants) - set(old.entrants)
    line, number_at = rover.direction, attrgetter(rover.direction.lower())
    (resting,) = set(range(1, 9)) - set(map(number_at, new.in_round(2)))
    (table,) = (each.table for each in new.in_round(2) if number_at(each) == 8)
    path = tmp_path / "calls.txt"
    movesmith.write(new, path, format="calls")
    said = f"A rover takes a seat at table {table} at once, so {line} {resting} sit out first."
    text = path.read_text(encoding="utf-8")
    assert said in text
    assert len(movesmith.read(path)[0].in_round(2)) == 7
    path.write_text(text.replace(f"{line} {resting} sit", f"{line} 8 sit"), encoding="utf-8")
    with pytest.raises(InputError, match="does not bear that out"):
        movesmith.read(path)
