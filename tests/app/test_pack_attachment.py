"""A pack carries its movement, and opens whole by it. test_every_event.py tries each kind."""

import json
import re
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
import typst
from builders import mitchell, seats
from crowded import barometer
from no_sandbox import packed_files_in_process  # noqa: F401
from packs import attached_to, page_texts, with_attachment

import movesmith
from movesmith import InputError, Limits, Request, design, export, replan, verify
from movesmith._pack import batches
from movesmith.formats.files import ATTACHED_MOVEMENT
from movesmith.models.movement import Finding


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def small_pack():
    return export(mitchell(3), "pdf", parts=["tables"]).content


@cache
def evening_under_way():
    movement = design(Request(pairs=10, winners=2)).movement
    return replan(movement, played=2, limits=Limits(boards_per_round=2), workers=1).movement


def opened(content):
    (entry,) = movesmith.read_entries("pack.pdf", content=content)
    return entry.movement


def test_a_pack_of_changed_cards_has_the_whole_evening_with_its_names_and_start():
    evening = evening_under_way()
    first, *others = evening.seatings
    evening = replace(evening, seatings=(replace(first, void=True), *others))
    names = [f"Zoë {number}" for number in range(10)]
    again = opened(export(evening, "pdf", only_changed=True, names=names, start="19:15").content)
    assert (again.seatings, again.history) == (evening.seatings, 2)
    assert [each.name for each in again.entrants] == names
    assert again.clock.start == 19 * 60 + 15


def test_the_verdict_says_that_the_pages_were_not_checked(cli):
    Path("pack.pdf").write_bytes(small_pack())
    ran = cli("verify pack.pdf")
    assert ran.code == 0
    assert "read from the pack's attachment, so the printed pages were not checked" in ran.prose


def test_the_attachment_has_the_copies_that_the_pack_dealt_out():
    again = opened(export(barometer(4, 2), "pdf", parts=["listing"], copies=4).content)
    assert [each.copy for each in again.in_round(1)] == [1, 2, 3, 4]


def test_the_attachment_names_no_file(tmp_path):
    room = tmp_path / "secret hall.csv"
    room.write_text("table,x,y\n1,0,0\n2,1,0\n3,2,0\n", "utf-8")
    remark = Finding(rule="assumed", message=f"It was read beside {room}.")
    movement = replace(mitchell(3), remarks=(remark,))
    attached = attached_to(export(movement, "pdf", parts=["tables"], room=room).content)
    assert len(json.loads(attached)["room"]) == 3 and b"secret" not in attached


def with_a_wrong_checksum():
    pack = small_pack()
    start = re.search(rb"/Type ?/EmbeddedFile\b.*?stream\r?\n", pack, re.DOTALL).end()
    inflater = zlib.decompressobj()
    inflater.decompress(pack[start:])
    last = len(pack) - len(inflater.unused_data) - 1
    return pack[:last] + bytes([pack[last] ^ 1]) + pack[last + 1 :]


def holding(content, name=ATTACHED_MOVEMENT):
    return lambda: with_attachment(small_pack(), name, content)


@pytest.mark.parametrize(
    ("pack", "reason"),
    [
        (with_a_wrong_checksum, "it is damaged"),
        (holding(b'{"format_version": 3, "seatings": [{'), "not valid JSON"),
        (holding(b'{"format_version": 4, "seatings": []}'), "Upgrade movesmith"),
        (holding(b"Dear all"), "it holds no movement"),
        (holding(b"{}", "results.json"), "'results.json' was not read, because it is not a pack's"),
    ],
)
def test_the_pages_are_read_only_on_request_if_the_attachment_cannot_be(pack, reason):
    with pytest.raises(InputError, match=f"{reason}.* give --pages 1-2"):
        opened(pack())
    (entry,) = movesmith.read_entries("pack.pdf", content=pack(), pages="1-2")
    assert seats(entry.movement) == seats(mitchell(3))
    assert not any("attachment" in each for each in verify(entry.movement).assumed)


def test_an_unread_attachment_beside_the_movement_is_an_entry_with_no_verdict():
    files = {
        "main.typ": f'#pdf.attach("{ATTACHED_MOVEMENT}") #pdf.attach("other.csv")'.encode(),
        ATTACHED_MOVEMENT: movesmith.export(mitchell(3), "json").content,
        "other.csv": b"1,2,3",
    }
    pack = typst.compile(files)
    first, second = movesmith.read_entries("pack.pdf", content=pack)
    assert (seats(first.movement), second.number) == (seats(mitchell(3)), "2")


def test_an_attachment_that_is_too_large_is_named():
    files = {"main.typ": f'#pdf.attach("{ATTACHED_MOVEMENT}") Hello'.encode()}
    with pytest.raises(InputError, match=r"it is over 5 MB"):
        opened(typst.compile(files | {ATTACHED_MOVEMENT: b" " * 6_000_000}))


def test_a_pack_of_an_evening_under_way_is_replaced_only_by_the_same_evening(cli):
    movesmith.write(evening_under_way(), "evening.json")
    Path("names.txt").write_text("\n".join("ABCDEFGHIJ"), "utf-8")
    assert cli("cards evening.json --parts tables --names names.txt -o pack.pdf").code == 0
    before = Path("pack.pdf").read_bytes()
    ran = cli("design --pairs 10 -o pack.pdf")
    assert ran.code == 2 and "an evening with 2 rounds played" in ran.err
    with pytest.raises(InputError, match="2 rounds played"):
        movesmith.write_pack(mitchell(5), "pack.pdf")
    assert Path("pack.pdf").read_bytes() == before

    assert cli("cards evening.json --only-changed -o pack.pdf").code == 0
    assert cli("convert pack.pdf -o again.json").code == 0
    assert cli("replan again.json --played 3 --leave EW1 -o pack.pdf").code == 0
    assert movesmith.read("pack.pdf")[0].history == 3
    assert cli("cards evening.json -o pack.pdf").code == 2


def test_a_pack_in_batches_has_the_same_pages_and_attachment(monkeypatch):
    whole = export(mitchell(3), "pdf").content
    monkeypatch.setattr(batches, "MOST_CELLS", 100)
    joined = export(mitchell(3), "pdf").content
    assert joined != whole and page_texts(joined) == page_texts(whole)
    assert opened(joined) == mitchell(3)


def test_a_very_large_sheet_is_divided_between_its_grids():
    grid = [["1"] * (batches.MOST_CELLS * 2 // 5)]
    guide = {"title": "Routes", "sentences": [], "grids": [grid] * 5}
    section = {"sheet": {"guides": [guide], "names": [("1", "Aces")]}, "plan": None}
    section |= {"listing": [], "matrix": []}
    contents = {"sections": [section], "announcement": [], "cards": []}
    contents |= {"fixtures": [], "starting_lists": [], "late_slips": []}
    sheets = [each["sections"][0]["sheet"] for each in batches.batches_of(contents)]
    assert [len(each["guides"]) for each in sheets] == [2, 2, 1]
    assert [each["continued"] for each in sheets] == [False, True, True]
    assert [len(each["names"]) for each in sheets] == [0, 0, 1]
