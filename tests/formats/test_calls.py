"""Our own calls and text are read back strictly, as the movement that they were written from."""

import textwrap
from dataclasses import replace
from random import Random

import pytest
from changed_numbers import unnoticed_changes
from sample_events import KINDS, sample

from movesmith import InputError, export, read_entries, replan, verify
from movesmith.formats.calls import phrases
from movesmith.formats.calls.grammar import Phrase
from movesmith.formats.calls.reader import PHRASES

# This is how version 1 wrote a share-and-relay Mitchell.
OLDER_TEXT = """Mitchell for 6 pairs
  Field   6 pairs at 3 tables, 2 winners

Calls
  After rounds 1-2:  EW up 1 table, boards move as shown below.

Schedule
           Round 1          Round 2          Round 3
  Table    NS EW  Boards    NS EW  Boards    NS EW  Boards
      1     1  1  1-3        1  3  4-6        1  2  7-9
      2     2  2  4-6        2  1  7-9        2  3  1-3
      3     3  3  7-9        3  2  1-3        3  1  4-6
"""


def written(name, format="calls"):
    return export(sample(name), format).content.decode()


def read_back(text):
    (entry,) = read_entries("calls.txt", content=text.encode())
    return entry.movement


def essentials(movement):
    facts = "kind", "winners", "meetings", "pivot", "breaks", "history", "name", "seatings"
    return [getattr(movement, each) for each in facts]


@pytest.mark.parametrize("format", ["calls", "text"])
@pytest.mark.parametrize("name", KINDS)
def test_every_kind_of_event_is_read_back(name, format):
    movement = read_back(written(name, format))
    assert essentials(movement) == essentials(sample(name))
    assert verify(movement).valid


@pytest.mark.parametrize("format", ["calls", "text"])
@pytest.mark.parametrize("name", KINDS)
def test_a_changed_number_is_noticed(name, format):
    assert list(unnoticed_changes(sample(name), format, Random(name), most=5)) == []


def test_every_phrase_can_be_read():
    assert {each for each in vars(phrases).values() if isinstance(each, Phrase)} == set(PHRASES)


def test_a_file_of_calls_has_no_schedule_but_for_the_rounds_already_played():
    assert "Round 1" not in written("share and relay")
    calls, played = written("a pair leave").split("Rounds already played")
    assert "Round 2" in played and "Round 3" not in played
    with pytest.raises(InputError, match="start at round 3, but the file gives none"):
        read_back(calls)


def test_the_whole_answer_to_a_replan_is_read_as_its_plan():
    revision = replan(sample("Thurner"), played=2, leave=[3])
    movement = read_back(export(revision, "text").content.decode())
    assert essentials(movement) == essentials(revision.movement)
    assert any(each.void for each in movement.seatings) and verify(movement).valid


def test_void_seatings_are_kept():
    first, *others = sample("a pair leave").seatings
    movement = replace(sample("a pair leave"), seatings=(replace(first, void=True), *others))
    for format in "calls", "text":
        assert read_back(export(movement, format).content.decode()).seatings == movement.seatings


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.upper(),
        lambda text: text.replace("-", " \N{EN DASH} ").replace("'", "\u2019"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE} "),
        lambda text: textwrap.fill(text, 37),
        lambda text: " ".join(text.split()),
    ],
)
def test_calls_may_be_saved_and_typed_in_other_ways(retyped):
    for name in "Howell with switches", "Thurner":
        assert read_back(retyped(written(name))).seatings == sample(name).seatings


@pytest.mark.parametrize("format", ["calls", "text"])
def test_a_sentence_that_is_not_understood_is_an_error_that_names_its_line(format):
    lines = written("share and relay", format).splitlines()
    place = lines.index("Calls") + 2
    lines.insert(place, "Table 3 swap with table 4.")
    with pytest.raises(InputError, match=f'line {place + 1}: "table 3 swap with table 4" is not'):
        read_back("\n".join(lines))


def test_calls_that_cannot_be_obeyed_are_an_error_or_a_fault():
    wrong = "EW up 1 table,", "EW up 1 table, but EW 3 go to table 2,"
    clash = "EW 1 and EW 3 are both sent to sit EW at table 2"
    with pytest.raises(InputError, match=clash):
        read_back(written("share and relay").replace(*wrong))
    (fault,) = verify(read_back(written("share and relay", "text").replace(*wrong))).faults
    assert fault.rule == "contradiction" and clash in fault.message


def test_a_wrong_call_is_a_fault_at_its_first_table():
    text = written("share and relay", "text").replace("EW up 1", "EW up 2")
    assert verify(read_back(text)).faults[0].message == (
        "Round 2, table 1: the calls lead to 1 v 7 on boards 4-6, "
        "but the schedule has 1 v 8 on boards 4-6."
    )


def test_a_wrong_call_in_an_older_text_is_a_fault_too():
    assert verify(read_back(OLDER_TEXT)).valid
    assert not verify(read_back(OLDER_TEXT.replace("EW up 1", "EW up 2"))).valid


def test_several_in_one_file_are_each_read():
    text = "\n".join([written("Thurner"), written("eights", "text"), written("barometer")])
    entries = read_entries("all.txt", content=text.encode())
    names = "Thurner", "eights", "barometer"
    assert [each.movement.seatings for each in entries] == [sample(n).seatings for n in names]
