"""Small events in which many tables want the same boards, for the tests that count copies."""

from dataclasses import replace

from builders import seating

from movesmith import Movement


def round_with_a_triangle(boards, sharing_matches):
    """Return one round of a triangle, and of matches that are all on one of the triangle's sets."""
    seatings = []
    for team in (1, 2, 3):
        other = team % 3 + 1
        half = seating(1, team, team, other, team, boards)
        half = replace(half, part=1, last_board=half.first_board + boards // 2 - 1)
        seatings += [half, replace(half, part=2, table=other, ns=other, ew=team)]
    for team in range(4, 4 + 2 * sharing_matches, 2):
        seatings.append(seating(1, team, team, team + 1, 1, boards))
        seatings.append(seating(1, team + 1, team + 1, team, 1, boards))
    return Movement(kind="teams", seatings=tuple(seatings))


def barometer(tables, boards, rounds=2):
    """Return a Mitchell in which every table plays the same boards in each round."""
    seatings = [
        seating(number, table, table, (table + number) % tables + 1, number, boards)
        for number in range(1, rounds + 1)
        for table in range(1, tables + 1)
    ]
    return Movement(kind="pairs", winners=2, seatings=tuple(seatings))


def individual_barometer(tables, boards):
    """Return one round of an individual, with every table on the same boards."""
    seatings = [
        replace(seating(1, t, 4 * t - 3, 4 * t - 2, 1, boards), south=4 * t - 1, west=4 * t)
        for t in range(1, tables + 1)
    ]
    return Movement(kind="individual", seatings=tuple(seatings))
