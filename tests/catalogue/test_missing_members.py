"""What `design` says when the family that was named has no member for the request."""

import re
from itertools import permutations

import pytest
from builders import verdict

from movesmith import Request, verify
from movesmith.catalogue.families import FAMILIES
from movesmith.models.round_lengths import RoundLengths


def tables(pairs):
    return (pairs + 1) // 2


# The turnouts that each family's `sizes` speaks of, as a director would read it.
DESCRIBED = {
    "american-whist": lambda n: n % 2 == 1,
    "incomplete-american-whist": lambda n: n > 2,
    "circulation": lambda n: n == 4,
    "thurner": lambda n: n % 2 == 0 and n >= 6 and n % 6 != 4,
    "stagger": lambda n: n % 2 == 0 and n >= 4,
    "parallel-row": lambda n: n >= 5,
    "folded-american-whist": lambda n: n % 2 == 1 and n / 2 > 2,
    "patton": lambda n: n % 2 == 0 and n >= 8,
    "new-england-relay": lambda n: n % 2 == 0 and n >= 4,
    "mitchell": lambda n: tables(n) % 2 == 1 or n % 2 == 1,
    "skip-mitchell": lambda n: tables(n) % 2 == 0 and tables(n) >= 4,
    "share-mitchell": lambda n: tables(n) % 2 == 0 or (n % 2 == 1 and n > 5),
    "weave-mitchell": lambda n: tables(n) % 4 == 0,
    "bowman": lambda n: tables(n) >= 5,
    "blackpool": lambda n: tables(n) >= 3,
    "appendix-mitchell": lambda n: tables(n) >= 6,
    "web": lambda n: tables(n) >= 4,
    "hesitation-mitchell": lambda n: tables(n) >= 3,
    "double-hesitation-mitchell": lambda n: tables(n) >= 5,
    "howell": lambda n: n <= 28,
    "whist": lambda n: n == 29 or (n <= 25 and n % 4 < 2),
    "shift": lambda n: 20 <= n <= 23 or n >= 28,
}
TURNOUTS = {"teams": range(2, 13), "pairs": range(4, 20), "individual": range(4, 22)}


def rounds_in(reason):
    """Return {3, 4, 5, 7} for 'it has 3 to 5 or 7 rounds'."""
    listed = re.search(r"it has (.*?) rounds?\.", reason)[1]
    runs = re.findall(r"(\d+)(?: to (\d+))?", listed)
    return {each for low, high in runs for each in range(int(low), int(high or low) + 1)}


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.key)
def test_a_refusal_never_describes_the_request_that_was_made(family):
    for entrants in TURNOUTS[family.kind]:
        evenings = [RoundLengths((2,) * rounds) for rounds in range(1, entrants + 2)]
        present = {each.rounds for each in evenings if family.exists(entrants, each)}
        missing = next(each for each in reversed(evenings) if each.rounds not in present)
        reason = family.why_none(entrants, [missing])
        if present:
            assert rounds_in(reason) == present
        else:
            assert family.sizes in reason and not DESCRIBED[family.key](entrants), entrants


def test_nine_and_a_half_tables_have_no_mitchell_of_nine_rounds(cli):
    ran = cli("design --tables 9.5 --movement mitchell --rounds 9")
    assert ran.code == 1 and "odd number of tables" not in ran.prose
    assert (
        "There is no such Mitchell: for 19 pairs it has 1 to 8 rounds. With a phantom they take "
        "10 tables, where EW would meet their first boards again in round 6."
    ) in ran.prose
    assert "With a rover they take 9 tables, and the rover would have to meet" in ran.prose
    assert "Skip Mitchell for 19 pairs: 9 rounds of 3 boards" in ran.prose


def test_a_rover_cannot_play_even_eight_rounds_of_a_mitchell_on_nine_tables():
    # All rounds and tables are alike, so the rover may miss the last round and start at table 0.
    def is_a_route(visited):
        opponents = {(table - r) % 9 for r, table in enumerate(visited)}
        return len(opponents) == 8 == len({(table + r) % 9 for r, table in enumerate(visited)})

    assert not any(is_a_route((0, *rest)) for rest in permutations(range(1, 9), 7))


def test_a_rover_in_a_large_room_goes_up_by_a_steady_step():
    request = Request(pairs=35, movement="mitchell", rounds=17, boards_per_round=2)
    movement = verdict(request).movement
    route = [each.table for each in movement.seatings if each.ns == 18]
    assert verify(movement).valid and route == [2 * r % 17 + 1 for r in range(17)]


@pytest.mark.parametrize(
    ("limits", "said"),
    [
        (
            {"pairs": 20, "movement": "skip-mitchell", "rounds": 5},
            "5 rounds a plain Mitchell will do",
        ),
        ({"pairs": 17, "movement": "skip-mitchell"}, "With a phantom, 17 pairs take 9 tables"),
        (
            {"pairs": 5, "movement": "share-mitchell", "rounds": 2},
            "A rover on 2 tables needs 3 rounds",
        ),
        ({"pairs": 14, "movement": "web", "rounds": 4}, "4 rounds need an extra table"),
        ({"pairs": 14, "movement": "bowman", "rounds": 4}, "4 rounds need an extra table"),
        ({"pairs": 8, "movement": "howell", "winners": 2}, "so it has only one winner"),
        (
            {"teams": 8, "movement": "parallel-row", "rounds": 1},
            "for 8 teams it has 2 to 4 rounds.",
        ),
        (
            {"teams": 9, "movement": "american-whist", "boards": 18},
            "a score break after round 2, where the rounds would change length.",
        ),
        (
            {"teams": 9, "movement": "american-whist", "boards": (8, 12), "boards_per_round": 2},
            "for 9 teams it has 8 rounds. No such evening fits the other limits.",
        ),
        (
            {"teams": 12, "movement": "stagger", "rounds": 6, "break_after": 3},
            "in 6 rounds, it cannot have a score break after round 3.",
        ),
        (
            {
                "teams": 12,
                "movement": "thurner",
                "boards_per_round": 2,
                "max_boards": 24,
                "max_shares": 0,
            },
            "Counting rules out the Thurner. Take 11 rounds of",
        ),
    ],
)
def test_the_true_reason_is_given(limits, said):
    outcome = verdict(Request(**limits))
    assert outcome.status == "impossible" and said in outcome.reason
