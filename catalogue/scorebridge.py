"""What the Scorebridge program calls our movements, according to Sheffield Bridge Club."""

from movesmith.catalogue.families import family_named
from movesmith.models.evening import Evening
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
    """Only for the movement as published: not once renumbered, or on fresh boards."""
    # A break changes the seatings only in an Incomplete American Whist.
    breaks = movement.breaks if movement.family == "incomplete-american-whist" else ()
    teams = len(movement.entrants)
    if not (name := NAMES.get((movement.family, teams, movement.rounds, breaks))):
        return None
    (plan,) = family_named(str(movement.family)).plans(
        teams, Evening((1,) * movement.rounds, breaks)
    )
    sets = sorted({seating.first_board for seating in movement.seatings})
    ours = [(s.ns - 1, s.ew - 1, sets.index(s.first_board)) for s in movement.seatings]
    return name if ours == [cell[:3] for cells in plan.rounds for cell in cells] else None
