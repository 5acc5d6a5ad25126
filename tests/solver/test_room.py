"""Rooms: their layouts, the checks on distances, and movements that are fitted to them."""

import math
from collections.abc import Iterable
from itertools import pairwise, permutations, product
from random import Random

import pytest
from builders import broken, named, seats, verdict

from movesmith import InputError, Limits, Request, design, verify
from movesmith.models.room import Point, named_layout

THORNBURY = {
    "teams": 12,
    "rounds": 11,
    "boards_per_round": 2,
    "room": "horseshoe",
    "share_within": 1,
    "break_after": 5,
    "fresh_boards": True,
}
SQUARE = {"teams": 9, "rounds": 8, "room": "grid:3x3"}


def layout_of(points: Iterable[Point]) -> str:
    """The layout that puts table 1 at the first point, and so on."""

    def plain(value: float) -> str:
        return f"{value:z.9f}".rstrip("0").removesuffix(".")

    return "at:" + "/".join(f"{plain(x)},{plain(y)}" for x, y in points)


def room_file(saved, points):
    rows = (f"{table},{x},{y}" for table, (x, y) in points)
    return saved("\n".join(["table,x,y", *rows]), "room.csv")


def longest_walk(movement, points):
    at = {(s.round, s.ew): points[s.table - 1] for s in movement.seatings}
    return max(math.dist(here, at.get((r + 1, ew), here)) for (r, ew), here in at.items())


def test_the_named_layouts():
    assert named_layout("grid:2x3", 6) == [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)]
    assert named_layout("horseshoe", 5) == [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)]
    assert named_layout("line", 3) == [(0, 0), (1, 0), (2, 0)]
    circle = named_layout("circle", 7)
    assert [math.dist(circle[t], circle[t - 1]) for t in range(7)] == pytest.approx([1] * 7)


def test_a_room_may_list_where_its_tables_stand():
    points = [(0, -0.0), (10, 1.5), (-2.25, 1e-7)]
    assert named_layout(layout_of(points), 3) == points
    assert named_layout(layout_of(points), 2) == points[:2]
    listed = design(Request(**SQUARE | {"room": layout_of(named_layout("grid:3x3", 9))}))
    assert listed.movement == design(Request(**SQUARE)).movement


@pytest.mark.parametrize(
    ("room", "words"),
    [
        ("at:0,0/1,0", "places 2 tables, but 3 are needed"),
        ("at:0,0/1,0/1.0,0", "table 3 on top of table 2"),
        ("at:0,0/1;0/2,0", "must give table 2 two numbers"),
        ("at:0,0/nan,0/2,0", "must give table 2 two numbers"),
        ("at:", "must give table 1 two numbers"),
    ],
)
def test_a_bad_list_of_places(room, words):
    with pytest.raises(InputError, match=words):
        design(Request(teams=3, room=room))


def test_thornburys_room_takes_the_stagger():
    assert seats(design(Request(**THORNBURY)).movement) == seats(named("stagger", 12))


def test_thornburys_room_rejects_the_thurner():
    report = verify(named("thurner", 12), limits=Limits(room="horseshoe", share_within=1))
    assert report.faults[0].rule == "room"
    assert report.faults[0].message == (
        "Round 1, table 12: tables 1 and 12 share boards 1-2 but stand 5.1 apart "
        "(--share-within 1)."
    )


def test_walks_and_carries_are_measured_between_rounds_only():
    whist = named("american-whist", 5)
    facts = verify(whist, limits=Limits(room="line")).facts
    assert (facts.longest_walk, facts.total_walk, facts.longest_carry) == (
        3,
        3 * (3 * 2 + 2 * 3),
        4,
    )
    assert not broken(whist, limits=Limits(room="line", max_walk=3, max_carry=4))
    assert broken(whist, limits=Limits(room="line", max_walk=2.9)) == {"room"}
    assert broken(whist, limits=Limits(room="line", max_carry=3.9)) == {"room"}


def test_tables_on_different_copies_need_not_be_close():
    limits = {"room": "line", "share_within": 1}
    assert broken(named("stagger", 8), limits=Limits(**limits)) == {"room"}
    assert not broken(named("stagger", 8), limits=Limits(**limits, copies=2))
    assert not broken(named("circulation", 4), limits=Limits(**limits, copies=2))
    assert broken(named("circulation", 4), limits=Limits(room="line", share_within=0.5, copies=2))


def test_a_known_movement_is_renumbered_for_the_room(cli):
    movement = design(Request(**SQUARE, max_walk=1.5)).movement
    assert movement.family == "american-whist"
    assert longest_walk(movement, named_layout("grid:3x3", 9)) <= 1.5
    ran = cli("design --teams 9 --rounds 8 --room grid:3x3 --max-walk 1.5")
    assert "longest walk is 1.41" in ran.prose and "Scorebridge" not in ran.out


def test_a_renumbering_that_keeps_the_calls_is_preferred(cli):
    ran = cli("design --teams 9 --rounds 8 --room circle --max-walk 1")
    assert "After rounds 1-7: EW up 1 table, boards" in ran.prose


def test_no_walk_along_the_grid_alone_will_do():
    outcome = design(Request(**SQUARE, max_walk=1))
    assert outcome.status == "impossible" and "tables 1, 3, 5, 7 and 9" in outcome.reason
    assert outcome.conflict == ("no walk over 1 (--max-walk 1)",)
    assert outcome.requests[0].max_walk == 1.5


def test_a_room_file_may_be_numbered_in_any_order(saved):
    points = named_layout("grid:3x3", 9)
    Random(4).shuffle(points)
    path = room_file(saved, reversed(list(enumerate(points, 1))))
    movement = design(Request(teams=9, rounds=8, room=path, max_walk=1.5)).movement
    assert longest_walk(movement, points) <= 1.5
    assert design(Request(teams=9, rounds=8, room=path, max_walk=1)).status == "impossible"


def test_a_saved_movement_keeps_its_room(cli, tmp_path):
    cli("design --teams 9 --rounds 8 --room grid:3x3 --max-walk 1.5 -o", tmp_path / "kept.json")
    assert cli("verify --entry 1 --max-walk 1.5", tmp_path / "kept.json").code == 0
    assert cli("verify --entry 1 --max-walk 1", tmp_path / "kept.json").code == 1


@pytest.mark.parametrize(
    "limits", [THORNBURY, SQUARE | {"max_walk": 1.5}], ids=["horseshoe", "grid"]
)
def test_search_solves_both_rooms(limits):
    outcome = design(Request(**limits), source="search", workers=1, seed=2, time_limit=600)
    assert verify(outcome.movement, limits=outcome.request).valid


def test_search_solves_a_room_that_no_renumbered_catalogue_movement_fits():
    limits = {"teams": 8, "rounds": 7, "boards": 28, "max_shares": 3}
    limits |= {"room": "line", "share_within": 1}
    for family in ("thurner", "stagger", "new-england-relay", "patton"):
        assert verdict(Request(**limits, movement=family)).status == "impossible"
    outcome = verdict(Request(**limits))
    assert outcome.source == "search" and verify(outcome.movement, limits=outcome.request).valid


def test_a_pairs_movement_is_fitted_too():
    outcome = design(Request(pairs=16, movement="share-mitchell", room="line", share_within=1))
    assert verify(outcome.movement, limits=outcome.request).facts.widest_share == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,0,0\n2,1,0", "needs the headings"),
        ("table,x,y\n1,0,0\n3,1,0", "lacks table 2"),
        ("table,x,y\n1,0,0\n1,1,0", "line 3: table 1 is listed twice"),
        ("table,x,y\n1,0,0\n2,0,0", "line 3: table 2 stands on top of table 1"),
        ("table,x,y\n1,0,nan", "line 2: y must be a number"),
        ("table,x\n1,0", "no column headed y"),
    ],
)
def test_a_bad_room_file(saved, text, words):
    with pytest.raises(InputError, match=words):
        design(Request(teams=3, room=saved(text, "room.csv")))


def test_a_room_saved_with_decimal_commas(saved):
    path = saved("Our hall\nY;Table;X\n0;1;0\n0;2;1,5\n2;3;0\n".encode("utf-16"), "room.csv")
    assert verify(named("american-whist", 3), limits=Limits(room=path)).facts.longest_walk == 2.5


def exists(request, points):
    """Try every schedule: the EW pair and the set at each table in each round."""
    n, rounds, size = request.teams, request.rounds, request.boards_per_round
    sets = range(request.max_boards // size)

    def near(t, u, limit):
        return limit is None or math.dist(points[t], points[u]) <= limit + 1e-9

    def boards_fit(table_of, on):
        held = [
            {s: [t for t in range(n) if on[frozenset((t, each[t]))] == s] for s in sets}
            for each in table_of
        ]
        groups = [tables for each in held for tables in each.values()]
        carried = [(a[s], b[s]) for a, b in pairwise(held) for s in sets if a[s] and b[s]]
        return (
            all(len(tables) <= size for tables in groups)
            and all(
                near(t, u, request.share_within)
                for tables in groups
                for t in tables
                for u in tables
            )
            and all(
                sum(len(g) - 1 for g in each.values() if g) <= request.max_shares for each in held
            )
            and all(any(near(t, u, request.max_carry) for t in a for u in b) for a, b in carried)
        )

    seatings = [ew for ew in permutations(range(n)) if all(t != e for t, e in enumerate(ew))]
    for evening in permutations(seatings, rounds):
        halves = {(t, e) for ew in evening for t, e in enumerate(ew)}
        walks = [(a.index(e), b.index(e)) for a, b in pairwise(evening) for e in a]
        if len(halves) < n * rounds or any((e, t) not in halves for t, e in halves):
            continue
        if not all(near(t, u, request.max_walk) for t, u in walks):
            continue
        matches = sorted({frozenset(half) for half in halves}, key=sorted)
        for chosen in product(sets, repeat=len(matches)):
            on = dict(zip(matches, chosen, strict=True))
            no_replay = len({(team, on[match]) for match in matches for team in match}) == len(
                halves
            )
            if no_replay and boards_fit(evening, on):
                return True
    return False


def test_on_cases_small_enough_to_enumerate_impossible_is_true():
    random, answers = Random(9), []
    for _ in range(40):
        teams, rounds = random.choice([(3, 2), (4, 1), (4, 2), (4, 2), (4, 3)])
        size = random.choice((1, 2, 2, 4))
        request = Request(
            teams=teams,
            rounds=rounds,
            boards_per_round=size,
            max_boards=size * random.randint(rounds, 3 if rounds == 3 else 4),
            max_shares=random.randint(0, 3),
            room=random.choice(("line", "circle", "horseshoe")),
            **{
                name: random.choice((None, None, 1, 2))
                for name in ("share_within", "max_walk", "max_carry")
            },
        )
        outcome = verdict(request, random.choice(("any", "search")), 600)
        truth = exists(request, named_layout(request.room, teams))
        assert outcome.status == ("found" if truth else "impossible"), request
        answers.append(truth)
    assert 8 < sum(answers) < 32


def test_sections_of_eights_stand_round_one_ring():
    request = Request(teams=6, team_size=8, sections=2, copies=2, room="circle")
    room = design(request, source="catalogue").movement.room
    expected = [each for point in named_layout("circle", 12) for each in point]
    assert [each for table in room for each in (table.x, table.y)] == pytest.approx(expected)
