"""`movesmith replan`, and what `verify` makes of its answers."""

import json

import pytest


def verdict(cli, file):
    (report,) = json.loads(cli("verify", file, "--format json").out)["movements"]
    return report["verdict"], report["faults"], report["warnings"]


@pytest.mark.parametrize(
    ("event", "mishap"),
    [
        ("--pairs 15", "--join 1"),
        ("--pairs 16", "--join 2"),
        ("--pairs 16", "--leave NS2"),
        ("--pairs 15 --sessions 2", "--join 1"),
        ("--teams 7", "--leave 7"),
    ],
)
def test_the_text_of_a_plan_gets_the_same_verdict_as_its_json(cli, tmp_path, event, mishap):
    cli("design", event, "--workers 1 -o", tmp_path / "old.json")
    files = tmp_path / "new.json", tmp_path / "new.txt"
    for file in files:
        cli("replan", tmp_path / "old.json", "--played 1 --workers 1", mishap, "-o", file)
    assert verdict(cli, files[0]) == verdict(cli, files[1])


@pytest.fixture
def match(cli, saved, tmp_path):
    rows = (f"Pair {n},{club}" for n, club in enumerate(["Ash", "Elm"] * 6))
    sheet = saved("\n".join(["Name,Side", *rows]), "entrants.csv")
    cli("design --workers 1 --entrants", sheet, "-o", tmp_path / "match.json")
    return tmp_path / "match.json"


@pytest.mark.parametrize("side", ["Ash", "Elm"])
def test_a_late_pair_play_for_the_side_that_is_given(cli, match, side):
    ran = cli("replan", match, f"--played 1 --join 1 --side {side} --workers 1 -o", match)
    assert ran.code == 0 and f"They play for {side}." in ran.err
    saved = json.loads(match.read_text(encoding="utf-8"))["movement"]
    sides = {each["number"]: each["side"] for each in saved["entrants"]}
    assert sides[13] == side and any(13 in (s["ns"], s["ew"]) for s in saved["seatings"])
    assert all(sides[each["ns"]] != sides[each["ew"]] for each in saved["seatings"])


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [("--join 1 --side Oak", "Give Ash or Elm"), ("--side Ash", "only for those who --join")],
)
def test_a_side_that_makes_no_sense_gets_one_error(cli, match, flags, complaint):
    ran = cli("replan", match, "--played 1", flags)
    assert (ran.code, ran.err.count("Error:")) == (2, 1) and complaint in ran.err
