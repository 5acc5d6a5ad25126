"""These tests check what scoring programs need: phantoms, numbers from 1, and their own bytes."""

import re
from dataclasses import replace
from functools import cache

import pytest
from builders import encode, mitchell, seats, whist
from layouts import as_workbook
from no_sandbox import packed_files_in_process  # noqa: F401

import movesmith
from movesmith import InputError, export, verify


@cache
def designed(**field):
    return movesmith.design(movesmith.Request(**field), source="catalogue").movement


def back(content, **hints):
    return movesmith.read_entries("file", content=content, **hints)[0].movement


def from_21(movement):
    return replace(
        movement, seatings=[replace(s, ew=s.ew + 20) for s in movement.seatings], entrants=()
    )


def test_acblscore_byte_by_byte():
    content = encode(mitchell(3), "acblscore")
    assert content[:6] == bytes([0x5D, 0x8D, 0, 3, 3, 3])
    assert content[66:126] == b"2 boards per round".ljust(60)
    assert content[606:707] == bytes(65) + bytes(range(1, 37))
    by_table = sorted(mitchell(3).seatings, key=lambda each: each.table)
    assert content[707:] == bytes(n for s in by_table for n in (s.ns, s.ew, s.last_board // 2))


@pytest.mark.parametrize("format", ["acblscore", "ebuscore"])
@pytest.mark.parametrize("winners", [1, 2])
@pytest.mark.parametrize("pairs", [7, 10, 13, 19])
def test_odd_and_even_fields_come_back(format, pairs, winners):
    movement = designed(pairs=pairs, winners=winners)
    again = back(encode(movement, format))
    assert (seats(again), again.winners, len(again.entrants)) == (seats(movement), winners, pairs)


def test_acblscore_names_the_phantom_and_has_no_empty_cell():
    movement = designed(pairs=13, winners=2)
    content = encode(movement, "acblscore")
    short = min(("NS", "EW"), key=[each.direction for each in movement.entrants].count)
    assert (content[3], content[668]) == (7, 7 if short == "NS" else 256 - 7)
    assert 0 not in content[707:]


@pytest.mark.parametrize("name", ["M0705.MOV", "m0705.mov"])
def test_acblscore_in_either_case(cli, tmp_path, name):
    assert cli("design --pairs 14 -o", tmp_path / name).code == 0
    assert (tmp_path / name).read_bytes()[:2] == b"\x5d\x8d"
    assert cli("verify", tmp_path / name).code == 0


def test_acblscore_with_room_for_25_rounds():
    content = encode(mitchell(3), "acblscore")
    tables = (content[at : at + 9].ljust(75, b"\0") for at in (707, 716, 725))
    assert seats(back(b"\x6d\xb4" + content[2:707] + b"".join(tables))) == seats(mitchell(3))


def test_what_acblscore_cannot_hold():
    with pytest.raises(InputError, match="one section of pairs"):
        encode(whist(), "acblscore")
    with pytest.raises(InputError, match="cut short"):
        back(encode(mitchell(), "acblscore")[:-1])


def test_a_real_acblscore_file(published):
    content = (published / "acblscore/H0305.MOV").read_bytes()
    movement = back(content, boards_per_round=5)
    assert seats(movement) == seats(movesmith.read(published / "acblscore/H0305-decoded.csv")[0])
    assert encode(movement, "acblscore")[707:] == content[707:]


def test_magic_contest_rows():
    rows = encode(mitchell(3), "magic").decode().split("\r\n")
    assert (rows[0], rows[3], len(rows)) == ("1\t1\t1\t1\t1\t2", "2\t1\t2\t2\t3\t4", 10)


def test_ebuscore_keeps_the_phantoms_table():
    movement = designed(pairs=13, winners=2)
    blank, _, header, *tables = encode(movement, "ebuscore").decode().rstrip().split("\r\n")
    type_, count, *_, missing = map(int, header.split(","))
    assert (blank, type_, count, len(tables)) == ("", 1, 7, 7)
    absent = ("NS", missing) if missing <= 7 else ("EW", missing - 7)
    assert absent not in [(each.direction, each.number) for each in movement.entrants]


def ebuscore_types(content):
    """Return the type of each entry, from the headers, which have five or six numbers."""
    return [int(each) for each in re.findall(rb"(?m)^(\d)(?:, ?\d+){4,5}\s*$", content)]


@pytest.mark.parametrize("name", ["Tuesday", "Mitchell", "Howell", ""])
@pytest.mark.parametrize(
    ("family", "pairs", "winners", "expected"),
    [
        ("mitchell", 10, 2, 1),
        ("mitchell", 10, 1, 2),
        ("mitchell", 15, 1, 2),  # with a rover
        ("skip-mitchell", 15, 1, 2),  # with a half table
        ("appendix-mitchell", 16, 1, 2),  # in which some NS pairs move
        ("bowman", 16, 1, 2),
        ("hesitation-mitchell", 10, 1, 0),
        ("howell", 8, 1, 0),
    ],
)
def test_ebuscores_type_comes_from_the_schedule(family, pairs, winners, expected, name):
    movement = designed(pairs=pairs, winners=winners, movement=family)
    renamed = replace(movement, name=name, family=None)
    assert ebuscore_types(encode(renamed, "ebuscore")) == [expected]


@pytest.mark.parametrize("format", ["acblscore", "ebuscore", "asc"])
@pytest.mark.parametrize("name", ["3 boards per round", "Teams", "kind: teams", "Howell"])
def test_a_name_changes_nothing_else_in_a_scorers_file(format, name):
    again = back(encode(replace(mitchell(), name=name), format))
    assert again == replace(mitchell(), name=name)


def test_five_fields_are_teams_whatever_the_type():
    text = encode(replace(whist(), name="Howell pairs"), "ebuscore").replace(b"\n5,5,", b"\n0,5,")
    assert back(text).kind == "teams"


@pytest.mark.parametrize("library", ["PSMovements.txt", "TSMovements.txt"])
def test_every_library_entry_survives_a_round_trip(published, library):
    content = (published / "ebuscore" / library).read_bytes()
    movements = [each.movement for each in movesmith.read_entries(library, content=content)]
    written = b"".join(encode(replace(each, name="Tuesday"), "ebuscore") for each in movements)
    again = [each.movement for each in movesmith.read_entries(library, content=written)]
    for before, after in zip(movements, again, strict=True):
        facts = [(seats(each), each.kind, each.winners) for each in (before, after)]
        assert facts[0] == facts[1], before.name
        if before.name.startswith("[M18] 1-Table Appendix Mitchell. Tables 1/9 "):
            assert len(after.entrants) == 19
    if library == "PSMovements.txt":
        assert ebuscore_types(written) == ebuscore_types(content)


@pytest.mark.parametrize("format", ["asc", "ebuscore", "acblscore"])
def test_pairs_are_renumbered_from_1_with_a_notice(format):
    written = export(from_21(mitchell()), format)
    assert written.content == encode(mitchell(), format)
    assert any("EW pairs 21-25 are written as EW pairs 1-5" in each for each in written.notices)


ROUND_DATA = [["Section", "Table", "Round", "NSPair", "EWPair", "LowBoard", "HighBoard"]] + [
    [1, s.table, s.round, s.ns, s.ew, s.first_board, s.last_board] for s in mitchell().seatings
]


def as_csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(("missing", "seat"), [(5, 2), (-5, 3)])
def test_bridgemates_missing_pair(saved, missing, seat):
    path = saved(as_csv(ROUND_DATA), "RoundData.csv")
    assert "Only pair 0 is taken for a sit-out" in " ".join(verify(movesmith.read(path)[0]).assumed)
    saved(f"ID,Letter,Tables,MissingPair\n1,A,5,{missing}", "Section.csv")
    assert seats(movesmith.read(path)[0]) == [each for each in seats(mitchell()) if each[seat] != 5]


def test_bridgemates_section_table_may_be_named_too(cli, saved):
    table = saved("ID,Letter,Tables,MissingPair\n1,A,5,5", "Section.csv")
    ran = cli("verify", saved(as_workbook(ROUND_DATA), "tonight.xlsx"), table)
    assert (ran.code, "9 pairs" in ran.prose) == (0, True)
    assert "Give RoundData.csv" in cli("verify", table).err
