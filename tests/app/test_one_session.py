"""One session of an event can be printed, exported, checked and re-planned by itself."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from packs import page_texts
from visiting import words

import movesmith
from movesmith import Limits

PAIRS = {"pairs": 16, "sessions": 2}
TEAMS = {"teams": 12, "sessions": 2}
CROSSOVER = {"pairs": 28, "sections": 2, "sessions": 2, "copies": 2, "crossover": True}


@cache
def designed(**asked):
    return movesmith.design(movesmith.Request(**asked), workers=1).movement


def rows(movement, session=1):
    """Return a session's seatings, with its rounds counted from 1."""
    own = [each for each in movement.seatings if each.session == session]
    before = own[0].round - 1
    return [(s.round - before, s.section, s.table, s.ns, s.ew, s.boards) for s in own]


def rounds_in(movement, session):
    return rows(movement, session)[-1][0]


def replan(movement, **happened):
    return movesmith.replan(movement, workers=1, time_limit=5, **happened)


def file_of(movement, folder):
    movesmith.write(movement, folder / "event.json")
    return folder / "event.json"


@pytest.mark.parametrize("format", ["ebuscore", "asc", "acblscore", "magic"])
def test_a_scoring_program_gets_each_session_and_never_the_whole_event(cli, tmp_path, format):
    event = designed(**PAIRS)
    saved = file_of(event, tmp_path)
    refused = cli("convert", saved, "--format", format)
    assert refused.code == 2 and "--session" in refused.err
    for session in 1, 2:
        path = tmp_path / f"{session}.mov"
        assert cli("convert", saved, f"--session {session} --format {format} -o", path).code == 0
        assert path.read_bytes() == movesmith.export(event, format, session=session).content
        size = len(event.in_round(event.rounds)[0].boards)
        [read] = movesmith.read(path, boards_per_round=size if format == "magic" else None)
        assert rows(read) == rows(event, session)


def test_a_sessions_cards_say_which_it_is_and_take_the_names_of_the_event(tmp_path):
    event = designed(**TEAMS)
    names = [f"Club {number}" for number in range(1, 13)]
    options = {"parts": ["tables"], "names": names, "title": "Cup", "cards_per_page": 1}
    movesmith.write_pack(event, tmp_path / "pack.pdf", session=2, **options)
    cards = page_texts((tmp_path / "pack.pdf").read_bytes())
    assert len(cards) == 12
    assert all("Session 2 of 2" in each and "Club" in each for each in cards)
    assert rows(movesmith.read(tmp_path / "pack.pdf")[0]) == rows(event, 2)


def test_a_session_whose_groups_meet_in_another_is_not_called_a_split_field():
    report = movesmith.verify(designed(**PAIRS), session=2)
    assert report.valid and "split-field" not in {each.rule for each in report.warnings}


def test_master_points_are_judged_for_each_session(cli, tmp_path):
    event = designed(**PAIRS)
    kept = (1, 2, rounds_in(event, 1) + 1, rounds_in(event, 1) + 2)
    seatings = [
        replace(s, round=kept.index(s.round) + 1) for s in event.seatings if s.round in kept
    ]
    short = movesmith.Movement(kind="pairs", seatings=tuple(seatings))
    first, second = movesmith.verify(short).facts.advice
    assert first.startswith("In session 1") and second.startswith("In session 2")
    alone = cli("verify", file_of(short, tmp_path), "--session 2").out
    assert "Session 2 of 2" in alone and alone.count("70%") == 1


@pytest.mark.parametrize("asked", [PAIRS, TEAMS, CROSSOVER])
def test_somebody_who_misses_the_second_session_becomes_a_phantom(asked):
    event = designed(**asked)
    plan = replan(event, session=2, played=0, leave=[7])
    assert plan.movement == replan(event, played=rounds_in(event, 1), leave=[7]).movement
    assert rows(plan.movement, 1) == rows(event, 1)
    assert rows(plan.movement, 2) == [each for each in rows(event, 2) if 7 not in each[3:5]]
    assert "Whoever is due to meet them sits out." in " ".join(plan.changes)
    assert "missing from round 1" in " ".join(plan.scoring) and not plan.new_cards


def test_the_scoring_program_keeps_everybodys_number_when_a_team_misses_a_session(cli, tmp_path):
    event = designed(**TEAMS)
    path = tmp_path / "second.txt"
    flags = "--session 2 --played 0 --leave 7 --workers 1 --format ebuscore -o"
    assert cli("replan", file_of(event, tmp_path), flags, path).code == 0
    assert rows(movesmith.read(path)[0]) == [e for e in rows(event, 2) if 7 not in e[3:5]]


def test_a_mishap_is_given_and_told_in_the_sessions_rounds_and_saved_whole(cli, tmp_path):
    event = designed(**PAIRS)
    before = rounds_in(event, 1)
    one, other = event.in_round(before + 2)[:2]
    saved = file_of(event, tmp_path)
    flags = f"--session 2 --played 2 --sat 2:{one.table}:{one.ns}:{other.ew} --workers 1"
    ran = cli("replan", saved, flags, "--time-limit 3 -o", saved)
    assert ran.code == 0 and "Round 2 of session 2, table 1 had" in ran.err
    assert f"round {before + 2}" not in ran.err.lower()
    plan = movesmith.read(saved)[0]
    assert (plan.history, rows(plan, 1)) == (before + 2, rows(event, 1))
    assert plan.in_round(before + 2)[0].ew == other.ew
    met = Counter(frozenset((s.ns, s.ew)) for s in plan.seatings if s.round <= plan.history)
    to_come = Counter(frozenset((s.ns, s.ew)) for s in plan.seatings if s.round > plan.history)
    assert not met.keys() & to_come.keys() and set(to_come.values()) == {1}


@pytest.mark.parametrize("asked", [PAIRS, CROSSOVER])
def test_running_late_in_the_first_session_leaves_the_second_as_it_was(asked):
    event = designed(**asked)
    fewer = replan(event, session=1, played=3, limits=Limits(rounds=6)).movement
    assert rows(fewer, 1) == [each for each in rows(event, 1) if each[0] <= 6]
    shorter = replan(event, session=1, played=3, limits=Limits(boards_per_round=2)).movement
    assert {len(each[-1]) for each in rows(shorter, 1) if each[0] > 3} == {2}
    in_boards = replan(event, session=1, played=3, limits=Limits(boards=18)).movement
    assert sum(len(each[-1]) for each in rows(in_boards, 1) if 1 in each[3:5]) in (16, 18)
    for plan in fewer, shorter, in_boards:
        assert rows(plan, 2) == rows(event, 2) and movesmith.verify(plan).valid


def test_one_session_is_repaired_by_itself():
    event = designed(**PAIRS)
    *right, last = event.seatings
    faulty = replace(event, seatings=(*right, replace(last, ew=right[-1].ew)))
    assert not movesmith.repair(faulty, session=1, workers=1).changes
    assert rows(movesmith.repair(faulty, session=2, workers=1).movement) == rows(event, 2)


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--session 3 --played 0", "--session must be a whole number from 1 to 2"),
        ("--session 2 --played 9", "--played must be a whole number from 0 to 7"),
        (
            "--session 2 --played 2 --sat 10:1:1:2",
            "round 10, which has not been played in session 2",
        ),
        ("--session 2 --played 2 --missed-call 3", "round 3, which has not been played"),
        ("--session 2 --played 2 --leave 40", "is nobody"),
    ],
)
def test_a_round_or_session_that_does_not_exist_gets_one_error(cli, tmp_path, flags, complaint):
    ran = cli("replan", file_of(designed(**PAIRS), tmp_path), flags)
    assert (ran.code, ran.err.count("Error:")) == (2, 1) and complaint in ran.err


def test_the_page_downloads_one_session_at_a_time(visitor):
    page = visitor.get("/?pairs=8&sessions=2")
    assert "Session 2" not in page_texts(visitor.press(page, "Print session 1").data)[0][:200]
    assert "one session at a time" in words(visitor.get("/files?session=0"))
    assert "Which session" in words(visitor.file(page, "ebuscore"))
    page = visitor.get("/files?session=2")
    file = visitor.press(page, "EBUScore")
    assert file.text.strip().startswith("Session 2 of 2")
    assert json.loads(file.headers["Movesmith-File"])["name"].startswith("Session-2")
    pack = visitor.press(page, "Print the pack for session 2")
    assert "Session 1" not in " ".join(page_texts(pack.data))


def test_the_checker_names_rounds_as_the_cards_do():
    event = designed(**PAIRS)
    first = rounds_in(event, 1) + 1
    replayed = event.in_round(first)[0].boards
    seatings = (s.on_boards(replayed) if s.round == first + 2 else s for s in event.seatings)
    report = movesmith.verify(replace(event, seatings=tuple(seatings)))
    fault = next(each for each in report.faults if each.other_round == first)
    assert fault.round == first + 2 and fault.message.startswith("Round 3 of session 2, table")
    assert fault.message.endswith("in round 1 of session 2.")


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--session 2 --played 2 --sat 2:20:1:2", "--sat 2:20:1:2: that is not a table in play"),
        ("--session 2 --played 2 --sat 2:1:1:1", "two seats in round 2 of session 2"),
        ("--session 2 --played 2 --played-boards 2:1:90-91", "--played-boards 2:1:90-91: "),
        ("--played 10 --sat 10:1:1:1", "Without --session, the rounds that you give count"),
    ],
)
def test_a_refusal_names_rounds_as_they_were_given(cli, tmp_path, flags, complaint):
    ran = cli("replan", file_of(designed(**PAIRS), tmp_path), flags)
    assert ran.code == 2 and complaint in " ".join(ran.err.split())


def test_nothing_for_the_director_counts_rounds_through_the_event():
    event = designed(**TEAMS)
    longest = max(rounds_in(event, 1), rounds_in(event, 2))
    pack = movesmith.export(event, "pdf", parts=["sheet"]).content
    for text in movesmith.export(event).content.decode(), " ".join(page_texts(pack)):
        named = re.findall(r"[Rr]ounds? (?:\d+-)?(\d+)\b", text)
        assert max(map(int, named)) == longest
