"""Swiss pairs, and entrants in both kinds of Swiss, held to their definitions by the seatings."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

import movesmith
from movesmith import InputError, swiss, verify
from movesmith._cli import run
from movesmith._pack.contents import contents
from movesmith._pack.options import PackOptions
from movesmith._pack.session import pack_sessions
from movesmith._text.swiss_draw import last_draw
from movesmith.models.entry_list import EntryList, Listed

KINDS = "teams", "pairs"


def played_out(rounds_drawn, seed=0, **options):
    """Return the event, and the totals from which its last round was drawn."""
    random, event = Random(seed), swiss(**options)
    totals = {each.number: 0 for each in event.entrants}
    while event.rounds < rounds_drawn:
        totals = {who: total + random.randint(0, 20) for who, total in totals.items()}
        event = swiss(event, scores=totals)
    return event, totals


def matches(event, number):
    return {frozenset((s.ns, s.ew)) for s in event.in_round(number)}


def resting(event, number):
    return {each.number for each in event.entrants}.difference(*matches(event, number))


def leanings(event, rounds):
    found = Counter(s.ns for s in event.seatings if s.round <= rounds)
    found.subtract(s.ew for s in event.seatings if s.round <= rounds)
    return found


def tables_of(event, pair, first_round=1):
    return {s.table for s in event.seatings if pair in (s.ns, s.ew) and s.round >= first_round}


def listed(size, stationary=(), sides=""):
    return [
        Listed(
            name=f"Name {n}",
            stationary=n in stationary,
            side=sides[(n - 1) * len(sides) // size] if sides else "",
        )
        for n in range(1, size + 1)
    ]


def assert_is_swiss_pairs(event):
    met = [frozenset((s.ns, s.ew)) for s in event.seatings]
    assert len(met) == len(set(met))
    sitters = []
    for number in range(1, event.rounds + 1):
        seatings = event.in_round(number)
        seated = [pair for s in seatings for pair in (s.ns, s.ew)]
        assert len(seated) == len(set(seated)) == len(event.entrants) // 2 * 2
        assert len({s.table for s in seatings}) == len(seatings)
        assert {(s.first_board, s.last_board) for s in seatings} == {(7 * number - 6, 7 * number)}
        assert max(map(abs, leanings(event, number).values())) <= 1
        sitters += resting(event, number)
    assert len(sitters) == len(set(sitters))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("pairs", "rounds"), [(11, 6), (14, 7), (23, 6), (45, 4)])
def test_no_rematch_even_directions_and_a_sit_out_for_different_pairs(pairs, rounds, seed):
    assert_is_swiss_pairs(played_out(rounds, seed, pairs=pairs, rounds=rounds)[0])


@pytest.mark.parametrize("pairs", range(4, 10))
def test_a_small_field_can_go_on_until_everybody_has_met(pairs):
    event, totals = played_out(pairs - 1 + pairs % 2, pairs, pairs=pairs)
    assert_is_swiss_pairs(event)
    assert len(event.seatings) == len(list(combinations(totals, 2)))
    with pytest.raises(InputError, match="Impossible"):
        swiss(event, scores=totals)


def pairings(pairs):
    if not pairs:
        yield []
    for other in pairs[1:]:
        rest = [each for each in pairs[1:] if each != other]
        yield from ([frozenset((pairs[0], other)), *more] for more in pairings(rest))


@pytest.mark.parametrize("rounds", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_no_draw_with_even_directions_is_closer_and_the_leaders_are_at_table_1(seed, rounds):
    event, totals = played_out(rounds, seed, pairs=10, rounds=rounds)
    met = set().union(*(matches(event, number) for number in range(1, rounds)))
    leaning = leanings(event, rounds - 1)

    def will_do(draw):
        return met.isdisjoint(draw) and all(leaning[a] == -leaning[b] for a, b in draw)

    def gaps(draw):
        return sum((totals[a] - totals[b]) ** 2 for a, b in draw)

    assert gaps(matches(event, rounds)) == min(map(gaps, filter(will_do, pairings(list(totals)))))
    best = [max(totals[s.ns], totals[s.ew]) for s in event.in_round(rounds)]
    assert best == sorted(best, reverse=True)


def test_the_winners_do_not_meet_the_losers_for_the_sake_of_directions():
    first = swiss(pairs=16)
    totals = {pair: 20 * (pair == s.ns) for s in first.seatings for pair in (s.ns, s.ew)}
    assert all(totals[a] == totals[b] for a, b in matches(swiss(first, scores=totals), 2))


@pytest.mark.parametrize(
    ("pairs", "rounds", "stationary"),
    [(7, 5, (6, 7)), (8, 4, (1, 2, 3, 4)), (13, 6, (1, 12, 13)), (43, 4, range(30, 44))],
)
def test_stationary_pairs_keep_their_tables_and_do_not_sit_out(pairs, rounds, stationary):
    event, _ = played_out(rounds, pairs=pairs, rounds=rounds, entrants=listed(pairs, stationary))
    assert_is_swiss_pairs(event)
    for pair in stationary:
        assert len(tables_of(event, pair)) == 1
        assert sum(pair in (s.ns, s.ew) for s in event.seatings) == rounds


def test_a_stationary_pair_keep_a_table_beyond_those_that_are_left():
    event = swiss(pairs=8, entrants=listed(8, [8]))
    event = swiss(event, scores=dict.fromkeys(range(1, 9), 1), withdraw=[1, 2, 3])
    assert tables_of(event, 8) == {4}
    assert [s.table for s in event.in_round(2)] == [1, 4]


def test_a_stationary_team_keeps_its_table_and_is_spared_the_bye():
    event, _ = played_out(4, teams=7, rounds=4, entrants=listed(7, [6, 7]))
    for team in 6, 7:
        assert [s.table for s in event.seatings if s.ns == team] == [team] * 4


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("size", "sides", "rounds"), [(8, "AB", 4), (11, "AB", 5), (12, "ABC", 5), (47, "AB", 3)]
)
def test_nobody_meets_their_own_side(kind, size, sides, rounds):
    event, _ = played_out(rounds, entrants=listed(size, sides=sides), rounds=rounds, **{kind: size})
    side = {each.number: each.side for each in event.entrants}
    assert set(side.values()) == set(sides)
    assert all(side[s.ns] != side[s.ew] for s in event.seatings)
    if kind == "pairs":
        assert_is_swiss_pairs(event)


def assert_sides_sit_both_ways(event):
    side = {each.number: each.side for each in event.entrants}
    leads = Counter((s.round, side[s.ns]) for s in event.seatings)
    leads.subtract((s.round, side[s.ew]) for s in event.seatings)
    assert max(map(abs, leads.values())) <= 1


@pytest.mark.parametrize(
    ("size", "sides", "rounds"), [(16, "AB", 3), (15, "ABC", 5), (21, "ABC", 5), (45, "ABCD", 3)]
)
def test_each_side_sits_ns_as_often_as_ew_in_every_round(size, sides, rounds):
    rows = [
        replace(row, strength=at * 7 % size) for at, row in enumerate(listed(size, sides=sides))
    ]
    event, _ = played_out(rounds, pairs=size, entrants=rows, rounds=rounds)
    assert_sides_sit_both_ways(event)
    assert_is_swiss_pairs(event)


def test_a_round_with_one_side_all_ns_is_a_fault_but_the_swiss_can_go_on():
    event = swiss(pairs=8, entrants=listed(8, sides="AB"))
    seatings = (replace(s, ns=min(s.ns, s.ew), ew=max(s.ns, s.ew)) for s in event.seatings)
    event = replace(event, seatings=tuple(seatings))
    assert [each.rule for each in verify(event).faults] == ["side-directions"]
    event = swiss(event, scores=dict.fromkeys(range(1, 9), 1))
    assert sum(s.ns <= 4 for s in event.in_round(2)) == 2


@pytest.mark.parametrize("kind", KINDS)
def test_late_entrants_play_for_the_shortest_side(kind):
    first = swiss(entrants=listed(12, sides="ABC"), **{kind: 12})
    event = swiss(first, scores=dict.fromkeys(range(1, 13), 1), withdraw=[12], join=["Late", 1])
    assert [each.side for each in event.entrants[12:]] == ["C", "A"]
    assert f"{kind[:-1].title()} 13 plays for C." in last_draw(event).notes


@pytest.mark.parametrize("rounds", [1, 2, 3, 4])
def test_a_late_pair_who_fill_the_sit_out_are_on_another_side_and_keep_the_sides_even(rounds):
    before, _ = played_out(rounds, pairs=15, entrants=listed(15, sides="ABC"), rounds=6)
    after = swiss(before, join=1, redraw=True)
    assert matches(before, rounds) < matches(after, rounds)
    assert_sides_sit_both_ways(after)


def test_too_many_who_cannot_meet_each_other_are_told_so():
    with pytest.raises(InputError, match="4 of the 6 pairs cannot move"):
        swiss(pairs=6, entrants=listed(6, range(1, 5)))
    with pytest.raises(InputError, match="4 of the 6 teams are on the side 'A'"):
        swiss(teams=6, entrants=listed(6, sides="AAB"))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [4, 9, 16, 61])
def test_strength_sets_the_top_half_against_the_bottom_half(kind, size):
    strengths = Random(size).sample(range(100), size)
    rows = [Listed(name=f"Name {n}", strength=each) for n, each in enumerate(strengths)]
    event = swiss(entrants=EntryList(tuple(rows), kind))
    assert event.kind == kind
    assert [each.strength for each in event.entrants] == strengths
    seeds = [each.number for each in sorted(event.entrants, key=lambda each: -each.strength)]
    half = size // 2
    assert matches(event, 1) == {frozenset((seeds[n], seeds[n + half])) for n in range(half)}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("size", "stationary"), [(7, [7]), (21, [21]), (21, [19, 20, 21]), (45, [44, 45])]
)
def test_the_seeds_are_counted_without_whoever_sits_out(kind, size, stationary):
    rows = [replace(row, strength=-at) for at, row in enumerate(listed(size, stationary))]
    event = swiss(entrants=rows, **{kind: size})
    seeds = [n for n in range(1, size + 1) if n != stationary[0] - 1]
    assert matches(event, 1) == set(map(frozenset, zip(seeds, seeds[size // 2 :], strict=False)))


@pytest.mark.parametrize("first", range(1, 9))
def test_the_halves_still_meet_when_two_seeds_cannot(first):
    rows = [replace(row, strength=-at) for at, row in enumerate(listed(16, [first, first + 8]))]
    assert all(min(two) <= 8 < max(two) for two in matches(swiss(pairs=16, entrants=rows), 1))


@pytest.mark.parametrize("boards", [1, 2, 3, 7, 8])
@pytest.mark.parametrize("copies", [None, 5, 12, 40])
def test_the_copies_that_are_stated_give_every_table_a_board(boards, copies, capsys):
    flags = ["--copies", str(copies)] if copies else []
    code = run(["swiss", "--pairs", "25", "--boards-per-round", str(boards), *flags])
    said = capsys.readouterr()
    if copies and copies * boards < 12:
        assert code == 2 and f"at least {12 // boards}" in said.err
        return
    event = swiss(pairs=25, boards_per_round=boards, copies=copies)
    tables_on = Counter(s.copy for s in event.seatings)
    assert max(tables_on.values()) <= boards
    assert sorted(tables_on) == list(range(1, min(copies or len(tables_on), 12) + 1))
    assert f"needs {len(tables_on)} copies" in said.out


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [9, 12, 42])
def test_a_late_entrant_starts_in_the_middle_and_plays(kind, size):
    first = swiss(**{kind: size}, rounds=4)
    totals = {number: number for number in range(1, size + 1)}
    event = swiss(first, scores=totals, join=1)
    late = size + 1
    assert event.in_round(1) == first.seatings and event.entrants[-1].number == late
    assert len(resting(event, 2)) == late % 2
    assert verify(event).facts.sit_outs == (2 if kind == "teams" else 1)  # coming late is none
    (opponent,) = next(two for two in matches(event, 2) if late in two) - {late}
    assert abs(opponent - late / 2) <= 3
    with pytest.raises(InputError, match=f"no score for {kind[:-1]} {late}"):
        swiss(event, scores=totals)
    assert late not in resting(swiss(event, scores=totals | {late: 0}), 3)
    leader = swiss(first, scores=totals | {"Late": size + 1}, join="Late")
    assert min(next(two for two in matches(leader, 2) if late in two)) >= size - 2


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("rounds", [1, 3])
def test_a_late_entrant_fills_the_bye_of_a_round_that_is_drawn_and_nobody_moves(kind, rounds):
    rows = [Listed(name=f"Name {n}", strength=n % 5) for n in range(11)]
    before, _ = played_out(rounds, entrants=rows, rounds=5, **{kind: 11})
    after = swiss(before, join=1, redraw=True)
    old, new = ({(s.round, s.table, s.ns, s.ew) for s in e.seatings} for e in (before, after))
    assert old < new
    added = matches(after, rounds) - matches(before, rounds)
    assert added == {frozenset({12, *resting(before, rounds)})}
    assert resting(swiss(after, join=1, redraw=True), rounds) < set(range(1, 12))


@pytest.mark.parametrize("kind", KINDS)
def test_somebody_who_never_comes_is_withdrawn_from_round_1(kind, tmp_path):
    first = swiss(entrants=listed(8), **{kind: 8})
    movesmith.write(first, tmp_path / "event.json")
    event = swiss(first, withdraw=["name 3"], redraw=True)
    movesmith.write(event, tmp_path / "event.json")
    event = swiss(movesmith.read(tmp_path / "event.json")[0], scores=dict.fromkeys("1245678", 5))
    assert not tables_of(event, 3) and verify(event).valid


def test_the_list_given_again_changes_details_from_then_on_and_may_have_a_new_row():
    event, totals = played_out(3, pairs=12, rounds=7, entrants=listed(12))
    moved = [pair for pair in totals if len(tables_of(event, pair)) > 1][:2]
    again = [*reversed(listed(12, moved, sides="AB")), Listed(name="New", side="A")]
    event = swiss(event, scores=totals, entrants=again)
    event = swiss(event, scores=totals | {"New": 0}, entrants=again)
    assert [each.name for each in event.entrants] == [*(e.name for e in listed(12)), "New"]
    side = {each.number: each.side for each in event.entrants}
    assert all(side[s.ns] != side[s.ew] for s in event.seatings if s.round > 3)
    assert all(len(tables_of(event, pair, first_round=4)) == 1 for pair in moved)
    assert verify(event).valid


def test_a_new_spelling_is_not_taken_for_a_late_entrant():
    event, totals = swiss(pairs=4, entrants=list("ABCD")), dict.fromkeys("ABCD", 1)
    with pytest.raises(InputError, match="entrant 4: nobody in this Swiss is called 'Dee'"):
        swiss(event, scores=totals, entrants=["A", "B", "C", "Dee"])
    with pytest.raises(InputError, match="'a' is pair 1 already"):
        swiss(event, scores=totals, join="a")
    late = swiss(event, scores=totals, entrants=["Dee"], join=1)
    assert [each.name for each in late.entrants] == [*"ABCD", "Dee"]
    nameless = swiss(swiss(pairs=4), scores=dict.fromkeys("1234", 1), entrants=list("ABCDE"))
    assert [each.name for each in nameless.entrants] == [*"ABCDE"]


SHEET = "name,strength,stationary\nZed,50,\nYves,60,yes\nXan,40,\nWyn,70,\nVi,55,\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.csv").write_text(SHEET, encoding="utf-8")
    return tmp_path


def test_the_list_gives_the_turnout_unless_it_is_too_long(folder, capsys):
    assert run(["swiss", "--entrants", "list.csv"]) == 0
    said = capsys.readouterr()
    assert "taken to be teams" in said.err and "--pairs 5" in said.err
    by_name = said.out.split("Starting list by name")[1].splitlines()[2:]
    assert [row.split()[:2] for row in by_name[:2]] == [["Vi", "5"], ["Wyn", "4"]]
    assert run(["swiss", "--pairs", "4", "--entrants", "list.csv"]) == 2
    assert "list.csv: line 6" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text",
    [
        "Pair,%\n1,55.5%\n2,60%\n3,40%\n4,45%\n5,50%\n",
        "Rank;Pair No;Names;Matchpoints\n1;2;Y;60\n2;1;Z;55,5\n3;5;V;50\n4;4;W;45\n5;3;X;40",
        "Pair 1: 55.5 %\nPair 2: 60 MPs\nXan 40\nP4 45\nvi - 50%",
    ],
)
@pytest.mark.parametrize("late", [["--join", "Una"], ["--join", "1", "--names", "names.txt"]])
def test_a_swiss_pairs_goes_on_from_its_file(folder, text, late):
    (folder / "scores.csv").write_text(text, encoding="utf-8")
    (folder / "names.txt").write_text("Zed\nYves\nXan\nWyn\nVi\nUna\n", encoding="utf-8")
    assert run(["swiss", "--pairs", "5", "--entrants", "list.csv", "-o", "event.json"]) == 0
    first = movesmith.read("event.json")[0]
    assert run(["swiss", "event.json", "--scores", "scores.csv", *late, "-o", "event.json"]) == 0
    event = movesmith.read("event.json")[0]
    assert event == swiss(first, scores={1: 55.5, 2: 60, 3: 40, 4: 45, 5: 50}, join="Una")
    assert event.entrants[1].stationary and event.entrants[5].name == "Una"


def test_a_swiss_pairs_is_verified_exported_and_printed(folder):
    event, totals = played_out(2, pairs=9, rounds=4, entrants=listed(9, [2]))
    movesmith.write(swiss(event, scores=totals, join=2, withdraw=[4]), "event.json")
    assert run(["verify", "event.json"]) == 0
    assert run(["cards", "event.json", "-o", "pack.pdf"]) == 0
    assert run(["convert", "event.json", "-o", "event.csv"]) == 0
    assert movesmith.read("event.csv")[0].seatings == movesmith.read("event.json")[0].seatings


@pytest.mark.parametrize("kind", KINDS)
def test_the_pack_is_for_the_round_that_has_just_been_drawn(kind, tmp_path):
    event, _ = played_out(3, rounds=6, **{kind: 11})
    pack = contents(*pack_sessions(event, PackOptions()))
    (pages,) = pack["sections"]
    assert [when for when, *_ in pages["sheet"]["calls"]] == ["After round 3"]
    assert "This is how the room must be for round 3." in pages["sheet"]["set_out"]
    assert [each["title"] for each in pages["listing"]][1:] == ["Round 2 (played)", "Round 3"]
    for untrue in "movement has changed", "movement changes", "is the last", "stationary":
        assert untrue not in str(pack)
    movesmith.write_pack(event, tmp_path / "pack.pdf")
    assert movesmith.read(tmp_path / "pack.pdf")[0] == event


def test_a_stationary_pair_keep_their_table_when_round_one_is_drawn_again():
    event = swiss(pairs=12, entrants=listed(12, stationary=[6]))
    again = swiss(event, redraw=True, withdraw=[1, 2, 3])
    assert tables_of(event, 6) == tables_of(again, 6) == {3}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("turnout", "join"), [(8, 1), (8, 2), (9, 1)])
def test_a_late_entrant_is_not_said_to_start_by_sitting_out(kind, turnout, join, tmp_path):
    event, totals = played_out(1, **{kind: turnout})
    event = swiss(event, scores=totals, join=join)
    path = tmp_path / "calls.txt"
    movesmith.write(event, path, format="calls")
    said = " ".join(path.read_text(encoding="utf-8").split())
    assert "not in the draw for the first round." in said
    assert f"{turnout + 1} start by sitting out" not in said
    assert matches(movesmith.read(path)[0], 2) == matches(event, 2)
