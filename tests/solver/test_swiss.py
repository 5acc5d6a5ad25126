"""Drawing a Swiss, and reading its totals."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

import movesmith
from movesmith import InputError, Limits, swiss, verify
from movesmith._cli import run


def matches(event, number):
    return {frozenset((s.ns, s.ew)) for s in event.in_round(number)}


def played_out(teams, rounds, seed=0, **options):
    random, totals = Random(seed), dict.fromkeys(range(1, teams + 1), 0)
    event = swiss(teams=teams, **options)
    while event.rounds < rounds:
        totals = {team: total + random.randint(0, 20) for team, total in totals.items()}
        event = swiss(event, scores=totals)
    return event, totals


def pairings(teams):
    if not teams:
        yield []
    for other in teams[1:]:
        rest = [each for each in teams[1:] if each != other]
        yield from ([frozenset((teams[0], other)), *more] for more in pairings(rest))


@pytest.mark.parametrize("seed", range(5))
def test_no_draw_without_a_rematch_is_closer(seed):
    event, totals = played_out(10, 3, seed)
    met = matches(event, 1) | matches(event, 2)

    def gaps(draw):
        return sum((totals[min(two)] - totals[max(two)]) ** 2 for two in draw)

    fresh = (each for each in pairings(list(totals)) if met.isdisjoint(each))
    assert gaps(matches(event, 3)) == min(map(gaps, fresh))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("teams", [4, 5, 6, 7, 8, 10])
def test_the_draws_go_on_until_everybody_has_met(teams, seed):
    rounds = teams - 1 + teams % 2
    event, totals = played_out(teams, rounds, seed)
    met = Counter(two for number in range(1, rounds + 1) for two in matches(event, number))
    assert met == Counter(map(frozenset, combinations(totals, 2)))
    assert verify(event).valid
    with pytest.raises(InputError, match="Impossible"):
        swiss(event, scores=totals)


def test_the_bye_falls_low_and_on_different_teams():
    event, totals = played_out(11, 5)
    byes = [set(totals).difference(*matches(event, number)).pop() for number in range(1, 6)]
    assert len(set(byes)) == 5
    assert totals[byes[-1]] == min(totals[team] for team in totals if team not in byes[:-1])


@pytest.mark.parametrize(("teams", "rounds"), [(9, 3), (13, 4)])
def test_the_triangle_falls_on_different_teams_who_play_as_many_boards(teams, rounds):
    event, totals = played_out(teams, rounds, odd_team="triangle", boards_per_round=6)
    assert len({s.ns for s in event.seatings if s.part}) == 3 * rounds
    boards = {sum(len(s.boards) for s in event.seatings if s.ns == team) for team in totals}
    assert boards == {6 * rounds}
    assert verify(event, with_solver=True).solver_accepts


def test_a_team_withdraws_for_good():
    event, totals = played_out(8, 2)
    del totals[3]
    event = swiss(swiss(event, scores=totals, withdraw=[3]), scores=totals)
    assert max(s.round for s in event.seatings if s.ns == 3) == 2
    assert verify(event).facts.sit_outs == 4  # two byes, for two pairs each


def test_the_boards_are_dealt_again_when_the_box_runs_out():
    event, _ = played_out(12, 6, boards_per_round=8, max_boards=32)
    firsts = sorted({(s.session, s.first_board) for s in event.seatings})
    assert firsts == [(1, 1), (1, 9), (1, 17), (1, 25), (2, 1), (2, 9)]


def test_a_round_is_drawn_again_from_corrected_totals():
    first = swiss(teams=6)
    wrong, right = ({1: 20, 2: 0, 3: a, 4: 20 - a, 5: 10, 6: 10} for a in (19, 1))
    assert swiss(swiss(first, scores=wrong), scores=right, redraw=True) == swiss(
        first, scores=right
    )


TOTALS = {1: 12.5, 2: 7.5, 3: 0, 4: 20}


@pytest.fixture
def drawing(tmp_path):
    event, scores = tmp_path / "event.json", tmp_path / "scores.csv"
    (tmp_path / "names.txt").write_text("Aces\nBees\nZoë\nDeuces\n", encoding="utf-8")
    assert (
        run(["swiss", "--teams", "4", "--names", str(tmp_path / "names.txt"), "-o", str(event)])
        == 0
    )

    def draw(text, encoding="utf-8"):
        scores.write_bytes(text.encode(encoding))
        return run(["swiss", str(event), "--scores", str(scores), "-o", str(event)])

    return event, draw


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "team,score\n1,12.5\n2,7.5\n3,0\n4,20\n",
        "4,20\r\n1,12.5\r\n\r\n2,7.5\r\n3,0\r\n,\r\n",
        "1;12,5\n2;7,5\n3;0,0\n4;20,0",
        "After round 1\n\nRank\tTeam\tName\tVPs\n"
        "1\t4\tD\t20\n2\t1\tA\t12.5\n3\t2\tB\t7.5\n4\t3\tC\t0",
        "After round 1\nTeam 1: 12½\nTeam 2: 7,5\nteam 3 0\n4 - 20 VPs",
        "Score,Team\n12.5,aces\n7.5,Bees\n0,Zoë\n20,Deuces",
        "1,Aces,12.5\n2,Bees,7.5\n3,Zoë,0\n4,Deuces,20",
    ],
)
def test_scores_as_people_type_or_save_them(drawing, text, encoding):
    event, draw = drawing
    expected = swiss(movesmith.read(event)[0], scores=TOTALS)
    assert draw(text, encoding) == 0
    assert movesmith.read(event)[0] == expected
    assert matches(expected, 2) == {frozenset((1, 4)), frozenset((2, 3))}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,1\n2,2\n3,3\n4,4\n5,5", "line 5: there is no team '5'"),
        ("1,1\n2,2\n3,3\n4,4\n2,5", "line 5: team 2 is given again, after line 2"),
        ("1,1\n2,2\n4,4", "no score for team 3"),
        ("1,1\n2,\n3,3\n4,4", "line 2: team 2's score must be a number"),
        ("1,1\n2,nan\n3,3\n4,4", "line 2: team 2's score must be a number"),
        ("1,12,5\n2,2\n3,3\n4,4", "line 1 has 3 cells"),
    ],
)
def test_a_wrong_score_leaves_the_file_as_it_was(drawing, capsys, text, words):
    event, draw = drawing
    before = event.read_bytes()
    assert draw(text) == 2
    assert words in capsys.readouterr().err
    assert event.read_bytes() == before


def test_the_other_commands_read_the_rounds_so_far_and_starting_again_loses_nothing(drawing):
    event, draw = drawing
    draw("1,1\n2,2\n3,3\n4,4")
    assert run(["verify", str(event), "--rounds", "2", "--head-to-head"]) == 0
    assert run(["convert", str(event), "-o", str(event.with_suffix(".xlsx"))]) == 0
    assert run(["cards", str(event), "-o", str(event.with_suffix(".pdf"))]) == 0
    assert run(["swiss", "--teams", "4", "-o", str(event), "--overwrite"]) == 0
    assert movesmith.read(event.with_suffix(".before.json"))[0].rounds == 2


def test_last_rounds_totals_again_get_a_warning(drawing, capsys):
    _, draw = drawing
    for is_old in False, True:
        assert draw("1,1\n2,2\n3,3\n4,4") == 0
        assert ("No total has changed" in capsys.readouterr().err) == is_old


@pytest.mark.parametrize("teams", [5, 7, 9, 11, 13])
def test_a_triangle_and_the_matches_have_boards_enough_on_the_fewest_copies(teams):
    for length in range(2, 8):
        for copies in range(-(-(teams - 1) // length), teams):
            event = swiss(
                teams=teams, odd_team="triangle", boards_per_round=length, copies=copies, rounds=1
            )
            assert verify(event, limits=Limits(copies=copies)).valid, (length, copies)
