"""What the Scorebridge program calls our movements, according to Sheffield Bridge Club."""

from movesmith.models.movement import Movement

# (family, teams, rounds, breaks)
NAMES: dict[tuple[str | None, int, int, tuple[int, ...]], str] = {
    **{("american-whist", n, n - 1, ()): "American Whist Down" for n in (3, 5, 7, 9, 13)},
    ("circulation", 4, 3, ()): "3 R Circulation",
    ("thurner", 6, 5, ()): "5 R Thurner",
    ("thurner", 8, 7, ()): "7 R Thurner",
    ("incomplete-american-whist", 10, 8, (4,)): "AW Down + Score Break",
    **{("incomplete-american-whist", n, 10, (4,)): "AW Down + Score Break" for n in (11, 12)},
    **{("incomplete-american-whist", n, 12, (6,)): "12R AW 24 Boards Break" for n in (14, 15, 16)},
    ("incomplete-american-whist", 17, 12, (6,)): "12R AW Down 34 Boards",
    ("incomplete-american-whist", 18, 12, (6,)): "12R AW Down 36 Boards",
}


def scorebridge_name(movement: Movement) -> str | None:
    # A break changes the seatings only in an Incomplete American Whist.
    breaks = movement.breaks if movement.family == "incomplete-american-whist" else ()
    return NAMES.get((movement.family, len(movement.entrants), movement.rounds, breaks))
