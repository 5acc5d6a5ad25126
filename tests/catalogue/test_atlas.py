from pathlib import Path

import pytest

from movesmith import Request, design, verify
from movesmith.catalogue.stored import atlas_plan

SIZES = [(n, r) for n in range(4, 25, 2) for r in range(3, min(n, 16), 2) if (n, r) != (4, 3)]


def sets_in(teams, rounds):
    return len({cell.set for cells in atlas_plan(teams, rounds).rounds for cell in cells})


def from_the_catalogue(teams, rounds, sets):
    request = Request(
        teams=teams, rounds=rounds, boards_per_round=2, max_boards=2 * sets, max_shares=0
    )
    return verify(design(request, source="catalogue").movement, limits=request)


@pytest.mark.parametrize("teams", range(6, 25, 2))
def test_every_entry_is_valid_without_sharing(teams):
    for rounds in (r for n, r in SIZES if n == teams):
        assert from_the_catalogue(teams, rounds, sets_in(teams, rounds)).valid


def test_an_even_number_of_rounds_needs_only_a_set_for_each_team():
    for teams in range(4, 25):
        for rounds in range(2, min(teams, 16), 2):
            assert from_the_catalogue(teams, rounds, teams).valid


def test_the_manuals_table_is_the_atlas():
    manual = (Path(__file__).parents[2] / "docs" / "atlas.md").read_text(encoding="utf-8")
    for teams, rounds in SIZES:
        row = next(line for line in manual.splitlines() if line.startswith(f"| {teams} |"))
        best, bound = sets_in(teams, rounds), -(-teams * rounds // (rounds - 1))
        told = f"**{best}**" if best == bound else f"{best} ({bound})"
        assert row.split("|")[rounds // 2 + 1].strip() == told
