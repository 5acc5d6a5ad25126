"""The page's re-plan relies on a movement's saved limits, so that they can give way there too."""

import json
import shutil
from pathlib import Path

from visiting import action, here, words

SAVED = Path(__file__).parents[1] / "saved"


def test_a_saved_limit_gives_way_once_and_the_others_are_kept(visitor):
    designed = visitor.get("/?pairs=14&max_sit_out=0&max_boards=28&room=circle&max_walk=2")
    assert 'name="max_boards" value="28"' not in designed.text.partition('id="replan"')[2]
    first = visitor.post(action(designed, "replan"), played="4", leave="NS3")
    assert "The limit of no sit-out gives way" in words(first)
    second = visitor.post(action(first, "replan"), played="5")
    assert "Nothing needs changing" in words(second) and "sit-out gives way" not in words(second)
    assert visitor.saved(second)["limits"] == {"max_boards": 28, "max_walk": 2}


def test_a_movement_that_was_saved_without_its_limits_is_given_those_of_its_question(visitor):
    address = here(visitor.get("/?pairs=14&max_boards=28"))
    for path in visitor.folder.glob("evenings/*/*.json"):
        text = path.read_text(encoding="utf-8")
        without_limits = json.loads(text, object_hook=lambda each: each | _no_limits(each))
        path.write_text(json.dumps(without_limits), encoding="utf-8")
    visitor.restart()
    designed = visitor.get(address)
    assert visitor.saved(designed)["limits"] == {}
    replanned = visitor.post(action(designed, "replan"), played="4", leave="NS3")
    assert visitor.saved(replanned)["limits"] == {"max_boards": 28}


def _no_limits(record):
    return {"limits": {}} if "seatings" in record else {}


def test_an_event_of_several_sessions_is_replanned(visitor):
    designed = visitor.get("/?pairs=6&sessions=2")
    replanned = visitor.post(action(designed, "replan"), played="3", leave="2")
    assert "Pair 2 are leaving" in words(replanned) and "Session 2" in words(replanned)


def test_an_evening_of_the_first_release_still_prints_only_its_changed_cards(visitor):
    shutil.copytree(SAVED / "data-folder-1-with-library", visitor.folder)
    page = visitor.get("/evenings/2026-12-31-81f893a7a417")
    assert "Only the changed cards" in words(page)
    assert visitor.post(action(page, "file"), only_changed="on").data.startswith(b"%PDF")


def test_the_form_takes_a_missed_call_the_time_and_a_wrong_seat(visitor):
    form = action(visitor.get("/?pairs=20"), "replan")
    late = visitor.post(form, played="5", missed_call="5", now="21:00", finish="22:10")
    assert "EW skip a table now" in words(late) and "Round 6 starts at 21:00" in words(late)
    seat = {"sat_round": "1", "sat_table": "2", "sat_ns": "2"}
    assert "in the place of EW 2" in words(visitor.post(form, played="1", **seat, sat_ew="3"))
    refused = visitor.post(form, played="1", **seat, sat_ew="40")
    assert "there is no EW 40" in words(refused) and 'name="sat_ew" value="40"' in refused.text
