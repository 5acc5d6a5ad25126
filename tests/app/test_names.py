"""Names reach a movement through the entrants sheet's reader, and stay with their details."""

from dataclasses import replace

import pytest
from builders import mitchell, whist

import movesmith
from movesmith import InputError
from movesmith._pack.names import names_in, with_names

DETAILS = [
    ("=Al", 54.25, "Ash", True),
    ("Bo", 0, "Ash", False),
    ("Cy", None, "Ash", False),
    ("Di", -3, "1066", False),
    ("Ed", 61, "1066", False),
    ("Flo", 47, "1066", False),
]


def details(movement):
    return [(e.name, e.strength, e.side, e.stationary) for e in movement.entrants]


def seeded(strengths=None):
    movement = mitchell(3)
    entrants = []
    for at, (name, strength, _, stays) in enumerate(DETAILS):
        strength = strengths[at] if strengths else strength
        entrants.append(
            replace(movement.entrants[at], name=name, strength=strength, stationary=stays)
        )
    return replace(movement, entrants=tuple(entrants))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A\nA\nTotal", ["A", "A", "Total"]),
        ("Players\nB\nC", ["Players", "B", "C"]),
        ("Club, Diamond\nB\nC", ["Club, Diamond", "B", "C"]),
        ("4 Aces\n5 Kings\n7 Up", ["4 Aces", "5 Kings", "7 Up"]),
        ("2 - B\n1 - A", ["A", "B", ""]),
        ("No,Player 1,Player 2\n3,Ann,Bob\n1,,", ["", "", "Ann, Bob"]),
        ("Cup\nName,Strength\nA,good\nB,2\nC,3\nTotal,5", ["A", "B", "C"]),
    ],
)
def test_names_are_only_labels(text, names):
    assert names_in(text, whist(3)) == names


def test_new_names_leave_the_details_alone():
    renamed = with_names(seeded(), names_in("U\nV\nW\nX\nY\nZ", seeded()))
    assert details(renamed)[0] == ("U", 54.25, "", True)


def test_the_secretarys_order_does_not_undo_the_seeding():
    assert names_in("Flo\nEd\nDee\nCy\nBo\n=Al", seeded()) == [
        "=Al",
        "Bo",
        "Cy",
        "Dee",
        "Ed",
        "Flo",
    ]
    with pytest.raises(InputError, match="'Eddie' is new"):
        names_in("Flo\nEddie\nDee\nCy\nBo\n=Al", seeded())


@pytest.mark.parametrize("strengths", [None, "ABCABC"])
def test_a_workbook_keeps_the_details(tmp_path, strengths):
    movement = seeded(strengths)
    sided = (replace(each, side=DETAILS[at][2]) for at, each in enumerate(movement.entrants))
    movement = replace(movement, entrants=tuple(sided))
    movesmith.write(movement, tmp_path / "m.xlsx")
    assert details(movesmith.read(tmp_path / "m.xlsx")[0]) == details(movement)


def test_cards_take_an_entrants_sheet_and_the_pack_keeps_it(cli, saved, tmp_path):
    movesmith.write(mitchell(3), tmp_path / "m.json")
    sheet = saved("Name,Strength,Stationary\nAl,54.25,yes\nBo,3,", "in.csv")
    pack = tmp_path / "pack.pdf"
    ran = cli("cards --parts sheet", tmp_path / "m.json", "--entrants", sheet, "-o", pack)
    assert ran.code == 0, ran.err
    assert details(movesmith.read(pack)[0])[:2] == [("Al", 54.25, "", True), ("Bo", 3, "", False)]


def test_write_pack_takes_entrants_and_says_how_it_numbered_them(tmp_path):
    pack = tmp_path / "pack.pdf"
    notices = movesmith.write_pack(whist(3), pack, entrants=["A", "B"], parts=["announcement"])
    assert [each.name for each in movesmith.read(pack)[0].entrants] == ["A", "B", ""]
    assert "in order of number" in notices[0]
