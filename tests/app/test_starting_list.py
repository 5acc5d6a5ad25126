"""The starting list sends everybody to the seat that the schedule gives them."""

from dataclasses import replace
from functools import cache

import lxml.html
import pytest
from packs import page_texts
from visiting import words

import movesmith
from movesmith._text.starting_list import starting_tables


@cache
def designed(**asked):
    return movesmith.design(movesmith.Request(**asked), workers=1).movement


def named(movement, names=None, **details):
    """Name the entrants, in the reverse order of their numbers unless names are given."""
    names = names or [f"Name {900 - index}" for index in range(len(movement.entrants))]
    both = zip(movement.entrants, names, strict=True)
    return replace(movement, entrants=tuple(replace(e, name=n, **details) for e, n in both))


def records(table):
    headings, *rows = table.rows
    return [dict(zip(headings, row, strict=True)) for row in rows]


def seats_in(movement, number):
    """Return the name in each seat of a round, from the seatings alone."""
    names = {(e.section, e.direction, e.number): e.name for e in movement.entrants}
    seats = set()
    for each in movement.in_round(number):
        taken = {"NS": each.ns, "EW": each.ew}
        if each.south:
            taken = {"North": each.ns, "South": each.south, "East": each.ew, "West": each.west}
        for seat, who in taken.items():
            name = names[each.section, seat if movement.winners == 2 else None, who]
            seats.add((name, str(each.section), str(each.table), seat))
    return seats


@pytest.mark.parametrize(
    "asked",
    [
        {"pairs": 7},
        {"pairs": 15},
        {"players": 9},
        {"teams": 2, "team_size": 8},
        {"pairs": 29, "sections": 2, "copies": 2},
    ],
)
def test_both_lists_give_the_first_round_and_say_who_sits_it_out(asked):
    movement = named(designed(**asked))
    by_name, *by_table = map(records, starting_tables(movement))
    in_the_room = [
        row | {"Section": str(section)} for section, rows in enumerate(by_table, 1) for row in rows
    ]
    for rows in by_name, in_the_room:
        seated = {(r["Name"], r.get("Section", "1"), r["Table"], r["Seat"]) for r in rows}
        assert {each for each in seated if each[2]} == seats_in(movement, 1)
        assert {row["Name"] for row in rows} == {each.name for each in movement.entrants}
        for row in (row for row in rows if not row["Table"]):
            [(*_, table, seat)] = [s for s in seats_in(movement, 2) if s[0] == row["Name"]]
            assert row["Notes"] == f"Sits out round 1; then plays at table {table}, {seat}"
    assert [row["Name"] for row in by_name] == sorted(row["Name"] for row in by_name)


def test_each_session_has_its_own_list_unless_they_are_the_same():
    pairs = named(designed(pairs=12, sessions=2))
    *_, second, _ = starting_tables(pairs)
    first_round = min(each.round for each in pairs.seatings if each.session == 2)
    seated = {(row["Name"], "1", row["Table"], row["Seat"]) for row in records(second)}
    assert (second.label, seated) == ("Session 2", seats_in(pairs, first_round))
    by_name, _ = starting_tables(named(designed(teams=12, sessions=2)))
    assert by_name.label == "Sessions 1 and 2"
    assert all(row["Home table"] == row["Team"] for row in records(by_name))


def test_names_are_in_order_whatever_their_case_and_accents():
    in_order = ["adams", "Ångström", "Baker", "Émile", "Oakes", "O'Brien", "Øyen", "zoë", ""]
    by_name, _ = starting_tables(named(designed(teams=9), in_order[::-1]))
    assert [row["Name"] for row in records(by_name)] == in_order


def test_the_wall_shows_side_stratum_and_who_is_stationary_but_no_strength(saved):
    movement = named(designed(teams=7), strength=61.75, stationary=True)
    sides = (replace(each, side=f"Kent {each.number}") for each in movement.entrants)
    movement = replace(movement, entrants=tuple(sides))
    text = movesmith.export(movement).content.decode()
    wall = " ".join(page_texts(movesmith.export(movement, "pdf", parts=["starting-list"]).content))
    for shown in text[text.index("Starting list") : text.index("\nSchedule")], wall:
        assert (shown.count("Kent"), shown.count("Stationary")) == (14, 14)
        assert "61" not in shown
    assert movesmith.read(saved(text))[0].seatings == movement.seatings
    by_name, _ = starting_tables(named(movement, strength="B"))
    assert {row["Stratum"] for row in records(by_name)} == {"B"}


def test_the_pack_has_a_starting_list_only_if_there_are_names():
    bare = designed(teams=5)
    for movement, pages in (bare, 0), (named(bare), 2):
        texts = page_texts(movesmith.export(movement, "pdf").content)
        assert sum(each.startswith("Starting list") for each in texts) == pages
    with pytest.raises(movesmith.InputError, match="needs names"):
        movesmith.export(bare, "pdf", parts=["starting-list"])


def test_the_page_shows_the_list_once_it_has_names(visitor):
    visitor.design(entrants="teams", turnout="3")
    assert "Home table" not in words(visitor.get("/schedule"))
    visitor.design(names="Owls\n<b>Aces\nKings")
    shown = lxml.html.fromstring(visitor.get("/schedule").text).get_element_by_id("starting-list")
    rows = [[cell.text for cell in row] for row in shown.iter("tr")]
    assert rows[1:4] == [["<b>Aces", "2", "2"], ["Kings", "3", "3"], ["Owls", "1", "1"]]


@pytest.mark.parametrize(("parts", "kept"), [(["starting-list"], None), (["sheet"], 54.5)])
def test_only_a_pack_for_the_director_carries_the_strengths(parts, kept, tmp_path):
    movement = named(designed(pairs=6), strength=54.5)
    movesmith.write_pack(movement, tmp_path / "pack.pdf", parts=parts)
    assert {each.strength for each in movesmith.read(tmp_path / "pack.pdf")[0].entrants} == {kept}
