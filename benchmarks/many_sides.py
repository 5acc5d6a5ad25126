"""Design matches between three and four sides of pairs: python benchmarks/many_sides.py [SECONDS]

The sides have from 3 to 8 pairs, and are equal or within one. Each match is designed on one core,
for one session and for two, and what a director would ask of the answer is printed.
"""

import sys
import time
from collections import Counter
from itertools import product

import movesmith

TIME_LIMIT = 10


def every_match() -> list[tuple[int, ...]]:
    """Return the sizes of the sides in each match."""
    return [
        (*[size + 1] * larger, *[size] * (sides - larger))
        for sides, size in product((3, 4), range(3, 9))
        for larger in range(sides if size < 8 else 1)
    ]


def described(sizes: tuple[int, ...], sessions: int, seconds: float) -> str:
    entrants = [
        movesmith.Listed(name=f"{side} {number}", side=side)
        for side, size in zip("ABCD", sizes, strict=False)
        for number in range(size)
    ]
    request = movesmith.Request(pairs=len(entrants), entrants=entrants, sessions=sessions)
    movement = movesmith.design(request, time_limit=seconds, workers=1).movement
    if not movement:
        return "nothing"
    crowds = Counter((each.round, each.first_board) for each in movement.seatings)
    shares = (len(movement.seatings) - len(crowds)) / movement.rounds
    return (
        f"{movement.rounds} rounds of {len(movement.seatings[0].boards)}, {shares:.0f} shares, "
        f"{max(crowds.values())} on a set: {movement.name[:12]}"
    )


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else TIME_LIMIT
    for sessions, sizes in product((1, 2), every_match()):
        started = time.monotonic()
        answer = described(sizes, sessions, seconds)
        print(f"{sizes} x {sessions}: {answer}, {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
