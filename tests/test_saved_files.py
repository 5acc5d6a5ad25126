"""Every movement file that a release saved still opens, whole.

The files in tests/saved/ were written by releases, and must never be edited. In the two `-others`
folders, a file in another format holds the movement of the JSON file that has the same stem.
"""

import json
import re
from pathlib import Path

import pypdfium2
import pytest

import movesmith

SAVED = Path(__file__).parent / "saved"
FILES = sorted([*SAVED.glob("format-*.json"), *SAVED.glob("format-*-others/*")])
JSON_FILES = [each for each in FILES if each.suffix == ".json"]
MAGIC_FILES = [each for each in FILES if each.suffix == ".magic"]  # which are only written
OTHER_FILES = [each for each in FILES if each not in JSON_FILES + MAGIC_FILES]

# What a seating means where a key is left out.
SEATING_DEFAULTS = {"section": 1, "session": 1, "copy": 1, "part": 0, "void": False}
SEATING_DEFAULTS |= {"ns_pair": 0, "ew_pair": 0, "south": 0, "west": 0}
SEATING_KEYS = ["round", "table", "ns", "ew", "first_board", "last_board", *SEATING_DEFAULTS]
ABOUT_A_REVISION = ("revised", "new-card", "old-card")  # remarks that are now the amendment


def label(path):
    return path.relative_to(SAVED).as_posix()


def records_in(path):
    """Return the movements of a JSON file as they stand in it, with no help from movesmith."""
    data = json.loads(path.read_bytes())
    return [data["movement"], *data.get("alternatives", ())] if "status" in data else [data]


def rows_of_record(record):
    seatings = (SEATING_DEFAULTS | each for each in record["seatings"])
    return sorted([each[key] for key in SEATING_KEYS] for each in seatings)


def rows_of_movement(movement):
    return sorted([getattr(each, key) for key in SEATING_KEYS] for each in movement.seatings)


def losses(old, new, where=""):
    """Yield the place of each value in `old` that `new` lacks or has changed. It may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from losses(value, new.get(key), f"{where}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (one, other) in enumerate(zip(old, new, strict=True)):
            yield from losses(one, other, f"{where}[{index}]")
    elif old != new and not (new is None and not old):  # an empty value may be left out
        yield f"{where}: {old!r} became {new!r}"


def lasting_part(record):
    """Return the record without its version, and without the remarks about a revision."""
    remarks = [each for each in record.get("remarks", ()) if each["rule"] not in ABOUT_A_REVISION]
    return record | {"format_version": None, "remarks": remarks}


def test_there_is_a_file_of_each_format():
    endings = ".json .csv .xlsx .txt .ebuscore .asc .mov .magic"
    assert {each.suffix for each in FILES} == set(endings.split())
    assert {records_in(each)[0]["format_version"] for each in JSON_FILES} >= {1, 2}


@pytest.mark.parametrize("path", JSON_FILES, ids=label)
def test_every_key_of_a_json_file_survives_reading_and_writing_again(path):
    for record, movement in zip(records_in(path), movesmith.read(path), strict=True):
        assert (movement.kind, movement.winners) == (record["kind"], record["winners"])
        assert rows_of_movement(movement) == rows_of_record(record)
        content = movesmith.export(movement, "json").content
        assert list(losses(lasting_part(record), lasting_part(json.loads(content)))) == []
        assert movesmith.read_entries("again.json", content=content)[0].movement == movement


@pytest.mark.parametrize("path", sorted(SAVED.glob("format-2-others/*.json")), ids=label)
def test_a_saved_answer_is_still_valid(path):
    assert [movesmith.verify(each).faults for each in movesmith.read(path)[:1]] == [()]


@pytest.mark.parametrize("name", ["replanned", "individual-replanned", "repaired"])
def test_what_a_revision_changed_survives_wherever_it_is_kept(name):
    path = SAVED / "format-2-others" / f"{name}.json"
    said = [each["message"] for each in records_in(path)[0]["remarks"] if each["rule"] == "revised"]
    written = movesmith.export(movesmith.read(path)[0], "json").content.decode()
    assert said and [each for each in said if json.dumps(each) not in written] == []


def test_a_saved_replan_still_knows_which_cards_are_new(cli, tmp_path):
    path, pack = SAVED / "format-2-others" / "replanned.json", tmp_path / "new.pdf"
    assert cli("cards --only-changed -o", pack, path).code == 0
    pages = pypdfium2.PdfDocument(pack.read_bytes())
    text = "\n".join(page.get_textpage().get_text_range() for page in pages)
    titles = re.findall(r"(?m)^(Table \d|Pair \d|Half table)\b", text)
    assert set(titles) == {"Table 1", "Half table", "Pair 1", "Pair 6", "Pair 7"}


@pytest.mark.parametrize("path", OTHER_FILES, ids=label)
def test_a_file_in_another_format_holds_the_movement_of_its_json(path):
    record = records_in(path.with_suffix(".json"))[0]
    if path.name == "sections.ebuscore":  # which has an entry for each section, and no copies
        record["seatings"] = [each | {"copy": 1} for each in record["seatings"]]
        sections = enumerate(movesmith.read(path), 1)
        seatings = [vars(s) | {"section": n} for n, each in sections for s in each.seatings]
        assert rows_of_record({"seatings": seatings}) == rows_of_record(record)
        return
    (movement,) = movesmith.read(path)
    assert (movement.kind, movement.winners) == (record["kind"], record["winners"])
    assert rows_of_movement(movement) == rows_of_record(record)
    if path.suffix != ".csv":
        assert movement.name == record["name"]
    if path.suffix in (".xlsx", ".txt"):
        written = json.loads(movesmith.export(movement, "json").content)
        assert written["breaks"] == record["breaks"]
        assert written.get("meetings", 1) == record.get("meetings", 1)


@pytest.mark.parametrize("path", MAGIC_FILES, ids=label)
def test_rows_for_magic_contest_are_written_as_before(path):
    movement = movesmith.read(path.with_suffix(".json"))[0]
    assert movesmith.export(movement, "magic").content == path.read_bytes()
