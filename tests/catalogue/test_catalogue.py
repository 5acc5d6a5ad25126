"""The teams families. benchmarks/every_family.py makes the same checks at every size."""

from random import Random

import pytest
from builders import named, seats
from every_family import flaws_for_teams, members

from movesmith import Limits, Request, design, verify
from movesmith.catalogue.families import FAMILIES, families_of, family_named
from movesmith.catalogue.stored import patton_first_rounds
from movesmith.models.round_lengths import RoundLengths
from movesmith.models.shape import TEAMS

SIZES = range(3, TEAMS.turnouts.stop)
COMPLETE_AT = {
    "american-whist": range(3, TEAMS.turnouts.stop, 2),
    "incomplete-american-whist": range(3, TEAMS.turnouts.stop, 2),
    "circulation": [4],
    "thurner": [n for n in range(6, TEAMS.turnouts.stop, 2) if n % 6 != 4],
    "stagger": range(4, TEAMS.turnouts.stop, 2),
    "parallel-row": [],
    "folded-american-whist": [],
    "patton": range(8, TEAMS.turnouts.stop, 2),
    "new-england-relay": range(4, TEAMS.turnouts.stop, 2),
}


def sound_movements(family, teams, evening, copies=1):
    movements = members(family, teams, evening, copies)
    for movement in movements:
        assert list(flaws_for_teams(movement, evening, copies)) == [], (teams, evening)
    return movements


@pytest.mark.parametrize("family", families_of("teams"), ids=lambda family: family.key)
def test_the_complete_movement_exists_at_the_right_sizes_and_is_valid(family):
    length = 4 if family.key == "circulation" else 2
    sizes = [n for n in SIZES if family.exists(n, RoundLengths((length,) * (n - 1)))]
    assert sizes == list(COMPLETE_AT[family.key])
    for teams in sizes[:6] + sizes[12:13]:
        assert sound_movements(family, teams, RoundLengths((length,) * (teams - 1)))


def test_every_stored_first_round_makes_a_complete_patton():
    for (teams, rounds), cells in patton_first_rounds().items():
        assert sorted(team for cell in cells for team in cell[:2]) == list(range(teams))
        (plan,) = family_named("patton").plans(teams, RoundLengths((2,) * rounds))
        played = [cell for cells in plan.rounds for cell in cells]
        assert len({(cell.ns, cell.ew) for cell in played}) == teams * rounds
        assert len({(cell.ns, cell.set) for cell in played}) == teams * rounds
        assert len({cell.set for cell in cells}) == teams // 2


def test_parallel_rows_are_one_field_with_scores_after_every_round():
    family = family_named("parallel-row")
    for teams in 6, 8, 10, 12, 16, 22:
        for rounds in {2, 3, teams // 2 - 1, teams // 2}:
            (movement,) = sound_movements(family, teams, RoundLengths((2,) * rounds))
            report = verify(movement)
            assert not report.warnings and len(report.facts.compare_after) == rounds


@pytest.mark.parametrize("teams", [5, 9, 19])
def test_a_parallel_row_for_an_odd_number_has_a_phantom_and_must_be_named(teams):
    report = verify(named("parallel-row", teams))
    assert report.valid and report.facts.sit_outs
    assert not verify(design(Request(teams=teams)).movement).facts.sit_outs


def test_a_folded_american_whist_shares_nothing_on_two_copies():
    family = family_named("folded-american-whist")
    for teams in 11, 13, 21, 35:
        (movement,) = sound_movements(
            family, teams, RoundLengths((2,) * (teams // 4 * 2)), copies=2
        )
        facts = verify(movement).facts
        assert (facts.max_shares, facts.boards_in_circulation) == (0, teams + 1)


@pytest.mark.parametrize(
    ("key", "turnouts"),
    [
        ("incomplete-american-whist", [8, 9, 14, 15, 20, 27]),
        ("stagger", [8, 10, 14, 20, 28]),
        ("patton", [8, 10, 14, 20, 28]),
    ],
)
def test_shorter_evenings_with_breaks_lengths_and_copies_are_valid(key, turnouts):
    random, family = Random(key), family_named(key)
    for teams in turnouts:
        shapes = [
            RoundLengths((3,) * after + (2,) * (rounds - after), (after,) if after else ())
            for rounds in range(1, teams)
            for after in range(rounds)
        ]
        random.shuffle(shapes)
        evening = next(each for each in shapes if family.exists(teams, each))
        assert sound_movements(family, teams, evening, copies=random.choice((1, 2)))


def test_every_incomplete_american_whist_up_to_12_teams():
    family = family_named("incomplete-american-whist")
    for teams in range(3, 13):
        for rounds in range(2, teams, 2):
            breaks = [(), *((after,) for after in range(2, rounds, 2))]
            made = [sound_movements(family, teams, RoundLengths((2,) * rounds, b)) for b in breaks]
            assert made[0], (teams, rounds)
            assert teams % 2 == 0 or all(made)


def whist_by_calls(teams, lengths, calls):
    """Play the evening: `calls` gives (boards down, EW down) after each round from 0."""
    ew_at, set_at, played = list(range(1, teams + 1)), list(range(teams)), []
    for number, length in enumerate(lengths):
        boards_down, ew_down = (down % teams for down in calls.get(number, (1, 2)))
        set_at = set_at[boards_down:] + set_at[:boards_down]
        ew_at = ew_at[ew_down:] + ew_at[:ew_down]
        for t in range(teams):
            first = set_at[t] * lengths[0] + 1
            played.append((number + 1, t + 1, t + 1, ew_at[t], first, first + length - 1))
    return played


def sets_in_order(tables, size):
    return [(t + 1, t * size + 1, (t + 1) * size) for t in range(tables)]


def set_out(movement):
    return [(each.table, each.first_board, each.last_board) for each in movement.set_out]


@pytest.mark.parametrize(("teams", "length"), [(3, 12), (5, 6), (7, 4), (9, 3), (13, 2)])
def test_sheffield_american_whists(teams, length):
    movement = named("american-whist", teams, rounds=teams - 1, boards_per_round=length)
    assert seats(movement) == whist_by_calls(teams, [length] * (teams - 1), {})
    assert set_out(movement) == sets_in_order(teams, length)


@pytest.mark.parametrize(
    ("teams", "lengths", "after", "calls"),
    [
        (10, [3] * 8, 4, {0: (-2, -4), 2: (2, 4), 4: (1, 3)}),
        (11, [3] * 4 + [2] * 6, 4, {0: (-2, -4), 2: (2, 4)}),
        (12, [3] * 4 + [2] * 6, 4, {0: (-2, -4), 2: (2, 4), 4: (1, 3)}),
        *((n, [2] * 12, 6, {0: (-3, -6), 3: (2, 4), 6: (1, n - 11)}) for n in range(14, 19)),
    ],
)
def test_sheffield_call_tables(teams, lengths, after, calls):
    movement = named(
        "incomplete-american-whist",
        teams,
        rounds=len(lengths),
        boards_per_round=(lengths[0], lengths[-1]),
        break_after=after,
    )
    assert seats(movement) == whist_by_calls(teams, lengths, calls)
    assert set_out(movement) == sets_in_order(teams, lengths[0])


def test_sheffield_circulation():
    movement = named("circulation", 4, rounds=3, boards_per_round=8)
    assert [[s.ew for s in movement.in_round(r)] for r in (1, 2, 3)] == [
        [2, 1, 4, 3],
        [3, 4, 1, 2],
        [4, 3, 2, 1],
    ]
    assert {(s.round, s.first_board) for s in movement.seatings} == {(1, 1), (2, 9), (3, 17)}


@pytest.mark.parametrize(
    ("length", "first_tables", "last_team_up"),
    [
        (5, [6, 4, 2, 5, 3, 1], 2),
        (4, [8, 6, 4, 2, 7, 5, 3, 1], -2),
        (2, [12, 10, 8, 6, 4, 2, 11, 9, 7, 5, 3, 1], 4),
    ],
)
def test_the_thurners_of_sheffield_and_thornbury(length, first_tables, last_team_up):
    teams = len(first_tables)
    circuit, expected = teams - 1, []
    for r in range(circuit):
        for ew, start in enumerate(first_tables, 1):
            due = (start - 1) % circuit + r * (last_team_up if ew == teams else 1)
            table = due % circuit + 1
            first = (table - 1 + r) % circuit * length + 1
            table = teams if table == ew else table
            expected.append((r + 1, table, table, ew, first, first + length - 1))
    movement = named("thurner", teams, rounds=circuit, boards_per_round=length)
    assert seats(movement) == sorted(expected)
    assert set_out(movement) == sets_in_order(circuit, length)


def test_thornbury_patton():
    movement = named("patton", 12, rounds=11, boards_per_round=2)
    half = [(7, 3, 1), (12, 5, 3), (1, 11, 5), (9, 4, 7), (2, 10, 11), (8, 6, 13)]
    opening = [(s.ns, s.ew, s.first_board) for s in movement.in_round(1)]
    assert opening == half + [(ew, ns, first) for ns, ew, first in half]
    assert [(s.ns, s.ew, s.first_board) for s in movement.in_round(2)][1:3] == [
        (12, 6, 5),
        (2, 1, 7),
    ]


def test_thornbury_stagger_at_table_one():
    card = [(s.ew, s.first_board) for s in named("stagger", 12).seatings if s.table == 1]
    assert [ew for ew, _ in card] == [3, 5, 7, 9, 11, 2, 4, 6, 8, 10, 12]
    assert [first for _, first in card] == [3, 5, 7, 9, 11, 15, 17, 19, 21, 23, 13]


SHEFFIELD_OPPONENTS = {10: 8, 12: 10, **dict.fromkeys(range(14, 19), 12)}


@pytest.mark.parametrize("teams", range(3, 19))
def test_the_turnout_alone_is_enough(teams):
    outcome = design(Request(teams=teams))
    assert (outcome.status, outcome.source) == ("found", "catalogue")
    assert verify(outcome.movement).facts.opponents >= SHEFFIELD_OPPONENTS.get(teams, teams - 1)
    for movement in (outcome.movement, *outcome.alternatives):
        assert verify(movement, limits=Limits(boards=(22, 28), max_boards=36, copies=1)).valid
        assert all(s.ns == s.table for s in movement.seatings)


def test_the_catalogue_lists_every_family_and_scorebridge_name(cli):
    ran = cli("catalogue")
    assert all(f"--movement {family.key}" in ran.out for family in FAMILIES)
    assert '"12R AW 24 Boards Break" for 14, 15 and 16 teams' in ran.prose


@pytest.mark.parametrize(
    ("teams", "name"),
    [
        (4, "3 R Circulation"),
        (8, "7 R Thurner"),
        (10, "AW Down + Score Break"),
        (11, "AW Down + Score Break"),
        (13, "American Whist Down"),
        (16, "12R AW 24 Boards Break"),
        (17, "12R AW Down 34 Boards"),
        (18, "12R AW Down 36 Boards"),
    ],
)
def test_the_list_for_one_turnout_has_a_command_for_scorebridges_movement(cli, teams, name):
    entries = cli(f"catalogue --teams {teams}").out.split("\n\n")
    command = next(each for each in entries if name in each).split("movesmith ")[-1]
    assert name in cli(command, "--source catalogue").out


def test_every_command_in_the_list_for_one_turnout_works(cli):
    lines = cli("catalogue --teams 8").out.splitlines()
    commands = [line.split("movesmith ")[1] for line in lines if "movesmith design" in line]
    assert len(commands) == 6 and {cli(each).code for each in commands} == {0}
