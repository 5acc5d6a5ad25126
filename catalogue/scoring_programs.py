"""Say what to select in a scoring program, for a movement that it has seat for seat."""

import json
from functools import cache
from pathlib import Path
from zlib import crc32

from movesmith.catalogue.families import family_named
from movesmith.models.movement import Movement, has_sections, round_lengths
from movesmith.models.round_lengths import RoundLengths

# According to Sheffield Bridge Club: (family, teams, rounds, breaks)
SCOREBRIDGE: dict[tuple[str | None, int, int, tuple[int, ...]], str] = {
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
    """Return Scorebridge's name for the movement, unless it is renumbered or on fresh boards."""
    teams, rounds = len(movement.entrants), movement.rounds
    # An entry with no breaks has the same seatings wherever the director puts one.
    breaks = () if (movement.family, teams, rounds, ()) in SCOREBRIDGE else movement.breaks
    name = SCOREBRIDGE.get((movement.family, teams, rounds, breaks))
    if not name:
        return None
    family = family_named(str(movement.family))
    (plan,) = family.plans(teams, RoundLengths((1,) * rounds, breaks))
    sets = sorted({seating.first_board for seating in movement.seatings})
    ours = [(s.ns - 1, s.ew - 1, sets.index(s.first_board)) for s in movement.seatings]
    return name if ours == [cell[:3] for cells in plan.rounds for cell in cells] else None


def fingerprint(movement: Movement) -> str:
    """Return a checksum of who plays which set where, by which ebuscore.json is keyed.

    The length of a round is left out, since a program lets the director choose it.
    """
    sets = sorted({seating.first_board for seating in movement.seatings})
    seats = [(s.round, s.table, s.ns, s.ew, sets.index(s.first_board)) for s in movement.seatings]
    size = f"{len(movement.entrants)} {movement.kind} {movement.winners} {movement.rounds}"
    return f"{size} {crc32(repr(seats).encode()):08x}"


@cache
def _ebuscore_entries() -> dict[str, list[str]]:
    path = Path(__file__).parent / "data" / "ebuscore.json"
    return dict(json.loads(path.read_text(encoding="utf-8")))


def ebuscore_entry(movement: Movement) -> list[str] | None:
    """Return the movement's name in EBUScore's library, then any pair to be marked as missing."""
    if has_sections(movement) or movement.sessions > 1:
        return None
    length = round_lengths(movement)[0]
    boards = {seating.boards for seating in movement.seatings}
    equal_sets = {range(n * length + 1, (n + 1) * length + 1) for n in range(len(boards))}
    return _ebuscore_entries().get(fingerprint(movement)) if boards == equal_sets else None
