"""A league's fixtures, held to their definition from the saved seatings alone."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import pytest
from packs import page_texts
from visiting import action, words

import movesmith
from movesmith.catalogue.pairings import league_plan, round_robin
from movesmith.models.fixtures import fixtures_of
from movesmith.models.home_and_away import spread_homes


@cache
def designed(**asked):
    return movesmith.design(movesmith.Request(**asked), workers=1).movement


def with_names(movement, name="Club {}"):
    named = (replace(each, name=name.format(each.number)) for each in movement.entrants)
    return replace(movement, entrants=tuple(named))


def assert_evenly_spread(matches, *, may_run=False):
    """The matches are in order of play, each with its home team first."""
    for team in {team for match in matches for team in match}:
        places = "".join("H" if match[0] == team else "A" for match in matches if team in match)
        assert abs(places.count("H") - places.count("A")) <= 1
        assert may_run or not re.search("HHH|AAA", places), places
    last = {}
    for match in matches:
        assert last.get(frozenset(match)) != match
        last[frozenset(match)] = match


@pytest.mark.parametrize("laps", [1, 2, 3])
def test_every_size_of_league_spreads_home_and_away(laps):
    for teams in range(2, 25):
        lap = round_robin(range(teams + teams % 2))
        rounds = league_plan(teams, lap, laps * len(lap)).rounds
        matches = [(cell.ns, cell.ew) for cells in rounds for cell in cells[::2]]
        met = Counter(tuple(sorted(match)) for match in matches)
        assert met == dict.fromkeys(combinations(range(teams), 2), laps)
        assert_evenly_spread(matches)


def test_any_list_of_matches_is_shared_out_within_one():
    random = Random(1)
    for _ in range(100):
        matches = [tuple(random.sample(range(6), 2)) for _ in range(random.randrange(1, 40))]
        spread = spread_homes(matches)
        assert list(map(set, spread)) == list(map(set, matches))
        assert_evenly_spread(spread, may_run=True)


def test_seven_teams_who_meet_twice_get_one_page_that_agrees_with_the_saved_file(cli, tmp_path):
    saved, pack = tmp_path / "league.json", tmp_path / "fixtures.pdf"
    ran = cli("design --teams 7 --sessions 14 --meetings 2 --workers 1 -o", saved)
    assert ran.code == 0 and "--parts fixtures" in ran.err
    tables = {}
    for each in sorted(json.loads(saved.read_bytes())["movement"]["seatings"], key=_by_table):
        match = each["round"], frozenset((each["ns"], each["ew"]))
        tables.setdefault(match, (each["ns"], each["ew"]))
    matches = list(tables.values())
    assert len(set(matches)) == len(matches) == 7 * 6
    assert_evenly_spread(matches)

    assert cli("cards", saved, "--parts fixtures -o", pack).code == 0
    [page] = page_texts(pack.read_bytes())
    assert [(int(a), int(b)) for a, b in re.findall(r"(\d) v (\d)", page)] == matches
    assert "Date" in page and "Bye" in page


def _by_table(seating):
    return seating["round"], seating["table"]


def test_the_text_and_the_page_of_fixtures_have_names_and_byes(saved):
    league = with_names(designed(teams=5, sessions=5), "#Club *{}*")
    text = movesmith.export(league).content.decode()
    [page] = page_texts(movesmith.export(league, "pdf", parts=["fixtures"]).content)
    for each in fixtures_of(league):
        assert f"#Club *{each.home}* ({each.home})  v  #Club *{each.away}*" in text
        assert f"#Club *{each.home}* v #Club *{each.away}*" in page
    assert text.count("has a bye") == page.count("Bye: #Club") == 5
    assert movesmith.read(saved(text))[0].seatings == league.seatings


def test_a_league_whose_teams_keep_their_tables_still_has_its_homes_spread():
    league = designed(teams=6, sessions=5, stationary=6)
    assert all(each.ns == each.table for each in league.seatings)
    assert_evenly_spread([(each.home, each.away) for each in fixtures_of(league)])


@pytest.mark.parametrize(
    ("asked", "meetings"),
    [
        ({"teams": 16, "sessions": 15}, 120),
        ({"teams": 12, "sessions": 2}, 66),
        ({"pairs": 9}, 36),
        ({"players": 8}, 14),
    ],
)
def test_every_meeting_of_any_event_is_on_one_page(asked, meetings):
    event = with_names(designed(**asked), "The Featherstonehaugh Club {}")
    [page] = page_texts(movesmith.export(event, "pdf", parts=["fixtures"]).content)
    assert len(re.findall(r"\d v \d", page)) == meetings
    assert page.count("Featherstonehaugh") == len(event.entrants)


def test_the_page_offers_a_leagues_fixtures_by_themselves(visitor):
    league = visitor.get("/?teams=4&sessions=3")
    assert "Print the fixtures" in words(league)
    [page] = page_texts(visitor.press(league, "print").data)
    assert len(re.findall(r"\d v \d", page)) == 6
    evening = visitor.get("/?teams=5")
    pack = page_texts(visitor.post(action(evening, "file"), format="pdf").data)
    assert "Print the fixtures" not in words(evening) and "Fixtures" not in "".join(pack)
