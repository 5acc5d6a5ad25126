"""Nothing is lost: by a restart, a full disk or a damaged file."""

import errno
import json
import os
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import msgspec
import pytest
from builders import cards, changed, mitchell
from test_saved_files import lasting_part, losses
from visiting import HARD, action, boxes, evening_of, here, numbers, problem, tree, words

import movesmith
from movesmith._web import data_folder
from movesmith._web.job_store import SavedJob, job_file
from movesmith._web.replies import Proposal
from movesmith._web.saved_evening import SavedEvening

TESTS = Path(__file__).resolve().parents[1]
SCREENS = "/", "/files", "/room", "/schedule", "/history"
ROOM = "at:0,0/1,0/2,0/2,1/1,1/0,1/0,3"


def file_of(visitor, page):
    job = visitor.state.evenings.get(evening_of(page)).game.state.job
    return visitor.folder / job_file(job)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def test_every_address_gives_the_same_page_after_a_restart(visitor):
    page = visitor.design(turnout="14", winners="2", start="19:15", names="NS 2, Ann & Bob")
    visitor.post(f"/evenings/{evening_of(page)}/tables", at=ROOM)
    visitor.mishap("left", played="2", leave="EW3")
    faulty = visitor.post("/check", text="Mitchell" + cards(changed(mitchell(), (1, 1), ew=4)))
    addresses = [*SCREENS, here(faulty), here(visitor.post(action(faulty, "repair")))]
    addresses += ["/?teams=5&rounds=3&source=catalogue", "/?teams=5&show=2"]

    def everything():
        return [visitor.get(each).text for each in addresses], visitor.saved()

    everything()  # which begins the evenings of the last two addresses
    pages, movement = everything()
    visitor.restart()
    assert not visitor.jobs.running(searches=True)
    assert everything() == (pages, movement)
    assert not any(" --" in each or "(--" in each for each in pages)
    assert numbers(movement) == {"Ann & Bob": "NS2"}
    assert (movement["room"][6]["y"], movement["history"]) == (3, 2)


def test_a_search_starts_again_by_itself_unless_it_was_cancelled(hasty):
    hasty.get(HARD)
    cancelled = hasty.post(action(hasty.get(f"{HARD}&seed=1"), "cancel"))
    hasty.restart()
    assert [job.question.values.get("seed") for job in hasty.jobs.running(searches=True)] == [None]
    assert "Cancelled" in words(hasty.get(here(cancelled)))
    assert "Looking for a movement" in words(hasty.get("/"))


def test_any_step_can_be_undone_and_taken_again(visitor):
    visitor.design(turnout="10", names="Ann\nBob", source="catalogue")
    first = visitor.saved()
    visitor.press(visitor.get("/"), "Use this one")
    chosen = visitor.saved()
    visitor.design(turnout="12")
    visitor.restart()
    assert visitor.saved(visitor.press(visitor.get("/"), "Undo")) == chosen != first
    assert visitor.saved(visitor.press(visitor.get("/history"), "back-1")) == first
    redone = visitor.saved(visitor.press(visitor.get("/history"), "Go back to this"))
    assert len(redone["entrants"]) == 12


def test_undo_brings_back_what_was_replaced_and_not_each_letter(visitor):
    visitor.design(source="catalogue")
    for turnout in "1", "10", "12":
        visitor.design(turnout=turnout)
    for names in "An", "Anm", "Ann\nBob\nCy", "":
        visitor.design(names=names)
    undone = [boxes(visitor.press(visitor.get("/"), "Undo"), "settings") for _ in range(3)]
    expected = [("12", "Ann\nBob\nCy"), ("12", ""), ("10", "")]
    assert [(each["turnout"], each["names"].strip()) for each in undone] == expected


def test_a_page_that_is_out_of_date_asks_before_it_undoes_a_later_change(visitor):
    old = visitor.design(turnout="10", source="catalogue")
    visitor.design(turnout="12", start="19:00")
    visitor.design(old, max_boards="30")  # which clashes with nothing
    for question in visitor.press(old, "Undo"), visitor.press(old, "Use this one"):
        assert question.status_code == 409 and "Boards in the box: 30" in words(question)
    question = visitor.design(old, turnout="8")
    assert "How many is now “12”" in words(question) and len(visitor.saved()["entrants"]) == 12
    form = boxes(visitor.agree(question), "settings")
    assert (form["turnout"], form["start"], form["max_boards"]) == ("8", "19:00", "30")


def test_a_new_evening_begins_only_when_asked_or_on_a_new_day(visitor, days_pass):
    first = evening_of(visitor.design(entrants="teams", turnout="5", names="Kites"))
    visitor.get("/?teams=3")
    visitor.check(cards(mitchell()).encode())
    visitor.restart()
    assert evening_of(visitor.get("/")) == first
    second = visitor.agree(visitor.press(visitor.get("/"), "New evening"))
    assert evening_of(second) != first and not boxes(second, "settings")["names"].strip()
    second = evening_of(visitor.design(entrants="teams", turnout="3"))
    days_pass(1)
    assert evening_of(visitor.get("/")) not in (first, second)
    like = visitor.press(visitor.get(f"/evenings/{first}"), "like")
    assert evening_of(like) != first and numbers(visitor.saved()) == {"Kites": "1"}


def test_tonight_is_found_in_a_folder_that_was_copied_in_any_order(visitor, days_pass):
    days_pass(-7)
    old = file_of(visitor, visitor.design(entrants="teams", turnout="3"))
    days_pass(0)
    tonight = evening_of(visitor.design(entrants="teams", turnout="5"))
    os.utime(old.with_name("evening.json"), (time.time() + 5,) * 2)
    assert evening_of(visitor.get("/")) == tonight


def test_last_weeks_evening_is_not_changed_by_a_look_and_can_be_deleted(visitor, days_pass):
    old = visitor.design(entrants="teams", turnout="5", names="1, Kites")
    key, before = evening_of(old), contents(visitor.folder)
    days_pass(7)
    assert "Recent evenings" in words(visitor.get("/"))
    for screen in SCREENS:
        assert "This evening is over" in words(visitor.get(f"{screen}?evening={key}"))
    assert visitor.file(old, "pdf", only_part="starting-list").status_code == 200
    assert visitor.design(old, turnout="6").status_code == 409
    assert contents(visitor.folder) == before
    assert "Kites" not in visitor.get("/?teams=5").text
    visitor.post(f"/evenings/{key}/delete")
    assert visitor.get(f"/evenings/{key}").status_code == 410
    assert len(list(visitor.folder.glob("evenings/*"))) == 1


def test_a_full_disk_is_told_and_costs_nothing_once_there_is_room(visitor, monkeypatch):
    visitor.design(entrants="teams", turnout="5")

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", full)
        page = visitor.design(turnout="6", names="1, Kites")
        assert "Not saved" in words(page) and "no space left on device" in words(page)
        assert numbers(movement := visitor.saved()) == {"Kites": "1"}
        assert "Quit without saving?" in words(visitor.post("/quit"))
        assert not visitor.state.quitting.is_set()
    assert "Not saved" not in words(visitor.get("/"))
    visitor.restart()
    assert visitor.saved() == movement
    assert not list(visitor.folder.rglob("*.tmp"))


def test_a_damaged_file_is_named_and_left_alone_and_costs_no_other_evening(visitor):
    hurt, other = visitor.get("/?teams=5"), visitor.get("/?teams=3")
    answer = file_of(visitor, hurt)
    for path in answer, answer.with_name("evening.json"):
        whole = path.read_bytes()
        newer = re.sub(rb'"format_version": \d', b'"format_version": 99', whole, count=1)
        damages = [b"", whole[:90], b"\0" * 99, b"[1]", b'{"format_version": 1}', b"\xff{", newer]
        if path == answer:
            damages.append(re.sub(rb'"ew": \d', b'"ew": 1', whole, count=3))
        for content in damages:
            path.write_bytes(content)
            visitor.restart()
            said = problem(visitor.get(f"/evenings/{evening_of(hurt)}"))
            assert str(path) in said and ("newer" if content == newer else "is damaged") in said
            assert visitor.get(here(other)).status_code == 200
            assert path.read_bytes() == content
        path.write_bytes(whole)
    path.write_bytes(b"")
    assert "cannot be opened" in words(visitor.get("/"))
    assert visitor.design(entrants="teams", turnout="3").status_code == 200
    assert path.read_bytes() == b""


def test_an_evening_goes_on_after_its_movement_is_damaged(visitor):
    file_of(visitor, visitor.design(entrants="teams", turnout="5", names="Kites")).write_bytes(b"")
    visitor.restart()
    visitor.press(visitor.get("/"), "Design it again")
    assert numbers(visitor.saved()) == {"Kites": "1"}


def test_a_data_folder_that_cannot_be_is_one_error(cli, saved):
    ran = cli("serve --no-browser --port 0 --data", saved("a file"))
    assert (ran.code, ran.err.count("\n"), "it is a file" in ran.err) == (2, 1, True)


def test_a_movement_has_the_same_verdict_when_it_is_read_again():
    cases = [*(TESTS / "cases").glob("*.txt"), *(TESTS / "saved").glob("*.json")]
    faulty = 0
    for path in cases:
        try:
            entries = movesmith.read_entries(path)
        except movesmith.InputError:
            continue
        for movement in (each.movement for each in entries if each.movement):
            again = Proposal.of(movement).read()
            assert (again, movesmith.verify(again)) == (movement, movesmith.verify(movement))
            faulty += not movesmith.verify(movement).valid
    assert faulty


@pytest.mark.parametrize("version", range(1, data_folder.FORMAT_VERSION + 1))
def test_a_data_folder_of_each_format_opens_whole(visitor, version):
    shutil.copytree(TESTS / "saved" / f"data-folder-{version}", visitor.folder)
    assert boxes(visitor.get("/club"), "club")["club"] == "Ashby BC"
    pages = [
        words(visitor.get(f"/stages/{path.parent.name}.{path.stem}"))
        for path in visitor.folder.glob("evenings/*/*.json")
        if path.stem != "evening"
    ]
    assert not visitor.jobs.running(searches=True)
    for said in "Set-out and calls", "Impossible", "Not valid", "Repaired", "Swiss for 4 teams":
        assert any(said in page for page in pages)
    assert any(
        "re-planned after" in page and "Ann & Bob" in page and "19:15" in page for page in pages
    )


def test_the_releases_evenings_and_addresses_give_the_files_that_it_gave(visitor, days_pass):
    """The downloads are those that the release made, from the same folder and addresses."""
    shutil.copytree(TESTS / "saved" / "data-folder-1-evenings", visitor.folder)
    downloads = json.loads((TESTS / "saved" / "data-folder-1-evenings-downloads.json").read_bytes())
    downloads["pack"][1]["breaks"] = [4]  # which then reached the pack, but not the JSON
    downloads["odd names"][1]["entrants"][1]["name"] = "Aces (2)"  # since names must now differ
    days_pass(10_000)
    before = contents(visitor.folder)
    for case, (address, old) in downloads.items():
        new = visitor.saved(visitor.get(address))
        assert list(losses(lasting_part(old), lasting_part(new))) == [], case
    assert contents(visitor.folder).items() >= before.items()

    for case in "shrunk", "left before play", "file replan", "alternative", "undone":
        address, old = downloads[case]
        new = visitor.saved(visitor.press(visitor.get(address), "Carry on with it tonight"))
        assert list(losses(lasting_part(old), lasting_part(new))) == [], case
    assert visitor.saved(visitor.press(visitor.get("/history"), "Go back to this"))["history"] == 2


def test_an_address_that_names_an_evening_gains_none_of_the_clubs_limits(visitor):
    visitor.post("/club", winners="1")
    named = visitor.get("/?pairs=18&source=catalogue&evening=2026-01-01-0123456789ab")
    assert visitor.saved(named)["winners"] == 2
    assert visitor.saved(visitor.get("/?pairs=18&source=catalogue"))["winners"] == 1


def test_to_look_at_another_movement_does_not_choose_it(visitor):
    page = visitor.design(turnout="10", source="catalogue")
    first, job = visitor.saved(), visitor.state.evenings.get(evening_of(page)).game.state.job
    other = visitor.get(f"/stages/{job}?show=2")
    assert "not the plan in force" in visitor.file(other, "csv").headers["Movesmith-File"]
    assert visitor.saved() == first != visitor.saved(other)
    assert visitor.saved(visitor.press(other, "Play this tonight")) == visitor.saved(other)


def test_a_heading_that_makes_no_sense_stops_the_pack_but_not_the_scorers_file(visitor):
    visitor.design(turnout="14")
    page = visitor.paperwork(title="x" * 200)
    assert visitor.file(page, "pdf").status_code == 400
    assert visitor.file(page, "ebuscore").status_code == 200


def test_a_data_folder_with_a_library_and_a_swiss_under_way_opens_whole(visitor, days_pass):
    days_pass(10_000)
    shutil.copytree(TESTS / "saved" / "data-folder-1-with-library", visitor.folder)
    club = visitor.get("/club")
    settings = {"club": "Ashby BC", "entrants": "pairs", "scorer": "ebuscore", "paper": "letter"}
    assert boxes(club, "club").items() >= settings.items() and "tuesday.txt" in words(club)

    replanned = visitor.get("/evenings/2026-12-31-81f893a7a417")
    evening = visitor.state.evenings.get(evening_of(replanned))
    assert "Re-plan after round 1, without EW3" in [step.what for step in evening.game.steps]
    typed = {"names": "NS 2, Ann & Bob", "title": "Spring Cup", "minutes_per_round": "40"}
    assert evening.settings().items() >= typed.items()
    movement = visitor.saved(replanned)
    assert (movement["history"], movement["entrants"][1]["name"]) == (1, "Ann & Bob")
    assert [(each["x"], each["y"]) for each in movement["room"]] == [(0, 0), (1, 0), (1, 1)]

    checked = words(visitor.get("/evenings/2026-12-31-e2cccf5348d8"))
    assert "Valid Thursday: 5 teams" in checked and "thursday.txt" in checked

    swiss = visitor.get("/evenings/2026-12-31-bb4f66058538")
    assert all(each in words(swiss) for each in ("Swiss for 4 teams", "Aces", "Cees"))
    assert visitor.saved(visitor.design(turnout="18"))["name"] == "Tuesday"


def test_a_saved_evening_is_written_again_as_it_was_read(visitor):
    """So that no field of the data folder's format can be renamed unnoticed."""
    shutil.copytree(TESTS / "saved" / "data-folder-2", visitor.folder)
    for path in visitor.folder.glob("evenings/*/*.json"):
        before = json.loads(path.read_bytes())
        name = path.relative_to(visitor.folder).as_posix()
        record = visitor.state.folder.read(
            name, SavedEvening if path.stem == "evening" else SavedJob
        )
        visitor.state.folder.write(name, record)
        after = json.loads(path.read_bytes())
        assert list(losses(before, after)) == []


def test_a_record_that_is_being_saved_is_not_reported_as_unsaved(tmp_path, monkeypatch):
    folder = data_folder.DataFolder(tmp_path)
    with ThreadPoolExecutor() as other_thread:
        asked = []

        def slow_write(path, content):
            asked.append(other_thread.submit(lambda: folder.problem))
            wait(asked, timeout=0.05)

        monkeypatch.setattr(data_folder, "replace_atomically", slow_write)
        folder.write("record.json", msgspec.Struct())
        assert asked[0].result() == ""


def test_a_checked_movement_does_not_take_the_place_of_an_evening_that_is_in_play(visitor):
    played = visitor.design(turnout="8", entrants="pairs")
    before = visitor.saved(played)
    visitor.press(visitor.get("/play"), "Start play")
    checked = visitor.check(json.dumps(visitor.saved(visitor.get("/?teams=5"))).encode())
    tonight = visitor.agree(visitor.press(checked, "Play this tonight"))
    assert visitor.saved(tonight)["kind"] == "teams"
    assert visitor.saved(visitor.get(f"/evenings/{evening_of(played)}")) == before


def test_the_clubs_pairs_are_not_offered_to_be_ticked_for_teams(visitor):
    visitor.state.club.save({"members": "Ann & Bob\nCy & Di"})
    for kind, is_hidden in ("pairs", False), ("teams", True):
        (members,) = tree(visitor.design(entrants=kind)).find_class("members")
        assert ("hidden" in members.attrib) is is_hidden


def test_undo_asks_before_it_takes_back_several_rounds_of_play(visitor):
    visitor.design(turnout="8")
    page = visitor.press(visitor.press(visitor.get("/play"), "Start play"), "Next round")
    assert "Ready for round 1" in words(visitor.agree(visitor.press(page, "undo")))


def test_a_change_under_club_is_a_step_that_can_be_undone_for_tonight(visitor):
    visitor.design(turnout="14")
    rounds = visitor.saved()["seatings"][-1]["round"]
    visitor.post("/club", boards="15")
    assert visitor.saved()["seatings"][-1]["round"] != rounds
    visitor.press(visitor.get("/"), "undo")
    assert visitor.saved()["seatings"][-1]["round"] == rounds
    assert visitor.state.club.settings()["boards"] == "15"


def test_names_keep_their_seats_from_two_winners_to_one_and_history_names_the_choice(visitor):
    page = visitor.design(turnout="18", names="EW 2, Ann & Bob\nNS 9, Cy & Di")
    visitor.design(names="\n".join(["EW 2, Ann & Bob", "NS 9, Cy & Di", *"EFGHIJKLMNOPQRST"]))
    visitor.file(page, "pdf", only_part="starting-list")
    assert "since you printed" in words(visitor.design(start="7:30"))
    visitor.press(visitor.get("/"), "use-2")
    chosen = visitor.saved()
    assert (numbers(chosen)["Cy & Di"], numbers(chosen)["Ann & Bob"]) == ("9", "11")
    assert tree(visitor.get("/history")).find_class("history")[0].findtext(".//a") == chosen["name"]
