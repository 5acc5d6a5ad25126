"""The atlas of teams movements with no sharing."""

from pathlib import Path

import pytest

from movesmith import Request, design, verify
from movesmith.catalogue.stored import atlas_plan
from movesmith.models.plan import movement_from_plan
from movesmith.models.round_lengths import RoundLengths

SIZES = [(n, r) for n in range(4, 25, 2) for r in range(3, min(n, 16), 2) if (n, r) != (4, 3)]


def sets_in(teams, rounds):
    return len({cell.set for cells in atlas_plan(teams, rounds).rounds for cell in cells})


def share_free(teams, rounds, sets):
    return Request(
        teams=teams, rounds=rounds, boards_per_round=2, max_boards=2 * sets, max_shares=0
    )


@pytest.mark.parametrize("teams", range(6, 25, 2))
def test_every_entry_is_valid_without_sharing(teams):
    for rounds in (r for n, r in SIZES if n == teams):
        movement = movement_from_plan(
            atlas_plan(teams, rounds), RoundLengths((2,) * rounds), name=""
        )
        report = verify(movement, limits=share_free(teams, rounds, sets_in(teams, rounds)))
        assert report.valid and not report.warnings, rounds


@pytest.mark.parametrize(
    ("teams", "rounds", "sets"),
    [(6, 3, 9), (12, 11, 14), (24, 15, 26), (4, 2, 4), (9, 6, 9), (12, 10, 12), (24, 14, 24)],
)
def test_design_offers_the_fewest_sets_which_for_even_rounds_is_one_a_team(teams, rounds, sets):
    request = share_free(teams, rounds, sets)
    assert verify(design(request, source="catalogue").movement, limits=request).valid


def test_the_manuals_table_is_the_atlas():
    manual = (Path(__file__).parents[2] / "docs" / "atlas.md").read_text(encoding="utf-8")
    for teams, rounds in SIZES:
        row = next(line for line in manual.splitlines() if line.startswith(f"| {teams} |"))
        best, bound = sets_in(teams, rounds), -(-teams * rounds // (rounds - 1))
        told = f"**{best}**" if best == bound else f"{best} ({bound})"
        assert row.split("|")[rounds // 2 + 1].strip() == told
